//! The `sim` command.

use std::path::PathBuf;
use std::thread::{self, Scope, ScopedJoinHandle};

use clap::Args;
use storydeck_reports::{CheckCall, OutFolder, Page, Report};
use storydeck_sim::{Check, Progress, Results, SimError, Simulation};

use crate::args::{Common, whole};
use crate::exit::{self, Exit, Refusal, print, print_data, tell};
use crate::{open, players, progress, settings};

const TURNS: u64 = 1000;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck sim story.yaml
  storydeck sim story/ --out report                  also write report/report.html, and every table
  storydeck sim story.yaml --set coin=0 --turns 50   start poor, and stop each run at turn 50
  storydeck sim my-dendry-game --json

Ctrl-C stops early and reports the runs that have finished.")]
pub struct SimArgs {
    #[command(flatten)]
    common: Common,

    /// How many runs to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = whole(1, Simulation::MAX_RUNS), allow_negative_numbers = true)]
    runs: u64,

    /// Cut a run off after this many turns
    #[arg(long, value_name = "LIMIT", default_value_t = TURNS, value_parser = whole(1, Simulation::MAX_TURNS.into()), allow_negative_numbers = true)]
    turns: u64,

    /// Who makes the picks: random, explorer, cautious, seeker:GOAL, or one of the deck's `players`. Name several to see them side by side
    #[arg(long, value_name = "NAME", default_value = "random", value_delimiter = ',')]
    player: Vec<String>,

    /// How many threads to use, which never changes the result [default: one a core]
    #[arg(long, value_name = "K", value_parser = whole(1, Simulation::MAX_THREADS as u64), allow_negative_numbers = true)]
    threads: Option<u64>,

    /// Also measure qualities, variety, play time and the effects of choices, as --out does
    #[arg(long)]
    details: bool,

    /// Write report.html into this folder, and every table as CSV and Parquet
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &SimArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    settings::warn_of_opening(&setup, &args.common.set);
    for warning in storydeck_sim::left_to_the_game(loaded.deck()) {
        tell(&(loaded.sources().render(&warning, true) + "\n\n"));
    }
    let players = players::several(&setup, &args.player)?;
    let out = args.out.as_ref().map(OutFolder::open).transpose()?;
    let mut check = Check::new(setup.clone())
        .seed(args.common.seed)
        .turns(args.turns as u32)
        .faults(loaded.warnings());
    let mut simulation = Simulation::new(setup)
        .runs(args.runs)
        .seed(args.common.seed)
        .turns(args.turns as u32)
        .details(args.details || out.is_some());
    if let Some(threads) = args.threads {
        simulation = simulation.threads(threads as usize);
        check = check.threads(threads as usize);
    }
    let simulations: Vec<_> = players.into_iter().map(|it| simulation.clone().player(it)).collect();
    let wanted = args.runs * simulations.len() as u64;
    let [playing, checking] = &*progress::stoppable();
    let (results, has_page) = thread::scope(|scope| {
        // Much of a check keeps to one core, so it is made while the runs are played.
        let check = out.as_ref().map(|_| beside(scope, || check.run_with(checking))).transpose()?;
        let results = progress::counting(wanted, playing, || play_each(&simulations, playing));
        let results = results.inspect_err(|_| _ = checking.stop())?;
        let report = Report::new(&results[0], &loaded).beside(&results[1..]);
        // The files come first, so that a closed pipe does not cost them.
        let has_page = out.as_ref().zip(check).map(|(out, check)| {
            let page = || Page::new(report, &simulations, &joined(check)?, &args.call(), checking);
            progress::finishing(checking, || write(out, report, page))
        });
        Ok::<_, SimError>((results, has_page))
    })?;

    let report = Report::new(&results[0], &loaded).beside(&results[1..]);
    tell(&report.failures());
    if args.common.json {
        print_data(|to| report.write_json(to))?;
    } else {
        print(&report.summary()?)?;
    }
    let has_page = has_page.transpose()?;
    if let (Some(has_page), Some(out), Some(folder)) = (has_page, &out, &args.out) {
        exit::note(&match has_page {
            true => format!("open `{}`; the tables are beside it", out.page().display()),
            false => {
                format!("the tables are in `{}`; stopped before report.html", folder.display())
            }
        });
    }
    Ok(match results.iter().any(|it| it.outcomes.error > 0) {
        _ if results.iter().map(|it| it.runs).sum::<u64>() < wanted => Exit::Interrupted,
        _ if has_page == Some(false) => Exit::Interrupted,
        false => Exit::Fine,
        true => Exit::Failed,
    })
}

impl SimArgs {
    fn call(&self) -> CheckCall {
        CheckCall {
            deck: self.common.deck.display().to_string(),
            replay_flags: self.common.replay_flags(Some(self.turns).filter(|&it| it != TURNS)),
            ..CheckCall::default()
        }
    }
}

/// Ctrl-C keeps the players who had begun. There is at least one.
fn play_each(simulations: &[Simulation], progress: &Progress) -> Result<Vec<Results>, SimError> {
    let mut results = Vec::new();
    for simulation in simulations {
        match simulation.run_with(progress) {
            Err(SimError::NoRuns) if !results.is_empty() => break,
            played => results.push(played?),
        }
    }
    Ok(results)
}

/// Writes the tables while the page is made. Says whether there is a page, which Ctrl-C prevents.
fn write(
    out: &OutFolder,
    report: Report<'_>,
    page: impl FnOnce() -> Result<Page, SimError> + Send,
) -> Result<bool, Refusal> {
    let mut failure = None;
    thread::scope(|scope| {
        let page = beside(scope, page)?;
        Ok::<_, Refusal>(out.write(&report, || joined(page).map_err(|it| failure = Some(it)).ok())?)
    })?;
    match failure {
        None => Ok(true),
        Some(SimError::Stopped | SimError::NoRuns) => Ok(false),
        Some(error) => Err(error.into()),
    }
}

/// Starts work on a thread with the stack of a main one, on which `storydeck check` makes its proofs.
fn beside<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<ScopedJoinHandle<'scope, T>, SimError> {
    let thread = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, work);
    thread.map_err(|error| SimError::Threads(error.to_string()))
}

fn joined<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
