//! Walks each body for its writes and leads.
//!
//! It keeps what the conditions on the way say of each slot. That is how `stage += 1` on a card
//! that waits for `stage == 2` is known to open `stage == 3` and nothing else.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Address, Holds, Node, NodeId, Op, Slot};
use storydeck_engine::{CardId, ChoiceId};

use super::changes::Write;
use super::extent::{Extent, comparison, read};
use super::openings::{LeadBy, Maker, Spot};
use crate::Target;
use crate::bodies::{body_of, menu};
use crate::uses::{Uses, successors};

/// The most slots of which something is kept, since each branch copies them.
const MOST_KNOWN: usize = 16;

/// What is known of some slots at one instruction.
#[derive(Clone, Default)]
pub(super) struct Known(Vec<(Slot, Extent)>);

impl Known {
    /// The same, once a condition has come out as `wanted`.
    pub(super) fn given(mut self, deck: &Compiled, node: NodeId, wanted: bool) -> Self {
        let mut tests = Vec::new();
        deck.arena.conjuncts(node, wanted, &mut tests);
        for (node, wanted) in tests {
            if let Some((slot, op, number)) = comparison(deck, node) {
                let op = if wanted { op } else { op.opposite() };
                self.set(slot, self.get(slot).and(Extent::passing(deck, slot, op, number)));
            }
        }
        self
    }

    pub(super) fn get(&self, slot: Slot) -> Extent {
        self.0.iter().find(|it| it.0 == slot).map_or(Extent::ALL, |it| it.1)
    }

    fn set(&mut self, slot: Slot, extent: Extent) {
        self.0.retain(|it| it.0 != slot);
        if self.0.len() < MOST_KNOWN {
            self.0.push((slot, extent));
        }
    }

    fn join(&mut self, other: &Self) {
        self.0.iter_mut().for_each(|(slot, extent)| *extent = extent.or(other.get(*slot)));
    }
}

pub(super) struct Walk<'a> {
    uses: &'a Uses<'a>,
    pub(super) writes: Vec<(Maker, Write, Option<ChoiceId>)>,
    /// Each with the instruction that it stands at.
    pub(super) leads: Vec<(Maker, Target, LeadBy, Address)>,
    /// The slots that name the card of a computed jump.
    jumps: FxHashSet<Slot>,
    /// For routines, which are walked once for each card that calls them.
    spare_steps: usize,
}

impl<'a> Walk<'a> {
    pub(super) fn new(uses: &'a Uses<'a>) -> Self {
        let deck = uses.tables;
        let jumps = deck.ops.iter().filter_map(|op| match *op {
            Op::NextBy(node) => read(deck, node),
            _ => None,
        });
        let spare_steps = 1_000_000 + 4 * deck.ops.len();
        Self { uses, writes: Vec::new(), leads: Vec::new(), jumps: jumps.collect(), spare_steps }
    }

    /// Walks a body, and each routine that it calls.
    pub(super) fn body(&mut self, maker: Maker, start: Address, known: Known) {
        let (mut called, mut pending) = (FxHashSet::default(), Vec::new());
        self.stretch(maker, start, known, &mut pending);
        while let Some((routine, known)) = pending.pop().filter(|_| self.spare_steps > 0) {
            if called.insert(routine) {
                let start = self.uses.tables.routines[routine as usize];
                let steps = self.stretch(maker, start, known, &mut pending);
                self.spare_steps = self.spare_steps.saturating_sub(steps);
            }
        }
    }

    /// Jumps only go forwards, so every way into an instruction is met before it. Gives its steps.
    fn stretch(
        &mut self,
        maker: Maker,
        start: Address,
        known: Known,
        calls: &mut Vec<(u32, Known)>,
    ) -> usize {
        let deck = self.uses.tables;
        let (mut ahead, mut steps) = (BTreeMap::from([(start, known)]), 0);
        while let Some((at, mut known)) = ahead.pop_first() {
            steps += 1;
            let mut go = |to: Address, known: Known| {
                ahead.entry(to).and_modify(|it| it.join(&known)).or_insert(known);
            };
            let op = deck.ops[at as usize];
            let choice = match self.uses.owner(at) {
                Some(Target::Choice(id)) => Some(id),
                _ => None,
            };
            let maker = match self.uses.owner(at) {
                Some(Target::Card(card)) if deck.has_passages => Maker::Card(card.index() as Spot),
                _ => maker,
            };
            if let Op::Inline(card) = op {
                self.leads.push((maker, Target::Card(card), LeadBy::Itself, at));
            }
            if let Some(mut write) = Write::of(deck, op) {
                write.before = known.get(write.slot);
                known.set(write.slot, write.after(deck));
                self.writes.push((maker, write, choice));
                let named = self.card_named(op).map(Target::Card);
                self.leads.extend(named.map(|card| (maker, card, LeadBy::Jump, at)));
            }
            match op {
                Op::Next(card) => self.leads.push((maker, Target::Card(card), self.by(choice), at)),
                Op::End(it) => self.leads.push((maker, Target::Ending(it), self.by(choice), at)),
                Op::Unless(when, to) => {
                    go(at + 1, known.clone().given(deck, when, true));
                    go(to, known.given(deck, when, false));
                }
                Op::Offer(pool) | Op::Roll(pool, _) => {
                    for entry in menu(deck, pool) {
                        let open = known.clone().given(deck, entry.when, true);
                        go(body_of(deck, entry), open.given(deck, entry.needs, true));
                    }
                    if let Op::Roll(_, Some(otherwise)) = op {
                        go(otherwise, known);
                    }
                }
                Op::Call(routine) => {
                    calls.push((routine, known));
                    go(at + 1, Known::default());
                }
                // The effects that follow a check run before either of its sides.
                Op::Check { success, failure, .. }
                    if !matches!(deck.ops[at as usize + 1], Op::Return) =>
                {
                    go(at + 1, known);
                    [success, failure].into_iter().for_each(|to| go(to, Known::default()));
                }
                _ => successors(deck, at).into_iter().for_each(|to| go(to, known.clone())),
            }
        }
        steps
    }

    fn by(&self, choice: Option<ChoiceId>) -> LeadBy {
        let Some(id) = choice else { return LeadBy::Itself };
        let (deck, choice) = (self.uses.tables, &self.uses.tables.choices[id.index()]);
        let pool = self.uses.entry(Target::Choice(id)).map(|(pool, _)| &deck.pools[pool as usize]);
        let is_fallback = pool.is_some_and(|it| choice.entry >= it.fallbacks.start);
        match choice.leads_to {
            _ if is_fallback => LeadBy::Fallback,
            Some(_) => LeadBy::Option,
            None => LeadBy::Choice(id),
        }
    }

    /// The card whose id this instruction stores for a computed jump.
    fn card_named(&self, op: Op) -> Option<CardId> {
        let deck = self.uses.tables;
        let (Op::Set(slot, value) | Op::SetAny(slot, value)) = op else { return None };
        let name = match (deck.holds(*self.jumps.get(&slot)?), deck.arena.node(value)) {
            (_, Node::Constant(at)) => deck.arena.constant(at).clone(),
            (Holds::Listed(list), Node::Number(at)) => deck.lists[list as usize].value(at.0),
            _ => return None,
        };
        deck.names.cards.get(name.as_text()?).copied()
    }
}
