//! The schema takes what the reader takes, and marks what it does not know.

use std::fs;
use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use super::document;
use crate::Source;
use crate::native::Reader;
use crate::tree::{self, Allowance, Syntax};

/// Where `value` breaks `schema`. It knows only the keywords in use, and panics at any other.
fn faults(root: &Value, schema: &Value, value: &Value, at: &str) -> Vec<String> {
    let Some(keywords) = schema.as_object() else {
        return Vec::from_iter((*schema == false).then(|| at.to_owned()));
    };
    let inner = |schema, value, key: &str| faults(root, schema, value, &format!("{at}/{key}"));
    let same = |schema| faults(root, schema, value, at);
    let entries = || value.as_object().into_iter().flatten();
    let mut found = Vec::new();
    for (keyword, rule) in keywords {
        let all = rule.as_array().map_or(std::slice::from_ref(rule), Vec::as_slice);
        let mut require = |holds: bool| found.extend((!holds).then(|| at.to_owned()));
        match &**keyword {
            "type" => require(all.iter().any(|kind| is_of(kind.as_str().unwrap(), value))),
            "enum" | "const" => require(all.contains(value)),
            "minimum" => require(!value.is_number() || value.as_f64() >= rule.as_f64()),
            "pattern" => require(value.as_str().is_none_or(|text| *rule == format!("^{text}$"))),
            "required" => {
                let has = |key: &Value| value.get(key.as_str().unwrap()).is_some();
                require(!value.is_object() || all.iter().all(has));
            }
            "$ref" => found.extend(same(root.pointer(&rule.as_str().unwrap()[1..]).unwrap())),
            "allOf" => found.extend(all.iter().flat_map(same)),
            "if" => {
                let branch = if same(rule).is_empty() { "then" } else { "else" };
                found.extend(keywords.get(branch).into_iter().flat_map(same));
            }
            "items" => {
                let items = value.as_array().into_iter().flatten().enumerate();
                found.extend(items.flat_map(|(nth, item)| inner(rule, item, &nth.to_string())));
            }
            "properties" => {
                found.extend(entries().flat_map(|(key, it)| inner(&rule[key], it, key)));
            }
            "additionalProperties" => {
                let others = entries().filter(|(key, _)| schema["properties"].get(key).is_none());
                found.extend(others.flat_map(|(key, it)| inner(rule, it, key)));
            }
            "then" | "else" | "description" | "title" | "definitions" | "$schema" | "storydeck" => {
            }
            _ => panic!("`{keyword}` is not checked"),
        }
    }
    found
}

fn is_of(kind: &str, value: &Value) -> bool {
    match value {
        Value::Null => kind == "null",
        Value::Bool(_) => kind == "boolean",
        Value::Number(number) => kind == "number" || kind == "integer" && !number.is_f64(),
        Value::String(_) => kind == "string",
        Value::Array(_) => kind == "array",
        Value::Object(_) => kind == "object",
    }
}

/// The faults of a YAML or JSON text.
fn faults_in(schema: &Value, text: &str) -> Vec<String> {
    let source = Source { number: 0, path: "deck".as_ref(), text, sheet: None };
    let documents = tree::parse(source, Syntax::Unknown, &mut Allowance::for_bytes(0)).unwrap();
    let data = |node| Reader::new(source, &mut Vec::new()).datum(node);
    documents.iter().flat_map(|node| faults(schema, schema, &data(node), "")).collect()
}

/// Each file in a folder of the repository that has one of these extensions, with its text.
fn files(folder: &str, extensions: &[&str]) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let paths =
        paths.filter(|it| extensions.iter().any(|end| it.extension() == Some(end.as_ref())));
    paths.map(|it| (it.display().to_string(), fs::read_to_string(it).unwrap())).collect()
}

#[test]
fn every_key_that_the_reader_knows_has_a_description() {
    let schema = document();
    let parts = schema["definitions"].as_object().unwrap().iter().map(|(name, it)| (&**name, it));
    for (name, part) in parts.chain([("deck", &schema)]) {
        for (key, property) in part["properties"].as_object().into_iter().flatten() {
            let is_described = property.get("description").or(property.get("$ref")).is_some();
            assert!(is_described, "give `{key}` of `{name}` a meaning");
        }
    }
}

#[test]
fn every_example_deck_is_valid() {
    let (schema, decks) = (document(), files("decks", &["yaml", "yml", "json"]));
    assert!(decks.len() > 10);
    for (path, text) in decks {
        assert_eq!(faults_in(&schema, &text), [""; 0], "{path}");
    }
}

#[test]
fn every_deck_in_the_manual_is_valid() {
    let (schema, mut seen) = (document(), 0);
    for (path, page) in files("docs", &["md"]) {
        let blocks = page.split("```yaml\n").skip(1).filter_map(|it| it.split("```").next());
        let begins_deck =
            |line: &str| ["cards:", "nodes:", "chapters:"].iter().any(|it| line.starts_with(it));
        for block in blocks.filter(|block| block.lines().any(begins_deck)) {
            assert_eq!(faults_in(&schema, block), [""; 0], "{path}\n{block}");
            seen += 1;
        }
    }
    assert!(seen > 20);
}

#[test]
fn a_story_of_chapters_in_json_is_valid() {
    let story = r##"
{"speakers": [{"id": "ana", "name": "Ana", "role": "Pilot", "color": "#36c", "side": "right", "portrait": {"icon": "star"}}],
 "chapters": [{"id": "one", "title": "Landfall", "beats": [
   {"kind": "title", "text": "One", "sub": "Landfall"},
   {"kind": "say", "speaker": "ana", "text": "We need rope."},
   {"kind": "choice", "id": "way", "title": "Which way?", "confirm": "Go",
    "options": [{"id": "cliff", "label": "Cliff", "detail": "Short"}, {"id": "marsh", "label": "Marsh", "detail": "Safe"}]},
   {"kind": "objective", "id": "rope", "text": "Find rope", "target": 3, "hint": "Try the wreck"},
   {"kind": "reward", "title": "Salvage", "items": [{"resource": "Rope", "amount": 3}]},
   {"kind": "scene", "scene": "storm", "args": {"wind": 7}}]}]}"##;
    assert_eq!(faults_in(&document(), story), [""; 0]);
}

#[test]
fn a_misspelt_key_or_a_wrong_shape_is_marked_where_it_stands() {
    let schema = document();
    for (text, at) in [
        ("card: []", "/card"),
        ("cards: [{id: a, stiky: true}]", "/cards/0/stiky"),
        ("cards: [{title: A}]", "/cards/0"),
        ("cards: [{id: a, cooldown: -1}]", "/cards/0/cooldown"),
        ("cards: [{id: a, text: {coin}}]", "/cards/0/text"),
        (
            "cards: [{id: a, choices: [{id: b, outcomes: [{wieght: 1}]}]}]",
            "/cards/0/choices/0/outcomes/0/wieght",
        ),
        ("cards: [{id: a, do: [x = 1, {if: x, then: x = 2}]}]", "/cards/0/do/1/then"),
        ("cards: [{id: a, check: {test: x, success: {nxt: b}}}]", "/cards/0/check/success/nxt"),
        ("qualities: {coin: {strat: 1}}", "/qualities/coin/strat"),
        ("knobs: {price: {value: cost, min: 1, max: 9}}", "/knobs/price/value"),
        ("piles: {main: {salience: [priorty]}}", "/piles/main/salience/0"),
        ("expect: [{ending: a, atleast: 10%}]", "/expect/0/atleast"),
        ("chapters: [{id: a, beats: [{kind: say, sub: b}]}]", "/chapters/0/beats/0/sub"),
        ("chapters: [{id: a, beats: [{kind: sya}]}]", "/chapters/0/beats/0/kind"),
        ("nodes: [{id: a, type: exchange, lines: [{speakr: b}]}]", "/nodes/0/lines/0/speakr"),
        ("types: {sign: {fields: {miles: {kind: numbr}}}}", "/types/sign/fields/miles/kind"),
    ] {
        assert_eq!(faults_in(&schema, text), [at], "{text}");
    }
}
