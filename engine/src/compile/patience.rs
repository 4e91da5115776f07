//! Works out how long a player with nothing to play should wait.

use crate::deck::{Compiled, Meaning, Op};
use crate::expr::{Facts, Node, NodeId, Num};
use crate::model::{Arith, Compare};

const USUAL: u32 = 20;

pub(super) fn by_default(deck: &Compiled, horizon: Option<f64>) -> u32 {
    let cooldown = deck.cards.iter().map(|card| card.cooldown).max().unwrap_or(0);
    // The cast saturates.
    USUAL
        .max(cooldown.saturating_add(1))
        .max(horizon.map_or(0, |turns| (turns.ceil() + 1.0) as u32))
}

/// Whether dice are rolled in a turn in which nothing is played.
pub(super) fn rolls_while_idle(deck: &Compiled, facts: &[Facts]) -> bool {
    let rolls = |node: NodeId| facts[node.0 as usize].rolls;
    let mut effects = deck.each_turn.iter().chain(&deck.world).flat_map(|&start| {
        deck.ops[start as usize..].iter().take_while(|op| !matches!(op, Op::Return))
    });
    deck.cards.iter().any(|card| rolls(card.when))
        || effects.any(|op| match *op {
            Op::Set(_, node) | Op::SetAny(_, node) | Op::Unless(node, _) => rolls(node),
            Op::Call(_) => true,
            _ => false,
        })
}

/// What a node has to do with time.
#[derive(Clone, Copy, Default)]
struct Pace {
    /// The size of the constants and starting values in it.
    size: f64,
    /// If it moves with time: it passes a value v within about `v * .0 + .1` turns.
    clock: Option<(f64, f64)>,
}

impl Pace {
    fn turns_to(self, value: f64) -> Option<f64> {
        self.clock.map(|(scale, offset)| value.abs() * scale + offset)
    }
}

/// The last turn on which a test on time can first hold. `None` if nothing reads time.
pub(super) fn horizon(deck: &Compiled) -> Option<f64> {
    let mut paces: Vec<Pace> = Vec::with_capacity(deck.arena.nodes.len());
    let mut horizon: Option<f64> = None;
    let mut reach = |turns: Option<f64>| {
        horizon = turns.map(|turns| turns.max(horizon.unwrap_or(0.0))).or(horizon)
    };
    for (id, &node) in (0..).map(NodeId).zip(&deck.arena.nodes[..deck.nodes_in_play]) {
        let of = |id: NodeId| paces[id.0 as usize];
        let mut pace = node.slot().map_or_else(Pace::default, |slot| {
            match (deck.formula(slot), &deck.meanings[slot as usize]) {
                (Some(formula), _) => of(formula),
                (_, Meaning::Turn | Meaning::Since(_)) => {
                    Pace { size: 0.0, clock: Some((1.0, 0.0)) }
                }
                _ => Pace { size: deck.start.numbers[slot as usize].abs().max(0.0), clock: None },
            }
        });
        deck.arena.each_operand(id, &mut |operand| {
            pace = Pace {
                size: pace.size.max(of(operand).size),
                clock: pace.clock.or(of(operand).clock),
            };
        });
        reach(pace.turns_to(0.0));
        pace = match node {
            Node::Number(Num(number)) => Pace { size: number.abs(), clock: None },
            Node::Test(_, op, Num(number)) => {
                let strict = matches!(op, Compare::Above | Compare::AtMost);
                reach(pace.turns_to(number.abs() + f64::from(strict)));
                Pace::default()
            }
            Node::Compare(..) | Node::In(..) => {
                reach(pace.turns_to(pace.size + 1.0));
                Pace::default()
            }
            Node::Level(slot) => {
                reach(
                    deck.qualities[slot as usize]
                        .levels
                        .last()
                        .and_then(|&(_, from)| pace.turns_to(from)),
                );
                Pace::default()
            }
            Node::Arith(op, a, b) => {
                let (a, b) = (of(a), of(b));
                let other = if a.clock.is_some() { b.size } else { a.size };
                let clock = pace.clock.map(|(scale, offset)| match op {
                    Arith::Divide if a.clock.is_some() => (scale * other.max(1.0), offset),
                    Arith::Multiply if other > 0.0 => (scale / other.min(1.0), offset),
                    _ => (scale, offset + scale * other),
                });
                let size = if op == Arith::Multiply { a.size * b.size } else { a.size + b.size };
                Pace { size: if clock.is_some() { 0.0 } else { size }, clock }
            }
            _ => pace,
        };
        paces.push(pace);
    }
    for objective in &deck.objectives {
        reach(paces[objective.progress.0 as usize].turns_to(objective.target));
    }
    horizon
}
