//! A route as a JSON document. It goes by names, so that it outlives edits to the deck.

use serde_json::{Value as Json, json};
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Deck, OutcomeId, Value};

use super::{Move, Route};
use crate::bodies::choice_at;

pub(super) const VERSION: u64 = 1;

/// The version of a run played by hand, which a reader of the first would follow wrongly.
pub(super) const PLAYED: u64 = 2;

impl Route {
    /// The document that `storydeck replay --route` plays.
    #[doc(hidden)]
    pub fn to_json(&self, deck: &Deck) -> Json {
        let turn = |moves: &Vec<Move>| moves.iter().map(|made| written(made, deck)).collect();
        let turns: Vec<Json> = self.turns.iter().map(turn).collect();
        json!({"storydeck": "route", "version": VERSION, "turns": turns})
    }
}

fn written(made: &Move, deck: &Deck) -> Json {
    let all = tables(deck);
    let name = |card: CardId| &*all.card(card).name;
    match *made {
        Move::Set(quality, ref value) => {
            json!({"set": &*all.qualities[quality.index()].name, "to": value_json(value)})
        }
        Move::Force(quality, ref value, after) => {
            let name = &*all.qualities[quality.index()].name;
            timed(json!({"force": name, "to": value_json(value)}), after)
        }
        Move::Wait => json!({"wait": true}),
        Move::Retry(after) => timed(json!({"retry": true}), after),
        Move::Stop(after) => timed(json!({"stop": true}), after),
        Move::Drawn(card) if all.story.is_stretch(card) => {
            placed(json!({"goes_on": true}), deck, Some(card))
        }
        Move::Drawn(card) => json!({"drawn": name(card)}),
        Move::Discard(card) => json!({"discard": name(card)}),
        Move::Play(card) => json!({"play": name(card)}),
        Move::Choose(choice) => {
            let choice = &all.choices[choice.index()];
            placed(json!({"choose": &*choice.path}), deck, choice.owner)
        }
        Move::Outcome(id) => {
            placed(json!({"outcome": outcome_path(deck, id)}), deck, all.outcomes[id.index()].owner)
        }
        Move::Fails(fails) => json!({"fails": fails}),
        Move::Chance(passed) => json!({"chance": passed}),
        Move::Random(it) => json!({"random": number(it)}),
        Move::Sample(from, it) => json!({"sample": number(it), "from": from}),
    }
}

/// Says which card a move was made on, or where in the chapters.
fn placed(mut made: Json, deck: &Deck, card: Option<CardId>) -> Json {
    match card.and_then(|card| stretch(deck, card)) {
        Some((chapter, past)) => {
            made["chapter"] = chapter.into();
            past.into_iter().for_each(|past| made["past"] = past.into());
        }
        None => made["card"] = card.map(|card| &*tables(deck).card(card).name).into(),
    }
    made
}

/// For a stretch of beats: its chapter, and the objective or the played card that it follows.
pub(super) fn stretch(deck: &Deck, card: CardId) -> Option<(&str, Option<&str>)> {
    let card = deck.card(card).ok()?;
    let chapter = card.chapter()?;
    let rest = card.name().strip_prefix("chapter:")?.strip_prefix(chapter)?;
    Some((chapter, rest.strip_prefix('/')))
}

fn timed(mut made: Json, after: Option<u32>) -> Json {
    after.into_iter().for_each(|steps| made["after"] = steps.into());
    made
}

pub(super) fn value_json(value: &Value) -> Json {
    match value {
        Value::Flag(flag) => json!(flag),
        Value::Number(it) => number(*it),
        other => json!(other.as_text()),
    }
}

/// `3`, and not `3.0`.
fn number(number: f64) -> Json {
    if number as i64 as f64 == number { json!(number as i64) } else { json!(number) }
}

/// What tells an outcome from the others of its card: its id, after the choice that it stands in.
pub(super) fn outcome_path(deck: &Deck, id: OutcomeId) -> String {
    let all = tables(deck);
    let own = &all.outcomes[id.index()];
    let within = choice_at(deck, own.owner, own.body);
    let earlier = all.outcomes[..id.index()].iter().rev().take_while(|it| it.owner == own.owner);
    let twins = earlier
        .filter(|it| it.name == own.name && choice_at(deck, it.owner, it.body) == within)
        .count();
    let choice = within.map_or(String::new(), |it| format!("{}/", all.choices[it.index()].path));
    match twins {
        0 => format!("{choice}{}", own.name),
        _ => format!("{choice}{}~{}", own.name, twins + 1),
    }
}
