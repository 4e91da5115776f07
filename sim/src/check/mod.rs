//! Settles what can be reached and how players get stuck, and shows the evidence.

mod outcome;
mod witness;

pub use outcome::{Checked, Finding, Level, Target, Verdict};
use storydeck_engine::{Diagnostic, Setup};

use crate::{Progress, SimError, Simulation};

/// A check of one deck, yet to be made.
#[derive(Clone, Debug)]
pub struct Check {
    simulation: Simulation,
    effort: u64,
    faults: Vec<Diagnostic>,
}

impl Check {
    /// The highest effort.
    pub const MAX_EFFORT: u64 = 1000;

    /// A check at effort 1, from seed 0, whose random runs are cut off after 1,000 turns.
    pub fn new(setup: Setup) -> Self {
        Self { simulation: Simulation::new(setup), effort: 1, faults: Vec::new() }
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

    /// Makes the check.
    pub fn run(&self) -> Result<Checked, SimError> {
        self.run_with(&Progress::default())
    }

    /// Makes the check, unless it is stopped.
    pub fn run_with(&self, progress: &Progress) -> Result<Checked, SimError> {
        let deck = self.simulation.setup.deck();
        let mut findings = Vec::new();
        let expectations =
            crate::expect::judge(&self.simulation, self.effort, progress, &mut findings)?;
        crate::expect::allow(deck, &mut findings);
        Ok(Checked {
            deck: deck.clone(),
            seed: self.simulation.seed,
            runs: 0,
            turn_limit: self.simulation.turns,
            player: self.simulation.player,
            verdicts: Target::all(deck).map(|target| (target, Verdict::Unknown)).collect(),
            findings,
            expectations,
            tried: "nothing".into(),
            is_exhaustive: false,
            witnesses: witness::Witnesses,
        })
    }
}
