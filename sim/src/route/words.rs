//! A route in a designer's words.

use rustc_hash::FxHashMap;
use storydeck_engine::Deck;
use storydeck_engine::internal::model::Sampling;
use storydeck_engine::internal::tables;

use super::file::stretch;
use super::{Move, Route};

/// More rolls than this in one turn say nothing to a reader.
const MOST_ROLLS: usize = 3;

/// One turn, with and without its rolls.
struct Told {
    number: usize,
    plain: String,
    full: String,
}

impl Route {
    /// One short line for each turn. Turns in a row that differ at most in their rolls share a line.
    pub fn describe(&self, deck: &Deck) -> Vec<String> {
        let all = tables(deck);
        let mut last_played = FxHashMap::default();
        for (number, moves) in self.turns.iter().enumerate() {
            for made in moves {
                if let Move::Play(card) | Move::Discard(card) = made {
                    last_played.insert(*card, number);
                }
            }
        }
        let tell = |(number, moves): (usize, &Vec<Move>)| {
            // That a card was drawn goes without saying if the player goes on to use it.
            let informs = |made: &&Move| match made {
                Move::Drawn(card) => last_played.get(card).is_none_or(|&last| last < number),
                _ => true,
            };
            let is_roll = |made: &&Move| {
                matches!(
                    made,
                    Move::Chance(_) | Move::Fails(_) | Move::Random(_) | Move::Sample(..)
                )
            };
            let acts = |made: &Move| match *made {
                Move::Drawn(card) => {
                    all.card(card).pile.is_some_and(|it| all.piles[it.0.index()].auto)
                }
                _ => matches!(made, Move::Play(_) | Move::Choose(_) | Move::Outcome(_)),
            };
            let waits = number > 0 && !moves.iter().any(acts);
            let line = |with_rolls: bool| {
                let shown = moves.iter().filter(informs).filter(|it| with_rolls || !is_roll(it));
                let mut parts: Vec<_> = shown.map(|made| made.in_words(deck)).collect();
                if waits {
                    let before = moves.iter().filter(informs).take_while(|it| !is_roll(it)).count();
                    parts.insert(before, "wait, with nothing to play".into());
                }
                parts.join(", ")
            };
            // Where a run starts is worth telling, however much is drawn.
            let few_rolls = number == 0 && !all.world_start.range().is_empty()
                || moves.iter().filter(is_roll).count() <= MOST_ROLLS;
            Told { number, plain: line(false), full: line(few_rolls) }
        };
        let turns: Vec<_> = self.turns.iter().enumerate().map(tell).collect();
        let alike = turns.chunk_by(|a, b| a.number > 0 && a.plain == b.plain);
        alike.filter(|turns| !turns[0].full.is_empty()).map(folded).collect()
    }
}

fn folded(turns: &[Told]) -> String {
    let (first, last) = (&turns[0], &turns[turns.len() - 1]);
    let when = match first.number {
        0 => "opening".into(),
        number if number == last.number => format!("turn {number}"),
        number => format!("turns {number}–{}", last.number),
    };
    match turns.iter().all(|turn| turn.full == first.full) {
        true => format!("{when}: {}", first.full),
        false => format!("{when}: {} (the rolls vary)", first.plain),
    }
}

impl Move {
    pub(super) fn in_words(&self, deck: &Deck) -> String {
        let all = tables(deck);
        match *self {
            Self::Set(quality, ref value) => {
                format!("the game sets `{}` to {value}", all.qualities[quality.index()].name)
            }
            Self::Drawn(card) => match stretch(deck, card) {
                Some((chapter, None)) => format!("chapter `{chapter}` begins"),
                Some((_, Some(past))) => format!("the story goes on past `{past}`"),
                None => format!("`{}` comes up", all.card(card).name),
            },
            Self::Discard(card) => format!("throw back `{}`", all.card(card).name),
            Self::Play(card) => format!("play `{}`", all.card(card).name),
            Self::Choose(choice) => format!("choose `{}`", all.choices[choice.index()].name),
            Self::Outcome(id) => format!("get outcome `{}`", all.outcomes[id.index()].name),
            Self::Wait => "wait".into(),
            Self::Force(quality, ref value, _) => {
                format!("set `{}` to {value}", all.qualities[quality.index()].name)
            }
            Self::Retry(_) => "retry".into(),
            Self::Stop(_) => "stop".into(),
            Self::Chance(true) => "a roll succeeds".into(),
            Self::Chance(false) => "a roll fails".into(),
            Self::Fails(true) => "fail and retry".into(),
            Self::Fails(false) => "get past the checkpoint".into(),
            Self::Random(number) => format!("a roll gives {}", number + 0.0),
            Self::Sample(from, number) => format!("`{from}` gives {}", Sampling::brief(number)),
        }
    }
}
