//! When each goal falls.

use std::collections::BTreeMap;

use serde::Serialize;
use storydeck_engine::ObjectiveId;
use storydeck_sim::details::PlayTime;
use storydeck_sim::{Histogram, Order, Results};

use super::goals::{Goal, Time};
use super::parts::{Curve, PERCENTS, Percentiles, Rate, Short, ends, values};

/// The most endings, and the most objectives, that are given a curve.
const MOST_CURVES: usize = 200;
const MOST_ORDERS: usize = 10;

#[derive(Serialize)]
pub(super) struct Pacing {
    #[serde(flatten)]
    percentiles: Percentiles,
    curve: Option<Curve>,
    window: Option<Window>,
    gap: Option<Gap>,
    minutes: Option<Minutes>,
}

#[derive(Serialize)]
pub(super) struct Minutes {
    #[serde(flatten)]
    percentiles: Percentiles,
    mean: Option<Short>,
    mean_interval: Option<[Short; 2]>,
    curve: Option<Curve>,
}

impl Minutes {
    fn of(time: Time<'_>, has_curve: bool) -> Self {
        let percentiles = PERCENTS.map(|percent| time.percentile(percent).map(|it| it.map(Short)));
        let times =
            time.parts.iter().map(|(parts, runs)| (f64::from(parts) / PlayTime::PARTS, runs));
        let (mean, mean_interval) = mean_minutes(time.parts);
        let curve = has_curve.then(|| Curve::of(times, time.all_runs));
        Self { percentiles: Percentiles(percentiles), mean, mean_interval, curve }
    }

    /// As with turns, runs that were cut off count in the mean, and never reach a percentile.
    pub(super) fn of_runs(results: &Results) -> Option<Self> {
        let (mean, mean_interval) = mean_minutes(Time::of(results, |time| &time.lengths)?.parts);
        let stopped = Self::of(Time::of(results, |time| &time.stopped)?, true);
        Some(Self { mean, mean_interval, ..stopped })
    }
}

fn mean_minutes(parts: &Histogram) -> (Option<Short>, Option<[Short; 2]>) {
    let (moments, minutes) = (parts.moments(), |parts: f64| Short(parts / PlayTime::PARTS));
    (moments.mean().map(minutes), moments.estimate().map(|it| [it.low, it.high].map(minutes)))
}

#[derive(Serialize)]
struct Window {
    from: u32,
    to: u32,
    early: Rate,
    on_time: Rate,
    late: Rate,
    never: Rate,
    cut_off: Rate,
}

#[derive(Serialize)]
struct Gap {
    runs: u64,
    mean: Short,
    mean_interval: Option<[Short; 2]>,
    #[serde(flatten)]
    percentiles: Percentiles,
}

impl Pacing {
    pub(super) fn of(goal: Goal<'_>, results: &Results) -> Self {
        let all = results.runs;
        let window = goal.window.map(|it| {
            let [early, on_time, late, never, cut_off] =
                [it.early, it.on_time, it.late, it.never, it.cut_off].map(|it| Rate::of(it, all));
            Window { from: it.from, to: it.to, early, on_time, late, never, cut_off }
        });
        let has_curve = goal.index < MOST_CURVES;
        Self {
            percentiles: Percentiles::of_turns(goal.turns, all),
            curve: has_curve.then(|| Curve::of(values(goal.turns).into_iter(), all)),
            window,
            gap: Gap::of(goal.gaps),
            minutes: goal.minutes.map(|time| Minutes::of(time, has_curve)),
        }
    }
}

impl Gap {
    fn of(gaps: &Histogram) -> Option<Self> {
        Some(Self {
            runs: gaps.runs(),
            mean: Short(gaps.moments().mean()?),
            mean_interval: gaps.moments().estimate().map(ends),
            percentiles: Percentiles::of_turns(gaps, gaps.runs()),
        })
    }
}

#[derive(Serialize)]
pub(super) struct Orders<'a> {
    runs: u64,
    objectives: Vec<&'a str>,
    objectives_left_out: usize,
    commonest: Vec<Common<'a>>,
    orders_left_out: usize,
    pairs: Vec<Pair<'a>>,
}

#[derive(Serialize)]
struct Common<'a> {
    order: Vec<Vec<&'a str>>,
    #[serde(flatten)]
    rate: Rate,
}

#[derive(Serialize)]
struct Pair<'a> {
    first: &'a str,
    second: &'a str,
    both_runs: u64,
    before: Rate,
    together: Rate,
    after: Rate,
}

impl<'a> Orders<'a> {
    pub(super) fn of(results: &'a Results) -> Option<Self> {
        let (deck, orders) = (&results.deck, &results.orders);
        let runs = Some(orders.iter().map(|it| it.runs).sum()).filter(|&runs| runs > 0)?;
        let names = Vec::from_iter(deck.objectives().take(Order::OBJECTIVES).map(|it| it.name()));
        let named = |step: &Vec<ObjectiveId>| step.iter().map(|id| names[id.index()]).collect();
        let common = |order: &Order| Common {
            order: order.steps.iter().map(named).collect(),
            rate: Rate::of(order.runs, runs),
        };
        let pair = |((first, second), counts): ((usize, usize), [u64; 3])| {
            let both_runs = counts.iter().sum();
            let [before, together, after] = counts.map(|runs| Rate::of(runs, both_runs));
            Pair { first: names[first], second: names[second], both_runs, before, together, after }
        };
        Some(Self {
            runs,
            objectives_left_out: deck.objectives().len() - names.len(),
            commonest: orders.iter().take(MOST_ORDERS).map(common).collect(),
            orders_left_out: orders.len().saturating_sub(MOST_ORDERS),
            pairs: pairs(orders).into_iter().map(pair).collect(),
            objectives: names,
        })
    }
}

/// For two objectives, the runs in which the first fell before the second, with it and after it.
fn pairs(orders: &[Order]) -> BTreeMap<(usize, usize), [u64; 3]> {
    let mut counts = [[[0; 3]; Order::OBJECTIVES]; Order::OBJECTIVES];
    for order in orders {
        let steps = order.steps.iter().enumerate();
        let met = Vec::from_iter(steps.flat_map(|(at, ids)| ids.iter().map(move |id| (id, at))));
        for (first, early) in &met {
            for (second, late) in met.iter().filter(|(second, _)| first < second) {
                counts[first.index()][second.index()][(early.cmp(late) as i8 + 1) as usize] +=
                    order.runs;
            }
        }
    }
    let all = (0..Order::OBJECTIVES).flat_map(|second| (0..second).map(move |it| (it, second)));
    all.map(|pair| (pair, counts[pair.0][pair.1])).filter(|it| it.1 != [0; 3]).collect()
}
