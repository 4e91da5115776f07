//! The `export` command.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use storydeck_reports::Export;

use crate::args::{Source, whole};
use crate::exit::{Exit, Refusal, warn};
use crate::pictures::{self, Unshown};
use crate::product::{self, Product};

/// Empty if this build has none. `build.rs` says where it comes from.
const ENGINE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/engine.wasm"));

/// `bindings/player` carries this, so that another release's is not taken for it.
const RELEASE: &str = concat!("storydeck-player ", env!("CARGO_PKG_VERSION"), ";");

/// A browser holds the pictures as one string, which has a limit.
const MOST_PICTURE_BYTES: usize = 200_000_000;
const MOST_ENGINE_BYTES: u64 = 100_000_000;

const HOW_TO_GET_IT: &str = "run `rustup target add wasm32-unknown-unknown` and install storydeck again, \
    or use the Python package or a release archive, which carry it";

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck export story/                      writes story.html
  storydeck export story.yaml -o site/index.html

The file holds the whole deck, its translations and its pictures, and opens with no network.")]
pub struct ExportArgs {
    #[command(flatten)]
    source: Source,

    /// The file to write [default: the deck's name, ending in .html]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Give every reader's first run these dice [default: each has their own]
    #[arg(long, value_name = "S", value_parser = whole(0, u64::MAX), allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Take the engine from this storydeck_player.wasm, for a build that carries none
    #[arg(long, value_name = "FILE")]
    engine: Option<PathBuf>,

    /// Replace the file even if export did not write it, unless it is part of the deck
    #[arg(long)]
    force: bool,
}

pub fn run(args: &ExportArgs) -> Result<Exit, Refusal> {
    let engine = engine(args.engine.as_deref())?;
    let (deck, loaded) = (&args.source.deck, args.source.load().run()?);
    let path = args.out.clone().unwrap_or_else(|| product::beside(deck, "html"));
    let to = Product { path: &path, what: "exported story", example: "play.html" };
    to.make_way(deck, &loaded, args.force || to.is_marked(Export::MARK))?;
    crate::show_warnings(&loaded);

    let (folder, mut pictures, mut total) = (crate::watch::folder(deck), Vec::new(), 0);
    for path in Export::media(loaded.deck()).into_iter().filter(|it| pictures::is_picture(it)) {
        match pictures::read(&folder, path) {
            Ok((kind, bytes)) => {
                total += bytes.len();
                pictures.push((path, kind, bytes));
            }
            Err(Unshown::Missing) => {
                warn(&format!("there is no picture `{path}`, so it is left out"))
            }
            Err(why) => warn(&format!("`{path}` is left out: {why}")),
        }
        if total > MOST_PICTURE_BYTES {
            let message =
                "the deck's pictures come to more than 200 MB, the most that one file holds";
            return Err(Refusal::new(message, "save them smaller, or as WebP"));
        }
    }
    let name = &path.file_stem().unwrap_or_default().to_string_lossy();
    let export = Export { deck: loaded.deck(), name, engine: &engine, seed: args.seed, pictures };
    to.write(export.html().as_bytes())
}

fn engine(file: Option<&Path>) -> Result<Cow<'static, [u8]>, Refusal> {
    let (bytes, name) = match file {
        None if ENGINE.is_empty() => {
            let message =
                "this storydeck was built without the WebAssembly engine, which `export` needs";
            return Err(Refusal::new(message, HOW_TO_GET_IT));
        }
        None => (ENGINE.into(), "the engine that was built in".into()),
        Some(file) => {
            let name = format!("`{}`", file.display());
            let is_fit = |it: fs::Metadata| it.is_file() && it.len() <= MOST_ENGINE_BYTES;
            let read = file
                .metadata()
                .and_then(|it| if is_fit(it) { fs::read(file) } else { Ok(Vec::new()) });
            let unread =
                |error| Refusal::new(format!("{name} cannot be read: {error}"), HOW_TO_GET_IT);
            (Cow::from(read.map_err(unread)?), name)
        }
    };
    if !bytes.starts_with(b"\0asm")
        || !bytes.windows(RELEASE.len()).any(|it| it == RELEASE.as_bytes())
    {
        let message = format!("{name} is not the storydeck_player.wasm of this release");
        return Err(Refusal::new(message, HOW_TO_GET_IT));
    }
    Ok(bytes)
}
