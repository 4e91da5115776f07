//! How expressions and values are written. No code here may ever change its meaning.

use crate::expr::{Arena, Fault, Node, NodeId, Num};
use crate::model::{Arith, Builtin, Compare, Distribution, Loose};
use crate::play::Values;
use crate::wire::{Reader, Stored, Writer, record, variants};
use crate::{CardId, ChoiceId, EndingId, ObjectiveId, OutcomeId, PileId, QualityId, Value};

macro_rules! ids {
    ($($id:ident < $table:ident),*) => {$(
        impl Stored for $id {
            #[inline]
            fn put(&self, to: &mut Writer) {
                self.0.put(to);
            }

            #[inline]
            fn get(from: &mut Reader<'_>) -> Option<Self> {
                let id = from.number()?;
                (id < from.sizes.$table.into()).then_some(Self(id as u32))
            }
        }
    )*};
}

ids! {
    NodeId < nodes, QualityId < qualities, CardId < cards, ChoiceId < choices,
    OutcomeId < outcomes, PileId < piles, EndingId < endings, ObjectiveId < objectives
}

impl Stored for Num {
    fn put(&self, to: &mut Writer) {
        self.0.put(to);
    }

    #[inline]
    fn get(from: &mut Reader<'_>) -> Option<Self> {
        f64::get(from).filter(|it| !it.is_nan()).map(Self)
    }
}

record! { Arena { nodes, operands, constants } }
record! { Values { numbers, anys } optional { 0 faults, 1 huge } }

variants! {
    Node {
        0 Number(number), 1 Read(slot < slots), 2 Test(slot < slots, op, number), 3 Not(a),
        4 All(list < operands), 5 Any(list < operands), 6 Compare(op, a, b),
        7 In(a, list < operands), 8 Arith(op, a, b), 9 Negate(a), 10 Abs(a), 11 Floor(a),
        12 Min(list < operands), 13 Max(list < operands), 14 Chance(a), 15 Random(a, b),
        16 Sample(of, list < operands), 17 Unknown(a), 18 Missing(span),
        19 Position(list < lists, a), 20 Constant(at < constants), 21 ReadAny(slot < qualities),
        22 AsFlag(a), 23 NameIn(list < lists, a), 24 Level(slot < qualities), 25 Loose(op, a, b),
    }
}

variants! { Value { 0 Unset, 1 Flag(flag), 2 Number(number), 3 Text(text) } }
variants! { Arith { 0 Add, 1 Subtract, 2 Multiply, 3 Divide, 4 Remainder } }
variants! { Compare { 0 Equal, 1 Unequal, 2 Below, 3 AtMost, 4 Above, 5 AtLeast } }
variants! { Loose { 0 Arith(op), 1 Compare(op), 2 Same, 3 Or, 4 Call(function) } }

variants! {
    Builtin {
        0 Min, 1 Max, 2 Pow, 3 Floor, 4 Ceil, 5 Round, 6 Trunc, 7 Abs, 8 Sign, 9 Sqrt, 10 Exp,
        11 Log, 12 ToFixed, 13 ParseFloat, 14 TypeOf, 15 When, 16 Else, 17 Number,
    }
}

variants! {
    Distribution {
        0 Normal, 1 LogNormal, 2 Uniform, 3 Triangular, 4 Exponential, 5 Poisson, 6 Binomial,
    }
}

variants! {
    Fault {
        0 DivisionByZero, 1 Overflow, 2 BadRange, 3 EndlessChain, 4 NoSuchCard, 5 NotListed,
        6 TextTooLong, 7 BadDistribution, 8 EndlessRetry,
    }
}
