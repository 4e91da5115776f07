//! DendryNexus's hands, decks, cards and checks.

use crate::game::{Game, assert_share, assert_share_after};
use crate::project::Project;

/// A root that is a hand with these properties, its deck with these, and the cards.
fn table(hand: &str, deck: &str, cards: &[(&str, &str)]) -> String {
    let card = |(id, lines): &(&str, &str)| {
        format!("=== {id}.scene.dry\ntitle: {id}\ntags: card\nis-card: true\n{lines}\n")
    };
    format!(
        "is-hand: true\n{hand}\n\n- @deck\n- @rest\n=== deck.scene.dry\ntitle: Deck\nis-deck: true\n\
         {deck}\n\n- #card\n=== rest.scene.dry\ntitle: Rest\nis-pinned-card: true\n\
         on-arrival: day += 1\n{}",
        cards.iter().map(card).collect::<String>()
    )
}

#[test]
fn a_draw_is_a_turn_that_enters_no_scene() {
    let text =
        table("on-arrival: shown += 1", "on-arrival: drawn = 1", &[("a", "on-arrival: a = 1")]);
    let mut game = Game::new(&text);
    assert_eq!(game.choices(), "deck rest");
    assert_eq!(game.pick("deck").choices(), "(deck) a rest");
    assert_eq!((game.turn(), &*game.values("shown drawn a")), (1, "1 0 0"));
}

#[test]
fn a_held_card_lasts_between_visits_and_returns_to_the_deck_when_played() {
    let mut game = Game::new(&table("", "", &[("a", "")]));
    assert_eq!(game.pick("deck rest continue").choices(), "(deck) a rest");
    assert_eq!(game.pick("a continue").choices(), "deck rest");
}

#[test]
fn a_full_hand_cannot_draw() {
    let cards = [("a", "priority: 2\nview-if: not day"), ("b", "")];
    let mut game = Game::new(&table("max-cards: 1", "min-choices: 2", &cards));
    assert!(game.pick("deck").choices().starts_with("(deck)"));
    let mut game = Game::new(&table("max-cards: 2", "min-choices: 2", &cards));
    assert_eq!(game.pick("deck deck").choices(), "(deck) a b rest");
}

#[test]
fn a_held_card_is_dropped_by_its_view_if_but_not_locked_by_its_choose_if() {
    let mut game =
        Game::new(&table("", "", &[("a", "view-if: day != 1"), ("b", "choose-if: not day")]));
    assert_eq!(game.pick("deck deck rest continue").choices(), "(deck) b rest");
    assert_eq!(game.pick("rest continue").choices(), "deck b rest");
}

#[test]
fn holding_the_only_card_of_the_top_priority_makes_the_deck_look_empty() {
    let mut game = Game::new(&table("", "", &[("a", "priority: 2"), ("b", "")]));
    assert_eq!(game.pick("deck").choices(), "(deck) a rest");
}

#[test]
fn frequency_counts_only_where_the_deck_sets_max_choices() {
    let cards = [("a", "frequency: 100"), ("b", "frequency: 200")];
    let holds_a = |game: &Game| game.choices().contains(" a ");
    assert_share_after(&table("", "", &cards), "deck", holds_a, 0.5);
    assert_share_after(&table("", "max-choices: 1", &cards), "deck", holds_a, 0.25);
    // The keys are uniform up to 1, 1/2 and 1/2, and the first is the largest two times in three.
    let cards = [cards[0], cards[1], ("c", "frequency: 200")];
    assert_share_after(&table("", "max-choices: 2", &cards), "deck", holds_a, 1.0 / 6.0);
}

#[test]
fn a_trial_draw_decides_whether_a_deck_is_open() {
    let cards = [("a", ""), ("b", "choose-if: day")];
    let is_open = |game: &Game| game.choices() == "deck rest";
    assert_share(&table("", "max-choices: 1", &cards), is_open, 0.5);
}

#[test]
fn a_hand_shows_no_ordinary_option_and_so_can_strand_the_player() {
    let text = "go-to: hand\n@hand\nis-hand: true\n\n- @walk: Walk\n@walk";
    assert_eq!(Project::new(text).faults(), ["no-effect @walk"]);
    assert_eq!(Game::new(text).stop(), "dead end");
}

fn check(lines: &str) -> String {
    format!(
        "check-quality: might\ncheck-success-go-to: won\ncheck-failure-go-to: lost\n{lines}\n\
         @won\ngame-over: yes\n@lost\ngame-over: yes"
    )
}

#[test]
fn a_check_takes_its_odds_from_the_quality_after_the_actions() {
    for (lines, odds) in [
        ("on-arrival: might = 3\nbroad-difficulty: 6", 0.3),
        (
            "on-arrival: might = 3\nbroad-difficulty: 6\nnarrow-difficulty: 1\ndifficulty-scaler: 80",
            0.4,
        ),
        ("on-arrival: might = 50\nbroad-difficulty: 6", 1.0),
        ("broad-difficulty: 6", 0.0),
        ("on-arrival: might = 5\nnarrow-difficulty: 3", 0.7),
        ("narrow-difficulty: 9\ndifficulty-increment: 0.2", 0.2),
    ] {
        assert_share(&check(lines), |game| game.stop() == "ended root.won", odds);
    }
}

#[test]
fn a_check_that_is_incomplete_or_stands_beside_a_go_to_is_pointed_out() {
    assert_eq!(Project::new(&check("")).faults(), ["no-effect check-quality"]);
    let beside = check("broad-difficulty: 6\ngo-to: won");
    assert_eq!(Project::new(&beside).faults(), ["unsupported check-quality"]);
}
