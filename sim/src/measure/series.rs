//! How one number is spread over the runs, by turn and at the end, in bounded memory.

use std::ops::{AddAssign, Range};

use rustc_hash::FxHashMap;

use super::Percentile;
use super::grid::{Row, columns_before};
use super::percentile::{Ranks, at_rank, rank};
use super::sums::UNITS;
use crate::kept::kept;

/// With more different values than this, neighbours are grouped.
const MOST_GROUPS: usize = 512;

/// How a number is spread over the runs that lasted until one turn.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    /// At each of [`Self::PERCENTS`].
    pub values: [Option<f64>; 5],
    pub median: Percentile<f64>,
}

impl Band {
    pub const PERCENTS: [u32; 5] = [10, 25, 50, 75, 90];
}

/// Rising groups of values, each with its least and greatest and its runs.
#[derive(Clone, Debug, Default)]
pub struct Spread(Vec<([f64; 2], u64)>);

impl Spread {
    /// The least value of each group that has runs, and how many.
    pub fn iter(&self) -> impl Iterator<Item = (f64, u64)> + Clone {
        self.0.iter().filter(|it| it.1 > 0).map(|&([least, _], runs)| (least, runs))
    }

    pub fn runs(&self) -> u64 {
        self.0.iter().map(|it| it.1).sum()
    }

    pub fn percentile(&self, percent: u32) -> Percentile<f64> {
        self.at(Ranks::of(percent, self.runs()))
    }

    fn at(&self, ranks: Ranks) -> Percentile<f64> {
        let Percentile { value, low, high } = ranks.among(self.0.iter().copied());
        let [value, low] = [value, low].map(|group| group.map(|[least, _]| least));
        Percentile { value, low, high: high.map(|[_, most]| most) }
    }
}

/// The ranks of a median, by the number of runs. They are slow to work out, and often wanted again.
#[derive(Default)]
pub(super) struct Medians(FxHashMap<u64, Ranks>);

impl Medians {
    pub(super) fn band(&mut self, spread: &Spread) -> Band {
        let runs = spread.runs();
        Band {
            values: Band::PERCENTS.map(|percent| at_rank(spread.iter(), rank(percent, runs))),
            median: spread.at(*self.0.entry(runs).or_insert_with(|| Ranks::of(50, runs))),
        }
    }
}

/// Groups are doubled in width whenever there are too many. Since the wider hold the narrower
/// whole, the result is the same in whatever order the values come.
#[derive(Default)]
pub(super) struct Series {
    doublings: u32,
    groups: FxHashMap<i64, Group>,
}

#[derive(Default)]
struct Group {
    least: f64,
    most: f64,
    /// The runs that came to it at each column, less those that left.
    arrivals: Row<i32>,
    finals: u64,
}

impl Series {
    /// One run held this value over these turns.
    #[inline]
    pub(super) fn hold(&mut self, value: f64, turns: Range<u32>, is_final: bool) {
        let [from, to] = [columns_before(turns.start), columns_before(turns.end)];
        if from == to && !is_final {
            return;
        }
        let group = self.group(value);
        group.arrivals.add(to, -1);
        group.arrivals.add(from, 1);
        group.finals += u64::from(is_final);
        if self.groups.len() > MOST_GROUPS {
            self.widen_to(self.doublings + 1);
        }
    }

    /// Takes in what was counted of one value elsewhere.
    pub(super) fn add_counted(&mut self, value: f64, arrivals: Row<i32>, finals: u64) {
        self.take_in([Group { least: value, most: value, arrivals, finals }]);
    }

    #[inline]
    fn group(&mut self, value: f64) -> &mut Group {
        // What is too large to count in units keeps its order through its bits.
        let key = match value.abs() < (1_u64 << 46) as f64 {
            true => (value * UNITS) as i64,
            false => ((1 << 62) + (value.abs().to_bits() >> 2) as i64) * value.signum() as i64,
        };
        let empty = || Group { least: value, most: value, arrivals: Row::default(), finals: 0 };
        let group = self.groups.entry(key >> self.doublings).or_insert_with(empty);
        (group.least, group.most) = (group.least.min(value), group.most.max(value));
        group
    }

    #[cold]
    fn widen_to(&mut self, doublings: u32) {
        self.doublings = doublings;
        let groups = std::mem::take(&mut self.groups);
        self.take_in(groups.into_values());
    }

    fn take_in(&mut self, groups: impl IntoIterator<Item = Group>) {
        for other in groups {
            let group = self.group(other.least);
            group.most = group.most.max(other.most);
            group.arrivals += other.arrivals;
            group.finals += other.finals;
        }
        if self.groups.len() > MOST_GROUPS {
            self.widen_to(self.doublings + 1);
        }
    }

    /// How wide its groups are, or 0 if each is one value.
    pub(super) fn resolution(&self) -> f64 {
        let widest = self.groups.values().map(|it| it.most - it.least).fold(0.0, f64::max);
        if widest == 0.0 { 0.0 } else { widest.max((1_u64 << self.doublings) as f64 / UNITS) }
    }

    /// The least and greatest values of each group, rising.
    pub(super) fn values(&self) -> Vec<[f64; 2]> {
        self.rising().iter().map(|it| [it.least, it.most]).collect()
    }

    fn rising(&self) -> Vec<&Group> {
        let mut groups = Vec::from_iter(self.groups.values());
        groups.sort_unstable_by(|a, b| a.least.total_cmp(&b.least));
        groups
    }

    pub(super) fn finals(&self) -> Spread {
        Spread(self.rising().iter().map(|it| ([it.least, it.most], it.finals)).collect())
    }

    /// What `read` makes of the spread at each of the first columns.
    pub(super) fn by_turn<T>(&self, columns: usize, mut read: impl FnMut(&Spread) -> T) -> Vec<T> {
        let groups = self.rising();
        let mut spread = Spread(groups.iter().map(|it| ([it.least, it.most], 0)).collect());
        let column = |column| {
            for ((_, runs), group) in spread.0.iter_mut().zip(&groups) {
                *runs = runs.wrapping_add_signed(group.arrivals.get(column).into());
            }
            read(&spread)
        };
        (0..columns).map(column).collect()
    }
}

impl AddAssign for Series {
    fn add_assign(&mut self, other: Self) {
        self.widen_to(self.doublings.max(other.doublings));
        self.take_in(other.groups.into_values());
    }
}

kept! { Series { doublings, groups } }
kept! { Group { least, most, arrivals, finals } }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_are_grouped_alike_however_they_are_shared_out() {
        let of = |values: &mut dyn Iterator<Item = i32>| {
            let mut series = Series::default();
            values.for_each(|value| series.hold(value.into(), 0..1, true));
            series
        };
        let (whole, mut parts) = (of(&mut (-2000..2000)), of(&mut (1900..2000)));
        parts += of(&mut (-2000..1900).rev());
        assert_eq!(whole.finals().0, parts.finals().0);
        assert_eq!([whole.resolution(), parts.resolution()], [8.0; 2]);
        assert_eq!(parts.finals().percentile(75).value, Some(992.0));
    }

    #[test]
    fn huge_values_keep_their_order() {
        let values = [-1e300, -1e20, 3.0, 1e20, 1e300];
        let mut series = Series::default();
        values.into_iter().for_each(|value| series.hold(value, 0..1, true));
        assert_eq!(Vec::from_iter(series.finals().iter().map(|it| it.0)), values);
    }
}
