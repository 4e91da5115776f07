//! Checks the names in a deck's theme.

use super::Compiler;

impl Compiler<'_> {
    pub(super) fn theme(&mut self) {
        let model = self.model;
        let Some(themed) = &model.theme else { return };
        let piles = model.piles.iter().map(|pile| &*pile.id.text);
        for name in themed.piles.iter().filter(|name| !piles.clone().any(|it| it == &*name.text)) {
            self.unknown("pile", name, piles.clone(), "declare it under `piles`");
        }
        for name in &themed.qualities {
            if !self.deck.names.qualities.contains_key(&*name.text) {
                self.unknown_quality(&name.text, name.span);
            }
        }
        self.deck.theme = themed.theme.clone();
    }
}
