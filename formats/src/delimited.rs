//! Reads and writes CSV and its kin, for every reader that meets a spreadsheet's text.
//!
//! The text has been through [`decode`](crate::decode::decode). The separator is whichever one
//! makes a header of some early row, so the caller says only what its header looks like.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use storydeck_engine::{Diagnostic, Span};

use crate::Source;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows may stand above the header.
pub(crate) const MAX_ABOVE: usize = 50;
/// The hint for a row that has fallen apart.
pub(crate) const QUOTES: &str = "put the whole cell between quotes and double each quote within it, or save the file from a spreadsheet";

/// How a file is laid out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub(crate) separator: u8,
    /// How many rows stand above the header.
    pub(crate) above: usize,
}

/// A cell, without its quotes or the apostrophe that [`write_row`] puts before a formula.
#[derive(Debug, Default)]
pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) span: Span,
    /// Rising pairs of a byte of `text` and a byte of the file. Between pairs, both advance together.
    pub(crate) places: Vec<(usize, usize)>,
}

impl Cell {
    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

impl Layout {
    /// Finds the first row that `is_header` accepts, given its cells [`folded`]. Of the separators
    /// that make it one, takes the one that gives it most cells.
    pub(crate) fn find(text: &str, is_header: impl Fn(&[String]) -> bool) -> Option<Self> {
        let found = SEPARATORS.into_iter().filter_map(|separator| {
            let mut early = records(text, separator).take(MAX_ABOVE + 1).enumerate();
            let (above, (start, row)) =
                early.find(|(_, (_, row))| is_header(&Vec::from_iter(row.iter().map(folded))))?;
            Some(((start, Reverse(row.len())), Self { separator, above }))
        });
        found.min_by_key(|it| it.0).map(|it| it.1)
    }

    /// Every row but empty lines, from the top of the file. Each has at least one cell.
    pub(crate) fn rows(
        self,
        file: Source<'_>,
    ) -> impl Iterator<Item = Result<Vec<Cell>, Box<Diagnostic>>> {
        records(file.text, self.separator).map(move |(start, row)| cells(file, start, &row))
    }
}

/// A column's name, however it is spelt.
pub(crate) fn folded(name: &str) -> String {
    name.replace(['_', '-'], " ").split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Each row, after the byte at which it begins.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    // Text in memory, in rows of any length, leaves the parser no way to fail.
    reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok).map(|row| {
        let after_last = row.position().map_or(0, |at| at.byte() as usize);
        (text.len() - text[after_last..].trim_start_matches(['\r', '\n']).len(), row)
    })
}

/// Finds each cell in the file. The parser forgives a stray quote, and would lose words by it.
fn cells(
    file: Source<'_>,
    mut at: usize,
    row: &StringRecord,
) -> Result<Vec<Cell>, Box<Diagnostic>> {
    let mut cells = Vec::with_capacity(row.len());
    for cell in row {
        let rest = file.text.get(at..).unwrap_or_default();
        let is_quoted = rest.starts_with('"');
        let written = if is_quoted { quoted(cell) } else { cell.into() };
        if !rest.starts_with(&written) {
            let span = Span::new(file.number, at..at + 1);
            let message = "this quote is not closed where its cell ends";
            return Err(Box::new(Diagnostic::error("syntax", span, message, QUOTES)));
        }
        let is_guarded = cell.starts_with('\'') && is_live(cell);
        let mut from = at + usize::from(is_quoted) + usize::from(is_guarded);
        let (mut text, mut places) = (String::new(), vec![(0, from)]);
        for c in cell.chars().skip(is_guarded.into()) {
            let is_doubled = is_quoted && c == '"';
            from += c.len_utf8() + usize::from(is_doubled);
            text.extend((c != '\r').then_some(c));
            places.extend((is_doubled || c == '\r').then_some((text.len(), from)));
        }
        cells.push(Cell { text, span: Span::new(file.number, at..at + written.len()), places });
        at += written.len() + 1;
    }
    Ok(cells)
}

/// Adds a row to `file`, in which no spreadsheet will find a formula.
pub(crate) fn write_row<'a>(
    file: &mut String,
    separator: u8,
    cells: impl IntoIterator<Item = &'a str>,
) {
    for (at, cell) in cells.into_iter().enumerate() {
        file.extend((at > 0).then_some(char::from(separator)));
        let is_number = cell.strip_prefix('-').is_some_and(|digits| {
            digits.starts_with(|c: char| c.is_ascii_digit()) && digits.parse::<f64>().is_ok()
        });
        let cell = format!("{}{cell}", if is_live(cell) && !is_number { "'" } else { "" });
        // A spreadsheet may split at any separator, whichever one the file uses.
        let splits = cell.bytes().any(|it| SEPARATORS.contains(&it) || b"\"\r\n".contains(&it));
        *file += &if splits { quoted(&cell) } else { cell };
    }
    *file += "\r\n";
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

/// Whether a spreadsheet would run the cell as a formula, but for any apostrophes before it. Such
/// a cell gains one when it is written and loses one when it is read.
fn is_live(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r'])
}
