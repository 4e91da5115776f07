//! `storydeck new`: starts a small deck, with its schema and a CI job.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use storydeck_formats::internal::printable;
use storydeck_reports::{Draft, ReportError, command_line};

use crate::exit::{Exit, Refusal, print};

const DECK: &str = "story.yaml";
/// The first line of the deck names it too.
const SCHEMA: &str = "storydeck.schema.json";

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  storydeck new my-story               make that folder, with story.yaml in it
  storydeck new --ci gitlab            start in this folder, with a job for GitLab
  storydeck new quests.yaml --ci none  name the deck yourself, and write no job")]
pub struct NewArgs {
    /// The folder to start in, or the name of the deck if it ends in .yaml
    #[arg(default_value = ".")]
    path: PathBuf,

    /// Who is to run `storydeck check` on every push
    #[arg(long, value_enum, default_value = "github", ignore_case = true)]
    ci: Ci,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Ci {
    Github,
    Gitlab,
    None,
}

/// A file to write.
struct Part {
    path: PathBuf,
    text: String,
    purpose: &'static str,
    /// What to do if another file is in its place.
    way_out: &'static str,
}

pub fn run(args: &NewArgs) -> Result<Exit, Refusal> {
    let parts = parts(args)?;
    let deck = parts[0].path.display().to_string();
    let mut wanted = Vec::new();
    for (nth, part) in parts.into_iter().enumerate() {
        if part.path.symlink_metadata().is_err() {
            wanted.push(part);
        } else if nth == 0 || !is_there_already(&part) {
            let path = part.path.display();
            return Err(Refusal::new(
                format!("`{path}` exists, so nothing was written"),
                part.way_out,
            ));
        }
    }
    write_all(&wanted)?;

    let path = |part: &Part| printable(&part.path.display().to_string()).to_string();
    let width = wanted.iter().map(|part| path(part).chars().count()).max().unwrap_or(0);
    let listed = wanted.iter().map(|part| format!("  {:width$}  {}\n", path(part), part.purpose));
    let mut text = format!("Wrote\n{}", listed.collect::<String>());
    text += "\nTry\n";
    for (name, words) in [("sim", &[][..]), ("replay", &["--run", "0"]), ("check", &[])] {
        text += &format!("  {}\n", printable(&command_line(name, &deck, words)));
    }
    if !matches!(args.ci, Ci::None) {
        text += "\nThe job builds storydeck from tools/storydeck, so put its source there, such as with\n\
                 `git submodule add`.\n";
    }
    print(&text).map(|()| Exit::Fine)
}

/// The deck first.
fn parts(args: &NewArgs) -> Result<Vec<Part>, Refusal> {
    let (folder, name) = place(&args.path)?;
    let part = |name: &str, text: &str, purpose, way_out| Part {
        path: folder.join(name),
        text: text.into(),
        purpose,
        way_out,
    };
    let job = |file, text: &str| {
        let text = text.replace(" story/", &format!(" ./{name}"));
        part(file, &text, "checks it on every push", "leave the job out with `--ci none`")
    };
    let mut parts = vec![
        part(
            name,
            include_str!("new/story.yaml"),
            "a small deck to write over",
            "name a new folder, or another deck, as in `storydeck new second.yaml`",
        ),
        part(
            SCHEMA,
            &storydeck_formats::schema(),
            "lets editors complete its keys",
            "name a new folder, or bring that file up to date with `storydeck schema`",
        ),
    ];
    parts.extend(match args.ci {
        Ci::Github => Some(job(".github/workflows/storydeck.yml", include_str!("new/github.yml"))),
        Ci::Gitlab => Some(job(".gitlab-ci.yml", include_str!("new/gitlab.yml"))),
        Ci::None => None,
    });
    Ok(parts)
}

/// The folder, and the deck's name in it.
fn place(path: &Path) -> Result<(&Path, &str), Refusal> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*extension {
        _ if path == Path::new(".") => Ok((Path::new(""), DECK)),
        _ if path.is_dir() => Ok((path, DECK)),
        "yaml" | "yml" => {
            // It is written into the job's commands.
            let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            let name = path.file_name().and_then(|name| name.to_str());
            let name = name.filter(|name| name.chars().all(is_plain)).ok_or_else(|| {
                let hint = "use only letters, digits, `-`, `_` and `.`, as in `salt-road.yaml`";
                Refusal::new("a CI job could not name this deck", hint)
            })?;
            Ok((path.parent().unwrap_or(Path::new("")), name))
        }
        "json" | "csv" | "tsv" | "xlsx" | "ods" | "tw" | "twee" | "html" | "dry" => {
            let message = format!("a new deck is written as YAML, and not as .{extension}");
            Err(Refusal::new(message, "name a folder, or a file that ends in .yaml"))
        }
        _ if path.exists() => {
            let message = format!("`{}` is a file, so nothing was written", path.display());
            Err(Refusal::new(message, "name a folder, or a new file that ends in .yaml"))
        }
        _ => Ok((path, DECK)),
    }
}

/// As when a second deck is started beside the first.
fn is_there_already(part: &Part) -> bool {
    let fits = |file: fs::Metadata| file.is_file() && file.len() == part.text.len() as u64;
    fs::metadata(&part.path).is_ok_and(fits)
        && fs::read(&part.path).is_ok_and(|bytes| bytes == part.text.as_bytes())
}

/// No file appears until all are ready.
fn write_all(parts: &[Part]) -> Result<(), Refusal> {
    let draft = |part: &Part| {
        let folder = part.path.parent().map_or(Ok(()), fs::create_dir_all);
        folder.map_err(|error| ReportError::Write(part.path.clone(), error))?;
        Draft::new(&part.path, |file| file.write_all(part.text.as_bytes()))
    };
    let drafts: Result<Vec<_>, _> = parts.iter().map(draft).collect();
    // The deck comes last, so that a call that was killed can be made again.
    let written = drafts.and_then(|all| all.into_iter().rev().try_for_each(Draft::publish));
    written.map_err(|error| Refusal::new(error, "name a folder that you may write to"))
}
