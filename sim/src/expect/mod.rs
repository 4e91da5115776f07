//! What a deck's writer expects of it, and what they have chosen to allow.

mod allow;
mod decide;
mod report;
mod sample;
mod watch;

use storydeck_engine::Span;
use storydeck_engine::internal::compiled::Claim;
use storydeck_engine::internal::tables;

pub(crate) use self::allow::allow;
use self::decide::{FIRST_LOOK, Interval, Rule};
use self::report::Report;
use self::sample::{Counts, sample};
pub(crate) use self::watch::Watch;
use crate::{Finding, Progress, SimError, Simulation};

/// At effort 1, a rate is given up on before it would pass this many runs, or this many turns.
const MOST_RUNS: u64 = 262_144;
const MOST_TURNS: u64 = 8_000_000;

/// Likewise for a claim about every run. A sound deck always spends all of these.
const MOST_RUNS_TO_BREAK: u64 = 16_384;
const MOST_TURNS_TO_BREAK: u64 = 1_000_000;

/// One expectation, and how it fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    /// What is expected, in words. It names this expectation from one check to the next.
    pub name: String,
    /// Where it is written.
    pub span: Span,
    /// Whether it holds.
    pub standing: Standing,
    /// What was measured, with its interval and the number of runs.
    pub evidence: String,
    /// In how many runs it happened or, if it is no rate, was broken; and of how many.
    pub rate: (u64, u64),
}

/// Whether an expectation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// It does.
    Passed,
    /// It is within its tolerance, and so passes.
    Borderline,
    /// The most runs allowed could not tell.
    Undecided,
    /// It does not.
    Failed,
}

/// Judges every expectation, and adds a finding for each that does not pass.
///
/// A dead end that is already among `findings` breaks "no dead ends", however rare it is.
pub(crate) fn judge(
    simulation: &Simulation,
    effort: u64,
    progress: &Progress,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Expectation>, SimError> {
    let expected = &tables(simulation.setup.deck()).expectations;
    if expected.is_empty() {
        return Ok(Vec::new());
    }
    let (pool, effort) = (simulation.pool()?, effort.clamp(1, crate::Check::MAX_EFFORT));
    let rates = expected.iter().filter(|it| matches!(it.claim, Claim::Rate(..))).count();
    let rule = Rule::new(rates, MOST_RUNS * effort);
    let unseen = |expected| Report {
        simulation,
        expected,
        counts: Counts::default(),
        interval: Interval { low: 0.0, high: 1.0 },
        standing: Standing::Undecided,
    };
    let mut reports: Vec<_> = expected.iter().map(unseen).collect();

    let mut open: Vec<_> = reports.iter_mut().collect();
    let (mut runs, mut turns) = (0, 0);
    while !open.is_empty() {
        let claims: Vec<_> = open.iter().map(|report| report.expected.claim).collect();
        let more = runs..(2 * runs).max(FIRST_LOOK);
        runs = more.end;
        let (counts, played) = sample(simulation, &claims, more, &pool, progress)?;
        turns += played;
        open.iter_mut().zip(counts).for_each(|(report, counts)| report.counts += counts);
        open.retain_mut(|report| {
            let (most_runs, most_turns) = match report.expected.claim {
                Claim::Rate(..) => (MOST_RUNS, MOST_TURNS),
                _ => (MOST_RUNS_TO_BREAK, MOST_TURNS_TO_BREAK),
            };
            let is_last = 2 * runs > most_runs * effort || 2 * turns > most_turns * effort;
            look(report, rule, is_last);
            report.standing == Standing::Undecided && !is_last
        });
    }
    Ok(reports.iter().map(|report| report.file(findings)).collect())
}

/// Judges one expectation by the runs so far.
fn look(report: &mut Report<'_>, rule: Rule, is_last: bool) {
    let Counts { runs, hits, cut_off, .. } = report.counts;
    report.interval = rule.interval(hits, runs);
    report.standing = match report.expected.claim {
        Claim::Rate(_, share) => {
            let mut interval = report.interval;
            if report.counts.is_cut_short(share, report.simulation.turns) {
                interval.high = rule.interval(hits + cut_off, runs).high;
            }
            decide::standing(share, interval, is_last)
        }
        _ if hits > 0 => Standing::Failed,
        _ if is_last => Standing::Passed,
        _ => Standing::Undecided,
    };
}
