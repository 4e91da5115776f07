//! How varied play is, and when each card is played.

use std::cmp::Reverse;

use serde::Serialize;
use storydeck_engine::Deck;
use storydeck_engine::internal::tables;
use storydeck_sim::Estimate;
use storydeck_sim::details::{self, CardPlays};

use super::parts::{Bands, Mean, Shares, Short, Summary, ends};

/// In each list of the most repeated and the most often in hand.
const MOST_RANKED: usize = 15;

const MOST_CARDS: usize = 300;
const MOST_CELLS: usize = 60_000;

#[derive(Serialize)]
pub(super) struct Variety<'a> {
    counts: &'static str,
    turns: Vec<u32>,
    runs: Vec<u64>,
    eligible: Bands,
    new: Shares,
    longest_stretch: Summary,
    cards_seen: Option<Mean>,
    repeat_share: Option<Mean>,
    repeated: Vec<Ranked<'a>>,
    repeated_left_out: usize,
    crowding: Vec<Crowding<'a>>,
    crowding_left_out: usize,
    playthroughs: Playthroughs,
}

#[derive(Serialize)]
struct Ranked<'a> {
    id: &'a str,
    per_run: Short,
    interval: Option<[Short; 2]>,
}

#[derive(Serialize)]
struct Crowding<'a> {
    #[serde(flatten)]
    in_hand: Ranked<'a>,
    share_of_turns: Short,
    plays_per_run: Short,
}

#[derive(Serialize)]
struct Playthroughs {
    groups: u64,
    number: Vec<usize>,
    new_share: Vec<Short>,
    low: Vec<Option<Short>>,
    high: Vec<Option<Short>>,
}

/// The cards with most of something, and how many more have any. Ties keep deck order.
fn most(cards: &[CardPlays], of: fn(&CardPlays) -> details::Mean) -> (Vec<&CardPlays>, usize) {
    let mut cards = Vec::from_iter(cards.iter().filter(|it| of(it).value > 0.0));
    cards.sort_by(|a, b| of(b).value.total_cmp(&of(a).value));
    let left_out = cards.len().saturating_sub(MOST_RANKED);
    cards.truncate(MOST_RANKED);
    (cards, left_out)
}

impl<'a> Variety<'a> {
    pub(super) fn of(deck: &'a Deck, variety: &details::Variety, runs: u64) -> Self {
        let details::Variety { columns, playthroughs, .. } = variety;
        let ranked = |card: &CardPlays, mean: details::Mean| Ranked {
            id: &tables(deck).card(card.card).name,
            per_run: Short(mean.value),
            interval: mean.interval.map(ends),
        };
        let turns = columns.iter().map(|it| it.turns).sum::<u64>() as f64 / runs as f64;
        let crowding = |card: &CardPlays| Crowding {
            in_hand: ranked(card, card.in_hand),
            share_of_turns: Short(card.in_hand.value / turns),
            plays_per_run: Short(card.plays as f64 / runs as f64),
        };
        let (repeated, repeated_left_out) = most(&variety.cards, |it| it.repeats);
        let (crowded, crowding_left_out) = most(&variety.cards, |it| it.in_hand);
        let new = variety.new.iter().zip(columns).map(|(&new, it)| Estimate::rate(new, it.runs));
        let (low, high) =
            playthroughs.iter().map(|it| it.interval.map(|it| ends(it).into()).unzip()).unzip();
        Self {
            counts: if variety.counts_offers { "on_offer" } else { "eligible" },
            turns: columns.iter().map(|it| it.from).collect(),
            runs: columns.iter().map(|it| it.runs).collect(),
            eligible: Bands::of(variety.eligible.iter()),
            new: new.collect(),
            longest_stretch: Summary::of_turns(&variety.longest_stretch),
            cards_seen: variety.cards_seen.map(Mean::from),
            repeat_share: variety.repeat_share.map(Mean::from),
            repeated: repeated.into_iter().map(|it| ranked(it, it.repeats)).collect(),
            repeated_left_out,
            crowding: crowded.into_iter().map(crowding).collect(),
            crowding_left_out,
            playthroughs: Playthroughs {
                groups: variety.groups,
                number: (1..=playthroughs.len()).collect(),
                new_share: playthroughs.iter().map(|it| Short(it.value)).collect(),
                low,
                high,
            },
        }
    }
}

#[derive(Serialize)]
pub(super) struct CardsByTurn<'a> {
    from: Vec<u32>,
    to: Vec<u32>,
    turns_played: Vec<u64>,
    cards: Vec<Row<'a>>,
    left_out: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    first: usize,
    plays: &'a [u64],
}

impl<'a> CardsByTurn<'a> {
    pub(super) fn of(deck: &'a Deck, variety: &'a details::Variety) -> Self {
        let columns = &variety.play_columns;
        let mut cards = Vec::from_iter(variety.cards.iter().filter(|it| !it.by_turn.is_empty()));
        cards.sort_by_key(|it| Reverse(it.plays));
        cards.truncate(MOST_CARDS.min(MOST_CELLS / columns.len().max(1)));
        cards.sort_by_cached_key(|card| {
            let plays = card.by_turn.iter().zip(columns);
            let turns: u128 =
                plays.map(|(&plays, it)| u128::from(plays) * u128::from(it.from)).sum();
            (turns * 1000 / u128::from(card.plays), card.card)
        });
        let row = |card: &'a CardPlays| {
            let first = card.by_turn.iter().take_while(|&&plays| plays == 0).count();
            Row { id: &tables(deck).card(card.card).name, first, plays: &card.by_turn[first..] }
        };
        Self {
            from: columns.iter().map(|it| it.from).collect(),
            to: columns.iter().map(|it| it.to).collect(),
            turns_played: columns.iter().map(|it| it.turns).collect(),
            left_out: variety.cards.iter().filter(|it| it.plays > 0).count() - cards.len(),
            cards: cards.into_iter().map(row).collect(),
        }
    }
}
