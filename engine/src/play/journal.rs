//! What a stage needs of a playthrough beyond the public calls.

use super::memory::Wait;
use super::{Event, Playthrough};
use crate::{Span, Step, StepId};

/// The events of several calls, while they are being recorded.
#[derive(Debug, Default)]
pub(super) struct Journal(Option<Vec<Event>>);

/// Nobody is recording a clone, and that is how one is told from its original.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Journal {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::len)
    }

    /// Puts these events in place of all but the first `kept`.
    #[inline]
    pub(super) fn write(&mut self, kept: usize, events: &[Event]) {
        if let Some(journal) = &mut self.0 {
            journal.truncate(kept);
            journal.extend_from_slice(events);
        }
    }
}

impl Playthrough {
    /// Gives the events of all the calls that `work` makes, or `None` if it swaps in another playthrough.
    pub(crate) fn recording<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, Option<Vec<Event>>) {
        self.scratch.journal = Journal(Some(Vec::new()));
        (work(self), self.scratch.journal.0.take())
    }

    /// The id of the step that [`step`](Self::step) would give.
    pub(crate) fn viewed(&self) -> Option<StepId> {
        match self.memory.looks_back {
            0 => self.step_id(),
            back => self.memory.history.iter().nth_back(back).map(|arrival| StepId(arrival.id)),
        }
    }

    /// The step that the story stands at, wherever the player is looking.
    pub(crate) fn live_step(&self) -> Option<Step> {
        self.live().map(|arrival| self.resolve(arrival))
    }

    /// A step of the history, worked out afresh.
    pub(crate) fn past_step(&self, id: StepId) -> Option<Step> {
        self.memory.history.iter().rfind(|arrival| arrival.id == id.0).map(|it| self.resolve(it))
    }

    /// Where the awaited command is written.
    pub(crate) fn waiting_at(&self) -> Span {
        match self.memory.wait {
            Some(Wait::Command(at, _)) => self.deck.0.op_spans[at as usize],
            _ => Span::default(),
        }
    }
}
