//! `storydeck._native`. Its stubs, in `storydeck/_native.pyi`, say what each call does.

mod deck;
mod job;
mod plain;
mod playthrough;
mod stage;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        deck::Deck,
        job::{Job, command, play_part},
        playthrough::{Dealt, Playthrough},
        stage::StageCalls,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
