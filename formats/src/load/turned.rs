//! Loads a deck again with its knobs turned, from the text that was read the first time.

use std::path::PathBuf;

use storydeck_engine::internal::model::Knob;

use super::stack::with_deep_stack;
use super::{Load, Loaded, Loader};
use crate::knobs::Asked;
use crate::tree::Syntax;
use crate::{LoadError, Sources, twine};

/// How a deck came of its sources.
#[derive(Clone, Debug, Default)]
pub(super) struct Recipe {
    /// How many sources there were before any translation.
    pub(super) sources: usize,
    pub(super) syntaxes: Vec<Syntax>,
    pub(super) reader: Reader,
    pub(super) as_it_is: bool,
    pub(super) turns: Vec<(String, f64)>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Reader {
    #[default]
    Native,
    Dendry,
    Twine(twine::Settings),
}

impl Load {
    /// Gives a knob another value than the deck does. The name is that of a declared knob,
    /// `CARD.weight` or `QUALITY.start`. A wrong name or a value out of range fails the load.
    #[must_use]
    pub fn knob(mut self, name: &str, value: f64) -> Self {
        self.knobs.turns.push((name.into(), value));
        self
    }

    /// Loads the deck with no knob turned, and with these bytes in place of those files.
    pub(crate) fn as_written(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<Loaded, LoadError> {
        Self { knobs: Asked::default(), stand_ins: files.to_vec(), ..self.clone() }.run()
    }
}

#[doc(hidden)]
impl Loaded {
    /// The declared knobs in file order, and then any others that were turned.
    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    /// The knobs with these names, each once. `*.weight` and `*.start` stand for all of their kind.
    pub fn knobs_named(&self, names: &[&str]) -> Result<Vec<Knob>, LoadError> {
        let is_known = |name: &&str| self.knobs.iter().any(|it| *it.name.text == **name);
        let all = match names.iter().all(is_known) {
            true => self.knobs.clone(),
            false => self.again(self.sources.clone(), &[], names)?.knobs,
        };
        let mut seen = rustc_hash::FxHashSet::default();
        let fits = |name: &str, knob: &Knob| match name {
            "*.weight" | "*.start" => knob.name.text.ends_with(&name[1..]),
            _ => *knob.name.text == *name,
        };
        let found = names.iter().flat_map(|name| all.iter().filter(|knob| fits(name, knob)));
        Ok(found.filter(|knob| seen.insert(&knob.name.text)).cloned().collect())
    }

    /// This deck with some knobs turned, and without its translations. No file is read.
    pub fn turned(&self, turns: &[(&str, f64)]) -> Result<Loaded, LoadError> {
        self.again(self.sources.clone(), turns, &[])
    }

    /// The deck that comes of `sources`, which stand for this one's.
    pub(crate) fn again(
        &self,
        mut sources: Sources,
        turns: &[(&str, f64)],
        names: &[&str],
    ) -> Result<Loaded, LoadError> {
        let Some(recipe) = &self.recipe else {
            let hint = "name the files that it was made from";
            return Err(LoadError::unplaced("this deck has no knobs left to turn", hint));
        };
        sources.truncate(recipe.sources);
        let more = turns.iter().map(|&(name, value)| (name.into(), value));
        let knobs = Asked {
            turns: recipe.turns.iter().cloned().chain(more).collect(),
            names: names.iter().map(|&name| name.into()).collect(),
        };
        let (syntaxes, as_it_is) = (recipe.syntaxes.clone(), recipe.as_it_is);
        let loader =
            Loader { sources, syntaxes, as_it_is, knobs, is_text: true, ..Loader::default() };
        with_deep_stack(|| match &recipe.reader {
            Reader::Native => Ok(loader.native()?.0),
            Reader::Dendry => loader.dendry(),
            Reader::Twine(settings) => loader.twine(settings),
        })
    }
}

impl Loader {
    pub(super) fn recipe(&self, reader: Reader) -> Recipe {
        Recipe {
            sources: self.sources.iter().count(),
            syntaxes: self.syntaxes.clone(),
            reader,
            as_it_is: self.as_it_is,
            turns: self.knobs.turns.clone(),
        }
    }
}
