//! Decides from a count of runs whether a rate lies in its range.
//!
//! A rate fails only if its Clopper-Pearson interval lies wholly beyond its tolerance. Each end of
//! each interval takes an equal part of [`RISK`], so no number of looks or of rates can exceed it.

use statrs::function::beta::beta_reg;
use storydeck_engine::internal::model::Share;

use super::Standing;

/// The most that a sound deck risks, over all its expectations, of failing on one seed.
const RISK: f64 = 0.0009;

/// The runs of the first look. Each further look doubles them.
pub(super) const FIRST_LOOK: u64 = 256;

/// How the risk is shared out in one check.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    /// The risk of one end of one interval.
    tail: f64,
}

/// Where a true rate lies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Rule {
    /// The rule for this many rates, none of which plays more than `most_runs`.
    pub(super) fn new(rates: usize, most_runs: u64) -> Self {
        let looks = (most_runs / FIRST_LOOK).max(1).ilog2() + 1;
        Self { tail: RISK / (2.0 * f64::from(looks) * rates.max(1) as f64) }
    }

    pub(super) fn interval(self, hits: u64, runs: u64) -> Interval {
        Interval { low: self.least(hits, runs), high: 1.0 - self.least(runs - hits, runs) }
    }

    /// The rate at which this many hits or more are as rare as the tail.
    fn least(self, hits: u64, runs: u64) -> f64 {
        if hits == 0 {
            return 0.0;
        }
        let (mut low, mut high) = (0.0, hits as f64 / runs as f64);
        for _ in 0..40 {
            let middle = (low + high) / 2.0;
            if beta_reg(hits as f64, (runs - hits + 1) as f64, middle) < self.tail {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }
}

/// How a rate stands. Until the last look, `Undecided` asks for more runs.
pub(super) fn standing(share: Share, interval: Interval, is_last: bool) -> Standing {
    let (Share { at_least, at_most, tolerance, .. }, Interval { low, high }) = (share, interval);
    let (floor, ceiling) = (at_least - tolerance, at_most + tolerance);
    // No interval fits inside "all" or "none", so there it is enough that no run says otherwise.
    let is_unanimous = at_least == 1.0 && high == 1.0 || at_most == 0.0 && low == 0.0;
    if high < floor || low > ceiling {
        Standing::Failed
    } else if low < floor || high > ceiling {
        Standing::Undecided
    } else if at_least <= low && high <= at_most || is_unanimous {
        Standing::Passed
    } else if is_last || high < at_least || low > at_most || high - low <= tolerance {
        Standing::Borderline
    } else {
        // It passes either way, but a wide interval would call a comfortable rate borderline.
        Standing::Undecided
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng, SeedableRng};

    use super::super::MOST_RUNS;
    use super::*;

    fn share(at_least: f64, at_most: f64, tolerance: f64) -> Share {
        Share { at_least, at_most, tolerance, by_turn: None }
    }

    fn assert_near(interval: Interval, low: f64, high: f64) {
        let error = (interval.low - low).abs().max((interval.high - high).abs());
        assert!(error < 1e-6, "{interval:?} is not {low} to {high}");
    }

    #[test]
    fn intervals_are_those_of_clopper_and_pearson() {
        let rule = Rule { tail: 0.025 };
        assert_near(rule.interval(50, 100), 0.398321, 0.601679);
        assert_near(rule.interval(1, 10), 0.002529, 0.445016);
        assert_near(rule.interval(0, 100), 0.0, 1.0 - 0.025_f64.powf(0.01));
        assert_near(rule.interval(100, 100), 0.025_f64.powf(0.01), 1.0);
    }

    #[test]
    fn intervals_stay_right_at_the_highest_effort() {
        let runs = 200_000_000;
        let reach = 4.264_890_8 * (0.25 / runs as f64).sqrt();
        assert_near(Rule { tail: 1e-5 }.interval(runs / 2, runs), 0.5 - reach, 0.5 + reach);
    }

    #[test]
    fn a_rate_is_judged_by_its_whole_interval() {
        let judge = |low, high, last| standing(share(0.1, 0.3, 0.01), Interval { low, high }, last);
        assert_eq!(judge(0.1, 0.3, false), Standing::Passed);
        assert_eq!(judge(0.01, 0.089, false), Standing::Failed);
        assert_eq!(judge(0.311, 0.5, false), Standing::Failed);
        assert_eq!(judge(0.092, 0.098, false), Standing::Borderline);
        assert_eq!(judge(0.095, 0.112, false), Standing::Undecided);
        assert_eq!(judge(0.095, 0.2, true), Standing::Borderline);
        assert_eq!(judge(0.08, 0.095, true), Standing::Undecided);
    }

    /// Of `seeds` checks of `rates` rates that are each truly `1 / 2^halvings`, how many fail.
    fn failures(share: Share, halvings: u32, rates: usize, seeds: u64) -> usize {
        let rule = Rule::new(rates, MOST_RUNS);
        let mut known = BTreeMap::new();
        let mut fails = |dice: &mut Xoshiro256PlusPlus| {
            let (mut hits, mut runs) = (0, 0);
            loop {
                let more = runs.max(FIRST_LOOK);
                // Each bit is one run.
                for _ in 0..more / 64 {
                    let bits = (0..halvings).fold(u64::MAX, |bits, _| bits & dice.next_u64());
                    hits += u64::from(bits.count_ones());
                }
                runs += more;
                let is_last = 2 * runs > MOST_RUNS;
                let judge = || standing(share, rule.interval(hits, runs), is_last);
                let standing = *known.entry((hits, runs)).or_insert_with(judge);
                if standing != Standing::Undecided || is_last {
                    return standing == Standing::Failed;
                }
            }
        };
        let dice = (0..seeds).map(Xoshiro256PlusPlus::seed_from_u64);
        dice.map(|mut dice| (0..rates).any(|_| fails(&mut dice))).filter(|&it| it).count()
    }

    /// The worst case is a range of one point and no tolerance: every look is taken, and both
    /// ends can fail.
    #[test]
    fn a_sound_deck_fails_on_fewer_than_one_seed_in_a_thousand() {
        for (halvings, rates, seeds) in [(1, 1, 40_000), (3, 1, 15_000), (1, 4, 15_000)] {
            let rate = 0.5_f64.powi(halvings as i32);
            let failed = failures(share(rate, rate, 0.0), halvings, rates, seeds);
            assert!(failed * 1000 < seeds as usize, "{failed} of {seeds} at a rate of {rate}");
        }
    }

    #[test]
    fn a_rate_one_point_beyond_its_tolerance_fails_on_every_seed() {
        assert_eq!(failures(share(0.52, 1.0, 0.01), 1, 1, 500), 500);
    }
}
