//! When goals fall: against their windows, and against each other.

use std::cmp::Reverse;
use std::ops::AddAssign;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::model::Window;
use storydeck_engine::internal::tables;
use storydeck_engine::{Deck, ObjectiveId};

use crate::kept::kept;
use crate::run::Stop;
use crate::stats::pairwise;
use crate::{Histogram, Results};

/// One order in which objectives fell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The objectives that were met, with those of one turn together.
    pub steps: Vec<Vec<ObjectiveId>>,
    /// In how many runs.
    pub runs: u64,
}

impl Order {
    /// Orders come from only this many runs, since each run may bring a new one.
    pub const RUNS: u64 = 10_000;
    /// And from only this many of the deck's objectives.
    pub const OBJECTIVES: usize = 24;
}

/// How the runs stand against a goal's target window. Each run is counted once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowCounts {
    /// The window's first turn.
    pub from: u32,
    /// Its last.
    pub to: u32,
    /// Met before it.
    pub early: u64,
    /// Met within it.
    pub on_time: u64,
    /// Met after it.
    pub late: u64,
    /// Not met, and too late to be on time.
    pub never: u64,
    /// Not met when the turn limit came, with the window yet to shut.
    pub cut_off: u64,
}

/// By objective: its place in the run's order, counting from 1, or 0 if it was not met.
type Places = [u8; Order::OBJECTIVES];

/// Counts that add up over threads.
#[derive(Default)]
pub(crate) struct Pacing {
    pub(crate) ending_gaps: Vec<Histogram>,
    pub(crate) objective_gaps: Vec<Histogram>,
    /// By objective: the runs that were cut off without it.
    pub(crate) cut_off: Vec<u64>,
    orders: FxHashMap<Places, u64>,
}

/// Takes the pacing of one run after another.
pub(crate) struct Pacer {
    /// The turn and place of each objective that the run met.
    fallen: Vec<(u32, usize)>,
    pub(crate) pacing: Pacing,
}

impl Pacer {
    pub(crate) fn new(deck: &Deck) -> Self {
        let pacing = Pacing {
            ending_gaps: vec![Histogram::default(); deck.endings().len()],
            objective_gaps: vec![Histogram::default(); deck.objectives().len()],
            cut_off: vec![0; deck.objectives().len()],
            orders: FxHashMap::default(),
        };
        Self { fallen: Vec::new(), pacing }
    }

    pub(crate) fn end(&mut self, run: u64, met: &[Option<u32>], stop: &Stop, length: u32) {
        let Self { fallen, pacing } = self;
        fallen.clear();
        for (objective, turn) in met.iter().enumerate() {
            match turn {
                Some(turn) => fallen.push((*turn, objective)),
                None => pacing.cut_off[objective] += u64::from(matches!(stop, Stop::TurnLimit)),
            }
        }
        fallen.sort_unstable();
        let mut before = None;
        for together in fallen.chunk_by(|a, b| a.0 == b.0) {
            if let Some(before) = before {
                for &(turn, objective) in together {
                    pacing.objective_gaps[objective].add(turn - before, 1);
                }
            }
            before = Some(together[0].0);
        }
        if let (Stop::Ended(ending), Some(before)) = (stop, before) {
            pacing.ending_gaps[ending.index()].add(length - before, 1);
        }
        if run < Order::RUNS && met.len() > 1 {
            fallen.retain(|&(_, objective)| objective < Order::OBJECTIVES);
            let mut places = Places::default();
            for (together, place) in fallen.chunk_by(|a, b| a.0 == b.0).zip(1..) {
                together.iter().for_each(|&(_, objective)| places[objective] = place);
            }
            *pacing.orders.entry(places).or_default() += 1;
        }
    }
}

impl Pacing {
    /// The commonest first.
    pub(crate) fn orders(&self, deck: &Deck) -> Vec<Order> {
        let mut orders = Vec::from_iter(&self.orders);
        orders.sort_unstable_by_key(|&(places, &runs)| (Reverse(runs), places));
        let order = |(places, &runs): (&Places, &u64)| {
            let mut steps = vec![Vec::new(); places.iter().copied().max().unwrap_or(0).into()];
            for (objective, &place) in deck.objectives().zip(places).filter(|it| *it.1 > 0) {
                steps[usize::from(place) - 1].push(objective.id());
            }
            Order { steps, runs }
        };
        orders.into_iter().map(order).collect()
    }
}

impl AddAssign for Pacing {
    fn add_assign(&mut self, other: Self) {
        pairwise(&mut self.ending_gaps, other.ending_gaps);
        pairwise(&mut self.objective_gaps, other.objective_gaps);
        pairwise(&mut self.cut_off, other.cut_off);
        for (places, runs) in other.orders {
            *self.orders.entry(places).or_default() += runs;
        }
    }
}

impl Results {
    /// The lengths of the runs that stopped by themselves, and were not cut off.
    #[doc(hidden)]
    pub fn stopped_lengths(&self) -> Histogram {
        let mut lengths = Histogram::default();
        for (turns, runs) in self.lengths.iter() {
            let cut_off = if turns == self.turn_limit { self.outcomes.turn_limit } else { 0 };
            lengths.add(turns, runs.saturating_sub(cut_off));
        }
        lengths
    }

    /// How the runs stand against the window of the ending at this place, if it has one.
    #[doc(hidden)]
    pub fn ending_window(&self, index: usize) -> Option<WindowCounts> {
        let window = tables(&self.deck).endings.get(index)?.window?;
        Some(self.against(window, &self.endings[index], self.outcomes.turn_limit))
    }

    /// Likewise for an objective.
    #[doc(hidden)]
    pub fn objective_window(&self, index: usize) -> Option<WindowCounts> {
        let window = tables(&self.deck).objectives.get(index)?.window?;
        Some(self.against(window, &self.objectives[index], self.cut_off[index]))
    }

    fn against(&self, Window { from, to }: Window, met: &Histogram, cut_off: u64) -> WindowCounts {
        let early = from.checked_sub(1).map_or(0, |before| met.by(before));
        let cut_off = if self.turn_limit < to { cut_off } else { 0 };
        WindowCounts {
            from,
            to,
            early,
            on_time: met.by(to) - early,
            late: met.runs() - met.by(to),
            never: self.runs - met.runs() - cut_off,
            cut_off,
        }
    }
}

kept! { Pacing { ending_gaps, objective_gaps, cut_off, orders } }
