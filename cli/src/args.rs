//! The command line's arguments and help.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use storydeck_engine::{Deck, Setup};
use storydeck_formats::internal::printable;
use storydeck_formats::{Load, Reading};

use crate::exit::Refusal;
use crate::limits::TURNS;

/// Deals storylets, and plays decks of them thousands of times to see what happens.
#[derive(Debug, Parser)]
#[command(
    name = "storydeck",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  storydeck new                            start a deck called story.yaml
  storydeck play story.yaml                play it yourself
  storydeck sim story.yaml                 play it 10,000 times and report
  storydeck check story.yaml               find what is out of reach, and where players get stuck
  storydeck compare HEAD story.yaml        see what your edits have changed
  storydeck serve story.yaml --open        watch the report follow each save, and playtest
  storydeck why story.yaml smuggler        see what holds that card back
  storydeck sweep story.yaml --rank rich   see which knobs move that ending
  storydeck tune story.yaml                find a change that meets its expectations
  storydeck replay story.yaml --run 12     read one of the runs turn by turn
  storydeck draw story.yaml --set coin=9   see what a richer player is dealt

Exit status: 0 fine; 1 the deck fails a check, or a run stopped on an error; 2 the deck or the call
could not be used; 130 stopped by Ctrl-C."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Reads a command line. If that asks for help or the version, it prints them and exits.
    pub fn read(line: &[OsString]) -> Result<Command, Refusal> {
        let error = match Self::try_parse_from(line) {
            Ok(cli) => return Ok(cli.command),
            Err(error) if !error.use_stderr() => error.exit(),
            Err(error) => error,
        };
        if error.kind() == clap::error::ErrorKind::InvalidSubcommand
            && let Some(refusal) = line.get(1).and_then(|word| no_command(word))
        {
            return Err(refusal);
        }
        // An error quotes words as they are, and a shell's `*` may have put any file's name there.
        let harmless = line.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
        Err(match Self::try_parse_from(harmless) {
            Err(error) => Refusal::rendered(error.render().ansi().to_string().trim_end().into()),
            Ok(_) => Refusal::new(error.kind(), ""),
        })
    }
}

/// For a first word that is no slip of the fingers, so that the nearest spelling would mislead.
fn no_command(word: &std::ffi::OsStr) -> Option<Refusal> {
    let name = word.to_string_lossy();
    let hint = match &*name {
        "run" | "start" => "`play` lets you play a deck, and `sim` plays it many times",
        "test" | "validate" | "verify" | "lint" => "`check` finds what is wrong with a deck",
        _ if std::path::Path::new(word).exists() => {
            "put a command before the deck: `check`, `play` or `sim`"
        }
        _ => return None,
    };
    Some(Refusal::new(format!("there is no command `{name}`"), hint))
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a deck yourself, in the terminal or from piped input
    Play(crate::play::PlayArgs),

    /// Play a deck many times, and report what was reached, how runs ended and how long they took
    Sim(crate::sim::SimArgs),

    /// Join the shards of `sim --shard` into the report that one machine would give
    Merge(crate::merge::MergeArgs),

    /// Prove what cannot be reached, find what is rare, and show how players get stuck
    Check(crate::check::CheckArgs),

    /// Play two versions of a deck on the same seeds, and list what really moved
    Compare(crate::compare::CompareArgs),

    /// Open the workbench: the report, knobs and a playtest page, which follow each save
    Serve(crate::serve::ServeArgs),

    /// Say why a card is seldom or never played, from many runs
    Why(crate::why::WhyArgs),

    /// Turn a knob or two and draw what that does, or rank all knobs by their effect
    Sweep(crate::sweep::SweepArgs),

    /// Find the smallest change of knobs that meets the deck's expectations
    Tune(crate::tune::TuneArgs),

    /// Show one run, or a saved route, turn by turn
    Replay(crate::replay::ReplayArgs),

    /// Print which cards open which, as DOT or Mermaid
    Graph(crate::graph::GraphArgs),

    /// Write a deck's lines for translators, and list what is missing or stale
    Strings(crate::strings::StringsArgs),

    /// Deal one hand from the deck's opening state
    Draw(crate::draw::DrawArgs),

    /// Write a deck as YAML or as a spreadsheet, and say what could not be carried over
    Convert(crate::convert::ConvertArgs),

    /// Write a deck as one binary file for a game to ship, which loads far faster than its source
    Compile(crate::compile::CompileArgs),

    /// Write a deck's names as constants for Rust, C, C# or TypeScript
    Codegen(crate::codegen::CodegenArgs),

    /// Write a deck as one HTML file that anyone can play
    Export(crate::export::ExportArgs),

    /// Start a small deck, with expectations and a CI job
    New(crate::new::NewArgs),

    /// Print the JSON Schema with which editors complete and check decks
    #[command(after_help = "\
Example:
  storydeck schema > storydeck.schema.json

Then begin each YAML file with the line
  # yaml-language-server: $schema=storydeck.schema.json
or give each JSON file the key \"$schema\": \"./storydeck.schema.json\".")]
    Schema,

    /// Print the script with which a shell completes storydeck's commands and flags
    #[command(after_help = "\
Examples:
  storydeck completions bash > ~/.local/share/bash-completion/completions/storydeck
  storydeck completions fish > ~/.config/fish/completions/storydeck.fish")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },

    /// Print the manual page, with every command and flag
    #[command(after_help = "\
Example:
  storydeck man > ~/.local/share/man/man1/storydeck.1")]
    Man,
}

/// What every command takes.
#[derive(Clone, Debug, Args)]
pub struct Common {
    /// A YAML or JSON file or a spreadsheet, a folder of them, a Twine story, a Dendry project, or a compiled deck
    pub deck: PathBuf,

    /// Read this file too, such as the expectations of an imported story
    #[arg(long, value_name = "FILE")]
    pub with: Option<PathBuf>,

    #[command(flatten)]
    pub twine: Twine,

    /// Start a quality at this value (may be repeated)
    #[arg(long, value_name = "QUALITY=VALUE", value_parser = setting)]
    pub set: Vec<(String, String)>,

    /// Give a knob, a CARD.weight or a QUALITY.start this value (may be repeated)
    #[arg(long, value_name = "NAME=VALUE", value_parser = turn)]
    pub knob: Vec<(String, f64)>,

    /// The seed of all dice. The same deck, flags and seed give the same result
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    pub seed: u64,

    /// Print one JSON document and nothing else
    #[arg(long)]
    pub json: bool,
}

/// What the commands take that build something from a deck, and play nothing.
#[derive(Debug, Args)]
pub struct Source {
    /// A deck in any form that storydeck reads
    pub deck: PathBuf,

    /// Read this file too, such as the expectations of an imported story
    #[arg(long, value_name = "FILE")]
    with: Option<PathBuf>,

    /// Give a knob, a CARD.weight or a QUALITY.start this value (may be repeated)
    #[arg(long, value_name = "NAME=VALUE", value_parser = turn)]
    knob: Vec<(String, f64)>,

    #[command(flatten)]
    twine: Twine,
}

impl Source {
    /// The files to read.
    pub fn load(&self) -> Load {
        settled(Load::new(&self.deck), self.with.as_ref(), &self.twine, &self.knob)
    }
}

fn settled(load: Load, with: Option<&PathBuf>, twine: &Twine, knobs: &[(String, f64)]) -> Load {
    let load = twine.apply(with.into_iter().fold(load, Load::with));
    knobs.iter().fold(load, |load, (name, value)| load.knob(name, *value))
}

/// How a Twine story is read.
#[derive(Clone, Debug, Args)]
pub struct Twine {
    /// For Twine: read TinyQBN as its manual says, or as the library plays it [default: shipped if
    /// the story carries the library]
    #[arg(long, value_parser = ["documented", "shipped"])]
    pub reading: Option<String>,

    /// For Twine: the story to read, in an archive that holds several
    #[arg(long, value_name = "NAME")]
    pub story: Option<String>,
}

impl Twine {
    pub fn apply(&self, load: Load) -> Load {
        let reading =
            |name: &String| if name == "shipped" { Reading::Shipped } else { Reading::Documented };
        let load = self.reading.iter().map(reading).fold(load, Load::reading);
        self.story.iter().fold(load, |load, name| load.story(name))
    }
}

impl Common {
    /// The files to read.
    pub fn load(&self) -> Load {
        self.settle(Load::new(&self.deck))
    }

    /// Applies the flags that bear on loading.
    pub fn settle(&self, load: Load) -> Load {
        settled(load, self.with.as_ref(), &self.twine, &self.knob)
    }

    /// Applies `--seed` and `--set`.
    pub fn setup(&self, deck: &Deck) -> Result<Setup, Refusal> {
        crate::settings::apply(Setup::new(deck).seed(self.seed), &self.set)
    }

    /// The words that another command needs, besides the deck and the seed, to play the same game.
    pub fn replay_flags(&self, turns: u64) -> Vec<String> {
        let turns = (turns != TURNS).then(|| ("--turns", turns.to_string()));
        let set = self.set.iter().map(|(name, value)| ("--set", format!("{name}={value}")));
        let knobs = self.knob.iter().map(|(name, value)| ("--knob", format!("{name}={value}")));
        let with = self.with.iter().map(|file| ("--with", file.display().to_string()));
        let twine = [("--reading", &self.twine.reading), ("--story", &self.twine.story)];
        let twine = twine.into_iter().filter_map(|(flag, value)| Some((flag, value.clone()?)));
        let words = |(flag, value): (&str, String)| {
            // Alone, a value with a leading dash would be read as a flag.
            if value.starts_with('-') {
                vec![format!("{flag}={value}")]
            } else {
                vec![flag.into(), value]
            }
        };
        turns.into_iter().chain(set).chain(knobs).chain(with).chain(twine).flat_map(words).collect()
    }
}

fn setting(text: &str) -> Result<(String, String), String> {
    let (quality, value) =
        text.split_once('=').ok_or("write it as `quality=value`, such as `coin=5`")?;
    Ok((quality.trim().into(), value.into()))
}

pub fn turn(text: &str) -> Result<(String, f64), String> {
    let (name, value) =
        text.rsplit_once('=').ok_or("write it as `name=value`, such as `price=6`")?;
    Ok((name.trim().into(), number(value)?))
}

/// Reads any finite number.
pub fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    number.ok_or(format!("`{text}` is no number: write it in digits, as in `6` or `0.25`"))
}

/// Reads a whole number as people write it, `10,000` and `10_000` included.
pub fn whole(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let groups: Vec<_> = text.trim().split([',', '_']).collect();
        let number = groups
            .concat()
            .parse()
            .ok()
            .filter(|_| groups[1..].iter().all(|group| group.len() == 3));
        number
            .filter(|number| (least..=most).contains(number))
            .ok_or(format!("it must be a whole number from {least} to {most}"))
    }
}
