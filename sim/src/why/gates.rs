//! Finds the deals at which a card can come up, and splits their conditions into tests.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{
    Address, Branch, Eval, Node, NodeId, Op, PoolId, Slot, State,
};
use storydeck_engine::internal::model::Draw;
use storydeck_engine::internal::{Compiled, EntryId, tables};
use storydeck_engine::{CardId, Deck, PileId, Span, Value};

use super::near::distance;
use super::writers::Owners;
use super::{Part, Source};
use crate::bodies::end;

/// All that stands between a run and one card.
pub(super) struct Gates {
    pub(super) card: CardId,
    pub(super) tests: Vec<Test>,
    pub(super) pile: Option<(PileId, Gate)>,
    pub(super) menus: BTreeMap<PoolId, Vec<Gate>>,
    /// A pile or a menu deals the card itself.
    pub(super) is_dealt: bool,
    pub(super) ways: Vec<(Source, Span)>,
}

/// An entry that is the card, or leads to it.
pub(super) struct Gate {
    pub(super) pool: PoolId,
    pub(super) entry: EntryId,
    /// Places in [`Gates::tests`].
    pub(super) tests: Vec<usize>,
}

pub(super) struct Test {
    pub(super) part: Part,
    /// Each with what it must be. The rolls of one `when` are a single test, as only their joint
    /// result can be seen.
    pub(super) nodes: Vec<(NodeId, bool)>,
    pub(super) rolls: bool,
    /// What it reads, each once.
    pub(super) slots: Vec<Slot>,
    /// The same number on every card that has this test, so that a deal works it out once.
    pub(super) shared: usize,
}

/// The shared number of each test, by its part, its nodes and whether it rolls.
type Numbers = FxHashMap<(Part, Vec<(NodeId, bool)>, bool), usize>;

/// What leads to each card of a deck, found in one pass over it.
pub(super) struct Approaches<'a> {
    deck: &'a Deck,
    pub(super) owners: Owners<'a>,
    /// In order.
    jumps: Vec<(CardId, Address)>,
    guards: FxHashMap<Address, (Address, EntryId, PoolId)>,
    /// The hands that bodies tell of, by the cards that contend for them.
    told: FxHashMap<CardId, Vec<(PoolId, EntryId)>>,
    shared: Numbers,
}

impl<'a> Approaches<'a> {
    pub(super) fn new(deck: &'a Deck) -> Self {
        let jump = |(at, op): (Address, &Op)| match *op {
            Op::Next(to) | Op::Inline(to) => Some((to, at)),
            _ => None,
        };
        let mut jumps: Vec<_> = (0..).zip(&tables(deck).ops).filter_map(jump).collect();
        let guards = guards(tables(deck), &jumps);
        jumps.sort_unstable();
        let mut told = FxHashMap::<_, Vec<_>>::default();
        for op in &tables(deck).ops {
            let Op::Dealt(pool) = *op else { continue };
            let entries = tables(deck).pools[pool as usize].fallbacks;
            for id in entries.start..entries.end {
                if let Some(card) = tables(deck).entries[id as usize].card {
                    told.entry(card).or_default().push((pool, id));
                }
            }
        }
        Self { deck, owners: Owners::new(deck), jumps, guards, told, shared: FxHashMap::default() }
    }

    /// How many different tests the gates made so far have.
    pub(super) fn tests(&self) -> usize {
        self.shared.len()
    }

    pub(super) fn gates(&mut self, card: CardId) -> Gates {
        let (deck, all) = (self.deck, tables(self.deck));
        let later = &self.jumps[self.jumps.partition_point(|jump| jump.0 < card)..];
        let jumps = later.iter().take_while(|jump| jump.0 == card).map(|jump| jump.1);
        let mut tests =
            Tests { list: Vec::new(), places: FxHashMap::default(), shared: &mut self.shared };
        let pile = all.card(card).pile.map(|(id, entry)| {
            let pile = &all.piles[id.index()];
            (id, tests.gate(all, pile.when, pile.pool, entry))
        });
        let mut menus = BTreeMap::<_, Vec<_>>::new();
        let mut is_dealt = pile.is_some();
        for &(pool, entry) in self.told.get(&card).into_iter().flatten() {
            is_dealt = true;
            menus.entry(pool).or_default().push(tests.gate(all, NodeId::ONE, pool, entry));
        }
        if !is_dealt {
            let guards = jumps.clone().filter_map(|jump| self.guards.get(&jump));
            for (entry, pool) in BTreeMap::from_iter(guards.map(|&(_, entry, pool)| (entry, pool)))
            {
                is_dealt |= all.entries[entry as usize].card == Some(card);
                menus.entry(pool).or_default().push(tests.gate(all, NodeId::ONE, pool, entry));
            }
        }

        let mut ways = BTreeMap::new();
        for at in jumps {
            for source in self.owners.of(at) {
                // A choice that stands for the card says no more than the scene that lists it.
                let source = match source {
                    Source::Choice(id) if all.choices[id.index()].leads_to.is_some() => {
                        source.card(deck).map_or(Source::Opening, Source::Card)
                    }
                    _ => source,
                };
                ways.entry(source).or_insert(all.op_spans[at as usize]);
            }
        }
        Gates { card, tests: tests.list, pile, menus, is_dealt, ways: ways.into_iter().collect() }
    }
}

/// For each jump, the innermost branch around it that is its card or has a condition.
fn guards(
    deck: &Compiled,
    jumps: &[(CardId, Address)],
) -> FxHashMap<Address, (Address, EntryId, PoolId)> {
    let mut innermost = FxHashMap::default();
    for (pool, menu) in (0..).zip(&deck.pools) {
        for id in menu.entries.start..menu.entries.end {
            let entry = &deck.entries[id as usize];
            let body = match entry.branch {
                Branch::Choice(choice) => deck.choices[choice.index()].body,
                Branch::Outcome(outcome) => deck.outcomes[outcome.index()].body,
                Branch::None => break,
            };
            let is_free = [entry.when, entry.needs] == [NodeId::ONE; 2]
                && deck.arena.fixed(entry.weight).is_some_and(|weight| weight > 0.0);
            let last = end(deck, body, entry.card);
            let later = &jumps[jumps.partition_point(|jump| jump.1 < body)..];
            for &(to, at) in later.iter().take_while(|jump| jump.1 <= last) {
                if !is_free || entry.card == Some(to) {
                    let found = innermost.entry(at).or_insert((body, id, pool));
                    *found = (body, id, pool).max(*found);
                }
            }
        }
    }
    innermost
}

/// Each test once, however many menus it stands in.
struct Tests<'a> {
    list: Vec<Test>,
    /// By its shared number.
    places: FxHashMap<usize, usize>,
    shared: &'a mut Numbers,
}

impl Tests<'_> {
    fn gate(&mut self, deck: &Compiled, pile_when: NodeId, pool: PoolId, id: EntryId) -> Gate {
        let entry = &deck.entries[id as usize];
        let is_weighed = deck.pools[pool as usize].draw == Draw::Weighted
            && deck.arena.fixed(entry.weight).is_none_or(|weight| weight <= 0.0);
        let conditions = [
            (Part::Pile, pile_when),
            (Part::When, entry.when),
            (Part::Weight, entry.weight),
            (Part::Needs, entry.needs),
        ];
        let mut tests = Vec::new();
        for (part, condition) in conditions {
            let mut nodes = Vec::new();
            match part {
                Part::Weight => nodes.extend(is_weighed.then_some((condition, true))),
                _ => deck.arena.conjuncts(condition, true, &mut nodes),
            }
            let (lucky, plain): (Vec<_>, _) = nodes.into_iter().partition(|&(node, _)| {
                part == Part::When && entry.card.is_some() && rolls(deck, node)
            });
            let plain = plain.into_iter().map(|it| (vec![it], false));
            for (nodes, rolls) in plain.chain((!lucky.is_empty()).then_some((lucky, true))) {
                let next = self.shared.len();
                let shared = *self.shared.entry((part, nodes.clone(), rolls)).or_insert(next);
                let at = *self.places.entry(shared).or_insert(self.list.len());
                if at == self.list.len() {
                    self.list.push(Test { part, slots: slots(deck, &nodes), nodes, rolls, shared });
                }
                tests.extend((!tests.contains(&at)).then_some(at));
            }
        }
        Gate { pool, entry: id, tests }
    }
}

fn rolls(deck: &Compiled, node: NodeId) -> bool {
    let mut found = matches!(deck.arena.node(node), Node::Chance(_));
    deck.arena.each_operand(node, &mut |operand| found = found || rolls(deck, operand));
    found
}

/// An expression that stands for a number, where a bare one would be described as true or false.
pub(super) fn amount(deck: &Compiled, node: NodeId) -> String {
    let number = deck.arena.fixed(node).map(|number| Value::Number(number).to_string());
    number.unwrap_or_else(|| deck.describe(node, true))
}

impl Test {
    pub(super) fn text(&self, deck: &Compiled) -> String {
        let parts = self.nodes.iter().map(|&(node, wanted)| deck.describe(node, wanted));
        match (self.part, parts.collect::<Vec<_>>()) {
            (Part::Weight, _) => format!("{} > 0", amount(deck, self.nodes[0].0)),
            (_, parts) if parts.len() == 1 => parts.concat(),
            (_, parts) => format!("({})", parts.join(") and (")),
        }
    }

    /// `None` if it cannot be worked out, as when another test guards it against dividing by 0.
    pub(super) fn can_hold(&self, deck: &Compiled, state: &State) -> Option<bool> {
        let mut eval = Eval::new(deck, &state.values);
        self.nodes.iter().try_fold(true, |so_far, &(node, wanted)| {
            let holds = match self.part {
                Part::Weight => eval.number(node).ok()? > 0.0,
                _ => eval.odds(node).ok()? != if wanted { 0.0 } else { 1.0 },
            };
            Some(so_far && holds)
        })
    }

    pub(super) fn distance(&self, deck: &Compiled, state: &State) -> f64 {
        self.nodes.iter().map(|&(node, wanted)| distance(deck, state, node, wanted)).sum()
    }
}

fn slots(deck: &Compiled, nodes: &[(NodeId, bool)]) -> Vec<Slot> {
    let (mut slots, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
    nodes.iter().for_each(|&(node, _)| deck.arena.slots_read(node, &mut slots));
    slots.retain(|&slot| seen.insert(slot));
    slots
}
