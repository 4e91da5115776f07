//! The workflow commands by which GitHub Actions marks lines of a change.

use std::io::{self, Write};

use storydeck_formats::internal::printable;
use storydeck_sim::Level;

use super::sheet::Sheet;

pub(super) fn write(sheet: &Sheet<'_>, to: &mut impl Write) -> io::Result<()> {
    for entry in sheet.entries.iter().filter(|entry| entry.status.excuse().is_none()) {
        let command = match entry.weight() {
            Level::Error => "error",
            Level::Warning => "warning",
            _ => "notice",
        };
        writeln!(
            to,
            "::{command} file={},line={},col={},title={}::{}",
            property(&entry.place.portable()),
            entry.place.line,
            entry.place.column,
            property(&entry.name),
            entry.placed_text(data).replace('\n', "%0A"),
        )?;
    }
    if let Some(stale) = &sheet.stale {
        writeln!(to, "::notice title=baseline::{}", data(stale))?;
    }
    writeln!(to, "{}", sheet.closing)
}

/// On one line, since a new line could begin a command of its own.
fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
