//! What a writer expects of a deck, and which findings they allow. Neither changes play.

use super::{Expr, Name};

/// Something that should be true of a deck's runs.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// What reports call it, and where the whole of it is written.
    pub name: Name,
    /// What should be true.
    pub claim: Claim,
}

/// The forms of an expectation.
#[derive(Clone, Debug)]
pub enum Claim {
    /// A run gets to the named thing in this share of runs.
    Rate(Milestone, Name, Share),
    /// No run plays this card more often.
    MaxPlays(Name, u32),
    /// No run plays the first card until it has played the second.
    NeverBefore(Name, Name),
    /// This holds at the start, and as each turn ends.
    Always(Expr),
    /// No run comes to a dead end.
    NoDeadEnds,
}

/// What a rate counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// Reaching an ending.
    Ending,
    /// Meeting an objective.
    Objective,
    /// Playing a card.
    Played,
    /// Being dealt a card.
    Dealt,
}

/// A range for a share of runs. All three numbers are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    /// The lowest share that is expected.
    pub at_least: f64,
    /// The highest.
    pub at_most: f64,
    /// How far outside those it may lie, and still pass.
    pub tolerance: f64,
    /// A run counts only if it gets there by this turn.
    pub by_turn: Option<u32>,
}

/// Findings that the writer has looked at, and accepts.
#[derive(Clone, Debug)]
pub struct Allowance {
    /// The name of their kind, or of their cause.
    pub finding: Name,
    /// What they are about, where a last `*` stands for any rest. `None` is anything.
    pub subject: Option<Name>,
    /// Why they are accepted.
    pub reason: String,
}
