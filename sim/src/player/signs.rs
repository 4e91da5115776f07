//! What a player notices of a state. Each sign reads from 0 to 1.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{Eval, Holds, Node, NodeId, Slot, State};
use storydeck_engine::internal::model::{Compare, Loose};
use storydeck_engine::internal::{Compiled, Pick};
use storydeck_engine::{CardId, ObjectiveId, Value};

use crate::uses::{Test, Uses};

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

/// Some signs, and what can move each.
pub(super) struct Signs {
    pub(super) list: Vec<Sign>,
    by_slot: Vec<(Slot, Vec<usize>)>,
    by_card: FxHashMap<CardId, Vec<usize>>,
}

/// The signs as they stand before a pick.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) values: Vec<f64>,
    /// By sign: the comparison in which it was last read.
    marks: Vec<u64>,
    mark: u64,
}

impl Signs {
    pub(super) fn new(uses: &Uses<'_>, list: Vec<Sign>) -> Self {
        let (mut by_slot, mut by_card) = (BTreeMap::<_, Vec<_>>::new(), FxHashMap::default());
        for (at, sign) in list.iter().enumerate() {
            let (mut slots, card) = match *sign {
                Sign::Base => continue,
                Sign::Rises(slot, ..) | Sign::Is(slot, _) => (vec![slot], None),
                Sign::Near((node, _), _) => (uses.reads(node), None),
                Sign::Towards(id, _) => {
                    (uses.reads(uses.tables.objectives[id.index()].progress), None)
                }
                Sign::Open(card) => {
                    let nodes = conditions(uses.tables, card).into_iter();
                    (nodes.flat_map(|node| uses.reads(node)).collect(), Some(card))
                }
                Sign::Played(card) | Sign::At(card) => (Vec::new(), Some(card)),
            };
            slots.sort_unstable();
            slots.dedup();
            slots.into_iter().for_each(|slot| by_slot.entry(slot).or_default().push(at));
            card.into_iter().for_each(|card| by_card.entry(card).or_insert(Vec::new()).push(at));
        }
        Self { list, by_slot: by_slot.into_iter().collect(), by_card }
    }
}

impl Reading {
    pub(super) fn take(&mut self, signs: &Signs, deck: &Compiled, state: &State) {
        self.values.clear();
        self.values.extend(signs.list.iter().map(|sign| sign.read(deck, state)));
        self.marks.resize(signs.list.len(), 0);
    }

    /// Tells of each sign that `trail` has moved between the state that was read and a later one.
    pub(super) fn compare(
        &mut self,
        signs: &Signs,
        deck: &Compiled,
        [now, then]: [&State; 2],
        trail: &[Pick],
        mut moved: impl FnMut(usize, f64),
    ) {
        self.mark += 1;
        let mut read = |places: &[usize]| {
            for &at in places {
                if std::mem::replace(&mut self.marks[at], self.mark) != self.mark {
                    moved(at, signs.list[at].read(deck, then) - self.values[at]);
                }
            }
        };
        for &(slot, ref places) in &signs.by_slot {
            let [before, after] = [now, then].map(|it| it.values.numbers[slot as usize]);
            let is_text = before.is_nan() && after.is_nan();
            if before != after
                && !(is_text && now.values.any(deck, slot) == then.values.any(deck, slot))
            {
                read(places);
            }
        }
        let played =
            trail.iter().filter_map(|it| if let Pick::Card(it) = it { Some(it) } else { None });
        played
            .chain(&now.current)
            .filter_map(|card| signs.by_card.get(card))
            .for_each(|it| read(it));
    }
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
                let mut conditions = conditions(deck, card).into_iter();
                f64::from(conditions.all(|node| may_be(deck, eval, (node, true), card)))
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

fn conditions(deck: &Compiled, id: CardId) -> [NodeId; 3] {
    let card = deck.card(id);
    [
        card.when,
        card.needs,
        card.pile.map_or(NodeId::ONE, |(pile, _)| deck.piles[pile.index()].when),
    ]
}

fn may_be(deck: &Compiled, eval: &mut Eval<'_>, (node, wanted): Test, card: CardId) -> bool {
    match deck.card(card).pile {
        Some((_, entry)) if !deck.entries[entry as usize].rolls => eval.holds(node) == Ok(wanted),
        _ => eval.odds(node).is_ok_and(|odds| odds != f64::from(!wanted)),
    }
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
