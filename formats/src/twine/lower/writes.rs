//! Lowers assignments: finds where a value goes, and writes it there.

use std::rc::Rc;

use storydeck_engine::internal::model::{Compare, Expr};
use storydeck_engine::{Span, Value};

use super::Lower;
use super::places;
use super::script::{has_effects, local, mentions_state, path, reaches_state};
use super::value::Val;
use crate::js::{self, Binary, ExprKind};
use crate::twine::build::{self, literal};
use crate::twine::story::Code;

/// Where a value is written.
enum Target {
    Variable(String),
    /// An object or a list, and a key.
    Field(Val, Val),
    /// The browser's or SugarCube's, which the story cannot read back.
    Outside,
}

impl Lower<'_> {
    /// `++` and `--`.
    pub(super) fn count(&mut self, target: &js::Expr, by: f64, is_prefix: bool, span: Span) -> Val {
        let (place, old) = (self.target(target), self.eval_again(target));
        let before = self.hold(old.clone());
        // Adding would join text, whereas `++` always counts.
        let counted =
            |this: &mut Self, it| this.arithmetic(Binary::Subtract, it, Val::of(-by, span), span);
        let new = counted(self, old);
        self.write(place, new, span);
        if is_prefix { counted(self, before) } else { before }
    }

    pub(super) fn delete(&mut self, target: &js::Expr, span: Span) {
        let target = self.target(target);
        self.write(target, Val::unset(span), span);
    }

    /// The value at a target that has just been found, whose key must not be worked out twice.
    fn eval_again(&mut self, target: &js::Expr) -> Val {
        let mut is_steady = !has_effects(target);
        target.walk(&mut |it| {
            is_steady &= !matches!(&it.kind, ExprKind::Call(_, given) if !given.is_empty())
        });
        if is_steady {
            self.eval(target)
        } else {
            self.unknown_step(
                self.at(target.at),
                "this key is worked out in a way that is not followed",
            )
        }
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<Binary>,
        target: &js::Expr,
        given: &js::Expr,
        span: Span,
    ) -> Val {
        let place = self.target(target);
        if let Target::Outside = place {
            return self.write_outside(target, given, span);
        }
        let value = match op.map(|op| (op, self.eval_again(target))) {
            None => self.eval(given),
            Some((op @ (Binary::And | Binary::Or | Binary::Else), old)) => {
                self.logical(op, old, given, span)
            }
            Some((op, old)) => {
                let given = self.eval(given);
                self.arithmetic(op, old, given, span)
            }
        };
        let result = self.hold(value.clone());
        self.write(
            place,
            if matches!(value, Val::Plain(_)) { value } else { result.clone() },
            span,
        );
        result
    }

    /// It matters only if it changes how SugarCube or the library plays.
    fn write_outside(&mut self, target: &js::Expr, given: &js::Expr, span: Span) -> Val {
        const RULES: &[&str] = &[
            "QBN",
            "State.",
            "Engine.",
            "Config.navigation",
            "Config.passages.start",
            "Config.passages.onProcess",
        ];
        const HOOKS: &[&str] =
            &["prehistory", "predisplay", "prerender", "postrender", "postdisplay"];
        let mut root = target;
        while let (None, ExprKind::Member(owner, _)) = (path(root), &root.kind) {
            root = owner;
        }
        let path = path(root).unwrap_or_default();
        let is_one_of = |names: &[&str]| names.iter().any(|it| path.starts_with(it));
        if is_one_of(RULES)
            || is_one_of(HOOKS) && mentions_state(given)
            || !matches!(target.kind, ExprKind::Name(_) | ExprKind::Member(..))
        {
            return self.unknown_step(
                self.at(target.at),
                "this changes how the story is played, in a way that is not understood",
            );
        }
        self.eval(given);
        self.unknown_value(span, "this value is not understood")
    }

    fn target(&mut self, target: &js::Expr) -> Target {
        match &target.kind {
            ExprKind::Name(name) if self.locals.contains(name) => Target::Variable(local(name)),
            ExprKind::Name(name) => {
                places::of_variable(name).map_or(Target::Outside, Target::Variable)
            }
            ExprKind::Member(owner, key) => {
                let mut root = &**owner;
                while let ExprKind::Member(inner, _) | ExprKind::Call(inner, _) = &root.kind {
                    root = inner;
                }
                let is_own = |name: &str| {
                    reaches_state(root) || self.locals.contains(name) || name == "window"
                };
                let is_rules =
                    matches!(path(owner).as_deref(), Some("State" | "Engine" | "window"))
                        || root.name() == Some("QBN");
                if is_rules || !root.name().is_some_and(is_own) {
                    return Target::Outside;
                }
                let (owner, key) = (self.eval(owner), self.eval(key));
                Target::Field(self.hold(owner), self.hold(key))
            }
            _ => Target::Outside,
        }
    }

    /// Writes to `$name.key` or the like, as a macro names it.
    pub(super) fn write_named(&mut self, name: &str, value: Val, span: Span) {
        let code = Code::expression(crate::twine::story::Slice::printed(name, span));
        let target =
            code.lone().map_or(Target::Outside, |it| self.in_code(&code, |this| this.target(it)));
        if let Target::Outside = target {
            self.unknown_step(span, format!("`{name}` is no variable, which needs its `$` or `_`"));
        }
        self.write(target, value, span);
    }

    pub(super) fn read_named(&mut self, name: &str, span: Span) -> Val {
        self.run(&Code::expression(crate::twine::story::Slice::printed(name, span)))
    }

    fn write(&mut self, target: Target, value: Val, span: Span) {
        let (owner, key) = match target {
            Target::Variable(place) => return self.assign(&place, value, span),
            Target::Outside => return,
            Target::Field(owner, key) => (owner, key),
        };
        let value = if key.constant().is_some() && matches!(owner, Val::Ref(_)) {
            value
        } else {
            self.hold(value)
        };
        self.each_case(owner, span, |this, owner| match &owner {
            Val::Ref(place) if this.is_list(&owner) => {
                this.write_item(place, key.clone(), &value, span)
            }
            Val::Ref(place) => {
                for (when, key) in this.constants(key.clone(), span) {
                    this.when(when, |this| {
                        this.write_field(place, &build::as_text(&key), value.clone(), span)
                    });
                }
            }
            // SugarCube shows an error, and writes nothing.
            _ if owner == Val::Null || owner.constant() == Some(Value::Unset) => {}
            _ => drop(this.unknown_step(span, "what this writes to is not known to be an object")),
        });
    }

    fn write_item(&mut self, place: &Rc<str>, key: Val, value: &Val, span: Span) {
        self.facts.shapes.rows.insert(place.clone());
        let (key, length) = (self.plain(key, span), self.list_at(place, span).length(span));
        let is_past = |key: Expr| build::not(build::compare(Compare::Below, key, length.clone()));
        let options = self.facts.options(&key);
        let may_be_past = |it: Value| build::settled(&is_past(literal(it, span))) != Some(false);
        if options.is_open || options.values.into_iter().any(may_be_past) {
            let is_past = is_past(key.clone());
            self.when(is_past, |this| {
                drop(this.unknown_step(span, "this may write past the end of its list"))
            });
        }
        for name in self.keys(place).into_iter().filter(|it| it != "length") {
            let when = build::compare(
                Compare::Equal,
                key.clone(),
                literal(build::as_number(&(&*name).into()), span),
            );
            self.when(when, |this| this.write_field(place, &name, value.clone(), span));
        }
    }
}
