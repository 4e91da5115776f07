//! Routes: a run as a list of picks and rolls, which needs no seed to be played again.

mod file;
mod fit;
mod follow;
mod log;
mod played;
mod read;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use follow::{Follower, Step, follow};
pub(crate) use log::Logged;
pub(crate) use played::{Origin, finish_of, perform};
pub use read::{BadRoute, SavedRoute};

use storydeck_engine::{CardId, ChoiceId, OutcomeId, QualityId, Value};

/// One thing that the player, the game or the dice did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Move {
    /// The game wrote an `external` quality, before the turn began.
    Set(QualityId, Value),
    /// This card came up in a kept hand, or in a pile that plays itself.
    Drawn(CardId),
    /// The player threw a held card back.
    Discard(CardId),
    /// The player played this card, which was therefore dealt.
    Play(CardId),
    /// The player took this choice.
    Choose(ChoiceId),
    /// This outcome was drawn, of several that were open.
    Outcome(OutcomeId),
    /// A `chance` or a check fell this way.
    Chance(bool),
    /// The roll of a checkpoint's `fails`: whether the player failed there.
    Fails(bool),
    /// A `random` gave this.
    Random(f64),
    /// The distribution of this name, in `world` or `world_start`, gave this.
    Sample(&'static str, f64),
    /// In a run played by hand: the player let a turn pass.
    Wait,
    /// In a run played by hand: the player wrote a quality, any quality.
    ///
    /// This and the moves below came after so many steps had been left since the player's last
    /// move. With no count they came when the player was next asked for something.
    Force(QualityId, Value, Option<u32>),
    /// In a run played by hand: the player went back to the latest checkpoint.
    Retry(Option<u32>),
    /// In a run played by hand: the player stopped.
    Stop(Option<u32>),
}

/// A way through a deck.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The moves of the opening, and then of each turn. A turn with no pick passed idle.
    #[doc(hidden)]
    pub turns: Vec<Vec<Move>>,
}

impl Route {
    /// How many turns it plays.
    pub fn length(&self) -> usize {
        self.turns.len().saturating_sub(1)
    }
}
