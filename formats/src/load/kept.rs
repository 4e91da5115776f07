//! What converting a deck, or naming its parts, needs of loading it.

use std::ops::Range;
use std::path::Path;

use storydeck_engine::internal::model::DeckModel;

use super::{Load, Loaded, Loader};
use crate::{LoadError, files};

/// A deck as it was before it was compiled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kept {
    pub(crate) model: DeckModel,
    pub(crate) is_import: bool,
    /// The numbers of the sources that are in storydeck's own format.
    pub(crate) natives: Range<usize>,
}

impl Load {
    /// Loads the deck, and gives the model that it was compiled from as well.
    #[doc(hidden)]
    pub fn run_keeping_model(&self) -> Result<(Loaded, DeckModel), LoadError> {
        self.with_model().map(|(loaded, kept)| (loaded, kept.model))
    }

    pub(crate) fn with_model(&self) -> Result<(Loaded, Kept), LoadError> {
        let mut loaded = Self { keeps_model: true, ..self.clone() }.run()?;
        let kept = loaded.kept.take().unwrap_or_default();
        Ok((loaded, *kept))
    }
}

impl Loader {
    pub(super) fn keep(&self, model: &DeckModel) -> Box<Kept> {
        let count = self.syntaxes.len();
        let first = if self.is_native { 0 } else { self.sources.iter().count() - count };
        Box::new(Kept {
            model: model.clone(),
            is_import: !self.is_native,
            natives: first..first + count,
        })
    }
}

/// Loads a file that is yet to be written, without its translations.
pub(crate) fn from_bytes(name: &Path, bytes: Vec<u8>) -> Result<Loaded, LoadError> {
    let mut loader = Loader { is_text: true, asked: vec![name.into()], ..Loader::default() };
    loader.add(name.into(), bytes, Some(files::syntax(name)))?;
    loader.lone_deck()
}
