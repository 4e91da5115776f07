//! A pile so short and plain that its open entries fit in one word, and need no list.

use super::ShelfId;
use crate::deck::{Compiled, EntryId, HEAVIEST, Pool, URGENT};
use crate::model::Draw;
use crate::wire::{Reader, Stored, Writer};

/// A rack that is one steady shelf. Bit n stands for its nth entry.
#[derive(Debug)]
pub(crate) struct Short {
    pub(crate) shelf: ShelfId,
    pub(crate) first: EntryId,
    /// The entries of each rank, best first.
    pub(crate) ranks: Vec<u64>,
    weights: Box<[f64; 64]>,
}

impl Stored for Short {
    fn put(&self, to: &mut Writer) {
        [self.shelf, self.first].put(to);
        self.ranks.put(to);
        self.weights.to_vec().put(to);
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        let ([shelf, first], ranks) = (Stored::get(from)?, Stored::get(from)?);
        Some(Self { shelf, first, ranks, weights: Vec::get(from)?.try_into().ok()? })
    }
}

impl Short {
    /// Whether one that was read from a file names only this pool's entries.
    pub(super) fn fits(&self, pool: &Pool) -> bool {
        let count = pool.entries.range().len();
        let is_within = |rank: &u64| 64 - rank.leading_zeros() as usize <= count;
        count > 0 && self.first == pool.entries.start && self.ranks.iter().all(is_within)
    }

    /// For a pool whose entries all stand on this steady shelf.
    pub(super) fn new(deck: &Compiled, pool: &Pool, shelf: ShelfId) -> Option<Self> {
        let entries = &deck.entries[pool.entries.range()];
        let draws_each = pool.draw == Draw::Weighted && !pool.as_written && pool.enough == u32::MAX;
        let is_plain = pool.freshness_shift.is_none() && entries.iter().all(|it| it.rank < URGENT);
        if entries.len() > 64 || !draws_each || !is_plain {
            return None;
        }
        let (mut ranks, mut weights) = (Vec::<u64>::new(), Box::new([0.0; 64]));
        for (at, entry) in entries.iter().enumerate() {
            weights[at] = deck.arena.fixed(entry.weight)?.min(HEAVIEST);
            match ranks.last_mut() {
                Some(rank) if entries[at - 1].rank == entry.rank => *rank |= 1 << at,
                _ => ranks.push(1 << at),
            }
        }
        Some(Self { shelf, first: pool.entries.start, ranks, weights })
    }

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
