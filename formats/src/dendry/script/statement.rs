//! Turns the statements of a script into steps.
//!
//! Steps cannot jump. So `break`, `continue` and `return` set a variable, and whatever may follow one
//! of them is guarded by it.

use storydeck_engine::internal::model::{Compare, Expr, ExprKind as Form, Loose, Step};
use storydeck_engine::{Span, Value};

use super::Script;
use super::value::Val;
use super::variables::{Binding, Variables};
use crate::dendry::tree;
use crate::js::{self, ExprKind, Stmt, StmtKind};

/// Lowering puts a script inside a few more steps.
const MOST_DEPTH: usize = Step::MAX_DEPTH - 10;
const MOST_ROUNDS: usize = 1000;

/// The variable that holds the jump under way, or 0. None of the script's own can be called so.
const JUMP: &str = "return";
const CONTINUE: u8 = 1;
const BREAK: u8 = 2;
const RETURN: u8 = 4;

impl Script<'_, '_> {
    /// Follows what it can of these statements, and skips the others one by one.
    pub(super) fn block<'s>(&mut self, statements: impl IntoIterator<Item = &'s Stmt>) {
        let statements: Vec<_> = statements.into_iter().collect();
        let outer: Vec<_> = statements.iter().flat_map(|it| scoped(it)).collect();
        let outer: Vec<_> =
            outer.into_iter().filter(|it| !self.variables.bindings.contains_key(*it)).collect();
        self.in_turn(&statements);
        outer.into_iter().for_each(|name| _ = self.variables.bindings.remove(name));
    }

    fn in_turn(&mut self, statements: &[&Stmt]) {
        for (at, statement) in statements.iter().enumerate() {
            let span = self.span(statement.at);
            if self.jumps != 0 {
                let rest = |it: &mut Self| {
                    it.in_turn(&statements[at..]);
                    Some(())
                };
                return self.or_skipped(statement, |it| it.unless_jumping(span, rest));
            }
            self.or_skipped(statement, |it| it.statement(statement, span));
            let leaves = matches!(
                statement.kind,
                StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue
            );
            if leaves || self.spend(1).is_none() {
                return;
            }
        }
    }

    /// Takes back all that `follow` did if it gives up.
    fn or_skipped(&mut self, statement: &Stmt, follow: impl FnOnce(&mut Self) -> Option<()>) {
        let (steps, skipped, jumps) = (self.steps.len(), self.skipped.len(), self.jumps);
        let bindings = self.variables.bindings.clone();
        self.work += bindings.len() / 8;
        if follow(self).is_some() {
            return;
        }
        let span = self.span(statement.at);
        (self.jumps, self.variables.bindings) = (jumps, bindings);
        self.steps.truncate(steps);
        self.steps.push(Step::Unknown(span));
        self.skipped.truncate(skipped);
        self.skipped.push(span);
        // Going on with a stale value would write wrong ones to qualities.
        let mut lose = |name: &str| _ = self.variables.bindings.insert(name.into(), Binding::Lost);
        if let StmtKind::Declare { names, .. } = &statement.kind {
            names.iter().for_each(|(name, _)| lose(name));
        }
        statement.walk(&mut |expr| {
            if let ExprKind::Assign(_, target, _) | ExprKind::Step { target, .. } = &expr.kind {
                target.name().into_iter().for_each(&mut lose);
            }
        });
    }

    fn statement(&mut self, statement: &Stmt, span: Span) -> Option<()> {
        match &statement.kind {
            StmtKind::Expr(expr) => self.effect(expr)?,
            StmtKind::Declare { names, is_var } => self.declare(names, *is_var, span)?,
            // It does nothing until it is called, which is not understood.
            StmtKind::Function(name, _) => {
                _ = self.variables.bindings.insert(name.clone(), Binding::Lost)
            }
            StmtKind::Block(statements) => self.block(statements),
            StmtKind::If(test, then, otherwise) => {
                let test = self.test(test)?;
                self.branch(
                    test,
                    span,
                    |it| it.body([&**then]),
                    |it| it.body(otherwise.as_deref()),
                )?;
            }
            StmtKind::Switch(value, cases) => {
                let value = self.value(value)?;
                let value = self.settled(value, span)?;
                self.cases(&value, cases, 0, span)?;
                self.land(BREAK, span);
            }
            StmtKind::Each { name, keys: false, over, body } => {
                let Val::List(items) = self.value(over)? else { return None };
                for item in &*items {
                    self.round(body, span, |it| it.bind(name, Val::Known(item.clone()), span))?;
                }
                self.land(BREAK, span);
            }
            StmtKind::For { first, test: Some(test), step: Some(step), body } => {
                self.count(first.as_deref(), test, step, body, span)?;
            }
            StmtKind::Return(value) => {
                value.iter().try_for_each(|value| self.effect(value))?;
                self.jump(RETURN, span);
            }
            StmtKind::Break => self.jump(BREAK, span),
            StmtKind::Continue => self.jump(CONTINUE, span),
            _ => return None,
        }
        Some(())
    }

    fn body<'s>(&mut self, statements: impl IntoIterator<Item = &'s Stmt>) -> Option<()> {
        self.block(statements);
        self.spend(1)
    }

    pub(super) fn declare(
        &mut self,
        names: &[(String, Option<js::Expr>)],
        is_var: bool,
        span: Span,
    ) -> Option<()> {
        for (name, value) in names {
            let is_bound = self.variables.bindings.contains_key(name);
            let value = match value {
                // It would hide another of its name.
                _ if is_bound && !is_var => return None,
                Some(value) => self.passed_on(value, span)?,
                None if is_bound => continue,
                None => Val::Known(Value::Unset),
            };
            self.bind(name, value, span)?;
        }
        Some(())
    }

    /// Follows `then` where the test holds, and `otherwise` where it does not.
    pub(super) fn branch(
        &mut self,
        test: Val,
        span: Span,
        then: impl FnOnce(&mut Self) -> Option<()>,
        otherwise: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        if let Some(holds) = test.truth() {
            return if holds { then(self) } else { otherwise(self) };
        }
        (self.has_effects && self.depth < MOST_DEPTH).then_some(())?;
        let (test, bindings, jumps) =
            (test.test(span), self.variables.bindings.clone(), self.jumps);
        self.spend(tree::size(&test) + bindings.len() / 8)?;
        let yes = self.nested(then)?;
        let after_yes = std::mem::replace(&mut self.variables.bindings, bindings);
        let jumps_in_yes = std::mem::replace(&mut self.jumps, jumps);
        let no = self.nested(otherwise)?;
        self.variables.join(after_yes);
        self.jumps |= jumps_in_yes;
        self.steps.push(Step::If(test, yes, no));
        Some(())
    }

    fn nested(&mut self, follow: impl FnOnce(&mut Self) -> Option<()>) -> Option<Vec<Step>> {
        let outer = std::mem::take(&mut self.steps);
        self.depth += 1;
        let done = follow(self);
        self.depth -= 1;
        let steps = std::mem::replace(&mut self.steps, outer);
        done.map(|()| steps)
    }

    /// A `switch` from one of its cases on.
    fn cases(
        &mut self,
        value: &Val,
        cases: &[(Option<js::Expr>, Vec<Stmt>)],
        from: usize,
        span: Span,
    ) -> Option<()> {
        // A case runs on into the next, up to a `break`.
        let falling_from = |first: usize| {
            let statements = cases[first..].iter().flat_map(|case| &case.1);
            statements.take_while(|it| it.kind != StmtKind::Break)
        };
        (cases.len() <= MOST_DEPTH).then_some(())?;
        let next =
            cases.iter().enumerate().skip(from).find_map(|(at, it)| Some((at, it.0.as_ref()?)));
        let Some((at, case)) = next else {
            let default = cases.iter().position(|case| case.0.is_none());
            return self.body(falling_from(default.unwrap_or(cases.len())));
        };
        let test = value.clone().with(Loose::Same, self.value(case)?, span)?;
        self.branch(
            test,
            span,
            |it| it.body(falling_from(at)),
            |it| it.cases(value, cases, at + 1, span),
        )
    }

    /// A `for` whose counter takes the same values in every run.
    fn count(
        &mut self,
        first: Option<&Stmt>,
        test: &js::Expr,
        step: &js::Expr,
        body: &Stmt,
        span: Span,
    ) -> Option<()> {
        let (ExprKind::Assign(_, target, _) | ExprKind::Step { target, .. }) = &step.kind else {
            return None;
        };
        let counter = target.name()?;
        first.into_iter().try_for_each(|first| self.statement(first, span))?;
        let mut rounds = 0..MOST_ROUNDS;
        while self.test(test)?.truth()? {
            rounds.next()?;
            self.round(body, span, |_| Some(()))?;
            self.effect(step)?;
        }
        // Here it has counted on past any `break`.
        if self.jumps & BREAK != 0 {
            self.variables.bindings.insert(counter.into(), Binding::Lost);
        }
        first
            .into_iter()
            .flat_map(scoped)
            .for_each(|name| _ = self.variables.bindings.remove(name));
        self.land(BREAK, span);
        Some(())
    }

    fn round(
        &mut self,
        body: &Stmt,
        span: Span,
        begin: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.unless_jumping(span, |it| {
            begin(it)?;
            it.body([body])?;
            it.land(CONTINUE, span);
            Some(())
        })
    }

    fn jump(&mut self, kind: u8, span: Span) {
        self.jumps |= kind;
        self.steps.push(tree::set(Variables::quality(JUMP, span), Expr::number(kind.into(), span)));
    }

    /// Ends any jump of this kind.
    fn land(&mut self, kind: u8, span: Span) {
        if self.jumps & kind != 0 {
            self.jumps &= !kind;
            let end = tree::set(Variables::quality(JUMP, span), Expr::number(0.0, span));
            let test = self.is_jumping(kind, span);
            self.steps.push(tree::when(test, vec![end]));
        }
    }

    fn unless_jumping(
        &mut self,
        span: Span,
        follow: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let jumps = std::mem::take(&mut self.jumps);
        let goes_on = if jumps == 0 { Val::of(true) } else { Val::Run(self.is_jumping(0, span)) };
        self.branch(goes_on, span, follow, |_| Some(()))?;
        self.jumps |= jumps;
        Some(())
    }

    fn is_jumping(&mut self, kind: u8, span: Span) -> Expr {
        let jump = self.variables.stored(JUMP, Some(Form::Number(0.0)), span);
        tree::compare(Compare::Equal, jump, Expr::number(kind.into(), span))
    }
}

/// The variables of a `let` or a `const`, which end with their block.
fn scoped(statement: &Stmt) -> impl Iterator<Item = &str> {
    let names = match &statement.kind {
        StmtKind::Declare { names, is_var: false } => &names[..],
        _ => &[],
    };
    names.iter().map(|(name, _)| &**name)
}
