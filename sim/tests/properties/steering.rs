//! A host that steers is offered just the cards that can be dealt, and gets the one that it wants.

use serde_json::{Value, json};
use storydeck_engine::Setup;
use storydeck_engine::internal::{Driver, Host, Pick};

#[derive(Default)]
struct Wanting {
    nth: usize,
    options: Vec<Pick>,
    may_pass: bool,
}

impl Host for Wanting {
    const STEERS: bool = true;

    fn plan(&mut self, options: &[Pick], may_pass: bool) -> Option<Pick> {
        (self.options, self.may_pass) = (options.to_vec(), may_pass);
        Some(options[self.nth])
    }

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        among.iter().position(|&it| it == self.options[self.nth]).expect("it is dealt")
    }
}

/// Steers to each card that is offered. Gives their numbers, and whether the hand may be empty.
fn offered(pile: Value, cards: usize, card: impl Fn(usize) -> Value) -> (Vec<usize>, bool) {
    let with_id = |at: usize| {
        let mut card = card(at);
        card["id"] = json!(format!("c{at}"));
        card
    };
    let cards = Vec::from_iter((0..cards).map(with_id));
    let deck = json!({"qualities": {"n": 1}, "piles": {"main": pile}, "cards": cards}).to_string();
    let deck = storydeck_formats::from_json("pile.json", &deck).unwrap().into_deck();
    let (mut host, mut driver) = (Wanting::default(), Driver::new(&deck));
    let mut played = Vec::new();
    while host.nth < host.options.len().max(1) {
        driver.start(&Setup::new(&deck), 0, &mut host);
        driver.turn(&mut host);
        played.push(driver.game().current().unwrap().index());
        host.nth += 1;
    }
    played.sort_unstable();
    (played, host.may_pass)
}

#[test]
fn any_of_dozens_of_equal_cards_can_be_had() {
    assert_eq!(offered(json!({"hand": 3}), 50, |_| json!({})), (Vec::from_iter(0..50), false));
}

#[test]
fn a_card_that_may_fail_its_roll_makes_room_for_one_below() {
    let odds = ["chance(0.5)", "chance(1 - n)", "chance(n)", "true"];
    let card = |at: usize| json!({"when": odds[at], "priority": 9 - at});
    assert_eq!(offered(json!({"hand": 1}), 4, card), (vec![0, 2], false));
    assert_eq!(offered(json!({"hand": 1}), 2, card), (vec![0], true));
}

#[test]
fn lower_tiers_of_a_long_pile_are_offered_for_as_long_as_there_is_room() {
    let card = |at: usize| {
        let when = match at % 100 {
            0 => "n > 0",
            1 if at < 200 => "chance(0.5)",
            _ => "n < 0",
        };
        json!({"when": when, "priority": 9 - at / 100})
    };
    assert_eq!(offered(json!({"hand": 3}), 400, card).0, [0, 1, 100, 101, 200]);
}
