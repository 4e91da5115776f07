//! Plays a small project, and tells how it stands in plain strings.

use storydeck_engine::{Deck, Error, Event, Fault, Offered, Playthrough, Status, Value};

use crate::project::Project;

pub struct Game(Playthrough);

fn deck(text: &str) -> Deck {
    Project::new(text).loaded.unwrap().into_deck()
}

impl Game {
    /// Starts the project that [`Project::new`] makes of `text`.
    pub fn new(text: &str) -> Self {
        Self(Playthrough::new(&deck(text), 0).unwrap())
    }

    /// Takes these choices, one after the other.
    pub fn pick(&mut self, ids: &str) -> &mut Self {
        for id in ids.split_whitespace() {
            self.0.choose(id).unwrap();
        }
        self
    }

    /// The ids on offer, with locked ones in brackets.
    pub fn choices(&self) -> String {
        let id = |offered: &Offered| {
            let id = self.0.deck().choice(offered.choice).unwrap().name();
            if offered.open { id.to_owned() } else { format!("({id})") }
        };
        self.0.choices().iter().map(id).collect::<Vec<_>>().join(" ")
    }

    pub fn labels(&self) -> Vec<String> {
        self.0.choices().iter().map(|offered| self.0.label(offered.choice).unwrap()).collect()
    }

    pub fn get(&self, quality: &str) -> Value {
        self.0.get(quality).unwrap()
    }

    pub fn values(&self, qualities: &str) -> String {
        qualities.split(' ').map(|it| self.get(it).to_string()).collect::<Vec<_>>().join(" ")
    }

    /// What has been shown since the last pick.
    pub fn text(&self) -> String {
        let texts = self.0.events().iter().filter_map(|event| match event {
            Event::Text(text) => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }

    pub fn turn(&self) -> u32 {
        self.0.turn()
    }

    pub fn stop(&self) -> String {
        match self.0.status() {
            Status::Ended(ending) => {
                format!("ended {}", self.0.deck().ending(*ending).unwrap().name())
            }
            Status::DeadEnd => "dead end".into(),
            _ => "playing".into(),
        }
    }
}

/// The error of the run that taking `picks` ends in.
pub fn failure(text: &str, picks: &[&str]) -> Fault {
    let run = Playthrough::new(&deck(text), 0)
        .and_then(|mut run| picks.iter().try_for_each(|&id| run.choose(id).map(drop)));
    match run {
        Err(Error::Run(error)) => error.fault,
        other => panic!("the run gave {other:?}"),
    }
}

/// Asserts that `holds` is true of this share of openings.
#[track_caller]
pub fn assert_share(text: &str, holds: impl Fn(&Game) -> bool, expected: f64) {
    assert_share_after(text, "", holds, expected);
}

/// The same, once these choices are taken.
#[track_caller]
pub fn assert_share_after(text: &str, picks: &str, holds: impl Fn(&Game) -> bool, expected: f64) {
    const RUNS: u32 = 8_000;
    let deck = deck(text);
    let games = (0..RUNS).map(|seed| {
        let mut game = Game(Playthrough::new(&deck, seed.into()).unwrap());
        game.pick(picks);
        game
    });
    assert_rate(games.filter(holds).count(), RUNS, expected);
}

/// Asserts that `hits` of `runs` is within four standard errors of `expected`.
#[track_caller]
pub fn assert_rate(hits: usize, runs: u32, expected: f64) {
    let rate = hits as f64 / f64::from(runs);
    let error = (expected * (1.0 - expected) / f64::from(runs)).sqrt();
    assert!((rate - expected).abs() <= 4.0 * error, "the rate is {rate}, not {expected}");
}
