//! A deck's lists of cards, kept as bytes between parsing and reading: a tenth the size of a tree.

use std::ops::Range;

use rustc_hash::FxHashMap;
use storydeck_engine::internal::wire::{Reader, Stored, Writer};

use super::{Entry, Node, Shape, Style, plain};

/// The items in one stream, which is freed once they have been read.
const PART: usize = 1024;

const STYLES: [Style; 5] =
    [Style::Plain, Style::Tagged, Style::Single, Style::Escaped, Style::Block];

/// The items of a file's lists of cards, by the byte at which each list begins. In the tree those
/// lists are empty.
pub(crate) type Lists = FxHashMap<usize, Packed>;

/// Whether the list under this key of a document is packed.
pub(super) fn holds_cards(key: &Node) -> bool {
    matches!(key.text(), Some("cards" | "nodes"))
}

/// The items of one list.
#[derive(Default)]
pub(crate) struct Packed {
    parts: Vec<Vec<u8>>,
    open: Writer,
    len: usize,
    /// Where the last item ends.
    pub(super) end: Option<usize>,
}

impl Packed {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn push(&mut self, item: &Node) {
        None::<usize>.put(&mut self.open);
        put(item, 0, &mut self.open);
        self.count(item.bytes().end);
    }

    /// Adds a map of [plain] JSON, which is quicker to parse again than to pack.
    pub(super) fn push_plain(&mut self, bytes: Range<usize>) {
        Some(bytes.start).put(&mut self.open);
        self.count(bytes.end);
    }

    fn count(&mut self, end: usize) {
        (self.len, self.end) = (self.len + 1, Some(end));
        if self.len.is_multiple_of(PART) {
            self.parts.push(std::mem::take(&mut self.open).finish());
        }
    }

    /// Visits the items, which were parsed from `source`.
    pub(crate) fn each<'a>(self, source: &'a str, mut visit: impl FnMut(Node<'a>)) {
        let (mut left, mut room) = (self.len, Vec::new());
        let mut next = |from: &mut Reader| match Stored::get(from)? {
            Some(start) => plain::tree(source, start, &mut room),
            None => get(source, 0, from),
        };
        for part in self.parts.into_iter().chain([self.open.finish()]) {
            let mut from = Reader::new(&part);
            for _ in 0..left.min(PART) {
                let item = from.as_mut().and_then(&mut next);
                visit(item.expect("an item reads back as it was packed"));
            }
            left = left.saturating_sub(PART);
        }
    }
}

/// A node's start is counted from `behind`, which lies just before it unless it came by an alias.
fn put(node: &Node, behind: u32, to: &mut Writer) {
    let Node { start, end, shape } = node;
    start.wrapping_sub(behind).put(to);
    end.wrapping_sub(*start).put(to);
    let mut behind = *start;
    let mut inner = |node: &Node, to: &mut Writer| {
        put(node, std::mem::replace(&mut behind, node.end), to);
    };
    match shape {
        Shape::Written(style, "") => to.number((*style as u64) << 3),
        Shape::Written(style, _) => to.number((*style as u64) << 3 | 1),
        Shape::Decoded(style, text) => {
            to.number((*style as u64) << 3 | 2);
            to.text(text);
        }
        Shape::List(items) => {
            to.number((items.len() as u64) << 3 | 3);
            items.iter().for_each(|item| inner(item, to));
        }
        Shape::Map(entries) => {
            to.number((entries.len() as u64) << 3 | 4);
            for Entry { key, value } in entries {
                inner(key, to);
                inner(value, to);
            }
        }
    }
}

fn get<'a>(source: &'a str, behind: u32, from: &mut Reader) -> Option<Node<'a>> {
    let start = behind.wrapping_add(u32::get(from)?);
    let (end, code) = (start.wrapping_add(u32::get(from)?), from.length()?);
    let mut behind = start;
    let mut inner = |from: &mut Reader| get(source, behind, from).inspect(|it| behind = it.end);
    let shape = match (code & 7, code >> 3) {
        (0, style) => Shape::Written(STYLES[style], ""),
        (1, style) => {
            let quote = STYLES[style].quote_length();
            Shape::Written(STYLES[style], &source[start as usize + quote..end as usize - quote])
        }
        (2, style) => Shape::Decoded(STYLES[style], from.text()?.into()),
        (3, count) => {
            let mut items = Vec::with_capacity(count);
            for _ in 0..count {
                items.push(inner(from)?);
            }
            Shape::List(items.into())
        }
        (_, count) => {
            let mut entries = Vec::with_capacity(count);
            for _ in 0..count {
                entries.push(Entry { key: inner(from)?, value: inner(from)? });
            }
            Shape::Map(entries.into())
        }
    };
    Some(Node { start, end, shape })
}
