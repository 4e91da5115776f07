//! A player with something to reach or to avoid, who judges each prospect by what practice taught it.

use std::sync::Arc;

use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::{Compiled, Pick};
use storydeck_engine::{EndingId, Status};

use super::mind::Taste;
use super::signs::{Reading, Signs};
use crate::Target;

/// A guess is never as good as success, nor as bad as failure. Past this it counts for little more.
const DOUBT: f64 = 0.02;

#[derive(Clone)]
pub(super) enum Goal {
    Reach(Target),
    /// These endings, and any dead end or error.
    Avoid(Vec<EndingId>),
}

/// How promising a state is, from 0 to 1: the sum of its signs, each times its weight.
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
        Self { lesson, reading: Reading::default(), sums: [0.0; 2] }
    }
}

impl Taste for Purpose {
    fn survey(&mut self, deck: &Compiled, now: &State) -> bool {
        let Lesson { goal, signs, weights, consolation } = &*self.lesson;
        if goal.is_won(now).is_some() {
            return false;
        }
        self.reading.take(signs, deck, now);
        self.sums = [weights, consolation].map(|weights| dot(weights, &self.reading.values));
        true
    }

    fn worth(&mut self, deck: &Compiled, now: &State, then: &State, trail: &[Pick]) -> f64 {
        let Lesson { goal, signs, weights, consolation } = &*self.lesson;
        let (weights, mut sum) = match goal.is_won(then) {
            Some(true) => return 1.0,
            Some(false) => (consolation, self.sums[1]),
            None => (weights, self.sums[0]),
        };
        self.reading.compare(signs, deck, [now, then], trail, |at, by| sum += weights[at] * by);
        if !then.is_playing() {
            return sum;
        }
        let within = sum.clamp(DOUBT, 1.0 - DOUBT);
        within + DOUBT * (sum - within) / ((sum - within).abs() + 0.25)
    }

    fn whim(&self) -> f64 {
        match self.lesson.goal {
            Goal::Reach(_) => tune("WHIM", 1e-4),
            // Where there is nothing to fear, it should play like anybody.
            Goal::Avoid(_) => 0.003,
        }
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn tune(name: &'static str, default: f64) -> f64 {
    thread_local!(static SEEN: std::cell::RefCell<Vec<(&'static str, f64)>> = const { std::cell::RefCell::new(Vec::new()) });
    SEEN.with_borrow_mut(|seen| {
        if let Some(it) = seen.iter().find(|it| it.0 == name) {
            return it.1;
        }
        let value = std::env::var(name).ok().and_then(|it| it.parse().ok()).unwrap_or(default);
        seen.push((name, value));
        value
    })
}
