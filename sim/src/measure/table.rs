//! What a [`Series`] counts, for a quality with a few whole values, and with no search for them.

use super::grid::{Row, columns_before};
use super::series::Series;

/// The most values of one table.
const WIDEST: f64 = 64.0;

/// A change of value touches two cells of one column, which lie side by side.
#[derive(Default)]
pub(super) struct Table {
    least: f64,
    /// How many values it has. With none it counts nothing.
    width: usize,
    /// By column, and then by value: the runs that came to it, less those that left.
    arrivals: Row<i32>,
    /// By value.
    finals: Vec<u64>,
}

impl Table {
    /// For the whole numbers between these bounds, if they are few.
    pub(super) fn new([least, most]: [f64; 2]) -> Self {
        if !((0.0..WIDEST).contains(&(most - least)) && least.fract() == 0.0 && least.abs() < 1e9) {
            return Self::default();
        }
        let width = (most - least) as usize + 1;
        Self { least, width, arrivals: Row::default(), finals: vec![0; width] }
    }

    /// The place of a value, if it has one.
    #[inline]
    pub(super) fn place(&self, value: f64) -> Option<u8> {
        let place = (value - self.least) as u8;
        (usize::from(place) < self.width && self.least + f64::from(place) == value).then_some(place)
    }

    /// A run has this value from this turn on, or with -1 has it no longer.
    #[inline]
    pub(super) fn add(&mut self, place: u8, turn: u32, runs: i32) {
        self.arrivals.add(columns_before(turn) * self.width + usize::from(place), runs);
    }

    #[inline]
    pub(super) fn stop_at(&mut self, place: u8) {
        self.finals[usize::from(place)] += 1;
    }

    /// Moves all that it has counted into a series. No run may be under way.
    pub(super) fn empty_into(&mut self, series: &mut Series) {
        let Row(arrivals) = std::mem::take(&mut self.arrivals);
        for (place, finals) in self.finals.iter_mut().map(std::mem::take).enumerate() {
            let row = Vec::from_iter(arrivals.iter().skip(place).step_by(self.width).copied());
            if finals > 0 || row.iter().any(|&runs| runs != 0) {
                series.add_counted(self.least + place as f64, Row(row), finals);
            }
        }
    }
}
