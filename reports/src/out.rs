//! Writes a report's files into a folder: each whole or not at all, and over nothing of the user's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use polars::prelude::*;
use polars_io::SerWriter;
use polars_io::prelude::{CsvWriter, ParquetWriter};
use storydeck_formats::internal::{MANIFEST, outputs};
use tempfile::{NamedTempFile, TempPath};

use crate::tables::TABLES;
use crate::{Page, Report, ReportError};

const JSON: &str = "sim.json";
const PAGE: &str = "report.html";
const COMPARISON: [&str; 3] = ["compare.html", "compare.md", "compare.json"];
const SWEEP: [&str; 3] = ["sweep.html", "sweep.csv", "sweep.json"];

/// A folder that is ready to take a report.
#[derive(Debug)]
pub struct OutFolder(Folder);

/// A folder that is ready to take routes.
#[derive(Debug)]
pub struct RouteFolder(Folder);

/// A folder that is ready to take a comparison.
#[derive(Debug)]
pub struct CompareFolder(Folder);

/// A folder that is ready to take a sweep.
#[derive(Debug)]
pub struct SweepFolder(Folder);

/// A folder whose manifest lists the files that storydeck wrote there.
#[derive(Debug)]
struct Folder(PathBuf);

/// A hidden file that goes if it is dropped, and the path that it is to take.
type Draft = (TempPath, PathBuf);

impl OutFolder {
    /// Makes the folder and checks that it can be written, so that no long simulation is wasted.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ReportError> {
        Folder::open(path.into(), report_files()).map(Self)
    }

    /// Where the page goes.
    pub fn page(&self) -> PathBuf {
        self.0.0.join(PAGE)
    }

    /// Writes the page, every table as CSV and Parquet, and the JSON. None replaces an older file
    /// until all are ready. Without a page, an older one is removed, since it tells of other runs.
    /// It is asked for last, so that it can be made meanwhile.
    pub fn write(
        &self,
        report: &Report<'_>,
        page: impl FnOnce() -> Option<Page>,
    ) -> Result<(), ReportError> {
        let folder = &self.0;
        let mut drafts = vec![folder.manifest(report_files())?];
        drafts.push(folder.draft(JSON, |file| report.write_json(file))?);
        for (name, build) in TABLES {
            let mut table = build(*report)?;
            let mut sheet = for_spreadsheets(&table)?;
            drafts.push(folder.draft(&format!("{name}.csv"), |file| {
                CsvWriter::new(file).finish(&mut sheet).map_err(io::Error::other)
            })?);
            let parquet = |file: &mut fs::File| {
                ParquetWriter::new(file).finish(&mut table).map(drop).map_err(io::Error::other)
            };
            drafts.push(folder.draft(&format!("{name}.parquet"), parquet)?);
        }
        match page() {
            Some(page) => {
                drafts.push(folder.draft(PAGE, |file| file.write_all(page.0.as_bytes()))?)
            }
            None => match fs::remove_file(self.page()) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(ReportError::Write(self.page(), error));
                }
                _ => {}
            },
        }
        publish(drafts)
    }
}

fn report_files() -> impl Iterator<Item = String> {
    let tables =
        TABLES.iter().flat_map(|(name, _)| ["csv", "parquet"].map(|kind| format!("{name}.{kind}")));
    tables.chain([JSON.into(), PAGE.into()])
}

impl RouteFolder {
    /// Makes the folder and checks that it can be written, so that no long check is wasted.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ReportError> {
        Folder::open(path.into(), std::iter::empty()).map(Self)
    }

    /// Routes of other names stay, since an old one shows where an edit has broken it.
    pub(crate) fn write(&self, files: &[(String, serde_json::Value)]) -> Result<(), ReportError> {
        let mut drafts = vec![self.0.manifest(files.iter().map(|file| file.0.clone()))?];
        for (name, route) in files {
            drafts.push(self.0.draft(name, |file| crate::json::write(file, route))?);
        }
        publish(drafts)
    }
}

impl CompareFolder {
    /// Makes the folder and checks that it can be written, so that no long comparison is wasted.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ReportError> {
        Folder::open(path.into(), COMPARISON.into_iter().map(String::from)).map(Self)
    }

    /// Where the page goes.
    pub fn page(&self) -> PathBuf {
        self.0.0.join(COMPARISON[0])
    }

    /// Takes the page, the Markdown and the JSON.
    pub(crate) fn write(&self, texts: [String; 3]) -> Result<(), ReportError> {
        self.0.write(COMPARISON, texts.map(Vec::from))
    }
}

impl SweepFolder {
    /// Makes the folder and checks that it can be written, so that no long sweep is wasted.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ReportError> {
        Folder::open(path.into(), SWEEP.into_iter().map(String::from)).map(Self)
    }

    /// Where the page goes.
    pub fn page(&self) -> PathBuf {
        self.0.0.join(SWEEP[0])
    }

    /// Takes the page, the table and the JSON.
    pub(crate) fn write(&self, files: [Vec<u8>; 3]) -> Result<(), ReportError> {
        self.0.write(SWEEP, files)
    }
}

impl Folder {
    fn write(&self, names: [&str; 3], files: [Vec<u8>; 3]) -> Result<(), ReportError> {
        let mut drafts = vec![self.manifest(names.into_iter().map(String::from))?];
        for (name, bytes) in names.iter().zip(files) {
            drafts.push(self.draft(name, |file| file.write_all(&bytes))?);
        }
        publish(drafts)
    }

    fn open(path: PathBuf, names: impl Iterator<Item = String>) -> Result<Self, ReportError> {
        fs::create_dir_all(&path).map_err(|error| ReportError::Write(path.clone(), error))?;
        let folder = Self(path);
        folder.manifest(names)?;
        Ok(folder)
    }

    /// What the manifest must say once these files are written. It is published before them, so
    /// that a kill leaves no file that a later run would take for the user's.
    fn manifest(&self, names: impl Iterator<Item = String>) -> Result<Draft, ReportError> {
        let mut ours: BTreeSet<PathBuf> = outputs(&self.0).collect();
        for name in names {
            let path = self.0.join(&name);
            if ours.insert(name.into()) && path.symlink_metadata().is_ok() {
                return Err(ReportError::InTheWay(path));
            }
        }
        let text: String = ours.iter().map(|name| format!("{}\n", name.display())).collect();
        self.draft(MANIFEST, |file| file.write_all(text.as_bytes()))
    }

    fn draft(
        &self,
        name: &str,
        fill: impl FnOnce(&mut fs::File) -> io::Result<()>,
    ) -> Result<Draft, ReportError> {
        let path = self.0.join(name);
        match filled(&self.0, fill) {
            // Closed at once, since there may be more drafts than files can be open.
            Ok(draft) => Ok((draft.into_temp_path(), path)),
            Err(error) => {
                Err(ReportError::Write(if name == MANIFEST { self.0.clone() } else { path }, error))
            }
        }
    }
}

fn publish(drafts: Vec<Draft>) -> Result<(), ReportError> {
    drafts.into_iter().try_for_each(|(draft, path)| {
        draft.persist(&path).map_err(|error| ReportError::Write(path, error.error))
    })
}

/// Checks that a file can be made beside `path`.
pub(crate) fn probe(path: &Path) -> Result<(), ReportError> {
    hidden_file(folder_of(path)).map(drop).map_err(|error| ReportError::Write(path.into(), error))
}

/// Makes `bytes` the file at `path`, whole or not at all.
///
/// # Errors
///
/// When it cannot be written. Any file that was there is left as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), ReportError> {
    replace(path, |file| io::Write::write_all(file, bytes))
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

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn filled(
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
pub(crate) fn for_spreadsheets(table: &DataFrame) -> PolarsResult<DataFrame> {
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
        OutFolder::open(folder.path()).unwrap().write(&report, || None).unwrap();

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
