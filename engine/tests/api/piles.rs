//! Kept hands, and piles that play themselves.

use storydeck_engine::{Error, Playthrough};

use crate::{Player, start};

fn kept(keys: &str) -> Playthrough {
    start(&format!(
        "qualities: {{open: true, early: false, alarm: false}}
piles: {{main: {{keep: true, hand: 2, salience: order, {keys}}}}}
cards: [{{id: first, when: early}}, {{id: a, when: open}}, {{id: b}}, {{id: c}}, {{id: fire, urgent: true, when: alarm}}]"
    ))
}

#[test]
fn a_kept_hand_outlasts_the_turn_and_refills_only_what_left() {
    let mut game = kept("");
    assert_eq!(game.dealt(), ["a", "b"]);
    game.set("early", true).unwrap();
    game.pass();
    assert_eq!(game.dealt(), ["a", "b"]);
    game.spend_turn("a");
    assert_eq!(game.dealt(), ["b", "first"]);
}

#[test]
fn refill_limits_the_cards_drawn_in_a_turn() {
    let mut game = kept("refill: 1");
    game.dealt();
    assert_eq!(game.dealt(), ["a"]);
    game.pass();
    assert_eq!(game.dealt(), ["a", "b"]);
}

#[test]
fn a_card_thrown_back_returns_on_a_later_turn() {
    let mut game = kept("");
    game.dealt();
    game.discard("a").unwrap();
    assert_eq!(game.dealt(), ["b", "c"]);
    assert_eq!(game.discard("b"), Err(Error::NoDiscard("b".into())));
    game.pass();
    game.discard("b").unwrap();
    assert_eq!(game.dealt(), ["c", "a"]);
}

#[test]
fn a_lapsed_card_cannot_be_played_and_leaves_at_the_next_deal() {
    let mut game = kept("");
    game.dealt();
    game.set("open", false).unwrap();
    assert_eq!(game.play("a"), Err(Error::NotInHand("a".into())));
    assert_eq!(game.dealt(), ["b", "c"]);
}

#[test]
fn an_urgent_card_waits_for_room_and_no_other_is_drawn() {
    let mut game = kept("");
    game.dealt();
    game.set("alarm", true).unwrap();
    game.spend_turn("a");
    game.spend_turn("b");
    assert_eq!(game.dealt(), ["fire"]);
}

#[test]
fn a_held_card_does_not_roll_its_chance_again() {
    let mut game = start("{piles: {main: {keep: true}}, cards: [{id: a, when: chance(0.3)}]}");
    let held = (0..60).map(|_| {
        game.pass();
        game.dealt().len()
    });
    let held: Vec<_> = held.collect();
    assert!(held.is_sorted() && held[59] == 1);
}

#[test]
fn auto_piles_play_their_top_unlocked_card_once_a_turn_in_order() {
    let mut game = start(
        "piles: {events: {auto: true, hand: 2}, shut: {auto: true, when: false}, barks: {auto: true}}
cards:
  - {id: caw, pile: barks, sticky: true}
  - {id: hush, pile: shut}
  - {id: locked, pile: events, priority: 1, needs: false}
  - {id: storm, pile: events}
  - {id: walk, sticky: true}",
    );
    for expected in [&["storm", "caw"][..], &["caw"]] {
        let deck = game.deck().clone();
        let played = std::iter::from_fn(|| game.auto_play().unwrap());
        assert_eq!(played.map(|id| deck.card(id).unwrap().name()).collect::<Vec<_>>(), expected);
        game.spend_turn("walk");
    }
    assert!(game.play_top("barks").unwrap().is_some());
}
