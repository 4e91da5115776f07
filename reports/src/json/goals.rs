//! Endings and objectives, in the one form in which their pacing is reported.

use storydeck_engine::Span;
use storydeck_engine::internal::tables;
use storydeck_sim::details::PlayTime;
use storydeck_sim::{Histogram, Results, Target, WindowCounts};

#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    /// Its place among those of its kind.
    pub(crate) index: usize,
    pub(crate) id: &'a str,
    pub(crate) span: Span,
    pub(crate) is_bad: bool,
    /// It is the ending of the chapters, and the deck does not declare it.
    pub(crate) is_implied: bool,
    /// Only the simulator advances it.
    pub(crate) is_assumed: bool,
    pub(crate) turns: &'a Histogram,
    pub(crate) gaps: &'a Histogram,
    pub(crate) window: Option<WindowCounts>,
    pub(crate) minutes: Option<Time<'a>>,
}

/// The play time of some of the detailed runs.
#[derive(Clone, Copy)]
pub(crate) struct Time<'a> {
    /// In [`PlayTime::PARTS`] of a minute.
    pub(super) parts: &'a Histogram,
    pub(super) all_runs: u64,
}

impl<'a> Time<'a> {
    /// `None` without details, and for a deck with neither words nor minutes.
    pub(super) fn of(results: &'a Results, pick: impl Fn(&PlayTime) -> &Histogram) -> Option<Self> {
        let details = results.details.as_ref()?;
        details.play_time.estimated_share()?;
        Some(Self { parts: pick(&details.play_time), all_runs: details.runs })
    }

    /// In minutes, with the ends of its interval.
    pub(crate) fn percentile(self, percent: u32) -> [Option<f64>; 3] {
        let it = self.parts.percentile(percent, self.all_runs);
        [it.value, it.low, it.high].map(|parts| Some(f64::from(parts?) / PlayTime::PARTS))
    }
}

pub(crate) fn endings(results: &Results) -> impl Iterator<Item = Goal<'_>> {
    results.deck.endings().enumerate().map(|(index, ending)| Goal {
        index,
        id: ending.name(),
        span: ending.span(),
        is_bad: tables(&results.deck).endings[index].is_bad,
        is_implied: Target::Ending(ending.id()).is_implied(&results.deck),
        is_assumed: false,
        turns: &results.endings[index],
        gaps: &results.ending_gaps[index],
        window: results.ending_window(index),
        minutes: Time::of(results, |time| &time.endings[index]),
    })
}

pub(crate) fn objectives(results: &Results) -> impl Iterator<Item = Goal<'_>> {
    results.deck.objectives().enumerate().map(|(index, objective)| Goal {
        index,
        id: objective.name(),
        span: objective.span(),
        is_bad: false,
        is_implied: false,
        is_assumed: tables(&results.deck)
            .story
            .goals
            .get(objective.name())
            .is_some_and(|it| it.assumed),
        turns: &results.objectives[index],
        gaps: &results.objective_gaps[index],
        window: results.objective_window(index),
        minutes: Time::of(results, |time| &time.objectives[index]),
    })
}
