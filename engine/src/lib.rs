//! Deals hands of storylets by salience, through an incremental index.

mod diagnostic;
mod model;
mod spelling;
mod syntax;
mod value;

pub use diagnostic::{Diagnostic, Severity, Span};
pub use value::Value;

/// A compiled deck.
#[derive(Clone, Debug)]
pub struct Deck;

/// What storydeck's other crates share with the engine. It is no part of the promised API.
#[doc(hidden)]
pub mod internal {
    pub use crate::spelling::nearest;
    pub use crate::syntax::{Place, parse_effects, parse_expr, parse_text};

    /// The deck model: what every reader yields and the compiler takes.
    pub mod model {
        pub use crate::model::*;
    }

    /// Compiles a deck, and lists its faults. There is no deck if any of them is an error.
    pub fn compile(_model: model::DeckModel) -> (Option<crate::Deck>, Vec<crate::Diagnostic>) {
        (Some(crate::Deck), Vec::new())
    }
}
