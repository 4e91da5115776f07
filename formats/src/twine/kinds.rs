//! Finds the variables that are always numbers or always flags, and gives them plain operators.
//!
//! Proofs can bound a plain number, and searches can tell when one has passed all its tests. A
//! variable qualifies when only that kind is written to it, and nothing can tell it unset from 0.

use rustc_hash::{FxHashMap, FxHashSet};
use storydeck_engine::internal::model::{
    Arith, Builtin, Compare, Expr, ExprKind, Function, Kind, Loose, Step,
};
use storydeck_engine::{Span, Value};

use super::build::{self, Role, each_expr, literal};
use super::lower::{Life, Variables};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Width {
    /// Nothing is known to be written yet.
    None,
    Flag,
    Whole,
    Decimal,
    Any,
}

impl Width {
    fn of(value: &Value) -> Self {
        match value {
            Value::Flag(_) => Self::Flag,
            Value::Number(number) if number.fract() == 0.0 => Self::Whole,
            Value::Number(_) => Self::Decimal,
            _ => Self::Any,
        }
    }

    fn join(self, other: Self) -> Self {
        let mixes = self.min(other) == Self::Flag && self != other;
        if mixes { Self::Any } else { self.max(other) }
    }

    fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Decimal)
    }
}

pub(super) struct Kinds(FxHashMap<Box<str>, (Width, Value)>);

impl Kinds {
    /// Rewrites the steps. The qualities in `asked` are also read elsewhere.
    pub(super) fn narrow(
        variables: &Variables,
        asked: &FxHashSet<Box<str>>,
        bodies: &mut [&mut Vec<Step>],
    ) -> Self {
        let (mut exact, mut written) = (asked.clone(), FxHashSet::<Box<str>>::default());
        for steps in bodies.iter_mut() {
            each_expr(steps, &mut |expr, role| {
                note_exact(expr, role == Role::Test, &mut exact);
                written.extend(if let Role::Stored(name) = role {
                    Some(name.into())
                } else {
                    None
                });
            });
        }
        let first = variables.all.iter().map(|it| {
            let is_blank = it.start == Value::Unset;
            let is_seen_blank = it.life != Life::Scratch
                && (it.may_be_unset || asked.contains(&*it.name))
                && exact.contains(&*it.name);
            let width = match () {
                _ if is_blank && !is_seen_blank && written.contains(&*it.name) => Width::None,
                _ => Width::of(&it.start),
            };
            ((*it.name).into(), (width, it.start.clone()))
        });
        let mut kinds = Self(first.collect());
        loop {
            while kinds.widen(bodies, &exact) {}
            let unwritten = kinds.0.values_mut().filter(|it| it.0 == Width::None);
            if unwritten.map(|it| it.0 = Width::Any).count() == 0 {
                break;
            }
        }
        for steps in bodies {
            each_expr(steps, &mut |expr, _| kinds.rewrite(expr));
            Step::walk(steps, &mut |step| kinds.rewrite_write(step));
        }
        kinds
    }

    /// Makes each quality as wide as what is written to it. Says whether any grew.
    fn widen(&mut self, bodies: &mut [&mut Vec<Step>], exact: &FxHashSet<Box<str>>) -> bool {
        let mut has_grown = false;
        for steps in bodies {
            each_expr(steps, &mut |expr, role| match role {
                Role::Stored(name) if expr.kind != ExprKind::Unset || exact.contains(name) => {
                    let wanted = self.width(expr);
                    if let Some((width, _)) = self.0.get_mut(name) {
                        has_grown |= std::mem::replace(width, width.join(wanted)) != *width;
                    }
                }
                _ => {}
            });
        }
        has_grown
    }

    fn of(&self, quality: &str) -> Width {
        self.0.get(quality).map_or(Width::Any, |it| it.0)
    }

    /// It is below `Any` just where [`Self::rewrite`] makes the expression plain.
    fn width(&self, expr: &Expr) -> Width {
        let counted =
            |parts: &[Expr]| parts.iter().map(|it| self.width(it)).fold(Width::Whole, Width::max);
        match &expr.kind {
            _ if build::is_flag(expr) => Width::Flag,
            ExprKind::Number(number) => Width::of(&(*number).into()),
            ExprKind::Name(name) => self.of(name),
            ExprKind::Played(_)
            | ExprKind::Call(Function::Random | Function::Floor | Function::Round, _) => {
                Width::Whole
            }
            ExprKind::Arith(Arith::Divide, _) => Width::Decimal,
            ExprKind::Arith(..) | ExprKind::Call(..) => counted(build::operands(expr)),
            ExprKind::Loose(op, sides) => match (*op, &sides[1].kind) {
                (Loose::Arith(Arith::Divide), ExprKind::Number(by)) if *by != 0.0 => {
                    counted(&sides[..1]).max(Width::Decimal)
                }
                (Loose::Arith(Arith::Remainder), ExprKind::Number(by)) if *by != 0.0 => {
                    counted(&sides[..])
                }
                (Loose::Arith(Arith::Divide | Arith::Remainder), _) => Width::Any,
                (Loose::Arith(_) | Loose::Call(Builtin::Min | Builtin::Max), _) => {
                    counted(&sides[..])
                }
                (Loose::Or, ExprKind::Number(0.0)) => self.width(&sides[0]).join(Width::Whole),
                (Loose::Call(Builtin::Abs), _) => counted(&sides[..1]),
                (Loose::Call(Builtin::Number), _) => counted(&sides[..1]).min(Width::Decimal),
                (
                    Loose::Call(
                        function @ (Builtin::Floor
                        | Builtin::Ceil
                        | Builtin::Round
                        | Builtin::Trunc),
                    ),
                    _,
                ) => match counted(&sides[..1]) {
                    Width::Decimal if function != Builtin::Trunc => Width::Whole,
                    Width::Decimal => Width::Any,
                    width => width,
                },
                _ if let Some([_, a, b]) = as_choice(expr) => self.width(a).join(self.width(b)),
                _ => Width::Any,
            },
            _ => Width::Any,
        }
    }

    fn rewrite(&self, expr: &mut Expr) {
        let (span, width) = (expr.span, self.width(expr));
        if let Some(mut parts) =
            as_choice(expr).filter(|_| width < Width::Any).map(|it| it.map(Expr::clone))
        {
            parts.iter_mut().for_each(|it| self.rewrite(it));
            let [when, a, b] = parts;
            let cases = [(when.clone(), a), (build::not(when), b)];
            *expr = match width {
                Width::Flag => {
                    build::any(cases.map(|(when, it)| build::all([when, it], span)), span)
                }
                _ => {
                    let [a, b] = cases.map(|(when, it)| plain(Arith::Multiply, when, it));
                    plain(Arith::Add, a, b)
                }
            };
            return;
        }
        build::operands_mut(expr).iter_mut().for_each(|it| self.rewrite(it));
        let rewritten = match std::mem::replace(&mut expr.kind, ExprKind::Unset) {
            ExprKind::Loose(op, sides) => {
                let [a, b] = *sides;
                self.operator(op, a, b, width)
            }
            ExprKind::All(parts) => build::all(parts, span),
            ExprKind::Any(parts) => build::any(parts, span),
            ExprKind::Not(test) => build::not(*test),
            other => Expr::new(other, span),
        };
        expr.kind = match rewritten.kind {
            ExprKind::All(mut only) if only.len() == 1 && self.width(&only[0]) == Width::Flag => {
                only.remove(0).kind
            }
            kind => kind,
        };
    }

    /// The operator on sides that have been rewritten. Its result has this width.
    fn operator(&self, op: Loose, a: Expr, b: Expr, width: Width) -> Expr {
        let (span, left, right) = (a.span, self.width(&a), self.width(&b));
        let call = |function, parts| Expr::new(ExprKind::Call(function, parts), span);
        let negated = |value| plain(Arith::Subtract, literal(0, span), value);
        match (op, build::constant(&b)) {
            (Loose::Call(Builtin::TypeOf), _) if left < Width::Any => {
                literal(if left == Width::Flag { "boolean" } else { "number" }, span)
            }
            (Loose::Call(Builtin::Else), _) if left < Width::Any => a,
            (Loose::Same, Some(value))
                if left < Width::Any
                    && (Width::of(&value) == Width::Any
                        || left.is_number() != right.is_number()) =>
            {
                literal(false, span)
            }
            (Loose::Same | Loose::Compare(Compare::Equal), Some(Value::Flag(wanted)))
                if left == Width::Flag =>
            {
                if wanted {
                    a
                } else {
                    build::not(a)
                }
            }
            // Beside a number, text is read as one.
            (Loose::Compare(op), Some(value @ (Value::Text(_) | Value::Unset)))
                if left.is_number() =>
            {
                match build::as_number(&value) {
                    number if number.is_nan() => literal(op == Compare::Unequal, span),
                    number => self.operator(Loose::Compare(op), a, literal(number, span), width),
                }
            }
            (Loose::Same | Loose::Compare(_), _) if left.is_number() && right.is_number() => {
                let op = if let Loose::Compare(op) = op { op } else { Compare::Equal };
                Expr::new(ExprKind::Compare(op, Box::new([a, b])), span)
            }
            _ if !width.is_number() => build::loose(op, a, b),
            (Loose::Arith(Arith::Subtract), Some(Value::Number(by))) if by < 0.0 => {
                plain(Arith::Add, a, literal(-by, span))
            }
            (Loose::Arith(op), _) => plain(op, a, b),
            (Loose::Call(Builtin::Min), _) => call(Function::Min, vec![a, b]),
            (Loose::Call(Builtin::Max), _) => call(Function::Max, vec![a, b]),
            (Loose::Call(Builtin::Abs), _) => call(Function::Abs, vec![a]),
            (Loose::Call(Builtin::Floor), _) => call(Function::Floor, vec![a]),
            (Loose::Call(Builtin::Round), _) => call(Function::Round, vec![a]),
            (Loose::Call(Builtin::Ceil), _) => negated(call(Function::Floor, vec![negated(a)])),
            _ if left.is_number() => a,
            _ if left == Width::Flag => plain(Arith::Add, a, literal(0, span)),
            _ => Expr::new(ExprKind::Loose(op, Box::new([a, b])), span),
        }
    }

    fn rewrite_write(&self, step: &mut Step) {
        let Step::Set(assign) = step else { return };
        let width = self.of(&assign.quality.text);
        match &mut assign.value.kind {
            ExprKind::Unset => assign.value = literal(blank(width), assign.value.span),
            ExprKind::Arith(op @ (Arith::Add | Arith::Subtract), sides)
                if width.is_number()
                    && matches!(&sides[0].kind, ExprKind::Name(name) if *name == assign.quality.text) =>
            {
                assign.op = Some(*op);
                assign.value = sides[1].clone();
            }
            _ => {}
        }
    }

    pub(super) fn declaration(&self, quality: &str) -> (Kind, Value) {
        let (width, start) = self.0.get(quality).cloned().unwrap_or((Width::Any, Value::Unset));
        let kind = match width {
            Width::Flag => Kind::Flag,
            Width::Whole => Kind::Whole,
            Width::Decimal => Kind::Decimal,
            _ => Kind::Any,
        };
        (kind, if start == Value::Unset { blank(width) } else { start })
    }

    /// Puts a quality back as it started.
    pub(super) fn reset(&self, quality: &str, span: Span) -> Step {
        build::set(quality, literal(self.declaration(quality).1, span))
    }
}

fn blank(width: Width) -> Value {
    match width {
        Width::Flag => false.into(),
        Width::Whole | Width::Decimal => 0.into(),
        _ => Value::Unset,
    }
}

fn plain(op: Arith, a: Expr, b: Expr) -> Expr {
    let span = a.span;
    Expr::new(ExprKind::Arith(op, Box::new([a, b])), span)
}

/// The parts of `when ? a : b`.
fn as_choice(expr: &Expr) -> Option<[&Expr; 3]> {
    let ExprKind::Loose(Loose::Call(Builtin::Else), sides) = &expr.kind else { return None };
    let [
        ExprKind::Loose(Loose::Call(Builtin::When), a),
        ExprKind::Loose(Loose::Call(Builtin::When), b),
    ] = [&sides[0].kind, &sides[1].kind]
    else {
        return None;
    };
    (build::is_flag(&a[0]) && build::not(a[0].clone()).kind == b[0].kind)
        .then_some([&a[0], &a[1], &b[1]])
}

/// Notes the qualities that are read in a way that tells unset from 0 and from false.
fn note_exact(expr: &Expr, is_test: bool, exact: &mut FxHashSet<Box<str>>) {
    match &expr.kind {
        ExprKind::Name(name) if !is_test && !exact.contains(name) => _ = exact.insert(name.clone()),
        ExprKind::Not(_) | ExprKind::All(_) | ExprKind::Any(_) => {
            build::operands(expr).iter().for_each(|it| note_exact(it, true, exact));
        }
        ExprKind::Loose(Loose::Or | Loose::Call(Builtin::When), sides) => {
            note_exact(&sides[0], true, exact);
            note_exact(&sides[1], is_test, exact);
        }
        _ => build::operands(expr).iter().for_each(|it| note_exact(it, false, exact)),
    }
}
