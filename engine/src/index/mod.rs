//! The incremental index, which makes a deal cost what has changed and not the size of the pool.
//!
//! Each entry has a count of its unmet tests, and is *open* at zero. A pool's entries are sorted
//! into **tiers** of rank and then into buckets, by the quality most often tested for equality.
//! One bucket of one [`Row`] is a **shelf**. A deal looks at two shelves a row: the one for that
//! quality's value, and the one that does not test it.
//!
//! Neighbouring shelves form a **section**, which catches up with the playthrough only when a deal
//! needs it. A section has a **watch** on each slot that it reads: a ladder of the thresholds at
//! which some test changes. Catching up climbs each ladder from the old value to the new.
//!
//! Nothing else follows the counts. A deal lists the open entries of a short shelf, and picks from
//! a long one's **urn** until it has found enough that are open.

mod build;
mod cache;
mod gate;
mod ladders;
mod layout;
mod open;
mod short;
mod stored;
mod urn;

pub(crate) use build::build;
pub(crate) use cache::Cache;
pub(crate) use short::Short;
pub(crate) use stored::{restore, store};

use crate::deck::{EntryId, Rank};
use crate::expr::{NodeId, Slot, Stretch};
use crate::model::Compare;

/// The place of a shelf in the index.
pub type ShelfId = u32;

const NONE: u32 = u32::MAX;

/// The part of the index that never changes.
#[derive(Debug, Default)]
pub struct Index {
    shelves: Vec<Shelf>,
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
    /// The entries that have each formula as a test, in the form of edges.
    followers: Vec<u32>,
    /// By entry: its slot in its shelf's urn, if that has one.
    urns: Vec<u64>,
    /// By entry, as far as the last whose weight varies in an urn: its heaviest, or else 0.
    heaviest: Vec<f64>,
    /// By entry: the index keeps only some of its tests.
    pub(crate) partial: Vec<bool>,
    /// The entries of card n are `card_entries[card_starts[n]..card_starts[n + 1]]`.
    card_starts: Vec<u32>,
    card_entries: Vec<EntryId>,
    /// The cache as it stands for the deck's starting values.
    pub(crate) start: Cache,
}

impl Index {
    /// The entries of each shelf.
    pub fn shelves(&self) -> impl ExactSizeIterator<Item = std::ops::Range<usize>> {
        self.shelves.iter().map(|shelf| shelf.entries.range())
    }

    /// What an entry weighs in its urn, if its real weight varies below that.
    #[inline]
    pub(crate) fn heaviest(&self, entry: EntryId) -> Option<f64> {
        self.heaviest.get(entry as usize).copied().filter(|&weight| weight > 0.0)
    }

    /// Whether a shelf is much quicker to [list](Cache::list) than to read through.
    #[inline]
    pub(crate) fn is_sparse(&self, shelf: ShelfId) -> bool {
        self.sections[self.shelves[shelf as usize].section as usize].is_sparse
    }

    /// The urn of a steady shelf in a tier that [is sampled](Tier::is_sampled).
    #[inline]
    pub(crate) fn urn(&self, shelf: ShelfId) -> Urn<'_> {
        let Shelf { entries, weight, .. } = self.shelves[shelf as usize];
        Urn { first: entries.start, slots: &self.urns[entries.range()], weight }
    }
}

/// Picks among all the entries of a shelf by their weights.
#[derive(Clone, Copy, Default)]
pub(crate) struct Urn<'a> {
    first: EntryId,
    slots: &'a [u64],
    /// That of them all.
    pub(crate) weight: f64,
}

impl Urn<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    /// One past its last entry.
    #[inline]
    pub(crate) fn end(&self) -> EntryId {
        self.first + self.slots.len() as u32
    }

    #[inline]
    pub(crate) fn pick(&self, roll: u64) -> EntryId {
        self.first + urn::pick(self.slots, roll)
    }
}

/// One pool's shelves.
#[derive(Debug)]
pub struct Rack {
    /// The slot that picks a bucket.
    key: Option<Slot>,
    /// The value of each bucket after the first, rising.
    key_values: Vec<f64>,
    /// Best first.
    pub(crate) tiers: Vec<Tier>,
    /// The shelf of each bucket, row by row.
    grid: Vec<ShelfId>,
    /// Some test or weight does arithmetic, and so could fail on huge values without the index seeing it.
    pub(crate) computes: bool,
    pub(crate) short: Option<Short>,
}

/// The entries of one rank, or of several neighbouring small ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tier {
    /// None of them can rank higher.
    pub(crate) ceiling: Rank,
    /// It has one rank, and its steady shelves have urns.
    pub(crate) is_sampled: bool,
    /// It has one rank, and a deal takes all that is eligible in it, in file order.
    pub(crate) is_taken_whole: bool,
}

/// How much a deal must work out about an open entry.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Row {
    /// In this tier, and eligible whenever open, since its weight is always above 0.
    Steady(usize),
    /// In this tier, and yet to be rolled for or weighed.
    Fickle(usize),
    /// Its rank is an expression, or its terms can fail, so every deal looks at it.
    Loose,
}

impl Row {
    /// Its place in a rack with this many tiers.
    #[inline]
    fn place(self, tiers: usize) -> usize {
        match self {
            Self::Steady(tier) => 2 * tier,
            Self::Fickle(tier) => 2 * tier + 1,
            Self::Loose => 2 * tiers,
        }
    }
}

impl Rack {
    /// The bucket that the playthrough's values select, beside bucket 0.
    #[inline]
    pub(crate) fn bucket(&self, numbers: &[f64]) -> Option<usize> {
        let value = numbers[self.key? as usize];
        // A listed value is usually its own place.
        let place = match self.key_values.get(value as u32 as usize) {
            Some(&found) if found == value => value as u32 as usize,
            _ => self.key_values.partition_point(|&known| known < value),
        };
        (self.key_values.get(place) == Some(&value)).then_some(place + 1)
    }

    /// Every row.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        let tiers = 0..self.tiers.len();
        tiers.flat_map(|tier| [Row::Steady(tier), Row::Fickle(tier)]).chain([Row::Loose])
    }

    /// The shelves of a row that can hold anything eligible.
    #[inline]
    pub(crate) fn shelves(&self, row: Row, bucket: Option<usize>) -> Pair {
        let first = row.place(self.tiers.len()) * (self.key_values.len() + 1);
        match (self.grid[first], bucket.map_or(NONE, |bucket| self.grid[first + bucket])) {
            (NONE, keyed) => Pair(keyed, NONE),
            (anywhere, keyed) => Pair(anywhere, keyed),
        }
    }
}

/// Two shelves at the most.
#[derive(Clone, Copy)]
pub(crate) struct Pair(ShelfId, ShelfId);

impl Iterator for Pair {
    type Item = ShelfId;

    #[inline]
    fn next(&mut self) -> Option<ShelfId> {
        let Self(shelf, _) = std::mem::replace(self, Self(self.1, NONE));
        (shelf != NONE).then_some(shelf)
    }
}

#[derive(Clone, Copy, Debug)]
struct Shelf {
    /// By rank, the best first.
    entries: Stretch,
    section: u32,
    /// That of its urn.
    weight: f64,
}

#[derive(Debug)]
struct Section {
    entries: Stretch,
    watches: Stretch,
    formulas: Stretch,
    /// A power of two long, and never full.
    lookup: Stretch,
    /// It is large and hardly any of it is open at the start, so its shut blocks are followed.
    is_sparse: bool,
}

#[derive(Debug)]
struct Watch {
    slot: Slot,
    /// The rung below its lowest threshold.
    foot: u32,
    /// If not 0, it has this many rungs, at the whole numbers that follow `ground`.
    steps: u32,
    ground: f64,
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
    /// The commonest kind, between two slots, which needs no evaluator.
    pair: Option<(Slot, Compare, Slot)>,
    followers: Stretch,
}
