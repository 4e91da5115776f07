//! Compiles what stands in for the game: `world`, `world_start` and their distributions.

use super::Compiler;
use super::expr::{Type, Typed, WRONG};
use crate::deck::Holds;
use crate::expr::{Node, NodeId, Slot, Stretch};
use crate::model::{Assign, Distribution, Expr};
use crate::{Diagnostic, Span};

impl Compiler<'_> {
    /// `world_start` runs on into the opening, so that tools which read a deck find it there.
    pub(super) fn opening(&mut self) {
        let (model, start) = (self.model, self.deck.ops.len());
        self.is_in_world = true;
        self.bare_effects(&model.world_start);
        self.is_in_world = false;
        self.deck.world_start = Stretch::new(start, self.deck.ops.len());
        if !model.opening.is_empty() || !model.world_start.is_empty() {
            self.body(None, &model.opening, Span::default());
            self.deck.opening = Some(self.deck.world_start.start);
        }
    }

    pub(super) fn world(&mut self) {
        self.is_in_world = true;
        self.deck.world = self.effects(&self.model.world);
        self.is_in_world = false;
    }

    pub(super) fn sample(&mut self, of: Distribution, operands: &[Expr], span: Span) -> Typed {
        let name = of.name();
        if !self.is_in_world {
            let message = format!(
                "`{name}` stands only in `world` and `world_start`: it stands in for the game, which never draws from it"
            );
            let hint = "for dice that the story rolls, use `random(low, high)` or `chance(p)`; or draw into a quality in `world`, and use that";
            self.error("misplaced-dice", span, message, hint);
            return WRONG;
        }
        let faults = self.diagnostics.len();
        let operands: Vec<_> = operands.iter().map(|operand| self.numeric(operand)).collect();
        let known = [0, 1, 2].map(|at| self.deck.arena.fixed(*operands.get(at)?));
        // An operand that is at fault stands as 0, which must not be blamed again.
        if let Some(wanted) = of.flaw(known).filter(|_| self.diagnostics.len() == faults) {
            let hint = format!("it is written `{}`", of.form());
            self.error("bad-distribution", span, format!("`{name}` takes {wanted}"), hint);
        }
        let operands = self.list(&operands);
        (self.node(Node::Sample(of, operands)), Type::Number)
    }

    /// Warns where a whole number would lose half a point, on average, to every draw.
    pub(super) fn warn_of_bias(&mut self, slot: Slot, value: NodeId, assign: &Assign) {
        if self.is_in_world
            && self.deck.holds(slot) == Holds::Whole
            && let Some(draw) = self.unrounded_draw(value)
        {
            let (name, draw) = (&assign.quality.text, self.deck.describe(draw, true));
            let message = format!(
                "`{name}` is a whole number, so `{draw}` is rounded down, which loses a half on average"
            );
            let hint = format!(
                "put `round(…)` around the value, or `floor(…)` if that is meant; or give `{name}` `decimal: true`"
            );
            let warning = Diagnostic::warning("fraction-lost", assign.value.span, message, hint);
            self.diagnostics.push(warning);
        }
    }

    fn unrounded_draw(&self, id: NodeId) -> Option<NodeId> {
        let mut found = None;
        match self.deck.arena.node(id) {
            Node::Sample(of, _) if !of.counts() => found = Some(id),
            Node::Arith(..) | Node::Negate(_) | Node::Abs(_) | Node::Min(_) | Node::Max(_) => {
                let look = &mut |part| found = found.or_else(|| self.unrounded_draw(part));
                self.deck.arena.each_operand(id, look);
            }
            _ => {}
        }
        found
    }
}
