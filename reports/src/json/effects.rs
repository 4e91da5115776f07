//! How each pick shifts the odds of each outcome.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::{Map, Value};
use storydeck_engine::Deck;
use storydeck_engine::internal::{Pick, tables};
use storydeck_sim::Results;
use storydeck_sim::details::{self, Shift, Verdict};

use super::parts::{Short, ends};

const MOST_OUTCOMES: usize = 12;
const MOST_OPTIONS: usize = 300;

const VERDICTS: [(Verdict, &str); 6] = [
    (Verdict::Dominates, "dominates"),
    (Verdict::Safer, "safer"),
    (Verdict::Riskier, "riskier"),
    (Verdict::Shifts, "shifts"),
    (Verdict::NoEffect, "no_effect"),
    (Verdict::Unclear, "unclear"),
];

#[derive(Serialize)]
pub(super) struct Effects<'a> {
    causal: bool,
    margin: f64,
    outcomes: Vec<Outcome<'a>>,
    outcomes_left_out: usize,
    verdicts: Map<String, Value>,
    left_out: usize,
    options: Vec<Effect<'a>>,
}

#[derive(Serialize)]
pub(crate) struct Outcome<'a> {
    pub(crate) id: &'a str,
    pub(crate) kind: &'static str,
    pub(crate) bad: bool,
}

/// What an option is, in the deck's words.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Named<'a> {
    pub(crate) kind: &'static str,
    pub(crate) card: Option<&'a str>,
    pub(crate) chapter: Option<&'a str>,
    pub(crate) id: &'a str,
    pub(crate) verdict: Option<&'static str>,
}

#[derive(Serialize)]
struct Effect<'a> {
    #[serde(flatten)]
    named: Named<'a>,
    taken_runs: u64,
    passed_runs: u64,
    taken: Vec<Short>,
    passed: Vec<Short>,
    shift: Vec<Short>,
    low: Vec<Short>,
    high: Vec<Short>,
    bad: Option<Bad>,
}

#[derive(Serialize)]
struct Bad {
    shift: Short,
    interval: [Short; 2],
}

impl<'a> Outcome<'a> {
    pub(crate) fn of(deck: &'a Deck, (outcome, bad): (details::Outcome, bool)) -> Self {
        let (id, kind) = match outcome {
            details::Outcome::Ending(id) => (&*tables(deck).endings[id.index()].name, "ending"),
            details::Outcome::Stuck => ("stuck", "stuck"),
            details::Outcome::TurnLimit => ("turn_limit", "turn_limit"),
        };
        Self { id, kind, bad }
    }
}

impl<'a> Named<'a> {
    pub(crate) fn of(deck: &'a Deck, effect: &details::Effect) -> Self {
        let (kind, card, id) = match effect.pick {
            Pick::Card(card) | Pick::Discard(card) => {
                ("card", Some(card), &*tables(deck).card(card).name)
            }
            Pick::Choice(choice) => {
                let choice = &tables(deck).choices[choice.index()];
                ("choice", choice.owner, &*choice.path)
            }
        };
        let verdict = VERDICTS.iter().find(|it| Some(it.0) == effect.verdict).map(|it| it.1);
        let (card, chapter) = crate::story::owner(deck, card);
        Self { kind, card, chapter, id, verdict }
    }
}

/// The places of the commonest outcomes, in deck order.
pub(crate) fn commonest(results: &Results, effects: &details::Effects, most: usize) -> Vec<usize> {
    let mut places = Vec::from_iter(0..effects.outcomes.len());
    places.sort_by_cached_key(|&at| {
        Reverse(match effects.outcomes[at].0 {
            details::Outcome::Ending(id) => results.endings[id.index()].runs(),
            details::Outcome::Stuck => results.outcomes.dead_end + results.outcomes.error,
            details::Outcome::TurnLimit => results.outcomes.turn_limit,
        })
    });
    places.truncate(most);
    places.sort_unstable();
    places
}

impl<'a> Effects<'a> {
    pub(super) fn of(results: &'a Results, effects: &details::Effects) -> Self {
        let (deck, options) = (&results.deck, &effects.options);
        let outcomes = commonest(results, effects, MOST_OUTCOMES);
        let effect = |effect: &details::Effect| {
            let cells = |cell: fn(Shift) -> f64| {
                outcomes.iter().map(|&at| Short(cell(effect.shifts[at]))).collect()
            };
            Effect {
                named: Named::of(deck, effect),
                taken_runs: effect.taken_runs,
                passed_runs: effect.passed_runs,
                taken: cells(|it| it.taken),
                passed: cells(|it| it.passed),
                shift: cells(|it| it.by.value),
                low: cells(|it| it.by.low),
                high: cells(|it| it.by.high),
                bad: effect.bad.map(|it| Bad { shift: Short(it.by.value), interval: ends(it.by) }),
            }
        };
        // What changes nothing comes last, and must not be the first thing that a cap drops.
        let mut shown = Vec::from_iter(0..options.len());
        shown.sort_by_key(|&at| match options[at].verdict {
            Some(Verdict::Dominates) => 0,
            Some(Verdict::NoEffect) if matches!(options[at].pick, Pick::Choice(_)) => 2,
            Some(Verdict::NoEffect) => 3,
            Some(Verdict::Unclear) => 4,
            _ => 1,
        });
        shown.truncate(MOST_OPTIONS);
        shown.sort_unstable();
        let count = |(verdict, name): (Verdict, &str)| {
            (name.into(), options.iter().filter(|it| it.verdict == Some(verdict)).count().into())
        };
        Self {
            causal: effects.is_causal,
            margin: details::Effects::MARGIN,
            outcomes: outcomes.iter().map(|&at| Outcome::of(deck, effects.outcomes[at])).collect(),
            outcomes_left_out: effects.outcomes.len() - outcomes.len(),
            verdicts: VERDICTS.into_iter().map(count).collect(),
            left_out: effects.left_out + options.len() - shown.len(),
            options: shown.into_iter().map(|at| effect(&options[at])).collect(),
        }
    }
}
