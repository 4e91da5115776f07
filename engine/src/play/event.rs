//! What a game is told while a body runs.

use crate::{CardId, EndingId, ObjectiveId, OutcomeId};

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
    /// An objective was met.
    Met(ObjectiveId),
    /// The run reached an ending.
    Ended(EndingId),
}
