//! Reads back from a goal to the tests that stand before it: a first guess at what matters.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use storydeck_engine::internal::compiled::{Eval, Facts, NodeId, State};
use storydeck_engine::internal::model::Compare;

use super::signs::{Sign, sides};
use crate::Target;
use crate::uses::{Test, Uses, Way};

/// What one step back from the goal leaves of a thing's weight.
const STEP_BACK: f64 = 0.9;
/// What weighs less is not followed.
const SLIGHT: f64 = 0.004;
/// Of more ways to one thing than this, none is a clue.
const MOST_WAYS: usize = 64;
const MOST_TESTS: usize = 128;
const MOST_CARDS: usize = 4096;

/// How much each thing matters, from 0 to 1.
#[derive(Default)]
pub(super) struct Wants {
    pub(super) signs: Vec<(Sign, f64)>,
    pub(super) targets: BTreeMap<Target, f64>,
}

struct Reader<'a> {
    uses: &'a Uses<'a>,
    start: &'a State,
    facts: Vec<Facts>,
    wants: Wants,
    tests: Vec<Test>,
    /// By the bits of their weight, which sort as it does.
    queue: BinaryHeap<(u64, Reverse<Target>)>,
}

impl Wants {
    pub(super) fn of(uses: &Uses<'_>, start: &State, goals: &[Target]) -> Self {
        let queue = goals.iter().map(|&goal| (1f64.to_bits(), Reverse(goal))).collect();
        let (facts, wants) = (Facts::of_all(uses.tables), Self::default());
        let mut reader = Reader { uses, start, facts, wants, tests: Vec::new(), queue };
        while let Some((bits, Reverse(target))) = reader.queue.pop()
            && reader.wants.targets.len() < MOST_CARDS
        {
            if let Entry::Vacant(entry) = reader.wants.targets.entry(target) {
                entry.insert(f64::from_bits(bits));
                reader.follow(target, f64::from_bits(bits));
            }
        }
        reader.wants
    }
}

impl Reader<'_> {
    fn follow(&mut self, target: Target, weight: f64) {
        let deck = self.uses.tables;
        if let Target::Objective(id) = target {
            let objective = &deck.objectives[id.index()];
            let at_start = Eval::new(deck, &self.start.values).number(objective.progress);
            let short = objective.target - at_start.unwrap_or(0.0);
            self.wants.signs.push((Sign::Towards(id, half_way(short)), weight));
            return self.writers(objective.progress, None, weight);
        }
        self.take(self.uses.ways(target), weight, 1.0);
    }

    fn take(&mut self, ways: Vec<Way>, weight: f64, step: f64) {
        let weight = weight * step / (ways.len() as f64).sqrt();
        if ways.len() > MOST_WAYS || weight < SLIGHT {
            return;
        }
        for Way { via, tests } in ways {
            self.queue.extend(via.map(|via| ((weight * STEP_BACK).to_bits(), Reverse(via))));
            tests.into_iter().for_each(|test| self.test(test, weight));
        }
    }

    fn test(&mut self, test: Test, weight: f64) {
        let deck = self.uses.tables;
        let is_new = self.tests.len() < MOST_TESTS && !self.tests.contains(&test);
        if !is_new || self.facts[test.0.0 as usize].rolls {
            return;
        }
        let eval = &mut Eval::new(deck, &self.start.values);
        // What holds from the start is seldom the trouble, and the right card often spends it.
        if eval.holds(test.0) == Ok(test.1) && weight < 1.0 {
            return;
        }
        self.tests.push(test);
        let sides = sides(deck, eval, test);
        // The stages of a counter are to be passed through, and must not hold the player back.
        let slot = |test: Test| deck.arena.node(test.0).slot();
        let is_stage = matches!(sides, Some((Compare::Equal, ..)))
            && self
                .tests
                .iter()
                .filter(|&&it| slot(it).is_some() && slot(it) == slot(test))
                .count()
                > 1;
        if !is_stage {
            let gap = sides.map_or(1.0, |(_, a, b)| (a - b).abs());
            self.wants.signs.push((Sign::Near(test, half_way(gap)), weight));
        }
        self.writers(test.0, Some(test), weight);
    }

    fn writers(&mut self, node: NodeId, test: Option<Test>, weight: f64) {
        let uses = self.uses;
        let threshold = test.and_then(|test| uses.threshold(test));
        for slot in uses.inputs([node]) {
            let helps = |&&at: &&u32| match threshold {
                Some((tested, op, number)) if tested == slot => uses.may_help(at, op, number),
                _ => true,
            };
            let writers =
                uses.writers[slot as usize].iter().filter(helps).map(|&at| uses.way_to(at));
            let movers = uses.movers[slot as usize].iter();
            let movers = movers.map(|&via| Way { via: Some(via), tests: Vec::new() });
            let ways: Vec<_> = writers.chain(movers).take(MOST_WAYS + 1).collect();
            if !ways.is_empty() {
                self.take(ways, weight, STEP_BACK);
            }
        }
    }
}

fn half_way(gap_at_start: f64) -> f64 {
    if gap_at_start > 0.0 { gap_at_start.min(1e100) } else { 1.0 }
}
