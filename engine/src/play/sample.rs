//! Feeds the engine's dice to `rand_distr`. Without it, which is in a game, nothing draws.

use super::dice::Dice;
use crate::model::Sampling;

#[cfg(not(feature = "distributions"))]
pub(super) fn sample(sampling: &Sampling, _dice: Dice) -> f64 {
    sampling.middle()
}

/// One draw, from a distribution that can give more than one value.
#[cfg(feature = "distributions")]
pub(super) fn sample(sampling: &Sampling, mut dice: Dice) -> f64 {
    use rand_distr::{Binomial, Distribution as _, Exp1, Normal, Poisson, Triangular};

    use crate::model::Distribution;

    let ([a, b, c], dice) = (sampling.arguments, &mut dice);
    let drawn = match sampling.distribution {
        Distribution::Normal => Normal::new(a, b).ok().map(|it| it.sample(dice)),
        Distribution::LogNormal => {
            // By `libm`, whose last digit is the same on every system.
            let variance = libm::log(1.0 + (b / a) * (b / a));
            let exponent = Normal::new(-0.5 * variance, variance.sqrt()).ok();
            exponent.map(|it| a * libm::exp(it.sample(dice)))
        }
        Distribution::Uniform => Some(a + (b - a) * dice.fraction()),
        Distribution::Triangular => Triangular::new(a, c, b).ok().map(|it| it.sample(dice)),
        Distribution::Exponential => Some(Exp1.sample(dice)).map(|unit: f64| a * unit),
        Distribution::Poisson => Poisson::new(a).ok().map(|it| it.sample(dice)),
        Distribution::Binomial => Binomial::new(a as u64, b).ok().map(|it| it.sample(dice) as f64),
    };
    // Proofs rest on the support, so no rounding may leave it.
    drawn.map_or_else(|| sampling.middle(), |drawn| sampling.nearest(drawn))
}

#[cfg(feature = "distributions")]
impl rand::TryRng for Dice {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok((self.roll() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Ok(self.roll())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.fill_with(|| self.roll() as u8);
        Ok(())
    }
}
