//! Follows each quality from turn to turn, at a cost that follows what changes.

use std::ops::AddAssign;

use storydeck_engine::internal::compiled::{Holds, Slot, State};
use storydeck_engine::internal::{Compiled, tables};
use storydeck_engine::{Deck, QualityId};

use super::grid::Lasting;
use super::series::Series;
use super::sums::Sums;
use super::table::Table;
use crate::kept::kept;
use crate::stats::pairwise;

/// The most qualities that are followed.
const MOST: usize = 256;

/// The qualities that are followed.
pub(super) fn followed(deck: &Deck) -> impl Iterator<Item = QualityId> {
    let holds = |id: &QualityId| tables(deck).qualities[id.index()].holds;
    let ids = deck.qualities().map(|quality| quality.id());
    ids.filter(move |id| !matches!(holds(id), Holds::Text(_))).take(MOST)
}

pub(super) struct Gauges {
    /// By quality: the place of its gauge.
    places: Vec<Option<u16>>,
    /// By gauge.
    pub(super) needles: Vec<Needle>,
    pub(super) gauges: Vec<Gauge>,
    /// Those to read after this turn. The first `restless` can change with no effect to say so.
    due: Vec<u16>,
    restless: usize,
    /// The turn last read.
    turn: u32,
    pub(super) lasting: Lasting,
}

pub(super) struct Needle {
    pub(super) slot: Slot,
    pub(super) is_loose: bool,
    is_listed: bool,
    /// It is among those to be read.
    is_due: bool,
    /// NaN while it is no number.
    value: f64,
}

#[derive(Default)]
pub(super) struct Gauge {
    /// The turn at which it came to its value.
    since: u32,
    pub(super) bounds: [f64; 2],
    /// Its value's place in `table`. Any other value goes straight to `series`.
    place: Option<u8>,
    table: Table,
    /// This run's turns at each bound.
    pinned: [u32; 2],
    pub(super) pinned_shares: [Sums; 2],
    pub(super) pinned_runs: [u64; 2],
    pub(super) series: Series,
    pub(super) finals: Sums,
    pub(super) has_gaps: bool,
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
    /// It holds `value` from this turn on.
    #[inline]
    fn enter(&mut self, value: f64, turn: u32) {
        self.place = self.table.place(value);
        self.place.into_iter().for_each(|place| self.table.add(place, turn, 1));
    }

    /// Brings the series up to date, between runs.
    pub(super) fn settle(&mut self) {
        self.table.empty_into(&mut self.series);
    }

    /// It held `value` until just before this turn.
    #[inline(always)]
    fn leave(&mut self, value: f64, turn: u32, is_final: bool) {
        let since = std::mem::replace(&mut self.since, turn);
        if value.is_nan() {
            self.has_gaps = true;
            return;
        }
        if let Some(place) = self.place {
            self.table.add(place, turn, -1);
            is_final.then(|| self.table.stop_at(place));
        } else {
            // Adding 0 turns -0 into 0.
            self.series.hold(value + 0.0, since..turn, is_final);
        }
        for (pinned, bound) in self.pinned.iter_mut().zip(self.bounds) {
            *pinned += if value == bound { turn - since.max(1) } else { 0 };
        }
    }
}

impl Gauges {
    pub(super) fn new(deck: &Deck) -> Self {
        let compiled = tables(deck);
        let mut places = vec![None; compiled.qualities.len()];
        let (mut needles, mut gauges, mut due) = (Vec::new(), Vec::new(), Vec::new());
        for (id, place) in followed(deck).zip(0..) {
            let (slot, rule) = (id.index() as Slot, compiled.rules[id.index()]);
            let is_loose = matches!(compiled.holds(slot), Holds::Any(_));
            let is_listed = matches!(compiled.holds(slot), Holds::Listed(_));
            let is_due = compiled.formula(slot).is_some() || compiled.temporaries.contains(&slot);
            places[id.index()] = Some(place);
            due.extend(is_due.then_some(place));
            needles.push(Needle { slot, is_loose, is_listed, is_due, value: 0.0 });
            let table = match compiled.holds(slot) {
                Holds::Flag => Table::new([0.0, 1.0]),
                Holds::Listed(list) => {
                    Table::new([0.0, compiled.lists[list as usize].names.len() as f64 - 1.0])
                }
                Holds::Whole => Table::new([rule.min, rule.max]),
                _ => Table::default(),
            };
            gauges.push(Gauge { bounds: [rule.min, rule.max], table, ..Gauge::default() });
        }
        Self {
            places,
            needles,
            gauges,
            restless: due.len(),
            due,
            turn: 0,
            lasting: Lasting::default(),
        }
    }

    /// Reads a run as its opening left it.
    pub(super) fn start(&mut self, deck: &Compiled, state: &State) {
        for (needle, gauge) in self.needles.iter_mut().zip(&mut self.gauges) {
            needle.value = needle.read(deck, state);
            gauge.enter(needle.value, 0);
        }
    }

    /// An effect changed this slot. Says whether its rises and falls are wanted.
    #[inline]
    pub(super) fn touch(&mut self, slot: Slot) -> bool {
        let Some(&Some(place)) = self.places.get(slot as usize) else { return false };
        let needle = &mut self.needles[usize::from(place)];
        if !std::mem::replace(&mut needle.is_due, true) {
            self.due.push(place);
        }
        !needle.is_listed
    }

    /// Any quality may have changed.
    pub(super) fn touch_all(&mut self) {
        (0..self.needles.len()).for_each(|at| _ = self.touch(self.needles[at].slot));
    }

    /// Reads the state if a turn has ended since it was last read. Nothing is played between the
    /// end of a turn and the first moment that a host is shown after it.
    #[inline]
    pub(super) fn look(&mut self, deck: &Compiled, state: &State) {
        if self.turn != state.turn {
            self.turn = state.turn;
            self.follow(deck, state, state.turn);
        }
    }

    fn follow(&mut self, deck: &Compiled, state: &State, turn: u32) {
        for (at, &place) in self.due.iter().enumerate() {
            let needle = &mut self.needles[usize::from(place)];
            needle.is_due = at < self.restless;
            let value = needle.read(deck, state);
            if value.to_bits() != needle.value.to_bits() {
                let gauge = &mut self.gauges[usize::from(place)];
                gauge.leave(std::mem::replace(&mut needle.value, value), turn, false);
                gauge.enter(value, turn);
            }
        }
        self.due.truncate(self.restless);
    }

    pub(super) fn end(&mut self, deck: &Compiled, state: &State) {
        self.look(deck, state);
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
        self.turn = 0;
        self.lasting.add(state.turn);
    }
}

impl AddAssign for Gauges {
    fn add_assign(&mut self, other: Self) {
        pairwise(&mut self.gauges, other.gauges);
        self.lasting += other.lasting;
    }
}

impl AddAssign for Gauge {
    fn add_assign(&mut self, mut other: Self) {
        other.settle();
        pairwise(&mut self.pinned_shares, other.pinned_shares);
        pairwise(&mut self.pinned_runs, other.pinned_runs);
        self.series += other.series;
        self.finals += other.finals;
        self.has_gaps |= other.has_gaps;
    }
}

kept! { Gauges { gauges, lasting } without { places, needles, due, restless, turn } }
// It must be settled first, which empties its table.
kept! {
    Gauge { pinned_shares, pinned_runs, series, finals, has_gaps }
    without { since, bounds, place, table, pinned }
}
