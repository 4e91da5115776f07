//! What the playtest page tells a designer beside the game.

use serde_json::{Value as Json, json};
use storydeck_engine::Error;
use storydeck_engine::internal::Pause;
use storydeck_sim::{Move, Playtest};
use storydeck_views as views;

use crate::Menu;

/// How the route that it was opened on goes on, if it does.
pub fn lead(play: &Playtest) -> Option<String> {
    let game = play.game();
    let picks = play.lead().into_iter().filter_map(|made| match made {
        Move::Play(card) => Some(format!("play “{}”", game.title(card).ok()?)),
        Move::Choose(choice) => Some(format!("choose “{}”", game.label(choice).ok()?)),
        _ => None,
    });
    let picks = Some(picks.collect::<Vec<_>>().join(", then ")).filter(|it| !it.is_empty())?;
    Some(format!("To keep to the route, {picks}. This turn’s dice then fall as they did on it."))
}

/// Why a card, or a choice of the current card, is on offer or is not.
pub fn why(play: &Playtest, id: &str) -> Result<Json, Error> {
    let (game, menu) = (play.game(), Menu::of(play));
    let offered = menu.items().iter().find(|item| item.id == id);
    let mut own = game.deck().choices().filter(|choice| {
        choice.name() == id && choice.card().map(|card| card.id()) == game.current()
    });
    let tests = own.next().map(|it| game.explain_choice(it.id())).transpose()?.unwrap_or_default();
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
    Ok(json!({
        "card": id,
        "in_hand": offered.is_some(),
        "can_be_dealt": reasons.is_empty(),
        "words": words,
        "reasons": reasons,
        "locks": views::locks(&locks),
    }))
}
