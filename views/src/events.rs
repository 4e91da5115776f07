//! What happened, and how the run stands.

use serde_json::Value as Json;
use storydeck_engine::{Event, Playthrough, Status};

use crate::fields::{fields, number};
use crate::object;

/// Something that happened in this playthrough, by its `kind`.
pub fn event(game: &Playthrough, event: &Event) -> Json {
    let deck = game.deck();
    match event {
        Event::Played(card) => {
            object! {"kind": "played", "card": deck.card(*card).ok().map(|it| it.name())}
        }
        Event::Text(text) => object! {"kind": "text", "text": text},
        Event::Outcome(outcome) => {
            let outcome = deck.outcome(*outcome).ok();
            let (name, data) = (outcome.map(|it| it.name()), outcome.and_then(|it| it.data()));
            object! {"kind": "outcome", "outcome": name, "data": data}
        }
        Event::Check { odds, passed, .. } => {
            object! {"kind": "check", "odds": number(*odds), "passed": passed}
        }
        Event::Step(step) => object! {"kind": "step", "step": crate::step(game, step)},
        Event::Command(it) => {
            object! {"kind": "command", "name": it.name, "args": fields(&it.args)}
        }
        Event::Retried => object! {"kind": "retried"},
        Event::Met(objective) => {
            object! {"kind": "met", "objective": deck.objective(*objective).ok().map(|it| it.name())}
        }
        Event::Ended(ending) => {
            object! {"kind": "ended", "ending": deck.ending(*ending).ok().map(|it| it.name())}
        }
        _ => object! {"kind": "other"},
    }
}

/// How the run stands, with its ending or its error.
pub fn status(game: &Playthrough) -> Json {
    let (kind, ending, error) = match game.status() {
        Status::Playing => ("playing", None, None),
        Status::Ended(it) => ("ended", game.deck().ending(*it).ok().map(|it| it.name()), None),
        Status::DeadEnd => ("dead_end", None, None),
        Status::Failed(error) => ("failed", None, Some(error.to_string())),
        _ => ("other", None, None),
    };
    object! {"kind": kind, "ending": ending, "error": error}
}
