//! Hosts a story: tells a game of each step, runs the timed kinds of node, and awaits commands.
//!
//! Implement [`Host`], give it to a [`Stage`] with a playthrough, [`install`](Stage::install) a
//! [`Handler`] for each type of node, and call [`tick`](Stage::tick) once a frame. Nothing here
//! draws, sleeps or reads a device. `docs/hosting.md` is the manual.

mod checkpoint;
mod dispatch;
mod exchange;
mod handler;
mod host;
mod location;
mod sequence;
mod teach;
mod wings;

pub use dispatch::Stage;
pub use handler::{Context, Handler, InstallError, Part};
pub use host::{Answer, Host, Input, Line, Shown, Signal};
pub use location::{Location, Spot, Zone};
pub use sequence::{Timed, Timeline};

/// Whether a time has come. Ten ticks of 0.1 add up to a hair under 1, and must count as 1.
fn has_reached(time: f64, due: f64) -> bool {
    time >= due - 1e-9
}
