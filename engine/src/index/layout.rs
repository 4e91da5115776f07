//! Decides where each entry of a pool is shelved.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::gate::{equality, gate};
use super::{Row, Tier, urn};
use crate::compact;
use crate::deck::{Compiled, Entry, HEAVIEST, Pool, Rank, rank};
use crate::expr::{Facts, Slot, bounds};
use crate::model::Draw;

/// A pool has about this many tiers at the most, since a deal may have to look at each.
const TIERS: usize = 8;

/// A pool of no more entries is read through in less time than finding its shelves would take.
pub(super) const SMALL: usize = 256;

/// An urn can hold a weight that varies, if its heaviest is at most so many times its lightest.
const SWING: f64 = 256.0;

pub(super) struct Layout {
    pub(super) key: Option<Slot>,
    pub(super) key_values: Vec<f64>,
    pub(super) tiers: Vec<Tier>,
    /// Sorted by row, bucket, rank and file order.
    pub(super) placed: Vec<Placed>,
}

#[derive(Clone, Copy)]
pub(super) struct Placed {
    /// The place of its [`Row`].
    pub(super) row: u32,
    pub(super) bucket: u32,
    /// Its place among the pool's entries, as they were written.
    pub(super) written: u32,
}

/// `shared` says of each card whether more than one entry deals it.
pub(super) fn lay_out(deck: &Compiled, facts: &[Facts], pool: &Pool, shared: &[bool]) -> Layout {
    let entries = &deck.entries[pool.entries.range()];
    let is_small = entries.len() <= SMALL;
    let is_loose = |entry: &Entry| {
        let is_risky = [entry.when, entry.weight].iter().any(|node| facts[node.0 as usize].risky);
        is_risky || entry.priority.is_some()
    };
    let ranks = entries.iter().filter(|entry| !is_loose(entry)).map(|entry| entry.rank);
    let spans = tier_spans(ranks.collect(), if is_small { 1 } else { TIERS });

    let draws_each = pool.draw == Draw::Weighted && !pool.as_written && pool.enough == u32::MAX;
    let has_urns = draws_each && !is_small && entries.len() <= urn::MAX_ENTRIES;
    // Eligibility is tallied by the shelf, which must then be the only way to its cards.
    let has_own_card = |entry: &Entry| entry.card.is_some_and(|card| !shared[card.index()]);
    // A short menu is quickest on one shelf, and its order is the file's wherever it stands.
    let is_one_row = is_small && pool.as_written && !entries.iter().all(has_own_card);
    let is_weighed = |entry: &Entry| match deck.arena.fixed(entry.weight) {
        Some(weight) => weight > 0.0,
        None => !is_small && heaviest(deck, entry).is_some(),
    };

    let (mut tests, mut equalities) = (Vec::new(), Vec::new());
    let mut place = |(entry, written): (&Entry, u32)| {
        let is_whole = gate(deck, facts, entry.when, &mut tests);
        let found = tests.iter().filter_map(|&test| equality(deck, test));
        equalities.extend(found.map(|(slot, value)| (written, slot, value)));
        let tier = spans.partition_point(|&[_, floor]| floor > entry.rank);
        let row = match is_whole && has_own_card(entry) && !is_one_row && is_weighed(entry) {
            _ if is_loose(entry) => Row::Loose,
            true => Row::Steady(tier),
            false => Row::Fickle(tier),
        };
        Placed { row: row.place(spans.len()) as u32, bucket: 0, written }
    };
    let mut placed: Vec<Placed> = entries.iter().zip(0..).map(&mut place).collect();

    let key = key(&equalities, entries.len()).filter(|_| !is_small);
    equalities.retain(|&(_, slot, _)| Some(slot) == key);
    equalities.dedup_by_key(|&mut (at, ..)| at);
    let mut key_values: Vec<f64> = equalities.iter().map(|&(.., value)| value).collect();
    compact::sort_distinct(&mut key_values, f64::total_cmp);
    key_values.dedup();
    for (at, _, value) in equalities {
        placed[at as usize].bucket = 1 + key_values.partition_point(|&known| known < value) as u32;
    }
    compact::sort_distinct(&mut placed, |a, b| {
        (a.row, a.bucket, a.written).cmp(&(b.row, b.bucket, b.written))
    });
    for shelf in placed.chunk_by_mut(|a, b| (a.row, a.bucket) == (b.row, b.bucket)) {
        compact::sort(shelf, |a, b| {
            entries[b.written as usize].rank.cmp(&entries[a.written as usize].rank)
        });
    }

    let has_room = pool.as_written && pool.hand == u32::MAX && pool.freshness_shift.is_none();
    let unplayed = pool.freshness_shift.map_or(0, |shift| rank::freshness(None) << shift);
    let tier = |&[top, floor]: &[Rank; 2]| Tier {
        ceiling: top | unplayed,
        is_sampled: has_urns && top == floor,
        is_taken_whole: has_room && top == floor,
    };
    Layout { key, key_values, tiers: spans.iter().map(tier).collect(), placed }
}

/// The most that an entry can weigh, if it always weighs a fair part of that.
pub(super) fn heaviest(deck: &Compiled, entry: &Entry) -> Option<f64> {
    let [least, most] = bounds(deck, entry.weight)?;
    (least > 0.0 && most <= HEAVIEST.min(SWING * least)).then_some(most)
}

/// The highest and lowest rank of each of about `wanted` tiers, best first. Among several tiers,
/// a large rank has one to itself.
fn tier_spans(mut ranks: Vec<Rank>, wanted: usize) -> Vec<[Rank; 2]> {
    compact::sort_distinct(&mut ranks, |a, b| b.cmp(a));
    let groups = || ranks.chunk_by(|a, b| a == b);
    let enough = if groups().count() <= wanted { 0 } else { ranks.len() / wanted };
    let (mut spans, mut size) = (Vec::<[Rank; 2]>::new(), 0);
    for group in groups() {
        match spans.last_mut() {
            Some([_, floor]) if size < enough && group.len() < enough => *floor = group[0],
            _ => {
                spans.push([group[0]; 2]);
                size = 0;
            }
        }
        size += group.len();
    }
    spans
}

/// The slot most often tested for equality, if that is often enough to matter.
fn key(equalities: &[(u32, Slot, f64)], entries: usize) -> Option<Slot> {
    let mut counts = FxHashMap::<Slot, usize>::default();
    equalities.iter().for_each(|&(_, slot, _)| *counts.entry(slot).or_default() += 1);
    let (slot, count) = counts.into_iter().max_by_key(|&(slot, count)| (count, Reverse(slot)))?;
    (count >= entries / 8).then_some(slot)
}
