//! Compiles translations.

use super::Compiler;
use crate::deck::language::Translation;

impl Compiler<'_> {
    /// Comes after all that is in play, so that no test in a translation can count towards it.
    pub(super) fn languages(&mut self) {
        let languages = &self.model.languages;
        self.deck.languages.source.clone_from(&languages.source);
        let lines = std::mem::take(&mut self.lines);
        for written in &languages.translations {
            let texts = lines.iter().filter_map(|&(text, line, is_name)| {
                self.is_in_name = is_name;
                Some((text, self.pieces(written.texts.get(&line)?)))
            });
            let (texts, code, names) =
                (texts.collect(), written.code.clone(), written.names.clone());
            self.deck.languages.translations.push(Translation { code, texts, names });
        }
        self.is_in_name = false;
    }
}
