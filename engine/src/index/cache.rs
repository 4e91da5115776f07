//! A playthrough's side of the index. It can be rebuilt from the values, and is never saved.

use super::open::{BLOCK, Open, zeros};
use super::{Formula, Index, NONE, Section, ShelfId};
use crate::CardId;
use crate::deck::{Compiled, EntryId};
use crate::expr::{Eval, Slot, Stretch};
use crate::play::Values;

/// The most writes that are remembered. A section further behind looks at all its watches.
const JOURNAL: usize = 1024;

/// One climb takes about as long as copying this many bytes.
const CLIMB_COST: u64 = 512;

/// A section of this many entries or more is large.
const LARGE: usize = 12_000;

/// A large section is sparse if it starts with at most one entry in so many open.
const SPARSE: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// By entry. Counts wrap, so edges may be crossed in any order.
    unmet: Vec<u8>,
    /// By block of counts: 1 only if none of a sparse section's is 0. Empty without such a section.
    shut: Vec<u8>,
    /// By watch: the value last seen, and the highest rung that it had reached.
    marks: Vec<(f64, u32)>,
    /// By formula.
    holds: Vec<bool>,
    /// The slots last written, as a ring whose length is a power of two.
    journal: Vec<Slot>,
    writes: u64,
    /// `writes` when the run began.
    began: u64,
    /// By section: `writes` when it last caught up.
    caught_up: Vec<u64>,
}

crate::wire::bare_record! { Cache { unmet, shut, marks, holds, journal, writes, began, caught_up } }

/// Where the search for a slot begins in a table of `length`, a power of two.
#[inline]
pub(super) fn probe(slot: Slot, length: usize) -> usize {
    // Spread out, or a run of neighbouring slots would make a long search for any other.
    ((u64::from(slot.wrapping_mul(0x9e37_79b9)) * length as u64) >> 32) as usize
}

impl Cache {
    pub(super) fn at_start(deck: &Compiled, unmet: Vec<u8>) -> Self {
        let index = &deck.index;
        let watched = deck.rules.iter().filter(|rule| rule.watched).count();
        let mut cache = Self {
            unmet,
            shut: Vec::new(),
            marks: index.watches.iter().map(|watch| (f64::NAN, watch.foot)).collect(),
            holds: vec![false; index.formulas.len()],
            journal: vec![NONE; watched.next_power_of_two().min(JOURNAL)],
            writes: 0,
            began: 0,
            caught_up: vec![0; index.sections.len()],
        };
        for watch in 0..index.watches.len() {
            if let Some(rungs) = cache.climb(deck, &deck.start, watch, false) {
                cache.cross::<false>(index.edges(rungs), rungs[0] < rungs[1]);
            }
        }
        cache.recheck(deck, &deck.start, &Vec::from_iter(0..index.formulas.len() as u32), false);
        cache
    }

    /// Marks the sections that are sparse as things stand, and begins to follow their blocks.
    pub(super) fn find_sparse(&mut self, sections: &mut [Section]) {
        for section in sections.iter_mut().filter(|it| it.entries.range().len() >= LARGE) {
            let open = self.open_among(section.entries).count();
            section.is_sparse = open * SPARSE <= section.entries.range().len();
        }
        if sections.iter().any(|section| section.is_sparse) {
            let blocks = self.unmet.chunks(BLOCK).map(|block| u8::from(!block.contains(&0)));
            self.shut = blocks.chain([1; BLOCK]).collect();
        }
    }

    /// Whether a cache that was read from a file can be the start of this index.
    pub(super) fn fits(&self, index: &Index, entries: usize) -> bool {
        let is_on_its_ladder = |(&(_, rung), watch): (&(f64, u32), &super::Watch)| {
            (watch.foot..index.rungs.len() as u32 - 1).contains(&rung)
        };
        self.unmet.len() == entries + BLOCK
            && (self.marks.len(), self.holds.len()) == (index.watches.len(), index.formulas.len())
            && self.marks.iter().zip(&index.watches).all(is_on_its_ladder)
            && (self.shut.len() == self.unmet.len().div_ceil(BLOCK) + BLOCK
                || index.sections.iter().all(|section| !section.is_sparse))
            && self.journal.len().is_power_of_two()
            && self.caught_up.len() == index.sections.len()
            && self.caught_up.iter().chain([&self.writes, &self.began]).all(|&it| it == 0)
    }

    /// The values have gone back to the deck's own, and no card rests. To a section that has not
    /// come far these are only more writes; any other is copied afresh.
    pub(crate) fn restart(&mut self, index: &Index) {
        for (section, caught_up) in index.sections.iter().zip(&mut self.caught_up) {
            let (entries, watches) = (section.entries.range(), section.watches.range());
            let bytes = entries.len() + watches.len() * size_of::<(f64, u32)>();
            if caught_up.saturating_sub(self.began) * CLIMB_COST >= bytes as u64 {
                let (start, formulas) = (&index.start, section.formulas.range());
                if section.is_sparse {
                    // A block at either end may be another section's too.
                    let blocks = entries.start / BLOCK..entries.end.div_ceil(BLOCK);
                    let shut = self.shut[blocks.clone()].iter_mut().zip(&start.shut[blocks]);
                    shut.for_each(|(now, at_start)| *now &= at_start);
                }
                self.unmet[entries.clone()].copy_from_slice(&start.unmet[entries]);
                self.marks[watches.clone()].copy_from_slice(&start.marks[watches]);
                self.holds[formulas.clone()].copy_from_slice(&start.holds[formulas]);
                *caught_up = self.writes;
            }
        }
        self.began = self.writes;
    }

    /// Notes that a watched slot has changed.
    #[inline]
    pub(crate) fn wrote(&mut self, slot: Slot) {
        let at = self.writes as usize & (self.journal.len() - 1);
        self.journal[at] = slot;
        self.writes += 1;
    }

    /// Shuts a card's entries while it is discarded or cooling down, or opens them again.
    pub(crate) fn rest(&mut self, index: &Index, card: CardId, resting: bool) {
        let starts = &index.card_starts[card.index()..];
        for &entry in &index.card_entries[starts[0] as usize..starts[1] as usize] {
            self.hold(entry, resting);
        }
    }

    /// Gives an entry one more reason to be shut, or takes that away.
    #[inline]
    pub(crate) fn hold(&mut self, entry: EntryId, is_held: bool) {
        let unmet = &mut self.unmet[entry as usize];
        *unmet = unmet.wrapping_add(2 * u8::from(is_held)).wrapping_sub(1);
        if let Some(shut) = self.shut.get_mut(entry as usize / BLOCK) {
            *shut &= u8::from(*unmet != 0);
        }
    }

    /// Whether an entry is open. Its shelf must have caught up.
    #[inline]
    pub(crate) fn is_open(&self, entry: EntryId) -> bool {
        self.unmet[entry as usize] == 0
    }

    /// The open entries of a shelf that has caught up.
    #[inline]
    pub(crate) fn open(&self, index: &Index, shelf: ShelfId) -> Open<'_> {
        self.open_among(index.shelves[shelf as usize].entries)
    }

    /// The same for a part of one.
    #[inline]
    pub(crate) fn open_among(&self, entries: Stretch) -> Open<'_> {
        Open::new(&self.unmet, entries)
    }

    /// Puts the same in `open`, passing over the blocks that are known to be shut.
    pub(crate) fn list(&mut self, index: &Index, shelf: ShelfId, open: &mut Vec<EntryId>) {
        open.clear();
        if !index.is_sparse(shelf) {
            return open.extend(self.open(index, shelf));
        }
        let entries = index.shelves[shelf as usize].entries.range();
        let mut blocks = Stretch::new(entries.start / BLOCK, entries.end.div_ceil(BLOCK));
        while let Some(block) = Open::new(&self.shut, blocks).next() {
            let first = block as usize * BLOCK;
            let (start, end) = (first.max(entries.start), (first + BLOCK).min(entries.end));
            match self.open_bits(first as EntryId) {
                0 => self.shut[block as usize] = 1,
                _ => open.extend(self.open_among(Stretch::new(start, end))),
            }
            blocks.start = block + 1;
        }
    }

    /// A bit for each that is open among the 64 entries from `first` on.
    #[inline]
    pub(crate) fn open_bits(&self, first: EntryId) -> u64 {
        self.unmet[first as usize..].first_chunk().map_or(0, zeros)
    }

    /// The counts of a shelf that has caught up, and then at least 64 more that mean nothing.
    #[inline]
    pub(crate) fn counts(&self, index: &Index, shelf: ShelfId) -> &[u8] {
        &self.unmet[index.shelves[shelf as usize].entries.start as usize..]
    }

    /// Brings a shelf up to date with the values.
    #[inline]
    pub(crate) fn catch_up(&mut self, deck: &Compiled, values: &Values, shelf: ShelfId) {
        let section = deck.index.shelves[shelf as usize].section as usize;
        if self.caught_up[section] != self.writes {
            self.catch_up_section(deck, values, section);
        }
    }

    fn catch_up_section(&mut self, deck: &Compiled, values: &Values, section: usize) {
        let since = std::mem::replace(&mut self.caught_up[section], self.writes);
        let (index, section) = (&deck.index, &deck.index.sections[section]);
        if section.entries.range().len() >= LARGE {
            return self.catch_up_large(deck, values, section, since);
        }
        self.each_watch(index, section, since, |cache, watch| {
            if let Some(rungs) = cache.climb(deck, values, watch, false) {
                cache.cross::<false>(index.edges(rungs), rungs[0] < rungs[1]);
            }
        });
    }

    /// A large section's edges are far off in memory, so those of several climbs are fetched at once.
    #[inline(never)]
    fn catch_up_large(&mut self, deck: &Compiled, values: &Values, section: &Section, since: u64) {
        let (index, mut climbs, mut count) = (&deck.index, [[0; 2]; 32], 0);
        let cross_all = |cache: &mut Self, climbs: &[[u32; 2]]| {
            let ends = |&rungs: &[u32; 2]| {
                let edges = index.edges(rungs);
                edges.first().zip(edges.last()).map_or(0, |(first, last)| first ^ last)
            };
            std::hint::black_box(climbs.iter().map(ends).fold(0, |all, ends| all ^ ends));
            for &rungs in climbs {
                cache.cross_in(section.is_sparse, index.edges(rungs), rungs[0] < rungs[1]);
            }
        };
        self.each_watch(index, section, since, |cache, watch| {
            if let Some(rungs) = cache.climb(deck, values, watch, section.is_sparse) {
                climbs[count] = rungs;
                count = (count + 1) % climbs.len();
                if count == 0 {
                    cross_all(cache, &climbs);
                }
            }
        });
        cross_all(self, &climbs[..count]);
    }

    /// Visits at least those of a section's watches whose slot has been written since then.
    #[inline(always)]
    fn each_watch(
        &mut self,
        index: &Index,
        section: &Section,
        since: u64,
        mut visit: impl FnMut(&mut Self, usize),
    ) {
        let (watches, table) = (section.watches.range(), &index.lookup[section.lookup.range()]);
        let is_far_behind = self.writes - since > watches.len().min(self.journal.len()) as u64;
        let steps = if is_far_behind { watches.len() } else { (self.writes - since) as usize };
        for step in 0..steps {
            let mut watch = watches.start + step;
            if !is_far_behind {
                let slot =
                    self.journal[(since as usize).wrapping_add(step) & (self.journal.len() - 1)];
                let mut at = probe(slot, table.len());
                while table[at].0 != slot && table[at].0 != NONE {
                    at = (at + 1) & (table.len() - 1);
                }
                if table[at].0 != slot {
                    continue;
                }
                watch = table[at].1 as usize;
            }
            visit(self, watch);
        }
    }

    /// Moves one watch to its slot's value, and its formulas with it. Gives the rungs that it went
    /// from and to, if they differ. The edges between them are yet to be crossed.
    ///
    /// Text, and a derived quality that failed, read as NaN. That differs from every value seen, so
    /// their formulas are evaluated again, and it passes no rung.
    #[inline(always)]
    fn climb(
        &mut self,
        deck: &Compiled,
        values: &Values,
        at: usize,
        is_sparse: bool,
    ) -> Option<[u32; 2]> {
        let (index, watch) = (&deck.index, &deck.index.watches[at]);
        let value = values.numbers[watch.slot as usize];
        let (seen, from) = self.marks[at];
        if value == seen {
            return None;
        }
        let mut to = from;
        if watch.steps > 0 && !value.is_nan() {
            to = watch.foot + ((value - watch.ground) as u32).min(watch.steps);
        } else {
            while index.rungs[to as usize + 1].threshold <= value {
                to += 1;
            }
            while index.rungs[to as usize].threshold > value {
                to -= 1;
            }
        }
        self.marks[at] = (value, to);
        if !index.formulas.is_empty() {
            let [low, high] = [to.min(from), to.max(from)].map(|it| &index.rungs[it as usize]);
            let rechecks = &index.rechecks[low.rechecks as usize..high.rechecks as usize];
            for formulas in [rechecks, &index.readers[watch.readers.range()]] {
                if !formulas.is_empty() {
                    self.recheck(deck, values, formulas, is_sparse);
                }
            }
        }
        (from != to).then_some([from, to])
    }

    #[inline(always)]
    fn cross_in(&mut self, is_sparse: bool, edges: &[u32], is_rising: bool) {
        match is_sparse {
            true => self.cross::<true>(edges, is_rising),
            false => self.cross::<false>(edges, is_rising),
        }
    }

    #[inline(always)]
    fn cross<const IS_SPARSE: bool>(&mut self, edges: &[u32], is_rising: bool) {
        let (unmet, shut) = (&mut self.unmet[..], &mut self.shut[..]);
        for &edge in edges {
            let (entry, fails) = (edge as usize >> 1, edge as u8 & 1 ^ u8::from(!is_rising));
            unmet[entry] = unmet[entry].wrapping_add(2 * fails).wrapping_sub(1);
            if IS_SPARSE && unmet[entry] == 0 {
                shut[entry / BLOCK] = 0;
            }
        }
    }

    #[inline(never)]
    fn recheck(&mut self, deck: &Compiled, values: &Values, formulas: &[u32], is_sparse: bool) {
        for &formula in formulas {
            let Formula { node, pair, followers } = deck.index.formulas[formula as usize];
            // Only huge values can make this fail, and then a deal does without the index.
            let holds = match pair {
                Some((a, op, b)) => {
                    op.holds(values.numbers[a as usize], values.numbers[b as usize])
                }
                None => Eval::new(deck, values).holds(node) == Ok(true),
            };
            if std::mem::replace(&mut self.holds[formula as usize], holds) != holds {
                self.cross_in(is_sparse, &deck.index.followers[followers.range()], holds);
            }
        }
    }
}

impl Index {
    /// Those between two rungs of one ladder.
    #[inline(always)]
    fn edges(&self, [from, to]: [u32; 2]) -> &[u32] {
        let [low, high] = [to.min(from), to.max(from)].map(|it| self.rungs[it as usize].edges);
        &self.edges[low as usize..high as usize]
    }
}
