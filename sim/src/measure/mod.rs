//! What is measured beyond plain counts: pacing always, and the details on request.

#![expect(
    missing_docs,
    reason = "the details are internal, and commented where a name is not enough"
)]

mod clock;
mod effects;
mod flows;
mod gauges;
mod grid;
mod pacing;
mod percentile;
mod qualities;
mod recorder;
mod series;
mod story;
mod sums;
mod table;
mod trials;
mod variety;

pub use pacing::{Order, WindowCounts};
pub(crate) use pacing::{Pacer, Pacing};
pub use percentile::Percentile;
pub(crate) use recorder::{DETAILED_RUNS, Recorder};
pub(crate) use variety::PLAYTHROUGHS;

/// The details, as storydeck's reports read them. Only their JSON and tables are promised.
#[doc(hidden)]
pub mod details {
    pub use super::clock::PlayTime;
    pub use super::effects::{Effect, Effects, Outcome, Shift, Verdict};
    pub use super::flows::{Flow, Source};
    pub use super::grid::Column;
    pub use super::qualities::{AtBound, Qualities, Quality, Values};
    pub use super::recorder::Details;
    pub use super::series::{Band, Spread};
    pub use super::story::{ChapterCounts, StoryCounts};
    pub use super::sums::Mean;
    pub use super::variety::{CardPlays, Variety};
    pub use crate::nodes::loot_rolls;
}
