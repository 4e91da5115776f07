//! Reads one cell as what its column calls for.

use std::ops::Range;
use std::path::Path;

use storydeck_engine::{Diagnostic, Span};

use super::grid::{Cell, Kind};
use super::numbers::{Decimals, is_date};
use super::page::scalar;
use crate::Source;
use crate::native::is_expr;
use crate::tree::{self, Allowance, Node, Shape, Style, Syntax};

/// How the cells of a column are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    /// As it is written.
    Words,
    /// The id of something.
    Id,
    Flag,
    /// A number or an expression.
    Number,
    /// A number that keeps its `%`.
    Share,
    /// A quality's start.
    Start,
    Condition,
    Effects,
    /// Names, with commas between them.
    Names,
    /// `name: number`, with commas between them.
    Pairs,
    /// The game's own.
    Data,
    /// Words, unless they stand in brackets or braces.
    Other,
    Yaml,
}

impl Holds {
    pub(crate) fn of(key: &str) -> Self {
        match key {
            "title" | "text" | "label" | "name" | "sub" | "detail" | "hint" | "confirm"
            | "prompt" | "note" | "reason" | "role" => Self::Words,
            "id" | "next" | "end" | "pile" | "card" | "ending" | "objective" | "dealt" => Self::Id,
            "sticky" | "urgent" | "auto" | "keep" | "decimal" | "temporary" | "external"
            | "bad" => Self::Flag,
            "weight" | "priority" | "plays" | "cooldown" | "minutes" | "min" | "max" | "target"
            | "broad" | "narrow" | "test" | "progress" | "is" | "hand" | "refill" | "discards"
            | "by_turn" | "max_plays" | "patience" | "words_per_minute" => Self::Number,
            "at_least" | "at_most" | "tolerance" | "slips" | "scale" | "step" => Self::Share,
            "start" => Self::Start,
            "when" | "needs" | "always" | "never" => Self::Condition,
            "do" | "each_turn" | "world" | "world_start" => Self::Effects,
            "tags" | "values" | "salience" | "formerly" => Self::Names,
            "levels" | "qualities" | "endings" => Self::Pairs,
            _ => Self::Other,
        }
    }
}

/// Reads cells, each of which stands at some byte of one source.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub(super) source: u32,
    pub(super) decimals: Decimals,
}

type Read = Result<Node<'static>, Box<Diagnostic>>;

/// What `text` would be read as under `key`, or with none under a column of `data`, if that does
/// not depend on the rest of the table.
pub(crate) fn read_back(key: Option<&str>, text: &str) -> Option<Node<'static>> {
    let cell = Cell::new(0, text, Kind::Text).filter(|cell| cell.text == text)?;
    let read = |decimals| {
        Reading { source: 0, decimals }.cell(
            &cell,
            key.map_or(Holds::Data, Holds::of),
            key.unwrap_or_default(),
            1,
        )
    };
    let (one, other) = (read(Decimals::Point).ok()?, read(Decimals::Comma).ok()?);
    (one.text() == other.text()).then_some(one)
}

impl Reading {
    pub(super) fn cell(self, cell: &Cell, holds: Holds, key: &str, at: usize) -> Read {
        let (text, bytes) = (&*cell.text, at..at + cell.text.len());
        if let Some((message, hint)) = fault(cell, holds) {
            return Err(self.error("bad-value", bytes, message, hint));
        }
        let is_bracketed = text.starts_with(['[', '{']);
        let read = |text: &str| Ok(scalar(bytes.clone(), text));
        match holds {
            Holds::Words | Holds::Id => read(text),
            Holds::Data => match self.number(cell).and_then(Result::ok) {
                // A space or a second mark may be part of a code.
                Some(number) if text.replacen(',', ".", 1) == number => read(&number),
                _ => read(text),
            },
            Holds::Yaml => self.yaml(text, at),
            Holds::Other if is_bracketed && text.ends_with([']', '}']) => self.yaml(text, at),
            Holds::Other => read(text),
            _ if is_bracketed => self.yaml(text, at),
            Holds::Flag => read(flag(text).map_or(text, |it| if it { "true" } else { "false" })),
            Holds::Names => Ok(self.split(text, at, &[',', ';', '\n'])),
            // The space before the value stands in for the brace.
            Holds::Pairs if at > 0 => {
                self.yaml(&format!("{{{}}}", text.replace([';', '\n'], ",")), at - 1)
            }
            Holds::Number | Holds::Share | Holds::Start => match self.number(cell) {
                Some(Ok(number)) => read(&without_percent(number, holds, key)),
                Some(Err(hint)) => {
                    let message = format!("`{text}` could hold thousands or a fraction");
                    Err(self.error("ambiguous", bytes, message, hint))
                }
                None if holds == Holds::Start => Ok(start(text, bytes)),
                None => read(&self.expression(text)),
            },
            Holds::Effects | Holds::Pairs => read(&self.expression(text)),
            Holds::Condition => {
                let text = self.expression(text);
                let mut tests = text.split([';', '\n']).filter(|it| !it.trim().is_empty());
                if text.contains([';', '\n']) && !is_expr(&text) && tests.all(is_expr) {
                    return Ok(self.split(&text, at, &[';', '\n']));
                }
                read(&text)
            }
        }
    }

    fn number(self, cell: &Cell) -> Option<Result<String, String>> {
        match cell.kind {
            Kind::Number => Some(Ok(cell.text.clone())),
            _ => self.decimals.plain(&cell.text),
        }
    }

    /// Expressions know English curly quotes, but not those of other languages, nor two alike.
    fn expression(self, text: &str) -> String {
        const CURLY: [char; 5] = ['„', '“', '”', '«', '»'];
        let is_paired =
            !text.contains(['„', '«']) && text.matches('“').count() == text.matches('”').count();
        if is_paired
            || text.contains(['\'', '`'])
            || text.matches('"').count().is_multiple_of(2) && text.contains('"')
        {
            return self.decimals.pointed(text);
        }
        self.decimals.pointed(&text.replace(CURLY, "\""))
    }

    fn split(self, text: &str, at: usize, marks: &[char]) -> Node<'static> {
        let mut start = at;
        let item = |part: &str| {
            let from = start + part.len() - part.trim_start().len();
            start += part.len() + 1;
            let part = part.trim();
            (!part.is_empty()).then(|| scalar(from..from + part.len(), part))
        };
        Node::new(at..at + text.len(), Shape::List(text.split(marks).filter_map(item).collect()))
    }

    fn yaml(self, text: &str, at: usize) -> Read {
        let source = Source { number: self.source, path: Path::new(""), text, sheet: None };
        // Each of a million cells must not have an allowance for a whole deck.
        let aliases = &mut Allowance::of(4 * text.len());
        let documents = tree::parse(source, Syntax::Yaml, aliases).map_err(|mut fault| {
            let moved = |span: Span| {
                Span::new(span.source, at + span.start as usize..at + span.end as usize)
            };
            fault.span = moved(fault.span);
            fault.related = fault.related.take().map(|(span, why)| (moved(span), why));
            fault
        })?;
        match &documents[..] {
            [document] => Ok(document.moved(at)),
            _ => {
                let hint = "write one value, or one map of keys, with no `---`";
                Err(self.error(
                    "wrong-shape",
                    at..at + text.len(),
                    "this cell is read as YAML",
                    hint,
                ))
            }
        }
    }

    fn error(
        self,
        code: &'static str,
        bytes: Range<usize>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Box<Diagnostic> {
        Box::new(Diagnostic::error(code, Span::new(self.source, bytes), message, hint))
    }
}

/// The message and hint for a cell that does not hold what was typed into it.
fn fault(cell: &Cell, holds: Holds) -> Option<(&'static str, &'static str)> {
    const DATE: (&str, &str) = (
        "the spreadsheet has made a date or a time of this",
        "format the column as text and type it again, or type an apostrophe before it",
    );
    let is_figure = matches!(holds, Holds::Number | Holds::Share | Holds::Other);
    match cell.kind {
        Kind::Error => Some((
            "this cell holds the error of a formula",
            "mend the formula; for text that begins with `=`, `+` or `-`, type an apostrophe first",
        )),
        Kind::Formula => Some((
            "this formula was saved without its result",
            "open the file in a spreadsheet, and save it again",
        )),
        Kind::Unclosed => {
            Some(("this quote is not closed where its cell ends", crate::delimited::QUOTES))
        }
        Kind::Date if holds != Holds::Data => Some(DATE),
        Kind::Text if (is_figure || holds == Holds::Id) && is_date(&cell.text) => {
            // A day of a diary may well have its date for an id.
            Some(DATE).filter(|_| is_figure || cell.text.contains(char::is_alphabetic))
        }
        _ => None,
    }
}

/// A tick, or a yes or no in the words that spreadsheets use.
pub(super) fn flag(text: &str) -> Option<bool> {
    const YES: &str = "true yes y x on 1 ✓ ✔ ✔️ ✅ ☑ ☑️ ☒ × wahr vrai verdadero verdadeiro vero waar sant prawda истина ja oui";
    const NO: &str = "false no n off 0 - – — ☐ falsch faux falso onwaar falskt fałsz ложь nein non";
    let word = text.get(..text.len().min(20))?.to_lowercase();
    [(YES, true), (NO, false)]
        .into_iter()
        .find(|it| it.0.split(' ').any(|it| it == word))
        .map(|it| it.1)
}

/// A start that is no number: a flag, or text with or without quotes.
fn start(text: &str, bytes: Range<usize>) -> Node<'static> {
    let inside = text.strip_prefix(['"', '“', '„']).and_then(|it| it.strip_suffix(['"', '”', '“']));
    match (inside, flag(text)) {
        (Some(inside), _) => Node::new(bytes, Shape::Decoded(Style::Tagged, inside.into())),
        (None, Some(flag)) => scalar(bytes, &flag.to_string()),
        (None, None) => scalar(bytes, text),
    }
}

/// `25%` is 0.25, except under the keys that take a percentage.
fn without_percent(number: String, holds: Holds, key: &str) -> String {
    let Some(points) = number.strip_suffix('%') else { return number };
    let share = format!("{points}e-2").parse::<f64>().unwrap_or(f64::NAN);
    match key {
        // Above 1, these are percentages already.
        "scale" | "step" if share > 1.0 => points.into(),
        "scale" | "step" => share.to_string(),
        _ if holds == Holds::Share => number,
        _ => format!("{share:?}"),
    }
}
