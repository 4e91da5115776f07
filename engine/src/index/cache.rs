//! A playthrough's side of the index. It can be rebuilt from the values, and is never saved.

use super::open::{BLOCK, Open, zeros};
use super::{Formula, Index, NONE, ShelfId};
use crate::CardId;
use crate::deck::{Compiled, EntryId};
use crate::expr::{Eval, Slot};
use crate::play::Values;

/// The most writes that are remembered. A section further behind looks at all its watches.
const JOURNAL: usize = 1024;

/// One climb takes about as long as copying this many bytes.
const CLIMB_COST: u64 = 512;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// By entry. Counts wrap, so edges may be crossed in any order.
    unmet: Vec<u8>,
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

crate::wire::bare_record! { Cache { unmet, marks, holds, journal, writes, began, caught_up } }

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
            marks: index.watches.iter().map(|watch| (f64::NAN, watch.foot)).collect(),
            holds: vec![false; index.formulas.len()],
            journal: vec![NONE; watched.next_power_of_two().min(JOURNAL)],
            writes: 0,
            began: 0,
            caught_up: vec![0; index.sections.len()],
        };
        (0..index.watches.len()).for_each(|watch| cache.climb(deck, &deck.start, watch));
        (0..index.formulas.len() as u32)
            .for_each(|formula| cache.recheck(deck, &deck.start, formula));
        cache
    }

    /// Whether a cache that was read from a file can be the start of this index.
    pub(super) fn fits(&self, index: &Index, entries: usize) -> bool {
        let is_on_its_ladder = |(&(_, rung), watch): (&(f64, u32), &super::Watch)| {
            (watch.foot..index.rungs.len() as u32 - 1).contains(&rung)
        };
        self.unmet.len() == entries + BLOCK
            && (self.marks.len(), self.holds.len()) == (index.watches.len(), index.formulas.len())
            && self.marks.iter().zip(&index.watches).all(is_on_its_ladder)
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
    }

    /// Whether an entry is open. Its shelf must have caught up.
    #[inline]
    pub(crate) fn is_open(&self, entry: EntryId) -> bool {
        self.unmet[entry as usize] == 0
    }

    /// The open entries of a shelf that has caught up.
    #[inline]
    pub(crate) fn open(&self, index: &Index, shelf: ShelfId) -> Open<'_> {
        Open::new(&self.unmet, index.shelves[shelf as usize].entries)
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
        let section = &deck.index.sections[section];
        let watches = section.watches.range();
        if self.writes - since > watches.len().min(self.journal.len()) as u64 {
            return watches.for_each(|watch| self.climb(deck, values, watch));
        }
        let table = &deck.index.lookup[section.lookup.range()];
        for write in since..self.writes {
            let slot = self.journal[write as usize & (self.journal.len() - 1)];
            let mut at = probe(slot, table.len());
            while table[at].0 != slot && table[at].0 != NONE {
                at = (at + 1) & (table.len() - 1);
            }
            if table[at].0 == slot {
                self.climb(deck, values, table[at].1 as usize);
            }
        }
    }

    /// Moves one watch to its slot's value, past the tests in between.
    ///
    /// Text, and a derived quality that failed, read as NaN. That differs from every value seen, so
    /// their formulas are evaluated again, and it passes no rung.
    #[inline(always)]
    fn climb(&mut self, deck: &Compiled, values: &Values, at: usize) {
        let (index, watch) = (&deck.index, &deck.index.watches[at]);
        let value = values.numbers[watch.slot as usize];
        let (seen, from) = self.marks[at];
        if value == seen {
            return;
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

        let (low, high) =
            (&index.rungs[to.min(from) as usize], &index.rungs[to.max(from) as usize]);
        self.cross(&index.edges[low.edges as usize..high.edges as usize], to > from);
        if !index.formulas.is_empty() {
            let rechecks = &index.rechecks[low.rechecks as usize..high.rechecks as usize];
            for formulas in [rechecks, &index.readers[watch.readers.range()]] {
                formulas.iter().for_each(|&formula| self.recheck(deck, values, formula));
            }
        }
    }

    #[inline]
    fn cross(&mut self, edges: &[u32], is_rising: bool) {
        let unmet = &mut self.unmet[..];
        for &edge in edges {
            let (count, fails) =
                (&mut unmet[edge as usize >> 1], edge as u8 & 1 ^ u8::from(!is_rising));
            *count = count.wrapping_add(2 * fails).wrapping_sub(1);
        }
    }

    fn recheck(&mut self, deck: &Compiled, values: &Values, formula: u32) {
        let Formula { node, followers } = deck.index.formulas[formula as usize];
        // Only huge values can make this fail, and then a deal does without the index.
        let holds = Eval::new(deck, values).holds(node) == Ok(true);
        if std::mem::replace(&mut self.holds[formula as usize], holds) != holds {
            self.cross(&deck.index.followers[followers.range()], holds);
        }
    }
}
