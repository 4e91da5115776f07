//! SARIF 2.1.0, which code scanning services read.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use storydeck_formats::internal::printable;

use super::sheet::{Entry, Sheet};
use super::{Status, names};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

pub(super) fn write(sheet: &Sheet<'_>, to: &mut impl Write) -> io::Result<()> {
    let mut places = BTreeMap::new();
    let mut rules = Vec::new();
    let mut results = Vec::new();
    for entry in &sheet.entries {
        let place = *places.entry(&entry.name).or_insert_with(|| {
            rules.push(rule(entry, sheet.is_refused));
            rules.len() - 1
        });
        results.push(result(entry, place));
    }
    let notes = sheet.stale.iter().chain(&sheet.reach).chain([&sheet.closing]);
    let notes: Vec<_> =
        notes.map(|note| json!({"level": "note", "message": {"text": plain(note)}})).collect();
    let document = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "storydeck",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": rules,
            }},
            "invocations": [{
                "executionSuccessful": !sheet.is_refused,
                "toolExecutionNotifications": notes,
            }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    });
    crate::json::write(to, &document)
}

fn rule(entry: &Entry, is_refused: bool) -> Value {
    let fallback = if is_refused { "The deck cannot be loaded." } else { "The deck has a fault." };
    let meaning = names::meaning(&entry.name).unwrap_or(fallback);
    let help = match names::page(&entry.name) {
        Some(page) => format!("{meaning} storydeck's manual says how to fix it, in {page}."),
        None => format!("{meaning} Each result gives a next step."),
    };
    json!({
        "id": entry.name,
        "shortDescription": {"text": meaning},
        "fullDescription": {"text": meaning},
        "help": {"text": help},
        "defaultConfiguration": {"level": entry.level.name()},
    })
}

fn result(entry: &Entry, rule: usize) -> Value {
    let suppressions = match &entry.status {
        Status::Allowed(reason) => json!([{"kind": "inSource", "justification": reason}]),
        Status::Baselined => json!([{"kind": "external", "justification": "in the baseline"}]),
        Status::Fails | Status::Passes => json!([]),
    };
    let fingerprint = format!("{:016x}:{}", names::hash(&[&entry.name, &entry.subject]), entry.nth);
    json!({
        "ruleId": entry.name,
        "ruleIndex": rule,
        "level": entry.weight().name(),
        "message": {"text": entry.placed_text(plain)},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri(&entry.place.portable())},
            "region": {"startLine": entry.place.line, "startColumn": entry.place.column},
        }}],
        "partialFingerprints": {"storydeckFinding/v1": fingerprint},
        "suppressions": suppressions,
    })
}

/// In a message, `{0}` is a placeholder and `[a](b)` is a link.
fn plain(text: &str) -> String {
    printable(text).replace('{', "{{").replace('}', "}}").replace("](", "] (")
}

fn uri(path: &str) -> String {
    let is_absolute = Path::new(path).is_absolute();
    let encoded = path.bytes().map(|byte| match byte {
        // In a relative path, what stands before a colon would be read as a scheme.
        b':' if is_absolute => ":".into(),
        _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    });
    let encoded: String = encoded.collect();
    if is_absolute { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
