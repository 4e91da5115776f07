//! Splits a condition into the tests that the index keeps, and finds where each can change.

use crate::compact;
use crate::deck::{Compiled, Holds};
use crate::expr::{Facts, Node, NodeId, Num, Slot};
use crate::model::Compare;

/// An entry's count of unmet tests is one byte, and being discarded or drawn adds to it.
const MAX_TESTS: usize = 250;

/// Tabulating a test takes time in the square of its thresholds.
const MAX_TABULATED: usize = 64;

/// Fills `tests` with those of `when` that the index can keep. Says whether that is all of them.
///
/// It keeps no roll. Nor does it keep a test that can fail, or any after one, since shutting the
/// entry on those would hide a failure that a scan meets.
pub(super) fn gate(
    deck: &Compiled,
    facts: &[Facts],
    when: NodeId,
    tests: &mut Vec<(NodeId, bool)>,
) -> bool {
    let facts = |&(node, _): &(NodeId, bool)| facts[node.0 as usize];
    tests.clear();
    deck.arena.conjuncts(when, true, tests);
    let all = tests.len();
    tests.truncate(tests.iter().position(|test| facts(test).risky).unwrap_or(all).min(MAX_TESTS));
    tests.retain(|test| !facts(test).rolls);
    tests.len() == all
}

/// The slot and value of a test that demands one value.
pub(super) fn equality(deck: &Compiled, (node, wanted): (NodeId, bool)) -> Option<(Slot, f64)> {
    match (deck.arena.node(node), wanted) {
        (Node::Test(slot, Compare::Equal, Num(value)), true)
        | (Node::Test(slot, Compare::Unequal, Num(value)), false) => Some((slot, value)),
        _ => None,
    }
}

/// The sides of a test that compares two slots.
pub(super) fn pair(deck: &Compiled, test: NodeId) -> Option<(Slot, Compare, Slot)> {
    let Node::Compare(op, a, b) = deck.arena.node(test) else { return None };
    match (deck.arena.node(a), deck.arena.node(b)) {
        (Node::Read(a), Node::Read(b)) => Some((a, op, b)),
        _ => None,
    }
}

/// What can make one test change.
#[derive(Default)]
pub(super) struct Triggers {
    /// Reaching or falling below each of these values. Sorted.
    pub(super) thresholds: Vec<(Slot, f64)>,
    /// Any change to these.
    pub(super) slots: Vec<Slot>,
}

impl Triggers {
    pub(super) fn find(&mut self, deck: &Compiled, test: NodeId) {
        self.thresholds.clear();
        self.slots.clear();
        self.add(deck, test);
        compact::sort_distinct(&mut self.thresholds, |a, b| {
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        self.thresholds.dedup();
        compact::sort_distinct(&mut self.slots, Ord::cmp);
        self.slots.dedup();
    }

    /// Whether the test is a short table over the thresholds of one slot.
    pub(super) fn is_a_table(&self) -> bool {
        let one_slot = self.thresholds.first().map(|first| first.0)
            == self.thresholds.last().map(|last| last.0);
        self.slots.is_empty() && one_slot && (1..=MAX_TABULATED).contains(&self.thresholds.len())
    }

    fn add(&mut self, deck: &Compiled, id: NodeId) {
        let arena = &deck.arena;
        match arena.node(id) {
            Node::Not(_) | Node::All(_) | Node::Any(_) => {
                arena.each_operand(id, &mut |part| self.add(deck, part))
            }
            Node::Read(slot) => self.around(deck, slot, Compare::Unequal, 0.0),
            Node::Test(slot, op, Num(value)) => self.around(deck, slot, op, value),
            Node::In(a, items)
                if let Node::Read(slot) = arena.node(a)
                    && arena.list(items).iter().all(|&item| arena.fixed(item).is_some()) =>
            {
                for value in arena.list(items).iter().filter_map(|&item| arena.fixed(item)) {
                    self.around(deck, slot, Compare::Equal, value);
                }
            }
            _ => arena.slots_read(id, &mut self.slots),
        }
    }

    fn around(&mut self, deck: &Compiled, slot: Slot, op: Compare, value: f64) {
        // On a whole number `> 3` and `>= 4` are one rung.
        let whole = deck.holds(slot) != Holds::Decimal;
        let mut push =
            |at: f64| self.thresholds.push((slot, if whole { at.ceil() } else { at } + 0.0));
        if !matches!(op, Compare::Above | Compare::AtMost) {
            push(value);
        }
        if !matches!(op, Compare::AtLeast | Compare::Below) {
            push(value.next_up());
        }
    }
}

/// Whether a test that [is a table](Triggers::is_a_table) holds when its slot has this value.
pub(super) fn holds_at(deck: &Compiled, id: NodeId, value: f64) -> bool {
    let arena = &deck.arena;
    match arena.node(id) {
        Node::Not(inner) => !holds_at(deck, inner, value),
        Node::All(parts) => arena.list(parts).iter().all(|&part| holds_at(deck, part, value)),
        Node::Any(parts) => arena.list(parts).iter().any(|&part| holds_at(deck, part, value)),
        Node::Read(_) => value != 0.0,
        Node::Test(_, op, Num(other)) => op.holds(value, other),
        Node::In(a, items) if matches!(arena.node(a), Node::Read(_)) => {
            arena.list(items).iter().any(|&item| arena.fixed(item) == Some(value))
        }
        // Whatever else stands in a table reads no slot.
        _ => crate::expr::Eval::new(deck, &deck.start).holds(id) == Ok(true),
    }
}
