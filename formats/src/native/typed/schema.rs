//! The part of the JSON Schema that comes from the ready-made types.

use serde_json::{Value, json};

use super::ready_made::Ready;
use super::spec::{Holds, Spec};
use super::types::KINDS;
use crate::native::keys::typed::of_every_node;
use crate::native::schema::{Form, among, described, object};

pub(in crate::native) fn ready_made_ids() -> Vec<&'static str> {
    Ready::ALL.map(Ready::id).into()
}

pub(in crate::native) fn field_kinds() -> Vec<&'static str> {
    KINDS.into()
}

/// Each ready-made type's id, and the schema of its nodes.
pub(in crate::native) fn ready_made_schemas() -> [(&'static str, Value); Ready::ALL.len()] {
    Ready::ALL.map(|ready| {
        let keys = of_every_node().chain(ready.exit_keys().iter().copied());
        let mut node = object(ready.id(), keys, &["id"]);
        for spec in ready.declared().fields {
            node["properties"][&*spec.code] = field(&spec);
        }
        (ready.id(), node)
    })
}

fn field(spec: &Spec) -> Value {
    let (schema, holds) = match &spec.kind {
        Holds::Text => (Form::Words.schema(), "text for the player"),
        Holds::Number(_) => (Form::Words.schema(), "a number or an expression"),
        Holds::Flag => (Form::Several.schema(), "true, false or a condition"),
        Holds::Select(options) => {
            (among(options.iter().map(|it| &*it.text).collect()), "one of a few words")
        }
        Holds::Code => (Form::Words.schema(), "words for the game, which are never translated"),
        Holds::Media => (Form::Words.schema(), "the path of a file"),
        Holds::Speaker => (Form::Words.schema(), "the id of a speaker or an entity"),
        Holds::Entity(_) => (Form::Words.schema(), "the id of an entity"),
        Holds::Entities(_) => (Form::Several.schema(), "the ids of entities"),
        Holds::Variable => (Form::Words.schema(), "the name of a quality"),
        Holds::Variables => (Form::Several.schema(), "the names of qualities"),
        Holds::Point(_) => (Form::List("number").schema(), "[x, y], as fractions of the picture"),
        Holds::Rectangle(_) => {
            (Form::List("number").schema(), "[x, y, width, height], as fractions of the picture")
        }
        Holds::Items(_) => (Form::Part("items").schema(), "entities with counts"),
        Holds::Data => (Form::Anything.schema(), "anything at all"),
        Holds::Rows { fields, .. } => (rows(fields), "a list of rows, in order"),
    };
    described(schema, &format!("This field holds {holds}."))
}

fn rows(fields: &[Spec]) -> Value {
    let mut row = object("row", ["id"].into_iter(), &[]);
    for spec in fields {
        row["properties"][&*spec.code] = field(spec);
    }
    json!({"type": ["array", "null"], "items": row})
}
