//! Deals hands of storylets by salience, through an incremental index.
//!
//! This is the crate for a game. Load a [`Deck`] with `storydeck-formats`, start a [`Playthrough`]
//! from a seed, and drive its turns. The engine knows nothing of files, threads or clocks.

mod compile;
mod deck;
mod diagnostic;
mod error;
mod expr;
mod index;
mod model;
mod play;
mod spelling;
mod syntax;
mod value;

pub use deck::{
    CardId, CardRef, ChoiceId, ChoiceRef, Deck, EndingId, EndingRef, Key, ObjectiveId,
    ObjectiveRef, OutcomeId, OutcomeRef, PileId, PileRef, QualityId, QualityRef,
};
pub use diagnostic::{Diagnostic, Severity, Span};
pub use error::{Error, RunError};
pub use expr::Fault;
pub use play::{
    Dealt, Eligible, Event, Explanation, FailedTest, Notice, Offered, Playthrough, Reason, Setup,
    Status,
};
pub use value::Value;

/// What storydeck's other crates share with the engine. It is no part of the promised API.
#[doc(hidden)]
pub mod internal {
    pub use crate::compile::compile;
    pub use crate::deck::{Compiled, EntryId};
    pub use crate::index::ShelfId;
    pub use crate::play::{
        Candidate, Driver, Host, Pick, Turn, eligible_choices, pose, shut_branches,
    };
    pub use crate::spelling::nearest;
    pub use crate::syntax::{Place, parse_effects, parse_expr, parse_text};

    /// The deck model: what every reader yields and the compiler takes.
    pub mod model {
        pub use crate::model::*;
    }

    /// The tables behind a deck.
    pub fn tables(deck: &crate::Deck) -> &Compiled {
        &deck.0
    }
}
