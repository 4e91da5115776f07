//! Why a card is as rare as it is: its conditions, tested at every deal of many runs.

mod answer;
mod budget;
mod changes;
mod counts;
mod deal;
mod gates;
mod near;
mod watcher;
mod writers;

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;

use rustc_hash::FxHashMap;
use storydeck_engine::CardId;
use storydeck_engine::internal::compiled::Slot;
use storydeck_engine::internal::{Driver, tables};

pub use answer::{Miss, Part, Rival, Source, Test, Way, Why, Writer, Written};
pub use writers::left_to_the_game;

use crate::player::Mind;
use crate::run::play_out;
use crate::{Progress, Results, SimError, Simulation};
use counts::{Counts, Totals};
use gates::{Approaches, Gates};
use watcher::{Watched, Watcher};

impl Simulation {
    /// Plays the same runs as [`run_with`](Self::run_with), and watches one card through them.
    #[doc(hidden)]
    pub fn why(&self, card: CardId, progress: &Progress) -> Result<Why, SimError> {
        let mut approaches = Approaches::new(self.setup.deck());
        let gates = [approaches.gates(card)];
        self.whys(&approaches, &gates, progress)?.pop().ok_or(SimError::NoRuns)
    }

    /// [`why`](Self::why) for many cards in one pass, within a budget of steps.
    ///
    /// It plays as many of the first runs of `results`, which this simulation gave, as the budget
    /// allows. If that would be too few to tell anything, it leaves out cards from the end of the list.
    #[doc(hidden)]
    pub fn why_each(
        &self,
        cards: &[CardId],
        results: &Results,
        progress: &Progress,
    ) -> Result<Vec<Why>, SimError> {
        let mut approaches = Approaches::new(self.setup.deck());
        let (gates, runs) = budget::fit(cards.iter().map(|&card| approaches.gates(card)), results);
        self.clone().runs(runs).whys(&approaches, &gates, progress)
    }

    fn whys(
        &self,
        approaches: &Approaches<'_>,
        gates: &[Gates],
        progress: &Progress,
    ) -> Result<Vec<Why>, SimError> {
        let (pool, all) = (self.pool()?, tables(self.setup.deck()));
        pool.install(|| self.practise(progress));
        let (watched, next) = (Watched::new(all, gates, approaches.tests()), AtomicU64::new(0));
        let totals = pool.broadcast(|_| self.watch(&watched, &next, progress));
        let totals = totals.into_iter().reduce(Totals::merge).filter(|totals| totals.runs > 0);
        let totals = totals.ok_or(SimError::NoRuns)?;
        let read = writers::read_by(all, gates.iter().flat_map(|gates| &gates.tests));
        let written = writers::of(&approaches.owners, read, &totals);
        let answer = |(gates, counts)| self.answer(gates, counts, &totals, &written);
        Ok(gates.iter().zip(&totals.watched).map(answer).collect())
    }

    fn watch(&self, watched: &Watched<'_>, next: &AtomicU64, progress: &Progress) -> Totals {
        let deck = self.setup.deck();
        let mut watcher = Watcher::new(tables(deck), watched, Mind::new(self));
        let mut driver = Driver::new(deck);
        self.share(next, progress, |run| {
            let seed = watcher.begin(run);
            driver.start(&self.setup, seed, &mut watcher);
            play_out(&mut driver, &mut watcher, self.turns);
            watcher.end(driver.game().status());
            driver.game().turn()
        });
        watcher.totals
    }

    fn answer(
        &self,
        gates: &Gates,
        counts: &Counts,
        totals: &Totals,
        written: &FxHashMap<Slot, Written>,
    ) -> Why {
        let (deck, all) = (self.setup.deck(), tables(self.setup.deck()));
        let test = |(test, counts): (&gates::Test, &counts::TestCounts)| Test {
            part: test.part,
            text: test.text(all),
            rolls: test.rolls,
            tested: counts.tested,
            held: counts.held,
            share: counts.share.estimate(),
            failed_alone: counts.alone,
        };
        let tests: Vec<_> = gates.tests.iter().zip(&counts.tests).map(test).collect();
        let bottleneck = bottleneck(&tests);

        let rival = |(&card, (seen, above)): (&CardId, &(counts::Seen, u64))| Rival {
            card,
            took_its_place: seen.count(),
            ranked_higher: *above,
        };
        let mut rivals: Vec<_> = counts.rivals.iter().map(rival).collect();
        rivals.sort_unstable_by_key(|rival| (Reverse(rival.took_its_place.times), rival.card));

        // A jump to a card that a quality names shows only in play.
        let mut ways = gates.ways.clone();
        for &from in counts.led.keys() {
            if !ways.iter().any(|&(source, _)| source.card(deck) == from) {
                let span = all.card(from.unwrap_or(gates.card)).span;
                ways.push((from.map_or(Source::Opening, Source::Card), span));
            }
        }
        let way = |(from, span): (Source, _)| {
            let card = from.card(deck);
            Way {
                from,
                span,
                card_played: totals.of(card.map_or(Source::Opening, Source::Card)),
                led_here: counts.led.get(&card).map(|seen| seen.count()).unwrap_or_default(),
            }
        };
        let mut ways: Vec<_> = ways.into_iter().map(way).collect();
        ways.sort_by_key(|way| (Reverse((way.led_here.runs, way.card_played.runs)), way.from));

        let mut misses: Vec<_> =
            (0..tests.len()).filter_map(|at| Some((at, counts.tests[at].miss.key?))).collect();
        misses.sort_by_key(|&(at, key)| (Some(at) != bottleneck, key));
        let misses = misses.iter().enumerate().filter(|(nth, it)| *nth == 0 || it.1.failures == 1);
        let misses = misses.filter_map(|(_, &(at, _))| counts.tests[at].miss.in_words(all, gates));
        let in_order = bottleneck.into_iter().chain(0..tests.len()).map(|at| &gates.tests[at]);
        let read = writers::read_by(all, in_order);
        Why {
            card: gates.card,
            runs: totals.runs,
            runs_wanted: self.runs,
            failed_runs: totals.failed_runs,
            seed: self.seed,
            turn_limit: self.turns,
            player: self.player.clone(),
            can_be_dealt: gates.is_dealt,
            deals: counts.deals.count(),
            eligible: counts.eligible.count(),
            dealt: counts.dealt.count(),
            unlocked: counts.unlocked.count(),
            played: totals.of(Source::Card(gates.card)),
            resting: counts.resting.count(),
            crowded_out: counts.crowded.count(),
            near_misses: misses.collect(),
            qualities: read.iter().filter_map(|slot| written.get(slot).cloned()).collect(),
            tests,
            bottleneck,
            rivals,
            ways,
        }
    }
}

/// The test that most often fails alone, or else the one that holds least often. The first wins a tie.
fn bottleneck(tests: &[Test]) -> Option<usize> {
    let failing = || (0..tests.len()).filter(|&at| tests[at].held.times < tests[at].tested.times);
    let alone = failing().filter(|&at| tests[at].failed_alone.times > 0);
    let share = |at: usize| tests[at].share.value;
    alone
        .min_by_key(|&at| Reverse(tests[at].failed_alone.times))
        .or_else(|| failing().min_by(|&a, &b| share(a).total_cmp(&share(b))))
}
