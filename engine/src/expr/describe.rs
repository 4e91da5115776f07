//! Writes compiled expressions back in the words of the deck format.

use super::{Node, NodeId, Num, Slot, Stretch};
use crate::Value;
use crate::deck::{Compiled, Holds, Meaning};
use crate::model::{Arith, Builtin, Compare, Loose, Origin};
use crate::syntax::is_word_char;

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Atom,
}

type Form = (String, Binding);

impl Compiled {
    /// The expression, or its opposite if `wanted` is false.
    pub fn describe(&self, id: NodeId, wanted: bool) -> String {
        match self.arena.node(id) {
            // `when: false`, or a test beyond the last level.
            Node::Number(Num(number)) if self.knob_name(id).is_none() => {
                ((number != 0.0) == wanted).to_string()
            }
            _ if wanted => self.form(id).0,
            Node::Loose(Loose::Same, a, b) => {
                format!("{} != {}", self.operand(a, Binding::Sum), self.operand(b, Binding::Sum))
            }
            Node::Test(slot, op, Num(number)) => self.test(slot, op.opposite(), number),
            _ => format!("not {}", self.operand(id, Binding::Atom)),
        }
    }

    /// What a deck's writer calls this slot.
    pub fn slot_name(&self, slot: Slot) -> String {
        match &self.meanings[slot as usize] {
            Meaning::Quality if self.is_spelt_as_named(slot) => {
                self.qualities[slot as usize].name.to_string()
            }
            // A reader made it up, so it must not pass for a name that the writer could look for.
            Meaning::Quality if self.is_hidden(slot) => {
                format!("the {}", self.qualities[slot as usize].name.trim_matches(['(', ')']))
            }
            Meaning::Quality => quoted_if_odd(&self.qualities[slot as usize].name),
            Meaning::Turn => "turn".into(),
            Meaning::Played(subject) => format!("played({subject})"),
            Meaning::Since(subject) => format!("since({subject})"),
            Meaning::Chose(path) => format!("chose({path})"),
        }
    }

    /// Whether this slot is a reader's own bookkeeping.
    pub fn is_hidden(&self, slot: Slot) -> bool {
        self.qualities.get(slot as usize).is_some_and(|quality| quality.hidden)
            && !self.is_spelt_as_named(slot)
    }

    /// Whether the writer can name this slot, though no quality was declared for it.
    fn is_spelt_as_named(&self, slot: Slot) -> bool {
        let quality = self.qualities.get(slot as usize);
        quality.is_some_and(|it| it.origin != Origin::Declared && !it.name.starts_with('('))
    }

    fn knob_name(&self, id: NodeId) -> Option<&str> {
        let at = self.knob_names.binary_search_by_key(&id.0, |(node, _)| node.0).ok()?;
        Some(&self.knob_names[at].1)
    }

    /// This recurses, so each arm only calls on, which keeps its frame small in a debug build.
    fn form(&self, id: NodeId) -> Form {
        let list = |list: Stretch| self.arena.list(list);
        match self.arena.node(id) {
            Node::Not(a) => (self.describe(a, false), Binding::Not),
            Node::All(parts) => (self.joined(list(parts), " and ", Binding::Not), Binding::And),
            Node::Any(parts) => (self.joined(list(parts), " or ", Binding::And), Binding::Or),
            Node::Compare(op, a, b) | Node::Loose(Loose::Compare(op), a, b) => {
                self.infix(a, op.sign(), b, Binding::Compare)
            }
            Node::Loose(Loose::Same, a, b) => self.infix(a, "==", b, Binding::Compare),
            Node::In(a, items) => self.membership(a, list(items)),
            Node::Arith(op, a, b) | Node::Loose(Loose::Arith(op), a, b) => {
                let is_sum = matches!(op, Arith::Add | Arith::Subtract);
                self.infix(a, op.sign(), b, if is_sum { Binding::Sum } else { Binding::Product })
            }
            Node::Negate(a) => self.negation(a),
            Node::Abs(a) => self.call("abs", &[a]),
            Node::Floor(sum)
                if let Node::Arith(Arith::Add, a, half) = self.arena.node(sum)
                    && self.arena.fixed(half) == Some(0.5) =>
            {
                self.call("round", &[a])
            }
            Node::Floor(a) => self.call("floor", &[a]),
            Node::Min(parts) => self.call("min", list(parts)),
            Node::Max(parts) => self.call("max", list(parts)),
            Node::Chance(odds) => self.call("chance", &[odds]),
            Node::Random(low, high) => self.call("random", &[low, high]),
            Node::Sample(of, operands) => self.call(of.name(), list(operands)),
            // An importer's zero default, which the writer never typed.
            Node::Loose(Loose::Or, a, NodeId::ZERO) => self.form(a),
            Node::Loose(Loose::Or, a, b) => self.infix(a, "or", b, Binding::Or),
            Node::Loose(Loose::Call(Builtin::Number), a, _) => self.form(a),
            Node::Loose(Loose::Call(function), a, b) => match function.form() {
                (name, true) => self.call(name, &[a, b]),
                (name, false) => self.call(name, &[a]),
            },
            Node::AsFlag(NodeId::ZERO | NodeId::ONE) => self.leaf(id),
            Node::Position(_, a) | Node::AsFlag(a) | Node::NameIn(_, a) => self.form(a),
            Node::Number(_)
            | Node::Read(_)
            | Node::ReadAny(_)
            | Node::Test(..)
            | Node::Level(_)
            | Node::Constant(_)
            | Node::Missing(_)
            | Node::Unknown(_) => self.leaf(id),
        }
    }

    /// A node whose operands, if it has any, are not spelt out.
    fn leaf(&self, id: NodeId) -> Form {
        let text = match self.arena.node(id) {
            Node::Test(slot, op, Num(number)) => {
                return (self.test(slot, op, number), Binding::Compare);
            }
            Node::Number(_) if let Some(name) = self.knob_name(id) => name.into(),
            Node::Number(Num(number)) => Value::Number(number).to_string(),
            Node::Read(slot) | Node::ReadAny(slot) => self.slot_name(slot),
            Node::Level(slot) => format!("level({})", self.slot_name(slot)),
            Node::Constant(at) => match self.arena.constant(at) {
                Value::Text(text) => format!("\"{text}\""),
                other => other.to_string(),
            },
            Node::AsFlag(flag) => (flag == NodeId::ONE).to_string(),
            Node::Missing(_) => "(a wrong name)".into(),
            _ => "(script that was not understood)".into(),
        };
        (text, Binding::Atom)
    }

    fn call(&self, name: &str, parts: &[NodeId]) -> Form {
        (format!("{name}({})", self.joined(parts, ", ", Binding::Or)), Binding::Atom)
    }

    fn negation(&self, a: NodeId) -> Form {
        (format!("-{}", self.operand(a, Binding::Atom)), Binding::Product)
    }

    fn infix(&self, a: NodeId, sign: &str, b: NodeId, binding: Binding) -> Form {
        let (left, right) = match binding {
            // Comparisons do not chain, so one on the left needs brackets too.
            Binding::Compare => (Binding::Sum, Binding::Sum),
            Binding::Sum => (binding, Binding::Product),
            Binding::Product => (binding, Binding::Atom),
            _ => (binding, Binding::And),
        };
        (format!("{} {sign} {}", self.operand(a, left), self.operand(b, right)), binding)
    }

    fn membership(&self, a: NodeId, items: &[NodeId]) -> Form {
        let mut listed = Vec::new();
        for &item in items {
            listed.push(match (self.arena.node(a), self.arena.fixed(item)) {
                (Node::Read(slot), Some(number)) => self.beside(slot, number),
                _ => self.form(item).0,
            });
        }
        let text = format!("{} in [{}]", self.operand(a, Binding::Sum), listed.join(", "));
        (text, Binding::Compare)
    }

    fn operand(&self, id: NodeId, at_least: Binding) -> String {
        match self.form(id) {
            (text, binding) if binding < at_least => format!("({text})"),
            (text, _) => text,
        }
    }

    fn joined(&self, parts: &[NodeId], with: &str, at_least: Binding) -> String {
        let mut texts = Vec::new();
        for &part in parts {
            texts.push(self.operand(part, at_least));
        }
        texts.join(with)
    }

    fn test(&self, slot: Slot, op: Compare, number: f64) -> String {
        // A level's name stands for its lower edge only with these two.
        let levels = self.qualities.get(slot as usize).map_or(&[][..], |quality| &quality.levels);
        let level = levels.iter().skip(1).find(|(_, from)| *from == number);
        let value = match (level, op) {
            (Some((name, _)), Compare::AtLeast | Compare::Below) => quoted_if_odd(name),
            _ => self.beside(slot, number),
        };
        let sign = match op {
            Compare::Equal if self.is_hidden(slot) => "is",
            Compare::Unequal if self.is_hidden(slot) => "is not",
            _ => op.sign(),
        };
        format!("{} {sign} {value}", self.slot_name(slot))
    }

    /// A constant as it is written beside this slot.
    fn beside(&self, slot: Slot, number: f64) -> String {
        match self.holds(slot) {
            Holds::Listed(list) if self.story.spine.as_ref().is_some_and(|it| it.place == slot) => {
                self.lists[list as usize].value(number).to_string()
            }
            Holds::Listed(list) => {
                quoted_if_odd(&self.lists[list as usize].value(number).to_string())
            }
            Holds::Flag if number == 0.0 || number == 1.0 => (number == 1.0).to_string(),
            _ => Value::Number(number).to_string(),
        }
    }
}

fn quoted_if_odd(name: &str) -> String {
    if name.chars().all(is_word_char) { name.into() } else { format!("\"{name}\"") }
}
