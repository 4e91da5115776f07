//! Turns the rows of a table into the document of a deck file.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cells::{Holds, Reading};
use super::columns::{self, Column, Columns, PATH_MARK, Role, Step};
use super::draft::Draft;
use super::grid::{Cell, Row};
use super::numbers::Decimals;
use super::page::{Page, entry, scalar};
use super::parts::{Rows, folded};
use super::table::Table;
use crate::delimited::QUOTES;
use crate::native::Known;
use crate::printable::shortened;
use crate::tree::{Entry, Node, Shape};

/// Choices within choices. Each is a list and a map of the tree.
const MAX_PATH: usize = 40;

pub(super) fn read(table: &Table, page: &mut Page) -> Node<'static> {
    page.name(table.grid);
    let columns = columns::read(table, page);
    let reading = Reading { source: page.number, decimals: Decimals::of(table) };
    let mut reader = Reader { table, columns: &columns, page, reading, strays: Vec::new() };
    let items: Vec<_> = reader.families().iter().filter_map(|it| reader.family(it)).collect();
    let (whole, part) = (0..page.end().saturating_sub(1), table.part);
    let named = |(id, item): (Option<Entry<'static>>, Draft)| {
        let key = id?.value;
        let value = match part.rows {
            Rows::Settings => item.into_setting()?,
            _ => item.into_node(),
        };
        Some(Entry { key, value })
    };
    let shape = match part.rows {
        Rows::Settings => {
            return Node::new(
                whole,
                Shape::Map(with_theme(items.into_iter().filter_map(named)).into()),
            );
        }
        Rows::Named => Shape::Map(items.into_iter().filter_map(named).collect()),
        Rows::Listed | Rows::Nameless => {
            let item = |(id, mut item): (Option<_>, Draft)| {
                item.entries.splice(..0, id);
                item.into_node()
            };
            Shape::List(items.into_iter().map(item).collect())
        }
    };
    let first = 0..table.header.cells[0].text.len();
    Node::new(whole.clone(), Shape::Map([entry(first, part.key, Node::new(whole, shape))].into()))
}

/// Gathers settings such as `theme accent` into the one `theme`.
fn with_theme(settings: impl Iterator<Item = Entry<'static>>) -> Vec<Entry<'static>> {
    let (mut all, mut theme) = (Vec::new(), Vec::new());
    for setting in settings {
        match setting.key.text().and_then(|key| key.strip_prefix("theme")?.strip_prefix(['_', '.']))
        {
            Some(key) => theme.push(entry(setting.key.bytes(), key, setting.value)),
            None => all.push(setting),
        }
    }
    if let Some(first) = theme.first().map(|it| it.key.bytes()) {
        all.push(entry(first.clone(), "theme", Node::new(first, Shape::Map(theme.into()))));
    }
    all
}

/// A card's own row, and those of what is within it.
struct Family<'g> {
    head: &'g Row,
    within: Vec<&'g Row>,
}

struct Reader<'r, 'g, 'a, 'p> {
    table: &'r Table<'g>,
    columns: &'r Columns<'g>,
    page: &'r mut Page<'a, 'p>,
    reading: Reading,
    /// The columns with no header that have been reported.
    strays: Vec<u32>,
}

impl<'r, 'g> Reader<'r, 'g, '_, '_> {
    fn cells(
        &self,
        row: &'g Row,
    ) -> impl Iterator<Item = (&'g Cell, &'r Column<'g>)> + use<'r, 'g> {
        let columns = self.columns;
        let cells = row.cells.iter().filter_map(|cell| Some((cell, columns.get(&cell.column)?)));
        cells.filter(|(_, column)| column.role != Role::Ignored)
    }

    fn id(&self, row: &'g Row) -> Option<&'g Cell> {
        self.cells(row).find(|(_, column)| column.role == Role::Id).map(|(cell, _)| cell)
    }

    /// The cell that makes a row a choice, an outcome or a beat, and the key of their list.
    fn within(&self, row: &'g Row) -> Option<(&'g Cell, &'static str)> {
        self.cells(row).find_map(|(cell, column)| match column.role {
            Role::Within(key) => Some((cell, key)),
            _ => None,
        })
    }

    /// Remarks, headings, empty boxes and repeats of the header.
    fn is_passed_over(&self, row: &'g Row) -> bool {
        let first = &row.cells[0];
        let is_remark = first.column <= self.table.header.cells[0].column
            && first.kind == super::grid::Kind::Text
            && (first.text.starts_with("//")
                || first.text.starts_with("```")
                || first.text.starts_with('#')
                    && (row.cells.len() == 1 || first.text.starts_with("# ")))
            && self.columns.get(&first.column).is_none_or(|it| it.role != Role::Ignored);
        let says_nothing = |cell: &Cell| match self.columns.get(&cell.column) {
            Some(column) => column.role == Role::Ignored || column.role.is_unticked(&cell.text),
            None => row.width == 0 && cell.merged_from.is_some(),
        };
        let repeats = |cell: &Cell| {
            self.columns
                .get(&cell.column)
                .is_some_and(|it| it.header.eq_ignore_ascii_case(&cell.text))
        };
        is_remark
            || row.cells.len() == 1 && first.is_wide
            || row.cells.iter().all(says_nothing)
            || row.cells.len() == self.table.header.cells.len() && row.cells.iter().all(repeats)
    }

    /// A choice goes to the card whose id it repeats, wherever sorting has left the two, or else to
    /// the card above.
    fn families(&mut self) -> Vec<Family<'g>> {
        let rows: Vec<_> = self.table.rows.iter().filter(|row| !self.is_passed_over(row)).collect();
        let needs_id = self.table.part.rows != Rows::Nameless;
        let is_head = |row| self.within(row).is_none() && (self.id(row).is_some() || !needs_id);
        let heads: Vec<_> = rows.iter().map(|&row| is_head(row)).collect();
        let (mut families, mut places) = (Vec::new(), FxHashMap::default());
        for (&head, _) in rows.iter().zip(&heads).filter(|(_, is_head)| **is_head) {
            places.entry(self.id(head).map(|id| &*id.text)).or_insert(families.len());
            families.push(Family { head, within: Vec::new() });
        }
        let usual =
            rows.iter().map(|row| row.width).filter(|&it| it >= self.table.header.width).min();
        let (mut above, mut passed) = (None, 0);
        for (&row, is_head) in rows.iter().zip(heads) {
            self.check_shape(row, usual.unwrap_or(self.table.header.width));
            if is_head {
                (above, passed) = (Some(passed), passed + 1);
                continue;
            }
            let (id, within) = (self.id(row), self.within(row));
            let id_above = above.and_then(|at: usize| self.id(families[at].head));
            if let Some(id) = id.filter(|id| id_above.is_none_or(|it| it.text != id.text)) {
                above = places.get(&Some(&*id.text)).copied();
            }
            match (above, within) {
                (Some(family), Some(_)) => families[family].within.push(row),
                _ => self.orphan(row, id, within.is_some()),
            }
        }
        families
    }

    fn orphan(&mut self, row: &'g Row, id: Option<&Cell>, is_within: bool) {
        let Some((cell, column)) = self.cells(row).next() else { return };
        let line = self.page.line(
            row,
            id.unwrap_or(cell),
            if id.is_some() { "id" } else { column.header },
        );
        let span = self.page.span(line.value);
        if is_within {
            let message = match id {
                Some(id) => format!("`{}` has no row of its own", shortened(&id.text, 80)),
                None => "there is no card above this row".into(),
            };
            let hint =
                "give the card a row with nothing under `choice`, and each choice a row below it";
            return self.page.error("missing-key", span, message, hint);
        }
        let hint = "give it one; to make the row a remark, begin its first cell with `# `";
        // Notes beside the cards do no harm, but a card that is left out does.
        if self.cells(row).all(|(_, column)| matches!(column.role, Role::Unknown(_))) {
            self.page.warn("odd-row", span, "this row has no id, so it is not read", hint);
        } else {
            self.page.error("missing-key", span, "this row has no id", hint);
        }
    }

    /// A separator that was typed without quotes moves the rest of its row to the right.
    fn check_shape(&mut self, row: &'g Row, usual_width: u32) {
        let is_text = self.table.grid.separator.is_some();
        let mut strays = row.cells.iter().filter(|cell| !self.columns.contains_key(&cell.column));
        if let Some(cell) =
            strays.clone().find(|cell| is_text && cell.column >= self.table.header.width)
        {
            let span = self.page.bare(row, cell);
            self.page.error("wrong-shape", span, "this cell stands under no column", QUOTES);
        } else if let Some(cell) = strays.find(|cell| !self.strays.contains(&cell.column)) {
            self.strays.push(cell.column);
            let span = self.page.bare(row, cell);
            let hint = "give it one, or `#` if it holds only notes";
            self.page.warn(
                "unknown-column",
                span,
                "this column has no header, so it is not read",
                hint,
            );
        } else if row.width > usual_width {
            let span = self.page.bare(row, &row.cells[row.cells.len() - 1]);
            let message =
                "this row has more cells than the others, so a separator may have cut one in two";
            self.page.warn("odd-row", span, message, QUOTES);
        }
    }

    fn family(&mut self, family: &Family<'g>) -> Option<(Option<Entry<'static>>, Draft)> {
        let (head, start) = (family.head, self.page.end());
        let id = match self.id(head) {
            Some(cell) => {
                let line = self.page.line(head, cell, self.columns[&cell.column].header);
                // The tree's own reader takes keys in any letter case, but not with spaces.
                let is_setting = self.table.part.rows == Rows::Settings;
                let read = self.reading.cell(cell, Holds::Id, "id", line.value.start);
                let value = match read.map_err(|fault| self.page.diagnostics.push(*fault)).ok()? {
                    _ if is_setting => scalar(line.value.clone(), &folded(&cell.text)),
                    value => value,
                };
                self.check_lone(family, cell, line.value);
                Some(entry(line.header, "id", value))
            }
            None => None,
        };
        let mut draft = self.row(head, self.table.part.key, None);
        let mut within: Vec<_> =
            family.within.iter().filter_map(|&it| Some((it, self.within(it)?))).collect();
        // What is within a choice may have been sorted above it.
        within.sort_by_key(|(_, (cell, _))| cell.text.matches(PATH_MARK).count());
        for (row, (cell, key)) in within {
            self.inner_row(&mut draft, head, row, cell, key);
        }
        draft.bytes = start..self.page.end().saturating_sub(1).max(start);
        Some((id, draft))
    }

    /// A heading or a total would otherwise become a card.
    fn check_lone(&mut self, family: &Family<'g>, id: &Cell, bytes: Range<usize>) {
        let cells =
            || self.cells(family.head).filter(|(cell, it)| !it.role.is_unticked(&cell.text));
        let is_heading = cells().count() == 1 && self.columns.len() > 1 && id.text.contains(' ');
        let is_total = matches!(&*folded(&id.text), "total" | "totals" | "sum" | "grand_total")
            && cells().all(|(_, column)| column.role.holds() != Holds::Words);
        if self.table.part.holds_cards() && family.within.is_empty() && (is_heading || is_total) {
            let message = format!("`{}` is read as a card", shortened(&id.text, 80));
            let hint = "if the row is a heading or a total, begin it with `# `; if it is a card, give it a title";
            self.page.warn("odd-row", self.page.span(bytes), message, hint);
        }
    }

    fn inner_row(
        &mut self,
        card: &mut Draft,
        head: &'g Row,
        row: &'g Row,
        cell: &Cell,
        key: &'static str,
    ) {
        let line = self.page.line(row, cell, self.columns[&cell.column].header);
        let span = self.page.span(line.value.clone());
        if let Err(fault) = self.reading.cell(cell, Holds::Id, "id", line.value.start) {
            return self.page.diagnostics.push(*fault);
        }
        let mut path: Vec<_> = cell.text.split(PATH_MARK).map(str::trim).collect();
        let name = path.pop().unwrap_or_default();
        let parent = path.iter().try_fold(card, |draft, name| draft.child(name));
        let Some(parent) = parent.filter(|_| path.len() < MAX_PATH) else {
            let message =
                format!("this card has no row for `{}`", shortened(&path.join(" > "), 80));
            let hint = "`>` leads from a choice to what is within it, as in `bribe > success`";
            return self.page.error("bad-value", span, message, hint);
        };
        let is_side = key != "beats" && parent.is_side(name);
        let mut draft = self.row(row, if is_side { "side" } else { key }, Some(head));
        draft.bytes = line.value.clone();
        if key == "beats" {
            draft.entries.insert(0, entry(line.header, "kind", scalar(line.value.clone(), name)));
        }
        if is_side {
            parent.open("check", None, &line.value).add(&name.to_lowercase(), None, draft);
        } else {
            parent.add(key, Some(name), draft);
        }
    }

    /// The keys of a row, which is one of the `owner`. A row within a card has that card's `head`.
    fn row(&mut self, row: &'g Row, owner: &str, head: Option<&'g Row>) -> Draft {
        let mut draft = Draft::default();
        let is_key = |column: &Column, key: &str| matches!(&column.role, Role::Key(path, it) if path.is_empty() && **it == *key);
        let has = |key: &str| self.cells(row).any(|(_, column)| is_key(column, key));
        let takes_fields = head.is_none() && has("type") || matches!(owner, "entities" | "types");
        let (is_listed, is_node) = (has("values"), owner == "nodes");
        let setting = self.id(row).map(|id| folded(&id.text)).filter(|_| owner == "settings");
        let mut is_first_within = true;
        for (cell, column) in self.cells(row) {
            // A cell that is merged over a card and its choices is the card's.
            if head.is_some_and(|head| cell.merged_from.is_some_and(|top| top <= head.number)) {
                continue;
            }
            let role = match &column.role {
                Role::Id => continue,
                Role::Within(_) if std::mem::take(&mut is_first_within) => continue,
                Role::Within(_) => Role::Key(Vec::new(), folded(column.header).into()),
                role if role.holds() == Holds::Flag
                    && role.is_unticked(&cell.text)
                    && !(is_node && is_key(column, "sticky")) =>
                {
                    continue;
                }
                Role::Key(path, key) if path.first() == Some(&Step::Key("beat".into())) => {
                    let key =
                        if owner == "beats" { key.clone() } else { format!("beat {key}").into() };
                    Role::Key(Vec::new(), key)
                }
                _ if owner == "choices" && is_key(column, "title") => {
                    Role::Key(Vec::new(), "label".into())
                }
                Role::Unknown(name) => match Known::of(owner).find(&folded(name)) {
                    Some(key) => Role::Key(Vec::new(), key.into()),
                    None if owner == "beats" && Known::of_beats(&folded(name)) => {
                        Role::Key(Vec::new(), folded(name).into())
                    }
                    None if takes_fields => Role::Key(Vec::new(), name.clone()),
                    None if Known::of(owner).find("data").is_some() => {
                        Role::Data(Vec::new(), name.clone())
                    }
                    None => continue,
                },
                role => role.clone(),
            };
            let line = self.page.line(row, cell, column.header);
            let key = match &role {
                Role::Key(_, key) => setting.as_deref().unwrap_or(key),
                _ => "",
            };
            let holds = match role.holds() {
                _ if setting.is_some() && role != Role::More => Holds::of(key),
                Holds::Start if is_listed => Holds::Id,
                holds => holds,
            };
            let value = match self.reading.cell(cell, holds, key, line.value.start) {
                Ok(value) => value,
                Err(fault) => {
                    self.page.diagnostics.push(*fault);
                    continue;
                }
            };
            let whole = line.header.start..line.value.end;
            match role {
                Role::Key(path, key) => {
                    draft.at(&path, &whole).entries.push(entry(line.header, &key, value))
                }
                Role::Data(path, key) => {
                    let data = draft.at(&path, &whole).open("data", None, &whole);
                    data.entries.push(entry(line.header, &key, value));
                }
                Role::Effect(path, start) => {
                    let value = value.text().unwrap_or(&cell.text);
                    let from = line.header.end.saturating_sub(start.len()).max(whole.start);
                    let effect = scalar(from..whole.end, &format!("{start} {value}"));
                    // A table of changes is mostly noughts.
                    if value != "0" || !start.ends_with("+=") && !start.ends_with("-=") {
                        draft.at(&path, &whole).effects.push(effect);
                    }
                }
                _ => match value.shape {
                    Shape::Map(more) if setting.is_none() => draft.entries.extend(more),
                    _ if self.cells(row).filter(|it| it.1.role != Role::Id).count() == 1
                        && !self.table.part.holds_cards() =>
                    {
                        draft.instead = Some(value);
                    }
                    _ => {
                        let message = "this column holds further keys of its row";
                        let hint = "write them as YAML, as in `tags: [night]`";
                        self.page.error("wrong-shape", self.page.span(line.value), message, hint);
                    }
                },
            }
        }
        draft
    }
}
