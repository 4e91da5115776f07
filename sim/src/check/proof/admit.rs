//! Whether a card or choice can be dealt and taken, given what is known.

use std::cmp::Reverse;

use storydeck_engine::internal::EntryId;
use storydeck_engine::internal::compiled::{Entry, NodeId, Pile, Pool, PoolId, URGENT, rank_width};
use storydeck_engine::internal::model::{Draw, Salience};

use super::eval::Local;
use super::flow::{Flow, plays_slot};
use super::range::Range;
use crate::check::Target;
use crate::uses::Uses;

/// The most cards of one pool that are tried as those that crowd another out.
const BLOCKERS: usize = 64;

impl<'a> Flow<'a> {
    /// What is known once this entry has been picked. `None` if it cannot be.
    pub(super) fn admit(
        &mut self,
        target: Target,
        pool: PoolId,
        pile: Option<&Pile>,
        entry: &Entry,
        local: Local,
    ) -> Option<Local> {
        self.steps += 1;
        if self.is_spent(entry, &local) == Some(true) {
            return None;
        }
        let conditions = [pile.map_or(NodeId::ONE, |pile| pile.when), entry.when, entry.needs];
        let Some(open) =
            self.ranges.narrow_all(local.clone(), &conditions.map(|node| (node, true)))
        else {
            self.note_miss(target, &conditions, &local);
            return None;
        };
        let compiled = &self.uses.tables.pools[pool as usize];
        if compiled.draw == Draw::Weighted && self.ranges.number(entry.weight, &open)?.high <= 0.0 {
            return None;
        }
        // A held card was drawn at another time, when other cards may have been eligible.
        if pile.is_none_or(|pile| pile.keep.is_none()) {
            let crowd = self.crowd(pool, entry, &open);
            if !crowd.is_empty() {
                if let Some(slice) = self.slice.as_mut().filter(|slice| slice.target == target) {
                    slice.miss.crowd.extend(crowd.iter().filter_map(|entry| entry.card));
                }
                return None;
            }
        }
        self.settle(open, NodeId::ONE, true)
    }

    /// `None` if it may or may not have had all its plays.
    fn is_spent(&self, entry: &Entry, local: &Local) -> Option<bool> {
        let Some((id, most)) =
            entry.card.and_then(|id| Some((id, self.uses.tables.card(id).plays?)))
        else {
            return Some(false);
        };
        match local.get(plays_slot(id)) {
            Some(plays) => Some(plays.low >= most.into()),
            None => (self.origin.plays_of(id) >= most).then_some(true),
        }
    }

    /// Entries that are sure to be eligible and to keep this one out. Empty if there are too few.
    fn crowd(&mut self, id: PoolId, entry: &Entry, local: &Local) -> Vec<&'a Entry> {
        let tables = self.uses.tables;
        let pool = &tables.pools[id as usize];
        let is_fallback =
            tables.entries[pool.fallbacks.range()].iter().any(|it| it.branch == entry.branch);
        let rivals = blockers(self.uses, id).filter(|other| {
            is_fallback && pool.takes_all || !is_fallback && outranks(pool, other, entry)
        });
        let mut crowd = Vec::new();
        for other in rivals {
            self.steps += u64::from(crowd.len() % 4 == 0);
            let is_sure = self.is_spent(other, local) == Some(false)
                && self.ranges.narrow(local.clone(), other.when, false).is_none()
                && (pool.draw == Draw::Race
                    || self
                        .ranges
                        .number(other.weight, local)
                        .is_some_and(|weight| weight.low > 0.0))
                && (!is_fallback
                    || self.ranges.narrow(local.clone(), other.needs, false).is_none());
            if is_sure {
                crowd.push(other);
                if is_fallback
                    || other.rank >= URGENT && entry.rank < URGENT
                    || crowd.len() >= pool.hand.min(pool.enough) as usize
                {
                    return crowd;
                }
            }
        }
        Vec::new()
    }

    /// For a slice's own target: how near each test came while all the others held.
    pub(super) fn note_miss(&mut self, target: Target, conditions: &[NodeId], local: &Local) {
        if self.slice.as_ref().is_none_or(|slice| slice.target != target) {
            return;
        }
        let mut tests = Vec::new();
        conditions
            .iter()
            .for_each(|&node| self.uses.tables.arena.conjuncts(node, true, &mut tests));
        for (at, &test) in tests.iter().enumerate().take(8) {
            let others = [&tests[..at], &tests[at + 1..]].concat();
            let reached = self.uses.threshold(test).and_then(|(slot, ..)| {
                let local = self.ranges.narrow_all(local.clone(), &others)?;
                self.ranges.slot(slot, &local)
            });
            if let Some((slice, range)) = self.slice.as_mut().zip(reached) {
                match slice.miss.nearest.iter_mut().find(|(known, _)| *known == test) {
                    Some((_, known)) => *known = Range::join(*known, range),
                    None => slice.miss.nearest.push((test, range)),
                }
            }
        }
    }
}

/// The entries of a pool that could be relied on to be eligible: the highest and simplest first.
pub(super) fn blockers<'a>(uses: &'a Uses<'a>, pool: PoolId) -> impl Iterator<Item = &'a Entry> {
    let tables = uses.tables;
    let entry = move |&id: &EntryId| &tables.entries[id as usize];
    let found = uses.blockers[pool as usize].get_or_init(|| {
        let rests = |entry: &Entry| entry.card.is_some_and(|card| tables.card(card).cooldown > 0);
        let (all, mut tests) = (tables.pools[pool as usize].entries, Vec::new());
        let mut ids = Vec::from_iter((all.start..all.end).filter(|id| !rests(entry(id))));
        ids.sort_by_cached_key(|id| {
            tests.clear();
            tables.arena.conjuncts(entry(id).when, true, &mut tests);
            (Reverse(entry(id).rank), tests.len(), entry(id).written)
        });
        // A huge pool can afford only a few for each of its cards.
        ids.truncate(if ids.len() > 10_000 { BLOCKERS / 8 } else { BLOCKERS });
        ids.into()
    });
    found.iter().map(entry)
}

/// Whether `a` is dealt before `b` whatever the state.
pub(super) fn outranks(pool: &Pool, a: &Entry, b: &Entry) -> bool {
    // Only the keys before the first that can change are sure to decide.
    let changing = pool
        .priority_shift
        .filter(|_| a.priority.is_some() || b.priority.is_some())
        .map(|shift| shift + rank_width(Salience::Priority));
    let shift = changing
        .max(pool.freshness_shift.map(|shift| shift + rank_width(Salience::Freshness)))
        .unwrap_or(0);
    a.rank >> shift > b.rank >> shift
}
