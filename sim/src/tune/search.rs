//! Finds a point that meets the goals, and then smaller and smaller ones.

use super::goals::{Goals, MARGIN};
use super::lab::{GLANCE, Lab, Played, with};
use super::response::{Plan, Response};
use crate::knobs::{Point, spread};
use crate::player::PlayerDice;

/// Points taken at random, of which the best is a new start.
const SCATTER: usize = 24;
/// The most new starts.
const RESTARTS: u64 = 8;
/// The most halvings of one knob's movement.
const HALVINGS: usize = 12;

impl Lab<'_> {
    fn all(&self) -> Vec<usize> {
        (0..self.origin.len()).collect()
    }

    /// Whether a point is fit to be checked.
    pub(super) fn accepts(&mut self, point: &[f64], goals: &Goals) -> Played<bool> {
        self.meets(point, goals, 2 * self.enough(goals))
    }

    /// Plays each knob across its range, with the others where they stand.
    pub(super) fn survey(&mut self) -> Played<()> {
        let (origin, each) = (self.origin.clone(), self.budget / 7 / self.origin.len() as u64);
        let values = (each / GLANCE).clamp(2, 12);
        let runs = (each / values).clamp(GLANCE / 2, 4 * GLANCE);
        self.play(&origin, 2 * runs)?;
        for at in self.all() {
            for value in spread(self.knob(at), values as usize) {
                self.play(&with(&origin, at, value), runs)?;
            }
        }
        Ok(())
    }

    /// Any point that meets the goals. It needs the survey.
    pub(super) fn reach(&mut self, goals: &Goals) -> Played<Option<Point>> {
        let (all, mut start) = (self.all(), self.origin.clone());
        for restart in 0..=RESTARTS {
            if let Some(found) = self.descend(goals, &all, start, 6)? {
                return Ok(Some(found));
            } else if self.is_spent() {
                break;
            }
            start = self.scatter(goals, restart)?;
        }
        Ok(None)
    }

    /// Where a rate is 0 or 1 until several knobs move at once, no single knob shows the way.
    fn scatter(&mut self, goals: &Goals, restart: u64) -> Played<Point> {
        let mut dice = PlayerDice::for_run(0, restart).0;
        let mut best = (f64::INFINITY, self.origin.clone());
        for _ in 0..SCATTER {
            // The ends of a range are likelier than its other values to lift a rate off the floor.
            let value = |at: usize| match (self.knob(at), dice.pick(6)) {
                (knob, 0) => knob.at(0),
                (knob, 1) => knob.at(knob.steps()),
                (knob, _) => knob.at(dice.pick(knob.steps() as usize + 1) as u32),
            };
            let point = Vec::from_iter(self.all().into_iter().map(value));
            let gap = self.play(&point, GLANCE / 2)?.gap(goals);
            best = if gap < best.0 { (gap, point) } else { best };
        }
        Ok(best.1)
    }

    fn aims(&mut self, goals: &Goals, from: &[f64]) -> Played<Goals> {
        let trial = self.play(from, GLANCE)?;
        Ok(if trial.angles.is_empty() {
            goals.clone()
        } else {
            goals.aims(&trial.angles, trial.error())
        })
    }

    fn plans(&self, aims: &Goals, centre: &[f64], free: &[usize], reach: f64) -> Vec<Plan> {
        let response = Response::around(self, centre, free, reach);
        let mut plans = response.map_or(Vec::new(), |it| it.plans(aims));
        plans.retain(|plan| !self.is_barred(&plan.point));
        plans
    }

    /// Moves the `free` knobs towards the goals: it tries each alone, plays the best guess, and goes
    /// on from there with finer steps.
    fn descend(
        &mut self,
        goals: &Goals,
        free: &[usize],
        mut centre: Point,
        rounds: u32,
    ) -> Played<Option<Point>> {
        let aims = self.aims(goals, &self.origin.clone())?;
        let (mut reach, mut runs, mut stalls) = (0.25, GLANCE, 0);
        for round in 0..rounds {
            if self.accepts(&centre, goals)? {
                return Ok(Some(centre));
            } else if self.is_spent() || stalls == 2 {
                return Ok(None);
            }
            if round > 0 || centre != self.origin {
                self.probe(&centre, free, reach, runs)?;
            }
            let before = self.play(&centre, 2 * runs)?.gap(&aims);
            let mut best = (before, centre.clone());
            let plans = self.plans(&aims, &centre, free, reach);
            // Effects that do not add up mislead a guess less if it turns only one knob.
            let moved = |point: &Point| {
                Vec::from_iter((0..point.len()).filter(|&at| point[at] != centre[at]))
            };
            let simplest = plans.iter().find(|plan| moved(&plan.point).len() == 1);
            for Plan { point, .. } in plans.iter().take(2).chain(simplest) {
                if self.accepts(point, goals)? {
                    return Ok(Some(point.clone()));
                }
                let gap = self.play(point, 2 * runs)?.gap(&aims);
                best = if gap < best.0 { (gap, point.clone()) } else { best };
            }
            // Mending a near miss with the knobs that it turns is cheaper than trying all again.
            // It turns none if it is the deck as it stands.
            let few = self.turned(&best.1);
            if best.0 < 0.4 * before && (1..=free.len() / 2).contains(&few.len()) && rounds > 2 {
                let found = self.descend(goals, &few, best.1.clone(), 2)?;
                if found.is_some() {
                    return Ok(found);
                }
            }
            let error = self.play(&best.1, runs)?.error();
            stalls = if best.0 > 0.8 * before { stalls + 1 } else { 0 };
            if best.0 < 4.0 * error {
                runs = (2 * runs).min(self.enough(goals));
            }
            (centre, reach) = (best.1, reach / 2.0);
        }
        Ok(self.accepts(&centre, goals)?.then_some(centre))
    }

    /// Plays each knob a little way to each side of `centre`, and at its ends.
    fn probe(&mut self, centre: &[f64], free: &[usize], reach: f64, runs: u64) -> Played<()> {
        // Among many knobs, each gets its ends and fewer runs.
        let each = self.budget / 8 / free.len() as u64;
        let runs = runs.min(each / 4).max(GLANCE / 2);
        for &at in free {
            let knob = self.knob(at);
            let apart = (reach * (knob.max - knob.min)).max(knob.step);
            for side in [-apart, apart].into_iter().filter(|_| each >= 4 * runs) {
                self.play(&with(centre, at, knob.at(knob.nearest(centre[at] + side))), runs)?;
            }
            for end in spread(knob, 2) {
                self.play(&with(centre, at, end), runs.min(GLANCE))?;
            }
        }
        Ok(())
    }

    /// The smallest change that can be found, given one that meets the goals.
    pub(super) fn shrink(&mut self, goals: &Goals, found: Point) -> Played<Point> {
        self.allow(1.0);
        let found = self.put_back(goals, found)?;
        let mut best = self.trim(goals, found)?;

        let origin = self.origin.clone();
        let aims = self.aims(goals, &origin)?;
        let far = self.play(&origin, GLANCE)?.angles.clone();
        let far = aims.gap(far);
        let mut plans = self.plans(&aims, &origin, &self.all(), 0.25);
        // The more knobs a guess turns, the further out it may be.
        plans.retain(|it| {
            it.gap <= 2.0 * MARGIN + 0.1 * far * (self.turned(&it.point).len() - 1) as f64
        });
        let order =
            |plan: &Plan| (self.size(&plan.point).0, plan.gap + 0.1 * self.size(&plan.point).1);
        plans.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        for Plan { point, gap, .. } in plans {
            self.allow(0.75);
            let ((knobs, movement), (most, furthest)) = (self.size(&point), self.size(&best));
            let is_shorter =
                gap <= MARGIN && movement < furthest && self.turned(&point) != self.turned(&best);
            if self.is_spent() || knobs > most || knobs == most && !is_shorter {
                continue;
            }
            if let Some(found) = self.descend(goals, &self.turned(&point), point, 2)? {
                self.allow(1.0);
                let found = self.trim(goals, found)?;
                best = if self.size(&found) < self.size(&best) { found } else { best };
            }
        }
        self.allow(0.8);
        while let Some(fewer) = self.make_do(goals, &best)? {
            self.allow(1.0);
            best = self.trim(goals, fewer)?;
            self.allow(0.8);
        }
        self.allow(1.0);
        self.spare_steps(goals, best)
    }

    /// Puts back each knob that the goals can do without, the furthest moved first.
    fn put_back(&mut self, goals: &Goals, mut point: Point) -> Played<Point> {
        for at in self.furthest_first(&point) {
            let without = with(&point, at, self.origin[at]);
            if self.accepts(&without, goals)? {
                point = without;
            }
        }
        Ok(point)
    }

    /// Does without one more knob, by turning the others further.
    fn make_do(&mut self, goals: &Goals, point: &[f64]) -> Played<Option<Point>> {
        let turned = self.turned(point);
        let mut tries = Vec::new();
        for &at in turned.iter().filter(|_| turned.len() > 1) {
            let without = with(point, at, self.origin[at]);
            tries.push((self.play(&without, GLANCE)?.gap(goals), without));
        }
        tries.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, without) in tries {
            if !self.is_spent()
                && let Some(found) = self.descend(goals, &self.turned(&without), without, 1)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn furthest_first(&self, point: &[f64]) -> Vec<usize> {
        let mut turned = self.turned(point);
        turned.sort_by(|&a, &b| self.movement(b, point[b]).total_cmp(&self.movement(a, point[a])));
        turned
    }

    /// Brings each knob back for as long as the rates keep their margins.
    fn trim(&mut self, goals: &Goals, mut point: Point) -> Played<Point> {
        let most = self.enough(goals);
        self.play(&point, most)?;
        let aims = self.aims(goals, &point)?;
        for at in self.furthest_first(&point) {
            let (knob, mut short) = (self.knob(at), self.origin[at]);
            if self.meets(&with(&point, at, short), &aims, most)? {
                point[at] = short;
            }
            for _ in 0..HALVINGS {
                let middle = knob.at(knob.nearest((short + point[at]) / 2.0));
                if (middle - short) * (point[at] - middle) <= 0.0 || self.is_spent() {
                    break;
                } else if self.meets(&with(&point, at, middle), &aims, most)? {
                    point[at] = middle;
                } else {
                    short = middle;
                }
            }
        }
        Ok(point)
    }

    /// Gives up a margin where it takes a step that overshoots it by far, as one coin in ten may.
    fn spare_steps(&mut self, goals: &Goals, mut point: Point) -> Played<Point> {
        for at in self.furthest_first(&point) {
            let (knob, from) = (self.knob(at), self.origin[at]);
            let value = knob.at(knob.nearest(point[at] + knob.step.copysign(from - point[at])));
            let is_between = (value - from) * (point[at] - value) > 0.0;
            let nearer = with(&point, at, if is_between { value } else { from });
            let here = self.play(&point, GLANCE)?.angles.clone();
            let there = self.play(&nearer, GLANCE)?.angles.clone();
            let mut steps = goals.0.iter().zip(here.iter().zip(&there));
            let is_long = |(band, (&here, &there)): (&super::goals::Band, (&f64, &f64))| {
                band.inner().miss(there) > 0.0 && (here - there).abs() > 4.0 * MARGIN
            };
            if steps.any(is_long) && self.meets(&nearer, goals, self.budget / 12)? {
                point = nearer;
            }
        }
        Ok(point)
    }

    /// The point that came nearest, without the turns that did nothing for it.
    pub(super) fn nearest(&mut self, goals: &Goals) -> Played<Point> {
        // Among hundreds of short trials the best is the luckiest, so a few are played again.
        let mut all = Vec::from_iter(
            self.trials().iter().map(|it| (it.gap(goals) + it.error(), it.point.clone())),
        );
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let runs = 4 * GLANCE;
        let mut best = (f64::INFINITY, self.origin.clone());
        for (_, point) in all.into_iter().take(4) {
            let gap = self.play(&point, runs)?.gap(goals);
            best = if gap < best.0 { (gap, point) } else { best };
        }
        let (gap, mut point) = best;
        for at in self.furthest_first(&point).into_iter().take(20) {
            let without = with(&point, at, self.origin[at]);
            let trial = self.play(&without, runs)?;
            if trial.gap(goals) <= gap + trial.error().min(gap) {
                point = without;
            }
        }
        Ok(point)
    }
}
