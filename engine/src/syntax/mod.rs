//! Parsers for the three small languages inside a deck: expressions, effects and text.
//!
//! Each takes a `Place`, which turns a range of the parsed string into a position in its source.

mod parser;
mod template;
mod token;

use std::ops::Range;

use crate::model::{Expr, Step, Text};
use crate::{Diagnostic, Span};
use parser::Parser;
pub(crate) use token::is_word_char;

/// Turns bytes of the string being parsed into a position in the deck's sources.
pub type Place<'a> = &'a dyn Fn(Range<usize>) -> Span;

type Parsed<T> = Result<T, Box<Diagnostic>>;

/// Parses a condition or a value.
pub fn parse_expr(text: &str, place: Place<'_>) -> Parsed<Expr> {
    Parser::new(text, place)?.whole_expr()
}

/// Parses effects separated by `;` or by line breaks.
pub fn parse_effects(text: &str, place: Place<'_>) -> Parsed<Vec<Step>> {
    Parser::new(text, place)?.effects()
}

/// Parses text with values, conditional parts and variants in braces.
pub fn parse_text(text: &str, place: Place<'_>) -> Parsed<Text> {
    template::parse(text, place)
}

fn syntax(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error("syntax", span, message, hint))
}
