//! A compiled deck as bytes, for a game to ship.
//!
//! Every file that a release has written must load in all later ones. `docs/compiled-decks.md`
//! says how a field, a variant or a section is added.

mod error;
mod expr;
mod frame;
mod soundness;
mod story;
mod tables;

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

pub use error::FileError;
pub use frame::{Header, is_compiled};
pub(crate) use soundness::Sizes;

use crate::deck::{Compiled, Later};
use crate::wire::{Reader, Stored, Writer};
use crate::{CardId, Deck, EndingId, ObjectiveId, PileId, QualityId, index};
use frame::Tag;

/// The version of the format that is written. Every one up to it is read.
const VERSION: u16 = 1;

/// The size of each table, and then the tables.
const TABLES: Tag = *b"DECK";
/// It has a version of its own, and is built afresh if that is not this release's.
const INDEX: Tag = *b"indx";
/// Where each instruction was written.
const OP_SPANS: Tag = *b"step";
/// Where each card's conditions were.
const CONDITION_SPANS: Tag = *b"when";
/// What the readers say of the source: its files, their lines and its warnings.
const ORIGIN: Tag = *b"from";

impl Deck {
    /// The deck as a file to ship, which [`from_bytes`](Self::from_bytes) loads. The same source
    /// gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        to_bytes_with(self, &[])
    }

    /// Loads what `storydeck compile` or [`to_bytes`](Self::to_bytes) wrote, in this release or an
    /// earlier one.
    ///
    /// # Errors
    ///
    /// When the bytes are no compiled deck, are damaged or cut off, or need a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FileError> {
        from_bytes_with(bytes).map(|(deck, _)| deck)
    }
}

/// [`Deck::to_bytes`], with what the readers say of the deck's source.
pub fn to_bytes_with(deck: &Deck, origin: &[u8]) -> Vec<u8> {
    let deck = &*deck.0;
    let mut tables = Writer::default();
    Sizes::of(deck).put(&mut tables);
    deck.put(&mut tables);
    frame::seal(&[
        (TABLES, &tables.finish()),
        (INDEX, &index::store(deck)),
        (OP_SPANS, &Writer::of(&*deck.op_spans)),
        (CONDITION_SPANS, &Writer::of(&*deck.condition_spans)),
        (ORIGIN, origin),
    ])
}

/// [`Deck::from_bytes`], with what the readers said of the deck's source. That may be nothing.
pub fn from_bytes_with(bytes: &[u8]) -> Result<(Deck, &[u8]), FileError> {
    let [tables, index, op_spans, condition_spans, origin] =
        frame::open(bytes, [TABLES, INDEX, OP_SPANS, CONDITION_SPANS, ORIGIN])?;
    let mut deck = read_tables(tables).ok_or(FileError::Inconsistent)?;
    index::restore(&mut deck, index).ok_or(FileError::Inconsistent)?;
    deck.op_spans = spans(op_spans, deck.ops.len());
    deck.condition_spans = spans(condition_spans, deck.cards.len());
    link_names(&mut deck);
    let deck = Arc::new_cyclic(|whole: &Weak<Compiled>| {
        let whole = whole.clone();
        // Only the deck itself can be asked for this, so it is still there.
        let names =
            |deck: Arc<Compiled>| by_name(deck.cards.iter().map(|it| it.name.clone()), CardId);
        deck.names.cards = Later::new(move || whole.upgrade().map(names).unwrap_or_default());
        deck
    });
    Ok((Deck(deck), origin))
}

fn read_tables(stream: &[u8]) -> Option<Compiled> {
    let mut reader = Reader::new(stream)?;
    let sizes = Sizes::get(&mut reader)?;
    reader.sizes = sizes;
    reader.only().filter(|deck| Sizes::of(deck) == sizes && soundness::is_sound(deck))
}

/// Only messages read these, so a table that makes no sense costs no more than its places.
fn spans<T: Stored + Clone + Default>(stream: &[u8], count: usize) -> Later<Vec<T>> {
    let stream = stream.to_vec();
    Later::new(move || {
        let mut spans: Vec<T> = Reader::new(&stream).and_then(Reader::only).unwrap_or_default();
        spans.resize(count, T::default());
        spans
    })
}

fn by_name<Id>(
    names: impl Iterator<Item = Arc<str>>,
    id: fn(u32) -> Id,
) -> FxHashMap<Arc<str>, Id> {
    names.enumerate().map(|(at, name)| (name, id(at as u32))).collect()
}

/// All but those of the cards.
fn link_names(deck: &mut Compiled) {
    let names = &mut deck.names;
    names.qualities = by_name(deck.qualities.iter().map(|it| it.name.clone()), QualityId);
    names.piles = by_name(deck.piles.iter().map(|it| it.name.clone()), PileId);
    names.endings = by_name(deck.endings.iter().map(|it| it.name.clone()), EndingId);
    names.objectives = by_name(deck.objectives.iter().map(|it| it.name.clone()), ObjectiveId);

    let story = &mut deck.story;
    story.entity_ids = by_name(story.entities.iter().map(|it| it.id.clone()), |at| at);
    for list in &mut deck.lists {
        list.places = by_name(list.names.iter().cloned(), |at| at);
    }
}
