//! Reads and writes gettext's PO files. A line's id is its `msgctxt`.
//!
//! An update must keep comments, previous sources and obsolete entries, and a fault needs its line.
//! The PO crates drop some of these, so the format is read here.

use std::fmt::Write;

use storydeck_engine::Span;

use super::catalog::{Catalog, Entry, Read, fault};
use super::{Line, Merged};
use crate::Source;
use crate::printable::printable;

const ESCAPES: [(char, char); 9] = [
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('"', '"'),
    ('\\', '\\'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('v', '\x0b'),
    ('f', '\x0c'),
];
const SHAPE: &str =
    "each entry is a `msgctxt \"…\"`, a `msgid \"…\"` and a `msgstr \"…\"`, in that order";
const QUOTES: &str = "put each line between quotes, and write `\\\"` for a quote within it";

/// The last keyword that was read.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Comments,
    Context,
    Source,
    Text,
}

#[derive(Default)]
struct Reader {
    catalog: Catalog,
    entry: Entry,
    stage: Stage,
    /// The `#|` lines at hand give the previous `msgid`.
    is_in_was: bool,
}

pub(super) fn read(file: Source<'_>) -> Read<Catalog> {
    let (mut reader, mut at) = (Reader::default(), 0);
    for line in file.text.split_inclusive('\n') {
        let end = at + line.trim_end().len();
        reader.line(line.trim(), &|rest: &str| Span::new(file.number, end - rest.len()..end))?;
        at += line.len();
    }
    reader.end_entry()?;
    Ok(reader.catalog)
}

impl Reader {
    /// `tail` gives the place of any end of the line.
    fn line(&mut self, line: &str, tail: &dyn Fn(&str) -> Span) -> Read<()> {
        let (obsolete, span) = (line.strip_prefix("#~"), tail(line));
        if let Some(previous) =
            obsolete.or(line.strip_prefix('#')).and_then(|it| it.strip_prefix('|'))
        {
            self.end_entry()?;
            let (keyword, string) = split(previous);
            self.is_in_was = keyword == "msgid" || keyword.is_empty() && self.is_in_was;
            if self.is_in_was {
                let was = self.entry.was.get_or_insert_default();
                unquote(string, tail(string), was, &mut Vec::new())?;
            }
            return Ok(());
        }
        if let Some(comment) = line.strip_prefix('#').filter(|_| obsolete.is_none()) {
            return self.comment(comment);
        }
        let (keyword, string) = split(obsolete.unwrap_or(line));
        match (keyword, self.stage) {
            ("", _) if string.is_empty() => return Ok(()),
            ("", Stage::Context | Stage::Source | Stage::Text) => {}
            ("msgid", Stage::Context) => self.stage = Stage::Source,
            ("msgstr", Stage::Source) => self.stage = Stage::Text,
            ("msgctxt" | "msgid", _) => {
                self.end_entry()?;
                self.stage = if keyword == "msgid" { Stage::Source } else { Stage::Context };
                self.entry.span = span;
            }
            ("msgid_plural", _) => {
                let hint = "choose the form in the text, as in `{if coin == 1: coin | coins}`";
                return fault(span, "a deck's lines have no plural forms", hint);
            }
            _ => return fault(span, "this is not what a PO file has here", SHAPE),
        }
        let Entry { id, source, text, places, .. } = &mut self.entry;
        match self.stage {
            Stage::Context => unquote(string, tail(string), id, &mut Vec::new()),
            Stage::Source => unquote(string, tail(string), source, &mut Vec::new()),
            _ => unquote(string, tail(string), text, places),
        }
    }

    fn comment(&mut self, comment: &str) -> Read<()> {
        if self.stage == Stage::Text {
            self.end_entry()?;
        }
        if let Some(flags) = comment.strip_prefix(',') {
            for flag in flags.split(',').map(str::trim).filter(|flag| !flag.is_empty()) {
                match flag {
                    "fuzzy" => self.entry.is_marked = true,
                    _ => self.entry.flags.push(flag.into()),
                }
            }
        } else if !comment.starts_with(['.', ':']) {
            let comment = comment.strip_prefix(' ').unwrap_or(comment);
            match self.entry.notes.first_mut() {
                Some(note) => *note += &format!("\n{comment}"),
                None => self.entry.notes.push(comment.into()),
            }
        }
        Ok(())
    }

    fn end_entry(&mut self) -> Read<()> {
        match std::mem::take(&mut self.stage) {
            Stage::Comments => {}
            Stage::Text if self.entry.id.is_empty() && self.entry.source.is_empty() => {
                self.catalog.header.get_or_insert(std::mem::take(&mut self.entry));
            }
            Stage::Text if self.entry.id.is_empty() => {
                let hint = "storydeck writes each line's id there: translate a file that it exported, with a tool that keeps contexts";
                return fault(self.entry.span, "this entry has no `msgctxt`", hint);
            }
            Stage::Text => self.catalog.entries.push(std::mem::take(&mut self.entry)),
            _ => return fault(self.entry.span, "this entry has no `msgstr`", SHAPE),
        }
        Ok(())
    }
}

/// A line's keyword, if any, and the rest of it.
fn split(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    let (keyword, rest) = line.split_at(line.find(['"', ' ', '\t']).unwrap_or(line.len()));
    (keyword, rest.trim_start())
}

/// Adds to `text` what the quoted string at `span` holds.
fn unquote(
    string: &str,
    span: Span,
    text: &mut String,
    places: &mut Vec<(usize, usize)>,
) -> Read<()> {
    let Some(mut rest) = string.strip_prefix('"') else {
        return fault(span, "a string in straight quotes belongs here", QUOTES);
    };
    loop {
        places.push((text.len(), span.end as usize - rest.len()));
        let Some(at) = rest.find(['"', '\\']) else {
            return fault(span, "this quote is never closed", QUOTES);
        };
        text.push_str(&rest[..at]);
        let start = span.end as usize - rest.len() + at;
        let here = |length| Span::new(span.source, start..start + length);
        let mut after = rest[at + 1..].chars();
        match (&rest[at..=at], after.next()) {
            ("\"", None) => return Ok(()),
            ("\"", _) => {
                return fault(here(1), "the line goes on after this closing quote", QUOTES);
            }
            (_, letter) => match ESCAPES.iter().find(|escape| Some(escape.0) == letter) {
                Some(&(_, meant)) => text.push(meant),
                None => {
                    let hint = "double it: in a PO file a plain brace is `\\\\{`";
                    return fault(here(1), "this backslash begins no escape", hint);
                }
            },
        }
        rest = after.as_str();
    }
}

/// `place` says where a line is written, and `about` fills the header of a new file.
pub(super) fn write(
    merged: &Merged<'_>,
    about: &[(&str, &str)],
    place: &dyn Fn(&Line) -> String,
) -> String {
    let mut file = String::new();
    entry(&mut file, &header(merged.catalog, about), "", "");
    for (line, translation) in &merged.lines {
        let speaker =
            line.speaker.iter().map(|speaker| format!("#. Speaker: {}\n", printable(speaker)));
        let told = format!("#. {}\n#: {}\n", printable(&line.context), printable(&place(line)));
        entry(&mut file, translation, &String::from_iter(speaker.chain([told])), "");
    }
    merged.left_over.iter().for_each(|left| entry(&mut file, left, "", "#~ "));
    file
}

/// The header as it was, but true of the encoding that is now written.
fn header(catalog: &Catalog, about: &[(&str, &str)]) -> Entry {
    let mut header = catalog.header.clone().unwrap_or_default();
    let mut fields: Vec<_> = header.text.lines().map(String::from).collect();
    let encoding = [
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
    ];
    for (name, value) in about.iter().chain(&encoding) {
        let field = format!("{name}: {}", printable(value));
        match fields.iter_mut().find(|it| it.split(':').next() == Some(name)) {
            Some(old) if *name == "Content-Type" || old.trim_end().ends_with(':') => *old = field,
            Some(_) => {}
            None => fields.push(field),
        }
    }
    header.text = fields.join("\n") + "\n";
    header
}

fn entry(file: &mut String, entry: &Entry, told: &str, prefix: &str) {
    if !file.is_empty() {
        file.push('\n');
    }
    for note in entry.notes.iter().filter(|it| !it.trim().is_empty()).flat_map(|it| it.lines()) {
        let _ = writeln!(file, "{}", format!("# {note}").trim_end());
    }
    file.push_str(told);
    let fuzzy = entry.is_marked.then_some("fuzzy");
    let flags: Vec<_> = fuzzy.into_iter().chain(entry.flags.iter().map(|it| &**it)).collect();
    if !flags.is_empty() {
        let _ = writeln!(file, "#, {}", flags.join(", "));
    }
    if let Some(was) = &entry.was {
        string(file, if prefix.is_empty() { "#| " } else { "#~| " }, "msgid", was);
    }
    if !entry.id.is_empty() {
        string(file, prefix, "msgctxt", &entry.id);
    }
    string(file, prefix, "msgid", &entry.source);
    string(file, prefix, "msgstr", &entry.text);
}

/// Only line breaks split a string, so that an edit changes one line of the file.
fn string(file: &mut String, prefix: &str, keyword: &str, text: &str) {
    let _ = write!(file, "{prefix}{keyword} \"");
    for line in text.split_inclusive('\n') {
        if text.contains('\n') {
            let _ = write!(file, "\"\n{prefix}\"");
        }
        for c in line.chars() {
            match ESCAPES.iter().find(|escape| escape.1 == c) {
                Some(&(letter, _)) => file.extend(['\\', letter]),
                None => file.push(c),
            }
        }
    }
    file.push_str("\"\n");
}
