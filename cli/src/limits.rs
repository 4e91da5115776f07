//! `--turns` and `--threads`, and the simulations and checks that keep to them.

use clap::Args;
use storydeck_engine::Setup;
use storydeck_sim::{Check, Simulation};

use crate::args::whole;

/// The default of `--turns`.
pub const TURNS: u64 = 1000;

#[derive(Clone, Copy, Debug, Args)]
pub struct Limits {
    /// Cut a run off after this many turns
    #[arg(long, value_name = "LIMIT", default_value_t = TURNS, value_parser = whole(1, Simulation::MAX_TURNS.into()), allow_negative_numbers = true)]
    pub turns: u64,

    /// How many threads to use, which never changes the result [default: one a core]
    #[arg(long, value_name = "K", value_parser = whole(1, Simulation::MAX_THREADS as u64), allow_negative_numbers = true)]
    pub threads: Option<u64>,
}

impl Limits {
    pub fn simulation(self, setup: Setup, seed: u64) -> Simulation {
        let simulation = Simulation::new(setup).seed(seed).turns(self.turns as u32);
        self.threads.iter().fold(simulation, |it, &threads| it.threads(threads as usize))
    }

    pub fn check(self, setup: Setup, seed: u64) -> Check {
        let check = Check::new(setup).seed(seed).turns(self.turns as u32);
        self.threads.iter().fold(check, |it, &threads| it.threads(threads as usize))
    }
}
