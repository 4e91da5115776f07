//! Searches that play the real engine: at random, exhaustively, and guided towards what is left.

mod distance;
mod exhaustive;
mod guided;
mod key;
mod sample;
mod ways;

pub(super) use exhaustive::{Goal, Graph};
pub(super) use guided::{guide, wanders_to};
pub(super) use key::Keys;
pub(super) use sample::{Sample, sample};
pub(super) use ways::each_way;
