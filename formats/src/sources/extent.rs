//! Finds where each card begins and ends. A compiled card knows only where its id is, and few
//! loads ask for more, so the files are read again.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::tree::{self, Allowance, Node, Shape};
use crate::{Source, files, twine};

/// The bytes of the card that has its id at each of `ids`, which rise.
pub(super) fn of_cards(file: Source<'_>, ids: &[usize]) -> Vec<Range<usize>> {
    let text = file.text;
    let mut found: Vec<_> = ids.iter().map(|&id| id..id).collect();
    if file.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("dry")) {
        // A scene runs up to the next section.
        let ends = ids.iter().copied().skip(1).chain([text.len()]);
        found.iter_mut().zip(ends).for_each(|(scene, end)| scene.end = end);
    } else if files::is_twine(file.path) {
        found.iter_mut().for_each(|passage| *passage = twine::extent(text, passage.start));
    } else {
        let aliases = &mut Allowance::for_bytes(usize::MAX);
        let parsed = tree::parse_as(true, file, files::syntax(file.path), aliases);
        let (documents, lists) = parsed.unwrap_or_default();
        documents.iter().for_each(|document| search(document, text, ids, &mut found));
        for list in BTreeMap::from_iter(lists).into_values() {
            list.each(text, |card| search(&card, text, ids, &mut found));
        }
    }
    found.into_iter().map(|bytes| bytes.start..bytes.start + text[bytes].trim_end().len()).collect()
}

fn search(node: &Node<'_>, text: &str, ids: &[usize], found: &mut [Range<usize>]) {
    match &node.shape {
        Shape::List(items) => items.iter().for_each(|item| search(item, text, ids, found)),
        Shape::Map(entries) => {
            let id = entries.iter().find(|entry| entry.key.text() == Some("id"));
            let card = id.map(|id| id.value.bytes()).and_then(|id| {
                let at = ids.partition_point(|&start| start < id.start);
                ids.get(at).is_some_and(|start| id.contains(start)).then_some(at)
            });
            match card {
                Some(at) => found[at] = whole(text, node.bytes()),
                None => entries.iter().for_each(|entry| search(&entry.value, text, ids, found)),
            }
        }
        Shape::Written(..) | Shape::Decoded(..) => {}
    }
}

/// A map, from the start of its line if only an indent and a dash stand before it.
fn whole(text: &str, map: Range<usize>) -> Range<usize> {
    let before = text[..map.start].trim_end_matches([' ', '\t', '-']);
    let begins_line = before.is_empty() || before.ends_with('\n');
    let start = if begins_line { before.len() } else { map.start };
    if text[map.start..].starts_with('{') || !begins_line {
        return start..map.end;
    }
    // A block's own end leaves out a last comment, and a last value that is an alias.
    let (indent, mut end) = (map.start - start, map.end);
    for (nth, line) in text[map.end..].split_inclusive('\n').enumerate() {
        let words = line.trim_start();
        if nth > 0 && !words.is_empty() && line.len() - words.len() < indent.max(1) {
            break;
        }
        end += line.len();
    }
    start..end
}
