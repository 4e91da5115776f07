//! Lowers what is particular to a checkpoint: what it keeps, and the ways past it.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{
    Branch, Checkpoint, Content, Expr, ExprKind, Field, Function, Name, Step,
};

use super::nodes::content_of;
use crate::native::fields::Fields;
use crate::native::{Reader, values};
use crate::tree::Node;

impl Reader<'_> {
    /// The exits of a checkpoint.
    pub(super) fn ways_past(&mut self, node: &Fields, id: &Name) -> Vec<Branch> {
        let skip = node.has("skip").then(|| self.named_exit(node, "skip", id));
        let mut on = self.named_exit(node, "on", id);
        if let Some(skip) = skip.as_ref().filter(|skip| skip.label.is_some() && on.label.is_none())
        {
            let message = "when `skip` is offered it is the only choice, since `on` has no label";
            let hint = "give `on` a label too, as in `on: {label: Try again}`";
            self.warn("option-count", skip.id.span, message, hint);
        }
        if let Some(odds) =
            node.get("fails").and_then(|it| self.odds_of_failing(it, skip.is_some()))
        {
            let span = odds.span;
            let fails = Expr::new(ExprKind::Call(Function::Chance, vec![odds]), span);
            on.body
                .insert(1, Step::StandIn(vec![Step::If(fails, vec![Step::Retry(span)], vec![])]));
        }
        skip.into_iter().chain([on]).collect()
    }

    fn odds_of_failing(&mut self, node: &Node, can_skip: bool) -> Option<Expr> {
        let span = self.span(node);
        let percent = node.text().and_then(|text| values::number(text.trim().strip_suffix('%')?));
        let odds = match percent {
            Some(percent) => Expr::number(percent / 100.0, span),
            None => self.expr(node, "fails")?,
        };
        match odds.kind {
            ExprKind::Number(0.0) => return None,
            ExprKind::Number(1.0) if !can_skip => {
                let message = "a player who always fails never gets past this checkpoint";
                self.warn("odds-out-of-range", span, message, "lower it, or add a `skip`");
            }
            ExprKind::Number(odds) if !(0.0..=1.0).contains(&odds) => {
                let hint = "write a share such as `0.3` or `30%`";
                self.error("bad-value", span, "`fails` runs from 0 to 1", hint);
                return None;
            }
            _ => {}
        }
        Some(odds)
    }
}

pub(super) fn checkpoint(fields: &[Field], span: Span, minutes: Option<f64>) -> Step {
    let names = |code| match content_of(fields, code) {
        Some(Content::Variables(names) | Content::Entities(names)) => &names[..],
        Some(Content::Variable(name)) => std::slice::from_ref(name),
        _ => &[],
    };
    let (tries, keep) = (names("tries").first().cloned(), [names("keep"), names("keep_records")]);
    Step::Checkpoint(Box::new(Checkpoint { span, tries, keep: keep.concat(), minutes }))
}
