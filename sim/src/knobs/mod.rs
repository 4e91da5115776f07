//! Plays a deck at many values of its knobs. Run number n has the same dice at all of them.

mod figure;
mod runs;

pub use figure::{Figure, Measure, UnknownFigure};
pub(crate) use runs::Runs;
use storydeck_engine::Deck;
use storydeck_engine::internal::model::Knob;

use crate::Simulation;

/// A value for each knob.
pub type Point = Vec<f64>;

/// Gives the runs of a deck with these knobs turned, or says why it does not load so.
pub type Turner<'a> = &'a dyn Fn(&[(&str, f64)]) -> Result<Simulation, String>;

/// A deck, and the knobs that are to be turned.
#[derive(Clone, Copy)]
pub struct Knobs<'a> {
    /// The deck as it stands.
    pub simulation: &'a Simulation,
    /// Each with its value in that deck.
    pub knobs: &'a [Knob],
    /// The same simulation of the same deck, at other values.
    pub turner: Turner<'a>,
}

impl Knobs<'_> {
    /// Where they stand.
    pub(crate) fn origin(&self) -> Point {
        self.knobs.iter().map(|knob| knob.value).collect()
    }

    /// The deck at a point. `None` if that is where they stand, or if it does not load there.
    pub fn deck_at(&self, point: &[f64]) -> Option<Deck> {
        let simulation = (point != self.origin()).then(|| self.at(point).ok())??;
        Some(simulation.setup.deck().clone())
    }

    pub(crate) fn at(&self, point: &[f64]) -> Result<Simulation, String> {
        let turns = self.knobs.iter().zip(point).filter(|(knob, value)| knob.value != **value);
        match Vec::from_iter(turns.map(|(knob, &value)| (&*knob.name.text, value))) {
            turns if turns.is_empty() => Ok(self.simulation.clone()),
            turns => (self.turner)(&turns),
        }
    }
}

/// At most `count` of a knob's steps, evenly spread from its first to its last.
pub fn spread(knob: &Knob, count: usize) -> Vec<f64> {
    let (steps, gaps) = (f64::from(knob.steps()), count.max(2) - 1);
    let at = |nth: usize| knob.at((steps * nth as f64 / gaps as f64).round() as u32);
    let mut values = Vec::from_iter((0..=gaps).map(at));
    values.dedup();
    values
}
