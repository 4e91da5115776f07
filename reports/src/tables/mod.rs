//! Every count of a simulation, as polars tables.

mod details;
mod pacing;
mod story;

use polars::prelude::*;
use polars_io::SerWriter;
use polars_io::prelude::CsvWriter;
use storydeck_engine::{CardRef, Span};
use storydeck_sim::{Count, Estimate, Moments};

use crate::Report;
use crate::json::goals;
use crate::json::parts::PERCENTS;
use crate::problems::{cause, stuck_card};

/// Builds one table.
pub(crate) type Table = fn(Report<'_>) -> PolarsResult<DataFrame>;

/// Each table, by the name of its files.
pub(crate) const TABLES: [(&str, Table); 24] = [
    ("stops", |report| stacked(report, stops)),
    ("endings", |report| stacked(report, endings)),
    ("objectives", |report| stacked(report, objectives)),
    ("cards", |report| stacked(report, cards)),
    ("choices", |report| stacked(report, choices)),
    ("run_lengths", |report| stacked(report, run_lengths)),
    ("dead_ends", |report| stacked(report, dead_ends)),
    ("errors", |report| stacked(report, errors)),
    ("pacing", |report| stacked(report, pacing::curves)),
    ("windows", |report| stacked(report, pacing::windows)),
    ("orders", |report| stacked(report, pacing::orders)),
    ("chapters", |report| stacked(report, story::chapters)),
    ("loot", |report| stacked(report, story::loot)),
    ("items", |report| stacked(report, story::items)),
    ("checkpoints", |report| stacked(report, story::checkpoints)),
    ("qualities", |report| stacked(report, details::qualities)),
    ("quality_bands", |report| stacked(report, details::quality_bands)),
    ("quality_values", |report| stacked(report, details::quality_values)),
    ("quality_flows", |report| stacked(report, details::quality_flows)),
    ("variety", |report| stacked(report, details::variety)),
    ("playthroughs", |report| stacked(report, details::playthroughs)),
    ("card_variety", |report| stacked(report, details::card_variety)),
    ("cards_by_turn", |report| stacked(report, details::cards_by_turn)),
    ("effects", |report| stacked(report, details::effects)),
];

/// One player's rows after another's.
fn stacked(report: Report<'_>, build: Table) -> PolarsResult<DataFrame> {
    let mut table = build(report)?;
    for other in report.each_player().skip(1) {
        table.vstack_mut(&build(other)?)?;
    }
    table.rechunk_mut();
    Ok(table)
}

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

    fn interval(self, name: &str, estimate: impl Fn(&T) -> Option<Estimate>) -> Self {
        self.estimate(name, |row| estimate(row).map(|it| it.value), &estimate)
    }

    /// The runs in which something happened, and their share of all.
    fn rate(self, prefix: &str, hits: impl Fn(&T) -> u64) -> Self {
        let runs = self.report.results.runs;
        self.rate_among(runs, prefix, hits)
    }

    fn rate_among(self, runs: u64, prefix: &str, hits: impl Fn(&T) -> u64) -> Self {
        let rate = |row: &T| Some(Estimate::rate(hits(row), runs));
        self.column(&format!("{prefix}runs"), &hits).interval(&format!("{prefix}rate"), rate)
    }

    /// Each percentile, which `at` gives with the ends of its interval.
    fn percentiles<V: Copy>(mut self, prefix: &str, at: impl Fn(&T, u32) -> [Option<V>; 3]) -> Self
    where
        Series: NamedFrom<Vec<Option<V>>, [Option<V>]>,
    {
        for percent in PERCENTS {
            let found = Vec::from_iter(self.rows.iter().map(|row| at(row, percent)));
            for (part, suffix) in ["", "_low", "_high"].into_iter().enumerate() {
                let cells = Vec::from_iter(found.iter().map(|it| it[part]));
                let name = format!("{prefix}p{percent}{suffix}");
                self.columns.push(Series::new(name.into(), cells).into());
            }
        }
        self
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
    let table = Columns::new(report, goals::endings(report.results)).goals("");
    table.column("bad", |goal| goal.is_bad).finish()
}

pub(crate) fn objectives(report: Report<'_>) -> PolarsResult<DataFrame> {
    let table = Columns::new(report, goals::objectives(report.results)).goals("met_");
    table.column("assumed", |goal| goal.is_assumed).finish()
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

fn written_name(card: CardRef<'_>) -> Option<&str> {
    card.chapter().is_none().then(|| card.name())
}

fn choices(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::new(report, report.results.deck.choices().zip(&report.results.choices))
        .column("card", |(choice, _)| choice.card().and_then(written_name))
        .column("chapter", |(choice, _)| choice.card().and_then(|card| card.chapter()))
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
        .column("card", |it| stuck_card(report, it).and_then(written_name))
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

/// A table as CSV. A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
pub(crate) fn csv(table: &DataFrame) -> PolarsResult<Vec<u8>> {
    let defuse = |text: &str| {
        let is_live =
            text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        if is_live { format!("'{text}") } else { text.to_owned() }
    };
    let column = |column: &Column| match column.str() {
        Ok(cells) => Column::new(
            column.name().clone(),
            cells.iter().map(|cell| cell.map(defuse)).collect::<Vec<_>>(),
        ),
        Err(_) => column.clone(),
    };
    let mut sheet = DataFrame::new(table.height(), table.columns().iter().map(column).collect())?;
    let mut bytes = Vec::new();
    CsvWriter::new(&mut bytes).finish(&mut sheet).map(|()| bytes)
}
