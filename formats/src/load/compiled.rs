//! Writes and loads compiled decks, with what messages need of their source.

use std::path::{MAIN_SEPARATOR, Path};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;
use storydeck_engine::internal::wire::{Reader, Stored, Writer};
use storydeck_engine::internal::{from_bytes_with, is_compiled, to_bytes_with};
use storydeck_engine::{Diagnostic, FileError, Severity, Span};

use super::{Load, Loaded, MAX_BYTES, too_large};
use crate::{LoadError, Sources, files, twine};

/// The extension of a compiled deck. One is told by its first bytes, whatever it is called.
pub const COMPILED: &str = "storydeck";

/// Whether this is a compiled deck, or what is left of one.
pub fn is_compiled_file(path: &Path) -> bool {
    let is_its_head = |head: Vec<u8>| is_compiled(&head);
    // A pipe can be read only once.
    path.is_file()
        && (files::extension(path) == COMPILED || files::read(path, 16).is_ok_and(is_its_head))
}

impl Loaded {
    /// The deck as a file to ship, which [`load`](crate::load) and
    /// [`Deck::from_bytes`](storydeck_engine::Deck::from_bytes) read. It keeps the warnings, and
    /// the file and line of each part, but no source text.
    pub fn to_bytes(&self) -> Vec<u8> {
        let is_a_file = self.sources.iter().any(|file| file.path == self.path);
        let root = self.path.parent().filter(|_| is_a_file).unwrap_or(&self.path);
        let mut to = Writer::default();
        self.sources.put_outline(root, &mut to);
        self.warnings.len().put(&mut to);
        self.warnings.iter().for_each(|warning| put_warning(warning, root, &mut to));
        to_bytes_with(&self.deck, &to.finish())
    }

    /// The files that it was read from.
    #[doc(hidden)]
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().map(|file| file.path)
    }
}

impl Load {
    pub(super) fn compiled(&self) -> Result<Loaded, LoadError> {
        let (path, name) = (&self.path, self.path.display());
        if let Some((lack, hint)) = self.needs_source() {
            return Err(LoadError::unplaced(format!("`{name}` is a compiled deck, {lack}"), hint));
        }
        let bytes = files::read_within(path, MAX_BYTES)?.ok_or_else(|| too_large(path))?;
        let refusal = |error: FileError| {
            LoadError::unplaced(format!("`{name}` cannot be loaded: {error}"), error.hint())
        };
        let (deck, origin) = from_bytes_with(&bytes).map_err(refusal)?;
        let (sources, warnings) = match origin {
            [] => Default::default(),
            _ => get_origin(origin).ok_or_else(|| refusal(FileError::Inconsistent))?,
        };
        let (kept, knobs, recipe, path) = Default::default();
        Ok(Loaded { deck, warnings, sources, kept, knobs, recipe, path })
    }

    /// What has been asked for that only a source can give, and what to do.
    fn needs_source(&self) -> Option<(&'static str, &'static str)> {
        const SOURCE: &str = "name the deck that it was compiled from";
        const AGAIN: &str = "give that to `storydeck compile`, along with the deck's source";
        let twine::Settings { reading, story } = &self.twine;
        let asked = [
            (self.keeps_model, "which keeps no source", SOURCE),
            (self.wanted.is_anything(), "whose lines and languages are settled", SOURCE),
            (!self.knobs.turns.is_empty(), "whose knobs are settled", AGAIN),
            (self.extra.is_some(), "so no file can be added to it", AGAIN),
            (reading.is_some() || story.is_some(), "whose story and reading are settled", AGAIN),
        ];
        asked.into_iter().find(|it| it.0).map(|(_, lack, hint)| (lack, hint))
    }
}

/// For one that came by a pipe, or among other files.
pub(super) fn misplaced(path: &Path) -> LoadError {
    LoadError::unplaced(
        format!("`{}` is a compiled deck, which cannot be read here", path.display()),
        "name it on its own, as an ordinary file",
    )
}

pub(super) fn put_warning(warning: &Diagnostic, root: &Path, to: &mut Writer) {
    // A few messages name a file.
    let root = root.display().to_string();
    let root = format!("`{}{MAIN_SEPARATOR}", root.trim_end_matches(MAIN_SEPARATOR));
    let anywhere = |text: &str| if root.len() > 2 { text.replace(&root, "`") } else { text.into() };
    to.text(warning.code);
    (warning.severity == Severity::Error).put(to);
    warning.span.put(to);
    to.text(&anywhere(&warning.message));
    to.text(&anywhere(&warning.hint));
    warning.related.put(to);
}

pub(super) fn get_warning(from: &mut Reader) -> Option<Diagnostic> {
    let (code, is_error, span) = (lasting(from.text()?)?, bool::get(from)?, Span::get(from)?);
    let mut warning = Diagnostic::warning(code, span, from.text()?, from.text()?);
    warning.severity = if is_error { Severity::Error } else { Severity::Warning };
    warning.related = Stored::get(from)?;
    Some(warning)
}

fn get_origin(stream: &[u8]) -> Option<(Sources, Vec<Diagnostic>)> {
    let from = &mut Reader::new(stream)?;
    let sources = Sources::get_outline(from)?;
    let warnings = (0..from.length()?).map(|_| get_warning(from));
    Some((sources, warnings.collect::<Option<_>>()?))
}

/// A code as a diagnostic holds it. Each is kept once, and there is room for far more than exist.
fn lasting(code: &str) -> Option<&'static str> {
    static CODES: Mutex<Option<FxHashSet<&'static str>>> = Mutex::new(None);
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    (code.len() <= 64 && code.bytes().all(is_plain)).then_some(())?;
    let mut codes = CODES.lock().unwrap_or_else(PoisonError::into_inner);
    let codes = codes.get_or_insert_default();
    if !codes.contains(code) && codes.len() < 10_000 {
        codes.insert(String::leak(code.into()));
    }
    codes.get(code).copied()
}
