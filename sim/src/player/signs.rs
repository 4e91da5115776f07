//! What a player notices of a state. Each sign reads from 0 to 1.

use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Eval, Holds, Node, NodeId, Slot, State};
use storydeck_engine::internal::model::{Compare, Loose};
use storydeck_engine::{CardId, ObjectiveId, Value};

use crate::uses::Test;

/// How near a test reads when it all but holds. The rest is for holding.
const ALMOST: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sign {
    /// It is always 1.
    Base,
    /// How far a number has come from one value towards another.
    Rises(Slot, f64, f64),
    /// A listed quality has this value.
    Is(Slot, f64),
    /// How near a test is to passing. It reads half way when this far off.
    Near(Test, f64),
    /// Likewise for an objective.
    Towards(ObjectiveId, f64),
    /// A card could be dealt, and played.
    Open(CardId),
    Played(CardId),
    /// The choices of this card are waiting.
    At(CardId),
}

impl Sign {
    pub(super) fn read(self, deck: &Compiled, state: &State) -> f64 {
        let eval = &mut Eval::new(deck, &state.values);
        match self {
            Self::Base => 1.0,
            Self::Rises(slot, from, to) => {
                ((number(deck, state, slot) - from) / (to - from)).clamp(0.0, 1.0)
            }
            Self::Is(slot, value) => f64::from(state.values.numbers[slot as usize] == value),
            Self::Near(test, half) => nearness(deck, eval, test, half),
            Self::Towards(id, half) => {
                let objective = &deck.objectives[id.index()];
                let short = eval.number(objective.progress).map(|it| objective.target - it);
                short.map_or(0.0, |short| if short > 0.0 { falls_off(short, half) } else { 1.0 })
            }
            Self::Open(card) if state.is_resting(card) => 0.0,
            Self::Open(card) => {
                let rolls =
                    deck.card(card).pile.is_some_and(|it| deck.entries[it.1 as usize].rolls);
                f64::from(conditions(deck, card).into_iter().all(|node| match rolls {
                    true => eval.odds(node).is_ok_and(|odds| odds > 0.0),
                    false => eval.holds(node) == Ok(true),
                }))
            }
            Self::Played(card) => f64::from(state.plays_of(card) > 0),
            Self::At(card) => f64::from(state.current == Some(card) && !state.offer.is_empty()),
        }
    }
}

/// The number in a slot. Anything else counts as 0.
pub(super) fn number(deck: &Compiled, state: &State, slot: Slot) -> f64 {
    match state.values.numbers[slot as usize] {
        number if number.is_nan() => as_number(state.values.any(deck, slot)).unwrap_or(0.0),
        number => number,
    }
}

fn as_number(value: &Value) -> Option<f64> {
    match *value {
        Value::Number(number) => Some(number).filter(|it| it.is_finite()),
        Value::Flag(flag) => Some(flag.into()),
        _ => None,
    }
}

pub(super) fn conditions(deck: &Compiled, id: CardId) -> [NodeId; 3] {
    let card = deck.card(id);
    [
        card.when,
        card.needs,
        card.pile.map_or(NodeId::ONE, |(pile, _)| deck.piles[pile.index()].when),
    ]
}

fn falls_off(gap: f64, half: f64) -> f64 {
    ALMOST * half / (half + gap)
}

/// The relation that a comparison of two amounts asks for, and those amounts.
pub(super) fn sides(
    deck: &Compiled,
    eval: &mut Eval<'_>,
    (node, wanted): Test,
) -> Option<(Compare, f64, f64)> {
    let (op, a, b) = match deck.arena.node(node) {
        Node::Test(slot, op, number)
            if matches!(deck.holds(slot), Holds::Whole | Holds::Decimal) =>
        {
            (op, eval.read(slot).ok()?, number.0)
        }
        Node::Compare(op, a, b) | Node::Loose(Loose::Compare(op), a, b) => {
            let mut side = |node| eval.value(node).ok().as_ref().and_then(as_number);
            (op, side(a)?, side(b)?)
        }
        _ => return None,
    };
    Some((if wanted { op } else { op.opposite() }, a, b))
}

fn nearness(deck: &Compiled, eval: &mut Eval<'_>, test: Test, half: f64) -> f64 {
    let (arena, (node, wanted)) = (&deck.arena, test);
    let mut near = |&part: &NodeId| nearness(deck, eval, (part, wanted), half);
    match (arena.node(node), wanted) {
        (Node::Not(inner), _) => nearness(deck, eval, (inner, !wanted), half),
        (Node::All(parts), true) | (Node::Any(parts), false) => {
            arena.list(parts).iter().map(&mut near).sum::<f64>() / parts.range().len().max(1) as f64
        }
        (Node::All(parts) | Node::Any(parts), _) => {
            arena.list(parts).iter().map(&mut near).fold(0.0, f64::max)
        }
        _ => match sides(deck, eval, test) {
            Some((op, a, b)) if op.holds(a, b) => 1.0,
            Some((_, a, b)) => falls_off((a - b).abs(), half),
            None => f64::from(eval.holds(node) == Ok(wanted)),
        },
    }
}
