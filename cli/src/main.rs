//! The `storydeck` command: arguments, wiring and exit status.

mod args;
mod exit;
mod progress;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use storydeck_engine::internal::pose;
use storydeck_engine::{CardId, Setup, Value};
use storydeck_formats::Loaded;
use storydeck_reports::{Draw, OutFolder, Report};
use storydeck_sim::{Player, Simulation};

use args::{Cli, Command, Common, DrawArgs, PlayerArg, SimArgs};
use exit::{Exit, Refusal, print, tell, warn};

fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::Sim(args) => sim(&args),
        Command::Draw(args) => draw(&args),
    };
    ExitCode::from(done.unwrap_or_else(Refusal::report) as u8)
}

fn sim(args: &SimArgs) -> Result<Exit, Refusal> {
    let (loaded, setup) = open(&args.common)?;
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
        print(|to| report.write_json(to))?;
    } else {
        let summary = report.summary()?;
        print(|to| to.write_all(summary.as_bytes()))?;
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
    print(|to| {
        if args.common.json { draw.write_json(to) } else { to.write_all(draw.text().as_bytes()) }
    })?;
    Ok(Exit::Fine)
}

/// Loads the deck, shows its warnings, and applies `--seed` and `--set`.
fn open(common: &Common) -> Result<(Loaded, Setup), Refusal> {
    let loaded = storydeck_formats::load(&common.deck)?;
    if !loaded.warnings().is_empty() {
        tell(&(loaded.render_warnings(true) + "\n\n"));
    }
    let mut setup = Setup::new(loaded.deck()).seed(common.seed);
    let mut wanted: Vec<(&String, Value)> = Vec::new();
    for (name, text) in &common.set {
        let value = loaded.deck().quality(name)?.parse(text)?;
        setup = setup.set(name, value.clone())?;
        wanted.retain(|(earlier, _)| *earlier != name);
        wanted.push((name, value));
    }
    if let Some(game) = wanted.first().and_then(|_| setup.start().ok()) {
        for (name, value) in wanted {
            let found = game.get(name)?;
            // A level's name and a flag's 1 are other spellings, not other values.
            if std::mem::discriminant(&found) == std::mem::discriminant(&value) && found != value {
                warn(&format!(
                    "`{name}` was set to {value}, but its bounds, rounding or the opening make it {found}"
                ));
            }
        }
    }
    Ok((loaded, setup))
}
