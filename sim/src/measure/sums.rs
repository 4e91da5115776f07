//! Means over runs of amounts that need not be whole. They are summed as integers, so that the
//! order in which threads add them cannot show.

use std::ops::AddAssign;

use crate::Estimate;
use crate::kept::kept;
use crate::stats::margin;

/// Units in an amount of 1.
pub(super) const UNITS: f64 = 65_536.0;

/// The most units in one amount. Its square, for every detailed run, still fits the sum.
const MOST_UNITS: u64 = 1 << 55;

/// A mean over runs. It has no interval with one run, or when every amount was 0.
#[derive(Clone, Copy, Debug)]
pub struct Mean {
    pub value: f64,
    pub interval: Option<Estimate>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    sum: i128,
    squares: u128,
    /// How many of the amounts were not 0.
    hits: u32,
    any_negative: bool,
    any_too_large: bool,
}

impl Sums {
    /// Adds one run's amount.
    #[inline]
    pub(super) fn add(&mut self, amount: f64) {
        let units = (amount * UNITS + 0.5_f64.copysign(amount)) as i64;
        if units.unsigned_abs() > MOST_UNITS {
            self.any_too_large = true;
            return;
        }
        self.sum += i128::from(units);
        self.squares += u128::from(units.unsigned_abs()).pow(2);
        self.hits += u32::from(units != 0);
        self.any_negative |= units < 0;
    }

    /// Their mean over `runs`, of which those that added nothing count as 0.
    pub(super) fn mean(&self, runs: u64) -> Option<Mean> {
        if runs == 0 || self.any_too_large {
            return None;
        }
        let value = self.sum as f64 / UNITS / runs as f64;
        let interval = (runs > 1 && self.hits > 0).then(|| {
            let half = margin(runs, self.sum as f64, self.squares as f64) / UNITS;
            match self.any_negative {
                true => Estimate { value, low: value - half, high: value + half },
                false => Estimate::of_amounts(value, half, self.hits.into(), runs),
            }
        });
        Some(Mean { value, interval })
    }

    /// The same for amounts from 0 to 1.
    pub(super) fn share(&self, runs: u64) -> Option<Mean> {
        let Mean { value, interval } = self.mean(runs)?;
        let interval = match self.hits {
            0 => Some(Estimate::rate(0, runs)),
            _ => interval.map(|it| Estimate { high: it.high.min(1.0), ..it }),
        };
        Some(Mean { value, interval })
    }
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.hits += other.hits;
        self.any_negative |= other.any_negative;
        self.any_too_large |= other.any_too_large;
    }
}

/// An amount that grows within a run. It is settled when another run touches it, so that a run
/// pays nothing for those that it leaves alone.
#[derive(Clone, Copy, Default)]
pub(super) struct PerRun {
    settled: Sums,
    in_run: f64,
    run: u32,
}

impl PerRun {
    #[inline]
    pub(super) fn add(&mut self, run: u32, amount: f64) {
        if self.run != run {
            self.settled.add(self.in_run);
            (self.run, self.in_run) = (run, 0.0);
        }
        self.in_run += amount;
    }

    pub(super) fn sums(mut self) -> Sums {
        self.settled.add(self.in_run);
        self.settled
    }
}

impl From<Sums> for PerRun {
    fn from(settled: Sums) -> Self {
        Self { settled, ..Self::default() }
    }
}

impl AddAssign for PerRun {
    fn add_assign(&mut self, other: Self) {
        self.settled += other.sums();
    }
}

/// The same for a count, in half the room. It is up to date at every step.
#[derive(Clone, Copy, Default)]
pub(super) struct CountPerRun {
    sum: u64,
    squares: u64,
    hits: u32,
    in_run: u32,
    run: u32,
    /// What it last counted, for one who must not count a thing twice.
    last: u32,
}

impl CountPerRun {
    /// Counts one more, unless the last in this run had the same number.
    #[inline]
    pub(super) fn add(&mut self, run: u32, number: u32) {
        let is_first = std::mem::replace(&mut self.run, run) != run;
        if std::mem::replace(&mut self.last, number) != number || is_first {
            let before = if is_first { 0 } else { self.in_run };
            // From n to n + 1, the square grows by 2n + 1.
            self.squares = self.squares.saturating_add(2 * u64::from(before) + 1);
            (self.sum, self.in_run) = (self.sum + 1, before.saturating_add(1));
            self.hits += u32::from(is_first);
        }
    }

    pub(super) fn sums(self) -> Sums {
        Sums {
            sum: i128::from(self.sum) * UNITS as i128,
            squares: u128::from(self.squares) * (UNITS as u128).pow(2),
            hits: self.hits,
            any_negative: false,
            any_too_large: self.squares == u64::MAX,
        }
    }
}

impl AddAssign for CountPerRun {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
        self.hits += other.hits;
    }
}

kept! { Sums { sum, squares, hits, any_negative, any_too_large } }
kept! { CountPerRun { sum, squares, hits } without { in_run, run, last } }
