//! Reads conditions, values and actions, whether they are logic or script.

mod commands;
mod parser;
mod token;

use storydeck_engine::internal::model::{Expr, ExprKind, Step};

use self::parser::Parser;
use self::token::Token;
use super::passage::Stretch;
use super::reader::{Reader, Scope};
use super::{script, tree};

/// A condition. Script that is not understood counts as `fallback`, as a failing one does.
pub(super) fn condition(
    written: Stretch<'_>,
    fallback: bool,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
) -> Expr {
    let instead = format!("this condition counts as {fallback}");
    let hint = "write a condition such as `coin > 3 and not tired`";
    whole(written, true, &instead, hint, scope, reader, |parser| {
        Some(parser.condition()?.into_test())
    })
    .unwrap_or_else(|| tree::unknown(ExprKind::Flag(fallback), written.span()))
}

/// A sum, unless it is faulty or not understood. `instead` says what a run does then.
pub(super) fn value(
    written: Stretch<'_>,
    instead: &str,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
) -> Option<Expr> {
    let hint = "write a number, a quality or a sum such as `coin + 1`";
    whole(written, false, instead, hint, scope, reader, |parser| parser.sum())
}

fn whole(
    written: Stretch<'_>,
    is_test: bool,
    instead: &str,
    hint: &str,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
    parse: impl FnOnce(&mut Parser<'_, '_>) -> Option<Expr>,
) -> Option<Expr> {
    if let Some(inside) = written.strip_prefix("{!")
        && let Some(length) = inside.text().find("!}")
    {
        let after = inside.onwards(length + 2).trim();
        if after.is_empty() {
            let value = script::value(written, is_test, scope, reader);
            if value.is_some() {
                return value;
            }
            reader.not_understood("script", written.span(), instead);
        } else {
            let message = "nothing can follow a script block here";
            let hint = "a condition or a value is either all logic or one `{! !}` block";
            reader.faults.error("syntax", after.span(), message, hint);
        }
        return None;
    }
    let mut parser = Parser::new(written, scope, reader)?;
    let expr = parse(&mut parser)?;
    if parser.peek(0) != Token::End {
        return parser.unexpected(hint);
    }
    let Some(&call) = parser.calls.first() else { return Some(expr) };
    reader.not_understood("call", call, instead);
    None
}

/// Runs of commands and script blocks, in any order.
pub(super) fn actions(
    written: Stretch<'_>,
    scope: Scope<'_>,
    reader: &mut Reader<'_>,
) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut rest = written;
    while let Some(open) = rest.text().find("{!")
        && let Some(length) = rest.text()[open + 2..].find("!}")
    {
        steps.extend(commands(rest.before(open), scope, reader));
        let block = rest.part(open..open + length + 4);
        steps.extend(script::actions(block, scope, reader));
        rest = rest.onwards(open + length + 4).trim();
        rest = rest.strip_prefix(";").unwrap_or(rest);
    }
    steps.extend(commands(rest, scope, reader));
    steps
}

fn commands(written: Stretch<'_>, scope: Scope<'_>, reader: &mut Reader<'_>) -> Vec<Step> {
    let written = written.trim();
    if written.is_empty() {
        return Vec::new();
    }
    let Some(mut parser) = Parser::new(written, scope, reader) else { return Vec::new() };
    let steps = parser.commands();
    for call in parser.calls {
        reader.not_understood("call", call, "its command and those after it are skipped");
    }
    steps
}
