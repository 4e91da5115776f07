//! Reads the stories in a page that Twine 2 published or archived.

use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use storydeck_engine::Span;

use super::story::{Format, Passage, Slice, Story, Written};
use crate::Source;

/// No character reference has a longer name.
const LONGEST_REFERENCE: usize = 40;

/// Each story in the page, and where its element begins.
pub(super) fn read(file: Source<'_>) -> Vec<(Story, Span)> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    // The page's own scripts mention the elements that are looked for.
    emitter.naively_switch_states(true);
    let mut stories: Vec<(Story, Span)> = Vec::new();
    let (mut start, mut open) = (None, None::<StartTag<usize>>);
    for token in Tokenizer::new_with_emitter(file.text, emitter).flatten() {
        match token {
            Token::StartTag(tag) if &**tag.name == b"tw-storydata" => {
                let span = place(file, &tag, "name");
                let version = attribute(&tag, "format-version").unwrap_or_default();
                let format = attribute(&tag, "format").map(|name| Format {
                    name,
                    version,
                    span: place(file, &tag, "format"),
                });
                start = attribute(&tag, "startnode");
                stories.push((
                    Story { title: attribute(&tag, "name"), format, ..Story::default() },
                    span,
                ));
            }
            Token::StartTag(tag) if open.is_none() && is_read(&tag) => open = Some(tag),
            Token::EndTag(end) => {
                let Some(tag) = open.take_if(|tag| tag.name == end.name) else { continue };
                let Some((story, _)) = stories.last_mut() else { continue };
                let content = within(file, tag.span.end..end.span.start);
                if &**tag.name == b"script" {
                    story.scripts.push(Slice::of(file, content));
                    continue;
                }
                let passage = passage(file, &tag, content);
                if start.is_some() && attribute(&tag, "pid") == start {
                    story.start = Some((passage.title.clone(), passage.span));
                }
                match () {
                    _ if passage.has_tag("script") => story.scripts.push(passage.text),
                    _ if passage.has_tag("stylesheet") => {}
                    _ => story.passages.push(passage),
                }
            }
            _ => {}
        }
    }
    // A page that was cut short must not pass for a shorter story.
    if open.is_some()
        || !file.text.contains("</tw-storydata") && !file.text.contains("</TW-STORYDATA")
    {
        stories.pop();
    }
    stories
}

fn is_read(tag: &StartTag<usize>) -> bool {
    &**tag.name == b"tw-passagedata"
        || &**tag.name == b"script"
            && attribute(tag, "type").as_deref() == Some("text/twine-javascript")
}

fn passage(file: Source<'_>, tag: &StartTag<usize>, content: Range<usize>) -> Passage {
    let all = place(file, tag, "tags");
    let written = &file.text[all.start as usize..all.end as usize];
    let tags = attribute(tag, "tags").unwrap_or_default();
    let tags = tags.split_whitespace().map(|tag| {
        let start = written.find(tag).map(|at| all.start as usize + at);
        (tag.to_owned(), start.map_or(all, |at| Span::new(file.number, at..at + tag.len())))
    });
    // SugarCube decodes a name a second time.
    let title = attribute(tag, "name").unwrap_or_default();
    Passage {
        title: unescaped(&title, Written::new(0, 0), 0).text().into(),
        span: place(file, tag, "name"),
        tags: tags.collect(),
        text: unescaped(
            &file.text[content.clone()],
            Written::new(file.number, content.start),
            content.start,
        )
        .trim(),
    }
}

fn attribute(tag: &StartTag<usize>, name: &str) -> Option<String> {
    let value = tag.attributes.get(name.as_bytes())?;
    Some(String::from_utf8_lossy(&value.value).into_owned()).filter(|it| !it.is_empty())
}

/// Where an attribute is written, or else its tag.
fn place(file: Source<'_>, tag: &StartTag<usize>, name: &str) -> Span {
    let span = tag.attributes.get(name.as_bytes()).map_or(tag.span, |it| it.span);
    Span::new(file.number, within(file, span.start..span.end))
}

fn within(file: Source<'_>, bytes: Range<usize>) -> Range<usize> {
    let start = file.text.floor_char_boundary(bytes.start);
    start..file.text.floor_char_boundary(bytes.end).max(start)
}

/// `text`, which begins at byte `at`, with its character references decoded.
fn unescaped(mut text: &str, mut written: Written, mut at: usize) -> Slice {
    while let Some(start) = text.find('&') {
        let is_in_name = |letter: &u8| letter.is_ascii_alphanumeric() || *letter == b'#';
        let name = text.bytes().skip(start + 1).take(LONGEST_REFERENCE).take_while(is_in_name);
        let end = start + 1 + name.count();
        let end = end + usize::from(text[end..].starts_with(';'));
        written.push(&text[..start], at);
        written.push(&reference(&text[start..end]), at + start);
        (text, at) = (&text[end..], at + end);
    }
    written.push(text, at);
    written.finish()
}

fn reference(written: &str) -> String {
    let tokens = Tokenizer::new(written).flatten();
    let text = |token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text.value).into_owned()),
        _ => None,
    };
    tokens.filter_map(text).collect()
}
