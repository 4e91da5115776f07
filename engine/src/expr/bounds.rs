//! The least and the most that an expression can come to, from the bounds of its qualities.

use super::{Node, NodeId, Num, Slot};
use crate::deck::{Compiled, Holds};
use crate::model::Arith;

/// Derived qualities can make an expression vast, so no more nodes than this are looked at.
const MOST_NODES: u32 = 64;

/// Finite bounds that hold in every state, if some are easily found.
pub(crate) fn bounds(deck: &Compiled, id: NodeId) -> Option<[f64; 2]> {
    Search { deck, nodes: 0 }.of(id)
}

struct Search<'a> {
    deck: &'a Compiled,
    nodes: u32,
}

impl Search<'_> {
    fn of(&mut self, id: NodeId) -> Option<[f64; 2]> {
        let arena = &self.deck.arena;
        self.nodes = Some(self.nodes + 1).filter(|&nodes| nodes <= MOST_NODES)?;
        let found = match arena.node(id) {
            Node::Number(Num(number)) => [number; 2],
            Node::Read(slot) => self.slot(slot)?,
            Node::Test(..) | Node::Not(_) | Node::All(_) | Node::Any(_) => [0.0, 1.0],
            Node::Compare(..) | Node::In(..) => [0.0, 1.0],
            Node::Negate(a) => self.of(a).map(|[low, high]| [-high, -low])?,
            Node::Abs(a) => {
                self.of(a).map(|[low, high]| [low.max(-high).max(0.0), high.max(-low)])?
            }
            Node::Floor(a) => self.of(a)?.map(f64::floor),
            Node::Min(list) => self.fold(arena.list(list), f64::min)?,
            Node::Max(list) => self.fold(arena.list(list), f64::max)?,
            Node::Arith(op, a, b) => {
                let ([a, b], [c, d]) = (self.of(a)?, self.of(b)?);
                if op == Arith::Remainder || op == Arith::Divide && c <= 0.0 && 0.0 <= d {
                    return None;
                }
                // Rounding keeps order, so the results at the corners bound all others.
                hull([(a, c), (a, d), (b, c), (b, d)].map(|(a, b)| op.apply(a, b)))
            }
            _ => return None,
        };
        found.iter().all(|end| end.is_finite()).then_some(found)
    }

    fn slot(&mut self, slot: Slot) -> Option<[f64; 2]> {
        let (deck, rule) = (self.deck, &self.deck.rules[slot as usize]);
        match (deck.formula(slot), deck.holds(slot)) {
            (Some(formula), _) => self.of(formula),
            (_, Holds::Flag) => Some([0.0, 1.0]),
            // A start is never clamped.
            (_, Holds::Whole | Holds::Decimal) => {
                Some(hull([rule.min, rule.max, deck.start.numbers[slot as usize]]))
            }
            _ => None,
        }
    }

    fn fold(&mut self, parts: &[NodeId], pick: fn(f64, f64) -> f64) -> Option<[f64; 2]> {
        let (&first, rest) = parts.split_first()?;
        rest.iter().try_fold(self.of(first)?, |[low, high], &part| {
            self.of(part).map(|part| [pick(low, part[0]), pick(high, part[1])])
        })
    }
}

fn hull<const N: usize>(values: [f64; N]) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
}
