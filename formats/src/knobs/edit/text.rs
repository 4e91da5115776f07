//! Edits YAML and JSON, in the layout that is already there.

use super::bytes::Splice;
use super::{Spot, spelt};
use crate::Source;
use crate::native::number;
use crate::tree::{Entry, Node, Shape, Style};

pub(super) fn edit(source: Source<'_>, spot: Spot<'_>, value: f64) -> Option<Splice> {
    let text = source.text;
    let (map, key, after) = match spot {
        Spot::Value(entry) => return replace(text, entry, value),
        Spot::Absent { map, key, after } => (map, key, after),
    };
    let Shape::Map(entries) = &map.shape else { return None };
    let is_flow = text[map.bytes()].starts_with('{');
    let beside = after.or(entries.first());
    let is_quoted = beside.map_or(text.trim_start().starts_with('{'), |it| {
        matches!(it.key.styled(), Some((Style::Escaped, _)))
    });
    let pair = if is_quoted { format!("\"{key}\": {value}") } else { format!("{key}: {value}") };
    let insert = |at: usize, new: String| Some(Splice { bytes: at..at, new });
    let Some(beside) = beside else {
        return insert(map.bytes().start + 1, pair).filter(|_| is_flow);
    };
    let before = line_before(text, &beside.key);
    let gap = match is_flow {
        true if before.trim().is_empty() => format!(",\n{before}"),
        true => ", ".into(),
        false => format!("\n{}", " ".repeat(before.chars().count())),
    };
    let end = beside.value.bytes().end;
    match after {
        None => insert(beside.key.bytes().start, pair + &gap),
        Some(_) if is_flow => insert(end, gap + &pair),
        // The id keeps any comment that follows it.
        Some(_) => {
            insert(end + text[end..].find(['\r', '\n']).unwrap_or(text.len() - end), gap + &pair)
        }
    }
}

fn replace(text: &str, Entry { key, value: old }: &Entry, value: f64) -> Option<Splice> {
    let between = text.get(key.bytes().end..old.bytes().start.max(key.bytes().end))?;
    if old.plain() == Some("") {
        let colon = key.bytes().end + text[key.bytes().end..].find(':')? + 1;
        return Some(Splice { bytes: colon..colon, new: format!(" {value}") });
    }
    // An anchor or an alias shares the number, perhaps with something that is no knob.
    let is_own = old.bytes().start > key.bytes().end && !between.contains(['&', '*']);
    let written = &text[old.bytes()];
    let is_number = old.is_null() || old.text().and_then(number).is_some();
    (is_own && is_number && !written.starts_with(['&', '*']))
        .then(|| Splice { bytes: old.bytes(), new: spelt(value, written) })
}

/// What stands before a node on its line.
fn line_before<'t>(text: &'t str, node: &Node) -> &'t str {
    let before = &text[..node.bytes().start];
    &before[before.rfind('\n').map_or(0, |at| at + 1)..]
}
