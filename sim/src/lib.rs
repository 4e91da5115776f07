//! Plays a storydeck deck many times in parallel and counts what happens.
//!
//! The simulator is only a host of the engine that a game ships with. Its results are plain counts,
//! and the same for a deck and a seed at any number of threads.

mod eligibility;
mod player;
mod results;
mod run;
mod simulation;
mod stats;
mod tally;

pub use player::Player;
pub use results::{CardCounts, ChoiceCounts, Count, DeadEnd, Failure, Outcomes, Results, Stuck};
pub use simulation::{Progress, SimError, Simulation};
pub use stats::{Estimate, Histogram, Moments};
