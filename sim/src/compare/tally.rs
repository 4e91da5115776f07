//! Counts pairs of runs. The counts add up over threads, in any order.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use storydeck_engine::RunError;

use super::compared::Code;
use super::paired::{Amounts, Paired};
use super::subjects::Subjects;
use super::trace::Trace;
use crate::run::Stop;
use crate::stats::pairwise;
use crate::{Histogram, Stuck, Target};

pub(super) struct Tally {
    pub(super) runs: u64,
    pub(super) differing: u64,
    /// By subject.
    pub(super) reach: Vec<Paired>,
    /// By subject.
    pub(super) plays: Vec<Amounts>,
    /// By goal.
    pub(super) timings: Vec<Timing>,
    /// Of the runs that were not cut off.
    pub(super) lengths: Timing,
    /// Each way to stop short of an ending: in all, and at each subject.
    pub(super) stops: BTreeMap<(Code, Option<u32>), Paired>,
    /// The first error of the new deck, after its run.
    pub(super) failure: Option<(u64, RunError)>,
    /// By subject: its plays in the old run at hand.
    scratch: Vec<u32>,
}

/// By turn: the old runs that got there then, the new ones, and of the pairs in which both did,
/// those whose first and whose second did.
#[derive(Clone, Default)]
pub(super) struct Timing(BTreeMap<u32, [u64; 4]>);

impl Tally {
    pub(super) fn new(subjects: &Subjects) -> Self {
        let all = subjects.all.len();
        Self {
            runs: 0,
            differing: 0,
            reach: vec![Paired::default(); all],
            plays: vec![Amounts::default(); all],
            timings: vec![Timing::default(); subjects.goals],
            lengths: Timing::default(),
            stops: BTreeMap::new(),
            failure: None,
            scratch: vec![0; all],
        }
    }

    pub(super) fn add(&mut self, subjects: &Subjects, run: u64, traces: [&Trace; 2]) {
        let differs = self.add_goals(subjects, run, traces)
            | self.add_cards(subjects, run, traces)
            | self.add_stops(subjects, run, traces);
        self.runs += 1;
        self.differing += u64::from(differs);
    }

    /// This and the next two say whether the runs differ.
    fn add_goals(&mut self, subjects: &Subjects, run: u64, traces: [&Trace; 2]) -> bool {
        let mut differs = false;
        for (at, goal) in subjects.all[..subjects.goals].iter().enumerate() {
            let turns = [0, 1].map(|side| match (goal.targets[side]?, traces[side]) {
                (Target::Objective(id), trace) => trace.met[id.index()],
                (Target::Ending(id), trace) if trace.stop == Stop::Ended(id) => Some(trace.length),
                _ => None,
            });
            self.reach[at].add(run, turns.map(|it| it.is_some()));
            self.timings[at].add(turns);
            differs |= turns[0] != turns[1];
        }
        differs
    }

    fn add_cards(&mut self, subjects: &Subjects, run: u64, traces: [&Trace; 2]) -> bool {
        let played = |side: usize| {
            let place = move |card: usize| subjects.of_cards[side][card].map(|at| at as usize);
            traces[side].cards.iter().filter_map(move |it| Some((place(it.0.index())?, it.1)))
        };
        played(0).for_each(|(at, plays)| self.scratch[at] = plays);
        let mut differs = false;
        // The new run's cards come first, which leaves those that only the old one played.
        for (at, new) in played(1).chain(played(0).map(|(at, _)| (at, 0))) {
            let plays = [std::mem::take(&mut self.scratch[at]), new];
            self.reach[at].add(run, plays.map(|it| it > 0));
            self.plays[at].add(plays);
            differs |= plays[0] != plays[1];
        }
        differs
    }

    fn add_stops(&mut self, subjects: &Subjects, run: u64, traces: [&Trace; 2]) -> bool {
        let lengths = traces.map(|it| (it.stop != Stop::TurnLimit).then_some(it.length));
        self.lengths.add(lengths);
        if let (Stop::Error(error), None) = (&traces[1].stop, &self.failure) {
            self.failure = Some((run, RunError::clone(error)));
        }
        let stops = [0, 1].map(|side| match &traces[side].stop {
            Stop::Ended(_) => None,
            Stop::TurnLimit => Some((Code::Unfinished, None)),
            Stop::Error(error) => Some((Code::RunError, subjects.failing(side, error))),
            Stop::DeadEnd(Stuck::NothingOpen(Some(card))) => {
                Some((Code::DeadEnd, subjects.holding(side, *card)))
            }
            // Which of a hand's locked cards is named depends on the order of the deck.
            Stop::DeadEnd(_) => Some((Code::DeadEnd, None)),
        });
        let in_all = stops.map(|it| it.map(|(code, _)| (code, None)));
        let at_cards = stops.map(|it| it.filter(|(_, place)| place.is_some()));
        for [old, new] in [in_all, at_cards] {
            for key in old.into_iter().chain(new.filter(|_| new != old)) {
                self.stops.entry(key).or_default().add(run, [old, new].map(|it| it == Some(key)));
            }
        }
        stops[0] != stops[1] || lengths[0] != lengths[1]
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.differing += other.differing;
        pairwise(&mut self.reach, other.reach);
        pairwise(&mut self.plays, other.plays);
        pairwise(&mut self.timings, other.timings);
        self.lengths += other.lengths;
        for (key, paired) in other.stops {
            *self.stops.entry(key).or_default() += paired;
        }
        self.failure = self.failure.into_iter().chain(other.failure).min();
        self
    }
}

impl Timing {
    fn add(&mut self, turns: [Option<u32>; 2]) {
        let mut count = |turn, more: [u64; 4]| pairwise(self.0.entry(turn).or_default(), more);
        match turns {
            [None, None] => {}
            [Some(old), None] => count(old, [1, 0, 0, 0]),
            [None, Some(new)] => count(new, [0, 1, 0, 0]),
            [Some(old), Some(new)] => {
                let is_first = u64::from(old <= new);
                count(old, [1, 0, is_first, 1 - is_first]);
                count(new, [0, 1, 1 - is_first, is_first]);
            }
        }
    }

    pub(super) fn histograms(&self) -> [Histogram; 2] {
        [0, 1].map(|side| {
            let mut turns = Histogram::default();
            self.0.iter().for_each(|(&turn, counts)| turns.add(turn, counts[side]));
            turns
        })
    }

    /// Each turn on which any run got there, with the runs that had by then and those that did later.
    pub(super) fn splits(&self) -> impl ExactSizeIterator<Item = (u32, [Paired; 2])> {
        let (mut all, mut passed) = ([0; 4], [0; 4]);
        self.0.values().for_each(|&counts| pairwise(&mut all, counts));
        self.0.iter().map(move |(&turn, &counts)| {
            pairwise(&mut passed, counts);
            let [old, new, first, second] = passed;
            let later = Paired::new([all[0] - old, all[1] - new], all[2] - first);
            (turn, [Paired::new([old, new], second), later])
        })
    }
}

impl AddAssign for Timing {
    fn add_assign(&mut self, other: Self) {
        for (turn, counts) in other.0 {
            pairwise(self.0.entry(turn).or_default(), counts);
        }
    }
}
