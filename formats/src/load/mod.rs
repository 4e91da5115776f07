//! From a path or some text to a compiled deck.

mod carried;
mod compiled;
mod kept;
mod languages;
mod sheets;
mod stack;
mod turned;

use std::fs;
use std::path::{Path, PathBuf};

use storydeck_engine::internal::model::{DeckModel, Knob};
use storydeck_engine::internal::{compile, compile_as_it_is, is_compiled};
use storydeck_engine::{Deck, Diagnostic, Severity, Span};

use crate::decode::{Decoded, decode, guess_warning, with_plain_layout};
use crate::files::{self, Found};
use crate::language::Script;
use crate::tree::Syntax;
use crate::{LoadError, Reading, Sources, dendry, knobs, native, twine};
pub use compiled::{COMPILED, is_compiled_file};
use kept::Kept;
pub(crate) use kept::from_bytes;
use languages::Wanted;
use stack::with_deep_stack;
use turned::{Reader, Recipe};

/// The next step for an imported story that is to be translated.
const TRANSLATABLE: &str =
    "languages are for decks in YAML, JSON or a spreadsheet, which `storydeck convert` can write";
pub use languages::script;

/// The most bytes in all of a deck's files. Even if decoding trebles them, a span can hold that.
const MAX_BYTES: u64 = 1_000_000_000;

/// A deck that is ready to play.
#[derive(Clone, Debug)]
pub struct Loaded {
    deck: Deck,
    warnings: Vec<Diagnostic>,
    sources: Sources,
    kept: Option<Box<Kept>>,
    knobs: Vec<Knob>,
    recipe: Option<Recipe>,
    /// What it was loaded by.
    path: PathBuf,
}

impl Loaded {
    /// The compiled deck.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The compiled deck alone, which frees the text of its files.
    pub fn into_deck(self) -> Deck {
        self.deck
    }

    /// What may not play as its writer meant, in file order.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The warnings as a person reads them: up to 100, then how many more there are.
    pub fn render_warnings(&self, colour: bool) -> String {
        crate::render::diagnostics(&self.sources, &self.warnings, colour)
    }

    /// The files that the deck's spans point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }
}

/// Loads a YAML or JSON file or a spreadsheet, a folder of them, a Twine story, a Dendry project,
/// or a compiled deck.
///
/// # Errors
///
/// When the path cannot be read, or the deck has errors. They are all reported at once.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
    Load::new(path.as_ref()).run()
}

/// Like [`load`], but an error with the code `unknown-name` does not refuse the deck, so that the
/// rest of it can be checked. Such errors come back among [`Loaded::warnings`], still as errors.
///
/// A wrong name reads as a quality that nothing writes, and a write, a `next` or a link to one
/// does nothing. Do not ship a deck that was loaded this way.
///
/// # Errors
///
/// When the path cannot be read, or the deck has any other error.
#[doc(hidden)]
pub fn load_as_it_is(path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
    Load::new(path.as_ref()).as_it_is().run()
}

/// A [`load`] with settings, yet to be made.
#[derive(Clone, Debug)]
pub struct Load {
    path: PathBuf,
    /// Stands for the file at `path`.
    text: Option<String>,
    extra: Option<PathBuf>,
    as_it_is: bool,
    keeps_model: bool,
    wanted: Wanted,
    knobs: knobs::Asked,
    /// Bytes that stand for files.
    stand_ins: Vec<(PathBuf, Vec<u8>)>,
    twine: twine::Settings,
}

impl Load {
    /// Loads what [`load`] would.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let (path, wanted) = (path.as_ref().to_owned(), Wanted::default());
        Self {
            path,
            text: None,
            extra: None,
            as_it_is: false,
            keeps_model: false,
            wanted,
            knobs: knobs::Asked::default(),
            stand_ins: Vec::new(),
            twine: twine::Settings::default(),
        }
    }

    /// Loads a deck from text: JSON, CSV or Twine if `name` ends so, and else YAML. No file that it
    /// names is read, so give its translations with [`language_text`](Self::language_text).
    pub fn text(name: &str, text: &str) -> Self {
        Self { text: Some(text.into()), ..Self::new(name) }
    }

    /// Reads a YAML or JSON file as well: as one more of the deck's files or, for an imported
    /// story, as if it were a `storydeck.yaml` beside the story.
    #[must_use]
    pub fn with(self, file: impl AsRef<Path>) -> Self {
        Self { extra: Some(file.as_ref().to_owned()), ..self }
    }

    /// Picks the meaning of a Twine story where TinyQBN and its manual differ. Without this, a
    /// story that carries the library is read as shipped, and any other as documented.
    #[must_use]
    pub fn reading(mut self, reading: Reading) -> Self {
        self.twine.reading = Some(reading);
        self
    }

    /// Picks one story of a Twine archive, by its name.
    #[must_use]
    pub fn story(mut self, name: &str) -> Self {
        self.twine.story = Some(name.into());
        self
    }

    /// Keeps a deck whose only errors are wrong names, as [`load_as_it_is`] does.
    #[doc(hidden)]
    #[must_use]
    pub fn as_it_is(self) -> Self {
        Self { as_it_is: true, ..self }
    }

    /// Loads the deck.
    ///
    /// # Errors
    ///
    /// When a path cannot be read, or the deck has errors. They are all reported at once.
    pub fn run(&self) -> Result<Loaded, LoadError> {
        with_deep_stack(|| self.with_script().map(|(loaded, _)| loaded))
    }

    fn with_script(&self) -> Result<(Loaded, Script), LoadError> {
        if self.text.is_none() && is_compiled_file(&self.path) {
            return Ok((self.compiled()?, Script::default()));
        }
        let set = |loader| Loader {
            as_it_is: self.as_it_is,
            keeps_model: self.keeps_model,
            wanted: self.wanted.clone(),
            knobs: self.knobs.clone(),
            stand_ins: self.stand_ins.clone(),
            asked: [&self.path].into_iter().chain(&self.extra).cloned().collect(),
            ..loader
        };
        let read = |paths, stories| set(Loader::default()).read(paths, stories);
        let extra = self.extra.as_deref().map(files::extra).transpose()?;
        let twine = |loader: Loader| match self.wanted.is_anything() {
            true => Err(LoadError::unplaced("a Twine story cannot be translated", TRANSLATABLE)),
            false => Ok((loader.twine(&self.twine)?, Script::default())),
        };
        if let Some(text) = self.text.as_ref().filter(|_| files::is_twine(&self.path)) {
            let mut loader = set(Loader::default());
            if text.len() as u64 > MAX_BYTES {
                return Err(too_large(&self.path));
            }
            loader.add(self.path.clone(), text.clone().into(), None)?;
            return twine(loader.read(Vec::from_iter(extra), 0)?);
        }
        if let Some(text) = &self.text {
            let loader = Loader::of_text(&self.path, text, files::syntax(&self.path))?;
            return set(loader).read(Vec::from_iter(extra), 0)?.lone();
        }
        match files::find(&self.path)? {
            Found::File(path) => read(files::joined(vec![path], extra), 0)?.lone(),
            Found::Folder(paths) => read(files::joined(paths, extra), 0)?.native(),
            Found::Twine(mut paths, beside) => {
                let stories = paths.len();
                paths.extend(files::joined(beside, extra));
                twine(read(paths, stories)?)
            }
            Found::Dendry(..) if self.wanted.is_anything() => {
                Err(LoadError::unplaced("a Dendry story cannot be translated", TRANSLATABLE))
            }
            Found::Dendry(mut paths, beside) => {
                let stories = paths.len();
                paths.extend(files::joined(beside, extra));
                Ok((read(paths, stories)?.dendry()?, Script::default()))
            }
        }
    }
}

/// Loads a deck from YAML. Messages call it `name`.
///
/// # Errors
///
/// When the deck has errors. They are all reported at once.
pub fn from_yaml(name: &str, text: &str) -> Result<Loaded, LoadError> {
    Loader::of_text(name.as_ref(), text, Syntax::Yaml)?.lone_deck()
}

/// [`from_yaml`], with the leniency of [`load_as_it_is`].
#[doc(hidden)]
pub fn from_yaml_as_it_is(name: &str, text: &str) -> Result<Loaded, LoadError> {
    Loader { as_it_is: true, ..Loader::of_text(name.as_ref(), text, Syntax::Yaml)? }.lone_deck()
}

/// Loads a deck from JSON, which may have comments and trailing commas. Messages call it `name`.
///
/// # Errors
///
/// When the deck has errors. They are all reported at once.
pub fn from_json(name: &str, text: &str) -> Result<Loaded, LoadError> {
    Loader::of_text(name.as_ref(), text, Syntax::Json)?.lone_deck()
}

#[derive(Default)]
pub(crate) struct Loader {
    sources: Sources,
    /// One for each source but an imported story's, which come first, and translations, which come last.
    syntaxes: Vec<Syntax>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    as_it_is: bool,
    /// The deck was given as text.
    is_text: bool,
    keeps_model: bool,
    /// The deck is no imported story.
    is_native: bool,
    /// The deck's own path, and that of any file named along with it.
    asked: Vec<PathBuf>,
    wanted: Wanted,
    knobs: knobs::Asked,
    stand_ins: Vec<(PathBuf, Vec<u8>)>,
}

impl Loader {
    /// Reads `paths`, of which the first `stories` are an imported story's.
    fn read(mut self, paths: Vec<PathBuf>, stories: usize) -> Result<Self, LoadError> {
        let mut total = 0_u64;
        for path in &paths {
            total = total.saturating_add(fs::metadata(path).map_or(0, |file| file.len()));
            if total > MAX_BYTES {
                return Err(too_large(path));
            }
        }
        // A pipe does not tell its size beforehand.
        let mut room = MAX_BYTES;
        for (at, path) in paths.into_iter().enumerate() {
            let bytes = match self.stand_ins.iter().position(|it| it.0 == path) {
                Some(at) => self.stand_ins.swap_remove(at).1,
                None => files::read_within(&path, room)?.ok_or_else(|| too_large(&path))?,
            };
            room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_large(&path))?;
            let syntax = (at >= stories).then(|| files::syntax(&path));
            self.add(path, bytes, syntax)?;
        }
        Ok(self)
    }

    fn of_text(name: &Path, text: &str, syntax: Syntax) -> Result<Self, LoadError> {
        if text.len() as u64 > MAX_BYTES {
            return Err(too_large(name));
        }
        let mut loader = Self { is_text: true, asked: vec![name.into()], ..Self::default() };
        loader.add(name.into(), text.into(), Some(syntax))?;
        Ok(loader)
    }

    fn add(
        &mut self,
        path: PathBuf,
        bytes: Vec<u8>,
        syntax: Option<Syntax>,
    ) -> Result<(), LoadError> {
        if is_compiled(&bytes) {
            return Err(compiled::misplaced(&path));
        } else if syntax == Some(Syntax::Sheet) {
            return self.add_sheets(&path, bytes);
        }
        let Decoded { mut text, guessed } = decode(bytes);
        if text.contains('\0') {
            return Err(LoadError::unplaced(
                format!("`{}` is not a text file", path.display()),
                "save it as plain text, in UTF-8",
            ));
        }
        if matches!(syntax, Some(Syntax::Yaml | Syntax::Unknown)) {
            text = with_plain_layout(text);
        }
        let guessed = guessed.map(|c| text.find(c).map_or(0..0, |at| at..at + c.len_utf8()));
        let source = self.sources.add(path, text);
        self.syntaxes.extend(syntax);
        self.diagnostics.extend(guessed.map(|bytes| guess_warning(Span::new(source, bytes))));
        Ok(())
    }

    /// A file that was asked for by name is never passed over in silence.
    fn lone(self) -> Result<(Loaded, Script), LoadError> {
        if let Some(source) = self.sources.iter().find(|source| files::is_output(source.text)) {
            return Err(files::own_output(source.path));
        }
        self.native()
    }

    fn lone_deck(self) -> Result<Loaded, LoadError> {
        with_deep_stack(|| Ok(self.lone()?.0))
    }

    fn native(mut self) -> Result<(Loaded, Script), LoadError> {
        self.is_native = true;
        let files: Vec<_> = self.sources.iter().zip(self.syntaxes.iter().copied()).collect();
        if let ([], Some(folder)) = (&files[..], self.asked.first()) {
            return Err(files::no_deck_files(folder));
        }
        let recipe = self.recipe(Reader::Native);
        let read = native::read(
            &files,
            self.wanted.is_anything(),
            &self.knobs.turns,
            &mut self.diagnostics,
        );
        let (mut model, mut script) = read.unzip();
        if let Some((model, script)) = model.as_mut().zip(script.as_mut()) {
            self.translate(model, script)?;
        }
        Ok((self.finish(model, recipe)?, script.unwrap_or_default()))
    }

    fn dendry(mut self) -> Result<Loaded, LoadError> {
        let files: Vec<_> = self.sources.iter().collect();
        let (story, beside) = files.split_at(files.len() - self.syntaxes.len());
        let mut model = dendry::read(story, &mut self.diagnostics);
        let beside: Vec<_> = beside.iter().copied().zip(self.syntaxes.iter().copied()).collect();
        if let Some(beside) = native::read_beside(&beside, &self.knobs.turns, &mut self.diagnostics)
        {
            dendry::add_beside(&mut model, beside, &mut self.diagnostics);
        }
        let recipe = self.recipe(Reader::Dendry);
        self.finish(Some(model), recipe)
    }

    fn twine(mut self, settings: &twine::Settings) -> Result<Loaded, LoadError> {
        let files: Vec<_> = self.sources.iter().collect();
        let (story, beside) = files.split_at(files.len() - self.syntaxes.len());
        let beside: Vec<_> = beside.iter().copied().zip(self.syntaxes.iter().copied()).collect();
        let beside = native::read_beside(&beside, &self.knobs.turns, &mut self.diagnostics);
        let mut model = twine::read(story, settings, beside.as_ref(), &mut self.diagnostics);
        if let Some((model, beside)) = model.as_mut().zip(beside) {
            dendry::add_beside(model, beside, &mut self.diagnostics);
        }
        let recipe = self.recipe(Reader::Twine(settings.clone()));
        self.finish(model, recipe)
    }

    /// Compiles even a faulty model, so that all its errors are found in one go.
    fn finish(self, mut model: Option<DeckModel>, recipe: Recipe) -> Result<Loaded, LoadError> {
        // The reader's errors may be why a knob is not found, or not used.
        let is_read = self.diagnostics.iter().all(|it| it.severity != Severity::Error);
        let knobs = match &mut model {
            Some(model) if is_read => self.knobs.apply(model, self.is_native)?,
            _ => Vec::new(),
        };
        let kept = model.as_ref().filter(|_| self.keeps_model).map(|model| self.keep(model));
        let Self { sources, mut diagnostics, as_it_is, asked, .. } = self;
        let compile = if as_it_is { compile_as_it_is } else { compile };
        let (deck, found) = model.map(compile).unwrap_or_default();
        diagnostics.extend(found.into_iter().filter(|it| is_read || it.code != "unused-knob"));
        // An alias repeats its anchor's faults.
        diagnostics.sort_by(|a, b| order(a).cmp(&order(b)));
        diagnostics.dedup_by(|a, b| order(a) == order(b));
        let refuses = |fault: &Diagnostic| {
            fault.severity == Severity::Error && !(as_it_is && fault.code == "unknown-name")
        };
        match deck {
            Some(deck) if !diagnostics.iter().any(refuses) => Ok(Loaded {
                deck,
                warnings: diagnostics,
                sources,
                kept,
                knobs,
                recipe: Some(recipe),
                path: asked.into_iter().next().unwrap_or_default(),
            }),
            _ => Err(LoadError::new(diagnostics, sources)),
        }
    }
}

fn order(fault: &Diagnostic) -> (Span, Severity, &str) {
    (fault.span, fault.severity, &fault.message)
}

fn too_large(path: &Path) -> LoadError {
    let message = "this file takes the deck past 1 GB, the most that storydeck reads";
    let hint = "check that it belongs to the deck, and keep large `data` in the game's own files";
    LoadError::in_text(path, "", Diagnostic::error("limit", Span::default(), message, hint))
}
