//! Writes a deck in another form.
//!
//! A deck in storydeck's own format is copied tree to tree, so a new key needs nothing here. An
//! imported story has no such tree, and one is raised from its model.

mod gather;
#[cfg(feature = "workbooks")]
mod ods;
mod raise;
mod tables;
mod value;
#[cfg(feature = "workbooks")]
mod xlsx;
mod yaml;

use std::path::{Path, PathBuf};

use storydeck_engine::Diagnostic;

use crate::{Load, LoadError, Loaded, files, load};
use value::{Entries, Value};

/// A deck in its new form, yet to be saved.
pub struct Converted {
    /// The new file.
    pub bytes: Vec<u8>,
    /// The deck as it was.
    pub loaded: Loaded,
    /// What plays differently in the new file, each with its place in the old.
    pub losses: Vec<Diagnostic>,
    /// What else was left behind or changed.
    pub notes: Vec<String>,
    /// The files that it was made from.
    pub read: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Yaml,
    Json,
    Delimited(u8),
    #[cfg(feature = "workbooks")]
    Xlsx,
    #[cfg(feature = "workbooks")]
    Ods,
}

/// Loads a deck and gives it the form that the name `to` implies. Nothing is written.
///
/// # Errors
///
/// When the deck does not load, or its new form would not.
pub fn convert(deck: &Load, to: &Path) -> Result<Converted, LoadError> {
    let name = to.display();
    let form = match &*files::extension(to) {
        "yaml" | "yml" => Form::Yaml,
        "json" => Form::Json,
        "csv" => Form::Delimited(b','),
        "tsv" => Form::Delimited(b'\t'),
        #[cfg(feature = "workbooks")]
        "xlsx" => Form::Xlsx,
        #[cfg(feature = "workbooks")]
        "ods" => Form::Ods,
        _ => {
            let hint = "end it with .yaml, .json, .xlsx, .ods, .csv or .tsv";
            return Err(LoadError::unplaced(
                format!("the name `{name}` does not say what to write"),
                hint,
            ));
        }
    };
    let (loaded, read) = deck.with_model()?;
    let (mut notes, mut losses) = (Vec::new(), Vec::new());
    let mut sections = gather::sections(loaded.sources(), read.natives.clone(), to, &mut notes);
    if read.is_import {
        // The model has the endings of the file beside the story too.
        sections.retain(|(key, _)| key != "endings");
        sections.splice(..0, raise::story(&read.model, &mut losses, &mut notes));
    } else {
        raise::inferred(&read.model, &mut sections);
    }
    // A reader wants to know the state before the cards.
    sections.sort_by_key(|(key, _)| {
        ["title", "knobs", "qualities", "piles"].iter().position(|it| it == key).unwrap_or(4)
    });
    let cannot = |cause: String| {
        LoadError::unplaced(
            format!("`{name}` cannot hold this deck: {cause}"),
            "convert it to YAML instead",
        )
    };
    let bytes = match form {
        Form::Yaml => yaml::file(&sections).into_bytes(),
        Form::Json => json(sections).map_err(cannot)?,
        Form::Delimited(separator) => tables::delimited(&tables::of(&sections), separator),
        #[cfg(feature = "workbooks")]
        Form::Xlsx => xlsx::file(&tables::of(&sections)).map_err(|it| cannot(it.to_string()))?,
        #[cfg(feature = "workbooks")]
        Form::Ods => ods::file(&tables::of(&sections)).map_err(|it| cannot(it.to_string()))?,
    };

    let again = load::from_bytes(to, bytes.clone()).map_err(|error| {
        let faults = error.diagnostics().iter();
        let first = faults.min_by_key(|it| it.severity).map(|it| &*it.message);
        let cause = first.or(error.without_place().map(|it| it.0)).unwrap_or_default();
        let hint = "try another form, or reword that part of the deck";
        LoadError::unplaced(
            format!("`{name}` was not written, since it would not load: {cause}"),
            hint,
        )
    })?;
    let size = |it: &Loaded| {
        let deck = it.deck();
        [
            deck.cards().count(),
            deck.choices().count(),
            deck.qualities().count(),
            deck.endings().count(),
        ]
    };
    if !read.is_import && size(&again) != size(&loaded) {
        return Err(cannot("some of it would be read back as something else".into()));
    }
    let read = loaded.sources().iter().map(|file| file.path.to_owned()).collect();
    Ok(Converted { bytes, loaded, losses, notes, read })
}

fn json(sections: Entries) -> Result<Vec<u8>, String> {
    if sections.iter().filter(|(key, _)| matches!(&**key, "cards" | "nodes")).count() > 2 {
        return Err("its cards and nodes take turns, and their order matters".into());
    }
    let text = serde_json::to_string_pretty(&Value::Map(sections).json());
    text.map(|text| (text + "\n").into_bytes()).map_err(|it| it.to_string())
}
