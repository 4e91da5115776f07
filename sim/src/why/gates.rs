//! Finds the deals at which a card can come up, and splits their conditions into tests.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{
    Address, Branch, Eval, Node, NodeId, Op, PoolId, Slot, State,
};
use storydeck_engine::internal::model::Draw;
use storydeck_engine::internal::{Compiled, EntryId, tables};
use storydeck_engine::{CardId, Deck, PileId, Span, Value};

use super::writers::Owners;
use super::{Part, Source};
use crate::bodies::end;

/// All that stands between a run and one card.
pub(super) struct Gates {
    pub(super) card: CardId,
    pub(super) tests: Vec<Test>,
    pub(super) pile: Option<(PileId, Gate)>,
    pub(super) menus: FxHashMap<PoolId, Vec<Gate>>,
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

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Test {
    pub(super) part: Part,
    /// Each with what it must be. The rolls of one `when` are a single test, as only their joint
    /// result can be seen.
    pub(super) nodes: Vec<(NodeId, bool)>,
    pub(super) rolls: bool,
}

impl Gates {
    pub(super) fn of(deck: &Deck, card: CardId) -> Self {
        let (all, owners) = (tables(deck), Owners::new(deck));
        let jumps = (0..).zip(&all.ops).filter(|(_, op)| matches!(op, Op::Next(to) if *to == card));
        let jumps: Vec<Address> = jumps.map(|(at, _)| at).collect();
        let mut tests = Tests::default();
        let pile = all.card(card).pile.map(|(id, entry)| {
            let pile = &all.piles[id.index()];
            (id, tests.gate(all, pile.when, pile.pool, entry))
        });
        let mut menus = FxHashMap::<_, Vec<_>>::default();
        let mut is_dealt = pile.is_some();
        if pile.is_none() {
            for (entry, pool) in guards(all, &jumps, card) {
                is_dealt |= all.entries[entry as usize].card == Some(card);
                menus.entry(pool).or_default().push(tests.gate(all, NodeId::ONE, pool, entry));
            }
        }

        let mut ways = BTreeMap::new();
        for at in jumps {
            for source in owners.of(at) {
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
        Self { card, tests: tests.list, pile, menus, is_dealt, ways: ways.into_iter().collect() }
    }
}

/// For each jump, the innermost branch around it that is the card or has a condition.
fn guards(deck: &Compiled, jumps: &[Address], card: CardId) -> BTreeMap<EntryId, PoolId> {
    let mut innermost = BTreeMap::new();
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
            if is_free && entry.card != Some(card) {
                continue;
            }
            let last = end(deck, body, entry.card);
            let later = &jumps[jumps.partition_point(|&jump| jump < body)..];
            for &jump in later.iter().take_while(|&&jump| jump <= last) {
                let found = innermost.entry(jump).or_insert((body, id, pool));
                *found = (body, id, pool).max(*found);
            }
        }
    }
    innermost.into_values().map(|(_, entry, pool)| (entry, pool)).collect()
}

/// Each test once, however many menus it stands in.
#[derive(Default)]
struct Tests {
    list: Vec<Test>,
    places: FxHashMap<Test, usize>,
}

impl Tests {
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
            let plain = plain.into_iter().map(|it| Test { part, nodes: vec![it], rolls: false });
            let lucky = (!lucky.is_empty()).then_some(Test { part, nodes: lucky, rolls: true });
            for test in plain.chain(lucky) {
                let at = *self.places.entry(test.clone()).or_insert(self.list.len());
                self.list.extend((at == self.list.len()).then_some(test));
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

    /// What it reads, each once.
    pub(super) fn slots(&self, deck: &Compiled) -> Vec<Slot> {
        let (mut slots, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        self.nodes.iter().for_each(|&(node, _)| deck.arena.slots_read(node, &mut slots));
        slots.retain(|&slot| seen.insert(slot));
        slots
    }
}
