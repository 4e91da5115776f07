//! How much there is to choose from, and how much of it is new.

use std::ops::AddAssign;

use storydeck_engine::internal::{Compiled, ShelfId};
use storydeck_engine::{CardId, Deck};

use super::grid::{Column, Lasting, Row, column, first_turn};
use super::series::{Band, Medians, Series};
use super::sums::{CountPerRun, Mean, Sums};
use crate::Histogram;
use crate::kept::kept;
use crate::stats::pairwise;

/// This many runs in a row stand for one person's playthroughs.
pub(crate) const PLAYTHROUGHS: u64 = 10;

/// The most cards whose plays are counted by turn. In a larger deck they are evenly spaced.
const MOST_BY_TURN: usize = 2000;

#[derive(Clone, Debug)]
pub struct Variety {
    /// The story has no piles, so what is on offer stands for what is eligible.
    pub counts_offers: bool,
    /// Each is read at its first turn. The opening has none.
    pub columns: Vec<Column>,
    pub eligible: Vec<Band>,
    /// By column: the runs whose turn played a card for the first time.
    pub new: Vec<u64>,
    /// Each run's most turns in a row with no such card.
    pub longest_stretch: Histogram,
    pub cards_seen: Option<Mean>,
    pub repeat_share: Option<Mean>,
    /// The groups of runs behind `playthroughs`.
    pub groups: u64,
    /// The share of each playthrough's cards that no earlier one had played.
    pub playthroughs: Vec<Mean>,
    /// The columns of [`CardPlays::by_turn`], from the opening on.
    pub play_columns: Vec<Column>,
    /// Those that were ever in hand or played.
    pub cards: Vec<CardPlays>,
}

#[derive(Clone, Debug)]
pub struct CardPlays {
    pub card: CardId,
    pub plays: u64,
    /// Its plays after the first, in a run.
    pub repeats: Mean,
    /// The turns of a run in which the player held it.
    pub in_hand: Mean,
    /// Its plays in each column, as far as the last. Empty if they were not counted.
    pub by_turn: Vec<u64>,
}

/// Whether cards are dealt into hands, and not only offered by each other.
pub(super) fn has_piles(deck: &Compiled) -> bool {
    deck.cards.iter().any(|card| card.pile.is_some_and(|it| !deck.story.is_spine(it.0)))
}

#[derive(Clone, Copy, Default)]
struct Card {
    /// The last run to play it.
    run: u32,
    /// Its row of [`Novelty::by_turn`], if it has one.
    row: Option<u16>,
    plays: u64,
    repeats: CountPerRun,
}

/// What is known of the run at hand.
#[derive(Default)]
struct Run {
    /// The last turn that was closed.
    turn: u32,
    last_play: u32,
    last_new: u32,
    longest_stretch: u32,
    plays: u64,
    cards: u32,
    /// The cards that no earlier run of its group played.
    unseen: u32,
    /// The count of eligible cards, and the turn since which it has stood.
    level: (u32, u32),
}

#[derive(Default)]
pub(super) struct Novelty {
    pub(super) counts_offers: bool,
    /// Counts the turns of every run on this thread, from 1.
    tick: u64,
    /// By shelf: the tick of its last deal.
    shelves: Vec<u64>,
    /// By card: the tick at which it was last counted as eligible.
    counted: Vec<u64>,
    /// By card. What each turn touches is kept apart, so that a huge deck's stays near at hand.
    in_hand: Vec<CountPerRun>,
    cards: Vec<Card>,
    by_turn: Vec<Row<u64>>,
    /// This turn's.
    eligible: u32,
    held: Vec<CardId>,
    run: Run,
    /// The share of new cards in each run of this group so far.
    group: [f64; PLAYTHROUGHS as usize],

    levels: Series,
    new: Row<u64>,
    lasting: Lasting,
    /// The same, but with a turn that was begun and not finished.
    playing: Lasting,
    longest_stretch: Histogram,
    cards_seen: Sums,
    repeat_share: Sums,
    playthroughs: [Sums; PLAYTHROUGHS as usize],
}

impl Novelty {
    pub(super) fn new(deck: &Compiled) -> Self {
        let mut cards = vec![Card::default(); deck.cards.len()];
        let spacing = cards.len().div_ceil(MOST_BY_TURN).max(1);
        cards.iter_mut().step_by(spacing).zip(0..).for_each(|(card, row)| card.row = Some(row));
        Self {
            counts_offers: !has_piles(deck),
            tick: 1,
            shelves: vec![0; deck.index.shelves().len()],
            counted: vec![0; cards.len()],
            in_hand: vec![CountPerRun::default(); cards.len()],
            by_turn: vec![Row::default(); cards.len().div_ceil(spacing)],
            cards,
            ..Self::default()
        }
    }

    /// A pile may be dealt twice in a turn, and its cards still count once.
    #[inline]
    pub(super) fn shelf_dealt(&mut self, shelf: ShelfId, open: u32) {
        if std::mem::replace(&mut self.shelves[shelf as usize], self.tick) != self.tick {
            self.eligible += if self.counts_offers { 0 } else { open };
        }
    }

    #[inline]
    pub(super) fn eligible(&mut self, card: CardId) {
        if std::mem::replace(&mut self.counted[card.index()], self.tick) != self.tick {
            self.eligible += u32::from(!self.counts_offers);
        }
    }

    #[inline]
    pub(super) fn offered(&mut self) {
        self.eligible += u32::from(self.counts_offers);
    }

    #[inline]
    pub(super) fn held(&mut self, card: CardId) {
        self.held.push(card);
    }

    /// `mark` is the run's number, counting from 1.
    #[inline]
    pub(super) fn played(&mut self, mark: u32, card: CardId, turn: u32) {
        let (card, run) = (&mut self.cards[card.index()], &mut self.run);
        (card.plays, run.plays, run.last_play) = (card.plays + 1, run.plays + 1, turn);
        if let Some(row) = card.row {
            self.by_turn[usize::from(row)].add(column(turn), 1);
        }
        let before = std::mem::replace(&mut card.run, mark);
        if before == mark {
            return card.repeats.add(mark, card.plays as u32);
        }
        run.cards += 1;
        run.unseen += u32::from(before < mark - (mark - 1) % PLAYTHROUGHS as u32);
        run.longest_stretch = run.longest_stretch.max(turn.saturating_sub(run.last_new + 1));
        run.last_new = turn;
    }

    #[inline]
    pub(super) fn close_turn(&mut self, mark: u32) {
        let run = &mut self.run;
        run.turn += 1;
        let (level, since) = run.level;
        if level != self.eligible || run.turn == 1 {
            self.levels.hold(level.into(), since.max(1)..run.turn, false);
            run.level = (self.eligible, run.turn);
        }
        if run.last_new == run.turn && first_turn(column(run.turn)) == run.turn {
            self.new.add(column(run.turn), 1);
        }
        self.held.iter().for_each(|card| self.in_hand[card.index()].add(mark, run.turn));
        self.open_turn();
    }

    #[inline]
    fn open_turn(&mut self) {
        (self.tick, self.eligible) = (self.tick + 1, 0);
        self.held.clear();
    }

    /// The run finished `turns`, of which `length` count.
    pub(super) fn end(&mut self, mark: u32, turns: u32, length: u32) {
        // An `end` counts its turn without closing it.
        if self.run.turn < turns {
            self.close_turn(mark);
        }
        self.open_turn();
        let run = std::mem::take(&mut self.run);
        self.levels.hold(run.level.0.into(), run.level.1.max(1)..turns + 1, false);
        self.lasting.add(turns);
        self.playing.add(turns.max(run.last_play));
        self.longest_stretch.add(run.longest_stretch.max(length.saturating_sub(run.last_new)), 1);
        self.cards_seen.add(run.cards.into());
        self.repeat_share.add((run.plays - u64::from(run.cards)) as f64 / run.plays.max(1) as f64);

        let place = (mark as usize - 1) % self.group.len();
        self.group[place] = f64::from(run.unseen) / f64::from(run.cards.max(1));
        if place + 1 == self.group.len() {
            self.playthroughs.iter_mut().zip(self.group).for_each(|(sums, share)| sums.add(share));
        }
    }

    pub(super) fn finish(mut self, deck: &Deck, runs: u64) -> Variety {
        let (mut columns, mut medians) = (self.lasting.columns(), Medians::default());
        let mut eligible = self.levels.by_turn(columns.len(), |spread| medians.band(spread));
        let new = (1..columns.len()).map(|column| self.new.get(column)).collect();
        columns.remove(0);
        eligible.remove(0);
        let counts = self.cards.into_iter().zip(self.in_hand);
        let cards = deck.cards().zip(counts).filter_map(|(card, (counts, in_hand))| {
            let Card { plays, repeats, row, .. } = counts;
            let by_turn = row.map(|row| std::mem::take(&mut self.by_turn[usize::from(row)].0));
            let by_turn = by_turn.unwrap_or_default();
            let [repeats, in_hand] = [repeats.sums().mean(runs)?, in_hand.sums().mean(runs)?];
            let card = CardPlays { card: card.id(), plays, repeats, in_hand, by_turn };
            (plays > 0 || in_hand.value > 0.0).then_some(card)
        });
        let groups = runs / PLAYTHROUGHS;
        Variety {
            counts_offers: self.counts_offers,
            columns,
            eligible,
            new,
            longest_stretch: self.longest_stretch,
            cards_seen: self.cards_seen.mean(runs),
            repeat_share: self.repeat_share.share(runs),
            groups,
            playthroughs: self.playthroughs.iter().filter_map(|it| it.share(groups)).collect(),
            play_columns: self.playing.columns(),
            cards: cards.collect(),
        }
    }
}

impl AddAssign for Novelty {
    fn add_assign(&mut self, other: Self) {
        pairwise(&mut self.cards, other.cards);
        pairwise(&mut self.in_hand, other.in_hand);
        pairwise(&mut self.by_turn, other.by_turn);
        self.levels += other.levels;
        self.new += other.new;
        self.lasting += other.lasting;
        self.playing += other.playing;
        self.longest_stretch += other.longest_stretch;
        self.cards_seen += other.cards_seen;
        self.repeat_share += other.repeat_share;
        pairwise(&mut self.playthroughs, other.playthroughs);
    }
}

impl AddAssign for Card {
    fn add_assign(&mut self, other: Self) {
        self.plays += other.plays;
        self.repeats += other.repeats;
    }
}

kept! { Card { plays, repeats } without { run, row } }
kept! {
    Novelty {
        in_hand, cards, by_turn, levels, new, lasting, playing, longest_stretch, cards_seen,
        repeat_share, playthroughs,
    }
    without { counts_offers, tick, shelves, counted, eligible, held, run, group }
}
