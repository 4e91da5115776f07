//! What the playtest page tells a designer beside the game.

use serde_json::{Value as Json, json};
use storydeck_engine::Error;
use storydeck_sim::{Move, Playtest};
use storydeck_views as views;

use crate::Availability;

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
    let Availability { is_offered, words, reasons, locks } = Availability::of(play, id)?;
    Ok(json!({
        "card": id,
        "in_hand": is_offered,
        "can_be_dealt": reasons.is_empty(),
        "words": words,
        "reasons": reasons,
        "locks": views::locks(&locks),
    }))
}
