//! The JSON of `check`. It holds no timing, so a deck, flags and seed always give the same bytes.

use serde::Serialize;
use serde_json::Value;
use storydeck_sim::{Estimate, Target, Verdict};

use super::{Accepted, CheckReport, Judged, Place, names, words};
use crate::json::VERSION;

/// Each route is replayed, so cards and choices carry one unasked only up to this many turns in all.
const ROUTE_TURNS: usize = 10_000;

/// What even the shortest route is counted as, since shortening it has a cost of its own.
const LEAST_TURNS: usize = 50;

#[derive(Serialize)]
pub(super) struct Document<'a> {
    /// First, since that is how a folder deck knows to skip the file.
    storydeck: &'static str,
    version: u32,
    title: Option<&'a str>,
    passed: bool,
    exhaustive: bool,
    player: &'a str,
    seed: u64,
    turn_limit: u32,
    runs: u64,
    findings: Vec<Finding<'a>>,
    expectations: Vec<Expectation<'a>>,
    stale_baseline: &'a [Accepted],
    endings: Vec<Settled<'a>>,
    objectives: Vec<Settled<'a>>,
    cards: Vec<Settled<'a>>,
    choices: Vec<Settled<'a>>,
    chapters: Vec<Settled<'a>>,
    beats: Vec<Settled<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    code: &'static str,
    cause: Option<&'static str>,
    severity: &'static str,
    subject: &'a str,
    message: &'a str,
    #[serde(flatten)]
    place: Place,
    status: &'static str,
    allowed: Option<&'a str>,
    evidence: &'a [String],
    consequences: Vec<Named>,
    rate: Option<Rate>,
    run: Option<u64>,
    replay: Option<String>,
    route: Option<Value>,
    next_step: &'a str,
    manual: Option<String>,
}

#[derive(Serialize)]
struct Named {
    kind: &'static str,
    id: String,
}

#[derive(Serialize)]
struct Rate {
    runs: u64,
    of: u64,
    interval: [f64; 2],
}

#[derive(Serialize)]
struct Expectation<'a> {
    name: &'a str,
    standing: &'static str,
    evidence: &'a str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Settled<'a> {
    id: String,
    verdict: &'static str,
    #[serde(flatten)]
    evidence: Evidence<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Evidence<'a> {
    Reached {
        run: Option<u64>,
        turn: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        route: Option<Value>,
    },
    Unreachable {
        proof: &'a str,
    },
    Unknown {
        rate_below: f64,
        tried: &'a str,
    },
}

pub(super) fn document<'a>(report: &'a CheckReport<'a>) -> Document<'a> {
    let checked = report.checked;
    let mut turns_left = ROUTE_TURNS;
    let mut of_kind = |kind: &str| {
        let verdicts = checked.verdicts.iter().filter(|(target, _)| target.kind() == kind);
        verdicts.map(|(it, verdict)| settled(report, *it, verdict, &mut turns_left)).collect()
    };
    let expectations = checked.expectations.iter().map(|it| Expectation {
        name: &it.name,
        standing: words::standing(it.standing),
        evidence: &it.evidence,
        place: report.place(Some(it.span)),
    });
    Document {
        storydeck: "check",
        version: VERSION,
        title: checked.deck.title(),
        passed: report.passes(),
        exhaustive: checked.is_exhaustive,
        player: checked.player.name(),
        seed: checked.seed,
        turn_limit: checked.turn_limit,
        runs: checked.runs,
        findings: report.findings.iter().map(|it| finding(report, it)).collect(),
        expectations: expectations.collect(),
        stale_baseline: &report.stale,
        endings: of_kind("ending"),
        objectives: of_kind("objective"),
        cards: of_kind("card"),
        choices: of_kind("choice"),
        chapters: of_kind("chapter"),
        beats: of_kind("beat"),
    }
}

fn finding<'a>(report: &CheckReport<'a>, judged: &Judged<'a>) -> Finding<'a> {
    let (finding, deck) = (judged.finding, report.deck());
    let consequences = finding.consequences.iter();
    Finding {
        code: finding.code,
        cause: finding.cause,
        severity: finding.level.name(),
        subject: &finding.subject,
        message: &finding.message,
        place: report.place(finding.span),
        status: judged.status.name(),
        allowed: finding.allowed.as_deref(),
        evidence: &finding.evidence,
        consequences: consequences.map(|it| Named { kind: it.kind(), id: it.name(deck) }).collect(),
        rate: finding.rate.map(|(runs, of)| Rate { runs, of, interval: interval(runs, of) }),
        run: finding.run,
        replay: finding.run.map(|run| report.replay(run)),
        route: finding.route.as_ref().map(|route| route.to_json(deck)),
        next_step: &finding.next_step,
        manual: names::page(&judged.name),
    }
}

fn settled<'a>(
    report: &CheckReport<'a>,
    target: Target,
    verdict: &'a Verdict,
    turns_left: &mut usize,
) -> Settled<'a> {
    let (checked, deck) = (report.checked, report.deck());
    let evidence = match verdict {
        &Verdict::Reached { run, turn, .. } => {
            let is_wanted = report.wants_route(target);
            let is_spared = !is_wanted && run.is_none() && *turns_left > 0;
            if is_spared {
                *turns_left = turns_left.saturating_sub(LEAST_TURNS.max(turn as usize));
            }
            let route = (is_wanted || is_spared).then(|| checked.route(target)).flatten();
            Evidence::Reached { run, turn, route: route.map(|it| it.to_json(deck)) }
        }
        Verdict::Unreachable { proof, .. } => Evidence::Unreachable { proof },
        _ => Evidence::Unknown { rate_below: interval(0, checked.runs)[1], tried: &checked.tried },
    };
    Settled { id: target.name(deck), verdict: verdict.name(), evidence }
}

fn interval(hits: u64, runs: u64) -> [f64; 2] {
    if runs == 0 {
        return [0.0, 1.0];
    }
    let Estimate { low, high, .. } = Estimate::rate(hits, runs);
    [low, high]
}
