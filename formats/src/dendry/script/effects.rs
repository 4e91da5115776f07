//! Follows the expressions of a script that write a quality or a variable.

use storydeck_engine::internal::model::{Arith, Loose};
use storydeck_engine::{Span, Value};

use super::Script;
use super::expression::quality;
use super::value::{Object, Val};
use super::variables::{Binding, Variables};
use crate::dendry::tree;
use crate::js::{self, Binary, ExprKind, Unary};

impl Script<'_, '_> {
    /// An expression that stands as a statement.
    pub(super) fn effect(&mut self, expr: &js::Expr) -> Option<()> {
        let span = self.span(expr.at);
        match &expr.kind {
            ExprKind::Assign(None, target, value) => self.assign(target, value, span),
            ExprKind::Assign(Some(op), target, value) => {
                let (old, by) = (self.value(target)?, self.value(value)?);
                let new = self.operate(*op, old, by, span)?;
                self.write(target, new, span)
            }
            ExprKind::Step { target, by, .. } => {
                // Adding would join text, whereas `++` always counts.
                let new =
                    self.value(target)?.with(Loose::Arith(Arith::Subtract), Val::of(-by), span)?;
                self.write(target, new, span)
            }
            ExprKind::Unary(Unary::Delete, target) if target.name().is_none() => {
                self.write(target, Val::Known(Value::Unset), span)
            }
            ExprKind::Sequence(all) => all.iter().try_for_each(|it| self.effect(it)),
            ExprKind::Binary(op @ (Binary::And | Binary::Or), test, effect) => {
                let test = self.test(test)?;
                let test = if *op == Binary::Or { test.not(span) } else { test };
                self.branch(test, span, |it| it.effect(effect), |_| Some(()))
            }
            ExprKind::Choose(parts) => {
                let [test, yes, no] = &**parts;
                let test = self.test(test)?;
                self.branch(test, span, |it| it.effect(yes), |it| it.effect(no))
            }
            ExprKind::Call(..) => self.command(expr, span),
            _ => self.value(expr).map(drop),
        }
    }

    fn assign(&mut self, target: &js::Expr, value: &js::Expr, span: Span) -> Option<()> {
        // As two writes, it lets the quality stay a plain number.
        if let (ExprKind::Choose(parts), true) = (&value.kind, self.has_effects) {
            let [test, yes, no] = &**parts;
            let test = self.test(test)?;
            let assign = |value| move |it: &mut Self| it.assign(target, value, span);
            return self.branch(test, span, assign(yes), assign(no));
        }
        let value = self.passed_on(value, span)?;
        self.write(target, value, span)
    }

    /// The right side of an assignment. In `a = b = 9`, `a` gets the 9 whatever the limits of `b`.
    pub(super) fn passed_on(&mut self, value: &js::Expr, span: Span) -> Option<Val> {
        let ExprKind::Assign(None, target, value) = &value.kind else { return self.value(value) };
        let value = self.passed_on(value, span)?;
        let value = self.kept(value, span)?;
        self.write(target, value.clone(), span).map(|()| value)
    }

    fn write(&mut self, target: &js::Expr, value: Val, span: Span) -> Option<()> {
        if let Some(variable) = target.name() {
            if !self.variables.bindings.contains_key(variable) {
                self.variables.globals.push(variable.to_owned());
            }
            return self.bind(variable, value, span);
        }
        let ExprKind::Member(owner, key) = &target.kind else { return None };
        let is_quality = self.value(owner)? == Val::Object(Object::Qualities) && self.has_effects;
        let key = self.value(key)?.key().filter(|_| is_quality)?;
        let value = match (self.reader.lists.get(&key), value) {
            // What text shows of a list.
            (Some(list), Val::List(items)) if list == items => {
                let items = items.iter().filter_map(|item| Val::Known(item.clone()).key());
                Val::of(&*items.collect::<Vec<_>>().join(","))
            }
            (Some(_), _) => return None,
            (None, value) => value,
        };
        let (quality, value) = (quality(&key, self.span(target.at))?, value.expr(span)?);
        self.spend(tree::size(&value))?;
        self.steps.push(tree::set(quality, value));
        Some(())
    }

    /// Gives a variable a value.
    pub(super) fn bind(&mut self, variable: &str, value: Val, span: Span) -> Option<()> {
        // A constant is stored too, since after a branch it may be one of two.
        if self.has_effects && value.is_plain() {
            let stored = value.clone().expr(span)?;
            self.spend(tree::size(&stored))?;
            self.steps.push(tree::set(Variables::quality(variable, span), stored));
        }
        let binding = match value {
            Val::Run(_) if self.has_effects => Binding::Stored,
            value => Binding::Is(value),
        };
        self.variables.bindings.insert(variable.to_owned(), binding);
        Some(())
    }

    /// The value as it is now, whatever is written or rolled later.
    pub(super) fn kept(&mut self, value: Val, span: Span) -> Option<Val> {
        let spare = self.variables.spare();
        self.bind(&spare, value, span)?;
        let kept = self.variables.get(&spare, span);
        self.variables.bindings.remove(&spare);
        kept
    }
}
