//! A sweep as CSV, with a row for each figure at each point.

use polars::prelude::{Column, DataFrame};
use storydeck_sim::balance::Reading;

use super::SweepReport;
use crate::{ReportError, tables};

pub(super) fn csv(report: SweepReport<'_>) -> Result<Vec<u8>, ReportError> {
    let SweepReport { swept, call, .. } = report;
    let rows = Vec::from_iter(swept.points.iter().enumerate().flat_map(|(point, it)| {
        let readings = call.figures.iter().zip(it.readings.iter().flatten());
        readings.map(move |(figure, reading)| (point, figure, reading))
    }));
    let mut columns = Vec::new();
    // A knob's name is a cell, since it could be that of any other column.
    for (nth, prefix) in
        ["knob", "second_knob"].into_iter().enumerate().take(report.set_at(0).len())
    {
        let knobs = || rows.iter().map(|row| (row.0, report.set_at(row.0).start + nth));
        let names = Vec::from_iter(knobs().map(|(_, at)| &*call.knobs[at].name.text));
        let values = Vec::from_iter(knobs().map(|(point, at)| swept.points[point].values[at]));
        columns.extend([
            Column::new(prefix.into(), names),
            Column::new(format!("{prefix}_value").into(), values),
        ]);
    }
    let numbers = |name: &str, of: fn(&Reading) -> f64| {
        Column::new(name.into(), Vec::from_iter(rows.iter().map(|row| of(row.2))))
    };
    columns.extend([
        Column::new("kind".into(), Vec::from_iter(rows.iter().map(|row| row.1.kind))),
        Column::new("id".into(), Vec::from_iter(rows.iter().map(|row| &*row.1.id))),
        numbers("value", |it| it.estimate.value),
        numbers("value_low", |it| it.estimate.low),
        numbers("value_high", |it| it.estimate.high),
        numbers("change", |it| it.change.value),
        numbers("change_low", |it| it.change.low),
        numbers("change_high", |it| it.change.high),
        Column::new("clear".into(), Vec::from_iter(rows.iter().map(|row| row.2.is_clear))),
        Column::new("runs".into(), vec![swept.runs; rows.len()]),
        Column::new("player".into(), vec![&*call.player; rows.len()]),
    ]);
    Ok(tables::csv(&DataFrame::new(rows.len(), columns)?)?)
}
