//! Who makes the picks.

mod dice;

use std::sync::Arc;

pub(crate) use dice::PlayerDice;
use storydeck_engine::internal::{Driver, Pick};

use crate::Simulation;

/// A way of playing. None sees the dice before they fall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    name: Arc<str>,
}

impl Player {
    /// Picks uniformly among the unlocked cards in hand, and among the open choices.
    pub fn random() -> Self {
        Self { name: "random".into() }
    }

    /// Its name in flags and reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether dice alone make its picks, so that what follows a pick was caused by it.
    pub fn is_random(&self) -> bool {
        true
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::random()
    }
}

/// A player at the table: what one thread needs to make the picks of one run after another.
pub(crate) struct Mind {
    seed: u64,
    dice: PlayerDice,
}

impl Mind {
    pub(crate) fn new(simulation: &Simulation) -> Self {
        Self { seed: simulation.seed, dice: PlayerDice::for_run(0, 0).0 }
    }

    /// Forgets the run before, and gives the engine's seed for this one.
    pub(crate) fn begin(&mut self, run: u64) -> u64 {
        let seed;
        (self.dice, seed) = PlayerDice::for_run(self.seed, run);
        seed
    }

    #[inline]
    pub(crate) fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        self.dice.pick(among.len())
    }
}
