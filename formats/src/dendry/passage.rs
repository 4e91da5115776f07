//! Text joined from several lines, which still knows where each byte was written.

use std::ops::Range;

use storydeck_engine::Span;
use storydeck_engine::internal::model::Name;

/// Pieces of one file, joined.
#[derive(Debug)]
pub(super) struct Passage {
    text: String,
    source: u32,
    /// Where each piece starts in `text`, and its bytes in the file.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Passage {
    pub(super) fn new(source: u32) -> Self {
        Self { text: String::new(), source, pieces: Vec::new() }
    }

    /// Adds `piece`, written at byte `at`. `joint` goes between it and any piece before.
    pub(super) fn push(&mut self, joint: char, piece: &str, at: usize) {
        if !self.pieces.is_empty() {
            self.text.push(joint);
        }
        self.pieces.push((self.text.len(), at..at + piece.len()));
        self.text.push_str(piece);
    }

    /// All of it, without the whitespace at either end.
    pub(super) fn all(&self) -> Stretch<'_> {
        Stretch { passage: self, start: 0, end: self.text.len() }.trim()
    }

    fn in_file(&self, at: usize) -> usize {
        let after = self.pieces.partition_point(|(start, _)| *start <= at);
        self.pieces[..after]
            .last()
            .map_or(0, |(start, bytes)| bytes.end.min(bytes.start + at - start))
    }
}

/// A part of a passage. Offsets count from its own start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch<'a> {
    passage: &'a Passage,
    start: usize,
    end: usize,
}

impl<'a> Stretch<'a> {
    pub(super) fn text(self) -> &'a str {
        &self.passage.text[self.start..self.end]
    }

    pub(super) fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(super) fn span(self) -> Span {
        let passage = self.passage;
        Span::new(passage.source, passage.in_file(self.start)..passage.in_file(self.end))
    }

    pub(super) fn name(self) -> Name {
        Name::new(self.text(), self.span())
    }

    pub(super) fn part(self, bytes: Range<usize>) -> Self {
        Self { start: self.start + bytes.start, end: self.start + bytes.end, ..self }
    }

    pub(super) fn before(self, at: usize) -> Self {
        Self { end: self.start + at, ..self }
    }

    pub(super) fn onwards(self, at: usize) -> Self {
        Self { start: self.start + at, ..self }
    }

    pub(super) fn trim(self) -> Self {
        let kept = self.before(self.text().trim_end().len());
        kept.onwards(kept.text().len() - kept.text().trim_start().len())
    }

    pub(super) fn strip_prefix(self, prefix: &str) -> Option<Self> {
        self.text().starts_with(prefix).then(|| self.onwards(prefix.len()))
    }

    /// What stands on either side of the first `mark`, trimmed.
    pub(super) fn split_once(self, mark: char) -> Option<(Self, Self)> {
        let at = self.text().find(mark)?;
        Some((self.before(at).trim(), self.onwards(at + mark.len_utf8()).trim()))
    }

    /// Where `mark` first stands outside quotes and script blocks.
    pub(super) fn find_in_logic(self, mark: &str) -> Option<usize> {
        let text = self.text();
        // An opener that is never closed hides nothing, and is not looked into a second time.
        let mut pairs = vec![("{!", "!}"), ("\"", "\""), ("'", "'")];
        let mut at = 0;
        while let Some(next) = text[at..].chars().next() {
            let rest = &text[at..];
            if rest.starts_with(mark) {
                return Some(at);
            }
            at += next.len_utf8();
            if let Some(pair) = pairs.iter().position(|(open, _)| rest.starts_with(open)) {
                let (open, close) = pairs[pair];
                match rest[open.len()..].find(close) {
                    Some(inside) => at += open.len() - 1 + inside + close.len(),
                    None if open == "{!" => return None,
                    None => drop(pairs.remove(pair)),
                }
            }
        }
        None
    }
}
