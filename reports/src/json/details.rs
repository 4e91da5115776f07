//! What `--details` adds.

use serde::Serialize;
use storydeck_sim::Results;

use super::effects::Effects;
use super::parts::Short;
use super::qualities::Qualities;
use super::variety::{CardsByTurn, Variety};

#[derive(Serialize)]
pub(super) struct Details<'a> {
    runs: u64,
    play_time: Option<PlayTime>,
    qualities: Qualities<'a>,
    variety: Variety<'a>,
    cards_by_turn: CardsByTurn<'a>,
    effects: Effects<'a>,
}

#[derive(Serialize)]
struct PlayTime {
    words_per_minute: u32,
    estimated_share: Short,
}

impl<'a> Details<'a> {
    pub(super) fn of(results: &'a Results) -> Option<Self> {
        let (deck, details) = (&results.deck, results.details.as_ref()?);
        let play_time = |share| PlayTime {
            words_per_minute: details.play_time.words_per_minute,
            estimated_share: Short(share),
        };
        Some(Self {
            runs: details.runs,
            play_time: details.play_time.estimated_share().map(play_time),
            qualities: Qualities::of(deck, &details.qualities, details.runs),
            variety: Variety::of(deck, &details.variety, details.runs),
            cards_by_turn: CardsByTurn::of(deck, &details.variety),
            effects: Effects::of(results, &details.effects),
        })
    }
}
