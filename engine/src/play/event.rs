//! What a game is told while a body runs.

use crate::{CardId, Command, EndingId, ObjectiveId, OutcomeId, Step};

/// Something that happened, for the game to show.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A card was played: from a hand, by its pile, or through `next`.
    Played(CardId),
    /// Text to show, worked out as things stood.
    Text(String),
    /// An outcome was drawn.
    Outcome(OutcomeId),
    /// A stat check was rolled.
    #[non_exhaustive]
    Check {
        /// The probability of success.
        odds: f64,
        /// How it fell.
        passed: bool,
    },
    /// A beat or a node is to be presented.
    Step(Box<Step>),
    /// A command is awaited.
    Command(Box<Command>),
    /// The run went back to its latest checkpoint.
    Retried,
    /// An objective was met.
    Met(ObjectiveId),
    /// The run reached an ending.
    Ended(EndingId),
}
