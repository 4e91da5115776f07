//! Reads a card that is written once `for` each entity that fits, as one card for each.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{Card, Expr, Name, Step};
use storydeck_engine::internal::nearest;

use super::bind::{Binding, constant};
use super::{LaterCard, hint_among, peek};
use crate::native::Reader;
use crate::native::cards::strip_hash;
use crate::tree::{Node, Shape};

const MAX_VARIABLES: usize = 4;
const MAX_COPIES: usize = 10_000;
/// What all the copies of a deck may come to, in about the bytes that writing them out would take.
const MAX_SIZE: usize = 50_000_000;

/// What is known of the cards that have a `for`.
#[derive(Default)]
pub(super) struct Each {
    /// The variables of each, by its id.
    pub(super) families: FxHashMap<Box<str>, Vec<Box<str>>>,
    /// Those of the copy at hand.
    pub(super) bindings: Vec<Binding>,
    size: usize,
}

/// A variable, and the places of the entities that it may stand for.
type Range = (Name, Vec<usize>);

impl Each {
    /// Notes a card's variables, since an earlier card may lead to it.
    pub(super) fn note(&mut self, card: &LaterCard) {
        let id = peek(&card.node, "id").and_then(Node::text);
        if let (Some(id), Some(Node { shape: Shape::Map(entries), .. })) =
            (id, peek(&card.node, "for"))
        {
            let names = entries.iter().filter_map(|entry| Some(entry.key.text()?.trim().into()));
            self.families.insert(id.trim().into(), names.collect());
        }
    }

    /// The id of the copy at hand: `gossip.mara`.
    pub(super) fn copy_id(&self, id: Name) -> Name {
        let parts = [&*id.text].into_iter().chain(self.bindings.iter().map(|it| &*it.entity));
        Name::new(parts.collect::<Vec<_>>().join("."), id.span)
    }
}

impl Reader<'_> {
    pub(super) fn copies(&mut self, card: &LaterCard, over: &Node) {
        let reported = self.diagnostics.len();
        let mut ranges = self.ranges(over);
        // A first reading finds out which fields the card asks of its entities.
        if self.diagnostics.len() == reported {
            let first: Vec<_> = ranges.iter().map(|(_, places)| places[0]).collect();
            self.copy(card, &ranges, &first);
            self.diagnostics.truncate(reported);
            self.typed.heard.clear();
            for (range, binding) in
                ranges.iter_mut().zip(std::mem::take(&mut self.typed.each.bindings))
            {
                self.keep_those_with(&binding.fields, range);
            }
        }
        let is_sound = ranges.iter().all(|(_, places)| !places.is_empty()) && !ranges.is_empty();
        if !(is_sound && self.has_room(card, over, &ranges)) {
            // Other cards may name the copies that are lost.
            self.is_whole = false;
            return;
        }

        let before = self.model.cards.len();
        let mut told = FxHashSet::default();
        for places in combinations(&ranges) {
            let reported = self.diagnostics.len();
            let copy = self.copy(card, &ranges, &places).filter(|copy| !is_never(&copy.when));
            self.model.cards.extend(copy);
            // One fault in the card is one fault, whatever each copy is called.
            let faults = self.diagnostics.split_off(reported);
            self.diagnostics
                .extend(faults.into_iter().filter(|it| told.insert((it.span, it.code))));
        }
        self.typed.each.bindings.clear();
        if self.model.cards.len() == before {
            let hint =
                "two variables never stand for the same entity; add entities, or loosen its `when`";
            self.error("bad-value", self.span(over), "no entities fit this card", hint);
        }
    }

    fn copy(&mut self, card: &LaterCard, ranges: &[Range], places: &[usize]) -> Option<Card> {
        let ids = &self.typed.cast.ids;
        let binding = |((variable, _), &place): (&Range, &usize)| Binding {
            variable: variable.text.clone(),
            entity: ids[place].text.clone(),
            fields: Vec::new(),
        };
        self.typed.each.bindings = ranges.iter().zip(places).map(binding).collect();
        let mut copy = self.any_card(&card.node, card.is_node)?;
        if let Some(id) = peek(&card.node, "id").and_then(Node::text) {
            copy.tags.push(Name::new(format!("{}.*", id.trim()), copy.id.span));
        }
        copy.formerly = copy.formerly.into_iter().map(|old| self.typed.each.copy_id(old)).collect();
        // A choice that is for another entity is no fault of this copy.
        Step::walk(&mut copy.body, &mut |step| {
            if let Step::Offer(menu) | Step::Roll(menu) = step
                && !menu.branches.iter().all(|branch| is_never(&branch.when))
            {
                menu.branches.retain(|branch| !is_never(&branch.when));
            }
        });
        Some(copy)
    }

    fn ranges(&mut self, over: &Node) -> Vec<Range> {
        let named = self.named(over, "for", "{who: character}");
        if named.len() > MAX_VARIABLES || matches!(&over.shape, Shape::Map(it) if it.is_empty()) {
            let message = format!("`for` takes from 1 to {MAX_VARIABLES} variables");
            self.error("limit", self.span(over), message, "for example, `for: {who: character}`");
            return Vec::new();
        }
        let range = |(variable, node): (Name, &Node)| {
            let is_word = variable.text.chars().all(|c| c.is_alphanumeric() || c == '_');
            let is_taken = self.typed.cast.places.contains_key(&variable.text)
                || self.is_flag(&variable.text).is_some()
                || matches!(&*variable.text, "turn" | "chapter");
            if is_taken || !is_word {
                let (code, why) = match is_taken {
                    true => ("name-clash", "already names a quality or an entity"),
                    false => ("bad-value", "is not one plain word"),
                };
                let hint = "call the variable something else, such as `who`";
                self.error(code, variable.span, format!("`{}` {why}", variable.text), hint);
            }
            (variable, self.stood_for(node))
        };
        named.into_iter().map(range).collect()
    }

    /// The entities that some types, tags and ids come to, in the order declared.
    fn stood_for(&mut self, node: &Node) -> Vec<usize> {
        let (reported, mut places) = (self.diagnostics.len(), Vec::new());
        for mut name in self.names(node, "for") {
            strip_hash(&mut name);
            let cast = &self.typed.cast;
            match (cast.groups.get(&name.text), cast.places.get(&name.text)) {
                (Some(members), _) => places.extend(members),
                (None, Some(&place)) => places.push(place),
                (None, None) => {
                    let known =
                        cast.group_names().into_iter().chain(cast.ids.iter().map(|id| &*id.text));
                    let hint = hint_among(&name.text, "types, tags and entities", known);
                    let message = format!("no entity has the type, tag or id `{}`", name.text);
                    self.error("bad-value", name.span, message, hint);
                }
            }
        }
        if places.is_empty() && self.diagnostics.len() == reported {
            let hint = "name a type, a tag or some entities, as in `for: {who: character}`";
            self.error("bad-value", self.span(node), "this variable stands for nothing", hint);
        }
        places.sort_unstable();
        places.dedup();
        places
    }

    /// An entity fits only if it has every field that the card names.
    fn keep_those_with(&mut self, wanted: &[Name], (variable, places): &mut Range) {
        let entities = &self.model.entities;
        let codes = |place: usize| entities[place].fields.iter().map(|field| &*field.code);
        for Name { text: code, span } in wanted.iter().filter(|code| &*code.text != "name") {
            let (fit, unfit): (Vec<_>, Vec<_>) =
                places.iter().partition(|&&place| codes(place).any(|own| *own == **code));
            *places = fit;
            if places.is_empty() {
                let mut known: Vec<_> = unfit.iter().take(100).flat_map(|&it| codes(it)).collect();
                known.sort_unstable();
                known.dedup();
                let message =
                    format!("nothing that `{}` stands for has a field `{code}`", variable.text);
                let hint = hint_among(code, "fields", known.into_iter());
                return self.diagnostics.push(Diagnostic::error("bad-value", *span, message, hint));
            }
            // A slip in one entity would otherwise cost it the card unnoticed.
            let has_it = |own: &str| codes(places[0]).any(|other| other == own);
            for &place in unfit.iter().take(1000) {
                let Some(near) = nearest(code, codes(place).filter(|own| !has_it(own))) else {
                    continue;
                };
                let id = &entities[place].id;
                let message = format!("`{}` has no `{code}`, so a card leaves it out", id.text);
                let hint = format!("it has `{near}`: did you mean `{code}`?");
                let warning = Diagnostic::warning("left-out", id.span, message, hint);
                self.diagnostics.push(warning.see(*span, "the card asks for it here"));
            }
        }
    }

    fn has_room(&mut self, card: &LaterCard, over: &Node, ranges: &[Range]) -> bool {
        let count = ranges.iter().fold(1, |count: usize, (_, it)| count.saturating_mul(it.len()));
        let had_room = self.typed.each.size <= MAX_SIZE;
        if count <= MAX_COPIES {
            self.typed.each.size += count * size(&card.node);
        }
        let message = if count > MAX_COPIES {
            format!("this would make {count} cards, and one `for` makes at most 10,000")
        } else if self.typed.each.size > MAX_SIZE {
            "written out, the deck's `for` cards would pass 50 MB".into()
        } else {
            return true;
        };
        if had_room {
            let hint =
                "narrow it with a tag, as in `for: {who: companion}`, or use fewer variables";
            self.error("limit", self.span(over), message, hint);
        }
        false
    }
}

/// Every way to give each variable an entity of its own.
fn combinations(ranges: &[Range]) -> Vec<Vec<usize>> {
    ranges.iter().fold(vec![Vec::new()], |starts, (_, places)| {
        let longer = starts.iter().flat_map(|start| {
            let free = places.iter().filter(|place| !start.contains(place));
            free.map(|&place| [&start[..], &[place]].concat())
        });
        longer.collect()
    })
}

fn is_never(when: &Option<Expr>) -> bool {
    when.as_ref().and_then(constant) == Some(false)
}

/// Counts what aliases stand for, which the node's own bytes do not.
fn size(node: &Node) -> usize {
    4 + match &node.shape {
        Shape::List(items) => items.iter().map(size).sum(),
        Shape::Map(entries) => entries.iter().map(|it| size(&it.key) + size(&it.value)).sum(),
        _ => node.text().map_or(0, str::len),
    }
}
