//! A playthrough's side of the index. It can be rebuilt from the values, and is never saved.

use super::tree::Leaves;
use super::{Formula, Index, NONE, ShelfId};
use crate::CardId;
use crate::deck::{Compiled, EntryId, Rank};
use crate::expr::{Eval, Slot};
use crate::play::{Host, Quiet, Values};

/// The most writes that are remembered. A section further behind looks at all its watches.
const JOURNAL: usize = 1024;

/// How many edges are counted before their flips are settled.
const BATCH: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// By entry.
    unmet: Vec<u8>,
    sums: Vec<u64>,
    /// By watch: the value last seen, and the highest rung that it had reached.
    marks: Vec<(f64, u32)>,
    /// By formula.
    met: Vec<bool>,
    /// The slots last written, as a ring whose length is a power of two.
    journal: Vec<Slot>,
    writes: u64,
    /// By section: `writes` when it last caught up.
    caught_up: Vec<u64>,
}

/// The open entries of the best rank on a rack's shelves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Front {
    pub(crate) rank: Rank,
    /// The shelves that hold them, with their units.
    shelves: [(ShelfId, u64); 2],
}

impl Front {
    #[inline]
    pub(crate) fn units(&self) -> u64 {
        self.shelves[0].1 + self.shelves[1].1
    }
}

/// Where the search for a slot begins in a table of `length`, a power of two.
#[inline]
pub(super) fn probe(slot: Slot, length: usize) -> usize {
    // Spread out, or a run of neighbouring slots would make a long search for any other.
    ((u64::from(slot.wrapping_mul(0x9e37_79b9)) * length as u64) >> 32) as usize
}

impl Cache {
    pub(super) fn at_start(deck: &Compiled, unmet: Vec<u8>, nodes: usize, feet: &[u32]) -> Self {
        let index = &deck.index;
        let watched = deck.rules.iter().filter(|rule| rule.watched).count();
        let mut cache = Self {
            unmet,
            sums: vec![0; nodes],
            marks: feet.iter().map(|&foot| (f64::NAN, foot)).collect(),
            met: vec![false; index.formulas.len()],
            journal: vec![NONE; watched.next_power_of_two().min(JOURNAL)],
            writes: 0,
            caught_up: vec![0; index.sections.len()],
        };
        for (entry, &shelf) in (0..).zip(&index.shelf_of) {
            if shelf != NONE && cache.unmet[entry as usize] == 0 {
                cache.flip(deck, entry, true, &mut Quiet);
            }
        }
        (0..index.watches.len())
            .for_each(|watch| cache.climb(deck, &deck.start, watch, &mut Quiet));
        (0..index.formulas.len() as u32)
            .for_each(|formula| cache.recheck(deck, &deck.start, formula, &mut Quiet));
        cache
    }

    /// Notes that a watched slot has changed.
    #[inline]
    pub(crate) fn wrote(&mut self, slot: Slot) {
        let at = self.writes as usize & (self.journal.len() - 1);
        self.journal[at] = slot;
        self.writes += 1;
    }

    /// Shuts a card's entries while it is discarded or cooling down, or opens them again.
    pub(crate) fn rest<H: Host>(
        &mut self,
        deck: &Compiled,
        card: CardId,
        resting: bool,
        host: &mut H,
    ) {
        let starts = &deck.index.card_starts[card.index()..];
        for &entry in &deck.index.card_entries[starts[0] as usize..starts[1] as usize] {
            self.count(deck, entry, resting, host);
        }
    }

    /// Brings a shelf up to date with the values.
    #[inline]
    pub(crate) fn catch_up<H: Host>(
        &mut self,
        deck: &Compiled,
        values: &Values,
        shelf: ShelfId,
        host: &mut H,
    ) {
        let section = deck.index.shelves[shelf as usize].section as usize;
        if self.caught_up[section] != self.writes {
            self.catch_up_section(deck, values, section, host);
        }
    }

    fn catch_up_section<H: Host>(
        &mut self,
        deck: &Compiled,
        values: &Values,
        section: usize,
        host: &mut H,
    ) {
        let since = std::mem::replace(&mut self.caught_up[section], self.writes);
        let section = &deck.index.sections[section];
        let watches = section.watches.range();
        if self.writes - since > watches.len().min(self.journal.len()) as u64 {
            return watches.for_each(|watch| self.climb(deck, values, watch, host));
        }
        let table = &deck.index.lookup[section.lookup.range()];
        for write in since..self.writes {
            let slot = self.journal[write as usize & (self.journal.len() - 1)];
            let mut at = probe(slot, table.len());
            while table[at].0 != slot && table[at].0 != NONE {
                at = (at + 1) & (table.len() - 1);
            }
            if table[at].0 == slot {
                self.climb(deck, values, table[at].1 as usize, host);
            }
        }
    }

    /// Moves one watch to its slot's value, past the tests in between.
    ///
    /// Text, and a derived quality that failed, read as NaN. That differs from every value seen, so
    /// their formulas are evaluated again, and it passes no rung.
    #[inline]
    fn climb<H: Host>(&mut self, deck: &Compiled, values: &Values, watch: usize, host: &mut H) {
        let index = &deck.index;
        let value = values.numbers[index.watches[watch].slot as usize];
        let (seen, from) = self.marks[watch];
        if value == seen {
            return;
        }
        let mut to = from as usize;
        while index.rungs[to + 1].threshold <= value {
            to += 1;
        }
        while index.rungs[to].threshold > value {
            to -= 1;
        }
        self.marks[watch] = (value, to as u32);

        let rising = to > from as usize;
        let (low, high) = (index.rungs[to.min(from as usize)], index.rungs[to.max(from as usize)]);
        let edges = &index.edges[low.edges as usize..high.edges as usize];
        // In the order passed, so that no count goes below zero on the way.
        if rising {
            edges.chunks(BATCH).for_each(|edges| self.cross(deck, edges.iter().copied(), host));
        } else {
            edges
                .rchunks(BATCH)
                .for_each(|edges| self.cross(deck, edges.iter().rev().map(|edge| edge ^ 1), host));
        }
        if !index.formulas.is_empty() {
            let rechecks = &index.rechecks[low.rechecks as usize..high.rechecks as usize];
            for &formula in
                rechecks.iter().chain(&index.readers[index.watches[watch].readers.range()])
            {
                self.recheck(deck, values, formula, host);
            }
        }
    }

    /// Counts a batch of edges. Which of them flip cannot be predicted, so those are listed without
    /// a branch and settled afterwards.
    #[inline]
    fn cross<H: Host>(&mut self, deck: &Compiled, edges: impl Iterator<Item = u32>, host: &mut H) {
        let (mut flips, mut count) = ([0; BATCH], 0);
        for edge in edges {
            let (unmet, more) = (&mut self.unmet[edge as usize >> 1], edge as u8 & 1);
            flips[count % BATCH] = edge;
            count += usize::from(*unmet == 1 - more);
            *unmet = *unmet + 2 * more - 1;
        }
        flips[..count].iter().for_each(|&edge| self.flip(deck, edge >> 1, edge & 1 == 0, host));
    }

    fn recheck<H: Host>(&mut self, deck: &Compiled, values: &Values, formula: u32, host: &mut H) {
        let Formula { node, wanted, entry } = deck.index.formulas[formula as usize];
        // Only huge values can make this fail, and then the deal finds the failure for itself.
        let met = Eval::new(deck, values).holds(node) == Ok(wanted);
        if std::mem::replace(&mut self.met[formula as usize], met) != met {
            self.count(deck, entry, !met, host);
        }
    }

    /// Gives an entry one more unmet test, or one fewer.
    #[inline]
    fn count<H: Host>(&mut self, deck: &Compiled, entry: EntryId, more: bool, host: &mut H) {
        let unmet = &mut self.unmet[entry as usize];
        let flips = *unmet == u8::from(!more);
        *unmet = *unmet + 2 * u8::from(more) - 1;
        if flips {
            self.flip(deck, entry, !more, host);
        }
    }

    #[inline]
    fn flip<H: Host>(&mut self, deck: &Compiled, entry: EntryId, open: bool, host: &mut H) {
        let id = deck.index.shelf_of[entry as usize];
        let (shelf, units) = (&deck.index.shelves[id as usize], deck.index.units[entry as usize]);
        shelf.tree.add(&mut self.sums, entry, if open { units } else { units.wrapping_neg() });
        if H::TALLIES && !shelf.loose {
            host.flipped(id, entry);
        }
    }

    #[inline]
    fn leaves<'a>(&'a self, index: &'a Index) -> Leaves<'a> {
        Leaves { sums: &self.sums, unmet: &self.unmet, units: &index.units }
    }

    /// Adds a shelf's open entries to `open`.
    pub(crate) fn open(&self, index: &Index, shelf: ShelfId, open: &mut Vec<EntryId>) {
        index.shelves[shelf as usize].tree.open(self.leaves(index), open);
    }

    /// Tells the host of every steady entry that is open, as if it had just flipped.
    pub(crate) fn introduce<H: Host>(&self, index: &Index, host: &mut H) {
        for (id, shelf) in (0..).zip(&index.shelves).filter(|(_, shelf)| !shelf.loose) {
            let open = shelf.tree.entries.range().filter(|&entry| self.unmet[entry] == 0);
            open.for_each(|entry| host.flipped(id, entry as EntryId));
        }
    }

    /// The best rank that is open in one tier.
    #[inline]
    pub(crate) fn front<H: Host>(
        &mut self,
        deck: &Compiled,
        values: &Values,
        shelves: impl Iterator<Item = ShelfId>,
        host: &mut H,
    ) -> Option<Front> {
        let mut front: Option<Front> = None;
        for id in shelves {
            self.catch_up(deck, values, id, host);
            let shelf = &deck.index.shelves[id as usize];
            let (rank, units) = match (shelf.tree.total(&self.sums), shelf.rank) {
                (0, _) => continue,
                (units, Some(rank)) => (rank, units),
                (_, None) => {
                    let leaves = self.leaves(&deck.index);
                    let first = shelf.tree.find(leaves, 0);
                    let rest = &deck.entries[first as usize..shelf.tree.entries.end as usize];
                    let count = rest.partition_point(|entry| entry.rank == rest[0].rank);
                    (rest[0].rank, shelf.tree.before(leaves, first + count as u32))
                }
            };
            match &mut front {
                Some(front) if front.rank == rank => front.shelves[1] = (id, units),
                Some(front) if front.rank > rank => {}
                _ => front = Some(Front { rank, shelves: [(id, units), (id, 0)] }),
            }
        }
        front
    }

    /// Takes the entry at `point`, which is below the front's units. It must be [put back](Self::put_back).
    #[inline]
    pub(crate) fn draw(&mut self, index: &Index, front: &mut Front, point: u64) -> EntryId {
        let side = usize::from(point >= front.shelves[0].1);
        let point = point - front.shelves[0].1 * side as u64;
        let (shelf, left) = &mut front.shelves[side];
        let tree = &index.shelves[*shelf as usize].tree;
        let entry = tree.find(self.leaves(index), point);
        let units = index.units[entry as usize];
        self.unmet[entry as usize] = 1;
        tree.add(&mut self.sums, entry, units.wrapping_neg());
        *left -= units;
        entry
    }

    /// Keeps an entry out of the draw, without telling the host. Its shelf must have caught up.
    pub(crate) fn set_aside(&mut self, deck: &Compiled, entry: EntryId) {
        self.count(deck, entry, true, &mut Quiet);
    }

    /// Undoes [`Self::draw`] or [`Self::set_aside`].
    #[inline]
    pub(crate) fn put_back(&mut self, deck: &Compiled, entry: EntryId) {
        self.count(deck, entry, false, &mut Quiet);
    }
}
