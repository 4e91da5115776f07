//! A player who prefers what it has not yet seen in this run.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::{Compiled, Pick};
use storydeck_engine::{ChoiceId, Deck, Status};

use super::mind::Taste;
use super::signs::{Reading, Sign, Signs};
use crate::uses::Uses;

/// A new card is worth 1, and the rest are measured against that.
const NEW_CHOICE: f64 = 0.3;
/// The most that bringing new cards within reach is worth.
const PROSPECTS: f64 = 0.6;
/// The cost of each time that something has been seen already.
const REPEAT: f64 = 0.05;
/// The cost of ending the run. It wears off with every turn that shows nothing new.
const LEAVING: f64 = 2.0;
const BOREDOM: f64 = 0.1;
const WHIM: f64 = 0.3;

/// In a larger deck there is always something new in hand, and no need to look further.
const MOST_WATCHED: usize = 2000;

pub(super) struct Explorer {
    signs: Arc<Signs>,
    reading: Reading,
    taken: FxHashMap<ChoiceId, u32>,
    /// How many cards it has seen, and the turn in which it found that out.
    seen: (usize, u32),
}

/// A sign for each card that can be dealt.
pub(super) fn openings(deck: &Deck) -> Signs {
    let dealt = deck.cards().filter(|it| it.pile().is_some() && deck.cards().len() <= MOST_WATCHED);
    Signs::new(&Uses::new(deck), dealt.map(|card| Sign::Open(card.id())).collect())
}

impl Explorer {
    pub(super) fn new(signs: Arc<Signs>) -> Self {
        Self { signs, reading: Reading::default(), taken: FxHashMap::default(), seen: (0, 0) }
    }
}

impl Taste for Explorer {
    fn begin(&mut self) {
        self.taken.clear();
        self.seen = (0, 0);
    }

    fn survey(&mut self, deck: &Compiled, now: &State) -> bool {
        if now.history.len() > self.seen.0 {
            self.seen = (now.history.len(), now.turn);
        }
        self.reading.take(&self.signs, deck, now);
        true
    }

    fn worth(&mut self, deck: &Compiled, now: &State, then: &State, trail: &[Pick]) -> f64 {
        let novelty = |times: u32, if_new: f64| match times {
            0 => if_new,
            _ => -REPEAT * f64::from(times).sqrt(),
        };
        let seen = trail.iter().map(|pick| match pick {
            Pick::Choice(it) => novelty(self.taken.get(it).copied().unwrap_or(0), NEW_CHOICE),
            Pick::Card(card) | Pick::Discard(card) => novelty(now.plays_of(*card), 1.0),
        });
        let seen: f64 = seen.sum();
        match then.status {
            Status::Playing => {}
            Status::Ended(_) => {
                return seen - LEAVING + BOREDOM * f64::from(now.turn - self.seen.1);
            }
            _ => return seen - 2.0 * LEAVING,
        }
        let offered = then.offer.iter().filter(|it| it.open);
        let scenes = offered.filter_map(|it| deck.choices[it.choice.index()].leads_to);
        let mut opened = scenes.filter(|&scene| then.plays_of(scene) == 0).count() as f64;
        self.reading.compare(&self.signs, deck, [now, then], trail, |at, change| {
            if matches!(self.signs.list[at], Sign::Open(card) if then.plays_of(card) == 0) {
                opened += change;
            }
        });
        seen + PROSPECTS * opened / (opened.abs() + 2.0)
    }

    fn whim(&self) -> f64 {
        WHIM
    }

    fn took(&mut self, pick: Pick) {
        if let Pick::Choice(choice) = pick {
            let times = self.taken.entry(choice).or_default();
            *times = times.saturating_add(1);
        }
    }
}
