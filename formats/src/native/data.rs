//! Reads `data`, which is the game's own.

use rustc_hash::FxHashMap;
use serde_json::{Map, Number, Value};

use super::Reader;
use super::fields::Fields;
use super::values::number;
use crate::tree::{Entry, Node, Shape};

impl Reader<'_> {
    pub(super) fn data(&mut self, fields: &Fields) -> Option<Box<Value>> {
        fields.get("data").map(|node| Box::new(self.datum(node)))
    }

    pub(super) fn datum(&mut self, node: &Node) -> Value {
        match (&node.shape, node.plain()) {
            (Shape::List(items), _) => items.iter().map(|item| self.datum(item)).collect(),
            (Shape::Map(entries), _) => Value::Object(self.object(entries)),
            _ if node.is_null() => Value::Null,
            (_, Some("true" | "True" | "TRUE")) => Value::Bool(true),
            (_, Some("false" | "False" | "FALSE")) => Value::Bool(false),
            (_, Some(text)) if number(text).is_some_and(|number| !number.is_finite()) => {
                self.not_finite(node);
                Value::Null
            }
            (_, Some(text)) => exact_number(text).map_or_else(|| text.into(), Value::Number),
            _ => node.text().into(),
        }
    }

    fn object(&mut self, entries: &[Entry]) -> Map<String, Value> {
        let mut object = Map::with_capacity(entries.len());
        let mut seen = FxHashMap::default();
        for Entry { key, value } in entries {
            let span = self.span(key);
            let Some(name) = self.words(key, "data") else {
                continue;
            };
            if let Some(first) = seen.insert(name, span) {
                self.repeated(name, span, first);
            }
            object.insert(name.to_owned(), self.datum(value));
        }
        object
    }
}

/// Whole numbers keep every digit, and a code such as `007` stays text.
fn exact_number(text: &str) -> Option<Number> {
    let value = number(text)?;
    if matches!(text.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return None;
    }
    text.trim_start_matches('+').parse().ok().or_else(|| Number::from_f64(value))
}
