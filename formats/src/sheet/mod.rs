//! Reads spreadsheets into the tree that YAML gives, so that every key and check is shared.
//!
//! A file is first a list of `grid`s. Each is cut into `table`s, and each table becomes a source of
//! its own, whose text has a line `header: value` for every cell. Spans point into that text, and a
//! [`Sheet`] leads from them back to the cell.

mod cells;
mod columns;
mod draft;
mod grid;
mod numbers;
#[cfg(feature = "workbooks")]
mod ods;
mod page;
mod parts;
mod rows;
mod table;
mod text;
#[cfg(feature = "workbooks")]
mod workbook;

use std::path::Path;

use storydeck_engine::internal::wire::{Reader, Stored, Writer};
use storydeck_engine::{Diagnostic, Span};

use crate::decode::{Decoded, decode, guess_warning};
use crate::tree::Node;
use crate::{LoadError, Sources, files};
pub(crate) use cells::{Holds, read_back};
pub(crate) use columns::{MORE, PATH_MARK, is_free};
use grid::cell_name;
pub(crate) use parts::{Part, Rows};
pub(crate) use text::layout;

/// One table of a spreadsheet, as it was read.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    /// Its name within a workbook.
    name: Option<Box<str>>,
    /// In the order of the source's text.
    cells: Vec<Placed>,
    /// What it says, as a deck file would. There is none if an error has said why.
    pub(crate) document: Option<Node<'static>>,
}

/// Where a cell stands. All are counted from 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placed {
    /// Its first byte in the source's text.
    start: u32,
    row: u32,
    pub(crate) column: u32,
    /// In a file of text, the line on which its row begins. Otherwise its row.
    pub(crate) line: u32,
}

/// As compiled decks keep it.
impl Stored for Placed {
    fn put(&self, to: &mut Writer) {
        [[self.start, self.row], [self.column, self.line]].put(to);
    }

    fn get(from: &mut Reader<'_>) -> Option<Self> {
        let [[start, row], [column, line]] = <[[u32; 2]; 2]>::get(from)?;
        (row.max(column).max(line) < u32::MAX).then_some(Self { start, row, column, line })
    }
}

impl Sheet {
    /// Writes all that [`cell_at`](Self::cell_at) needs.
    pub(crate) fn put_places(&self, to: &mut Writer) {
        self.name.put(to);
        self.cells.put(to);
    }

    pub(crate) fn get_places(from: &mut Reader<'_>) -> Option<Self> {
        Some(Self { name: Stored::get(from)?, cells: Stored::get(from)?, document: None })
    }

    /// The line on which its last row begins.
    pub(crate) fn last_line(&self) -> u32 {
        self.cells.iter().map(|cell| cell.line).max().unwrap_or(0)
    }

    /// The cell that holds byte `at`, and its name, such as `cards!D7`.
    pub(crate) fn cell_at(&self, at: usize) -> (Placed, String) {
        let after = self.cells.partition_point(|cell| cell.start as usize <= at);
        let cell = self.cells.get(after.saturating_sub(1)).copied().unwrap_or_default();
        let name = cell_name(cell.row, cell.column);
        let name = match &self.name {
            Some(sheet) if sheet.chars().all(char::is_alphanumeric) => format!("{sheet}!{name}"),
            Some(sheet) => format!("'{sheet}'!{name}"),
            None => name,
        };
        (cell, name)
    }
}

/// How a file came to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Asked {
    /// It is the deck.
    Alone,
    /// It was named along with the deck.
    Along,
    /// It lies in the deck's folder, and may be something else.
    No,
}

/// Adds a source for each table of a file.
pub(crate) fn read(
    path: &Path,
    bytes: Vec<u8>,
    asked: Asked,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), LoadError> {
    let name = path.display();
    let mut guessed = None;
    let grids = if bytes.starts_with(b"PK\x03\x04") {
        workbook(path, &bytes)?
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let message = format!("`{name}` has a password, or is in Excel's old format");
        return Err(LoadError::unplaced(message, "save it as .xlsx, with no password"));
    } else {
        let Decoded { text, guessed: first } = decode(bytes);
        if !matches!(&*files::extension(path), "csv" | "tsv") || text.contains('\0') {
            let message = format!("`{name}` is not the spreadsheet that its name says");
            return Err(LoadError::unplaced(message, "save it again as .xlsx, .ods or .csv"));
        }
        guessed = first;
        vec![text::read(path, &text)?]
    };

    if grids.iter().map(|grid| grid.rows.len()).sum::<usize>() > grid::MAX_ROWS {
        return Err(grid::too_large(path, "has more than 4,000,000 rows"));
    }
    let first = sources.iter().count();
    let is_only = asked != Asked::No && grids.iter().filter(|it| !it.rows.is_empty()).count() == 1;
    let mut room = grid::Room::new(path);
    for table in grids.iter().flat_map(|grid| table::tables(path, grid, asked, is_only)) {
        let mut page = page::Page::new(sources.iter().count() as u32, diagnostics, &mut room);
        let document = match table {
            Ok(table) => rows::read(&table, &mut page),
            Err(unread) => unread.report(&mut page),
        };
        let (text, sheet) = page.finish(document)?;
        sources.add_sheet(path.to_owned(), text, sheet);
    }
    if sources.iter().count() == first && asked != Asked::No {
        return Err(LoadError::unplaced(
            format!("`{name}` has no row that names an `id` column"),
            "put a row such as `id, title, text, when, do` above the cards, within the first 50 rows",
        ));
    }
    let find = |c: char| {
        let mut read = sources.iter().skip(first);
        read.find_map(|it| it.text.find(c).map(|at| Span::new(it.number, at..at + c.len_utf8())))
    };
    diagnostics.extend(guessed.and_then(find).map(guess_warning));
    Ok(())
}

#[cfg(feature = "workbooks")]
use workbook::read as workbook;

#[cfg(not(feature = "workbooks"))]
fn workbook(path: &Path, _: &[u8]) -> Result<Vec<grid::Grid>, LoadError> {
    Err(LoadError::unplaced(
        format!("`{}` is a workbook, which this program was built without", path.display()),
        "save it as CSV, or turn on the feature `workbooks` of storydeck-formats",
    ))
}
