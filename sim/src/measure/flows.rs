//! What raises and what lowers each quality.

use std::ops::AddAssign;

use rustc_hash::FxHashMap;
use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::Slot;

use super::sums::{Mean, PerRun};

/// Where an effect stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Card(CardId),
    /// One of the deck's own keys.
    Key(&'static str),
}

/// How much one source moves one quality in one direction, after its bounds have had their say.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub source: Source,
    pub per_run: Mean,
}

/// By the quality, whether it fell, and the source.
#[derive(Default)]
pub(super) struct Flows(FxHashMap<(Slot, bool, Source), PerRun>);

impl Flows {
    #[inline]
    pub(super) fn add(&mut self, run: u32, slot: Slot, source: Source, change: f64) {
        self.0.entry((slot, change < 0.0, source)).or_default().add(run, change.abs());
    }

    /// Each quality's sources and then its sinks, the largest first.
    pub(super) fn finish(self, runs: u64) -> FxHashMap<Slot, [Vec<Flow>; 2]> {
        let mut flows = FxHashMap::<_, [Vec<_>; 2]>::default();
        for ((slot, fell, source), amounts) in self.0 {
            let flow = amounts.sums().mean(runs).filter(|mean| mean.value > 0.0);
            let flow = flow.map(|per_run| Flow { source, per_run });
            flows.entry(slot).or_default()[usize::from(fell)].extend(flow);
        }
        for list in flows.values_mut().flatten() {
            list.sort_unstable_by(|a: &Flow, b| {
                b.per_run.value.total_cmp(&a.per_run.value).then(a.source.cmp(&b.source))
            });
        }
        flows
    }
}

impl AddAssign for Flows {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, amounts)| *self.0.entry(key).or_default() += amounts);
    }
}
