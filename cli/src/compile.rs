//! The `compile` command.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use storydeck_formats::Load;
use storydeck_formats::internal::{COMPILED, is_compiled_file, is_source_name, printable};
use storydeck_reports::write_whole;

use crate::exit::{Exit, Refusal, print, tell};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck compile story/                       writes story.storydeck
  storydeck compile story.yaml -o game/deck.bin
  storydeck sim story.storydeck                  play what you ship

The file holds the translations too. The same source always gives the same bytes.")]
pub struct CompileArgs {
    /// A deck in any form that storydeck reads
    deck: PathBuf,

    /// The file to write [default: the deck's name, ending in .storydeck]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Read this file too, such as the expectations of an imported story
    #[arg(long, value_name = "FILE")]
    with: Option<PathBuf>,

    /// Give a knob, a CARD.weight or a QUALITY.start this value (may be repeated)
    #[arg(long, value_name = "NAME=VALUE", value_parser = crate::args::turn)]
    knob: Vec<(String, f64)>,

    #[command(flatten)]
    twine: crate::args::Twine,

    /// Replace the file even if it is no compiled deck, unless it is part of this one
    #[arg(long)]
    force: bool,
}

pub fn run(args: &CompileArgs) -> Result<Exit, Refusal> {
    let load = args.twine.apply(args.with.iter().fold(Load::new(&args.deck), Load::with));
    let loaded =
        args.knob.iter().fold(load, |load, (name, value)| load.knob(name, *value)).run()?;
    let to = args.out.clone().unwrap_or_else(|| beside(&args.deck));
    let name = to.display();
    let real = fs::canonicalize(&to).ok();
    let is_target = |file: &Path| real.is_some() && fs::canonicalize(file).ok() == real;
    let rename = format!("give `-o` a name such as `deck.{COMPILED}`");
    if to.is_dir() {
        return Err(Refusal::new(format!("`{name}` is a folder"), &rename));
    } else if !is_compiled_file(&args.deck) && loaded.files().any(is_target) {
        return Err(Refusal::new(format!("`{name}` is part of the deck"), &rename));
    } else if is_source_name(&to) {
        return Err(Refusal::new(format!("`{name}` would be taken for a deck's source"), &rename));
    } else if to.metadata().is_ok_and(|it| it.len() > 0) && !is_compiled_file(&to) && !args.force {
        let message = format!("`{name}` already exists, and is no compiled deck");
        return Err(Refusal::new(message, "add `--force` to replace it"));
    }
    if !loaded.warnings().is_empty() {
        tell(&(loaded.render_warnings(true) + "\n\n"));
    }
    let bytes = loaded.to_bytes();
    write_whole(&to, &bytes).map_err(|error| {
        Refusal::new(error, "name a file in a folder that exists and that you may write to")
    })?;
    print(&format!("Wrote {} ({}).\n", printable(&name.to_string()), size(bytes.len())))?;
    Ok(Exit::Fine)
}

/// The deck's own name with the new extension. A folder's name is kept whole.
fn beside(deck: &Path) -> PathBuf {
    if !deck.is_dir() {
        return deck.with_extension(COMPILED);
    }
    match deck.file_name() {
        Some(_) => deck.components().as_path().with_added_extension(COMPILED),
        // `.` and `..` have their names only in full, and the file then goes inside.
        None => {
            let real = fs::canonicalize(deck).unwrap_or_default();
            deck.join(real.file_name().unwrap_or("deck".as_ref())).with_added_extension(COMPILED)
        }
    }
}

fn size(bytes: usize) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
