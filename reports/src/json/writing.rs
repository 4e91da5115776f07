//! Writes JSON that is as safe to print as the text for a person is.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use storydeck_formats::internal::printable;

/// Escapes more than JSON asks for: whatever a terminal would obey, and the `##[` that GitHub Actions
/// takes for an order. A parser reads the same text.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, c) in text.char_indices().filter(|&(_, c)| c > '~' || c == '[') {
            let own = &text[at..at + c.len_utf8()];
            if printable(own) != own || c == '[' && text[..at].ends_with("##") {
                write!(to, "{}\\u{:04x}", &text[written..at], u32::from(c))?;
                written = at + own.len();
            }
        }
        to.write_all(&text.as_bytes()[written..])
    }
}

/// One document, on one line.
pub(crate) fn write(to: impl Write, document: &impl Serialize) -> io::Result<()> {
    let mut to = BufWriter::new(to);
    document.serialize(&mut Serializer::with_formatter(&mut to, Harmless))?;
    writeln!(to)?;
    to.flush()
}

/// What [`write()`] would write.
pub(crate) fn bytes(document: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, document).expect("a document's keys are text, and memory takes any write");
    bytes
}

/// A part of a document, with no line end.
pub(crate) fn text(part: &impl Serialize) -> String {
    String::from_utf8_lossy(bytes(part).trim_ascii_end()).into()
}
