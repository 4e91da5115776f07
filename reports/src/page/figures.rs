//! What the charts are drawn from: the document of `sim --json`, without its longest lists.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use crate::Report;

#[derive(Serialize)]
pub(super) struct Figures<'a> {
    sim: Value,
    /// Each card that the figures name, with its place in the deck.
    cards: Vec<(&'a str, usize)>,
}

pub(super) fn data(report: Report<'_>) -> Figures<'_> {
    let sim = crate::json::sim(report).without_lists();
    let sim = serde_json::to_value(sim).expect("the document has only text for keys");
    let mut named = BTreeSet::new();
    gather_names(&sim, &mut named);
    let cards =
        crate::story::written(&report.results.deck).filter(|card| named.contains(card.name()));
    let cards = cards.map(|card| (card.name(), card.id().index())).collect();
    Figures { sim, cards }
}

fn gather_names<'a>(value: &'a Value, named: &mut BTreeSet<&'a str>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather_names(item, named)),
        Value::Object(fields) => {
            named.extend(
                ["id", "card", "roll"].into_iter().filter_map(|key| fields.get(key)?.as_str()),
            );
            fields.values().for_each(|field| gather_names(field, named));
        }
        _ => {}
    }
}
