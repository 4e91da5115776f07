//! Loads a deck's translations along with it.

use std::path::Path;

use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{DeckModel, is_same_language};

use super::{Load, Loaded, Loader, MAX_BYTES, too_large};
use crate::language::{Catalog, Format, Script, Translated, code_fault};
use crate::{LoadError, files};

/// What a load is asked of languages, beyond what the deck says.
#[derive(Clone, Debug, Default)]
pub(super) struct Wanted {
    pub(super) added: Vec<Translated>,
    /// The lines are wanted for their own sake, and only these translations are read.
    pub(super) only: Option<Vec<String>>,
}

impl Wanted {
    pub(super) fn is_anything(&self) -> bool {
        !self.added.is_empty() || self.only.is_some()
    }
}

impl Load {
    /// Reads a `.po` or `.csv` file as the language `code`, in place of any that the deck names for it.
    #[must_use]
    pub fn language(mut self, code: &str, file: impl AsRef<Path>) -> Self {
        let (code, path) = (code.trim().into(), file.as_ref().into());
        self.wanted.added.push(Translated { code, path, span: None, text: None });
        self
    }

    /// The same, from text. Messages call it `name`, which ends in `.po` or `.csv`.
    #[must_use]
    pub fn language_text(self, code: &str, name: &str, text: &str) -> Self {
        let mut load = self.language(code, name);
        load.wanted.added.last_mut().into_iter().for_each(|it| it.text = Some(text.into()));
        load
    }
}

/// Loads a deck with its lines, and with only the translations that have these codes.
///
/// # Errors
///
/// As [`Load::run`], and for a Dendry story.
pub fn script(load: &Load, codes: &[&str]) -> Result<(Loaded, Script), LoadError> {
    let mut load = load.clone();
    load.wanted.only = Some(codes.iter().map(|&code| code.into()).collect());
    load.with_script()
}

impl Loader {
    pub(super) fn translate(
        &mut self,
        model: &mut DeckModel,
        script: &mut Script,
    ) -> Result<(), LoadError> {
        let Wanted { added, only } = std::mem::take(&mut self.wanted);
        // A deck that is given as text has no folder to look in.
        script.translations.retain(|_| !self.is_text);
        added.into_iter().for_each(|added| script.add(added));
        model.languages.source = script.source().map(Box::from);
        if only.is_some() || script.is_declared || !script.translations.is_empty() {
            script.find_lines(model, &mut self.diagnostics);
        }
        let mut binder = std::mem::take(&mut script.binder);
        for translated in &script.translations {
            let Translated { code, path, text, .. } = translated;
            let is_wanted = |codes: &Vec<String>| codes.iter().any(|it| is_same_language(it, code));
            let read = match code_fault(code) {
                Some((message, hint)) => Err(LoadError::unplaced(message, hint)),
                None if is_same_language(code, script.source().unwrap_or("source")) => {
                    let message = format!("`{code}` is the language that the deck is written in");
                    Err(LoadError::unplaced(message, "give the translation another code"))
                }
                None if !only.as_ref().is_none_or(is_wanted) => continue,
                None => self.catalog(path, text.as_deref()),
            };
            match (read, translated.span) {
                (Ok(catalog), _) => {
                    let made = script.translate(
                        code,
                        &catalog,
                        &mut binder,
                        only.is_some(),
                        &mut self.diagnostics,
                    );
                    model.languages.translations.push(made);
                }
                (Err(error), span) => {
                    let Some((span, (message, hint))) = span.zip(error.without_place()) else {
                        return Err(error);
                    };
                    self.diagnostics.push(Diagnostic::error("bad-value", span, message, hint));
                }
            }
        }
        Ok(())
    }

    /// Reads a translator's file, or the `text` that stands for it, as one more source.
    pub(crate) fn catalog(
        &mut self,
        path: &Path,
        text: Option<&str>,
    ) -> Result<Catalog, LoadError> {
        let name = path.display();
        let format = Format::of(path).ok_or_else(|| {
            LoadError::unplaced(format!("`{name}` is no translation"), "name a .po or .csv file")
        })?;
        let bytes = match text {
            Some(text) => text.into(),
            None if path.is_file() => {
                files::read_within(path, MAX_BYTES)?.ok_or_else(|| too_large(path))?
            }
            None => {
                let hint =
                    "mend the name, or begin the file with `storydeck strings DECK --update`";
                return Err(LoadError::unplaced(format!("there is no file called `{name}`"), hint));
            }
        };
        if bytes.len() as u64 > MAX_BYTES {
            return Err(too_large(path));
        }
        self.add(path.into(), bytes, None)?;
        let read = |file| Catalog::read(file, format, &mut self.diagnostics);
        Ok(self.sources.iter().last().map(read).unwrap_or_default())
    }

    /// `read`, unless reading it found an error.
    pub(crate) fn unless_refused<T>(self, read: T) -> Result<T, LoadError> {
        match self.diagnostics.iter().any(|it| it.severity == storydeck_engine::Severity::Error) {
            true => Err(LoadError::new(self.diagnostics, self.sources)),
            false => Ok(read),
        }
    }
}
