//! Reads ODS. The library gives values alone, and spells out every repeated cell before it can be
//! stopped, so a first pass finds merges, percentages and the size.

use std::io::{BufReader, Cursor};
use std::path::Path;

use calamine::{Data, Dimensions, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::grid::{Grid, MAX_CELLS, Room, too_large};
use super::workbook::{Archive, Cells, Shown, damaged};
use crate::LoadError;

/// The library keeps each sheet as a full rectangle, empty cells included.
const MAX_AREA: u64 = 2 * MAX_CELLS as u64;

/// What the first pass found in one sheet.
#[derive(Default)]
struct Layout {
    merged: Vec<Dimensions>,
    /// Blocks of numbers that are not shown as they are stored.
    shown: Vec<(Dimensions, Shown)>,
    /// Formulas with no result, not even the empty paragraph that stands for "".
    unsaved: Vec<(u32, u32)>,
    /// One past the last row, and the last column, that hold anything.
    size: (u64, u64),
}

pub(super) fn read(
    path: &Path,
    bytes: &[u8],
    archive: &mut Archive,
) -> Result<Vec<Grid>, LoadError> {
    let layouts = layouts(path, archive)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(|it| damaged(path, it))?;
    let (mut grids, mut room) = (Vec::new(), Room::new(path));
    for (sheet, layout) in book.sheets_metadata().to_vec().into_iter().zip(layouts) {
        let values = book.worksheet_range(&sheet.name).map_err(|it| damaged(path, it))?;
        let formulas = book.worksheet_formula(&sheet.name).map_err(|it| damaged(path, it))?;
        let mut cells = Cells::default();
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            cells.put((top + row as u32, left + column as u32), value, Shown::AsItIs, &mut room)?;
        }
        for (Dimensions { start, end }, shown) in layout.shown {
            for at in (start.0..=end.0).flat_map(|row| (start.1..=end.1).map(move |it| (row, it))) {
                cells.put(at, values.get_value(at).unwrap_or(&Data::Empty), shown, &mut room)?;
            }
        }
        for at in layout.unsaved {
            let formula = formulas.get_value(at).map_or("", |it| it.trim_start_matches("of:"));
            cells.unsaved(at, formula.trim_start_matches('='), &mut room)?;
        }
        grids.push(cells.grid(sheet, &layout.merged, &mut room)?);
    }
    Ok(grids)
}

fn layouts(path: &Path, archive: &mut Archive) -> Result<Vec<Layout>, LoadError> {
    let content = archive.by_name("content.xml").map_err(|it| damaged(path, it))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut done, mut sheet, mut buffer) = (Vec::new(), Layout::default(), Vec::new());
    let (mut room, mut area) = (Room::new(path), 0_u64);
    // Where the row and the cell at hand begin, and how often each is repeated.
    let (mut row, mut rows, mut column, mut columns) = (0_u32, 0, 0_u32, 0);
    let mut is_number = false;
    loop {
        buffer.clear();
        let event = xml.read_event_into(&mut buffer).map_err(|it| damaged(path, it))?;
        let block = |row: u32, column: u32, rows: u32, columns: u32| {
            let end =
                (row.saturating_add(rows.max(1) - 1), column.saturating_add(columns.max(1) - 1));
            Dimensions { start: (row, column), end }
        };
        let mut bytes = 0;
        match &event {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => (row, rows) = (0, 0),
                "table:table-row" => {
                    (row, column, columns) = (row.saturating_add(rows), 0, 0);
                    rows = count(tag, "table:number-rows-repeated");
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    column = column.saturating_add(columns);
                    columns = count(tag, "table:number-columns-repeated");
                    let spans = ["table:number-rows-spanned", "table:number-columns-spanned"];
                    let [down, across] = spans.map(|name| count(tag, name));
                    if (down, across) != (1, 1) {
                        sheet.merged.push(block(row, column, down, across));
                    }
                    let kind = tag.try_get_attribute("office:value-type").ok().flatten();
                    let here = block(row, column, rows, columns);
                    match kind.as_ref().map(|it| &*it.value) {
                        Some("percentage") => sheet.shown.push((here, Shown::Percent)),
                        None if tag.contains("table:formula") => sheet.unsaved.push((row, column)),
                        kind => is_number = kind == Some("float"),
                    }
                    if tag.contains("value") || tag.contains("table:formula") {
                        let (bottom, right) =
                            (u64::from(here.end.0) + 1, u64::from(here.end.1) + 1);
                        sheet.size = (bottom, sheet.size.1.max(right));
                        bytes = tag.len() / 4;
                    }
                }
                "text:p" => drop(sheet.unsaved.pop_if(|at| *at == (row, column))),
                "text:s" => bytes = count(tag, "text:c") as usize,
                _ => {}
            },
            Event::Text(text) => {
                bytes = text.trim().len();
                let is_padded = text.starts_with('0') && text.bytes().all(|it| it.is_ascii_digit());
                if is_number && is_padded && (2..=20).contains(&text.len()) {
                    sheet
                        .shown
                        .push((block(row, column, rows, columns), Shown::Padded(text.len())));
                }
            }
            Event::End(tag) => match tag.name().as_ref() {
                "table:table" => {
                    area = area.saturating_add(sheet.size.0.saturating_mul(sheet.size.1));
                    done.push(std::mem::take(&mut sheet));
                    (rows, columns) = (0, 0);
                }
                _ => is_number = false,
            },
            Event::Eof => return Ok(done),
            _ => {}
        }
        if area.saturating_add(sheet.size.0.saturating_mul(sheet.size.1)) > MAX_AREA {
            return Err(too_large(path, "spreads over more than 10,000,000 cells"));
        }
        room.take(0, bytes.saturating_mul(rows as usize).saturating_mul(columns as usize))?;
    }
}

/// An attribute that counts something, and is 1 when absent.
fn count(tag: &BytesStart, name: &str) -> u32 {
    let given = tag.try_get_attribute(name).ok().flatten();
    given.map_or(1, |it| it.value.parse().unwrap_or(u32::MAX))
}
