//! Builds the tree from YAML, with aliases and `<<` expanded.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Tag};
use storydeck_engine::{Diagnostic, Span};

use super::lists::{Lists, Packed, holds_cards};
use super::{Entry, MAX_DEPTH, Node, Parsed, Shape, Style, take_entries, too_deep, yaml_faults};
use crate::Source;

/// The bytes from which a file is worth copying, to spare the parser.
const LARGE: usize = 100_000;

pub(super) fn parse<'a>(
    source: Source<'a>,
    packs: bool,
    aliases: &mut Allowance,
) -> Parsed<(Vec<Node<'a>>, Lists)> {
    let mut builder = Builder {
        source,
        aliases,
        nodes: Vec::new(),
        open: Vec::new(),
        anchors: FxHashMap::default(),
        packs,
        packed: None,
        lists: Lists::default(),
    };
    let (text, added) = with_marked_start(source.text);
    let mut cursor = Cursor::new(&text);
    let mut byte = |marker| match cursor.byte(marker) {
        at if at > added.start => at.max(added.end) - added.len(),
        at => at,
    };
    for event in Parser::new_from_str(&text) {
        match event {
            Ok((event, span)) => builder.take(event, byte(span.start)..byte(span.end))?,
            Err(error) => {
                let at = byte(*error.marker());
                return Err(yaml_faults::explain(source, at, error.info()));
            }
        }
    }
    Ok((builder.nodes, builder.lists))
}

/// A `{` that begins a line might be a key, so the parser holds back all that follows until it is
/// closed, at fifty times its size. After `--- ` it can be none. Gives the bytes that were added.
fn with_marked_start(text: &str) -> (Cow<'_, str>, Range<usize>) {
    let is_layout = |line: &&str| line.trim_ascii() == "---" || is_blank(line);
    let at = text.split_inclusive('\n').take_while(is_layout).map(str::len).sum();
    let (head, rest) = text.split_at(at);
    if text.len() < LARGE || !rest.trim_start_matches(' ').starts_with('{') {
        return (text.into(), 0..0);
    }
    // After a `---` of the writer's own this makes an empty document, which means nothing.
    ([head, "--- ", rest].concat().into(), at..at + 4)
}

fn is_blank(line: &str) -> bool {
    matches!(line.trim_ascii_start().as_bytes(), [] | [b'#', ..])
}

/// How much more a deck's anchors and aliases may copy. A node counts as one, and so do four
/// bytes of text.
pub(crate) struct Allowance(usize);

impl Allowance {
    pub(crate) fn of(nodes: usize) -> Self {
        Self(nodes)
    }

    /// Enough for every card to merge a template, but not for aliases that multiply each other.
    pub(crate) fn for_bytes(bytes: usize) -> Self {
        Self(bytes.saturating_mul(4).saturating_add(2_000_000).min(50_000_000))
    }
}

struct Builder<'a, 'b> {
    source: Source<'a>,
    aliases: &'b mut Allowance,
    /// The finished documents, then the items so far of every list and map that is still open.
    nodes: Vec<Node<'a>>,
    open: Vec<Open>,
    anchors: FxHashMap<usize, Node<'a>>,
    packs: bool,
    /// The items so far of the second that is open, if that is a list of cards.
    packed: Option<Packed>,
    lists: Lists,
}

struct Open {
    start: usize,
    /// The position of its first item among the builder's nodes.
    first: usize,
    anchor: usize,
    is_map: bool,
}

impl<'a> Builder<'a, '_> {
    fn take(&mut self, event: Event<'_>, bytes: Range<usize>) -> Parsed<()> {
        let is_map = matches!(event, Event::MappingStart(..));
        match event {
            Event::Scalar(text, style, anchor, tag) => {
                let is_text = self.is_text(tag.as_deref(), &bytes)?;
                let node = self.scalar(text, style, is_text, bytes);
                self.push(node, anchor)
            }
            Event::SequenceStart(anchor, tag) | Event::MappingStart(anchor, tag) => {
                self.is_text(tag.as_deref(), &bytes)?;
                if self.open.len() >= MAX_DEPTH {
                    return Err(too_deep(self.span(bytes)));
                }
                if !is_map && anchor == 0 && self.is_at_cards() {
                    self.packed = Some(Packed::default());
                }
                self.open.push(Open {
                    start: bytes.start,
                    first: self.nodes.len(),
                    anchor,
                    is_map,
                });
                Ok(())
            }
            Event::SequenceEnd => self.close(false, bytes),
            Event::MappingEnd => self.close(true, bytes),
            Event::Alias(anchor) => {
                let span = self.span(bytes);
                let node = self.anchors.get(&anchor).ok_or_else(|| {
                    let message = "this alias stands inside the very thing that it copies";
                    Diagnostic::error("syntax", span, message, "to go round again, use `next`")
                })?;
                charge(node, self.open.len(), self.aliases, span)?;
                self.push(node.clone(), 0)
            }
            _ => Ok(()),
        }
    }

    /// Whether what comes next is a document's cards, and nothing can copy that document.
    fn is_at_cards(&self) -> bool {
        let [Open { first, anchor: 0, is_map: true, .. }] = self.open[..] else { return false };
        let is_value = (self.nodes.len() - first) % 2 == 1;
        self.packs && is_value && self.nodes.last().is_some_and(holds_cards)
    }

    fn scalar(
        &self,
        text: Cow<str>,
        style: ScalarStyle,
        is_text: bool,
        bytes: Range<usize>,
    ) -> Node<'a> {
        let source = self.source.text;
        let Range { start, end } = bytes;
        let (style, end) = match style {
            // An empty value is reported at whatever token lies nearest.
            ScalarStyle::Plain if text.is_empty() && !is_text => (Style::Plain, start),
            ScalarStyle::Plain if is_text => (Style::Tagged, end),
            ScalarStyle::Plain => (Style::Plain, end),
            ScalarStyle::SingleQuoted => {
                (Style::Single, start + quoted_length(&source[start..end]))
            }
            ScalarStyle::DoubleQuoted => {
                (Style::Escaped, start + quoted_length(&source[start..end]))
            }
            ScalarStyle::Literal | ScalarStyle::Folded => {
                (Style::Block, start + source[start..end].trim_end().len())
            }
        };
        Node::scalar(source, start..end, style, text)
    }

    /// Whether the tag is `!!str`. Left unchecked, `when: !met` would be a tag and no condition.
    fn is_text(&self, tag: Option<&Tag>, bytes: &Range<usize>) -> Parsed<bool> {
        match tag {
            None => Ok(false),
            Some(tag) if tag.is_yaml_core_schema() => Ok(tag.suffix == "str"),
            Some(_) => Err(yaml_faults::tag(self.source, bytes.start)),
        }
    }

    fn close(&mut self, is_map: bool, bytes: Range<usize>) -> Parsed<()> {
        let Some(Open { start, first, anchor, .. }) = self.open.pop() else {
            return Ok(());
        };
        let packed = if self.open.len() == 1 { self.packed.take() } else { None };
        let end = if self.source.text[bytes.clone()].starts_with([']', '}']) {
            bytes.start + 1
        } else {
            // A block's end is reported at the next token, which may be many lines further on.
            let last = self.nodes[first..].last().map(|last| last.bytes().end);
            last.or(packed.as_ref().and_then(|it| it.end)).unwrap_or(start).max(start)
        };
        if let Some(packed) = packed {
            self.lists.insert(start, packed);
        }
        let shape = if is_map {
            let entries = take_entries(&mut self.nodes, first);
            Shape::Map(self.merged(entries)?.into())
        } else {
            Shape::List(self.nodes.drain(first..).collect())
        };
        self.push(Node::new(start..end, shape), anchor)
    }

    /// A map's own keys win over merged ones, and earlier merges over later.
    fn merged(&self, entries: Vec<Entry<'a>>) -> Parsed<Vec<Entry<'a>>> {
        let is_merge = |entry: &Entry| entry.key.plain() == Some("<<");
        if !entries.iter().any(is_merge) {
            return Ok(entries);
        }
        let own = entries.iter().filter(|entry| !is_merge(entry));
        let mut taken: FxHashSet<_> = own.map(|entry| entry.key.text().map(String::from)).collect();
        let mut merged = Vec::new();
        for entry in entries {
            if !is_merge(&entry) {
                merged.push(entry);
                continue;
            }
            let maps = match entry.value.shape {
                Shape::List(items) => items.into_vec(),
                _ => vec![entry.value],
            };
            for map in maps {
                let Shape::Map(more) = map.shape else {
                    let span = self.span(entry.key.bytes());
                    let hint = "mark the keys to copy with `&name`, and write `<<: *name`";
                    return Err(
                        Diagnostic::error("syntax", span, "`<<` can only copy keys", hint).into()
                    );
                };
                merged.extend(
                    more.into_iter().filter(|new| taken.insert(new.key.text().map(String::from))),
                );
            }
        }
        Ok(merged)
    }

    fn push(&mut self, node: Node<'a>, anchor: usize) -> Parsed<()> {
        if anchor != 0 {
            let span = self.span(node.bytes());
            charge(&node, 0, self.aliases, span)?;
            self.anchors.insert(anchor, node.clone());
        }
        match &mut self.packed {
            Some(packed) if self.open.len() == 2 => packed.push(&node),
            _ => self.nodes.push(node),
        }
        Ok(())
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.source.number, bytes)
    }
}

/// Pays for a copy of `node` that will stand `depth` deep.
fn charge(node: &Node, depth: usize, allowance: &mut Allowance, span: Span) -> Parsed<()> {
    if depth > MAX_DEPTH {
        return Err(too_deep(span));
    }
    let cost = 1 + node.text().map_or(0, |_| node.bytes().len() / 4);
    allowance.0 = allowance.0.checked_sub(cost).ok_or_else(|| {
        let hint = "put what they share on one card, and lead there with `next`";
        Diagnostic::error("limit", span, "aliases make this deck too large", hint)
    })?;
    let mut inner = |node| charge(node, depth + 1, allowance, span);
    match &node.shape {
        Shape::List(items) => items.iter().try_for_each(inner),
        Shape::Map(entries) => {
            entries.iter().flat_map(|entry| [&entry.key, &entry.value]).try_for_each(&mut inner)
        }
        Shape::Written(..) | Shape::Decoded(..) => Ok(()),
    }
}

/// The length of the quotation that `text` begins with. The parser's own span runs on over any
/// comment after it.
fn quoted_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while at < bytes.len() {
        match (bytes[0], bytes[at], bytes.get(at + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => at += 2,
            (quote, byte, _) if byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    text.len()
}

/// Turns the parser's counts of characters into bytes. They come nearly in order, so each is
/// found by a short walk from the one before.
struct Cursor<'a> {
    text: &'a str,
    is_ascii: bool,
    chars: usize,
    bytes: usize,
}

impl<'a> Cursor<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, is_ascii: text.is_ascii(), chars: 0, bytes: 0 }
    }

    fn byte(&mut self, marker: Marker) -> usize {
        if self.is_ascii {
            return marker.index().min(self.text.len());
        }
        while self.chars < marker.index() && self.bytes < self.text.len() {
            self.bytes = self.text.ceil_char_boundary(self.bytes + 1);
            self.chars += 1;
        }
        while self.chars > marker.index() {
            self.bytes = self.text.floor_char_boundary(self.bytes - 1);
            self.chars -= 1;
        }
        self.bytes
    }
}
