//! Proofs from a few qualities, followed together through every state that they can be in.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use rustc_hash::FxHashSet;
use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::{Meaning, Op, Slot};

use super::admit::{blockers, outranks};
use super::eval::{Local, Ranges};
use super::flow::{Flow, PHASE, plays_slot};
use super::range::Range;
use super::{Bounds, Prover, opening_range};
use crate::check::Target;
use crate::uses::{Test, Uses};

/// The most slots that are tried for one target.
const CANDIDATES: usize = 24;

pub(super) struct Slice {
    pub(super) target: Target,
    tracked: Vec<Slot>,
    /// The cards of piles that can bear on the target or on a tracked slot.
    pub(super) cards: Rc<[CardId]>,
    pub(super) miss: Miss,
}

/// How near a slice's target came.
#[derive(Clone, Debug, Default)]
pub(crate) struct Miss {
    /// For a test on one slot: that slot's range while all the other tests held.
    pub(crate) nearest: Vec<(Test, Range)>,
    /// The cards that kept it out when its tests held.
    pub(crate) crowd: BTreeSet<CardId>,
    /// An objective's progress.
    pub(crate) progress: Option<Range>,
    /// The qualities that were followed.
    pub(crate) followed: Vec<Slot>,
}

impl Slice {
    pub(super) fn tracks(&self, slot: Slot) -> bool {
        slot == PHASE || self.tracked.contains(&slot)
    }

    /// Drops all but the tracked slots, and lumps together values beyond every threshold.
    pub(super) fn keep(&self, local: &mut Local, ranges: &Ranges<'_>) {
        local.0.retain(|&(slot, _)| self.tracks(slot));
        for (slot, range) in &mut local.0 {
            let Some(thresholds) = ranges.uses.thresholds.get(*slot as usize) else { continue };
            let always = ranges.always(*slot);
            // A short range is followed whole, as that keeps a proof from losing count.
            if always.high - always.low <= 24.0 {
                continue;
            }
            let (bottom, top) = (thresholds[0] - 2.0, thresholds[thresholds.len() - 1] + 2.0);
            let (low, high) = (range.low.min(top), range.high.max(bottom));
            if range.high >= top || range.low <= bottom {
                let (low, high) = (
                    if low <= bottom { always.low } else { low },
                    if high >= top { always.high } else { high },
                );
                *range = Range::between(low, high, always.is_whole()).join(*range);
            }
        }
    }
}

impl Prover<'_> {
    /// Looks for a slice in which the target is never met. It tracks one slot after another, and
    /// passes over any that makes the slice too large.
    pub(crate) fn slice(
        &self,
        bounds: &Bounds<'_>,
        banned: &[bool],
        target: Target,
        budget: u64,
        spent: &mut u64,
    ) -> Option<Miss> {
        let (mut tracked, stop) = (Vec::new(), *spent + budget);
        let mut candidates = candidates(self.uses, target).into_iter();
        let mut banned = banned.to_vec();
        banned[self.uses.place(target)] = false;
        while *spent < stop {
            let cards = relevant_cards(self.uses, target, &tracked).into();
            let slice = Slice { target, tracked: tracked.clone(), cards, miss: Miss::default() };
            let ranges = Ranges::new(self.uses, &self.constants, bounds.ranges.always.clone());
            let mut local = Local::default();
            for &slot in &tracked {
                let is_real = (slot as usize) < ranges.always.len();
                local.set(
                    slot,
                    if is_real {
                        opening_range(&ranges, &self.start.values, slot)
                    } else {
                        Range::just(0.0)
                    },
                );
            }
            let mut flow = Flow::new(
                ranges,
                self.setup,
                &bounds.ranges.always,
                &banned,
                &self.start,
                Some(slice),
            );
            let is_complete = flow.run(local, false, budget / 4);
            *spent += flow.steps;
            match (is_complete, flow.live[self.uses.place(target)]) {
                (true, false) => {
                    tracked.retain(|&slot| {
                        (slot as usize) < bounds.ranges.always.len()
                            && !self.uses.tables.is_hidden(slot)
                    });
                    return flow.slice.map(|slice| Miss { followed: tracked, ..slice.miss });
                }
                (false, false) => drop(tracked.pop()?),
                _ => {}
            }
            tracked.push(candidates.next()?);
        }
        None
    }
}

/// The slots that bear on a target, nearest first.
fn candidates(uses: &Uses<'_>, target: Target) -> Vec<Slot> {
    let tables = uses.tables;
    let (mut slots, mut seen, mut queue) =
        (Vec::new(), FxHashSet::default(), VecDeque::from([target]));
    let add = |slots: &mut Vec<Slot>, slot: Slot| {
        let is_followed = match tables.meanings.get(slot as usize) {
            Some(Meaning::Since(_) | Meaning::Chose(_)) => false,
            _ => uses.drifts.get(slot as usize) != Some(&true),
        };
        let is_new = is_followed && !slots.contains(&slot);
        slots.extend(is_new.then_some(slot));
        is_new
    };
    while let Some(next) =
        queue.pop_front().filter(|_| slots.len() < CANDIDATES && seen.len() < 200)
    {
        if !seen.insert(next) {
            continue;
        }
        let ways = uses.ways(next);
        let mut nodes = uses.deciders(next, &ways);
        let mut limited = Vec::from_iter(if let Target::Card(card) = next {
            Some(card).filter(|_| next != target)
        } else {
            None
        });
        if let Some((pool, entry)) =
            uses.entry(next).filter(|_| seen.len() <= 4 && tables.entries.len() < 10_000)
        {
            let is_above = |other: &&_| outranks(&tables.pools[pool as usize], other, entry);
            for other in blockers(uses, pool).filter(is_above).take(3) {
                nodes.push(other.when);
                limited.extend(other.card);
            }
        }
        let is_last =
            queue.is_empty() && (next != target || ways.iter().all(|way| way.via.is_none()));
        // A run that an ending stops gets no further.
        let endings = tables.endings.iter().filter_map(|ending| ending.when).filter(|_| is_last);
        // What leads here comes first, unless so much does that it cannot be a clue.
        ways.iter()
            .filter_map(|way| way.via)
            .filter(|_| ways.len() <= 4)
            .for_each(|via| queue.push_front(via));
        let mut inputs = uses.inputs(nodes.into_iter().chain(endings));
        while !inputs.is_empty() {
            let slot = inputs.remove(0);
            if !add(&mut slots, slot) {
                continue;
            }
            queue.extend(uses.movers[slot as usize].iter().take(16));
            for &at in uses.writers[slot as usize].iter().take(16) {
                let way = uses.way_to(at);
                let value = if let Op::Set(_, value) = tables.ops[at as usize] {
                    Some(value)
                } else {
                    None
                };
                inputs.extend(uses.inputs(way.tests.iter().map(|test| test.0).chain(value)));
                queue.extend(way.via);
            }
        }
        for card in limited
            .into_iter()
            .filter(|&card| tables.card(card).plays.is_some() && tables.card(card).pile.is_some())
        {
            add(&mut slots, plays_slot(card));
        }
    }
    add(&mut slots, tables.turn_slot());
    // After the target's own, those that much reads and writes come last, as they multiply the states most.
    let own = uses.inputs(uses.deciders(target, &uses.ways(target)));
    let bustle = |slot: usize| {
        uses.thresholds.get(slot).map_or(0, |it| it.len() + uses.writers[slot].len() / 4)
    };
    slots.sort_by_key(|slot| !own.contains(slot) && bustle(*slot as usize) > 5);
    slots
}

/// The cards of piles from which the target, or a change to a tracked slot, can be reached in the
/// same turn. Playing any other is to the slice as if the turn had passed idle.
fn relevant_cards(uses: &Uses<'_>, target: Target, tracked: &[Slot]) -> Vec<CardId> {
    let all = || uses.deck.cards().filter(|card| card.pile().is_some()).map(|card| card.id());
    let mut wanted = vec![target];
    for &slot in tracked.iter().filter(|&&slot| (slot as usize) < uses.writers.len()) {
        wanted.extend(uses.writers[slot as usize].iter().filter_map(|&at| uses.owner(at)));
        wanted.extend(&uses.movers[slot as usize]);
    }
    // An `end` tests objectives, and a computed jump or a shared routine may lead anywhere.
    if matches!(target, Target::Objective(_))
        || uses.has_computed_jump
        || !uses.tables.routines.is_empty()
    {
        return all().collect();
    }
    wanted.extend(all().filter(|&card| tracked.contains(&plays_slot(card))).map(Target::Card));
    let mut seen = BTreeSet::new();
    while let Some(next) = wanted.pop() {
        if seen.insert(next) {
            wanted.extend(uses.ways(next).iter().filter_map(|way| way.via));
        }
    }
    let cards =
        seen.into_iter().filter_map(|it| if let Target::Card(it) = it { Some(it) } else { None });
    cards.filter(|&card| uses.tables.card(card).pile.is_some()).collect()
}
