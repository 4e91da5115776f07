//! Expressions, before their names are resolved.

use super::{Distribution, Name};
use crate::Span;

/// A condition or a value, where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it stands.
    pub span: Span,
}

impl Expr {
    /// Readers refuse a deeper tree, since compiling and evaluating recurse.
    pub const MAX_DEPTH: usize = 1000;

    /// `kind`, written at `span`.
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span }
    }

    /// A number written at `span`.
    pub fn number(value: f64, span: Span) -> Self {
        Self::new(ExprKind::Number(value), span)
    }
}

/// The forms of an expression.
#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// A finite number.
    Number(f64),
    /// `true` or `false`.
    Flag(bool),
    /// Text, and nothing else.
    Text(Box<str>),
    /// The value of an [`Any`](super::Kind::Any) quality that holds nothing.
    Unset,
    /// A listed value or level of the quality beside it, else a quality, else `turn`.
    Name(Box<str>),
    /// An odd id or plain text, whichever its place calls for.
    Quoted(Box<str>),
    /// True when the operand is not.
    Not(Box<Expr>),
    /// A leading minus.
    Negate(Box<Expr>),
    /// `and`, tested from the left until one fails.
    All(Vec<Expr>),
    /// `or`, tested from the left until one holds.
    Any(Vec<Expr>),
    /// Arithmetic on numbers. A result that is not finite is an error of the run.
    Arith(Arith, Box<[Expr; 2]>),
    /// A comparison of two values of one kind.
    Compare(Compare, Box<[Expr; 2]>),
    /// `x in [a, b]`.
    In(Box<Expr>, Vec<Expr>),
    /// A built-in function.
    Call(Function, Vec<Expr>),
    /// How often a card, or the cards of a tag, have been played.
    Played(Box<Subject>),
    /// Turns since a card, or any card of a tag, was last played.
    Since(Box<Subject>),
    /// One name: the latest choice of the run had this id. More: a card, then the path of the
    /// choice last taken there.
    Chose(Vec<Name>),
    /// An operator with JavaScript's conversions, on values of any kind. It never fails.
    Loose(Loose, Box<[Expr; 2]>),
    /// Script that was not understood. A run uses the operand; a proof must assume any value.
    Unknown(Box<Expr>),
}

/// What a test on history asks about.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// One card.
    Card(Name),
    /// Every card with this tag.
    Tag(Name),
}

/// `+ - * / %`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Arith {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// `== != < <= > >=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Compare {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Arith {
    /// How it is written.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }
}

impl Compare {
    /// How it is written.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Above => ">",
            Self::AtLeast => ">=",
        }
    }
}

/// The built-in functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// The least of two or more numbers.
    Min,
    /// The greatest of two or more numbers.
    Max,
    /// A number without its sign.
    Abs,
    /// A number rounded down.
    Floor,
    /// The nearest whole number. A half rounds up.
    Round,
    /// True with the given probability.
    Chance,
    /// A uniform whole number, both ends included.
    Random,
    /// The name of the level at which a quality stands.
    Level,
    /// A draw from a distribution.
    Sample(Distribution),
}

/// JavaScript's operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loose {
    /// Arithmetic. `+` joins text if either side is text. The result is of any kind.
    Arith(Arith),
    /// A comparison with conversions: `==`, `!=` and the orderings. The result is a flag.
    Compare(Compare),
    /// `===`. The result is a flag.
    Same,
    /// `||`: the left side if it is truthy, else the right. The result is of any kind.
    Or,
    /// A function. One that takes a single value ignores the right side. The result is of any
    /// kind, but for that of [`Builtin::Number`].
    Call(Builtin),
}

/// JavaScript's functions, and what it takes to spell its other operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the rest are named as in JavaScript")]
pub enum Builtin {
    Min,
    Max,
    Pow,
    Floor,
    Ceil,
    Round,
    Trunc,
    Abs,
    Sign,
    Sqrt,
    Exp,
    Log,
    ToFixed,
    ParseFloat,
    TypeOf,
    /// The right side if the left is truthy, else unset.
    When,
    /// `??`: the left side unless it is unset. `c ? a : b` is `When(c, a) ?? When(!c, b)`.
    Else,
    /// The left side as a plain number, which may stand wherever one does. NaN gives 0, and an
    /// infinity the nearest number that is finite.
    Number,
}

impl Builtin {
    /// What JavaScript calls it, and whether it takes two values.
    pub fn form(self) -> (&'static str, bool) {
        match self {
            Self::Min => ("Math.min", true),
            Self::Max => ("Math.max", true),
            Self::Pow => ("Math.pow", true),
            Self::Floor => ("Math.floor", false),
            Self::Ceil => ("Math.ceil", false),
            Self::Round => ("Math.round", false),
            Self::Trunc => ("Math.trunc", false),
            Self::Abs => ("Math.abs", false),
            Self::Sign => ("Math.sign", false),
            Self::Sqrt => ("Math.sqrt", false),
            Self::Exp => ("Math.exp", false),
            Self::Log => ("Math.log", false),
            Self::ToFixed => ("toFixed", true),
            Self::ParseFloat => ("parseFloat", false),
            Self::TypeOf => ("typeof", false),
            Self::When => ("when", true),
            Self::Else => ("firstSet", true),
            Self::Number => ("Number", false),
        }
    }
}
