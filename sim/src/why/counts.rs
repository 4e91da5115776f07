//! What one thread has counted. All of it merges in any order, so threads change no result.

use rustc_hash::FxHashMap;
use storydeck_engine::CardId;

use super::Source;
use super::near::Near;
use crate::{Count, Estimate};

pub(super) struct Totals {
    pub(super) runs: u64,
    pub(super) failed_runs: u64,
    /// By card.
    pub(super) played: Vec<Seen>,
    /// By choice.
    pub(super) taken: Vec<Seen>,
    /// For each card that is watched.
    pub(super) watched: Vec<Counts>,
}

#[derive(Default)]
pub(super) struct Counts {
    pub(super) deals: Seen,
    pub(super) eligible: Seen,
    pub(super) dealt: Seen,
    pub(super) unlocked: Seen,
    pub(super) resting: Seen,
    pub(super) crowded: Seen,
    /// At its last deal.
    pub(super) was_resting: bool,
    pub(super) tests: Vec<TestCounts>,
    /// Each with how often it ranked higher.
    pub(super) rivals: FxHashMap<CardId, (Seen, u64)>,
    /// By the card that was played just before.
    pub(super) led: FxHashMap<Option<CardId>, Seen>,
}

#[derive(Clone, Default)]
pub(super) struct TestCounts {
    pub(super) tested: Count,
    pub(super) held: Count,
    pub(super) alone: Count,
    pub(super) share: Share,
    pub(super) miss: Near,
    pub(super) in_run: InRun,
}

/// One test in the run at hand.
#[derive(Clone, Default)]
pub(super) struct InRun {
    pub(super) tested: u64,
    pub(super) held: u64,
    pub(super) alone: u64,
    /// Whether it held at the last deal.
    pub(super) last: Option<bool>,
    pub(super) miss: Near,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    count: Count,
    /// Counting from 1.
    last_run: u64,
}

/// Hits among tries, summed run by run.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    runs: u64,
    hits: u128,
    tries: u128,
    /// Of hits × hits, hits × tries and tries × tries.
    products: [u128; 3],
}

impl Totals {
    /// How often a card was played or a choice taken. Every run has the rest.
    pub(super) fn of(&self, source: Source) -> Count {
        match source {
            Source::Card(card) => self.played[card.index()].count,
            Source::Choice(choice) => self.taken[choice.index()].count,
            _ => Count { runs: self.runs, times: self.runs },
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.failed_runs += other.failed_runs;
        self.played.iter_mut().zip(other.played).for_each(|(ours, theirs)| ours.add(theirs));
        self.taken.iter_mut().zip(other.taken).for_each(|(ours, theirs)| ours.add(theirs));
        self.watched.iter_mut().zip(other.watched).for_each(|(ours, theirs)| ours.add(theirs));
        self
    }
}

impl Counts {
    /// Counts more deals like the last, at which the card was not eligible. None is a nearer miss.
    pub(super) fn repeat(&mut self, times: u64) {
        if times == 0 {
            return;
        }
        let failures = self.tests.iter().filter(|it| it.in_run.last == Some(false)).count();
        self.deals.count.times += times;
        self.resting.count.times += times * u64::from(self.was_resting);
        for TestCounts { in_run, .. } in &mut self.tests {
            let Some(holds) = in_run.last else { continue };
            in_run.tested += times;
            in_run.held += times * u64::from(holds);
            in_run.alone += times * u64::from(!holds && failures == 1 && !self.was_resting);
        }
    }

    fn add(&mut self, other: Self) {
        self.deals.add(other.deals);
        self.eligible.add(other.eligible);
        self.dealt.add(other.dealt);
        self.unlocked.add(other.unlocked);
        self.resting.add(other.resting);
        self.crowded.add(other.crowded);
        for (ours, mut theirs) in self.tests.iter_mut().zip(other.tests) {
            ours.tested += theirs.tested;
            ours.held += theirs.held;
            ours.alone += theirs.alone;
            ours.share.add(theirs.share);
            ours.miss.take_if_nearer(&mut theirs.miss);
        }
        for (card, (seen, above)) in other.rivals {
            let ours = self.rivals.entry(card).or_default();
            ours.0.add(seen);
            ours.1 += above;
        }
        other.led.into_iter().for_each(|(from, seen)| self.led.entry(from).or_default().add(seen));
    }
}

impl TestCounts {
    /// `got_there` says that in this run all the card's tests have held together.
    pub(super) fn end_run(&mut self, got_there: bool) {
        let InRun { tested, held, alone, miss, .. } = &mut self.in_run;
        self.share.note_run(*held, *tested);
        let counts = [&mut self.tested, &mut self.held, &mut self.alone];
        for (count, times) in counts.into_iter().zip([tested, held, alone].map(std::mem::take)) {
            *count += Count { runs: (times > 0).into(), times };
        }
        miss.key.iter_mut().for_each(|key| key.run_got_there = got_there);
        self.miss.take_if_nearer(miss);
    }
}

impl Seen {
    /// Says whether this is the first time in the run.
    pub(super) fn note(&mut self, run: u64) -> bool {
        let is_first = std::mem::replace(&mut self.last_run, run + 1) != run + 1;
        self.count += Count { runs: is_first.into(), times: 1 };
        is_first
    }

    pub(super) fn count(&self) -> Count {
        self.count
    }

    fn add(&mut self, other: Self) {
        self.count += other.count;
    }
}

impl Share {
    fn note_run(&mut self, hits: u64, tries: u64) {
        let (hits, tries) = (u128::from(hits), u128::from(tries));
        let products = [hits * hits, hits * tries, tries * tries];
        self.add(Self { runs: (tries > 0).into(), hits, tries, products });
    }

    fn add(&mut self, other: Self) {
        self.runs += other.runs;
        self.hits += other.hits;
        self.tries += other.tries;
        for (ours, theirs) in self.products.iter_mut().zip(other.products) {
            *ours = ours.saturating_add(theirs);
        }
    }

    /// Wilson's interval, for as many independent tries as would vary as much as these runs do.
    pub(super) fn estimate(&self) -> Estimate {
        if self.hits == 0 || self.hits == self.tries {
            return Estimate::rate(if self.hits == 0 { 0 } else { self.runs }, self.runs);
        }
        let (tries, runs) = (self.tries as f64, self.runs as f64);
        let (value, [hh, ht, tt]) = (self.hits as f64 / tries, self.products.map(|it| it as f64));
        let spread = (hh - 2.0 * value * ht + value * value * tt).max(0.0);
        let variance = spread / (tries * tries) * runs / (runs - 1.0);
        let worth = if self.runs > 1 { (value * (1.0 - value) / variance).min(tries) } else { 1.0 };
        // Whole hits on either side of the share, so that the interval errs on the wide side.
        let worth = worth.max(1.0).floor();
        let around = |hits: f64| Estimate::rate(hits as u64, worth as u64);
        let (low, high) =
            (around((value * worth).floor()).low, around((value * worth).ceil()).high);
        Estimate { value, low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_deals_that_always_agree_are_worth_one() {
        let mut share = Share::default();
        (0..100).for_each(|run| share.note_run(run % 2 * 10, 10));
        let (found, by_run) = (share.estimate(), Estimate::rate(50, 100));
        assert_eq!(found.value, 0.5);
        assert!((found.low - by_run.low).abs() < 0.01 && (found.high - by_run.high).abs() < 0.01);
    }
}
