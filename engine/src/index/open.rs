//! Finds the open entries in a stretch of counts, 64 at a time.

use crate::deck::EntryId;
use crate::expr::Stretch;

/// The counts are padded by this much, so that any stretch can be read in whole blocks.
pub(super) const BLOCK: usize = 64;

/// The entries of a stretch that have nothing unmet, in order.
pub(crate) struct Open<'a> {
    unmet: &'a [u8],
    /// What is yet to be read.
    rest: Stretch,
    /// The entry that bit 0 of `found` stands for.
    first: EntryId,
    found: u64,
}

impl<'a> Open<'a> {
    #[inline]
    pub(super) fn new(unmet: &'a [u8], rest: Stretch) -> Self {
        Self { unmet, rest, first: 0, found: 0 }
    }
}

impl Iterator for Open<'_> {
    type Item = EntryId;

    #[inline(always)]
    fn next(&mut self) -> Option<EntryId> {
        while self.found == 0 {
            let left = self.rest.end.checked_sub(self.rest.start).filter(|&left| left > 0)?;
            let block = self.unmet[self.rest.start as usize..].first_chunk()?;
            self.found = zeros(block) & u64::MAX >> (BLOCK as u32).saturating_sub(left);
            self.first = self.rest.start;
            self.rest.start += BLOCK as u32;
        }
        let entry = self.first + self.found.trailing_zeros();
        self.found &= self.found - 1;
        Some(entry)
    }
}

/// A bit for each byte that is 0.
#[inline]
pub(super) fn zeros(block: &[u8; BLOCK]) -> u64 {
    // In this shape the comparison is vectorised on any processor.
    let flags: [u8; BLOCK] = std::array::from_fn(|at| u8::from(block[at] == 0));
    let words = flags.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    if words.clone().fold(0, |any, word| any | word) == 0 {
        return 0;
    }
    // The product gathers the low bit of each byte into the top one.
    words.zip(0..).fold(0, |bits, (word, at)| {
        bits | word.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at)
    })
}

#[cfg(test)]
mod tests {
    use super::{BLOCK, Open, Stretch};

    #[test]
    fn any_stretch_gives_its_zeros_and_no_others() {
        let count =
            |at: usize| if (130..200).contains(&at) { 9 } else { (at * at % 7 * 64 % 256) as u8 };
        let unmet: Vec<u8> = (0..300).map(count).chain([0; BLOCK]).collect();
        for start in (0..300).step_by(13) {
            for end in start..=300 {
                let found: Vec<_> = Open::new(&unmet, Stretch::new(start, end)).collect();
                let zeros = (start..end).filter(|&at| unmet[at] == 0);
                assert_eq!(found, Vec::from_iter(zeros.map(|at| at as u32)), "{start}..{end}");
            }
        }
    }
}
