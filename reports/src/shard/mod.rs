//! Shards: the files in which slices of a simulation pass from one machine to another.

mod differ;
mod error;
mod file;
mod gather;
mod head;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use storydeck_formats::Loaded;
use storydeck_formats::internal::printable;
use storydeck_sim::slices::{Counted, Slice};

pub use error::ShardError;
pub use gather::Shards;
pub use head::SimCall;

use crate::ReportError;
use crate::draft::{probe, write_whole};
use crate::figures::{count, whole};
use head::Head;

/// No reader takes a file with this extension for part of a deck.
const EXTENSION: &str = "shard";

/// A place that is ready to take one shard. Its folder has no manifest, so that any number of
/// processes can write there at once.
#[derive(Debug)]
pub struct ShardFile {
    path: PathBuf,
    slice: Slice,
}

impl ShardFile {
    /// Makes the folder and checks that it can be written, so that no long simulation is wasted.
    pub fn open(folder: &Path, slice: Slice) -> Result<Self, ReportError> {
        fs::create_dir_all(folder).map_err(|error| ReportError::Write(folder.into(), error))?;
        let name = format!("shard-{}-of-{}.{EXTENSION}", slice.number(), slice.of());
        let shard = Self { path: folder.join(name), slice };
        shard.check_the_way()?;
        probe(&shard.path).map(|()| shard)
    }

    /// Writes what each player's slice counted, whole or not at all.
    pub fn write(
        &self,
        loaded: &Loaded,
        call: &SimCall,
        counted: &[Counted],
    ) -> Result<(), ReportError> {
        let deck = loaded.deck().to_bytes();
        let head = Head::new(self.slice.of(), call, loaded, &deck);
        // No merge is without the first, so the others need not carry the deck.
        let carried = match self.slice.number() {
            1 => [deck, loaded.source_to_bytes()],
            _ => Default::default(),
        };
        let parts = carried.iter().chain(counted.iter().map(|it| &it.bytes));
        let bytes = file::seal(&head, self.slice, parts.map(Vec::as_slice));
        self.check_the_way()?;
        write_whole(&self.path, &bytes)
    }

    /// Says what was written.
    pub fn summary(&self, call: &SimCall) -> String {
        let runs = self.slice.runs(call.runs);
        let held = match runs.end - runs.start {
            0 => "no runs, though `merge` needs it".into(),
            some => format!("{} of {}", count(some, "run"), whole(call.runs)),
        };
        format!("Wrote {}, with {held}.\n", printable(&self.path.display().to_string()))
    }

    /// The same as one JSON document.
    pub fn write_json(&self, call: &SimCall, to: impl Write) -> io::Result<()> {
        let runs = self.slice.runs(call.runs);
        let document = json!({
            "storydeck": "shard",
            "version": crate::json::VERSION,
            "shard": self.slice.number(),
            "shards": self.slice.of(),
            "first_run": runs.start,
            "runs": runs.end - runs.start,
            "file": self.path.display().to_string(),
        });
        crate::json::write(to, &document)
    }

    fn check_the_way(&self) -> Result<(), ReportError> {
        match self.path.symlink_metadata().is_err() || file::begins_as_shard(&self.path) {
            true => Ok(()),
            false => Err(ReportError::InTheWay(self.path.clone())),
        }
    }
}
