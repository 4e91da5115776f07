//! Understands the script blocks that only assign to qualities.
//!
//! These keep JavaScript's meaning: an unset quality is undefined here, not 0. Any method that
//! gives `None` gives up on the whole block.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Arith, Assign, Expr, ExprKind, Loose, Name, Step};

use super::passage::Stretch;
use super::properties::{decimal_length, finite};
use super::reader::Reader;
use super::tree;

/// The most operands in one statement, which bounds both the tree and the parser's recursion.
const MOST_OPERANDS: usize = 250;

const SUMS: &[(&str, Arith)] = &[("+", Arith::Add), ("-", Arith::Subtract)];
const PRODUCTS: &[(&str, Arith)] =
    &[("*", Arith::Multiply), ("/", Arith::Divide), ("%", Arith::Remainder)];

/// The steps of the script between `{!` and `!}`, if all of it is understood.
pub(super) fn assignments(script: Stretch<'_>, reader: &mut Reader<'_>) -> Option<Vec<Step>> {
    let mut parser = Parser { rest: script, last: script.span(), on_new_line: false, operands: 0 };
    let assignments = parser.statements()?;
    for Assign { quality, value, .. } in &assignments {
        reader.mention(&quality.text, quality.span);
        tree::each_term(value, &mut |term| match &term.kind {
            ExprKind::Name(name) => reader.mention(name, term.span),
            ExprKind::Text(text) => reader.quote(text),
            _ => {}
        });
    }
    Some(assignments.into_iter().map(Step::Set).collect())
}

struct Parser<'a> {
    /// What is left, from the next token on.
    rest: Stretch<'a>,
    /// The token last taken.
    last: Span,
    /// Whether a line ends between that token and the next.
    on_new_line: bool,
    operands: usize,
}

impl<'a> Parser<'a> {
    fn statements(&mut self) -> Option<Vec<Assign>> {
        let mut assignments = Vec::new();
        self.take(0);
        loop {
            while self.eat(";") {}
            if self.rest.is_empty() {
                return Some(assignments);
            }
            self.operands = 0;
            assignments.push(self.statement()?);
            if !(self.on_new_line || self.rest.is_empty() || self.eat(";")) {
                return None;
            }
        }
    }

    fn statement(&mut self) -> Option<Assign> {
        let prefix = self.increment();
        let quality = self.quality()?;
        // On a line of its own, `++` belongs to the next statement.
        let increment = prefix.or_else(|| if self.on_new_line { None } else { self.increment() });
        let old = tree::stored(&quality);
        let value = if let Some(step) = increment {
            // Adding would join text, whereas `++` always counts.
            tree::arith(Arith::Subtract, old, Expr::number(-step, self.last))
        } else if self.eat("=") {
            self.either()?
        } else {
            let mut signs = SUMS.iter().chain(PRODUCTS);
            let (_, op) = signs.find(|(sign, _)| self.eat(&format!("{sign}=")))?;
            tree::arith(*op, old, self.either()?)
        };
        Some(Assign { quality, op: None, value })
    }

    fn increment(&mut self) -> Option<f64> {
        [("++", 1.0), ("--", -1.0)].into_iter().find(|(sign, _)| self.eat(sign)).map(|it| it.1)
    }

    /// `Q.name` or `Q['name']`.
    fn quality(&mut self) -> Option<Name> {
        if self.word()? != "Q" {
            return None;
        }
        let start = self.last;
        let name = if self.eat(".") {
            self.word()?.to_owned()
        } else {
            self.eat("[").then_some(())?;
            let name = self.string()?;
            self.eat("]").then_some(name)?
        };
        // Brackets mark the reader's own qualities.
        (!name.is_empty() && !name.starts_with('(')).then(|| Name::new(name, start.to(self.last)))
    }

    fn either(&mut self) -> Option<Expr> {
        let sum = |parser: &mut Self| parser.chain(SUMS, |it| it.chain(PRODUCTS, Self::operand));
        let mut value = sum(self)?;
        while self.eat("||") {
            value = tree::loose(Loose::Or, value, sum(self)?);
        }
        Some(value)
    }

    fn chain(
        &mut self,
        ops: &[(&str, Arith)],
        part: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let mut value = part(self)?;
        while let Some(op) = self.operator(ops) {
            value = tree::arith(op, value, part(self)?);
        }
        Some(value)
    }

    fn operator(&mut self, ops: &[(&str, Arith)]) -> Option<Arith> {
        if self.rest.text().starts_with("++") || self.rest.text().starts_with("--") {
            return None;
        }
        ops.iter().find(|(sign, _)| self.eat(sign)).map(|(_, op)| *op)
    }

    fn operand(&mut self) -> Option<Expr> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            return None;
        }
        if let Some(op) = self.operator(SUMS) {
            let (sign, start) = (if op == Arith::Add { 1.0 } else { -1.0 }, self.last);
            let value = self.operand()?;
            return Some(match value.kind {
                ExprKind::Number(number) => Expr::number(sign * number, start.to(value.span)),
                _ => tree::arith(Arith::Multiply, Expr::number(sign, start), value),
            });
        }
        if self.eat("(") {
            let value = self.either()?;
            return self.eat(")").then_some(value);
        }
        let kind = match self.rest.text().chars().next()? {
            'Q' => return Some(tree::stored(&self.quality()?)),
            '"' | '\'' => ExprKind::Text(self.string()?.into()),
            '0'..='9' | '.' => ExprKind::Number(self.number()?),
            _ => ExprKind::Flag(self.word()?.parse().ok()?),
        };
        Some(Expr::new(kind, self.last))
    }

    fn number(&mut self) -> Option<f64> {
        let written = self.take(decimal_length(self.rest.text()));
        let is_octal = matches!(written.as_bytes(), [b'0', b'0'..=b'9', ..]);
        finite(written).filter(|_| !is_octal)
    }

    fn word(&mut self) -> Option<&'a str> {
        let text = self.rest.text();
        let fits = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
        let length = text.find(|letter| !fits(letter)).unwrap_or(text.len());
        (length > 0 && !text.starts_with(char::is_numeric)).then(|| self.take(length))
    }

    fn string(&mut self) -> Option<String> {
        let mut letters = self.rest.text().char_indices();
        let (_, quote @ ('"' | '\'')) = letters.next()? else { return None };
        let mut text = String::new();
        loop {
            text.push(match letters.next()? {
                (_, '\n') => return None,
                (_, '\\') => match letters.next()?.1 {
                    'n' => '\n',
                    't' => '\t',
                    plain @ ('\\' | '"' | '\'') => plain,
                    _ => return None,
                },
                (at, letter) if letter == quote => {
                    self.take(at + 1);
                    return Some(text);
                }
                (_, letter) => letter,
            });
        }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.rest.text().starts_with(symbol);
        if is_next {
            self.take(symbol.len());
        }
        is_next
    }

    /// Takes a token of this length, and the spaces and comments after it.
    fn take(&mut self, length: usize) -> &'a str {
        let (token, after) = (self.rest.before(length), self.rest.onwards(length));
        let mut left = after.text().trim_start();
        loop {
            if left.starts_with("//") {
                left = left.split_once('\n').map_or("", |(_, next)| next).trim_start();
            } else if let Some((_, next)) =
                left.strip_prefix("/*").and_then(|it| it.split_once("*/"))
            {
                left = next.trim_start();
            } else {
                break;
            }
        }
        let gap = after.text().len() - left.len();
        self.on_new_line = after.text()[..gap].contains('\n');
        self.rest = after.onwards(gap);
        self.last = token.span();
        token.text()
    }
}
