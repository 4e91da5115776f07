//! Why a deck could not be loaded.

use std::fmt;

use storydeck_engine::Diagnostic;

use crate::{Sources, render};

/// A deck that could not be loaded, with everything that is wrong with it.
///
/// `Display` and `Debug` both give [`render`](Self::render) without colour.
#[derive(Clone)]
pub struct LoadError {
    /// The message and hint of a fault that has no place in a file.
    unplaced: Option<(String, String)>,
    diagnostics: Vec<Diagnostic>,
    sources: Sources,
}

impl LoadError {
    /// The errors and warnings, in file order. Empty when the fault has no place in a file, as
    /// with a path that does not exist.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The message and hint of a fault that has no place in a file.
    pub fn without_place(&self) -> Option<(&str, &str)> {
        self.unplaced.as_ref().map(|(message, hint)| (message.as_str(), hint.as_str()))
    }

    /// The files that the diagnostics point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The faults as a person reads them: up to 100, then how many more there are. It does not
    /// end in a line break.
    pub fn render(&self, colour: bool) -> String {
        match &self.unplaced {
            Some((message, hint)) => render::unplaced(message, hint, colour),
            None => render::diagnostics(&self.sources, &self.diagnostics, colour),
        }
    }

    pub(crate) fn new(diagnostics: Vec<Diagnostic>, sources: Sources) -> Self {
        Self { unplaced: None, diagnostics, sources }
    }

    /// One fault, whose span is into `text`.
    pub(crate) fn in_text(path: &std::path::Path, text: &str, fault: Diagnostic) -> Self {
        let mut sources = Sources::default();
        sources.add(path.to_owned(), text.into());
        Self::new(vec![fault], sources)
    }

    pub(crate) fn unplaced(message: impl Into<String>, hint: impl Into<String>) -> Self {
        let unplaced = Some((message.into(), hint.into()));
        Self { unplaced, diagnostics: Vec::new(), sources: Sources::default() }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
