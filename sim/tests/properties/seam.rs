//! All chance and every pick pass through the host, so the engine can be enumerated exactly.

use storydeck_engine::internal::{Candidate, Driver, Host, Pick};
use storydeck_engine::{Playthrough, Setup};

/// Follows a script of decisions, and takes the first way wherever the script runs out.
#[derive(Default)]
struct Enumerator {
    /// The way taken, and how many there were.
    script: Vec<(usize, usize)>,
    at: usize,
    odds: f64,
}

impl Enumerator {
    fn decide(&mut self, weights: &[f64]) -> usize {
        if self.at == self.script.len() {
            self.script.push((0, weights.len()));
        }
        let way = self.script[self.at].0;
        self.at += 1;
        self.odds *= weights[way] / weights.iter().sum::<f64>();
        way
    }
}

impl Host for Enumerator {
    const SCANS: bool = true;

    fn chance(&mut self, odds: f64, _rolled: bool) -> bool {
        self.decide(&[odds, 1.0 - odds]) == 0
    }

    fn random(&mut self, low: f64, high: f64, _rolled: f64) -> f64 {
        low + self.decide(&vec![1.0; (high - low) as usize + 1]) as f64
    }

    fn draw(&mut self, among: &[Candidate], _rolled: usize) -> usize {
        self.decide(&among.iter().map(|it| it.weight).collect::<Vec<_>>())
    }

    fn pick(&mut self, _game: &Driver, among: &[Pick]) -> usize {
        self.decide(&vec![1.0; among.len()])
    }
}

/// The exact probability that `holds` is true after one turn.
fn exactly(deck: &str, holds: impl Fn(&Playthrough) -> bool) -> f64 {
    let deck = storydeck_formats::from_yaml("deck.yaml", deck).unwrap().into_deck();
    let (mut host, mut total) = (Enumerator::default(), 0.0);
    let mut driver = Driver::new(&deck);
    // A new seed each time shows that no roll gets past the host.
    for seed in 0.. {
        (host.at, host.odds) = (0, 1.0);
        driver.start(&Setup::new(&deck), seed, &mut host);
        driver.turn(&mut host);
        total += if holds(driver.game()) { host.odds } else { 0.0 };
        while host.script.pop_if(|(way, ways)| *way + 1 == *ways).is_some() {}
        match host.script.last_mut() {
            Some((way, _)) => *way += 1,
            None => break,
        }
    }
    total
}

#[test]
fn draws_and_picks_enumerate_to_their_exact_odds() {
    let deck = "{piles: {main: {hand: 2}}, cards: [{id: a, weight: 8}, {id: b}, {id: c}]}";
    let played = exactly(deck, |game| game.plays("a") == Ok(1));
    assert!((played - (0.8 + 0.2 * 8.0 / 9.0) / 2.0).abs() < 1e-12, "{played}");
}

#[test]
fn conditions_outcomes_checks_and_dice_enumerate_to_their_exact_odds() {
    let deck = "
qualities: {die: 0, might: 3}
cards:
  - id: a
    when: chance(0.5)
    outcomes:
      - weight: 3
        check: {test: might, broad: 6, success: {do: 'die = random(1, 6)'}, failure: {}}
      - weight: 1
";
    let six = exactly(deck, |game| game.get("die") == Ok(6.into()));
    assert!((six - 0.5 * 0.75 * 0.3 / 6.0).abs() < 1e-12, "{six}");
}
