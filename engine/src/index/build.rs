//! Builds the index: each pool's shelves, and the sections that they form.

use super::gate::{equality, gate};
use super::ladders::Ladders;
use super::layout::{Layout, Placed, SMALL, heaviest, lay_out};
use super::open::BLOCK;
use super::{Cache, Index, NONE, Rack, Shelf, ShelfId, Short, urn};
use crate::PileId;
use crate::deck::{Branch, Compiled, Entry, EntryId, HEAVIEST, Pool};
use crate::expr::{Facts, NodeId, Slot, Stretch};

/// A menu shorter than this is scanned: that is quicker than catching up.
const MIN_INDEXED: usize = 16;

/// Catching up has a cost for each watch, which only a section of some size repays. One ends with
/// its row at the first of these [costs](Ladders::cost), and at any shelf at the second.
const SECTION: [usize; 2] = [1 << 15, 1 << 17];

/// Piles are dealt together, so neighbours share a section while it costs less than this.
const SHARED_SECTION: usize = 1 << 11;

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
            let placed = Vec::from_iter(layout.placed.iter().map(|it| stored[it.written as usize]));
            stored.copy_from_slice(&placed);
            builder.begin(deck, entries.start, is_pile);
            deck.pools[pool].rack = Some(builder.rack(deck, facts, &deck.pools[pool], layout));
        } else {
            deck.pools[pool].is_plain = is_plain(deck, facts, &deck.pools[pool]);
        }
    }
    link_entries(deck);
    builder.finish(deck);
}

fn is_plain(deck: &Compiled, facts: &[Facts], pool: &Pool) -> bool {
    let is_sure = |entry: &Entry| {
        let can_fail = [entry.when, entry.needs].iter().any(|node| facts[node.0 as usize].risky);
        !can_fail && !entry.rolls && deck.arena.fixed(entry.weight).is_some_and(|it| it > 0.0)
    };
    pool.takes_all && !pool.reorders && deck.entries[pool.entries.range()].iter().all(is_sure)
}

/// Tells cards and choices where their entries came to rest.
pub(super) fn link_entries(deck: &mut Compiled) {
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

struct Builder {
    index: Index,
    /// By entry, with every slot below its lowest threshold and every formula false.
    unmet: Vec<u8>,
    ladders: Ladders,
    tests: Vec<(NodeId, bool)>,
    /// The entries of the section being filled, and whether they are a pile's.
    section: Stretch,
    is_pile: bool,
}

impl Builder {
    fn new(entries: usize) -> Self {
        let index = Index { partial: vec![false; entries], ..Index::default() };
        Self {
            index,
            unmet: vec![1; entries + BLOCK],
            ladders: Ladders::default(),
            tests: Vec::new(),
            section: Stretch::default(),
            is_pile: false,
        }
    }

    /// Comes to a pool, whose entries begin here.
    fn begin(&mut self, deck: &Compiled, first: EntryId, is_pile: bool) {
        let are_piles = std::mem::replace(&mut self.is_pile, is_pile) && is_pile;
        if !are_piles || self.section.end != first || self.ladders.cost() >= SHARED_SECTION {
            self.end_section(deck);
            self.section = Stretch { start: first, end: first };
        }
    }

    fn end_section(&mut self, deck: &Compiled) {
        if !self.section.range().is_empty() {
            self.ladders.close(deck, &mut self.index, self.section);
            self.section.start = self.section.end;
        }
    }

    fn rack(&mut self, deck: &Compiled, facts: &[Facts], pool: &Pool, layout: Layout) -> Rack {
        let all = pool.entries;
        let Layout { key, key_values, tiers, placed } = layout;
        let buckets = key_values.len() + 1;
        let mut grid = vec![NONE; (2 * tiers.len() + 1) * buckets];
        for row in placed.chunk_by(|a, b| a.row == b.row) {
            let (place, row_end) = (row[0].row as usize, self.section.end + row.len() as u32);
            let has_urns = place % 2 == 0 && tiers.get(place / 2).is_some_and(|it| it.is_sampled);
            for shelf in row.chunk_by(|a: &Placed, b| a.bucket == b.bucket) {
                grid[place * buckets + shelf[0].bucket as usize] =
                    self.index.shelves.len() as ShelfId;
                let start = self.section.end;
                let entries = Stretch { start, end: start + shelf.len() as u32 };
                (entries.start..entries.end).for_each(|entry| self.entry(deck, facts, entry, key));
                self.shelf(deck, entries, has_urns);
                self.section.end = entries.end;
                if self.ladders.cost() >= SECTION[usize::from(entries.end < row_end)] {
                    self.end_section(deck);
                }
            }
        }
        let mut terms = deck.entries[all.range()].iter().flat_map(|it| [it.when, it.weight]);
        let computes = terms.any(|node| facts[node.0 as usize].computes);
        let is_short = tiers.len() == 1
            && placed.len() <= SMALL
            && !self.index.partial[all.range()].contains(&true);
        // The one tier's rows are the steady and the fickle.
        let row = (0..2).find(|&row| is_short && placed.iter().all(|it| it.row == row));
        let short = row.and_then(|row| Short::new(deck, pool, grid[row as usize], row == 0));
        Rack { key, key_values, tiers, grid, computes, short }
    }

    fn shelf(&mut self, deck: &Compiled, entries: Stretch, has_urn: bool) {
        let (index, mut weight) = (&mut self.index, 0.0);
        if has_urn {
            let in_urn = |at: usize| {
                let fixed = deck.arena.fixed(deck.entries[at].weight);
                fixed.map(|weight| weight.min(HEAVIEST)).unwrap_or_else(|| {
                    index.heaviest.resize(at + 1, 0.0);
                    index.heaviest[at] = heaviest(deck, &deck.entries[at]).unwrap_or_default();
                    index.heaviest[at]
                })
            };
            let weights: Vec<f64> = entries.range().map(in_urn).collect();
            index.urns.resize(entries.end as usize, 0);
            weight = urn::fill(&weights, &mut index.urns[entries.range()]);
        }
        index.shelves.push(Shelf { entries, section: index.sections.len() as u32, weight });
    }

    fn entry(&mut self, deck: &Compiled, facts: &[Facts], entry: EntryId, key: Option<Slot>) {
        let Self { index, unmet, ladders, tests, .. } = self;
        let at = entry as usize;
        index.partial[at] = !gate(deck, facts, deck.entries[at].when, tests);
        // The bucket stands for the entry's first test on the key.
        let keyed = tests
            .iter()
            .position(|&test| equality(deck, test).is_some_and(|(slot, _)| Some(slot) == key));
        keyed.map(|test| tests.remove(test));
        unmet[at] =
            tests.iter().map(|&test| u8::from(!ladders.add(deck, index, entry, test))).sum();
    }

    fn finish(mut self, deck: &mut Compiled) {
        self.end_section(deck);
        let index = &mut self.index;
        index.end_rung(f64::NAN);
        index.watches.iter().for_each(|watch| deck.rules[watch.slot as usize].watched = true);

        let shelved = || {
            let entries = index.shelves.iter().flat_map(|it| it.entries.start..it.entries.end);
            entries.filter_map(|id| Some((deck.entries[id as usize].card?.index(), id)))
        };
        // Each card's stretch is filled from its end, which leaves its start behind.
        let mut starts = vec![0; deck.cards.len() + 1];
        shelved().for_each(|(card, _)| starts[card] += 1);
        (1..starts.len()).for_each(|card| starts[card] += starts[card - 1]);
        let mut entries = vec![0; starts[deck.cards.len()] as usize];
        for (card, entry) in shelved() {
            starts[card] -= 1;
            entries[starts[card] as usize] = entry;
        }
        (index.card_starts, index.card_entries) = (starts, entries);

        deck.index = self.index;
        let mut start = Cache::at_start(deck, self.unmet);
        start.find_sparse(&mut deck.index.sections);
        deck.index.start = start;
    }
}
