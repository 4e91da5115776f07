//! A deck's languages. No instruction, condition or index ever reads them.

use rustc_hash::FxHashMap;

use super::{Deck, Piece, TextId};
use crate::Error;
use crate::model::is_same_language;
use crate::spelling::nearest;

/// The code of a deck's own language when it names none.
const UNNAMED: &str = "source";

/// A place among the translations. `None` is the deck's own language.
pub(crate) type LanguageId = Option<u32>;

#[derive(Debug, Default)]
pub(crate) struct Languages {
    pub(crate) source: Option<Box<str>>,
    pub(crate) translations: Vec<Translation>,
}

#[derive(Debug)]
pub(crate) struct Translation {
    pub(crate) code: Box<str>,
    pub(crate) texts: FxHashMap<TextId, Vec<Piece>>,
    pub(crate) names: FxHashMap<Box<str>, Box<str>>,
}

impl Languages {
    pub(crate) fn get(&self, id: LanguageId) -> Option<&Translation> {
        self.translations.get(id? as usize)
    }

    pub(crate) fn code(&self, id: LanguageId) -> &str {
        self.get(id).map(|it| &*it.code).or(self.source.as_deref()).unwrap_or(UNNAMED)
    }

    pub(crate) fn find(&self, code: &str) -> Result<LanguageId, Error> {
        self.ids().find(|&id| is_same_language(self.code(id), code)).ok_or_else(|| {
            // Codes are too short for a slip to be told from another language, but `fr` is near `fr-CA`.
            let tongue = |code: &str| code.split(['-', '_']).next().map(str::to_lowercase);
            let codes = || self.ids().map(|id| self.code(id));
            let near = codes().find(|known| tongue(known) == tongue(code));
            let near = near.or_else(|| nearest(code, codes().filter(|known| known.len() > 3)));
            Error::UnknownName {
                kind: "language",
                name: code.into(),
                nearest: near.map(String::from),
            }
        })
    }

    fn ids(&self) -> impl Iterator<Item = LanguageId> + use<> {
        [None].into_iter().chain((0..self.translations.len() as u32).map(Some))
    }
}

impl Deck {
    /// The codes of its languages: first its own, which is `source` unless the deck names it, and
    /// then its translations.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.0.languages.ids().map(|id| self.0.languages.code(id))
    }
}
