//! The `tune` command.

use std::io::{self, IsTerminal, Write};

use clap::Args;
use storydeck_engine::internal::model::Knob;
use storydeck_engine::internal::tables;
use storydeck_formats::Loaded;
use storydeck_formats::internal::{DeckFiles, Edits, printable};
use storydeck_reports::{TuneCall, TuneReport, write_edits};
use storydeck_sim::Check;
use storydeck_sim::balance::{self, Knobs, Tuned};

use crate::args::{Common, whole};
use crate::exit::{Exit, Refusal, print, print_data, tell};
use crate::knobs::{self, Named, Values};
use crate::limits::Limits;
use crate::{open, progress, settings};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck tune story.yaml                         find a change, and show it as a diff
  storydeck tune story.yaml --write                 ... and make it
  storydeck tune story.yaml price luck=0.1..0.4     turn only these
  storydeck tune story.yaml coin.start '*.weight'   these need no declaring

Exit status: 0 the expectations are met, as they are or by the change; 1 no change was found that meets
them; 2 the deck or the call could not be used, or the change could not be written; 130 stopped by Ctrl-C.")]
pub struct TuneArgs {
    #[command(flatten)]
    common: Common,

    /// The knobs that may be turned, each as NAME, NAME=FROM..TO or NAME=FROM..TO:STEP [default: all that
    /// the deck declares]
    #[arg(value_name = "KNOB", value_parser = knobs::named)]
    knobs: Vec<Named>,

    /// Make the change in the deck's files
    #[arg(long)]
    write: bool,

    /// Print only the diff, for `git apply`. The rest goes to standard error
    #[arg(long, conflicts_with = "json")]
    diff: bool,

    /// Search, and check, this many times as hard
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(1, Check::MAX_EFFORT), allow_negative_numbers = true)]
    effort: u64,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &TuneArgs) -> Result<Exit, Refusal> {
    let common = &args.common;
    let (loaded, setup) = open(common)?;
    let files = DeckFiles::read(&common.load(), &loaded)?;
    settings::warn_of_opening(&setup, &common.set);
    if tables(loaded.deck()).expectations.is_empty() {
        let hint = "say what to aim for, as in `expect: [{ending: rich, at_least: 10%}]`";
        return Err(Refusal::new("the deck has no expectations", hint));
    }
    if let Some(listed) = args.knobs.iter().find(|it| matches!(it.values, Values::Listed(_))) {
        let hint = "give a range, as in `price=2..8`; `--knob` sets one value";
        return Err(Refusal::new(format!("`{}` is no range to search", listed.written), hint));
    }
    let list = Vec::from_iter(knobs::find(&loaded, &args.knobs)?.into_iter().map(|(knob, _)| knob));

    let simulation = args.limits.simulation(setup, common.seed);
    let turner =
        |turns: &[(&str, f64)]| knobs::turned(common, args.limits, &loaded, "random", turns);
    let knobs = Knobs { simulation: &simulation, knobs: &list, turner: &turner };
    let tuned = progress::searching(|it| balance::tune(knobs, args.effort, it))?;

    let changes = changes(&loaded, &list, &tuned);
    let edits = match tuned.is_met {
        true => {
            files.edit(&loaded, &Vec::from_iter(changes.iter().map(|(knob, value)| (knob, *value))))
        }
        false => Edits::default(),
    };
    // The files come first, so that a closed pipe does not cost them.
    let written =
        (args.write && tuned.is_met && !changes.is_empty()).then(|| write(&files, &edits));
    let is_written = matches!(written, Some(Ok(())));
    let deck = common.deck.display().to_string();
    let call = TuneCall {
        deck,
        seed: common.seed,
        knobs: list,
        changes,
        is_written,
        may_write: !args.write,
    };
    let report = TuneReport::new(&tuned, &loaded, &edits, &call);
    if common.json {
        print_data(|to| report.write_json(to))?;
    } else if args.diff {
        tell(&report.text());
        let mut diff = report.diff();
        // A patch must hold the file's own bytes, but a terminal would obey some.
        if io::stdout().is_terminal() {
            diff = diff.lines().map(|line| printable(line) + "\n").collect();
        }
        print_data(|mut to| to.write_all(diff.as_bytes()))?;
    } else {
        print(&report.text())?;
    }
    written.transpose()?;
    Ok(if tuned.is_met { Exit::Fine } else { Exit::Failed })
}

/// The check was of the deck with `--knob` applied, so an edit must hold those values too.
fn changes(loaded: &Loaded, knobs: &[Knob], tuned: &Tuned) -> Vec<(Knob, f64)> {
    let held =
        loaded.knobs().iter().filter(|it| knobs.iter().all(|own| own.name.text != it.name.text));
    let all = knobs.iter().zip(tuned.point.iter().copied()).chain(held.map(|it| (it, it.value)));
    let is_changed = |(knob, value): &(&Knob, f64)| {
        *value != if tuned.is_met { knob.written } else { knob.value }
    };
    all.filter(is_changed).map(|(knob, value)| (knob.clone(), value)).collect()
}

fn write(files: &DeckFiles, edits: &Edits) -> Result<(), Refusal> {
    if let Some(path) = files.changed() {
        let message =
            format!("nothing was written, since `{}` has changed meanwhile", path.display());
        return Err(Refusal::new(message, "run this again on the deck as it is now"));
    } else if let Some(it) = edits.by_hand.first() {
        let message =
            format!("nothing was written, since `{}` must be changed by hand: {}", it.name, it.why);
        return Err(Refusal::new(message, "make the changes that are listed"));
    }
    write_edits(&edits.files).map_err(|error| {
        Refusal::new(error, "no file was changed; make it writable, and try again")
    })
}
