//! Cases in which other tools have dealt or counted wrongly.

use storydeck_engine::Playthrough;

use crate::*;

fn equal_cards(names: &str) -> Desk {
    let cards: String = names.chars().map(|id| format!("- {{id: {id}, sticky: true}}\n")).collect();
    deck(&format!("piles: {{main: {{hand: 1}}}}\ncards:\n{cards}"))
}

#[test]
fn equal_cards_are_drawn_equally_in_any_file_order() {
    for order in ["abc", "cab", "cba"] {
        let sim = equal_cards(order).sim("--runs 30 --turns 1000 --json").json();
        for id in ["a", "b", "c"] {
            assert_near(&item(&sim["cards"], id)["plays"], 10_000.0, 330.0);
        }
    }
}

#[test]
fn neighbouring_seeds_give_unrelated_first_draws() {
    let loaded = storydeck_formats::load(equal_cards("abcdefg").path("deck.yaml")).unwrap();
    let mut firsts = [0; 7];
    for seed in 0..70_000 {
        let mut game = Playthrough::new(loaded.deck(), seed).unwrap();
        firsts[game.deal("main").unwrap()[0].card.index()] += 1;
    }
    for count in firsts {
        assert_near(&count.into(), 10_000.0, 370.0);
    }
}

#[test]
fn playing_a_tagged_card_opens_what_dealing_it_does_not() {
    let greetings = |needs: &str| {
        let desk = deck(&format!(
            "cards:
              - {{id: a, tags: [greeting], needs: {needs}}}
              - {{id: b, tags: [greeting], needs: {needs}}}
              - {{id: c, when: 'played(#greeting)', priority: 1, urgent: true}}
              - {{id: wait, sticky: true, when: not {needs}}}"
        ));
        desk.sim("--runs 200 --turns 2 --json").json()["cards"].take()
    };
    let only_dealt = greetings("false");
    assert_eq!(item(&only_dealt, "a")["dealt_runs"], 200);
    assert_eq!(item(&only_dealt, "c")["eligible_runs"], 0);
    let played = greetings("true");
    assert_near(&item(&played, "a")["played_runs"], 100.0, 30.0);
    assert_eq!(item(&played, "c")["played_runs"], 200);
}

#[test]
fn a_first_time_line_plays_once_in_ten_plays() {
    let desk = deck(
        "cards:
          - id: greet
            sticky: true
            choices:
              - {id: first, when: played(greet) == 1}
              - {id: again, when: played(greet) > 1}",
    );
    let choices = &desk.sim("--runs 5 --turns 10 --json").json()["choices"];
    assert_eq!(item(choices, "first")["times_taken"], 5);
    assert_eq!(item(choices, "again")["times_taken"], 45);
}

#[test]
fn reach_and_plays_a_run_are_separate_figures() {
    let desk = deck(
        "{endings: [{id: home, when: played(tavern) == 10}], cards: [
          {id: door, choices: [{id: enter}, {id: pass, end: home}]},
          {id: tavern, when: played(door), plays: 10}]}",
    );
    let sim = desk.sim("--json").json();
    let tavern = item(&sim["cards"], "tavern");
    assert_near(&tavern["played_runs"], 5_000.0, 200.0);
    assert_eq!(tavern["plays"], 10 * tavern["played_runs"].as_u64().unwrap());

    let summary = desk.sim("").out;
    let row = summary.lines().find(|line| line.starts_with("  tavern")).unwrap();
    let figures: Vec<f64> =
        row.split_whitespace().filter_map(|it| it.trim_end_matches('%').parse().ok()).collect();
    assert_near(&figures[0].into(), 50.0, 2.0);
    assert_near(&figures[1].into(), 5.0, 0.2);
}

#[test]
fn a_hand_clogged_by_a_choice_that_costs_too_much_is_a_dead_end_that_says_so() {
    let desk = deck(
        "{qualities: {gold: 0}, piles: {main: {hand: 1, keep: true}},
          cards: [{id: bribe, choices: [{id: pay, needs: gold >= 5}]}]}",
    );
    assert_eq!(desk.sim("--runs 20 --json").json()["outcomes"]["dead_end"], 20);
    let summary = desk.sim("--runs 20").out;
    assert_says(&summary, "`bribe` (deck.yaml:2) has nothing open to choose");
    assert_says(&summary, "`gold >= 5` (gold is 0)");
}

#[test]
fn a_held_card_whose_condition_lapses_leaves_the_hand_unplayed() {
    let desk = deck(
        "{piles: {main: {hand: 1, keep: true, discards: 0}}, cards: [
          {id: fair, when: turn < 1, needs: turn >= 1, priority: 1},
          {id: after, end: done}], endings: [{id: done}]}",
    );
    let sim = desk.sim("--runs 20 --json").json();
    assert_eq!(item(&sim["cards"], "fair")["dealt_runs"], 20);
    assert_eq!(item(&sim["cards"], "fair")["plays"], 0);
    assert_eq!(sim["outcomes"]["ended"], 20);
}

#[test]
fn weights_are_not_odds() {
    let desk = deck("{piles: {main: {hand: 2}}, cards: [{id: a, weight: 8}, {id: b}, {id: c}]}");
    let sim = desk.sim("--turns 1 --runs 40000 --json").json();
    for (id, share, margin) in [("a", 0.978, 130.0), ("b", 0.511, 400.0), ("c", 0.511, 400.0)] {
        assert_near(&item(&sim["cards"], id)["dealt_runs"], share * 40_000.0, margin);
    }
}

#[test]
fn nothing_eligible_is_an_empty_hand_and_no_error() {
    let desk = deck("{qualities: {key: false}, cards: [{id: door, when: key}]}");
    assert!(ids(&desk.draw("--json").json()["hand"]).is_empty());
    assert_says(&desk.draw("").exits(0).out, "The hand is empty");
}
