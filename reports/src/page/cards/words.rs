//! Text for the page: each string kept once, and titles as they stand outside a run.

use std::collections::HashMap;

use serde::{Serialize, Serializer};
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Piece, TextId};

/// Strings, numbered in the order of their first use. They are written as a list.
#[derive(Default)]
pub(super) struct Words(HashMap<Box<str>, usize>);

impl Words {
    pub(super) fn place(&mut self, text: &str) -> usize {
        let next = self.0.len();
        self.0.get(text).copied().unwrap_or_else(|| *self.0.entry(text.into()).or_insert(next))
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut list = vec![""; self.0.len()];
        self.0.iter().for_each(|(text, &place)| list[place] = text);
        list.serialize(to)
    }
}

/// A title or a label, with `…` for whatever is worked out in play.
pub(crate) fn wording(deck: &Compiled, text: Option<TextId>) -> String {
    let pieces = text.iter().flat_map(|&text| &deck.texts[text as usize]);
    let word = |piece: &Piece| match *piece {
        Piece::Words(ref words) => words.to_string(),
        // A name cannot mention another, so this goes no deeper.
        Piece::Mention(at) => match &deck.story.entities[at as usize] {
            entity if entity.name.is_none() => entity.id.to_string(),
            entity => wording(deck, entity.name),
        },
        _ => "…".into(),
    };
    pieces.map(word).collect()
}
