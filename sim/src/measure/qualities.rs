//! Reads every quality as each turn ends. Only a change costs more than a comparison.

use std::ops::AddAssign;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{Holds, Slot, State};
use storydeck_engine::internal::{Compiled, tables};
use storydeck_engine::{Deck, QualityId};

use super::flows::Flow;
use super::grid::{Column, Lasting};
use super::series::{Band, Medians, Series, Spread};
use super::sums::{Mean, Sums};
use super::variety::has_piles;
use crate::stats::pairwise;

/// The most qualities that are followed.
const MOST: usize = 256;

#[derive(Clone, Debug)]
pub struct Qualities {
    /// Each is read after its first turn.
    pub columns: Vec<Column>,
    pub changing: Vec<Quality>,
    /// They had one value throughout.
    pub constant: Vec<QualityId>,
    /// They hold text, or came after too many others.
    pub left_out: usize,
}

#[derive(Clone, Debug)]
pub struct Quality {
    pub id: QualityId,
    pub values: Values,
    /// As runs stopped.
    pub finals: Spread,
    pub mean: Option<Mean>,
    /// How wide values are grouped, or 0 if they are exact.
    pub resolution: f64,
    /// Its `min` and its `max`.
    pub bounds: [Option<AtBound>; 2],
    pub sources: Vec<Flow>,
    pub sinks: Vec<Flow>,
}

/// A quality by turn.
#[derive(Clone, Debug)]
pub enum Values {
    Number(Vec<Band>),
    Named {
        is_flag: bool,
        /// With the number that stands for each. Those of a list that no run held are left out.
        names: Vec<(String, f64)>,
        /// By column, and then by name.
        runs: Vec<Vec<u64>>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct AtBound {
    pub bound: f64,
    /// The share of a run's turns that end there.
    pub time: Option<Mean>,
    /// The runs in which any did.
    pub runs: u64,
}

/// The qualities that are followed.
pub(super) fn followed(deck: &Deck) -> impl Iterator<Item = QualityId> {
    let holds = |id: &QualityId| tables(deck).qualities[id.index()].holds;
    let ids = deck.qualities().map(|quality| quality.id());
    ids.filter(move |id| !matches!(holds(id), Holds::Text(_))).take(MOST)
}

pub(crate) struct Gauges {
    /// By gauge, apart from it so that a turn's comparisons lie together.
    needles: Vec<Needle>,
    gauges: Vec<Gauge>,
    /// The turn last read in this run.
    turn: Option<u32>,
    lasting: Lasting,
}

struct Needle {
    slot: Slot,
    is_loose: bool,
    /// NaN while it is no number.
    value: f64,
}

#[derive(Default)]
struct Gauge {
    /// The turn at which it came to its value.
    since: u32,
    bounds: [f64; 2],
    /// This run's turns at each bound.
    pinned: [u32; 2],
    pinned_shares: [Sums; 2],
    pinned_runs: [u64; 2],
    series: Series,
    finals: Sums,
    has_gaps: bool,
}

impl Needle {
    #[inline]
    fn read(&self, deck: &Compiled, state: &State) -> f64 {
        match self.is_loose {
            true => state.values.amount(deck, self.slot).unwrap_or(f64::NAN),
            false => state.values.numbers[self.slot as usize],
        }
    }
}

impl Gauge {
    /// It held `value` until just before this turn.
    #[inline]
    fn leave(&mut self, value: f64, turn: u32, is_final: bool) {
        let since = std::mem::replace(&mut self.since, turn);
        if value.is_nan() {
            self.has_gaps = true;
            return;
        }
        // Adding 0 turns -0 into 0.
        self.series.hold(value + 0.0, since..turn, is_final);
        for (pinned, bound) in self.pinned.iter_mut().zip(self.bounds) {
            *pinned += if value == bound { turn - since.max(1) } else { 0 };
        }
    }
}

impl Gauges {
    pub(crate) fn new(deck: &Deck) -> Self {
        let pair = |id: QualityId| {
            let (slot, rule) = (id.index() as Slot, tables(deck).rules[id.index()]);
            let is_loose = matches!(tables(deck).holds(slot), Holds::Any(_));
            let gauge = Gauge { bounds: [rule.min, rule.max], ..Gauge::default() };
            (Needle { slot, is_loose, value: 0.0 }, gauge)
        };
        let (needles, gauges) = followed(deck).map(pair).unzip();
        Self { needles, gauges, turn: None, lasting: Lasting::default() }
    }

    /// Reads the state at the start of a run, and after each turn.
    #[inline]
    pub(crate) fn read(&mut self, deck: &Compiled, state: &State) {
        match self.turn.replace(state.turn) {
            None => self.needles.iter_mut().for_each(|it| it.value = it.read(deck, state)),
            // The run stopped part of the way through a turn.
            Some(turn) if turn == state.turn => {}
            Some(_) => self.follow(deck, state, state.turn),
        }
    }

    #[inline]
    fn follow(&mut self, deck: &Compiled, state: &State, turn: u32) {
        for (needle, gauge) in self.needles.iter_mut().zip(&mut self.gauges) {
            let value = needle.read(deck, state);
            if value.to_bits() != needle.value.to_bits() {
                gauge.leave(std::mem::replace(&mut needle.value, value), turn, false);
            }
        }
    }

    pub(crate) fn end(&mut self, deck: &Compiled, state: &State) {
        // What an unfinished turn wrote is final, though it belongs to no turn.
        self.follow(deck, state, state.turn + 1);
        for (needle, gauge) in self.needles.iter().zip(&mut self.gauges) {
            gauge.leave(needle.value, state.turn + 1, true);
            gauge.finals.add(needle.value);
            gauge.since = 0;
            for (end, turns) in std::mem::take(&mut gauge.pinned).into_iter().enumerate() {
                if turns > 0 {
                    gauge.pinned_shares[end].add(f64::from(turns) / f64::from(state.turn));
                    gauge.pinned_runs[end] += 1;
                }
            }
        }
        self.turn = None;
        self.lasting.add(state.turn);
    }

    pub(super) fn finish(
        self,
        deck: &Deck,
        mut flows: FxHashMap<Slot, [Vec<Flow>; 2]>,
    ) -> Qualities {
        let columns = self.lasting.columns();
        let (mut changing, mut constant, mut medians) = (vec![], vec![], Medians::default());
        for (id, (needle, gauge)) in followed(deck).zip(self.needles.iter().zip(&self.gauges)) {
            let seen = gauge.series.values();
            let [sources, sinks] = flows.remove(&needle.slot).unwrap_or_default();
            match seen[..] {
                _ if seen.is_empty() || needle.is_loose && gauge.has_gaps => continue,
                [[least, most]] if least == most && sources.len() + sinks.len() == 0 => {
                    constant.push(id);
                    continue;
                }
                _ => {}
            }
            let values = match names(tables(deck), needle.slot, &seen) {
                Some((is_flag, names)) => {
                    let by_name = |spread: &Spread| runs_by_name(&names, spread);
                    let runs = gauge.series.by_turn(columns.len(), by_name);
                    Values::Named { is_flag, names, runs }
                }
                None => Values::Number(gauge.series.by_turn(columns.len(), |it| medians.band(it))),
            };
            let at_bound = |end: usize| AtBound {
                bound: gauge.bounds[end],
                time: gauge.pinned_shares[end].share(columns.get(1).map_or(0, |it| it.runs)),
                runs: gauge.pinned_runs[end],
            };
            let finals = gauge.series.finals();
            changing.push(Quality {
                id,
                values,
                mean: gauge.finals.mean(finals.runs()),
                finals,
                resolution: gauge.series.resolution(),
                bounds: [0, 1].map(|end| gauge.bounds[end].is_finite().then(|| at_bound(end))),
                sources,
                sinks,
            });
        }
        let left_out = deck.qualities().count() - changing.len() - constant.len();
        Qualities { columns, changing, constant, left_out }
    }
}

/// Whether a quality is a flag, and its names, unless it is a number.
fn names(deck: &Compiled, slot: Slot, seen: &[[f64; 2]]) -> Option<(bool, Vec<(String, f64)>)> {
    let flag = || (true, vec![("false".into(), 0.0), ("true".into(), 1.0)]);
    match deck.holds(slot) {
        Holds::Flag => Some(flag()),
        Holds::Listed(list) => {
            let name = |place| deck.lists[list as usize].value(place).to_string();
            let named = |&[least, most]: &[f64; 2]| match least == most {
                true => (name(least), least),
                false => (format!("{} to {}", name(least), name(most)), least),
            };
            Some((false, seen.iter().map(named).collect()))
        }
        // An imported story declares no flags, but uses numbers as such.
        _ if seen == [[0.0; 2], [1.0; 2]] && !has_piles(deck) => Some(flag()),
        _ => None,
    }
}

fn runs_by_name(names: &[(String, f64)], spread: &Spread) -> Vec<u64> {
    let mut runs = vec![0; names.len()];
    for (value, count) in spread.iter() {
        runs[names.partition_point(|name| name.1 <= value).saturating_sub(1)] += count;
    }
    runs
}

impl Quality {
    /// The runs that stopped with each of its names. A number has none.
    pub fn final_runs_by_name(&self) -> Vec<u64> {
        match &self.values {
            Values::Named { names, .. } => runs_by_name(names, &self.finals),
            Values::Number(_) => Vec::new(),
        }
    }
}

impl AddAssign for Gauges {
    fn add_assign(&mut self, other: Self) {
        pairwise(&mut self.gauges, other.gauges);
        self.lasting += other.lasting;
    }
}

impl AddAssign for Gauge {
    fn add_assign(&mut self, other: Self) {
        pairwise(&mut self.pinned_shares, other.pinned_shares);
        pairwise(&mut self.pinned_runs, other.pinned_runs);
        self.series += other.series;
        self.finals += other.finals;
        self.has_gaps |= other.has_gaps;
    }
}
