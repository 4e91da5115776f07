//! Says which figures of a simulation may be changed by script that was not understood.

use serde::Serialize;
use storydeck_engine::{Diagnostic, Span};
use storydeck_sim::{Estimate, Target};

use crate::Report;
use crate::figures::{count, rate, whole};
use crate::problems::{Problem, at, quoted, were};
use crate::words::and;

/// The most scripts, and the most ids, that a summary names.
const MOST: usize = 3;

/// The field `not_understood` of the JSON.
#[derive(Serialize)]
pub(crate) struct NotUnderstood<'a> {
    runs: u64,
    met_runs: u64,
    interval: [f64; 2],
    scripts: Vec<Script<'a>>,
    affected: Vec<Affected>,
}

#[derive(Serialize)]
struct Script<'a> {
    message: &'a str,
    file: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
    met_runs: u64,
    #[serde(skip)]
    span: Span,
}

/// Something that the real game may reach in other runs than these did.
#[derive(Serialize)]
struct Affected {
    kind: &'static str,
    id: String,
    least_runs: u64,
    most_runs: u64,
}

impl<'a> NotUnderstood<'a> {
    pub(crate) fn of(report: Report<'a>) -> Option<Self> {
        let (deck, doubts) = (&report.results.deck, report.results.doubts.as_ref());
        let script = |warning: &'a Diagnostic| {
            let (span, place) = (warning.span, report.loaded.sources().locate(warning.span));
            let (file, line) = report.place(span);
            let met_runs = doubts.map_or(0, |doubts| doubts.runs_at(span));
            let column = place.map(|place| place.column as u32);
            Script { message: &warning.message, file, line, column, met_runs, span }
        };
        let listed = report.loaded.warnings().iter().filter(|it| it.code == "not-understood");
        let scripts: Vec<_> = listed.map(script).collect();
        let affected = |target: Target| {
            let [least_runs, most_runs] = doubts?.bounds(deck, target);
            let (kind, id) = (target.kind(), target.name(deck));
            (least_runs < most_runs).then_some(Affected { kind, id, least_runs, most_runs })
        };
        let (runs, met_runs) = doubts.map_or((report.results.runs, 0), |it| (it.runs, it.met_runs));
        let Estimate { low, high, .. } = Estimate::rate(met_runs, runs);
        (doubts.is_some() || !scripts.is_empty()).then(|| Self {
            runs,
            met_runs,
            interval: [low, high],
            scripts,
            affected: Target::all(deck).filter_map(affected).collect(),
        })
    }

    /// For the summary and the page.
    pub(crate) fn problem(mut self, report: Report<'_>) -> Problem {
        let (all, runs) = (self.scripts.len().max(1), self.runs);
        let what = format!("{} not understood", were(all, "script"));
        let which = if all == 1 { "it" } else { "one" };
        self.scripts.sort_by_key(|script| std::cmp::Reverse(script.met_runs));
        let place = |script: &Script<'_>| match all == 1 || self.met_runs == 0 {
            true => format!("{}{}", script.message, at(report, script.span)),
            false => {
                let share = rate(script.met_runs, runs).join(" ");
                format!("{share}: {}{}", script.message, at(report, script.span))
            }
        };
        let mut details: Vec<_> = self.scripts.iter().take(MOST).map(place).collect();
        let headline = if self.met_runs == 0 {
            format!("{what}, but no figure here is affected, going by {}", count(runs, "run"))
        } else {
            details.insert(0, self.figures(report));
            let share = rate(self.met_runs, runs).join(" ");
            format!("{what}, and {share} of runs came to {which}, so figures may be wrong")
        };
        Problem { is_grave: false, headline, details }
    }

    /// The figures that may be wrong, and by how much.
    fn figures(&self, report: Report<'_>) -> String {
        let deck = &report.results.deck;
        let kinds = [
            ("ending", deck.endings().len()),
            ("objective", deck.objectives().len()),
            ("card", deck.cards().len()),
        ];
        let named = |(kind, all): (&str, usize)| {
            let ids: Vec<_> = self.affected.iter().filter(|it| it.kind == kind).collect();
            Some(match ids[..] {
                [] => return None,
                [only] => format!("{kind} {}", quoted(&only.id)),
                _ if ids.len() == all => format!("every {kind}"),
                _ if ids.len() <= MOST => {
                    let ids: Vec<_> = ids.iter().map(|it| quoted(&it.id)).collect();
                    format!("{} ({})", count(ids.len() as u64, kind), ids.join(", "))
                }
                _ => format!("{} of {}", whole(ids.len() as u64), count(all as u64, kind)),
            })
        };
        let rates: Vec<_> =
            ["dead ends".into()].into_iter().chain(kinds.into_iter().filter_map(named)).collect();
        let points = count((100 * self.met_runs).div_ceil(self.runs), "point");
        format!(
            "the rates of {} may be off by {points}, and turns, plays and qualities by any amount",
            and(&rates)
        )
    }
}
