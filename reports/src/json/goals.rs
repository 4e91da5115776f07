//! Endings and objectives, in the one form in which their pacing is reported.

use storydeck_engine::Span;
use storydeck_engine::internal::tables;
use storydeck_sim::{Histogram, Results, WindowCounts};

#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    /// Its place among those of its kind.
    pub(crate) index: usize,
    pub(crate) id: &'a str,
    pub(crate) span: Span,
    pub(crate) is_bad: bool,
    pub(crate) turns: &'a Histogram,
    pub(crate) gaps: &'a Histogram,
    pub(crate) window: Option<WindowCounts>,
}

pub(crate) fn endings(results: &Results) -> impl Iterator<Item = Goal<'_>> {
    results.deck.endings().enumerate().map(|(index, ending)| Goal {
        index,
        id: ending.name(),
        span: ending.span(),
        is_bad: tables(&results.deck).endings[index].is_bad,
        turns: &results.endings[index],
        gaps: &results.ending_gaps[index],
        window: results.ending_window(index),
    })
}

pub(crate) fn objectives(results: &Results) -> impl Iterator<Item = Goal<'_>> {
    results.deck.objectives().enumerate().map(|(index, objective)| Goal {
        index,
        id: objective.name(),
        span: objective.span(),
        is_bad: false,
        turns: &results.objectives[index],
        gaps: &results.objective_gaps[index],
        window: results.objective_window(index),
    })
}
