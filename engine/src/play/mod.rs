//! A playthrough, and the one machine that moves it for games and for the simulator alike.

mod body;
mod chapters;
mod daydream;
mod deal;
mod dice;
mod driver;
mod event;
mod explain;
mod host;
mod inspect;
mod journal;
mod language;
mod machine;
mod memory;
mod playthrough;
mod present;
mod preview;
mod resolve;
mod retry;
mod sample;
mod save;
mod select;
#[expect(missing_docs, reason = "internal fields, commented where a name is not enough")]
mod state;
mod steer;
mod stepper;
mod steps;
mod text;
mod turn;
mod values;
mod world;

pub use daydream::Daydream;
pub(crate) use dice::salt;
pub use driver::Driver;
pub use event::Event;
pub use explain::{Explanation, FailedTest, Reason};
pub use host::Quiet;
pub use host::{Candidate, Host, Pick};
pub use inspect::{Moment, eligible_choices, opening_steps, pose, shut_branches};
pub use playthrough::{Eligible, Playthrough, Setup};
pub use retry::Snapshot;
pub use save::Notice;
pub use state::{Dealt, Offered, Record, State, Status};
pub use stepper::{Pause, Stepper};
pub use turn::Turn;
pub use values::{NEVER, Values};
