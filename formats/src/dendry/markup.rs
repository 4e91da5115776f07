//! Reads the conditions and inserts in text. Styling is left as written, for the game to render.

use storydeck_engine::internal::model::{Expr, ExprKind, Part, Text};

use super::passage::Stretch;
use super::reader::{Reader, Scope};
use super::{display, logic, tree};

/// An insert adds a display table, whose own text may nest as deep again.
const MOST_NESTED: usize = 40;

/// A `[?` that is still open.
struct Open<'a> {
    mark: Stretch<'a>,
    test: Expr,
    /// What came before it.
    outer: Vec<Part>,
}

pub(super) fn text(written: Stretch<'_>, scope: Scope<'_>, reader: &mut Reader<'_>) -> Text {
    let mut parser =
        Parser { rest: written, words: String::new(), parts: Vec::new(), scope, reader };
    // After a faulty bracket there is no telling what the later ones belong to.
    parser.run().unwrap_or_default()
}

struct Parser<'a, 'r> {
    rest: Stretch<'a>,
    words: String,
    parts: Vec<Part>,
    scope: Scope<'a>,
    reader: &'a mut Reader<'r>,
}

impl<'a> Parser<'a, '_> {
    fn run(&mut self) -> Option<Text> {
        let mut open: Vec<Open<'_>> = Vec::new();
        while let Some(at) = self.rest.text().find(['\\', '[', '?', '{']) {
            self.keep(at);
            match self.rest.text().as_bytes() {
                [b'\\', b'[', b'?' | b'+', ..] | [b'\\', b'?' | b'+', b']', ..] => {
                    self.skip(1);
                    self.keep(2);
                }
                [b'\\', b'{', b'!', ..] => self.keep(3),
                [b'{', b'!', ..] => match self.rest.text()[2..].find("!}") {
                    Some(length) => self.keep(length + 4),
                    None => return self.unclosed(self.rest.before(2), "!}"),
                },
                [b'[', b'+', ..] => self.insert()?,
                [b'[', b'?', ..] => {
                    let mark = self.skip(2);
                    if open.len() == MOST_NESTED {
                        let message = format!("conditions are nested over {MOST_NESTED} deep");
                        let hint = "close some with `?]`, or join them with `and`";
                        self.reader.faults.error("limit", mark.span(), message, hint);
                        return None;
                    }
                    open.push(Open { mark, test: self.test(mark)?, outer: self.finish().0 });
                }
                // With no condition open, this ends a hidable stretch that asks a question.
                [b'?', b']', ..] if !open.is_empty() => {
                    self.skip(2);
                    let Open { test, outer, .. } = open.pop()?;
                    let inner = self.finish();
                    self.parts = outer;
                    self.parts.push(Part::Cases(vec![(test, inner)], Text::default()));
                }
                _ => self.keep(1),
            }
        }
        if let Some(Open { mark, .. }) = open.pop() {
            return self.unclosed(mark, "?]");
        }
        self.keep(self.rest.text().len());
        Some(self.finish())
    }

    fn skip(&mut self, length: usize) -> Stretch<'a> {
        let skipped = self.rest.before(length);
        self.rest = self.rest.onwards(length);
        skipped
    }

    fn keep(&mut self, length: usize) {
        let kept = self.skip(length);
        self.words.push_str(kept.text());
    }

    /// Hands over all that has been read since the last time.
    fn finish(&mut self) -> Text {
        if !self.words.is_empty() {
            self.parts.push(Part::Words(std::mem::take(&mut self.words).into()));
        }
        Text(std::mem::take(&mut self.parts))
    }

    fn unclosed<T>(&mut self, mark: Stretch<'_>, closer: &str) -> Option<T> {
        let message = format!("this `{}` is never closed", mark.text());
        let hint = format!("end it with `{closer}`, or put `\\` before it to show it as written");
        self.reader.faults.error("syntax", mark.span(), message, hint);
        None
    }

    /// Reads `if CONDITION :` after the `[?` at `mark`.
    fn test(&mut self, mark: Stretch<'_>) -> Option<Expr> {
        let head = self.rest.find_in_logic(":").map(|colon| self.skip(colon + 1).before(colon));
        let written = head.and_then(|head| head.trim().strip_prefix("if")).map(Stretch::trim);
        let Some(written) = written.filter(|it| it.find_in_logic("?]").is_none()) else {
            let message = "this `[?` is not followed by `if`, a condition and a colon";
            let hint = "write `[? if CONDITION : text ?]`";
            self.reader.faults.error("syntax", mark.span(), message, hint);
            return None;
        };
        self.skip(self.rest.text().len() - self.rest.text().trim_start().len());
        Some(logic::condition(written, false, self.scope, self.reader))
    }

    fn insert(&mut self) -> Option<()> {
        let mark = self.skip(2);
        let inside = self.rest.find_in_logic("+]").map(|end| self.skip(end + 2).before(end));
        let Some(inside) = inside.filter(|it| it.find_in_logic("[+").is_none()) else {
            return self.unclosed(mark, "+]");
        };
        let (written, display) = match inside.find_in_logic(":") {
            Some(colon) => (inside.before(colon).trim(), Some(inside.onwards(colon + 1).trim())),
            None => (inside.trim(), None),
        };
        let value = logic::value(written, "`?` is shown in its place", self.scope, self.reader);
        let part = match (value, display.filter(|name| !name.is_empty())) {
            (Some(value), Some(name)) => display::show(value, name, self.reader),
            (Some(value), None) => Part::Value(value),
            (None, _) => Part::Value(tree::unknown(ExprKind::Text("?".into()), written.span())),
        };
        self.parts = self.finish().0;
        self.parts.push(part);
        Some(())
    }
}
