//! Gathers a deck's names into scopes, in an order that no reordering of the deck changes.

use std::collections::{BTreeMap, BTreeSet};

use storydeck_engine::internal::model::{DeckModel, DeclaredField};
use storydeck_engine::internal::tables;
use storydeck_engine::{Deck, NodeType};

/// All the names of one kind, such as the qualities, or the fields of a type.
#[derive(Debug)]
pub(super) struct Scope {
    /// The word for one of them, and for several.
    pub(super) words: (&'static str, &'static str),
    pub(super) members: BTreeMap<String, Member>,
}

#[derive(Debug)]
pub(super) enum Member {
    /// What its constant holds.
    Constant(String),
    /// A type or a repeater, whose own name is its `id`.
    Owner(Vec<Scope>),
}

pub(super) fn scopes(deck: &Deck, model: &DeckModel) -> Vec<Scope> {
    let story = &tables(deck).story;
    let cards = deck.cards().filter(|card| card.chapter().is_none());
    let mut fields: BTreeMap<&str, Vec<&DeclaredField>> = BTreeMap::new();
    model.declared_fields.iter().for_each(|it| fields.entry(&it.kind).or_default().push(it));
    let types = model.types.iter().map(|kind| {
        (kind.id.clone(), of_type(kind, fields.get(&*kind.id).map_or(&[], Vec::as_slice)))
    });
    filled([
        plain(("quality", "qualities"), deck.qualities().map(|it| it.name())),
        plain(("card", "cards"), cards.map(|it| it.name())),
        plain(("pile", "piles"), deck.piles().map(|it| it.name())),
        plain(("objective", "objectives"), deck.objectives().map(|it| it.name())),
        plain(("ending", "endings"), deck.endings().map(|it| it.name())),
        plain(("entity", "entities"), story.entities.iter().map(|it| &*it.id)),
        plain(("command", "commands"), story.commands.iter().map(|it| &*it.name)),
        Scope { words: ("type", "types"), members: types.collect() },
    ])
}

/// An inner repeater stands beside the outer ones, as a step's rows do.
fn of_type(kind: &NodeType, fields: &[&DeclaredField]) -> Member {
    let within = |repeater: Option<&str>| {
        let own = fields.iter().filter(|it| it.repeater.as_deref() == repeater && !it.is_repeater);
        let roles = kind.roles.iter().filter(|role| role.repeater.as_deref() == repeater);
        let roles = roles.map(|role| (role.name.clone(), Member::Constant(role.field.clone())));
        [
            plain(("field", "fields"), own.map(|it| &*it.code)),
            Scope { words: ("role", "roles"), members: roles.collect() },
        ]
    };
    let repeaters =
        BTreeSet::from_iter(fields.iter().filter(|it| it.is_repeater).map(|it| &*it.code));
    let repeater = |code: &str| (code.into(), Member::Owner(filled(within(Some(code)))));
    let members = repeaters.into_iter().map(repeater).collect();
    let repeaters = Scope { words: ("repeater", "repeaters"), members };
    Member::Owner(filled(within(None).into_iter().chain([repeaters])))
}

fn plain<'a>(words: (&'static str, &'static str), names: impl Iterator<Item = &'a str>) -> Scope {
    Scope {
        words,
        members: names.map(|name| (name.into(), Member::Constant(name.into()))).collect(),
    }
}

fn filled(scopes: impl IntoIterator<Item = Scope>) -> Vec<Scope> {
    scopes.into_iter().filter(|scope| !scope.members.is_empty()).collect()
}
