//! Estimates with their intervals. The unit is always the run.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use storydeck_engine::internal::wire::Writer;

use crate::kept::{Input, Kept, kept};

/// The normal quantile for an interval of 95%.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// A figure, and the interval that holds its true value with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What was measured.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Estimate {
    /// The share `hits / runs`, with Wilson's interval. With no runs, anything is possible.
    pub fn rate(hits: u64, runs: u64) -> Self {
        if runs == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        Self::wilson(hits as f64 / runs as f64, runs as f64)
    }

    /// The same for a share of `n` runs, which need not be whole.
    pub(crate) fn wilson(value: f64, n: f64) -> Self {
        let centre = (value * n + Z * Z / 2.0) / (n + Z * Z);
        let half = Z * (n * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        // The ends are exact at none and all, where rounding would leave a trace.
        let low = if value == 0.0 { 0.0 } else { centre - half };
        let high = if value == 1.0 { 1.0 } else { centre + half };
        Self { value, low, high }
    }

    /// A mean of amounts that are never negative, and above 0 in `hits` of the runs.
    pub(crate) fn of_amounts(value: f64, margin: f64, hits: u64, runs: u64) -> Self {
        // Where nearly all are 0, how often they are not is the greater doubt, and Student's misses it.
        let share = Self::rate(hits, runs);
        let high = (value + margin).max(value * share.high / share.value);
        Self { value, low: (value - margin).max(0.0), high }
    }
}

/// Enough about some whole numbers to give their mean and its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    count: u64,
    sum: u128,
    squares: u128,
    /// How many of them are known to be 0.
    zeros: u64,
}

impl Moments {
    pub(crate) fn new(count: u64, sum: u128, squares: u128) -> Self {
        Self { count, sum, squares, zeros: 0 }
    }

    pub(crate) fn with_zeros(self, zeros: u64) -> Self {
        Self { zeros, ..self }
    }

    /// Their sum.
    pub fn total(&self) -> u128 {
        self.sum
    }

    /// Their mean, if there are any.
    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// Their mean with Student's interval, which takes at least two of them and a sum above 0.
    pub fn estimate(&self) -> Option<Estimate> {
        let value = self.mean().filter(|_| self.count > 1 && self.sum > 0)?;
        let margin = margin(self.count, self.sum as f64, self.squares as f64);
        Some(Estimate::of_amounts(value, margin, self.count - self.zeros, self.count))
    }
}

/// Half of Student's interval for the mean of `count` numbers, which is at least two.
pub(crate) fn margin(count: u64, sum: f64, squares: f64) -> f64 {
    let n = count as f64;
    let variance = (squares - sum / n * sum).max(0.0) / (n - 1.0);
    student(count - 1) * (variance / n).sqrt()
}

/// The quantile of Student's t for an interval of 95%: exact for few degrees, then a series.
fn student(degrees: u64) -> f64 {
    const FEW: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let (n, cube) = (degrees as f64, Z * Z * Z);
    let series =
        Z + (cube + Z) / (4.0 * n) + (5.0 * cube * Z * Z + 16.0 * cube + 3.0 * Z) / (96.0 * n * n);
    if degrees <= FEW.len() as u64 { FEW[degrees as usize - 1] } else { series }
}

#[doc(hidden)]
impl AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        *self =
            Self::new(self.count + other.count, self.sum + other.sum, self.squares + other.squares)
                .with_zeros(self.zeros + other.zeros);
    }
}

/// How many runs there were for each number of turns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub(crate) fn add(&mut self, turns: u32, runs: u64) {
        if runs > 0 {
            *self.0.entry(turns).or_default() += runs;
        }
    }

    /// Each number of turns that occurred, rising, with its runs.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> + Clone {
        self.0.iter().map(|(&turns, &runs)| (turns, runs))
    }

    /// How many runs there are in all.
    pub fn runs(&self) -> u64 {
        self.0.values().sum()
    }

    /// How many runs there are of at most this many turns.
    pub fn by(&self, turns: u32) -> u64 {
        self.0.range(..=turns).map(|(_, runs)| runs).sum()
    }

    /// The fewest and the most turns.
    pub fn range(&self) -> Option<(u32, u32)> {
        self.0.keys().next().copied().zip(self.0.keys().next_back().copied())
    }

    /// The moments of the turns.
    pub fn moments(&self) -> Moments {
        let weighted = |power: u32| {
            self.iter().map(|(turns, runs)| u128::from(turns).pow(power) * u128::from(runs)).sum()
        };
        Moments::new(self.runs(), weighted(1), weighted(2))
    }
}

#[doc(hidden)]
impl AddAssign for Histogram {
    fn add_assign(&mut self, other: Self) {
        other.iter().for_each(|(turns, runs)| self.add(turns, runs));
    }
}

/// Adds one thread's list of counts to another's.
pub(crate) fn pairwise<T: AddAssign>(ours: &mut [T], theirs: impl IntoIterator<Item = T>) {
    ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
}

kept! { Moments { count, sum, squares, zeros } }

impl Kept for Histogram {
    fn put(&self, to: &mut Writer) {
        self.0.put(to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        self.0.fill(from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_matches_its_known_value() {
        let Estimate { low, high, .. } = Estimate::rate(50, 100);
        assert!((low - 0.403_832).abs() < 1e-6 && (high - 0.596_168).abs() < 1e-6);
    }

    #[test]
    fn no_hit_is_a_bound_and_not_never() {
        let none = Estimate::rate(0, 10_000);
        assert_eq!(none.low, 0.0);
        assert!((none.high - 3.84e-4).abs() < 1e-6);
        assert_eq!(Estimate::rate(10_000, 10_000).high, 1.0);
    }

    #[test]
    fn the_mean_of_something_rare_is_as_unsure_as_its_rate() {
        let once = Moments::new(300, 1, 1).with_zeros(299).estimate().unwrap();
        assert!((once.high - Estimate::rate(1, 300).high).abs() < 1e-12);
    }

    #[test]
    fn a_mean_of_few_runs_gets_a_wide_interval() {
        let mut turns = Histogram::default();
        turns.add(10, 1);
        assert_eq!(turns.moments().estimate(), None);
        turns.add(12, 1);
        turns.add(14, 1);
        let mean = turns.moments().estimate().unwrap();
        assert_eq!(mean.value, 12.0);
        assert!((mean.high - 16.968).abs() < 1e-3);
        assert!((student(10) - 2.228).abs() < 4e-3 && (student(100) - 1.984).abs() < 1e-3);
    }
}
