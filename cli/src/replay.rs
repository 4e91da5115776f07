//! The `replay` command.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use storydeck_engine::{Deck, Error};
use storydeck_reports::{Replayed, Transcript, TranscriptStyle};
use storydeck_sim::{BadRoute, Halt, SavedRoute, Simulation};

use crate::args::{Common, whole};
use crate::exit::{Exit, Prose, Refusal, print_data};
use crate::limits::TURNS;
use crate::{open, players, settings};

/// No more of a route is read, since a device or a pipe may have no end.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Debug, Args)]
#[command(
    group = ArgGroup::new("which").required(true),
    after_help = "\
Examples:
  storydeck replay story.yaml --run 7312                   a run that `sim` or `why` named
  storydeck replay story.yaml --seed 3 --run 0 --text      read a run as a story
  storydeck replay story.yaml --route routes/ending-rich.json   one that `check --routes` saved

Give the --seed, --set, --knob, --turns and --player of the command that named the run.

Exit status: 0 fine; 1 the run stopped on an error, or the route no longer fits; 2 the deck, the
route or the call could not be used."
)]
pub struct ReplayArgs {
    #[command(flatten)]
    common: Common,

    /// The number of a run of `sim`, counting from 0
    #[arg(long, value_name = "N", group = "which", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    run: Option<u64>,

    /// Play the route in this file, and say where it no longer fits
    #[arg(long, value_name = "FILE", group = "which", conflicts_with_all = ["seed", "turns"])]
    route: Option<PathBuf>,

    /// Cut the run off after this many turns
    #[arg(long, value_name = "LIMIT", default_value_t = TURNS, value_parser = whole(1, Simulation::MAX_TURNS.into()), allow_negative_numbers = true)]
    turns: u64,

    /// Who makes the picks, as for `sim`
    #[arg(long, value_name = "NAME", default_value = "random", conflicts_with = "route")]
    player: String,

    /// Show the story's text as well
    #[arg(long)]
    text: bool,
}

pub fn run(args: &ReplayArgs) -> Result<Exit, Refusal> {
    let (common, run) = (&args.common, args.run.unwrap_or_default());
    let (loaded, setup) = open(common)?;
    settings::warn_of_opening(&setup, &common.set);
    let route = args.route.as_deref().map(|path| read(path, loaded.deck())).transpose()?;
    let file = args.route.as_ref().map(|path| path.display().to_string());
    let player = players::one(&setup, &args.player)?;
    let what = match &file {
        Some(file) => Replayed::Route(file),
        None => Replayed::Run(common.seed, run, &player),
    };
    let style = TranscriptStyle { is_json: common.json, with_text: args.text };

    let mut halt = None;
    print_data(|to| {
        let to: Box<dyn Write> = if common.json { Box::new(to) } else { Box::new(Prose(to)) };
        let mut transcript = Transcript::begin(&loaded, what, style, to);
        let listen = |beat| transcript.beat(&beat);
        let finish = match route {
            Some(route) => route.tell(&setup, listen),
            None => {
                let simulation = Simulation::new(setup).seed(common.seed).player(player.clone());
                simulation.turns(args.turns as u32).tell(run, listen)
            }
        };
        halt = Some(finish.halt.clone());
        transcript.finish(&finish)
    })?;
    match halt {
        Some(Halt::Error(error)) => Err(Refusal::in_deck(Error::Run(error), &loaded)),
        Some(Halt::Misfit { .. }) => Ok(Exit::Failed),
        _ => Ok(Exit::Fine),
    }
}

fn read(path: &Path, deck: &Deck) -> Result<SavedRoute, Refusal> {
    const HINT: &str =
        "`storydeck check DECK --routes DIR` saves routes, and so does `record` in `play`";
    let refusal = |cause: &dyn std::fmt::Display, hint| {
        Refusal::new(format!("`{}` cannot be replayed: {cause}", path.display()), hint)
    };
    let mut text = String::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_string(&mut text));
    read.map_err(|error| refusal(&error, HINT))?;
    SavedRoute::from_json(&text, deck).map_err(|error| match error {
        BadRoute::Newer(_) => refusal(&error, "update storydeck, or save the route again"),
        _ => refusal(&error, HINT),
    })
}
