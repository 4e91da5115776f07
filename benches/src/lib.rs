//! The synthetic decks that speeds are stated on, and the plain scan that is their baseline.

#[cfg(feature = "a-tree")]
mod matcher;
mod pool;
mod scan;
mod table;

#[cfg(feature = "a-tree")]
pub use matcher::Matcher;
pub use pool::{Pool, Shape, Twist};
pub use scan::{Dice, Scan};
pub use table::{is_wanted, print_table, short};

/// The turns of one run.
pub const RUN: u32 = 200;
