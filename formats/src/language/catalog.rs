//! A translator's file, whichever its format.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;
use storydeck_engine::{Diagnostic, Span};

use super::{po, sheet};
use crate::load::Loader;
use crate::printable::shortened;
use crate::{LoadError, Source};

/// The forms that a translator's file takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// gettext's.
    Po,
    /// For spreadsheets.
    Csv,
}

impl Format {
    /// The format that a file's name implies.
    pub fn of(path: &Path) -> Option<Self> {
        match &*crate::files::extension(path) {
            "po" | "pot" => Some(Self::Po),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// All that a translator's file holds.
#[derive(Debug, Default)]
pub struct Catalog {
    pub(super) entries: Vec<Entry>,
    /// A PO file's first entry.
    pub(super) header: Option<Entry>,
    /// A sheet's rows above its header.
    pub(super) preamble: Vec<Vec<String>>,
    /// The names of a sheet's columns that are the translator's own.
    pub(super) columns: Option<Vec<String>>,
    /// What stands between a sheet's cells.
    pub(super) separator: Option<u8>,
}

/// One translation.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// That of its line.
    pub id: String,
    /// The words that it stands for.
    pub source: String,
    /// What the translator wrote.
    pub text: String,
    /// The words that it was made from, if those were others.
    pub was: Option<String>,
    /// It is marked as needing another look.
    pub(super) is_marked: bool,
    /// The translator's comments, or their own cells.
    pub(super) notes: Vec<String>,
    /// Any other flags, or another status.
    pub(super) flags: Vec<String>,
    pub(super) span: Span,
    /// Rising pairs of a byte of `text` and a byte of the file. Between pairs, both advance together.
    pub(super) places: Vec<(usize, usize)>,
}

impl Entry {
    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether dropping it would lose anything that a translator wrote.
    pub(super) fn holds_work(&self) -> bool {
        !self.is_blank() || self.notes.iter().any(|note| !note.trim().is_empty())
    }

    /// What it must share with a line. Spreadsheets trim cells.
    pub(super) fn key(&self) -> (&str, &str) {
        (self.id.trim(), self.source.trim())
    }

    /// Where these bytes of its text stand in the file.
    pub(super) fn place(&self, bytes: Range<usize>) -> Span {
        let in_file = |at: usize| {
            let pair = self.places[..self.places.partition_point(|pair| pair.0 <= at)].last();
            pair.map_or(self.span.start as usize, |&(text, file)| file + at - text)
        };
        let start = in_file(bytes.start);
        let end = if bytes.is_empty() { start } else { in_file(bytes.end - 1) + 1 };
        Span::new(self.span.source, start..end)
    }
}

/// Why a file cannot be read on.
pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

pub(super) fn fault<T>(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Read<T> {
    Err(Box::new(Diagnostic::error("syntax", span, message, hint)))
}

impl Catalog {
    /// Reads a file. One that `is_to_be_written` again must be in a Unicode encoding, since a wrong
    /// guess at another would be made for good.
    pub fn open(path: &Path, is_to_be_written: bool) -> Result<Self, LoadError> {
        let mut loader = Loader::default();
        let catalog = loader.catalog(path, None)?;
        for guess in loader.diagnostics.iter_mut().filter(|it| it.code == "encoding") {
            if is_to_be_written {
                let message =
                    "this file is not in UTF-8, so writing it again could spoil its letters";
                let hint = "save it as UTF-8 (in a spreadsheet, as \"CSV UTF-8\"), and try again";
                *guess = Diagnostic::error("encoding", guess.span, message, hint);
            }
        }
        loader.unless_refused(catalog)
    }

    pub(crate) fn read(file: Source<'_>, format: Format, faults: &mut Vec<Diagnostic>) -> Self {
        let read = match format {
            // A file that has only just been made is a translation yet to be begun.
            _ if file.text.trim().is_empty() => Ok(Self::default()),
            Format::Po => po::read(file),
            Format::Csv => sheet::read(file),
        };
        let mut catalog = read.unwrap_or_else(|fault| {
            faults.push(*fault);
            Self::default()
        });
        catalog.join_repeats(faults);
        catalog
    }

    /// A row that was pasted twice is one entry, unless the two disagree.
    fn join_repeats(&mut self, faults: &mut Vec<Diagnostic>) {
        let (mut entries, mut places) = (Vec::<Entry>::new(), FxHashMap::default());
        for entry in std::mem::take(&mut self.entries) {
            let key = (entry.key().0.to_owned(), entry.key().1.to_owned());
            let place = *places.entry(key).or_insert(entries.len());
            match entries.get_mut(place) {
                None => entries.push(entry),
                Some(first) if !first.holds_work() => *first = entry,
                Some(_) if !entry.holds_work() => {}
                Some(first) if first.text == entry.text && first.notes == entry.notes => {
                    first.is_marked |= entry.is_marked
                }
                Some(first) => {
                    let message = format!("`{}` is translated twice", shortened(&entry.id, 200));
                    let error = Diagnostic::error("repeated-id", entry.span, message, "keep one");
                    faults.push(error.see(first.span, "the first is here"));
                }
            }
        }
        self.entries = entries;
    }
}
