//! Sums up what the gauges saw of each quality.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::compiled::{Holds, Slot};
use storydeck_engine::internal::{Compiled, tables};
use storydeck_engine::{Deck, QualityId};

use super::flows::Flow;
use super::gauges::{Gauge, Gauges, followed};
use super::grid::Column;
use super::series::{Band, Medians, Spread};
use super::sums::Mean;
use super::variety::has_piles;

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

impl Gauges {
    pub(super) fn finish(
        mut self,
        deck: &Deck,
        mut flows: FxHashMap<Slot, [Vec<Flow>; 2]>,
    ) -> Qualities {
        self.gauges.iter_mut().for_each(Gauge::settle);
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
