//! Finds the knobs that a load names, and turns those that the deck does not declare.
//!
//! A card's weight is `card.weight`, and a quality's start is `quality.start`.

pub(crate) mod edit;

use rustc_hash::FxHashSet;
use storydeck_engine::internal::model::{
    Card, DeckModel, Expr, ExprKind, Kind, Knob, Name, Quality,
};
use storydeck_engine::internal::nearest;

use crate::LoadError;
use crate::printable::shortened;

/// What a load is asked of knobs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Asked {
    pub(crate) turns: Vec<(String, f64)>,
    /// Those that are only to be found. `*` stands for any card or quality.
    pub(crate) names: Vec<String>,
}

impl Asked {
    /// Gives the declared knobs, which the reader has turned, and then the others that were named.
    pub(crate) fn apply(
        &self,
        model: &mut DeckModel,
        is_native: bool,
    ) -> Result<Vec<Knob>, LoadError> {
        let mut knobs = model.knobs.clone();
        let turns = self.turns.iter().map(|(name, value)| (name, Some(*value)));
        for (name, value) in turns.chain(self.names.iter().map(|name| (name, None))) {
            if value.is_none() && matches!(&**name, "*.weight" | "*.start") {
                let mut all = every(model, name, is_native);
                let known = FxHashSet::from_iter(knobs.iter().map(|it| &it.name.text));
                all.retain(|new| !known.contains(&new.name.text));
                knobs.extend(all);
                continue;
            }
            let at = match knobs.iter().position(|it| *it.name.text == **name) {
                Some(at) => at,
                None => {
                    knobs.push(undeclared(model, name, is_native)?);
                    knobs.len() - 1
                }
            };
            if let Some(value) = value {
                if let Some((message, hint)) = knobs[at].refusal(value) {
                    return Err(LoadError::unplaced(message, hint));
                }
                knobs[at].value = value;
                set(model, name, value);
            }
        }
        Ok(knobs)
    }
}

fn set(model: &mut DeckModel, name: &str, value: f64) {
    if let Some(id) = name.strip_suffix(".weight") {
        let range = cards_called(model, id);
        for card in &mut model.cards[range] {
            let span = card.weight.as_ref().map_or(card.id.span, |it| it.span);
            card.weight = Some(Expr::number(value, span));
        }
    } else if let Some(id) = name.strip_suffix(".start") {
        let quality = model.qualities.iter_mut().find(|it| *it.name.text == *id);
        quality.into_iter().for_each(|it| it.start = value.into());
    }
}

/// The card with this id, or all the copies of one that is written `for` entities.
fn cards_called(model: &DeckModel, id: &str) -> std::ops::Range<usize> {
    if let Some(at) = model.cards.iter().position(|card| *card.id.text == *id) {
        return at..at + 1;
    }
    let mut first = 0;
    for copies in model.cards.chunk_by(are_copies) {
        if written_id(&copies[0]) == id {
            return first..first + copies.len();
        }
        first += copies.len();
    }
    0..0
}

fn are_copies(a: &Card, b: &Card) -> bool {
    written_id(a) == written_id(b)
}

/// Each copy of `gossip` has the tag `gossip.*`.
fn written_id(card: &Card) -> &str {
    card.tags.iter().find_map(|tag| tag.text.strip_suffix(".*")).unwrap_or(&card.id.text)
}

fn every(model: &DeckModel, pattern: &str, is_native: bool) -> Vec<Knob> {
    if pattern == "*.start" {
        return model.qualities.iter().filter(|it| !it.hidden).flat_map(start).collect();
    }
    let of = |copies: &[Card]| weight(model, written_id(&copies[0]), &copies[0], is_native);
    model.cards.chunk_by(are_copies).flat_map(of).collect()
}

fn undeclared(model: &DeckModel, name: &str, is_native: bool) -> Result<Knob, LoadError> {
    let card = |id: &str| model.cards[cards_called(model, id)].first();
    let quality = |id: &str| model.qualities.iter().find(|it| *it.name.text == *id);
    if let Some(id) = name.strip_suffix(".weight")
        && let Some(card) = card(id)
    {
        return weight(model, id, card, is_native);
    } else if let Some(quality) = name.strip_suffix(".start").and_then(quality) {
        return start(quality);
    }
    let declared = Vec::from_iter(model.knobs.iter().map(|it| &*it.name.text));
    let others = ["*.start", "*.weight"].into_iter().flat_map(|it| every(model, it, is_native));
    let others = Vec::from_iter(others.take(100_000).map(|it| it.name.text));
    let near = || match name.contains('.') {
        true => nearest(name, others.iter().map(|it| &**it)),
        false => nearest(name, declared.iter().copied()),
    };
    let hint = if quality(name).is_some() {
        format!("that is a quality: its start is `{name}.start`")
    } else if card(name).is_some() {
        format!("that is a card: its weight is `{name}.weight`")
    } else if let Some(near) = near() {
        format!("did you mean `{near}`?")
    } else if declared.is_empty() {
        "declare it under `knobs`, or name a `CARD.weight` or a `QUALITY.start`".into()
    } else {
        let all = declared.join(", ");
        format!("the knobs are {}, and any `CARD.weight` or `QUALITY.start`", shortened(&all, 300))
    };
    Err(LoadError::unplaced(format!("there is no knob called `{}`", shortened(name, 80)), hint))
}

fn weight(model: &DeckModel, id: &str, card: &Card, is_native: bool) -> Result<Knob, LoadError> {
    let refuse = |why: &str, hint: &str| {
        Err(LoadError::unplaced(format!("the weight of `{id}` cannot be turned: {why}"), hint))
    };
    let value = match card.weight.as_ref().map(|it| &it.kind) {
        _ if model.has_passages => {
            return refuse(
                "passages have none",
                "`storydeck convert` writes a deck that can have knobs",
            );
        }
        _ if is_native && card.pile.is_none() => {
            return refuse("it is in no pile", "turn the weight of a card that leads to it");
        }
        None => 1.0,
        Some(ExprKind::Number(value)) => *value,
        Some(ExprKind::Name(name)) if model.knobs.iter().any(|it| it.name.text == *name) => {
            return refuse(&format!("it is the knob `{name}`"), "turn that instead");
        }
        Some(_) => return refuse("it is an expression", "declare a knob, and use it in there"),
    };
    let scale = if value > 0.0 { value } else { 1.0 };
    let step = Knob::round_step(scale / 10.0);
    Ok(Knob {
        name: Name::new(format!("{id}.weight"), card.id.span),
        value,
        written: value,
        // A search should make a card rare, and not remove it.
        min: step.min(value),
        max: Knob::tidy(5.0 * scale, step),
        step,
        limits: [value.min(0.0), f64::INFINITY],
        ..Knob::default()
    })
}

fn start(quality: &Quality) -> Result<Knob, LoadError> {
    let Quality { name, kind, start, min, max, .. } = quality;
    let (why, hint) = match kind {
        Kind::Whole | Kind::Decimal => ("", ""),
        Kind::Derived(_) => ("it is worked out from others", "turn the start of one of those"),
        _ => ("it is not declared as a number", "`--set` starts a quality at any value"),
    };
    if !why.is_empty() {
        let message = format!("the start of `{}` cannot be turned: {why}", name.text);
        return Err(LoadError::unplaced(message, hint));
    }
    let (value, is_whole) = (start.as_number().unwrap_or(0.0), matches!(kind, Kind::Whole));
    let reach = value.abs().max(if is_whole { 10.0 } else { 1.0 });
    let low = min.unwrap_or(if value < 0.0 { value - reach } else { 0.0 }).min(value);
    let high = max.unwrap_or(value + reach).max(value);
    // Bounds that stand for "plenty" say nothing of what is worth trying.
    let (low, high) = (low.max(value - 10.0 * reach), high.min(value + 10.0 * reach));
    let fine = Knob::round_step(((high - low) / 100.0).max(1e-9));
    Ok(Knob {
        name: Name::new(format!("{}.start", name.text), name.span),
        value,
        written: value,
        min: low,
        max: high,
        step: if is_whole { fine.max(1.0) } else { fine },
        limits: [min.unwrap_or(f64::NEG_INFINITY), max.unwrap_or(f64::INFINITY)],
        is_whole,
        ..Knob::default()
    })
}
