//! What a game's playthrough remembers of its steps. No condition reads it, so the simulator keeps none.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};

use super::dice::Dice;
use crate::deck::{Address, Compiled};
use crate::{ChoiceId, Token};

/// How many steps `back` can reach.
pub(super) const MAX_HISTORY: usize = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub(super) wait: Option<Wait>,
    /// The step of the objective that the chapters wait at.
    pub(super) goal: Option<Arrival>,
    /// Oldest first, the latest step included.
    pub(super) history: VecDeque<Arrival>,
    /// How many steps back from the latest the player is looking.
    pub(super) looks_back: usize,
    pub(super) arrivals: u64,
    /// A step has been put up that the game has not been told of.
    pub(super) is_untold: bool,
    /// The id of the next step, if a retry is putting that back.
    pub(super) returning: Option<u64>,
    /// The exits taken since the last step.
    pub(super) trace: Vec<u32>,
    pub(super) marks: Marks,
    /// Reports on ids that no beat has.
    pub(super) spare_progress: BTreeMap<String, f64>,
}

/// What the player has already seen and done.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub(super) said: BTreeSet<u32>,
    pub(super) exits: BTreeSet<u32>,
    pub(super) choices: BTreeSet<ChoiceId>,
}

/// What a body has stopped for.
#[derive(Clone, Debug)]
pub(super) enum Wait {
    /// An advance.
    Step(Arrival),
    /// One of this step's choices.
    Asking(Arrival),
    /// The command at this instruction.
    Command(Address, Token),
}

/// One arrival at a step: enough to work it out again.
#[derive(Clone, Debug)]
pub(super) struct Arrival {
    pub(super) id: u64,
    pub(super) step: u32,
    /// Those of its turn, and how often its card had been played, so that variants stay as they fell.
    pub(super) dice: Dice,
    pub(super) play: u32,
    pub(super) was_said: bool,
    pub(super) trace: Vec<u32>,
}

impl Wait {
    /// Where the body goes on when the wait is over. A choice has its own place.
    pub(super) fn next(&self, deck: &Compiled) -> Option<Address> {
        match self {
            Self::Step(arrival) => Some(deck.story.steps[arrival.step as usize].at + 1),
            Self::Asking(_) => None,
            Self::Command(at, _) => Some(at + 1),
        }
    }

    pub(super) fn arrival(&self) -> Option<&Arrival> {
        match self {
            Self::Step(arrival) | Self::Asking(arrival) => Some(arrival),
            Self::Command(..) => None,
        }
    }
}

impl Memory {
    pub(super) fn arrive(&mut self, step: u32, dice: Dice, play: u32) -> Arrival {
        let id = self.returning.take().unwrap_or_else(|| {
            self.arrivals += 1;
            self.arrivals
        });
        let (was_said, trace) = (!self.marks.said.insert(step), std::mem::take(&mut self.trace));
        let arrival = Arrival { id, step, dice, play, was_said, trace };
        if self.history.len() >= MAX_HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(arrival.clone());
        self.looks_back = 0;
        arrival
    }
}

impl Token {
    /// No two are alike, so one from before a restart or a restore can never end a later wait.
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
