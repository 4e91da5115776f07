//! Collects what is wrong with a project.

use storydeck_engine::internal::nearest;
use storydeck_engine::{Diagnostic, Span};

/// Each guess passes over every known name, so only this many are worked out.
const MOST_GUESSES: usize = 100;

/// The faults found so far.
#[derive(Default)]
pub(super) struct Faults {
    list: Vec<Diagnostic>,
    guesses: usize,
}

impl Faults {
    pub(super) fn error(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.list.push(Diagnostic::error(code, span, message, hint));
    }

    pub(super) fn warn(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        self.list.push(Diagnostic::warning(code, span, message, hint));
    }

    /// Reports the second of two things that may be written only once.
    pub(super) fn repeated(&mut self, span: Span, first: Span, message: String, hint: &str) {
        let fault = Diagnostic::error("duplicate", span, message, hint);
        self.list.push(fault.see(first, "it is first written here"));
    }

    /// A hint that names the nearest of `known`, or else `otherwise`.
    pub(super) fn guess<'a>(
        &mut self,
        written: &str,
        known: impl IntoIterator<Item = &'a str>,
        otherwise: &str,
    ) -> String {
        self.guesses += 1;
        let guess = if self.guesses <= MOST_GUESSES { nearest(written, known) } else { None };
        guess.map_or_else(|| otherwise.to_owned(), |name| format!("did you mean `{name}`?"))
    }

    /// Every fault, from the top of the first file down.
    pub(super) fn in_order(mut self) -> Vec<Diagnostic> {
        self.list.sort_by_key(|fault| fault.span);
        self.list
    }
}

/// The start of `text`, short enough to quote in a message.
pub(super) fn brief(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    match line.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.to_owned(),
    }
}
