//! Builds the tree from JSON, which may have comments and trailing commas.

use std::ops::Range;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseStringErrorKind, Scanner, ScannerOptions};
use storydeck_engine::{Diagnostic, Span};

use super::lists::{Lists, Packed, holds_cards};
use super::{MAX_DEPTH, Node, Parsed, Shape, Style, plain, take_entries, too_deep};
use crate::Source;

const QUOTES: &str = "in JSON, keys and text stand in straight double quotes, as in \"coin\"";

pub(super) fn parse(source: Source<'_>, packs: bool) -> Parsed<(Vec<Node<'_>>, Lists)> {
    let scanner = scanner(source.text);
    let mut parser =
        Parser { source, scanner, passed: 0, nodes: Vec::new(), packs, lists: Lists::default() };
    let Some(first) = parser.next()? else {
        return Ok(Default::default());
    };
    parser.packs &= first == Token::OpenBrace;
    let root = parser.value(first, 0)?;
    if parser.next()?.is_some() {
        let hint = "look for a `}` too many above; a JSON file holds one deck";
        return Err(parser.fault(parser.bytes(), "this stands after the end of the deck", hint));
    }
    Ok((vec![root], parser.lists))
}

fn scanner(text: &str) -> Scanner<'_> {
    let options = ScannerOptions {
        allow_hexadecimal_numbers: false,
        // Left on, a stray backslash would vanish from the text without a word.
        allow_extended_string_escapes: false,
        allow_non_finite_numbers: false,
        ..ScannerOptions::default()
    };
    Scanner::new(text, &options)
}

struct Parser<'a> {
    source: Source<'a>,
    scanner: Scanner<'a>,
    /// The bytes before those that the scanner was given.
    passed: usize,
    /// The items so far of every list and map that is still open.
    nodes: Vec<Node<'a>>,
    packs: bool,
    lists: Lists,
}

impl<'a> Parser<'a> {
    fn value(&mut self, token: Token<'a>, depth: usize) -> Parsed<Node<'a>> {
        let bytes = self.bytes();
        let shape = match token {
            Token::OpenBrace => return self.collection(Token::CloseBrace, depth),
            Token::OpenBracket => return self.collection(Token::CloseBracket, depth),
            Token::String(text) => {
                return Ok(Node::scalar(self.source.text, bytes, Style::Escaped, text));
            }
            Token::Null => Shape::Written(Style::Plain, ""),
            Token::Number(_) | Token::Boolean(_) => {
                Shape::Written(Style::Plain, &self.source.text[bytes.clone()])
            }

            Token::Word(_) => return Err(self.bare_word(bytes)),
            _ => {
                let hint = "add the value, or remove the comma that is left over";
                return Err(self.fault(bytes, "a value is missing before this", hint));
            }
        };
        Ok(Node::new(bytes, shape))
    }

    fn collection(&mut self, close: Token<'a>, depth: usize) -> Parsed<Node<'a>> {
        let open = self.bytes();
        if depth >= MAX_DEPTH {
            return Err(too_deep(Span::new(self.source.number, open)));
        }
        let is_map = close == Token::CloseBrace;
        let first = self.nodes.len();
        let is_cards = depth == 1 && !is_map && self.nodes.last().is_some_and(holds_cards);
        let mut packed = (self.packs && is_cards).then(Box::<Packed>::default);
        let mut token = self.inside(&open)?;
        while token != close {
            if is_map {
                self.key(token, &open)?;
                token = self.inside(&open)?;
            }
            let end = match &mut packed {
                Some(packed) => self.card(token, packed)?,
                None => {
                    let value = self.value(token, depth + 1)?;
                    self.nodes.push_mut(value).bytes().end
                }
            };
            token = match self.inside(&open)? {
                Token::Comma => self.inside(&open)?,
                token if token == close => token,
                Token::CloseBrace | Token::CloseBracket => {
                    let hint = format!("a `{}` is missing before it", close.as_str());
                    let fault = self.fault(self.bytes(), "this bracket does not match", hint);
                    let opened = Span::new(self.source.number, open);
                    return Err(Box::new(fault.see(opened, "this one is still open")));
                }
                _ => {
                    let hint =
                        "add `,` between items; inside text, write a quotation mark as `\\\"`";
                    return Err(self.fault(end..end, "a comma is missing here", hint));
                }
            };
        }
        if let Some(packed) = packed {
            self.lists.insert(open.start, *packed);
        }
        let shape = if is_map {
            Shape::Map(take_entries(&mut self.nodes, first).into())
        } else {
            Shape::List(self.nodes.drain(first..).collect())
        };
        Ok(Node::new(open.start..self.bytes().end, shape))
    }

    /// Packs one item of a list of cards, and gives its end.
    fn card(&mut self, token: Token<'a>, packed: &mut Packed) -> Parsed<usize> {
        let (text, start) = (self.source.text, self.bytes().start);
        if let Some(end) = plain::end_of_map(text, start) {
            packed.push_plain(start..end);
            // From its last bracket on, since a scanner is lenient with what it begins at.
            (self.scanner, self.passed) = (scanner(&text[end - 1..]), end - 1);
            return self.next().map(|_| end);
        }
        let card = self.value(token, 2)?;
        packed.push(&card);
        Ok(card.bytes().end)
    }

    /// Reads a key and its colon.
    fn key(&mut self, token: Token<'a>, open: &Range<usize>) -> Parsed<()> {
        let bytes = self.bytes();
        let key = match token {
            Token::String(text) => {
                Node::scalar(self.source.text, bytes.clone(), Style::Escaped, text)
            }
            Token::Word(word) => Node::new(bytes.clone(), Shape::Written(Style::Plain, word)),
            _ => {
                let hint = "write `\"key\": value`, or look for a missing `}` or a comma too many before it";
                return Err(self.fault(bytes, "a key belongs here", hint));
            }
        };
        self.nodes.push(key);
        match self.inside(open)? {
            Token::Colon => Ok(()),
            _ => Err(self.fault(bytes, "this key has no `:` after it", "write `\"key\": value`")),
        }
    }

    /// The next token of the list or map that began at `open`.
    fn inside(&mut self, open: &Range<usize>) -> Parsed<Token<'a>> {
        self.next()?.ok_or_else(|| {
            let hint = "add the closing bracket, and check that the file was saved whole";
            self.fault(open.clone(), "this bracket is never closed", hint)
        })
    }

    fn next(&mut self) -> Parsed<Option<Token<'a>>> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                // The scanner would run on to the next quotation mark, and blame what follows that.
                Ok(Some(Token::String(_))) if self.source.text[self.bytes()].contains('\n') => {
                    let hint =
                        "add the closing quotation mark; a line break inside text is written `\\n`";
                    return Err(self.fault(
                        self.bytes(),
                        "this quotation is not closed on its line",
                        hint,
                    ));
                }
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.explain(&error)),
            }
        }
    }

    fn explain(&self, error: &ParseError) -> Box<Diagnostic> {
        let bytes = self.passed + error.range().start..self.passed + error.range().end;
        let written = self.source.text.get(bytes.clone()).unwrap_or_default();
        let (message, hint) = match error.kind() {
            ParseErrorKind::NonFiniteNumbersNotAllowed => return self.not_finite(bytes),
            ParseErrorKind::String(ParseStringErrorKind::UnterminatedStringLiteral) => {
                ("this quotation is never closed", "add the closing quotation mark")
            }
            ParseErrorKind::String(_) => {
                ("JSON does not know this escape", "write `\\\\` for a backslash")
            }
            ParseErrorKind::UnterminatedCommentBlock => {
                ("this comment is never closed", "add `*/`")
            }
            ParseErrorKind::UnexpectedToken if written.starts_with(char::is_alphabetic) => {
                return self.bare_word(bytes);
            }
            ParseErrorKind::UnexpectedToken => ("this is not JSON", QUOTES),
            _ => ("this is not a number", "write it as in `12` or `-0.5`, or put text in quotes"),
        };
        self.fault(bytes, message, hint)
    }

    fn bare_word(&self, bytes: Range<usize>) -> Box<Diagnostic> {
        if matches!(self.source.text.get(bytes.clone()), Some("Infinity" | "NaN")) {
            return self.not_finite(bytes);
        }
        let hint =
            "put text in double quotes, and write `true`, `false` and `null` in small letters";
        self.fault(bytes, "this word has no quotes", hint)
    }

    fn not_finite(&self, bytes: Range<usize>) -> Box<Diagnostic> {
        self.fault(
            bytes,
            "this is not a finite number",
            "write an ordinary number, or leave it out",
        )
    }

    fn bytes(&self) -> Range<usize> {
        self.passed + self.scanner.token_start()..self.passed + self.scanner.token_end()
    }

    fn fault(
        &self,
        bytes: Range<usize>,
        message: &str,
        hint: impl Into<String>,
    ) -> Box<Diagnostic> {
        Box::new(Diagnostic::error("syntax", Span::new(self.source.number, bytes), message, hint))
    }
}
