//! Reads small Twine stories, and plays them as a game would.

mod dealing;
mod doubts;
mod faults;
mod files;
mod large;
mod limits;
mod passages;
mod rules;

use std::collections::BTreeMap;

use storydeck_engine::{Deck, Event, Playthrough};
use storydeck_formats::{Load, Loaded};

fn load(twee: &str) -> Loaded {
    Load::text("story.tw", twee).run().unwrap()
}

/// The code and line of each warning.
fn warnings(loaded: &Loaded) -> Vec<(&'static str, usize)> {
    let line = |span| loaded.sources().locate(span).unwrap().line;
    loaded.warnings().iter().map(|it| (it.code, line(it.span))).collect()
}

struct Game(Playthrough);

/// A story that is understood in full, at its first page.
#[track_caller]
fn game(twee: &str) -> Game {
    let loaded = load(twee);
    assert!(
        loaded.warnings().iter().all(|it| it.code != "not-understood"),
        "{}",
        loaded.render_warnings(false)
    );
    Game::of(loaded.deck(), 0)
}

impl Game {
    fn of(deck: &Deck, seed: u64) -> Self {
        Self(Playthrough::new(deck, seed).unwrap())
    }

    #[track_caller]
    fn click(&mut self, link: &str) -> &mut Self {
        self.0.choose(link).unwrap();
        self
    }

    /// The ids of the links on the page, in name order.
    fn links(&self) -> String {
        let deck = self.0.deck();
        let mut ids: Vec<_> =
            self.0.choices().iter().map(|it| deck.choice(it.choice).unwrap().name()).collect();
        ids.sort_unstable();
        ids.join(", ")
    }

    fn get(&self, variables: &str) -> String {
        variables
            .split(' ')
            .map(|it| self.0.get(it).unwrap().to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn plays(&self, passage: &str) -> u32 {
        self.0.plays(passage).unwrap()
    }

    fn text(&self) -> String {
        let texts = self
            .0
            .events()
            .iter()
            .filter_map(|it| if let Event::Text(text) = it { Some(&**text) } else { None });
        texts.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Asserts the share of 1,200 runs that give each answer, and that there is no other.
#[track_caller]
fn assert_odds(twee: &str, answer: impl Fn(&mut Game) -> String, wanted: &[(&str, f64)]) {
    let (start, mut counts) = (game(twee), BTreeMap::<_, f64>::new());
    (0..1200).for_each(|seed| {
        *counts.entry(answer(&mut Game::of(start.0.deck(), seed))).or_default() += 1.0 / 1200.0
    });
    let is_near = |&(answer, share): &(&str, f64)| {
        counts.get(answer).is_some_and(|it| (it - share).abs() < 0.05)
    };
    assert!(counts.len() == wanted.len() && wanted.iter().all(is_near), "{counts:?}");
}

/// Links to a hand of all that is visible.
const HAND: &str = "<<includeall `QBN.cards()` \"linkto\">>";

/// The hand at a first page that runs `before` it deals.
#[track_caller]
fn hand(before: &str, cards: &str) -> String {
    game(&format!(":: Start\n{before}{HAND}\n{cards}")).links()
}
