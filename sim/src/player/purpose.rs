//! A player with something to reach or to avoid, who judges each prospect by what practice taught it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::{Compiled, Pick};
use storydeck_engine::{EndingId, Status};

use super::mind::Taste;
use super::reading::{Reading, Signs};
use crate::Target;

/// A guess is never as good as success, nor as bad as failure. Past this it counts for little more.
const DOUBT: f64 = 0.02;

/// What a pick costs for each time that it has led nowhere.
const STALE: f64 = 0.002;

#[derive(Clone)]
pub(super) enum Goal {
    Reach(Target),
    /// These endings, and any dead end or error.
    Avoid(Vec<EndingId>),
}

/// How promising a state is, from 0 to 1: the sum of its signs, each times its weight.
#[derive(Clone)]
pub(super) struct Lesson {
    pub(super) goal: Goal,
    pub(super) signs: Arc<Signs>,
    pub(super) weights: Vec<f64>,
    /// Likewise, what a run is still worth that fails there. It leads a seeker to a goal that it
    /// has never reached.
    pub(super) consolation: Vec<f64>,
}

pub(super) struct Purpose {
    lesson: Arc<Lesson>,
    reading: Reading,
    /// The sums of both lists of weights, before the pick.
    sums: [f64; 2],
    rut: Rut,
}

/// What has been tried since things last looked up or a new card was seen. A misjudged menu would
/// otherwise hold the player for ever.
#[derive(Default)]
struct Rut {
    best: f64,
    seen: usize,
    /// What each pick now costs.
    picks: FxHashMap<Target, f64>,
    /// The highest of those. Giving up costs as much, or it would come to look good.
    depth: f64,
}

impl Goal {
    /// Whether the run has succeeded or failed, once that is settled.
    pub(super) fn is_won(&self, state: &State) -> Option<bool> {
        let is_won = match (self, &state.status) {
            (Self::Reach(Target::Objective(id)), _) => state.met[id.index()].is_some(),
            (Self::Reach(Target::Card(card)), _) => state.plays_of(*card) > 0,
            (Self::Reach(goal), Status::Ended(ending)) => *goal == Target::Ending(*ending),
            (Self::Avoid(bad), Status::Ended(ending)) => !bad.contains(ending),
            _ => false,
        };
        (is_won || !state.is_playing()).then_some(is_won)
    }
}

impl Purpose {
    pub(super) fn new(lesson: Arc<Lesson>) -> Self {
        Self { lesson, reading: Reading::default(), sums: [0.0; 2], rut: Rut::default() }
    }
}

impl Taste for Purpose {
    fn begin(&mut self) {
        self.rut = Rut::default();
    }

    fn survey(&mut self, deck: &Compiled, now: &State) -> bool {
        let Lesson { goal, signs, weights, consolation } = &*self.lesson;
        if goal.is_won(now).is_some() {
            return false;
        }
        self.reading.take(signs, deck, now);
        self.sums = [weights, consolation].map(|weights| dot(weights, &self.reading.values));
        let rut = &mut self.rut;
        // To one who only wants to last, going in circles is success.
        if self.sums[0] > rut.best || now.history.len() > rut.seen || matches!(goal, Goal::Avoid(_))
        {
            rut.picks.clear();
            (rut.best, rut.seen, rut.depth) = (rut.best.max(self.sums[0]), now.history.len(), 0.0);
        }
        true
    }

    fn worth(&mut self, deck: &Compiled, now: &State, then: &State, trail: &[Pick]) -> f64 {
        let Lesson { goal, signs, weights, consolation } = &*self.lesson;
        if goal.is_won(then) == Some(true) {
            return 1.0;
        }
        let [mut hope, mut least] = self.sums;
        self.reading.compare(signs, deck, [now, then], trail, |at, by| {
            hope += weights[at] * by;
            least += consolation[at] * by;
        });
        if !then.is_playing() {
            return least - self.rut.depth;
        }
        let within = hope.min(1.0 - DOUBT).max(least + DOUBT);
        let beyond = DOUBT * (hope - within) / ((hope - within).abs() + 0.25);
        let stale = trail.iter().filter_map(|pick| self.rut.picks.get(&key(*pick)));
        within + beyond - stale.fold(0.0, |a, &b| b.max(a))
    }

    fn whim(&self) -> f64 {
        match self.lesson.goal {
            Goal::Reach(_) => 0.001,
            // Where there is nothing to fear, it should play like anybody.
            Goal::Avoid(_) => 0.003,
        }
    }

    fn took(&mut self, pick: Pick) {
        let cost = self.rut.picks.entry(key(pick)).or_default();
        *cost += STALE;
        self.rut.depth = self.rut.depth.max(*cost);
    }
}

fn key(pick: Pick) -> Target {
    match pick {
        Pick::Card(card) | Pick::Discard(card) => Target::Card(card),
        Pick::Choice(choice) => Target::Choice(choice),
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
