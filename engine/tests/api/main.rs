//! The engine as a game sees it: decks in YAML, played through the public API.

mod calls;
mod checks;
mod dealing;
mod explanations;
mod expressions;
mod faults;
mod history;
mod piles;
mod saves;
mod text;
mod turns;
mod world;

use storydeck_engine::{Deck, Event, Playthrough};

fn deck(yaml: &str) -> Deck {
    storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck()
}

fn start(yaml: &str) -> Playthrough {
    Playthrough::new(&deck(yaml), 0).unwrap()
}

/// One fresh playthrough for each of the first `count` seeds.
fn seeds(yaml: &str, count: u64) -> impl Iterator<Item = Playthrough> + use<> {
    let deck = deck(yaml);
    (0..count).map(move |seed| Playthrough::new(&deck, seed).unwrap())
}

/// Asserts that `happens` for about this share of seeds, within four standard errors.
#[track_caller]
fn assert_rate(yaml: &str, share: f64, happens: impl Fn(&mut Playthrough) -> bool) {
    const RUNS: f64 = 4000.0;
    let hits: f64 = seeds(yaml, RUNS as u64).map(|mut game| f64::from(happens(&mut game))).sum();
    let (seen, slack) = (hits / RUNS, 4.0 * (share * (1.0 - share) / RUNS).sqrt());
    assert!((seen - share).abs() <= slack, "expected {share}, saw {seen}");
}

/// Shorthand for calls that are expected to succeed.
trait Player {
    fn dealt_from(&mut self, pile: &str) -> Vec<String>;
    /// Deals `main`.
    fn dealt(&mut self) -> Vec<String>;
    /// Deals the card's pile, and plays it.
    fn take(&mut self, card: &str);
    /// Takes the card, and ends the turn.
    fn spend_turn(&mut self, card: &str);
    fn pass(&mut self);
    fn number(&self, quality: &str) -> f64;
    /// The text among the latest events.
    fn said(&self) -> Vec<String>;
}

impl Player for Playthrough {
    fn dealt_from(&mut self, pile: &str) -> Vec<String> {
        let deck = self.deck().clone();
        let hand = self.deal(pile).unwrap();
        hand.iter().map(|dealt| deck.card(dealt.card).unwrap().name().into()).collect()
    }

    fn dealt(&mut self) -> Vec<String> {
        self.dealt_from("main")
    }

    fn take(&mut self, card: &str) {
        let pile = self.deck().card(card).unwrap().pile().unwrap().id();
        self.deal(pile).unwrap();
        self.play(card).unwrap();
    }

    fn spend_turn(&mut self, card: &str) {
        self.take(card);
        self.pass();
    }

    fn pass(&mut self) {
        self.end_turn().unwrap();
    }

    fn number(&self, quality: &str) -> f64 {
        self.get(quality).unwrap().as_number().unwrap()
    }

    fn said(&self) -> Vec<String> {
        let text =
            |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
        self.events().iter().filter_map(text).collect()
    }
}

/// The hands of `turns` turns in which the first card and the first open choice are taken.
fn play_on(
    game: &mut Playthrough,
    turns: u32,
    mut before_deal: impl FnMut(&mut Playthrough),
) -> Vec<Vec<String>> {
    let turn = |_| {
        before_deal(game);
        let hand = game.dealt();
        game.play(&hand[0]).unwrap();
        while let Some(offered) = game.choices().iter().find(|offered| offered.open) {
            game.choose(offered.choice).unwrap();
        }
        game.pass();
        hand
    };
    (0..turns).map(turn).collect()
}

/// A deck that never runs dry, and in which every kind of roll bears on later hands.
const BUSY: &str = "
qualities: {luck: 0}
each_turn: luck += random(-1, 1)
cards:
  - {id: a, sticky: true, text: Gulls., do: 'luck += random(-2, 2)'}
  - {id: b, sticky: true, when: chance(0.5)}
  - {id: c, sticky: true, weight: 1 + abs(luck), cooldown: 2}
  - {id: d, sticky: true, outcomes: [{do: luck += 1}, {do: luck -= 1}]}
  - {id: e, sticky: true, when: luck > 0}
  - {id: f, plays: 3}
";
