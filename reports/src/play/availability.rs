//! Why a card, or a choice of the current card, is on offer or is not.

use storydeck_engine::internal::Pause;
use storydeck_engine::{Error, FailedTest};
use storydeck_sim::Playtest;

use super::Menu;

/// The answer, for `play` and for the playtest page.
#[derive(Debug)]
pub struct Availability {
    /// All of it, in a sentence or two.
    pub words: String,
    pub(crate) is_offered: bool,
    /// What keeps it from being offered.
    pub(crate) reasons: Vec<String>,
    pub(crate) locks: Vec<FailedTest>,
}

impl Availability {
    /// That of the card or the choice with this id, as the run stands.
    pub fn of(play: &Playtest, id: &str) -> Result<Self, Error> {
        let (game, menu) = (play.game(), Menu::of(play));
        let offered = menu.items().iter().find(|item| item.id == id);
        let mut own = game.deck().choices().filter(|choice| {
            choice.name() == id && choice.card().map(|card| card.id()) == game.current()
        });
        let tests =
            own.next().map(|it| game.explain_choice(it.id())).transpose()?.unwrap_or_default();
        let (words, reasons, locks) = match offered {
            Some(item) => {
                let words = item.lock().map_or(format!("`{id}` is on offer, and open."), |lock| {
                    format!("`{id}` is on offer, but is locked until {lock}.")
                });
                (words, Vec::new(), item.locks.clone())
            }
            None if !tests.is_empty() => {
                let all = Vec::from_iter(tests.iter().map(ToString::to_string)).join(" and ");
                let reason = format!("it waits for {all}");
                (format!("The choice `{id}` waits for {all}."), vec![reason], Vec::new())
            }
            None => {
                let found = game.explain(id)?;
                let luck = match play.pause() {
                    _ if !found.can_be_dealt() => "",
                    Pause::Hand | Pause::Idle => " It did not come up in this deal.",
                    _ => " No hand is up now.",
                };
                let reasons = found.reasons.iter().map(ToString::to_string).collect();
                (format!("`{id}` {found}.{luck}"), reasons, found.locks)
            }
        };
        Ok(Self { words, is_offered: offered.is_some(), reasons, locks })
    }
}
