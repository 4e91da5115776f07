//! Says how far a deck's translations have come, and writes translators' files.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use storydeck_formats::Loaded;
use storydeck_formats::internal::{Catalog, Entry, Format, Line, Script, Standing};

use crate::figures::{count, whole};
use crate::layout::{BAD, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen, shortened};
use crate::{ReportError, json, write_whole};

/// How many lines of each list are shown, unless all are asked for.
const MOST_LISTED: usize = 10;

/// A deck's lines, and how each language stands.
#[derive(Debug, Serialize)]
pub struct Strings<'a> {
    storydeck: &'static str,
    version: u32,
    source: Option<&'a str>,
    words: u64,
    languages: Vec<Language>,
    lines: Vec<Listed>,
    #[serde(skip)]
    loaded: &'a Loaded,
    #[serde(skip)]
    script: &'a Script,
}

/// What can be wrong with a line in one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// It has no translation.
    Missing,
    /// Its translation must be looked at again.
    Stale,
    /// The translation's line has gone from the deck.
    LeftOver,
}

#[derive(Debug, Serialize)]
struct Language {
    code: Option<String>,
    file: String,
    /// Whether the file was changed.
    written: bool,
    translated: u64,
    missing: Vec<Listed>,
    stale: Vec<Listed>,
    left_over: Vec<Listed>,
}

#[derive(Debug, Default, Serialize)]
struct Listed {
    id: String,
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    speaker: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    context: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    old_source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl Language {
    fn list(&self, lack: Lack) -> &[Listed] {
        match lack {
            Lack::Missing => &self.missing,
            Lack::Stale => &self.stale,
            Lack::LeftOver => &self.left_over,
        }
    }
}

impl<'a> Strings<'a> {
    /// The lines of `script`, which came with `loaded`, and as yet no language.
    pub fn new(loaded: &'a Loaded, script: &'a Script) -> Self {
        let words = script.lines.iter().map(|line| line.source.split_whitespace().count() as u64);
        Self {
            storydeck: "strings",
            version: json::VERSION,
            source: script.source(),
            words: words.sum(),
            languages: Vec::new(),
            lines: script.lines.iter().map(|line| listed(loaded, line)).collect(),
            loaded,
            script,
        }
    }

    /// Adds a language whose translations are `catalog`. With a `format`, writes them to `file`,
    /// fitted to the deck.
    pub fn add(
        &mut self,
        code: Option<&str>,
        file: &Path,
        catalog: &Catalog,
        format: Option<Format>,
    ) -> Result<(), ReportError> {
        let merged = catalog.merged(&self.script.lines);
        let text = format.map(|format| {
            let locale = code.unwrap_or_default().replace('-', "_");
            let title = self.loaded.deck().title().unwrap_or("deck");
            let source = self.source.map(|code| ("X-Source-Language", code));
            let about = [("Project-Id-Version", title), ("Language", &locale)];
            merged.text(format, &Vec::from_iter(about.into_iter().chain(source)), &|it| {
                self.place(it)
            })
        });
        let text =
            text.filter(|text| std::fs::read(file).map_or(true, |old| old != text.as_bytes()));
        if let Some(text) = &text {
            let folder = std::fs::create_dir_all(file.parent().unwrap_or(file));
            folder.map_err(|error| ReportError::Write(file.into(), error))?;
            write_whole(file, text.as_bytes())?;
        }
        let with = |entry: &Entry, listed| Listed {
            translation: Some(entry.text.clone()).filter(|text| !text.is_empty()),
            old_source: entry.was.clone(),
            ..listed
        };
        let standing = |wanted| merged.lines.iter().filter(move |it| it.1.standing() == wanted);
        let list = |wanted| {
            standing(wanted).map(|(line, it)| with(it, listed(self.loaded, line))).collect()
        };
        let left_over = merged.left_over.iter().map(|entry| {
            let (id, source) = (entry.id.clone(), entry.source.clone());
            with(entry, Listed { id, source, ..Listed::default() })
        });
        self.languages.push(Language {
            code: code.map(String::from),
            file: file.display().to_string(),
            written: text.is_some(),
            translated: standing(Standing::Translated).count() as u64,
            missing: list(Standing::Missing),
            stale: list(Standing::Stale),
            left_over: left_over.collect(),
        });
        Ok(())
    }

    /// Whether any line of any language has this wrong with it.
    pub fn has(&self, lack: Lack) -> bool {
        self.languages.iter().any(|language| !language.list(lack).is_empty())
    }

    /// Writes it all as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        json::write(to, self)
    }

    /// Each language's counts, and if it `lists` what they count: the first few, or `all`.
    pub fn summary(&self, lists: bool, all: bool) -> String {
        let (mut screen, lines) = (Screen::default(), self.lines.len() as u64);
        let source = self.source.map_or(String::new(), |code| format!(" in {code}"));
        let size = format!("{} and {}{source}", count(lines, "line"), count(self.words, "word"));
        screen.put(BOLD, &size).end();
        let lacks =
            [(Lack::Stale, "stale"), (Lack::Missing, "missing"), (Lack::LeftOver, "left over")];
        for language in &self.languages {
            let found = lacks.map(|(lack, word)| (language.list(lack), word));
            let found = found.iter().filter(|(list, _)| !list.is_empty());
            let mut counts =
                format!("{} of {} translated", whole(language.translated), whole(lines));
            counts.extend(
                found.clone().map(|(list, word)| format!(", {} {word}", whole(list.len() as u64))),
            );
            let (style, mark) = match language.translated == lines {
                true => (GOOD, "✓"),
                false if lists => (BAD, "✗"),
                false => (DOUBTFUL, "!"),
            };
            screen.end().put(style, mark).gap(1);
            language.code.iter().for_each(|code| _ = screen.put(BOLD, code).gap(2));
            screen.put(PLAIN, &counts).end().gap(2);
            screen
                .put(DIM, if language.written { "wrote " } else { "" })
                .put(DIM, &language.file)
                .end();
            for (list, word) in found.filter(|_| lists) {
                let shown = if all { list.len() } else { list.len().min(MOST_LISTED) };
                screen.end();
                list[..shown].iter().for_each(|it| show(&mut screen, word, it));
                if shown < list.len() {
                    let more = whole((list.len() - shown) as u64);
                    screen
                        .gap(2)
                        .put(DIM, &format!("and {more} more, which `--verbose` lists"))
                        .end();
                }
            }
        }
        let hint = if self.languages.is_empty() {
            "The deck names no translation. To begin one, add this to it and run again with `--update`:\n\
             languages: {source: en, translations: {fr: fr.po}}"
        } else if lists && (self.has(Lack::Missing) || self.has(Lack::Stale)) {
            "Players read missing and stale lines as the deck has them. `--update` puts them in the translator's file."
        } else {
            return screen.finish();
        };
        screen.end().prose(hint, 0);
        screen.finish()
    }

    /// Only the file's name, so that the result is the same from any folder.
    fn place(&self, line: &Line) -> String {
        self.loaded.sources().locate(line.span).map_or_else(String::new, |place| {
            let name = Path::new(&place.file).file_name().unwrap_or_default();
            format!("{}:{}", name.display(), place.line)
        })
    }
}

fn listed(loaded: &Loaded, line: &Line) -> Listed {
    let (file, number) = loaded.sources().locate(line.span).map(|it| (it.file, it.line)).unzip();
    Listed {
        id: line.id.clone(),
        source: line.source.clone(),
        speaker: line.speaker.clone(),
        context: Some(line.context.clone()),
        file,
        line: number,
        ..Listed::default()
    }
}

fn show(screen: &mut Screen, word: &str, line: &Listed) {
    screen.gap(2).left(DOUBTFUL, word, 11).put(PLAIN, &line.id).gap(2);
    if let Some((file, number)) = line.file.as_ref().zip(line.line) {
        screen.put(DIM, &format!("{file}:{number}"));
    }
    screen.end();
    let mut row = |label: &str, words: &str| {
        screen.gap(13).put(DIM, label).put(PLAIN, &shortened(words, 67 - label.len())).end();
    };
    match &line.old_source {
        Some(old) => {
            // Both begin just before the first difference, which may lie far into a long line.
            let same = old.bytes().zip(line.source.bytes()).take_while(|(a, b)| a == b).count();
            let from = old.floor_char_boundary(if same < 40 { 0 } else { same - 20 });
            let cut = if from > 0 { "…" } else { "" };
            for (label, words) in [("was  ", old), ("now  ", &line.source)] {
                let rest: String = words[from..].chars().take(58).collect();
                let more = if from + rest.len() < words.len() { "…" } else { "" };
                row(label, &format!("{cut}{rest}{more}"));
            }
        }
        None => row("", &line.source),
    }
}
