//! Tests and intervals for two figures that were counted on the same seeds.
//!
//! None assumes anything of how a run and its twin hang together. They may be the same run,
//! strangers, or opposites, as when the two sides of a coin have changed places.

use std::ops::AddAssign;

use statrs::function::beta::beta_reg;

use super::compared::Rates;
use crate::Estimate;
use crate::stats::{Z, margin};

/// The pairs of runs in which something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Paired {
    /// In the old deck, and in the new.
    pub(super) hits: [u64; 2],
    pub(super) both: u64,
    /// The first in which only the new deck had it.
    pub(super) first_gain: Option<u64>,
}

impl Paired {
    pub(super) fn new(hits: [u64; 2], both: u64) -> Self {
        Self { hits, both, first_gain: None }
    }

    /// A thread's runs come in rising order.
    #[inline]
    pub(super) fn add(&mut self, run: u64, [old, new]: [bool; 2]) {
        self.hits[0] += u64::from(old);
        self.hits[1] += u64::from(new);
        self.both += u64::from(old && new);
        if self.first_gain.is_none() && new && !old {
            self.first_gain = Some(run);
        }
    }

    /// Only the pairs that disagree say anything of a difference.
    fn lost_and_gained(&self) -> [f64; 2] {
        self.hits.map(|hits| (hits - self.both) as f64)
    }

    /// The difference in standard errors.
    pub(super) fn score(&self) -> f64 {
        let [lost, gained] = self.lost_and_gained();
        (gained - lost) / (gained + lost).max(1.0).sqrt()
    }

    /// McNemar's exact test: with equal rates, each pair that disagrees is a fair coin.
    pub(super) fn chance(&self) -> f64 {
        // That is above 0.002, and would be slow to work out for every card.
        if self.score().abs() < 3.0 {
            return 1.0;
        }
        let [lost, gained] = self.lost_and_gained();
        2.0 * beta_reg(lost.max(gained), lost.min(gained) + 1.0, 0.5)
    }

    /// With the interval of Bonett and Price, which adds one pair that disagrees each way.
    pub(super) fn rates(&self, runs: u64) -> Rates {
        let ([lost, gained], n) = (self.lost_and_gained(), runs as f64 + 2.0);
        let (value, centre) = ((gained - lost) / runs as f64, (gained - lost) / n);
        let half = Z * (((gained + lost + 2.0) / n - centre * centre) / n).sqrt();
        let (low, high) = ((centre - half).clamp(-1.0, value), (centre + half).clamp(value, 1.0));
        Rates { hits: self.hits, difference: Estimate { value, low, high } }
    }

    /// Where it cannot happen at all in one deck, only the other's rate is in doubt.
    pub(super) fn rates_without(&self, side: usize, runs: u64) -> Rates {
        let rate = Estimate::rate(self.hits[1 - side], runs);
        // Subtracted, since a minus sign would make -0.
        let fall = Estimate { value: 0.0 - rate.value, low: 0.0 - rate.high, high: 0.0 - rate.low };
        Rates { hits: self.hits, difference: if side == 0 { rate } else { fall } }
    }
}

impl AddAssign for Paired {
    fn add_assign(&mut self, other: Self) {
        *self = Self {
            hits: [0, 1].map(|side| self.hits[side] + other.hits[side]),
            both: self.both + other.both,
            first_gain: self.first_gain.into_iter().chain(other.first_gain).min(),
        };
    }
}

/// How many times something happened in pairs of runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Amounts {
    pub(super) totals: [u64; 2],
    /// The sum of the square of each pair's difference.
    squares: u64,
}

impl Amounts {
    #[inline]
    pub(super) fn add(&mut self, [old, new]: [u32; 2]) {
        let squares = u64::from(old.abs_diff(new)).pow(2);
        *self += Self { totals: [old.into(), new.into()], squares };
    }

    fn sum(&self) -> f64 {
        self.totals[1] as f64 - self.totals[0] as f64
    }

    /// Hoeffding's bound on the sum of the differences, were each as likely to have the other sign.
    pub(super) fn chance(&self) -> f64 {
        (2.0 * (-self.sum().powi(2) / (2.0 * self.squares.max(1) as f64)).exp()).min(1.0)
    }

    /// With Student's interval for the mean difference.
    pub(super) fn rates(&self, runs: u64) -> Rates {
        let value = self.sum() / runs as f64;
        let half = margin(runs.max(2), self.sum(), self.squares as f64);
        let difference = Estimate { value, low: value - half, high: value + half };
        Rates { hits: self.totals, difference }
    }
}

impl AddAssign for Amounts {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.totals = [0, 1].map(|side| self.totals[side].saturating_add(other.totals[side]));
        self.squares = self.squares.saturating_add(other.squares);
    }
}

/// Holm's method: keeps those of `tests` that chance does not explain, out of `all` that were made.
pub(super) fn holm<T>(mut tests: Vec<(f64, T)>, all: usize, risk: f64) -> impl Iterator<Item = T> {
    tests.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ranked = tests.into_iter().enumerate();
    ranked.take_while(move |(nth, test)| test.0 * (all - nth) as f64 <= risk).map(|it| it.1.1)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;
    use crate::Comparison;

    fn split(lost: u64, gained: u64) -> Paired {
        Paired::new([lost, gained], 0)
    }

    /// The exact chance that `holds`, when each of `runs` pairs is lost or gained with these odds.
    fn odds(runs: u64, [lost, gained]: [f64; 2], holds: impl Fn(Paired) -> bool) -> f64 {
        let likely = |share: f64, count: u64| {
            let (mean, odds) = (share * count as f64, Binomial::new(share, count).unwrap());
            let reach = 6.0 * (mean * (1.0 - share)).sqrt() + 6.0;
            let near = (mean - reach) as u64..=count.min((mean + reach) as u64);
            // Where there are hundreds, every seventh stands for its neighbours.
            let step = if reach > 200.0 { 7 } else { 1 };
            near.step_by(step).map(move |it| (it, odds.pmf(it) * step as f64))
        };
        let given = |(apart, weight): (u64, f64)| {
            let gains = likely(gained / (lost + gained), apart);
            weight * gains.filter(|it| holds(split(apart - it.0, it.0))).map(|it| it.1).sum::<f64>()
        };
        likely(lost + gained, runs).map(given).sum()
    }

    #[test]
    fn the_test_is_that_of_a_fair_coin() {
        assert!((split(0, 20).chance() / 0.5_f64.powi(19) - 1.0).abs() < 1e-9);
        // 1 + 20 + 190 ways to throw at most two heads in twenty.
        assert!((split(18, 2).chance() / (422.0 / 1_048_576.0) - 1.0).abs() < 1e-9);
        // Five standard errors, among as many runs as can be asked for.
        let huge = split(1_999_841_886, 2_000_158_114).chance();
        assert!((huge / 5.733e-7 - 1.0).abs() < 0.01, "{huge}");
        assert_eq!(Paired::new([900, 900], 900).chance(), 1.0);
    }

    #[test]
    fn the_interval_holds_the_truth_however_the_runs_are_paired() {
        let (close, strangers, opposites) = ([0.001, 0.03], [0.235, 0.265], [0.47, 0.5]);
        for apart in [close, strangers, opposites, [0.0001, 0.004], [0.02, 0.02]] {
            let truth = apart[1] - apart[0];
            let holds = |it: Paired| {
                let Estimate { low, high, .. } = it.rates(1000).difference;
                (low..=high).contains(&truth)
            };
            let covered = odds(1000, apart, holds);
            assert!(covered > 0.94, "{apart:?}: {covered}");
        }
    }

    #[test]
    fn the_default_runs_show_three_points_at_worst() {
        let power = |apart, figures: f64| {
            odds(Comparison::RUNS, apart, |it| it.chance() * figures <= Comparison::RISK)
        };
        // From 50% to 53%, with each run a stranger to its twin, or its very opposite.
        assert!(power([0.5 * 0.47, 0.5 * 0.53], 1e6) > 0.999);
        assert!(power([0.47, 0.5], 30.0) > 0.99);
    }

    #[test]
    fn holm_eases_as_it_goes_and_stops_at_the_first_failure() {
        let tests = vec![(0.024, 'c'), (0.012, 'a'), (0.016, 'b'), (0.06, 'd')];
        assert_eq!(String::from_iter(holm(tests.clone(), 4, 0.05)), "abc");
        assert_eq!(String::from_iter(holm(tests, 5, 0.05)), "");
    }
}
