//! Writes a report's files into a folder: each whole or not at all, and over nothing of the user's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use polars_io::prelude::ParquetWriter;
use storydeck_formats::Loaded;
use storydeck_formats::internal::{MANIFEST, outputs};

use crate::draft::Draft;
use crate::tables::{self, TABLES};
use crate::{Page, Report, ReportError};

const JSON: &str = "sim.json";
const PAGE: &str = "report.html";
pub(crate) const COMPARISON: [&str; 3] = ["compare.html", "compare.md", "compare.json"];
pub(crate) const SWEEP: [&str; 3] = ["sweep.html", "sweep.csv", "sweep.json"];

/// A folder that is ready to be written to, and whose manifest lists the files that storydeck wrote there.
///
/// Opening one makes it and checks that it can be written, so that no long work is wasted.
#[derive(Debug)]
pub struct OutFolder {
    path: PathBuf,
    /// The deck's own files, past any links. One may have taken the place of a file in the manifest.
    deck: BTreeSet<PathBuf>,
}

impl OutFolder {
    /// For the report of a simulation.
    pub fn for_report(path: &Path, loaded: &Loaded) -> Result<Self, ReportError> {
        Self::open(path, loaded, report_files())
    }

    /// For a comparison.
    pub fn for_comparison(path: &Path, loaded: &Loaded) -> Result<Self, ReportError> {
        Self::open(path, loaded, COMPARISON)
    }

    /// For a sweep.
    pub fn for_sweep(path: &Path, loaded: &Loaded) -> Result<Self, ReportError> {
        Self::open(path, loaded, SWEEP)
    }

    /// For routes, whose names are not known yet.
    pub fn for_routes(path: &Path, loaded: &Loaded) -> Result<Self, ReportError> {
        Self::open(path, loaded, [""; 0])
    }

    /// Writes the page, every table as CSV and Parquet, and the JSON, and gives the page's path.
    /// Without a page, an older one is removed, since it tells of other runs. It is asked for last,
    /// so that it can be made meanwhile.
    pub fn write_report(
        &self,
        report: &Report<'_>,
        page: impl FnOnce() -> Option<Page>,
    ) -> Result<PathBuf, ReportError> {
        let mut drafts = vec![self.manifest(report_files())?];
        drafts.push(self.draft(JSON, |file| report.write_json(file))?);
        for (name, build) in TABLES {
            let mut table = build(*report)?;
            let csv = tables::csv(&table)?;
            drafts.push(self.draft(&format!("{name}.csv"), |file| file.write_all(&csv))?);
            let parquet = |file: &mut fs::File| {
                ParquetWriter::new(file).finish(&mut table).map(drop).map_err(io::Error::other)
            };
            drafts.push(self.draft(&format!("{name}.parquet"), parquet)?);
        }
        let path = self.path.join(PAGE);
        match page() {
            Some(page) => drafts.push(self.draft(PAGE, |file| file.write_all(page.0.as_bytes()))?),
            None => match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(ReportError::Write(path, error));
                }
                _ => {}
            },
        }
        drafts.into_iter().try_for_each(Draft::publish).map(|()| path)
    }

    /// Writes these files. None replaces an older one until all are ready, and those of other names stay.
    pub(crate) fn write(&self, files: &[(&str, Vec<u8>)]) -> Result<(), ReportError> {
        let mut drafts = vec![self.manifest(files.iter().map(|file| file.0))?];
        for (name, bytes) in files {
            drafts.push(self.draft(name, |file| file.write_all(bytes))?);
        }
        drafts.into_iter().try_for_each(Draft::publish)
    }

    /// The same for a page and two files beside it. Gives the page's path.
    pub(crate) fn write_page(
        &self,
        names: [&str; 3],
        files: [Vec<u8>; 3],
    ) -> Result<PathBuf, ReportError> {
        self.write(&Vec::from_iter(names.into_iter().zip(files))).map(|()| self.path.join(names[0]))
    }

    fn open(
        path: &Path,
        loaded: &Loaded,
        names: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Result<Self, ReportError> {
        fs::create_dir_all(path).map_err(|error| ReportError::Write(path.into(), error))?;
        let deck = loaded.files().filter_map(|file| fs::canonicalize(file).ok()).collect();
        let folder = Self { path: path.into(), deck };
        folder.manifest(names)?;
        Ok(folder)
    }

    /// What the manifest must say once these files are written. It is published before them, so
    /// that a kill leaves no file that a later run would take for the user's.
    fn manifest(
        &self,
        names: impl IntoIterator<Item = impl Into<PathBuf>>,
    ) -> Result<Draft, ReportError> {
        let mut ours: BTreeSet<PathBuf> = outputs(&self.path).collect();
        for name in names.into_iter().map(Into::into) {
            let path = self.path.join(&name);
            let is_listed = !ours.insert(name);
            // Only plain files are written here, so anything else is the user's, whatever its name.
            let is_ours = |found: fs::Metadata| {
                let is_deck = fs::canonicalize(&path).is_ok_and(|real| self.deck.contains(&real));
                is_listed && found.is_file() && !is_deck
            };
            if !path.symlink_metadata().map_or(true, is_ours) {
                return Err(ReportError::InTheWay(path));
            }
        }
        let text: String = ours.iter().map(|name| format!("{}\n", name.display())).collect();
        let path = self.path.join(MANIFEST);
        if path.is_symlink() {
            return Err(ReportError::InTheWay(path));
        }
        Draft::of(&path, |file| file.write_all(text.as_bytes()))
            .map_err(|error| ReportError::Write(self.path.clone(), error))
    }

    fn draft(
        &self,
        name: &str,
        fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
    ) -> Result<Draft, ReportError> {
        Draft::new(&self.path.join(name), fill)
    }
}

fn report_files() -> impl Iterator<Item = String> {
    let tables =
        TABLES.iter().flat_map(|(name, _)| ["csv", "parquet"].map(|kind| format!("{name}.{kind}")));
    tables.chain([JSON.into(), PAGE.into()])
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
        OutFolder::for_report(folder.path(), &loaded)
            .unwrap()
            .write_report(&report, || None)
            .unwrap();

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
