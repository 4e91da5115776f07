//! Turns trials into shifts in the odds of each outcome, and into verdicts.

use statrs::distribution::{ContinuousCDF, Normal};
use storydeck_engine::internal::Pick;
use storydeck_engine::{Deck, EndingId};

use super::trials::{Arms, Trials, Weighed};
use crate::Estimate;

#[derive(Clone, Debug)]
pub struct Effects {
    /// The picks were made by dice alone. Otherwise a shift is only a correlation.
    pub is_causal: bool,
    /// Those that occurred, with whether each is bad.
    pub outcomes: Vec<(Outcome, bool)>,
    /// Those that were both taken and passed, the surest large shift first.
    pub options: Vec<Effect>,
    /// The options of a very large deck that were not followed.
    pub left_out: usize,
}

impl Effects {
    /// An option changes nothing only if no outcome's odds can have moved by more than this.
    pub const MARGIN: f64 = 0.05;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Ending(EndingId),
    /// A dead end or an error.
    Stuck,
    TurnLimit,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub pick: Pick,
    pub taken_runs: u64,
    pub passed_runs: u64,
    /// By outcome.
    pub shifts: Vec<Shift>,
    /// In the odds of any bad outcome, if the deck has a bad ending.
    pub bad: Option<Shift>,
    /// A correlation gets none.
    pub verdict: Option<Verdict>,
}

/// The odds of an outcome if an option is taken and if it is passed, and their difference.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub taken: f64,
    pub passed: f64,
    pub by: Estimate,
    /// The likelihood-ratio statistic against there being none.
    evidence: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Safer than each of its rivals.
    Dominates,
    Safer,
    Riskier,
    /// It moves the odds of some outcome.
    Shifts,
    NoEffect,
    Unclear,
}

/// The weighted share of `all` that are `hits`, and how many unweighted runs would tell as much.
fn odds(hits: Weighed, all: Weighed) -> (f64, f64) {
    let (weight, share) = (all.weight as f64, hits.weight as f64 / all.weight as f64);
    let by_weights = weight * weight / all.squares as f64;
    // It is fewer still where the heavy runs are the ones that stray.
    let strays = hits.squares as f64 * (1.0 - share).powi(2)
        + (all.squares - hits.squares) as f64 * share * share;
    let by_variance = share * (1.0 - share) * weight * weight / strays;
    (share, if strays > 0.0 { by_weights.min(by_variance) } else { by_weights })
}

impl Shift {
    /// `None` unless some runs took the option and some passed it. The interval is Newcombe's.
    fn of(hits: Arms, all: Arms) -> Option<Self> {
        if all.0.iter().any(|arm| arm.runs == 0) {
            return None;
        }
        let arms = [0, 1].map(|arm| odds(hits.0[arm], all.0[arm]));
        let [taken, passed] = arms.map(|(share, runs)| Estimate::wilson(share, runs));
        let value = taken.value - passed.value;
        let reach = |a: f64, b: f64| (a * a + b * b).sqrt();
        let low = value - reach(taken.value - taken.low, passed.high - passed.value);
        let high = value + reach(taken.high - taken.value, passed.value - passed.low);

        // A normal test would cry wolf at one lucky run with a rare ending.
        let pooled = (arms[0].0 * arms[0].1 + arms[1].0 * arms[1].1) / (arms[0].1 + arms[1].1);
        let term = |seen: f64, due: f64| if seen > 0.0 { seen * (seen / due).ln() } else { 0.0 };
        let surprise = |(share, runs): (f64, f64)| {
            2.0 * runs * (term(share, pooled) + term(1.0 - share, 1.0 - pooled))
        };
        let evidence = if value == 0.0 { 0.0 } else { arms.map(surprise).iter().sum() };
        let by = Estimate { value, low, high };
        Some(Self { taken: taken.value, passed: passed.value, by, evidence })
    }
}

impl Effect {
    /// The most that any interval stands clear of 0. It is negative if none does.
    fn strength(&self) -> f64 {
        let sure = |it: &Shift| if it.by.value == 0.0 { -1.0 } else { it.by.low.max(-it.by.high) };
        self.shifts.iter().map(sure).fold(-1.0, f64::max)
    }

    /// A shift is sure when its evidence is above `bar`.
    fn judge(&self, bar: f64, beats_every_rival: bool) -> Verdict {
        // A small shift may be all that a rare ending has, so each interval must hold 0 as well.
        let is_small = |it: &Shift| {
            [-it.by.low, it.by.high].iter().all(|reach| (0.0..=Effects::MARGIN).contains(reach))
        };
        match self.bad.filter(|bad| bad.evidence > bar) {
            Some(bad) if bad.by.value > 0.0 => Verdict::Riskier,
            Some(_) if beats_every_rival => Verdict::Dominates,
            Some(_) => Verdict::Safer,
            None if self.shifts.iter().any(|it| it.evidence > bar) => Verdict::Shifts,
            None if self.shifts.iter().chain(&self.bad).all(is_small) => Verdict::NoEffect,
            None => Verdict::Unclear,
        }
    }
}

impl Trials {
    pub(super) fn finish(self, deck: &Deck) -> Effects {
        let endings = deck.endings().map(|ending| Outcome::Ending(ending.id()));
        let outcomes = endings.chain([Outcome::Stuck, Outcome::TurnLimit]).zip(self.is_bad.clone());
        let (outcomes, cells): (Vec<_>, Vec<_>) =
            outcomes.zip(&self.cells).filter(|(_, cells)| !cells.is_empty()).unzip();
        let effect = |(option, pick): (usize, Pick)| {
            let arms = cells.iter().map(|cells| cells[option]);
            let all: Arms = arms.clone().sum();
            let bad = arms.clone().zip(&outcomes).filter(|(_, it)| it.1).map(|it| it.0).sum();
            let bad = Some(Shift::of(bad, all)?).filter(|_| self.is_bad.contains(&true));
            let shifts = arms.filter_map(|hits| Shift::of(hits, all)).collect();
            let [taken_runs, passed_runs] = all.0.map(|arm| arm.runs);
            Some(Effect { pick, taken_runs, passed_runs, shifts, bad, verdict: None })
        };
        let choices = deck.choices().map(|choice| Pick::Choice(choice.id()));
        let picks = choices.chain(deck.cards().map(|card| Pick::Card(card.id())));
        let mut options =
            Vec::from_iter(picks.take(self.tried.len()).enumerate().filter_map(effect));

        if self.is_random {
            // Bonferroni's: at most one simulation in twenty calls any shift sure by mistake.
            let comparisons = options.len().max(1) * (outcomes.len() + 1);
            let bar = Normal::standard().inverse_cdf(0.025 / comparisons as f64).powi(2);
            let doubted = self.doubted(bar);
            for option in &mut options {
                let is_best = matches!(option.pick, Pick::Choice(id) if !doubted[id.index()]);
                option.verdict = Some(option.judge(bar, is_best));
            }
        }
        options.sort_by_cached_key(|it| ((1.0 - it.strength()) * 1e12) as u64);
        let all = if outcomes.is_empty() { 0 } else { deck.choices().len() + deck.cards().len() };
        Effects { is_causal: self.is_random, outcomes, options, left_out: all - self.tried.len() }
    }

    /// By choice: it was not shown to be safer than some rival.
    fn doubted(&self, bar: f64) -> Vec<bool> {
        let mut doubted = self.crowded.clone();
        for (&[option, _], &[fine, bad]) in &self.duels {
            let shift = Shift::of(bad, [fine, bad].into_iter().sum());
            doubted[option] |= !shift.is_some_and(|it| it.by.value < 0.0 && it.evidence > bar);
        }
        doubted
    }
}
