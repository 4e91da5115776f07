//! Chapters, loot and checkpoints, in the one form in which every report takes them.

use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Deck, Span};
use storydeck_sim::details::{ChapterCounts, PlayTime, StoryCounts, loot_rolls};
use storydeck_sim::{Count, Estimate, Moments, Results};

/// What the runs of one player made of the story layer.
#[derive(Clone, Copy)]
pub(crate) struct Story<'a> {
    deck: &'a Deck,
    pub(crate) counts: &'a StoryCounts,
}

pub(crate) struct Chapter<'a> {
    pub(crate) id: &'a str,
    pub(crate) span: Span,
    pub(crate) counts: &'a ChapterCounts,
    has_minutes: bool,
}

/// One outcome of a loot roll.
pub(crate) struct Loot<'a> {
    pub(crate) roll: &'a str,
    pub(crate) id: &'a str,
    pub(crate) span: Span,
    pub(crate) drawn: Count,
    /// The draws of all the roll's outcomes.
    pub(crate) rolls: u64,
}

pub(crate) struct Item<'a> {
    pub(crate) id: &'a str,
    /// The runs that were left with any.
    pub(crate) runs: u64,
    pub(crate) per_run: Moments,
}

pub(crate) struct Checkpoint<'a> {
    pub(crate) id: &'a str,
    pub(crate) span: Span,
    pub(crate) reached: u64,
    /// The runs that went back to it.
    pub(crate) retried: u64,
    /// In each run that reached it.
    pub(crate) retries: Moments,
    pub(crate) most: u32,
}

impl<'a> Story<'a> {
    pub(crate) fn of(results: &'a Results) -> Option<Self> {
        Some(Self { deck: &results.deck, counts: results.story.as_ref()? })
    }

    /// Those that have beats.
    pub(crate) fn chapters(self) -> impl Iterator<Item = Chapter<'a>> {
        let all = tables(self.deck).story.chapters.iter().zip(&self.counts.chapters);
        all.filter(|(chapter, _)| chapter.card.is_some()).map(|(chapter, counts)| Chapter {
            id: &chapter.name,
            span: chapter.span,
            counts,
            has_minutes: self.counts.has_minutes,
        })
    }

    pub(crate) fn loot(self) -> impl Iterator<Item = Loot<'a>> {
        let deck = tables(self.deck);
        loot_rolls(deck).flat_map(move |(card, outcomes)| {
            let rolls = outcomes.iter().map(|id| self.counts.outcomes[id.index()].times).sum();
            outcomes.into_iter().map(move |id| Loot {
                roll: &deck.card(card).name,
                id: &deck.outcomes[id.index()].name,
                span: deck.outcomes[id.index()].span,
                drawn: self.counts.outcomes[id.index()],
                rolls,
            })
        })
    }

    /// Those that some exit hands over.
    pub(crate) fn items(self) -> impl Iterator<Item = Item<'a>> {
        let story = &tables(self.deck).story;
        let given = story.exits.iter().flat_map(|exit| &exit.items).map(|it| it.entity as usize);
        std::collections::BTreeSet::from_iter(given).into_iter().map(move |entity| Item {
            id: &story.entities[entity].id,
            runs: self.counts.items[entity].runs(),
            per_run: self.counts.items_per_run(entity),
        })
    }

    pub(crate) fn checkpoints(self) -> impl Iterator<Item = Checkpoint<'a>> {
        let deck = tables(self.deck);
        let all = deck.story.checkpoints.iter().zip(&self.counts.retries).enumerate();
        all.map(move |(at, (point, retries))| Checkpoint {
            id: point.card.map_or("", |card| &deck.card(card).name),
            span: point.span,
            reached: retries.runs(),
            retried: retries.runs() - retries.by(0),
            retries: self.counts.retries_per_run(at),
            most: retries.range().map_or(0, |range| range.1),
        })
    }
}

impl Chapter<'_> {
    pub(crate) fn finished(&self) -> u64 {
        self.counts.turns.runs()
    }

    /// The mean of the runs that finished it, with its interval.
    pub(crate) fn minutes(&self) -> Option<(f64, Option<[f64; 2]>)> {
        let (parts, minutes) = (self.counts.parts.moments(), |parts| parts / PlayTime::PARTS);
        let mean = parts.mean().filter(|_| self.has_minutes)?;
        Some((minutes(mean), parts.estimate().map(|it| [it.low, it.high].map(minutes))))
    }
}

impl Loot<'_> {
    /// Its share of the roll's draws, if there were any.
    pub(crate) fn odds(&self) -> Option<Estimate> {
        (self.rolls > 0).then(|| Estimate::rate(self.drawn.times, self.rolls))
    }
}

/// The objectives that the simulator advanced by one a turn, since nothing in the deck does.
pub(crate) fn assumed(deck: &Deck) -> impl Iterator<Item = storydeck_engine::ObjectiveRef<'_>> {
    let goals = &tables(deck).story.goals;
    deck.objectives().filter(|it| goals.get(it.name()).is_some_and(|goal| goal.assumed))
}

/// The id of a card that the writer wrote, or else that of the chapter which it is a stretch of.
pub(crate) fn owner(deck: &Deck, card: Option<CardId>) -> (Option<&str>, Option<&str>) {
    let Some(card) = card.and_then(|card| deck.card(card).ok()) else { return (None, None) };
    (card.chapter().is_none().then(|| card.name()), card.chapter())
}

/// The cards that the writer wrote.
pub(crate) fn written(deck: &Deck) -> impl ExactSizeIterator<Item = storydeck_engine::CardRef<'_>> {
    deck.cards().take(tables(deck).written_cards())
}

/// What a deck is made of, as in `2 chapters, 14 cards`.
pub(crate) fn size(deck: &Deck) -> String {
    let count = |number: usize, noun| crate::figures::count(number as u64, noun);
    match (tables(deck).story.chapters.len(), written(deck).len()) {
        (0, cards) if tables(deck).has_passages => count(cards, "passage"),
        (0, cards) => count(cards, "card"),
        (chapters, 0) => count(chapters, "chapter"),
        (chapters, cards) => format!("{}, {}", count(chapters, "chapter"), count(cards, "card")),
    }
}
