//! The tables of when goals fall.

use polars::prelude::*;
use storydeck_sim::{Estimate, WindowCounts};

use super::Columns;
use crate::Report;
use crate::json::goals::{self, Goal};

/// The most turns of one goal's curve. Beyond that they are thinned.
const MOST_TURNS: usize = 2000;

impl<'a> Columns<'a, Goal<'a>> {
    /// The columns that endings and objectives share. `prefix` begins those of their rate.
    pub(super) fn goals(self, prefix: &str) -> Self {
        let runs = self.report.results.runs;
        let in_minutes = |goal: &Goal<'_>, percent| goal.minutes.map(|it| it.percentile(percent));
        self.column("id", |goal| goal.id)
            .rate(prefix, |goal| goal.turns.runs())
            .mean("mean_turn", |goal| goal.turns.moments())
            .column("earliest_turn", |goal| goal.turns.range().map(|range| range.0))
            .column("latest_turn", |goal| goal.turns.range().map(|range| range.1))
            .percentiles("", |goal, percent| {
                let it = goal.turns.percentile(percent, runs);
                [it.value, it.low, it.high]
            })
            .percentiles("minutes_", |goal, percent| in_minutes(goal, percent).unwrap_or_default())
            .column("gap_runs", |goal| goal.gaps.runs())
            .mean("mean_gap", |goal| goal.gaps.moments())
            .place(|goal| Some(goal.span))
    }
}

fn all_goals(report: Report<'_>) -> impl Iterator<Item = (&'static str, Goal<'_>)> {
    let endings = goals::endings(report.results).map(|goal| ("ending", goal));
    endings.chain(goals::objectives(report.results).map(|goal| ("objective", goal)))
}

/// The runs that have met each goal by each turn on which any did.
pub(super) fn curves(report: Report<'_>) -> PolarsResult<DataFrame> {
    let rows = all_goals(report).flat_map(|(kind, goal)| {
        let mut met = 0;
        let points = Vec::from_iter(goal.turns.iter().map(|(turn, runs)| {
            met += runs;
            (kind, goal.id, turn, met)
        }));
        let step = points.len().div_ceil(MOST_TURNS).max(1);
        points.into_iter().rev().step_by(step).rev()
    });
    Columns::new(report, rows)
        .column("kind", |row| row.0)
        .column("id", |row| row.1)
        .column("turn", |row| row.2)
        .rate("met_", |row| row.3)
        .finish()
}

pub(super) fn windows(report: Report<'_>) -> PolarsResult<DataFrame> {
    let rows = all_goals(report).filter_map(|(kind, goal)| Some((kind, goal.id, goal.window?)));
    Columns::<(_, _, WindowCounts)>::new(report, rows)
        .column("kind", |row| row.0)
        .column("id", |row| row.1)
        .column("from", |row| row.2.from)
        .column("to", |row| row.2.to)
        .rate("early_", |row| row.2.early)
        .rate("on_time_", |row| row.2.on_time)
        .rate("late_", |row| row.2.late)
        .rate("never_", |row| row.2.never)
        .rate("cut_off_", |row| row.2.cut_off)
        .finish()
}

pub(super) fn orders(report: Report<'_>) -> PolarsResult<DataFrame> {
    let orders = &report.results.orders;
    let names = Vec::from_iter(report.results.deck.objectives().map(|it| it.name()));
    let runs = orders.iter().map(|order| order.runs).sum();
    Columns::new(report, orders)
        .column("order", |order| {
            let step = |ids: &Vec<_>| {
                let name = |id: &storydeck_engine::ObjectiveId| names[id.index()];
                Vec::from_iter(ids.iter().map(name)).join(" & ")
            };
            Vec::from_iter(order.steps.iter().map(step)).join(" > ")
        })
        .column("runs", |order| order.runs)
        .interval("rate", |order| Some(Estimate::rate(order.runs, runs)))
        .finish()
}
