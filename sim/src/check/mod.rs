//! Settles what can be reached and how players get stuck, and shows the evidence.

mod causes;
mod copies;
mod diagnose;
mod fate;
mod lints;
mod locks;
mod nodes;
mod outcome;
mod proof;
mod search;
mod settle;
mod story;
mod stuck;
mod target;
#[cfg(test)]
mod tests;
mod witness;
mod words;

use std::collections::BTreeMap;

pub use outcome::{Checked, Finding, Level, Verdict};
use storydeck_engine::{Diagnostic, Setup};
pub use target::Target;

use storydeck_engine::internal::compiled::State;
use storydeck_engine::internal::{Driver, Quiet};

use crate::uses::Uses;
use crate::{Progress, SimError, Simulation};
use fate::Oracle;
use proof::Prover;
use search::{Graph, Keys, sample};
use settle::settle;
use stuck::Halt;
use witness::{Witness, Witnesses};

/// A check of one deck, yet to be made.
#[derive(Clone, Debug)]
pub struct Check {
    simulation: Simulation,
    effort: u64,
    faults: Vec<Diagnostic>,
    is_verdicts_only: bool,
}

impl Check {
    /// The highest effort.
    pub const MAX_EFFORT: u64 = 1000;

    /// A check at effort 1, from seed 0, whose random runs are cut off after 1,000 turns.
    pub fn new(setup: Setup) -> Self {
        Self {
            simulation: Simulation::new(setup),
            effort: 1,
            faults: Vec::new(),
            is_verdicts_only: false,
        }
    }

    /// Sets the seed of the random runs and of the guided search.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { simulation: self.simulation.seed(seed), ..self }
    }

    /// Sets the turn at which random runs are cut off.
    #[must_use]
    pub fn turns(self, turns: u32) -> Self {
        Self { simulation: self.simulation.turns(turns), ..self }
    }

    /// Sets the number of threads, which never changes the result.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { simulation: self.simulation.threads(threads), ..self }
    }

    /// Multiplies every budget. Budgets count steps, so a verdict never depends on the machine.
    #[must_use]
    pub fn effort(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Adds what was found as the deck was loaded. Each becomes a finding, with its consequences.
    #[must_use]
    pub fn faults(self, faults: &[Diagnostic]) -> Self {
        Self { faults: faults.to_vec(), ..self }
    }

    /// Leaves out the expectations and the search for soft locks, and so some findings.
    pub(crate) fn verdicts_only(self) -> Self {
        Self { is_verdicts_only: true, ..self }
    }

    /// Makes the check.
    pub fn run(&self) -> Result<Checked, SimError> {
        self.run_with(&Progress::default())
    }

    /// Makes the check, unless it is stopped.
    pub fn run_with(&self, progress: &Progress) -> Result<Checked, SimError> {
        let cards = self.simulation.setup.deck().cards().len();
        let budget = Budget::new(cards, self.effort.min(Self::MAX_EFFORT));
        crate::threads::with_deep_stack(|| self.run_within(budget, progress))
    }

    /// Makes it with hardly any search, so that a fuzzer can try many decks.
    #[doc(hidden)]
    pub fn glance(&self) -> Result<Checked, SimError> {
        let Budget { fixpoint, slice, slices, .. } = Budget::new(0, 1);
        let (runs, turns, exhaustive, guided, locks) = (8, 300, 3000, 2000, 2000);
        let budget = Budget { runs, turns, fixpoint, exhaustive, guided, slice, slices, locks };
        self.run_within(budget, &Progress::default())
    }

    fn run_within(&self, budget: Budget, progress: &Progress) -> Result<Checked, SimError> {
        let simulation = &self.simulation;
        if !(1..=Self::MAX_EFFORT).contains(&self.effort) {
            return Err(SimError::OutOfRange("steps of effort", Self::MAX_EFFORT));
        }
        let (setup, deck) = (&simulation.setup, simulation.setup.deck());
        let uses = &Uses::new(deck);
        let mut driver = Driver::new(deck);
        driver.prepare(setup, 0, &mut Quiet);
        let (keys, prover) = (&Keys::new(uses), &Prover::new(uses, setup, driver.state().clone()));

        let sample = sample(uses, simulation, budget.runs, budget.turns, progress)?;
        let mut work = Work {
            uses,
            keys,
            prover,
            simulation,
            setup,
            seed: simulation.seed,
            progress,
            witnesses: Witnesses::new(simulation, &sample.soonest),
            stops: BTreeMap::new(),
            driver: Some(driver),
            has_wrong_names: self.faults.iter().any(|fault| fault.code == "unknown-name"),
        };
        let graph = Graph::explore(&mut work, None, budget.exhaustive);
        let mut settled = settle(&mut work, &graph, &budget);
        let (is_exhaustive, states) = (graph.is_complete(), graph.states());
        let (mut findings, mut proofs) =
            settled.explain(&work, &self.faults, is_exhaustive.then_some(states), &budget);

        if !self.is_verdicts_only {
            findings.extend(stuck::halts(&mut work, &sample));
            let mut oracle = Oracle::new(prover, graph, &settled.dead);
            findings.extend(locks::unended(&mut work, &mut oracle, &sample, budget.locks));
            findings.extend(locks::lost_objectives(
                &mut work,
                &mut oracle,
                &sample,
                budget.locks / 4,
            ));
        }
        if progress.is_stopped() {
            return Err(SimError::Stopped);
        }

        let verdict = |(&target, found): (&Target, &Option<Witness>)| match (
            *found,
            proofs.remove(&target),
        ) {
            (Some(witness), _) => {
                let run = if let Witness::Random { run, .. } = witness { Some(run) } else { None };
                (target, Verdict::Reached { run, turn: work.witnesses.turn(witness) })
            }
            (None, Some(proof)) => (target, Verdict::Unreachable { proof }),
            (None, None) => (target, Verdict::Unknown),
        };
        let by_place: Vec<_> =
            uses.targets.iter().zip(&work.witnesses.found).map(verdict).map(|it| it.1).collect();
        let verdicts = Target::all(deck).map(|it| (it, by_place[it.place(deck)].clone()));
        let mut verdicts = Vec::from_iter(verdicts);
        verdicts.retain(|(it, verdict)| !it.is_implied(deck) || verdict.name() == "reached");
        nodes::drop_repeats(&mut findings);
        story::retell(uses, &settled.dead, &mut findings);
        copies::retell(uses, &settled.dead, &mut findings);
        findings.extend(story::assumed(uses));
        let runs = sample.runs.len() as u64;
        let tried = settled.tried(uses, runs, states);
        findings.extend(unknown(uses, &verdicts, runs, &tried));

        let mut expectations = match self.is_verdicts_only {
            true => Vec::new(),
            false => crate::expect::judge(simulation, self.effort, progress, &mut findings)?,
        };
        if uses.has_unknown
            && let Some(doubts) = crate::Doubts::measure(simulation, runs, &simulation.pool()?)
        {
            doubts.annotate(&mut findings, &mut expectations);
        }
        crate::expect::allow(deck, &mut findings);
        locks::drop_foregone(uses, &mut findings);
        story::drop_foregone(uses, &mut findings);
        findings.sort_by_key(|finding| (finding.level, finding.span));
        Ok(Checked {
            deck: deck.clone(),
            seed: simulation.seed,
            runs,
            turn_limit: simulation.turns,
            player: simulation.player.clone(),
            verdicts,
            by_place,
            findings,
            expectations,
            tried,
            is_exhaustive,
            witnesses: work.witnesses,
        })
    }
}

/// One warning for all that was neither reached nor proven unreachable.
fn unknown(
    uses: &Uses<'_>,
    verdicts: &[(Target, Verdict)],
    runs: u64,
    tried: &str,
) -> Option<Finding> {
    // An option of an imported story is told of through its scene.
    let unknown = verdicts
        .iter()
        .filter(|(target, verdict)| *verdict == Verdict::Unknown && uses.scene(*target).is_none());
    let mut unknown: Vec<_> = unknown.map(|&(target, _)| target).collect();
    let all = rustc_hash::FxHashSet::from_iter(unknown.iter().map(|it| it.as_played(uses.deck)));
    unknown.retain(|&target| !story::goes_with(uses, target, |it| all.contains(&it)));
    let (first, more) = unknown.split_first()?;
    let more =
        if more.is_empty() { " was".into() } else { format!(" and {} more were", more.len()) };
    let message = format!("{}{more} neither reached nor proven unreachable", uses.called(*first));
    Some(Finding {
        span: Some(first.span(uses.deck)),
        evidence: vec![format!("tried: {tried}")],
        next_step: "raise `--effort`, or ask `storydeck why` what holds it back".into(),
        rate: Some((0, runs)),
        consequences: unknown,
        ..Finding::new("unknown", Level::Warning, "", message)
    })
}

/// How much each part of a check may do. A step is well under a microsecond of work.
struct Budget {
    runs: u64,
    /// Turns and picks of all random runs together.
    turns: u64,
    fixpoint: u64,
    exhaustive: u64,
    guided: u64,
    /// For one target, and for all.
    slice: u64,
    slices: u64,
    locks: u64,
}

impl Budget {
    fn new(cards: usize, effort: u64) -> Self {
        let scale = effort * (cards as u64 / 120).clamp(1, 10);
        let huge = 1 + cards as u64 / 50_000;
        Self {
            runs: 10_000 * effort,
            turns: 300_000 * scale,
            fixpoint: effort * (2_000_000 + 200 * cards as u64),
            // Only a small deck has much hope of being finished. Every state is kept, so the cap bounds memory.
            exhaustive: (effort * if cards <= 30 { 1_800_000 } else { 500_000 }).min(12_000_000),
            guided: 700_000 * scale * huge,
            slice: 120_000 * scale,
            slices: 300_000 * scale,
            locks: 200_000 * scale,
        }
    }
}

/// What the parts of a check share.
pub(crate) struct Work<'a> {
    uses: &'a Uses<'a>,
    keys: &'a Keys<'a>,
    prover: &'a Prover<'a>,
    simulation: &'a Simulation,
    setup: &'a Setup,
    seed: u64,
    progress: &'a Progress,
    witnesses: Witnesses,
    /// The first searched run to come to each dead end or error.
    stops: BTreeMap<Halt, witness::Step>,
    /// One to spare, since making one takes time in the size of the deck.
    driver: Option<Driver>,
    has_wrong_names: bool,
}

impl Work<'_> {
    fn new_driver(&self) -> Driver {
        Driver::new(self.uses.deck)
    }

    /// Whether no run has reached it yet.
    fn is_open(&self, target: Target) -> bool {
        self.witnesses.found[self.uses.place(target)].is_none()
    }

    /// Whether more hangs on it than one way to a scene that was reached in another.
    fn is_weighty(&self, target: Target) -> bool {
        self.uses.scene(target).is_none_or(|scene| self.is_open(scene))
    }

    fn is_new_stop(&self, state: &State) -> bool {
        Halt::of(&state.status, state.current).is_some_and(|halt| !self.stops.contains_key(&halt))
    }

    fn note_stop(&mut self, state: &State, last: witness::Step) {
        self.stops.extend(Halt::of(&state.status, state.current).map(|halt| (halt, last)));
    }

    /// The steps that replaying one turn is counted as.
    fn turn_cost(&self) -> u64 {
        1 + self.uses.tables.cards.len() as u64 / 20_000
    }
}
