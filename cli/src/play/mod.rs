//! The `play` command.

mod files;
mod input;
mod order;
mod table;
mod tools;

use std::path::PathBuf;

use clap::Args;
use storydeck_engine::Error;
use storydeck_sim::{Halt, Playtest};

use crate::args::Common;
use crate::exit::{Exit, Refusal, warn};
use crate::{open, settings};
use input::Input;
use table::{Fault, Next, Table};
pub use tools::settable;

/// So many picks after the run is over are taken for the end of the input, as `yes` has none.
const MOST_LATE_PICKS: u32 = 1000;

/// The most lines of piped input. `yes 1` would play some decks for ever.
const MOST_LINES: u64 = 100_000;

#[derive(Debug, Args)]
#[command(
    mut_arg("json", |arg| arg.hide(true)),
    after_help = "\
Examples:
  storydeck play story.yaml                       play it; `help` lists the commands
  storydeck play story.yaml --seed 3 --set coin=9
  storydeck play story.yaml --record run.json     keep it, for `storydeck replay --route run.json`
  storydeck play story.yaml < picks.txt           play from a file, one pick or command a line
  storydeck play story.yaml --ending rich < picks.txt   fail unless those picks still get there

Exit status: 0 fine; 1 the run stopped on an error, or missed its --ending; 2 the deck, the call or
a line of piped input could not be used."
)]
pub struct PlayArgs {
    #[command(flatten)]
    common: Common,

    /// Go on from this save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "set"])]
    load: Option<String>,

    /// Write what was played to this file, as a route
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Read the story in this language
    #[arg(long, value_name = "CODE")]
    language: Option<String>,

    /// Exit with 1 unless the run reaches this ending
    #[arg(long, value_name = "ID")]
    ending: Option<String>,
}

pub fn run(args: &PlayArgs) -> Result<Exit, Refusal> {
    let common = &args.common;
    if common.json {
        let hint = "give it `--record FILE`, and then run `storydeck replay --route FILE --json`";
        return Err(Refusal::new("`play` has no JSON output", hint));
    }
    let (loaded, mut setup) = open(common)?;
    settings::warn_of_opening(&setup, &common.set);
    if let Some(code) = &args.language {
        setup = setup.language(code)?;
    }
    args.ending.as_ref().map(|id| loaded.deck().ending(id)).transpose()?;
    let mut input = Input::new();
    let mut table = Table::new(args, loaded, Playtest::start(&setup, common.seed), input.is_live);
    let begun = table.begin();
    begun.map_err(|fault| fault.refusal(""))?;

    let played = play(&mut table, &mut input);
    // Whatever stopped it, what was played so far is worth having.
    let kept = table.keep_record().map_err(|fault| fault.refusal(""));
    played.and(kept)?;
    let halt = table.play.finish().map(|finish| finish.halt);
    let instead = match (halt, &args.ending) {
        (Some(Halt::Error(_)), _) if input.is_live => return Ok(Exit::Failed),
        (Some(Halt::Error(error)), _) => {
            return Err(Refusal::in_deck(Error::Run(error), &table.loaded));
        }
        (_, None) => return Ok(Exit::Fine),
        (Some(Halt::Ended(id)), Some(wanted)) => match table.loaded.deck().ending(id)?.name() {
            reached if reached == wanted => return Ok(Exit::Fine),
            reached => format!("it reached `{reached}`"),
        },
        (Some(_), _) => "it came to a dead end".into(),
        (None, _) => "the input stopped first".into(),
    };
    let wanted = args.ending.as_deref().unwrap_or_default();
    Refusal::new(format!("the run did not reach the ending `{wanted}`: {instead}"), "").report();
    Ok(Exit::Failed)
}

fn play(table: &mut Table, input: &mut Input) -> Result<(), Refusal> {
    let mut late = 0;
    while let Some(line) = input.line()? {
        if !input.is_live && input.number > MOST_LINES {
            let hint = "`storydeck sim` plays long runs, and `storydeck replay` shows one";
            return Err(Refusal::new("the input is over 100,000 lines long", hint));
        }
        let next = line.map_err(Fault::Line).and_then(|line| table.obey(&line));
        match next {
            Ok(Next::Quit) => return Ok(()),
            Ok(Next::Line) => late = 0,
            Ok(Next::Ignored) => {}
            Ok(Next::TooLate) => {
                if late == 0 {
                    let number = input.number;
                    warn(&format!(
                        "the run is over, so the picks from line {number} on do nothing"
                    ));
                }
                late += 1;
                if late >= MOST_LATE_PICKS {
                    break;
                }
            }
            Err(Fault::Line(reason)) if input.is_live => table.complain(&reason)?,
            Err(fault) => {
                return Err(fault.refusal(&format!("line {} of the input: ", input.number)));
            }
        }
        if input.is_live {
            // Ctrl-C must not lose it.
            table.keep_record().or_else(|fault| match fault {
                Fault::Line(reason) => table.complain(&reason),
                Fault::Output(refusal) => Err(refusal),
            })?;
        }
    }
    if !input.is_live {
        table.wait_on().map_err(|fault| fault.refusal(""))?;
    }
    table.sign_off()
}
