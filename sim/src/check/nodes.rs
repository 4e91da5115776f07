//! The ways in which a node of a ready-made type holds a player for good.

use std::collections::BTreeSet;

use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::Op;

use super::words::list;
use super::{Finding, Level, Target};
use crate::nodes::{field, is_like, step_of};
use crate::uses::{Uses, successors};

impl Uses<'_> {
    fn is_location(&self, card: CardId) -> bool {
        step_of(self.tables, card).is_some_and(|step| is_like(step, "location"))
    }

    /// Tells of a card with nothing open in the words of its type, if it is a node.
    pub(super) fn as_node(&self, card: Option<CardId>, finding: Finding) -> Finding {
        let Some(step) = card.and_then(|card| step_of(self.tables, card)) else { return finding };
        let name = &finding.subject;
        let (cause, message, next_step) = match step.kind.like.as_deref() {
            Some("location") => (
                "no-way-out",
                format!("a player can be at the location `{name}` with no door open"),
                "add a door that is always open, or keep the player out until one is",
            ),
            Some("loot_roll") => (
                "empty-roll",
                format!("the loot roll `{name}` can come up with nothing to draw"),
                "add an outcome with no `when` and a `weight` above 0, even one with no items",
            ),
            Some("teach") if field(step, "actions").is_none() && self.never_done(step.at) => {
                let message = format!(
                    "the lesson `{name}` lists no action, so a player who comes to it waits for ever"
                );
                let next_step =
                    "list what the player must do under `actions`, or use `rule: dismissed`".into();
                return Finding {
                    cause: Some("endless-lesson"),
                    message,
                    next_step,
                    evidence: Vec::new(),
                    ..finding
                };
            }
            _ => (
                "nothing-open",
                format!("the node `{name}` can be reached with no exit open"),
                "add an exit with no `when` and no `needs`",
            ),
        };
        Finding { cause: Some(cause), message, next_step: next_step.into(), ..finding }
    }

    /// Whether an exit of the step at this instruction is shut whatever the state.
    fn never_done(&self, at: u32) -> bool {
        let Op::Roll(pool, _) = self.tables.ops[at as usize + 1] else { return false };
        let mut exits = crate::bodies::menu(self.tables, pool).iter();
        exits.any(|exit| self.tables.arena.fixed(exit.when) == Some(0.0))
    }

    /// The dead end at a location that has no door, after which there was no card to deal.
    pub(super) fn doorless(&self, card: CardId) -> Option<Finding> {
        let step = step_of(self.tables, card).filter(|step| is_like(step, "location"))?;
        let name = &self.tables.card(card).name;
        let message = format!("the location `{name}` has no door, and no card comes after it");
        matches!(self.tables.ops[step.at as usize + 1], Op::Return)
            .then(|| self.no_way_out(card, message))
    }

    /// The dead end among locations whose doors lead only to one another, if this card is among them.
    pub(super) fn walled_in(&self, card: CardId) -> Option<Finding> {
        let mut cards = BTreeSet::from([card]);
        let (mut pending, mut seen) = (vec![self.tables.card(card).body], BTreeSet::new());
        while let Some(at) = pending.pop() {
            match self.tables.ops[at as usize] {
                _ if !seen.insert(at) => {}
                Op::Return | Op::End(_) | Op::NextBy(_) | Op::Retry | Op::EndTurn => return None,
                Op::Next(next) => {
                    cards.insert(next);
                    pending.push(self.tables.card(next).body);
                }
                _ => pending.extend(successors(self.tables, at)),
            }
        }
        let first = cards.iter().copied().find(|&card| self.is_location(card))?;
        let names = list(cards.iter().map(|&card| self.quoted(Target::Card(card))));
        let name = &self.tables.card(first).name;
        Some(Finding {
            evidence: vec![format!("every way on from it stays within {names}")],
            ..self.no_way_out(first, format!("there is no way out of the location `{name}`"))
        })
    }

    fn no_way_out(&self, card: CardId, message: String) -> Finding {
        let card = self.tables.card(card);
        Finding {
            cause: Some("no-way-out"),
            span: Some(card.span),
            next_step: "add a door that leads onwards, with `next` or `end`".into(),
            ..Finding::new("dead-end", Level::Error, &*card.name, message)
        }
    }
}

/// Leaves one finding for each node that holds a player: the gravest, with all its runs.
pub(super) fn drop_repeats(findings: &mut Vec<Finding>) {
    let mut kept = Vec::<Finding>::new();
    let is_of_node = |it: &mut Finding| {
        it.code == "dead-end"
            && matches!(it.cause, Some("no-way-out" | "empty-roll" | "endless-lesson"))
    };
    for finding in findings.extract_if(.., is_of_node) {
        match kept.iter_mut().find(|it| it.subject == finding.subject) {
            Some(Finding { rate: Some((runs, _)), .. }) => {
                *runs += finding.rate.map_or(0, |it| it.0)
            }
            Some(_) => {}
            None => kept.push(finding),
        }
    }
    findings.retain(|it| {
        !kept.iter().any(|end| end.cause == Some(it.code) && end.subject == it.subject)
    });
    findings.extend(kept);
}
