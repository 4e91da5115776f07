//! Makes grids of XLSX and ODS.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::grid::{Cell, Grid, Kind, Room, Row, too_large};
use super::ods;
use crate::LoadError;

/// The most bytes in all the parts of a workbook, once they are unpacked.
const MAX_UNPACKED: u64 = 250_000_000;

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// How a number is shown, where that changes what it says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Shown {
    #[default]
    AsItIs,
    Percent,
    /// With zeros before it, to this many digits.
    Padded(usize),
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Grid>, LoadError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|it| damaged(path, it))?;
    measure(path, &mut archive)?;
    if archive.by_name("content.xml").is_ok() {
        ods::read(path, bytes, &mut archive)
    } else {
        xlsx(path, bytes)
    }
}

/// Unpacks every part to nowhere, since an archive may understate their sizes.
fn measure(path: &Path, archive: &mut Archive) -> Result<(), LoadError> {
    let past = || too_large(path, "unpacks to more than 250 MB");
    let mut room = MAX_UNPACKED;
    for number in 0..archive.len() {
        let part = archive.by_index(number).map_err(|it| damaged(path, it))?;
        if part.size() > room {
            return Err(past());
        }
        let size = io::copy(&mut part.take(room + 1), &mut io::sink());
        room = room.checked_sub(size.map_err(|it| damaged(path, it))?).ok_or_else(past)?;
    }
    Ok(())
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> LoadError {
    LoadError::unplaced(
        format!("`{}` cannot be read as a workbook: {cause}", path.display()),
        "open it in a spreadsheet and save it again as .xlsx or .ods, with no password",
    )
}

fn xlsx(path: &Path, bytes: &[u8]) -> Result<Vec<Grid>, LoadError> {
    let damaged = |cause| damaged(path, cause);
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut grids, mut room) = (Vec::new(), Room::new(path));
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let (mut cells, mut blanks) = (Cells::default(), Vec::new());
        let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let format = reader.styles().get(style).and_then(|it| it.number_format.as_ref());
            let shown = format.map_or(Shown::AsItIs, |it| shown(&it.format_code));
            match cell.get_value() {
                DataRef::Empty => blanks.push(cell.get_position()),
                value => cells.put(cell.get_position(), &value.clone().into(), shown, &mut room)?,
            }
        }
        drop(reader);
        if !blanks.is_empty() {
            blanks.sort_unstable();
            let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
            while let Some(cell) = reader.next_formula().map_err(damaged)? {
                if blanks.binary_search(&cell.get_position()).is_ok() {
                    cells.unsaved(cell.get_position(), cell.get_value(), &mut room)?;
                }
            }
        }
        let merged = book.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)?;
        grids.push(cells.grid(sheet, &merged, &mut room)?);
    }
    Ok(grids)
}

fn shown(format: &str) -> Shown {
    // What stands in quotes, or after a backslash, is only printed.
    let is_percent = |part: &str| part.replace("\\%", "").contains('%');
    if format.split('"').step_by(2).any(is_percent) {
        Shown::Percent
    } else if (2..=20).contains(&format.len()) && format.bytes().all(|it| it == b'0') {
        Shown::Padded(format.len())
    } else {
        Shown::AsItIs
    }
}

/// The cells of a sheet, by row and column.
#[derive(Default)]
pub(super) struct Cells(BTreeMap<(u32, u32), Cell>);

impl Cells {
    pub(super) fn put(
        &mut self,
        at: (u32, u32),
        value: &Data,
        shown: Shown,
        room: &mut Room,
    ) -> Result<(), LoadError> {
        let (text, kind) = match value {
            Data::Empty => return Ok(()),
            Data::String(text) => (text.clone(), Kind::Text),
            Data::Bool(flag) => (flag.to_string(), Kind::Text),
            Data::Int(whole) => (number(*whole as f64, shown), Kind::Number),
            Data::Float(value) => (number(*value, shown), Kind::Number),
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
                let day = format!("{year}-{month:02}-{day:02}");
                let time = format!("{hour:02}:{minute:02}:{second:02}");
                let text = match date.as_f64() {
                    days if days < 1.0 => time,
                    days if days.fract() == 0.0 => day,
                    _ => format!("{day}T{time}"),
                };
                (text, Kind::Date)
            }
            Data::DateTimeIso(text) | Data::DurationIso(text) => (text.clone(), Kind::Date),
            other => (other.to_string(), Kind::Error),
        };
        self.keep(at, &text, kind, room)
    }

    /// Notes a cell with no value. If it has a `formula`, that was never worked out.
    pub(super) fn unsaved(
        &mut self,
        at: (u32, u32),
        formula: &str,
        room: &mut Room,
    ) -> Result<(), LoadError> {
        if formula.is_empty() {
            return Ok(());
        }
        self.keep(at, &format!("={formula}"), Kind::Formula, room)
    }

    fn keep(
        &mut self,
        at: (u32, u32),
        text: &str,
        kind: Kind,
        room: &mut Room,
    ) -> Result<(), LoadError> {
        if let Some(cell) = Cell::new(at.1, text, kind) {
            room.take(1, text.len())?;
            self.0.insert(at, cell);
        }
        Ok(())
    }

    /// A merged cell counts in each of its rows that holds anything else, and in its first column.
    pub(super) fn grid(
        self,
        sheet: calamine::Sheet,
        merged: &[Dimensions],
        room: &mut Room,
    ) -> Result<Grid, LoadError> {
        let mut rows: Vec<Row> = Vec::new();
        for ((number, _), cell) in self.0 {
            match rows.last_mut().filter(|row| row.number == number) {
                Some(row) => row.cells.push(cell),
                None => rows.push(Row { number, line: number, width: 0, cells: vec![cell] }),
            }
        }
        for Dimensions { start: (top, left), end: (bottom, right) } in merged {
            let first = rows.partition_point(|row| row.number < *top);
            let within = rows[first..].iter_mut().take_while(|row| row.number <= *bottom);
            let mut value = None;
            for row in within {
                // What a merge covers may still be stored, but nobody can see it.
                let from = row.cells.partition_point(|cell| cell.column < *left);
                let to = row.cells.partition_point(|cell| cell.column <= *right).max(from);
                if row.number == *top {
                    value =
                        row.at(*left).cloned().map(|cell| Cell { is_wide: right > left, ..cell });
                }
                room.take(1, value.as_ref().map_or(0, |cell| cell.text.len()))?;
                let merged_from = (row.number > *top).then_some(*top);
                row.cells.splice(from..to, value.clone().map(|cell| Cell { merged_from, ..cell }));
            }
        }
        rows.retain(|row| row.cells.iter().any(|cell| cell.merged_from.is_none()));
        let is_hidden = sheet.visible != SheetVisible::Visible;
        Ok(Grid { name: Some(sheet.name), is_hidden, separator: None, rows })
    }
}

/// A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3.
fn number(value: f64, shown: Shown) -> String {
    let rounded = |value: f64| format!("{value:.14e}").parse().unwrap_or(value) + 0.0;
    match shown {
        Shown::Percent => format!("{}%", rounded(value * 100.0)),
        Shown::Padded(width) if value.fract() == 0.0 => format!("{value:0width$}"),
        _ => rounded(value).to_string(),
    }
}
