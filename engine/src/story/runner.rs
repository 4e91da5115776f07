//! Runs plain chapters over a [`StoryState`], for a game that keeps its state as a value.

use std::sync::Arc;

use super::{Beat, Chapter, Move, Speaker, StoryState, Tracker};
use crate::deck::language::LanguageId;
use crate::{Deck, Error, Playthrough};

/// A deck's chapters, as functions from one [`StoryState`] to the next.
///
/// Each call puts a [`Playthrough`] at the state and asks that, so the two never disagree.
#[derive(Clone, Debug)]
pub struct Runner(Deck, LanguageId);

impl Runner {
    /// Refuses a deck whose chapters test or change qualities or play cards, since a state has no
    /// room for those. A [`Playthrough`] runs any deck.
    pub fn new(deck: &Deck) -> Result<Self, Error> {
        match &deck.0.story.spine {
            Some(spine) if spine.is_plain => Ok(Self(deck.clone(), None)),
            Some(_) => Err(Error::NotPlain),
            None => Err(Error::NoChapters),
        }
    }

    /// The same chapters in another of the deck's languages. A state serves in any.
    pub fn in_language(&self, code: &str) -> Result<Self, Error> {
        Ok(Self(self.0.clone(), self.0.0.languages.find(code)?))
    }

    /// The state as it stands in this deck, with its indexes brought into range. Every other call
    /// does this first, and doing it twice changes nothing.
    pub fn restore(&self, state: &StoryState) -> StoryState {
        let place = self.0.0.story.nearest(state.chapter, state.beat);
        let (chapter, beat) = place.map_or((0, 0), |at| self.0.0.story.indexes(at));
        StoryState { chapter, beat, finished: state.finished || place.is_none(), ..state.clone() }
    }

    /// The current chapter. `None` once the story is finished.
    pub fn chapter(&self, state: &StoryState) -> Option<Chapter> {
        self.game(state)?.chapter()
    }

    /// The current beat. `None` once the story is finished.
    pub fn beat(&self, state: &StoryState) -> Option<Beat> {
        self.game(state)?.step()?.beat()
    }

    /// The current objective, if the current beat is one.
    pub fn tracker(&self, state: &StoryState) -> Option<Tracker> {
        self.game(state)?.tracker()
    }

    /// A speaker. For an id that is not declared, one whose name is that id.
    pub fn speaker(&self, id: &str) -> Speaker {
        self.unopened().speaker(id)
    }

    /// Goes to the next beat, unless this is a choice with no pick or an objective that is not met.
    pub fn advance(&self, state: &StoryState) -> Move {
        self.act(state, |game| game.advance() == Ok(true))
    }

    /// Picks an option of the current choice, and goes to the next beat.
    pub fn choose(&self, state: &StoryState, option: &str) -> Move {
        match (self.beat(state), self.act(state, |game| game.choose(option).is_ok())) {
            (Some(Beat::Choice { id, .. }), Move::Moved(mut next)) => {
                Arc::make_mut(&mut next.choices).insert(id, option.into());
                Move::Moved(next)
            }
            _ => Move::Refused(state.clone()),
        }
    }

    /// Passes over titles and lines, up to any other beat or the start of the next chapter.
    pub fn skip(&self, state: &StoryState) -> Move {
        self.act(state, |game| game.skip() == Ok(true))
    }

    fn unopened(&self) -> Playthrough {
        Playthrough::unopened(&self.0, 0).in_language(self.1)
    }

    fn game(&self, state: &StoryState) -> Option<Playthrough> {
        let mut game = self.unopened();
        game.set_story_state(state).ok().map(|()| game)
    }

    fn act(&self, state: &StoryState, moves: impl FnOnce(&mut Playthrough) -> bool) -> Move {
        let moved =
            self.game(state).and_then(|mut game| moves(&mut game).then(|| game.story_state()));
        match moved {
            // The maps are the caller's own, with any ids that this deck does not know.
            Some(StoryState { chapter, beat, finished, .. }) => {
                Move::Moved(StoryState { chapter, beat, finished, ..state.clone() })
            }
            None => Move::Refused(state.clone()),
        }
    }
}
