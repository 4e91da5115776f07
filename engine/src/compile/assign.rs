//! Compiles a write to a quality, and checks that it can hold what it is given.

use super::Compiler;
use super::expr::{Dice, Type, WRONG};
use crate::Diagnostic;
use crate::deck::{Holds, Op};
use crate::expr::{Node, NodeId, Slot};
use crate::model::{self, Arith, Assign, Expr, ExprKind};

impl Compiler<'_> {
    pub(super) fn assign(&mut self, assign: &Assign) {
        let Assign { quality, op, value } = assign;
        self.dice = Dice::All;
        let Some(slot) = self.writable(quality) else {
            // The right side may have faults of its own.
            self.beside(WRONG, value);
            return;
        };
        let target = self.read(slot);
        let written = Expr::new(ExprKind::Unset, quality.span);
        let op = match (target.1, op) {
            (Type::Number, Some(op)) => self.compound(slot, target.0, *op, assign),
            (Type::Flag, Some(op)) => {
                let message = format!("`{}` is true or false, so it cannot count", quality.text);
                let hint = "write `= true` or `= false`, or start it at 0 to make it a number";
                self.diagnostics.push(Diagnostic::warning(
                    "flag-as-number",
                    quality.span,
                    message,
                    hint,
                ));
                let by = self.numeric(value);
                let result = self.arith(*op, target.0, by);
                Op::Set(slot, self.as_flag(result))
            }
            (ty, Some(_)) => {
                let message =
                    format!("`{}` is {}, so it cannot do arithmetic", quality.text, ty.noun());
                return self.wrong_kind(target.0, quality.span, message, "set it with `=`");
            }
            (Type::Text | Type::Any, None) => {
                let given = self.beside(target, value);
                if target.1 == Type::Text
                    && !matches!(given.1, Type::Text | Type::Listed(_) | Type::Wrong)
                {
                    let message =
                        format!("`{}` holds text, and this is {}", quality.text, given.1.noun());
                    let hint = "put it in quotes, or start the quality at a number or `false`";
                    self.wrong_kind(target.0, value.span, message, hint);
                }
                Op::SetAny(slot, self.as_value(given))
            }
            (ty, None) => {
                let faults = self.diagnostics.len();
                let node = self.converted(target, value, &written);
                if matches!(ty, Type::Listed(_)) && self.diagnostics.len() > faults {
                    return;
                }
                self.warn_of_rounding(slot, node, assign);
                Op::Set(slot, if ty == Type::Flag { self.as_flag(node) } else { node })
            }
        };
        if let Op::Set(_, value) = op {
            self.warn_of_bias(slot, value, assign);
        }
        self.emit(op, quality.span.to(value.span));
    }

    fn compound(&mut self, slot: Slot, read: NodeId, op: Arith, assign: &Assign) -> Op {
        let by = self.numeric(&assign.value);
        if !matches!(op, Arith::Add | Arith::Subtract) {
            return Op::Set(slot, self.arith(op, read, by));
        }
        self.warn_of_rounding(slot, by, assign);
        match self
            .deck
            .arena
            .fixed(by)
            .filter(|by| by.fract() == 0.0 || !self.deck.rules[slot as usize].rounds)
        {
            Some(by) => Op::Add(slot, if op == Arith::Add { by } else { -by }),
            None => Op::Set(slot, self.arith(op, read, by)),
        }
    }

    fn as_flag(&mut self, node: NodeId) -> NodeId {
        match self.deck.arena.fixed(node) {
            Some(number) => self.number((number != 0.0).into()),
            None => self.node(Node::AsFlag(node)),
        }
    }

    fn writable(&mut self, name: &model::Name) -> Option<Slot> {
        match self.quality(&name.text) {
            Some(slot)
                if !matches!(self.model.qualities[slot as usize].kind, model::Kind::Derived(_)) =>
            {
                return Some(slot);
            }
            Some(_) => {
                let message = format!(
                    "`{}` is worked out from other qualities, and cannot be written",
                    name.text
                );
                let key = if name.text.starts_with("progress(") { "progress" } else { "is" };
                let hint = format!("change the qualities in its `{key}` instead");
                self.error("read-only", name.span, message, hint);
            }
            None if &*name.text == "turn" => {
                self.error(
                    "read-only",
                    name.span,
                    "`turn` cannot be written",
                    "keep time in a quality of your own",
                );
            }
            None if self.knob(&name.text).is_some() => {
                let message = format!("`{}` is a knob, which never changes in play", name.text);
                let hint = format!("write to a quality that has `start: {}`", name.text);
                self.error("read-only", name.span, message, hint);
            }
            None => self.unknown_quality(&name.text, name.span),
        }
        None
    }

    /// Warns where a fraction is written into, or added to, a whole number.
    fn warn_of_rounding(&mut self, slot: Slot, value: NodeId, assign: &Assign) {
        let arena = &self.deck.arena;
        let fraction = |node: NodeId| arena.fixed(node).filter(|number| number.fract() != 0.0);
        let lost = match arena.node(value) {
            Node::Arith(Arith::Add | Arith::Subtract, a, b) => fraction(a).or(fraction(b)),
            _ => fraction(value),
        };
        if let (Some(lost), Holds::Whole) = (lost, self.deck.holds(slot)) {
            let name = &assign.quality.text;
            let message =
                format!("`{name}` is a whole number, so the fraction in {lost} is rounded away");
            let hint = format!("give `{name}` `decimal: true`, or use a whole number here");
            self.diagnostics.push(Diagnostic::warning(
                "fraction-lost",
                assign.value.span,
                message,
                hint,
            ));
        }
    }

    /// Refuses a write to where the story stands.
    pub(super) fn is_the_storys(&mut self, name: &model::Name) -> bool {
        let origin = self.quality(&name.text).map(|slot| self.deck.qualities[slot as usize].origin);
        let is_refused =
            origin == Some(model::Origin::Story) && !name.text.starts_with("progress(");
        if is_refused {
            let message = format!("`{}` follows the chapters, and cannot be written", name.text);
            let hint = "to move the story on, report an objective, as in `progress(rope) += 1`";
            self.error("read-only", name.span, message, hint);
        }
        is_refused
    }
}
