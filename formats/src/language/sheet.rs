//! Reads and writes translations as CSV, for spreadsheets.

use storydeck_engine::Span;

use super::Merged;
use super::catalog::{Catalog, Entry, Read, fault};
use crate::Source;
use crate::delimited::{Cell, Layout, QUOTES, folded, write_row};
use crate::printable::shortened;

/// `status` follows `translation`, so that a comma that was typed without quotes is noticed.
const COLUMNS: [&str; 7] =
    ["id", "speaker", "context", "source", "translation", "status", "old source"];
const REQUIRED: [&str; 3] = ["id", "source", "translation"];
const STALE: &str = "stale";
const LEFT_OVER: &str = "left over";

fn layout(text: &str) -> Option<Layout> {
    Layout::find(text, |row| REQUIRED.iter().all(|name| row.iter().any(|cell| cell == name)))
}

/// Whether a sheet that begins so is a translator's, and so holds no cards.
pub(crate) fn is_translation(head: &str) -> bool {
    layout(head).is_some()
}

pub(super) fn read(file: Source<'_>) -> Read<Catalog> {
    let Some(layout) = layout(file.text) else {
        let span = Span::new(file.number, 0..file.text.lines().next().map_or(0, str::len));
        let hint = "keep the first row as `storydeck strings` wrote it";
        return fault(span, "no row names the columns `id`, `source` and `translation`", hint);
    };
    let mut rows = layout.rows(file);
    let preamble = Read::<Vec<_>>::from_iter(rows.by_ref().take(layout.above))?;
    // Excel's `sep=;` is no row, and Excel ignores the encoding of a file that has it.
    let preamble = preamble.into_iter().filter(|row| !row[0].text.starts_with("sep="));
    let preamble = preamble.map(|row| row.into_iter().map(|cell| cell.text).collect()).collect();
    let header = rows.next().transpose()?.unwrap_or_default();
    let names: Vec<_> = header.iter().map(|cell| folded(&cell.text)).collect();
    let column = |name: &str| names.iter().position(|it| it == name);
    let is_own = |at: &usize| !COLUMNS.contains(&&*names[*at]);
    if let Some(at) = (0..names.len()).find(|at| !is_own(at) && column(&names[*at]) != Some(*at)) {
        let message = format!("two columns are called `{}`", names[at]);
        return fault(header[at].span, message, "rename the one that storydeck should not read");
    }
    let own: Vec<_> = (0..names.len()).filter(is_own).collect();

    let mut entries = Vec::new();
    for row in rows {
        let mut row = row?;
        // It was meant to enclose the cell, and a player would read it.
        let is_astray = |cell: &&Cell| {
            let written = &file.text[cell.span.start as usize..cell.span.end as usize];
            written.starts_with(' ') && written.trim_start().starts_with('"')
        };
        if let Some(cell) = row.iter().find(is_astray) {
            let hint = "remove it: a quote encloses a cell only straight after the separator";
            return fault(cell.span, "a space stands before this cell's quote", hint);
        }
        if let Some(extra) = row.iter().skip(names.len()).find(|cell| !cell.is_blank()) {
            return fault(extra.span, "this cell stands under no column", QUOTES);
        }
        let Some(first) = row.iter().find(|cell| !cell.is_blank()).map(|cell| cell.span) else {
            continue;
        };
        // Files that were joined repeat their header.
        if row.iter().map(|cell| folded(&cell.text)).eq(names.iter().cloned()) {
            continue;
        }
        let mut take = |at: Option<usize>| {
            at.and_then(|at| row.get_mut(at)).map(std::mem::take).unwrap_or_default()
        };
        let [id, _, _, source, text, status, was] = COLUMNS.map(|name| take(column(name)));
        if id.is_blank() {
            let hint = "give it back its id or remove it; a remark belongs in a column of your own";
            return fault(first, "this row has no id", hint);
        }
        let (is_marked, flags) = self::status(&status)?;
        entries.push(Entry {
            id: id.text.trim().into(),
            source: source.text,
            text: text.text,
            was: Some(was.text).filter(|was| !was.trim().is_empty()),
            is_marked,
            notes: own.iter().map(|&at| take(Some(at)).text).collect(),
            flags,
            span: id.span,
            places: text.places,
        });
    }
    let columns = Some(own.iter().map(|&at| header[at].text.clone()).collect());
    Ok(Catalog { entries, header: None, preamble, columns, separator: Some(layout.separator) })
}

/// Whether a status marks its row as stale, and what else it says that should be kept.
fn status(cell: &Cell) -> Read<(bool, Vec<String>)> {
    let words = folded(&cell.text);
    match words.strip_prefix(LEFT_OVER).unwrap_or(&words).trim_start_matches([',', ' ']) {
        "" => Ok((false, Vec::new())),
        STALE => Ok((true, Vec::new())),
        done @ ("done" | "ok") => Ok((false, vec![done.into()])),
        _ => fault(
            cell.span,
            format!("`{}` is not a status", shortened(cell.text.trim(), 80)),
            format!(
                "leave it empty, or write `done` or `stale`; if it is part of the translation, {QUOTES}"
            ),
        ),
    }
}

pub(super) fn write(merged: &Merged<'_>) -> String {
    let Catalog { preamble, columns, separator, .. } = merged.catalog;
    let own = columns.clone().unwrap_or_else(|| vec!["notes".into()]);
    let separator = separator.unwrap_or(b',');
    // Without the mark, Excel reads UTF-8 as something else.
    let mut file = String::from('\u{feff}');
    for cells in preamble {
        write_row(&mut file, separator, cells.iter().map(String::as_str));
    }
    write_row(&mut file, separator, COLUMNS.into_iter().chain(own.iter().map(String::as_str)));
    let lines = merged.lines.iter().map(|(line, entry)| (Some(*line), entry));
    for (line, entry) in lines.chain(merged.left_over.iter().map(|entry| (None, entry))) {
        let done = entry.flags.iter().find(|flag| matches!(flag.as_str(), "done" | "ok"));
        let status = if entry.is_marked { Some(STALE) } else { done.map(String::as_str) };
        let status = Vec::from_iter(line.is_none().then_some(LEFT_OVER).into_iter().chain(status));
        let cells = [
            entry.id.as_str(),
            line.and_then(|line| line.speaker.as_deref()).unwrap_or_default(),
            line.map_or("", |line| &line.context),
            &entry.source,
            &entry.text,
            &status.join(", "),
            entry.was.as_deref().unwrap_or_default(),
        ];
        let notes = (0..own.len()).map(|at| entry.notes.get(at).map_or("", String::as_str));
        write_row(&mut file, separator, cells.into_iter().chain(notes));
    }
    file
}
