//! Lays a deck out in tables. A value gets a cell only if the reader would give it back from there,
//! and otherwise goes to its row's column of YAML.

use super::value::{Entries, Value};
use super::yaml::{block, flow, is_tame};
use crate::delimited::write_row;
use crate::native::Known;
use crate::sheet::{Holds, MORE, PATH_MARK, Part, Rows, is_free, read_back};

/// These columns come first, where a table has them.
const ORDER: [&str; 14] = [
    "id", "setting", "choice", "outcome", "beat", "type", "name", "title", "label", "speaker",
    "text", "when", "needs", "do",
];
/// Choices that lie deeper stay within their parent's cell.
const MAX_PATH: usize = 10;

/// Cells, each with its header.
type Row = Vec<(String, String)>;

pub(super) struct Table {
    pub(super) part: Part,
    /// The part's key, with a number after it if that is taken.
    #[cfg_attr(not(feature = "workbooks"), allow(dead_code, reason = "only a sheet has a name"))]
    pub(super) name: String,
    pub(super) header: Vec<String>,
    /// Each as wide as the header.
    pub(super) rows: Vec<Vec<String>>,
}

impl Table {
    /// A cell that a spreadsheet can keep as a number with no change to its digits.
    #[cfg(feature = "workbooks")]
    pub(super) fn number(&self, column: usize, cell: &str) -> Option<f64> {
        let is_same = |number: &f64| cell.len() <= 15 && (number + 0.0).to_string() == cell;
        cell.parse().ok().filter(|it: &f64| it.is_finite() && is_same(it) && !self.is_text(column))
    }

    #[cfg(feature = "workbooks")]
    pub(super) fn is_text(&self, column: usize) -> bool {
        let header = &*self.header[column];
        let is_id = matches!(header, "choice" | "outcome" | "window");
        is_id || matches!(Holds::of(header), Holds::Words | Holds::Id | Holds::Names)
    }

    /// In characters.
    #[cfg(feature = "workbooks")]
    pub(super) fn width(&self, column: usize) -> usize {
        let longest = self.rows.iter().map(|row| row[column].len()).max().unwrap_or_default();
        let most = if matches!(&*self.header[column], "text" | MORE) { 70 } else { 36 };
        longest.min(most).max(self.header[column].len()) + 2
    }
}

pub(super) fn of(sections: &Entries) -> Vec<Table> {
    let mut parts: Vec<(Part, Vec<Row>)> = Vec::new();
    let is_cards = |key: &str| Part::with_key(key).is_some_and(|part| part.holds_cards());
    let (cards, others) = (
        sections.iter().filter(|it| is_cards(&it.0)),
        sections.iter().filter(|it| !is_cards(&it.0)),
    );
    let mut settings = Vec::new();
    for (key, value) in cards.chain(others) {
        match Part::with_key(key).and_then(|part| Some((part, rows(part, value)?))) {
            Some(part) => parts.push(part),
            // Cards keep their place among the others.
            None if is_cards(key) => parts.push((Part::SETTINGS, vec![setting(key, value)])),
            None if key == "theme"
                && let Value::Map(entries) = value =>
            {
                let given = entries.iter().filter(|it| it.1 != Value::Null);
                settings.extend(given.map(|(key, value)| setting(&format!("theme {key}"), value)));
            }
            None => settings.push(setting(key, value)),
        }
    }
    parts.extend((!settings.is_empty()).then_some((Part::SETTINGS, settings)));
    let mut tables: Vec<Table> = Vec::new();
    for (part, rows) in parts {
        let name = match tables.iter().filter(|it| it.part == part).count() {
            0 => part.key.into(),
            earlier => format!("{} {}", part.key, earlier + 1),
        };
        tables.push(table(part, name, rows));
    }
    tables
}

/// All the tables in one file, each but the first cards below a row such as `[qualities]`.
pub(super) fn delimited(tables: &[Table], separator: u8) -> Vec<u8> {
    // Without the mark, Excel reads UTF-8 as something else.
    let mut file = String::from('\u{feff}');
    for (at, table) in tables.iter().enumerate() {
        file += if at > 0 { "\r\n" } else { "" };
        if at > 0 || table.part != Part::CARDS {
            file += &format!("[{}]\r\n", table.part.key);
        }
        for row in [&table.header].into_iter().chain(&table.rows) {
            write_row(&mut file, separator, row.iter().map(String::as_str));
        }
    }
    file.into_bytes()
}

fn table(part: Part, name: String, rows: Vec<Row>) -> Table {
    let mut header: Vec<String> = Vec::new();
    for (column, _) in rows.iter().flatten() {
        if !header.contains(column) {
            header.push(column.clone());
        }
    }
    // A table with no ids is known by its other columns.
    if part.rows == Rows::Nameless && header == [MORE] {
        header.push("name".into());
    }
    header.sort_by_key(|it| {
        let first = ORDER.iter().position(|first| first == it).unwrap_or(ORDER.len());
        (first, it == MORE, it.starts_with("data"), it.starts_with("check"))
    });
    let cells = |mut row: Row| {
        let cell = |column: &String| {
            row.iter_mut().find(|it| it.0 == *column).map(|it| std::mem::take(&mut it.1))
        };
        header.iter().map(cell).map(Option::unwrap_or_default).collect()
    };
    Table { part, name, rows: rows.into_iter().map(cells).collect(), header }
}

fn setting(key: &str, value: &Value) -> Row {
    let value =
        cell(key, value).map_or_else(|| (MORE.into(), flow(value)), |it| ("value".into(), it));
    vec![("setting".into(), key.into()), value]
}

/// `None` if the part cannot be a table, as when an id would be taken for a remark.
fn rows(part: Part, section: &Value) -> Option<Vec<Row>> {
    let mut writer = Writer { part, id: None, rows: Vec::new() };
    match (part.rows, section) {
        (Rows::Listed, Value::List(items)) => {
            for item in items.iter().filter(|item| **item != Value::Null) {
                writer.id = Some(id(item.get("id")?.as_text()?)?);
                writer.row(Vec::new(), part.key, item, &["id"], &[]);
            }
        }
        (Rows::Nameless, Value::List(items)) => {
            items.iter().for_each(|item| writer.row(Vec::new(), part.key, item, &[], &[]));
        }
        (Rows::Named, Value::Map(entries)) => {
            for (name, item) in entries {
                writer.id = Some(id(name)?);
                let start = (part.key == "qualities" && item.as_text().is_some())
                    .then(|| Value::Map(vec![("start".into(), item.clone())]));
                writer.row(Vec::new(), part.key, start.as_ref().unwrap_or(item), &[], &[]);
            }
        }
        _ => return None,
    }
    Some(writer.rows).filter(|rows| !rows.is_empty())
}

fn id(text: &str) -> Option<String> {
    cell("id", &Value::words(text)).filter(|it| !is_remark(it))
}

fn is_remark(cell: &str) -> bool {
    cell.starts_with(['#', '[', '`']) || cell.starts_with("//")
}

/// The plainest cell that is read as `value` under `key`.
fn cell(key: &str, value: &Value) -> Option<String> {
    let (holds, whole) = (Holds::of(key), flow(value));
    let plain = match value {
        Value::Plain(text) => text.clone(),
        Value::Quoted(text) if holds == Holds::Start => format!("\"{text}\""),
        Value::Quoted(text) => text.clone(),
        _ => whole.get(1..whole.len() - 1).unwrap_or_default().into(),
    };
    let is_given_back = |cell: &String| {
        let read = read_back(Some(key), cell).map(|node| Value::of(&node, key));
        let is_alone =
            |items: &[Value]| holds == Holds::Names && items == std::slice::from_ref(value);
        is_safe(cell)
            && read.is_some_and(|read| {
                read == *value || matches!(&read, Value::List(it) if is_alone(it))
            })
    };
    [plain, whole].into_iter().find(is_given_back)
}

fn is_safe(cell: &str) -> bool {
    // In CSV, `="007"` stands for `007`.
    !cell.starts_with("=\"") && cell.chars().all(|c| c == '\n' || is_tame(c))
}

struct Writer {
    part: Part,
    /// That of the card at hand, which each of its rows repeats, so that they can be sorted.
    id: Option<String>,
    rows: Vec<Row>,
}

/// A choice, an outcome, a side of a check or a beat.
struct Inner<'v> {
    column: &'static str,
    owner: &'static str,
    name: String,
    value: &'v Value,
}

impl Writer {
    /// Adds the row of one of the `owner`, less the keys that are `said`, and then the rows within it.
    fn row(&mut self, mut row: Row, owner: &str, item: &Value, said: &[&str], path: &[&str]) {
        row.extend(self.id.clone().map(|id| ("id".into(), id)));
        let Value::Map(entries) = item else {
            row.extend((*item != Value::Null).then(|| (MORE.into(), flow(item))));
            return self.rows.push(row);
        };
        let takes_fields = owner == "entities" || owner == "nodes" && item.get("type").is_some();
        let (mut more, mut inner) = (Entries::new(), Vec::new());
        for (written, value) in entries {
            let key = &*written.to_ascii_lowercase();
            let is_known =
                Known::of(owner).find(key).is_some() || owner == "beats" && Known::of_beats(key);
            if said.contains(&key) || is_known && *value == Value::Null {
                continue;
            }
            let is_field = takes_fields && written == key && is_free(self.part, key);
            let has_rows = is_known && path.len() < MAX_PATH && owner != "beats";
            let cells =
                has_rows.then(|| self.spread(key, value, path.is_empty(), &mut inner)).flatten();
            let own = || {
                let header = if owner == "beats" && key == "id" { "beat id" } else { key };
                let cell = own_cell(key, value).filter(|it| self.id.is_some() || !is_remark(it))?;
                let is_data = owner == "cards" && key == "type";
                (is_known && !is_data || is_field).then(|| vec![(header.into(), cell)])
            };
            match cells.or_else(own) {
                Some(cells) => row.extend(cells),
                None => more.push((written.clone(), value.clone())),
            }
        }
        row.extend((!more.is_empty()).then(|| (MORE.into(), block(&more))));
        self.rows.push(row);
        for Inner { column, owner, name, value } in inner {
            let path = [path, &[&*name]].concat();
            let row = vec![(column.into(), path.join(&format!(" {PATH_MARK} ")))];
            self.row(row, owner, value, &[if owner == "beats" { "kind" } else { "id" }], &path);
        }
    }

    /// The cells of a key that takes several columns or rows, if this one can.
    fn spread<'v>(
        &self,
        key: &str,
        value: &'v Value,
        is_card: bool,
        inner: &mut Vec<Inner<'v>>,
    ) -> Option<Row> {
        let is_map = |value: &Value| matches!(value, Value::Map(_));
        match (key, value) {
            ("beats" | "choices" | "outcomes", Value::List(items))
                if !items.is_empty() && items.iter().all(is_map) =>
            {
                let (column, owner, by) = match key {
                    "beats" if is_card => ("beat", "beats", "kind"),
                    "choices" => ("choice", "choices", "id"),
                    "outcomes" => ("outcome", "outcomes", "id"),
                    _ => return None,
                };
                let one = |(at, value): (usize, &'v Value)| {
                    let name = match value.get(by) {
                        Some(name) => id(name.as_text()?)?,
                        None => (key == "outcomes").then(|| (at + 1).to_string())?,
                    };
                    (!name.contains(PATH_MARK)).then_some(Inner { column, owner, name, value })
                };
                inner.extend(items.iter().enumerate().map(one).collect::<Option<Vec<_>>>()?);
                Some(Row::new())
            }
            ("check", Value::Map(entries)) => {
                let (mut row, mut sides) = (Row::new(), Vec::new());
                for (key, value) in entries.iter().filter(|it| it.1 != Value::Null) {
                    match Known::of("check").find(key)? {
                        name @ ("success" | "failure") => {
                            is_map(value).then_some(())?;
                            sides.push(Inner {
                                column: "outcome",
                                owner: "side",
                                name: name.into(),
                                value,
                            });
                        }
                        key => row.push((format!("check {key}"), cell(key, value)?)),
                    }
                }
                inner.extend(sides);
                Some(row)
            }
            ("data", Value::Map(entries)) if !entries.is_empty() && entries.len() <= 30 => {
                let datum = |(key, value): &(String, Value)| {
                    let is_word = key.starts_with(char::is_alphanumeric)
                        && key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
                    let text = value.as_text().filter(|it| is_word && is_safe(it))?;
                    let is_same = Value::of(&read_back(None, text)?, "data") == *value;
                    is_same.then(|| (format!("data.{key}"), text.into()))
                };
                entries.iter().map(datum).collect()
            }
            _ => None,
        }
    }
}

fn own_cell(key: &str, value: &Value) -> Option<String> {
    match (Holds::of(key), value.as_text().map(str::to_ascii_lowercase).as_deref()) {
        (Holds::Flag, Some("true" | "yes" | "on" | "1")) => Some("true".into()),
        // The reader takes an unticked box for an empty cell, but for these two false says more.
        (Holds::Flag, Some("false" | "no" | "off" | "0")) => {
            (!matches!(key, "decimal" | "external")).then(|| "false".into())
        }
        _ => cell(key, value),
    }
}
