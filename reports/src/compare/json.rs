//! The JSON of `compare`. It holds no timing, so two decks, flags and a seed always give the same bytes.

use serde::Serialize;
use storydeck_sim::compared::{self, Code};
use storydeck_sim::{Compared, Comparison, Estimate, Histogram};

use super::CompareReport;
use super::row::Row;
use crate::json::VERSION;
use crate::json::parts::Curve;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    /// First, since that is how a folder deck knows to skip the file.
    storydeck: &'static str,
    version: u32,
    title: Option<&'a str>,
    old: &'a str,
    new: &'a str,
    seed: u64,
    turn_limit: u32,
    runs: u64,
    risk: f64,
    least: Option<f64>,
    passed: bool,
    summary: String,
    missed: f64,
    pub(super) changes: Vec<Change<'a>>,
    pub(super) renamed: Vec<Renamed<'a>>,
    notes: Vec<String>,
    players: Vec<Player<'a>>,
}

#[derive(Serialize)]
pub(super) struct Change<'a> {
    id: &'a str,
    kind: &'static str,
    code: &'static str,
    message: String,
    #[serde(flatten)]
    rates: Rates,
    turn: Option<u32>,
    half_by: [Option<u32>; 2],
    worse: bool,
    fails: bool,
    was: Option<&'a str>,
    proof: Option<&'a str>,
    run: Option<u64>,
    player: &'a str,
    file: Option<String>,
    line: Option<usize>,
}

#[derive(Serialize)]
struct Rates {
    old: Option<f64>,
    new: Option<f64>,
    counts: [u64; 2],
    difference: f64,
    interval: [f64; 2],
}

#[derive(Serialize)]
pub(super) struct Renamed<'a> {
    id: &'a str,
    kind: &'static str,
    was: Option<&'a str>,
}

#[derive(Serialize)]
struct Player<'a> {
    player: &'a str,
    summary: String,
    differing_runs: u64,
    comparisons: usize,
    missed: f64,
    goals: Vec<Goal<'a>>,
    stops: Vec<Stop>,
    lengths: [Curve; 2],
}

#[derive(Serialize)]
struct Goal<'a> {
    id: &'a str,
    kind: &'static str,
    #[serde(flatten)]
    rates: Rates,
    curves: [Curve; 2],
}

#[derive(Serialize)]
struct Stop {
    code: &'static str,
    #[serde(flatten)]
    rates: Rates,
}

pub(super) fn document(report: CompareReport<'_>) -> Document<'_> {
    let first = &report.all[0];
    let renamed = first.renamed.iter();
    Document {
        storydeck: "compare",
        version: VERSION,
        title: first.decks[1].title(),
        old: &report.call.old,
        new: &report.call.new,
        seed: first.seed,
        turn_limit: first.turn_limit,
        runs: first.runs,
        risk: Comparison::RISK,
        least: first.least,
        passed: report.passes(),
        summary: report.summary(first),
        missed: report.all.iter().map(|it| it.missed).fold(0.0, f64::max),
        changes: report.rows().map(change).collect(),
        renamed: renamed
            .map(|it| Renamed { id: &it.id, kind: it.kind, was: it.was.as_deref() })
            .collect(),
        notes: report.notes().into_iter().chain(report.closing()).collect(),
        players: report.all.iter().map(|it| player(report, it)).collect(),
    }
}

fn change(row: Row<'_>) -> Change<'_> {
    let it = row.change;
    let (file, line) = row.place().map(|place| (place.file, place.line)).unzip();
    let has = [it.code != Code::Added, it.code != Code::Removed];
    Change {
        id: row.id(),
        kind: row.kind(),
        code: it.code.name(),
        message: row.sentence(),
        rates: rates(&it.rates, has, row.compared.runs),
        turn: it.turn,
        half_by: it.half_by,
        worse: row.is_worse(),
        fails: row.fails(),
        was: it.subject.as_ref().and_then(|it| it.was.as_deref()),
        proof: it.proof.as_deref(),
        run: it.run,
        player: row.compared.player.name(),
        file,
        line,
    }
}

fn rates(rates: &compared::Rates, has: [bool; 2], runs: u64) -> Rates {
    let [old, new] = [0, 1].map(|side| has[side].then(|| rates.hits[side] as f64 / runs as f64));
    let Estimate { value, low, high, .. } = rates.difference;
    Rates { old, new, counts: rates.hits, difference: value, interval: [low, high] }
}

fn player<'a>(report: CompareReport<'a>, compared: &'a Compared) -> Player<'a> {
    let runs = compared.runs;
    let curves = |both: &[Histogram; 2]| {
        both.each_ref().map(|it| Curve::of(it.iter().map(|(turn, runs)| (turn.into(), runs)), runs))
    };
    let goal = |it: &'a compared::Goal| Goal {
        id: &it.subject.id,
        kind: it.subject.kind,
        rates: rates(&it.rates, it.subject.targets.map(|it| it.is_some()), runs),
        curves: curves(&it.turns),
    };
    let stop =
        |(code, it): &(Code, _)| Stop { code: code.name(), rates: rates(it, [true; 2], runs) };
    Player {
        player: compared.player.name(),
        summary: report.summary(compared),
        differing_runs: compared.differing_runs,
        comparisons: compared.comparisons,
        missed: compared.missed,
        goals: compared.goals.iter().map(goal).collect(),
        stops: compared.stops.iter().map(stop).collect(),
        lengths: curves(&compared.lengths),
    }
}
