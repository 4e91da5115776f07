//! Works out the expressions of a script that change nothing.

use storydeck_engine::internal::model::{
    Arith, Builtin, Compare, Expr, ExprKind as Form, Function, Loose, Name,
};
use storydeck_engine::{Span, Value};

use super::Script;
use super::value::{Object, Val};
use crate::dendry::reader::Question;
use crate::dendry::tree;
use crate::js::{self, Binary, ExprKind, Unary};

/// The most terms of one value, which keeps it within the depth that the engine allows.
const MOST_TERMS: usize = Expr::MAX_DEPTH - 100;

/// The title of the choice that Dendry adds to an empty list.
const CONTINUE: &str = "Continue...";

impl Script<'_, '_> {
    pub(super) fn value(&mut self, expr: &js::Expr) -> Option<Val> {
        self.spend(1)?;
        let span = self.span(expr.at);
        let value = match &expr.kind {
            ExprKind::Number(number) => Val::of(*number),
            ExprKind::Text(text) => Val::of(text.as_str()),
            ExprKind::Flag(flag) => Val::of(*flag),
            ExprKind::Name(name) => self.named(name, span)?,
            ExprKind::Template(parts) => parts.iter().try_fold(Val::of(""), |text, part| {
                bounded(text.with(Loose::Arith(Arith::Add), self.value(part)?, span)?)
            })?,
            ExprKind::Array(items) => {
                let constant = |item| match self.value(item)? {
                    Val::Known(value) => Some(value),
                    _ => None,
                };
                Val::List(items.iter().map(constant).collect::<Option<_>>()?)
            }
            ExprKind::Member(owner, key) => {
                let (owner, key) = (self.value(owner)?, self.value(key)?);
                self.member(owner, key, span)?
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, span)?,
            ExprKind::Unary(Unary::Not, test) => self.test(test)?.not(span),
            ExprKind::Unary(Unary::Minus, value) => {
                Val::of(-1).with(Loose::Arith(Arith::Multiply), self.value(value)?, span)?
            }
            ExprKind::Unary(Unary::Plus, value) => self.value(value)?.number(span)?,
            ExprKind::Unary(Unary::TypeOf, value) => {
                self.value(value)?.apply(Builtin::TypeOf, span)?
            }
            ExprKind::Binary(op, left, right) => self.binary(*op, left, right, span)?,
            ExprKind::Choose(parts) => {
                let [test, yes, no] = &**parts;
                let test = self.test(test)?;
                if let Some(holds) = test.truth() {
                    return self.value(if holds { yes } else { no });
                }
                let test = self.settled(test, span)?.test(span);
                Val::choose(test, self.value(yes)?, self.value(no)?, span)?
            }
            _ => return None,
        };
        // Constant text can double with each statement.
        if let Val::Known(Value::Text(text)) = &value {
            self.spend(tree::words_size(text) - 1)?;
        }
        bounded(value)
    }

    /// A value of which only the truth matters.
    pub(super) fn test(&mut self, expr: &js::Expr) -> Option<Val> {
        let ExprKind::Binary(op @ (Binary::And | Binary::Or), left, right) = &expr.kind else {
            return self.value(expr);
        };
        let (span, settles) = (self.span(expr.at), *op == Binary::Or);
        let left = self.test(left)?;
        match left.truth() {
            Some(truth) if truth == settles => Some(left),
            Some(_) => self.test(right),
            None => {
                let both = vec![left.test(span), self.test(right)?.test(span)];
                let form = if settles { Form::Any(both) } else { Form::All(both) };
                bounded(Val::Run(Expr::new(form, span)))
            }
        }
    }

    /// The same value in a form that can be worked out twice, with any dice already rolled.
    pub(super) fn settled(&mut self, value: Val, span: Span) -> Option<Val> {
        let mut rolls = false;
        if let Val::Run(expr) = &value {
            tree::each_term(expr, &mut |term| {
                rolls |= matches!(term.kind, Form::Call(Function::Chance | Function::Random, _));
            });
        }
        if rolls { self.kept(value, span) } else { Some(value) }
    }

    fn named(&mut self, name: &str, span: Span) -> Option<Val> {
        if self.variables.bindings.contains_key(name) {
            let value = self.variables.get(name, span)?;
            self.spend(if let Val::Run(expr) = &value { tree::size(expr) } else { 0 })?;
            return Some(value);
        }
        Some(match name {
            "undefined" => Val::Known(Value::Unset),
            "NaN" => Val::of(f64::NAN),
            "Infinity" => Val::of(f64::INFINITY),
            "Q" => Val::Object(Object::Qualities),
            "state" => Val::Object(Object::State),
            "this" => Val::Object(Object::Engine),
            "Math" => Val::Object(Object::Math),
            "console" => Val::Object(Object::Console),
            _ => return None,
        })
    }

    fn member(&mut self, owner: Val, key: Val, span: Span) -> Option<Val> {
        let object = match owner {
            Val::Object(object) => object,
            Val::List(items) => return self.item(&items, key, span),
            _ => return None,
        };
        let (key, index) = (key.key()?, self.reader.index);
        Some(Val::Object(match (object, &*key) {
            (Object::Qualities, _) => {
                let stored = tree::stored(&quality(&key, span)?);
                return Some(self.reader.lists.get(&key).map_or(Val::Run(stored), Val::List));
            }
            (Object::Visits, id) => {
                let ceiling = index.exactly(id).and_then(|scene| index.scenes[scene].ceiling);
                let Some(ceiling) = ceiling else { return Some(Val::Known(Value::Unset)) };
                let visits = Val::Run(tree::visits(id, ceiling, span));
                return visits.with(Loose::Or, Val::Known(Value::Unset), span);
            }
            (Object::Math, "PI") => return Some(Val::of(std::f64::consts::PI)),
            (Object::Math, "E") => return Some(Val::of(std::f64::consts::E)),
            (Object::Engine, "state") => Object::State,
            (Object::Engine, "game") => Object::Game,
            (Object::Engine, "random") => Object::Dice,
            (Object::State, "qualities") => Object::Qualities,
            (Object::State, "visits") => Object::Visits,
            (Object::Game, "scenes") => Object::Scenes,
            (Object::Scenes, id) => Object::Scene(index.exactly(id)?),
            (Object::Choices(call), "0") => Object::FirstChoice(call),
            (Object::FirstChoice(call), "title") => Object::FirstTitle(call),
            _ => return None,
        }))
    }

    fn item(&mut self, items: &[Value], key: Val, span: Span) -> Option<Val> {
        if let Some(key) = key.key() {
            return Some(match key.parse::<i64>() {
                Ok(at) => {
                    let item = usize::try_from(at).ok().and_then(|at| items.get(at));
                    Val::Known(item.cloned().unwrap_or(Value::Unset))
                }
                Err(_) => (key == "length").then(|| Val::of(items.len() as f64))?,
            });
        }
        let place = self.settled(key, span)?.number(span)?;
        items.iter().enumerate().try_fold(Val::Known(Value::Unset), |others, (at, item)| {
            let is_it = place.clone().with(Loose::Same, Val::of(at as f64), span)?;
            let item = is_it.with(Loose::Call(Builtin::When), Val::Known(item.clone()), span)?;
            bounded(item.with(Loose::Call(Builtin::Else), others, span)?)
        })
    }

    fn binary(&mut self, op: Binary, left: &js::Expr, right: &js::Expr, span: Span) -> Option<Val> {
        if let Some(roll) = self.roll_against(op, left, right, span) {
            return roll;
        }
        // No quality can be null, so `== null` only asks whether it is unset.
        if let (Binary::Equal | Binary::Unequal, ExprKind::Null) = (op, &right.kind) {
            let op = if op == Binary::Equal { Binary::Same } else { Binary::NotSame };
            let left = self.value(left)?;
            return self.operate(op, left, Val::Known(Value::Unset), span);
        }
        let left = self.value(left)?;
        match (op, left.truth()) {
            (Binary::And, Some(false)) | (Binary::Or, Some(true)) => Some(left),
            (Binary::And | Binary::Or, Some(_)) => self.value(right),
            _ => {
                let right = self.value(right)?;
                self.operate(op, left, right, span)
            }
        }
    }

    pub(super) fn operate(&mut self, op: Binary, left: Val, right: Val, span: Span) -> Option<Val> {
        let is_negated = matches!(op, Binary::Unequal | Binary::NotSame);
        let op = match op {
            Binary::Unequal => Loose::Compare(Compare::Equal),
            Binary::Same | Binary::NotSame => Loose::Same,
            Binary::Or => Loose::Or,
            Binary::Else => Loose::Call(Builtin::Else),
            Binary::And => {
                let left = self.settled(left, span)?;
                return Val::choose(left.clone().test(span), right, left, span);
            }
            _ => op.arithmetic().or(op.comparison().map(Loose::Compare))?,
        };
        let is_equality = matches!(op, Loose::Same | Loose::Compare(Compare::Equal));
        // Each call overwrites the answer of the one before.
        let is_first_title = left == Val::Object(Object::FirstTitle(self.questions));
        let result = if is_equality && is_first_title && right == Val::of(CONTINUE) {
            Val::Run(tree::not(tree::stored(&Name::new(Question::ANSWER, span))))
        } else {
            left.with(op, right, span)?
        };
        Some(if is_negated { result.not(span) } else { result })
    }
}

/// The quality `Q[key]`. Brackets mark the reader's own.
pub(super) fn quality(key: &str, span: Span) -> Option<Name> {
    (!key.is_empty() && !key.starts_with('(')).then(|| Name::new(key, span))
}

pub(super) fn bounded(value: Val) -> Option<Val> {
    (!matches!(&value, Val::Run(expr) if tree::size(expr) > MOST_TERMS)).then_some(value)
}
