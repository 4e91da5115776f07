//! What can be known of an expression without running it.

use super::{Node, NodeId, Num};
use crate::deck::Compiled;
use crate::model::{Arith, Builtin, Loose};

/// While no quality is larger than this, only a [`risky`](Facts::risky) expression can fail.
pub const ORDINARY: f64 = 1e30;

/// What holds of one node whatever the state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Facts {
    /// It rolls dice.
    pub rolls: bool,
    /// It can fail with ordinary values, as a division can.
    pub risky: bool,
    /// It does arithmetic, and so can fail with huge values.
    pub computes: bool,
    /// A bound on its size, given ordinary values.
    size: f64,
}

impl Facts {
    /// The facts of every node, by id.
    pub fn of_all(deck: &Compiled) -> Vec<Self> {
        let arena = &deck.arena;
        let mut all: Vec<Self> = Vec::with_capacity(arena.nodes.len());
        for (id, &node) in (0..).map(NodeId).zip(&arena.nodes) {
            let of = |id: NodeId| all[id.0 as usize];
            let mut facts = Self { size: 1.0, ..Self::default() };
            let mut inherit = |operand: NodeId| {
                let operand = of(operand);
                facts.rolls |= operand.rolls;
                facts.risky |= operand.risky;
                facts.computes |= operand.computes;
                facts.size = facts.size.max(operand.size);
            };
            arena.each_operand(id, &mut inherit);
            // A derived quality is compiled before whatever reads it.
            let derived = node.slot().and_then(|slot| deck.formula(slot));
            derived.into_iter().for_each(inherit);
            match node {
                Node::Number(Num(number)) => facts.size = number.abs(),
                Node::Read(_) if derived.is_none() => facts.size = ORDINARY,
                Node::Test(..)
                | Node::Not(_)
                | Node::All(_)
                | Node::Any(_)
                | Node::Compare(..)
                | Node::In(..) => {
                    facts.size = 1.0;
                }
                Node::Chance(_) => facts.rolls = true,
                Node::Random(..) => (facts.rolls, facts.risky) = (true, true),
                Node::Sample(..) => (facts.rolls, facts.risky, facts.size) = (true, true, f64::MAX),
                Node::Position(..) | Node::Loose(Loose::Arith(Arith::Add), ..) => {
                    facts.risky = true
                }
                Node::Loose(Loose::Call(Builtin::Number), ..) => facts.size = f64::MAX,
                Node::Arith(op, a, b) => {
                    let divisor = arena.fixed(b).filter(|&divisor| divisor != 0.0);
                    let (a, b) = (of(a).size, of(b).size);
                    facts.size = match (op, divisor) {
                        (Arith::Add | Arith::Subtract, _) => a + b,
                        (Arith::Multiply, _) => a * b,
                        (Arith::Divide, Some(_)) => a / b,
                        (Arith::Remainder, Some(_)) => b,
                        (Arith::Divide | Arith::Remainder, None) => f64::INFINITY,
                    };
                    facts.computes = true;
                    facts.risky |= facts.size > 1e300;
                }
                _ => {}
            }
            all.push(facts);
        }
        all
    }
}
