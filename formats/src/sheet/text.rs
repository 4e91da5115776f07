//! Makes a grid of CSV or TSV.

use std::path::Path;

use storydeck_engine::Diagnostic;

use super::grid::{Cell, Grid, Kind, MAX_TEXT, Room, Row, too_large};
use super::parts::Part;
use crate::delimited::Layout;
use crate::{LoadError, Source};

/// Far more than a row of any spreadsheet has, even with prose in it.
const MAX_SEPARATORS: usize = 100_000;

/// `None` if no early row is the header of a table.
pub(crate) fn layout(text: &str) -> Option<Layout> {
    let head = &text[..text.floor_char_boundary(1 << 18)];
    let find = |least| {
        Layout::find(head, |row| row.iter().filter(|it| Part::any_knows(it)).count() >= least)
    };
    find(2).or_else(|| find(1))
}

pub(super) fn read(path: &Path, text: &str) -> Result<Grid, LoadError> {
    let Some(layout) = layout(text) else {
        return Ok(Grid::default());
    };
    let separator = char::from(layout.separator);
    if text.len() > MAX_TEXT {
        return Err(too_large(path, "holds more than 250 MB of text"));
    } else if text.lines().any(|line| line.matches(separator).count() > MAX_SEPARATORS) {
        return Err(too_large(path, "has more than 100,000 cells in one row"));
    }
    let mut rows = Rows::new(path);
    let (mut line, mut behind) = (0, 0);
    for row in layout.rows(Source { number: 0, path, text, sheet: None }) {
        let cells = match row {
            Ok(cells) => cells,
            Err(fault) => return unquoted(path, text, layout.separator, *fault),
        };
        let start = cells[0].span.start as usize;
        (line, behind) = (line + text[behind..start].matches('\n').count() as u32, start);
        rows.add(line, &Vec::from_iter(cells.iter().map(|cell| &*cell.text)))?;
    }
    Ok(Grid { separator: Some(layout.separator), rows: rows.rows, ..Grid::default() })
}

/// Some programs write TSV with no quoting at all, and a line of dialogue begins with a quote.
fn unquoted(path: &Path, text: &str, separator: u8, fault: Diagnostic) -> Result<Grid, LoadError> {
    let mut rows = Rows::new(path);
    if separator == b'\t' {
        for (line, cells) in (0..).zip(text.lines()) {
            rows.add(line, &Vec::from_iter(cells.split('\t')))?;
        }
    }
    // A row that is cut short shows that quotes did hold a cell of several lines together.
    if rows.rows.is_empty() || rows.rows.windows(2).any(|pair| pair[0].width > pair[1].width) {
        return Err(LoadError::in_text(path, text, fault));
    }
    Ok(Grid { separator: Some(separator), rows: rows.rows, ..Grid::default() })
}

struct Rows<'a> {
    rows: Vec<Row>,
    room: Room<'a>,
    /// Lines so far that a spreadsheet does not show as rows.
    unseen: u32,
}

impl<'a> Rows<'a> {
    fn new(path: &'a Path) -> Self {
        Self { rows: Vec::new(), room: Room::new(path), unseen: 0 }
    }

    fn add(&mut self, line: u32, texts: &[&str]) -> Result<(), LoadError> {
        if line == 0 && texts[0].starts_with("sep=") {
            self.unseen += 1;
            return Ok(());
        }
        let cell = |(column, text): (u32, &&str)| {
            // After a space, a quote guards no separator.
            let is_open = text.starts_with(" \"") && text.matches('"').count() % 2 == 1;
            // `="007"` only tells a spreadsheet that this is text.
            let inside = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
            let text = inside.filter(|inside| !inside.contains('"')).unwrap_or(text);
            Cell::new(column, text, if is_open { Kind::Unclosed } else { Kind::Text })
        };
        let cells: Vec<_> = (0..).zip(texts).filter_map(cell).collect();
        self.room.take(cells.len(), 0)?;
        if !cells.is_empty() {
            let (number, width) = (line - self.unseen, texts.len() as u32);
            self.rows.push(Row { number, line, width, cells });
        }
        self.unseen += texts.iter().map(|text| text.matches('\n').count() as u32).sum::<u32>();
        Ok(())
    }
}
