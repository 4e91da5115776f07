//! Writes a file whole or not at all: as a hidden draft beside it, which then takes its place.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::ReportError;

/// A hidden file that goes if it is dropped. It is closed, since there may be more drafts than
/// files can be open.
#[derive(Debug)]
pub struct Draft {
    hidden: TempPath,
    /// The path that it is to take.
    real: PathBuf,
}

impl Draft {
    /// What `fill` writes, to become the file at `path`.
    pub fn new(
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Self, ReportError> {
        Self::of(path, fill).map_err(|error| ReportError::Write(path.into(), error))
    }

    /// A link stays a link, and the file that it names keeps its permissions.
    pub(crate) fn of(
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<Self> {
        let refused = |why| Err(io::Error::new(ErrorKind::PermissionDenied, why));
        let (real, permissions) = match fs::metadata(path) {
            // Renaming would put a plain file in the place of a pipe, or of /dev/null.
            Ok(old) if !old.is_file() => return refused("it is no plain file"),
            Ok(old) if old.permissions().readonly() => return refused("it is read-only"),
            Ok(old) => (fs::canonicalize(path)?, Some(old.permissions())),
            Err(_) if path.is_symlink() => return refused("it is a link that leads nowhere"),
            Err(_) => (path.into(), None),
        };
        let folder =
            real.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made as any other file is, since `tempfile`'s own are for their owner alone.
        let mut draft = tempfile::Builder::new()
            .prefix(".storydeck-")
            .make_in(folder, |it| File::create_new(it))?;
        if let Some(permissions) = permissions {
            // Some shared folders have none to set.
            let _ = draft.as_file().set_permissions(permissions);
        }
        fill(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        Ok(Self { hidden: draft.into_temp_path(), real })
    }

    /// Puts it in the place of any file that is there.
    pub fn publish(self) -> Result<(), ReportError> {
        self.hidden.persist(&self.real).map_err(|error| ReportError::Write(self.real, error.error))
    }
}

/// Checks that `path` can be written, so that no long work is wasted.
pub(crate) fn probe(path: &Path) -> Result<(), ReportError> {
    Draft::new(path, |_| Ok(())).map(drop)
}

/// Makes `bytes` the file at `path`. If that fails, any file that was there is left as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), ReportError> {
    Draft::new(path, |file| file.write_all(bytes))?.publish()
}
