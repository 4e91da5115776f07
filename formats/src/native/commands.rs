//! Reads `await`, which hands the game a command.

use storydeck_engine::internal::model::{Command, Content, Expr, ExprKind, Field, Part, Step};
use storydeck_engine::internal::parse_text;

use super::Reader;
use super::keys::story as keys;
use crate::tree::Node;

/// The command that goes back to the latest checkpoint.
const RETRY: &str = "retry";

impl Reader<'_> {
    pub(super) fn command(&mut self, node: &Node, steps: &mut Vec<Step>) -> Option<()> {
        let fields = self.fields(node, &keys::AWAIT)?;
        let name = self.required(&fields, "await").and_then(|name| self.name(name, "await"))?;
        let given = fields
            .get("with")
            .map_or_else(Vec::new, |with| self.named(with, "with", "{seconds: 2}"));
        let args = given
            .into_iter()
            .filter_map(|(code, it)| Some(Field::new(&code.text, self.argument(it)?)));
        let (args, retry) =
            (args.collect(), (&*name.text == RETRY).then_some(Step::Retry(name.span)));
        steps.push(Step::Await(Box::new(Command { name, args })));
        steps.extend(retry.map(|retry| Step::StandIn(vec![retry])));
        Some(())
    }

    /// A value is as written, but for what stands in braces.
    fn argument(&mut self, node: &Node) -> Option<Content> {
        let constant = |kind| Content::Value(Expr::new(kind, storydeck_engine::Span::default()));
        Some(match self.datum(node) {
            serde_json::Value::Null => return None,
            serde_json::Value::Bool(flag) => constant(ExprKind::Flag(flag)),
            serde_json::Value::Number(number) => constant(ExprKind::Number(number.as_f64()?)),
            serde_json::Value::String(text) if text.contains('{') => {
                let text = self.parsed(node, &text, parse_text, || None)?;
                match &text.0[..] {
                    [Part::Value(only)] => Content::Value(only.clone()),
                    _ => Content::Text(text),
                }
            }
            serde_json::Value::String(text) => Content::Code(text.into()),
            other => Content::Data(Box::new(other)),
        })
    }
}
