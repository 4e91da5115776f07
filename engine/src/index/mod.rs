//! The incremental index, which makes a deal cost what has changed and not the size of the pool.
//!
//! Each entry has a count of its unmet tests, and is *open* at zero. A pool's entries are sorted
//! into **tiers** of rank and then into buckets, by the quality most often tested for equality.
//! One bucket of one tier is a **shelf**, with a tree of sums over its open weights. A deal looks
//! at two shelves a tier: the one for that quality's value, and the one that does not test it.
//!
//! Neighbouring shelves form a **section**, which catches up with the playthrough only when a deal
//! needs it. A section has a **watch** on each slot that it reads: a ladder of the thresholds at
//! which some test changes. Catching up climbs each ladder from the old value to the new.
//!
//! An entry whose rank or weight is not fixed is **loose**. The index keeps its tests all the same,
//! and a deal works out the rest for those that are open.

mod build;
mod cache;
mod gate;
mod layout;
mod tree;

pub(crate) use build::build;
pub(crate) use cache::{Cache, Front};
pub(crate) use tree::Tree;

use crate::deck::{EntryId, Rank};
use crate::expr::{NodeId, Slot, Stretch};

/// The place of a shelf in the index.
pub type ShelfId = u32;

const NONE: u32 = u32::MAX;

/// The part of the index that never changes.
#[derive(Debug, Default)]
pub struct Index {
    pub(crate) shelves: Vec<Shelf>,
    sections: Vec<Section>,
    watches: Vec<Watch>,
    /// Each section's table from slot to watch, with linear probing.
    lookup: Vec<(Slot, u32)>,
    rungs: Vec<Rung>,
    /// An entry, doubled, plus one if rising past the rung makes its test fail.
    edges: Vec<u32>,
    /// Places in `formulas`, for rungs.
    rechecks: Vec<u32>,
    /// Places in `formulas`, for watches.
    readers: Vec<u32>,
    formulas: Vec<Formula>,
    /// By entry.
    shelf_of: Vec<ShelfId>,
    /// By entry: its weight as a whole number of its rack's units, or 1 if it is loose.
    units: Vec<u64>,
    /// By entry: the index keeps only some of its tests.
    pub(crate) partial: Vec<bool>,
    /// The entries of card n are `card_entries[card_starts[n]..card_starts[n + 1]]`.
    card_starts: Vec<u32>,
    card_entries: Vec<EntryId>,
    /// The cache as it stands for the deck's starting values.
    pub(crate) start: Cache,
}

impl Index {
    /// The shelf of an entry that has one.
    pub fn shelf_of(&self, entry: EntryId) -> ShelfId {
        self.shelf_of[entry as usize]
    }

    /// How many shelves there are.
    pub fn shelf_count(&self) -> usize {
        self.shelves.len()
    }
}

/// One pool's shelves.
#[derive(Debug)]
pub struct Rack {
    /// The slot that picks a bucket.
    key: Option<Slot>,
    /// The value of each bucket after the first, rising.
    key_values: Vec<f64>,
    /// Tiers of steady entries, best first. One more follows, of loose ones.
    pub(crate) tiers: usize,
    /// The shelf of each bucket, tier by tier.
    grid: Vec<ShelfId>,
    /// The weight of one unit: a power of two, so that whole weights stay exact.
    pub(crate) unit: f64,
    /// Some test does arithmetic, and so could fail on huge values without the index seeing it.
    pub(crate) computes: bool,
}

impl Rack {
    /// The bucket that the playthrough's values select, beside bucket 0.
    #[inline]
    pub(crate) fn bucket(&self, numbers: &[f64]) -> Option<usize> {
        let value = numbers[self.key? as usize];
        // A listed value is usually its own place.
        let place = match self.key_values.get(value as usize) {
            Some(&found) if found == value => value as usize,
            _ => self.key_values.partition_point(|&known| known < value),
        };
        (self.key_values.get(place) == Some(&value)).then_some(place + 1)
    }

    /// The shelves of a tier that can hold anything eligible.
    #[inline]
    pub(crate) fn shelves(
        &self,
        tier: usize,
        bucket: Option<usize>,
    ) -> impl Iterator<Item = ShelfId> + use<> {
        let row = tier * (self.key_values.len() + 1);
        [self.grid[row], bucket.map_or(NONE, |bucket| self.grid[row + bucket])]
            .into_iter()
            .filter(|&shelf| shelf != NONE)
    }
}

#[derive(Debug)]
pub(crate) struct Shelf {
    tree: Tree,
    section: u32,
    /// Set when all its entries have this rank.
    rank: Option<Rank>,
    loose: bool,
}

#[derive(Debug)]
struct Section {
    watches: Stretch,
    /// A power of two long, and never full.
    lookup: Stretch,
}

#[derive(Debug)]
struct Watch {
    slot: Slot,
    /// Formulas that any change of the slot may flip.
    readers: Stretch,
}

/// A value at which some tests change. Each ladder lies between two NaN rungs, which stop a climb.
#[derive(Clone, Copy, Debug)]
struct Rung {
    threshold: f64,
    /// Where this rung's edges end. They begin where those of the rung before end.
    edges: u32,
    /// Likewise.
    rechecks: u32,
}

/// A test that no ladder of one slot describes, and that is evaluated again when it may have flipped.
#[derive(Clone, Copy, Debug)]
struct Formula {
    node: NodeId,
    wanted: bool,
    entry: EntryId,
}
