//! A deck's expectations, with their names resolved.

use super::{CardId, Compiled, EndingId, ObjectiveId};
use crate::expr::NodeId;
use crate::model::{Name, Share};

/// One expectation.
#[derive(Debug)]
pub struct Expected {
    /// What reports call it, and where it is written.
    pub name: Name,
    /// What should be true.
    pub claim: Claim,
}

/// A [`model::Claim`](crate::model::Claim), compiled.
#[derive(Clone, Copy, Debug)]
pub enum Claim {
    /// A run gets there in this share of runs.
    Rate(Milestone, Share),
    /// No run plays this card more often.
    MaxPlays(CardId, u32),
    /// No run plays the first card until it has played the second.
    NeverBefore(CardId, CardId),
    /// This holds at the start, and as each turn ends.
    Always(NodeId),
    /// No run comes to a dead end.
    NoDeadEnds,
}

/// What a rate counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Milestone {
    /// Reaching this ending.
    Ending(EndingId),
    /// Meeting this objective.
    Objective(ObjectiveId),
    /// Playing this card.
    Played(CardId),
    /// Being dealt this card.
    Dealt(CardId),
}

impl Compiled {
    /// The conditions of the invariants.
    pub fn expected_nodes(&self) -> Vec<NodeId> {
        let condition = |expected: &Expected| match expected.claim {
            Claim::Always(node) => Some(node),
            _ => None,
        };
        self.expectations.iter().filter_map(condition).collect()
    }
}
