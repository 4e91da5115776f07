//! Finds the tables in a grid, and tells what each holds.

use std::path::Path;

use storydeck_engine::{Diagnostic, Severity};

use super::Asked;
use super::columns::{MORE, is_choice_column};
use super::grid::{Grid, Row};
use super::page::Page;
use super::parts::{Part, Rows, folded};
use crate::delimited::MAX_ABOVE;
use crate::tree::{Node, Shape};

/// A sheet that is not named for its part must have one of these to be taken for cards.
const TELLTALE: [&str; 9] =
    ["title", "text", "when", "do", "next", "end", "choice", "choices", "sticky"];

const MAX_COLUMNS: usize = 2000;

pub(super) struct Table<'g> {
    pub(super) grid: &'g Grid,
    pub(super) part: Part,
    pub(super) header: &'g Row,
    pub(super) rows: &'g [Row],
}

/// Rows that are not read, but look as if they were meant to be.
pub(super) struct Unread<'g> {
    grid: &'g Grid,
    row: &'g Row,
    severity: Severity,
    message: String,
    hint: &'static str,
}

/// `is_only` says that the writer asked for this file, and that it has no other sheet.
pub(super) fn tables<'g>(
    path: &Path,
    grid: &'g Grid,
    asked: Asked,
    is_only: bool,
) -> Vec<Result<Table<'g>, Unread<'g>>> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = grid.name.as_deref().unwrap_or(&stem);
    let word = folded(name);
    let is_aside = name.starts_with(['_', '#']) || matches!(&*word, "notes" | "readme" | "read_me");
    if is_aside && !is_only {
        return Vec::new();
    }
    // A deck may be called `happy-endings.csv`, and a workbook of one sheet is like a CSV file.
    let is_deck = asked == Asked::Alone && is_only;
    let part = match Part::named(name) {
        Some(part) => Some(part).filter(|part| !is_deck || word == part.key),
        None => Part::named(&stem).filter(|_| asked != Asked::Alone && word.ends_with('1')),
    };
    let tables =
        grid.rows.chunk_by(|_, next| marker(next).is_none()).map(|rows| match marker(&rows[0]) {
            Some(part) => table(grid, Some(part), &rows[1..], asked, is_only),
            // What stands above the first marker may be only a title.
            None => table(grid, part, rows, asked, is_only),
        });
    tables.flatten().collect()
}

/// A row such as `[qualities]` begins another table.
fn marker(row: &Row) -> Option<Part> {
    let [cell] = &row.cells[..] else { return None };
    let name = cell.text.strip_prefix('[')?.strip_suffix(']')?;
    Part::named(name).filter(|_| name.chars().all(char::is_alphabetic))
}

fn table<'g>(
    grid: &'g Grid,
    named: Option<Part>,
    rows: &'g [Row],
    asked: Asked,
    is_only: bool,
) -> Option<Result<Table<'g>, Unread<'g>>> {
    let part = named.unwrap_or(Part::CARDS);
    let names = |row: &Row| Vec::from_iter(row.cells.iter().map(|cell| folded(&cell.text)));
    let score = |row: &Row| {
        let names = names(row);
        let known = names.iter().filter(|name| part.knows(name)).count();
        let has_id = names.iter().any(|name| part.id_rank(name).is_some());
        (has_id || part.rows == Rows::Nameless && known > 0, known)
    };
    let scores = rows.iter().take(MAX_ABOVE + 1).map(score).enumerate();
    let (at, (is_header, known)) = scores.rev().max_by_key(|&(_, score)| score)?;
    let (header, columns) = (&rows[at], names(&rows[at]));
    let has = |name: &str| columns.iter().any(|it| it == name);
    let unread = |is_error: bool, message: String, hint| {
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        Some(Err(Unread { grid, row: header, severity, message, hint }))
    };

    let is_translation = has("source") && has("translation");
    let is_figure =
        |name: &String| matches!(&**name, "runs" | "turns_played") || name.ends_with("_low");
    let is_report =
        columns.last().is_some_and(|it| it == "player") && columns.iter().any(is_figure);
    if is_translation || is_report {
        let what = if is_report { "a table that storydeck wrote" } else { "a translation" };
        let message = format!("this is {what}, not a deck");
        return unread(true, message, "name the deck that it was made from").filter(|_| is_only);
    }
    if !is_header {
        let message = format!("these {} have no `id` column, so they cannot be read", part.key);
        let hint = "call the column that names them `id`; to have a sheet passed over, begin its name with `_`";
        let is_meant = named.is_some() && (asked != Asked::No || known > 0) || known >= 2;
        return unread(named.is_some() || is_only, message, hint).filter(|_| is_meant);
    }
    if columns.len() > MAX_COLUMNS {
        let hint = "keep the game's own figures in one column called `data`";
        return unread(true, "this table has more than 2,000 columns".into(), hint);
    } else if part == Part::SETTINGS && !has("value") && !has(MORE) {
        let hint = "add one; if the sheet holds something else, rename it";
        return unread(true, "these settings have no `value` column".into(), hint);
    } else if part.holds_cards() && grid.is_hidden {
        let hint =
            "show it to have its cards read, or begin its name with `_` to say that they are not";
        return unread(false, "this sheet is hidden, so it is not read".into(), hint);
    }
    if part == Part::CARDS && named.is_none() {
        let name = grid.name.as_deref().map(folded).unwrap_or_default();
        if has("label") && (has("card") || has("card_id") || name == "choices") {
            let hint = "move each below its card, with its id in a column called `choice`";
            return unread(true, "choices cannot have a sheet of their own".into(), hint);
        }
        if !is_only
            && !TELLTALE.into_iter().any(has)
            && !columns.iter().any(|it| is_choice_column(it))
        {
            let message =
                "this sheet has ids, but no `title`, `text`, `when` or `do`, so it is not read";
            let hint = "end its name with `cards`, `qualities` or `endings` to have it read, or begin it with `_`";
            return unread(false, message.into(), hint);
        }
    }
    Some(Ok(Table { grid, part, header, rows: &rows[at + 1..] }))
}

impl Unread<'_> {
    /// Gives the document of a table that says nothing.
    pub(super) fn report(self, page: &mut Page) -> Node<'static> {
        page.name(self.grid);
        let span = self.row.cells.first().map(|cell| page.bare(self.row, cell)).unwrap_or_default();
        let mut fault = Diagnostic::warning("unread-sheet", span, self.message, self.hint);
        if self.severity == Severity::Error {
            fault = Diagnostic::error("wrong-shape", span, fault.message, fault.hint);
            page.is_lost = true;
        }
        page.diagnostics.push(fault);
        Node::new(0..0, Shape::Map([].into()))
    }
}
