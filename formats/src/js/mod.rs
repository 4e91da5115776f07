//! Parses the JavaScript that imported stories hold. It gives a tree, and a meaning only to operators.
//!
//! Classes, modules, labels, generators, `async` and destructuring declarations are refused.
//! Every place is a range of bytes in the text that was handed in.

mod expression;
mod operators;
mod statement;
#[cfg(test)]
mod tests;
mod token;
mod tree;

use expression::Parser;
pub(crate) use tree::{At, Binary, Expr, ExprKind, Function, Stmt, StmtKind, Unary};

/// The deepest tree that is given, so that whoever walks one may recurse.
pub(crate) const MAX_DEPTH: usize = 200;

/// Which words are operators.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// JavaScript's own.
    Plain,
    /// Also `to`, `is`, `isnot`, `eq`, `neq`, `gt`, `gte`, `lt`, `lte`, `and`, `or`, `not`, `def`
    /// and `ndef`.
    SugarCube,
}

/// The first place at which the text could not be read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Error {
    pub(crate) at: At,
    /// A clause, such as "this text has no closing quote".
    pub(crate) message: String,
}

type Parsed<T> = Result<T, Error>;

/// The statements of a script.
pub(crate) fn script(text: &str, dialect: Dialect) -> Parsed<Vec<Stmt>> {
    Parser::new(text, dialect)?.script()
}

/// The one expression that is the whole text.
pub(crate) fn expression(text: &str, dialect: Dialect) -> Parsed<Expr> {
    Parser::new(text, dialect)?.whole_expression()
}
