//! The things that a run can reach, and what a writer calls them.

use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, ChoiceId, Deck, EndingId, ObjectiveId, Span};

/// Something that a run can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Reached when it is played.
    Card(CardId),
    /// Reached when it is taken.
    Choice(ChoiceId),
    /// Reached when a run ends in it.
    Ending(EndingId),
    /// Reached when it is met.
    Objective(ObjectiveId),
    /// The chapter with this index. Reached when it begins.
    Chapter(u32),
    /// A beat of a chapter or a card, by a number from [`Target::all`]. Reached when it is presented.
    Beat(u32),
}

impl Target {
    /// Every card, then every choice, ending, objective, chapter and beat.
    pub fn all(deck: &Deck) -> impl Iterator<Item = Self> {
        let mut all = Vec::from_iter(Self::every(deck).filter_map(|it| it.as_written(deck)));
        all.sort();
        all.into_iter()
    }

    /// The same as the engine plays them: chapters are stretches among the cards, and the step of
    /// each node stands among the beats.
    pub(crate) fn every(deck: &Deck) -> impl Iterator<Item = Self> {
        let cards = deck.cards().map(|card| Self::Card(card.id()));
        let choices = deck.choices().map(|choice| Self::Choice(choice.id()));
        let endings = deck.endings().map(|ending| Self::Ending(ending.id()));
        cards
            .chain(choices)
            .chain(endings)
            .chain(deck.objectives().map(|it| Self::Objective(it.id())))
            .chain((0..tables(deck).story.steps.len() as u32).map(Self::Beat))
    }

    /// What one of [`Self::every`] is to a writer, if anything.
    pub(crate) fn as_written(self, deck: &Deck) -> Option<Self> {
        let story = &tables(deck).story;
        match self {
            Self::Card(id) if let Some(index) = story.chapter_of(id) => {
                let chapter = story.chapters.get(index as usize)?;
                (chapter.card == Some(id)).then_some(Self::Chapter(index))
            }
            Self::Beat(step) => story.steps[step as usize].is_beat.then_some(self),
            _ => Some(self),
        }
    }

    /// The way back from [`Self::as_written`].
    pub(crate) fn as_played(self, deck: &Deck) -> Self {
        let Self::Chapter(index) = self else { return self };
        let chapter = tables(deck).story.chapters.get(index as usize);
        chapter.and_then(|it| it.card).map_or(self, Self::Card)
    }

    /// `card`, `choice`, `ending`, `objective`, `chapter` or `beat`.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Card(_) => "card",
            Self::Choice(_) => "choice",
            Self::Ending(_) => "ending",
            Self::Objective(_) => "objective",
            Self::Chapter(_) => "chapter",
            Self::Beat(_) => "beat",
        }
    }

    /// The same, but `chapter` for a card that is only a stretch of one.
    #[doc(hidden)]
    pub fn kind_in(self, deck: &Deck) -> &'static str {
        match self {
            Self::Card(id) if tables(deck).story.is_stretch(id) => "chapter",
            _ => self.kind(),
        }
    }

    /// Whether it is the `the_end` of a deck with chapters that does not declare it.
    #[doc(hidden)]
    pub fn is_implied(self, deck: &Deck) -> bool {
        let spine = tables(deck).story.spine.as_ref();
        spine.is_some_and(|it| it.implies_ending && self == Self::Ending(it.ending))
    }

    /// Its id. That of a choice or a beat is its card's or chapter's, a `/`, and its own.
    pub fn name(self, deck: &Deck) -> String {
        self.written(deck).unwrap_or_default().0
    }

    /// Where it is written.
    pub fn span(self, deck: &Deck) -> Span {
        self.written(deck).unwrap_or_default().1
    }

    /// Its kind as a sentence names it: a Twine story has passages and links.
    #[doc(hidden)]
    pub fn noun(self, deck: &Deck) -> &'static str {
        match self {
            Self::Card(_) if tables(deck).has_passages => "passage",
            Self::Choice(_) if tables(deck).has_passages => "link",
            _ => self.kind_in(deck),
        }
    }

    /// ``card `ferry` ``, ``choice `pay` of `ferry` `` or ``beat 3 of chapter `one` ``.
    #[doc(hidden)]
    pub fn called(self, deck: &Deck) -> String {
        let (all, story) = (tables(deck), &tables(deck).story);
        let owner = |id: CardId| match deck.card(id).ok().and_then(|it| it.chapter()) {
            Some(chapter) => format!("chapter `{chapter}`"),
            None => format!("`{}`", all.card(id).name),
        };
        match self {
            Self::Choice(id) if let Some(card) = all.choices[id.index()].owner => {
                format!("{} `{}` of {}", self.noun(deck), all.choices[id.index()].path, owner(card))
            }
            Self::Beat(step) if let Some(card) = story.steps[step as usize].card => {
                let step = &story.steps[step as usize];
                match story.beats.binary_search_by_key(&step.at, |beat| beat.at) {
                    Ok(place) => format!("beat {} of {}", story.indexes(place).1 + 1, owner(card)),
                    Err(_) => format!("the {} beat of {}", step.kind.id, owner(card)),
                }
            }
            Self::Card(id) if let Some(awaited) = awaited(deck, id) => {
                format!("{} after `{awaited}`", owner(id))
            }
            _ => format!("{} `{}`", self.noun(deck), self.name(deck)),
        }
    }

    fn written(self, deck: &Deck) -> Option<(String, Span)> {
        let story = &tables(deck).story;
        match self {
            Self::Card(id) => {
                deck.card(id).ok().map(|it| match (it.chapter(), awaited(deck, id)) {
                    (Some(chapter), Some(awaited)) => {
                        (format!("{chapter}, after {awaited}"), it.span())
                    }
                    (chapter, _) => (chapter.unwrap_or(it.name()).into(), it.span()),
                })
            }
            Self::Ending(id) => deck.ending(id).ok().map(|it| (it.name().into(), it.span())),
            Self::Objective(id) => deck.objective(id).ok().map(|it| (it.name().into(), it.span())),
            Self::Choice(id) => deck.choice(id).ok().map(|it| {
                let owner = it.card().map_or("", |card| card.chapter().unwrap_or(card.name()));
                (format!("{owner}/{}", it.path()), it.span())
            }),
            Self::Chapter(at) => {
                story.chapters.get(at as usize).map(|it| (it.name.to_string(), it.span))
            }
            Self::Beat(at) => story.steps.get(at as usize).map(|it| (it.key.to_string(), it.span)),
        }
    }

    /// Its place in [`Self::every`].
    pub(crate) fn place(self, deck: &Deck) -> usize {
        let (cards, choices) = (deck.cards().len(), deck.choices().len());
        let endings = || cards + choices + deck.endings().len();
        match self {
            Self::Card(id) => id.index(),
            Self::Choice(id) => cards + id.index(),
            Self::Ending(id) => cards + choices + id.index(),
            Self::Objective(id) => endings() + id.index(),
            Self::Beat(step) => endings() + deck.objectives().len() + step as usize,
            // One with no beats is passed as the next begins.
            Self::Chapter(index) => {
                let mut rest = tables(deck).story.chapters.iter().skip(index as usize);
                rest.find_map(|it| it.card).map_or(cards.saturating_sub(1), CardId::index)
            }
        }
    }
}

/// For a stretch that does not begin its chapter: the objective or card that it comes after.
fn awaited(deck: &Deck, card: CardId) -> Option<&str> {
    let card = deck.card(card).ok()?;
    card.name().strip_prefix("chapter:")?.strip_prefix(card.chapter()?)?.strip_prefix('/')
}
