//! What JavaScript's operators are to the engine, where every reader agrees on that.

use storydeck_engine::internal::model::{Arith, Builtin, Compare, Loose};

use super::Binary;

impl Binary {
    /// For `+ - * / % **`.
    pub(crate) fn arithmetic(self) -> Option<Loose> {
        Some(match self {
            Self::Add => Loose::Arith(Arith::Add),
            Self::Subtract => Loose::Arith(Arith::Subtract),
            Self::Multiply => Loose::Arith(Arith::Multiply),
            Self::Divide => Loose::Arith(Arith::Divide),
            Self::Remainder => Loose::Arith(Arith::Remainder),
            Self::Power => Loose::Call(Builtin::Pow),
            _ => return None,
        })
    }

    /// For `== != < <= > >=`, which convert their sides as `===` does not.
    pub(crate) fn comparison(self) -> Option<Compare> {
        Some(match self {
            Self::Equal => Compare::Equal,
            Self::Unequal => Compare::Unequal,
            Self::Below => Compare::Below,
            Self::AtMost => Compare::AtMost,
            Self::Above => Compare::Above,
            Self::AtLeast => Compare::AtLeast,
            _ => return None,
        })
    }
}
