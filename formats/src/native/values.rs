//! Reads a value as what its key calls for: a name, a number, a flag, an expression or text.

use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{Expr, ExprKind, Name, Text};
use storydeck_engine::internal::{Place, parse_expr, parse_text};

use super::fields::Fields;
use super::typed::Bind;
use super::{Reader, slips};
use crate::printable::shortened;
use crate::tree::{CONDITION_HINT, Node, Places, Shape, Style, quoting_hint};

/// The number that `text` spells, which may not be finite.
pub(crate) fn number(text: &str) -> Option<f64> {
    if let Ok(whole) = text.parse::<u32>() {
        return Some(whole.into());
    }
    let text = text.trim();
    // Word processors turn a minus into a dash.
    let (sign, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    if digits.eq_ignore_ascii_case(".inf") || digits.eq_ignore_ascii_case(".nan") {
        return Some(f64::NAN);
    }
    // Rust would also take `Nan`, who may well be somebody in the story.
    let is_numeral = digits.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    is_numeral.then(|| digits.parse::<f64>().ok()).flatten().map(|size| sign * size)
}

/// The flag that `text` spells, in any of YAML's ways.
pub(super) fn flag(text: &str) -> Option<bool> {
    let is_any = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    is_any(["true", "yes", "on"])
        .then_some(true)
        .or_else(|| is_any(["false", "no", "off"]).then_some(false))
}

impl Reader<'_> {
    /// The text of a scalar.
    pub(super) fn words<'n>(&mut self, node: &'n Node<'n>, key: &str) -> Option<&'n str> {
        if let Some(text) = node.text() {
            return Some(text);
        }
        let written = &*shortened(self.written(node), 200);
        let is_text = matches!(
            key,
            "title" | "text" | "label" | "sub" | "detail" | "hint" | "confirm" | "prompt" | "note"
        );
        let (message, hint) = match written.chars().next() {
            Some(bracket @ ('{' | '[')) if is_text && !written.contains('"') => (
                format!("YAML gives `{bracket}` a meaning of its own at the start of a value"),
                quoting_hint(written),
            ),
            _ if is_text => (
                format!("`{key}` takes one piece of text"),
                format!("put it in quotes, or write `{key}: |` and indent its lines below"),
            ),
            _ if matches!(key, "when" | "needs" | "if") => {
                (format!("`{key}` takes a condition"), CONDITION_HINT.into())
            }
            _ => (
                format!("`{key}` takes a single value here"),
                "write it without brackets or dashes, and in quotes if it holds `: `".into(),
            ),
        };
        self.error("wrong-shape", self.span(node), message, hint);
        None
    }

    pub(super) fn name(&mut self, node: &Node, key: &str) -> Option<Name> {
        let text = self.words(node, key)?;
        let name = self.part_of(node, text, 0);
        if name.is_none() {
            let message = format!("a name is missing in `{key}`");
            let hint = "write one, and put it in quotes if it begins with `#`";
            self.error("bad-value", self.span(node), message, hint);
        }
        name.map(|name| self.typed.bound_under(key, name))
    }

    /// The name in `part`, which begins at byte `start` of the node's text.
    fn part_of(&self, node: &Node, part: &str, start: usize) -> Option<Name> {
        let name = part.trim();
        let start = start + part.len() - part.trim_start().len();
        let span = Places::new(self.source, node).span(start..start + name.len());
        (!name.is_empty()).then(|| Name::new(name, span))
    }

    /// A list of names, or one alone.
    pub(super) fn names(&mut self, node: &Node, key: &str) -> Vec<Name> {
        let Some(text) = node.text().filter(|text| text.contains(',')) else {
            return node.one_or_more().iter().filter_map(|item| self.name(item, key)).collect();
        };
        let span = self.span(node);
        let hint = format!("put it in square brackets: `{key}: [{}]`", shortened(text.trim(), 80));
        self.error("wrong-shape", span, format!("`{key}` takes a list"), hint);
        let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
        parts.map(|part| Name::new(part, span)).collect()
    }

    pub(super) fn number(&mut self, node: &Node, key: &str) -> Option<f64> {
        let text = self.words(node, key)?;
        match self.figure_or_knob(text) {
            Some(number) if number.is_finite() => return Some(number),
            Some(_) => self.not_finite(node),
            None => {
                let hint = "write it in digits, with a point for a fraction, as in `1000` or `1.5`";
                let hint = self.knobs.guess(text).unwrap_or(hint.into());
                self.error("bad-value", self.span(node), format!("`{key}` takes a number"), hint);
            }
        }
        None
    }

    fn figure_or_knob(&mut self, text: &str) -> Option<f64> {
        number(text).or_else(|| Some(self.knobs.constant(text)?.value))
    }

    pub(super) fn not_finite(&mut self, node: &Node) {
        let hint = "write a number below 1e308, or leave it out";
        self.error("bad-value", self.span(node), "this is not a finite number", hint);
    }

    /// A whole number that is at least `least`.
    pub(super) fn count(&mut self, node: &Node, key: &str, least: u32) -> Option<u32> {
        let text = self.words(node, key)?;
        let given = self.figure_or_knob(text);
        let count = given.filter(|count| count.fract() == 0.0);
        let hint = match (count, key) {
            (Some(count), _) if count > f64::from(u32::MAX) => format!("the most is {}", u32::MAX),
            (Some(count), _) if count >= f64::from(least) => return Some(count as u32),
            _ if let (None, Some(given)) = (number(text), given) => {
                format!(
                    "`{}` comes to {given}; change the knob's value or range, or use `round`",
                    shortened(text, 80)
                )
            }
            _ if let Some(guess) = self.knobs.guess(text) => guess,
            (_, "hand") => {
                "write how many cards are dealt, or `all`; `when: false` stops a pile".into()
            }
            (_, "plays") => {
                "write how often it can be played, or `sticky: true` for no limit".into()
            }
            _ => format!("for example, `{key}: 3`"),
        };
        let message = format!("`{key}` takes a whole number, {least} or more");
        self.error("bad-value", self.span(node), message, hint);
        None
    }

    /// The flag under `key`, if it is given and sound.
    pub(super) fn flag(&mut self, fields: &Fields, key: &str) -> Option<bool> {
        let node = fields.get(key)?;
        let text = self.words(node, key)?;
        let flag = flag(text).or(match text {
            "1" => Some(true),
            "0" => Some(false),
            _ => None,
        });
        if flag.is_none() {
            let message = format!("`{key}` is either true or false");
            self.error(
                "bad-value",
                self.span(node),
                message,
                format!("write `{key}: true`, or leave it out"),
            );
        }
        flag
    }

    pub(super) fn expr(&mut self, node: &Node, key: &str) -> Option<Expr> {
        let text = self.words(node, key)?;
        match number(text) {
            Some(number) if number.is_finite() => Some(Expr::number(number, self.span(node))),
            Some(_) => {
                self.not_finite(node);
                None
            }
            // Where names need no declaring, this would be `n` divided by `a`.
            None if self.mentions.is_some() && text.eq_ignore_ascii_case("n/a") => {
                let message = format!("`{text}` is no value for `{key}`");
                self.error("bad-value", self.span(node), message, slips::LEAVE_EMPTY);
                None
            }
            None => {
                let expr = self.parsed(node, text, parse_expr, || slips::for_expr(text, key))?;
                if let ExprKind::Compare(_, sides) = &expr.kind {
                    self.doubt_range(text, &sides[1]);
                }
                self.mentions.iter_mut().for_each(|mentions| mentions.expr(&expr));
                Some(expr)
            }
        }
    }

    /// The condition under `key`: one, or a list of which all must hold.
    pub(super) fn condition(&mut self, fields: &Fields, key: &str) -> Option<Expr> {
        self.tests(fields.get(key)?, key)
    }

    pub(super) fn tests(&mut self, node: &Node, key: &str) -> Option<Expr> {
        let Shape::List(items) = &node.shape else {
            return self.expr(node, key);
        };
        let mut tests = Vec::with_capacity(items.len());
        self.each_uncut(items, |reader, item| tests.extend(reader.expr(item, key)));
        if tests.len() > 1 {
            Some(Expr::new(ExprKind::All(tests), self.span(node)))
        } else {
            tests.pop()
        }
    }

    /// Visits the items of a list, except those that a comma has cut, as in `[random(1, 6)]`.
    pub(super) fn each_uncut(&mut self, items: &[Node], mut visit: impl FnMut(&mut Self, &Node)) {
        let mut items = items.iter();
        while let Some(first) = items.next() {
            let opened = |node: &Node| {
                let count = |bracket| node.plain().map_or(0, |text| text.matches(bracket).count());
                count('(') as isize - count(')') as isize
            };
            let (mut last, mut open) = (first, 0);
            if self.after(first).starts_with(',') {
                open = opened(first);
            }
            while open > 0
                && let Some(next) = items.next()
            {
                (last, open) = (next, open + opened(next));
            }
            if std::ptr::eq(first, last) {
                visit(self, first);
            } else {
                self.cut_by_comma(first, last, None);
            }
        }
    }

    /// The text under `key`, with its values and variants.
    pub(super) fn text(&mut self, fields: &Fields, key: &str) -> Option<Text> {
        self.prose(fields.get(key)?, key)
    }

    pub(super) fn prose(&mut self, node: &Node, key: &str) -> Option<Text> {
        let mut text = self.words(node, key)?;
        // The line break that ends a block is layout.
        if let Some((Style::Block, _)) = node.styled() {
            text = text.trim_end_matches('\n');
        }
        let parts = if text.is_empty() {
            return None;
        } else if text.contains(['{', '\\']) {
            self.parsed(node, text, parse_text, || None)?
        } else {
            Text::plain(text)
        };
        self.mentions.iter_mut().for_each(|mentions| mentions.text(&parts));
        Some(self.line(node, text, parts))
    }

    /// Runs one of the engine's parsers on `text`, which begins the node's own. If its syntax is at
    /// fault, `mend` may know a better hint than the parser's.
    pub(super) fn parsed<T: Bind>(
        &mut self,
        node: &Node,
        text: &str,
        parse: fn(&str, Place<'_>) -> Result<T, Box<Diagnostic>>,
        mend: impl FnOnce() -> Option<String>,
    ) -> Option<T> {
        let places = Places::new(self.source, node);
        match parse(text, &|bytes| places.span(bytes)) {
            Ok(parsed) => Some(self.typed.bound(parsed)),
            Err(mut fault) => {
                if let Some(hint) = (fault.code == "syntax").then(mend).flatten() {
                    fault.hint = hint;
                }
                self.diagnostics.push(*fault);
                None
            }
        }
    }
}
