//! The `compile` command.

use std::path::PathBuf;

use clap::Args;
use storydeck_formats::internal::{COMPILED, is_compiled_file};

use crate::args::Source;
use crate::exit::{Exit, Refusal};
use crate::product::{self, Product};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck compile story/                       writes story.storydeck
  storydeck compile story.yaml -o game/deck.bin
  storydeck sim story.storydeck                  play what you ship

The file holds the translations too. The same source always gives the same bytes.")]
pub struct CompileArgs {
    #[command(flatten)]
    source: Source,

    /// The file to write [default: the deck's name, ending in .storydeck]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Replace the file even if it is no compiled deck, unless it is part of this one
    #[arg(long)]
    force: bool,
}

pub fn run(args: &CompileArgs) -> Result<Exit, Refusal> {
    let (deck, loaded) = (&args.source.deck, args.source.load().run()?);
    let path = args.out.clone().unwrap_or_else(|| product::beside(deck, COMPILED));
    let example = &format!("deck.{COMPILED}");
    let to = Product { path: &path, what: "compiled deck", example };
    to.make_way(deck, &loaded, args.force || is_compiled_file(&path))?;
    to.refuse_source_name()?;
    crate::show_warnings(&loaded);
    to.write(&loaded.to_bytes())
}
