//! The `storydeck` command: arguments, wiring and exit status.

mod args;
mod check;
mod exit;
mod progress;
mod replay;
mod settings;
mod why;

use std::process::ExitCode;

use clap::Parser;
use storydeck_engine::internal::pose;
use storydeck_engine::{CardId, Setup};
use storydeck_formats::Loaded;
use storydeck_reports::{Draw, OutFolder, Report};
use storydeck_sim::{Player, Simulation};

use args::{Cli, Command, Common, DrawArgs, PlayerArg, SimArgs};
use exit::{Exit, Refusal, print, print_data, tell};

fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Sim(args) => sim(&args),
        Command::Check(args) => check::run(&args),
        Command::Why(args) => why::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Draw(args) => draw(&args),
    };
    ExitCode::from(done.unwrap_or_else(Refusal::report) as u8)
}

fn sim(args: &SimArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    settings::warn_of_opening(&setup, &args.common.set);
    for warning in storydeck_sim::left_to_the_game(loaded.deck()) {
        tell(&(loaded.sources().render(&warning, true) + "\n\n"));
    }
    let out = args.out.as_ref().map(OutFolder::open).transpose()?;
    let player = match args.player {
        PlayerArg::Random => Player::Random,
    };
    let mut simulation = Simulation::new(setup)
        .runs(args.runs)
        .seed(args.common.seed)
        .turns(args.turns as u32)
        .player(player);
    if let Some(threads) = args.threads {
        simulation = simulation.threads(threads as usize);
    }
    let results = progress::run(&simulation, args.runs)?;

    let report = Report::new(&results, &loaded);
    tell(&report.failures());
    // The files come first, so that a closed pipe does not cost them.
    let written = out.map(|out| out.write(&report)).transpose();
    if args.common.json {
        print_data(|to| report.write_json(to))?;
    } else {
        print(&report.summary()?)?;
    }
    if let (Some(()), Some(folder)) = (written?, &args.out) {
        exit::note(&format!("the tables are in `{}`", folder.display()));
    }
    Ok(match results.outcomes.error {
        _ if results.runs < results.runs_wanted => Exit::Interrupted,
        0 => Exit::Fine,
        _ => Exit::Failed,
    })
}

fn draw(args: &DrawArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
    let cards = |names: &[String]| -> Result<Vec<CardId>, storydeck_engine::Error> {
        names.iter().map(|name| Ok(loaded.deck().card(name)?.id())).collect()
    };
    let (played, why) = (cards(&args.played)?, cards(&args.why)?);
    let draw = pose(&setup, &played).and_then(|game| Draw::new(game, args.all, &why));
    let draw = draw.map_err(|error| Refusal::in_deck(error, &loaded))?;
    if args.common.json {
        print_data(|to| draw.write_json(to))?;
    } else {
        print(&draw.list(args.text))?;
    }
    Ok(Exit::Fine)
}

/// Loads the deck, shows its warnings, and applies `--seed` and `--set`.
fn open(common: &Common) -> Result<(Loaded, Setup), Refusal> {
    let loaded = common.load().run()?;
    if !loaded.warnings().is_empty() {
        tell(&(loaded.render_warnings(true) + "\n\n"));
    }
    let setup = settings::apply(Setup::new(loaded.deck()).seed(common.seed), &common.set)?;
    Ok((loaded, setup))
}
