//! Parses conditions and sums. A method that gives `None` has reported why.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Arith, Compare, Expr, ExprKind, Loose};

use super::token::{Token, tokens};
use crate::dendry::faults::brief;
use crate::dendry::passage::Stretch;
use crate::dendry::reader::{Reader, Scope};
use crate::dendry::tree;

/// A parsed phrase. What a bracket holds is known only once it has been read.
pub(super) enum Phrase {
    Sum(Expr),
    Test(Expr),
    /// A lone `true` or `false`.
    Flag(Expr),
}

impl Phrase {
    /// As a condition. A sum holds when it is not the number 0.
    pub(super) fn into_test(self) -> Expr {
        match self {
            Self::Sum(sum) => {
                let zero = Expr::number(0.0, sum.span);
                tree::not(tree::loose(Loose::Same, sum, zero))
            }
            Self::Test(test) | Self::Flag(test) => test,
        }
    }

    pub(super) fn into_value(self) -> Expr {
        let (Self::Sum(value) | Self::Test(value) | Self::Flag(value)) = self;
        value
    }
}

pub(super) struct Parser<'a, 'r> {
    tokens: Vec<(Token, Stretch<'a>)>,
    at: usize,
    scope: Scope<'a>,
    pub(super) reader: &'a mut Reader<'r>,
    /// The calls met so far. Each stands in its tree as 0, so that tree must not be used.
    pub(super) calls: Vec<Span>,
}

impl<'a, 'r> Parser<'a, 'r> {
    pub(super) fn new(
        logic: Stretch<'a>,
        scope: Scope<'a>,
        reader: &'a mut Reader<'r>,
    ) -> Option<Self> {
        let tokens = tokens(logic, &mut reader.faults)?;
        Some(Self { tokens, at: 0, scope, reader, calls: Vec::new() })
    }

    pub(super) fn peek(&self, ahead: usize) -> Token {
        self.tokens.get(self.at + ahead).map_or(Token::End, |(token, _)| *token)
    }

    /// The text of the next token.
    fn here(&self) -> Stretch<'a> {
        self.tokens[self.at].1
    }

    pub(super) fn advance(&mut self) -> Stretch<'a> {
        let text = self.here();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        text
    }

    pub(super) fn eat(&mut self, token: Token) -> bool {
        let is_next = self.peek(0) == token;
        if is_next {
            self.advance();
        }
        is_next
    }

    pub(super) fn fail<T>(&mut self, span: Span, message: &str, hint: &str) -> Option<T> {
        self.reader.faults.error("syntax", span, message, hint);
        None
    }

    /// Reports the next token, with `hint` unless it shows a well-known slip.
    pub(super) fn unexpected<T>(&mut self, hint: &str) -> Option<T> {
        let here = self.here();
        let (before, before_text) = self.tokens[self.at.saturating_sub(1)];
        let after_value = self.at > 0
            && matches!(before, Token::Name | Token::Number(_) | Token::Visits | Token::Close);
        let hint = match self.peek(0) {
            Token::End => {
                let message = if self.at == 0 {
                    "there is no logic here"
                } else {
                    "the logic stops too soon"
                };
                return self.fail(before_text.span(), message, hint);
            }
            Token::Number(_) if after_value && here.text().starts_with('-') => {
                "to subtract, put a space on each side of the minus sign: `a - 1`"
            }
            Token::Arith(Arith::Subtract) if !after_value => {
                "a minus sign cannot stand before a name; write `0 - a`"
            }
            Token::Equals | Token::Relation(_) if after_value => {
                "compare two things at a time, as in `1 < a and a < 5`"
            }
            Token::Flag(_) => "test for true or false with one `=`, as in `lit = true`",
            Token::Text => "text can only be stored in a quality, or compared: `name = \"Ada\"`",
            Token::Not if before == Token::Not => "use brackets: `not (not a)`",
            Token::Close if after_value => "remove it, or add the `(` that it closes",
            _ => hint,
        };
        self.fail(here.span(), &format!("`{}` cannot stand here", brief(here.text())), hint)
    }

    /// `or` binds tighter than `and`.
    pub(super) fn condition(&mut self) -> Option<Phrase> {
        self.joined(Token::And, ExprKind::All, |parser| {
            parser.joined(Token::Or, ExprKind::Any, Self::negated)
        })
    }

    fn joined(
        &mut self,
        joint: Token,
        join: fn(Vec<Expr>) -> ExprKind,
        part: fn(&mut Self) -> Option<Phrase>,
    ) -> Option<Phrase> {
        let first = part(self)?;
        if self.peek(0) != joint {
            return Some(first);
        }
        let mut tests = vec![self.operand(first)?];
        while self.eat(joint) {
            let next = part(self)?;
            tests.push(self.operand(next)?);
        }
        let span = tests[0].span.to(tests[tests.len() - 1].span);
        Some(Phrase::Test(Expr::new(join(tests), span)))
    }

    fn operand(&mut self, phrase: Phrase) -> Option<Expr> {
        if let Phrase::Flag(flag) = phrase {
            let message = "Dendry cannot use `true` or `false` with `and`, `or` or `not`";
            return self.fail(flag.span, message, "write `1` for true and `0` for false");
        }
        Some(phrase.into_test())
    }

    fn negated(&mut self) -> Option<Phrase> {
        let start = self.here().span();
        if !self.eat(Token::Not) {
            return self.test();
        }
        let test = self.test()?;
        let test = self.operand(test)?;
        Some(Phrase::Test(Expr { span: start.to(test.span), ..tree::not(test) }))
    }

    fn test(&mut self) -> Option<Phrase> {
        match [self.peek(0), self.peek(1), self.peek(2)] {
            [Token::Flag(_), ..] => return Some(Phrase::Flag(self.literal())),
            [Token::Name, Token::Equals, Token::Text | Token::Flag(_)] => {
                return Some(self.against_literal(Compare::Equal));
            }
            [Token::Name, Token::Relation(op), Token::Text] => {
                return Some(self.against_literal(op));
            }
            _ => {}
        }
        let left = self.arithmetic()?;
        let op = match self.peek(0) {
            Token::Equals => Loose::Same,
            Token::Relation(op) => Loose::Compare(op),
            _ => return Some(left),
        };
        let left = self.as_sum(left)?;
        self.advance();
        Some(Phrase::Test(tree::loose(op, left, self.sum()?)))
    }

    /// These tests see the stored value, with no zero default.
    fn against_literal(&mut self, op: Compare) -> Phrase {
        let quality = self.advance().name();
        self.reader.mention(&quality.text, quality.span);
        self.advance();
        Phrase::Test(tree::compare(op, tree::stored(&quality), self.literal()))
    }

    /// Takes the next token, which is text, `true` or `false`.
    pub(super) fn literal(&mut self) -> Expr {
        let kind = match self.peek(0) {
            Token::Flag(flag) => ExprKind::Flag(flag),
            _ => {
                let quoted = self.here().text();
                let text = &quoted[1..quoted.len() - 1];
                self.reader.quote(text);
                ExprKind::Text(text.into())
            }
        };
        Expr::new(kind, self.advance().span())
    }

    pub(super) fn sum(&mut self) -> Option<Expr> {
        let phrase = self.arithmetic()?;
        self.as_sum(phrase)
    }

    fn as_sum(&mut self, phrase: Phrase) -> Option<Expr> {
        match phrase {
            Phrase::Sum(sum) => Some(sum),
            Phrase::Test(test) | Phrase::Flag(test) => {
                let hint = "store the condition in a quality first, and use that here";
                self.fail(test.span, "a condition cannot be used as a number", hint)
            }
        }
    }

    fn arithmetic(&mut self) -> Option<Phrase> {
        self.chained(&[Arith::Add, Arith::Subtract], |parser| {
            parser.chained(&[Arith::Multiply, Arith::Divide, Arith::Remainder], Self::atom)
        })
    }

    fn chained(&mut self, ops: &[Arith], part: fn(&mut Self) -> Option<Phrase>) -> Option<Phrase> {
        let mut phrase = part(self)?;
        while let Token::Arith(op) = self.peek(0)
            && ops.contains(&op)
        {
            let left = self.as_sum(phrase)?;
            self.advance();
            let right = part(self)?;
            phrase = Phrase::Sum(tree::arith(op, left, self.as_sum(right)?));
        }
        Some(phrase)
    }

    fn atom(&mut self) -> Option<Phrase> {
        let sum = match self.peek(0) {
            Token::Number(number) => Expr::number(number, self.advance().span()),
            Token::Name if self.peek(1) == Token::Open => self.call()?,
            Token::Name => {
                let quality = self.advance().name();
                self.reader.mention(&quality.text, quality.span);
                tree::or_zero(&quality)
            }
            Token::Visits => {
                let written = self.advance();
                self.reader.visits(written, self.scope)
            }
            Token::Open => {
                self.advance();
                let inside = self.condition()?;
                self.close()?;
                return Some(inside);
            }
            _ => return self.unexpected("a number or the name of a quality is needed"),
        };
        Some(Phrase::Sum(sum))
    }

    fn call(&mut self) -> Option<Expr> {
        let start = self.advance().span();
        self.advance();
        let mut more = self.peek(0) != Token::Close;
        while more {
            if self.peek(0) == Token::Text {
                self.advance();
            } else {
                self.condition()?;
            }
            more = self.eat(Token::Comma);
        }
        let span = start.to(self.close()?);
        self.calls.push(span);
        Some(Expr::number(0.0, span))
    }

    fn close(&mut self) -> Option<Span> {
        if self.peek(0) != Token::Close {
            return self.unexpected("a `(` is still open; close it with `)`");
        }
        Some(self.advance().span())
    }
}
