//! Dendry projects, loaded from files and played through the engine.

mod beside;
mod choices;
mod faults;
mod game;
mod hands;
mod limits;
mod logic;
mod project;
mod scenes;
mod script;
mod syntax;
mod whole_game;
