//! What a game shows of a card or a choice before the player takes it.

use super::Playthrough;
use crate::deck::{Choice, Entry, TextId};
use crate::expr::NodeId;
use crate::model::Named;
use crate::{CardId, ChoiceId, Error, Key, ObjectiveId, RunError};

impl Playthrough {
    /// A card's title as things stand, or its id if it has none.
    pub fn title(&self, card: impl Key<CardId>) -> Result<String, Error> {
        let id = card.find_in(&self.deck)?;
        let card = self.deck.0.card(id);
        let bare = || self.state.name(&self.deck.0, Named::Card(&card.name), &card.name);
        Ok(card.title.map_or_else(bare, |title| self.at_next_play(title, id)))
    }

    /// A card's text as things stand, before its `do` has run.
    pub fn text(&self, card: impl Key<CardId>) -> Result<Option<String>, Error> {
        let id = card.find_in(&self.deck)?;
        Ok(self.deck.0.card(id).shown.text.map(|text| self.at_next_play(text, id)))
    }

    /// A choice's label as things stand, or its id if it has none.
    pub fn label(&self, choice: ChoiceId) -> Result<String, Error> {
        let (deck, id) = (&self.deck.0, choice.find_in(&self.deck)?);
        match &deck.choices[id.index()] {
            Choice { label: None, leads_to: Some(card), .. } => self.title(*card),
            _ => Ok(self.state.label(deck, id)),
        }
    }

    /// An objective's text as things stand, or its id if it has none.
    pub fn objective_text(&self, objective: impl Key<ObjectiveId>) -> Result<String, Error> {
        let objective = &self.deck.0.objectives[objective.find_in(&self.deck)?.index()];
        Ok(objective.text.map_or_else(
            || self.state.name(&self.deck.0, Named::Objective(&objective.name), &objective.name),
            |text| self.state.render(&self.deck.0, text, None, 1),
        ))
    }

    /// The odds of passing a card's stat check, if it has one.
    pub fn card_odds(&self, card: impl Key<CardId>) -> Result<Option<f64>, Error> {
        let card = self.deck.0.card(card.find_in(&self.deck)?);
        Ok(self
            .odds(card.shown.odds)
            .map_err(|fault| RunError::new(fault, "card", &card.name, card.span))?)
    }

    /// The odds of passing a choice's stat check, if it has one.
    pub fn choice_odds(&self, choice: ChoiceId) -> Result<Option<f64>, Error> {
        let deck = &self.deck.0;
        let choice = &deck.choices[choice.find_in(&self.deck)?.index()];
        let odds = choice.odds.or(choice.leads_to.and_then(|card| deck.card(card).shown.odds));
        let entry: &Entry = &deck.entries[choice.entry as usize];
        Ok(self.odds(odds).map_err(|fault| deck.blame(entry, fault))?)
    }

    fn odds(&self, odds: Option<NodeId>) -> Result<Option<f64>, crate::Fault> {
        odds.map(|odds| Ok(self.eval().number(odds)?.clamp(0.0, 1.0))).transpose()
    }

    fn at_next_play(&self, text: TextId, card: CardId) -> String {
        self.state.render(
            &self.deck.0,
            text,
            Some(card),
            self.state.plays_of(card).saturating_add(1),
        )
    }
}
