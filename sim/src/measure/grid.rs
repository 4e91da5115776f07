//! The columns of whatever is measured by turn: one for each early turn, and then 32 for each
//! doubling. One very long run therefore costs little, and blurs none of the short ones.

use std::ops::AddAssign;

use storydeck_engine::internal::wire::Writer;

use crate::kept::{Input, Kept, kept, put_list, take_list};

/// The turns below this each have a column.
const EXACT: u32 = 128;

/// Some turns in a row.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub from: u32,
    pub to: u32,
    /// The runs that lasted until `from`.
    pub runs: u64,
    /// The turns that runs had in it. The opening counts as one.
    pub turns: u64,
}

#[inline]
pub(super) fn column(turn: u32) -> usize {
    if turn < EXACT {
        return turn as usize;
    }
    let doubling = turn.ilog2();
    ((doubling - 4) * 32 + (turn >> (doubling - 5))) as usize
}

/// How many columns begin before this turn.
#[inline]
pub(super) fn columns_before(turn: u32) -> usize {
    turn.checked_sub(1).map_or(0, |last| column(last) + 1)
}

#[inline]
pub(super) fn first_turn(column: usize) -> u32 {
    let column = column as u32;
    if column < EXACT { column } else { (32 + column % 32) << (column / 32 - 2) }
}

/// Counts by column, only as long as they have had to be.
#[derive(Clone, Default)]
pub(super) struct Row<T>(pub(super) Vec<T>);

impl<T: Copy + Default + AddAssign> Row<T> {
    #[inline]
    pub(super) fn add(&mut self, column: usize, count: T) {
        if column >= self.0.len() {
            self.lengthen(column + 1);
        }
        self.0[column] += count;
    }

    #[cold]
    fn lengthen(&mut self, columns: usize) {
        self.0.resize(columns, T::default());
    }

    pub(super) fn get(&self, column: usize) -> T {
        self.0.get(column).copied().unwrap_or_default()
    }
}

impl<T: Copy + Default + AddAssign> AddAssign for Row<T> {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().enumerate().rev().for_each(|(column, count)| self.add(column, count));
    }
}

/// How long runs lasted.
#[derive(Default)]
pub(super) struct Lasting {
    /// The runs whose last turn was in each column.
    stopped: Row<u64>,
    /// The turns that those runs had in it.
    turns: Row<u64>,
}

impl Lasting {
    pub(super) fn add(&mut self, last_turn: u32) {
        let column = column(last_turn);
        self.stopped.add(column, 1);
        self.turns.add(column, (last_turn - first_turn(column) + 1).into());
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        let mut going: u64 = self.stopped.0.iter().sum();
        let column = |(at, stopped): (usize, &u64)| {
            let (from, next, runs) = (first_turn(at), first_turn(at + 1), going);
            going -= stopped;
            let turns = going * u64::from(next - from) + self.turns.get(at);
            Column { from, to: next - 1, runs, turns }
        };
        self.stopped.0.iter().enumerate().map(column).collect()
    }
}

impl AddAssign for Lasting {
    fn add_assign(&mut self, other: Self) {
        self.stopped += other.stopped;
        self.turns += other.turns;
    }
}

kept! { Lasting { stopped, turns } }

impl<T: Kept + Default + PartialEq> Kept for Row<T> {
    fn put(&self, to: &mut Writer) {
        // The zeros at its end would tell how the runs fell to the threads.
        let used = self.0.iter().rposition(|it| *it != T::default()).map_or(0, |last| last + 1);
        put_list(&self.0[..used], to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        take_list(from).map(|read| self.0 = read)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_follow_each_other_with_no_gap_up_to_the_highest_limit() {
        for at in 1..=column(crate::Simulation::MAX_TURNS) + 1 {
            assert_eq!([column(first_turn(at) - 1), column(first_turn(at))], [at - 1, at]);
        }
        assert_eq!([column(1000), column(1_000_000)], [222, 541]);
    }
}
