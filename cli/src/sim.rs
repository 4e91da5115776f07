//! The `sim` command.

mod shard;

use std::path::{Path, PathBuf};
use std::thread;

use clap::Args;
use storydeck_engine::Setup;
use storydeck_formats::Loaded;
use storydeck_reports::shards::SimCall;
use storydeck_reports::{CheckCall, OutFolder, Page, Report};
use storydeck_sim::slices::Slice;
use storydeck_sim::{Player, Progress, Results, SimError, Simulation};

use crate::args::{Common, whole};
use crate::exit::{self, Exit, Refusal, print, print_data, tell};
use crate::limits::Limits;
use crate::threads::{beside, joined};
use crate::{open, players, progress, settings};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck sim story.yaml
  storydeck sim story/ --out report                  also write report/report.html, and every table
  storydeck sim story.yaml --set coin=0 --turns 50   start poor, and stop each run at turn 50
  storydeck sim my-dendry-game --json
  storydeck sim story/ --shard 2/8 --out shards      play an eighth of the runs, for `merge`

Ctrl-C stops early and reports the runs that have finished.")]
pub struct SimArgs {
    #[command(flatten)]
    pub common: Common,

    /// How many runs to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = whole(1, Simulation::MAX_RUNS), allow_negative_numbers = true)]
    runs: u64,

    #[command(flatten)]
    limits: Limits,

    /// Who makes the picks: random, explorer, cautious, seeker:GOAL, or one of the deck's `players`. Name several to see them side by side
    #[arg(long, value_name = "NAME", default_value = "random", value_delimiter = ',')]
    player: Vec<String>,

    /// Also measure qualities, variety, play time and the effects of choices, as --out does
    #[arg(long)]
    pub details: bool,

    /// Write report.html into this folder, and every table as CSV and Parquet
    #[arg(long, short, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Play only the I-th of N slices of the runs, and write it into --out for `storydeck merge`, in place of a report
    #[arg(long, value_name = "I/N", requires = "out", value_parser = shard::slice)]
    pub shard: Option<Slice>,
}

pub fn run(args: &SimArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    let plan = args.plan(&loaded, setup)?;
    match (args.shard, args.out.as_deref()) {
        (Some(slice), Some(folder)) => shard::run(&plan, slice, folder, args.common.json),
        (_, out) => {
            plan.report(args.common.json, out, |all, progress| Ok(play_each(all, progress)?))
        }
    }
}

impl SimArgs {
    pub fn plan<'a>(&self, loaded: &'a Loaded, setup: Setup) -> Result<Plan<'a>, Refusal> {
        Plan::new(loaded, setup, self.call(), self.limits.threads)
    }

    /// One for each player, to be played in slices.
    pub fn simulations(&self, setup: Setup) -> Result<Vec<Simulation>, Refusal> {
        let players = players::several(&setup, &self.player)?;
        Ok(simulations(setup, &self.call(), &players, self.limits, true))
    }

    fn call(&self) -> SimCall {
        let common = &self.common;
        SimCall {
            deck: common.deck.display().to_string(),
            replay_flags: common.replay_flags(self.limits.turns),
            seed: common.seed,
            runs: self.runs,
            turns: self.limits.turns as u32,
            players: self.player.clone(),
            details: self.details,
            set: common.set.clone(),
            knobs: common.knob.clone(),
            reading: common.twine.reading.clone(),
            story: common.twine.story.clone(),
        }
    }
}

/// A simulation that is ready to be played, or to be merged from its shards.
pub struct Plan<'a> {
    loaded: &'a Loaded,
    setup: Setup,
    call: SimCall,
    players: Vec<Player>,
    limits: Limits,
}

impl<'a> Plan<'a> {
    /// Finds the players, and warns of what may mislead.
    pub fn new(
        loaded: &'a Loaded,
        setup: Setup,
        mut call: SimCall,
        threads: Option<u64>,
    ) -> Result<Self, Refusal> {
        settings::warn_of_opening(&setup, &call.set);
        for warning in storydeck_sim::left_to_the_game(loaded.deck()) {
            tell(&(loaded.sources().render(&warning, true) + "\n\n"));
        }
        let players = players::several(&setup, &call.players)?;
        call.players = players.iter().map(|it| it.name().into()).collect();
        let limits = Limits { turns: call.turns.into(), threads };
        Ok(Self { loaded, setup, call, players, limits })
    }

    /// One for each player.
    pub fn simulations(&self, details: bool) -> Vec<Simulation> {
        simulations(self.setup.clone(), &self.call, &self.players, self.limits, details)
    }

    /// Prints the report on what `count` gives for each player, and writes it into any `folder`.
    pub fn report(
        &self,
        json: bool,
        folder: Option<&Path>,
        count: impl FnOnce(&[Simulation], &Progress) -> Result<Vec<Results>, Refusal>,
    ) -> Result<Exit, Refusal> {
        let Self { loaded, call, .. } = self;
        let out = folder.map(|it| OutFolder::for_report(it, loaded)).transpose()?;
        let check = self.limits.check(self.setup.clone(), call.seed).faults(loaded.warnings());
        let check_call = CheckCall {
            deck: call.deck.clone(),
            replay_flags: call.replay_flags.clone(),
            ..CheckCall::default()
        };
        let simulations = self.simulations(call.details || out.is_some());
        let wanted = call.runs * simulations.len() as u64;
        let [playing, checking] = &*progress::stoppable();
        let (results, page) = thread::scope(|scope| {
            // Much of a check keeps to one core, so it is made while the runs are played.
            let check =
                out.as_ref().map(|_| beside(scope, || check.run_with(checking))).transpose()?;
            let results = progress::counting(wanted, playing, || count(&simulations, playing));
            let results = results.inspect_err(|_| _ = checking.stop())?;
            let report = Report::new(&results[0], loaded).beside(&results[1..]);
            // The files come first, so that a closed pipe does not cost them.
            let page = out.as_ref().zip(check).map(|(out, check)| {
                let page = || {
                    Page::new(report, &simulations, &joined(check)?, &check_call, None, checking)
                };
                progress::finishing(checking, || write(out, report, page))
            });
            Ok::<_, Refusal>((results, page))
        })?;

        let report = Report::new(&results[0], loaded).beside(&results[1..]);
        tell(&report.failures());
        if json {
            print_data(|to| report.write_json(to))?;
        } else {
            print(&report.summary()?)?;
        }
        let page = page.transpose()?;
        if let Some((page, folder)) = page.as_ref().zip(folder) {
            exit::note(&match page {
                Some(page) => format!("open `{}`; the tables are beside it", page.display()),
                None => {
                    format!("the tables are in `{}`; stopped before report.html", folder.display())
                }
            });
        }
        Ok(match results.iter().any(|it| it.outcomes.error > 0) {
            _ if results.iter().map(|it| it.runs).sum::<u64>() < wanted => Exit::Interrupted,
            _ if page == Some(None) => Exit::Interrupted,
            false => Exit::Fine,
            true => Exit::Failed,
        })
    }
}

fn simulations(
    setup: Setup,
    call: &SimCall,
    players: &[Player],
    limits: Limits,
    details: bool,
) -> Vec<Simulation> {
    let all = limits.simulation(setup, call.seed).runs(call.runs).details(details);
    players.iter().map(|it| all.clone().player(it.clone())).collect()
}

/// Ctrl-C keeps the players who had begun. There is at least one.
pub fn play_each(
    simulations: &[Simulation],
    progress: &Progress,
) -> Result<Vec<Results>, SimError> {
    let mut results = Vec::new();
    for simulation in simulations {
        match simulation.run_with(progress) {
            Err(SimError::NoRuns) if !results.is_empty() => break,
            played => results.push(played?),
        }
    }
    Ok(results)
}

/// Writes the tables while the page is made. Gives the page's path, unless Ctrl-C prevents it.
fn write(
    out: &OutFolder,
    report: Report<'_>,
    page: impl FnOnce() -> Result<Page, SimError> + Send,
) -> Result<Option<PathBuf>, Refusal> {
    let mut failure = None;
    let path = thread::scope(|scope| {
        let page = beside(scope, page)?;
        Ok::<_, Refusal>(
            out.write_report(&report, || joined(page).map_err(|it| failure = Some(it)).ok())?,
        )
    })?;
    match failure {
        None => Ok(Some(path)),
        Some(SimError::Stopped | SimError::NoRuns) => Ok(None),
        Some(error) => Err(error.into()),
    }
}
