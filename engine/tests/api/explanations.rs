//! Why a card can or cannot be dealt.

use storydeck_engine::{Playthrough, Reason};

use crate::{Player, start};

fn reasons(game: &Playthrough, card: &str) -> Vec<Reason> {
    game.explain(card).unwrap().reasons
}

#[test]
fn each_failing_test_is_given_with_its_values() {
    for (when, expected) in [
        ("coin > 1 and coin >= 5 and met", "`coin >= 5` (coin is 2) and `met` (met is false)"),
        ("met or place == road", "`met or place == road` (met is false, place is quay)"),
        ("not coin < 5", "`coin >= 5` (coin is 2)"),
        ("(coin + 1) * 2 < turn", "`(coin + 1) * 2 < turn` (coin is 2, turn is 0)"),
        ("(coin > 1) == met", "`(coin > 1) == met` (coin is 2, met is false)"),
        ("name != 'Mara'", "`name != \"Mara\"` (name is Mara)"),
        ("met and coin / met > 1", "`met` (met is false)"),
        ("played(a)", "`played(a)` (played(a) is 0)"),
        ("false", "`false`"),
    ] {
        let game = start(&format!(
            "qualities: {{coin: 2, met: false, name: Mara, place: {{values: [quay, road]}}}}
cards: [{{id: a, when: \"{when}\"}}]"
        ));
        assert_eq!(
            game.explain("a").unwrap().to_string(),
            format!("cannot be dealt: it waits for {expected}")
        );
    }
}

#[test]
fn a_card_that_is_out_of_play_says_why() {
    let mut game = start(
        "piles: {main: {hand: all}, night: {when: turn > 5}}
cards:
  - {id: aside, pile: none}
  - {id: owl, pile: night}
  - {id: light, weight: -2}
  - {id: once}
  - {id: rest, sticky: true, cooldown: 3}",
    );
    game.spend_turn("once");
    game.spend_turn("rest");
    assert_eq!(reasons(&game, "aside"), [Reason::NoPile]);
    assert_eq!(reasons(&game, "light"), [Reason::NoWeight(-2.0)]);
    assert_eq!(reasons(&game, "once"), [Reason::Spent(1)]);
    assert_eq!(reasons(&game, "rest"), [Reason::Cooling(3)]);
    assert!(
        matches!(&reasons(&game, "owl")[..], [Reason::PileShut(tests)] if tests[0].test == "turn > 5")
    );
}

#[test]
fn a_card_that_is_crowded_out_names_what_comes_first() {
    let mut game = start(
        "piles: {main: {hand: 2}}
cards: [{id: low}, {id: a, priority: 1}, {id: b, priority: 2}, {id: fire, urgent: true}]",
    );
    assert_eq!(reasons(&game, "low"), [Reason::NotUrgent(vec!["fire".into()])]);
    game.spend_turn("fire");
    assert_eq!(reasons(&game, "low"), [Reason::Outranked(vec!["a".into(), "b".into()])]);
    game.spend_turn("a");
    assert_eq!(reasons(&game, "low"), []);
}

#[test]
fn a_kept_hand_says_when_it_is_full_or_threw_a_card_back() {
    let mut game =
        start("{piles: {main: {keep: true, hand: 1, salience: order}}, cards: [{id: a}, {id: b}]}");
    game.dealt();
    assert_eq!((reasons(&game, "a"), reasons(&game, "b")), (vec![], vec![Reason::NoRoom]));
    game.discard("a").unwrap();
    assert_eq!((reasons(&game, "a"), reasons(&game, "b")), (vec![Reason::ThrownBack], vec![]));
}

#[test]
fn a_card_that_can_be_dealt_gives_its_chance_rivals_and_locks() {
    let game = start(
        "cards: [{id: a, when: chance(0.25), needs: turn > 1}, {id: b, choices: [{id: x, needs: turn > 2}]}]",
    );
    let why = game.explain("a").unwrap();
    assert!(why.can_be_dealt());
    assert_eq!((why.chance, why.rivals, &*why.locks[0].test), (0.25, 1, "turn > 1"));
    let choice = game.deck().choice("x").unwrap().id();
    assert_eq!(game.explain_choice(choice).unwrap()[0].test, "turn > 2");
}
