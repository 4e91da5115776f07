//! A player who prefers what it has not yet seen in this run.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::{Compiled, Pick};
use storydeck_engine::{ChoiceId, Setup, Status};

use super::mind::Taste;
use super::practice;
use super::reading::{Reading, Signs};
use super::signs::Sign;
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

/// How near the end of every run a card stands that is taken for a way out.
const LAST_TURNS: u32 = 4;

/// In a larger deck there is always something new in hand, and no need to look further.
const MOST_WATCHED: usize = 2000;

pub(super) struct Explorer {
    lore: Arc<Lore>,
    reading: Reading,
    taken: FxHashMap<ChoiceId, u32>,
    /// How many cards it has seen, and the turn in which it found that out.
    seen: (usize, u32),
}

/// What an explorer knows before its first run.
pub(super) struct Lore {
    /// One for each card that can be dealt.
    signs: Signs,
    /// By card: the run is all but over once it is played, as with a game's credits.
    is_way_out: Vec<bool>,
}

impl Lore {
    pub(super) fn of(setup: &Setup) -> Self {
        let deck = setup.deck();
        let is_small = deck.cards().len() <= MOST_WATCHED;
        let dealt = deck.cards().filter(|it| it.pile().is_some() && is_small);
        let signs = Signs::new(&Uses::new(deck), dealt.map(|it| Sign::Open(it.id())).collect());
        // By card: the runs that ended soon after it, and whether any went on.
        let mut after = vec![(0, false); deck.cards().len()];
        practice::scout(setup, |state| {
            for (card, record) in state.history.iter().filter(|_| !state.is_playing()) {
                let (ended, went_on) = &mut after[card.index()];
                *ended += 1;
                *went_on |= record.plays > 1 || state.turn - record.turn > LAST_TURNS;
            }
        });
        let is_way_out = after.iter().map(|&(ended, went_on)| ended >= 5 && !went_on).collect();
        Self { signs, is_way_out }
    }
}

impl Explorer {
    pub(super) fn new(lore: Arc<Lore>) -> Self {
        Self { lore, reading: Reading::default(), taken: FxHashMap::default(), seen: (0, 0) }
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
        self.reading.take(&self.lore.signs, deck, now);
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
        let is_way_out =
            |pick: &Pick| matches!(pick, Pick::Card(it) if self.lore.is_way_out[it.index()]);
        match then.status {
            Status::Playing if !trail.iter().any(is_way_out) => {}
            Status::Playing | Status::Ended(_) => {
                return seen.min(1.0) - LEAVING + BOREDOM * f64::from(now.turn - self.seen.1);
            }
            _ => return seen.min(1.0) - 2.0 * LEAVING,
        }
        let offered = then.offer.iter().filter(|it| it.open);
        let scenes = offered.filter_map(|it| deck.choices[it.choice.index()].leads_to);
        let mut opened = scenes.filter(|&scene| then.plays_of(scene) == 0).count() as f64;
        self.reading.compare(&self.lore.signs, deck, [now, then], trail, |at, change| {
            if matches!(self.lore.signs.list[at], Sign::Open(card) if then.plays_of(card) == 0) {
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
