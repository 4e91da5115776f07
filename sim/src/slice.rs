//! Plays a slice of a simulation's runs, and joins slices into the results of the whole.
//!
//! A slice holds what a thread would hand over, so slices add up as threads do.

use std::collections::BTreeMap;
use std::ops::Range;

use storydeck_engine::internal::wire::{Stored, Writer};

use crate::kept::{Input, Kept};
use crate::measure::{DETAILED_RUNS, PLAYTHROUGHS, Recorder};
use crate::simulation::Evidence;
use crate::tally::{Cases, Totals};
use crate::{Doubts, Progress, Results, SimError, Simulation, Stuck};

/// One of some slices of nearly equal size, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    number: u64,
    of: u64,
}

impl Slice {
    /// The most slices of one simulation.
    pub const MOST: u64 = Simulation::MAX_RUNS;

    /// `None` unless the number is from 1 to `of`.
    pub fn new(number: u64, of: u64) -> Option<Self> {
        ((1..=of).contains(&number) && of <= Self::MOST).then_some(Self { number, of })
    }

    /// Which it is.
    pub fn number(self) -> u64 {
        self.number
    }

    /// How many there are.
    pub fn of(self) -> u64 {
        self.of
    }

    /// The numbers of its runs, among so many. It never parts one person's playthroughs, and may
    /// be empty. Shards rely on this rule, so it never changes.
    pub fn runs(self, runs: u64) -> Range<u64> {
        let groups = u128::from(runs.div_ceil(PLAYTHROUGHS));
        let end = |number: u64| {
            let groups = (groups * u128::from(number)).div_ceil(self.of.into()) as u64;
            groups.saturating_mul(PLAYTHROUGHS).min(runs)
        };
        end(self.number - 1)..end(self.number)
    }
}

/// What was counted in a slice.
#[derive(Debug)]
pub struct Counted {
    /// For [`Joined::add`]. They are the same at any number of threads.
    pub bytes: Vec<u8>,
    /// The runs that stopped on an error.
    pub errors: u64,
}

impl Simulation {
    /// Plays a slice. It always records the details, since only the join knows if they are wanted.
    /// Part of a slice is of no use, so stopping gives nothing.
    #[doc(hidden)]
    pub fn run_slice(&self, slice: Slice, progress: &Progress) -> Result<Counted, SimError> {
        let (pool, runs) = (self.pool()?, slice.runs(self.runs));
        if runs.is_empty() {
            return Ok(Counted { bytes: Vec::new(), errors: 0 });
        }
        pool.install(|| self.practise(progress));
        let counted = self.count::<false>(runs.clone(), DETAILED_RUNS, &pool, progress);
        let (totals, recorder) = counted.map_err(|_| SimError::Stopped)?;
        if totals.lengths.runs() < runs.end - runs.start {
            return Err(SimError::Stopped);
        }

        let mut to = Writer::default();
        totals.put(&mut to);
        // Whatever must be played again is played here, so that a join plays nothing.
        to.number(totals.dead_ends.len() as u64);
        for (&stuck, cases) in &totals.dead_ends {
            let (last_card, words) = self.evidence(stuck, cases.shortest.1);
            stuck.put(&mut to);
            cases.put(&mut to);
            Kept::put(&last_card, &mut to);
            Stored::put(&words, &mut to);
        }
        if let Some(mut recorder) = recorder {
            recorder.settle();
            recorder.put(&mut to);
        }
        Doubts::measure_among(self, runs, &pool).iter().for_each(|doubts| doubts.put(&mut to));
        Ok(Counted { bytes: to.finish(), errors: totals.outcomes.error })
    }
}

/// The slices of a simulation that have been added so far.
pub struct Joined<'a> {
    simulation: &'a Simulation,
    totals: Totals,
    /// With the length and number of the run that each tells of.
    evidence: BTreeMap<Stuck, ((u32, u64), Evidence)>,
    recorder: Recorder,
    doubts: Option<Doubts>,
}

impl<'a> Joined<'a> {
    /// No slice yet.
    pub fn new(simulation: &'a Simulation) -> Self {
        let deck = simulation.setup.deck();
        Self {
            simulation,
            totals: Totals::blank(deck),
            evidence: BTreeMap::new(),
            recorder: Recorder::maker(simulation)(),
            doubts: Doubts::blank(deck),
        }
    }

    /// Adds a slice, in any order. `None` if these are not its counts, in this simulation.
    pub fn add(mut self, slice: Slice, bytes: &[u8]) -> Option<Self> {
        let (deck, runs) = (self.simulation.setup.deck(), slice.runs(self.simulation.runs));
        if runs.is_empty() {
            return bytes.is_empty().then_some(self);
        }
        let from = &mut Input::new(bytes, deck)?;
        let mut totals = Totals::blank(deck);
        totals.fill(from).filter(|()| totals.lengths.runs() == runs.end - runs.start)?;
        for _ in 0..from.reader.length()? {
            let mut stuck = Stuck::NoCards;
            stuck.fill(from)?;
            let (cases, last_card): (Cases, _) = from.take()?;
            let found = (cases.shortest, (last_card, Stored::get(&mut from.reader)?));
            totals.dead_ends.insert(stuck, cases);
            if self.evidence.get(&stuck).is_none_or(|known| found.0 < known.0) {
                self.evidence.insert(stuck, found);
            }
        }
        self.totals = self.totals.merge(totals);
        if runs.start < DETAILED_RUNS {
            let mut recorder = Recorder::maker(self.simulation)();
            recorder.fill(from)?;
            self.recorder = self.recorder.merge(recorder);
        }
        if let Some(doubts) = self.doubts.take_if(|_| runs.start < Doubts::MOST_RUNS) {
            let mut more = doubts.clone();
            more.fill(from)?;
            self.doubts = Some(doubts.merge(more));
        }
        from.reader.bytes(1).is_none().then_some(self)
    }

    /// What playing every run here would give. `None` if the slices do not make up the runs.
    pub fn finish(mut self) -> Option<Results> {
        (self.totals.lengths.runs() == self.simulation.runs).then_some(())?;
        let evidence = |stuck, _| self.evidence.remove(&stuck).unwrap_or_default().1;
        let results = self.simulation.results(self.totals, Some(self.recorder), evidence);
        Some(Results { doubts: self.doubts, ..results })
    }
}

impl Kept for Stuck {
    fn put(&self, to: &mut Writer) {
        let pair = match *self {
            Self::NothingOpen(card) => (0_u8, card),
            Self::Locked(card) => (1, Some(card)),
            Self::NoCards => (2, None),
        };
        Kept::put(&pair, to);
    }

    fn fill(&mut self, from: &mut Input<'_>) -> Option<()> {
        *self = match from.take()? {
            (0_u8, card) => Self::NothingOpen(card),
            (1, Some(card)) => Self::Locked(card),
            (2, None) => Self::NoCards,
            _ => return None,
        };
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::Slice;

    #[test]
    fn slices_follow_each_other_in_tens_and_differ_by_at_most_ten() {
        for (runs, of) in [(1, 1), (1, 7), (25, 3), (10_000, 3), (99, 200), (4_000_000_000, 999)] {
            let all = Vec::from_iter((1..=of).map(|it| Slice::new(it, of).unwrap().runs(runs)));
            assert_eq!((all[0].start, all[all.len() - 1].end), (0, runs));
            assert!(all.windows(2).all(|pair| pair[0].end == pair[1].start));
            assert!(all.iter().all(|it| it.is_empty() || it.start % 10 == 0));
            assert!(all.iter().all(|it| it.end - it.start <= runs / of + 10));
        }
    }
}
