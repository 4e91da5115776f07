//! What one player did with each card and choice.

use serde::Serialize;
use storydeck_sim::{CardCounts, ChoiceCounts, Moments, Results};

use super::words::Words;
use crate::figures::mean;

/// A count is of runs.
#[derive(Serialize)]
pub(super) struct Counts {
    eligible: Vec<u64>,
    dealt: Vec<u64>,
    played: Vec<u64>,
    /// A mean and its interval, among the words.
    plays: Vec<usize>,
    first_turn: Vec<usize>,
    /// By choice.
    offered: Vec<u64>,
    locked: Vec<u64>,
    taken: Vec<u64>,
}

impl Counts {
    pub(super) fn new(results: &Results, words: &mut Words) -> Self {
        let cards = |of: fn(&CardCounts) -> u64| results.cards.iter().map(of).collect();
        let choices = |of: fn(&ChoiceCounts) -> u64| results.choices.iter().map(of).collect();
        let mut means = |of: fn(&CardCounts) -> &Moments| {
            results.cards.iter().map(|it| words.place(mean(of(it)).join(" ").trim_end())).collect()
        };
        Self {
            eligible: cards(|it| it.eligible.runs),
            dealt: cards(|it| it.dealt.runs),
            played: cards(|it| it.played.runs),
            plays: means(|it| &it.plays),
            first_turn: means(|it| &it.first_turn),
            offered: choices(|it| it.offered.runs),
            locked: choices(|it| it.locked.runs),
            taken: choices(|it| it.taken.runs),
        }
    }
}
