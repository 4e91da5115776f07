//! Finds where a part of a scalar's text stands in the source.

use std::cell::OnceCell;
use std::ops::Range;

use storydeck_engine::Span;

use super::{Node, Shape, Style};
use crate::Source;

/// Turns bytes of one scalar's text into spans.
pub(crate) struct Places<'a> {
    source: Source<'a>,
    node: &'a Node<'a>,
    /// Rising pairs of a byte of the text and a byte of the source. Between pairs, both advance
    /// together. Built on first use, since plain words never ask.
    pairs: OnceCell<Vec<(usize, usize)>>,
}

impl<'a> Places<'a> {
    pub(crate) fn new(source: Source<'a>, node: &'a Node<'a>) -> Self {
        Self { source, node, pairs: OnceCell::new() }
    }

    pub(crate) fn span(&self, bytes: Range<usize>) -> Span {
        let whole = self.node.bytes();
        let bytes = match &self.node.shape {
            Shape::Written(style, _) => {
                let start = whole.start + style.quote_length();
                start + bytes.start..start + bytes.end
            }
            Shape::Decoded(style, text) => {
                let pairs = self.pairs.get_or_init(|| self.align(*style, text));
                let from =
                    |pair: usize, at: usize| (pairs[pair].1 + at - pairs[pair].0).min(whole.end);
                let last_at = |at: usize| pairs.partition_point(|pair| pair.0 <= at) - 1;
                let start = from(last_at(bytes.start), bytes.start);
                // An end belongs to the character before it, and not to what is skipped next.
                let first =
                    pairs.partition_point(|pair| pair.0 < bytes.end).min(last_at(bytes.end));
                start..from(first, bytes.end).max(start)
            }
            Shape::List(_) | Shape::Map(_) => whole,
        };
        Span::new(self.source.number, bytes)
    }

    /// Folding and indenting only ever change white space, so the other characters of the text
    /// and of the source answer to each other in order.
    fn align(&self, style: Style, text: &str) -> Vec<(usize, usize)> {
        let whole = self.node.bytes();
        let written = &self.source.text[..whole.end];
        let mut at = match style {
            Style::Block => {
                written[whole.start..].find('\n').map_or(whole.end, |n| whole.start + n)
            }
            _ => whole.start + style.quote_length(),
        };
        let mut pairs = vec![(0, at)];
        let mut note = |pair: (usize, usize)| {
            if pairs.last().is_none_or(|last| pair.0 - last.0 != pair.1 - last.1) {
                pairs.push(pair);
            }
        };
        for (index, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            while let Some((length, is_space)) =
                written.get(at..).and_then(|rest| unit(rest, style))
            {
                at += length;
                if !is_space {
                    note((index, at - length));
                    note((index + c.len_utf8(), at));
                    break;
                }
            }
        }
        pairs
    }
}

/// How many bytes spell the first character of `written`, and whether it is white space.
fn unit(written: &str, style: Style) -> Option<(usize, bool)> {
    let mut chars = written.chars();
    Some(match (style, chars.next()?) {
        (Style::Single, '\'') => (2, false),
        (Style::Escaped, '\\') => match chars.next()? {
            letter @ ('x' | 'u' | 'U') => {
                let length = match letter {
                    'x' => 4,
                    'u' => 6,
                    _ => 10,
                };
                match char::from_u32(u32::from_str_radix(written.get(2..length)?, 16).ok()?) {
                    Some(c) => (length, c.is_whitespace()),
                    // The first half of a surrogate pair.
                    None => (2 * length, false),
                }
            }
            c => (1 + c.len_utf8(), c.is_whitespace() || "tnvfrN_LP".contains(c)),
        },
        (_, c) => (c.len_utf8(), c.is_whitespace()),
    })
}
