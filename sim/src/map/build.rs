//! Gathers what each card changes and waits for.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Eval, Holds, Meaning, NodeId, Slot};
use storydeck_engine::internal::model::Compare;
use storydeck_engine::{Deck, Value};

use super::changes::{Effect, Write};
use super::extent::{Extent, comparison};
use super::needs::{Ladder, Need, Needs};
use super::openings::{
    Change, Guards, Lead, LeadBy, Make, Maker, Openings, Place, Spot, Test, Wait,
};
use super::threads::{limits, spin};
use super::walk::{Known, Walk};
use crate::Target;
use crate::uses::Uses;

pub(super) fn build(deck: &Deck) -> Openings {
    let uses = &Uses::new(deck);
    let tables = uses.tables;
    let spots: Vec<_> = Target::every(deck)
        .filter(|it| !matches!(it, Target::Choice(_) | Target::Beat(_)))
        .collect();
    let spot = |target: Target| match target {
        Target::Card(id) => id.index() as Spot,
        _ => (uses.place(target) - tables.choices.len()) as Spot,
    };
    let walk = walk(uses);

    let mut waits = Waits::new(uses);
    (0..).zip(&spots).for_each(|(spot, &target)| waits.of(spot, target));
    let (mut leads, mut starts) = (Vec::new(), Vec::new());
    for &(maker, target, by, at) in &walk.leads {
        match maker {
            Maker::Card(from) if from == spot(target) => continue,
            Maker::Card(from) => leads.push(Lead { from, to: spot(target), by }),
            _ if tables.opening == Some(at) => starts.push(spot(target)),
            _ => {}
        }
        if by != LeadBy::Jump {
            let way = uses.way_to(at);
            way.tests.iter().for_each(|&test| waits.test(spot(target), Guards::Lead, test));
        }
    }
    leads.sort_unstable();
    leads.dedup_by_key(|lead| (lead.from, lead.to));
    waits.of_choices();

    let (tests, waits, ladder) = waits.finish();
    let (changes, makes) = changes(tables, &walk, &ladder);
    let (place_slot, place) = place(uses).unzip();
    let limits = limits(tables, &walk, &ladder, place_slot);
    let mut openings =
        Openings { spots, starts, leads, tests, waits, changes, makes, place, threads: Vec::new() };
    spin(&mut openings, &limits);
    openings
}

fn walk<'a>(uses: &'a Uses<'a>) -> Walk<'a> {
    let (tables, mut walk) = (uses.tables, Walk::new(uses));
    for (spot, id) in (0..).zip(uses.deck.cards().map(|card| card.id())) {
        let (card, maker) = (tables.card(id), Maker::Card(spot));
        // `next` plays a card whatever its conditions.
        let is_offered = |via| uses.scene(via) == Some(Target::Card(id));
        let ways = uses.ways(Target::Card(id));
        let mut known = Known::default();
        if ways.iter().skip(card.pile.iter().len()).all(|way| way.via.is_some_and(is_offered)) {
            known = known.given(tables, card.when, true).given(tables, card.needs, true);
        }
        walk.body(maker, card.body, known);
        card.leave.into_iter().for_each(|leave| walk.body(maker, leave, Known::default()));
        let history = tables.card_slots[card.slots.range()].iter();
        walk.writes.extend(history.map(|&slot| (maker, Write::of_history(tables, slot), None)));
    }
    for (id, choice) in uses.deck.choices().map(|it| it.id()).zip(&tables.choices) {
        let Some(maker) = choice.owner.map(|it| Maker::Card(it.index() as Spot)) else { continue };
        let history = choice.taken.iter().chain(&choice.latest);
        walk.writes.extend(history.map(|&slot| (maker, Write::of_history(tables, slot), Some(id))));
    }
    let keys = [
        (Maker::Game, tables.opening),
        (Maker::Time, tables.each_turn),
        (Maker::Game, tables.world),
    ];
    for (maker, start) in keys {
        start.into_iter().for_each(|start| walk.body(maker, start, Known::default()));
    }
    for (slot, meaning) in (0..).zip(&tables.meanings) {
        let (maker, effect) = match meaning {
            Meaning::Turn | Meaning::Since(_) => (Maker::Time, Effect::By(Extent::at(1.0))),
            _ if uses.external[slot as usize] => (Maker::Game, Effect::To(Extent::ALL)),
            _ => continue,
        };
        walk.writes.push((maker, Write::new(slot, effect), None));
    }
    for &slot in &tables.temporaries {
        let start = Extent::at(tables.start.numbers[slot as usize]).and(Extent::ALL);
        walk.writes.push((Maker::Time, Write::new(slot, Effect::To(start)), None));
    }
    walk
}

/// The distinct changes that can meet a need, and what makes each.
fn changes(deck: &Compiled, walk: &Walk<'_>, ladder: &Ladder) -> (Vec<Change>, Vec<Make>) {
    // A quality that nothing lowers is never below its start, and so on.
    let mut extents: Vec<_> =
        deck.start.numbers.iter().map(|&it| Extent::at(it).and(Extent::ALL)).collect();
    for (_, write, _) in &walk.writes {
        let extent = &mut extents[write.slot as usize];
        match write.effect {
            Effect::To(_) => *extent = extent.or(write.after(deck)),
            Effect::By(by) => {
                extent.low = if by.low < 0.0 { f64::NEG_INFINITY } else { extent.low };
                extent.high = if by.high > 0.0 { f64::INFINITY } else { extent.high };
            }
        }
    }
    let (mut changes, mut makes, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
    for &(maker, mut write, choice) in &walk.writes {
        let possible = extents[write.slot as usize].and(Extent::declared(deck, write.slot));
        // A card that can never be played still shows what it was meant to open.
        write.before =
            Some(write.before.and(possible)).filter(|it| !it.is_empty()).unwrap_or(write.before);
        let number = numbers.entry(write).or_insert_with(|| {
            let meets = Some(ladder.met_by(deck, &write)).filter(|it| !it.is_empty())?;
            changes.push(Change { words: write.words(deck), meets });
            Some(changes.len() as u32 - 1)
        });
        makes.extend(number.map(|change| Make { maker, change, choice }));
    }
    makes.sort_unstable();
    makes.dedup_by(|next, kept| {
        let is_same = (next.maker, next.change) == (kept.maker, kept.change);
        kept.choice = kept.choice.filter(|_| !is_same || next.choice == kept.choice);
        is_same
    });
    (changes, makes)
}

/// What a test asks of an expression.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Asks {
    Holds(bool),
    Weight,
    Progress(usize),
}

struct Waits<'a> {
    uses: &'a Uses<'a>,
    needs: Needs<'a>,
    numbers: FxHashMap<(NodeId, Asks), Option<u32>>,
    tests: Vec<(Test, Vec<Need>)>,
    waits: Vec<Wait>,
}

impl<'a> Waits<'a> {
    fn new(uses: &'a Uses<'a>) -> Self {
        let (numbers, tests, waits) = Default::default();
        Self { uses, needs: Needs::new(uses.tables), numbers, tests, waits }
    }

    /// The conditions of a card in a pile, an ending or an objective.
    fn of(&mut self, spot: Spot, target: Target) {
        let tables = self.uses.tables;
        match target {
            Target::Card(id) if let Some((pile, entry)) = tables.card(id).pile => {
                let entry = &tables.entries[entry as usize];
                self.all(spot, Guards::Itself, [entry.when, entry.needs]);
                self.all(spot, Guards::Pile, [tables.piles[pile.index()].when]);
                if Extent::of(tables, entry.weight).low <= 0.0 {
                    self.add(spot, Guards::Itself, entry.weight, Asks::Weight);
                }
            }
            Target::Ending(id) => self.all(spot, Guards::Itself, tables.endings[id.index()].when),
            Target::Objective(id) => {
                let progress = tables.objectives[id.index()].progress;
                self.add(spot, Guards::Itself, progress, Asks::Progress(id.index()));
            }
            _ => {}
        }
    }

    /// The conditions of choices. Those of an option that is a scene guard that scene.
    fn of_choices(&mut self) {
        let tables = self.uses.tables;
        for (id, choice) in self.uses.deck.choices().map(|it| it.id()).zip(&tables.choices) {
            let entry = &tables.entries[choice.entry as usize];
            if let Some(scene) = choice.leads_to {
                let (spot, card) = (scene.index() as Spot, tables.card(scene));
                self.all(spot, Guards::Itself, [card.when, card.needs]);
                self.all(spot, Guards::Lead, [entry.when, entry.needs]);
            } else if let Some(card) = choice.owner {
                self.all(card.index() as Spot, Guards::Choice(id), [entry.when, entry.needs]);
            }
        }
    }

    fn all(&mut self, spot: Spot, guards: Guards, conditions: impl IntoIterator<Item = NodeId>) {
        let mut tests = Vec::new();
        conditions
            .into_iter()
            .for_each(|it| self.uses.tables.arena.conjuncts(it, true, &mut tests));
        tests.into_iter().for_each(|test| self.test(spot, guards, test));
    }

    fn test(&mut self, spot: Spot, guards: Guards, (node, wanted): crate::uses::Test) {
        self.add(spot, guards, node, Asks::Holds(wanted));
    }

    fn add(&mut self, spot: Spot, guards: Guards, node: NodeId, asks: Asks) {
        if !self.numbers.contains_key(&(node, asks)) {
            let test = self.new_test(node, asks);
            self.numbers.insert((node, asks), test.is_some().then_some(self.tests.len() as u32));
            self.tests.extend(test);
        }
        self.waits.extend(self.numbers[&(node, asks)].map(|test| Wait { spot, guards, test }));
    }

    /// `None` for a test that reads nothing of the writer's.
    fn new_test(&self, node: NodeId, asks: Asks) -> Option<(Test, Vec<Need>)> {
        let tables = self.uses.tables;
        let mut eval = Eval::new(tables, &tables.start);
        let (mut needs, holds, words) = match asks {
            Asks::Holds(wanted) => {
                let holds = eval.holds(node) == Ok(wanted);
                (self.needs.to_pass(node, wanted), holds, tables.describe(node, wanted))
            }
            Asks::Weight => {
                let holds = eval.number(node).is_ok_and(|it| it > 0.0);
                (
                    self.needs.to_move(node, true),
                    holds,
                    format!("weight: {}", tables.describe(node, true)),
                )
            }
            Asks::Progress(objective) => {
                let (target, mut words) =
                    (tables.objectives[objective].target, tables.describe(node, true));
                if target != 1.0 || Extent::of(tables, node).high > 1.0 {
                    words = format!("{words} >= {}", Value::from(target));
                }
                (
                    self.needs.to_reach(node, target),
                    eval.number(node).is_ok_and(|it| it >= target),
                    words,
                )
            }
        };
        needs.retain(|need| !tables.is_hidden(need.slot));
        let test = Test { words, holds_at_start: holds, needs: Vec::new(), is_thread: false };
        (!needs.is_empty()).then_some((test, needs))
    }

    fn finish(mut self) -> (Vec<Test>, Vec<Wait>, Ladder) {
        let ladder = Ladder::new(self.tests.iter().flat_map(|(_, needs)| needs).copied().collect());
        let numbered = |(test, needs): (Test, Vec<Need>)| Test {
            needs: needs.iter().map(|need| ladder.place(need)).collect(),
            ..test
        };
        let tests = self.tests.into_iter().map(numbered).collect();
        self.waits.sort_unstable_by_key(|wait| (wait.spot, wait.test, wait.guards));
        self.waits.dedup_by_key(|wait| (wait.spot, wait.test));
        self.waits.sort_unstable();
        (tests, self.waits, ladder)
    }
}

/// The listed quality that the most cards test for equality, if a fifth of them do.
fn place(uses: &Uses<'_>) -> Option<(Slot, Place)> {
    let deck = uses.tables;
    let ties = |when: NodeId| {
        let mut tests = Vec::new();
        deck.arena.conjuncts(when, true, &mut tests);
        tests.into_iter().filter_map(|(node, wanted)| match comparison(deck, node)? {
            (slot, Compare::Equal, value) if wanted && !deck.is_hidden(slot) => {
                match deck.holds(slot) {
                    Holds::Listed(list) => Some((slot, list, value as u32)),
                    _ => None,
                }
            }
            _ => None,
        })
    };
    let mut counts = std::collections::BTreeMap::<(Slot, u32), usize>::new();
    for (slot, list, _) in deck.cards.iter().flat_map(|card| ties(card.when)) {
        *counts.entry((slot, list)).or_default() += 1;
    }
    let ((slot, list), count) = counts.into_iter().rev().max_by_key(|it| it.1)?;
    let values: Vec<_> = deck.lists[list as usize].names.iter().map(|it| it.to_string()).collect();
    let tie =
        |when| ties(when).find(|it| it.0 == slot && (it.2 as usize) < values.len()).map(|it| it.2);
    let cards = deck.cards.iter().map(|card| tie(card.when)).collect();
    (count * 5 >= deck.cards.len())
        .then(|| (slot, Place { quality: deck.slot_name(slot), values, cards }))
}
