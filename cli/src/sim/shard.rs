//! `sim --shard`: plays one slice of the runs, and writes it for `merge`.

use std::path::Path;

use storydeck_reports::shards::ShardFile;
use storydeck_sim::slices::{Counted, Slice};
use storydeck_sim::{Progress, SimError};

use super::Plan;
use crate::args::whole;
use crate::exit::{Exit, Refusal, print, print_data, warn};
use crate::progress;

/// Reads `I/N`.
pub fn slice(text: &str) -> Result<Slice, String> {
    let (number, of) = text.split_once('/').ok_or("write it as `I/N`, such as `2/8`")?;
    let of = whole(1, Slice::MOST)(of).map_err(|error| format!("as for N, {error}"))?;
    let slice = whole(1, of)(number).ok().and_then(|number| Slice::new(number, of));
    slice.ok_or(format!("shards count from 1, so I must be a whole number from 1 to {of}"))
}

/// Runs that stop on an error do not fail it, so that a CI job goes on to the `merge` that reports them.
pub fn run(plan: &Plan<'_>, slice: Slice, folder: &Path, json: bool) -> Result<Exit, Refusal> {
    let file = ShardFile::open(folder, slice)?;
    let (runs, simulations) = (slice.runs(plan.call.runs), plan.simulations(true));
    let play = |progress: &Progress| -> Result<Vec<Counted>, SimError> {
        simulations.iter().map(|it| it.run_slice(slice, progress)).collect()
    };
    let counted = progress::counted((runs.end - runs.start) * simulations.len() as u64, play)?;
    file.write(plan.loaded, &plan.call, &counted)?;
    if counted.iter().any(|it| it.errors > 0) {
        warn("some runs stopped on an error, which `storydeck merge` will report");
    }
    if json {
        print_data(|to| file.write_json(&plan.call, to))?;
    } else {
        print(&file.summary(&plan.call))?;
    }
    Ok(Exit::Fine)
}
