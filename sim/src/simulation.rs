//! Spreads runs over threads, and merges what they count.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use storydeck_engine::internal::{Driver, shut_branches, tables};
use storydeck_engine::{CardId, Playthrough, Setup};

use crate::details::StoryCounts;
use crate::measure::{DETAILED_RUNS, PLAYTHROUGHS, Recorder};
use crate::player::Mind;
use crate::run::{Replay, play_out};
use crate::tally::{Cases, Tally, Totals};
use crate::{DeadEnd, Failure, Player, Results, Stuck};

/// A thread takes about this many turns of work at once: enough to make sharing cheap, and
/// little enough to stop promptly.
const BATCH_TURNS: u64 = 4096;

/// The most shut cards or choices given as evidence for one dead end.
const EVIDENCE: usize = 5;

/// The card that a run played last before a dead end, and why it could not go on.
pub(crate) type Evidence = (Option<CardId>, Vec<String>);

/// Many runs of one deck, yet to be played.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) setup: Setup,
    pub(crate) runs: u64,
    pub(crate) seed: u64,
    pub(crate) turns: u32,
    pub(crate) threads: usize,
    pub(crate) player: Player,
    pub(crate) details: bool,
}

/// Lets another thread watch a simulation, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    stop: AtomicBool,
    is_practising: AtomicBool,
}

/// Why there are no results.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimError {
    /// The number of runs, turns or threads is outside its limits.
    #[error("the number of {0} must be from 1 to {1}")]
    OutOfRange(&'static str, u64),
    /// It was stopped before any run had finished.
    #[error("stopped before any run had finished")]
    NoRuns,
    /// A check or a comparison was stopped, and half of one is no verdict.
    #[error("stopped before it had finished")]
    Stopped,
    /// The player names goals or qualities of a deck that is not the one to be played.
    #[error("the player was made for another deck")]
    OtherDeck,
    /// The threads could not be started.
    #[error("could not start the threads: {0}")]
    Threads(String),
}

impl Progress {
    /// How many runs have finished.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Counts some more as finished.
    #[doc(hidden)]
    pub fn advance(&self, runs: u64) {
        self.done.fetch_add(runs, Relaxed);
    }

    /// Whether the player is still learning the deck, so that none of its runs has begun.
    #[doc(hidden)]
    pub fn is_practising(&self) -> bool {
        self.is_practising.load(Relaxed)
    }

    /// Whether a stop has been asked for.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Asks for the runs under way to be finished and no more begun. Says whether that was asked before.
    pub fn stop(&self) -> bool {
        self.stop.swap(true, Relaxed)
    }
}

impl Simulation {
    /// The most runs of one simulation.
    pub const MAX_RUNS: u64 = 4_000_000_000;
    /// The highest limit on turns.
    pub const MAX_TURNS: u32 = 1_000_000_000;
    /// The most threads.
    pub const MAX_THREADS: usize = 1024;

    /// 10,000 runs of at most 1,000 turns, from seed 0, by the random player, on every core.
    ///
    /// Each run starts from the setup's values, with a seed of its own.
    pub fn new(setup: Setup) -> Self {
        let threads = std::thread::available_parallelism()
            .map_or(1, |cores| cores.get().min(Self::MAX_THREADS));
        Self {
            setup,
            runs: 10_000,
            seed: 0,
            turns: 1000,
            threads,
            player: Player::default(),
            details: false,
        }
    }

    /// Sets the number of runs.
    #[must_use]
    pub fn runs(self, runs: u64) -> Self {
        Self { runs, ..self }
    }

    /// Sets the seed from which each run's dice come.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the turn at which a run is cut off.
    #[must_use]
    pub fn turns(self, turns: u32) -> Self {
        Self { turns, ..self }
    }

    /// Sets the number of threads, which never changes the results.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets who makes the picks.
    #[must_use]
    pub fn player(self, player: Player) -> Self {
        Self { player, ..self }
    }

    /// Also measures qualities, variety, play time and the effects of choices, which is slower.
    /// They are taken from the first 100,000 runs, and are read through a report.
    #[must_use]
    #[doc(hidden)]
    pub fn details(self, details: bool) -> Self {
        Self { details, ..self }
    }

    /// Plays every run.
    pub fn run(&self) -> Result<Results, SimError> {
        self.run_with(&Progress::default())
    }

    /// Plays until done or stopped. Stopping gives the results of asking for fewer runs.
    pub fn run_with(&self, progress: &Progress) -> Result<Results, SimError> {
        self.run_by::<false>(progress)
    }

    /// Plays every run by the plain scan, which is the reference for the index.
    #[doc(hidden)]
    pub fn run_by_scan(&self) -> Result<Results, SimError> {
        self.run_by::<true>(&Progress::default())
    }

    /// Plays one run alone, and gives it as it stood when it stopped.
    pub fn replay(&self, run: u64) -> Playthrough {
        let (mut host, seed) = Replay::of(self, run);
        let host = &mut host;
        let mut driver = Driver::new(self.setup.deck());
        driver.start(&self.setup, seed, host);
        play_out(&mut driver, host, self.turns);
        driver.into_game()
    }

    /// The threads to play on, if the settings are within their limits.
    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool, SimError> {
        let within = |what, given: u64, most: u64| {
            (1..=most).contains(&given).then_some(()).ok_or(SimError::OutOfRange(what, most))
        };
        within("runs", self.runs, Self::MAX_RUNS)?;
        within("turns", self.turns.into(), Self::MAX_TURNS.into())?;
        within("threads", self.threads as u64, Self::MAX_THREADS as u64)?;
        if !self.player.knows(&self.setup) {
            return Err(SimError::OtherDeck);
        }

        let threads = (self.threads as u64).min(self.runs) as usize;
        crate::threads::pool(threads).map_err(|error| SimError::Threads(error.to_string()))
    }

    /// Lets the player learn the deck, which the first mind to be made does for all.
    pub(crate) fn practise(&self, progress: &Progress) {
        if !self.player.is_random() {
            progress.is_practising.store(true, Relaxed);
            Mind::new(self);
            progress.is_practising.store(false, Relaxed);
        }
    }

    fn run_by<const SCANS: bool>(&self, progress: &Progress) -> Result<Results, SimError> {
        let pool = self.pool()?;
        pool.install(|| self.practise(progress));
        let has_story = !SCANS && StoryCounts::are_wanted(tables(self.setup.deck()));
        let detailed = if self.details || has_story { DETAILED_RUNS } else { 0 };
        let (totals, recorder) = self.count::<SCANS>(0..self.runs, detailed, &pool, progress)?;
        let results = self.results(totals, recorder, |stuck, run| self.evidence(stuck, run));
        Ok(Results { doubts: crate::Doubts::measure(self, results.runs, &pool), ..results })
    }

    /// Plays these runs, and records the details of those numbered below `detailed`.
    pub(crate) fn count<const SCANS: bool>(
        &self,
        runs: Range<u64>,
        detailed: u64,
        pool: &rayon::ThreadPool,
        progress: &Progress,
    ) -> Result<(Totals, Option<Recorder>), SimError> {
        let detailed = detailed.clamp(runs.start, runs.end);
        let mut shares = Vec::new();
        if runs.start < detailed {
            let (first, next) = (self.clone().runs(detailed), AtomicU64::new(runs.start));
            let recorder = Recorder::maker(self);
            shares =
                pool.broadcast(|_| first.work::<false, true>(Some(recorder()), &next, progress));
        }
        if detailed < runs.end {
            let (rest, next) = (self.clone().runs(runs.end), AtomicU64::new(detailed));
            shares.extend(pool.broadcast(|_| rest.work::<SCANS, false>(None, &next, progress)));
        }
        let (totals, recorders): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        let totals = totals.into_iter().reduce(Totals::merge).filter(|it| it.lengths.runs() > 0);
        let recorder = recorders.into_iter().flatten().reduce(Recorder::merge);
        Ok((totals.ok_or(SimError::NoRuns)?, recorder))
    }

    /// One thread's share of the runs. It takes batches in order and finishes each, so the runs
    /// played never have a gap. `play` gives the turns that its run took.
    pub(crate) fn share(
        &self,
        next: &AtomicU64,
        progress: &Progress,
        play: impl FnMut(u64) -> u32,
    ) {
        self.share_in_groups(1, next, progress, play);
    }

    /// The same, never parting a group of this many runs.
    fn share_in_groups(
        &self,
        group: u64,
        next: &AtomicU64,
        progress: &Progress,
        mut play: impl FnMut(u64) -> u32,
    ) {
        let mut groups = 1;
        while !progress.is_stopped() {
            let first = next.fetch_add(groups * group, Relaxed);
            if first >= self.runs {
                break;
            }
            let runs = (groups * group).min(self.runs - first);
            let turns: u64 = (first..first + runs).map(|run| u64::from(play(run)) + 1).sum();
            progress.advance(runs);
            groups = (BATCH_TURNS * groups / turns).clamp(1, 2 * groups);
        }
    }

    fn work<const SCANS: bool, const DETAILS: bool>(
        &self,
        recorder: Option<Recorder>,
        next: &AtomicU64,
        progress: &Progress,
    ) -> (Totals, Option<Recorder>) {
        let deck = self.setup.deck();
        let mut tally = Tally::<SCANS, DETAILS>::new(deck, Mind::new(self), recorder);
        let mut driver = Driver::new(deck);
        self.share_in_groups(if DETAILS { PLAYTHROUGHS } else { 1 }, next, progress, |run| {
            let seed = tally.begin(run);
            driver.start(&self.setup, seed, &mut tally);
            tally.record(|it| it.opened(driver.state()));
            let (stop, length) = play_out(&mut driver, &mut tally, self.turns);
            tally.end(run, driver.state(), stop, length);
            driver.game().turn()
        });
        let recorder = tally.recorder.take();
        (tally.finish(deck), recorder)
    }

    /// All but the doubts. `evidence` is asked for the shortest run of each dead end.
    pub(crate) fn results(
        &self,
        totals: Totals,
        mut recorder: Option<Recorder>,
        mut evidence: impl FnMut(Stuck, u64) -> Evidence,
    ) -> Results {
        let Totals {
            outcomes,
            lengths,
            endings,
            objectives,
            pacing,
            cards_seen,
            mut cards,
            choices,
            dead_ends,
            failures,
        } = totals;
        let dead_end = |(stuck, Cases { runs, shortest: (turns, run) })| {
            let (last_card, evidence) = evidence(stuck, run);
            DeadEnd { stuck, runs, run, turns, last_card, evidence }
        };
        let mut dead_ends: Vec<_> = dead_ends.into_iter().map(dead_end).collect();
        dead_ends.sort_by_key(|dead_end| Reverse(dead_end.runs));
        let failure = |(error, Cases { runs, shortest: (turns, run) }): (Box<_>, _)| Failure {
            error: *error,
            runs,
            run,
            turns,
        };
        let mut failures: Vec<_> = failures.into_iter().map(failure).collect();
        failures.sort_by_key(|failure| Reverse(failure.runs));
        Results {
            deck: self.setup.deck().clone(),
            runs: lengths.runs(),
            runs_wanted: self.runs,
            seed: self.seed,
            turn_limit: self.turns,
            player: self.player.clone(),
            outcomes,
            lengths,
            endings,
            objectives,
            orders: pacing.orders(self.setup.deck()),
            ending_gaps: pacing.ending_gaps,
            objective_gaps: pacing.objective_gaps,
            cut_off: pacing.cut_off,
            cards_seen,
            stretches: cards.split_off(tables(self.setup.deck()).written_cards()),
            cards,
            choices,
            dead_ends,
            failures,
            story: recorder.as_mut().and_then(Recorder::story),
            details: recorder.filter(|_| self.details).map(Recorder::finish),
            doubts: None,
        }
    }

    /// Replays a run that came to a dead end, to see what was shut.
    pub(crate) fn evidence(&self, stuck: Stuck, run: u64) -> Evidence {
        let game = self.replay(run);
        let shut = match stuck {
            Stuck::NothingOpen(_) => shut_branches(&game),
            Stuck::Locked(card) => {
                let locks = game.locks(card).unwrap_or_default();
                let name = game.deck().card(card).map_or("", |card| card.name());
                let needs = || format!("card `{name}` needs {}", crate::transcript::all_of(&locks));
                Vec::from_iter((!locks.is_empty()).then(needs))
            }
            Stuck::NoCards => Vec::new(),
        };
        let mut evidence = Vec::from_iter(shut.into_iter().take(EVIDENCE));
        let (last_card, driver) = (game.current(), Driver::resume(game));
        let (deck, state) = (tables(self.setup.deck()), driver.state());
        if let Some(goal) = deck.story.awaited(state.place(deck)).filter(|_| state.is_playing()) {
            let (it, progress) =
                (&deck.objectives[goal.objective.index()], state.values.get(deck, goal.slot));
            evidence.push(format!("objective `{}` stood at {progress} of {}", it.name, it.target));
        }
        (last_card, evidence)
    }
}
