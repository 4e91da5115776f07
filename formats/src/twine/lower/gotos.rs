//! Finds the `<<goto>>`s that may run on one page together. SugarCube passes through each of them,
//! and runs follow only the last.

use storydeck_engine::Value;
use storydeck_engine::internal::compiled::loose_apply;
use storydeck_engine::internal::model::{Compare, Expr, ExprKind, Loose, Step};

use super::Lower;
use super::links::Click;
use crate::twine::build;

impl Lower<'_> {
    /// Runs one of several arms, of which the first began when there were `first` gotos.
    pub(super) fn arm(&mut self, first: usize, work: impl FnOnce(&mut Self)) {
        let start = self.gotos.len();
        work(self);
        for goto in self.gotos.iter_mut().skip(start).filter(|_| first < start) {
            goto.rivals.push(first..start);
        }
    }

    /// What marks a run in which more than one of the gotos so far is taken.
    pub(super) fn doubt_of_gotos(&mut self, flags: &mut Vec<String>) -> Option<Step> {
        let gotos = &self.gotos;
        let passed = gotos.iter().enumerate().find_map(|(at, goto)| {
            let is_apart = |later: &Click| {
                later.rivals.iter().any(|it| it.contains(&at)) || self.are_apart(goto, later)
            };
            (!gotos[at + 1..].iter().all(is_apart)).then_some(goto.span)
        })?;
        let taken = build::sum(gotos.iter().map(|it| self.condition(it, flags)), passed);
        let what = "a later `<<goto>>` may run on the same page as this one, and SugarCube passes through both";
        self.draft.doubts.entry(passed).or_insert_with(|| what.into());
        let is_crowded = build::against(taken, Compare::Above, 1.0);
        Some(Step::If(is_crowded, vec![Step::Unknown(passed)], Vec::new()))
    }

    /// Whether they ask things of one quality that cannot both be so.
    fn are_apart(&self, a: &Click, b: &Click) -> bool {
        let mut tests = Vec::new();
        for test in a.guards.iter().chain(&b.guards).filter_map(|it| self.still_holds(it)) {
            match test.kind {
                ExprKind::All(parts) => tests.extend(parts),
                _ => tests.push(test),
            }
        }
        let tests: Vec<_> = tests.iter().filter_map(|it| Some((only_read(it)?, it))).collect();
        tests.iter().any(|(quality, _)| {
            let own: Vec<_> = tests.iter().filter(|it| it.0 == *quality).map(|it| it.1).collect();
            let may_hold = |value: &Value| {
                own.iter().all(|test| value_with(test, value).is_none_or(|it| it.is_true()))
            };
            !samples(&own).iter().any(may_hold)
        })
    }
}

fn only_read(test: &Expr) -> Option<&str> {
    let mut names = Vec::new();
    build::each_read(test, &mut |name| names.push(name));
    names.dedup();
    if let [only] = names[..] { Some(only) } else { None }
}

/// A value on each side of every constant in these tests, and one of every kind.
fn samples(tests: &[&Expr]) -> Vec<Value> {
    let mut values = vec![Value::Unset, true.into(), false.into(), 0.into(), "\u{10ffff}".into()];
    for test in tests {
        build::each_term(test, &mut |term| values.extend(build::constant(term)));
    }
    let numbers: Vec<_> = values.iter().map(build::as_number).collect();
    values.extend(numbers.iter().flat_map(|it| [it - 1e-6, *it, it + 1e-6]).map(Value::Number));
    values
}

/// What a test gives when its one quality has this value, if it only compares.
fn value_with(test: &Expr, value: &Value) -> Option<Value> {
    let holds = |parts: &[Expr]| -> Option<Vec<bool>> {
        parts.iter().map(|it| Some(value_with(it, value)?.is_true())).collect()
    };
    match &test.kind {
        ExprKind::Name(_) => Some(value.clone()),
        ExprKind::Not(inner) => Some((!value_with(inner, value)?.is_true()).into()),
        ExprKind::All(parts) => Some((!holds(parts)?.contains(&false)).into()),
        ExprKind::Any(parts) => Some(holds(parts)?.contains(&true).into()),
        ExprKind::Loose(op @ (Loose::Compare(_) | Loose::Same), sides) => {
            loose_apply(*op, &value_with(&sides[0], value)?, &value_with(&sides[1], value)?).ok()
        }
        _ => build::constant(test),
    }
}
