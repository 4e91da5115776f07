//! Counts how often each shelved card is eligible, sixteen cards to an instruction.
//!
//! A deal adds to a byte for each entry of its shelves. The bytes are emptied into wider counts at
//! the end of a run, and those into the totals, each before it can overflow.

use std::ops::Range;

use storydeck_engine::internal::{Index, ShelfId};

use crate::Count;

const LANES: usize = 16;

pub(crate) struct Eligibility {
    shelves: Vec<Shelf>,
    /// Those dealt in the run at hand.
    touched: Vec<ShelfId>,
    /// Each shelf has whole blocks of these. The lanes past its last entry count nothing real.
    in_run: Vec<[u8; LANES]>,
    /// Times, and then runs.
    lately: Vec<[[u16; LANES]; 2]>,
    /// By entry.
    totals: Vec<Count>,
}

struct Shelf {
    entries: Range<usize>,
    blocks: Range<usize>,
    /// No count in `in_run` is above this, which is 0 until the shelf is dealt.
    in_run: u8,
    /// Likewise.
    lately: u16,
}

impl Eligibility {
    pub(crate) fn new(index: &Index, entries: usize) -> Self {
        let mut blocks = 0;
        let shelf = |entries: Range<usize>| {
            let first = blocks;
            blocks += entries.len().div_ceil(LANES);
            Shelf { entries, blocks: first..blocks, in_run: 0, lately: 0 }
        };
        Self {
            shelves: index.shelves().map(shelf).collect(),
            touched: Vec::new(),
            in_run: vec![[0; LANES]; blocks],
            lately: vec![[[0; LANES]; 2]; blocks],
            totals: vec![Count::default(); entries],
        }
    }

    /// Counts a deal of a shelf, given its entries' counts of unmet tests.
    #[inline]
    pub(crate) fn dealt(&mut self, id: ShelfId, unmet: &[u8]) {
        match self.shelves[id as usize].in_run {
            0 => self.touched.push(id),
            u8::MAX => self.empty::<false>(id),
            _ => {}
        }
        let shelf = &mut self.shelves[id as usize];
        shelf.in_run += 1;
        let blocks = unmet.as_chunks::<LANES>().0;
        for (counts, &unmet) in self.in_run[shelf.blocks.clone()].iter_mut().zip(blocks) {
            *counts = std::array::from_fn(|at| counts[at].wrapping_add(u8::from(unmet[at] == 0)));
        }
    }

    /// How many of the shelf's entries that deal found eligible.
    #[inline]
    pub(crate) fn open(&self, id: ShelfId, unmet: &[u8]) -> u32 {
        let in_bytes =
            |part: &[u8]| part.iter().fold(0u8, |sum, &it| sum.wrapping_add(u8::from(it == 0)));
        let unmet = &unmet[..self.shelves[id as usize].entries.len()];
        unmet.chunks(14 * LANES).map(|part| u32::from(in_bytes(part))).sum()
    }

    pub(crate) fn end_run(&mut self) {
        while let Some(id) = self.touched.pop() {
            self.empty::<true>(id);
        }
    }

    /// Moves a shelf's counts on. Until the run `IS_OVER`, 1 is left in each to show that it was eligible.
    fn empty<const IS_OVER: bool>(&mut self, id: ShelfId) {
        if self.shelves[id as usize].lately > u16::MAX - u16::from(u8::MAX) {
            self.total(id as usize);
        }
        let shelf = &mut self.shelves[id as usize];
        shelf.lately += u16::from(std::mem::replace(&mut shelf.in_run, u8::from(!IS_OVER)));
        let lately = &mut self.lately[shelf.blocks.clone()];
        for (counts, [times, runs]) in self.in_run[shelf.blocks.clone()].iter_mut().zip(lately) {
            let (all, seen) = (*counts, counts.map(|count| count.min(1)));
            *counts = if IS_OVER { [0; LANES] } else { seen };
            let moved: [u8; LANES] = std::array::from_fn(|at| all[at].wrapping_sub(counts[at]));
            *times = std::array::from_fn(|at| times[at].wrapping_add(moved[at].into()));
            if IS_OVER {
                *runs = std::array::from_fn(|at| runs[at].wrapping_add(seen[at].into()));
            }
        }
    }

    fn total(&mut self, shelf: usize) {
        let shelf = &mut self.shelves[shelf];
        shelf.lately = 0;
        let totals = self.totals[shelf.entries.clone()].chunks_mut(LANES);
        for (totals, lately) in totals.zip(&mut self.lately[shelf.blocks.clone()]) {
            let [times, runs] = std::mem::take(lately);
            for (total, (times, runs)) in totals.iter_mut().zip(times.into_iter().zip(runs)) {
                *total += Count { runs: runs.into(), times: times.into() };
            }
        }
    }

    /// The counts of every entry, in order, over the runs that have ended.
    pub(crate) fn finish(mut self) -> Vec<Count> {
        (0..self.shelves.len()).for_each(|shelf| self.total(shelf));
        self.totals
    }
}
