//! Loads spreadsheets among a deck's files.

use std::path::Path;

use storydeck_engine::{Diagnostic, Span};

use super::Loader;
use crate::LoadError;
use crate::sheet::{self, Asked};
use crate::tree::Syntax;

impl Loader {
    /// Adds a source for each of the file's tables.
    pub(super) fn add_sheets(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), LoadError> {
        let asked = match self.asked.iter().position(|it| it == path) {
            Some(0) => Asked::Alone,
            Some(_) => Asked::Along,
            None => Asked::No,
        };
        let first = self.sources.iter().count();
        sheet::read(path, bytes, asked, &mut self.sources, &mut self.diagnostics)?;
        self.syntaxes.extend(self.sources.iter().skip(first).map(|_| Syntax::Sheet));

        // Inferred qualities would all start at nothing, whatever the file beside says.
        let beside = path.with_file_name("qualities.csv");
        let is_lone = asked == Asked::Alone && self.asked.len() == 1 && !self.is_text;
        if is_lone && self.sources.iter().count() == first + 1 && beside.is_file() && beside != path
        {
            self.diagnostics.push(Diagnostic::warning(
                "unread-sheet",
                Span::new(first as u32, 0..0),
                format!("`{}` is not read along with this file", beside.display()),
                "name their folder to have both read, or add that one with `--with`",
            ));
        }
        Ok(())
    }
}
