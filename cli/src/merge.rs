//! The `merge` command.

use std::path::PathBuf;

use clap::Args;
use storydeck_engine::Setup;
use storydeck_reports::shards::{ShardError, Shards};
use storydeck_sim::{SimError, Simulation};

use crate::args::whole;
use crate::exit::{Exit, Refusal};
use crate::settings;
use crate::sim::Plan;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck sim story/ --runs 1000000 --shard 1/2 --out shards   on one machine
  storydeck sim story/ --runs 1000000 --shard 2/2 --out shards   on another
  storydeck merge shards --out report                            anywhere, with or without the deck

The report and the exit status are those of the same `sim` without --shard.")]
pub struct MergeArgs {
    /// The folders that `sim --shard` wrote, or the .shard files in them, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,

    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,

    /// Write report.html into this folder, and every table as CSV and Parquet
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,

    /// How many threads to use for report.html, which never changes the result [default: one a core]
    #[arg(long, value_name = "K", value_parser = whole(1, Simulation::MAX_THREADS as u64), allow_negative_numbers = true)]
    threads: Option<u64>,
}

pub fn run(args: &MergeArgs) -> Result<Exit, Refusal> {
    let shards = Shards::open(&args.shards)?;
    let (loaded, call) = (shards.loaded(), shards.call());
    crate::show_warnings(loaded);
    let setup = settings::apply(Setup::new(loaded.deck()).seed(call.seed), &call.set)?;
    let plan = Plan::new(loaded, setup, call.clone(), args.threads)?;
    plan.report(args.json, args.out.as_deref(), |simulations, progress| {
        shards.join(simulations, |runs| {
            progress.advance(runs);
            if progress.is_stopped() { Err(SimError::Stopped.into()) } else { Ok(()) }
        })
    })
}

impl From<ShardError> for Refusal {
    fn from(error: ShardError) -> Self {
        Self::new(&error.message, &error.hint)
    }
}
