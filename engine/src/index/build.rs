//! Builds the index: shelves, sections and their ladders.

use super::gate::{Triggers, equality, gate, holds_at};
use super::layout::{Layout, Placed, lay_out};
use super::tree::WIDTH;
use super::{Cache, Formula, Index, NONE, Rack, Rung, Section, Shelf, ShelfId, Tree, Watch};
use crate::PileId;
use crate::deck::{Branch, Compiled, EntryId};
use crate::expr::{Facts, NodeId, Slot, Stretch};

/// A menu shorter than this is scanned: that is quicker than catching up.
const MIN_INDEXED: usize = 16;

/// Catching up has a cost for each watch, which only a section of about this many entries repays.
const SECTION: usize = 8192;

/// Reorders the deck's entries, and gives it its index.
pub(crate) fn build(deck: &mut Compiled, facts: &[Facts]) {
    let mut dealt_by = vec![0u8; deck.cards.len()];
    for entry in &mut deck.entries {
        entry.rolls = facts[entry.when.0 as usize].rolls;
        entry
            .card
            .into_iter()
            .for_each(|card| dealt_by[card.index()] = dealt_by[card.index()].saturating_add(1));
    }
    let shared: Vec<bool> = dealt_by.iter().map(|&entries| entries > 1).collect();
    let mut is_pile = vec![false; deck.pools.len()];
    deck.piles.iter().for_each(|pile| is_pile[pile.pool as usize] = true);

    let mut builder = Builder::new(deck.entries.len());
    for (pool, is_pile) in is_pile.into_iter().enumerate() {
        let entries = deck.pools[pool].entries;
        if is_pile || entries.range().len() >= MIN_INDEXED {
            let layout = lay_out(deck, facts, &deck.pools[pool], &shared);
            let stored = &mut deck.entries[entries.range()];
            stored.iter_mut().zip(&layout.placed).for_each(|(entry, placed)| *entry = placed.entry);
            let in_file_order = stored.is_sorted_by_key(|entry| entry.written);
            deck.pools[pool].takes_all &= in_file_order;
            deck.pools[pool].rack = Some(builder.rack(deck, facts, entries.start, layout));
        }
    }
    link_entries(deck);
    builder.finish(deck);
}

/// Tells cards and choices where their entries came to rest.
fn link_entries(deck: &mut Compiled) {
    for (id, entry) in (0..).zip(&deck.entries) {
        if let Branch::Choice(choice) = entry.branch {
            deck.choices[choice.index()].entry = id;
        }
    }
    for (pile, compiled) in (0..).map(PileId).zip(&deck.piles) {
        for id in deck.pools[compiled.pool as usize].entries.range() {
            if let Some(card) = deck.entries[id].card {
                deck.cards[card.index()].pile = Some((pile, id as EntryId));
            }
        }
    }
}

/// What a change of a slot does.
#[derive(Clone, Copy)]
enum Effect {
    Edge(u32),
    Recheck(u32),
    /// Needs no threshold.
    Reader(u32),
}

struct Builder {
    index: Index,
    /// By entry, with every slot below its lowest threshold and every formula unmet.
    unmet: Vec<u8>,
    nodes: usize,
    /// The foot of each watch's ladder.
    feet: Vec<u32>,
    /// For the section being filled.
    effects: Vec<(Slot, f64, Effect)>,
    tests: Vec<(NodeId, bool)>,
    triggers: Triggers,
}

impl Builder {
    fn new(entries: usize) -> Self {
        let index = Index {
            shelf_of: vec![NONE; entries],
            units: vec![0; entries + WIDTH],
            partial: vec![false; entries],
            ..Index::default()
        };
        let (feet, effects, tests, triggers) = Default::default();
        Self { index, unmet: vec![1; entries + WIDTH], nodes: 0, feet, effects, tests, triggers }
    }

    fn rack(&mut self, deck: &Compiled, facts: &[Facts], first: EntryId, layout: Layout) -> Rack {
        let Layout { key, key_values, tiers, unit, placed } = layout;
        let buckets = key_values.len() + 1;
        let mut grid = vec![NONE; (tiers + 1) * buckets];
        let (mut next, mut in_section) = (first, 0);
        for tier in placed.chunk_by(|a, b| a.tier == b.tier) {
            let mut left = tier.len();
            for shelf in tier.chunk_by(|a, b| a.bucket == b.bucket) {
                grid[shelf[0].tier * buckets + shelf[0].bucket] =
                    self.index.shelves.len() as ShelfId;
                for (entry, placed) in (next..).zip(shelf) {
                    self.entry(deck, facts, entry, placed, key);
                }
                self.shelf(next, shelf, shelf[0].tier == tiers);
                next += shelf.len() as u32;
                (left, in_section) = (left - shelf.len(), in_section + shelf.len());
                // A tier's last few shelves stay with it, so that dealing it wakes no other.
                if in_section >= SECTION && (left == 0 || left >= SECTION / 2) {
                    self.close_section();
                    in_section = 0;
                }
            }
        }
        if in_section > 0 {
            self.close_section();
        }
        let computes = placed.iter().any(|it| facts[it.entry.when.0 as usize].computes);
        Rack { key, key_values, tiers, grid, unit, computes }
    }

    fn shelf(&mut self, first: EntryId, placed: &[Placed], loose: bool) {
        let entries = Stretch { start: first, end: first + placed.len() as u32 };
        let rank = placed[0].entry.rank;
        self.index.shelves.push(Shelf {
            tree: Tree::new(entries, &mut self.nodes),
            section: self.index.sections.len() as u32,
            rank: placed.iter().all(|it| it.entry.rank == rank).then_some(rank),
            loose,
        });
    }

    fn entry(
        &mut self,
        deck: &Compiled,
        facts: &[Facts],
        entry: EntryId,
        placed: &Placed,
        key: Option<Slot>,
    ) {
        let (at, mut tests) = (entry as usize, std::mem::take(&mut self.tests));
        self.index.shelf_of[at] = self.index.shelves.len() as ShelfId;
        self.index.units[at] = placed.units;
        self.index.partial[at] = !gate(deck, facts, placed.entry.when, &mut tests);
        // The bucket stands for the entry's first test on the key.
        let keyed = tests
            .iter()
            .position(|&test| equality(deck, test).is_some_and(|(slot, _)| Some(slot) == key));
        keyed.map(|test| tests.remove(test));
        self.unmet[at] = tests
            .iter()
            .map(|&(node, wanted)| u8::from(!self.test(deck, entry, node, wanted)))
            .sum();
        self.tests = tests;
    }

    /// Puts a test on the ladders, and says whether it starts out met.
    fn test(&mut self, deck: &Compiled, entry: EntryId, node: NodeId, wanted: bool) -> bool {
        self.triggers.find(deck, node);
        let Triggers { thresholds, slots } = &self.triggers;
        if !self.triggers.is_a_table() {
            let formula = self.index.formulas.len() as u32;
            self.index.formulas.push(Formula { node, wanted, entry });
            self.effects
                .extend(thresholds.iter().map(|&(slot, at)| (slot, at, Effect::Recheck(formula))));
            self.effects.extend(slots.iter().map(|&slot| (slot, 0.0, Effect::Reader(formula))));
            return false;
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

    fn close_section(&mut self) {
        let index = &mut self.index;
        let first = index.watches.len();
        self.effects.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for effects in self.effects.chunk_by(|a, b| a.0 == b.0) {
            self.feet.push(index.rungs.len() as u32);
            index.end_rung(f64::NAN);
            let readers = index.readers.len();
            for rung in effects.chunk_by(|a, b| a.1 == b.1) {
                for &(.., effect) in rung {
                    match effect {
                        Effect::Edge(edge) => index.edges.push(edge),
                        Effect::Recheck(formula) => index.rechecks.push(formula),
                        Effect::Reader(formula) => index.readers.push(formula),
                    }
                }
                index.end_rung(rung[0].1);
            }
            index.watches.push(Watch {
                slot: effects[0].0,
                readers: Stretch::new(readers, index.readers.len()),
            });
        }
        self.effects.clear();

        let watches = Stretch::new(first, index.watches.len());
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
        index.sections.push(Section { watches, lookup });
    }

    fn finish(mut self, deck: &mut Compiled) {
        let index = &mut self.index;
        index.end_rung(f64::NAN);
        index.watches.iter().for_each(|watch| deck.rules[watch.slot as usize].watched = true);

        let shelved =
            (0..).zip(&deck.entries).filter(|&(entry, _)| index.shelf_of[entry as usize] != NONE);
        let mut by_card: Vec<_> =
            shelved.filter_map(|(id, entry)| Some((entry.card?, id))).collect();
        by_card.sort_unstable();
        index.card_starts = vec![0; deck.cards.len() + 1];
        by_card.iter().for_each(|(card, _)| index.card_starts[card.index() + 1] += 1);
        (1..index.card_starts.len())
            .for_each(|card| index.card_starts[card] += index.card_starts[card - 1]);
        index.card_entries = by_card.into_iter().map(|(_, entry)| entry).collect();

        deck.index = self.index;
        deck.index.start = Cache::at_start(deck, self.unmet, self.nodes + WIDTH, &self.feet);
    }
}

impl Index {
    fn end_rung(&mut self, threshold: f64) {
        self.rungs.push(Rung {
            threshold,
            edges: self.edges.len() as u32,
            rechecks: self.rechecks.len() as u32,
        });
    }
}
