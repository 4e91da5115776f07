//! Walks the expressions that the readers of imported stories build.

use storydeck_engine::internal::model::{Expr, ExprKind};

/// The operands of a term. The items after an `in` are left out.
pub(crate) fn operands(expr: &Expr) -> &[Expr] {
    match &expr.kind {
        ExprKind::Not(one)
        | ExprKind::Negate(one)
        | ExprKind::Unknown(one)
        | ExprKind::In(one, _) => std::slice::from_ref(one),
        ExprKind::All(many) | ExprKind::Any(many) | ExprKind::Call(_, many) => many,
        ExprKind::Arith(_, two) | ExprKind::Compare(_, two) | ExprKind::Loose(_, two) => &two[..],
        _ => &[],
    }
}

/// Visits `expr` and everything in it.
pub(crate) fn each_term<'a>(expr: &'a Expr, visit: &mut impl FnMut(&'a Expr)) {
    visit(expr);
    for operand in operands(expr) {
        each_term(operand, visit);
    }
}
