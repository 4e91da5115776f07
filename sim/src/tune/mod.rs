//! Searches a deck's knobs for the smallest change that meets its expectations.
//!
//! The search plays seeds of its own, and only proposes. The verdict is that of a real check, on
//! the seed that `storydeck check` uses.

mod conflicts;
mod goals;
mod lab;
mod response;
mod search;

pub use conflicts::{Closest, Conflict};
use goals::{Band, Goals};
use lab::{CLEAR, GLANCE, Lab, Played};
use storydeck_engine::internal::compiled::Claim;
use storydeck_engine::internal::tables;

use crate::knobs::{Knobs, Measure, Point};
use crate::{Check, Checked, Expectation, Finding, Level, Progress, SimError, Standing};

/// At effort 1, a search plays as many runs as make this many turns, within these bounds.
const TURNS: f64 = 13_000_000.0;
const RUNS: [u64; 2] = [60_000, 1_000_000];
/// It has at least this many for each knob, however many there are.
const RUNS_PER_KNOB: u64 = 4 * GLANCE;
/// The most points that are proposed to a check.
const PROPOSALS: usize = 3;

/// What a search came to.
#[derive(Clone, Debug)]
pub struct Tuned {
    /// A value for each knob: the smallest change that was found, or else the nearest.
    pub point: Point,
    /// A check passes every expectation at `point`, and finds no error that the deck did not have.
    pub is_met: bool,
    /// By expectation: its runs that count in the deck as it stands, and of how many.
    pub before: Vec<(u64, u64)>,
    /// By expectation, as the check at `point` judges it.
    pub after: Vec<Expectation>,
    /// By expectation: the deck allows it to fail, so it was not sought.
    pub allowed: Vec<bool>,
    /// That check's other errors, each with whether the deck as it stands lacks it.
    pub errors: Vec<(Finding, bool)>,
    /// What stood in the way, if they are not met.
    pub conflicts: Vec<Conflict>,
    /// How many points were played.
    pub points: usize,
    /// How many runs that took, without those of the checks.
    pub runs: u64,
}

/// Searches at an effort from 1 to [`Check::MAX_EFFORT`], which multiplies every budget.
pub fn tune(knobs: Knobs<'_>, effort: u64, progress: &Progress) -> Result<Tuned, SimError> {
    let deck = knobs.simulation.setup.deck();
    let expected = &tables(deck).expectations;
    let failure = |name: &str| Finding::new("expectation-failed", Level::Error, name, "");
    let mut failures = Vec::from_iter(expected.iter().map(|it| failure(&it.name.text)));
    crate::expect::allow(deck, &mut failures);
    let allowed = failures[..expected.len()].iter().map(|it| it.allowed.is_some()).collect();
    let measures = (0..expected.len()).map(Measure::Expected).chain([Measure::Errors]).collect();
    let mut tuner = Tuner {
        lab: Lab::new(knobs, measures, progress)?,
        claims: expected.iter().map(|it| it.claim).collect(),
        allowed,
        effort: effort.clamp(1, Check::MAX_EFFORT),
        progress,
        checks: Vec::new(),
    };
    tuner.run()
}

struct Tuner<'a> {
    lab: Lab<'a>,
    claims: Vec<Claim>,
    allowed: Vec<bool>,
    effort: u64,
    progress: &'a Progress,
    checks: Vec<(Point, Verdict)>,
}

/// What a check said.
#[derive(Clone)]
struct Verdict {
    expectations: Vec<Expectation>,
    errors: Vec<Finding>,
}

impl Tuner<'_> {
    fn run(&mut self) -> Played<Tuned> {
        let (origin, count) = (self.lab.origin.clone(), self.claims.len());
        let turns = self.lab.play(&origin, GLANCE)?.runs.turns().value + 1.0;
        let runs = ((TURNS / turns) as u64).clamp(RUNS[0], RUNS[1]);
        self.lab.budget = self.effort * runs.max(RUNS_PER_KNOB * origin.len() as u64);
        let mut goals = self.goals()?;
        let runs = &self.lab.play(&origin, GLANCE)?.runs;
        let before = Vec::from_iter((0..count).map(|at| (runs.hits(at), runs.len())));

        if !self.surely_fails()? {
            let unmet = self.unmet(&origin)?;
            if unmet.is_empty() {
                return self.tuned(origin, before, Vec::new());
            }
            self.tighten(&mut goals, &unmet);
        }
        self.lab.survey()?;
        for proposal in 0..PROPOSALS {
            self.lab.allow(0.7);
            let Some(found) = self.lab.reach(&goals)? else { break };
            // What only a check can fault may hold of every small change, so the last is left large.
            let is_last = proposal + 1 == PROPOSALS;
            let point = if is_last { found } else { self.lab.shrink(&goals, found)? };
            if self.passes(&point)? {
                return self.tuned(point, before, Vec::new());
            }
            let unmet = self.unmet(&point)?;
            self.tighten(&mut goals, &unmet);
            self.lab.bar(&point);
            self.lab.budget = self.lab.budget.max(2 * self.lab.spent);
        }

        // What is outside its range may yet be within its tolerance.
        let proposed = self.checks.iter().map(|it| &it.0).rfind(|it| **it != origin).cloned();
        let point = proposed.map_or_else(|| self.lab.nearest(&goals), Ok)?;
        let unmet = self.unmet(&point)?;
        let conflicts = self.lab.conflicts(&goals, &unmet, count)?;
        self.tuned(point, before, conflicts)
    }

    /// The bands of the expectations, widened by this share of their tolerance, and one for errors.
    fn bands(&self, tolerated: f64) -> Goals {
        let band =
            |(&claim, &is_allowed)| if is_allowed { Band::ANY } else { Band::of(claim, tolerated) };
        Goals(self.claims.iter().zip(&self.allowed).map(band).chain([Band::ANY]).collect())
    }

    /// A rate that is on the edge of its range passes, and no knob need be spent on it.
    fn goals(&mut self) -> Played<Goals> {
        let (mut goals, lenient) = (self.bands(0.0), self.bands(0.6));
        let (origin, runs) = (self.lab.origin.clone(), self.lab.enough(&goals));
        let trial = self.lab.play(&origin, runs)?;
        for ((band, lenient), &angle) in goals.0.iter_mut().zip(lenient.0).zip(&trial.angles) {
            if lenient.miss(angle) <= 0.0 && band.miss(angle) > -CLEAR * trial.error() {
                *band = lenient;
            }
        }
        // No change may bring errors to a deck that has none.
        if trial.angles.last() == Some(&0.0) {
            goals.0[self.claims.len()] = Band::NONE;
        }
        Ok(goals)
    }

    /// Whether the deck as it stands is so far out that checking it would be a waste.
    fn surely_fails(&mut self) -> Played<bool> {
        let (tolerated, origin) = (self.bands(1.0), self.lab.origin.clone());
        let trial = self.lab.play(&origin, GLANCE)?;
        let mut misses = tolerated.0.iter().zip(&trial.angles).map(|(band, &it)| band.miss(it));
        Ok(misses.any(|miss| miss > 2.0 * CLEAR * trial.error()))
    }

    /// Asks more of the rates that a check has faulted.
    fn tighten(&self, goals: &mut Goals, unmet: &[usize]) {
        for &at in unmet {
            let band = Band::of(self.claims[at], 0.0);
            goals.0[at] = band.less(band.margin() / 2.0);
        }
    }

    fn check(&mut self, point: &[f64]) -> Played<Verdict> {
        if let Some((_, verdict)) = self.checks.iter().find(|(known, _)| known == point) {
            return Ok(verdict.clone());
        }
        // Only a point that has been played is checked, so it loads.
        let simulation = self.lab.knobs.at(point).map_err(|_| SimError::NoRuns)?;
        let check = Check::new(simulation.setup).seed(simulation.seed).turns(simulation.turns);
        let check = check.threads(simulation.threads).effort(self.effort);
        let Checked { expectations, findings: mut errors, .. } = check.run_with(self.progress)?;
        errors.retain(|it| {
            it.level == Level::Error && it.allowed.is_none() && it.code != "expectation-failed"
        });
        self.checks.push((point.to_vec(), Verdict { expectations, errors }));
        self.check(point)
    }

    /// The places of the expectations that a check fails or cannot decide.
    fn unmet(&mut self, point: &[f64]) -> Played<Vec<usize>> {
        let Verdict { expectations, .. } = self.check(point)?;
        let is_met = |at: usize| {
            matches!(expectations[at].standing, Standing::Passed | Standing::Borderline)
        };
        Ok((0..expectations.len()).filter(|&at| !is_met(at) && !self.allowed[at]).collect())
    }

    fn errors(&mut self, point: &[f64]) -> Played<Vec<(Finding, bool)>> {
        let Verdict { errors, .. } = self.check(point)?;
        let old = if errors.is_empty() {
            Vec::new()
        } else {
            self.check(&self.lab.origin.clone())?.errors
        };
        let is_new = |new: &Finding| {
            old.iter().all(|old| (old.code, &old.subject) != (new.code, &new.subject))
        };
        Ok(errors
            .into_iter()
            .map(|it| (is_new(&it), it))
            .map(|(is_new, it)| (it, is_new))
            .collect())
    }

    fn passes(&mut self, point: &[f64]) -> Played<bool> {
        Ok(self.unmet(point)?.is_empty() && self.errors(point)?.iter().all(|(_, is_new)| !is_new))
    }

    fn tuned(
        &mut self,
        point: Point,
        before: Vec<(u64, u64)>,
        conflicts: Vec<Conflict>,
    ) -> Played<Tuned> {
        Ok(Tuned {
            is_met: self.passes(&point)?,
            after: self.check(&point)?.expectations,
            errors: self.errors(&point)?,
            allowed: self.allowed.clone(),
            points: self.lab.trials().len(),
            runs: self.lab.spent,
            point,
            before,
            conflicts,
        })
    }
}
