//! Saves edits to a designer's own files: all of them, or none.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use storydeck_formats::internal::EditedFile;
use tempfile::TempPath;

use crate::ReportError;
use crate::out::{filled, folder_of};

/// Replaces each file, and keeps its permissions.
///
/// # Errors
///
/// When one cannot be written. All are then as they were.
pub fn write_edits(files: &[EditedFile]) -> Result<(), ReportError> {
    // What they hold now is drafted too, so that going back needs no room on the disk.
    let both = |file: &EditedFile| {
        let drafts = draft(file, &file.new).and_then(|new| Ok([new, draft(file, &file.old)?]));
        drafts.map_err(|error| ReportError::Write(file.path.clone(), error))
    };
    let drafts: Vec<_> = files.iter().map(both).collect::<Result<_, _>>()?;
    let mut done: Vec<(TempPath, PathBuf)> = Vec::new();
    for [(new, path), old] in drafts {
        if let Err(failure) = new.persist(&path) {
            done.into_iter().for_each(|(old, path)| _ = old.persist(path));
            return Err(ReportError::Write(path, failure.error));
        }
        done.push(old);
    }
    Ok(())
}

/// A hidden file with these bytes, and the path that it is to take. A link stays a link.
fn draft(file: &EditedFile, bytes: &[u8]) -> io::Result<(TempPath, PathBuf)> {
    let real = fs::canonicalize(&file.path)?;
    let permissions = fs::metadata(&real)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let draft = filled(folder_of(&real), |to| {
        to.set_permissions(permissions)?;
        to.write_all(bytes)
    })?;
    Ok((draft.into_temp_path(), real))
}
