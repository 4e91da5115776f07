//! Dendry projects, loaded from files and played through the engine.

mod faults;
mod limits;
mod project;
