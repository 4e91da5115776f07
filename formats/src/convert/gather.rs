//! Joins a deck's files into one list of keys, as loading them does.

use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use super::value::{Entries, Value};
use crate::tree::{self, Allowance, Node, Shape, Syntax};
use crate::{Source, Sources, files};

/// Each key once, but for `cards` and `nodes` where they take turns. `to` is the new file.
pub(super) fn sections(
    sources: &Sources,
    files: Range<usize>,
    to: &Path,
    notes: &mut Vec<String>,
) -> Entries {
    let mut sections = Entries::new();
    let (mut comments, mut has_sheet) = (0, false);
    for file in sources.iter().take(files.end).skip(files.start) {
        let syntax = files::syntax(file.path);
        let documents =
            tree::parse(file, syntax, &mut Allowance::for_bytes(usize::MAX)).unwrap_or_default();
        match syntax {
            Syntax::Sheet => has_sheet = true,
            _ => comments += count_comments(file, &documents),
        }
        for document in &documents {
            let Value::Map(entries) = Value::of(document, "") else { continue };
            if syntax == Syntax::Json && entries.iter().any(|(key, _)| key == "storydeck") {
                continue;
            }
            for (key, mut value) in entries {
                let key = key.to_ascii_lowercase();
                if key == "languages" {
                    move_translations(&mut value, file.path, to, notes);
                }
                if key != "$schema" && value != Value::Null {
                    add(&mut sections, key, value);
                }
            }
        }
    }
    match comments {
        0 => {}
        1 => notes.push("1 comment is not carried over".into()),
        _ => notes.push(format!("{comments} lines of comment are not carried over")),
    }
    if has_sheet {
        notes.push("of a spreadsheet only what the deck reads is carried over: no formula, formatting or remark".into());
    }
    sections
}

fn add(sections: &mut Entries, key: String, value: Value) {
    let is_cards = |key: &str| matches!(key, "cards" | "nodes");
    let last = sections.iter_mut().rfind(|(it, _)| *it == key || is_cards(it) && is_cards(&key));
    match last.filter(|(it, _)| *it == key) {
        Some((_, old)) if matches!(&*key, "each_turn" | "world" | "world_start") => {
            let listed = |value| if let Value::List(items) = value { items } else { vec![value] };
            *old = Value::List(
                [std::mem::replace(old, Value::Null), value].into_iter().flat_map(listed).collect(),
            );
        }
        Some((_, old)) => merge(old, value, key == "languages"),
        None => sections.push((key, value)),
    }
}

/// The deck has loaded, so two files differ on no setting, and share no name.
fn merge(old: &mut Value, new: Value, shares_keys: bool) {
    match (old, new) {
        (Value::List(old), Value::List(new)) => old.extend(new),
        (Value::Map(old), Value::Map(new)) if !shares_keys => old.extend(new),
        (Value::Map(old), Value::Map(new)) => {
            for (key, value) in new {
                match old.iter_mut().find(|it| it.0.eq_ignore_ascii_case(&key)) {
                    Some((_, old)) => merge(old, value, false),
                    None => old.push((key, value)),
                }
            }
        }
        _ => {}
    }
}

/// A translation is named from the file that lists it.
fn move_translations(languages: &mut Value, from: &Path, to: &Path, notes: &mut Vec<String>) {
    let Value::Map(entries) = languages else { return };
    let listed = entries.iter_mut().find(|it| it.0.eq_ignore_ascii_case("translations"));
    let Some((_, Value::Map(translations))) = listed else { return };
    let real = |path: &Path| std::fs::canonicalize(Path::new(".").join(path)).ok();
    for (_, file) in translations {
        let old = from.with_file_name(file.as_text().unwrap_or_default().replace('\\', "/"));
        if let Some((old, folder)) = real(&old).zip(to.parent().and_then(real)) {
            let shared =
                old.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
            let up = folder.components().skip(shared).map(|_| Component::ParentDir);
            let path: PathBuf = up.chain(old.components().skip(shared)).collect();
            *file = Value::words(&path.to_string_lossy().replace('\\', "/"));
        }
    }
    notes.push("translations stay in their own files, to which the new deck points".into());
}

/// The lines that have a comment's mark outside any value.
fn count_comments(file: Source, documents: &[Node]) -> usize {
    fn scalars(node: &Node, found: &mut Vec<Range<usize>>) {
        match &node.shape {
            Shape::List(items) => items.iter().for_each(|item| scalars(item, found)),
            Shape::Map(entries) => {
                entries
                    .iter()
                    .flat_map(|it| [&it.key, &it.value])
                    .for_each(|it| scalars(it, found));
            }
            _ => found.push(node.bytes()),
        }
    }
    let mut found = Vec::new();
    documents.iter().for_each(|document| scalars(document, &mut found));
    found.sort_unstable_by_key(|bytes| bytes.start);
    found.push(file.text.len()..file.text.len());
    let mut behind = 0;
    let in_gap = |next: &Range<usize>| {
        let gap = file.text.get(behind..next.start).unwrap_or_default();
        behind = behind.max(next.end);
        gap.lines().filter(|line| ["#", "//", "/*"].iter().any(|mark| line.contains(mark))).count()
    };
    found.iter().map(in_gap).sum()
}
