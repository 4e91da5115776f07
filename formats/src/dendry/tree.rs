//! Builds and walks the model's expressions and steps.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{
    Arith, Assign, Builtin, Compare, DeckModel, Expr, ExprKind, Function, Loose, Name, Part, Step,
    Subject, Text,
};

pub(super) use crate::walk::{each_term, operands};

/// The stored value of a quality, which may be unset.
pub(super) fn stored(quality: &Name) -> Expr {
    Expr::new(ExprKind::Name(quality.text.clone()), quality.span)
}

/// A quality as a sum reads it: 0 when it is unset, false or empty.
pub(super) fn or_zero(quality: &Name) -> Expr {
    loose(Loose::Or, stored(quality), Expr::number(0.0, quality.span))
}

pub(super) fn loose(op: Loose, left: Expr, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    Expr::new(ExprKind::Loose(op, Box::new([left, right])), span)
}

pub(super) fn arith(op: Arith, left: Expr, right: Expr) -> Expr {
    loose(Loose::Arith(op), left, right)
}

pub(super) fn compare(op: Compare, left: Expr, right: Expr) -> Expr {
    loose(Loose::Compare(op), left, right)
}

pub(super) fn not(test: Expr) -> Expr {
    let span = test.span;
    Expr::new(ExprKind::Not(Box::new(test)), span)
}

/// A condition that holds when each of `tests` does, unless there are none.
pub(super) fn all(tests: impl IntoIterator<Item = Expr>) -> Option<Expr> {
    let mut tests: Vec<Expr> = tests.into_iter().collect();
    if tests.len() < 2 {
        return tests.pop();
    }
    let span = tests[0].span;
    Some(Expr::new(ExprKind::All(tests), span))
}

/// The same, but true when there are none.
pub(super) fn every(tests: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    let is_sure = |test: &Expr| test.kind == ExprKind::Flag(true);
    all(tests.into_iter().filter(|it| !is_sure(it)))
        .unwrap_or(Expr::new(ExprKind::Flag(true), span))
}

/// A condition that holds when one of `tests` does.
pub(super) fn any(tests: impl IntoIterator<Item = Expr>, span: Span) -> Expr {
    let mut tests: Vec<Expr> = tests.into_iter().collect();
    match tests.len() {
        0 => Expr::new(ExprKind::Flag(false), span),
        1 => tests.remove(0),
        _ => Expr::new(ExprKind::Any(tests), span),
    }
}

pub(super) fn call(function: Builtin, left: Expr, right: Expr) -> Expr {
    loose(Loose::Call(function), left, right)
}

/// `value` as a plain number, whatever kind it turns out to have.
pub(super) fn plain(value: Expr) -> Expr {
    let unused = Expr::number(0.0, value.span);
    call(Builtin::Number, value, unused)
}

/// A test on one of the reader's own numbers.
pub(super) fn test(quality: &Name, op: Compare, number: f64) -> Expr {
    let sides = [stored(quality), Expr::number(number, quality.span)];
    Expr::new(ExprKind::Compare(op, Box::new(sides)), quality.span)
}

/// Whether a scene has had fewer visits than this.
pub(super) fn played_under(scene: &Name, most: u32) -> Expr {
    let visits = ExprKind::Played(Box::new(Subject::Card(scene.clone())));
    let sides = [Expr::new(visits, scene.span), Expr::number(most.into(), scene.span)];
    Expr::new(ExprKind::Compare(Compare::Below, Box::new(sides)), scene.span)
}

/// Script that was not understood, for which a run uses `fallback`.
pub(super) fn unknown(fallback: ExprKind, span: Span) -> Expr {
    Expr::new(ExprKind::Unknown(Box::new(Expr::new(fallback, span))), span)
}

/// A scene's count of visits, which sticks at `ceiling`.
pub(super) fn visits(scene: &str, ceiling: u32, span: Span) -> Expr {
    let played = ExprKind::Played(Box::new(Subject::Card(Name::new(scene, span))));
    let operands = vec![Expr::new(played, span), Expr::number(ceiling.into(), span)];
    Expr::new(ExprKind::Call(Function::Min, operands), span)
}

pub(super) fn set(quality: Name, value: Expr) -> Step {
    Step::Set(Assign { quality, op: None, value })
}

pub(super) fn flag(quality: &Name, value: bool) -> Step {
    set(quality.clone(), Expr::new(ExprKind::Flag(value), quality.span))
}

pub(super) fn when(test: Expr, then: Vec<Step>) -> Step {
    Step::If(test, then, Vec::new())
}

/// About as many bytes as one term takes.
const TERM: usize = size_of::<Expr>();

/// What a copy of these words costs, in terms.
pub(super) fn words_size(words: &str) -> usize {
    1 + words.len() / TERM
}

/// What a copy of `expr` costs, in terms.
pub(super) fn size(expr: &Expr) -> usize {
    match &expr.kind {
        ExprKind::Name(words) | ExprKind::Text(words) => words_size(words),
        _ => 1 + operands(expr).iter().map(size).sum::<usize>(),
    }
}

/// What a copy of `text` costs, in terms.
pub(super) fn text_size(text: &Text) -> usize {
    let part_size = |part: &Part| match part {
        Part::Words(words) => words_size(words),
        Part::Value(value) => size(value),
        Part::Line(_) => 0,
        Part::Cases(cases, otherwise) => {
            let cases = cases.iter().map(|(test, text)| size(test) + text_size(text));
            cases.sum::<usize>() + text_size(otherwise)
        }
        Part::Variants(_, texts) => texts.iter().map(text_size).sum(),
    };
    text.0.iter().map(part_size).sum()
}

/// A place in a deck where a whole expression stands.
pub(super) enum Site<'a> {
    Read(&'a mut Expr),
    Write(&'a mut Assign),
}

/// Visits every site that this reader can fill.
pub(super) fn each_site(model: &mut DeckModel, visit: &mut dyn FnMut(Site<'_>)) {
    for quality in &mut model.qualities {
        quality.valid.iter_mut().for_each(|test| visit(Site::Read(test)));
    }
    for routine in &mut model.routines {
        in_steps(&mut routine.body, visit);
    }
    for card in &mut model.cards {
        card.when.iter_mut().chain(&mut card.needs).for_each(|test| visit(Site::Read(test)));
        card.title.iter_mut().for_each(|title| in_text(title, visit));
        in_steps(&mut card.body, visit);
        in_steps(&mut card.leave, visit);
    }
}

fn in_steps(steps: &mut [Step], visit: &mut dyn FnMut(Site<'_>)) {
    for step in steps {
        match step {
            Step::Set(assign) => visit(Site::Write(assign)),
            Step::If(test, then, otherwise) => {
                visit(Site::Read(test));
                in_steps(then, visit);
                in_steps(otherwise, visit);
            }
            Step::Show(text) => in_text(text, visit),
            Step::Offer(menu) | Step::Roll(menu) => {
                for branch in &mut menu.branches {
                    let tests = branch.when.iter_mut().chain(&mut branch.needs);
                    tests.for_each(|test| visit(Site::Read(test)));
                    branch.label.iter_mut().for_each(|label| in_text(label, visit));
                    in_steps(&mut branch.body, visit);
                }
            }
            Step::Check(check) => {
                visit(Site::Read(&mut check.odds));
                in_steps(&mut check.success, visit);
                in_steps(&mut check.failure, visit);
            }
            Step::NextBy(card) => visit(Site::Read(card)),
            _ => {}
        }
    }
}

fn in_text(text: &mut Text, visit: &mut dyn FnMut(Site<'_>)) {
    for part in &mut text.0 {
        match part {
            Part::Value(value) => visit(Site::Read(value)),
            Part::Cases(cases, otherwise) => {
                for (test, text) in cases {
                    visit(Site::Read(test));
                    in_text(text, visit);
                }
                in_text(otherwise, visit);
            }
            Part::Words(_) | Part::Variants(..) | Part::Line(_) => {}
        }
    }
}
