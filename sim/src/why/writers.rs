//! Finds what writes a quality.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::compiled::{Address, Branch, Holds, Meaning, Node, Op, Slot};
use storydeck_engine::internal::model::{Arith, Loose};
use storydeck_engine::internal::{Compiled, tables};
use storydeck_engine::{CardId, Deck, Diagnostic, Value};

use super::counts::Totals;
use super::gates::{Test, amount};
use super::{Source, Writer, Written};
use crate::bodies::{choice_at, end};

/// A warning for each `external` quality that `world` never writes, and so no run of the simulator.
pub fn left_to_the_game(deck: &Deck) -> Vec<Diagnostic> {
    let all = tables(deck);
    let slots =
        |ops: &[Op]| -> FxHashSet<Slot> { ops.iter().filter_map(|op| op.written()).collect() };
    let world = all.world.map(|at| &all.ops[at as usize..end(all, at, None) as usize]);
    let (mut by_world, by_any) = (slots(world.unwrap_or_default()), slots(&all.ops));
    by_world.extend(slots(&all.ops[all.world_start.range()]));
    let left = (0..).zip(&all.qualities).filter(|(at, it)| it.external && !by_world.contains(at));
    let warnings = left.map(|(slot, quality)| {
        let assumed = match by_any.contains(&slot) {
            true => "only the deck changes it",
            false => "it keeps its start",
        };
        let message = format!(
            "`{}` is external, but `world` never writes it: the figures assume that {assumed}",
            quality.name
        );
        let hint = "write it in `world` as the game would, or try other starts with `--set`";
        Diagnostic::warning("external-never-written", quality.span, message, hint)
    });
    warnings.collect()
}

/// All that these tests read, through derived qualities too.
pub(super) fn read_by<'a>(deck: &Compiled, tests: impl Iterator<Item = &'a Test>) -> Vec<Slot> {
    let (mut slots, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending: Vec<Slot> = tests.flat_map(|test| test.slots.iter().copied()).collect();
    pending.reverse();
    while let Some(slot) = pending.pop() {
        match deck.formula(slot) {
            _ if !seen.insert(slot) || deck.is_hidden(slot) || slot == deck.turn_slot() => {}
            Some(formula) => deck.arena.slots_read(formula, &mut pending),
            None => slots.push(slot),
        }
    }
    slots
}

/// What writes each of these slots.
pub(super) fn of(
    owners: &Owners<'_>,
    slots: Vec<Slot>,
    totals: &Totals,
) -> FxHashMap<Slot, Written> {
    let (deck, all) = (owners.deck, tables(owners.deck));
    let wanted = FxHashSet::from_iter(slots);
    let mut found: FxHashMap<_, _> = wanted.iter().map(|&slot| (slot, Vec::new())).collect();
    let mut note = |slot: Slot, source: Source, op: Option<Op>, span| {
        let Some(writers) = found.get_mut(&slot) else { return };
        let count = source.card(deck).map(|_| totals.of(source));
        writers.push(Writer { source, effect: op.map(|op| effect(all, slot, op)), span, count });
    };
    for (at, op) in (0..).zip(&all.ops) {
        if let Some(slot) = op.written().filter(|slot| wanted.contains(slot)) {
            let span = all.op_spans[at as usize];
            owners.of(at).into_iter().for_each(|source| note(slot, source, Some(*op), span));
        }
    }
    for card in deck.cards() {
        for &slot in &all.card_slots[all.card(card.id()).slots.range()] {
            note(slot, Source::Card(card.id()), None, card.span());
        }
    }
    for choice in &all.choices {
        if let Branch::Choice(id) = all.entries[choice.entry as usize].branch {
            for slot in choice.taken.into_iter().chain(choice.latest) {
                note(slot, Source::Choice(id), None, choice.span);
            }
        }
    }

    let quality = |(slot, mut writers): (Slot, Vec<Writer>)| {
        writers.sort_by_key(|writer| Reverse(writer.count.map_or(u64::MAX, |count| count.runs)));
        let is_external = all.meanings[slot as usize] == Meaning::Quality
            && all.qualities[slot as usize].external;
        (slot, Written { name: all.slot_name(slot), is_external, writers: writers.into() })
    };
    found.into_iter().map(quality).collect()
}

fn effect(deck: &Compiled, slot: Slot, op: Op) -> String {
    let name = deck.slot_name(slot);
    let node = match op {
        Op::Set(_, node) | Op::SetAny(_, node) => node,
        Op::Add(_, by) if by < 0.0 => return format!("{name} -= {}", Value::Number(-by)),
        Op::Add(_, by) => return format!("{name} += {}", Value::Number(by)),
        _ => return name,
    };
    let (sign, value) = match (deck.arena.node(node), deck.holds(slot)) {
        (Node::Number(number), Holds::Flag) => ("=", (number.0 != 0.0).to_string()),
        (Node::Number(place), Holds::Listed(list)) => {
            ("=", deck.lists[list as usize].value(place.0).to_string())
        }
        (Node::Arith(op, a, b) | Node::Loose(Loose::Arith(op), a, b), _)
            if matches!(op, Arith::Add | Arith::Subtract) && deck.describe(a, true) == name =>
        {
            (if op == Arith::Add { "+=" } else { "-=" }, amount(deck, b))
        }
        _ => ("=", amount(deck, node)),
    };
    format!("{name} {sign} {value}")
}

/// Tells whose an instruction is.
pub(super) struct Owners<'a> {
    deck: &'a Deck,
    /// Where each body begins, in order. A routine has its number, and is its callers'.
    bodies: Vec<(Address, Result<Source, u32>)>,
    calls: FxHashMap<u32, Vec<Address>>,
    /// Where a card begins to be played within another, or that other goes on. In order.
    inline: Vec<(Address, Option<CardId>)>,
}

impl<'a> Owners<'a> {
    pub(super) fn new(deck: &'a Deck) -> Self {
        let all = tables(deck);
        let keys = [
            (all.opening.filter(|&at| all.starts_world(at)), Source::WorldStart),
            (all.opening.and(Some(all.world_start.end)), Source::Opening),
            (all.each_turn, Source::EachTurn),
            (all.world, Source::World),
        ];
        let cards = deck.cards().map(|card| card.id()).flat_map(|id| {
            [Some(all.card(id).body), all.card(id).leave].map(|at| (at, Source::Card(id)))
        });
        let owned = cards.chain(keys).filter_map(|(at, source)| Some((at?, Ok(source))));
        let mut bodies: Vec<_> =
            owned.chain(all.routines.iter().copied().zip((0..).map(Err))).collect();
        bodies.sort_unstable();
        let mut calls = FxHashMap::<_, Vec<_>>::default();
        for (at, op) in (0..).zip(&all.ops) {
            if let Op::Call(routine) = *op {
                calls.entry(routine).or_default().push(at);
            }
        }
        let change = |(at, op): (Address, &Op)| match *op {
            Op::Inline(card) => Some((at + 1, Some(card))),
            Op::Resume(_, card) => Some((at, card)),
            _ => None,
        };
        Self { deck, bodies, calls, inline: (0..).zip(&all.ops).filter_map(change).collect() }
    }

    pub(super) fn of(&self, at: Address) -> BTreeSet<Source> {
        let (mut found, mut called) = (BTreeSet::new(), BTreeSet::new());
        let mut pending = vec![at];
        while let Some(at) = pending.pop() {
            match self.bodies[..self.bodies.partition_point(|body| body.0 <= at)].last() {
                Some(&(start, Ok(Source::Card(card)))) => {
                    let earlier = &self.inline[..self.inline.partition_point(|it| it.0 <= at)];
                    let inline = earlier.last().filter(|it| it.0 > start).and_then(|it| it.1);
                    let source = Source::Card(inline.unwrap_or(card));
                    found.insert(
                        choice_at(self.deck, Some(card), at).map_or(source, Source::Choice),
                    );
                }
                Some(&(_, Ok(source))) => drop(found.insert(source)),
                Some(&(_, Err(routine))) if called.insert(routine) => {
                    pending.extend(self.calls.get(&routine).into_iter().flatten());
                }
                _ => {}
            }
        }
        found
    }
}
