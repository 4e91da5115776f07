//! What a check found.

use storydeck_engine::{Deck, Span};

use crate::{Expectation, Player, Route, SimError, Target};

/// Whether something can be reached.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// A run that reaches it was really played. [`Checked::route`] gives its route.
    #[non_exhaustive]
    Reached {
        /// The number of a random run that reaches it, or `None` if it took a search.
        run: Option<u64>,
        /// The turn in which that run or search reached it.
        turn: u32,
    },
    /// No run can reach it.
    #[non_exhaustive]
    Unreachable {
        /// Why not, in words.
        proof: String,
    },
    /// Neither was shown. [`Checked::tried`] says what was tried.
    Unknown,
}

impl Verdict {
    /// `reached`, `unreachable` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Reached { .. } => "reached",
            Self::Unreachable { .. } => "unreachable",
            Self::Unknown => "unknown",
        }
    }
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Level {
    /// It fails the check.
    Error,
    /// It may be a fault.
    Warning,
    /// It may well be meant.
    Note,
}

impl Level {
    /// `error`, `warning` or `note`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// One cause of trouble, with all that follows from it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The stable name of its kind, such as `unreachable`.
    pub code: &'static str,
    /// A finer stable name, such as `never-written`, where the kind has several.
    pub cause: Option<&'static str>,
    /// How much it matters.
    pub level: Level,
    /// The id of the card, choice, quality, tag or goal that it is about. With the two names above
    /// it tells this finding from others, wherever its lines move.
    pub subject: String,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The line to look at, if there is one.
    pub span: Option<Span>,
    /// How that is known, a sentence each.
    pub evidence: Vec<String>,
    /// What to do about it.
    pub next_step: String,
    /// All that it puts out of reach or leaves unsettled, nearest first.
    pub consequences: Vec<Target>,
    /// In how many random runs it happened, and of how many.
    pub rate: Option<(u64, u64)>,
    /// The number of a random run that shows it.
    pub run: Option<u64>,
    /// A short route that shows it.
    pub route: Option<Route>,
    /// The deck's reason for allowing it, if it does. An allowed finding fails nothing.
    pub allowed: Option<String>,
}

impl Finding {
    pub(crate) fn new(
        code: &'static str,
        level: Level,
        subject: impl Into<String>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            code,
            cause: None,
            level,
            subject: subject.into(),
            message: message.into(),
            span: None,
            evidence: Vec::new(),
            next_step: String::new(),
            consequences: Vec::new(),
            rate: None,
            run: None,
            route: None,
            allowed: None,
        }
    }
}

/// The result of a check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The deck that was checked.
    pub deck: Deck,
    /// The seed of its random runs.
    pub seed: u64,
    /// How many random runs it played. What is unknown was in none of them.
    pub runs: u64,
    /// The turn at which those were cut off.
    pub turn_limit: u32,
    /// Who played them.
    pub player: Player,
    /// One for each of [`Target::all`], in that order. An ending that the chapters only imply is
    /// left out unless it was reached.
    pub verdicts: Vec<(Target, Verdict)>,
    /// The gravest first, and then in file order.
    pub findings: Vec<Finding>,
    /// In the order written.
    pub expectations: Vec<Expectation>,
    /// What was tried for all that is unknown, in words.
    pub tried: String,
    /// Every state of the deck was visited, so that nothing is unknown and no way of getting stuck was missed.
    pub is_exhaustive: bool,
    /// By [`Target::place`].
    pub(super) by_place: Vec<Verdict>,
    pub(super) witnesses: super::witness::Witnesses,
}

impl Checked {
    /// The verdict on one thing.
    ///
    /// # Panics
    ///
    /// It may, if the target is of another deck.
    pub fn verdict(&self, target: Target) -> &Verdict {
        &self.by_place[target.place(&self.deck)]
    }

    /// A route to something that was reached: shortened, and then replayed on the real engine.
    /// It is worked out afresh, in up to some tens of milliseconds.
    pub fn route(&self, target: Target) -> Option<Route> {
        self.witnesses.route(target.as_played(&self.deck))
    }

    /// A route to each of these that was reached, on all threads and within a budget of steps.
    /// Every one was really played.
    ///
    /// Those early in the list are shortened first, and come with `true`. Where the rest come to
    /// more turns than can be kept, the longest are left out.
    #[doc(hidden)]
    pub fn routes(&self, targets: &[Target]) -> Result<Vec<Option<(Route, bool)>>, SimError> {
        self.witnesses.routes(&Vec::from_iter(targets.iter().map(|it| it.as_played(&self.deck))))
    }
}
