//! Random decks that use every part of the format that bears on dealing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use storydeck_engine::{Deck, Playthrough};

const PLACES: [&str; 5] = ["dock", "inn", "road", "mill", "fen"];
const NUMBERS: [&str; 6] = ["a", "b", "c", "d", "tide", "heat"];

pub struct Maker {
    dice: Xoshiro256PlusPlus,
    cards: usize,
    /// How often a card has something that takes it off the index's fast path.
    awkward: f64,
    /// Whether expressions may fail.
    faulty: bool,
}

impl Maker {
    pub fn new(seed: u64, cards: usize) -> Self {
        let (awkward, faulty) = ([0.0, 0.03, 0.3][seed as usize % 3], seed % 7 == 6);
        Self { dice: Xoshiro256PlusPlus::seed_from_u64(seed), cards, awkward, faulty }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.dice.random_range(0..count)
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.dice.random_bool(odds)
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn test(&mut self) -> String {
        let (x, y) = (self.one_of(&NUMBERS), self.one_of(&NUMBERS));
        let op = self.one_of(&["==", "!=", "<", "<=", "<=", ">", ">=", ">="]);
        let (n, card) = (self.below(9) as i32 - 2, self.below(self.cards));
        match self.below(24) {
            0 => self.one_of(&["lit", "not lit", "wet", "a", "busy"]).into(),
            1 => format!("place {} {}", self.one_of(&["==", "!=", ">="]), self.one_of(&PLACES)),
            2 => format!("place in [{}, {}]", self.one_of(&PLACES), self.one_of(&PLACES)),
            3 => format!("{x} not in [{n}, 3, 0.5]"),
            4 => format!("{x} {op} {y}"),
            5 => format!("({x} + {y}) % 3 {op} 1"),
            6 => format!("worth {op} {}", 2 * n),
            7 => format!("turn {op} {}", 3 * n),
            8 => format!("played(c{card}) {op} 1"),
            9 => format!("since({}) {op} {n}", self.one_of(&["#red", "#blue", "c0"])),
            10 => format!("played(#red) {op} {n}"),
            11 => self.one_of(&["chose(c0, left)", "not chose(right)"]).into(),
            12 => format!("d {op} {}", self.one_of(&["low", "mid", "high"])),
            13 => format!("name {} 'Ona'", self.one_of(&["==", "!="])),
            14 => format!("{n}.5 {op} {x}"),
            15 => format!("(b != 0 and ratio {op} 1)"),
            16 if self.faulty && self.chance(0.3) => {
                self.one_of(&["ratio > 1", "4 / c > 1", "big * big > 0"]).into()
            }
            _ => format!("{x} {op} {n}"),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 1 } else { 7 }) {
            3 => format!("not ({})", self.condition(depth - 1)),
            4 => format!("({} or {})", self.condition(depth - 1), self.condition(depth - 1)),
            5 | 6 => format!("{} and {}", self.condition(depth - 1), self.condition(depth - 1)),
            _ => self.test(),
        }
    }

    fn effect(&mut self) -> String {
        let (x, y) = (self.one_of(&NUMBERS[..5]), self.one_of(&NUMBERS));
        match self.below(12) {
            0 | 1 => format!("place = {}", self.one_of(&PLACES)),
            2 => self.one_of(&["lit = not lit", "wet = true", "heat = 3"]).into(),
            3 => format!("{x} = random(-2, 6)"),
            4 => format!("{x} = {y} - 1"),
            5 => format!("tide += {}", self.one_of(&["0.25", "-0.75"])),
            6 => format!("name = '{}'", self.one_of(&["Ona", "Wim"])),
            7 if self.faulty => "big *= 1e40".into(),
            _ => format!("{x} {}= {}", self.one_of(&["+", "-"]), 1 + self.below(3)),
        }
    }

    fn card(&mut self, at: usize, priorities: usize) -> Value {
        let mut when = self.condition(3);
        if self.chance(0.6) {
            when = format!("place == {} and ({when})", self.one_of(&PLACES));
        }
        let tag = if at < 2 {
            ["red", "blue"][at]
        } else {
            self.one_of(&["red", "blue", "plain", "plain"])
        };
        let mut card = json!({
            "id": format!("c{at}"), "tags": [tag], "when": when,
            "pile": self.one_of(&["main", "main", "main", "main", "held", "events"]),
            "priority": self.below(priorities) as i32 - 1,
            "weight": self.one_of(&[1.0, 1.0, 2.0, 7.0, 0.3, 100.0, 0.0, 1e-7]),
            "urgent": self.chance(0.5 / self.cards as f64),
            "cooldown": self.one_of(&[0, 0, 0, 1, 4]),
            "do": [self.effect(), self.effect()],
        });
        match self.below(4) {
            0 => card["plays"] = json!(1 + self.below(2)),
            _ => card["sticky"] = json!(true),
        }
        if self.chance(self.awkward) {
            match self.below(3) {
                0 => card["weight"] = json!(format!("{} + 1", self.one_of(&NUMBERS))),
                1 => card["priority"] = json!(format!("floor({} / 2)", self.one_of(&NUMBERS))),
                _ => {
                    card["when"] =
                        json!(format!("chance(0.6) {} {when}", self.one_of(&["and", "or"])))
                }
            }
        }
        if self.chance(0.15) {
            card["needs"] = json!(self.condition(1));
        }
        match if at == 0 { 0 } else { self.below(12) } {
            0 => {
                // Long menus are indexed too.
                let extra = self.one_of(&[0, 0, 20]);
                let more =
                    (0..extra).map(|at| json!({"id": format!("m{at}"), "when": self.condition(1)}));
                let mut choices: Vec<_> = more.collect();
                choices.push(json!({"id": "left", "do": self.effect()}));
                choices
                    .push(json!({"id": "right", "needs": self.condition(1), "do": self.effect()}));
                card["choices"] = json!(choices);
            }
            1 => {
                card["outcomes"] =
                    json!([{"weight": "a", "do": self.effect()}, {"when": self.test()}, {}])
            }
            2 => card["next"] = json!(format!("c{}", self.below(at))),
            3 => {
                card["check"] = json!({"test": "a", "narrow": 3, "success": {"do": self.effect()}, "failure": {}})
            }
            _ => {}
        }
        card
    }

    fn salience(&mut self) -> Value {
        let steady: [&[&str]; 5] = [
            &["priority"],
            &["priority"],
            &["specificity", "priority"],
            &["priority", "order"],
            &["specificity"],
        ];
        let fresh: [&[&str]; 2] = [&["priority", "freshness"], &["freshness", "order"]];
        json!(if self.chance(self.awkward) { self.one_of(&fresh) } else { self.one_of(&steady) })
    }

    pub fn deck(&mut self) -> Deck {
        let priorities = self.one_of(&[1, 3, 40]);
        let hand = if self.chance(self.awkward) { json!("all") } else { json!(1 + self.below(6)) };
        let number = json!({"start": 2, "min": -2, "max": 6});
        let deck = json!({
            "qualities": {
                "a": number, "b": number, "c": number, "big": 1,
                "d": {"start": 1, "min": -2, "max": 6, "levels": {"low": 0, "mid": 2, "high": 5}},
                "tide": {"start": 0.5, "min": -2, "max": 6}, "heat": {"start": 0, "temporary": true},
                "lit": false, "wet": {"start": false, "temporary": true}, "name": "Wim",
                "place": {"values": PLACES}, "busy": {"is": "worth > 5 or lit"},
                "worth": {"is": "a + 2 * b"}, "ratio": {"is": "a / b"},
            },
            "piles": {
                "main": {"hand": hand, "salience": self.salience()},
                "held": {"hand": 3, "keep": true, "refill": 1 + self.below(3), "salience": self.salience()},
                "events": {"auto": true, "when": self.test(), "salience": self.salience()},
            },
            "each_turn": [{"if": self.test(), "do": self.effect()}],
            "world": [self.effect()],
            "cards": (0..self.cards).map(|at| self.card(at, priorities)).collect::<Vec<_>>(),
            "endings": [{"id": "done", "when": "a == 6 and b == 6 and c > 3"}],
            "objectives": [{"id": "rich", "progress": "worth", "target": 12}],
        });
        storydeck_formats::from_json("random.json", &deck.to_string()).unwrap().into_deck()
    }

    /// Writes a few qualities, as a game might between deals.
    pub fn meddle(&mut self, games: &mut [&mut Playthrough]) {
        for _ in 0..self.one_of(&[0, 1, 1, 2, 40]) {
            let (quality, value): (_, storydeck_engine::Value) = match self.below(6) {
                0 => ("place", self.one_of(&PLACES).into()),
                1 => ("lit", self.chance(0.5).into()),
                2 => ("name", self.one_of(&["Ona", "Wim", ""]).into()),
                _ => (self.one_of(&NUMBERS), (self.below(40) as f64 / 4.0 - 3.0).into()),
            };
            games.iter_mut().for_each(|game| game.set(quality, value.clone()).unwrap());
        }
    }
}

/// Mostly small decks, and a few that are large enough to have several sections.
pub fn makers(count: u64) -> impl Iterator<Item = (u64, Maker)> {
    let size = |seed: u64| if seed % 50 == 49 { 9000 } else { [3, 12, 40, 600][seed as usize % 4] };
    (0..count).map(move |seed| (seed, Maker::new(seed, size(seed))))
}
