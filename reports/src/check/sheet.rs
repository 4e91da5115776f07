//! A check, or a deck's refusal, in the one shape from which every CI format is written.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use storydeck_engine::Severity;
use storydeck_formats::LoadError;
use storydeck_sim::{Expectation, Level};

use super::words::{Tally, listed};
use super::{CheckReport, Judged, Place, Status, github, junit, markdown, names, sarif};

/// The most items of a list, and lines of a route, unless all are asked for.
const ITEMS: usize = 20;

/// A form of the report that a CI service reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// JUnit XML.
    Junit,
    /// SARIF 2.1.0.
    Sarif,
    /// The workflow commands of GitHub Actions.
    Github,
    /// Markdown, for a job's summary or a comment.
    Markdown,
}

#[derive(Default)]
pub(super) struct Sheet<'a> {
    pub(super) deck: &'a str,
    /// The deck could not be loaded, and the entries say why.
    pub(super) is_refused: bool,
    pub(super) is_verbose: bool,
    pub(super) entries: Vec<Entry>,
    pub(super) expectations: &'a [Expectation],
    pub(super) tallies: Vec<Tally>,
    /// How far the search went.
    pub(super) reach: Option<String>,
    /// What is to be said of the baseline's unused entries.
    pub(super) stale: Option<String>,
    /// The verdict, which holds none of the writer's words.
    pub(super) closing: String,
}

/// One finding, or one fault of a deck that was refused.
pub(super) struct Entry {
    pub(super) name: String,
    pub(super) level: Level,
    pub(super) status: Status,
    pub(super) subject: String,
    /// Counts from 1 among the entries of the same name and subject.
    pub(super) nth: usize,
    pub(super) message: String,
    pub(super) place: Place,
    /// Each with its label.
    pub(super) details: Vec<(&'static str, String)>,
}

/// The label of the one detail that is a command.
pub(super) const REPLAY: &str = "replay";

impl Format {
    /// Writes why the deck at the path `deck` could not be loaded.
    pub fn write_refusal(self, error: &LoadError, deck: &str, to: impl Write) -> io::Result<()> {
        let entry = |name: &str, is_error, message: &str, hint: &str, span| Entry {
            name: name.into(),
            level: if is_error { Level::Error } else { Level::Warning },
            status: if is_error { Status::Fails } else { Status::Passes },
            subject: message.into(),
            nth: 1,
            message: message.into(),
            place: Place::of(span, error.sources(), deck),
            details: (!hint.is_empty()).then(|| ("next step", hint.into())).into_iter().collect(),
        };
        let placed = error.diagnostics().iter().map(|it| {
            entry(it.code, it.severity == Severity::Error, &it.message, &it.hint, Some(it.span))
        });
        let unplaced = error.without_place();
        let unplaced =
            unplaced.map(|(message, hint)| entry("unreadable", true, message, hint, None));
        let mut entries: Vec<_> = placed.chain(unplaced).collect();
        entries.sort_by_key(|entry| entry.level);
        let closing = "The deck could not be loaded, so it was not checked.".into();
        self.write(Sheet { deck, is_refused: true, entries, closing, ..Sheet::default() }, to)
    }

    fn write(self, mut sheet: Sheet<'_>, to: impl Write) -> io::Result<()> {
        let mut seen = BTreeMap::new();
        for entry in &mut sheet.entries {
            let key = (entry.name.clone(), entry.subject.clone());
            entry.nth = *seen.entry(key).and_modify(|it| *it += 1).or_insert(1);
        }
        let mut to = BufWriter::new(to);
        match self {
            Self::Junit => junit::write(&sheet, &mut to),
            Self::Sarif => sarif::write(&sheet, &mut to),
            Self::Github => github::write(&sheet, &mut to),
            Self::Markdown => markdown::write(&sheet, &mut to),
        }?;
        to.flush()
    }
}

impl CheckReport<'_> {
    /// Writes the findings in a form that a CI service reads.
    pub fn write_as(&self, format: Format, to: impl Write) -> io::Result<()> {
        let most = if self.call.is_verbose { usize::MAX } else { ITEMS };
        let mut entries: Vec<_> = self.findings.iter().map(|it| self.entry(it, most)).collect();
        // A service may show only the first few.
        entries.sort_by_key(|entry| entry.status != Status::Fails);
        let sheet = Sheet {
            deck: &self.call.deck,
            is_refused: false,
            is_verbose: self.call.is_verbose,
            entries,
            expectations: &self.checked.expectations,
            tallies: self.tallies(),
            reach: Some(self.reach().into()),
            stale: self.stale_note(most),
            closing: self.closing(),
        };
        format.write(sheet, to)
    }

    fn entry(&self, judged: &Judged<'_>, most: usize) -> Entry {
        let finding = judged.finding;
        let mut details: Vec<_> =
            finding.evidence.iter().map(|it| ("evidence", it.clone())).collect();
        let mut add = |label, text: Option<String>| {
            details.extend(text.filter(|text| !text.is_empty()).map(|text| (label, text)));
        };
        let consequences = finding.consequences.iter().map(|&it| self.named(it));
        add(self.fate(judged), Some(listed(consequences, most)));
        add("rate", judged.rate());
        add("route", finding.route.as_ref().map(|it| self.route_lines(it, most).join("; ")));
        add(REPLAY, finding.run.map(|run| self.replay(run)));
        add("new", judged.growth(most));
        add("denied", judged.denial().map(Into::into));
        add("next step", Some(finding.next_step.clone()));
        add("manual", names::page(&judged.name));
        Entry {
            name: judged.name.clone(),
            level: finding.level,
            status: judged.status.clone(),
            subject: finding.subject.clone(),
            nth: 1,
            message: finding.message.clone(),
            place: self.place(finding.span),
            details,
        }
    }
}

impl Entry {
    /// A service goes by the level alone, so whatever fails the check is an error to it.
    pub(super) fn weight(&self) -> Level {
        if self.status == Status::Fails { Level::Error } else { self.level }
    }

    /// The message and then each detail, a line each, with `clean` applied to every line.
    pub(super) fn text(&self, clean: impl Fn(&str) -> String) -> String {
        let details =
            self.details.iter().map(|(label, text)| format!("\n{label}: {}", clean(text)));
        clean(&self.message) + &details.collect::<String>()
    }

    /// The same with any cell, for a service that knows only lines.
    pub(super) fn placed_text(&self, clean: impl Fn(&str) -> String) -> String {
        let cell = self.place.cell.as_ref().map(|cell| format!("\nCell: {}", clean(cell)));
        self.text(clean) + &cell.unwrap_or_default()
    }
}

impl Place {
    /// The line, or the cell of a spreadsheet.
    pub(super) fn within(&self) -> String {
        self.cell.clone().unwrap_or_else(|| self.line.to_string())
    }

    /// The path as a service wants it: from the working folder where it can be, and with `/`.
    pub(super) fn portable(&self) -> String {
        let path = std::path::Path::new(&self.file);
        let here = std::env::current_dir().unwrap_or_default();
        let within = path.strip_prefix(&here).or_else(|_| path.strip_prefix(".")).unwrap_or(path);
        match within.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/") {
            empty if empty.is_empty() => ".".into(),
            path => path,
        }
    }
}
