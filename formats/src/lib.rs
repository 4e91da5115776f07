//! Reads storydeck decks from YAML, JSON and Dendry.

mod dendry;

/// One decoded file, as a reader sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    /// The number that spans into this file carry.
    pub(crate) number: u32,
    /// Its path, as messages show it.
    pub(crate) path: &'a std::path::Path,
    /// Its text, with no byte-order mark. Line ends are `\n` or `\r\n`.
    pub(crate) text: &'a str,
}
