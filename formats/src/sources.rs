//! The text of a deck's files, kept so that a span can be named and shown.

mod extent;
mod outline;

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

use storydeck_engine::{Deck, Diagnostic, Span};

use crate::Source;
use crate::printable::printable;
use crate::sheet::Sheet;
use outline::Outline;

/// The files that a deck was read from. A compiled deck has their names and lines, but no text.
#[derive(Clone, Default)]
pub struct Sources {
    files: Vec<File>,
    /// Where each card is written, if these came in a shard and hold a spreadsheet, which cannot be read again.
    extents: Option<Vec<Option<Span>>>,
}

/// A place in a file. It is displayed as `file:line`, or in a spreadsheet as `file:cell`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The file's path, beginning with the path that the deck was loaded by. A compiled deck gives
    /// it from the folder of its source.
    pub file: String,
    /// The line, or the row of a workbook, counted from 1.
    pub line: usize,
    /// The character within the line, or the column of a spreadsheet, counted from 1.
    /// A compiled deck counts bytes for characters.
    pub column: usize,
    /// In a spreadsheet, the cell: `D7`, or in a workbook `cards!D7`.
    pub cell: Option<String>,
}

impl Sources {
    /// Where `span` begins, or `None` if it lies in none of these files.
    pub fn locate(&self, span: Span) -> Option<Position> {
        let file = self.file(span)?;
        let at = match file.outline {
            Some(_) => span.start as usize,
            None => file.text.floor_char_boundary(span.start as usize),
        };
        let path = file.path.display().to_string();
        if let Some((cell, name)) = file.sheet.as_ref().map(|sheet| sheet.cell_at(at)) {
            let (line, column) = (cell.line as usize + 1, cell.column as usize + 1);
            return Some(Position { file: path, line, column, cell: Some(name) });
        }
        let (line, bytes) = file.line_at(at);
        let column = file.chars_before(at) - file.chars_before(bytes.start) + 1;
        Some(Position { file: path, line, column, cell: None })
    }

    /// A fault as a person reads it: the message, the file and line, the marked source and the
    /// hint. It does not end in a line break, and holds escape codes only with `colour`.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        crate::render::diagnostic(self, diagnostic, colour)
    }

    /// Each card of `deck` as it is written, from end to end. This reads the files again, so ask once.
    #[doc(hidden)]
    pub fn cards(&self, deck: &Deck) -> Vec<Option<(Span, &str)>> {
        if let Some(extents) = self.extents.as_ref().filter(|it| it.len() == deck.cards().len()) {
            let text = |it: Span| self.file(it)?.text.get(it.start as usize..it.end as usize);
            return extents.iter().map(|&it| it.zip(it.and_then(text))).collect();
        }
        let written = deck.cards().filter(|card| card.chapter().is_none());
        let mut spans: Vec<_> = written.map(|card| (card.span(), card.id().index())).collect();
        spans.sort_unstable();
        let (files, mut found) = (Vec::from_iter(self.iter()), vec![None; deck.cards().len()]);
        spans.retain(|&(span, _)| self.file(span).is_some_and(|file| file.outline.is_none()));
        for cards in spans.chunk_by(|a, b| a.0.source == b.0.source) {
            let file = files[cards[0].0.source as usize];
            let start = |(span, _): &(Span, _)| file.text.floor_char_boundary(span.start as usize);
            let ids: Vec<_> = cards.iter().map(start).collect();
            for (&(_, card), bytes) in cards.iter().zip(extent::of_cards(file, &ids)) {
                found[card] = Some((Span::new(file.number, bytes.clone()), &file.text[bytes]));
            }
        }
        found
    }

    /// The path and the text of each file. A workbook comes once for each of its sheets.
    #[doc(hidden)]
    pub fn texts(&self) -> impl Iterator<Item = (&std::path::Path, &str)> {
        self.files.iter().map(|file| (&*file.path, &*file.text))
    }

    /// Adds a file, and gives the number that its spans carry.
    pub(crate) fn add(&mut self, path: PathBuf, text: String) -> u32 {
        self.files.push(File { path, text, sheet: None, outline: None, index: OnceLock::new() });
        self.files.len() as u32 - 1
    }

    pub(crate) fn add_sheet(&mut self, path: PathBuf, text: String, sheet: Sheet) {
        self.files.push(File {
            path,
            text,
            sheet: Some(sheet),
            outline: None,
            index: OnceLock::new(),
        });
    }

    pub(crate) fn truncate(&mut self, files: usize) {
        self.files.truncate(files);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Source<'_>> {
        (0..).zip(&self.files).map(|(number, File { path, text, sheet, .. })| Source {
            number,
            path,
            text,
            sheet: sheet.as_ref(),
        })
    }

    /// The text of the line on which `span` begins, and the part of it that `span` covers.
    pub(crate) fn line(&self, span: Span) -> Option<(&str, Range<usize>)> {
        let file = self.file(span)?;
        if file.outline.is_some() {
            return Some(("", 0..0));
        }
        let start = file.text.floor_char_boundary(span.start as usize);
        let (_, bytes) = file.line_at(start);
        let line = file.text[bytes.clone()].trim_end_matches(['\n', '\r']);
        let within = |at: usize| line.floor_char_boundary(at - bytes.start);
        Some((line, within(start)..within(start.max(span.end as usize))))
    }

    fn file(&self, span: Span) -> Option<&File> {
        let length = |file: &File| file.outline.as_ref().map_or(file.text.len(), |it| it.length);
        self.files.get(span.source as usize).filter(|file| span.start as usize <= length(file))
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files.iter().map(|file| &file.path)).finish()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cell {
            Some(cell) => write!(f, "{}:{}", printable(&self.file), printable(cell)),
            None => write!(f, "{}:{}", printable(&self.file), self.line),
        }
    }
}

#[derive(Clone)]
struct File {
    path: PathBuf,
    text: String,
    sheet: Option<Sheet>,
    /// Stands for the text, in a compiled deck.
    outline: Option<Outline>,
    /// Built on first use, since most loads never ask where anything is.
    index: OnceLock<Index>,
}

#[derive(Clone)]
struct Index {
    line_starts: Vec<u32>,
    /// The characters before each block, so that a column is quick to find in a huge line.
    chars: Vec<u32>,
}

const BLOCK: usize = 256;

impl File {
    /// The number and the bytes of the line that holds byte `at`.
    fn line_at(&self, at: usize) -> (usize, Range<usize>) {
        let starts = &self.index().line_starts;
        let line = starts.partition_point(|&start| start as usize <= at);
        let end = starts.get(line).map_or(self.text.len(), |&end| end as usize);
        (line, starts[line - 1] as usize..end)
    }

    fn chars_before(&self, at: usize) -> usize {
        if self.outline.is_some() {
            return at;
        }
        let rest = &self.text.as_bytes()[at - at % BLOCK..at];
        self.index().chars[at / BLOCK] as usize + count_chars(rest)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            if let Some(outline) = &self.outline {
                return Index { line_starts: outline.line_starts(), chars: Vec::new() };
            }
            let breaks = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            let totals = self.text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
                *total += count_chars(block) as u32;
                Some(*total)
            });
            Index {
                line_starts: std::iter::once(0).chain(breaks).collect(),
                chars: std::iter::once(0).chain(totals).collect(),
            }
        })
    }
}

/// Blocks may split a character, so this counts the bytes that begin one.
fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}
