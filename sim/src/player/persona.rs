//! A player that the deck describes by what it likes.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{self, Eval, NodeId, State};
use storydeck_engine::internal::{Compiled, Pick};
use storydeck_engine::{CardId, EndingId, Status};

use super::mind::Taste;

pub(super) struct Persona {
    cards: FxHashMap<CardId, f64>,
    endings: FxHashMap<EndingId, f64>,
    /// Each with its worth, and its value before the pick.
    qualities: Vec<(NodeId, f64, Option<f64>)>,
    whim: f64,
}

impl Persona {
    pub(super) fn new(likes: &compiled::Persona) -> Self {
        let mut cards = FxHashMap::<_, f64>::default();
        likes.cards.iter().for_each(|&(card, worth)| *cards.entry(card).or_default() += worth);
        let worths = likes.cards.iter().map(|it| it.1).chain(likes.endings.iter().map(|it| it.1));
        let worths = worths.chain(likes.qualities.iter().map(|it| it.1));
        Self {
            cards,
            endings: likes.endings.iter().copied().collect(),
            qualities: likes.qualities.iter().map(|&(node, worth)| (node, worth, None)).collect(),
            // Only enough that rounding settles no tie.
            whim: worths.map(f64::abs).fold(0.0, f64::max) * 1e-10,
        }
    }
}

impl Taste for Persona {
    fn survey(&mut self, deck: &Compiled, now: &State) -> bool {
        let mut eval = Eval::new(deck, &now.values);
        self.qualities.iter_mut().for_each(|(node, _, value)| *value = eval.number(*node).ok());
        true
    }

    fn worth(&mut self, deck: &Compiled, _now: &State, then: &State, trail: &[Pick]) -> f64 {
        let mut eval = Eval::new(deck, &then.values);
        let gains = self.qualities.iter().filter_map(|&(node, worth, before)| {
            Some(worth * (eval.number(node).ok()? - before?).clamp(-1e100, 1e100))
        });
        let cards = trail.iter().filter_map(|pick| match pick {
            Pick::Card(card) => self.cards.get(card).copied(),
            _ => None,
        });
        let ending = match then.status {
            Status::Ended(ending) => self.endings.get(&ending).copied(),
            _ => None,
        };
        gains.chain(cards).chain(ending).sum()
    }

    fn whim(&self) -> f64 {
        self.whim
    }
}
