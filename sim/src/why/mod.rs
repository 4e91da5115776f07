//! Why one card is as rare as it is: its conditions, tested at every deal of many runs.

mod answer;
mod counts;
mod gates;
mod near;
mod watcher;
mod writers;

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;

use storydeck_engine::CardId;
use storydeck_engine::internal::{Driver, tables};

pub use answer::{Miss, Part, Rival, Source, Test, Way, Why, Writer, Written};
pub use writers::left_to_the_game;

use crate::player::Mind;
use crate::run::play_out;
use crate::{Progress, SimError, Simulation};
use counts::Counts;
use gates::Gates;
use watcher::Watcher;

impl Simulation {
    /// Plays the same runs as [`run_with`](Self::run_with), and watches one card through them.
    pub fn why(&self, card: CardId, progress: &Progress) -> Result<Why, SimError> {
        let pool = self.pool()?;
        let (gates, next) = (Gates::of(self.setup.deck(), card), AtomicU64::new(0));
        let counts = pool.broadcast(|_| self.watch(&gates, &next, progress));
        let counts = counts.into_iter().reduce(Counts::merge).filter(|counts| counts.runs > 0);
        counts.map(|counts| self.answer(&gates, counts)).ok_or(SimError::NoRuns)
    }

    fn watch(&self, gates: &Gates, next: &AtomicU64, progress: &Progress) -> Counts {
        let deck = self.setup.deck();
        let mut watcher = Watcher::new(tables(deck), gates, Mind::new(self));
        let mut driver = Driver::new(deck, &mut watcher);
        self.share(next, progress, |run| {
            let seed = watcher.begin(run);
            driver.start(&self.setup, seed, &mut watcher);
            play_out(&mut driver, &mut watcher, self.turns);
            watcher.end(driver.game().status());
            driver.game().turn()
        });
        watcher.counts
    }

    fn answer(&self, gates: &Gates, counts: Counts) -> Why {
        let (deck, all) = (self.setup.deck(), tables(self.setup.deck()));
        let test = |(test, counts): (&gates::Test, &counts::TestCounts)| Test {
            part: test.part,
            text: test.text(all),
            rolls: test.rolls,
            tested: counts.tested.count(),
            held: counts.held.count(),
            share: counts.share.estimate(),
            failed_alone: counts.alone.count(),
        };
        let tests: Vec<_> = gates.tests.iter().zip(&counts.tests).map(test).collect();
        let bottleneck = bottleneck(&tests);

        let rival = |(&card, (seen, above)): (&CardId, &(counts::Seen, u64))| Rival {
            card,
            took_its_place: seen.count(),
            ranked_higher: *above,
        };
        let mut rivals: Vec<_> = counts.rivals.iter().map(rival).collect();
        rivals.sort_by_key(|rival| (Reverse(rival.took_its_place.times), rival.card));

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
                card_played: counts.of(card.map_or(Source::Opening, Source::Card)),
                led_here: counts.led.get(&card).map(|seen| seen.count()).unwrap_or_default(),
            }
        };
        let mut ways: Vec<_> = ways.into_iter().map(way).collect();
        ways.sort_by_key(|way| (Reverse((way.led_here.runs, way.card_played.runs)), way.from));

        let mut misses: Vec<_> =
            (0..tests.len()).filter_map(|at| Some((at, counts.tests[at].miss.as_ref()?))).collect();
        misses.sort_by_key(|&(at, miss)| (Some(at) != bottleneck, miss.key));
        let misses =
            misses.iter().enumerate().filter(|(nth, it)| *nth == 0 || it.1.key.failures == 1);
        let in_order = bottleneck.into_iter().chain(0..tests.len()).map(|at| &gates.tests[at]);
        Why {
            card: gates.card,
            runs: counts.runs,
            runs_wanted: self.runs,
            failed_runs: counts.failed_runs,
            seed: self.seed,
            turn_limit: self.turns,
            player: self.player.clone(),
            can_be_dealt: gates.is_dealt,
            deals: counts.deals.count(),
            eligible: counts.eligible.count(),
            dealt: counts.dealt.count(),
            unlocked: counts.unlocked.count(),
            played: counts.of(Source::Card(gates.card)),
            resting: counts.resting.count(),
            crowded_out: counts.crowded.count(),
            near_misses: misses.map(|(_, (_, miss))| miss.in_words(all, gates)).collect(),
            qualities: writers::of(deck, in_order, &counts),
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
