//! Matches the endings, objectives, cards and chapters of two decks by id.

use rustc_hash::FxHashMap;
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Deck, RunError};

use super::compared::Subject;
use crate::Target;

/// All that either deck has. Lists by side hold the old deck's first.
pub(super) struct Subjects {
    pub(super) decks: [Deck; 2],
    /// The endings, then the objectives, then the cards and chapters, each in order of id.
    pub(super) all: Vec<Subject>,
    /// How many of them are endings and objectives.
    pub(super) goals: usize,
    /// By side and by card: its place in `all`. A chapter goes by its first stretch.
    pub(super) of_cards: [Vec<Option<u32>>; 2],
}

impl Subjects {
    pub(super) fn of(decks: [&Deck; 2]) -> Self {
        let [old, new] = decks;
        let mut unmatched: FxHashMap<_, _> = named(old).collect();
        let subject = |((kind, id), target): ((&'static str, String), Target)| Subject {
            targets: [unmatched.remove(&(kind, id.clone())), Some(target)],
            kind,
            id,
            was: None,
        };
        let mut all: Vec<_> = named(new).map(subject).collect();

        // Either deck may be the later one, and so the one that says `formerly`.
        let former = |deck| tables(deck).names.former_cards.iter();
        let forwards = former(new).map(|(was, &card)| (card, was.to_string()));
        let backwards = former(old).filter_map(|(id, &was)| {
            Some((*tables(new).names.cards.get(id)?, tables(old).card(was).name.to_string()))
        });
        let mut renames = Vec::from_iter(forwards.chain(backwards));
        renames.sort_unstable();
        for (card, was) in renames {
            let place = all.binary_search_by_key(&Some(Target::Card(card)), |it| it.targets[1]);
            if let Some(subject) = place.ok().map(|at| &mut all[at])
                && subject.targets[0].is_none()
                && let Some(target) = unmatched.remove(&("card", was.clone()))
            {
                (subject.targets[0], subject.was) = (Some(target), Some(was));
            }
        }

        all.extend(unmatched.into_iter().map(|((kind, id), target)| Subject {
            kind,
            id,
            was: None,
            targets: [Some(target), None],
        }));
        let rank = |it: &Subject| ["ending", "objective", "chapter"].map(|kind| it.kind != kind);
        all.sort_unstable_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| a.id.cmp(&b.id)));
        let goals = all.partition_point(|it| matches!(it.kind, "ending" | "objective"));
        let of_cards = [0, 1].map(|side| {
            let mut places = vec![None; decks[side].cards().len()];
            for (at, subject) in (0..).zip(&all) {
                let played = subject.targets[side].map(|it| it.as_played(decks[side]));
                if let Some(Target::Card(card)) = played {
                    places[card.index()] = Some(at);
                }
            }
            places
        });
        Self { decks: decks.map(Deck::clone), all, goals, of_cards }
    }

    pub(super) fn are_of(&self, decks: [&Deck; 2]) -> bool {
        self.decks.iter().zip(decks).all(|(a, b)| std::ptr::eq(tables(a), tables(b)))
    }

    /// The card, or the chapter of which it is any stretch.
    pub(super) fn holding(&self, side: usize, card: CardId) -> Option<u32> {
        let story = &tables(&self.decks[side]).story;
        let first = story.chapter_of(card).and_then(|it| story.chapters.get(it as usize)?.card);
        self.of_cards[side][first.unwrap_or(card).index()]
    }

    /// The card at fault, if it is a card.
    pub(super) fn failing(&self, side: usize, error: &RunError) -> Option<u32> {
        let name = error.site.strip_prefix("card `")?.strip_suffix('`')?;
        self.holding(side, *tables(&self.decks[side]).names.cards.get(name)?)
    }
}

/// Each with its kind and id, in the order of [`Target`].
fn named(deck: &Deck) -> impl Iterator<Item = ((&'static str, String), Target)> {
    let all = Target::all(deck).filter(|it| !matches!(it, Target::Choice(_) | Target::Beat(_)));
    // The reader of Twine makes these up, and numbers them as it meets them.
    let is_made_up = move |id: &str| tables(deck).has_passages && id.starts_with("(shared deal");
    all.map(|it| ((it.kind(), it.name(deck)), it)).filter(move |it| !is_made_up(&it.0.1))
}
