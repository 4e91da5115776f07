//! Puts each knob's value where it is named, so that nothing after the compiler knows of knobs.

use super::Compiler;
use crate::expr::{Node, NodeId, Num};
use crate::model::{Expr, ExprKind};
use crate::{Diagnostic, Severity};

impl Compiler<'_> {
    /// The value of the knob with this name, which now counts as used.
    pub(super) fn knob(&mut self, name: &str) -> Option<f64> {
        let (value, is_used) = self.knobs.get_mut(name)?;
        *is_used = true;
        Some(*value)
    }

    /// `node`, or if `expr` is a knob, a number that is described by the knob's name. This is for
    /// a test that reads no quality, where `1 >= 2` would explain nothing.
    pub(super) fn by_name(&mut self, node: NodeId, expr: &Expr) -> NodeId {
        let ExprKind::Name(name) = &expr.kind else { return node };
        let Some(value) = self.knobs.get(&**name).and(self.deck.arena.fixed(node)) else {
            return node;
        };
        let named = NodeId(self.deck.arena.nodes.len() as u32);
        self.deck.arena.nodes.push(Node::Number(Num(value)));
        self.deck.knob_names.push((named, name.clone()));
        named
    }

    /// A function of constants as the number that it comes to, so that `coin >= max(2, price)` is
    /// a threshold like any other.
    pub(super) fn folded(&self, node: Node) -> Node {
        let arena = &self.deck.arena;
        let fold = |parts, join: fn(f64, f64) -> f64| {
            let mut values = arena.list(parts).iter().map(|&part| arena.fixed(part));
            let first = values.next()??;
            values.try_fold(first, |so_far, value| Some(join(so_far, value?)))
        };
        let value = match node {
            _ if self.knobs.is_empty() => None,
            Node::Negate(a) => arena.fixed(a).map(|a| -a),
            Node::Abs(a) => arena.fixed(a).map(f64::abs),
            Node::Floor(a) => arena.fixed(a).map(f64::floor),
            Node::Min(parts) => fold(parts, f64::min),
            Node::Max(parts) => fold(parts, f64::max),
            _ => None,
        };
        value.map_or(node, |value| Node::Number(Num(value + 0.0)))
    }

    /// Comes last, when every use and every other name is known.
    pub(super) fn check_knobs(&mut self) {
        let model = self.model;
        self.number_off("knob", &model.knobs, |it| &it.name, drop);
        for knob in &model.knobs {
            let name = &*knob.name.text;
            let quality = |slot: u32| &model.qualities[slot as usize].name;
            let (other, span) = if let Some(slot) = self.quality(name) {
                ("a quality".into(), quality(slot).span)
            } else if let Some(&owner) = self.value_owners.get(name) {
                (format!("a value of `{}`", quality(owner).text), quality(owner).span)
            } else if let Some(&entity) = self.deck.story.entity_ids.get(name) {
                ("an entity".into(), model.entities[entity as usize].id.span)
            } else {
                continue;
            };
            let message = format!("`{name}` is both a knob and {other}");
            let hint = match self.quality(name) {
                Some(_) => {
                    format!("rename the knob; the quality's start is `{name}.start` already")
                }
                None => "rename one of them".into(),
            };
            let error = Diagnostic::error("name-clash", knob.name.span, message, hint);
            self.diagnostics.push(error.see(span, "the other is here"));
        }
        // A misspelt use has had its error.
        if model.knobs.is_empty()
            || self.diagnostics.iter().any(|it| it.severity == Severity::Error)
        {
            return;
        }
        for knob in model.knobs.iter().filter(|it| !it.is_used && !self.knobs[&*it.name.text].1) {
            let message = format!("nothing uses the knob `{}`", knob.name.text);
            let hint = "write its name in place of the number that it stands for, or remove it";
            self.diagnostics.push(Diagnostic::warning(
                "unused-knob",
                knob.name.span,
                message,
                hint,
            ));
        }
    }
}
