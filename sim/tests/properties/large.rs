//! Piles that are large enough to be dealt from urns, against odds that can be worked out.

use serde_json::{Value, json};
use storydeck_engine::{Deck, Playthrough, Setup};
use storydeck_sim::Simulation;

/// 600 cards of one priority, of which the first `open` can be dealt. Card n weighs 1, 2, 5 or 20.
fn pile(open: usize, hand: usize, edit: impl Fn(usize, &mut Value)) -> Deck {
    let card = |at: usize| {
        let place = ["", "place == inn and "][at % 2];
        let when = format!("{place}coin >= {}", if at < open { 0 } else { 9 });
        let mut card =
            json!({"id": format!("c{at}"), "when": when, "weight": weight(at), "sticky": true});
        edit(at, &mut card);
        card
    };
    let deck = json!({
        "qualities": {"coin": 1, "luck": {"start": 2, "min": 1, "max": 9}, "place": {"values": ["inn", "road"]}},
        "piles": {"main": {"hand": hand}},
        "cards": Vec::from_iter((0..600).map(card)),
    });
    storydeck_formats::from_json("pile.json", &deck.to_string()).unwrap().into_deck()
}

fn weight(card: usize) -> f64 {
    [1.0, 2.0, 5.0, 20.0][card % 4] * if card == 3 { 30.0 } else { 1.0 }
}

/// How many standard deviations the cards seen at this place in the hand are from their odds.
fn misfit(deck: &Deck, place: usize, odds: &[f64]) -> f64 {
    const DEALS: usize = 20_000;
    let (mut game, mut seen) = (Playthrough::new(deck, 1).unwrap(), vec![0.0; odds.len()]);
    for _ in 0..DEALS {
        let hand = game.deal("main").unwrap();
        assert!(hand.len() == 2 && hand[0] != hand[1]);
        seen[hand[place].card.index()] += 1.0;
        game.end_turn().unwrap();
    }
    let expected = odds.iter().map(|odds| odds * DEALS as f64);
    let chi_squared: f64 =
        seen.iter().zip(expected).map(|(seen, it)| (seen - it).powi(2) / it).sum();
    let freedom = odds.len() as f64 - 1.0;
    (chi_squared - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn cards_are_dealt_by_weight_whether_many_or_few_are_open() {
    let as_sums = |every: usize| {
        move |at: usize, card: &mut Value| {
            if at.is_multiple_of(every) {
                card["weight"] = json!(format!("coin * {}", weight(at)));
            }
        }
    };
    for (open, every) in [(300, 1000), (300, 3), (24, 1000), (8, 5), (100, 1)] {
        let deck = pile(open, 2, as_sums(every));
        let total: f64 = (0..open).map(weight).sum();
        let first = Vec::from_iter((0..open).map(|card| weight(card) / total));
        let second = Vec::from_iter((0..open).map(|card| {
            let others = (0..open).filter(|&other| other != card);
            others.map(|other| first[other] * weight(card) / (total - weight(other))).sum()
        }));
        for (place, odds) in [first, second].iter().enumerate() {
            let misfit = misfit(&deck, place, odds);
            assert!(misfit < 4.0, "{open} open, every {every}, place {place}: {misfit}");
        }
    }
}

#[test]
fn a_weight_that_could_be_heavier_is_dealt_as_it_stands() {
    let deck = pile(300, 2, |at, card| match at % 3 {
        0 => card["weight"] = json!(format!("luck * {}", weight(at) / 2.0)),
        1 => card["weight"] = json!(format!("{} * (11 - luck) / 9", weight(at))),
        _ => {}
    });
    let total: f64 = (0..300).map(weight).sum();
    let misfit = misfit(&deck, 0, &Vec::from_iter((0..300).map(|card| weight(card) / total)));
    assert!(misfit < 4.0, "{misfit}");
}

#[test]
fn a_hand_larger_than_what_is_open_takes_it_all_once() {
    let deck = pile(150, 400, |_, _| {});
    let mut game = Playthrough::new(&deck, 1).unwrap();
    let mut dealt = Vec::from_iter(game.deal("main").unwrap().iter().map(|it| it.card.index()));
    dealt.sort_unstable();
    assert_eq!(dealt, Vec::from_iter(0..150));
}

#[test]
fn eligibility_is_counted_exactly_over_long_runs_and_over_many() {
    let deck = "{qualities: {}, cards: [{id: ever, sticky: true}, {id: early, sticky: true, when: turn < 3}, {id: late, sticky: true, when: turn >= 300}]}";
    let deck = storydeck_formats::from_yaml("deck.yaml", deck).unwrap().into_deck();
    for (runs, turns) in [(2, 70_000), (70_000, 2), (300, 255), (300, 301)] {
        let simulation = Simulation::new(Setup::new(&deck)).runs(runs).turns(turns).threads(1);
        let counts = simulation.run().unwrap().cards.into_iter().map(|it| it.eligible);
        let per_run = [turns, turns.min(3), turns.saturating_sub(300)].map(u64::from);
        let expected = per_run.map(|times| (runs * times, runs * times.min(1)));
        assert_eq!(Vec::from_iter(counts.map(|it| (it.times, it.runs))), expected);
    }
}
