//! Reads storydeck decks from YAML, JSON, spreadsheets, Twine and Dendry.
//!
//! This crate is for games and tools that start from a writer's files. [`load`] takes a file or
//! a folder, and [`from_yaml`] and [`from_json`] take text. Each gives a compiled deck, or every
//! fault that was found, with its place and a hint.
//!
//! ```
//! let loaded = storydeck_formats::from_yaml("ferry.yaml", "cards: [{id: wait}]")?;
//! assert!(loaded.warnings().is_empty());
//!
//! let error = storydeck_formats::from_yaml("ferry.yaml", "cards: [{id: wait, stiky: true}]");
//! assert!(error.unwrap_err().to_string().contains("did you mean `sticky`?"));
//! # Ok::<(), storydeck_formats::LoadError>(())
//! ```

mod convert;
mod decode;
mod delimited;
mod dendry;
mod error;
mod files;
mod js;
mod knobs;
mod language;
mod load;
mod native;
mod printable;
mod render;
mod sheet;
mod sources;
mod tree;
mod twine;
mod walk;

pub use error::LoadError;
pub use load::{Load, Loaded, from_json, from_yaml, from_yaml_as_it_is, load, load_as_it_is};
pub use native::schema::schema;
pub use sources::{Position, Sources};
pub use twine::Reading;

/// What storydeck's other crates share with the readers. It is no part of the promised API.
#[doc(hidden)]
pub mod internal {
    pub use crate::convert::{Converted, convert};
    pub use crate::files::{MANIFEST, is_source_name, outputs};
    pub use crate::knobs::edit::{ByHand, DeckFiles, EditedFile, Edits, place as knob_place};
    pub use crate::language::{
        Catalog, Entry, Format, Line, Merged, Script, Standing, Translated, code_fault,
    };
    pub use crate::load::{COMPILED, is_compiled_file, script};
    pub use crate::printable::printable;
    pub use crate::render::marked_line;
}

/// One decoded file, as a reader sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    /// The number that spans into this file carry.
    pub(crate) number: u32,
    /// Its path, as messages show it.
    pub(crate) path: &'a std::path::Path,
    /// Its text, with no byte-order mark. Line ends are `\n` or `\r\n`.
    pub(crate) text: &'a str,
    /// Set if the text was made from a table of a spreadsheet.
    pub(crate) sheet: Option<&'a sheet::Sheet>,
}
