//! The `storydeck` command: arguments, wiring and exit status.
//!
//! It is a library so that the Python package can carry it. It is no part of the promised API.

mod args;
mod check;
mod codegen;
mod compare;
mod compile;
mod convert;
mod draw;
mod exit;
mod export;
mod graph;
pub mod job;
mod knobs;
mod limits;
mod manual;
mod merge;
mod new;
mod pictures;
mod play;
mod players;
mod product;
mod progress;
mod replay;
mod serve;
mod settings;
mod sim;
mod strings;
mod sweep;
mod threads;
mod tune;
mod watch;
mod why;

use std::ffi::OsString;

use clap::CommandFactory;
use storydeck_engine::Setup;
use storydeck_formats::Loaded;

use args::{Cli, Command, Common};
use exit::{Exit, Refusal, print, tell};

/// Runs a command line, which begins with the program's name, and gives its exit status. It takes
/// the process for its own: it may exit, handle Ctrl-C, and leave memory unfreed.
pub fn run(line: impl IntoIterator<Item = OsString>) -> u8 {
    let done = Cli::read(&Vec::from_iter(line)).and_then(|command| match command {
        Command::Play(args) => play::run(&args),
        Command::Sim(args) => sim::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Serve(args) => serve::run(args),
        Command::Why(args) => why::run(&args),
        Command::Sweep(args) => sweep::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Graph(args) => graph::run(&args),
        Command::Strings(args) => strings::run(&args),
        Command::Compile(args) => compile::run(&args),
        Command::Codegen(args) => codegen::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::New(args) => new::run(&args),
        Command::Schema => print(&storydeck_formats::schema()).map(|()| Exit::Fine),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::page(),
    });
    done.unwrap_or_else(Refusal::report) as u8
}

/// Every command and flag.
pub fn grammar() -> clap::Command {
    Cli::command()
}

/// Loads the deck, shows its warnings, and applies `--seed` and `--set`.
fn open(common: &Common) -> Result<(Loaded, Setup), Refusal> {
    let loaded = common.load().run()?;
    // The process ends with the command, and freeing a large deck card by card would delay that.
    std::mem::forget(loaded.deck().clone());
    show_warnings(&loaded);
    let setup = common.setup(loaded.deck())?;
    Ok((loaded, setup))
}

fn show_warnings(loaded: &Loaded) {
    if !loaded.warnings().is_empty() {
        tell(&(loaded.render_warnings(true) + "\n\n"));
    }
}
