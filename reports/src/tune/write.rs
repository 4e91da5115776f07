//! Saves edits to a designer's own files: all of them, or none.

use std::io::Write;

use storydeck_formats::internal::EditedFile;

use crate::{Draft, ReportError};

/// Replaces each file. If one cannot be written, all are left as they were.
pub fn write_edits(files: &[EditedFile]) -> Result<(), ReportError> {
    // What they hold now is drafted too, so that going back needs no room on the disk.
    let both = |file: &EditedFile| {
        let draft = |bytes: &[u8]| Draft::new(&file.path, |to| to.write_all(bytes));
        Ok([draft(&file.new)?, draft(&file.old)?])
    };
    let drafts: Vec<_> = files.iter().map(both).collect::<Result<_, ReportError>>()?;
    let mut done: Vec<Draft> = Vec::new();
    for [new, old] in drafts {
        if let Err(error) = new.publish() {
            done.into_iter().for_each(|old| _ = old.publish());
            return Err(error);
        }
        done.push(old);
    }
    Ok(())
}
