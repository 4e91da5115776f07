//! What a comparison found. Every pair holds the old deck's first, and then the new one's.

use storydeck_engine::{Deck, RunError};

use crate::{Estimate, Histogram, Player, Target};

/// What moved between two decks, for one player. It is read through a report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compared {
    /// The old deck and the new.
    pub decks: [Deck; 2],
    /// The runs played of each.
    pub runs: u64,
    /// The seed of both.
    pub seed: u64,
    /// The turn at which a run is cut off.
    pub turn_limit: u32,
    /// Who made the picks.
    pub player: Player,
    /// The runs that played other cards than their twin, or met a goal or stopped otherwise.
    pub differing_runs: u64,
    /// How many figures were compared.
    pub comparisons: usize,
    /// With 95% confidence, no rate that is not among the changes moved by more than this share.
    pub missed: f64,
    /// The least change that was asked for, if one was.
    pub least: Option<f64>,
    /// The largest first, with those in plays a run after all others.
    pub changes: Vec<Change>,
    /// The cards that were followed through `formerly`.
    pub renamed: Vec<Subject>,
    /// Every ending and objective of either deck.
    pub goals: Vec<Goal>,
    /// The lengths of the runs that were not cut off.
    pub lengths: [Histogram; 2],
    /// Dead ends, errors and runs that were cut off.
    pub stops: [(Code, Rates); 3],
    /// The first run of the new deck that stopped on an error.
    pub failure: Option<(u64, RunError)>,
}

/// An ending, objective, card or chapter of either deck.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// As in [`Target::kind`].
    pub kind: &'static str,
    /// In the new deck, if it is there.
    pub id: String,
    /// In the old deck, if that is another.
    pub was: Option<String>,
    /// What it is in each deck that has it.
    pub targets: [Option<Target>; 2],
}

/// What sort of change one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    /// A run really reached it in the old deck, and it is proven that none can in the new.
    Dead,
    /// The reverse.
    Alive,
    /// In the share of runs that stop on an error.
    RunError,
    /// In the share that come to a dead end.
    DeadEnd,
    /// In the share that are cut off.
    Unfinished,
    /// In the share that reach it.
    Rate,
    /// Only the new deck has it.
    Added,
    /// Only the old deck has it.
    Removed,
    /// In the share that have got there by some turn, and the other way in the share that get there later.
    Pacing,
    /// In a card's plays a run.
    Plays,
}

impl Code {
    /// Its stable name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dead => "dead",
            Self::Alive => "alive",
            Self::RunError => "run-error",
            Self::DeadEnd => "dead-end",
            Self::Unfinished => "unfinished",
            Self::Rate => "rate",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Pacing => "pacing",
            Self::Plays => "plays",
        }
    }
}

/// How often something happened in each deck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// In how many runs. For [`Code::Plays`], how many times.
    pub hits: [u64; 2],
    /// The new less the old, for each run.
    pub difference: Estimate,
}

/// One thing that moved.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// How.
    pub code: Code,
    /// `None` for what concerns the runs as a whole.
    pub subject: Option<Subject>,
    /// By how much.
    pub rates: Rates,
    /// For [`Code::Pacing`]: the turn by which the runs are counted.
    pub turn: Option<u32>,
    /// For a goal's rate, and for pacing: the turn by which half of all runs have got there, if it clearly moved.
    pub half_by: [Option<u32>; 2],
    /// The first run in which it happens in the new deck and not in the old.
    pub run: Option<u64>,
    /// Why no run can reach it: in the old deck for [`Code::Alive`], and else in the new.
    pub proof: Option<String>,
}

/// An ending or an objective.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Which.
    pub subject: Subject,
    /// How often it was reached.
    pub rates: Rates,
    /// On which turns.
    pub turns: [Histogram; 2],
}
