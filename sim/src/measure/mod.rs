//! What is measured beyond plain counts: pacing always, and the details on request.

mod pacing;
mod percentile;

pub use pacing::{Order, WindowCounts};
pub(crate) use pacing::{Pacer, Pacing};
pub use percentile::Percentile;
