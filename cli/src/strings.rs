//! The `strings` command.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use storydeck_engine::internal::model::is_same_language;
use storydeck_formats::Load;
use storydeck_formats::internal::{Catalog, Format, Script, Translated, code_fault, script};
use storydeck_reports::{Lack, Strings};

use crate::exit::{Exit, Refusal, print, print_data};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck strings story/                    list what is missing, stale or left over
  storydeck strings story/ --update           bring each translator's file up to the deck
  storydeck strings story/ --out all.csv      write every line for a spreadsheet
  storydeck strings story/ --deny=stale       fail only on stale lines

Exit status: 0 it passes; 1 a line is missing or stale; 2 the deck, a translation or the call could
not be used.")]
pub struct StringsArgs {
    /// A YAML or JSON file or a spreadsheet, or a folder of them
    deck: PathBuf,

    /// Read this file too
    #[arg(long, value_name = "FILE")]
    with: Option<PathBuf>,

    /// Look only at this language
    #[arg(long, value_name = "CODE")]
    language: Option<String>,

    /// Begin or update each file that the deck names, keeping all that translators wrote
    #[arg(long)]
    update: bool,

    /// Begin or update this .po or .csv file instead. A new one starts from --language's translations
    #[arg(long, short, value_name = "FILE", conflicts_with = "update")]
    out: Option<PathBuf>,

    /// What makes the exit status 1 [default: missing,stale; nothing when files are written]
    #[arg(long, value_enum, value_name = "WHAT", value_delimiter = ',')]
    deny: Vec<Denied>,

    /// List every line that is missing, stale or left over
    #[arg(long)]
    verbose: bool,

    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Denied {
    Missing,
    Stale,
    LeftOver,
    Nothing,
}

pub fn run(args: &StringsArgs) -> Result<Exit, Refusal> {
    let mut load = args.with.iter().fold(Load::new(&args.deck), Load::with);
    let (loaded, deck) = script(&load, &[])?;
    let writes = args.update || args.out.is_some();
    // Every file is read before any is written.
    let files = match &args.out {
        Some(file) => vec![exported(file, args.language.as_deref(), &deck)?],
        None => Result::<_, Refusal>::from_iter(chosen(args, &deck)?.into_iter().map(|it| {
            let is_new = args.update && !it.path.exists();
            let catalog =
                if is_new { Catalog::default() } else { Catalog::open(&it.path, writes)? };
            Ok((Some(&*it.code), &*it.path, catalog))
        }))?,
    };
    let mut strings = Strings::new(&loaded, &deck);
    for (code, file, catalog) in &files {
        let added = strings.add(*code, file, catalog, Format::of(file).filter(|_| writes));
        added.map_err(|error| Refusal::new(error, "check that you may write there"))?;
    }

    // Only a load can tell whether what stands in their braces is sound.
    let codes: Vec<_> = files.iter().map(|(code, ..)| code.unwrap_or("exported")).collect();
    if let Some(file) = &args.out {
        load = load.language(codes[0], file);
    }
    let (checked, _) = script(&load, &codes)?;
    crate::show_warnings(&checked);
    if args.json {
        print_data(|to| strings.write_json(to))?;
    } else {
        print(&strings.summary(!writes || args.verbose || !args.deny.is_empty(), args.verbose))?;
    }
    let usual = [Denied::Missing, Denied::Stale];
    let denied = if args.deny.is_empty() && !writes { &usual[..] } else { &args.deny };
    let fails = denied.iter().any(|denied| match denied {
        Denied::Missing => strings.has(Lack::Missing),
        Denied::Stale => strings.has(Lack::Stale),
        Denied::LeftOver => strings.has(Lack::LeftOver),
        Denied::Nothing => false,
    });
    Ok(if fails { Exit::Failed } else { Exit::Fine })
}

/// The deck's translations that the call is about.
fn chosen<'a>(args: &StringsArgs, deck: &'a Script) -> Result<Vec<&'a Translated>, Refusal> {
    let codes: Vec<_> = deck.translations.iter().map(|it| &*it.code).collect();
    let hint = match codes.is_empty() {
        true => "add one, as in `languages: {source: en, translations: {fr: fr.po}}`".into(),
        false => format!("it has {}", codes.join(", ")),
    };
    let is_gate = args.deny.iter().any(|it| !matches!(it, Denied::Nothing));
    match &args.language {
        Some(code) => deck.translation(code).map(|it| vec![it]).ok_or_else(|| {
            Refusal::new(format!("the deck has no translation called `{code}`"), &hint)
        }),
        // A gate with nothing to look at must not pass.
        None if codes.is_empty() && (args.update || is_gate) => {
            Err(Refusal::new("the deck names no translation", &hint))
        }
        None => Ok(deck.translations.iter().collect()),
    }
}

/// What a file already holds comes first, so that exporting can never overwrite anybody's work.
fn exported<'a>(
    file: &'a Path,
    code: Option<&'a str>,
    deck: &Script,
) -> Result<(Option<&'a str>, &'a Path, Catalog), Refusal> {
    if Format::of(file).is_none() {
        let message = format!("`{}` does not say which format to write", file.display());
        return Err(Refusal::new(message, "end its name in .po, .pot or .csv"));
    }
    if let Some((message, hint)) = code.and_then(code_fault) {
        return Err(Refusal::new(message, hint));
    }
    if let Some(code) =
        code.filter(|code| is_same_language(code, deck.source().unwrap_or("source")))
    {
        let message = format!("`{code}` is the language that the deck is written in");
        return Err(Refusal::new(message, "name the language to translate into, or none"));
    }
    let declared = code.and_then(|code| deck.translation(code)).map(|it| &*it.path);
    let from = [file].into_iter().chain(declared).find(|path| path.exists());
    Ok((code, file, from.map(|from| Catalog::open(from, true)).transpose()?.unwrap_or_default()))
}
