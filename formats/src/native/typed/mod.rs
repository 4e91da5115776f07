//! Reads types, entities, and the cards that depend on them.
//!
//! Any file may declare what another uses, so all of these are put off until every file is in.

mod bind;
mod checkpoints;
mod contents;
mod each;
mod entities;
mod exits;
mod lessons;
mod nodes;
mod ready_made;
mod schema;
mod spec;
mod types;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{Kind, Name};
use storydeck_engine::internal::nearest;
use storydeck_engine::{Diagnostic, Span};

use super::Reader;
use crate::Source;
use crate::printable::shortened;
use crate::tree::{Node, Shape};
pub(super) use bind::Bind;
pub(crate) use bind::{Binder, Bindings};
use each::Each;
use entities::Cast;
pub(super) use schema::{field_kinds, ready_made_ids, ready_made_schemas};
use spec::Type;

/// What has been put off, and what has since been made of it.
#[derive(Default)]
pub(super) struct Typed<'a> {
    type_maps: Vec<(Source<'a>, Node<'a>)>,
    entity_maps: Vec<(Source<'a>, Node<'a>)>,
    cards: Vec<LaterCard<'a>>,
    types: FxHashMap<Box<str>, Rc<Type>>,
    cast: Cast,
    each: Each,
    /// The speakers that have been looked up, so that each is warned of once.
    heard: FxHashSet<Box<str>>,
    lessons: Vec<lessons::Lesson>,
    /// Whether each quality is a flag. Filled when first asked.
    flags: Option<FxHashMap<Box<str>, bool>>,
}

struct LaterCard<'a> {
    /// How many plain cards stand before it.
    place: usize,
    source: Source<'a>,
    node: Node<'a>,
    /// It stands under `nodes`.
    is_node: bool,
}

/// Whether a card cannot be read until types and entities are known.
pub(super) fn is_typed(card: &Node) -> bool {
    peek(card, "type").or_else(|| peek(card, "for")).is_some()
}

/// The value of a key, before the map's other keys can be known.
fn peek<'n, 'a>(node: &'n Node<'a>, key: &str) -> Option<&'n Node<'a>> {
    let Shape::Map(entries) = &node.shape else { return None };
    let is_it = |written: &str| written.eq_ignore_ascii_case(key);
    let entry = entries.iter().find(|entry| entry.key.text().is_some_and(is_it))?;
    Some(&entry.value).filter(|value| !value.is_null())
}

/// The likeliest of the `known` words, or else a list of them.
fn hint_among<'k>(written: &str, what: &str, known: impl Iterator<Item = &'k str>) -> String {
    let known: Vec<_> = known.take(2000).collect();
    match nearest(written, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => format!("there are no {what}; declare one, or remove this"),
        None => format!("the {what} are {}", shortened(&known.join(", "), 300)),
    }
}

impl<'a> Reader<'a> {
    pub(super) fn put_off(&mut self, key: &str, node: Node<'a>) {
        let Typed { type_maps, entity_maps, .. } = &mut self.typed;
        if key == "types" { type_maps } else { entity_maps }.push((self.source, node));
    }

    pub(super) fn put_off_card(&mut self, node: Node<'a>, is_node: bool) {
        let (place, source) = (self.model.cards.len(), self.source);
        self.typed.cards.push(LaterCard { place, source, node, is_node });
    }

    pub(super) fn read_typed(&mut self) {
        // A file that was lost may have declared the types.
        if !self.is_whole {
            return;
        }
        let entity_maps = std::mem::take(&mut self.typed.entity_maps);
        let entities = self.name_entities(&entity_maps);
        for (source, node) in std::mem::take(&mut self.typed.type_maps) {
            self.source = source;
            self.types(&node);
        }
        entities.iter().for_each(|entity| self.entity(entity));

        let later = std::mem::take(&mut self.typed.cards);
        if later.is_empty() || !self.is_whole {
            return;
        }
        let mut plain = self.model.cards.drain();
        let mut moved = 0;
        later.iter().for_each(|card| self.typed.each.note(card));
        for card in later {
            self.model.cards.extend(plain.by_ref().take(card.place - moved));
            (moved, self.source) = (card.place, card.source);
            if let Some(over) = peek(&card.node, "for") {
                self.copies(&card, over);
            } else if let Some(read) = self.any_card(&card.node, card.is_node) {
                self.model.cards.push(read);
            }
        }
        self.model.cards.extend(plain);
        self.warn_of_early_tests();
    }

    /// The one of the `known` words that a node spells, in any letter case.
    fn one_of<'k>(
        &mut self,
        node: &Node,
        key: &str,
        known: impl Iterator<Item = &'k str> + Clone,
    ) -> Option<&'k str> {
        let Name { text, span } = self.name(node, key)?;
        let found = known.clone().find(|word| **word == *text);
        let found = found.or_else(|| known.clone().find(|word| word.eq_ignore_ascii_case(&text)));
        if found.is_none() {
            let message = format!("`{key}` cannot be `{}`", shortened(&text, 80));
            self.error("bad-value", span, message, hint_among(&text, "choices", known));
        }
        found
    }

    /// Whether a quality is a flag. `None` if there is no such quality.
    fn is_flag(&mut self, quality: &str) -> Option<bool> {
        let flags = self.typed.flags.get_or_insert_with(|| {
            let qualities = self.model.qualities.iter();
            qualities.map(|it| (it.name.text.clone(), matches!(it.kind, Kind::Flag))).collect()
        });
        flags.get(quality).copied()
    }

    fn warn(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.diagnostics.push(Diagnostic::warning(code, span, message, hint));
    }
}
