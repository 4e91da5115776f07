//! Drives the real binary, as a designer or a CI job does.

mod card_pages;
mod check;
mod codegen;
mod compare;
mod compile;
mod convert;
mod counting;
mod decks;
mod documents;
mod draw;
mod exact_odds;
mod export;
mod folders;
mod graph;
mod hands;
mod json;
mod limits;
mod manual;
mod measures;
mod mishaps;
mod new;
mod not_understood;
mod page;
mod play;
mod players;
mod promised;
mod replay;
mod serve;
mod settings;
mod shards;
mod status;
mod story;
mod streams;
mod strings;
mod summary;
mod sweep;
mod tables;
mod tune;
mod turns;
mod twine;
mod watch;
mod why;
mod world;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const EXAMPLE: &str = "decks/moving-house.yaml";
const CORNERS: &str = "formats/tests/dendry/corners";

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The binary, ready to run in `folder` with the words of `line`.
fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_storydeck"));
    command.current_dir(folder).args(line.split_whitespace());
    for setting in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "GITHUB_ACTIONS"] {
        command.env_remove(setting);
    }
    command
}

fn in_repository(line: &str) -> Ran {
    Ran::of(&mut command(repository(), line))
}

/// A scratch folder to run in.
struct Desk(TempDir);

/// A desk that holds `deck.yaml`.
fn deck(yaml: &str) -> Desk {
    Desk::new().with("deck.yaml", yaml)
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        command(self.0.path(), line)
    }

    fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    fn sim(&self, flags: &str) -> Ran {
        self.run(&format!("sim deck.yaml {flags}"))
    }

    fn draw(&self, flags: &str) -> Ran {
        self.run(&format!("draw deck.yaml {flags}"))
    }
}

#[derive(Debug)]
struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    /// The document of a call that went well.
    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.exits(0).out).unwrap()
    }
}

/// The item of a list that has this id.
#[track_caller]
fn item<'a>(list: &'a Value, id: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["id"] == id).expect(id)
}

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &Value, wanted: f64, margin: f64) {
    assert!((found.as_f64().unwrap() - wanted).abs() <= margin, "{found}, not {wanted} ± {margin}");
}

/// Line breaks and padding do not count.
#[track_caller]
fn assert_says(text: &str, phrase: &str) {
    let words: Vec<_> = text.split_whitespace().collect();
    assert!(words.join(" ").contains(phrase), "no {phrase:?} in:\n{text}");
}
