//! Searches that play the real engine: at random, exhaustively, and guided towards what is left.

mod distance;
mod draws;
mod exhaustive;
mod game;
mod guided;
mod key;
mod sample;
mod shortcut;
mod wanderer;
mod ways;

pub(super) use exhaustive::{Goal, Graph};
pub(super) use guided::guide;
pub(super) use key::Keys;
pub(super) use sample::{Sample, sample};
pub(super) use shortcut::quicken;
pub(super) use wanderer::wanders_to;
pub(super) use ways::each_way;
