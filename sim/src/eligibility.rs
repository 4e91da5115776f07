//! Counts how often each shelved card is eligible, at a cost that follows what changes.
//!
//! Each shelf has two clocks: how many deals it has had, and in how many runs. A card takes the
//! readings off its counts as it opens and adds them as it shuts, and is not touched in between,
//! even from one run to the next.

use std::hint::select_unpredictable;

use storydeck_engine::internal::{EntryId, Index, ShelfId};

use crate::Count;

/// It has flipped an odd number of times since its shelf's last deal.
const FLIPPED: u8 = 1;
const QUEUED: u8 = 2;
/// It was open at its shelf's last deal.
const OPEN: u8 = 4;

pub(crate) struct Eligibility {
    shelves: Vec<Shelf>,
    /// By entry.
    marks: Vec<u8>,
    /// By entry.
    spans: Vec<Spans>,
}

#[derive(Clone, Default)]
struct Shelf {
    deals: u64,
    runs: u32,
    last_run: u32,
    /// How many of its entries were open at its last deal, for those who count.
    open: u32,
    /// Settled only at the next deal, since a card that opens and shuts before then was never eligible.
    queue: Vec<EntryId>,
}

/// While the entry is open, its counts lack the shelf's clocks, and may have wrapped.
#[derive(Clone, Copy, Default)]
struct Spans {
    times: u64,
    runs: u32,
    /// The shelf's run clock when it last shut. That run has been counted.
    counted: u32,
}

impl Eligibility {
    pub(crate) fn new(shelves: usize, entries: usize) -> Self {
        Self {
            shelves: vec![Shelf::default(); shelves],
            marks: vec![0; entries],
            spans: vec![Spans::default(); entries],
        }
    }

    #[inline]
    pub(crate) fn flipped(&mut self, shelf: ShelfId, entry: EntryId) {
        let mark = &mut self.marks[entry as usize];
        if *mark & QUEUED == 0 {
            self.shelves[shelf as usize].queue.push(entry);
        }
        *mark = (*mark ^ FLIPPED) | QUEUED;
    }

    /// Counts a deal of a shelf in the run marked `run`, which is not 0. Gives how many of its
    /// entries are open, if it always `COUNTS`.
    #[inline]
    pub(crate) fn dealt<const COUNTS: bool>(&mut self, id: ShelfId, run: u32) -> u32 {
        let shelf = &mut self.shelves[id as usize];
        let runs = shelf.runs + u32::from(shelf.last_run != run);
        for entry in shelf.queue.drain(..) {
            let (mark, spans) = (&mut self.marks[entry as usize], &mut self.spans[entry as usize]);
            let (was_open, flipped) = (*mark & OPEN != 0, *mark & FLIPPED != 0);
            let mut next = *spans;
            next.shut(shelf.deals, shelf.runs);
            // Which way a card went cannot be predicted, so both are worked out.
            next = select_unpredictable(was_open, next, spans.opened(shelf.deals, runs));
            *spans = select_unpredictable(flipped, next, *spans);
            *mark = OPEN * u8::from(was_open != flipped);
            if COUNTS {
                shelf.open = shelf.open + u32::from(was_open != flipped) - u32::from(was_open);
            }
        }
        (shelf.deals, shelf.runs, shelf.last_run) = (shelf.deals + 1, runs, run);
        shelf.open
    }

    /// The counts of every entry, in order.
    pub(crate) fn finish(self, index: &Index) -> impl Iterator<Item = Count> {
        let Self { shelves, marks, spans } = self;
        spans.into_iter().zip(marks).zip(0..).map(move |((mut spans, mark), entry)| {
            if mark & OPEN != 0 {
                let shelf = &shelves[index.shelf_of(entry) as usize];
                spans.shut(shelf.deals, shelf.runs);
            }
            Count { runs: spans.runs.into(), times: spans.times }
        })
    }
}

impl Spans {
    /// `runs` counts the run at hand.
    #[inline]
    fn opened(self, deals: u64, runs: u32) -> Self {
        let runs = self.runs.wrapping_sub(self.counted.max(runs - 1));
        Self { times: self.times.wrapping_sub(deals), runs, ..self }
    }

    #[inline]
    fn shut(&mut self, deals: u64, runs: u32) {
        *self = Self {
            times: self.times.wrapping_add(deals),
            runs: self.runs.wrapping_add(runs),
            counted: runs,
        };
    }
}
