//! Plays two versions of a deck on paired seeds, and finds what really moved.

pub mod compared;
mod judge;
mod paired;
mod subjects;
mod tally;
mod trace;
mod verdicts;

use std::sync::atomic::AtomicU64;

pub use compared::Compared;
use judge::Rule;
use subjects::Subjects;
use tally::Tally;
use trace::{Trace, Tracer};
use verdicts::Verdicts;

use crate::{Check, Progress, SimError, Simulation};

/// A comparison of an old deck with a new one, yet to be made.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// For each player: the old and the new.
    pairs: Vec<[Simulation; 2]>,
    least: Option<f64>,
    effort: u64,
}

impl Comparison {
    /// Enough runs to show an ending that moves by three points, even among a million cards and
    /// with nothing left of the pairing.
    pub const RUNS: u64 = 50_000;

    /// The most that two decks which play alike risk of showing any change at all.
    pub const RISK: f64 = 0.001;

    /// The runs, seed, turns and threads of `new` serve for both.
    pub fn new(old: Simulation, new: Simulation) -> Self {
        Self { pairs: Vec::new(), least: None, effort: 1 }.and(old, new)
    }

    /// Adds the same two decks in the hands of another player.
    #[must_use]
    pub fn and(mut self, old: Simulation, new: Simulation) -> Self {
        let old = old.runs(new.runs).seed(new.seed).turns(new.turns).threads(new.threads);
        self.pairs.push([old, new]);
        self
    }

    /// Leaves out any change smaller than this share of runs. Without it, a rate must move by
    /// 0.01, or double or halve.
    #[must_use]
    pub fn least(self, share: f64) -> Self {
        Self { least: Some(share), ..self }
    }

    /// Sets the [effort](Check::effort) spent on what no run of a deck reached.
    #[must_use]
    pub fn effort(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Makes the comparison, and gives one result for each player.
    pub fn run(&self) -> Result<Vec<Compared>, SimError> {
        self.run_with(&Progress::default(), &Progress::default())
    }

    /// The same, unless it is stopped. `playing` counts pairs of runs, and the proofs follow them.
    pub fn run_with(
        &self,
        playing: &Progress,
        proving: &Progress,
    ) -> Result<Vec<Compared>, SimError> {
        let first = &self.pairs[0];
        let subjects = Subjects::of(first.each_ref().map(|it| it.setup.deck()));
        let tallies = self.pairs.iter().map(|pair| play(pair, &subjects, playing));
        let tallies = tallies.collect::<Result<Vec<_>, _>>()?;
        let verdicts = Verdicts::settle(&subjects, &tallies, |side| {
            let Simulation { setup, seed, turns, threads, .. } = first[side].clone();
            let check = Check::new(setup).seed(seed).turns(turns).threads(threads);
            check.effort(self.effort).verdicts_only().run_with(proving)
        })?;
        let rule = Rule { risk: Self::RISK / self.pairs.len() as f64, least: self.least };
        let judged = self.pairs.iter().zip(&tallies);
        Ok(judged.map(|([_, new], it)| rule.judge(new, &subjects, it, &verdicts)).collect())
    }
}

/// Each thread plays a run of the old deck and then its twin, so that no run need be kept.
fn play(
    pair: &[Simulation; 2],
    subjects: &Subjects,
    progress: &Progress,
) -> Result<Tally, SimError> {
    let [old, new] = pair;
    if !subjects.are_of(pair.each_ref().map(|it| it.setup.deck())) || !old.player.knows(&old.setup)
    {
        return Err(SimError::OtherDeck);
    }
    let (pool, next) = (new.pool()?, AtomicU64::new(0));
    pool.install(|| pair.iter().for_each(|it| it.practise(progress)));
    let shares = pool.broadcast(|_| {
        let (mut tracers, mut tally) = (pair.each_ref().map(Tracer::new), Tally::new(subjects));
        new.share(&next, progress, |run| {
            let traces = tracers.each_mut().map(|it| it.play(run));
            tally.add(subjects, run, traces);
            traces[0].length.max(traces[1].length)
        });
        tally
    });
    let whole = shares.into_iter().reduce(Tally::merge).filter(|it| it.runs == new.runs);
    whole.ok_or(SimError::Stopped)
}

/// What each run of one deck came to, kept so that it can be set against several other versions.
/// It takes about 8 bytes for each card that each run played.
#[derive(Clone, Debug)]
pub struct KeptRuns {
    simulation: Simulation,
    traces: Vec<Trace>,
}

impl KeptRuns {
    /// Plays every run, unless it is stopped.
    pub fn play(simulation: &Simulation, progress: &Progress) -> Result<Self, SimError> {
        let (pool, next) = (simulation.pool()?, AtomicU64::new(0));
        pool.install(|| simulation.practise(progress));
        let shares = pool.broadcast(|_| {
            let (mut tracer, mut traces) = (Tracer::new(simulation), Vec::new());
            simulation.share(&next, progress, |run| {
                let trace = tracer.play(run);
                traces.push((run, trace.clone()));
                trace.length
            });
            traces
        });
        let mut traces = Vec::from_iter(shares.into_iter().flatten());
        if traces.len() as u64 != simulation.runs {
            return Err(SimError::Stopped);
        }
        traces.sort_unstable_by_key(|it| it.0);
        let traces = traces.into_iter().map(|it| it.1).collect();
        Ok(Self { simulation: simulation.clone(), traces })
    }

    /// What moved between these runs and those of a `new` deck, over as many as both have. It
    /// plays and proves nothing, so no card is called dead or alive. Give both the same seed, turns
    /// and player, or what those change is listed too.
    pub fn compare(&self, new: &Self) -> Compared {
        let subjects = Subjects::of([self, new].map(|it| it.simulation.setup.deck()));
        let mut tally = Tally::new(&subjects);
        for (run, pair) in (0..).zip(self.traces.iter().zip(&new.traces)) {
            tally.add(&subjects, run, pair.into());
        }
        let rule = Rule { risk: Comparison::RISK, least: None };
        rule.judge(&new.simulation, &subjects, &tally, &Verdicts::default())
    }
}
