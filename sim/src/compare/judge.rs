//! Tells what moved from what is noise.

use std::collections::BTreeSet;

use super::compared::{Change, Code, Compared, Goal, Rates};
use super::paired::{Paired, holm};
use super::subjects::Subjects;
use super::tally::{Tally, Timing};
use super::verdicts::Verdicts;
use crate::Simulation;

/// The least change in a rate, unless it doubles or halves.
const LEAST: f64 = 0.01;

/// Plays a run must change by this many percent for each point that a rate must.
const PLAYS_A_POINT: f64 = 5.0;

/// What a change must pass to be listed.
pub(super) struct Rule {
    pub(super) risk: f64,
    pub(super) least: Option<f64>,
}

/// One figure of both decks.
#[derive(Clone, Copy)]
struct Figure {
    code: Code,
    subject: Option<usize>,
    rates: Rates,
    turn: Option<u32>,
    run: Option<u64>,
    is_large: bool,
}

impl Rule {
    pub(super) fn judge(
        &self,
        simulation: &Simulation,
        subjects: &Subjects,
        tally: &Tally,
        verdicts: &Verdicts,
    ) -> Compared {
        let runs = tally.runs;
        let (certain, tests) = self.figures(subjects, tally, verdicts);
        let comparisons = tests.len();
        let hopeful = tests.iter().filter(|it| it.0 <= self.risk).copied().collect();
        let moved = holm(hopeful, comparisons, self.risk).filter(|it| it.is_large);
        let mut listed = Vec::from_iter(certain.into_iter().chain(moved));

        let keys: BTreeSet<_> = listed.iter().map(|it| (it.code, it.subject)).collect();
        let left_out = tests.iter().map(|it| it.1).filter(|it| {
            !matches!(it.code, Code::Pacing | Code::Plays) && !keys.contains(&(it.code, it.subject))
        });
        let bounds = left_out.map(|it| it.rates.difference.high.max(-it.rates.difference.low));
        let missed = bounds.fold(0.0, f64::max);

        drop_repeats(&mut listed, &keys);
        let order = |it: &Figure| (it.subject.is_none(), it.subject, it.code);
        listed.sort_by(|a, b| size(b).total_cmp(&size(a)).then(order(a).cmp(&order(b))));
        let timing = |it: &Figure| match (it.code, it.subject) {
            (Code::Pacing, None) => Some(&tally.lengths),
            (Code::Pacing | Code::Rate, Some(at)) => tally.timings.get(at),
            _ => None,
        };
        let change = |it: Figure| Change {
            code: it.code,
            subject: it.subject.map(|at| subjects.all[at].clone()),
            rates: it.rates,
            turn: it.turn,
            half_by: timing(&it).and_then(|it| half_by(it, runs)).unwrap_or_default(),
            run: it.run.filter(|_| it.rates.difference.value > 0.0),
            proof: (it.subject.and_then(|at| verdicts.0.get(&at)))
                .filter(|verdict| verdict.0 == it.code)
                .map(|verdict| verdict.1.clone()),
        };
        let goal = |(at, timing): (usize, &Timing)| Goal {
            subject: subjects.all[at].clone(),
            rates: tally.reach[at].rates(runs),
            turns: timing.histograms(),
        };
        let stop = |code| tally.stops.get(&(code, None)).copied().unwrap_or_default().rates(runs);
        Compared {
            decks: subjects.decks.clone(),
            runs,
            seed: simulation.seed,
            turn_limit: simulation.turns,
            player: simulation.player.clone(),
            differing_runs: tally.differing,
            comparisons,
            missed,
            least: self.least,
            changes: listed.into_iter().map(change).collect(),
            renamed: subjects.all.iter().filter(|it| it.was.is_some()).cloned().collect(),
            goals: tally.timings.iter().enumerate().map(goal).collect(),
            lengths: tally.lengths.histograms(),
            stops: [Code::DeadEnd, Code::RunError, Code::Unfinished].map(|it| (it, stop(it))),
            failure: tally.failure.clone(),
        }
    }

    /// The changes that need no test, and then all else with the chance that noise gives as much.
    fn figures(
        &self,
        subjects: &Subjects,
        tally: &Tally,
        verdicts: &Verdicts,
    ) -> (Vec<Figure>, Vec<(f64, Figure)>) {
        let (mut certain, mut tests, runs) = (Vec::new(), Vec::new(), tally.runs);
        let figure = |code, subject, paired: &Paired| Figure {
            code,
            subject,
            rates: paired.rates(runs),
            turn: None,
            run: paired.first_gain,
            is_large: self.is_large(paired, runs),
        };
        for (at, subject) in subjects.all.iter().enumerate() {
            let reach = &tally.reach[at];
            let known = match subject.targets {
                [None, _] => Some(Code::Added),
                [_, None] => Some(Code::Removed),
                _ => verdicts.0.get(&at).map(|it| it.0),
            };
            if let Some(code) = known {
                let without = usize::from(matches!(code, Code::Removed | Code::Dead));
                let rates = reach.rates_without(without, runs);
                // Nobody wrote the ending that chapters imply, so it matters only if it is reached.
                let is_implied = (subject.targets.iter().zip(&subjects.decks))
                    .any(|(target, deck)| target.is_some_and(|it| it.is_implied(deck)));
                if !is_implied || reach.hits != [0, 0] {
                    certain.push(Figure { rates, ..figure(code, Some(at), reach) });
                }
                continue;
            }
            tests.push((reach.chance(), figure(Code::Rate, Some(at), reach)));
            tests.extend(tally.timings.get(at).and_then(|it| self.pacing(Some(at), it, runs)));
            let plays = &tally.plays[at];
            if at >= subjects.goals && plays.totals != reach.hits {
                let least = PLAYS_A_POINT * self.least.unwrap_or(LEAST);
                let (rates, is_large) = (plays.rates(runs), relative(plays.totals) >= least);
                let of_reach = figure(Code::Plays, Some(at), reach);
                tests.push((plays.chance(), Figure { rates, is_large, run: None, ..of_reach }));
            }
        }
        tests.extend(self.pacing(None, &tally.lengths, runs));
        let mut stops = tally.stops.clone();
        for code in [Code::DeadEnd, Code::RunError, Code::Unfinished] {
            stops.entry((code, None)).or_default();
        }
        for ((code, place), paired) in &stops {
            tests.push((paired.chance(), figure(*code, place.map(|at| at as usize), paired)));
        }
        (certain, tests)
    }

    /// Something comes sooner if, for some turn, more of all runs get there by then and fewer
    /// after it. A change in its rate alone moves both the same way. Each half must pass, at a
    /// risk that is shared among the turns.
    fn pacing(&self, subject: Option<usize>, timing: &Timing, runs: u64) -> Option<(f64, Figure)> {
        let is_large = |halves: &[Paired; 2]| halves.iter().all(|it| self.is_large(it, runs));
        let strength = |[by, after]: &[Paired; 2]| match by.score() * after.score() < 0.0 {
            true => by.score().abs().min(after.score().abs()),
            false => 0.0,
        };
        let key =
            |halves: &[Paired; 2]| (is_large(halves) && strength(halves) > 0.0, strength(halves));
        let turns = timing.splits().len() as f64;
        let (turn, halves) =
            timing.splits().reduce(|best, it| if key(&it.1) > key(&best.1) { it } else { best })?;
        let chance = match strength(&halves) > 0.0 {
            true => turns * halves[0].chance().max(halves[1].chance()),
            false => 1.0,
        };
        let (rates, is_large) = (halves[0].rates(runs), is_large(&halves));
        let turn = Some(turn);
        Some((chance, Figure { code: Code::Pacing, subject, rates, turn, run: None, is_large }))
    }

    fn is_large(&self, paired: &Paired, runs: u64) -> bool {
        let moved = paired.hits[0].abs_diff(paired.hits[1]) as f64 / runs as f64;
        match self.least {
            Some(least) => moved >= least,
            None => moved >= LEAST || relative(paired.hits) >= 0.5,
        }
    }
}

/// The turn by which half of all runs get there in each deck, if the two intervals lie apart.
/// Where barely half ever do, that turn is mostly chance, and its interval has no end.
fn half_by(timing: &Timing, runs: u64) -> Option<[Option<u32>; 2]> {
    let [old, new] = timing.histograms().map(|turns| turns.percentile(50, runs));
    let are_apart = (old.high? < new.low?) | (new.high? < old.low?);
    are_apart.then_some([old.value, new.value])
}

/// The difference, as a share of the greater.
fn relative([old, new]: [u64; 2]) -> f64 {
    old.abs_diff(new) as f64 / old.max(new).max(1) as f64
}

/// A share of runs. Plays are no such share, and so stand below 0, in their own order.
fn size(figure: &Figure) -> f64 {
    let moved = figure.rates.difference.value.abs();
    if figure.code == Code::Plays { -1.0 / moved } else { moved }
}

/// Leaves out what another line says already: the total of dead ends that are all at one card,
/// the length of runs that all have one ending, and the plays of a card whose reach has moved.
fn drop_repeats(listed: &mut Vec<Figure>, keys: &BTreeSet<(Code, Option<usize>)>) {
    let facts = |it: &Figure| (it.code, it.turn, it.rates.hits);
    let named: BTreeSet<_> = listed.iter().filter(|it| it.subject.is_some()).map(facts).collect();
    listed.retain(|it| match it.subject {
        None => !named.contains(&facts(it)),
        Some(_) => it.code != Code::Plays || !keys.contains(&(Code::Rate, it.subject)),
    });
}
