//! Parses a run of commands.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Expr, Step};

use super::parser::Parser;
use super::token::Token;
use crate::dendry::tree;

/// A parsed part, or the place of a call in it.
type OrCall<T> = Result<T, Span>;

/// Dendry gets `else` right only beside a single `if`, so every command has this shape.
struct Command {
    tests: Vec<OrCall<Expr>>,
    then: OrCall<Step>,
    otherwise: Option<OrCall<Step>>,
}

impl Parser<'_, '_> {
    /// Every command up to the end. A faulty one is reported and left out.
    pub(super) fn commands(&mut self) -> Vec<Step> {
        let mut commands = Vec::new();
        loop {
            commands.extend(self.command());
            while !matches!(self.peek(0), Token::Semicolon | Token::End) {
                self.advance();
            }
            self.eat(Token::Semicolon);
            let semicolons = (0..).take_while(|&at| self.peek(at) == Token::Semicolon).count();
            if self.peek(semicolons) == Token::End {
                return steps(commands);
            }
        }
    }

    fn command(&mut self) -> Option<Command> {
        let mut tests = Vec::new();
        while self.eat(Token::If) {
            tests.push(self.guard()?);
            if !self.eat(Token::Then) {
                return self.unexpected("write `if CONDITION then COMMAND`");
            }
        }
        let then = self.assignment()?;
        while self.eat(Token::If) {
            tests.push(self.guard()?);
        }
        let mut otherwise = None;
        if !tests.is_empty() && self.peek(0) == Token::Else {
            let span = self.advance().span();
            if tests.len() == 1 && self.peek(0) != Token::If {
                otherwise = Some(self.assignment()?);
            }
            if otherwise.is_none() || self.peek(0) == Token::If {
                let message = "Dendry loses branches of a command with `else` and a second `if`";
                let hint = "write one command for each case, each with its own `if`, and put `;` \
                            between them";
                return self.fail(span, message, hint);
            }
        }
        if !matches!(self.peek(0), Token::Semicolon | Token::End) {
            return self.unexpected("put `;` between one command and the next");
        }
        Some(Command { tests, then, otherwise })
    }

    fn guard(&mut self) -> Option<OrCall<Expr>> {
        let calls = self.calls.len();
        let test = self.condition()?.into_test();
        Some(self.calls.get(calls).map_or(Ok(test), |&call| Err(call)))
    }

    fn assignment(&mut self) -> Option<OrCall<Step>> {
        let hint = "a command is written like `coin = 3` or `coin += 1`";
        if self.peek(0) != Token::Name {
            return self.unexpected(hint);
        }
        let calls = self.calls.len();
        let quality = self.advance().name();
        let value = match self.peek(0) {
            Token::Modify(op) => {
                self.advance();
                tree::arith(op, tree::or_zero(&quality), self.sum()?)
            }
            Token::Equals => {
                let sign = self.advance().span();
                if let Some(meant) = quality.text.strip_suffix('-')
                    && sign.start == quality.span.end
                {
                    let message = format!("this sets a quality called `{}`", quality.text);
                    let hint = format!("to subtract, put a space before the sign: `{meant} -= …`");
                    self.reader.faults.warn("hyphen", quality.span.to(sign), message, hint);
                }
                match self.peek(0) {
                    Token::Text => self.literal(),
                    _ => self.condition()?.into_value(),
                }
            }
            _ => {
                let message = format!("nothing is assigned to `{}`", quality.text);
                return self.fail(quality.span, &message, hint);
            }
        };
        self.reader.mention(&quality.text, quality.span);
        Some(self.calls.get(calls).map_or(Ok(tree::set(quality, value)), |&call| Err(call)))
    }
}

/// A call fails, and takes the rest of its run with it. So the rest goes into whichever branch
/// makes no call. The limit on tokens keeps that nesting within [`Step::MAX_DEPTH`].
fn steps(commands: Vec<Command>) -> Vec<Step> {
    let mut rest = Vec::new();
    for Command { tests, then, otherwise } in commands.into_iter().rev() {
        let test = tests.into_iter().collect::<OrCall<Vec<_>>>().map(tree::all);
        match (test, then, otherwise.transpose()) {
            (Ok(None), Ok(then), _) => rest.insert(0, then),
            (Ok(Some(test)), Ok(then), Ok(otherwise)) => {
                rest.insert(0, Step::If(test, vec![then], Vec::from_iter(otherwise)));
            }
            (Ok(Some(test)), Err(call), Ok(otherwise)) => {
                let otherwise = otherwise.into_iter().chain(rest).collect();
                rest = vec![Step::If(test, vec![Step::Unknown(call)], otherwise)];
            }
            (Ok(Some(test)), Ok(then), Err(call)) => {
                rest.insert(0, then);
                rest = vec![Step::If(test, rest, vec![Step::Unknown(call)])];
            }
            (Err(call), ..) | (_, Err(call), _) => rest = vec![Step::Unknown(call)],
        }
    }
    rest
}
