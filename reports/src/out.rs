//! Writes a report's files into a folder: each whole or not at all, and over nothing of the user's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use polars::prelude::*;
use polars_io::SerWriter;
use polars_io::prelude::{CsvWriter, ParquetWriter};
use storydeck_formats::internal::{MANIFEST, outputs};
use tempfile::NamedTempFile;

use crate::tables::TABLES;
use crate::{Report, ReportError};

const JSON: &str = "sim.json";

/// A folder that is ready to take a report.
#[derive(Debug)]
pub struct OutFolder(PathBuf);

impl OutFolder {
    /// Makes the folder and checks that it can be written, so that no long simulation is wasted.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ReportError> {
        let folder = Self(path.into());
        fs::create_dir_all(&folder.0)
            .map_err(|error| ReportError::Write(folder.0.clone(), error))?;
        folder.manifest()?;
        folder.draft(MANIFEST, |_| Ok(()))?;
        Ok(folder)
    }

    /// Writes every table as CSV and Parquet, and the JSON. None replaces an older file until all are ready.
    pub fn write(&self, report: &Report<'_>) -> Result<(), ReportError> {
        // The manifest goes first, so that a kill leaves no file that a later run would take for the user's.
        let manifest = self.manifest()?;
        let mut drafts = vec![self.draft(MANIFEST, |file| file.write_all(manifest.as_bytes()))?];
        drafts.push(self.draft(JSON, |file| report.write_json(file))?);
        for (name, build) in TABLES {
            let mut table = build(*report)?;
            let mut sheet = for_spreadsheets(&table)?;
            drafts.push(self.draft(&format!("{name}.csv"), |file| {
                CsvWriter::new(file).finish(&mut sheet).map_err(io::Error::other)
            })?);
            let parquet = |file: &mut fs::File| {
                ParquetWriter::new(file).finish(&mut table).map(drop).map_err(io::Error::other)
            };
            drafts.push(self.draft(&format!("{name}.parquet"), parquet)?);
        }
        for (draft, path) in drafts {
            draft.persist(&path).map_err(|error| ReportError::Write(path, error.error))?;
        }
        Ok(())
    }

    /// What the manifest must say once the report is written.
    fn manifest(&self) -> Result<String, ReportError> {
        let mut ours: BTreeSet<PathBuf> = outputs(&self.0).collect();
        let tables = TABLES
            .iter()
            .flat_map(|(name, _)| ["csv", "parquet"].map(|kind| format!("{name}.{kind}")));
        for name in tables.chain([JSON.into()]) {
            let path = self.0.join(&name);
            if ours.insert(name.into()) && path.symlink_metadata().is_ok() {
                return Err(ReportError::InTheWay(path));
            }
        }
        Ok(ours.iter().map(|name| format!("{}\n", name.display())).collect())
    }

    /// A hidden file that holds what `name` is to hold, and that goes if it is dropped.
    fn draft(
        &self,
        name: &str,
        fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
    ) -> Result<(NamedTempFile, PathBuf), ReportError> {
        let path = self.0.join(name);
        match filled(&self.0, fill) {
            Ok(draft) => Ok((draft, path)),
            Err(error) => {
                Err(ReportError::Write(if name == MANIFEST { self.0.clone() } else { path }, error))
            }
        }
    }
}

/// Checks that a file can be made beside `path`.
pub(crate) fn probe(path: &Path) -> Result<(), ReportError> {
    hidden_file(folder_of(path)).map(drop).map_err(|error| ReportError::Write(path.into(), error))
}

/// Writes one file, whole or not at all.
pub(crate) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> Result<(), ReportError> {
    // A link stays a link, and the file that it names is the one replaced.
    let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    filled(folder_of(&real), fill)
        .and_then(|draft| draft.persist(&real).map(drop).map_err(|error| error.error))
        .map_err(|error| ReportError::Write(path.into(), error))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn filled(
    folder: &Path,
    fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    let mut draft = hidden_file(folder)?;
    fill(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Made as any other file is, since `tempfile`'s own are for their owner alone.
fn hidden_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".storydeck-")
        .make_in(folder, |path| fs::File::create_new(path))
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
fn for_spreadsheets(table: &DataFrame) -> PolarsResult<DataFrame> {
    let defuse = |text: &str| {
        let is_live =
            text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        if is_live { format!("'{text}") } else { text.to_owned() }
    };
    let column = |column: &Column| match column.str() {
        Ok(cells) => Column::new(
            column.name().clone(),
            cells.iter().map(|cell| cell.map(defuse)).collect::<Vec<_>>(),
        ),
        Err(_) => column.clone(),
    };
    DataFrame::new(table.height(), table.columns().iter().map(column).collect())
}

#[cfg(test)]
mod tests {
    use polars_io::SerReader;
    use polars_io::prelude::ParquetReader;
    use storydeck_engine::Setup;
    use storydeck_sim::Simulation;

    use super::*;

    #[test]
    fn parquet_holds_each_table_exactly_with_ids_as_written() {
        let folder = tempfile::tempdir().unwrap();
        let deck = folder.path().join("deck.yaml");
        fs::write(&deck, "cards: [{id: '=sum', plays: 2, choices: [{id: go}]}]").unwrap();
        let loaded = storydeck_formats::load(&deck).unwrap();
        let results = Simulation::new(Setup::new(loaded.deck())).runs(10).run().unwrap();
        let report = Report::new(&results, &loaded);
        OutFolder::open(folder.path()).unwrap().write(&report).unwrap();

        let read = |name: &str| {
            let file = fs::File::open(folder.path().join(format!("{name}.parquet"))).unwrap();
            ParquetReader::new(file).finish().unwrap()
        };
        for (name, build) in TABLES {
            assert!(read(name).equals_missing(&build(report).unwrap()), "{name}");
        }
        let cards = read("cards");
        assert_eq!(cards["id"].str().unwrap().get(0), Some("=sum"));
        assert_eq!(cards["plays"].u64().unwrap().get(0), Some(20));
    }
}
