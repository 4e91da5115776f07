//! The parts of a transcript as JSON.

use serde_json::{Value as Json, json};
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, ChoiceId, Deck, FailedTest, Value};
use storydeck_formats::Loaded;
use storydeck_sim::{Beat, ChangedBy, Finish, Halt, PlayedBy};

use super::Replayed;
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

pub(super) fn beat(deck: &Deck, beat: &Beat) -> Json {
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
                PlayedBy::Choice => "choice",
                _ => "next",
            };
            json!({"event": "play", "id": card(*id), "by": by})
        }
        Beat::Chose(id) => {
            let owner = all.choices[id.index()].owner.map(card);
            json!({"event": "choose", "id": path(*id), "card": owner})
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
                _ => "story",
            };
            let changes = changes.iter().map(|(id, from, to)| {
                let quality = &*all.qualities[id.index()].name;
                json!({"quality": quality, "from": value(from), "to": value(to)})
            });
            json!({"event": "changes", "by": by, "changes": Json::from_iter(changes)})
        }
        Beat::Met(id) => json!({"event": "met", "id": &*all.objectives[id.index()].name}),
        Beat::Idle => json!({"event": "idle"}),
        _ => json!({"event": "other"}),
    }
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
