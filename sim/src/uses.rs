//! What writes, reads and leads to what, as far as the deck's text shows.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{
    Address, Branch, Entry, Holds, Meaning, Node, NodeId, Op, PoolId, Slot,
};
use storydeck_engine::internal::model::Compare;
use storydeck_engine::internal::{Compiled, EntryId, tables};
use storydeck_engine::{CardId, Deck, Span};

use crate::Target;
use crate::bodies::{body_of, menu};

/// An expression, and whether it must hold or fail.
pub(crate) type Test = (NodeId, bool);

pub(crate) struct Uses<'a> {
    pub(crate) deck: &'a Deck,
    pub(crate) tables: &'a Compiled,
    pub(crate) targets: Vec<Target>,
    /// By instruction: its place in `scopes`. 0 for one that no body runs.
    scope_of: Vec<u32>,
    scopes: Vec<Scope>,
    /// By slot: the instructions that write it.
    pub(crate) writers: Vec<Vec<Address>>,
    /// By history slot: the cards and choices that move it.
    pub(crate) movers: Vec<Vec<Target>>,
    /// By slot: the constants that it is tested against, rising.
    pub(crate) thresholds: Vec<Vec<f64>>,
    /// The instructions that lead to a card, a choice or an ending.
    leads: FxHashMap<Target, Vec<Address>>,
    /// By slot: the game can change it, or a quality that it is worked out from.
    pub(crate) external: Vec<bool>,
    /// By slot: it can change at a moment that no instruction shows. It is external, or a retry
    /// carries it back, or a lesson sets it once the next step is up.
    pub(crate) drifts: Vec<bool>,
    /// Some script was not understood.
    pub(crate) has_unknown: bool,
    /// Some instruction plays a card that is worked out as it runs.
    pub(crate) has_computed_jump: bool,
    /// By pool, once a proof has asked: the entries likeliest to crowd others out.
    pub(crate) blockers: Vec<OnceLock<Box<[EntryId]>>>,
}

/// What must have happened for an instruction to run.
#[derive(Clone, Copy, Default)]
struct Scope {
    parent: u32,
    card: Option<CardId>,
    owner: Option<Target>,
    guard: Option<Test>,
}

/// One way to reach something.
pub(crate) struct Way {
    /// What must be played or taken first.
    pub(crate) via: Option<Target>,
    pub(crate) tests: Vec<Test>,
}

impl<'a> Uses<'a> {
    pub(crate) fn new(deck: &'a Deck) -> Self {
        let tables = tables(deck);
        let slots = tables.meanings.len();
        let mut uses = Self {
            deck,
            tables,
            targets: Target::every(deck).collect(),
            scope_of: vec![0; tables.ops.len()],
            scopes: vec![Scope::default()],
            writers: vec![Vec::new(); slots],
            movers: vec![Vec::new(); slots],
            thresholds: vec![Vec::new(); slots],
            leads: FxHashMap::default(),
            external: (0..slots)
                .map(|slot| tables.qualities.get(slot).is_some_and(|it| it.external))
                .collect(),
            has_unknown: tables.ops.iter().any(|op| matches!(op, Op::Unknown)),
            drifts: Vec::new(),
            blockers: vec![OnceLock::new(); tables.pools.len()],
            has_computed_jump: tables.ops.iter().any(|op| matches!(op, Op::NextBy(_))),
        };
        uses.scope_instructions();
        uses.list_slots();
        uses
    }

    /// Jumps only go forwards, so one pass meets every way into an instruction before it.
    fn scope_instructions(&mut self) {
        let tables = self.tables;
        for card in self.deck.cards().map(|card| card.id()) {
            let scope =
                Scope { card: Some(card), owner: Some(Target::Card(card)), ..Scope::default() };
            self.flow_into(tables.card(card).body, scope);
        }
        let leaves = tables.cards.iter().map(|card| card.leave);
        let keys =
            [tables.opening, tables.each_turn, tables.world].into_iter().chain(leaves).flatten();
        keys.chain(tables.routines.iter().copied())
            .for_each(|start| self.flow_into(start, Scope::default()));

        for (at, op) in (0..).zip(&tables.ops) {
            let here = self.scope_of[at as usize];
            if here == 0 {
                continue;
            }
            let inner = Scope { parent: here, guard: None, ..self.scopes[here as usize] };
            match *op {
                Op::Set(slot, _) | Op::Add(slot, _) | Op::SetAny(slot, _) => {
                    self.writers[slot as usize].push(at)
                }
                Op::Next(card) | Op::Inline(card) => {
                    self.leads.entry(Target::Card(card)).or_default().push(at)
                }
                Op::Present(step) => self.leads.entry(Target::Beat(step)).or_default().push(at),
                Op::End(ending) => self.leads.entry(Target::Ending(ending)).or_default().push(at),
                _ => {}
            }
            match *op {
                Op::Unless(when, to) => {
                    self.flow_into(at + 1, Scope { guard: Some((when, true)), ..inner });
                    self.flow_into(to, Scope { guard: Some((when, false)), ..inner });
                }
                Op::Inline(card) => {
                    self.flow_into(at + 1, Scope { owner: Some(Target::Card(card)), ..inner })
                }
                Op::Resume(start, _) => self.merge(at + 1, self.scope_of[start as usize]),
                Op::Offer(pool) | Op::Roll(pool, _) => {
                    for entry in menu(tables, pool) {
                        match entry.branch {
                            Branch::Choice(id) => {
                                self.leads.insert(Target::Choice(id), vec![at]);
                                self.flow_into(
                                    body_of(tables, entry),
                                    Scope { owner: Some(Target::Choice(id)), ..inner },
                                );
                            }
                            _ => self.flow_into(
                                body_of(tables, entry),
                                Scope { guard: Some((entry.when, true)), ..inner },
                            ),
                        }
                    }
                    if let Op::Roll(_, Some(otherwise)) = *op {
                        self.merge(otherwise, here);
                    }
                }
                _ => successors(tables, at).into_iter().for_each(|to| self.merge(to, here)),
            }
        }
    }

    fn flow_into(&mut self, at: Address, scope: Scope) {
        self.scopes.push(scope);
        self.merge(at, self.scopes.len() as u32 - 1);
    }

    /// Where ways meet, only what they share must have happened.
    fn merge(&mut self, at: Address, mut scope: u32) {
        let mut other = self.scope_of[at as usize];
        while other != 0 && scope != 0 && other != scope {
            let later = if other > scope { &mut other } else { &mut scope };
            *later = self.scopes[*later as usize].parent;
        }
        self.scope_of[at as usize] = if scope == 0 { other } else { scope };
    }

    fn list_slots(&mut self) {
        let (tables, arena) = (self.tables, &self.tables.arena);
        for (card, compiled) in self.deck.cards().zip(&tables.cards) {
            let slots = &tables.card_slots[compiled.slots.range()];
            slots.iter().for_each(|&slot| self.movers[slot as usize].push(Target::Card(card.id())));
        }
        for (choice, compiled) in self.deck.choices().zip(&tables.choices) {
            let slots = compiled.taken.iter().chain(&compiled.latest);
            slots.for_each(|&slot| self.movers[slot as usize].push(Target::Choice(choice.id())));
        }
        for id in arena.ids() {
            match arena.node(id) {
                Node::Unknown(_) => self.has_unknown = true,
                Node::Test(slot, _, number) => self.thresholds[slot as usize].push(number.0),
                Node::In(a, items) if let Node::Read(slot) = arena.node(a) => {
                    self.thresholds[slot as usize]
                        .extend(arena.list(items).iter().filter_map(|&item| arena.fixed(item)));
                }
                _ => {}
            }
        }
        for objective in &tables.objectives {
            if let Node::Read(slot) = arena.node(objective.progress) {
                self.thresholds[slot as usize].push(objective.target);
            }
        }
        for thresholds in &mut self.thresholds {
            // Standing alone as a condition or a weight, a slot is tested against 0.
            thresholds.push(0.0);
            thresholds.sort_by(f64::total_cmp);
            thresholds.dedup();
        }
        self.drifts.clone_from(&self.external);
        let points = tables.story.checkpoints.iter();
        let carried = points.flat_map(|point| point.keep.iter().copied().chain(point.tries));
        let remembered = tables.story.steps.iter().filter_map(crate::nodes::remembered);
        carried.chain(remembered).for_each(|slot| self.drifts[slot as usize] = true);
        for &(slot, formula) in &tables.derived {
            let inputs = self.reads(formula);
            for flags in [&mut self.external, &mut self.drifts] {
                flags[slot as usize] = inputs.iter().any(|&input| flags[input as usize]);
            }
        }
    }

    /// Whether the retry at this instruction can go back to a checkpoint that another card set.
    pub(crate) fn is_far_retry(&self, at: Address) -> bool {
        let points = &self.tables.story.checkpoints;
        let own = points[..points.partition_point(|point| point.at < at)].last();
        !points.is_empty() && own.is_none_or(|point| point.card != self.card_at(at))
    }

    pub(crate) fn place(&self, target: Target) -> usize {
        target.place(self.deck)
    }

    /// The innermost card or choice that an instruction stands in.
    pub(crate) fn owner(&self, at: Address) -> Option<Target> {
        self.scopes[self.scope_of[at as usize] as usize].owner
    }

    /// The card whose body an instruction stands in.
    pub(crate) fn card_at(&self, at: Address) -> Option<CardId> {
        self.scopes[self.scope_of[at as usize] as usize].card
    }

    /// The way to an instruction: its owner, and the conditions between that and it.
    pub(crate) fn way_to(&self, at: Address) -> Way {
        let mut scope = self.scopes[self.scope_of[at as usize] as usize];
        let mut way = Way { via: scope.owner, tests: Vec::new() };
        while scope.owner == way.via && scope.parent != 0 {
            scope.guard.into_iter().for_each(|(node, wanted)| {
                self.tables.arena.conjuncts(node, wanted, &mut way.tests)
            });
            scope = self.scopes[scope.parent as usize];
        }
        way
    }

    /// Every way to something, its own condition first. An objective's has no tests.
    pub(crate) fn ways(&self, target: Target) -> Vec<Way> {
        let tables = self.tables;
        let with = |mut way: Way, conditions: &[NodeId]| {
            conditions.iter().for_each(|&node| tables.arena.conjuncts(node, true, &mut way.tests));
            way
        };
        let own = |conditions: &[NodeId]| with(Way { via: None, tests: Vec::new() }, conditions);
        let leads = self.leads.get(&target).map_or(&[][..], Vec::as_slice);
        let mut led = leads.iter().map(|&at| self.unfolded(at, self.way_to(at)));
        let first = match target {
            Target::Card(id) => tables.card(id).pile.map(|(pile, entry)| {
                let entry = &tables.entries[entry as usize];
                own(&[tables.piles[pile.index()].when, entry.when, entry.needs])
            }),
            Target::Choice(id) => {
                let entry = &tables.entries[tables.choices[id.index()].entry as usize];
                led.next().map(|way| self.unfolded(leads[0], with(way, &[entry.when, entry.needs])))
            }
            Target::Ending(id) => tables.endings[id.index()].when.map(|when| own(&[when])),
            Target::Objective(_) => Some(own(&[])),
            Target::Chapter(_) | Target::Beat(_) => None,
        };
        first.into_iter().chain(led).collect()
    }

    /// The instruction that offers a choice.
    pub(crate) fn offer_of(&self, choice: Target) -> Option<Address> {
        Some(self.leads.get(&choice)?[0])
    }

    /// A passage notes in flags of the reader's what it has dealt and which links it has printed.
    /// Where one instruction before `at` raises such a flag, what that waited for takes its place.
    fn unfolded(&self, at: Address, mut way: Way) -> Way {
        let tables = self.tables;
        let Some(page) = self.card_at(at).filter(|_| tables.has_passages) else { return way };
        let mut pending: Vec<_> = way.tests.drain(..).rev().map(|test| (test, at)).collect();
        while let Some((test, before)) = pending.pop() {
            let raised = match (tables.arena.node(test.0), test.1) {
                // A page that a click runs again begins by asking so, which holds nothing back.
                (Node::Read(slot), false)
                    if tables.is_hidden(slot)
                        && matches!(tables.ops[tables.card(page).body as usize], Op::Unless(first, _) if first == test.0) =>
                {
                    continue;
                }
                (Node::Read(slot), true) if tables.is_hidden(slot) => {
                    self.only_raise(slot, tables.card(page).body..before)
                }
                _ => None,
            };
            let Some((at, value)) = raised else {
                way.tests.extend((!way.tests.contains(&test)).then_some(test));
                continue;
            };
            let Way { via, mut tests } = self.way_to(at);
            tables.arena.conjuncts(value, true, &mut tests);
            pending.extend(tests.into_iter().rev().map(|test| (test, at)));
            if way.via == Some(Target::Card(page)) {
                way.via = via;
            }
        }
        way
    }

    /// The one instruction among these that may make a flag true, with the value that it writes.
    fn only_raise(&self, slot: Slot, among: Range<Address>) -> Option<(Address, NodeId)> {
        let writers = &self.writers[slot as usize];
        let first = writers.partition_point(|&at| at < among.start);
        let near = writers[first..].iter().take_while(|at| among.contains(at));
        let mut raises = near.filter_map(|&at| match self.tables.ops[at as usize] {
            Op::Set(_, value) if value != NodeId::ZERO => Some((at, value)),
            _ => None,
        });
        let (at, value) = raises.next().filter(|_| raises.next().is_none())?;
        match self.tables.arena.node(value) {
            Node::AsFlag(test) => Some((at, test)),
            _ => (self.tables.holds(slot) == Holds::Flag).then_some((at, value)),
        }
    }

    /// The entry that deals a card from its pile or offers a choice, with its pool.
    pub(crate) fn entry(&self, target: Target) -> Option<(PoolId, &'a Entry)> {
        let tables = self.tables;
        let (pool, entry) = match target {
            Target::Card(id) => tables
                .card(id)
                .pile
                .map(|(pile, entry)| (tables.piles[pile.index()].pool, entry))?,
            Target::Choice(id) => match tables.ops[self.offer_of(target)? as usize] {
                Op::Offer(pool) => (pool, tables.choices[id.index()].entry),
                _ => return None,
            },
            _ => return None,
        };
        Some((pool, &tables.entries[entry as usize]))
    }

    /// Where a target's own condition is written: its `needs` if that holds the test, else its `when`.
    pub(crate) fn condition_span(&self, target: Target, test: Option<Test>) -> Option<Span> {
        let (needs, [when_span, needs_span]) = match target {
            Target::Card(id) => {
                (self.tables.card(id).needs, self.tables.condition_spans[id.index()])
            }
            Target::Choice(id) => {
                (self.entry(target)?.1.needs, self.tables.choices[id.index()].condition_spans)
            }
            Target::Ending(id) => return self.tables.endings[id.index()].when_span,
            Target::Beat(step) => {
                return self.guard_span(self.tables.story.steps[step as usize].at);
            }
            Target::Objective(_) | Target::Chapter(_) => return None,
        };
        let mut tests = Vec::new();
        self.tables.arena.conjuncts(needs, true, &mut tests);
        needs_span
            .filter(|_| test.is_some_and(|test| tests.contains(&test)))
            .or(when_span)
            .or(needs_span)
    }

    /// Where the innermost `if` or `when` around an instruction of a card is written.
    fn guard_span(&self, at: Address) -> Option<Span> {
        let (ops, body) = (&self.tables.ops, self.tables.card(self.card_at(at)?).body);
        let guard =
            (body..at).rfind(|&it| matches!(ops[it as usize], Op::Unless(_, to) if to > at));
        Some(self.tables.op_spans[guard? as usize])
    }

    /// The scene that a choice of an imported story stands for.
    pub(crate) fn scene(&self, target: Target) -> Option<Target> {
        let Target::Choice(id) = target else { return None };
        self.tables.choices[id.index()].leads_to.map(Target::Card)
    }

    /// The slots that an expression itself reads.
    pub(crate) fn reads(&self, node: NodeId) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.tables.arena.slots_read(node, &mut slots);
        slots
    }

    /// The same, with each derived quality replaced by what it is worked out from. No slot repeats.
    pub(crate) fn inputs(&self, nodes: impl IntoIterator<Item = NodeId>) -> Vec<Slot> {
        let mut slots: Vec<Slot> = nodes.into_iter().flat_map(|node| self.reads(node)).collect();
        let (mut seen, mut inputs, mut next) = (rustc_hash::FxHashSet::default(), Vec::new(), 0);
        while let Some(&slot) = slots.get(next) {
            next += 1;
            match self.tables.formula(slot) {
                _ if !seen.insert(slot) => {}
                Some(formula) => slots.extend(self.reads(formula)),
                None => inputs.push(slot),
            }
        }
        inputs
    }

    /// The expressions that decide whether something is reached by any of these ways.
    pub(crate) fn deciders(&self, target: Target, ways: &[Way]) -> Vec<NodeId> {
        let progress = if let Target::Objective(id) = target {
            Some(self.tables.objectives[id.index()].progress)
        } else {
            None
        };
        let weight = self.entry(target).map(|(_, entry)| entry.weight);
        ways.iter()
            .flat_map(|way| &way.tests)
            .map(|&(node, _)| node)
            .chain(progress)
            .chain(weight)
            .collect()
    }

    /// A value as a search tells it from others: whole, and lumped beyond the slot's thresholds.
    pub(crate) fn band(&self, slot: Slot, value: f64) -> i64 {
        let thresholds = &self.thresholds[slot as usize];
        value.clamp(thresholds[0] - 1.0, thresholds[thresholds.len() - 1] + 1.0) as i64
    }

    /// Whether a slot is a quality that only the deck's effects can change.
    pub(crate) fn is_plain(&self, slot: Slot) -> bool {
        let is_quality = self.tables.meanings[slot as usize] == Meaning::Quality;
        is_quality && !self.external[slot as usize] && self.tables.formula(slot).is_none()
    }

    /// A test on one slot against a constant, as the relation that must hold.
    pub(crate) fn threshold(&self, (node, wanted): Test) -> Option<(Slot, Compare, f64)> {
        let (slot, op, number) = match self.tables.arena.node(node) {
            Node::Test(slot, op, number) => (slot, op, number.0),
            Node::Read(slot) => (slot, Compare::Unequal, 0.0),
            _ => return None,
        };
        Some((slot, if wanted { op } else { op.opposite() }, number))
    }

    /// Whether a write could bring its slot nearer to passing `slot op number`.
    pub(crate) fn may_help(&self, at: Address, op: Compare, number: f64) -> bool {
        match (self.tables.ops[at as usize], op) {
            (Op::Add(_, by), Compare::Above | Compare::AtLeast) => by > 0.0,
            (Op::Add(_, by), Compare::Below | Compare::AtMost) => by < 0.0,
            (Op::Set(_, value), _) => {
                self.tables.arena.fixed(value).is_none_or(|value| op.holds(value, number))
            }
            _ => true,
        }
    }
}

/// The instructions of the same body that can run straight after this one.
pub(crate) fn successors(tables: &Compiled, at: Address) -> Vec<Address> {
    let bodies = |pool| menu(tables, pool).iter().map(|entry| body_of(tables, entry));
    match tables.ops[at as usize] {
        Op::Unless(_, to) => vec![at + 1, to],
        Op::Jump(to) => vec![to],
        Op::Offer(pool) => bodies(pool).collect(),
        Op::Roll(pool, otherwise) => bodies(pool).chain(otherwise).collect(),
        Op::Check { success, failure, .. } => vec![at + 1, success, failure],
        Op::Next(_) | Op::NextBy(_) | Op::Again(_) | Op::End(_) | Op::Return => Vec::new(),
        _ => vec![at + 1],
    }
}
