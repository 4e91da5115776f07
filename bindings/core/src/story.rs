//! Steps, chapters, commands, entities and languages.

use serde_json::Value as Json;
use storydeck_engine::{Event, Playthrough, StoryState, Token};
use storydeck_views as views;
use storydeck_views::plain;

use crate::{Game, Outcome};

#[expect(missing_docs, reason = "each is the engine's call of the same name")]
impl Game {
    pub fn step(&self) -> Json {
        plain(&self.game().step().map(|step| views::step(self.game(), &step)))
    }

    pub fn advance(&mut self) -> Outcome<bool> {
        self.act(Playthrough::advance)
    }

    pub fn skip(&mut self) -> Outcome<bool> {
        self.act(Playthrough::skip)
    }

    pub fn back(&mut self) -> Outcome<bool> {
        self.act(|game| Ok(game.back()))
    }

    pub fn forward(&mut self) -> Outcome<bool> {
        self.act(|game| Ok(game.forward()))
    }

    pub fn unclaimed(&self) -> Json {
        views::items(&self.game().unclaimed())
    }

    pub fn chapter(&self) -> Json {
        plain(&self.game().chapter().as_ref().map(views::chapter))
    }

    pub fn tracker(&self) -> Json {
        plain(&self.game().tracker().as_ref().map(views::tracker))
    }

    pub fn report(&mut self, objective: &str, amount: f64) -> Outcome<bool> {
        self.act(|game| game.report_by(objective, amount))
    }

    pub fn report_total(&mut self, objective: &str, total: f64) -> Outcome<bool> {
        self.act(|game| game.report_total(objective, total))
    }

    pub fn story_state(&self) -> Json {
        plain(&self.game().story_state())
    }

    pub fn set_story_state(&mut self, json: &str) -> Outcome<()> {
        let state = StoryState::from_json(json)?;
        self.act(|game| game.set_story_state(&state))
    }

    pub fn command(&self) -> Json {
        plain(&self.game().command().map(|it| self.event(&Event::Command(Box::new(it)))))
    }

    pub fn is_stale(&self, token: u32) -> bool {
        self.token(token).is_none()
    }

    pub fn complete(&mut self, token: u32) -> Outcome<bool> {
        match (self.token(token), self.stage()) {
            (None, _) => Ok(false),
            (Some(token), Ok(_)) => self.on_stage(|stage| stage.complete(token)),
            (Some(token), Err(_)) => self.act(|game| game.complete(token)),
        }
    }

    pub fn checkpoint(&self) -> Json {
        self.card_name(self.game().checkpoint())
    }

    pub fn retry(&mut self) -> Outcome<bool> {
        self.act(Playthrough::retry)
    }

    pub fn entity(&self, id: &str) -> Outcome<Json> {
        Ok(views::entity(&self.game().entity(id)?))
    }

    pub fn speaker(&self, id: &str) -> Json {
        views::speaker(&self.game().speaker(id))
    }

    pub fn language(&self) -> &str {
        self.game().language()
    }

    pub fn set_language(&mut self, code: &str) -> Outcome<()> {
        self.act(|game| game.set_language(code).map(drop))
    }

    pub fn story_title(&self) -> Json {
        plain(&self.game().story_title())
    }
}

impl Game {
    /// Waits are numbered from 1 as they are first seen. One that is already over is 0.
    pub(crate) fn number_of(&self, token: Token) -> u32 {
        match self.wait.get() {
            Some((known, number)) if known == token => number,
            _ if self.game().is_stale(token) => 0,
            last => {
                // C takes it as a signed number.
                let number = last.map_or(0, |(_, number)| number % i32::MAX as u32) + 1;
                self.wait.set(Some((token, number)));
                number
            }
        }
    }

    /// The wait with this number, unless it is over.
    pub(crate) fn token(&self, number: u32) -> Option<Token> {
        let (token, _) = self.wait.get().filter(|&(_, own)| own == number)?;
        let is_stale = self.stage().map_or(self.game().is_stale(token), |it| it.is_stale(token));
        (!is_stale).then_some(token)
    }
}
