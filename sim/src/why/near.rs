//! Measures how far a test is from holding.

use storydeck_engine::Value;
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Eval, Holds, Node, NodeId, Num, State};
use storydeck_engine::internal::model::{Compare, Loose};

use super::Miss;
use super::gates::Gates;

/// A deal at which some tests failed.
#[derive(Clone, Default)]
pub(super) struct Near {
    /// `None` until there has been one.
    pub(super) key: Option<Key>,
    failed: Vec<usize>,
    /// What those tests read, one after another.
    values: Vec<Value>,
}

/// The least is the nearest miss.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    /// A miss matters less in a run that got there at another time.
    pub(super) run_got_there: bool,
    pub(super) failures: usize,
    /// The bits of a number that is not negative, which sort as it does.
    pub(super) distance: u64,
    pub(super) run: u64,
    pub(super) turn: u32,
}

impl Near {
    pub(super) fn is_beaten_by(&self, key: Key) -> bool {
        self.key.is_none_or(|own| key < own)
    }

    /// Writes over what it held, since a run comes nearer many times.
    pub(super) fn set(
        &mut self,
        key: Key,
        failed: &[usize],
        gates: &Gates,
        deck: &Compiled,
        state: &State,
    ) {
        self.key = Some(key);
        failed.clone_into(&mut self.failed);
        let slots = failed.iter().flat_map(|&at| &gates.tests[at].slots);
        self.values.clear();
        self.values.extend(slots.map(|&slot| state.values.get(deck, slot)));
    }

    /// Keeps the nearer of the two, and leaves the other empty.
    pub(super) fn take_if_nearer(&mut self, other: &mut Self) {
        if other.key.is_some_and(|key| self.is_beaten_by(key)) {
            std::mem::swap(self, other);
        }
        other.key = None;
    }

    pub(super) fn in_words(&self, deck: &Compiled, gates: &Gates) -> Option<Miss> {
        let (Key { run, turn, .. }, mut values) = (self.key?, self.values.iter().cloned());
        let named = |&at: &usize| {
            let test = &gates.tests[at];
            let names = test.slots.iter().map(|&slot| deck.slot_name(slot));
            (test.text(deck), names.zip(values.by_ref()).collect())
        };
        Some(Miss { run, turn, failed: self.failed.iter().map(named).collect() })
    }
}

/// How far values must move for an expression to be `wanted`. What is simply wrong is 1 away.
pub(super) fn distance(deck: &Compiled, state: &State, node: NodeId, wanted: bool) -> f64 {
    let mut eval = Eval::new(deck, &state.values);
    if eval.odds(node).is_ok_and(|odds| odds != if wanted { 0.0 } else { 1.0 }) {
        return 0.0;
    }
    let parts = |list| deck.arena.list(list).iter().map(|&it| distance(deck, state, it, wanted));
    let gap = |op: Compare, a: f64, b: f64| {
        let op = if wanted { op } else { op.opposite() };
        (a - b).abs() + f64::from(matches!(op, Compare::Above | Compare::Below | Compare::Unequal))
    };
    let found = match (deck.arena.node(node), wanted) {
        (Node::Not(inner), _) => distance(deck, state, inner, !wanted),
        (Node::All(list), true) | (Node::Any(list), false) => parts(list).sum(),
        (Node::All(list) | Node::Any(list), _) => parts(list).fold(f64::INFINITY, f64::min),
        (Node::Test(slot, op, Num(number)), _) if !matches!(deck.holds(slot), Holds::Listed(_)) => {
            gap(op, state.values.numbers[slot as usize], number)
        }
        (Node::Compare(op, a, b) | Node::Loose(Loose::Compare(op), a, b), _) => {
            let mut number = |side| eval.value(side).ok()?.as_number();
            number(a).zip(number(b)).map_or(1.0, |(a, b)| gap(op, a, b))
        }
        _ => 1.0,
    };
    if found.is_finite() { found } else { 1.0 }
}
