//! Sums over the open weights of a shelf, sixteen to a node.

use crate::deck::EntryId;
use crate::expr::Stretch;

/// Arrays are padded by this much, so that a node's children can always be read as one block.
pub(super) const WIDTH: usize = 16;
const SHIFT: usize = WIDTH.ilog2() as usize;

/// The shape of one tree. Its nodes live in the cache, beside those of every other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    pub(super) entries: Stretch,
    /// Where each level begins, from the one above the entries up to the root.
    levels: [u32; 8],
    depth: u8,
}

/// The arrays that a tree is read from. An entry weighs its units while it has nothing unmet.
#[derive(Clone, Copy)]
pub(super) struct Leaves<'a> {
    pub(super) sums: &'a [u64],
    pub(super) unmet: &'a [u8],
    pub(super) units: &'a [u64],
}

impl Tree {
    /// Lays a tree out from node `*nodes` on, and moves that past it.
    pub(super) fn new(entries: Stretch, nodes: &mut usize) -> Self {
        let mut tree = Self { entries, levels: [0; 8], depth: 0 };
        let mut count = entries.range().len();
        while tree.depth == 0 || count > 1 {
            count = count.div_ceil(WIDTH);
            tree.levels[tree.depth as usize] = *nodes as u32;
            tree.depth += 1;
            *nodes += count;
        }
        tree
    }

    #[inline]
    fn levels(&self) -> &[u32] {
        &self.levels[..self.depth as usize]
    }

    #[inline]
    pub(super) fn total(&self, sums: &[u64]) -> u64 {
        sums[self.levels[self.depth as usize - 1] as usize]
    }

    /// Adds `change` to an entry's weight. It wraps, so a negation takes weight away.
    #[inline]
    pub(super) fn add(&self, sums: &mut [u64], entry: EntryId, change: u64) {
        let mut at = entry - self.entries.start;
        for &level in self.levels() {
            at >>= SHIFT;
            let sum = &mut sums[(level + at) as usize];
            *sum = sum.wrapping_add(change);
        }
    }

    /// The entry at `point` when open weights are laid end to end. `point` is below the total.
    #[inline]
    pub(super) fn find(&self, leaves: Leaves<'_>, mut point: u64) -> EntryId {
        let mut node = 0;
        for &level in self.levels().iter().rev().skip(1) {
            let sums = block(leaves.sums, level as usize + node * WIDTH);
            node = node * WIDTH + pass(&mut point, |child| sums[child]);
        }
        let first = self.entries.start as usize + node * WIDTH;
        let (unmet, units) = (block(leaves.unmet, first), block(leaves.units, first));
        let weight = |at: usize| units[at] & u64::from(unmet[at] == 0).wrapping_neg();
        (first + pass(&mut point, weight)) as EntryId
    }

    /// The open weight of the entries before `end`.
    pub(super) fn before(&self, leaves: Leaves<'_>, end: EntryId) -> u64 {
        if end == self.entries.end {
            return self.total(leaves.sums);
        }
        let mut at = (end - self.entries.start) as usize;
        let block = end as usize - at % WIDTH..end as usize;
        let mut sum =
            block.filter(|&entry| leaves.unmet[entry] == 0).map(|entry| leaves.units[entry]).sum();
        for &level in self.levels() {
            at >>= SHIFT;
            sum += leaves.sums[level as usize..][at - at % WIDTH..at].iter().sum::<u64>();
        }
        sum
    }

    /// Adds the open entries to `open`, in order, without looking into what is empty.
    pub(super) fn open(&self, leaves: Leaves<'_>, open: &mut Vec<EntryId>) {
        self.open_under(leaves, self.depth as usize - 1, 0, open);
    }

    fn open_under(&self, leaves: Leaves<'_>, level: usize, node: usize, open: &mut Vec<EntryId>) {
        if leaves.sums[self.levels[level] as usize + node] == 0 {
            return;
        }
        let first = node * WIDTH;
        if level == 0 {
            let first = self.entries.start + first as u32;
            let block = first..self.entries.end.min(first + WIDTH as u32);
            return open.extend(block.filter(|&entry| leaves.unmet[entry as usize] == 0));
        }
        let count = (self.levels[level] - self.levels[level - 1]) as usize;
        for child in first..count.min(first + WIDTH) {
            self.open_under(leaves, level - 1, child, open);
        }
    }
}

/// How many children lie wholly below `point`, which is lessened by their weight.
///
/// Where the point falls cannot be predicted, so this has no branch: it picks one of four quarters,
/// and then one of four children. Those past the node's own belong to something else, but the
/// point is passed before them.
#[inline(always)]
fn pass(point: &mut u64, weight: impl Fn(usize) -> u64) -> usize {
    let quarter = |at: usize| (weight(at) + weight(at + 1)) + (weight(at + 2) + weight(at + 3));
    let first = 4 * pass_four(point, [quarter(0), quarter(4), quarter(8)]);
    first + pass_four(point, [weight(first), weight(first + 1), weight(first + 2)])
}

#[inline(always)]
fn pass_four(point: &mut u64, [a, b, c]: [u64; 3]) -> usize {
    let edges = [0, a, a + b, a + b + c];
    let passed = edges[1..].iter().map(|&edge| usize::from(edge <= *point)).sum::<usize>();
    *point -= edges[passed];
    passed
}

#[inline(always)]
fn block<T>(items: &[T], first: usize) -> &[T; WIDTH] {
    items[first..].first_chunk().expect("the array is padded")
}
