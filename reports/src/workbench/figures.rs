//! The deck, and the figures that the workbench shows before the whole report is ready.

use serde_json::{Value as Json, json};
use storydeck_engine::Deck;
use storydeck_engine::internal::tables;
use storydeck_formats::Loaded;
use storydeck_sim::{Compared, Estimate, Fates, Outcomes, Results};

use crate::story::written;
use crate::{CompareCall, CompareReport};

/// The most ids that are sent to be picked from. Any other can still be typed.
const MOST_CARDS: usize = 5000;
const MOST_SEEKERS: usize = 50;
const MOST_CHANGES: usize = 200;

/// What the pages need to know of a deck.
pub fn deck(loaded: &Loaded, path: &str) -> Json {
    let deck = loaded.deck();
    let knobs = loaded.knobs().iter().map(|knob| {
        json!({
            "name": knob.name.text,
            "min": knob.min,
            "max": knob.max,
            "step": knob.step,
            "written": knob.written,
            "value": knob.value,
        })
    });
    let own = tables(deck).players.iter().map(|it| it.name.to_string());
    let seekers = deck.endings().take(MOST_SEEKERS).map(|it| format!("seeker:{}", it.name()));
    let players = ["random", "explorer", "cautious"].map(String::from).into_iter();
    json!({
        "title": deck.title().unwrap_or(path),
        "theme": storydeck_views::theme(deck),
        "knobs": Json::from_iter(knobs),
        "players": Json::from_iter(players.chain(own).chain(seekers)),
        "languages": Json::from_iter(deck.languages()),
        "cards": Json::from_iter(written(deck).take(MOST_CARDS).map(|card| card.name())),
        "warnings": super::problems::listed(loaded.warnings().iter(), loaded.sources()),
    })
}

/// How a simulation's runs came out.
pub fn figures(results: &Results) -> Json {
    let (deck, runs) = (&results.deck, results.runs);
    let endings = results.endings.iter().map(|it| it.runs());
    let mut figures = outcomes(deck, runs, results.outcomes, endings);
    let lengths = results.lengths.moments();
    let mean = lengths.mean().unwrap_or_default();
    let [low, high] = lengths.estimate().map_or([mean; 2], |it| [it.low, it.high]);
    let objectives = deck.objectives().zip(&results.objectives).map(|(objective, met)| {
        let mut share = share(met.runs(), runs);
        share["id"] = objective.name().into();
        share
    });
    let played = results.cards.iter().filter(|card| card.played.runs > 0).count();
    figures["player"] = results.player.name().into();
    figures["seed"] = results.seed.into();
    figures["turns"] = json!({"value": mean, "low": low, "high": high});
    figures["objectives"] = objectives.collect();
    figures["cards"] = json!({"all": results.cards.len(), "played": played});
    figures
}

/// How the runs from a point in a playtest came out.
pub fn odds(deck: &Deck, fates: &Fates) -> Json {
    outcomes(deck, fates.runs, fates.outcomes, fates.endings.iter().copied())
}

/// What moved by more than noise, largest first. `loaded` is the newer deck.
pub fn changes(compared: &Compared, loaded: &Loaded) -> Json {
    let call = CompareCall::default();
    let document = CompareReport::new(std::slice::from_ref(compared), loaded, &call).json();
    let change = |it: &Json| {
        let is_share = !matches!(it["code"].as_str(), Some("pacing" | "plays"));
        json!({
            "kind": it["kind"],
            "id": it["id"],
            "words": it["message"],
            "unit": if is_share { "share" } else { "number" },
            "before": it["old"],
            "after": it["new"],
        })
    };
    let list = document["changes"].as_array().into_iter().flatten().take(MOST_CHANGES).map(change);
    json!({"runs": document["runs"], "summary": document["summary"], "list": Json::from_iter(list)})
}

fn outcomes(deck: &Deck, runs: u64, all: Outcomes, endings: impl Iterator<Item = u64>) -> Json {
    let endings = tables(deck).endings.iter().zip(endings).map(|(ending, count)| {
        let mut share = share(count, runs);
        (share["id"], share["bad"]) = (json!(&*ending.name), ending.is_bad.into());
        share
    });
    json!({
        "runs": runs,
        "endings": Json::from_iter(endings),
        "dead_ends": share(all.dead_end, runs),
        "unfinished": share(all.turn_limit, runs),
        "errors": share(all.error, runs),
    })
}

fn share(count: u64, runs: u64) -> Json {
    let Estimate { value, low, high, .. } = Estimate::rate(count, runs);
    json!({"count": count, "value": value, "low": low, "high": high})
}
