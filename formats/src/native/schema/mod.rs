//! A JSON Schema of the deck format, made from the reader's own tables of keys.

mod meanings;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use self::meanings::meaning;
use super::keys::{self, Keys, story, typed};

/// The maps that a deck is made of: the name of each in the schema, and the keys that it must have.
const PARTS: &[(&str, &Keys, &[&str])] = &[
    ("languages", &keys::LANGUAGES, &["source"]),
    ("theme", &super::theme::THEME, &[]),
    ("knob", &keys::KNOB, &["value", "min", "max"]),
    ("quality", &keys::QUALITY, &[]),
    ("pile", &keys::PILE, &[]),
    ("card", &keys::CARD, &["id"]),
    ("choice", &keys::CHOICE, &["id"]),
    ("outcome", &keys::OUTCOME, &[]),
    ("check", &keys::CHECK, &["test"]),
    ("side", &keys::SIDE, &[]),
    ("if", &keys::IF, &["if"]),
    ("ending", &keys::ENDING, &["id"]),
    ("objective", &keys::OBJECTIVE, &["id", "progress"]),
    ("window", &keys::WINDOW, &["to"]),
    ("player", &keys::PLAYER, &[]),
    ("expectation", &keys::EXPECTATION, &[]),
    ("allowance", &keys::ALLOWANCE, &["finding", "reason"]),
    ("chapter", &story::CHAPTER, &["id"]),
    ("speaker", &story::SPEAKER, &["id"]),
    ("portrait", &story::PORTRAIT, &[]),
    ("option", &story::OPTION, &["id"]),
    ("resource", &story::RESOURCE, &["resource"]),
    ("command", &story::AWAIT, &["await"]),
    ("type", &typed::TYPE, &[]),
    ("field", &typed::FIELD, &[]),
    ("exit", &typed::EXIT, &[]),
    ("named_exit", &typed::NAMED_EXIT, &[]),
    ("loot", &typed::LOOT, &[]),
    ("item", &typed::ITEM, &["item"]),
];

/// YAML makes a number or a flag of many a word, and the reader takes it back as written.
const SCALAR: [&str; 4] = ["string", "number", "boolean", "null"];

/// What a key takes.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A name, a text or an expression.
    Words,
    /// One of those, or a list of them.
    Several,
    /// A number as such.
    Digits,
    /// A number, or a knob.
    Number,
    /// A whole number that is at least this, or a knob.
    Count(u32),
    Flag,
    /// Words that the reader knows by heart.
    Among(fn() -> Vec<&'static str>),
    /// A definition of the schema.
    Part(&'static str),
    List(&'static str),
    /// A map from the writer's own names to a definition.
    Named(&'static str),
    Anything,
}

/// The JSON Schema (draft 7) of a deck file, as text.
///
/// It knows keys and their shapes. Only loading a deck checks its names and expressions.
pub fn schema() -> String {
    format!("{:#}\n", document())
}

fn document() -> Value {
    let mut definitions = Map::new();
    for &(name, keys, required) in PARTS {
        definitions.insert(name.into(), object(name, keys.all(), required));
    }
    for (kind, keys) in story::BEATS {
        let name = format!("{kind}_beat");
        definitions.insert(name.clone(), object(&name, keys.all(), &[]));
    }
    add_short_forms(&mut definitions);
    add_unions(&mut definitions);
    share_repeats(&mut definitions);

    let mut deck = object("deck", keys::DECK.all().chain(keys::BESIDE.all()), &[]);
    deck["properties"]["$schema"] = json!({"description": "Where editors find this schema."});
    json!({
        // First, since that is how a folder deck knows to skip the file.
        "storydeck": "schema",
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A storydeck deck",
        "description": "A deck of format 1, one file of a folder deck, or the file beside an imported story.",
        "type": deck["type"],
        "properties": deck["properties"],
        "additionalProperties": false,
        "definitions": definitions,
    })
}

/// Some maps may be written as a word or a list instead.
fn add_short_forms(definitions: &mut Map<String, Value>) {
    let any = json!(["object", "array", "string", "number", "boolean", "null"]);
    for name in ["quality", "ending", "item"] {
        definitions[name]["type"] = json!(["object", "string", "number", "boolean", "null"]);
    }
    definitions["field"]["type"] = any;
    definitions["window"]["type"] = json!(["object", "array", "string", "null"]);
    definitions["window"]["items"] = Form::Count(0).schema();
    definitions["expectation"]["type"] = json!(["object", "string"]);
    definitions["expectation"]["pattern"] = "^no dead ends$".into();
}

/// The places where one of several kinds of map may stand.
fn add_unions(definitions: &mut Map<String, Value>) {
    let has = |key: &str| json!({"type": "object", "required": [key]});
    let is = |key: &str, value: &str| json!({"type": "object", "required": [key], "properties": {key: {"const": value}}});
    let effects = json!({
        "type": ["string", "array", "object", "null"],
        "items": reference("effects"),
        "if": has("await"),
        "then": reference("command"),
        "else": {"if": {"type": "object"}, "then": reference("if")},
    });
    let kinds = story::BEATS.map(
        |(kind, _)| json!({"if": is("kind", kind), "then": reference(&format!("{kind}_beat"))}),
    );
    let beat = json!({
        "type": ["object", "null"],
        "required": ["kind"],
        "properties": {"kind": property("say_beat", "kind")},
        "allOf": kinds,
    });

    // The fields of a type that the deck declares are not known here.
    let mut entity = object("entity", typed::ENTITY.into_iter(), &["type"]);
    let mut node = object("node", typed::of_every_node().chain(["exits"]), &["id"]);
    (entity["additionalProperties"], node["additionalProperties"]) = (true.into(), true.into());
    let mut card = json!({"if": has("type"), "then": reference("node"), "else": reference("card")});
    for (id, schema) in super::typed::ready_made_schemas() {
        let name = format!("{id}_node");
        card = json!({"if": is("type", id), "then": reference(&name), "else": card});
        definitions.insert(name, schema);
    }
    let items =
        json!({"items": reference("item"), "if": {"type": "object"}, "then": reference("item")});
    let unions = [
        ("node", node),
        ("card_or_node", card),
        ("entity", entity),
        ("beat", beat),
        ("effects", effects),
        ("items", items),
        ("words", Form::Words.schema()),
        ("several", Form::Several.schema()),
        ("layout", among(super::theme::LAYOUTS.map(|it| it.0).into())),
        ("number", Form::Number.schema()),
        ("anything", Form::Anything.schema()),
    ];
    definitions.extend(unions.map(|(name, schema)| (name.into(), schema)));
}

/// Many maps have the keys of a body. Each is spelt out once, and referred to after that.
fn share_repeats(definitions: &mut Map<String, Value>) {
    let mut firsts = FxHashMap::default();
    for (name, part) in definitions {
        let properties = part.get_mut("properties").and_then(Value::as_object_mut);
        for (key, property) in properties.into_iter().flatten() {
            match firsts.entry((key.clone(), property.to_string())) {
                Entry::Vacant(first) => _ = first.insert(format!("{name}/properties/{key}")),
                Entry::Occupied(first) => *property = reference(first.get()),
            }
        }
    }
}

/// A map with just these keys. An empty value is the same as none.
pub(super) fn object<'k>(
    part: &str,
    keys: impl Iterator<Item = &'k str>,
    required: &[&str],
) -> Value {
    let properties: Map<_, _> = keys.map(|key| (key.into(), property(part, key))).collect();
    let mut object = json!({"type": ["object", "null"], "properties": properties, "additionalProperties": false});
    if !required.is_empty() {
        object["required"] = required.into();
    }
    object
}

/// A key that has been given no meaning takes anything, and fails a test.
fn property(part: &str, key: &str) -> Value {
    meaning(part, key)
        .map_or(json!({}), |(form, description)| described(form.schema(), description))
}

pub(super) fn described(mut schema: Value, description: &str) -> Value {
    // Whatever stands beside a reference is ignored.
    if schema.get("$ref").is_some() {
        schema = json!({"allOf": [schema]});
    }
    schema["description"] = description.into();
    schema
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/definitions/{name}")})
}

impl Form {
    pub(super) fn schema(self) -> Value {
        match self {
            Self::Words => json!({"type": SCALAR}),
            Self::Several => {
                json!({"type": ["array", "string", "number", "boolean", "null"], "items": {"type": SCALAR}})
            }
            Self::Digits => json!({"type": ["number", "null"]}),
            Self::Number => json!({"type": ["number", "string", "null"]}),
            Self::Count(least) => json!({"type": ["integer", "string", "null"], "minimum": least}),
            Self::Flag => json!({"enum": [true, false, "yes", "no", "on", "off", 1, 0, null]}),
            Self::Among(words) => among(words()),
            Self::Part(name) => reference(name),
            Self::List(name) => json!({"type": ["array", "null"], "items": reference(name)}),
            Self::Named(name) => {
                json!({"type": ["object", "null"], "additionalProperties": reference(name)})
            }
            Self::Anything => json!({}),
        }
    }
}

/// One of these words, or a list of them.
pub(super) fn among(words: Vec<&str>) -> Value {
    let words: Vec<_> = words.into_iter().map(Value::from).chain([Value::Null]).collect();
    json!({"if": {"type": "array"}, "then": {"items": {"enum": words}}, "else": {"enum": words}})
}
