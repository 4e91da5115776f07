//! One small tree for YAML and JSON, in which every node knows where it was written.
//!
//! Scalars stay text, since what `007` or `no` means depends on where it stands.

mod json;
mod lists;
mod place;
mod plain;
#[cfg(test)]
mod tests;
mod yaml;
mod yaml_faults;

use std::borrow::Cow;
use std::ops::Range;

use storydeck_engine::internal::model::Step;
use storydeck_engine::{Diagnostic, Span};

use crate::Source;
pub(crate) use lists::Lists;
pub(crate) use place::Places;
pub(crate) use yaml::Allowance;
pub(crate) use yaml_faults::{CONDITION_HINT, in_quotes, quoting_hint};

/// A step inside a step takes a list and a map. Cloning, lowering and dropping all recurse.
const MAX_DEPTH: usize = 2 * Step::MAX_DEPTH + 20;

type Parsed<T> = Result<T, Box<Diagnostic>>;

/// What a file's name says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Yaml,
    Json,
    Sheet,
    Unknown,
}

/// The documents in a file, or the first fault in its syntax.
pub(crate) fn parse<'a>(
    source: Source<'a>,
    syntax: Syntax,
    aliases: &mut Allowance,
) -> Parsed<Vec<Node<'a>>> {
    parse_as(false, source, syntax, aliases).map(|(documents, _)| documents)
}

/// The same, but if `packs`, the items of each document's `cards` and `nodes` are given apart.
pub(crate) fn parse_as<'a>(
    packs: bool,
    source: Source<'a>,
    syntax: Syntax,
    aliases: &mut Allowance,
) -> Parsed<(Vec<Node<'a>>, Lists)> {
    if let Some(sheet) = source.sheet {
        return Ok((Vec::from_iter(sheet.document.clone()), Lists::default()));
    }
    documents(packs, source, syntax, aliases).map_err(|fault| leftover(source).unwrap_or(fault))
}

/// A line that another tool left behind, which explains a fault better than a parser can.
fn leftover(source: Source) -> Option<Box<Diagnostic>> {
    let kinds = [
        (
            "<<<<<<<",
            "a merge conflict was left in this file",
            "keep one of its two sides, and remove the three marker lines",
        ),
        (
            "```",
            "a Markdown code fence was left in this file",
            "remove the lines that begin with three backticks",
        ),
    ];
    kinds.into_iter().find_map(|(marker, message, hint)| {
        let begins_line = |at: &usize| *at == 0 || source.text[..*at].ends_with('\n');
        let at = source.text.match_indices(marker).map(|(at, _)| at).find(begins_line)?;
        let span = Span::new(source.number, at..at + marker.len());
        Some(Box::new(Diagnostic::error("syntax", span, message, hint)))
    })
}

fn documents<'a>(
    packs: bool,
    source: Source<'a>,
    syntax: Syntax,
    aliases: &mut Allowance,
) -> Parsed<(Vec<Node<'a>>, Lists)> {
    if syntax == Syntax::Json {
        return json::parse(source, packs);
    }
    // JSON under another name is read as JSON, which is several times quicker and leaner.
    let start = source.text.trim_start();
    let is_json = start.starts_with("//")
        || start.starts_with("/*")
        || start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    match is_json.then(|| json::parse(source, packs)) {
        Some(Ok(documents)) => Ok(documents),
        Some(Err(fault)) if syntax == Syntax::Unknown => {
            yaml::parse(source, packs, aliases).or(Err(fault))
        }
        _ => yaml::parse(source, packs, aliases),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node<'a> {
    start: u32,
    end: u32,
    pub(crate) shape: Shape<'a>,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape<'a> {
    /// A scalar that stands in the source just as it is, inside its quotes if it has any.
    Written(Style, &'a str),
    /// A scalar with escapes or folded lines.
    Decoded(Style, Box<str>),
    List(Box<[Node<'a>]>),
    Map(Box<[Entry<'a>]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    pub(crate) key: Node<'a>,
    pub(crate) value: Node<'a>,
}

/// How a scalar was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Without quotes. JSON's numbers, `true` and `false` are plain too.
    Plain,
    /// Without quotes, but marked `!!str`.
    Tagged,
    /// In YAML's single quotes.
    Single,
    /// In quotes, with backslash escapes.
    Escaped,
    /// After `|` or `>`.
    Block,
}

impl<'a> Node<'a> {
    pub(crate) fn new(bytes: Range<usize>, shape: Shape<'a>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32, shape }
    }

    /// A scalar that borrows from `source` if it can.
    fn scalar(source: &'a str, bytes: Range<usize>, style: Style, text: Cow<'_, str>) -> Self {
        let quote = style.quote_length();
        let shape = match source.get(bytes.start + quote..bytes.end.saturating_sub(quote)) {
            Some(written) if std::ptr::eq(written, &*text) || written == text => {
                Shape::Written(style, written)
            }
            _ => Shape::Decoded(style, text.into()),
        };
        Self::new(bytes, shape)
    }

    /// A copy that owns its text, and stands `by` bytes further on.
    pub(crate) fn moved(&self, by: usize) -> Node<'static> {
        let entry = |it: &Entry| Entry { key: it.key.moved(by), value: it.value.moved(by) };
        let shape = match &self.shape {
            Shape::Written(style, text) => Shape::Decoded(*style, (*text).into()),
            Shape::Decoded(style, text) => Shape::Decoded(*style, text.clone()),
            Shape::List(items) => Shape::List(items.iter().map(|item| item.moved(by)).collect()),
            Shape::Map(entries) => Shape::Map(entries.iter().map(entry).collect()),
        };
        Node::new(self.start as usize + by..self.end as usize + by, shape)
    }

    pub(crate) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The style and text of a scalar.
    pub(crate) fn styled(&self) -> Option<(Style, &str)> {
        match &self.shape {
            Shape::Written(style, text) => Some((*style, text)),
            Shape::Decoded(style, text) => Some((*style, text)),
            Shape::List(_) | Shape::Map(_) => None,
        }
    }

    /// The text of a scalar.
    pub(crate) fn text(&self) -> Option<&str> {
        self.styled().map(|(_, text)| text)
    }

    /// The text of a scalar that has no quotes.
    pub(crate) fn plain(&self) -> Option<&str> {
        self.styled().filter(|&(style, _)| style == Style::Plain).map(|(_, text)| text)
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.plain(), Some("" | "~" | "null" | "Null" | "NULL"))
    }

    /// The items of a list, or else the node alone.
    pub(crate) fn one_or_more(&self) -> &[Self] {
        match &self.shape {
            Shape::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

impl Style {
    fn quote_length(self) -> usize {
        usize::from(matches!(self, Self::Single | Self::Escaped))
    }
}

/// Moves the keys and values from `first` on into a map of just the right size.
fn take_entries<'a>(nodes: &mut Vec<Node<'a>>, first: usize) -> Vec<Entry<'a>> {
    let mut entries = Vec::with_capacity((nodes.len() - first) / 2);
    let mut nodes = nodes.drain(first..);
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        entries.push(Entry { key, value });
    }
    entries
}

fn too_deep(span: Span) -> Box<Diagnostic> {
    let message = "this is nested too deeply";
    let hint = "move the inner part to a card of its own, and lead there with `next`";
    Box::new(Diagnostic::error("limit", span, message, hint))
}
