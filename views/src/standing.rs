//! What stands around the story: the theme, the chapter, objectives and qualities.

use serde_json::{Map, Value as Json};
use storydeck_engine::internal::compiled::Holds;
use storydeck_engine::internal::tables;
use storydeck_engine::{Chapter, Deck, ObjectiveRef, Playthrough, QualityRef, Tracker};

use crate::fields::{number, value};
use crate::{object, plain};

/// The deck's theme, under the deck's own keys.
pub fn theme(deck: &Deck) -> Json {
    let hands = deck.theme().hands.iter().map(|(pile, layout)| (pile.clone(), plain(&layout)));
    let mut theme = plain(&deck.theme());
    theme["hands"] = Map::from_iter(hands).into();
    theme
}

/// A chapter.
pub fn chapter(chapter: &Chapter) -> Json {
    object! {"index": chapter.index, "id": chapter.id, "title": chapter.title, "beats": chapter.beats}
}

/// How an objective beat stands.
pub fn tracker(it: &Tracker) -> Json {
    object! {
        "id": it.id,
        "text": it.text,
        "hint": it.hint,
        "progress": number(it.progress),
        "target": number(it.target),
        "met": it.is_met(),
    }
}

/// Each of the deck's own `objectives`, as a tracker. Those of beats are left out.
pub fn objectives(game: &Playthrough) -> Json {
    let goals = &tables(game.deck()).story.goals;
    let one = |objective: ObjectiveRef<'_>| {
        let (progress, target) = game.progress(objective.id()).ok()?;
        Some(object! {
            "id": objective.name(),
            "text": game.objective_text(objective.id()).ok()?,
            "hint": (),
            "progress": number(progress),
            "target": number(target),
            "met": game.met(objective.id()).ok()?.is_some(),
        })
    };
    game.deck().objectives().filter(|it| !goals.contains_key(it.name())).filter_map(one).collect()
}

/// Each quality, with what it holds and what it may.
pub fn qualities(game: &Playthrough) -> Json {
    let deck = tables(game.deck());
    let one = |quality: QualityRef<'_>| {
        let (id, at) = (quality.id(), quality.id().index());
        let (kind, options) = match deck.qualities[at].holds {
            Holds::Whole | Holds::Decimal => ("number", &[][..]),
            Holds::Flag => ("flag", &[][..]),
            Holds::Listed(list) => ("listed", &deck.lists[list as usize].names[..]),
            Holds::Text(_) => ("text", &[][..]),
            Holds::Any(_) => ("any", &[][..]),
        };
        let bound = |it: f64| (kind == "number" && it.is_finite()).then(|| number(it));
        Some(object! {
            "name": quality.name(),
            "value": value(&game.get(id).ok()?),
            "label": game.quality_name(id).ok()?,
            "value_label": game.quality_text(id).ok()?,
            "kind": kind,
            "level": game.level(id).ok()?,
            "min": bound(deck.rules[at].min),
            "max": bound(deck.rules[at].max),
            "options": Json::from_iter(options.iter().map(|name| &**name)),
            "editable": deck.qualities[at].formula.is_none(),
        })
    };
    game.deck().qualities().filter_map(one).collect()
}
