//! Every count of a simulation, as polars tables.

use polars::prelude::*;
use storydeck_engine::Span;
use storydeck_sim::{Count, Estimate, Histogram, Moments};

use crate::Report;
use crate::problems::{cause, stuck_card};

/// Builds one table.
pub(crate) type Table = fn(Report<'_>) -> PolarsResult<DataFrame>;

/// Each table, by the name of its files.
pub(crate) const TABLES: [(&str, Table); 8] = [
    ("stops", stops),
    ("endings", endings),
    ("objectives", objectives),
    ("cards", cards),
    ("choices", choices),
    ("run_lengths", run_lengths),
    ("dead_ends", dead_ends),
    ("errors", errors),
];

/// A table being built, a column at a time, from one row for each `T`.
struct Columns<'a, T> {
    report: Report<'a>,
    rows: Vec<T>,
    columns: Vec<Column>,
}

impl<'a, T> Columns<'a, T> {
    fn new(report: Report<'a>, rows: impl IntoIterator<Item = T>) -> Self {
        Self { report, rows: rows.into_iter().collect(), columns: Vec::new() }
    }

    fn column<V>(mut self, name: &str, cell: impl Fn(&T) -> V) -> Self
    where
        Series: NamedFrom<Vec<V>, [V]>,
    {
        let cells: Vec<V> = self.rows.iter().map(cell).collect();
        self.columns.push(Series::new(name.into(), cells).into());
        self
    }

    fn estimate(
        self,
        name: &str,
        value: impl Fn(&T) -> Option<f64>,
        interval: impl Fn(&T) -> Option<Estimate>,
    ) -> Self {
        self.column(name, value)
            .column(&format!("{name}_low"), |row| interval(row).map(|it| it.low))
            .column(&format!("{name}_high"), |row| interval(row).map(|it| it.high))
    }

    /// The runs in which something happened, and their share of all.
    fn rate(self, prefix: &str, hits: impl Fn(&T) -> u64) -> Self {
        let runs = self.report.results.runs;
        let rate = |row: &T| Some(Estimate::rate(hits(row), runs));
        let table = self.column(&format!("{prefix}runs"), &hits);
        table.estimate(&format!("{prefix}rate"), |row| rate(row).map(|it| it.value), rate)
    }

    fn count(self, what: &str, times: &str, count: impl Fn(&T) -> Count) -> Self {
        self.rate(&format!("{what}_"), |row| count(row).runs).column(times, |row| count(row).times)
    }

    fn mean(self, name: &str, moments: impl Fn(&T) -> Moments) -> Self {
        self.estimate(name, |row| moments(row).mean(), |row| moments(row).estimate())
    }

    fn place(self, span: impl Fn(&T) -> Option<Span>) -> Self {
        let report = self.report;
        let place = |row: &T| span(row).map(|span| report.place(span)).unwrap_or_default();
        self.column("file", |row| place(row).0).column("line", |row| place(row).1)
    }

    /// Every table names its player, since it may travel alone.
    fn finish(self) -> PolarsResult<DataFrame> {
        let player = self.report.results.player.name();
        let table = self.column("player", |_| player);
        DataFrame::new(table.rows.len(), table.columns)
    }
}

fn stops(report: Report<'_>) -> PolarsResult<DataFrame> {
    let it = report.results.outcomes;
    let rows = [
        ("ended", it.ended),
        ("dead_end", it.dead_end),
        ("turn_limit", it.turn_limit),
        ("error", it.error),
    ];
    Columns::new(report, rows).column("stop", |row| row.0).rate("", |row| row.1).finish()
}

pub(crate) fn endings(report: Report<'_>) -> PolarsResult<DataFrame> {
    let endings = report.results.deck.endings().map(|ending| (ending.name(), ending.span()));
    goals(report, "", endings.zip(&report.results.endings))
}

pub(crate) fn objectives(report: Report<'_>) -> PolarsResult<DataFrame> {
    let objectives =
        report.results.deck.objectives().map(|objective| (objective.name(), objective.span()));
    goals(report, "met_", objectives.zip(&report.results.objectives))
}

fn goals<'a>(
    report: Report<'a>,
    prefix: &str,
    rows: impl Iterator<Item = ((&'a str, Span), &'a Histogram)>,
) -> PolarsResult<DataFrame> {
    Columns::new(report, rows)
        .column("id", |((name, _), _)| *name)
        .rate(prefix, |(_, turns)| turns.runs())
        .mean("mean_turn", |(_, turns)| turns.moments())
        .column("earliest_turn", |(_, turns)| turns.range().map(|range| range.0))
        .column("latest_turn", |(_, turns)| turns.range().map(|range| range.1))
        .place(|((_, span), _)| Some(*span))
        .finish()
}

pub(crate) fn cards(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::new(report, report.results.deck.cards().zip(&report.results.cards))
        .column("id", |(card, _)| card.name())
        .column("pile", |(card, _)| card.pile().map(|pile| pile.name()))
        .count("played", "plays", |(_, counts)| counts.played)
        .mean("plays_per_run", |(_, counts)| counts.plays)
        .mean("mean_first_turn", |(_, counts)| counts.first_turn)
        .column("earliest_turn", |(_, counts)| counts.earliest_turn)
        .count("dealt", "times_dealt", |(_, counts)| counts.dealt)
        .count("eligible", "times_eligible", |(_, counts)| counts.eligible)
        .place(|(card, _)| Some(card.span()))
        .finish()
}

fn choices(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::new(report, report.results.deck.choices().zip(&report.results.choices))
        .column("card", |(choice, _)| choice.card().map(|card| card.name()))
        .column("id", |(choice, _)| choice.path())
        .count("taken", "times_taken", |(_, counts)| counts.taken)
        .count("offered", "times_offered", |(_, counts)| counts.offered)
        .count("locked", "times_locked", |(_, counts)| counts.locked)
        .place(|(choice, _)| Some(choice.span()))
        .finish()
}

fn run_lengths(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::new(report, report.results.lengths.iter())
        .column("turns", |row| row.0)
        .rate("", |row| row.1)
        .finish()
}

fn dead_ends(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::new(report, &report.results.dead_ends)
        .column("cause", |it| cause(it.stuck))
        .column("card", |it| stuck_card(report, it).map(|card| card.name()))
        .rate("", |it| it.runs)
        .column("shortest_run", |it| it.run)
        .column("shortest_turns", |it| it.turns)
        .column("evidence", |it| it.evidence.join("; "))
        .place(|it| stuck_card(report, it).map(|card| card.span()))
        .finish()
}

fn errors(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::new(report, &report.results.failures)
        .column("message", |it| it.error.to_string())
        .rate("", |it| it.runs)
        .column("shortest_run", |it| it.run)
        .column("shortest_turns", |it| it.turns)
        .place(|it| Some(it.error.span))
        .finish()
}

/// The places in the deck of the first rows that pass `keep`, by one column. Ties keep deck order.
pub(crate) fn ranked(
    table: &DataFrame,
    keep: Expr,
    by: &[&str],
    descending: bool,
    most: usize,
) -> PolarsResult<Vec<usize>> {
    let order =
        SortMultipleOptions::default().with_order_descending(descending).with_maintain_order(true);
    let rows =
        table.clone().lazy().with_row_index("place", None).filter(keep).sort(by.to_vec(), order);
    let rows = rows.select([col("place")]).collect()?;
    Ok(rows
        .column("place")?
        .idx()?
        .into_no_null_iter()
        .take(most)
        .map(|place| place as usize)
        .collect())
}
