//! Why a call was refused, or a run failed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Fault, Span};

/// Why a call was refused. Except with [`Error::Run`], the playthrough is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The deck has nothing of that name.
    #[error("there is no {kind} called `{name}`{}", guess(nearest))]
    #[non_exhaustive]
    UnknownName {
        /// What was looked for: `card`, `quality` and so on.
        kind: &'static str,
        /// The name given.
        name: String,
        /// What may have been meant.
        nearest: Option<String>,
    },
    /// Several choices have this id, so it takes a handle to tell them apart.
    #[error("more than one choice is called `{0}`")]
    Ambiguous(String),
    /// A handle from another deck was used.
    #[error("that {0} belongs to another deck")]
    OtherDeck(&'static str),
    /// The quality cannot hold that value.
    #[error("`{quality}` cannot be set to `{value}`: {reason}")]
    #[non_exhaustive]
    BadValue {
        /// The quality's name.
        quality: String,
        /// The value given.
        value: crate::Value,
        /// What it can hold.
        reason: String,
    },
    /// The card has not been dealt, or is no longer eligible.
    #[error("`{0}` is not in the hand")]
    NotInHand(String),
    /// The card or choice is shown, but its `needs` does not hold.
    #[error("`{0}` is locked")]
    Locked(String),
    /// No such choice is on offer.
    #[error("`{0}` is not among the choices on offer")]
    NotOffered(String),
    /// The card's pile keeps no hand, or allows no more discards this turn.
    #[error("`{0}` cannot be thrown back this turn")]
    NoDiscard(String),
    /// A choice must be made first.
    #[error("a choice is waiting to be made")]
    ChoiceWaiting,
    /// A step is being presented, and must be advanced first.
    #[error("a step is waiting to be advanced")]
    StepWaiting,
    /// A command must be completed first.
    #[error("the story is waiting for the command `{0}`")]
    Suspended(String),
    /// The deck has no chapters.
    #[error("this deck has no chapters")]
    NoChapters,
    /// The deck's chapters need more than a [`Runner`](crate::Runner) keeps.
    #[error(
        "these chapters use `when`, `needs`, `do`, `progress` or `play`, so they need a Playthrough"
    )]
    NotPlain,
    /// The run has stopped.
    #[error("the run is over")]
    Over,
    /// The deck did something impossible. Unless the call only looked, the run has stopped.
    #[error(transparent)]
    Run(#[from] Box<RunError>),
    /// The text is not a save that this release can read.
    #[error("this save cannot be read: {0}")]
    BadSave(String),
}

fn guess(nearest: &Option<String>) -> String {
    nearest.as_ref().map_or_else(String::new, |name| format!("; did you mean `{name}`?"))
}

/// Something impossible that a deck did during a run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunError {
    /// What it was.
    pub fault: Fault,
    /// The part of the deck at fault, in words: ``card `toll` ``, say.
    pub site: String,
    /// Where that is written. It does not survive a save.
    #[serde(skip)]
    pub span: Span,
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in {}: {}", self.site, self.fault)
    }
}

impl std::error::Error for RunError {}

impl RunError {
    #[cold]
    pub(crate) fn new(fault: Fault, kind: &str, name: &str, span: Span) -> Box<Self> {
        Box::new(Self { fault, site: format!("{kind} `{name}`"), span })
    }
}

/// The result of work that only the deck can make fail.
pub(crate) type Ran<T = ()> = Result<T, Box<RunError>>;
