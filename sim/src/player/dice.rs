//! The dice of a player.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// The player's own dice for one run, apart from the deck's.
pub(crate) struct PlayerDice(Xoshiro256PlusPlus);

impl PlayerDice {
    /// The player's dice and the engine's seed. Both come from the seed and the run's number alone.
    pub(crate) fn for_run(seed: u64, run: u64) -> (Self, u64) {
        // Mixed first, or seed 1 would replay the runs of seed 0, one place along.
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(run));
        let engine = dice.next_u64();
        (Self(dice), engine)
    }

    /// Not `rand`'s own sampler, which may change between its releases and a run with it.
    #[inline]
    pub(crate) fn pick(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// Uniform in [0, 1).
    pub(super) fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A seed for dice that are only imagined.
    pub(super) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}
