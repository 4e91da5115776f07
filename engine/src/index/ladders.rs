//! Turns the tests of one section into its watches, ladders and formulas.

use rustc_hash::FxHashMap;

use super::gate::{Triggers, holds_at, pair};
use super::{Formula, Index, NONE, Rung, Section, Watch};
use crate::compact;
use crate::deck::{Compiled, EntryId, Holds};
use crate::expr::{NodeId, Slot, Stretch};

/// Evaluating a formula takes about as long as moving this many counts.
const FORMULA_COST: usize = 16;

/// What a change of a slot does.
#[derive(Clone, Copy)]
enum Effect {
    Edge(u32),
    Recheck(u32),
    /// Needs no threshold.
    Reader(u32),
}

/// The tests of the section being filled.
#[derive(Default)]
pub(super) struct Ladders {
    effects: Vec<(Slot, f64, Effect)>,
    /// Each formula's place among the index's.
    formulas: FxHashMap<NodeId, u32>,
    /// A formula's place, with one of its followers.
    followers: Vec<(u32, u32)>,
    triggers: Triggers,
}

impl Ladders {
    /// A measure of what following these tests costs.
    pub(super) fn cost(&self) -> usize {
        self.effects.len() + FORMULA_COST * self.formulas.len()
    }

    /// Adds a test. Says whether it is met below every threshold, with every formula false.
    pub(super) fn add(
        &mut self,
        deck: &Compiled,
        index: &mut Index,
        entry: EntryId,
        (node, wanted): (NodeId, bool),
    ) -> bool {
        self.triggers.find(deck, node);
        let Triggers { thresholds, slots } = &self.triggers;
        if !self.triggers.is_a_table() {
            let formula = *self.formulas.entry(node).or_insert_with(|| {
                let formula = index.formulas.len() as u32;
                index.formulas.push(Formula {
                    node,
                    pair: pair(deck, node),
                    followers: Stretch::default(),
                });
                let rechecks =
                    thresholds.iter().map(|&(slot, at)| (slot, at, Effect::Recheck(formula)));
                self.effects.extend(rechecks);
                self.effects.extend(slots.iter().map(|&slot| (slot, 0.0, Effect::Reader(formula))));
                formula
            });
            self.followers.push((formula, entry << 1 | u32::from(!wanted)));
            return !wanted;
        }
        let at_first = holds_at(deck, node, f64::NEG_INFINITY) == wanted;
        let mut met = at_first;
        for &(slot, at) in thresholds {
            if (holds_at(deck, node, at) == wanted) != met {
                self.effects.push((slot, at, Effect::Edge(entry << 1 | u32::from(met))));
                met = !met;
            }
        }
        at_first
    }

    /// Makes a section of these entries, whose tests have all been added.
    pub(super) fn close(&mut self, deck: &Compiled, index: &mut Index, entries: Stretch) {
        let first = index.watches.len();
        compact::sort(&mut self.effects, |a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        self.effects.chunk_by(|a, b| a.0 == b.0).for_each(|effects| index.watch(deck, effects));
        self.effects.clear();
        let watches = Stretch::new(first, index.watches.len());

        compact::sort_distinct(&mut self.followers, Ord::cmp);
        for followers in self.followers.chunk_by(|a, b| a.0 == b.0) {
            let start = index.followers.len();
            index.followers.extend(followers.iter().map(|&(_, edge)| edge));
            index.formulas[followers[0].0 as usize].followers =
                Stretch::new(start, index.followers.len());
        }
        let formulas =
            Stretch::new(index.formulas.len() - self.formulas.len(), index.formulas.len());
        (self.followers, self.formulas) = Default::default();

        let mut table = vec![(NONE, NONE); (2 * watches.range().len()).next_power_of_two()];
        for watch in watches.range() {
            let slot = index.watches[watch].slot;
            let mut at = super::cache::probe(slot, table.len());
            while table[at].0 != NONE {
                at = (at + 1) % table.len();
            }
            table[at] = (slot, watch as u32);
        }
        let lookup = Stretch::new(index.lookup.len(), index.lookup.len() + table.len());
        index.lookup.extend(table);
        index.sections.push(Section { entries, watches, formulas, lookup, is_sparse: false });
    }
}

impl Index {
    /// Adds the watch for one slot's effects, which are sorted by threshold.
    fn watch(&mut self, deck: &Compiled, effects: &[(Slot, f64, Effect)]) {
        let rungs = || effects.chunk_by(|a, b| a.1 == b.1);
        let (slot, ground, top) = (effects[0].0, effects[0].1 - 1.0, effects[effects.len() - 1].1);
        // With a rung at every whole number, the value itself says where a climb ends.
        let is_even = deck.holds(slot) != Holds::Decimal
            && ground.abs() < 1e9
            && top - ground <= (4 * rungs().count() + 16) as f64;
        let (foot, readers) = (self.rungs.len(), self.readers.len());
        self.end_rung(f64::NAN);
        for rung in rungs() {
            while is_even && ground + ((self.rungs.len() - foot) as f64) < rung[0].1 {
                self.end_rung(ground + (self.rungs.len() - foot) as f64);
            }
            for &(.., effect) in rung {
                match effect {
                    Effect::Edge(edge) => self.edges.push(edge),
                    Effect::Recheck(formula) => self.rechecks.push(formula),
                    Effect::Reader(formula) => self.readers.push(formula),
                }
            }
            self.end_rung(rung[0].1);
        }
        self.watches.push(Watch {
            slot,
            foot: foot as u32,
            steps: if is_even { (top - ground) as u32 } else { 0 },
            ground,
            readers: Stretch::new(readers, self.readers.len()),
        });
    }

    pub(super) fn end_rung(&mut self, threshold: f64) {
        let (edges, rechecks) = (self.edges.len() as u32, self.rechecks.len() as u32);
        self.rungs.push(Rung { threshold, edges, rechecks });
    }
}
