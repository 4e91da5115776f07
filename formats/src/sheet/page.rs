//! The text that a table's spans point into, with a line for each cell that is read.

use std::ops::Range;

use storydeck_engine::{Diagnostic, Span};

use super::grid::{Cell, Grid, Room, Row};
use super::{Placed, Sheet};
use crate::LoadError;
use crate::printable::shortened;
use crate::tree::{Entry, Node, Shape, Style};

pub(super) struct Page<'a, 'p> {
    pub(super) number: u32,
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
    /// Something that may have declared names could not be read.
    pub(super) is_lost: bool,
    name: Option<Box<str>>,
    text: String,
    cells: Vec<Placed>,
    room: &'a mut Room<'p>,
}

/// The bytes of a cell's header and of its value.
pub(super) struct Line {
    pub(super) header: Range<usize>,
    pub(super) value: Range<usize>,
}

impl<'a, 'p> Page<'a, 'p> {
    pub(super) fn new(
        number: u32,
        diagnostics: &'a mut Vec<Diagnostic>,
        room: &'a mut Room<'p>,
    ) -> Self {
        let (text, cells) = (String::new(), Vec::new());
        Self { number, diagnostics, is_lost: false, name: None, text, cells, room }
    }

    pub(super) fn name(&mut self, grid: &Grid) {
        self.name = grid.name.as_deref().map(Box::from);
    }

    /// Adds `header: value`.
    pub(super) fn line(&mut self, row: &Row, cell: &Cell, header: &str) -> Line {
        let (start, column) = (self.text.len(), cell.column);
        self.cells.push(Placed { start: start as u32, row: row.number, column, line: row.line });
        self.text += &shortened(header, 60).replace('\n', " ");
        let header = start..self.text.len();
        self.text += match header.is_empty() {
            true => "",
            false if self.text.ends_with(['=', ':']) => " ",
            false => ": ",
        };
        let value = self.text.len()..self.text.len() + cell.text.len();
        self.text += &cell.text;
        self.text.push('\n');
        Line { header, value }
    }

    /// Adds a cell that has no header.
    pub(super) fn bare(&mut self, row: &Row, cell: &Cell) -> Span {
        let line = self.line(row, cell, "");
        self.span(line.value)
    }

    pub(super) fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.number, bytes)
    }

    /// Where the next line will begin.
    pub(super) fn end(&self) -> usize {
        self.text.len()
    }

    pub(super) fn error(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: &str,
    ) {
        self.diagnostics.push(Diagnostic::error(code, span, message, hint));
    }

    pub(super) fn warn(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: &str,
    ) {
        self.diagnostics.push(Diagnostic::warning(code, span, message, hint));
    }

    pub(super) fn finish(self, document: Node<'static>) -> Result<(String, Sheet), LoadError> {
        self.room.take(0, self.text.len())?;
        let document = (!self.is_lost).then_some(document);
        Ok((self.text, Sheet { name: self.name, cells: self.cells, document }))
    }
}

/// A scalar that stands at these bytes, though it may be spelt otherwise there.
pub(super) fn scalar(bytes: Range<usize>, text: &str) -> Node<'static> {
    let mut node = Node::new(bytes, Shape::Decoded(Style::Plain, text.into()));
    // Only an empty cell says nothing.
    if node.is_null() {
        node.shape = Shape::Decoded(Style::Tagged, text.into());
    }
    node
}

pub(super) fn entry(bytes: Range<usize>, key: &str, value: Node<'static>) -> Entry<'static> {
    Entry { key: scalar(bytes, key), value }
}
