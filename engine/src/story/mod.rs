//! What a game sees of the story layer: resolved steps, beats, and the runner's small state.

mod beat;
mod field;
mod runner;
mod state;
mod step;

pub use beat::{Beat, BeatOption, Chapter, Portrait, Resource, Side, Speaker, Tracker};
pub use field::{
    Entity, Field, FieldValue, Fields, Grid, Item, ItemList, Mention, Point, Rectangle, RichText,
    Variable,
};
pub use runner::Runner;
pub(crate) use state::recount;
pub use state::{Move, StoryState};
pub use step::{Command, NodeType, Role, Row, Step, StepChoice, StepId, Token};
