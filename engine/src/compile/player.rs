//! Resolves the names in a deck's personas.

use std::sync::Arc;

use super::Compiler;
use crate::deck::Persona;
use crate::model;

impl Compiler<'_> {
    pub(super) fn personas(&mut self) {
        let model = self.model;
        self.number_off("player", &model.players, |it| &it.id, drop);
        self.deck.players = model.players.iter().map(|it| self.persona(it)).collect();
    }

    fn persona(&mut self, persona: &model::Persona) -> Persona {
        let mut cards = Vec::new();
        for (tag, worth) in &persona.tags {
            cards.extend(self.tagged(tag).iter().map(|&card| (card, *worth)));
        }
        let qualities = persona.qualities.iter().map(|(it, worth)| (self.quantity(it), *worth));
        let qualities = qualities.collect();
        let endings = persona.endings.iter();
        let endings = endings.filter_map(|(it, worth)| Some((self.ending_named(it)?, *worth)));
        Persona {
            endings: endings.collect(),
            name: Arc::from(&*persona.id.text),
            cards,
            qualities,
            slips: persona.slips,
        }
    }
}
