//! Beats and nodes.

use serde_json::Value as Json;
use storydeck_engine::stage::{Line, Location, Timed, Timeline};
use storydeck_engine::{Beat, FieldValue, Playthrough, Resource, Role, Row, Step, Value};

use crate::fields::{entity, fields, grids, items, mentions, number, speaker};
use crate::{object, plain};

/// A step of this playthrough. Its `show` is what a component draws, by the `kind` in that.
///
/// Only the step that is up has choices.
pub fn step(game: &Playthrough, step: &Step) -> Json {
    let is_asking = !step.choices.is_empty() && game.step_id() == Some(step.id);
    let choices = if is_asking { crate::choices(game) } else { Json::Array(Vec::new()) };
    let role = |it: &Role| object! {"name": it.name, "repeater": it.repeater, "field": it.field};
    let card = step.card.and_then(|card| game.deck().card(card).ok());
    let beat = step.beat();
    object! {
        "id": step.id.number(),
        "key": step.key,
        "card": card.map(|card| card.name()),
        "type": object! {
            "id": step.kind.id,
            "name": step.kind.name,
            "like": step.kind.like,
            "roles": Json::from_iter(step.kind.roles.iter().map(role)),
        },
        "show": beat.as_ref().map_or_else(|| node(step, &choices), |it| self::beat(it, &choices)),
        "was_said": step.was_said,
        "covers_controls": beat.as_ref().is_none_or(Beat::covers_controls),
        "skippable": beat.as_ref().is_some_and(Beat::is_skippable),
        "choices": choices,
        "received": items(&step.received),
        "scripts": step.scripts,
        "cast": Json::from_iter(step.cast.iter().map(entity)),
        "spoken": Json::from_iter(step.spoken()),
        "fields": fields(&step.fields),
        "mentions": mentions(&step.fields),
        "grids": grids(&step.fields),
        "rows": Json::from_iter(step.rows.iter().map(row)),
    }
}

pub(crate) fn row(it: &Row) -> Json {
    object! {
        "repeater": it.repeater,
        "id": it.id,
        "parent": it.parent,
        "fields": fields(&it.fields),
        "mentions": mentions(&it.fields),
    }
}

fn beat(beat: &Beat, choices: &Json) -> Json {
    match beat {
        Beat::Title { text, sub, .. } => object! {"kind": "title", "text": text, "sub": sub},
        Beat::Say { speaker: who, text, .. } => {
            object! {"kind": "say", "speaker": who.as_ref().map(speaker), "text": text}
        }
        Beat::Choice { id, title, confirm, .. } => {
            object! {"kind": "choice", "id": id, "title": title, "confirm": confirm, "options": choices}
        }
        Beat::Objective(tracker) => {
            let mut show = crate::tracker(tracker);
            show["kind"] = "objective".into();
            show
        }
        Beat::Reward { title, items, .. } => {
            let item = |it: &Resource| object! {"resource": it.resource, "name": it.name, "amount": number(it.amount)};
            object! {"kind": "reward", "title": title, "items": Json::from_iter(items.iter().map(item))}
        }
        Beat::Scene { name, args, .. } => object! {"kind": "scene", "name": name, "args": args},
        _ => Json::Null,
    }
}

fn node(step: &Step, choices: &Json) -> Json {
    let text = |code| step.fields.text(code);
    match step.kind.like.as_deref() {
        Some("exchange") => {
            let lines = step.rows.iter().filter(|row| is_line(step, row)).map(|it| line(step, it));
            object! {"kind": "exchange", "lines": Json::from_iter(lines), "replies": choices}
        }
        Some("location") => location(step, choices),
        Some("loot_roll") => {
            object! {"kind": "loot_roll", "title": text("title"), "text": text("text")}
        }
        Some("sequence") => {
            let timeline = Timeline::of(step);
            let rows = Json::from_iter(timeline.rows.iter().map(timed));
            object! {"kind": "sequence", "length": timeline.length, "rows": rows, "ends": choices}
        }
        Some("teach") => lesson(step),
        Some("checkpoint") => {
            let variable = step.fields.variable("spawn_variable").map(|it| &*it.name);
            let row = step.rows("lines").find(|row| row.fields.flag("when").unwrap_or(true));
            let line = row.map(|row| line(step, row)).filter(|line| line["text"] != "");
            object! {"kind": "checkpoint", "spawn": variable.or(text("spawn")), "line": line}
        }
        _ => {
            let who = step.fields.iter().find_map(|field| step.fields.speaker(&field.code));
            let mut words = Vec::from_iter(step.spoken());
            let at = words.iter().position(|&words| Some(words) == text("title"));
            let title = at.map(|at| words.remove(at));
            object! {"kind": "node", "title": title, "speaker": who.map(speaker), "words": words}
        }
    }
}

fn is_line(step: &Step, row: &Row) -> bool {
    step.kind.role("pause", Some(&row.repeater)).is_some()
}

fn line(step: &Step, row: &Row) -> Json {
    let Line { speaker: who, text, pause, fields, .. } = Line::of(step, row);
    object! {"speaker": who.as_ref().map(speaker), "text": text, "pause": pause, "note": fields.text("note")}
}

fn location(step: &Step, doors: &Json) -> Json {
    let mut show = laid_out(&Location::of(step));
    show["title"] = plain(&step.fields.text("title"));
    show["text"] = plain(&step.fields.text("text"));
    show["doors"] = doors.clone();
    show
}

pub(crate) fn laid_out(Location { picture, spots, zones, .. }: &Location) -> Json {
    let spots = spots.iter().map(|it| object! {"name": it.name, "x": it.point.x, "y": it.point.y});
    let zones = zones.iter().map(|zone| {
        let it = &zone.rectangle;
        object! {"name": zone.name, "x": it.x, "y": it.y, "width": it.width, "height": it.height}
    });
    object! {
        "kind": "location",
        "picture": picture,
        "spots": Json::from_iter(spots),
        "zones": Json::from_iter(zones),
    }
}

pub(crate) fn timed(Timed { row, start, duration, .. }: &Timed) -> Json {
    let first = |is_it: fn(&FieldValue) -> bool| row.fields.iter().find(|it| is_it(&it.value));
    let words = first(|it| matches!(it, FieldValue::Text(_)));
    let text = words.or_else(|| first(|it| matches!(it, FieldValue::Code(_))));
    object! {
        "lane": row.repeater,
        "id": row.id,
        "start": start,
        "duration": duration,
        "text": text.and_then(|field| row.fields.text(&field.code)),
        "fields": fields(&row.fields),
    }
}

fn lesson(step: &Step) -> Json {
    let nudge = |Row { fields, .. }: &Row| {
        object! {
            "delay": fields.number("delay").unwrap_or(0.0),
            "kind": fields.text("kind").unwrap_or_default(),
            "speaker": fields.speaker("speaker").map(speaker),
            "text": fields.text("text"),
        }
    };
    let actions = step.fields.entities("actions").unwrap_or_default();
    object! {
        "kind": "teach",
        "title": step.fields.text("title"),
        "prompt": step.fields.text("prompt"),
        "rule": step.fields.text("rule").unwrap_or("pressed"),
        "actions": Json::from_iter(actions.iter().map(|action| &*action.name)),
        "known": step.fields.variable("remember").is_some_and(|it| it.value == Value::Flag(true)),
        "nudges": Json::from_iter(step.rows("nudges").map(nudge)),
    }
}
