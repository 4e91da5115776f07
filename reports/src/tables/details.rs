//! The tables of qualities, variety and effects. Without details they have no rows.

use polars::prelude::*;
use storydeck_engine::CardId;
use storydeck_engine::internal::tables;
use storydeck_sim::Estimate;
use storydeck_sim::details::{Band, Column, Details, Mean, Quality, Values};

use super::Columns;
use crate::Report;
use crate::json::effects::{Named, Outcome, commonest};
use crate::json::parts::{BAND, band};
use crate::json::qualities::source;

/// Where a table could have more rows than this, it keeps the weightiest.
const MOST_ROWS: usize = 20_000;

/// The most outcomes for which each option has a row.
const MOST_OUTCOMES: usize = 40;

impl<T> Columns<'_, T> {
    fn average(self, name: &str, mean: impl Fn(&T) -> Option<Mean>) -> Self {
        self.estimate(name, |row| Some(mean(row)?.value), |row| mean(row)?.interval)
    }

    fn band(self, prefix: &str, of: impl Fn(&T) -> &Band) -> Self {
        let cell = |table: Self, (at, name)| {
            table.column(&format!("{prefix}{name}"), |row| band(of(row))[at])
        };
        BAND.into_iter().enumerate().fold(self, cell)
    }
}

fn details(report: Report<'_>) -> impl Iterator<Item = &Details> {
    report.results.details.iter()
}

fn changing(report: Report<'_>) -> impl Iterator<Item = (&str, &Quality, &[Column])> {
    let names = &tables(&report.results.deck).qualities;
    details(report).map(|it| &it.qualities).flat_map(|all| {
        all.changing.iter().map(|it| (&*names[it.id.index()].name, it, &*all.columns))
    })
}

fn card_name(report: Report<'_>, card: CardId) -> &str {
    &tables(&report.results.deck).card(card).name
}

/// How each number ends, and its time at its bounds.
pub(super) fn qualities(report: Report<'_>) -> PolarsResult<DataFrame> {
    let rows = changing(report).filter(|row| matches!(row.1.values, Values::Number(_)));
    Columns::new(report, rows)
        .column("id", |row| row.0)
        .average("final_mean", |row| row.1.mean)
        .percentiles("final_", |row, percent| {
            let it = row.1.finals.percentile(percent);
            [it.value, it.low, it.high]
        })
        .average("time_at_min", |row| row.1.bounds[0]?.time)
        .average("time_at_max", |row| row.1.bounds[1]?.time)
        .column("resolution", |row| row.1.resolution)
        .finish()
}

pub(super) fn quality_bands(report: Report<'_>) -> PolarsResult<DataFrame> {
    let rows = changing(report).flat_map(|(id, quality, columns)| {
        let bands = if let Values::Number(bands) = &quality.values { &bands[..] } else { &[] };
        columns.iter().zip(bands).map(move |(column, band)| (id, column, band))
    });
    Columns::new(report, rows)
        .column("id", |row| row.0)
        .column("turn", |row| row.1.from)
        .column("runs", |row| row.1.runs)
        .band("", |row| row.2)
        .finish()
}

/// The runs with each value: by turn for flags and lists, and at the end, with no turn, for all.
pub(super) fn quality_values(report: Report<'_>) -> PolarsResult<DataFrame> {
    let mut rows = Vec::new();
    for (id, quality, columns) in changing(report) {
        let Values::Named { names, runs, .. } = &quality.values else {
            let all = quality.finals.runs();
            rows.extend(quality.finals.iter().map(|it| (id, None, it.0.to_string(), it.1, all)));
            continue;
        };
        let finals = quality.final_runs_by_name();
        let by_turn = columns.iter().map(|it| Some(it.from)).zip(runs);
        for (turn, runs) in by_turn.chain([(None, &finals)]) {
            let (all, held) = (runs.iter().sum(), names.iter().zip(runs).filter(|it| *it.1 > 0));
            rows.extend(held.map(|((name, _), &runs)| (id, turn, name.clone(), runs, all)));
        }
    }
    Columns::new(report, rows)
        .column("id", |row| row.0)
        .column("turn", |row| row.1)
        .column("value", |row| row.2.clone())
        .column("runs", |row| row.3)
        .interval("rate", |row| Some(Estimate::rate(row.3, row.4)))
        .finish()
}

pub(super) fn quality_flows(report: Report<'_>) -> PolarsResult<DataFrame> {
    let most = MOST_ROWS / (2 * changing(report).count()).max(1);
    let rows = changing(report).flat_map(|(id, quality, _)| {
        let sources = quality.sources.iter().take(most).map(move |it| (id, "source", it));
        sources.chain(quality.sinks.iter().take(most).map(move |it| (id, "sink", it)))
    });
    Columns::new(report, rows)
        .column("id", |row| row.0)
        .column("flow", |row| row.1)
        .column("card", |row| source(&report.results.deck, row.2.source)[0])
        .column("chapter", |row| source(&report.results.deck, row.2.source)[1])
        .column("key", |row| source(&report.results.deck, row.2.source)[2])
        .average("per_run", |row| Some(row.2.per_run))
        .finish()
}

pub(super) fn variety(report: Report<'_>) -> PolarsResult<DataFrame> {
    let variety = details(report).map(|it| &it.variety);
    Columns::new(report, variety.flat_map(|it| it.columns.iter().zip(&it.eligible).zip(&it.new)))
        .column("turn", |((column, _), _)| column.from)
        .column("runs", |((column, _), _)| column.runs)
        .band("eligible_", |((_, band), _)| band)
        .interval("new_rate", |((column, _), new)| Some(Estimate::rate(**new, column.runs)))
        .finish()
}

pub(super) fn playthroughs(report: Report<'_>) -> PolarsResult<DataFrame> {
    Columns::new(report, details(report).flat_map(|it| (1_u32..).zip(&it.variety.playthroughs)))
        .column("number", |row| row.0)
        .average("new_share", |row| Some(*row.1))
        .finish()
}

pub(super) fn card_variety(report: Report<'_>) -> PolarsResult<DataFrame> {
    let mut cards = Vec::from_iter(details(report).flat_map(|it| &it.variety.cards));
    cards.sort_by(|a, b| b.in_hand.value.total_cmp(&a.in_hand.value));
    Columns::new(report, cards.into_iter().take(MOST_ROWS))
        .column("id", |it| card_name(report, it.card))
        .average("turns_in_hand", |it| Some(it.in_hand))
        .average("repeats", |it| Some(it.repeats))
        .finish()
}

pub(super) fn cards_by_turn(report: Report<'_>) -> PolarsResult<DataFrame> {
    let rows = details(report).map(|it| &it.variety).flat_map(|variety| {
        variety.cards.iter().flat_map(|card| {
            let cells = card.by_turn.iter().zip(&variety.play_columns).filter(|it| *it.0 > 0);
            cells.map(|(&plays, column)| (card.card, column, plays))
        })
    });
    Columns::new(report, rows)
        .column("id", |row| card_name(report, row.0))
        .column("from", |row| row.1.from)
        .column("to", |row| row.1.to)
        .column("plays", |row| row.2)
        .column("turns_played", |row| row.1.turns)
        .finish()
}

pub(super) fn effects(report: Report<'_>) -> PolarsResult<DataFrame> {
    let (deck, mut rows) = (&report.results.deck, Vec::new());
    for effects in details(report).map(|it| &it.effects) {
        let outcomes = commonest(report.results, effects, MOST_OUTCOMES);
        for effect in effects.options.iter().take(MOST_ROWS / outcomes.len().max(1)) {
            let (named, outcome) =
                (Named::of(deck, effect), |at| Outcome::of(deck, effects.outcomes[at]));
            rows.extend(outcomes.iter().map(|&at| (named, effect, outcome(at), effect.shifts[at])));
        }
    }
    let is_causal = details(report).any(|it| it.effects.is_causal);
    Columns::new(report, rows)
        .column("kind", |row| row.0.kind)
        .column("card", |row| row.0.card)
        .column("chapter", |row| row.0.chapter)
        .column("id", |row| row.0.id)
        .column("verdict", |row| row.0.verdict)
        .column("basis", |_| if is_causal { "trial" } else { "correlation" })
        .column("taken_runs", |row| row.1.taken_runs)
        .column("passed_runs", |row| row.1.passed_runs)
        .column("outcome_kind", |row| row.2.kind)
        .column("outcome", |row| row.2.id)
        .column("bad", |row| row.2.bad)
        .column("if_taken", |row| row.3.taken)
        .column("if_passed", |row| row.3.passed)
        .interval("shift", |row| Some(row.3.by))
        .finish()
}
