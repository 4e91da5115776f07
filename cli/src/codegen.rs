//! The `codegen` command.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use storydeck_formats::internal::printable;
use storydeck_reports::{Constants, Language};

use crate::args::Source;
use crate::exit::{Exit, Refusal, print, print_data};
use crate::product::Product;

/// Of the lines that are gone, and of those that are new.
const MOST_SHOWN: usize = 10;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck codegen story/ -o src/story.rs
  storydeck codegen story/ -o Assets/Story.cs --check   in CI: fail if it is stale
  storydeck codegen story/ --format typescript          print them

Exit status: 0 fine; 1 the file is stale; 2 the deck or the call could not be used.")]
pub struct CodegenArgs {
    #[command(flatten)]
    source: Source,

    /// The language [default: from the file's extension]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// The file to write [default: print the constants]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Write nothing, and fail if the file is not what would be written
    #[arg(long, requires = "out")]
    check: bool,

    /// What each macro of C begins with, and the class of C# is called
    #[arg(long, value_name = "NAME", default_value = "story", value_parser = prefix)]
    prefix: String,

    /// Replace the file even if codegen did not write it
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    #[value(alias = "rs")]
    Rust,
    #[value(aliases = ["h", "hpp", "hh", "c++", "cpp"])]
    C,
    #[value(aliases = ["cs", "c#"])]
    Csharp,
    #[value(aliases = ["ts", "mts"])]
    Typescript,
}

pub fn run(args: &CodegenArgs) -> Result<Exit, Refusal> {
    let by_name = || Format::from_str(args.out.as_ref()?.extension()?.to_str()?, true).ok();
    let language = match args.format.or_else(by_name) {
        Some(Format::Rust) => Language::Rust,
        Some(Format::C) => Language::C,
        Some(Format::Csharp) => Language::CSharp,
        Some(Format::Typescript) => Language::TypeScript,
        None => {
            let hint = "give `--format` rust, c, csharp or typescript, or `-o` a file that ends in .rs, .h, .cs or .ts";
            return Err(Refusal::new("which language are the constants for?", hint));
        }
    };
    let (loaded, model) = args.source.load().run_keeping_model()?;
    crate::show_warnings(&loaded);
    let text = Constants::of(loaded.deck(), &model).source(language, &args.prefix);
    let Some(path) = &args.out else {
        return print_data(|mut to| to.write_all(text.as_bytes())).map(|()| Exit::Fine);
    };
    let to = Product { path, what: "file of constants", example: "story.rs" };
    to.make_way(
        &args.source.deck,
        &loaded,
        args.check || args.force || to.is_marked(Constants::MARK),
    )?;
    to.refuse_source_name()?;

    // Git and editors may change line ends, or add a byte-order mark.
    let old = path.is_file().then(|| fs::read_to_string(path).ok()).flatten();
    let old = old.as_deref().map(|old| old.trim_start_matches('\u{feff}'));
    if old.is_some_and(|old| old.lines().eq(text.lines())) {
        // It is not touched, so that nothing is rebuilt.
        print(&format!("{} is up to date.\n", name(path))).map(|()| Exit::Fine)
    } else if args.check {
        print(&stale(path, old, &text)).map(|()| Exit::Failed)
    } else {
        to.write(text.as_bytes())
    }
}

fn stale(path: &Path, old: Option<&str>, new: &str) -> String {
    let next = "Run the same command without `--check`.";
    let Some(old) = old else { return format!("{} cannot be read. {next}\n", name(path)) };
    let mut words = format!("{} is stale. {next}\n", name(path));
    for (sign, from, other) in [('-', old, new), ('+', new, old)] {
        let other = BTreeSet::from_iter(other.lines());
        let mut only = from.lines().filter(|line| !other.contains(line));
        words.extend(
            only.by_ref().take(MOST_SHOWN).map(|it| format!("{sign} {}\n", printable(it.trim()))),
        );
        words.extend(
            Some(only.count()).filter(|&it| it > 0).map(|more| format!("{sign} and {more} more\n")),
        );
    }
    words
}

fn name(path: &Path) -> String {
    printable(&path.display().to_string()).to_string()
}

fn prefix(text: &str) -> Result<String, &'static str> {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_word
        .then(|| text.into())
        .ok_or("begin it with a letter, and use only letters, digits and `_`")
}
