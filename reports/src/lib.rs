//! Turns storydeck's counts into tables, summaries and JSON.
//!
//! Text for a terminal carries colour codes, which the caller strips where they are not wanted.
//! A writer's own words never do.
//!
//! It serves the `storydeck` command. What that writes is promised, and these items are not.

#![doc(hidden)]

mod check;
mod codegen;
mod command;
mod compare;
mod doubts;
mod draft;
mod draw;
mod export;
mod figures;
mod graph;
mod json;
mod layout;
mod out;
mod page;
mod play;
mod problems;
mod replay;
mod shard;
mod steps;
mod story;
mod strings;
mod summary;
mod sweep;
mod tables;
mod tune;
mod why;
mod words;
pub mod workbench;

use std::io::{self, Write};
use std::path::PathBuf;

use storydeck_formats::Loaded;
use storydeck_sim::Results;

pub use check::{Baseline, CheckCall, CheckError, CheckReport, Denied, Format};
pub use check::{Findings, Since};
pub use codegen::{Constants, Language};
pub use command::command_line;
pub use compare::{CompareCall, CompareReport, DeniedChanges, UnknownChange};
pub use draft::{Draft, write_whole};
pub use draw::Draw;
pub use export::Export;
pub use graph::{DeckGraph, GroupBy, NotOnGraph};
pub use out::OutFolder;
pub use page::Page;
pub use play::{Availability, Menu, MenuItem, PlayView, write_played};
pub use replay::{Replayed, Transcript, TranscriptStyle};
pub use strings::{Lack, Strings};
pub use sweep::{SweepCall, SweepReport};
pub use tune::{TuneCall, TuneReport, write_edits};
pub use why::WhyReport;

/// Writes and merges shards. Only their files are promised.
pub mod shards {
    pub use crate::shard::{ShardError, ShardFile, Shards, SimCall};
}

/// A simulation's results, with the files that they point into.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    /// The first player's.
    results: &'a Results,
    /// Those of any other players.
    others: &'a [Results],
    loaded: &'a Loaded,
}

/// Why a report could not be made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// A table could not be built.
    #[error("a table could not be built: {0}")]
    Table(String),
    /// A file or folder could not be written.
    #[error("`{}` could not be written: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    /// The folder holds a file of the same name that storydeck did not write.
    #[error("`{}` is in the way, and storydeck did not write it", .0.display())]
    InTheWay(PathBuf),
}

impl From<polars::error::PolarsError> for ReportError {
    fn from(error: polars::error::PolarsError) -> Self {
        Self::Table(error.to_string())
    }
}

impl<'a> Report<'a> {
    /// The report on `results`, which came from the deck in `loaded`.
    pub fn new(results: &'a Results, loaded: &'a Loaded) -> Self {
        Self { results, others: &[], loaded }
    }

    /// Sets the results of other players on the same deck beside the first.
    #[must_use]
    pub fn beside(self, others: &'a [Results]) -> Self {
        Self { others, ..self }
    }

    /// A report for each player alone, in order.
    fn each_player(self) -> impl Iterator<Item = Self> + Clone {
        let all = std::iter::once(self.results).chain(self.others);
        all.map(move |results| Self::new(results, self.loaded))
    }

    /// One screen for a designer: what is wrong, then endings, objectives and cards.
    pub fn summary(&self) -> Result<String, ReportError> {
        summary::summary(*self)
    }

    /// Each way in which runs failed, with its marked source. Empty if none did.
    pub fn failures(&self) -> String {
        problems::failures(*self)
    }

    /// Writes every count as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        json::write(to, &json::sim(*self))
    }

    /// Each table by its name, as Parquet.
    pub fn to_parquet(&self) -> Result<Vec<(&'static str, Vec<u8>)>, ReportError> {
        let written = |&(name, build): &(&'static str, tables::Table)| {
            let mut bytes = Vec::new();
            polars_io::prelude::ParquetWriter::new(&mut bytes).finish(&mut build(*self)?)?;
            Ok((name, bytes))
        };
        tables::TABLES.iter().map(written).collect()
    }

    /// The file and line of a span.
    fn place(&self, span: storydeck_engine::Span) -> (Option<String>, Option<u32>) {
        self.loaded.sources().locate(span).map(|place| (place.file, place.line as u32)).unzip()
    }
}
