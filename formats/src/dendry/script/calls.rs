//! The functions that a script may call.

use storydeck_engine::internal::model::{
    Arith, Builtin, Compare, Expr, ExprKind as Form, Function, Loose, Name, Step,
};
use storydeck_engine::{Span, Value};

use super::Script;
use super::expression::{bounded, quality};
use super::value::{Object, Val};
use crate::dendry::reader::Question;
use crate::dendry::tree;
use crate::js::{self, Binary, ExprKind};

/// How many values a bare `Math.random()` can give.
const RANDOM_STEPS: f64 = 4_294_967_296.0;

const OF_ONE_NUMBER: [Builtin; 9] = {
    use Builtin::*;
    [Floor, Ceil, Round, Trunc, Abs, Sign, Sqrt, Exp, Log]
};

impl Script<'_, '_> {
    pub(super) fn call(
        &mut self,
        callee: &js::Expr,
        arguments: &[js::Expr],
        span: Span,
    ) -> Option<Val> {
        let Some((owner, method)) = callee.member() else {
            let name = callee.name().filter(|it| !self.variables.bindings.contains_key(*it))?;
            return self.global(name, arguments, span);
        };
        let owner = self.value(owner)?;
        if let (Val::Object(Object::Math), "floor", [scaled]) = (&owner, method, arguments)
            && let Some(sides) = self.sides_of_die(scaled)
        {
            return self.random_below(sides, span);
        }
        let arguments: Vec<_> = arguments.iter().map(|it| self.value(it)).collect::<Option<_>>()?;
        match (owner, method, &arguments[..]) {
            (Val::Object(Object::Math | Object::Dice), "random", []) => {
                let roll = self.random_below(RANDOM_STEPS, span)?;
                roll.with(Loose::Arith(Arith::Divide), Val::of(RANDOM_STEPS), span)
            }
            (Val::Object(Object::Math), ..) => math(method, arguments, span),
            (
                Val::Object(Object::Engine),
                "_compileChoices",
                [Val::Object(Object::Scene(scene))],
            ) => self.ask(*scene, span),
            (Val::List(items), "includes", [wanted]) => {
                let wanted = self.settled(wanted.clone(), span)?;
                items.iter().try_fold(Val::of(false), |others, item| {
                    let is_it = wanted.clone().with(Loose::Same, Val::Known(item.clone()), span)?;
                    bounded(others.with(Loose::Or, is_it, span)?)
                })
            }
            (number, "toFixed", [] | [_]) => {
                let places = arguments.first().cloned().unwrap_or(Val::of(0));
                number.with(Loose::Call(Builtin::ToFixed), places, span)
            }
            _ => None,
        }
    }

    /// A call whose result is thrown away.
    pub(super) fn command(&mut self, call: &js::Expr, span: Span) -> Option<()> {
        let ExprKind::Call(callee, arguments) = &call.kind else { return None };
        let Some((owner, method)) = callee.member() else { return self.value(call).map(drop) };
        match (self.value(owner)?, method, &arguments[..]) {
            (Val::Object(Object::Console), ..) => arguments
                .iter()
                .try_for_each(|it| if is_inert(it) { Some(()) } else { self.value(it).map(drop) }),
            (Val::Object(Object::Engine), "achieve", [name]) if self.has_effects => {
                let name = self.value(name)?.key()?;
                for prefix in ["achievement_", "game_achievement_"] {
                    let achieved = quality(&format!("{prefix}{name}"), span)?;
                    self.steps.push(tree::set(achieved, Expr::number(1.0, span)));
                }
                Some(())
            }
            _ => self.value(call).map(drop),
        }
    }

    fn global(&mut self, name: &str, arguments: &[js::Expr], span: Span) -> Option<Val> {
        let [argument] = arguments else { return None };
        let value = self.value(argument)?;
        match name {
            "Number" => value.number(span),
            "String" => Val::of("").with(Loose::Arith(Arith::Add), value, span),
            "Boolean" => Some(value.not(span).not(span)),
            "parseFloat" => value.apply(Builtin::ParseFloat, span),
            "parseInt" => value.apply(Builtin::ParseFloat, span)?.apply(Builtin::Trunc, span),
            "isNaN" => {
                let number = self.settled(value, span)?.number(span)?;
                Some(number.clone().with(Loose::Same, number, span)?.not(span))
            }
            _ => None,
        }
    }

    /// `Math.random() < odds` and its like, as a `chance` that a search can try both ways. `None` if
    /// this is no such comparison.
    pub(super) fn roll_against(
        &mut self,
        op: Binary,
        left: &js::Expr,
        right: &js::Expr,
        span: Span,
    ) -> Option<Option<Val>> {
        let is_below = match op {
            Binary::Below | Binary::AtMost => true,
            Binary::Above | Binary::AtLeast => false,
            _ => return None,
        };
        let (limit, is_below) = match (self.is_roll(left), self.is_roll(right)) {
            (true, false) => (right, is_below),
            (false, true) => (left, !is_below),
            _ => return None,
        };
        Some(self.value(limit).and_then(|limit| {
            let odds = match is_below {
                true => limit,
                false => Val::of(1).with(Loose::Arith(Arith::Subtract), limit, span)?,
            };
            let odds = odds.apply(Builtin::Number, span)?;
            if let Val::Known(Value::Number(odds)) = odds
                && (odds <= 0.0 || odds >= 1.0)
            {
                return Val::of(odds).with(Loose::Compare(Compare::Above), Val::of(0), span);
            }
            Some(Val::Run(Expr::new(Form::Call(Function::Chance, vec![odds.expr(span)?]), span)))
        }))
    }

    fn is_roll(&mut self, expr: &js::Expr) -> bool {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return false };
        let Some((owner, "random")) = callee.member() else { return false };
        self.has_effects
            && arguments.is_empty()
            && matches!(self.value(owner), Some(Val::Object(Object::Math | Object::Dice)))
    }

    /// The whole number `n` of `Math.random() * n`.
    fn sides_of_die(&mut self, scaled: &js::Expr) -> Option<f64> {
        let ExprKind::Binary(Binary::Multiply, left, right) = &scaled.kind else { return None };
        let sides = if self.is_roll(left) { right } else { self.is_roll(right).then_some(left)? };
        let Val::Known(Value::Number(sides)) = self.value(sides)? else { return None };
        (sides.fract() == 0.0 && (1.0..=RANDOM_STEPS).contains(&sides)).then_some(sides)
    }

    fn random_below(&self, limit: f64, span: Span) -> Option<Val> {
        let ends = [0.0, limit - 1.0].map(|end| Expr::number(end, span));
        let roll = Expr::new(Form::Call(Function::Random, ends.into()), span);
        self.has_effects.then_some(Val::Run(roll))
    }

    /// Games ask for a scene's choices to learn whether any event is waiting.
    fn ask(&mut self, about: usize, span: Span) -> Option<Val> {
        let from = self.reader.index.exactly(self.scope.scene).filter(|_| self.has_effects)?;
        let id = Name::new(format!("(question {})", self.reader.questions.len()), span);
        self.reader.questions.push(Question { id: id.clone(), about, from });
        self.steps.push(Step::Call(id));
        self.questions += 1;
        Some(Val::Object(Object::Choices(self.questions)))
    }
}

fn math(method: &str, arguments: Vec<Val>, span: Span) -> Option<Val> {
    let mut arguments = arguments.into_iter();
    let first = arguments.next()?;
    let of_two = match method {
        "min" => Builtin::Min,
        "max" => Builtin::Max,
        "pow" => return first.with(Loose::Call(Builtin::Pow), arguments.next()?, span),
        _ => {
            let is_it = |it: &Builtin| it.form().0.strip_prefix("Math.") == Some(method);
            return first.apply(OF_ONE_NUMBER.into_iter().find(is_it)?, span);
        }
    };
    let first = if arguments.len() == 0 { first.number(span)? } else { first };
    arguments.try_fold(first, |best, next| bounded(best.with(Loose::Call(of_two), next, span)?))
}

/// Whether working it out can change nothing, whatever it means.
fn is_inert(expr: &js::Expr) -> bool {
    let mut is_inert = true;
    expr.walk(&mut |part| {
        use ExprKind::*;
        is_inert &= !matches!(
            part.kind,
            Call(..) | New(..) | Assign(..) | Step { .. } | Unary(js::Unary::Delete, _)
        );
    });
    is_inert
}
