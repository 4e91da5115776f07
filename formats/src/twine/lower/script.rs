//! Lowers statements and operators.

use storydeck_engine::internal::model::{Arith, Builtin, Compare, Expr, Loose};
use storydeck_engine::{Span, Value};

use super::Lower;
use super::places::{self, SETUP, STORY, TEMPORARIES, child};
use super::value::{List, Val};
use crate::js::{self, At, Binary, ExprKind, Stmt, StmtKind, Unary};
use crate::twine::build::{self, literal};
use crate::twine::story::Code;

/// `a.b.c`, if that is all it is.
pub(super) fn path(value: &js::Expr) -> Option<String> {
    match value.member() {
        Some((owner, key)) if owner.name() == Some("window") => Some(key.into()),
        Some((owner, key)) => Some(format!("{}.{key}", path(owner)?)),
        None => value.name().map(String::from),
    }
}

/// Whether script that is not followed has a way to the story's state.
pub(super) fn reaches_state(part: &js::Expr) -> bool {
    const WAYS: &[&str] =
        &["State", "variables", "temporary", "setup", "Engine", "QBN", "Wikifier", "Save", "eval"];
    let name = part.name().filter(|it| it.len() > 1);
    name.is_some_and(|it| it.starts_with(['$', '_']) || WAYS.contains(&it))
        || part.member().is_some_and(|it| ["wiki", "wikiPassage", "trigger"].contains(&it.1))
}

pub(super) fn mentions_state(value: &js::Expr) -> bool {
    let mut found = false;
    value.walk(&mut |part| found |= reaches_state(part));
    found
}

pub(super) fn has_effects(value: &js::Expr) -> bool {
    let mut found = false;
    value.walk(&mut |it| found |= matches!(it.kind, ExprKind::Assign(..) | ExprKind::Step { .. }));
    found
}

impl Lower<'_> {
    pub(super) fn at(&self, at: At) -> Span {
        self.code.span_of(at)
    }

    /// Runs `work` with `code` as the script at hand.
    pub(super) fn in_code<T>(&mut self, code: &Code, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (
            std::mem::replace(&mut self.code, code.text.clone()),
            std::mem::take(&mut self.locals),
        );
        let result = work(self);
        (self.code, self.locals) = outer;
        result
    }

    /// Runs a script, and gives its value if it is one expression.
    pub(super) fn run(&mut self, code: &Code) -> Val {
        self.in_code(code, |this| match (&code.parsed, code.lone()) {
            (_, Some(value)) => this.eval(value),
            (Ok(all), _) => {
                all.iter().for_each(|it| this.statement(it));
                Val::unset(code.text.span())
            }
            (Err(error), _) => this.unknown_step(
                this.at(error.at),
                format!("this script cannot be read: {}", error.message),
            ),
        })
    }

    pub(super) fn run_test(&mut self, code: &Code) -> Expr {
        match code.lone() {
            Some(test) => self.in_code(code, |this| this.test(test)),
            None => {
                let value = self.run(code);
                self.truth(value, code.text.span())
            }
        }
    }

    pub(super) fn statement(&mut self, statement: &Stmt) {
        let span = self.at(statement.at);
        match &statement.kind {
            StmtKind::Expr(value) => drop(self.eval(value)),
            StmtKind::Block(all) => all.iter().for_each(|it| self.statement(it)),
            StmtKind::Function(..) => {}
            StmtKind::Declare { names, .. } => {
                for (name, value) in names {
                    let value = value.as_ref().map_or(Val::unset(span), |it| self.eval(it));
                    self.locals.insert(name.clone());
                    self.assign(&local(name), value, span);
                }
            }
            StmtKind::If(test, then, otherwise) => {
                let test = self.test(test);
                self.branch(
                    test,
                    |this| this.statement(then),
                    |this| otherwise.iter().for_each(|it| this.statement(it)),
                );
            }
            StmtKind::For { first, test: Some(test), step, body } => {
                first.iter().for_each(|it| self.statement(it));
                self.repeat(span, &|this| this.test(test), &|this| {
                    this.statement(body);
                    step.iter().for_each(|it| drop(this.eval(it)));
                });
            }
            StmtKind::Each { name, keys: false, over, body } => {
                let over = self.eval(over);
                let list = self.list(over, span);
                self.locals.insert(name.clone());
                self.each(&list, span, &mut |this, item| {
                    this.assign(&local(name), item.value.clone(), span);
                    this.statement(body);
                });
            }
            _ => {
                let mut matters = matches!(
                    statement.kind,
                    StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) | StmtKind::Throw(_)
                );
                statement.walk(&mut |part| {
                    matters |= reaches_state(part)
                        || part.name().is_some_and(|it| self.locals.contains(it))
                });
                if matters {
                    self.unknown_step(span, "this statement is not understood");
                }
            }
        }
    }

    /// Whether an expression holds: true or false.
    pub(super) fn test(&mut self, value: &js::Expr) -> Expr {
        let span = self.at(value.at);
        match &value.kind {
            ExprKind::Unary(Unary::Not, inner) => build::not(self.test(inner)),
            ExprKind::Binary(op @ (Binary::And | Binary::Or), a, b) => {
                let (a, is_and) = (self.test(a), *op == Binary::And);
                let goes_on = if is_and { a } else { build::not(a) };
                let (goes_on, b) = self.only_if(goes_on, |this| Val::Plain(this.test(b)));
                let b = self.truth(b, span);
                if is_and {
                    build::all([goes_on, b], span)
                } else {
                    build::any([build::not(goes_on), b], span)
                }
            }
            _ => {
                let value = self.eval(value);
                self.truth(value, span)
            }
        }
    }

    /// Each value as it is before the next is worked out.
    pub(super) fn eval_all<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e js::Expr> + Clone,
    ) -> Vec<Val> {
        let is_unsteady = all.clone().into_iter().skip(1).any(has_effects);
        let mut values = Vec::new();
        for value in all {
            let value = self.eval(value);
            values.push(if is_unsteady { self.hold(value) } else { value });
        }
        values
    }

    pub(super) fn eval(&mut self, value: &js::Expr) -> Val {
        self.spent += 1;
        let value = self.unbounded(value);
        self.bounded(value)
    }

    fn unbounded(&mut self, value: &js::Expr) -> Val {
        let span = self.at(value.at);
        match &value.kind {
            _ if self.is_spent() => Val::unset(span),
            ExprKind::Number(number) => Val::of(*number, span),
            ExprKind::Text(text) => Val::of(&**text, span),
            ExprKind::Flag(flag) => Val::of(*flag, span),
            ExprKind::Null => Val::Null,
            ExprKind::Name(name) => self.named(name, span),
            ExprKind::Template(parts) => {
                let parts = self.eval_all(parts).into_iter();
                parts
                    .reduce(|a, b| {
                        let text = self.arithmetic(Binary::Add, a, b, span);
                        self.bounded(text)
                    })
                    .unwrap_or(Val::of("", span))
            }
            ExprKind::Array(items) => List::of(self.eval_all(items), span).into(),
            ExprKind::Object(pairs) => self.object(pairs, span),
            ExprKind::Member(owner, key) => self.global(value, span).unwrap_or_else(|| {
                let (owner, key) = (self.eval(owner), self.eval(key));
                self.member(owner, key, span)
            }),
            ExprKind::Call(callee, given) => self.call(callee, given, span),
            ExprKind::New(made, given) if made.name() == Some("Set") => match given.first() {
                Some(items) => self.eval(items),
                None => List::default().into(),
            },
            ExprKind::Unary(op, inner) => self.unary(*op, inner, span),
            ExprKind::Binary(op, a, b) => self.binary(*op, a, b, span),
            ExprKind::Choose(parts) => {
                let test = self.test(&parts[0]);
                let test = if parts[1..].iter().any(has_effects) {
                    self.hold_plain(test)
                } else {
                    self.short(test)
                };
                let then = self.only_if(test.clone(), |this| this.eval(&parts[1]));
                let otherwise = self.only_if(build::not(test), |this| this.eval(&parts[2]));
                Val::choose(then.0, then.1, otherwise.1)
            }
            ExprKind::Assign(op, target, given) => self.assignment(*op, target, given, span),
            ExprKind::Step { target, by, is_prefix } => self.count(target, *by, *is_prefix, span),
            ExprKind::Sequence(all) => all.iter().fold(Val::unset(span), |_, it| self.eval(it)),
            ExprKind::Function(_) | ExprKind::Pattern => {
                self.unknown_value(span, "this value is not understood")
            }
            _ if mentions_state(value) => {
                self.unknown_step(span, "this expression is not understood")
            }
            _ => self.unknown_value(span, "this value is not understood"),
        }
    }

    /// The same value, in a form that is cheap to repeat.
    pub(super) fn short(&mut self, value: Expr) -> Expr {
        let mut terms = 0;
        build::each_term(&value, &mut |_| terms += 1);
        if terms > 16 { self.store(value) } else { value }
    }

    fn named(&mut self, name: &str, span: Span) -> Val {
        match name {
            _ if self.locals.contains(name) => self.read(&local(name), span),
            "undefined" => Val::unset(span),
            "NaN" => Val::of(f64::NAN, span),
            "Infinity" => Val::of(f64::INFINITY, span),
            SETUP => Val::Ref(SETUP.into()),
            "$args" | "_args" if let Some(list) = &self.frame.arguments => Val::List(list.clone()),
            _ if let Some(place) = places::of_variable(name) => self.read(&place, span),
            _ => self.unknown_value(span, format!("`{name}` is no variable of the story")),
        }
    }

    /// A property of one of SugarCube's or the library's objects.
    fn global(&mut self, value: &js::Expr, span: Span) -> Option<Val> {
        Some(match path(value)?.as_str() {
            "State.variables" | "State.active.variables" => Val::Ref(STORY.into()),
            "State.temporary" => Val::Ref(TEMPORARIES.into()),
            "State.passage" => Val::of(self.page_title(), span),
            "State.turns" => Val::Plain(self.passages_played(span)),
            "QBN.current" => Val::of(&*self.current_card(), span),
            "Math.PI" => Val::of(std::f64::consts::PI, span),
            SETUP => Val::Ref(SETUP.into()),
            _ => return None,
        })
    }

    fn object(&mut self, pairs: &[(js::Expr, js::Expr)], span: Span) -> Val {
        let mut fields = Vec::new();
        for (key, value) in pairs {
            let Some(key) = self.eval(key).constant() else {
                return self.unknown_value(span, "a key of this object is not understood");
            };
            fields.push((build::as_text(&key), self.eval(value)));
        }
        Val::Object(fields.into())
    }

    pub(super) fn member(&mut self, owner: Val, key: Val, span: Span) -> Val {
        if owner == Val::Null || owner.constant() == Some(Value::Unset) {
            return self
                .unknown_value(span, "SugarCube shows an error for a property of what is not set");
        }
        let name = key.constant().map(|it| build::as_text(&it));
        self.map_each(owner, span, |this, owner| match (&owner, name.as_deref()) {
            (_, Some("length" | "size")) if this.is_list(&owner) => {
                Val::Plain(this.list(owner, span).length(span))
            }
            (_, Some(name)) if this.is_list(&owner) && name.parse::<f64>().is_err() => {
                let named = this.list(owner, span).names.iter().find(|it| it.0 == name).cloned();
                named.map_or_else(
                    || this.unknown_value(span, format!("a list's `{name}` is not understood")),
                    |it| it.1,
                )
            }
            _ if this.is_list(&owner) => {
                let (list, at) = (this.list(owner, span), this.plain(key.clone(), span));
                this.item(&list, at, span)
            }
            (Val::Ref(place), Some(name)) => this.read(&child(place, name), span),
            (Val::Object(fields), Some(name)) => {
                fields.iter().rfind(|it| it.0 == name).map_or(Val::unset(span), |it| it.1.clone())
            }
            (Val::Ref(_) | Val::Object(_), None) => {
                let keys = match &owner {
                    Val::Ref(place) if ![STORY, TEMPORARIES].contains(&&**place) => {
                        this.keys(place)
                    }
                    Val::Object(fields) => fields.iter().map(|it| it.0.clone()).collect(),
                    _ => this
                        .constants(key.clone(), span)
                        .iter()
                        .map(|it| build::as_text(&it.1))
                        .collect(),
                };
                let (key, mut cases) = (this.plain(key.clone(), span), Vec::new());
                let key = this.short(key);
                for name in keys {
                    let when = build::compare(Compare::Equal, key.clone(), literal(&*name, span));
                    cases.push((when, this.member(owner.clone(), Val::of(name, span), span)));
                }
                Val::either(cases, span)
            }
            (Val::Null, _) => Val::unset(span),
            _ if owner.constant() == Some(Value::Unset) => owner,
            (_, Some("length")) if let Some(text) = owner.text() => {
                Val::of(text.encode_utf16().count() as f64, span)
            }
            (_, Some("title")) if owner.text().is_some() => owner,
            _ => this.unknown_value(span, "this property is not understood"),
        })
    }

    fn unary(&mut self, op: Unary, inner: &js::Expr, span: Span) -> Val {
        match op {
            Unary::Not => return Val::Plain(build::not(self.test(inner))),
            Unary::Delete => {
                self.delete(inner, span);
                return Val::of(true, span);
            }
            _ => {}
        }
        let value = self.eval(inner);
        match op {
            Unary::Minus => self.arithmetic(Binary::Subtract, Val::of(0, span), value, span),
            Unary::Plus => self.arithmetic(Binary::Multiply, value, Val::of(1, span), span),
            Unary::Void => Val::unset(span),
            Unary::Defined => {
                let is_null = Self::is_null(&value, span);
                Val::Plain(build::any([build::not(self.is_unset(value, span)), is_null], span))
            }
            Unary::TypeOf => self.map(value, span, |this, value| match value {
                Val::Plain(value) => Val::Plain(build::call(Builtin::TypeOf, value)),
                Val::Ref(_) => Val::choose(
                    this.is_unset(value, span),
                    Val::of("undefined", span),
                    Val::of("object", span),
                ),
                _ => Val::of("object", span),
            }),
            _ => self.unknown_value(span, "this operator is not understood"),
        }
    }

    fn binary(&mut self, op: Binary, a: &js::Expr, b: &js::Expr, span: Span) -> Val {
        if let Some(test) = self.against_the_dice(op, a, b, span) {
            return Val::Plain(test);
        }
        if matches!(op, Binary::And | Binary::Or | Binary::Else) {
            let first = self.eval(a);
            return self.logical(op, first, b, span);
        }
        let Ok([a, b]) = <[Val; 2]>::try_from(self.eval_all([a, b])) else {
            return Val::unset(span);
        };
        match op {
            Binary::Same => Val::Plain(self.equal(a, b, true, span)),
            Binary::NotSame => Val::Plain(build::not(self.equal(a, b, true, span))),
            Binary::In => {
                let value = self.member(b, a, span);
                Val::Plain(build::not(self.is_unset(value, span)))
            }
            _ if let Some(how) = op.comparison() => Val::Plain(self.compare(how, a, b, span)),
            _ => self.arithmetic(op, a, b, span),
        }
    }

    pub(super) fn logical(&mut self, op: Binary, first: Val, second: &js::Expr, span: Span) -> Val {
        let first = match first {
            _ if has_effects(second) => self.hold(first),
            Val::Plain(value) => Val::Plain(self.short(value)),
            _ => first,
        };
        let goes_on = match op {
            Binary::And => self.truth(first.clone(), span),
            Binary::Or => build::not(self.truth(first.clone(), span)),
            _ => self.is_unset(first.clone(), span),
        };
        match (op, first, self.only_if(goes_on, |this| this.eval(second))) {
            (Binary::And, Val::Plain(a), (_, Val::Plain(b)))
                if build::is_flag(&a) && build::is_flag(&b) =>
            {
                Val::Plain(build::all([a, b], span))
            }
            (Binary::Or, Val::Plain(a), (_, Val::Plain(b)))
                if build::is_flag(&a) && build::is_flag(&b) =>
            {
                Val::Plain(build::any([a, b], span))
            }
            (Binary::Or, Val::Plain(a), (_, Val::Plain(b))) => {
                Val::Plain(build::loose(Loose::Or, a, b))
            }
            (_, first, (goes_on, second)) => Val::choose(goes_on, second, first),
        }
    }

    pub(super) fn arithmetic(&mut self, op: Binary, a: Val, b: Val, span: Span) -> Val {
        let Some(op) = op.arithmetic() else {
            return self.unknown_value(span, "this operator is not understood");
        };
        let joins = op == Loose::Arith(Arith::Add) && (a.text().is_some() || b.text().is_some());
        let [a, b] =
            [a, b].map(|it| self.primitive(it, if joins { "null".into() } else { 0.into() }, span));
        Val::Plain(Expr::new(build::loose(op, a, b).kind, span))
    }
}

/// The place of a name that a script declares.
pub(super) fn local(name: &str) -> String {
    format!("_{name}'")
}
