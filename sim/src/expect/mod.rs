//! What a deck's writer expects of it, and what they have chosen to allow.

use storydeck_engine::{Deck, Span};

use crate::{Finding, Progress, SimError, Simulation};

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
pub(crate) fn judge(
    _simulation: &Simulation,
    _effort: u64,
    _progress: &Progress,
    _findings: &mut Vec<Finding>,
) -> Result<Vec<Expectation>, SimError> {
    Ok(Vec::new())
}

/// Marks the findings that the deck allows.
pub(crate) fn allow(_deck: &Deck, _findings: &mut Vec<Finding>) {}
