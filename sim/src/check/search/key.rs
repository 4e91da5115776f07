//! Tells states apart by all that can bear on what happens next, and by nothing else.
//!
//! Two states with one key behave alike for ever, so a search need visit only one of them.

use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::{
    Card, Facts, Holds, Meaning, Node, NodeId, Op, Slot, State,
};
use storydeck_engine::internal::model::Arith;

use super::draws::{Draws, Grain, band, has_draw};
use crate::check::proof::gcd;
use crate::uses::Uses;

pub(crate) struct Keys<'a> {
    uses: &'a Uses<'a>,
    /// By slot: the rules of play read it, or something that it is written into.
    pub(crate) matters: Vec<bool>,
    pub(super) draws: Draws<'a>,
    parts: Vec<Part>,
    has_freshness: bool,
    has_leave: bool,
    /// A retry of the deck's own can go back to a checkpoint of an earlier turn.
    has_far_retry: bool,
}

/// How one slot goes into a key.
struct Part {
    slot: Slot,
    /// A counter that has passed all its thresholds can never come back, so these lump it.
    low: f64,
    high: f64,
    /// It is also told apart by its remainder, if this is above 1.
    period: i64,
    /// Only its place among its thresholds counts.
    is_banded: bool,
}

impl<'a> Keys<'a> {
    pub(crate) fn new(uses: &'a Uses<'a>) -> Self {
        let (tables, arena) = (uses.tables, &uses.tables.arena);
        let facts = Facts::of_all(tables);
        let mut reader = Reader {
            uses,
            matters: vec![false; tables.meanings.len()],
            periods: vec![Some(1); tables.meanings.len()],
            new: Vec::new(),
        };
        let entries = tables.entries.iter().flat_map(|entry| [entry.when, entry.needs]);
        let frame = tables
            .piles
            .iter()
            .map(|pile| pile.when)
            .chain(tables.endings.iter().filter_map(|ending| ending.when));
        let goals = tables.objectives.iter().map(|objective| objective.progress);
        entries
            .chain(frame)
            .chain(goals)
            .chain(tables.rules.iter().map(|rule| rule.valid))
            .for_each(|node| reader.test(node));
        for entry in &tables.entries {
            // Only whether a weight is above 0 decides what can happen.
            reader.test(entry.weight);
            entry.priority.into_iter().for_each(|node| reader.value(node));
        }
        for op in &tables.ops {
            match *op {
                Op::Unless(when, _) => reader.test(when),
                Op::Check { odds: node, .. } | Op::NextBy(node) => reader.value(node),
                Op::Set(_, node) | Op::SetAny(_, node) if facts[node.0 as usize].risky => {
                    reader.value(node)
                }
                _ => {}
            }
        }
        // A turn is not idle if a pile that plays itself changes a quality, whoever reads that.
        let is_auto = |card: CardId| {
            tables.card(card).pile.is_some_and(|(pile, _)| tables.piles[pile.index()].auto)
        };
        for (slot, writers) in (0..).zip(&uses.writers) {
            let rule = &tables.rules[slot as usize];
            let settles = |at: u32| match tables.ops[at as usize] {
                Op::Set(_, node) | Op::SetAny(_, node) if uses.reads(node).is_empty() => true,
                _ => rule.min.is_finite() && rule.max.is_finite(),
            };
            let by_itself = writers.iter().any(|&at| uses.card_at(at).is_some_and(is_auto));
            if by_itself && writers.iter().all(|&at| settles(at)) {
                reader.note(slot, None);
            }
        }
        while let Some(slot) = reader.new.pop() {
            let written = uses.writers[slot as usize].iter().filter_map(|&at| {
                match tables.ops[at as usize] {
                    Op::Set(_, node) | Op::SetAny(_, node) => Some(node),
                    _ => None,
                }
            });
            written.chain(tables.formula(slot)).for_each(|node| reader.value(node));
        }

        // What is only ever drawn afresh and held against constants has few values that differ.
        let has_auto = tables.piles.iter().any(|pile| pile.auto);
        let is_banded = |slot: Slot| {
            let writers = &uses.writers[slot as usize];
            let is_in_card = |&at: &u32| uses.card_at(at).is_some();
            let is_drawn = |at: &u32| {
                !is_in_card(at)
                    && matches!(tables.ops[*at as usize], Op::Set(_, it) if has_draw(tables, it))
            };
            let is_replaced = |&at: &u32| matches!(tables.ops[at as usize], Op::Set(..));
            reader.periods[slot as usize] == Some(1)
                && tables.rules[slot as usize].valid == NodeId::ONE
                && writers.iter().any(is_drawn)
                && writers.iter().all(is_replaced)
                // Any change by a pile that plays itself makes its turn count.
                && !(has_auto && writers.iter().any(is_in_card))
        };
        let part = |slot: Slot| {
            let goes = |is_that_way: fn(f64) -> bool| {
                uses.writers[slot as usize].iter().all(|&at| match tables.ops[at as usize] {
                    // No key is taken before it has run.
                    _ if tables.starts_world(at) => true,
                    Op::Add(_, by) => is_that_way(by),
                    Op::Set(_, node) => arena.fixed(node).is_some(),
                    _ => false,
                })
            };
            let (thresholds, rule) =
                (&uses.thresholds[slot as usize], &tables.rules[slot as usize]);
            // A clamp would put a remainder out of step, and so would a fraction.
            let keeps_step = rule.max.is_infinite()
                && tables.holds(slot) == Holds::Whole
                && !matches!(tables.meanings[slot as usize], Meaning::Since(_));
            let period = reader.periods[slot as usize]
                .filter(|&period| rule.valid == NodeId::ONE && (period == 1 || keeps_step));
            // A start may lie beyond a bound, from where a write moves it the other way.
            let is_within = !(tables.start.numbers[slot as usize] > rule.max
                || tables.start.numbers[slot as usize] < rule.min);
            let rises = period.is_some() && is_within && goes(|by| by >= 0.0);
            let falls = period == Some(1)
                && is_within
                && tables.meanings[slot as usize] == Meaning::Quality
                && !uses.drifts[slot as usize]
                && goes(|by| by <= 0.0);
            Part {
                slot,
                low: if falls { thresholds[0].next_down() } else { f64::NEG_INFINITY },
                high: if rises {
                    thresholds[thresholds.len() - 1].next_up()
                } else {
                    f64::INFINITY
                },
                period: period.filter(|_| rises).unwrap_or(1),
                is_banded: is_banded(slot),
            }
        };
        let slots = (0..tables.meanings.len() as Slot)
            .filter(|&slot| reader.matters[slot as usize] && tables.formula(slot).is_none());
        let parts: Vec<_> = slots.map(part).collect();
        let grain = |slot: Slot| match parts.binary_search_by_key(&slot, |part| part.slot) {
            Ok(at) if parts[at].is_banded => Grain::Bands,
            Ok(_) => Grain::Values,
            Err(_) => Grain::Nothing,
        };
        Self {
            uses,
            draws: Draws::new(uses, &facts, grain),
            parts,
            matters: reader.matters,
            has_freshness: tables.pools.iter().any(|pool| pool.freshness_shift.is_some()),
            has_leave: tables.cards.iter().any(|card| card.leave.is_some()),
            has_far_retry: (0..)
                .zip(&tables.ops)
                .any(|(at, op)| matches!(op, Op::Retry) && uses.is_far_retry(at)),
        }
    }

    /// The retries at a checkpoint after which another leads to nothing new, if there is such a number.
    pub(crate) fn telling_retries(&self, checkpoint: u32) -> Option<u32> {
        let point = &self.uses.tables.story.checkpoints[checkpoint as usize];
        if point.keep.iter().any(|&slot| self.matters[slot as usize] && Some(slot) != point.tries) {
            return None;
        }
        match self.parts.iter().find(|part| Some(part.slot) == point.tries) {
            Some(tries) => {
                let is_only_counted = self.uses.writers[tries.slot as usize].iter().all(|&at| {
                    matches!(self.uses.tables.ops.get(at as usize + 1), Some(Op::Checkpoint(_)))
                });
                (is_only_counted && tries.period == 1 && tries.high < 100.0)
                    .then_some(tries.high as u32)
            }
            None => Some(0),
        }
    }

    /// The work of making one key, in steps.
    pub(crate) fn cost(&self) -> u64 {
        self.parts.len() as u64 / 16
    }

    pub(crate) fn key(&self, state: &State) -> Vec<u8> {
        let tables = self.uses.tables;
        let mut key = Vec::with_capacity(self.parts.len() + 32);
        for part in &self.parts {
            let number = state.values.numbers[part.slot as usize];
            match number {
                _ if number.is_nan() => {
                    key.extend(format!("{:?}", state.values.any(tables, part.slot)).bytes())
                }
                _ if part.is_banded => {
                    push_number(&mut key, band(&self.uses.thresholds[part.slot as usize], number))
                }
                _ if number >= part.high => key.push(254),
                _ if number <= part.low => key.push(253),
                _ => push_number(&mut key, number),
            }
            if part.period > 1 {
                push_number(&mut key, number % part.period as f64);
            }
        }

        let mut cards: Vec<_> =
            state.history.iter().map(|(&id, record)| (id, tables.card(id), record)).collect();
        cards
            .retain(|(_, card, _)| self.has_freshness || card.plays.is_some() || card.cooldown > 0);
        let is_fresh = |card: &Card| {
            self.has_freshness
                && card.pile.is_none_or(|(pile, _)| tables.pool_of(pile).freshness_shift.is_some())
        };
        cards.sort_unstable_by_key(|&(id, card, record)| {
            (is_fresh(card).then_some(record.stamp), id)
        });
        for (id, card, record) in cards {
            let plays = record.plays.min(card.plays.unwrap_or(0));
            let cooling = if card.is_spent_after(plays) {
                0
            } else {
                record.wakes(card.cooldown).saturating_sub(state.turn)
            };
            if plays > 0 || cooling > 0 || is_fresh(card) {
                [id.index() as f64, plays.into(), cooling.into()]
                    .into_iter()
                    .for_each(|number| push_number(&mut key, number));
            }
        }

        let mut list = |items: &mut dyn Iterator<Item = usize>| {
            let mut items: Vec<_> = items.collect();
            items.sort_unstable();
            key.push(252);
            items.into_iter().for_each(|item| push_number(&mut key, item as f64));
        };
        for (hand, _) in
            state.hands.iter().zip(&tables.piles).filter(|(_, pile)| pile.keep.is_some())
        {
            list(&mut hand.cards.iter().map(|held| held.card.index()));
        }
        list(
            &mut state
                .offer
                .iter()
                .filter(|offered| offered.open)
                .map(|offered| offered.choice.index()),
        );
        list(&mut state.current.filter(|_| self.has_leave).map(|card| card.index()).into_iter());
        list(&mut state.met.iter().enumerate().filter_map(|(at, met)| met.and(Some(at))));
        list(
            &mut state
                .hands
                .iter()
                .enumerate()
                .filter_map(|(at, hand)| hand.triggered.then_some(at)),
        );
        if let Some(snapshot) = state.checkpoint.as_ref().filter(|_| self.has_far_retry) {
            key.push(251);
            push_number(&mut key, snapshot.point.into());
            key.extend(self.key(&snapshot.state));
        }
        key
    }
}

fn push_number(key: &mut Vec<u8>, number: f64) {
    match number as u8 {
        small @ ..250 if f64::from(small) == number => key.push(small),
        _ if f64::from(number as u16) == number => {
            key.extend([250].into_iter().chain((number as u16).to_le_bytes()))
        }
        _ => key.extend([255].into_iter().chain(number.to_le_bytes())),
    }
}

/// Finds which slots matter, and which are only ever held against constants.
struct Reader<'a> {
    uses: &'a Uses<'a>,
    matters: Vec<bool>,
    /// By slot: a multiple of all that it is divided by, or `None` if its very value is used.
    periods: Vec<Option<i64>>,
    new: Vec<Slot>,
}

impl Reader<'_> {
    /// An expression that is only held against a threshold.
    fn test(&mut self, id: NodeId) {
        match self.uses.tables.arena.node(id) {
            Node::Read(slot) => self.note(slot, Some(1)),
            _ => self.value(id),
        }
    }

    fn value(&mut self, id: NodeId) {
        let arena = &self.uses.tables.arena;
        let divisor =
            |by: NodeId| arena.fixed(by).filter(|by| by.fract() == 0.0 && (1.0..1e4).contains(by));
        match arena.node(id) {
            Node::Test(slot, ..) => self.note(slot, Some(1)),
            Node::Not(_) | Node::All(_) | Node::Any(_) | Node::AsFlag(_) => {
                arena.each_operand(id, &mut |part| self.test(part))
            }
            Node::In(a, items)
                if arena.list(items).iter().all(|&item| arena.fixed(item).is_some()) =>
            {
                self.test(a)
            }
            Node::Arith(Arith::Remainder, a, by)
                if let (Node::Read(slot), Some(by)) = (arena.node(a), divisor(by)) =>
            {
                // Above 1, so that a remainder by 1 is not taken for no remainder.
                self.note(slot, Some((by as i64).max(2)));
            }
            node => {
                node.slot().into_iter().for_each(|slot| self.note(slot, None));
                arena.each_operand(id, &mut |part| self.value(part));
            }
        }
    }

    fn note(&mut self, slot: Slot, period: Option<i64>) {
        let known = &mut self.periods[slot as usize];
        *known =
            known.zip(period).map(|(a, b)| a / gcd(a, b) * b).filter(|&period| period < 1_000_000);
        if !std::mem::replace(&mut self.matters[slot as usize], true) {
            self.new.push(slot);
        }
    }
}
