//! The values that a slot or an expression may have, as one interval.

use std::hash::{Hash, Hasher};

use storydeck_engine::Value;
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Holds, Node, NodeId, Num, Slot};
use storydeck_engine::internal::model::{Arith, Compare, Loose};

/// From `low` to `high`, both included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Extent {
    pub(super) const ALL: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    const FLAG: Self = Self { low: 0.0, high: 1.0 };

    pub(super) fn at(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub(super) fn only(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// `max` and `min` turn the NaN of opposite infinities into no bound.
    pub(super) fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }.and(Self::ALL)
    }

    pub(super) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// As a write is clamped, so that it is never empty.
    pub(super) fn held_in(self, bounds: Self) -> Self {
        let hold = |value: f64| value.max(bounds.low).min(bounds.high);
        Self { low: hold(self.low), high: hold(self.high) }
    }

    fn times(self, other: Self) -> Self {
        let product = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let by = |a| Self::at(product(a, other.low)).or(Self::at(product(a, other.high)));
        by(self.low).or(by(self.high))
    }

    /// What a slot is declared to hold.
    pub(super) fn declared(deck: &Compiled, slot: Slot) -> Self {
        let rule = &deck.rules[slot as usize];
        match deck.holds(slot) {
            Holds::Flag => Self::FLAG,
            Holds::Listed(list) => {
                Self { low: 0.0, high: deck.lists[list as usize].names.len() as f64 - 1.0 }
            }
            _ if slot >= deck.turn_slot() => Self { low: 0.0, high: f64::INFINITY },
            _ => Self { low: rule.min, high: rule.max },
        }
    }

    /// The values that pass `slot op number`. An `!=` shuts out nothing that an interval can show.
    pub(super) fn passing(deck: &Compiled, slot: Slot, op: Compare, number: f64) -> Self {
        let is_whole = !matches!(deck.holds(slot), Holds::Decimal | Holds::Any(_));
        let from = |low| Self { low, high: f64::INFINITY };
        let up_to = |high| Self { low: f64::NEG_INFINITY, high };
        match op {
            Compare::Equal => Self::at(number),
            Compare::Unequal if deck.holds(slot) == Holds::Flag => Self::at(1.0 - number),
            Compare::Unequal => Self::ALL,
            Compare::AtLeast => from(number),
            Compare::AtMost => up_to(number),
            Compare::Above => from(if is_whole { number.floor() + 1.0 } else { number.next_up() }),
            Compare::Below => {
                up_to(if is_whole { number.ceil() - 1.0 } else { number.next_down() })
            }
        }
    }

    /// What an expression may come to, in any state.
    pub(super) fn of(deck: &Compiled, node: NodeId) -> Self {
        let of = |node| Self::of(deck, node);
        match deck.arena.node(node) {
            _ if let Some(number) = constant(deck, node) => Self::at(number),
            Node::Read(slot) => Self::declared(deck, slot),
            Node::Negate(a) => of(a).negated(),
            Node::Abs(_) => Self { low: 0.0, high: f64::INFINITY },
            Node::Floor(a) => {
                let Self { low, high } = of(a);
                Self { low: low.floor(), high }
            }
            Node::Random(a, b) => of(a).or(of(b)),
            Node::Arith(op, a, b) => match (op, deck.arena.fixed(b)) {
                (Arith::Add, _) => of(a).plus(of(b)),
                (Arith::Subtract, _) => of(a).plus(of(b).negated()),
                (Arith::Multiply, _) => of(a).times(of(b)),
                (Arith::Divide, Some(by)) if by != 0.0 => of(a).times(Self::at(1.0 / by)),
                _ => Self::ALL,
            },
            Node::Min(list) | Node::Max(list) => {
                let is_min = matches!(deck.arena.node(node), Node::Min(_));
                let pick = if is_min { f64::min } else { f64::max };
                let both =
                    |a: Self, b: Self| Self { low: pick(a.low, b.low), high: pick(a.high, b.high) };
                deck.arena.list(list).iter().map(|&it| of(it)).reduce(both).unwrap_or(Self::ALL)
            }
            Node::Test(..) | Node::Not(_) | Node::All(_) | Node::Any(_) | Node::Compare(..) => {
                Self::FLAG
            }
            Node::In(..) | Node::Chance(_) | Node::AsFlag(_) => Self::FLAG,
            _ => Self::ALL,
        }
    }
}

impl PartialEq for Extent {
    fn eq(&self, other: &Self) -> bool {
        (Num(self.low), Num(self.high)) == (Num(other.low), Num(other.high))
    }
}

impl Eq for Extent {}

impl Hash for Extent {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Num(self.low), Num(self.high)).hash(state);
    }
}

/// A constant as a number. A text stands as a huge one of its own, which is enough to test equality.
pub(super) fn constant(deck: &Compiled, node: NodeId) -> Option<f64> {
    match deck.arena.node(node) {
        Node::Number(Num(number)) => Some(number),
        Node::AsFlag(a) => deck.arena.fixed(a),
        Node::Constant(at) => Some(match deck.arena.constant(at) {
            Value::Number(number) => *number,
            Value::Text(text) if !text.is_empty() => {
                let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
                (1u64 << 52 | text.bytes().fold(0xcbf2_9ce4_8422_2325, mix) & ((1 << 52) - 1))
                    as f64
            }
            other => other.is_true().into(),
        }),
        _ => None,
    }
}

/// The slot that an expression does nothing but read.
pub(super) fn read(deck: &Compiled, node: NodeId) -> Option<Slot> {
    match deck.arena.node(node) {
        Node::Read(slot) | Node::ReadAny(slot) => Some(slot),
        Node::Loose(Loose::Or, a, NodeId::ZERO) | Node::NameIn(_, a) | Node::AsFlag(a) => {
            read(deck, a)
        }
        _ => None,
    }
}

/// A condition as one slot against a constant, whatever the slot holds.
pub(super) fn comparison(deck: &Compiled, node: NodeId) -> Option<(Slot, Compare, f64)> {
    let (op, a, b) = match deck.arena.node(node) {
        Node::Test(slot, op, Num(number)) => return Some((slot, op, number)),
        Node::Compare(op, a, b) | Node::Loose(Loose::Compare(op), a, b) => (op, a, b),
        Node::Loose(Loose::Same, a, b) => (Compare::Equal, a, b),
        _ => return Some((read(deck, node)?, Compare::Unequal, 0.0)),
    };
    let sides = |a, b, op| {
        let slot = read(deck, a)?;
        Some((slot, op, held_as(deck, slot, b)?))
    };
    sides(a, b, op).or_else(|| sides(b, a, op.mirrored()))
}

/// A constant as this slot would hold it.
pub(super) fn held_as(deck: &Compiled, slot: Slot, node: NodeId) -> Option<f64> {
    match (deck.holds(slot), deck.arena.node(node)) {
        (Holds::Listed(list), Node::Constant(at)) => {
            deck.lists[list as usize].position(deck.arena.constant(at).as_text()?)
        }
        _ => constant(deck, node),
    }
}
