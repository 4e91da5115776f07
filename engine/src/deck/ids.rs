//! Cheap handles on the parts of a deck, and looking them up by name.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Deck;
use crate::Error;
use crate::spelling::nearest;

/// A part of a deck, given by its name or, more quickly, by its handle.
///
/// A handle means something only in the deck that it came from.
pub trait Key<Id>: sealed::Sealed {
    #[doc(hidden)]
    fn find_in(self, deck: &Deck) -> Result<Id, Error>;

    /// For names that mean something only among a few: those of choices.
    #[doc(hidden)]
    fn find_among(self, deck: &Deck, _few: impl Iterator<Item = Id>) -> Result<Id, Error>
    where
        Self: Sized,
    {
        self.find_in(deck)
    }
}

/// A handle that crosses into another language as its number. Using it checks its range.
#[doc(hidden)]
pub trait Numbered: Copy {
    /// The handle whose `index` is this.
    fn numbered(index: u32) -> Self;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for &str {}
    impl Sealed for &String {}
}

macro_rules! handle {
    ($id:ident, $noun:literal, $table:ident) => {
        #[doc = concat!("A handle on one ", $noun, " of a deck.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) u32);

        impl $id {
            #[doc = concat!("The place of this ", $noun, " among those of its deck, from 0.")]
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Numbered for $id {
            #[inline]
            fn numbered(index: u32) -> Self {
                Self(index)
            }
        }

        impl sealed::Sealed for $id {}

        impl Key<$id> for $id {
            #[inline]
            fn find_in(self, deck: &Deck) -> Result<$id, Error> {
                if self.index() < deck.0.$table.len() {
                    Ok(self)
                } else {
                    Err(Error::OtherDeck($noun))
                }
            }
        }
    };
    ($id:ident, $noun:literal, $table:ident, named) => {
        handle!($id, $noun, $table);

        impl Key<$id> for &str {
            fn find_in(self, deck: &Deck) -> Result<$id, Error> {
                let known = deck.0.$table.iter().map(|part| &*part.name);
                // What chapters are compiled to is never suggested.
                let known = known.filter(|it| !it.starts_with("chapter:") && *it != "(story)");
                look_up(&deck.0.names.$table, $noun, self, known)
            }
        }

        impl Key<$id> for &String {
            fn find_in(self, deck: &Deck) -> Result<$id, Error> {
                self.as_str().find_in(deck)
            }
        }
    };
}

handle!(QualityId, "quality", qualities, named);
handle!(CardId, "card", cards, named);
handle!(PileId, "pile", piles, named);
handle!(EndingId, "ending", endings, named);
handle!(ObjectiveId, "objective", objectives, named);
handle!(ChoiceId, "choice", choices);
handle!(OutcomeId, "outcome", outcomes);

/// A choice's id finds it among those on offer, or else if no other choice has that id.
impl Key<ChoiceId> for &str {
    fn find_in(self, deck: &Deck) -> Result<ChoiceId, Error> {
        let mut named = deck.choices().filter(|choice| choice.name() == self);
        match (named.next(), named.next()) {
            (Some(only), None) => Ok(only.id()),
            (Some(_), Some(_)) => Err(Error::Ambiguous(self.into())),
            _ => look_up(
                &FxHashMap::default(),
                "choice",
                self,
                deck.0.choices.iter().map(|choice| &*choice.name),
            ),
        }
    }

    fn find_among(
        self,
        deck: &Deck,
        mut few: impl Iterator<Item = ChoiceId>,
    ) -> Result<ChoiceId, Error> {
        few.find(|choice| *deck.0.choices[choice.index()].name == *self)
            .ok_or_else(|| Error::NotOffered(self.into()))
    }
}

impl Key<ChoiceId> for &String {
    fn find_in(self, deck: &Deck) -> Result<ChoiceId, Error> {
        self.as_str().find_in(deck)
    }

    fn find_among(
        self,
        deck: &Deck,
        few: impl Iterator<Item = ChoiceId>,
    ) -> Result<ChoiceId, Error> {
        self.as_str().find_among(deck, few)
    }
}

fn look_up<'a, Id: Copy>(
    ids: &FxHashMap<Arc<str>, Id>,
    kind: &'static str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<Id, Error> {
    // The chapters' own cards, pile and qualities are no guesses.
    let known = known.filter(|it| !it.starts_with('(') && !it.starts_with("chapter:"));
    // A card that is written `for` several entities is known only by its copies: `gossip.mara`.
    let is_copy = |it: &&str| it.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
    ids.get(name).copied().ok_or_else(|| Error::UnknownName {
        kind,
        name: name.into(),
        nearest: known.clone().find(is_copy).or_else(|| nearest(name, known)).map(String::from),
    })
}
