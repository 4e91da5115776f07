//! What is wrong with a deck, and where.

/// A stretch of one of a deck's sources. Whoever read the deck knows what the numbers name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Span {
    /// The number of the source.
    pub source: u32,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The given bytes of source number `source`.
    #[doc(hidden)]
    #[inline]
    pub fn new(source: u32, bytes: std::ops::Range<usize>) -> Self {
        let narrow = |at: usize| u32::try_from(at).unwrap_or(u32::MAX);
        Self { source, start: narrow(bytes.start), end: narrow(bytes.end) }
    }

    /// The least span that covers both, or this one if they lie in different sources.
    #[doc(hidden)]
    #[must_use]
    pub fn to(self, other: Self) -> Self {
        if self.source != other.source {
            return self;
        }
        Self { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }
}

/// Whether a deck can still be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The deck is refused.
    Error,
    /// The deck plays, but perhaps not as its writer meant.
    Warning,
}

/// One fault in a deck.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the deck is refused.
    pub severity: Severity,
    /// A stable name for this kind of fault, such as `unknown-name`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Where it is.
    pub span: Span,
    /// What to do next.
    pub hint: String,
    /// A second place that matters, and why.
    pub related: Option<(Span, String)>,
}

// Only the readers and the tools make one.
#[doc(hidden)]
impl Diagnostic {
    /// A fault for which the deck is refused.
    pub fn error(
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        let (message, hint) = (message.into(), hint.into());
        Self { severity: Severity::Error, code, message, span, hint, related: None }
    }

    /// A fault with which the deck still plays.
    pub fn warning(
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message, hint) }
    }

    /// Points at a second place as well.
    #[must_use]
    pub fn see(mut self, span: Span, why: impl Into<String>) -> Self {
        self.related = Some((span, why.into()));
        self
    }
}
