//! Spreadsheets, as people really keep them, and decks converted to them and back.

mod faults;
mod inferred;
mod layout;
mod messy;
#[cfg(feature = "workbooks")]
mod round_trip;
mod theme;
#[cfg(feature = "workbooks")]
mod workbooks;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use storydeck_engine::Diagnostic;
use storydeck_formats::internal::convert;
use storydeck_formats::{Load, Sources, load};
use tempfile::TempDir;

/// A file or folder that lasts as long as this does.
struct Saved(PathBuf, TempDir);

fn file(name: &str, bytes: impl AsRef<[u8]>) -> Saved {
    let Saved(path, folder) = folder(&[(name, bytes.as_ref())]);
    Saved(path.join(name), folder)
}

fn csv(text: &str) -> Saved {
    file("deck.csv", text)
}

fn folder(files: &[(&str, &[u8])]) -> Saved {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    Saved(folder.path().into(), folder)
}

impl Saved {
    #[track_caller]
    fn as_form(&self, name: &str) -> Vec<u8> {
        convert(&Load::new(&self.0), &self.1.path().join(name)).unwrap().bytes
    }

    /// All that the deck says, with what was inferred.
    #[track_caller]
    fn said(&self) -> Value {
        serde_json::from_slice(&self.as_form("said.json")).unwrap()
    }

    /// The code and the cell of each error and warning.
    fn faults(&self) -> Vec<String> {
        let told = |faults: &[Diagnostic], sources: &Sources| {
            let one = |fault: &Diagnostic| {
                let place = sources.locate(fault.span).unwrap();
                format!("{} {}", fault.code, place.cell.unwrap_or(place.line.to_string()))
            };
            faults.iter().map(one).collect()
        };
        match load(&self.0) {
            Ok(loaded) => told(loaded.warnings(), loaded.sources()),
            Err(error) if error.diagnostics().is_empty() => vec![error.to_string()],
            Err(error) => told(error.diagnostics(), error.sources()),
        }
    }

    #[track_caller]
    fn refusal(&self) -> String {
        load(&self.0).unwrap_err().to_string()
    }
}

#[track_caller]
fn assert_reads_as(sheet: &Saved, yaml: &str) {
    assert_eq!(sheet.faults(), [""; 0]);
    assert_eq!(sheet.said(), file("deck.yaml", yaml).said());
}

fn beside_tests(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
