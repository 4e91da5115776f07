//! Compiled expressions: one arena of small nodes, which read numbered slots.

mod bounds;
mod describe;
mod eval;
mod facts;
mod loose;

use std::hash::{Hash, Hasher};

pub(crate) use bounds::bounds;
pub use eval::{Eval, Fault, Rolls};
pub use facts::{Facts, ORDINARY};
pub use loose::{apply as loose_apply, arith as loose_arith};

use crate::model::{Arith, Compare, Distribution, Loose};

/// The place of a value in a playthrough. Qualities come first, then `turn` and history.
pub type Slot = u32;

/// The place of a node in the arena. A node's operands stand before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The number 0, and so `false`.
    pub const ZERO: Self = Self(0);
    /// The number 1, and so `true`.
    pub const ONE: Self = Self(1);
}

/// A constant that can be hashed, so that equal nodes are stored once.
#[derive(Clone, Copy, Debug)]
pub struct Num(pub f64);

impl PartialEq for Num {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Num {}

impl Hash for Num {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Small whole numbers differ only in their high bits.
        self.0.to_bits().rotate_left(20).hash(state);
    }
}

/// A stretch of one of a deck's flat arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stretch {
    /// The first item.
    pub start: u32,
    /// One past the last.
    pub end: u32,
}

impl Stretch {
    /// The stretch from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The same, for indexing.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One operation. Flags are 0 or 1, and a listed value is its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the rest mirror the model's expressions")]
pub enum Node {
    Number(Num),
    Read(Slot),
    /// A slot against a constant: by far the commonest test, and the one that the index sorts.
    Test(Slot, Compare, Num),
    Not(NodeId),
    All(Stretch),
    Any(Stretch),
    Compare(Compare, NodeId, NodeId),
    In(NodeId, Stretch),
    Arith(Arith, NodeId, NodeId),
    Negate(NodeId),
    Abs(NodeId),
    Floor(NodeId),
    Min(Stretch),
    Max(Stretch),
    Chance(NodeId),
    Random(NodeId, NodeId),
    /// A draw from a distribution. It is never shared, so its id tells where it is written.
    Sample(Distribution, Stretch),
    Unknown(NodeId),
    /// Stands for the wrong name written here, in a deck that is only to be checked. It is 0.
    Missing(crate::Span),
    /// The place in the numbered list of a name given as text.
    Position(u32, NodeId),
    /// The numbered constant. This and the nodes below are off the numeric fast path.
    Constant(u32),
    ReadAny(Slot),
    /// A number as the value true or false.
    AsFlag(NodeId),
    /// The name that stands at a place in the numbered list.
    NameIn(u32, NodeId),
    Level(Slot),
    Loose(Loose, NodeId, NodeId),
}

/// Every expression of a deck.
#[derive(Debug, Default)]
pub struct Arena {
    pub(crate) nodes: Vec<Node>,
    pub(crate) operands: Vec<NodeId>,
    pub(crate) constants: Vec<crate::Value>,
}

impl Arena {
    /// The node with this id.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id.0 as usize]
    }

    /// Every node, each after its operands.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// The value behind a [`Node::Constant`].
    pub fn constant(&self, at: u32) -> &crate::Value {
        &self.constants[at as usize]
    }

    /// The operands of a node that takes any number.
    #[inline]
    pub fn list(&self, list: Stretch) -> &[NodeId] {
        &self.operands[list.range()]
    }

    /// The node's value, if it is a plain number.
    #[inline]
    pub fn fixed(&self, id: NodeId) -> Option<f64> {
        match self.node(id) {
            Node::Number(Num(number)) => Some(number),
            _ => None,
        }
    }

    /// Visits the node's own operands.
    pub fn each_operand(&self, id: NodeId, visit: &mut impl FnMut(NodeId)) {
        use Node::*;
        match self.node(id) {
            Number(_) | Read(_) | Test(..) | Constant(_) | ReadAny(_) | Level(_) | Missing(_) => {}
            Not(a) | Negate(a) | Abs(a) | Floor(a) | Chance(a) | Unknown(a) | AsFlag(a) => visit(a),
            Position(_, a) | NameIn(_, a) => visit(a),
            Compare(_, a, b) | Arith(_, a, b) | Random(a, b) | Loose(_, a, b) => {
                visit(a);
                visit(b);
            }
            All(list) | Any(list) | Min(list) | Max(list) | Sample(_, list) => {
                self.list(list).iter().copied().for_each(visit);
            }
            In(a, list) => {
                visit(a);
                self.list(list).iter().copied().for_each(visit);
            }
        }
    }

    /// Adds every slot that the expression reads to `slots`, perhaps more than once.
    pub fn slots_read(&self, id: NodeId, slots: &mut Vec<Slot>) {
        slots.extend(self.node(id).slot());
        self.each_operand(id, &mut |operand| self.slots_read(operand, slots));
    }

    /// Adds the tests that must all hold for the expression to be `wanted`, in their order, each
    /// with what it must be.
    pub fn conjuncts(&self, id: NodeId, wanted: bool, tests: &mut Vec<(NodeId, bool)>) {
        match (self.node(id), wanted) {
            (Node::Not(inner), _) => self.conjuncts(inner, !wanted, tests),
            (Node::All(list), true) | (Node::Any(list), false) => {
                self.list(list).iter().for_each(|&part| self.conjuncts(part, wanted, tests));
            }
            (Node::Number(Num(number)), _) if (number != 0.0) == wanted => {}
            _ => tests.push((id, wanted)),
        }
    }
}

impl Node {
    /// The slot that this node itself reads.
    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Read(slot) | Self::Test(slot, ..) | Self::ReadAny(slot) | Self::Level(slot) => {
                Some(slot)
            }
            _ => None,
        }
    }
}

impl Compare {
    /// Whether `a` stands in this relation to `b`.
    #[inline]
    pub fn holds(self, a: f64, b: f64) -> bool {
        // From the lowest bit: unordered, below, above, equal. A jump here would seldom be foreseen.
        let admitted: u8 = match self {
            Self::Equal => 0b1000,
            Self::Unequal => 0b0111,
            Self::Below => 0b0010,
            Self::AtMost => 0b1010,
            Self::Above => 0b0100,
            Self::AtLeast => 0b1100,
        };
        admitted >> (u8::from(a <= b) | u8::from(a >= b) << 1) & 1 == 1
    }

    /// The relation with its sides swapped.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::Above => Self::Below,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
    }

    /// The relation that holds when this one does not.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Above => Self::AtMost,
            Self::AtLeast => Self::Below,
        }
    }
}

impl Arith {
    /// The result, finite or not.
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => a % b,
        }
    }
}
