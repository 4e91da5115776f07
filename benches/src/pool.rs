//! Large synthetic decks: 200 qualities from 0 to 20, 32 places, one to four tests a card, four
//! priorities, weights from 1 to 100 and a hand of five.
//!
//! They are rolled as Python's `random.Random(1)` would roll them, so that other tools can be
//! measured on the very same decks.

use rand_mt::Mt;
use serde_json::{Map, Value, json};

pub(crate) const QUALITIES: u8 = 200;
pub(crate) const PLACES: u8 = 32;
pub(crate) const TOP: u8 = 20;
pub(crate) const RANKS: u8 = 4;
pub(crate) const HAND: usize = 5;
pub(crate) const COOLDOWN: u8 = 3;

/// The number of the quality that holds the place.
pub(crate) const PLACE: u8 = QUALITIES;

/// How tests are spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// About 3% of the pool is eligible.
    Dense,
    /// The top three priorities are nearly always empty.
    Starved,
    /// Half of all tests and effects fall on four qualities.
    Hot,
}

impl Shape {
    /// Every shape, with its name.
    pub const ALL: [(&str, Self); 3] =
        [("dense", Self::Dense), ("starved", Self::Starved), ("hot", Self::Hot)];
}

/// Something that every card has, and that an index finds awkward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twist {
    /// One more test, `a >= n or b <= n`.
    Or,
    /// One more test, `a > b`.
    TwoQualities,
    /// One more test, on `turn`.
    Turn,
    /// A quality is added to its weight.
    Weights,
    /// It rests for three turns after a play.
    Cooldowns,
    /// Freshness ranks the cards of one priority.
    Freshness,
    /// Every eligible card is dealt.
    HandAll,
}

impl Twist {
    /// Every twist, with its name.
    pub const ALL: [(&str, Self); 7] = [
        ("or", Self::Or),
        ("two-qualities", Self::TwoQualities),
        ("turn", Self::Turn),
        ("weights", Self::Weights),
        ("cooldowns", Self::Cooldowns),
        ("freshness", Self::Freshness),
        ("hand-all", Self::HandAll),
    ];
}

/// What a twist has to work with on one card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extra {
    pub(crate) qualities: [u8; 2],
    pub(crate) level: u8,
    pub(crate) turn: u8,
}

/// One synthetic deck.
#[derive(Debug)]
pub struct Pool {
    pub(crate) twist: Option<Twist>,
    /// By card, if there is a twist.
    pub(crate) extras: Vec<Extra>,
    pub(crate) starts: Vec<u8>,
    pub(crate) cards: Vec<Card>,
}

#[derive(Debug)]
pub(crate) struct Card {
    pub(crate) priority: u8,
    pub(crate) weight: u8,
    pub(crate) tests: Vec<Term>,
    pub(crate) effects: Vec<Term>,
}

/// A quality, an operator and a number.
pub(crate) type Term = (u8, &'static str, u8);

struct Rolls(Mt);

impl Rolls {
    fn below(&mut self, count: u8) -> u8 {
        let bits = count.ilog2() + 1;
        loop {
            match (self.0.next_u32() >> (32 - bits)) as u8 {
                rolled if rolled < count => return rolled,
                _ => {}
            }
        }
    }

    fn chance(&mut self, odds: f64) -> bool {
        let (high, low) = (self.0.next_u32() >> 5, self.0.next_u32() >> 6);
        (f64::from(high) * 2f64.powi(26) + f64::from(low)) / 2f64.powi(53) < odds
    }

    fn quality(&mut self, shape: Shape) -> u8 {
        let among = if shape == Shape::Hot && self.chance(0.5) { 4 } else { QUALITIES };
        self.below(among)
    }

    fn card(&mut self, shape: Shape) -> Card {
        let priority = self.below(RANKS);
        let narrow = shape == Shape::Starved && priority > 0;
        let mut tests = Vec::from_iter(self.chance(0.9).then(|| (PLACE, "==", self.below(PLACES))));
        let wanted = if narrow { 4 } else { 1 + self.below(4) };
        while tests.len() < wanted.into() {
            let op = if narrow {
                "=="
            } else {
                [">=", ">=", "<=", "<=", "=="][usize::from(self.below(5))]
            };
            tests.push((self.quality(shape), op, self.below(TOP + 1)));
        }
        let mut step =
            || (self.quality(shape), ["+=", "-="][usize::from(self.below(2))], 1 + self.below(2));
        let mut effects = vec![step(), step()];
        effects.extend(self.chance(0.2).then(|| (PLACE, "=", self.below(PLACES))));
        Card { priority, weight: 1 + self.below(100), tests, effects }
    }
}

impl Pool {
    /// The deck of this many cards.
    pub fn new(cards: usize, shape: Shape) -> Self {
        let mut rolls = Rolls(Mt::new_with_key([1]));
        let starts = (0..QUALITIES).map(|_| rolls.below(TOP + 1)).chain([0]).collect();
        let cards = (0..cards).map(|_| rolls.card(shape)).collect();
        Self { twist: None, extras: Vec::new(), starts, cards }
    }

    /// The same deck, with a twist.
    #[must_use]
    pub fn twisted(self, twist: Twist) -> Self {
        let mut rolls = Rolls(Mt::new_with_key([2]));
        let extra = |_| Extra {
            qualities: [rolls.below(QUALITIES), rolls.below(QUALITIES)],
            level: rolls.below(TOP + 1),
            turn: rolls.below(crate::RUN as u8),
        };
        Self { twist: Some(twist), extras: (0..self.cards.len()).map(extra).collect(), ..self }
    }

    fn add_twist(&self, at: usize, card: &mut Value) {
        let Some(twist) = self.twist else { return };
        let Extra { qualities: [a, b], level, turn } = self.extras[at];
        let test = match twist {
            Twist::Or => format!("(q{a} >= {level} or q{b} <= {level})"),
            Twist::TwoQualities => format!("q{a} > q{b}"),
            Twist::Turn => format!("turn {} {turn}", [">=", "<="][usize::from(a % 2)]),
            Twist::Weights => return card["weight"] = json!(format!("{} + q{a}", card["weight"])),
            Twist::Cooldowns => return card["cooldown"] = json!(COOLDOWN),
            Twist::Freshness | Twist::HandAll => return,
        };
        card["when"] = json!(format!("{} and {test}", card["when"].as_str().unwrap_or("true")));
    }

    /// The deck as a JSON file.
    pub fn json(&self) -> String {
        let written = |terms: &[Term]| -> Vec<String> {
            let term = |&(quality, op, number): &Term| match quality {
                PLACE => format!("place {op} p{number}"),
                _ => format!("q{quality} {op} {number}"),
            };
            terms.iter().map(term).collect()
        };
        let number = |(at, start): (u8, &u8)| {
            (format!("q{at}"), json!({"start": start, "min": 0, "max": TOP}))
        };
        let mut qualities: Map<String, Value> =
            (0..QUALITIES).zip(&self.starts).map(number).collect();
        qualities.insert(
            "place".into(),
            json!({"values": Vec::from_iter((0..PLACES).map(|at| format!("p{at}")))}),
        );
        let pile = match self.twist {
            Some(Twist::Freshness) => json!({"hand": HAND, "salience": ["priority", "freshness"]}),
            Some(Twist::HandAll) => json!({"hand": "all"}),
            _ => json!({"hand": HAND}),
        };
        // Card by card, since a tree of a million would take gigabytes.
        let cards = self.cards.iter().enumerate().map(|(at, card)| {
            let mut card = json!({"id": format!("c{at}"), "when": written(&card.tests).join(" and "), "priority": card.priority,
                   "weight": card.weight, "sticky": true, "do": written(&card.effects)});
            self.add_twist(at, &mut card);
            card.to_string()
        });
        let (qualities, cards) = (Value::from(qualities), Vec::from_iter(cards).join(","));
        format!(r#"{{"qualities":{qualities},"piles":{{"main":{pile}}},"cards":[{cards}]}}"#)
    }
}
