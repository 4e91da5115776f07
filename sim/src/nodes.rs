//! What the ready-made types of node mean to the simulator.

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::story::{Content, Presented};
use storydeck_engine::internal::compiled::{Branch, Op, Slot};
use storydeck_engine::{CardId, OutcomeId};

use crate::bodies::menu;

/// Whether a step is of this ready-made type, or of one that is `like` it.
pub(crate) fn is_like(step: &Presented, ready_made: &str) -> bool {
    step.kind.like.as_deref() == Some(ready_made)
}

/// The step of a card that is a node.
pub(crate) fn step_of(deck: &Compiled, card: CardId) -> Option<&Presented> {
    let steps = &deck.story.steps;
    let own = steps[steps.partition_point(|step| step.at < deck.card(card).body)..].iter();
    own.take_while(|step| step.card == Some(card)).find(|step| !step.is_beat)
}

pub(crate) fn field<'a>(step: &'a Presented, code: &str) -> Option<&'a Content> {
    step.fields.iter().find(|field| &*field.0 == code).map(|field| &field.1)
}

/// The flag that a lesson sets.
pub(crate) fn remembered(step: &Presented) -> Option<Slot> {
    match field(step, "remember")? {
        Content::Variable(slot) if is_like(step, "teach") => Some(*slot),
        _ => None,
    }
}

/// Each loot roll, with its outcomes as written.
pub fn loot_rolls(deck: &Compiled) -> impl Iterator<Item = (CardId, Vec<OutcomeId>)> {
    deck.story.steps.iter().filter(|step| is_like(step, "loot_roll")).filter_map(|step| {
        let Op::Roll(pool, _) = deck.ops[step.at as usize + 1] else { return None };
        let outcomes = menu(deck, pool).iter().filter_map(|entry| match entry.branch {
            Branch::Outcome(id) => Some(id),
            _ => None,
        });
        let mut outcomes = Vec::from_iter(outcomes);
        outcomes.sort();
        Some((step.card?, outcomes))
    })
}
