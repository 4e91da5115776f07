//! Translations, already matched to the lines that they stand for.

use std::fmt;

use rustc_hash::FxHashMap;

use super::Text;

/// The language that a deck is written in, and its translations.
#[derive(Clone, Debug, Default)]
pub struct Languages {
    /// The code of its own language, if it names one.
    pub source: Option<Box<str>>,
    /// Their codes differ.
    pub translations: Vec<Translation>,
}

/// The deck in another language. What is not here is shown as the deck has it.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    /// Such as `fr` or `pt-BR`.
    pub code: Box<str>,
    /// By the number in a text's [`Part::Line`](super::Part::Line).
    pub texts: FxHashMap<u32, Text>,
    /// By what a [`Named`] displays.
    pub names: FxHashMap<Box<str>, Box<str>>,
}

/// Something that a player reads by its bare name, since the deck has no text for it.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each holds the name that the deck gives")]
pub enum Named<'a> {
    Title,
    Card(&'a str),
    Choice(&'a str),
    Chapter(&'a str),
    Objective(&'a str),
    Speaker(&'a str),
    Entity(&'a str),
    Resource(&'a str),
    Quality(&'a str),
    /// A quality, and one of its values or levels.
    Value(&'a str, &'a str),
}

/// The id of its line.
impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title => write!(f, "title"),
            Self::Card(id) => write!(f, "card/{id}/title"),
            Self::Choice(id) => write!(f, "choice/{id}/label"),
            Self::Chapter(id) => write!(f, "chapter/{id}/title"),
            Self::Objective(id) => write!(f, "objective/{id}/text"),
            Self::Speaker(id) => write!(f, "speaker/{id}/name"),
            Self::Entity(id) => write!(f, "entity/{id}/name"),
            Self::Resource(name) => write!(f, "resource/{name}"),
            Self::Quality(name) => write!(f, "quality/{name}"),
            Self::Value(quality, value) => write!(f, "quality/{quality}/{value}"),
        }
    }
}

/// Whether two codes name one language, as `pt-BR` and `pt_br` do.
pub fn is_same_language(a: &str, b: &str) -> bool {
    let folded = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.trim().bytes().map(folded).eq(b.trim().bytes().map(folded))
}
