//! The story layer as a game sees it. Each test names the behaviour, and its comment the rule.

mod each;
mod edits;
mod entities;
mod languages;
mod nodes;
mod ready_made;
mod runner;
mod spine;
mod stage;

use storydeck_engine::{Deck, Playthrough};

/// One chapter, with one beat of each kind.
const LANDFALL: &str = include_str!("landfall.json");

fn deck(yaml: &str) -> Deck {
    storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck()
}

fn start(yaml: &str) -> Playthrough {
    Playthrough::new(&deck(yaml), 0).unwrap()
}
