//! What each run came to, kept so that two values of a knob can be compared run by run.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::ThreadPool;
use storydeck_engine::internal::compiled::Claim;
use storydeck_engine::internal::model::Share;
use storydeck_engine::internal::tables;

use super::Measure;
use crate::expect::Watch;
use crate::run::Stop;
use crate::stats::{Z, margin};
use crate::{Estimate, Moments, Progress, SimError, Simulation};

/// A thread takes the runs of one word at once.
const WORD: u64 = u16::BITS as u64;

const ANY: Share = Share { at_least: 0.0, at_most: 1.0, tolerance: 0.0, by_turn: None };

/// The first runs of one simulation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Runs {
    /// For each measure, a bit for each run.
    hits: Vec<Vec<u16>>,
    lengths: Vec<u32>,
}

impl Runs {
    pub(crate) fn len(&self) -> u64 {
        self.lengths.len() as u64
    }

    /// Plays on until there are `runs`. Those so far must fill their words.
    pub(crate) fn extend(
        &mut self,
        simulation: &Simulation,
        measures: &[Measure],
        runs: u64,
        pool: &ThreadPool,
        progress: &Progress,
    ) -> Result<(), SimError> {
        debug_assert!(self.len().is_multiple_of(WORD));
        let expected = &tables(simulation.setup.deck()).expectations;
        let claim = |measure: &Measure| match *measure {
            Measure::Reached(milestone) => Claim::Rate(milestone, ANY),
            Measure::Expected(at) => expected[at].claim,
            // It is never asked about, and only keeps the places in step.
            _ => Claim::NoDeadEnds,
        };
        let claims = Vec::from_iter(measures.iter().map(claim));
        pool.install(|| simulation.practise(progress));
        let next = AtomicU64::new(self.len());
        let shares = pool.broadcast(|_| {
            let mut watch = None;
            let firsts = std::iter::repeat_with(|| next.fetch_add(WORD, Relaxed));
            let batch = |first: u64| {
                let watch = watch.get_or_insert_with(|| Watch::new(simulation, &claims));
                let (mut words, mut lengths) = (vec![0_u16; measures.len()], Vec::new());
                for run in first..runs.min(first + WORD) {
                    watch.play(run);
                    for (at, word) in words.iter_mut().enumerate() {
                        *word |= u16::from(is_hit(watch, at, measures[at])) << (run - first);
                    }
                    lengths.push(watch.length);
                }
                progress.advance(lengths.len() as u64);
                (first, words, lengths)
            };
            Vec::from_iter(firsts.take_while(|&it| it < runs && !progress.is_stopped()).map(batch))
        });
        if progress.is_stopped() {
            return Err(SimError::Stopped);
        }
        let mut batches = Vec::from_iter(shares.into_iter().flatten());
        batches.sort_unstable_by_key(|batch| batch.0);
        self.hits.resize(measures.len(), Vec::new());
        for (_, words, lengths) in batches {
            self.hits.iter_mut().zip(words).for_each(|(hits, word)| hits.push(word));
            self.lengths.extend(lengths);
        }
        Ok(())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let hits = self.hits.iter().flatten().flat_map(|word| word.to_le_bytes());
        self.lengths.iter().flat_map(|length| length.to_le_bytes()).chain(hits).collect()
    }

    /// `None` unless the bytes are of so many runs and measures.
    pub(crate) fn from_bytes(bytes: &[u8], runs: u64, measures: usize) -> Option<Self> {
        let (lengths, hits) =
            bytes.split_at_checked(usize::try_from(runs).ok()?.checked_mul(4)?)?;
        let each = 2 * runs.div_ceil(WORD) as usize;
        let words = |bytes: &[u8]| {
            Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes))
        };
        (hits.len() == each * measures).then(|| Self {
            hits: hits.chunks(each).map(words).collect(),
            lengths: lengths.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
        })
    }

    /// How many runs count towards the measure at this place.
    pub(crate) fn hits(&self, at: usize) -> u64 {
        self.hits[at].iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Of the runs that both have: how many count only here, only in `other`, and in both.
    pub(crate) fn against(&self, other: &Self, at: usize) -> [u64; 3] {
        self.hits[at].iter().zip(&other.hits[at]).fold([0; 3], |sums, (ours, theirs)| {
            let words = [ours & !theirs, theirs & !ours, ours & theirs];
            [0, 1, 2].map(|kind| sums[kind] + u64::from(words[kind].count_ones()))
        })
    }

    /// The mean length of a run. There are at least two.
    pub(crate) fn turns(&self) -> Estimate {
        let sum = |power| self.lengths.iter().map(|&it| u128::from(it).pow(power)).sum();
        let none = Estimate { value: 0.0, low: 0.0, high: 0.0 };
        Moments::new(self.len(), sum(1), sum(2)).estimate().unwrap_or(none)
    }

    /// How much longer a run is here than in `other`, which has as many, and the standard error.
    pub(crate) fn longer_than(&self, other: &Self) -> (Estimate, f64) {
        let gaps =
            self.lengths.iter().zip(&other.lengths).map(|(&a, &b)| f64::from(a) - f64::from(b));
        let (sum, squares) =
            gaps.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        let (value, half) = (sum / self.len() as f64, margin(self.len(), sum, squares));
        (Estimate { value, low: value - half, high: value + half }, half / Z)
    }

    /// Likewise for a share. Half a run is added to each of the four cases, after Agresti and Min,
    /// so that runs which never differ do not pass for a proof.
    pub(crate) fn oftener_than(&self, other: &Self, at: usize) -> (Estimate, f64) {
        let [gained, lost, _] = self.against(other, at).map(|runs| runs as f64);
        let (runs, gap) = (self.len() as f64 + 2.0, gained - lost);
        let error = (gained + lost + 1.0 - gap * gap / runs).sqrt() / runs;
        let value = gap / self.len() as f64;
        let low = (gap / runs - Z * error).clamp(-1.0, value);
        (Estimate { value, low, high: (gap / runs + Z * error).clamp(value, 1.0) }, error)
    }
}

fn is_hit(watch: &Watch<'_>, at: usize, measure: Measure) -> bool {
    match measure {
        Measure::Reached(_) | Measure::Expected(_) => watch.is_hit(at),
        Measure::DeadEnds => matches!(watch.stop, Stop::DeadEnd(_)),
        Measure::Unfinished => watch.stop == Stop::TurnLimit,
        Measure::Errors => matches!(watch.stop, Stop::Error(_)),
        Measure::Turns => false,
    }
}
