//! Builds the model's expressions with JavaScript's meaning, and works out what is constant.

use storydeck_engine::internal::compiled::{loose_apply, loose_arith};
use storydeck_engine::internal::model::{
    Arith, Assign, Builtin, Compare, Expr, ExprKind, Function, Loose, Name, Part, Step, Subject,
    Text,
};
use storydeck_engine::{Span, Value};

pub(super) use crate::walk::{each_term, operands};

pub(super) fn constant(expr: &Expr) -> Option<Value> {
    Some(match &expr.kind {
        ExprKind::Number(number) => Value::Number(*number),
        ExprKind::Flag(flag) => Value::Flag(*flag),
        ExprKind::Text(text) => (**text).into(),
        ExprKind::Unset => Value::Unset,
        _ => return None,
    })
}

/// Whether it holds, if that is certain.
pub(super) fn settled(test: &Expr) -> Option<bool> {
    constant(test).map(|value| value.is_true())
}

pub(super) fn literal(value: impl Into<Value>, span: Span) -> Expr {
    let kind = match value.into() {
        Value::Number(number) if !number.is_finite() => {
            let above = if number.is_nan() { 0.0 } else { number.signum() };
            let sides = [above, 0.0].map(|it| Expr::number(it, span));
            ExprKind::Loose(Loose::Arith(Arith::Divide), Box::new(sides))
        }
        Value::Number(number) => ExprKind::Number(number),
        Value::Flag(flag) => ExprKind::Flag(flag),
        Value::Text(text) => ExprKind::Text((*text).into()),
        _ => ExprKind::Unset,
    };
    Expr::new(kind, span)
}

pub(super) fn unset(span: Span) -> Expr {
    Expr::new(ExprKind::Unset, span)
}

pub(super) fn name(quality: &str, span: Span) -> Expr {
    Expr::new(ExprKind::Name(quality.into()), span)
}

pub(super) fn set(quality: &str, value: Expr) -> Step {
    Step::Set(Assign { quality: Name::new(quality, value.span), op: None, value })
}

/// A value as JavaScript joins it to text.
pub(super) fn as_text(value: &Value) -> String {
    loose_arith(Arith::Add, &"".into(), value).map_or_else(|_| String::new(), |it| it.to_string())
}

/// A value as JavaScript counts with it.
pub(super) fn as_number(value: &Value) -> f64 {
    let product = loose_arith(Arith::Multiply, value, &1.into());
    product.ok().and_then(|it| it.as_number()).unwrap_or(f64::NAN)
}

pub(super) fn loose(op: Loose, a: Expr, b: Expr) -> Expr {
    let (left, right) = (constant(&a), constant(&b));
    if let Some(value) =
        left.as_ref().zip(right.as_ref()).and_then(|(a, b)| loose_apply(op, a, b).ok())
    {
        return literal(value, a.span);
    }
    match (op, left, right) {
        (Loose::Or, Some(left), _) => {
            if left.is_true() {
                a
            } else {
                b
            }
        }
        (Loose::Call(Builtin::When), Some(left), _) => {
            if left.is_true() {
                b
            } else {
                unset(b.span)
            }
        }
        (Loose::Call(Builtin::Else), Some(Value::Unset), _)
        | (Loose::Call(Builtin::When), _, Some(Value::Unset)) => b,
        (Loose::Call(Builtin::Else), Some(_), _)
        | (Loose::Call(Builtin::Else), _, Some(Value::Unset)) => a,
        _ => {
            let span = a.span;
            Expr::new(ExprKind::Loose(op, Box::new([a, b])), span)
        }
    }
}

pub(super) fn arith(op: Arith, a: Expr, b: Expr) -> Expr {
    loose(Loose::Arith(op), a, b)
}

pub(super) fn compare(op: Compare, a: Expr, b: Expr) -> Expr {
    loose(Loose::Compare(op), a, b)
}

/// A comparison with a number.
pub(super) fn against(value: Expr, op: Compare, number: f64) -> Expr {
    let number = literal(number, value.span);
    compare(op, value, number)
}

pub(super) fn same(value: Expr, other: &Value) -> Expr {
    let other = literal(other.clone(), value.span);
    loose(Loose::Same, value, other)
}

pub(super) fn call(function: Builtin, value: Expr) -> Expr {
    let nothing = unset(value.span);
    loose(Loose::Call(function), value, nothing)
}

/// A whole number from `low` to `high`.
pub(super) fn random(low: Expr, high: Expr) -> Expr {
    let span = low.span;
    Expr::new(
        ExprKind::Call(Function::Random, [low, high].map(|it| call(Builtin::Number, it)).into()),
        span,
    )
}

pub(super) fn chance(odds: Expr) -> Expr {
    match constant(&odds).map(|it| as_number(&it)) {
        Some(sure) if sure.is_nan() || sure <= 0.0 || sure >= 1.0 => {
            literal(sure >= 1.0, odds.span)
        }
        _ => {
            let span = odds.span;
            Expr::new(ExprKind::Call(Function::Chance, vec![call(Builtin::Number, odds)]), span)
        }
    }
}

pub(super) fn is_flag(expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(
        expr.kind,
        Flag(_)
            | Not(_)
            | All(_)
            | Any(_)
            | Compare(..)
            | Call(Function::Chance, _)
            | Loose(self::Loose::Compare(_) | self::Loose::Same, _)
    )
}

/// True or false, where `test` may give anything.
pub(super) fn boolean(test: Expr) -> Expr {
    match settled(&test) {
        Some(holds) => literal(holds, test.span),
        None if is_flag(&test) => test,
        None => {
            let span = test.span;
            Expr::new(ExprKind::All(vec![test]), span)
        }
    }
}

pub(super) fn not(test: Expr) -> Expr {
    let span = test.span;
    match (settled(&test), test.kind) {
        (Some(holds), _) => literal(!holds, span),
        (_, ExprKind::Not(inner)) => boolean(*inner),
        (_, ExprKind::All(mut only)) if only.len() == 1 => not(only.remove(0)),
        (_, kind) => Expr::new(ExprKind::Not(Box::new(Expr::new(kind, span))), span),
    }
}

pub(super) fn all(tests: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    joined(tests, true, span)
}

pub(super) fn any(tests: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    joined(tests, false, span)
}

fn joined(tests: impl IntoIterator<Item = Expr>, is_all: bool, span: Span) -> Expr {
    let mut parts = Vec::new();
    for test in tests {
        match (settled(&test), test.kind) {
            (Some(holds), _) if holds == is_all => {}
            (Some(holds), _) => return literal(holds, span),
            (_, ExprKind::All(inner)) if is_all || inner.len() == 1 => parts.extend(inner),
            (_, ExprKind::Any(inner)) if !is_all => parts.extend(inner),
            (_, kind) => parts.push(Expr::new(kind, test.span)),
        }
    }
    match parts.len() {
        0 => literal(is_all, span),
        1 => boolean(parts.remove(0)),
        _ => Expr::new(if is_all { ExprKind::All(parts) } else { ExprKind::Any(parts) }, span),
    }
}

/// Joins these in pairs, so that the tree stays shallow.
pub(super) fn balanced(op: Loose, mut parts: Vec<Expr>) -> Option<Expr> {
    if parts.len() < 2 {
        return parts.pop();
    }
    let right = parts.split_off(parts.len() / 2);
    Some(loose(op, balanced(op, parts)?, balanced(op, right)?))
}

/// The sum of numbers and flags.
pub(super) fn sum(parts: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    let (fixed, others): (Vec<_>, Vec<_>) =
        parts.into_iter().partition(|it| constant(it).is_some());
    let fixed = fixed.iter().filter_map(constant).fold(0.0, |sum, it| sum + as_number(&it));
    let needs_fixed = fixed != 0.0 || others.len() < 2;
    let parts = others.into_iter().chain(needs_fixed.then(|| literal(fixed, span))).collect();
    balanced(Loose::Arith(Arith::Add), parts).unwrap_or(unset(span))
}

/// The value of the one case whose condition holds, or unset.
pub(super) fn one_of(cases: impl IntoIterator<Item = (Expr, Expr)>, span: Span) -> Expr {
    let cases =
        cases.into_iter().map(|(when, value)| loose(Loose::Call(Builtin::When), when, value));
    balanced(Loose::Call(Builtin::Else), cases.collect()).unwrap_or(unset(span))
}

pub(super) fn choose(when: Expr, then: Expr, otherwise: Expr) -> Expr {
    let (span, when) = (when.span, boolean(when));
    one_of([(when.clone(), then), (not(when), otherwise)], span)
}

pub(super) fn operands_mut(expr: &mut Expr) -> &mut [Expr] {
    match &mut expr.kind {
        ExprKind::Not(one) | ExprKind::Unknown(one) => std::slice::from_mut(one),
        ExprKind::All(many) | ExprKind::Any(many) | ExprKind::Call(_, many) => many,
        ExprKind::Arith(_, two) | ExprKind::Compare(_, two) | ExprKind::Loose(_, two) => {
            &mut two[..]
        }
        _ => &mut [],
    }
}

/// Visits the qualities that an expression reads, and the cards whose plays it counts.
pub(super) fn each_read<'a>(expr: &'a Expr, visit: &mut impl FnMut(&'a str)) {
    each_term(expr, &mut |term| match &term.kind {
        ExprKind::Name(name) | ExprKind::Quoted(name) => visit(name),
        ExprKind::Played(subject) if let Subject::Card(card) = &**subject => visit(&card.text),
        _ => {}
    });
}

/// What an expression is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role<'a> {
    Test,
    Shown,
    /// It is written to this quality.
    Stored(&'a str),
}

/// Visits each whole expression in steps that this reader has built.
pub(super) fn each_expr(steps: &mut [Step], visit: &mut dyn FnMut(&mut Expr, Role<'_>)) {
    Step::walk(steps, &mut |step| match step {
        Step::Set(Assign { quality, value, .. }) => visit(value, Role::Stored(&quality.text)),
        Step::If(test, ..) => visit(test, Role::Test),
        Step::Show(text) => in_text(text, visit),
        Step::Dealt(all) => {
            let tests = all.iter_mut().flat_map(|it| [&mut it.when, &mut it.needs, &mut it.taken]);
            tests.for_each(|test| visit(test, Role::Test));
        }
        Step::Offer(menu) => {
            for branch in &mut menu.branches {
                branch.when.iter_mut().for_each(|test| visit(test, Role::Test));
                branch.label.iter_mut().for_each(|label| in_text(label, visit));
            }
        }
        _ => {}
    });
}

fn in_text(text: &mut Text, visit: &mut dyn FnMut(&mut Expr, Role<'_>)) {
    for part in &mut text.0 {
        match part {
            Part::Value(value) => visit(value, Role::Shown),
            Part::Cases(cases, otherwise) => {
                for (test, text) in cases {
                    visit(test, Role::Shown);
                    in_text(text, visit);
                }
                in_text(otherwise, visit);
            }
            _ => {}
        }
    }
}
