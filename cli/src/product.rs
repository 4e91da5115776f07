//! The one file that a command builds from a deck: where it goes, and what it may replace.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use storydeck_formats::Loaded;
use storydeck_formats::internal::{is_compiled_file, is_source_name, printable};
use storydeck_reports::write_whole;

use crate::exit::{Exit, Refusal, print};

pub struct Product<'a> {
    pub path: &'a Path,
    /// Such as "compiled deck".
    pub what: &'a str,
    /// A name that would do.
    pub example: &'a str,
}

impl Product<'_> {
    /// Refuses a path that holds the deck or, unless it `may_replace` that, anything else.
    pub fn make_way(&self, deck: &Path, loaded: &Loaded, may_replace: bool) -> Result<(), Refusal> {
        let real = fs::canonicalize(self.path).ok();
        let is_it = |file: &Path| real.is_some() && fs::canonicalize(file).ok() == real;
        let is_read = if is_compiled_file(deck) { is_it(deck) } else { loaded.files().any(is_it) };
        if self.path.is_dir() {
            Err(self.misnamed("is a folder"))
        } else if is_read {
            Err(self.misnamed("is part of the deck"))
        } else if self.path.metadata().is_ok_and(|it| it.len() > 0) && !may_replace {
            let message =
                format!("`{}` already exists, and is no {}", self.path.display(), self.what);
            Err(Refusal::new(message, "add `--force` to replace it"))
        } else {
            Ok(())
        }
    }

    /// A folder deck would read such a file along with its own.
    pub fn refuse_source_name(&self) -> Result<(), Refusal> {
        match is_source_name(self.path) {
            true => Err(self.misnamed("would be taken for a deck's source")),
            false => Ok(()),
        }
    }

    fn misnamed(&self, fault: &str) -> Refusal {
        let hint = format!("give `-o` a name such as `{}`", self.example);
        Refusal::new(format!("`{}` {fault}", self.path.display()), &hint)
    }

    /// Whether the file that is there has this mark near its start.
    pub fn is_marked(&self, mark: &str) -> bool {
        let mut head = Vec::new();
        let read = |file: File| file.take(512).read_to_end(&mut head);
        self.path.is_file()
            && File::open(self.path).and_then(read).is_ok()
            && String::from_utf8_lossy(&head).contains(mark)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<Exit, Refusal> {
        write_whole(self.path, bytes).map_err(|error| {
            Refusal::new(error, "name a file in a folder that exists and that you may write to")
        })?;
        let name = self.path.display().to_string();
        print(&format!("Wrote {} ({}).\n", printable(&name), size(bytes.len())))?;
        Ok(Exit::Fine)
    }
}

/// The deck's own name with another extension. A folder's name is kept whole.
pub fn beside(deck: &Path, extension: &str) -> PathBuf {
    if !deck.is_dir() {
        return deck.with_extension(extension);
    }
    match deck.file_name() {
        Some(_) => deck.components().as_path().with_added_extension(extension),
        // `.` and `..` have their names only in full, and the file then goes inside.
        None => {
            let real = fs::canonicalize(deck).unwrap_or_default();
            deck.join(real.file_name().unwrap_or("deck".as_ref())).with_added_extension(extension)
        }
    }
}

fn size(bytes: usize) -> String {
    match bytes {
        ..1000 => format!("{bytes} bytes"),
        1000..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
