//! The `convert` command.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use storydeck_formats::Load;
use storydeck_formats::internal::{Converted, convert, printable};
use storydeck_reports::write_whole;

use crate::exit::{Exit, Refusal, note, print, tell};

/// The most losses that are shown with their source.
const MOST_SHOWN: usize = 100;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck convert story/ story.xlsx      a folder of YAML as one workbook
  storydeck convert story.xlsx story.yaml  and back
  storydeck convert my-game game.yaml      an imported story, as far as the deck format can say it")]
pub struct ConvertArgs {
    /// A deck in any form that storydeck reads
    deck: PathBuf,

    /// The file to write: .yaml, .json, .xlsx, .ods, .csv or .tsv
    #[arg(required_unless_present = "out")]
    file: Option<PathBuf>,

    /// The same, as a flag
    #[arg(long, short, value_name = "FILE", conflicts_with = "file")]
    out: Option<PathBuf>,

    /// Read this file too, such as the expectations of an imported story
    #[arg(long, value_name = "FILE")]
    with: Option<PathBuf>,

    #[command(flatten)]
    twine: crate::args::Twine,

    /// Replace the file if it exists, unless it is part of the deck
    #[arg(long)]
    force: bool,
}

pub fn run(args: &ConvertArgs) -> Result<Exit, Refusal> {
    let to = args.file.as_ref().or(args.out.as_ref()).map_or(Path::new(""), PathBuf::as_path);
    let name = to.display();
    let is_input = |input: &Path| fs::canonicalize(input).is_ok_and(|it| real(to).starts_with(it));
    let own_file =
        || Refusal::new(format!("`{name}` is part of the deck"), "give the new file another name");
    if args.deck.is_dir() && is_input(&args.deck) && !to.exists() {
        let message = format!("`{name}` would lie in the deck's own folder");
        return Err(Refusal::new(
            message,
            "write it outside, so that it is not read along with the old files",
        ));
    } else if args.with.iter().chain([&args.deck]).any(|it| is_input(it)) {
        return Err(own_file());
    } else if to.exists() && !args.force {
        return Err(Refusal::new(
            format!("`{name}` already exists"),
            "add `--force` to replace it",
        ));
    }
    let load = args.twine.apply(args.with.iter().fold(Load::new(&args.deck), Load::with));
    let Converted { bytes, loaded, losses, notes, read } = convert(&load, to)?;
    // A link can lead out of the deck's folder, and a translation can lie anywhere.
    if read.iter().any(|it| is_input(it)) {
        return Err(own_file());
    }
    write_whole(to, &bytes).map_err(|error| {
        Refusal::new(error, "name a file in a folder that exists and that you may write to")
    })?;

    crate::show_warnings(&loaded);
    for loss in losses.iter().take(MOST_SHOWN) {
        tell(&(loaded.sources().render(loss, true) + "\n\n"));
    }
    notes.iter().for_each(|it| note(it));
    let lost = match losses.len() {
        0 => String::new(),
        1 => " 1 part could not be carried over.".into(),
        many => format!(" {many} parts could not be carried over."),
    };
    print(&format!("Wrote {}.{lost}\n", printable(&name.to_string())))?;
    Ok(Exit::Fine)
}

/// Where a file is or would be, past any links.
fn real(path: &Path) -> PathBuf {
    let folder = || fs::canonicalize(Path::new(".").join(path.parent()?)).ok();
    fs::canonicalize(path)
        .ok()
        .or_else(|| Some(folder()?.join(path.file_name()?)))
        .unwrap_or(path.into())
}
