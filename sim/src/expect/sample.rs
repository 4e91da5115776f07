//! Spreads a stretch of runs over threads, and counts what came of each claim.

use std::ops::{AddAssign, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::ThreadPool;
use storydeck_engine::internal::compiled::Claim;
use storydeck_engine::internal::model::Share;

use super::watch::Watch;
use crate::run::Stop;
use crate::{Histogram, Progress, SimError, Simulation};

/// The runs that a thread takes at once.
const BATCH: u64 = 16;

/// What came of one claim. Sums and least values are the same in any order, and so on any threads.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    pub(super) runs: u64,
    /// The runs that count towards a rate, or that break any other claim.
    pub(super) hits: u64,
    /// The other runs that were stopped by the limit on turns.
    pub(super) cut_off: u64,
    /// The length and number of the shortest hit.
    pub(super) hit: Option<(u32, u64)>,
    /// Likewise among the other runs.
    pub(super) miss: Option<(u32, u64)>,
    /// For a rate with a deadline: when runs got there, in time or not.
    pub(super) arrivals: Histogram,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.hits += other.hits;
        self.cut_off += other.cut_off;
        self.hit = self.hit.into_iter().chain(other.hit).min();
        self.miss = self.miss.into_iter().chain(other.miss).min();
        self.arrivals += other.arrivals;
    }
}

/// Plays these runs, and gives the counts of each claim and the turns played.
pub(super) fn sample(
    simulation: &Simulation,
    claims: &[Claim],
    runs: Range<u64>,
    pool: &ThreadPool,
    progress: &Progress,
) -> Result<(Vec<Counts>, u64), SimError> {
    let next = AtomicU64::new(runs.start);
    let parts = pool.broadcast(|_| {
        let mut watch = Watch::new(simulation, claims);
        let (mut counts, mut turns) = (vec![Counts::default(); claims.len()], 0);
        let batches = std::iter::repeat_with(|| next.fetch_add(BATCH, Relaxed));
        let own = batches.flat_map(|first| first..first + BATCH);
        for run in own.take_while(|&run| run < runs.end && !progress.is_stopped()) {
            turns += watch.play(run);
            for (place, counts) in counts.iter_mut().enumerate() {
                counts.note(&watch, place, claims[place], run);
            }
        }
        (counts, turns)
    });
    if progress.is_stopped() {
        return Err(SimError::Stopped);
    }
    let (mut totals, mut all_turns) = (vec![Counts::default(); claims.len()], 0);
    for (counts, turns) in parts {
        totals.iter_mut().zip(counts).for_each(|(total, counts)| *total += counts);
        all_turns += turns;
    }
    Ok((totals, all_turns))
}

impl Counts {
    /// Whether runs were cut off before their deadline, and so may yet have met it.
    pub(super) fn is_cut_short(&self, share: Share, limit: u32) -> bool {
        self.cut_off > 0 && share.by_turn.is_some_and(|deadline| deadline > limit)
    }

    fn note(&mut self, watch: &Watch<'_>, place: usize, claim: Claim, run: u64) {
        let is_hit = watch.is_hit(place);
        self.runs += 1;
        self.hits += u64::from(is_hit);
        self.cut_off += u64::from(!is_hit && watch.stop == Stop::TurnLimit);
        let shortest = if is_hit { &mut self.hit } else { &mut self.miss };
        *shortest = shortest.iter().copied().chain([(watch.length, run)]).min();
        if let Claim::Rate(milestone, share) = claim
            && share.by_turn.is_some()
            && let Some(turn) = watch.reached(milestone)
        {
            self.arrivals.add(turn, 1);
        }
    }
}
