//! Plays a storydeck deck many times in parallel and counts what happens.
//!
//! The simulator is only a host of the engine that a game ships with. Its results are plain counts,
//! and the same for a deck and a seed at any number of threads. [`Check`] settles what can be
//! reached, and finds how players get stuck.
//!
//! ```
//! use storydeck_engine::Setup;
//! use storydeck_sim::{Check, Simulation, Target};
//!
//! let yaml = "
//! qualities: {coin: 0}
//! cards:
//!   - {id: work, sticky: true, when: coin < 3, do: coin += 1}
//!   - {id: ferry, when: coin >= 6}
//! endings: [{id: rich, when: coin == 3}]";
//! let deck = storydeck_formats::from_yaml("ferry.yaml", yaml)?.into_deck();
//!
//! let results = Simulation::new(Setup::new(&deck)).runs(100).run()?;
//! assert_eq!(results.endings[deck.ending("rich")?.id().index()].runs(), 100);
//!
//! let checked = Check::new(Setup::new(&deck)).run()?;
//! assert_eq!(checked.verdict(Target::Card(deck.card("ferry")?.id())).name(), "unreachable");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
mod threads;
mod transcript;
mod tune;
mod uses;
mod why;

pub use check::{Check, Checked, Finding, Level, Target, Verdict};
pub use expect::{Expectation, Standing};
pub use measure::Percentile;
pub use player::{Player, UnknownPlayer};
pub use results::{CardCounts, ChoiceCounts, Count, DeadEnd, Failure, Outcomes, Results, Stuck};
pub use route::Route;
pub use simulation::{Progress, SimError, Simulation};
pub use stats::{Estimate, Histogram, Moments};

// The rest is for storydeck's own commands and reports. It is no part of the promised API.
#[doc(hidden)]
pub use {
    compare::{Compared, Comparison, KeptRuns, compared},
    doubts::Doubts,
    map::openings,
    measure::{Order, WindowCounts, details},
    playtest::{Fates, Outlook, Playtest},
    route::{BadRoute, Move, SavedRoute},
    transcript::{Beat, ChangedBy, Finish, Halt, PlayedBy, in_reading_order},
    why::{Miss, Part, Rival, Source, Test, Way, Why, Writer, Written, left_to_the_game},
};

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
