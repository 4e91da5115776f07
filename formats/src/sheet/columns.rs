//! Tells from a table's header what each column holds.

use rustc_hash::FxHashMap;
use storydeck_engine::{Diagnostic, Span};

use super::cells::{Holds, flag};
use super::page::Page;
use super::parts::{Part, Rows, folded};
use super::table::Table;
use crate::native::{Known, is_effects, is_expr};
use crate::printable::shortened;

/// The column that holds any further keys of its row, as YAML.
pub(crate) const MORE: &str = "yaml";
/// Stands between the ids of a choice and of what is within it.
pub(crate) const PATH_MARK: char = '>';
/// Choices that need no `choice` before their names.
const PAIRS: [[&str; 2]; 5] =
    [["left", "right"], ["yes", "no"], ["up", "down"], ["accept", "refuse"], ["a", "b"]];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Key(Box<str>),
    Choice(Box<str>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Id,
    /// It makes its row one of the card's `choices`, `outcomes` or `beats`.
    Within(&'static str),
    /// A key that storydeck knows, and the way to the map that has it.
    Key(Vec<Step>, Box<str>),
    /// Such as `coin +=`, whose cells finish the effect.
    Effect(Vec<Step>, Box<str>),
    /// A key of `data`.
    Data(Vec<Step>, Box<str>),
    /// What it is depends on its row: `data` on a card, but a field on a node.
    Unknown(Box<str>),
    More,
    Ignored,
}

pub(super) struct Column<'g> {
    pub(super) header: &'g str,
    pub(super) role: Role,
    span: Span,
}

/// By their numbers.
pub(super) type Columns<'g> = FxHashMap<u32, Column<'g>>;

impl Role {
    pub(super) fn holds(&self) -> Holds {
        match self {
            Self::Id | Self::Within(_) => Holds::Id,
            Self::Key(_, key) => Holds::of(key),
            Self::Effect(..) => Holds::Number,
            Self::More => Holds::Yaml,
            Self::Data(..) | Self::Unknown(_) | Self::Ignored => Holds::Data,
        }
    }

    /// An empty box says no more than an empty cell does.
    pub(super) fn is_unticked(&self, text: &str) -> bool {
        match self.holds() {
            Holds::Flag => flag(text) == Some(false),
            Holds::Data => text.eq_ignore_ascii_case("false"),
            _ => false,
        }
    }
}

pub(super) fn is_choice_column(header: &str) -> bool {
    let (first, rest) = first_word(header);
    !rest.is_empty() && matches!(&*first, "choice" | "option" | "left" | "right" | "yes")
}

/// Whether a field can have a column of its own name, whatever the other columns are.
pub(crate) fn is_free(part: Part, field: &str) -> bool {
    let is_word = field.chars().all(|c| c.is_alphanumeric() || c == '_') && folded(field) == field;
    let is_choice = choice_name(field).is_some_and(|(name, rest, is_said)| {
        is_said || rest == "label" || PAIRS.as_flattened().contains(&&*name)
    });
    let is_taken = part.id_rank(field).is_some() || matches!(field, "player" | "translation");
    is_word && !is_choice && !is_taken && matches!(role(part, field, &[]), Role::Unknown(_))
}

pub(super) fn read<'g>(table: &Table<'g>, page: &mut Page) -> Columns<'g> {
    let (part, cells) = (table.part, &table.header.cells);
    let headers: Vec<_> = cells.iter().map(|cell| folded(&cell.text)).collect();
    let id = headers.iter().filter_map(|it| Some((part.id_rank(it)?, it))).min().map(|it| it.1);
    let choices = if part.holds_cards() { choice_names(table) } else { Vec::new() };
    let mut columns = Columns::default();
    let mut seen = FxHashMap::default();
    for (cell, header) in cells.iter().zip(&headers) {
        let span = page.bare(table.header, cell);
        let mut role = if Some(header) == id { Role::Id } else { role(part, &cell.text, &choices) };
        if let Some(&first) = seen.get(&role).filter(|_| role != Role::Ignored) {
            let message = format!("two columns are called `{}`", shortened(&cell.text, 80));
            let hint = "join the two, or begin one's name with `#` to have it passed over";
            let fault = Diagnostic::error("duplicate-key", span, message, hint);
            page.diagnostics.push(fault.see(first, "the first is here"));
            role = Role::Ignored;
        }
        seen.insert(role.clone(), span);
        columns.insert(cell.column, Column { header: &cell.text, role, span });
    }
    let is_there = |key: &str| {
        seen.keys().any(|role| match role {
            Role::Id => key == "id",
            Role::Within(list) => key == *list,
            Role::Key(path, own) => path.is_empty() && key == &**own,
            _ => false,
        })
    };
    for cell in cells {
        let column = &columns[&cell.column];
        let values = || table.rows.iter().filter_map(|row| row.at(cell.column));
        let holds_only =
            |test: fn(&str) -> bool| values().next().is_some() && values().all(|it| test(&it.text));
        let by_cells = || {
            if holds_only(|text| text.parse::<f64>().is_ok()) {
                Cells::Numbers
            } else if holds_only(is_effects) {
                Cells::Effects
            } else if holds_only(is_expr) && values().any(|it| it.text.contains(['<', '>', '='])) {
                Cells::Conditions
            } else {
                Cells::Other
            }
        };
        doubt(part, column, &is_there, &by_cells, page);
    }
    columns
}

/// What all the cells of a column look like.
#[derive(PartialEq)]
enum Cells {
    Numbers,
    Effects,
    Conditions,
    Other,
}

/// Reports a column that is not read as a key, but may have been meant as one.
fn doubt(
    part: Part,
    column: &Column,
    is_there: &dyn Fn(&str) -> bool,
    cells: &dyn Fn() -> Cells,
    page: &mut Page,
) {
    let header = shortened(column.header, 80);
    let (first, rest) = first_word(column.header);
    let hint = match &column.role {
        Role::Unknown(name) => {
            let name = folded(name);
            let bare = if name == "name" { "label" } else { name.trim_end_matches(['%', '_']) };
            let guess = part.known().guess(bare);
            let is_within = is_there("beats") && Known::of_beats(&name)
                || is_there("choices") && name == "label";
            match guess.filter(|key| !is_there(key) && !is_within && name != "no") {
                Some(key) => format!("did you mean `{key}`?"),
                None if part.holds_cards()
                    && matches!(&*folded(rest), "do" | "needs" | "next")
                    && first != "to" =>
                {
                    format!("if it belongs to a choice, call it `choice {header}`")
                }
                None if !part.holds_cards()
                    && !is_within
                    && matches!(&*name, "do" | "next" | "choice" | "sticky") =>
                {
                    format!(
                        "the sheet's name says that it holds {}, so rename it if these are cards",
                        part.key
                    )
                }
                None if part != Part::CARDS || is_within => return,
                None => match cells() {
                    Cells::Effects if !is_there("do") => "did you mean `do`?".into(),
                    Cells::Conditions if !is_there("when") => "did you mean `when`?".into(),
                    _ => return,
                },
            }
        }
        Role::Data(..) if folded(column.header) == "type" => {
            "nodes that have a type go on a sheet called `nodes`".into()
        }
        Role::Data(path, name) if !path.is_empty() && !column.header.contains("data") => {
            match Known::of("choices").guess(&folded(name)) {
                Some(key) => format!("did you mean `{key}`?"),
                None if cells() == Cells::Numbers => {
                    format!("to add its numbers to `{name}`, call it `{header} +=`")
                }
                None => return,
            }
        }
        _ => return,
    };
    let (fate, other) = match &column.role {
        Role::Data(_, name) => ("only kept as `data`", format!("put `data.` before `{name}`")),
        _ if part.holds_cards() => ("only kept as `data`", format!("call it `data.{header}`")),
        _ => ("not read", "begin its name with `#`".into()),
    };
    if !matches!(part.key, "nodes" | "entities" | "types") {
        let message = format!("the column `{header}` is {fate}");
        let hint = format!("{}; if it is your own, {other}", hint.trim_end_matches('?'));
        page.warn(
            "unknown-column",
            column.span,
            message,
            &hint.replacen("did you mean", "you may mean", 1),
        );
    }
}

fn role(part: Part, header: &str, choices: &[Box<str>]) -> Role {
    let key = folded(header);
    let (first, rest) = first_word(header);
    let has_beats = part.holds_cards() || part.key == "chapters";
    match &*key {
        _ if header.starts_with('#') => Role::Ignored,
        MORE => Role::More,
        // Designers sort their cards into types of their own.
        "type" if part == Part::CARDS => Role::Data(Vec::new(), header.into()),
        "beat" if has_beats => Role::Within("beats"),
        _ if has_beats && first == "beat" && !rest.is_empty() => {
            Role::Key(vec![Step::Key("beat".into())], folded(rest).into())
        }
        _ if part.knows(&key) => Role::Key(Vec::new(), key.into()),
        _ if part.rows == Rows::Settings => Role::Ignored,
        _ if !part.holds_cards() => Role::Unknown(header.into()),
        "choice" => Role::Within("choices"),
        "outcome" => Role::Within("outcomes"),
        _ => match choice_name(header).filter(|(name, ..)| choices.contains(name)) {
            Some((name, "", _)) => Role::Key(vec![Step::Choice(name)], "label".into()),
            Some((name, rest, _)) => {
                let path = vec![Step::Choice(name)];
                within(path.clone(), "choices", rest).unwrap_or(Role::Data(path, rest.into()))
            }
            None => within(Vec::new(), "cards", header).unwrap_or(Role::Unknown(header.into())),
        },
    }
}

/// The role of what is left of a header, in the map at `path`.
fn within(mut path: Vec<Step>, owner: &str, header: &str) -> Option<Role> {
    let (first, rest) = first_word(header);
    if let Some(key) = Known::of(owner).find(&folded(header)) {
        return Some(Role::Key(path, key.into()));
    }
    match (owner, &*first) {
        (_, "data") if !rest.is_empty() => Some(Role::Data(path, rest.into())),
        ("check", "success" | "failure") if !rest.is_empty() => {
            path.push(Step::Key(first.into()));
            within(path, "side", rest)
        }
        ("check", _) => None,
        (_, "check" | "success" | "failure") if !rest.is_empty() && path.len() < 8 => {
            path.push(Step::Key("check".into()));
            within(path, "check", if first == "check" { rest } else { header })
        }
        _ if header.ends_with('=') => Some(Role::Effect(path, header.into())),
        _ => None,
    }
}

/// The choice that a header may belong to, the rest of the header, and whether it says `choice`.
fn choice_name(header: &str) -> Option<(Box<str>, &str, bool)> {
    let (first, rest) = first_word(header);
    let number = ["choice", "option"].iter().find_map(|word| first.strip_prefix(word));
    Some(match number {
        Some("") => {
            let (name, rest) = first_word(rest);
            (Some(name).filter(|it| !it.is_empty())?.into(), rest, true)
        }
        Some(number) if number.parse::<u8>().is_ok() => (number.into(), rest, true),
        _ => (first.into(), rest, false),
    })
}

/// The names that stand for choices. `flavour text` alone must not make one called `flavour`.
fn choice_names(table: &Table) -> Vec<Box<str>> {
    let (mut names, mut all) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
    for cell in &table.header.cells {
        let Some((name, rest, is_said)) = choice_name(&cell.text) else { continue };
        let is_key = within(Vec::new(), "choices", rest).is_some();
        if is_said && Known::of("choices").find(&name).is_none() {
            names.push(name);
        } else if !is_said && (rest.is_empty() || is_key) {
            all.entry(name).or_default().push(folded(rest));
        }
    }
    for (name, keys) in &all {
        let is_pair = |pair: &[&str; 2]| {
            pair.contains(&&**name) && pair.iter().all(|it| all.contains_key(*it))
        };
        let is_labelled = keys.len() > 1 && keys.iter().any(|key| key == "label");
        let is_side = matches!(&**name, "left" | "right") && keys.iter().any(|key| !key.is_empty());
        let is_reserved = matches!(&**name, "data" | "check" | "success" | "failure" | "beat");
        if !is_reserved && (PAIRS.iter().any(is_pair) || is_labelled || is_side) {
            names.push(name.clone());
        }
    }
    names
}

/// A header's first word in small letters, and the rest as it is written.
fn first_word(header: &str) -> (String, &str) {
    let is_gap = |c: char| c.is_whitespace() || "._:-".contains(c);
    let (first, rest) = header.split_once(is_gap).unwrap_or((header, ""));
    (first.to_lowercase(), rest.trim_start_matches(is_gap))
}
