//! Writes new values of knobs into a deck's files, and leaves every other byte as it was.
//!
//! Each edit is loaded before it is believed. One that would change more than its knob, as through
//! a YAML alias, is left to be made by hand.

mod bytes;
mod cells;
mod text;

use std::path::{Path, PathBuf};

use storydeck_engine::internal::model::Knob;
use storydeck_engine::internal::tables;

use crate::decode::decode;
use crate::tree::{self, Allowance, Entry, Node, Shape};
use crate::{Load, LoadError, Loaded, Position, Source, files};

/// A deck's files, as they were when it was loaded.
pub struct DeckFiles {
    load: Load,
    files: Vec<(PathBuf, Vec<u8>)>,
}

/// The files that new values would change, and the values that no edit could be made for.
#[derive(Default)]
pub struct Edits {
    /// In the order of the deck's files.
    pub files: Vec<EditedFile>,
    /// In the order asked for.
    pub by_hand: Vec<ByHand>,
}

/// One file, before and after.
pub struct EditedFile {
    /// As messages show it.
    pub path: PathBuf,
    /// What it holds.
    pub old: Vec<u8>,
    /// What it would hold.
    pub new: Vec<u8>,
}

impl EditedFile {
    /// Before and after. UTF-8 is given byte for byte, so that a diff of it applies.
    pub fn texts(&self) -> [String; 2] {
        [&self.old, &self.new].map(|bytes| match std::str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => text.into(),
            _ => decode(bytes.clone()).text,
        })
    }
}

/// A change that the designer must make.
pub struct ByHand {
    /// The knob's name.
    pub name: String,
    /// Where its number stands, or else its card or quality.
    pub place: Option<Position>,
    /// Why storydeck does not make it.
    pub why: &'static str,
}

const UNSURE: &str = "it is not written as a number of its own";

/// Where a knob's number is, or would be.
#[derive(Clone, Copy)]
enum Spot<'n> {
    /// Under this key. It may be null.
    Value(&'n Entry<'n>),
    /// The map lacks the key. A card's goes after its id.
    Absent { map: &'n Node<'n>, key: &'static str, after: Option<&'n Entry<'n>> },
}

impl DeckFiles {
    /// Takes a copy of the files that `loaded` has just come of.
    pub fn read(load: &Load, loaded: &Loaded) -> Result<Self, LoadError> {
        let mut paths = Vec::from_iter(loaded.sources().iter().map(|it| it.path));
        paths.dedup();
        let read = |path: &Path| {
            let bytes = std::fs::read(path).map_err(|error| files::unreadable(path, &error))?;
            Ok((path.to_owned(), bytes))
        };
        // A pipe cannot be read twice.
        let files = paths.into_iter().filter(|path| path.is_file()).map(read);
        Ok(Self { load: load.clone(), files: files.collect::<Result<_, _>>()? })
    }

    /// The first file that is no longer as it was.
    pub fn changed(&self) -> Option<&Path> {
        let is_same =
            |(path, old): &&(PathBuf, Vec<u8>)| std::fs::read(path).is_ok_and(|it| it == *old);
        self.files.iter().find(|file| !is_same(file)).map(|file| &*file.0)
    }

    /// What it takes to give these knobs these values. Nothing is written.
    pub fn edit(&self, loaded: &Loaded, changes: &[(&Knob, f64)]) -> Edits {
        let (mut files, mut left) =
            (self.files.clone(), Vec::from_iter(changes.iter().map(|it| (it, UNSURE))));
        let is_whole = loaded.sources().iter().all(|it| files.iter().any(|file| file.0 == it.path));
        // A start may only fit once its bound has moved, so what is left is tried again.
        let mut before = usize::MAX;
        while is_whole && left.len() < std::mem::replace(&mut before, left.len()) {
            left.retain_mut(|((knob, value), why)| {
                match self.with(&files, &knob.name.text, *value) {
                    Ok(edited) => {
                        files = edited;
                        false
                    }
                    Err(cause) => {
                        *why = cause;
                        true
                    }
                }
            });
        }
        let by_hand = |(&(knob, _), why): (&(&Knob, f64), _)| ByHand {
            name: knob.name.text.to_string(),
            place: place(loaded, knob),
            why: if is_whole { why } else { "the deck was read from a pipe" },
        };
        let edited = self.files.iter().zip(files).filter(|(old, new)| old.1 != new.1);
        Edits {
            files: edited
                .map(|(old, (path, new))| EditedFile { path, old: old.1.clone(), new })
                .collect(),
            by_hand: left.into_iter().map(by_hand).collect(),
        }
    }

    /// `files`, with one knob at another value.
    fn with(
        &self,
        files: &[(PathBuf, Vec<u8>)],
        name: &str,
        value: f64,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, &'static str> {
        let loaded = self.load.as_written(files).map_err(|_| "the deck has changed")?;
        let knob =
            loaded.knobs_named(&[name]).ok().and_then(|it| it.into_iter().next()).ok_or(UNSURE)?;
        let source = source_of(&loaded, &knob).ok_or("it stands in an imported story")?;
        let mut files = files.to_vec();
        let (_, bytes) = files.iter_mut().find(|it| it.0 == source.path).ok_or(UNSURE)?;
        if source.sheet.is_some() && bytes.starts_with(b"PK") {
            return Err("storydeck does not rewrite a workbook");
        }
        let documents = documents(source);
        let spot = documents.iter().find_map(|it| find(it, &knob)).ok_or(UNSURE)?;
        *bytes = match source.sheet {
            Some(sheet) => cells::edit(source, sheet, bytes, spot, &knob, value),
            None => text::edit(source, spot, value)
                .and_then(|it| bytes::spliced(bytes, source.text, &[it])),
        }
        .ok_or(UNSURE)?;
        match (self.load.as_written(&files), loaded.turned(&[(name, value)])) {
            (Ok(edited), Ok(wanted)) if numbers(&edited) == numbers(&wanted) => Ok(files),
            (Ok(_), Ok(_)) => Err("others share its number"),
            _ => Err(UNSURE),
        }
    }
}

/// Where a knob's number is written, or else its card or quality.
pub fn place(loaded: &Loaded, knob: &Knob) -> Option<Position> {
    let written = |source: Source<'_>| match documents(source)
        .iter()
        .find_map(|it| find(it, knob))?
    {
        Spot::Value(entry) => Some(storydeck_engine::Span::new(source.number, entry.value.bytes())),
        Spot::Absent { .. } => None,
    };
    let span = knob.value_span.or_else(|| written(source_of(loaded, knob)?));
    loaded.sources().locate(span.unwrap_or(knob.name.span))
}

fn source_of<'a>(loaded: &'a Loaded, knob: &Knob) -> Option<Source<'a>> {
    let source = loaded.sources().iter().nth(knob.name.span.source as usize)?;
    Some(source).filter(|it| !files::is_twine(it.path) && files::extension(it.path) != "dry")
}

fn documents(source: Source<'_>) -> Vec<Node<'_>> {
    let aliases = &mut Allowance::for_bytes(usize::MAX);
    tree::parse(source, files::syntax(source.path), aliases).unwrap_or_default()
}

/// All that an edit of one number could reach.
fn numbers(loaded: &Loaded) -> String {
    let deck = tables(loaded.deck());
    let declared = loaded.knobs().iter().filter(|it| it.value_span.is_some());
    let knobs = Vec::from_iter(declared.map(|it| (it.value, it.min, it.max, it.is_whole)));
    let weights = Vec::from_iter(deck.entries.iter().map(|it| deck.arena.fixed(it.weight)));
    let kinds = Vec::from_iter(deck.qualities.iter().map(|it| it.holds));
    format!("{knobs:?} {weights:?} {kinds:?} {:?}", deck.start.numbers)
}

fn find<'n>(node: &'n Node<'n>, knob: &Knob) -> Option<Spot<'n>> {
    let entries = match &node.shape {
        Shape::List(items) => return items.iter().find_map(|item| find(item, knob)),
        Shape::Map(entries) => entries,
        _ => return None,
    };
    let at = knob.value_span.unwrap_or(knob.name.span).start as usize;
    let is_there = |node: &Node| node.text().is_some() && node.bytes().contains(&at);
    let under = |map: &'n Node<'n>, key: &'static str, after| {
        let Shape::Map(entries) = &map.shape else { return None };
        let is_it =
            |entry: &&Entry| entry.key.text().is_some_and(|it| it.eq_ignore_ascii_case(key));
        Some(entries.iter().find(is_it).map_or(Spot::Absent { map, key, after }, Spot::Value))
    };
    let is_weight = knob.value_span.is_none() && knob.name.text.ends_with(".weight");
    entries.iter().find_map(|entry| match &entry.value.shape {
        _ if is_weight && is_there(&entry.value) => under(node, "weight", Some(entry)),
        // A field of an entity stands where its value does.
        Shape::Map(_)
            if !is_weight
                && knob.value_span.is_none()
                && (is_there(&entry.key)
                    || entry.value.bytes() == (at..knob.name.span.end as usize)) =>
        {
            under(&entry.value, "start", None)
        }
        Shape::Map(_) | Shape::List(_) => find(&entry.value, knob),
        _ => (!is_weight && (is_there(&entry.key) || is_there(&entry.value)))
            .then_some(Spot::Value(entry)),
    })
}

/// `value` in place of `old`. A point that makes a number a decimal one stays.
fn spelt(value: f64, old: &str) -> String {
    if value.fract() == 0.0 && old.contains('.') {
        format!("{value:.1}")
    } else {
        value.to_string()
    }
}
