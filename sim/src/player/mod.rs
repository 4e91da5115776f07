//! Who makes the picks.

mod dice;
mod explorer;
mod learner;
mod lookahead;
mod mind;
mod names;
mod persona;
mod practice;
mod purpose;
mod reading;
mod signs;
mod survey;
mod wants;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use dice::PlayerDice;
use explorer::Lore;
pub(crate) use mind::Mind;
pub use names::UnknownPlayer;
use purpose::{Goal, Lesson};
use storydeck_engine::Setup;
use storydeck_engine::internal::tables;

/// A way of playing. None sees the dice before they fall.
#[derive(Clone)]
pub struct Player {
    name: Arc<str>,
    /// The game that it was made for, and how it plays. The random player needs neither.
    style: Option<Arc<(Setup, Style)>>,
}

/// What takes time to work out is left until the first run, and then shared by every thread.
enum Style {
    Explorer(OnceLock<Arc<Lore>>),
    /// Its place among the deck's personas.
    Persona(usize),
    Purposeful(Goal, OnceLock<Arc<Lesson>>),
}

impl Player {
    /// Picks uniformly among the unlocked cards in hand, and among the open choices.
    pub fn random() -> Self {
        Self { name: "random".into(), style: None }
    }

    /// A player for this game: `random`, `explorer`, `cautious`, `cautious:ENDING`, `seeker:GOAL`,
    /// or one of the deck's own `players`. `GOAL` is an ending, an objective, a card or a chapter.
    pub fn named(setup: &Setup, name: &str) -> Result<Self, UnknownPlayer> {
        let (name, style) = names::read(setup.deck(), name)?;
        Ok(Self { name: name.into(), style: style.map(|style| Arc::new((setup.clone(), style))) })
    }

    /// Its name in flags and reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether dice alone make its picks, so that what follows a pick was caused by it.
    pub fn is_random(&self) -> bool {
        self.style.is_none()
    }

    /// Whether it is cautious in a deck that marks no ending as bad, and so only avoids getting stuck.
    #[doc(hidden)]
    pub fn has_nothing_to_fear(&self) -> bool {
        matches!(self.style.as_deref(), Some((_, Style::Purposeful(Goal::Avoid(bad), _))) if bad.is_empty())
    }

    /// Whether it can play this game.
    pub(crate) fn knows(&self, game: &Setup) -> bool {
        self.style.as_ref().is_none_or(|it| std::ptr::eq(tables(it.0.deck()), tables(game.deck())))
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::random()
    }
}

impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Player").field(&self.name).finish()
    }
}
