//! Parses a macro's arguments, and link markup.

use std::rc::Rc;

use super::Link;
use crate::js::Dialect;
use crate::twine::story::{Code, Slice};

/// Quotes and links are given up on past this many bytes.
const LONGEST: usize = 10_000;

pub(in crate::twine) struct Argument {
    pub(in crate::twine) written: Slice,
    pub(in crate::twine) given: Given,
}

pub(in crate::twine) enum Given {
    /// A bare word, which is its own text.
    Word,
    Code(Rc<Code>),
    Link(Link),
}

pub(super) fn split(raw: &Slice) -> Vec<Argument> {
    let (mut rest, mut all) = (raw.trim(), Vec::new());
    while !rest.text().is_empty() {
        let text = rest.text();
        let (given, length) = if let Some(end) = past_quote(text, 0) {
            let code = if text.starts_with('`') { rest.cut(1..end - 1) } else { rest.cut(0..end) };
            (Given::Code(Code::expression(code)), end)
        } else if let Some((link, length)) = link(&rest) {
            (link.map_or(Given::Word, Given::Link), length)
        } else {
            let word = rest.cut(0..text.find(char::is_whitespace).unwrap_or(text.len()));
            let length = word.text().len();
            (
                if is_code(word.text()) {
                    Given::Code(Code::expression(word))
                } else {
                    Given::Word
                },
                length,
            )
        };
        all.push(Argument { written: rest.cut(0..length), given });
        rest = rest.onwards(length).trim();
    }
    all
}

fn is_code(word: &str) -> bool {
    let is_variable =
        word.strip_prefix(['$', '_']).is_some_and(|it| it.starts_with(char::is_alphabetic));
    is_variable
        || ["setup.", "setup[", "settings."].iter().any(|it| word.starts_with(it))
        || ["null", "undefined", "true", "false", "NaN"].contains(&word)
        || word.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Where the quoted text that opens at `start` ends. Only backticks span lines.
pub(super) fn past_quote(text: &str, start: usize) -> Option<usize> {
    let quote = *text.as_bytes().get(start).filter(|it| b"\"'`".contains(it))?;
    let mut bytes = text.bytes().enumerate().skip(start + 1).take(LONGEST);
    loop {
        match bytes.next()? {
            (_, b'\\') => drop(bytes.next()),
            (_, b'\n') if quote != b'`' => return None,
            (at, byte) if byte == quote => return Some(at + 1),
            _ => {}
        }
    }
}

/// The length of `[` or `[img`, if this begins a link or an image.
pub(super) fn link_opener(text: &str) -> Option<usize> {
    let after = text.strip_prefix('[')?;
    let image = after.strip_prefix(['<', '>']).unwrap_or(after).strip_prefix("img");
    let parts = image.unwrap_or(after);
    parts.starts_with('[').then_some(text.len() - parts.len())
}

/// The markup at the start of `text`, and its length. An image need not be a link.
pub(super) fn link(text: &Slice) -> Option<(Option<Link>, usize)> {
    let (opener, bytes) = (link_opener(text.text())?, text.text().as_bytes());
    let (mut at, mut parts) = (opener, Vec::new());
    let is_image = opener > 1;
    while bytes.get(at) == Some(&b'[') {
        let (start, mut depth) = (at + 1, 0);
        let is_script = parts.len() > usize::from(is_image);
        loop {
            match *bytes.get(at).filter(|_| at < LONGEST)? {
                b'\n' => return None,
                b'"' | b'\'' if is_script => {
                    at = past_quote(text.text(), at).map_or(at, |end| end - 1)
                }
                b'[' => depth += 1,
                b']' if depth == 1 => break,
                b']' => depth -= 1,
                _ => {}
            }
            at += 1;
        }
        parts.push(text.cut(start..at));
        at += 1;
    }
    (bytes.get(at) == Some(&b']')).then_some(())?;
    let mut parts = parts.into_iter().skip(is_image.into());
    let link = parts.next().map(|first| {
        let (label, target) = label_and_target(&first);
        let setter = parts.next().map(|it| Code::script(it, Dialect::SugarCube));
        Link {
            span: text.cut(0..at + 1).span(),
            label: label.trim(),
            target: target.trim(),
            setter,
        }
    });
    Some((link, at + 1))
}

/// The first of `|`, `->` and `<-` divides them.
fn label_and_target(both: &Slice) -> (Slice, Slice) {
    let marks = ["|", "->", "<-"].into_iter();
    match marks.filter_map(|mark| Some((both.text().find(mark)?, mark))).min() {
        Some((at, "<-")) => (both.onwards(at + 2), both.cut(0..at)),
        Some((at, mark)) => (both.cut(0..at), both.onwards(at + mark.len())),
        None => (both.clone(), both.clone()),
    }
}
