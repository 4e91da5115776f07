//! A story's passages, whichever kind of file they came from.

use std::ops::Range;
use std::rc::Rc;

use storydeck_engine::Span;

use crate::Source;
use crate::js::{self, At, Dialect, Stmt, StmtKind};

#[derive(Default)]
pub(super) struct Story {
    pub(super) title: Option<String>,
    /// The opening passage, if the story names one, and where it does.
    pub(super) start: Option<(String, Span)>,
    pub(super) format: Option<Format>,
    /// In file order. Titles may still repeat.
    pub(super) passages: Vec<Passage>,
    /// The story's JavaScript.
    pub(super) scripts: Vec<Slice>,
}

/// The story format that a story asks for.
pub(super) struct Format {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) span: Span,
}

pub(super) struct Passage {
    pub(super) title: String,
    pub(super) span: Span,
    pub(super) tags: Vec<(String, Span)>,
    pub(super) text: Slice,
}

impl Passage {
    pub(super) fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|(own, _)| own == tag)
    }
}

/// Text that has been unescaped, and still knows where each byte stands in its file.
#[derive(Default)]
pub(super) struct Written {
    text: String,
    source: u32,
    /// From each of these bytes of `text`, it runs level with the file from that byte.
    marks: Vec<(usize, usize)>,
    /// Text that the story works out as it runs has only the place of what prints it.
    printed_at: Option<Span>,
}

impl Written {
    pub(super) fn new(source: u32, at: usize) -> Self {
        Self { source, marks: vec![(0, at)], ..Self::default() }
    }

    /// Adds text that begins at byte `at` of the file, less its carriage returns.
    pub(super) fn push(&mut self, text: &str, mut at: usize) {
        for piece in text.split('\r') {
            self.marks.push((self.text.len(), at));
            self.text.push_str(piece);
            at += piece.len() + 1;
        }
    }

    pub(super) fn finish(self) -> Slice {
        Slice { bytes: 0..self.text.len(), whole: Rc::new(self) }
    }

    fn place(&self, at: usize) -> usize {
        let (own, file) = self.marks[self.marks.partition_point(|mark| mark.0 <= at) - 1];
        file + (at - own)
    }
}

/// A stretch of [`Written`] text.
#[derive(Clone, Default)]
pub(super) struct Slice {
    whole: Rc<Written>,
    bytes: Range<usize>,
}

impl Slice {
    /// These bytes of a file, which has no escapes.
    pub(super) fn of(file: Source<'_>, bytes: Range<usize>) -> Self {
        let mut written = Written::new(file.number, bytes.start);
        written.push(&file.text[bytes.clone()], bytes.start);
        written.finish()
    }

    pub(super) fn printed(text: &str, at: Span) -> Self {
        Written { text: text.into(), printed_at: Some(at), ..Written::default() }.finish()
    }

    pub(super) fn text(&self) -> &str {
        &self.whole.text[self.bytes.clone()]
    }

    pub(super) fn cut(&self, bytes: Range<usize>) -> Self {
        let bytes = self.bytes.start + bytes.start..self.bytes.start + bytes.end;
        Self { whole: self.whole.clone(), bytes }
    }

    pub(super) fn onwards(&self, from: usize) -> Self {
        self.cut(from..self.bytes.len())
    }

    pub(super) fn trim(&self) -> Self {
        let start = self.bytes.len() - self.text().trim_start().len();
        self.cut(start..start + self.text().trim().len())
    }

    pub(super) fn span(&self) -> Span {
        self.span_of(At { start: 0, end: self.bytes.len() })
    }

    pub(super) fn span_of(&self, at: At) -> Span {
        let whole = &self.whole;
        let place = |at: usize| whole.place(self.bytes.start + at);
        whole.printed_at.unwrap_or_else(|| Span::new(whole.source, place(at.start)..place(at.end)))
    }
}

/// Script, parsed once however often it is lowered.
pub(super) struct Code {
    pub(super) text: Slice,
    pub(super) parsed: Result<Vec<Stmt>, js::Error>,
}

impl Code {
    pub(super) fn script(text: Slice, dialect: Dialect) -> Rc<Self> {
        Rc::new(Self { parsed: js::script(text.text(), dialect), text })
    }

    /// A lone expression, in SugarCube's words.
    pub(super) fn expression(text: Slice) -> Rc<Self> {
        let parsed = js::expression(text.text(), Dialect::SugarCube);
        let parsed = parsed.map(|it| vec![Stmt { at: it.at, kind: StmtKind::Expr(it) }]);
        Rc::new(Self { parsed, text })
    }

    /// The expression that it is, if it is just one.
    pub(super) fn lone(&self) -> Option<&js::Expr> {
        match self.parsed.as_deref() {
            Ok([Stmt { kind: StmtKind::Expr(value), .. }]) => Some(value),
            _ => None,
        }
    }
}
