//! What an expression of a script stands for, and JavaScript's operators on that.

use std::rc::Rc;

use storydeck_engine::internal::compiled::{loose_apply, loose_arith};
use storydeck_engine::internal::model::{Arith, Builtin, Expr, ExprKind, Loose};
use storydeck_engine::{Span, Value};

use crate::dendry::tree;

#[derive(Clone, PartialEq)]
pub(super) enum Val {
    /// The same in every run.
    Known(Value),
    /// Worked out in play.
    Run(Expr),
    /// A list of constants.
    List(Rc<[Value]>),
    /// A part of the game's engine or of JavaScript.
    Object(Object),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Object {
    Engine,
    State,
    Qualities,
    Visits,
    Dice,
    Game,
    Scenes,
    Scene(usize),
    /// What the numbered call of `_compileChoices` gave, its first entry, and that entry's title.
    Choices(usize),
    FirstChoice(usize),
    FirstTitle(usize),
    Math,
    Console,
}

impl Val {
    pub(super) fn of(value: impl Into<Value>) -> Self {
        Self::Known(value.into())
    }

    /// Whether a quality could hold it.
    pub(super) fn is_plain(&self) -> bool {
        matches!(self, Self::Known(_) | Self::Run(_))
    }

    /// The key that it is in `owner[key]`.
    pub(super) fn key(&self) -> Option<String> {
        let Self::Known(value) = self else { return None };
        loose_arith(Arith::Add, &"".into(), value).ok()?.as_text().map(str::to_owned)
    }

    /// Whether it counts as true, if that is the same in every run.
    pub(super) fn truth(&self) -> Option<bool> {
        match self {
            Self::Known(value) => Some(value.is_true()),
            Self::Run(_) => None,
            Self::List(_) | Self::Object(_) => Some(true),
        }
    }

    pub(super) fn expr(self, span: Span) -> Option<Expr> {
        let kind = match self {
            Self::Run(expr) => return Some(expr),
            Self::List(_) | Self::Object(_) => return None,
            Self::Known(Value::Number(number)) if number.is_finite() => ExprKind::Number(number),
            Self::Known(Value::Number(number)) => {
                let above = if number.is_nan() { 0.0 } else { number.signum() };
                let [above, below] = [above, 0.0].map(|it| Expr::number(it, span));
                return Some(tree::arith(Arith::Divide, above, below));
            }
            Self::Known(Value::Flag(flag)) => ExprKind::Flag(flag),
            Self::Known(Value::Text(text)) => ExprKind::Text((*text).into()),
            Self::Known(_) => ExprKind::Unset,
        };
        Some(Expr::new(kind, span))
    }

    /// As a condition.
    pub(super) fn test(self, span: Span) -> Expr {
        match self {
            // Unset and 0 are alike to a condition, so the quality can stay a plain number.
            Self::Run(name @ Expr { kind: ExprKind::Name(_), .. }) => {
                tree::loose(Loose::Or, name, Expr::number(0.0, span))
            }
            Self::Run(expr) => expr,
            sure => Expr::new(ExprKind::Flag(sure.truth() == Some(true)), span),
        }
    }

    pub(super) fn not(self, span: Span) -> Self {
        self.truth().map_or_else(|| Self::Run(tree::not(self.test(span))), |it| Self::of(!it))
    }

    pub(super) fn with(self, op: Loose, right: Self, span: Span) -> Option<Self> {
        let (Self::Known(a), Self::Known(b)) = (&self, &right) else {
            let both = tree::loose(op, self.expr(span)?, right.expr(span)?);
            return Some(Self::Run(Expr { span, ..both }));
        };
        loose_apply(op, a, b).ok().map(Self::Known)
    }

    /// A function of one value.
    pub(super) fn apply(self, function: Builtin, span: Span) -> Option<Self> {
        self.with(Loose::Call(function), Self::of(0), span)
    }

    /// `+value`.
    pub(super) fn number(self, span: Span) -> Option<Self> {
        self.with(Loose::Arith(Arith::Multiply), Self::of(1), span)
    }

    /// `test ? yes : no`. The test is worked out twice, so it must roll no dice.
    pub(super) fn choose(test: Expr, yes: Self, no: Self, span: Span) -> Option<Self> {
        let yes = tree::call(Builtin::When, test.clone(), yes.expr(span)?);
        let no = tree::call(Builtin::When, tree::not(test), no.expr(span)?);
        Some(Self::Run(tree::call(Builtin::Else, yes, no)))
    }
}
