//! Each quality by turn and at the end, with what moves it.

use std::cmp::Reverse;

use serde::Serialize;
use storydeck_engine::Deck;
use storydeck_engine::internal::tables;
use storydeck_sim::Estimate;
use storydeck_sim::details::{self, AtBound, Source, Values};

use super::parts::{Bands, Bars, Mean, Percentiles, Rate, Shares, Short, Summary, ends};

const MOST_QUALITIES: usize = 200;
const MOST_VALUES: usize = 12;
const MOST_FLOWS: usize = 8;

/// With more cells than this in all, only every second or third column is given.
const MOST_CELLS: usize = 60_000;

#[derive(Serialize)]
pub(super) struct Qualities<'a> {
    turns: Vec<u32>,
    runs: Vec<u64>,
    margin: Vec<Short>,
    left_out: usize,
    constant: Vec<&'a str>,
    items: Vec<Quality<'a>>,
}

#[derive(Serialize)]
struct Quality<'a> {
    id: &'a str,
    kind: &'static str,
    #[serde(flatten)]
    shape: Shape<'a>,
    sources: Vec<Flow<'a>>,
    sinks: Vec<Flow<'a>>,
    sources_left_out: usize,
    sinks_left_out: usize,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Shape<'a> {
    Number(Box<Number>),
    Named { values: Vec<&'a str>, values_left_out: usize, shares: Vec<Vec<Short>>, r#final: Shares },
}

#[derive(Serialize)]
struct Number {
    min: Option<Short>,
    max: Option<Short>,
    resolution: Short,
    bands: Bands,
    r#final: Summary,
    at_min: Option<Pinned>,
    at_max: Option<Pinned>,
}

#[derive(Serialize)]
struct Pinned {
    time: Mean,
    ever: Rate,
}

#[derive(Serialize)]
struct Flow<'a> {
    card: Option<&'a str>,
    chapter: Option<&'a str>,
    key: Option<&'a str>,
    per_run: Short,
    interval: Option<[Short; 2]>,
    share: Short,
}

/// The card, the chapter or the key that a source names.
pub(crate) fn source(deck: &Deck, source: Source) -> [Option<&str>; 3] {
    match source {
        Source::Card(card) => {
            let (card, chapter) = crate::story::owner(deck, Some(card));
            [card, chapter, None]
        }
        Source::Key(key) => [None, None, Some(key)],
    }
}

impl<'a> Qualities<'a> {
    pub(super) fn of(deck: &'a Deck, all: &'a details::Qualities, runs: u64) -> Self {
        let name = |id: &storydeck_engine::QualityId| &*tables(deck).qualities[id.index()].name;
        let shown = &all.changing[..all.changing.len().min(MOST_QUALITIES)];
        let rows = |it: &details::Quality| match &it.values {
            Values::Number(_) => 7,
            Values::Named { names, .. } => names.len().min(MOST_VALUES),
        };
        let cells = shown.iter().map(rows).sum::<usize>() * all.columns.len();
        let step = cells.div_ceil(MOST_CELLS).max(1);
        let quality = |it: &'a details::Quality| Quality {
            id: name(&it.id),
            kind: match it.values {
                Values::Number(_) => "number",
                Values::Named { is_flag: true, .. } => "flag",
                Values::Named { .. } => "listed",
            },
            shape: shape(it, step, runs),
            sources: flows(deck, &it.sources),
            sinks: flows(deck, &it.sinks),
            sources_left_out: it.sources.len().saturating_sub(MOST_FLOWS),
            sinks_left_out: it.sinks.len().saturating_sub(MOST_FLOWS),
        };
        let columns = all.columns.iter().step_by(step);
        let margin = |runs: u64| {
            let even = Estimate::rate(runs / 2, runs);
            Short((even.high - even.low) / 2.0)
        };
        Self {
            turns: columns.clone().map(|it| it.from).collect(),
            runs: columns.clone().map(|it| it.runs).collect(),
            margin: columns.map(|it| margin(it.runs)).collect(),
            left_out: all.left_out + all.changing.len() - shown.len(),
            constant: all.constant.iter().map(name).collect(),
            items: shown.iter().map(quality).collect(),
        }
    }
}

fn shape(quality: &details::Quality, step: usize, all: u64) -> Shape<'_> {
    let (names, runs) = match &quality.values {
        Values::Named { names, runs, .. } => (names, runs),
        Values::Number(bands) => {
            return Shape::Number(Box::new(number(
                quality,
                Bands::of(bands.iter().step_by(step)),
                all,
            )));
        }
    };
    // The commonest, in the order listed.
    let mut shown = Vec::from_iter(0..names.len());
    shown.sort_by_cached_key(|&name| Reverse(runs.iter().map(|it| it[name]).sum::<u64>()));
    shown.truncate(MOST_VALUES);
    shown.sort_unstable();
    let rate = |runs: &Vec<u64>, name: usize| Estimate::rate(runs[name], runs.iter().sum());
    let row = |name| runs.iter().step_by(step).map(|runs| Short(rate(runs, name).value)).collect();
    let finals = quality.final_runs_by_name();
    Shape::Named {
        values: shown.iter().map(|&name| &*names[name].0).collect(),
        values_left_out: names.len() - shown.len(),
        shares: shown.iter().copied().map(row).collect(),
        r#final: shown.iter().map(|&name| rate(&finals, name)).collect(),
    }
}

fn number(quality: &details::Quality, bands: Bands, runs: u64) -> Number {
    let [min, max] = quality.bounds.map(|it| it.map(|it| Short(it.bound)));
    let pinned =
        |it: AtBound| Some(Pinned { time: it.time?.into(), ever: Rate::of(it.runs, runs) });
    let [at_min, at_max] = quality.bounds.map(|it| it.and_then(pinned));
    let r#final = Summary {
        mean: quality.mean.map(|it| Short(it.value)),
        mean_interval: quality.mean.and_then(|it| it.interval).map(ends),
        percentiles: Percentiles::of(|percent| quality.finals.percentile(percent)),
        bars: Bars::of(&Vec::from_iter(quality.finals.iter()), quality.resolution),
    };
    Number { min, max, resolution: Short(quality.resolution), bands, r#final, at_min, at_max }
}

fn flows<'a>(deck: &'a Deck, flows: &[details::Flow]) -> Vec<Flow<'a>> {
    let all: f64 = flows.iter().map(|it| it.per_run.value).sum();
    let flow = |it: &details::Flow| {
        let ([card, chapter, key], amount) = (source(deck, it.source), it.per_run.value);
        let interval = it.per_run.interval.map(ends);
        Flow { card, chapter, key, per_run: Short(amount), interval, share: Short(amount / all) }
    };
    flows.iter().take(MOST_FLOWS).map(flow).collect()
}
