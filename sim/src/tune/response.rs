//! Guesses where the goals are met, from what each knob does alone.
//!
//! The guess is that effects add up, and run straight between the values that were played. It only
//! says where to look: nothing is believed until it has been played.

use super::goals::{Goals, angle};
use super::lab::{Lab, Trial};
use crate::knobs::{Point, spread};

/// How many sets of knobs of one size are kept, and tried with one more.
const BEAM: usize = 8;
/// The most knobs in one guess. A search turns more by guessing again from there.
const MOST_KNOBS: usize = 6;
/// A knob is taken to have no effect on a rate unless some value shows this many standard errors.
const NOISE: f64 = 2.8;

/// What a turned knob counts for beside a gap, and what its whole range does.
const PER_KNOB: f64 = 0.008;
const PER_RANGE: f64 = 0.004;

/// How the rates answer to each knob, around one point.
pub(super) struct Response {
    centre: Point,
    angles: Vec<f64>,
    /// Those that have an effect.
    levers: Vec<Lever>,
}

struct Lever {
    knob: usize,
    /// The first leaves it at the centre.
    settings: Vec<Setting>,
}

struct Setting {
    value: f64,
    /// By measure.
    shifts: Vec<f64>,
    /// What it adds to the size of the change.
    cost: f64,
}

/// A point that may meet the goals.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) point: Point,
    /// The gap that is foreseen.
    pub(super) gap: f64,
    /// The same, with a little for the size of the change.
    score: f64,
}

/// A setting for each lever, and its score.
type Choice = (Vec<usize>, f64);

impl Response {
    /// From every trial that differs from `centre` in one of the `free` knobs. Values within `reach`
    /// of the centre, as a share of the range, are weighed more finely.
    pub(super) fn around(
        lab: &Lab<'_>,
        centre: &[f64],
        free: &[usize],
        reach: f64,
    ) -> Option<Self> {
        let played = || lab.trials().iter().filter(|it| it.runs.len() > 0);
        let base = played().find(|it| it.point == centre)?;
        let mut lines = vec![Vec::new(); centre.len()];
        for trial in played() {
            let mut differing = (0..centre.len()).filter(|&at| trial.point[at] != centre[at]);
            if let (Some(at), None) = (differing.next(), differing.next()) {
                lines[at].push(trial);
            }
        }
        let levers = free.iter().filter_map(|&at| Lever::of(lab, base, at, &lines[at], reach));
        Some(Self {
            centre: centre.to_vec(),
            angles: base.angles.clone(),
            levers: levers.collect(),
        })
    }

    /// The best settings of each promising set of knobs, the best first.
    pub(super) fn plans(&self, goals: &Goals) -> Vec<Plan> {
        let (mut beam, mut all) = (vec![(vec![0; self.levers.len()], 0.0)], Vec::new());
        for _ in 0..MOST_KNOBS.min(self.levers.len()) {
            let mut next: Vec<Choice> = Vec::new();
            for (choice, _) in &beam {
                let unused = (0..choice.len()).filter(|&lever| choice[lever] == 0);
                next.extend(unused.map(|lever| self.best_with(choice, &[lever], goals)));
            }
            keep_best(&mut next, 3 * BEAM);
            next.iter_mut().for_each(|choice| self.polish(choice, goals));
            keep_best(&mut next, BEAM);
            all.extend(next.iter().map(|choice| self.plan(choice, goals)));
            beam = next;
        }
        all.sort_by(|a, b| a.score.total_cmp(&b.score));
        all
    }

    /// Knobs that pull against each other must move together, so each pair is settled in turn.
    fn polish(&self, choice: &mut Choice, goals: &Goals) {
        let used = Vec::from_iter((0..choice.0.len()).filter(|&lever| choice.0[lever] > 0));
        for (nth, &a) in used.iter().enumerate() {
            for &b in &used[..nth] {
                *choice = self.best_with(&choice.0, &[a, b], goals);
            }
        }
    }

    /// The best that can be done by setting one or two levers, none of them to the centre.
    fn best_with(&self, choice: &[usize], levers: &[usize], goals: &Goals) -> Choice {
        let mut choice = choice.to_vec();
        levers.iter().for_each(|&lever| choice[lever] = 0);
        let (angles, cost) = self.sum(&choice);
        let settings = |lever: usize| self.levers[lever].settings.iter().enumerate();
        let (first, second) = (levers[0], levers[levers.len() - 1]);
        let (skipped, taken) = if first == second { (0, 1) } else { (1, usize::MAX) };
        let mut best = (f64::INFINITY, 1, 1);
        for (at_a, a) in settings(first).skip(1) {
            for (at_b, b) in settings(second).skip(skipped).take(taken) {
                let cost = cost + a.cost + b.cost;
                if cost < best.0 {
                    let moved =
                        (0..angles.len()).map(|at| angles[at] + a.shifts[at] + b.shifts[at]);
                    let score = goals.gap(moved) + cost;
                    best = if score < best.0 { (score, at_a, at_b) } else { best };
                }
            }
        }
        (choice[second], choice[first]) = (best.2, best.1);
        (choice, best.0)
    }

    fn sum(&self, choice: &[usize]) -> (Vec<f64>, f64) {
        let (mut angles, mut cost) = (self.angles.clone(), 0.0);
        for (lever, &at) in self.levers.iter().zip(choice).filter(|(_, at)| **at > 0) {
            let setting = &lever.settings[at];
            angles.iter_mut().zip(&setting.shifts).for_each(|(angle, shift)| *angle += shift);
            cost += setting.cost;
        }
        (angles, cost)
    }

    fn plan(&self, (choice, score): &Choice, goals: &Goals) -> Plan {
        let mut point = self.centre.clone();
        for (lever, &at) in self.levers.iter().zip(choice) {
            point[lever.knob] = lever.settings[at].value;
        }
        Plan { point, gap: goals.gap(self.sum(choice).0), score: *score }
    }
}

/// Keeps one choice for each set of levers.
fn keep_best(choices: &mut Vec<Choice>, most: usize) {
    choices.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut seen = std::collections::BTreeSet::new();
    choices.retain(|(choice, _)| seen.insert(Vec::from_iter(choice.iter().map(|&at| at > 0))));
    choices.truncate(most);
}

impl Lever {
    /// `None` if the knob shows no effect in `line`, which holds the trials that differ in it alone.
    fn of(lab: &Lab<'_>, base: &Trial, at: usize, line: &[&Trial], reach: f64) -> Option<Self> {
        let measures = 0..base.angles.len();
        let matters = |measure| {
            line.iter().any(|trial| {
                let [gained, lost, _] = trial.runs.against(&base.runs, measure).map(|it| it as f64);
                (gained - lost).abs() > NOISE * (gained + lost).sqrt()
            })
        };
        let matters = Vec::from_iter(measures.clone().map(matters));
        if !matters.contains(&true) {
            return None;
        }
        let shift = |trial: &Trial, measure: usize| {
            let runs = trial.runs.len().min(base.runs.len());
            let [gained, lost, both] = trial.runs.against(&base.runs, measure);
            let of = |hits: u64| angle(hits as f64 / runs as f64);
            // Runs with the same dice cancel out, but only if nothing better is known of the trial.
            match matters[measure] {
                true if 4 * (gained + lost) > both.min(runs - both) => {
                    trial.angles[measure] - base.angles[measure]
                }
                true => of(gained + both) - of(lost + both),
                false => 0.0,
            }
        };
        let known = |trial: &&Trial| {
            (trial.point[at], Vec::from_iter(measures.clone().map(|it| shift(trial, it))))
        };
        let here = base.point[at];
        let mut line = Vec::from_iter(line.iter().map(known));
        line.push((here, vec![0.0; measures.len()]));
        line.sort_by(|a, b| a.0.total_cmp(&b.0));

        let knob = lab.knob(at);
        let near = [1, 2, 3, 4, 6, 8, 11, 16].into_iter().flat_map(|it| [-it, it]).map(|nth| {
            let apart = (reach * (knob.max - knob.min) / 16.0).max(knob.step);
            knob.at(knob.nearest(here + f64::from(nth) * apart))
        });
        let played = line.iter().map(|it| it.0);
        let mut values = Vec::from_iter(spread(knob, 17).into_iter().chain(near).chain(played));
        values.push(lab.origin[at]);
        values.retain(|&value| {
            value != here && (line[0].0..=line[line.len() - 1].0).contains(&value)
        });
        values.sort_by(f64::total_cmp);
        values.dedup();

        let cost = |value: f64| match value == lab.origin[at] {
            true => 0.0,
            false => PER_KNOB + PER_RANGE * lab.movement(at, value),
        };
        let setting = |value: f64| {
            let above = line.partition_point(|it| it.0 < value).max(1);
            let ((from, low), (to, high)) = (&line[above - 1], &line[above]);
            let along = (value - from) / (to - from);
            let shifts = low.iter().zip(high).map(|(low, high)| low + along * (high - low));
            Setting { value, shifts: shifts.collect(), cost: cost(value) - cost(here) }
        };
        let stay = Setting { value: here, shifts: vec![0.0; measures.len()], cost: 0.0 };
        let settings = [stay].into_iter().chain(values.into_iter().map(setting)).collect();
        Some(Self { knob: at, settings })
    }
}
