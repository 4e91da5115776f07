//! A compiled deck, and what a game can read of it.

#[expect(missing_docs, reason = "internal tables, commented where a name is not enough")]
mod compiled;
pub(crate) mod expected;
mod ids;
pub(crate) mod language;
mod later;
pub(crate) mod rank;
#[expect(missing_docs, reason = "internal tables, commented where a name is not enough")]
pub mod story;

use std::fmt;
use std::sync::Arc;

pub use compiled::*;
pub use ids::{
    CardId, ChoiceId, EndingId, Key, Numbered, ObjectiveId, OutcomeId, PileId, QualityId,
};
pub use later::Later;

use crate::{Error, Span};

/// A compiled deck. It never changes, a clone is a pointer, and threads can share it.
#[derive(Clone)]
pub struct Deck(pub(crate) Arc<Compiled>);

impl fmt::Debug for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deck")
            .field("title", &self.0.title)
            .field("cards", &self.0.cards.len())
            .finish()
    }
}

/// Declares a view of one part of a deck, and the methods of [`Deck`] that give it.
macro_rules! view {
    ($view:ident, $id:ident, $one:ident, $all:ident) => {
        #[doc = concat!("One ", stringify!($one), " of a deck.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $view<'a> {
            deck: &'a Deck,
            id: $id,
        }

        impl<'a> $view<'a> {
            /// Its handle.
            pub fn id(self) -> $id {
                self.id
            }

            /// Its id as the deck spells it.
            pub fn name(self) -> &'a str {
                &self.deck.0.$all[self.id.index()].name
            }

            /// Where it was written.
            pub fn span(self) -> Span {
                self.deck.0.$all[self.id.index()].span
            }
        }

        impl Deck {
            #[doc = concat!("Looks up one ", stringify!($one), ".")]
            pub fn $one(&self, key: impl Key<$id>) -> Result<$view<'_>, Error> {
                Ok($view { deck: self, id: key.find_in(self)? })
            }
        }
    };
    ($view:ident, $id:ident, $one:ident, $all:ident, listed) => {
        view!($view, $id, $one, $all);

        impl Deck {
            #[doc = concat!("Every ", stringify!($one), ", in the order written.")]
            pub fn $all(&self) -> impl ExactSizeIterator<Item = $view<'_>> {
                (0..self.0.$all.len() as u32).map(|at| $view { deck: self, id: $id(at) })
            }
        }
    };
}

view!(CardRef, CardId, card, cards, listed);
view!(PileRef, PileId, pile, piles);
view!(ChoiceRef, ChoiceId, choice, choices, listed);
view!(EndingRef, EndingId, ending, endings, listed);
view!(ObjectiveRef, ObjectiveId, objective, objectives, listed);
view!(OutcomeRef, OutcomeId, outcome, outcomes);
view!(QualityRef, QualityId, quality, qualities);

impl Deck {
    /// The name of the story.
    pub fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    /// How it asks to be shown.
    pub fn theme(&self) -> &crate::Theme {
        &self.0.theme
    }

    /// Every pile, in the order declared.
    pub fn piles(&self) -> impl ExactSizeIterator<Item = PileRef<'_>> {
        // The chapters' own pile comes first, and is no game's to deal.
        let first = self.0.story.spine.is_some().into();
        (first..self.0.piles.len() as u32).map(|at| PileRef { deck: self, id: PileId(at) })
    }

    /// Every quality, in the order declared.
    pub fn qualities(&self) -> impl Iterator<Item = QualityRef<'_>> {
        let shown = (0..).zip(&self.0.qualities).filter(|(_, quality)| !quality.hidden);
        shown.map(|(at, _)| QualityRef { deck: self, id: QualityId(at) })
    }
}

impl<'a> CardRef<'a> {
    /// The pile that it is dealt from.
    pub fn pile(self) -> Option<PileRef<'a>> {
        self.deck.0.card(self.id).pile.map(|(id, _)| PileRef { deck: self.deck, id })
    }

    /// The id of a chapter, if this is no written card but a stretch of that chapter's beats. Each
    /// chapter begins one, and so does the beat after each objective or `play`.
    pub fn chapter(self) -> Option<&'a str> {
        let story = &self.deck.0.story;
        Some(
            story
                .chapters
                .get(story.chapter_of(self.id)? as usize)
                .map_or("", |chapter| &chapter.name),
        )
    }

    /// Its tags.
    pub fn tags(self) -> impl Iterator<Item = &'a str> {
        self.deck.0.card(self.id).tags.iter().map(|tag| &**tag)
    }

    /// Its `data`, as written.
    pub fn data(self) -> Option<&'a serde_json::Value> {
        self.deck.0.card(self.id).data.as_deref()
    }
}

impl<'a> ChoiceRef<'a> {
    /// The card that offers it.
    pub fn card(self) -> Option<CardRef<'a>> {
        self.deck.0.choices[self.id.index()].owner.map(|id| CardRef { deck: self.deck, id })
    }

    /// What tells it from the card's other choices: its id, after those of any choices that it
    /// stands in, as in `haggle/walk_away`.
    pub fn path(self) -> &'a str {
        &self.deck.0.choices[self.id.index()].path
    }

    /// The card that it stands for, in a story whose choices are scenes.
    pub fn leads_to(self) -> Option<CardRef<'a>> {
        self.deck.0.choices[self.id.index()].leads_to.map(|id| CardRef { deck: self.deck, id })
    }

    /// Its `data`, as written.
    pub fn data(self) -> Option<&'a serde_json::Value> {
        self.deck.0.choices[self.id.index()].data.as_deref()
    }
}

impl<'a> OutcomeRef<'a> {
    /// Its `data`, as written.
    pub fn data(self) -> Option<&'a serde_json::Value> {
        self.deck.0.outcomes[self.id.index()].data.as_deref()
    }
}

impl PileRef<'_> {
    /// Whether it plays its top card without asking.
    pub fn is_auto(self) -> bool {
        self.deck.0.piles[self.id.index()].auto
    }
}

impl QualityRef<'_> {
    /// Reads `text` as a value for this quality, the way a person would type it.
    pub fn parse(self, text: &str) -> Result<crate::Value, Error> {
        let trimmed = text.trim();
        let number = trimmed.parse::<f64>().ok().filter(|number| number.is_finite());
        let flag = match trimmed.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => None,
        };
        let value = match (self.deck.0.holds(self.id.0), flag, number) {
            (Holds::Text(_), ..) => text.into(),
            (Holds::Listed(_), ..) => trimmed.into(),
            (Holds::Flag, Some(flag), _) => flag.into(),
            (Holds::Any(_), Some(flag), _) if matches!(trimmed, "true" | "false") => flag.into(),
            (_, _, Some(number)) => number.into(),
            _ => text.into(),
        };
        self.deck.0.stored(self.id, &value)?;
        Ok(value)
    }
}
