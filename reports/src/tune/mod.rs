//! What a search of the knobs came to, and the edit that it proposes.

mod json;
mod text;
mod write;

use std::io::{self, Write};
use std::path::{Component, Path};

use similar::TextDiff;
use storydeck_engine::internal::model::Knob;
use storydeck_formats::Loaded;
use storydeck_formats::internal::{EditedFile, Edits, printable};
use storydeck_sim::Standing;
use storydeck_sim::balance::Tuned;
pub use write::write_edits;

/// What a search was asked.
#[derive(Debug)]
pub struct TuneCall {
    /// The deck's path.
    pub deck: String,
    /// The seed of the check.
    pub seed: u64,
    /// Those that could be turned.
    pub knobs: Vec<Knob>,
    /// Each knob whose value differs from its file's, if the expectations are met, or else from the
    /// deck's. With it, its new value.
    pub changes: Vec<(Knob, f64)>,
    /// The edits have been saved.
    pub is_written: bool,
    /// `--write` was not given.
    pub may_write: bool,
}

/// A search, with the files that it would change.
#[derive(Clone, Copy)]
pub struct TuneReport<'a> {
    tuned: &'a Tuned,
    loaded: &'a Loaded,
    edits: &'a Edits,
    call: &'a TuneCall,
}

impl<'a> TuneReport<'a> {
    /// The report on `tuned`, which came of `call` and the deck in `loaded`.
    pub fn new(tuned: &'a Tuned, loaded: &'a Loaded, edits: &'a Edits, call: &'a TuneCall) -> Self {
        Self { tuned, loaded, edits, call }
    }

    /// The change, what it does and its diff, or else what stood in the way.
    pub fn text(&self) -> String {
        text::text(*self)
    }

    /// Writes the same as one JSON document.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        crate::json::write(to, &json::document(*self))
    }

    /// The edits as `git apply` and `patch -p1` take them.
    pub fn diff(&self) -> String {
        self.edits.files.iter().map(|file| diff(file, 3)).collect()
    }

    /// The value that a change is from.
    fn was(&self, knob: &Knob) -> f64 {
        if self.tuned.is_met { knob.written } else { knob.value }
    }

    fn standing(&self, at: usize) -> &'static str {
        match self.tuned.after[at].standing {
            Standing::Passed => "passed",
            Standing::Borderline => "borderline",
            Standing::Failed if self.tuned.allowed[at] => "allowed",
            Standing::Failed => "failed",
            _ => "undecided",
        }
    }
}

fn diff(file: &EditedFile, context: usize) -> String {
    let [old, new] = file.texts();
    let parts = file.path.components().filter(|part| *part != Component::CurDir);
    let path = std::path::PathBuf::from_iter(parts)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/");
    let side = |side: &str| match Path::new(&path).is_absolute() {
        true => quoted(path.clone()),
        false if printable(&path) != path => quoted(format!("{side}/{path}")),
        // A tab tells `patch` where a name with a space in it ends.
        false => format!("{side}/{path}{}", if path.contains(' ') { "\t" } else { "" }),
    };
    let diff = TextDiff::from_lines(&old, &new);
    diff.unified_diff().context_radius(context).header(&side("a"), &side("b")).to_string()
}

/// As git writes a name that has a line break or an escape code in it.
fn quoted(path: String) -> String {
    if printable(&path) == path {
        return path;
    }
    let byte = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\[".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", String::from_iter(path.bytes().map(byte)))
}
