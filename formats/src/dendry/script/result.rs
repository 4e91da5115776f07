//! Reads a script that is a condition or a value as one expression, for what it returns.

use storydeck_engine::Value;
use storydeck_engine::internal::model::{Expr, ExprKind};

use super::Script;
use super::expression::bounded;
use super::value::Val;
use crate::dendry::tree;
use crate::js::{Stmt, StmtKind};

/// The most `if`s on one way through such a script.
const MOST_FORKS: usize = 50;

impl Script<'_, '_> {
    pub(super) fn returned(&mut self, statements: &[Stmt], is_test: bool) -> Option<Expr> {
        let value = self.result(statements.iter().rev().collect(), is_test, 0)?;
        let span = self.code.span();
        if is_test { Some(value.test(span)) } else { value.expr(span) }
    }

    /// `rest` is what is still to run, the next statement last.
    fn result(&mut self, mut rest: Vec<&Stmt>, is_test: bool, forks: usize) -> Option<Val> {
        self.spend(1 + rest.len())?;
        while let Some(statement) = rest.pop() {
            let span = self.span(statement.at);
            match &statement.kind {
                StmtKind::Return(Some(value)) if is_test => return self.test(value),
                StmtKind::Return(Some(value)) => return self.value(value),
                StmtKind::Return(None) => break,
                StmtKind::Expr(expr) => self.effect(expr)?,
                StmtKind::Declare { names, is_var } => self.declare(names, *is_var, span)?,
                StmtKind::Block(statements) => rest.extend(statements.iter().rev()),
                StmtKind::If(test, then, otherwise) => {
                    (forks < MOST_FORKS).then_some(())?;
                    let (test, bindings) = (self.test(test)?, self.variables.bindings.clone());
                    let yes = rest.iter().copied().chain([&**then]).collect();
                    let yes = self.result(yes, is_test, forks + 1)?;
                    self.variables.bindings = bindings;
                    rest.extend(otherwise.as_deref());
                    let no = self.result(rest, is_test, forks + 1)?;
                    let test = test.test(span);
                    if !is_test {
                        return bounded(Val::choose(test, yes, no, span)?);
                    }
                    let ways = [(test.clone(), yes), (tree::not(test), no)].into_iter();
                    let ways = ways.filter(|(_, result)| result.truth() != Some(false));
                    let ways =
                        ways.map(|(test, result)| tree::every([test, result.test(span)], span));
                    return bounded(match tree::any(ways, span) {
                        Expr { kind: ExprKind::Flag(sure), .. } => Val::of(sure),
                        either => Val::Run(either),
                    });
                }
                _ => return None,
            }
        }
        Some(Val::Known(Value::Unset))
    }
}
