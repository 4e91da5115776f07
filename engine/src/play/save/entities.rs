//! Follows entities that have come, gone or been renamed since a save was made.

use rustc_hash::FxHashSet;

use super::Save;
use super::load::{Loader, NEW, RENAMED};
use crate::deck::{Compiled, Holds};
use crate::expr::Slot;
use crate::{CardId, QualityId, Value, compact};

/// What the deck now calls an entity. Any other word stays as it is.
fn id_now<'a>(deck: &'a Compiled, id: &'a str) -> &'a str {
    deck.story.former_entities.get(id).map_or(id, |&at| &deck.story.entities[at as usize].id)
}

/// The card that a save names. One with a `for` has its entities in its id: `gossip.mara`.
pub(super) fn card_now(deck: &Compiled, saved: &str) -> Option<CardId> {
    let find = |name: &str| deck.names.cards.get(name).or(deck.names.former_cards.get(name));
    let renamed = || {
        let (card, entities) = saved.split_once('.')?;
        let parts = [card].into_iter().chain(entities.split('.').map(|id| id_now(deck, id)));
        find(&parts.collect::<Vec<_>>().join("."))
    };
    find(saved).or_else(renamed).copied()
}

/// A saved value, or the new id of the entity that it names.
pub(super) fn value_now(deck: &Compiled, slot: Slot, saved: Value) -> Value {
    let Some(word) = saved.as_text().filter(|&word| id_now(deck, word) != word) else {
        return saved;
    };
    // The deck may still use the word for something else.
    let is_meant = match deck.holds(slot) {
        Holds::Text(_) => saved == deck.start.get(deck, slot),
        _ => deck.stored(QualityId(slot), &saved).is_ok(),
    };
    if is_meant { saved } else { id_now(deck, word).into() }
}

impl Loader<'_> {
    /// Gives one notice for each entity, and none for each of its fields.
    pub(super) fn entities(&mut self, save: &mut Save) {
        let deck = self.deck;
        let (mut kept, mut gone) = (FxHashSet::default(), FxHashSet::default());
        for id in &save.entities {
            let now = id_now(deck, id);
            if now != id {
                self.notice("entity", id, RENAMED);
            }
            match self.known("entity", id, deck.story.entity_ids.get(now)) {
                Some(_) => kept.insert(now),
                None => gone.insert(now),
            };
        }
        for entity in deck.story.entities.iter().filter(|it| !kept.contains(&*it.id)) {
            self.notice("entity", &entity.id, NEW);
        }
        let follow = |(name, value): (String, _)| match name.split_once('.') {
            _ if deck.names.qualities.contains_key(&*name) => Some((name, value)),
            _ if deck.names.former_qualities.contains_key(&*name) => Some((name, value)),
            Some((id, _)) if gone.contains(id) => None,
            Some((id, field)) => Some((format!("{}.{field}", id_now(deck, id)), value)),
            None => Some((name, value)),
        };
        save.qualities =
            compact::tree(std::mem::take(&mut save.qualities).into_iter().filter_map(follow));
    }
}
