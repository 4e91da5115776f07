//! The cells of one sheet, whichever kind of file they came from.

use std::path::Path;

use storydeck_engine::{Diagnostic, Span};

use crate::LoadError;

/// The most cells that are not empty in one file.
pub(super) const MAX_CELLS: usize = 5_000_000;
/// The most rows that are not empty. More could be too many cards, which take 2 GB to count.
pub(super) const MAX_ROWS: usize = 4_000_000;
/// The most bytes in one file's cells. A workbook stores a text once, however many cells hold it.
pub(super) const MAX_TEXT: usize = 250_000_000;

#[derive(Debug, Default)]
pub(super) struct Grid {
    /// A file of text has none.
    pub(super) name: Option<String>,
    pub(super) is_hidden: bool,
    /// What stands between the cells of a file of text.
    pub(super) separator: Option<u8>,
    /// Those that hold something, from the top down.
    pub(super) rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    /// Counted from 0, as is `line`.
    pub(super) number: u32,
    pub(super) line: u32,
    /// In a file of text, how many cells it has, empty ones included.
    pub(super) width: u32,
    /// Those that hold something, from the left.
    pub(super) cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) column: u32,
    pub(super) text: String,
    pub(super) kind: Kind,
    /// The row in which it was written, if it is part of a merged cell that began above.
    pub(super) merged_from: Option<u32>,
    /// It is merged with the cells to its right.
    pub(super) is_wide: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "workbooks"), expect(dead_code))]
pub(super) enum Kind {
    Text,
    /// It is stored as a number, so its point is a decimal point.
    Number,
    Date,
    /// Such as `#REF!`.
    Error,
    /// A formula whose result was not saved.
    Formula,
    /// It begins with a quote that does not end it.
    Unclosed,
}

impl Cell {
    /// `None` if there is nothing to see in it.
    pub(super) fn new(column: u32, text: &str, kind: Kind) -> Option<Self> {
        let text = trimmed(text).replace("\r\n", "\n");
        let kind = if kind == Kind::Text && is_error(&text) { Kind::Error } else { kind };
        (!text.is_empty()).then_some(Self { column, text, kind, merged_from: None, is_wide: false })
    }
}

impl Row {
    pub(super) fn at(&self, column: u32) -> Option<&Cell> {
        let found = self.cells.binary_search_by_key(&column, |cell| cell.column);
        found.ok().map(|at| &self.cells[at])
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// What a failed formula leaves in a file of text.
fn is_error(text: &str) -> bool {
    const ERRORS: [&str; 14] = [
        "#REF!", "#NAME?", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
        "#CALC!", "#BEZUG!", "#WERT!", "#VALEUR!", "#NOM?",
    ];
    ERRORS.contains(&text) || text.strip_prefix("Err:5").is_some_and(|code| code.len() == 2)
}

/// Such as `D7`, from a row and a column that are counted from 0.
pub(super) fn cell_name(row: u32, column: u32) -> String {
    let (mut name, mut rest) = ((u64::from(row) + 1).to_string(), u64::from(column) + 1);
    while rest > 0 {
        name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
        rest = (rest - 1) / 26;
    }
    name
}

/// How much more one file may hold.
pub(super) struct Room<'a> {
    path: &'a Path,
    cells: usize,
    bytes: usize,
}

impl<'a> Room<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        Self { path, cells: MAX_CELLS, bytes: MAX_TEXT }
    }

    pub(super) fn take(&mut self, cells: usize, bytes: usize) -> Result<(), LoadError> {
        let left = self.cells.checked_sub(cells).ok_or("has more than 5,000,000 cells");
        let left = left.and_then(|cells| {
            Ok((cells, self.bytes.checked_sub(bytes).ok_or("holds more than 250 MB of text")?))
        });
        (self.cells, self.bytes) = left.map_err(|what| too_large(self.path, what))?;
        Ok(())
    }
}

pub(super) fn too_large(path: &Path, what: &str) -> LoadError {
    let hint = "clear what is no part of the deck, or split it into several files in a folder";
    let message = format!("this spreadsheet {what}");
    LoadError::in_text(path, "", Diagnostic::error("limit", Span::default(), message, hint))
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_are_lettered_as_a_spreadsheet_does() {
        let names = [0, 25, 26, 701, 702].map(|column| super::cell_name(6, column));
        assert_eq!(names, ["A7", "Z7", "AA7", "ZZ7", "AAA7"]);
    }
}
