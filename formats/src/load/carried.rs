//! A loaded deck as bytes, with all that a report quotes of its source. Shards carry it.

use storydeck_engine::internal::wire::{Reader, Stored, Writer};
use storydeck_engine::{Deck, FileError};

use super::Loaded;
use super::compiled::{get_warning, put_warning};
use crate::Sources;

#[doc(hidden)]
impl Loaded {
    /// The paths and text of its files, and its warnings.
    pub fn source_to_bytes(&self) -> Vec<u8> {
        let mut to = Writer::default();
        self.sources.put_whole(&self.deck, &mut to);
        self.warnings.len().put(&mut to);
        self.warnings.iter().for_each(|warning| put_warning(warning, "".as_ref(), &mut to));
        to.finish()
    }

    /// From [`Deck::to_bytes`] and [`source_to_bytes`](Self::source_to_bytes). No file is read, and
    /// it has no knobs left to turn.
    pub fn from_carried(deck: &[u8], source: &[u8]) -> Result<Self, FileError> {
        let read = |mut from: Reader<'_>| {
            let sources = Sources::get_whole(&mut from)?;
            let warnings = (0..from.length()?).map(|_| get_warning(&mut from));
            Some((sources, warnings.collect::<Option<_>>()?))
        };
        let deck = Deck::from_bytes(deck)?;
        let (sources, warnings) =
            Reader::new(source).and_then(read).ok_or(FileError::Inconsistent)?;
        let (kept, knobs, recipe, path) = Default::default();
        Ok(Self { deck, warnings, sources, kept, knobs, recipe, path })
    }
}
