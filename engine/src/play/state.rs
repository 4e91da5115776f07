//! All that a playthrough remembers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Values;
use super::dice::Dice;
use crate::deck::{Compiled, EntryId, PoolId};
use crate::expr::Slot;
use crate::{CardId, ChoiceId, EndingId, RunError};

/// How a run stands.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// It goes on.
    #[default]
    Playing,
    /// It reached an ending.
    Ended(EndingId),
    /// A card was played whose choices or outcomes were all shut.
    DeadEnd,
    /// The deck did something impossible.
    Failed(Box<RunError>),
}

/// A card in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dealt {
    /// The card.
    pub card: CardId,
    /// Whether its `needs` held when the hand was dealt.
    pub playable: bool,
}

/// A choice on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offered {
    /// The choice.
    pub choice: ChoiceId,
    /// Whether its `needs` held when it was offered.
    pub open: bool,
}

/// What is known of a card that has been played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    pub plays: u32,
    /// `turn` at its last play.
    pub turn: u32,
    /// How many plays of any card came before its last.
    pub stamp: u64,
}

/// Declares a struct whose `clone_from` keeps its buffers, which the derived one does not.
/// Searches and players that look ahead load a state for every step.
macro_rules! reloadable {
    ($(#[$doc:meta])* pub struct $name:ident {
        $($(#[$field_doc:meta])* $seen:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Debug, Default)]
        pub struct $name {
            $($(#[$field_doc])* $seen $field: $kind,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)* }
            }

            fn clone_from(&mut self, other: &Self) {
                $(self.$field.clone_from(&other.$field);)*
            }
        }
    };
}
pub(super) use reloadable;

reloadable! {
    pub struct Hand {
        pub cards: Vec<Dealt>,
        /// The pile's `when` failed at its last deal, so what it keeps is not shown.
        pub(super) shut: bool,
        /// This turn's discards.
        pub(super) thrown: Vec<EntryId>,
        /// Cards drawn into a kept hand this turn.
        pub(super) drawn: u32,
        /// Plays and discards this turn. Each gives the next deal fresh dice.
        pub(super) moves: u32,
        /// It has had its chance to play itself this turn.
        pub triggered: bool,
    }
}

impl Hand {
    pub(super) fn shown(&self) -> &[Dealt] {
        if self.shut { &[] } else { &self.cards }
    }

    pub(super) fn new_turn(&mut self, keeps: bool) {
        if !keeps {
            self.cards.clear();
        }
        self.thrown.clear();
        (self.drawn, self.moves, self.triggered) = (0, 0, false);
    }
}

reloadable! {
    pub struct State {
        pub(super) seed: u64,
        pub turn: u32,
        pub status: Status,
        pub values: Values,
        /// Sparse, so that a playthrough of a huge deck stays small.
        pub history: FxHashMap<CardId, Record>,
        /// Plays of any card.
        pub plays: u64,
        pub current: Option<CardId>,
        /// By pile.
        pub hands: Vec<Hand>,
        /// Not empty while a choice is awaited, and after a dead end among locked choices.
        pub offer: Vec<Offered>,
        /// The choice last taken at each spot.
        pub(super) chosen: FxHashMap<u32, ChoiceId>,
        pub(super) latest: Option<ChoiceId>,
        /// By objective: the turn on which it was met.
        pub met: Vec<Option<u32>>,
        /// Something has been played or chosen in this turn.
        pub(super) picked: bool,
        /// The stream of the body that is running or waiting.
        pub(super) dice: Dice,
        /// The turns that retries have taken back. `turn` counts them, and its slot does not.
        pub lost: u32,
        pub checkpoint: Option<std::sync::Arc<super::Snapshot>>,
        /// Only text reads it.
        pub(super) language: crate::deck::language::LanguageId,

        // The rest follows from the above, and is not saved.
        pub(super) turn_dice: Dice,
        /// A bit for each card that is discarded or cooling down.
        pub(super) resting: Vec<u64>,
        /// Cards cooling down, by the turn on which they wake.
        pub(super) cooling: BinaryHeap<Reverse<(u32, CardId)>>,
        /// The `since` slots whose card has been played.
        pub(super) ageing: Vec<Slot>,
        /// The menu in which nothing was open, at a dead end.
        pub(super) shut_menu: Option<PoolId>,
        /// Counts the writes that changed a value.
        pub(super) changes: u64,
    }
}

impl State {
    pub(super) fn new(deck: &Compiled, seed: u64) -> Self {
        Self {
            seed,
            values: deck.start.clone(),
            hands: vec![Hand::default(); deck.piles.len()],
            met: vec![None; deck.objectives.len()],
            turn_dice: Dice::of_turn(seed, 0),
            resting: vec![0; deck.cards.len().div_ceil(64)],
            ..Self::default()
        }
    }

    #[inline]
    pub fn is_resting(&self, card: CardId) -> bool {
        self.resting[card.index() / 64] >> (card.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn is_playing(&self) -> bool {
        matches!(self.status, Status::Playing)
    }

    #[inline]
    pub(super) fn is_waiting(&self) -> bool {
        self.is_playing() && !self.offer.is_empty()
    }

    pub fn plays_of(&self, card: CardId) -> u32 {
        self.history.get(&card).map_or(0, |record| record.plays)
    }
}

impl Record {
    /// The first turn on which a card with this cooldown can be dealt again.
    pub fn wakes(&self, cooldown: u32) -> u32 {
        if cooldown == 0 { self.turn } else { self.turn.saturating_add(cooldown).saturating_add(1) }
    }
}
