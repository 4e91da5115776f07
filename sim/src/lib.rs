//! Plays a storydeck deck many times in parallel and counts what happens.
//!
//! The simulator is only a host of the engine that a game ships with. Its results are plain counts,
//! and the same for a deck and a seed at any number of threads.

mod bodies;
mod check;
mod compare;
mod doubts;
mod eligibility;
mod expect;
mod kept;
mod knobs;
mod map;
mod measure;
mod nodes;
mod player;
mod playtest;
mod results;
mod route;
mod run;
mod simulation;
mod slice;
mod stats;
mod sweep;
mod tally;
mod transcript;
mod tune;
mod uses;
mod why;

pub use check::{Check, Checked, Finding, Level, Target, Verdict};
#[doc(hidden)]
pub use compare::compared;
pub use compare::{Compared, Comparison, KeptRuns};
#[doc(hidden)]
pub use doubts::Doubts;
pub use expect::{Expectation, Standing};
#[doc(hidden)]
pub use map::openings;
#[doc(hidden)]
pub use measure::details;
pub use measure::{Order, Percentile, WindowCounts};
pub use player::{Player, UnknownPlayer};
#[doc(hidden)]
pub use playtest::{Fates, Outlook, Playtest};
pub use results::{CardCounts, ChoiceCounts, Count, DeadEnd, Failure, Outcomes, Results, Stuck};
pub use route::{BadRoute, Move, Route, SavedRoute};
pub use simulation::{Progress, SimError, Simulation};
pub use stats::{Estimate, Histogram, Moments};
#[doc(hidden)]
pub use transcript::in_reading_order;
pub use transcript::{Beat, ChangedBy, Finish, Halt, PlayedBy};
pub use why::{Miss, Part, Rival, Source, Test, Way, Why, Writer, Written, left_to_the_game};

/// Sweeps and searches of a deck's knobs. It is no part of the promised API.
#[doc(hidden)]
pub mod balance {
    pub use crate::knobs::{Figure, Knobs, Measure, Point, Turner, UnknownFigure, spread};
    pub use crate::sweep::{
        Reading, Swept, SweptPoint, along_each, grid, join_points, play_point, sweep,
    };
    pub use crate::tune::{Closest, Conflict, Tuned, tune};
}

/// Slices of a simulation, for shards. It is no part of the promised API.
#[doc(hidden)]
pub mod slices {
    pub use crate::slice::{Counted, Joined, Slice};
}
