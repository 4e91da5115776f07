//! What raises and what lowers each quality.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::AddAssign;

use rustc_hash::FxHashMap;
use storydeck_engine::CardId;
use storydeck_engine::internal::Compiled;
use storydeck_engine::internal::compiled::{Address, Slot};
use storydeck_engine::internal::wire::Writer;

use super::sums::{Mean, PerRun, Sums};
use crate::kept::{Input, Kept};

/// Where an effect stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Card(CardId),
    /// One of the deck's own keys.
    Key(&'static str),
}

impl Source {
    fn card(self) -> Option<CardId> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }
}

/// How much one source moves one quality in one direction, after its bounds have had their say.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub source: Source,
    pub per_run: Mean,
}

/// Changes are looked up this many at a time, so that none waits for the memory of the one before.
const BATCH: usize = 256;

#[derive(Default)]
pub(super) struct Flows {
    /// By the quality, whether it fell, and the source: a place in `amounts`.
    places: FxHashMap<(Slot, bool, Source), u32>,
    amounts: Vec<PerRun>,
    /// By instruction: the card that it last ran for, and the places of its rises and falls.
    known: Vec<(Option<CardId>, [Option<NonZeroU32>; 2])>,
    waiting: Vec<Change>,
}

/// What one effect did in one run.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) run: u32,
    pub(super) at: Address,
    pub(super) slot: Slot,
    pub(super) source: Source,
    pub(super) by: f64,
}

impl Flows {
    pub(super) fn new(deck: &Compiled) -> Self {
        Self { known: vec![Default::default(); deck.ops.len()], ..Self::default() }
    }

    #[inline]
    pub(super) fn add(&mut self, change: Change) {
        self.waiting.push(change);
        if self.waiting.len() == BATCH {
            self.settle();
        }
    }

    pub(super) fn settle(&mut self) {
        let mut places = [0; BATCH];
        for (place, at) in places.iter_mut().zip(0..self.waiting.len()) {
            let Change { at, slot, source, by, .. } = self.waiting[at];
            let (card, fell) = (source.card(), by < 0.0);
            let known = &mut self.known[at as usize];
            if known.0 != card || card.is_none() {
                *known = (card, [None; 2]);
            }
            *place = match known.1[usize::from(fell)] {
                Some(place) => place.get() - 1,
                None => {
                    let place = self.place((slot, fell, source));
                    self.known[at as usize].1[usize::from(fell)] = NonZeroU32::new(place + 1);
                    place
                }
            };
        }
        for (change, place) in self.waiting.drain(..).zip(places) {
            self.amounts[place as usize].add(change.run, change.by.abs());
        }
    }

    fn place(&mut self, flow: (Slot, bool, Source)) -> u32 {
        *self.places.entry(flow).or_insert_with(|| {
            self.amounts.push(PerRun::default());
            self.amounts.len() as u32 - 1
        })
    }

    /// Each quality's sources and then its sinks, the largest first.
    pub(super) fn finish(mut self, runs: u64) -> FxHashMap<Slot, [Vec<Flow>; 2]> {
        self.settle();
        let mut flows = FxHashMap::<_, [Vec<_>; 2]>::default();
        for ((slot, fell, source), place) in self.places {
            let flow =
                self.amounts[place as usize].sums().mean(runs).filter(|mean| mean.value > 0.0);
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
    fn add_assign(&mut self, mut other: Self) {
        other.settle();
        for (flow, theirs) in other.places {
            let ours = self.place(flow);
            self.amounts[ours as usize] += other.amounts[theirs as usize];
        }
    }
}

/// The keys under which the engine runs effects.
const KEYS: [&str; 3] = ["opening", "each_turn", "world"];

/// It must be settled first.
impl Kept for Flows {
    fn put(&self, to: &mut Writer) {
        to.number(self.places.len() as u64);
        for (&(slot, fell, source), &place) in BTreeMap::from_iter(&self.places) {
            ((slot, fell), (self.amounts[place as usize].sums(), source.card())).put(to);
            if let Source::Key(key) = source {
                to.text(key);
            }
        }
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        for _ in 0..from.reader.length()? {
            let ((slot, fell), (sums, card)): (_, (Sums, Option<CardId>)) = from.take()?;
            let mut key =
                || from.reader.text().and_then(|read| KEYS.into_iter().find(|it| *it == read));
            let source = card.map(Source::Card).or_else(|| key().map(Source::Key))?;
            let place = self.place((slot, fell, source));
            self.amounts[place as usize] = sums.into();
        }
        Some(())
    }
}
