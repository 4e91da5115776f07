//! Writes YAML as a writer would: short things on one line, and prose in folded blocks.

use std::fmt::Write;

use super::value::{Entries, Value};

const WIDTH: usize = 110;

pub(super) fn file(sections: &Entries) -> String {
    let (mut file, mut keys) = (String::new(), Vec::new());
    for (key, value) in sections {
        if keys.contains(&key) {
            file += "---\n";
            keys.clear();
        }
        keys.push(key);
        entry(&mut file, key, value, 0);
        file.push('\n');
    }
    file.pop();
    file
}

/// A map, with a line or more for each key.
pub(super) fn block(entries: &Entries) -> String {
    let mut text = String::new();
    // With no indent they would be spread out like a deck's own keys, so one is given and taken back.
    entries.iter().for_each(|(key, value)| entry(&mut text, key, value, 1));
    text.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}

/// A value on one line.
pub(super) fn flow(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Plain(text) if is_plain(text) && !text.contains([',', '[', ']', '{', '}']) => {
            text.clone()
        }
        Value::Plain(text) | Value::Quoted(text) => quoted(text),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Value::Map(entries) => {
            let entry = |(key, value): &(String, Value)| format!("{}: {}", name(key), flow(value));
            format!("{{{}}}", Vec::from_iter(entries.iter().map(entry)).join(", "))
        }
    }
}

fn name(key: &str) -> String {
    if key == "<<" { quoted(key) } else { flow(&Value::words(key)) }
}

fn entry(out: &mut String, key: &str, value: &Value, indent: usize) {
    let key = name(key);
    let _ = write!(out, "{:indent$}{key}:", "");
    let room = WIDTH.saturating_sub(indent + key.len() + 2);
    // The deck's own lists and maps are spread out, however short.
    if !(indent == 0 && is_full(value)) && one_line(out, value, room, indent + 2) {
        return;
    }
    out.push('\n');
    spread(out, value, indent + 2);
}

fn is_full(value: &Value) -> bool {
    matches!(value, Value::List(it) if !it.is_empty())
        || matches!(value, Value::Map(it) if !it.is_empty())
}

/// Writes a scalar, or a list or map that fits, after a key or a dash.
fn one_line(out: &mut String, value: &Value, room: usize, indent: usize) -> bool {
    let line = match value {
        Value::Plain(text) if text.len() <= room && is_plain(text) => text.clone(),
        Value::Plain(text) | Value::Quoted(text)
            if (text.len() > room || text.contains('\n')) && is_prose(text) =>
        {
            prose(out, text, indent);
            return true;
        }
        _ if is_full(value) && !is_small(value, &mut room.clone(), 0) => return false,
        _ => flow(value),
    };
    let fits = !is_full(value) || line.len() <= room;
    if fits {
        let _ = writeln!(out, " {line}");
    }
    fits
}

/// Looks no further than `room`, so that a deep tree is not measured again at every level.
fn is_small(value: &Value, room: &mut usize, depth: usize) -> bool {
    let own = value.as_text().map_or(2, str::len);
    room.checked_sub(own).map(|left| *room = left).is_some()
        && match value {
            Value::List(items) => depth < 2 && items.iter().all(|it| is_small(it, room, depth + 1)),
            Value::Map(entries) => {
                depth < 2 && entries.iter().all(|it| is_small(&it.1, room, depth + 1))
            }
            _ => true,
        }
}

fn spread(out: &mut String, value: &Value, indent: usize) {
    match value {
        Value::Map(entries) => {
            entries.iter().for_each(|(key, value)| entry(out, key, value, indent))
        }
        Value::List(items) => {
            let mut is_after_long = false;
            for item in items {
                let mut lines = format!("{:indent$}-", "");
                let is_short =
                    one_line(&mut lines, item, WIDTH.saturating_sub(indent + 2), indent + 2);
                if !is_short {
                    lines.clear();
                    spread(&mut lines, item, indent + 2);
                    lines.replace_range(indent..=indent, "-");
                }
                // Cards stand apart.
                if indent == 2 && !out.ends_with(":\n") && (is_after_long || !is_short) {
                    out.push('\n');
                }
                is_after_long = !is_short;
                *out += &lines;
            }
        }
        _ => {}
    }
}

/// Whether a block keeps this text just as it is.
fn is_prose(text: &str) -> bool {
    text.trim() == text
        && text.contains([' ', '\n'])
        && text.chars().all(|c| c == '\n' || is_tame(c))
        && text.lines().all(|line| line.trim_end() == line)
}

fn prose(out: &mut String, text: &str, indent: usize) {
    if text.contains('\n') || text.contains("  ") {
        *out += " |-\n";
        for line in text.lines() {
            let _ = writeln!(out, "{:1$}{line}", "", if line.is_empty() { 0 } else { indent });
        }
        return;
    }
    *out += " >-";
    let mut used = WIDTH;
    for word in text.split(' ') {
        let length = word.chars().count();
        if used + length >= WIDTH {
            let _ = write!(out, "\n{:indent$}{word}", "");
            used = indent + length;
        } else {
            let _ = write!(out, " {word}");
            used += 1 + length;
        }
    }
    out.push('\n');
}

/// Whether a character can stand for itself in a file.
pub(super) fn is_tame(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn is_plain(text: &str) -> bool {
    let first = text.strip_prefix(['-', '+', '−', '–']).unwrap_or(text);
    (first.starts_with(|c: char| c.is_alphanumeric() || "_(.".contains(c))
        && !text.starts_with("..."))
        && text.trim() == text
        && text.chars().all(is_tame)
        && !text.contains([':', '#'])
        || text.contains("(#") && is_plain(&text.replace("(#", "("))
}

fn quoted(text: &str) -> String {
    if text.contains(['"', '\\']) && !text.contains('\'') && text.chars().all(is_tame) {
        return format!("'{text}'");
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted += "\\n",
            _ if is_tame(c) => quoted.push(c),
            _ => drop(write!(quoted, "\\u{:04x}", u32::from(c))),
        }
    }
    quoted + "\""
}
