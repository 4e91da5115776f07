//! The calls that the C and Python bindings share, so that no language has a rule of its own.
//!
//! Parts of a deck are numbers here, and whatever has more than one field is JSON. Nothing calls
//! back: a stage keeps what it has to tell until it is polled. `docs/bindings.md` has every shape.

mod deck;
mod failure;
mod game;
mod mailbox;
mod stage;
mod story;

pub use deck::{Deck, Kind};
pub use failure::{Code, Failure};
pub use game::{Game, Setup};
pub use stage::Claim;
pub use storydeck_engine::{Dealt, Value};

/// What a call gives, or why it was refused.
pub type Outcome<T> = Result<T, Failure>;
