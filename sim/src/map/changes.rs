//! What a write does to its slot, and what to call that.

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Holds, Meaning, Node, NodeId, Op, Slot};
use storydeck_engine::internal::model::{Arith, Loose};

use super::extent::{Extent, held_as, read};

/// A write, with what is known of its slot beforehand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Write {
    pub(super) slot: Slot,
    pub(super) before: Extent,
    pub(super) effect: Effect,
    /// The constant that a slot for text is given.
    text: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    By(Extent),
    To(Extent),
}

impl Write {
    pub(super) fn new(slot: Slot, effect: Effect) -> Self {
        Self { slot, before: Extent::ALL, effect, text: None }
    }

    pub(super) fn of(deck: &Compiled, op: Op) -> Option<Self> {
        let (slot, value) = match op {
            Op::Add(slot, by) => return Some(Self::new(slot, Effect::By(Extent::at(by)))),
            Op::Set(slot, value) | Op::SetAny(slot, value) => (slot, value),
            _ => return None,
        };
        let fixed = held_as(deck, slot, value);
        let effect = match (fixed, step(deck, slot, value)) {
            (Some(fixed), _) => Effect::To(Extent::at(fixed)),
            (_, Some(by)) => Effect::By(by),
            _ => Effect::To(Extent::of(deck, value)),
        };
        let text = fixed.and(matches!(op, Op::SetAny(..)).then_some(value));
        Some(Self { text, ..Self::new(slot, effect) })
    }

    /// What a play, or a choice that is taken, does to a slot of history.
    pub(super) fn of_history(deck: &Compiled, slot: Slot) -> Self {
        let effect = match deck.meanings[slot as usize] {
            Meaning::Since(_) => Effect::To(Extent::at(0.0)),
            Meaning::Chose(_) => Effect::To(Extent::at(1.0)),
            _ => Effect::By(Extent::at(1.0)),
        };
        Self::new(slot, effect)
    }

    pub(super) fn after(&self, deck: &Compiled) -> Extent {
        let Extent { low, high } = match self.effect {
            Effect::By(by) => self.before.plus(by),
            Effect::To(to) => to,
        };
        let low = if deck.rules[self.slot as usize].rounds { low.floor() } else { low };
        Extent { low, high }.held_in(Extent::declared(deck, self.slot))
    }

    /// Whether it can raise its slot, and whether it can lower it.
    pub(super) fn moves(&self, deck: &Compiled) -> (bool, bool) {
        let (before, after) = (self.before, self.after(deck));
        let (rises, falls) = (after.high > before.low, after.low < before.high);
        match self.effect {
            Effect::By(by) => (rises && by.high > 0.0, falls && by.low < 0.0),
            Effect::To(_) => (rises, falls),
        }
    }

    /// What follows the name of whatever makes it.
    pub(super) fn words(&self, deck: &Compiled) -> String {
        let name = deck.slot_name(self.slot);
        match (&deck.meanings[self.slot as usize], self.effect) {
            (Meaning::Quality, _) => {}
            (Meaning::Turn, _) | (Meaning::Since(_), Effect::By(_)) => return "passes".into(),
            (Meaning::Chose(_), _) => return "is taken".into(),
            _ => return "is played".into(),
        }
        let value = match self.effect {
            Effect::To(to) => to.only(),
            Effect::By(_) => None,
        };
        match (value, self.text, deck.holds(self.slot), self.moves(deck)) {
            (_, Some(text), ..) if deck.arena.fixed(text).is_none() => {
                format!("sets {name} to {}", deck.describe(text, true))
            }
            (Some(0.0), _, Holds::Flag, _) => format!("clears {name}"),
            (Some(_), _, Holds::Flag, _) => format!("sets {name}"),
            (Some(value), _, Holds::Listed(list), _) => {
                format!("sets {name} to {}", deck.lists[list as usize].value(value))
            }
            (Some(value), ..) => format!("sets {name} to {}", storydeck_engine::Value::from(value)),
            (.., (true, false)) => format!("raises {name}"),
            (.., (false, true)) => format!("lowers {name}"),
            _ => format!("changes {name}"),
        }
    }
}

/// How far `value` lies from the slot's own value, if it is written in terms of that.
fn step(deck: &Compiled, slot: Slot, value: NodeId) -> Option<Extent> {
    let (step, extent) = (|node| step(deck, slot, node), |node| Extent::of(deck, node));
    match deck.arena.node(value) {
        _ if read(deck, value) == Some(slot) => Some(Extent::at(0.0)),
        Node::Arith(op, a, b) | Node::Loose(Loose::Arith(op), a, b) => match op {
            Arith::Add => match step(a) {
                Some(by) => Some(by.plus(extent(b))),
                None => Some(step(b)?.plus(extent(a))),
            },
            Arith::Subtract => Some(step(a)?.plus(extent(b).negated())),
            _ => None,
        },
        // A cap, as in `min(x + 1, 5)`, only ever shortens the step.
        Node::Min(list) | Node::Max(list) => {
            let by = deck.arena.list(list).iter().find_map(|&item| step(item))?;
            (by.only() != Some(0.0)).then(|| by.or(Extent::at(0.0)))
        }
        _ => None,
    }
}
