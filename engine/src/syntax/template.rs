//! The grammar of text: words, with values, conditional parts and variants in braces.

use std::ops::Range;

use super::token::{closer, quoted};
use super::{Parsed, Place, parse_expr, syntax};
use crate::Diagnostic;
use crate::model::{Expr, Part, Step, Text, Variation};

const VARIATIONS: [(&str, Variation); 3] =
    [("one of", Variation::Random), ("in order", Variation::InOrder), ("cycle", Variation::Cycle)];

pub(super) fn parse(text: &str, place: Place<'_>) -> Parsed<Text> {
    Template { text, place, at: 0 }.stretch(0)
}

struct Template<'a> {
    text: &'a str,
    place: Place<'a>,
    at: usize,
}

impl Template<'_> {
    /// Text up to the end or, inside braces, up to a `|` or `}`.
    fn stretch(&mut self, depth: usize) -> Parsed<Text> {
        let mut parts = Vec::new();
        let mut words = String::new();
        while let Some(c) = self.text[self.at..].chars().next() {
            if depth > 0 && matches!(c, '|' | '}') {
                // Spaces around a bar are layout, not text.
                words.truncate(words.trim_end().len());
                break;
            }
            self.at += c.len_utf8();
            match c {
                '\\' if self.text[self.at..].starts_with(['{', '}', '|']) => {
                    words.push_str(&self.text[self.at..=self.at]);
                    self.at += 1;
                }
                '{' => {
                    flush(&mut words, &mut parts);
                    parts.push(self.braces(depth + 1)?);
                }
                _ if depth > 0 && c.is_whitespace() && words.is_empty() && parts.is_empty() => {}
                _ => words.push(c),
            }
        }
        flush(&mut words, &mut parts);
        Ok(Text(parts))
    }

    fn braces(&mut self, depth: usize) -> Parsed<Part> {
        let open = (self.place)(self.at - 1..self.at);
        let unclosed = || {
            syntax(open, "this brace is never closed", "add `}`, or write `\\{` for a plain brace")
        };
        if depth > Step::MAX_DEPTH {
            let message = format!("this text is nested more than {} deep", Step::MAX_DEPTH);
            return Err(Box::new(Diagnostic::error(
                "limit",
                open,
                message,
                "split it over several cards",
            )));
        }
        let (bytes, stop) = self.head().ok_or_else(unclosed)?;
        let head = &self.text[bytes.clone()];
        if stop == b'}' {
            return Ok(Part::Value(self.expr(bytes)?));
        }
        let variation = VARIATIONS.iter().find(|(name, _)| head.eq_ignore_ascii_case(name));
        let is_if = head.get(..2).is_some_and(|word| word.eq_ignore_ascii_case("if"))
            && head[2..].starts_with(|c: char| c.is_whitespace() || c == '(');
        if stop != b':' || variation.is_none() && !is_if {
            let hint = "write `{if condition: this | that}`, `{one of: a | b}`, `{in order: a | b}` or `{cycle: a | b}`";
            return Err(syntax(
                open.to((self.place)(bytes)),
                "these braces do not say how to pick their text",
                hint,
            ));
        }
        let mut texts = Vec::new();
        loop {
            texts.push(self.stretch(depth)?);
            let mark = *self.text.as_bytes().get(self.at).ok_or_else(unclosed)?;
            self.at += 1;
            if mark == b'}' {
                break;
            }
        }
        if let Some(&(_, variation)) = variation {
            return Ok(Part::Variants(variation, texts));
        }
        if texts.len() > 2 {
            let hint = "nest another `{if …}` in the second, or write `\\|` for a plain bar";
            return Err(syntax(open, "an `if` takes one text or two", hint));
        }
        let when = self.expr(bytes.start + 2..bytes.end)?;
        let mut texts = texts.into_iter();
        Ok(Part::Cases(
            vec![(when, texts.next().unwrap_or_default())],
            texts.next().unwrap_or_default(),
        ))
    }

    /// Moves past the first `:`, `|` or `}` outside quotes, and gives what stood before it.
    fn head(&mut self) -> Option<(Range<usize>, u8)> {
        let start = self.text.len() - self.text[self.at..].trim_start().len();
        let (mut end, mut quotes_close) = (start, true);
        loop {
            let rest = &self.text[end..];
            let c = rest.chars().next()?;
            if matches!(c, ':' | '|' | '}') {
                self.at = end + 1;
                return Some((start..start + self.text[start..end].trim_end().len(), c as u8));
            }
            // One open quotation is already a fault, and searching past each would be quadratic.
            let quotation = if quotes_close { quoted(rest) } else { None };
            quotes_close &= quotation.is_some() || closer(c).is_none();
            end += quotation.map_or(c.len_utf8(), |(_, length)| length);
        }
    }

    fn expr(&self, bytes: Range<usize>) -> Parsed<Expr> {
        let offset = bytes.start;
        parse_expr(&self.text[bytes], &|inner| {
            (self.place)(offset + inner.start..offset + inner.end)
        })
    }
}

fn flush(words: &mut String, parts: &mut Vec<Part>) {
    if !words.is_empty() {
        parts.push(Part::Words(std::mem::take(words).into()));
    }
}
