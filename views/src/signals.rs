//! What the ready-made handlers ask a game to show or do.

use serde_json::Value as Json;
use storydeck_engine::Playthrough;
use storydeck_engine::stage::Signal;

use crate::fields::{fields, mentions, speaker};
use crate::object;
use crate::steps::{laid_out, row, timed};

/// A signal of this playthrough's stage, by its `kind`. Only choices that are still on offer are listed.
pub fn signal(game: &Playthrough, signal: &Signal) -> Json {
    match signal {
        Signal::Line(line) => object! {
            "kind": "line",
            "speaker": line.speaker.as_ref().map(speaker),
            "text": line.text,
            "pause": line.pause,
            "is_redraw": line.is_redraw,
            "fields": fields(&line.fields),
            "mentions": mentions(&line.fields),
            "rows": Json::from_iter(line.inner.iter().map(row)),
        },
        Signal::Choices(offered) => {
            let is_offered =
                |it: &Json| offered.iter().any(|own| it["handle"] == own.choice.index());
            let mut choices = crate::choices(game);
            choices.as_array_mut().into_iter().for_each(|all| all.retain(is_offered));
            object! {"kind": "choices", "choices": choices}
        }
        Signal::Location(location) => laid_out(location),
        Signal::RowStarted(it) => object! {"kind": "row_started", "row": timed(it)},
        Signal::RowEnded(it) => object! {"kind": "row_ended", "row": timed(it)},
        Signal::Prompt { title, text, .. } => {
            object! {"kind": "prompt", "title": title, "text": text}
        }
        Signal::HidePrompt => object! {"kind": "hide_prompt"},
        Signal::Pulse => object! {"kind": "pulse"},
        Signal::Restart { spawn, .. } => object! {"kind": "restart", "spawn": spawn},
        _ => object! {"kind": "other"},
    }
}
