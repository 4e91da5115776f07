//! The language that a playthrough is read in.

use super::{Event, Playthrough, State};
use crate::deck::Compiled;
use crate::deck::language::LanguageId;
use crate::expr::Slot;
use crate::model::Named;
use crate::{Error, Key, QualityId, Value};

impl Playthrough {
    /// The code of the language that it is read in. See [`Deck::languages`](crate::Deck::languages).
    pub fn language(&self) -> &str {
        self.deck.0.languages.code(self.state.language)
    }

    /// Switches language at any point, even while suspended. Nothing else changes: the
    /// [`step`](Self::step) on show, if there is one, is the only event, under the id that it had.
    ///
    /// The language is saved, and a retry leaves it as it is.
    pub fn set_language(&mut self, code: &str) -> Result<&[Event], Error> {
        self.state.language = self.deck.0.languages.find(code)?;
        self.scratch.events = Vec::from_iter(self.step().map(|step| Event::Step(Box::new(step))));
        Ok(self.events())
    }

    /// The name of the story, in the player's language.
    pub fn story_title(&self) -> Option<String> {
        Some(self.state.name(&self.deck.0, Named::Title, self.deck.title()?))
    }

    /// A quality's name, in the player's language.
    pub fn quality_name(&self, quality: impl Key<QualityId>) -> Result<String, Error> {
        let name = &self.deck.0.qualities[quality.find_in(&self.deck)?.index()].name;
        Ok(self.state.name(&self.deck.0, Named::Quality(name), name))
    }

    /// A quality's level, or else its value, as text shows it in the player's language.
    pub fn quality_text(&self, quality: impl Key<QualityId>) -> Result<String, Error> {
        let quality = quality.find_in(&self.deck)?;
        let value =
            self.level(quality)?.map_or_else(|| self.get(quality), |it| Ok((*it).into()))?;
        Ok(self.state.shown(&self.deck.0, Some(quality.0), value).to_string())
    }

    pub(crate) fn in_language(mut self, language: LanguageId) -> Self {
        self.state.language = language;
        self
    }
}

impl State {
    /// What the player reads for something that the deck shows as `written`.
    pub(super) fn name(&self, deck: &Compiled, named: Named<'_>, written: &str) -> String {
        self.translated(deck, named).unwrap_or(written).into()
    }

    pub(super) fn translated<'a>(&self, deck: &'a Compiled, named: Named<'_>) -> Option<&'a str> {
        deck.languages.get(self.language)?.names.get(&*named.to_string()).map(|name| &**name)
    }

    /// A value as the player reads it, with the slot that it came from.
    pub(super) fn shown(&self, deck: &Compiled, slot: Option<Slot>, value: Value) -> Value {
        match value {
            // Spares the player 0.30000000000000004.
            Value::Number(number) if number.abs() < 1e9 => {
                Value::Number((number * 1e6).round() / 1e6)
            }
            Value::Text(text) => slot
                .and_then(|slot| deck.qualities.get(slot as usize))
                .and_then(|quality| self.translated(deck, Named::Value(&quality.name, &text)))
                .map_or(Value::Text(text), Value::from),
            other => other,
        }
    }
}
