//! Decides how many cards one pass can watch, and through how many runs.

use storydeck_engine::internal::compiled::{Meaning, Slot};
use storydeck_engine::internal::tables;

use super::changes::is_followed;
use super::gates::{Gates, Test};
use crate::Results;

/// The steps of a small deck's pass. A step is one test of one card, some tens of nanoseconds.
const STEPS: u64 = 9_000_000;
/// A deck gets that for each so many cards, up to so many times.
const SCALE: (u64, u64) = (400, 6);
/// Fewer runs than this say too little, so cards are left out first.
const FEWEST_RUNS: u64 = 100;
/// So many cards are watched however long a run is.
const FEWEST_CARDS: usize = 20;
/// The most cards, which bounds the memory of each thread.
const MOST_CARDS: usize = 10_000;
/// The steps of playing a turn, and of noting one card that took another's place.
const TURN: f64 = 70.0;
const RIVAL: f64 = 0.7;
/// About the share of deals at which a test has changed, and at which one on time has.
const CHANGES: (f64, f64) = (0.1, 0.4);

/// The first of `all` that fit the budget, and the runs to play. Both follow from the counts of
/// `results`, and so from no clock.
pub(super) fn fit(all: impl Iterator<Item = Gates>, results: &Results) -> (Vec<Gates>, u64) {
    let cards = results.cards.len() as u64;
    let budget = (STEPS * (cards / SCALE.0).clamp(1, SCALE.1)) as f64;
    let turns = 1.0 + results.lengths.moments().mean().unwrap_or_default();
    let (mut taken, mut per_run) = (Vec::new(), turns * (TURN + cards as f64 / 2000.0));
    for gates in all.take(MOST_CARDS) {
        let with_it = per_run + steps_per_run(&gates, turns, results);
        if taken.len() >= FEWEST_CARDS && with_it * FEWEST_RUNS.min(results.runs) as f64 > budget {
            break;
        }
        per_run = with_it;
        taken.push(gates);
    }
    let runs = (budget / per_run).round() as u64;
    (taken, if runs >= results.runs { results.runs } else { round(runs.max(1)) })
}

fn steps_per_run(gates: &Gates, turns: f64, results: &Results) -> f64 {
    let (deck, counts) = (tables(&results.deck), results.card(gates.card));
    let per_run = |times: u64| times as f64 / results.runs as f64;
    let (deals, hand) = match &gates.pile {
        Some((_, gate)) => (turns, deck.pools[gate.pool as usize].hand.min(100)),
        None => {
            let from = gates.ways.iter().map(|(source, _)| source.card(&results.deck));
            let plays = from.map(|it| it.map_or(results.runs, |it| results.card(it).played.times));
            (plays.map(per_run).sum(), 5)
        }
    };
    let left_out = per_run(counts.eligible.times.saturating_sub(counts.dealt.times));
    // Among many rivals, each is slow to find.
    let rival = RIVAL * (1.0 + deck.cards.len().min(20_000) as f64 / 2000.0);
    let is_time =
        |&slot: &Slot| matches!(deck.meanings[slot as usize], Meaning::Turn | Meaning::Since(_));
    let changes = |test: &Test| if test.slots.iter().any(is_time) { CHANGES.1 } else { CHANGES.0 };
    // A card that stays shut is passed over until one of its tests changes.
    let tested = match is_followed(deck, gates) {
        true => {
            per_run(counts.eligible.times)
                + deals * gates.tests.iter().map(changes).fold(0.0, f64::max)
        }
        false => deals,
    };
    deals / 10.0 + tested * (1 + gates.tests.len()) as f64 + left_out * f64::from(hand) * rival
}

/// Down to two figures, which read better.
fn round(runs: u64) -> u64 {
    let unit = 10_u64.pow(runs.ilog10().saturating_sub(1));
    runs / unit * unit
}
