//! Plays the points that a search asks about, keeps their runs, and counts the cost.

use std::collections::BTreeMap;

use rayon::ThreadPool;
use storydeck_engine::internal::model::Knob;

use super::goals::{Goals, MARGIN, angle, error};
use crate::knobs::{Knobs, Measure, Point, Runs};
use crate::{Progress, SimError};

/// The runs of a first look at a point.
pub(super) const GLANCE: u64 = 512;

/// A rate this many standard errors from an edge is on that side of it.
pub(super) const CLEAR: f64 = 2.5;

/// A search must not choose by the runs that will judge it.
const OTHER_SEED: u64 = 0x7475_6e65_9e37_79b9;

pub(super) type Played<T> = Result<T, SimError>;

pub(super) struct Lab<'a> {
    pub(super) knobs: Knobs<'a>,
    pub(super) origin: Point,
    measures: Vec<Measure>,
    pool: ThreadPool,
    progress: &'a Progress,
    trials: Vec<Trial>,
    places: BTreeMap<Vec<u64>, usize>,
    /// The runs played so far.
    pub(super) spent: u64,
    /// The runs that the whole search may play.
    pub(super) budget: u64,
    /// No new step of the search is begun past this many.
    pub(super) until: u64,
}

/// A point that has been asked about.
pub(super) struct Trial {
    pub(super) point: Point,
    /// None if the deck does not load here.
    pub(super) runs: Runs,
    /// By measure.
    pub(super) angles: Vec<f64>,
    /// It does not load, or a check has failed it.
    pub(super) is_barred: bool,
}

impl Trial {
    pub(super) fn gap(&self, goals: &Goals) -> f64 {
        if self.is_barred { f64::INFINITY } else { goals.gap(self.angles.iter().copied()) }
    }

    pub(super) fn error(&self) -> f64 {
        error(self.runs.len())
    }
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        knobs: Knobs<'a>,
        measures: Vec<Measure>,
        progress: &'a Progress,
    ) -> Played<Self> {
        let (origin, pool) = (knobs.origin(), knobs.simulation.pool()?);
        let (trials, places) = Default::default();
        Ok(Self {
            knobs,
            origin,
            measures,
            pool,
            progress,
            trials,
            places,
            spent: 0,
            budget: 0,
            until: 0,
        })
    }

    pub(super) fn knob(&self, at: usize) -> &'a Knob {
        &self.knobs.knobs[at]
    }

    pub(super) fn trials(&self) -> &[Trial] {
        &self.trials
    }

    pub(super) fn is_spent(&self) -> bool {
        self.spent >= self.until
    }

    /// Lets the search go on until this share of its budget is gone.
    pub(super) fn allow(&mut self, share: f64) {
        self.until = (self.budget as f64 * share) as u64;
    }

    /// What is known of a point once it has at least these runs.
    pub(super) fn play(&mut self, point: &[f64], runs: u64) -> Played<&Trial> {
        let place = self.place(point);
        let trial = &mut self.trials[place];
        let (had, runs) = (trial.runs.len(), runs.next_multiple_of(16));
        if had < runs && !trial.is_barred {
            match self.knobs.at(point) {
                Ok(simulation) => {
                    let simulation = simulation.seed(self.knobs.simulation.seed ^ OTHER_SEED);
                    trial.runs.extend(
                        &simulation,
                        &self.measures,
                        runs,
                        &self.pool,
                        self.progress,
                    )?;
                    let rate = |at| angle(trial.runs.hits(at) as f64 / runs as f64);
                    trial.angles = (0..self.measures.len()).map(rate).collect();
                }
                Err(_) => trial.is_barred = true,
            }
            self.spent += runs - had;
        }
        Ok(trial)
    }

    fn place(&mut self, point: &[f64]) -> usize {
        *self.places.entry(key(point)).or_insert_with(|| {
            let (runs, angles) = Default::default();
            self.trials.push(Trial { point: point.to_vec(), runs, angles, is_barred: false });
            self.trials.len() - 1
        })
    }

    pub(super) fn bar(&mut self, point: &[f64]) {
        let place = self.place(point);
        self.trials[place].is_barred = true;
    }

    pub(super) fn is_barred(&self, point: &[f64]) -> bool {
        self.places.get(&key(point)).is_some_and(|&at| self.trials[at].is_barred)
    }

    /// The runs that tell a rate at its aim from one on the edge of its band.
    pub(super) fn enough(&self, goals: &Goals) -> u64 {
        let bands = goals.0.iter().filter(|it| !it.is_absolute());
        let margin = bands.map(|it| it.margin()).fold(MARGIN, f64::min);
        ((2.0 / margin.powi(2)) as u64).min(self.budget / 24).max(GLANCE)
    }

    /// Whether every rate is in its band. It plays until that is clear, or to `most` runs.
    pub(super) fn meets(&mut self, point: &[f64], goals: &Goals, most: u64) -> Played<bool> {
        let mut runs = GLANCE;
        loop {
            let trial = self.play(point, runs.min(most))?;
            if trial.is_barred {
                return Ok(false);
            }
            let (doubt, mut is_clear) = (CLEAR * trial.error(), true);
            for (at, (band, &angle)) in goals.0.iter().zip(&trial.angles).enumerate() {
                let miss = band.miss(angle);
                if miss > if band.is_absolute() { 0.0 } else { doubt } {
                    return Ok(false);
                }
                // The last measure is errors, and the rare ones are left to the check.
                is_clear &= miss < -doubt || at + 1 == goals.0.len();
            }
            if is_clear || trial.runs.len() >= most {
                return Ok(trial.gap(goals) == 0.0);
            }
            runs = 2 * trial.runs.len();
        }
    }

    /// The knobs that a point has turned.
    pub(super) fn turned(&self, point: &[f64]) -> Vec<usize> {
        (0..point.len()).filter(|&at| point[at] != self.origin[at]).collect()
    }

    /// How far a value is from the knob's own, as a share of its range.
    pub(super) fn movement(&self, at: usize, value: f64) -> f64 {
        let Knob { min, max, step, .. } = self.knob(at);
        (value - self.origin[at]).abs() / (max - min).max(*step)
    }

    /// What makes one change smaller than another: fewer knobs, and then less movement.
    pub(super) fn size(&self, point: &[f64]) -> (usize, f64) {
        let turned = self.turned(point);
        (turned.len(), turned.iter().map(|&at| self.movement(at, point[at])).sum())
    }
}

fn key(point: &[f64]) -> Vec<u64> {
    point.iter().map(|value| (value + 0.0).to_bits()).collect()
}

/// `point`, with one knob at another value.
pub(super) fn with(point: &[f64], at: usize, value: f64) -> Point {
    let mut point = point.to_vec();
    point[at] = value;
    point
}
