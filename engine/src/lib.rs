//! Deals hands of storylets by salience, through an incremental index.
//!
//! This is the crate for a game. Load a [`Deck`] from its source with `storydeck-formats`, or
//! compiled with [`Deck::from_bytes`]. Start a [`Playthrough`] from a seed, and drive its turns.
//! The engine knows nothing of files, threads or clocks.
//!
//! ```
//! use storydeck_engine::Playthrough;
//!
//! let yaml = "{qualities: {coin: 3}, cards: [{id: ferry, when: coin >= 6, do: coin -= 6}]}";
//! let deck = storydeck_formats::from_yaml("ferry.yaml", yaml)?.into_deck();
//! let mut game = Playthrough::new(&deck, 7)?;
//! assert!(game.deal("main")?.is_empty());
//!
//! game.set("coin", 10)?;
//! let card = game.deal("main")?[0].card;
//! game.play(card)?;
//! game.end_turn()?;
//! assert_eq!(game.get("coin")?, 4.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | see |
//! |---|---|
//! | deal, play and choose | [`Playthrough`], and the [`Event`]s that come of each call |
//! | read what the deck says of a card | [`Deck::card`], which gives a [`CardRef`] and its [`CardId`] |
//! | say why a card is not dealt | [`Playthrough::explain`] |
//! | save, and load after the deck is edited | [`Playthrough::save`], [`Playthrough::restore`] |
//! | show chapters, dialogue and other nodes | [`Step`] and [`Beat`], or the [`stage`] for handlers and time |
//! | keep plain chapters as a value of your own | [`Runner`] and [`StoryState`] |
//! | learn why a call was refused | [`Error`] |

mod compact;
mod compile;
mod deck;
mod diagnostic;
mod error;
mod expr;
mod file;
mod index;
mod model;
mod play;
mod spelling;
pub mod stage;
mod story;
mod syntax;
mod theme;
mod value;
mod wire;

pub use deck::{
    CardId, CardRef, ChoiceId, ChoiceRef, Deck, EndingId, EndingRef, Key, ObjectiveId,
    ObjectiveRef, OutcomeId, OutcomeRef, PileId, PileRef, QualityId, QualityRef,
};
pub use diagnostic::{Diagnostic, Severity, Span};
pub use error::{Error, RunError};
pub use expr::Fault;
pub use file::FileError;
pub use play::{
    Dealt, Eligible, Event, Explanation, FailedTest, Notice, Offered, Playthrough, Reason, Setup,
    Status,
};
pub use story::{
    Beat, BeatOption, Chapter, Command, Entity, Field, FieldValue, Fields, Grid, Item, ItemList,
    Mention, Move, NodeType, Point, Portrait, Rectangle, Resource, RichText, Role, Row, Runner,
    Side, Speaker, Step, StepChoice, StepId, StoryState, Token, Tracker, Variable,
};
pub use theme::{Layout, PortraitShape, Theme};
pub use value::Value;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
#[doc = include_str!("../../docs/story.md")]
#[doc = include_str!("../../docs/nodes.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/hosting.md")]
struct HostingManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/saves.md")]
struct SavesManual;

#[cfg(doctest)]
#[doc = include_str!("../../docs/languages.md")]
struct LanguagesManual;

/// What storydeck's other crates share with the engine. It is no part of the promised API.
#[doc(hidden)]
pub mod internal {
    pub use crate::compile::{compile, compile_as_it_is};
    pub use crate::deck::{Compiled, EntryId, Numbered};
    pub use crate::file::{Header, from_bytes_with, is_compiled, to_bytes_with};
    pub use crate::index::{Index, ShelfId};
    pub use crate::play::Quiet;
    pub use crate::play::{
        Candidate, Daydream, Driver, Host, Moment, Pick, Turn, eligible_choices, pose,
        shut_branches,
    };
    pub use crate::play::{Pause, Stepper, opening_steps};
    pub use crate::spelling::nearest;
    pub use crate::syntax::{Place, parse_effects, parse_expr, parse_text};

    /// The deck model: what every reader yields and the compiler takes.
    pub mod model {
        pub use crate::model::*;
    }

    /// Values as bytes.
    pub mod wire {
        pub use crate::wire::{Reader, Stored, Writer};
    }

    /// A compiled deck's insides, for the tools that reason about it.
    pub mod compiled {
        pub use crate::deck::expected::{Claim, Expected, Milestone};
        pub use crate::deck::rank::width as rank_width;
        pub use crate::deck::story;
        pub use crate::deck::{
            Address, Branch, Card, Entry, Holds, Meaning, Op, Persona, Piece, Pile, Pool, PoolId,
            Quality, Rank, TextId, URGENT,
        };
        pub use crate::expr::{Eval, Facts, Node, NodeId, Num, Slot, loose_apply, loose_arith};
        pub use crate::play::{NEVER, Record, State, Values};
    }

    /// The tables behind a deck.
    pub fn tables(deck: &crate::Deck) -> &Compiled {
        &deck.0
    }
}
