//! The index within a compiled deck's file, since building it takes longer than loading all else.
//!
//! Unlike the tables it is not promised: a file with another [`LAYOUT`] has its index built afresh.

use super::build::{build, link_entries};
use super::gate::pair;
use super::{Formula, Index, NONE, Rack, Rung, Section, Shelf, Short, Tier, Watch, urn};
use crate::compact;
use crate::deck::Compiled;
use crate::expr::Facts;
use crate::file::Sizes;
use crate::wire::{Reader, Stored, Within, Writer, bare_record, record};

/// Raise it with any change to what the index holds, or to how it is built or written.
const LAYOUT: u32 = 1;

bare_record! {
    Index {
        shelves, sections, watches, lookup, rungs, edges, rechecks, readers, formulas, followers,
        urns, heaviest, partial, card_starts, card_entries < entries, start,
    }
}
bare_record! { Rack { key < slots, key_values, tiers, grid, computes, short } }
bare_record! { Tier { ceiling, is_sampled, is_taken_whole } }
bare_record! { Shelf { entries < entries, section, weight } }
bare_record! { Section { entries < entries, watches, formulas, lookup, is_sparse } }
bare_record! { Watch { slot < slots, foot, steps, ground, readers } }
bare_record! { Rung { threshold, edges, rechecks } }
record! { Formula { node, followers } derived { pair } }

pub(crate) fn store(deck: &Compiled) -> Vec<u8> {
    let mut to = Writer::default();
    LAYOUT.put(&mut to);
    for pool in &deck.pools {
        pool.rack.put(&mut to);
        pool.is_plain.put(&mut to);
    }
    deck.index.put(&mut to);
    to.finish()
}

/// Gives a deck that has only its tables its index. `None` if the stored one does not fit them.
pub(crate) fn restore(deck: &mut Compiled, stream: &[u8]) -> Option<()> {
    let is_ours = |mut from| (u32::get(&mut from) == Some(LAYOUT)).then_some(from);
    let Some(mut from) = Reader::new(stream).and_then(is_ours) else { return rebuild(deck) };
    from.sizes = Sizes::of(deck);
    for pool in &mut deck.pools {
        (pool.rack, pool.is_plain) = Stored::get(&mut from)?;
    }
    let mut index = from.only().filter(|index: &Index| index.fits(deck))?;
    index.formulas.iter_mut().for_each(|formula| formula.pair = pair(deck, formula.node));
    deck.index = index;
    deck.index.watches.iter().for_each(|watch| deck.rules[watch.slot as usize].watched = true);
    link_entries(deck);
    Some(())
}

/// The entries lie as some other layout left them, so they first go back to the order written.
fn rebuild(deck: &mut Compiled) -> Option<()> {
    for pool in &deck.pools {
        let entries = &mut deck.entries[pool.entries.range()];
        compact::sort_distinct(entries, |a, b| a.written.cmp(&b.written));
        entries.iter().zip(0..).all(|(entry, at)| entry.written == at).then_some(())?;
    }
    build(deck, &Facts::of_all(deck));
    Some(())
}

fn size<T>(table: &[T]) -> u32 {
    table.len() as u32
}

impl Index {
    /// Whether all that points somewhere lands within its table.
    fn fits(&self, deck: &Compiled) -> bool {
        let (edges, formulas) = (size(&deck.entries).saturating_mul(2), size(&self.formulas));
        let is_rising =
            |[low, high]: &[Rung; 2]| low.edges <= high.edges && low.rechecks <= high.rechecks;
        let is_last = |rung: &Rung| {
            let ends = (size(&self.edges), size(&self.rechecks));
            rung.threshold.is_nan() && (rung.edges, rung.rechecks) == ends
        };
        let watch_fits = |watch: &Watch| {
            watch.foot.saturating_add(watch.steps) < size(&self.rungs) - 1
                && self.rungs[watch.foot as usize].threshold.is_nan()
                && watch.readers.is_within(size(&self.readers))
        };
        self.edges.is_within(edges)
            && self.followers.is_within(edges)
            && self.rechecks.is_within(formulas)
            && self.readers.is_within(formulas)
            && self.formulas.iter().all(|it| it.followers.is_within(size(&self.followers)))
            && self.rungs.array_windows().all(is_rising)
            && self.rungs.last().is_some_and(is_last)
            && self.watches.iter().all(watch_fits)
            && self.sections.iter().all(|section| self.section_fits(section))
            && self.shelves.iter().all(|shelf| shelf.section < size(&self.sections))
            && self.partial.len() == deck.entries.len()
            && self.card_starts.len() == deck.cards.len() + 1
            && self.card_starts.is_sorted()
            && self.card_starts.last() == Some(&size(&self.card_entries))
            && self.start.fits(self, deck.entries.len())
            && deck.pools.iter().all(|pool| pool.rack.iter().all(|it| self.rack_fits(it, pool)))
            && deck.piles.iter().all(|pile| deck.pools[pile.pool as usize].rack.is_some())
    }

    fn section_fits(&self, section: &Section) -> bool {
        let watches = size(&self.watches);
        let can_be_probed = |table: &[(u32, u32)]| {
            table.len().is_power_of_two()
                && table.iter().any(|&(slot, _)| slot == NONE)
                && table.iter().all(|&(slot, watch)| slot == NONE || watch < watches)
        };
        section.watches.is_within(watches)
            && section.formulas.is_within(size(&self.formulas))
            && self.lookup.get(section.lookup.range()).is_some_and(can_be_probed)
    }

    fn rack_fits(&self, rack: &Rack, pool: &crate::deck::Pool) -> bool {
        let buckets = rack.key_values.len() + 1;
        let shelf_fits = |(place, &shelf): (usize, &u32)| {
            let Some(&Shelf { entries, .. }) = self.shelves.get(shelf as usize) else {
                return shelf == NONE;
            };
            let row = place / buckets;
            let has_urn =
                row.is_multiple_of(2) && rack.tiers.get(row / 2).is_some_and(|it| it.is_sampled);
            pool.entries.start <= entries.start
                && entries.start < entries.end
                && entries.end <= pool.entries.end
                && (!has_urn || self.urns.get(entries.range()).is_some_and(urn::is_closed))
        };
        let short_fits = |short: &Short| {
            let shelf = rack.grid.get(usize::from(!short.is_steady));
            short.shelf != NONE && shelf == Some(&short.shelf) && short.fits(pool)
        };
        Some(rack.grid.len()) == (2 * rack.tiers.len() + 1).checked_mul(buckets)
            && rack.grid.iter().enumerate().all(shelf_fits)
            && rack.short.iter().all(short_fits)
    }
}
