//! Languages: a deck's lines, the files that translate them, and how the two are matched.
//!
//! A translation is used only where both its id and its source text are those of a line, so no edit
//! to the deck can put it on other words.

mod catalog;
mod lines;
mod merge;
mod po;
mod sheet;
mod translate;
mod walk;

use std::path::PathBuf;

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Name, is_same_language};

use crate::native::{Binder, Bindings};
pub use catalog::{Catalog, Entry, Format};
pub use lines::Line;
pub use merge::{Merged, Standing};
pub(crate) use sheet::is_translation;

/// What a deck says of its languages, and its lines.
#[derive(Debug, Default)]
pub struct Script {
    /// In the order of the story: its cast, chapters, cards and endings.
    pub lines: Vec<Line>,
    /// In the order declared.
    pub translations: Vec<Translated>,
    pub(crate) source: Option<(Box<str>, Span)>,
    /// The qualities that the game shows by itself.
    pub(crate) qualities: Vec<Name>,
    pub(crate) title: Span,
    pub(crate) is_declared: bool,
    /// Only a deck that is translated pays for `written`.
    pub(crate) keeps_texts: bool,
    /// By the number that the reader gave each text.
    pub(crate) written: Vec<Written>,
    pub(crate) binder: Binder,
}

/// A text as it stands in the deck.
#[derive(Debug)]
pub(crate) struct Written {
    pub(crate) words: Box<str>,
    pub(crate) span: Span,
    /// Empty outside a `for` card.
    pub(crate) bindings: Bindings,
}

/// A language, and the file that holds it.
#[derive(Clone, Debug)]
pub struct Translated {
    /// Such as `fr`.
    pub code: String,
    /// Beginning with the path that the deck was loaded by.
    pub path: PathBuf,
    /// Where the deck names it, unless the game does.
    pub(crate) span: Option<Span>,
    /// The file's text, if the game gave that.
    pub(crate) text: Option<String>,
}

impl Script {
    /// The code of the deck's own language, if it names one.
    pub fn source(&self) -> Option<&str> {
        self.source.as_ref().map(|(code, _)| &**code)
    }

    /// The translation with this code.
    pub fn translation(&self, code: &str) -> Option<&Translated> {
        self.translations.iter().find(|it| is_same_language(&it.code, code))
    }

    /// What the game gives takes the place of what the deck names.
    pub(crate) fn add(&mut self, added: Translated) {
        match self.translations.iter_mut().find(|it| is_same_language(&it.code, &added.code)) {
            Some(declared) => *declared = added,
            None => self.translations.push(added),
        }
    }
}

/// The message and hint for a code that cannot name a language.
pub fn code_fault(code: &str) -> Option<(String, &'static str)> {
    let is_plain = code.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_@".contains(&it));
    let hint = "write a short one in letters, digits and dashes, such as `fr` or `pt-BR`";
    let shown = crate::printable::shortened(code, 80);
    (!is_plain || !(1..=64).contains(&code.len()))
        .then(|| (format!("`{shown}` is not the code of a language"), hint))
}
