//! The synthetic decks that speeds are stated on, and the plain scan that is their baseline.

mod pool;
mod scan;

pub use pool::{Pool, Shape, Twist};
pub use scan::{Dice, Scan};

/// The turns of one run.
pub const RUN: u32 = 200;
