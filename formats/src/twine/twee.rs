//! Reads Twee 3, as Tweego does.

use std::ops::Range;

use serde_json::Value;
use storydeck_engine::{Diagnostic, Span};

use super::story::{Format, Passage, Slice, Story};
use crate::Source;

const HEADER: &str = "write it as `:: Name [tag tag] {\"position\":\"1,1\"}`, with a backslash \
                      before any bracket or brace in a name";

/// Adds the passages of one file.
pub(super) fn read(file: Source<'_>, story: &mut Story, faults: &mut Vec<Diagnostic>) {
    let starts = headers(file.text);
    for (nth, &start) in starts.iter().enumerate() {
        let end = starts.get(nth + 1).copied().unwrap_or(file.text.len());
        let body = file.text[start..end].find('\n').map_or(end, |at| start + at);
        let text = Slice::of(file, body..end).trim();
        match header(file, start + 2..body, text, faults) {
            Ok(passage) => add(passage, story, faults),
            Err(message) => {
                let span = Span::new(file.number, start..body);
                faults.push(Diagnostic::error("syntax", span, message, HEADER));
            }
        }
    }
}

/// Where each header begins.
fn headers(text: &str) -> Vec<usize> {
    let marks = text.match_indices("::").map(|(at, _)| at);
    marks.filter(|&at| at == 0 || text[..at].ends_with('\n')).collect()
}

fn add(passage: Passage, story: &mut Story, faults: &mut Vec<Diagnostic>) {
    match &*passage.title {
        "StoryTitle" => story.title = Some(passage.text.text().into()),
        "StoryData" => data(&passage, story, faults),
        _ if passage.has_tag("Twine.private") || passage.has_tag("stylesheet") => {}
        _ if passage.has_tag("script") => story.scripts.push(passage.text),
        _ => story.passages.push(passage),
    }
}

fn data(passage: &Passage, story: &mut Story, faults: &mut Vec<Diagnostic>) {
    let text = &passage.text;
    let data = match serde_json::from_str::<Value>(text.text()) {
        Ok(data) => data,
        Err(error) => {
            let message = format!("`StoryData` is not JSON, so it is passed over: {error}");
            let hint = "mend it, or the story's `start` and `format` are not known";
            return faults.push(Diagnostic::warning("syntax", passage.span, message, hint));
        }
    };
    let field = |key: &str| {
        let value = data.get(key)?.as_str().filter(|it| !it.is_empty())?;
        let at = text.text().find(&format!("\"{key}\""));
        Some((
            value.to_owned(),
            at.map_or(passage.span, |at| text.cut(at..at + key.len() + 2).span()),
        ))
    };
    story.start = field("start");
    let version = field("format-version").unwrap_or_default().0;
    story.format = field("format").map(|(name, span)| Format { name, version, span });
}

/// The passage whose header, after its colons, is these bytes.
fn header(
    file: Source<'_>,
    bytes: Range<usize>,
    text: Slice,
    faults: &mut Vec<Diagnostic>,
) -> Result<Passage, &'static str> {
    let line = Slice::of(file, bytes).trim();
    let (title, length) = unescape(line.text(), |letter| "[]{}".contains(letter));
    if title.trim().is_empty() {
        return Err("this passage has no name");
    }
    let span = line.cut(0..length).trim().span();
    let (mut rest, mut tags) = (line.onwards(length), Vec::new());
    if rest.text().starts_with('[') {
        rest = rest.onwards(1).trim();
        while !rest.text().starts_with(']') {
            let (tag, length) =
                unescape(rest.text(), |it| it.is_whitespace() || "[]{}".contains(it));
            if length == 0 {
                return Err("the tags of this passage have no closing `]`");
            }
            tags.extend(
                tag.split_whitespace().map(|it| (it.to_owned(), rest.cut(0..length).span())),
            );
            rest = rest.onwards(length).trim();
        }
        rest = rest.onwards(1).trim();
    }
    match rest.text() {
        "" => {}
        metadata if metadata.starts_with('{') && metadata.ends_with('}') => {
            if serde_json::from_str::<Value>(metadata).is_err() {
                let message = "this metadata is not JSON, so it is passed over";
                faults.push(Diagnostic::warning("syntax", rest.span(), message, HEADER));
            }
        }
        _ => return Err("this header has something other than a name, then tags, then metadata"),
    }
    Ok(Passage { title: title.trim().into(), span, tags, text })
}

/// The text up to the first unescaped letter that `ends` it, and the bytes that it took.
fn unescape(text: &str, ends: impl Fn(char) -> bool) -> (String, usize) {
    let (mut plain, mut letters) = (String::new(), text.char_indices());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => plain.push(letters.next().map_or('\\', |(_, escaped)| escaped)),
            _ if ends(letter) => return (plain, at),
            _ => plain.push(letter),
        }
    }
    (plain, text.len())
}
