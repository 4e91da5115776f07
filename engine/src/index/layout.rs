//! Decides where each entry of a pool is shelved.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::gate::{equality, gate};
use crate::deck::{Compiled, Entry, Pool, Rank};
use crate::expr::{Facts, Slot};
use crate::model::Draw;

/// A pool has about this many tiers at the most, since a deal may have to look at each.
const TIERS: usize = 8;

/// Fewer tests than this on one slot are not worth buckets.
const MIN_KEYED: usize = 8;

/// All weights together come to at most 2 to this power in units, so 16 sums fit in 64 bits.
const UNIT_BITS: i64 = 58;

/// How far rounding to units may move a weight, as a share of it.
const ROUNDING: f64 = 1e-7;

pub(super) struct Layout {
    pub(super) key: Option<Slot>,
    pub(super) key_values: Vec<f64>,
    pub(super) tiers: usize,
    pub(super) unit: f64,
    /// Sorted by tier, bucket, rank and file order.
    pub(super) placed: Vec<Placed>,
}

pub(super) struct Placed {
    pub(super) entry: Entry,
    /// Loose entries have the tier after the last.
    pub(super) tier: usize,
    pub(super) bucket: usize,
    pub(super) units: u64,
}

/// `shared` says of each card whether more than one entry deals it.
pub(super) fn lay_out(deck: &Compiled, facts: &[Facts], pool: &Pool, shared: &[bool]) -> Layout {
    let entries = &deck.entries[pool.entries.range()];
    let has_trees =
        pool.draw == Draw::Weighted && !pool.as_written && pool.freshness_shift.is_none();
    let (mut tests, mut equalities, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for (at, entry) in entries.iter().enumerate() {
        let whole = gate(deck, facts, entry.when, &mut tests);
        equalities.extend(
            tests
                .iter()
                .filter_map(|&test| equality(deck, test))
                .map(|(slot, value)| (at, slot, value)),
        );
        // Eligibility is tallied by the shelf, which must then be the only way to its cards.
        let own_card = entry.card.is_some_and(|card| !shared[card.index()]);
        let steady = has_trees && whole && own_card && entry.priority.is_none();
        weights.push(deck.arena.fixed(entry.weight).filter(|&weight| steady && weight > 0.0));
    }

    let unit = unit(weights.iter().flatten().sum());
    let units = weights.iter().map(|&weight| {
        let exact = weight? / unit;
        let is_close = (exact.round() - exact).abs() <= exact * ROUNDING;
        (is_close && (1.0..=(1u64 << UNIT_BITS) as f64).contains(&exact.round()))
            .then(|| exact.round() as u64)
    });
    let units: Vec<Option<u64>> = units.collect();
    let steady = entries.iter().zip(&units).filter(|(_, units)| units.is_some());
    let floors = tier_floors(steady.map(|(entry, _)| entry.rank).collect());

    let key = key(&equalities, entries.len());
    equalities.retain(|&(_, slot, _)| Some(slot) == key);
    equalities.dedup_by_key(|&mut (at, ..)| at);
    let mut key_values: Vec<f64> = equalities.iter().map(|&(.., value)| value).collect();
    key_values.sort_unstable_by(f64::total_cmp);
    key_values.dedup();

    let place = |(&entry, units): (&Entry, Option<u64>)| {
        let tier =
            units.map_or(floors.len(), |_| floors.partition_point(|&floor| floor > entry.rank));
        Placed { entry, tier, bucket: 0, units: units.unwrap_or(1) }
    };
    let mut placed: Vec<Placed> = entries.iter().zip(units).map(place).collect();
    for (at, _, value) in equalities {
        placed[at].bucket = 1 + key_values.partition_point(|&known| known < value);
    }
    placed
        .sort_unstable_by_key(|it| (it.tier, it.bucket, Reverse(it.entry.rank), it.entry.written));
    Layout { key, key_values, tiers: floors.len(), unit, placed }
}

/// The power of two in which `total` comes to just under 2 to the power of [`UNIT_BITS`].
fn unit(total: f64) -> f64 {
    let exponent = (total.to_bits() >> 52) as i64 + 1 - UNIT_BITS;
    // Weights beyond these bounds do not fit their units, and so stay loose.
    f64::from_bits((exponent.clamp(100, 1800) as u64) << 52)
}

/// The lowest rank of each tier, best tier first. A large rank has a tier to itself.
fn tier_floors(mut ranks: Vec<Rank>) -> Vec<Rank> {
    ranks.sort_unstable_by_key(|&rank| Reverse(rank));
    let groups = || ranks.chunk_by(|a, b| a == b);
    let enough = if groups().count() <= TIERS { 0 } else { ranks.len() / TIERS };
    let (mut floors, mut size) = (Vec::new(), 0);
    for group in groups() {
        if !floors.is_empty() && size < enough && group.len() < enough {
            floors.pop();
        } else {
            size = 0;
        }
        floors.push(group[0]);
        size += group.len();
    }
    floors
}

/// The slot most often tested for equality, if that is often enough to matter.
fn key(equalities: &[(usize, Slot, f64)], entries: usize) -> Option<Slot> {
    let mut counts = FxHashMap::<Slot, usize>::default();
    equalities.iter().for_each(|&(_, slot, _)| *counts.entry(slot).or_default() += 1);
    let (slot, count) = counts.into_iter().max_by_key(|&(slot, count)| (count, Reverse(slot)))?;
    (count >= MIN_KEYED.max(entries / 8)).then_some(slot)
}
