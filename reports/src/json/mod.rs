//! The JSON of `sim`. It holds no timing, so a deck, flags and seed always give the same bytes.

mod details;
pub(crate) mod effects;
pub(crate) mod goals;
mod pacing;
pub(crate) mod parts;
pub(crate) mod qualities;
mod story;
mod variety;
mod writing;

use serde::Serialize;
use storydeck_sim::{Estimate, Moments};

use self::details::Details;
use self::goals::Goal;
use self::pacing::{Minutes, Orders, Pacing};
use self::parts::{Bars, Percentiles, values};
pub(crate) use self::writing::{bytes, text, write};
use crate::Report;
use crate::doubts::NotUnderstood;
use crate::problems::{cause, describe, stuck_card};
use crate::story::owner;

/// The version of the documents that this crate writes.
pub(crate) const VERSION: u32 = 1;

/// The two ends of a 95% interval.
type Interval = [f64; 2];

#[derive(Serialize)]
pub(crate) struct Sim<'a> {
    /// First, since that is how a folder deck knows to skip the file.
    storydeck: &'static str,
    version: u32,
    title: Option<&'a str>,
    player: &'a str,
    seed: u64,
    turn_limit: u32,
    runs: u64,
    interrupted: bool,
    outcomes: Outcomes<u64>,
    outcome_intervals: Outcomes<Interval>,
    turns: Turns,
    cards_seen: Average,
    endings: Vec<Ending<'a>>,
    objectives: Vec<Objective<'a>>,
    order: Option<Orders<'a>>,
    story: Option<story::Story<'a>>,
    dead_ends: Vec<DeadEnd<'a>>,
    errors: Vec<Failure>,
    warnings: Vec<Warning<'a>>,
    not_understood: Option<NotUnderstood<'a>>,
    cards: Vec<Card<'a>>,
    choices: Vec<Choice<'a>>,
    details: Option<Details<'a>>,
    /// The same for each further player.
    others: Vec<Self>,
}

#[derive(Serialize)]
struct Outcomes<T> {
    ended: T,
    dead_end: T,
    turn_limit: T,
    error: T,
}

#[derive(Serialize)]
struct Average {
    mean: Option<f64>,
    mean_interval: Option<Interval>,
}

#[derive(Serialize)]
struct Turns {
    total: u128,
    mean: f64,
    mean_interval: Option<Interval>,
    min: u32,
    max: u32,
    #[serde(flatten)]
    percentiles: Percentiles,
    bars: Bars,
    minutes: Option<Minutes>,
}

#[derive(Serialize)]
struct Timing {
    interval: Interval,
    mean_turn: Option<f64>,
    mean_turn_interval: Option<Interval>,
    #[serde(flatten)]
    pacing: Pacing,
}

#[derive(Serialize)]
struct Ending<'a> {
    id: &'a str,
    runs: u64,
    bad: bool,
    implied: bool,
    #[serde(flatten)]
    timing: Timing,
}

#[derive(Serialize)]
struct Objective<'a> {
    id: &'a str,
    met_runs: u64,
    assumed: bool,
    #[serde(flatten)]
    timing: Timing,
}

/// Runs that stopped for one cause.
#[derive(Serialize)]
struct Cases {
    message: String,
    runs: u64,
    interval: Interval,
    shortest_run: u64,
    shortest_turns: u32,
    file: Option<String>,
    line: Option<u32>,
}

#[derive(Serialize)]
struct DeadEnd<'a> {
    cause: &'static str,
    card: Option<&'a str>,
    #[serde(flatten)]
    cases: Cases,
}

type Failure = Cases;

#[derive(Serialize)]
struct Warning<'a> {
    code: &'a str,
    message: &'a str,
    file: Option<String>,
    line: Option<u32>,
}

#[derive(Serialize)]
struct Card<'a> {
    id: &'a str,
    played_runs: u64,
    plays: u64,
    interval: Interval,
    dealt_runs: u64,
    times_dealt: u64,
    eligible_runs: u64,
    times_eligible: u64,
    earliest_turn: Option<u32>,
    mean_first_turn: Option<f64>,
}

#[derive(Serialize)]
struct Choice<'a> {
    card: Option<&'a str>,
    chapter: Option<&'a str>,
    id: &'a str,
    taken_runs: u64,
    times_taken: u64,
    interval: Interval,
    offered_runs: u64,
    times_offered: u64,
    locked_runs: u64,
    times_locked: u64,
}

pub(crate) fn sim(report: Report<'_>) -> Sim<'_> {
    let (results, deck) = (report.results, &report.results.deck);
    let ends = |Estimate { low, high, .. }| [low, high];
    let interval = |hits: u64| ends(Estimate::rate(hits, results.runs));
    let spread = |moments: Moments| moments.estimate().map(ends);
    let timing = |goal @ Goal { turns, .. }: Goal<'_>| Timing {
        interval: interval(turns.runs()),
        mean_turn: turns.moments().mean(),
        mean_turn_interval: spread(turns.moments()),
        pacing: Pacing::of(goal, results),
    };
    let cases = |message, runs, (shortest_run, shortest_turns), span: Option<_>| {
        let (file, line) = span.map(|span| report.place(span)).unwrap_or_default();
        Cases { message, runs, interval: interval(runs), shortest_run, shortest_turns, file, line }
    };

    let dead_ends = results.dead_ends.iter().map(|it| {
        let card = stuck_card(report, it);
        let cases =
            cases(describe(report, it), it.runs, (it.run, it.turns), card.map(|card| card.span()));
        DeadEnd { cause: cause(it.stuck), card: owner(deck, card.map(|card| card.id())).0, cases }
    });
    let errors = results
        .failures
        .iter()
        .map(|it| cases(it.error.to_string(), it.runs, (it.run, it.turns), Some(it.error.span)));
    let warnings = report.loaded.warnings().iter().map(|warning| {
        let (file, line) = report.place(warning.span);
        Warning { code: warning.code, message: &warning.message, file, line }
    });
    let cards = deck.cards().zip(&results.cards).map(|(card, counts)| Card {
        id: card.name(),
        played_runs: counts.played.runs,
        plays: counts.played.times,
        interval: interval(counts.played.runs),
        dealt_runs: counts.dealt.runs,
        times_dealt: counts.dealt.times,
        eligible_runs: counts.eligible.runs,
        times_eligible: counts.eligible.times,
        earliest_turn: counts.earliest_turn,
        mean_first_turn: counts.first_turn.mean(),
    });
    let choices = deck.choices().zip(&results.choices).map(|(choice, counts)| Choice {
        card: owner(deck, choice.card().map(|card| card.id())).0,
        chapter: choice.card().and_then(|card| card.chapter()),
        id: choice.path(),
        taken_runs: counts.taken.runs,
        times_taken: counts.taken.times,
        interval: interval(counts.taken.runs),
        offered_runs: counts.offered.runs,
        times_offered: counts.offered.times,
        locked_runs: counts.locked.runs,
        times_locked: counts.locked.times,
    });
    let ending = |it @ Goal { id, turns, is_bad, .. }| Ending {
        id,
        runs: turns.runs(),
        bad: is_bad,
        implied: it.is_implied,
        timing: timing(it),
    };
    let objective = |it @ Goal { id, turns, is_assumed, .. }| Objective {
        id,
        met_runs: turns.runs(),
        assumed: is_assumed,
        timing: timing(it),
    };
    let (stops, lengths) = (results.outcomes, results.lengths.moments());
    let (min, max) = results.lengths.range().unwrap_or_default();
    Sim {
        storydeck: "sim",
        version: VERSION,
        title: deck.title(),
        player: results.player.name(),
        seed: results.seed,
        turn_limit: results.turn_limit,
        runs: results.runs,
        interrupted: results.runs < results.runs_wanted,
        outcomes: Outcomes::of(stops, |runs| runs),
        outcome_intervals: Outcomes::of(stops, interval),
        turns: Turns {
            total: lengths.total(),
            mean: lengths.mean().unwrap_or(0.0),
            mean_interval: spread(lengths),
            min,
            max,
            percentiles: Percentiles::of_turns(&results.stopped_lengths(), results.runs),
            bars: Bars::of(&values(&results.lengths), 0.0),
            minutes: Minutes::of_runs(results),
        },
        cards_seen: Average {
            mean: results.cards_seen.mean(),
            mean_interval: spread(results.cards_seen),
        },
        endings: goals::endings(results).map(ending).collect(),
        objectives: goals::objectives(results).map(objective).collect(),
        order: Orders::of(results),
        story: story::Story::of(results),
        dead_ends: dead_ends.collect(),
        errors: errors.collect(),
        warnings: warnings.collect(),
        not_understood: NotUnderstood::of(report),
        cards: cards.collect(),
        choices: choices.collect(),
        details: Details::of(results),
        others: report.each_player().skip(1).map(sim).collect(),
    }
}

impl Sim<'_> {
    /// For the page, which has the cards and the findings in forms of its own.
    pub(crate) fn without_lists(self) -> Self {
        let others = self.others.into_iter().map(Self::without_lists).collect();
        let (cards, choices, warnings, not_understood, dead_ends, errors) = Default::default();
        Self { cards, choices, warnings, not_understood, dead_ends, errors, others, ..self }
    }
}

impl<T> Outcomes<T> {
    fn of(runs: storydeck_sim::Outcomes, figure: impl Fn(u64) -> T) -> Self {
        let [ended, dead_end, turn_limit, error] =
            [runs.ended, runs.dead_end, runs.turn_limit, runs.error].map(figure);
        Self { ended, dead_end, turn_limit, error }
    }
}
