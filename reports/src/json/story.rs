//! Pacing by chapter, loot odds and retries.

use serde::Serialize;
use storydeck_sim::details::PlayTime;
use storydeck_sim::{Histogram, Moments, Results};

use super::parts::{PERCENTS, Percentiles, Rate, Short, ends};
use crate::story;

#[derive(Serialize)]
pub(super) struct Story<'a> {
    runs: u64,
    chapters: Vec<Chapter<'a>>,
    loot: Vec<Loot<'a>>,
    items: Vec<Item<'a>>,
    checkpoints: Vec<Checkpoint<'a>>,
}

#[derive(Serialize)]
struct Chapter<'a> {
    id: &'a str,
    reached: Rate,
    finished: Rate,
    ended: Rate,
    turns: Option<Spread>,
    minutes: Option<Spread>,
}

#[derive(Serialize)]
struct Spread {
    #[serde(flatten)]
    mean: Mean,
    #[serde(flatten)]
    percentiles: Percentiles,
}

#[derive(Serialize)]
struct Mean {
    mean: Short,
    mean_interval: Option<[Short; 2]>,
}

#[derive(Serialize)]
struct Loot<'a> {
    roll: &'a str,
    id: &'a str,
    rolls: u64,
    draws: u64,
    odds: Option<Short>,
    odds_interval: Option<[Short; 2]>,
    drawn: Rate,
}

#[derive(Serialize)]
struct Item<'a> {
    id: &'a str,
    received: Rate,
    per_run: Option<Mean>,
}

#[derive(Serialize)]
struct Checkpoint<'a> {
    id: &'a str,
    reached: Rate,
    retried: Rate,
    retries: Option<Mean>,
    most_retries: u32,
}

impl Mean {
    /// Of amounts that were counted in `parts` of one.
    fn of(moments: Moments, parts: f64) -> Option<Self> {
        let short = |amount: f64| Short(amount / parts);
        let mean_interval = moments.estimate().map(|it| [it.low, it.high].map(short));
        Some(Self { mean: short(moments.mean()?), mean_interval })
    }
}

impl Spread {
    fn of(amounts: &Histogram, parts: f64) -> Option<Self> {
        let percentiles = PERCENTS.map(|percent| {
            let it = amounts.percentile(percent, amounts.runs());
            [it.value, it.low, it.high].map(|it| Some(Short(f64::from(it?) / parts)))
        });
        Some(Self {
            mean: Mean::of(amounts.moments(), parts)?,
            percentiles: Percentiles(percentiles),
        })
    }
}

impl<'a> Story<'a> {
    pub(super) fn of(results: &'a Results) -> Option<Self> {
        let story = story::Story::of(results)?;
        let rate = |runs| Rate::of(runs, story.counts.runs);
        let chapters = story.chapters().map(|it| Chapter {
            id: it.id,
            reached: rate(it.counts.reached),
            finished: rate(it.finished()),
            ended: rate(it.counts.ended),
            turns: Spread::of(&it.counts.turns, 1.0),
            minutes: it.minutes().and(Spread::of(&it.counts.parts, PlayTime::PARTS)),
        });
        let loot = story.loot().map(|it| Loot {
            roll: it.roll,
            id: it.id,
            rolls: it.rolls,
            draws: it.drawn.times,
            odds: it.odds().map(|odds| Short(odds.value)),
            odds_interval: it.odds().map(ends),
            drawn: rate(it.drawn.runs),
        });
        let items = story.items().map(|it| Item {
            id: it.id,
            received: rate(it.runs),
            per_run: Mean::of(it.per_run, 1.0),
        });
        let checkpoints = story.checkpoints().map(|it| Checkpoint {
            id: it.id,
            reached: rate(it.reached),
            retried: rate(it.retried),
            retries: Mean::of(it.retries, 1.0),
            most_retries: it.most,
        });
        Some(Self {
            runs: story.counts.runs,
            chapters: chapters.collect(),
            loot: loot.collect(),
            items: items.collect(),
            checkpoints: checkpoints.collect(),
        })
    }
}
