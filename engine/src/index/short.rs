//! A pool so short and plain that a deal can draw from the bits of a word or two, with no list.

use super::ShelfId;
use crate::deck::{Branch, Compiled, HEAVIEST, Pool, URGENT};
use crate::expr::Stretch;
use crate::wire::{Reader, Stored, Writer, bare_record};

/// A rack that is one shelf, whose entries are eligible whenever they are open.
#[derive(Debug)]
pub(crate) struct Short {
    pub(crate) shelf: ShelfId,
    /// The shelf is the only way to its cards, and so speaks for them in a tally.
    pub(crate) is_steady: bool,
    /// Best first.
    pub(crate) windows: Vec<Window>,
}

/// Whole ranks that fit in one word, where bit n stands for the nth entry. Or one rank that does not.
#[derive(Debug)]
pub(crate) struct Window {
    pub(crate) entries: Stretch,
    /// The entries of each rank, best first. Empty if they do not fit.
    pub(crate) ranks: Vec<u64>,
    weights: Box<[f64; 64]>,
}

bare_record! { Short { shelf, is_steady, windows } }

impl Stored for Window {
    fn put(&self, to: &mut Writer) {
        self.entries.put(to);
        self.ranks.put(to);
        self.weights.to_vec().put(to);
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        let (entries, ranks) = (Stored::get(from)?, Stored::get(from)?);
        Some(Self { entries, ranks, weights: Vec::get(from)?.try_into().ok()? })
    }
}

impl Short {
    /// Whether one that was read from a file names only this pool's entries.
    pub(super) fn fits(&self, pool: &Pool) -> bool {
        self.windows.iter().all(|Window { entries, ranks, .. }| {
            let is_within =
                |rank: &u64| 64 - rank.leading_zeros() as usize <= entries.range().len();
            (pool.entries.start..entries.end).contains(&entries.start)
                && entries.end <= pool.entries.end
                && ranks.iter().all(is_within)
        })
    }

    /// For a pool whose entries all stand on this shelf, with all their tests indexed.
    pub(super) fn new(
        deck: &Compiled,
        pool: &Pool,
        shelf: ShelfId,
        is_steady: bool,
    ) -> Option<Self> {
        let entries = &deck.entries[pool.entries.range()];
        // The host must be asked which outcome is drawn.
        let is_roll = entries.iter().any(|it| matches!(it.branch, Branch::Outcome(_)));
        let is_urgent = entries.iter().any(|it| it.rank >= URGENT);
        if is_roll || is_urgent || pool.freshness_shift.is_some() || !(is_steady || pool.as_written)
        {
            return None;
        }
        let (mut windows, mut start) = (Vec::<Window>::new(), pool.entries.start);
        for rank in entries.chunk_by(|a, b| a.rank == b.rank) {
            let end = start + rank.len() as u32;
            if windows.last().is_none_or(|last| end - last.entries.start > 64) {
                let entries = Stretch { start, end };
                windows.push(Window { entries, ranks: Vec::new(), weights: Box::new([0.0; 64]) });
            }
            let (window, mut bits) = (windows.last_mut()?, 0);
            for (entry, at) in rank.iter().zip((start - window.entries.start) as usize..) {
                let weight = deck.arena.fixed(entry.weight).filter(|&weight| weight > 0.0)?;
                window.weights[at % 64] = weight.min(HEAVIEST);
                bits |= 1 << (at % 64);
            }
            window.ranks.extend((rank.len() <= 64).then_some(bits));
            (window.entries.end, start) = (end, end);
        }
        Some(Self { shelf, is_steady, windows })
    }
}

impl Window {
    /// The bit at this share of the way along the weights of `among`, which is not empty.
    #[inline]
    pub(crate) fn find(&self, mut among: u64, share: f64) -> u32 {
        let weight = |bits: u64| self.weights[bits.trailing_zeros() as usize % 64];
        let (mut rest, mut total) = (among, 0.0);
        while rest != 0 {
            total += weight(rest);
            rest &= rest - 1;
        }
        let (point, mut edge) = (share * total, 0.0);
        rest = among;
        while rest & (rest - 1) != 0 {
            edge += weight(rest);
            rest &= rest - 1;
            among = std::hint::select_unpredictable(edge <= point, rest, among);
        }
        among.trailing_zeros()
    }
}
