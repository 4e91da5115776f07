//! The tables of chapters, loot and checkpoints.

use polars::prelude::*;

use super::Columns;
use crate::Report;
use crate::story::Story;

impl<'a, T> Columns<'a, T> {
    fn of_story<I: Iterator<Item = T>>(
        report: Report<'a>,
        rows: impl FnOnce(Story<'a>) -> I,
    ) -> Self {
        Self::new(report, Story::of(report.results).map(rows).into_iter().flatten())
    }

    /// A rate among the runs in which the story was followed.
    fn story_rate(self, prefix: &str, hits: impl Fn(&T) -> u64) -> Self {
        let runs = self.report.results.story.as_ref().map_or(0, |story| story.runs);
        self.rate_among(runs, prefix, hits)
    }
}

pub(super) fn chapters(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::of_story(report, Story::chapters)
        .column("id", |it| it.id)
        .story_rate("reached_", |it| it.counts.reached)
        .story_rate("finished_", |it| it.finished())
        .story_rate("ended_", |it| it.counts.ended)
        .mean("mean_turns", |it| it.counts.turns.moments())
        .column("mean_minutes", |it| Some(it.minutes()?.0))
        .column("mean_minutes_low", |it| Some(it.minutes()?.1?[0]))
        .column("mean_minutes_high", |it| Some(it.minutes()?.1?[1]))
        .place(|it| Some(it.span))
        .finish()
}

pub(super) fn loot(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::of_story(report, Story::loot)
        .column("roll", |it| it.roll)
        .column("id", |it| it.id)
        .column("rolls", |it| it.rolls)
        .column("draws", |it| it.drawn.times)
        .interval("odds", |it| it.odds())
        .story_rate("drawn_", |it| it.drawn.runs)
        .place(|it| Some(it.span))
        .finish()
}

pub(super) fn items(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::of_story(report, Story::items)
        .column("id", |it| it.id)
        .story_rate("received_", |it| it.runs)
        .mean("per_run", |it| it.per_run)
        .finish()
}

pub(super) fn checkpoints(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::of_story(report, Story::checkpoints)
        .column("id", |it| it.id)
        .story_rate("reached_", |it| it.reached)
        .story_rate("retried_", |it| it.retried)
        .mean("mean_retries", |it| it.retries)
        .column("most_retries", |it| it.most)
        .place(|it| Some(it.span))
        .finish()
}
