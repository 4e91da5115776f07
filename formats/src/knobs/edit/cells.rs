//! Edits CSV and TSV: it fills a cell, and adds a column if it must.

use storydeck_engine::internal::model::Knob;

use super::bytes::{Splice, spliced};
use super::{Spot, spelt};
use crate::Source;
use crate::decode::decode;
use crate::delimited::{Cell, folded};
use crate::native::number;
use crate::sheet::{Sheet, layout};

pub(super) fn edit(
    source: Source<'_>,
    sheet: &Sheet,
    bytes: &[u8],
    spot: Spot<'_>,
    knob: &Knob,
    value: f64,
) -> Option<Vec<u8>> {
    // The source's own text is made of its cells, so the file is read again.
    let text = decode(bytes.to_vec()).text;
    let layout = layout(&text)?;
    let (separator, mut rows) = (char::from(layout.separator), Vec::new());
    let (mut line, mut behind) = (0, 0);
    for row in layout.rows(Source { text: &text, sheet: None, ..source }) {
        let cells = row.ok()?;
        let start = cells[0].span.start as usize;
        (line, behind) = (line + text[behind..start].matches('\n').count() as u32, start);
        rows.push((line, cells));
    }
    let row_at = |line: u32| rows.iter().find(|row| row.0 == line).map(|row| &row.1);
    let written = |value: String, old: &str| {
        let has_comma = old.contains(',') || separator == ';' && !old.contains('.');
        match value.replace('.', ",") {
            _ if !has_comma => value,
            with_comma if with_comma.contains(separator) => format!("\"{with_comma}\""),
            with_comma => with_comma,
        }
    };
    let fill = |row: &[Cell], column: usize, new: String| match row.get(column) {
        Some(cell) => {
            let (start, whole) =
                (cell.span.start as usize, &text[cell.span.start as usize..cell.span.end as usize]);
            // A cell's padding may line it up with those above.
            let start = start + whole.len() - whole.trim_start().len();
            Splice { bytes: start..start + whole.trim().len(), new }
        }
        None => {
            let end = row[row.len() - 1].span.end as usize;
            Splice {
                bytes: end..end,
                new: separator.to_string().repeat(column + 1 - row.len()) + &new,
            }
        }
    };

    let splices = match spot {
        Spot::Value(entry) => {
            let old = entry.value.text().filter(|it| number(it).is_some())?;
            let (cell, _) = sheet.cell_at(entry.value.bytes().start);
            let row = row_at(cell.line)?;
            let whole = row.get(cell.column as usize)?.text.trim();
            // It may stand among other keys, in a cell of YAML.
            if whole != source.text[entry.value.bytes()].trim() {
                return None;
            }
            vec![fill(row, cell.column as usize, written(spelt(value, old), whole))]
        }
        Spot::Absent { key, .. } => {
            let (own, _) = sheet.cell_at(knob.name.span.start as usize);
            let lines = sheet.cell_at(0).0.line..=sheet.last_line();
            let (header, new) = (row_at(*lines.start())?, written(value.to_string(), ""));
            match header.iter().position(|cell| folded(&cell.text) == key) {
                Some(column) => vec![fill(row_at(own.line)?, column, new)],
                None => {
                    let table = Vec::from_iter(rows.iter().filter(|row| lines.contains(&row.0)));
                    let column = table.iter().map(|row| row.1.len()).max()?;
                    let cell = |line: u32| match line {
                        _ if line == *lines.start() => key.into(),
                        _ if line == own.line => new.clone(),
                        _ => String::new(),
                    };
                    let is_full =
                        |row: &&(u32, Vec<Cell>)| row.1.len() >= header.len() || row.0 == own.line;
                    table
                        .into_iter()
                        .filter(is_full)
                        .map(|(line, row)| fill(row, column, cell(*line)))
                        .collect()
                }
            }
        }
    };
    spliced(bytes, &text, &splices)
}
