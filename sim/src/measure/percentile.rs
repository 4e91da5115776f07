//! Percentiles, with intervals that assume nothing about the shape of a distribution.

use statrs::distribution::{Binomial, DiscreteCDF};

use crate::Histogram;

/// A percentile and the ends of its 95% interval. Each is `None` where the runs never reach it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Percentile<T = u32> {
    /// What was measured.
    pub value: Option<T>,
    /// The interval's lower end.
    pub low: Option<T>,
    /// Its upper end.
    pub high: Option<T>,
}

/// Where a percentile and its interval stand among some sorted values, counting from 1.
#[derive(Clone, Copy)]
pub(super) struct Ranks {
    value: u64,
    /// 0 when there are too few values to give a bound.
    low: u64,
    /// Past the last when there are too few.
    high: u64,
}

/// The first place by which `percent` of `count` values have been passed.
pub(super) fn rank(percent: u32, count: u64) -> u64 {
    ((u128::from(percent.min(100)) * u128::from(count)).div_ceil(100) as u64).max(1)
}

impl Ranks {
    /// How many values lie below the true percentile is binomial, and each tail gets 2.5%.
    pub(super) fn of(percent: u32, count: u64) -> Self {
        let below = |percent: u32| {
            let share = f64::from(percent) / 100.0;
            let (mean, odds) = (share * count as f64, Binomial::new(share, count).ok()?);
            // The normal guess is never more than a few places out.
            let guess = (mean - 1.96 * (mean * (1.0 - share)).sqrt()) as u64;
            let near = guess.saturating_sub(2)..guess + 4;
            Some(near.clone().find(|&few| odds.cdf(few) > 0.025).unwrap_or(near.end))
        };
        let [low, above] = [percent, 100 - percent.min(100)].map(|it| below(it).unwrap_or(0));
        Self { value: rank(percent, count), low, high: (count + 1).saturating_sub(above) }
    }

    /// Reads them off rising values, each with its count.
    pub(super) fn among<T>(self, values: impl Iterator<Item = (T, u64)> + Clone) -> Percentile<T> {
        let [value, low, high] =
            [self.value, self.low, self.high].map(|rank| at_rank(values.clone(), rank));
        Percentile { value, low, high }
    }
}

pub(super) fn at_rank<T>(mut values: impl Iterator<Item = (T, u64)>, rank: u64) -> Option<T> {
    let mut passed = 0;
    let found = values.find(|(_, count)| {
        passed += count;
        passed >= rank
    });
    found.filter(|_| rank > 0).map(|(value, _)| value)
}

impl Histogram {
    /// The first turn by which `percent` in a hundred of `all_runs` have been counted. Runs that
    /// are not in the histogram never get there.
    pub fn percentile(&self, percent: u32, all_runs: u64) -> Percentile {
        let ranks = Ranks::of(percent, all_runs);
        let found = ranks.among(self.iter());
        Percentile { low: if ranks.low == 0 { Some(0) } else { found.low }, ..found }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranks_are_those_of_the_binomial_tables() {
        let ends = |percent, count| {
            let Ranks { low, value, high } = Ranks::of(percent, count);
            [low, value, high]
        };
        assert_eq!(ends(50, 100), [40, 50, 61]);
        assert_eq!(ends(50, 10), [2, 5, 9]);
        assert_eq!(ends(90, 100), [84, 90, 96]);
        assert_eq!(ends(99, 100), [97, 99, 101]);
        assert_eq!(ends(50, 1), [0, 1, 2]);
        assert_eq!(ends(50, 1_000_000), [499_020, 500_000, 500_981]);
    }

    #[test]
    fn runs_that_never_get_there_stay_in_the_denominator() {
        let mut turns = Histogram::default();
        turns.add(3, 50);
        turns.add(7, 39);
        let [median, late] = [50, 90].map(|percent| turns.percentile(percent, 100));
        assert_eq!(median, Percentile { value: Some(3), low: Some(3), high: Some(7) });
        assert_eq!(late, Percentile { value: None, low: Some(7), high: None });
    }
}
