//! The engine's dice: SplitMix64, with sampling of its own so that no library can change a deal.
//!
//! There is no long-lived generator. Each pile, card and text has a stream, keyed by the seed,
//! the turn and its own name, so that an edit to one shifts the rolls of no other.

use super::sample::sample;
use super::{Host, Values};
use crate::expr::{NodeId, Rolls};
use crate::model::Sampling;

/// Which hand a seed deals. It is stored in saves, and changes if the dice or the layout do.
pub(crate) const DEALING: u32 = 1;

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
const fn mix(mut z: u64) -> u64 {
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// A second roll for the price of a product. Multiples of the golden ratio are evenly spread over
/// any long stretch of rolls, so it is independent of whatever the first roll's size decides.
#[inline]
pub(super) const fn crosswise(roll: u64) -> u64 {
    roll.wrapping_mul(GAMMA)
}

/// The number that keys the dice of a named thing.
pub(crate) const fn salt(kind: &str, name: &str) -> u64 {
    const fn absorb(mut hash: u64, bytes: &[u8]) -> u64 {
        let mut at = 0;
        while at < bytes.len() {
            hash = mix(hash.wrapping_add(GAMMA) ^ bytes[at] as u64);
            at += 1;
        }
        mix(hash.wrapping_add(GAMMA))
    }
    absorb(absorb(0, kind.as_bytes()), name.as_bytes())
}

/// One stream of rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dice(pub(super) u64);

impl Dice {
    /// The stream from which all those of one turn branch.
    #[inline]
    pub(super) fn of_turn(seed: u64, turn: u32) -> Self {
        Self(mix(mix(seed.wrapping_add(GAMMA)).wrapping_add(u64::from(turn).wrapping_mul(GAMMA))))
    }

    /// The stream for the `count`th use of whatever has this salt. Salts are spread over all 2^64
    /// states, so streams that are a few rolls long do not meet.
    #[inline]
    pub(super) fn branch(self, salt: u64, count: u32) -> Self {
        Self(
            self.0
                .wrapping_add(salt)
                .wrapping_add(u64::from(count).wrapping_mul(0xd134_2543_de82_ef95)),
        )
    }

    #[inline]
    pub(super) fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// Undoes the last roll.
    pub(super) fn take_back(&mut self) {
        self.0 = self.0.wrapping_sub(GAMMA);
    }

    /// Uniform in [0, 1).
    #[inline]
    pub(super) fn fraction(&mut self) -> f64 {
        (self.roll() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform below `count`, to within `count` in 2^64. It lands where `fraction() * count` would.
    #[inline]
    pub(super) fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.roll()) * u128::from(count)) >> 64) as u64
    }
}

/// Rolls for an expression, and lets the host overrule each result.
pub(super) struct Roller<'a, H> {
    pub(super) dice: &'a mut Dice,
    pub(super) host: &'a mut H,
}

impl<H: Host> Rolls for Roller<'_, H> {
    fn chance(&mut self, odds: f64) -> bool {
        self.host.chance(odds, self.dice.fraction() < odds)
    }

    fn random(&mut self, low: f64, high: f64) -> f64 {
        self.host.random(low, high, low + self.dice.below((high - low) as u64 + 1) as f64)
    }

    fn sample(&mut self, sampling: &Sampling, node: NodeId, values: &Values) -> f64 {
        // A sampler takes any number of rolls, and must not shift those that follow.
        let rolled = sample(sampling, Dice(self.dice.roll()));
        self.host.sample(sampling, node, values, rolled)
    }
}

#[cfg(test)]
mod tests {
    use super::Dice;

    #[test]
    fn the_generator_is_splitmix64() {
        let mut dice = Dice(1_234_567);
        let published =
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
        assert_eq!([dice.roll(), dice.roll(), dice.roll()], published);
    }
}
