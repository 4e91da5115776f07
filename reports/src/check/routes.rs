//! Routes as they are shown and saved.

use storydeck_engine::Deck;
use storydeck_sim::Route;

pub(super) fn lines(route: &Route, _deck: &Deck) -> Vec<String> {
    route.turns.iter().enumerate().map(|(turn, moves)| format!("{turn}: {moves:?}")).collect()
}

pub(super) fn json(route: &Route, deck: &Deck) -> serde_json::Value {
    lines(route, deck).into()
}
