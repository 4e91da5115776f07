//! The parts of a transcript as JSON.

use serde_json::{Value as Json, json};
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, ChoiceId, Deck, FailedTest, FieldValue, Fields, Step, Value};
use storydeck_formats::Loaded;
use storydeck_sim::{Beat, ChangedBy, Finish, Halt, PlayedBy};

use super::Replayed;
use super::text::counted;
use crate::json::VERSION;

pub(super) fn heading(what: Replayed<'_>) -> Json {
    match what {
        Replayed::Run(seed, run, player) => json!({
            "storydeck": "replay", "version": VERSION,
            "seed": seed, "run": run, "player": player.name(),
        }),
        Replayed::Route(file) => json!({"storydeck": "replay", "version": VERSION, "route": file}),
    }
}

pub(super) fn beat(deck: &Deck, beat: &Beat, with_text: bool) -> Json {
    let all = tables(deck);
    let card = |id: CardId| &*all.card(id).name;
    let path = |id: ChoiceId| &*all.choices[id.index()].path;
    let locks = |locks: &Option<Vec<FailedTest>>| -> Vec<_> {
        locks.iter().flatten().map(FailedTest::to_string).collect()
    };
    match beat {
        Beat::Hand(pile, cards) => {
            let cards = cards.iter().map(|(id, failed)| {
                json!({"id": card(*id), "playable": failed.is_none(), "locks": locks(failed)})
            });
            let pile = &*all.piles[pile.index()].name;
            json!({"event": "hand", "pile": pile, "cards": Json::from_iter(cards)})
        }
        Beat::Choices(choices) => {
            let choices = choices.iter().map(|(id, label, failed)| {
                let (open, locks) = (failed.is_none(), locks(failed));
                json!({"id": path(*id), "label": label, "open": open, "locks": locks})
            });
            json!({"event": "choices", "choices": Json::from_iter(choices)})
        }
        Beat::Discarded(id) => json!({"event": "discard", "id": card(*id)}),
        Beat::Played(id, by) => {
            let by = match by {
                PlayedBy::Player => "player",
                PlayedBy::Pile => "pile",
                PlayedBy::Shown => "shown",
                PlayedBy::Choice => "choice",
                _ => "next",
            };
            json!({"event": "play", "id": card(*id), "by": by})
        }
        Beat::Chose(id) => {
            let owner = all.choices[id.index()].owner;
            match owner.and_then(|owner| deck.card(owner).ok()?.chapter()) {
                Some(chapter) => {
                    json!({"event": "choose", "id": path(*id), "card": null, "chapter": chapter})
                }
                None => json!({"event": "choose", "id": path(*id), "card": owner.map(card)}),
            }
        }
        Beat::Outcome(id) => json!({"event": "outcome", "id": &*all.outcomes[id.index()].name}),
        Beat::Check(odds, passed) => json!({"event": "check", "odds": odds, "passed": passed}),
        Beat::Sample(call, number) => {
            json!({"event": "sample", "from": call, "value": value(&Value::Number(*number))})
        }
        Beat::Text(text) => json!({"event": "text", "text": text}),
        Beat::Changed(by, changes) => {
            let by = match by {
                ChangedBy::TurnEnd => "turn_end",
                ChangedBy::Start => "start",
                ChangedBy::Game => "game",
                ChangedBy::Retry => "retry",
                ChangedBy::Writer => "writer",
                _ => "story",
            };
            let changes = changes.iter().map(|(id, from, to)| {
                let quality = &*all.qualities[id.index()].name;
                let (kind, name) =
                    counted(quality).map_or(("quality", quality), |id| ("objective", id));
                json!({kind: name, "from": value(from), "to": value(to)})
            });
            json!({"event": "changes", "by": by, "changes": Json::from_iter(changes)})
        }
        Beat::Met(id) => json!({"event": "met", "id": &*all.objectives[id.index()].name}),
        Beat::Chapter(id, title) => json!({"event": "chapter", "id": id, "title": title}),
        Beat::Step(it) => step(it, with_text),
        Beat::Command(name, args) => json!({"event": "command", "id": name, "args": fields(args)}),
        Beat::Received(items) => {
            let items = items.iter().map(|it| json!({"id": it.item.id, "count": it.count}));
            json!({"event": "received", "items": Json::from_iter(items)})
        }
        Beat::Retried(at) => json!({"event": "retry", "checkpoint": at.map(card)}),
        Beat::Idle => json!({"event": "idle"}),
        _ => json!({"event": "other"}),
    }
}

/// A beat or a node, and `with_fields` all that it holds.
pub(crate) fn step(step: &Step, with_fields: bool) -> Json {
    let mut json = json!({"event": "step", "id": step.key, "type": step.kind.id});
    if with_fields {
        let rows = step.rows.iter().map(|it| {
            let fields = fields(&it.fields);
            json!({"repeater": it.repeater, "id": it.id, "parent": it.parent, "fields": fields})
        });
        (json["fields"], json["rows"]) = (fields(&step.fields), rows.collect());
    }
    json
}

fn fields(fields: &Fields) -> Json {
    let field = |held: &FieldValue| match held {
        FieldValue::Number(number) => value(&Value::Number(*number)),
        FieldValue::Flag(flag) => json!(flag),
        FieldValue::Speaker(it) => json!(it.id),
        FieldValue::Entity(it) => json!(it.id),
        FieldValue::Entities(all) => all.iter().map(|it| &*it.id).collect(),
        FieldValue::Variables(all) => all.iter().map(|it| &*it.name).collect(),
        FieldValue::Point(it) => json!([it.x, it.y]),
        FieldValue::Rectangle(it) => json!([it.x, it.y, it.width, it.height]),
        FieldValue::Items(list) => {
            list.entries.iter().map(|it| json!({"id": it.item.id, "count": it.count})).collect()
        }
        FieldValue::Data(data) => data.clone(),
        other => crate::steps::words(other).into(),
    };
    fields.iter().map(|it| (&*it.code, field(&it.value))).collect()
}

pub(super) fn finish(loaded: &Loaded, finish: &Finish) -> Json {
    let stop = match &finish.halt {
        Halt::Ended(id) => {
            json!({"kind": "ended", "ending": &*tables(loaded.deck()).endings[id.index()].name})
        }
        Halt::DeadEnd(reason) => json!({"kind": "dead_end", "message": reason}),
        Halt::Error(error) => {
            let (file, line) =
                loaded.sources().locate(error.span).map(|it| (it.file, it.line)).unzip();
            json!({"kind": "error", "message": error.to_string(), "file": file, "line": line})
        }
        Halt::Misfit { turn, reason } => json!({"kind": "misfit", "turn": turn, "message": reason}),
        Halt::RouteEnds => json!({"kind": "route_ends"}),
        _ => json!({"kind": "turn_limit"}),
    };
    json!({"length": finish.turns, "stop": stop})
}

/// A quality's value. A whole number has no fraction, and what is unset is null.
pub(crate) fn value(value: &Value) -> Json {
    match *value {
        Value::Flag(flag) => flag.into(),
        Value::Number(number) if number as i64 as f64 == number => (number as i64).into(),
        Value::Number(number) => number.into(),
        _ => value.as_text().into(),
    }
}
