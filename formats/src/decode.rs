//! Turns a file's bytes into text, however its editor saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use storydeck_engine::{Diagnostic, Span};

const NO_BREAK_SPACE: char = '\u{a0}';

/// The text of a file, with no byte-order mark and no lone `\r`.
pub(crate) struct Decoded {
    pub(crate) text: String,
    /// The first character that was guessed to be Windows-1252.
    pub(crate) guessed: Option<char>,
}

pub(crate) fn decode(bytes: Vec<u8>) -> Decoded {
    let (mut text, guessed) = match utf_16(&bytes) {
        Some(encoding) => (encoding.decode_without_bom_handling(&bytes).0.into_owned(), None),
        None => String::from_utf8(bytes)
            .map_or_else(|invalid| windows_1252(invalid.as_bytes()), |text| (text, None)),
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // Some Windows tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.match_indices('\r').any(|(at, _)| !text[at + 1..].starts_with('\n')) {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Decoded { text, guessed }
}

/// For the first character that was guessed.
pub(crate) fn guess_warning(span: Span) -> Diagnostic {
    Diagnostic::warning(
        "encoding",
        span,
        "this file is not in UTF-8, so it was read as Windows-1252",
        "check that letters such as this one look right, and save the file as UTF-8",
    )
}

/// Without a mark, UTF-16 shows in the zero that it pairs with each ASCII character.
pub(crate) fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let pairs = bytes[..bytes.len().min(4096)].chunks_exact(2);
    let zeros = |side: usize| pairs.clone().filter(|pair| pair[side] == 0).count();
    let enough = pairs.len() / 8;
    match (zeros(0), zeros(1)) {
        (first, second) if second > enough.max(first) => Some(UTF_16LE),
        (first, second) if first > enough.max(second) => Some(UTF_16BE),
        _ => None,
    }
}

fn windows_1252(bytes: &[u8]) -> (String, Option<char>) {
    let read = |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let guessed = bytes.utf8_chunks().next().and_then(|chunk| read(chunk.invalid()).chars().next());
    let (mut sound, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        stray += chunk.invalid().len();
    }
    if sound < stray && Encoding::for_bom(bytes).is_none() {
        return (read(bytes).into_owned(), guessed);
    }
    // Mostly UTF-8, with something pasted in: the rest must not be garbled for its sake.
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&read(chunk.invalid()));
    }
    (text, guessed)
}

/// YAML with plain spaces wherever a non-breaking one indents a line or follows its key, as they
/// do in text copied from a web page.
pub(crate) fn with_plain_layout(text: String) -> String {
    if !text.contains(NO_BREAK_SPACE) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    // The indent of the key above a block of text, whose own spaces are the writer's to choose.
    let mut block = None;
    let mut mended = false;
    for line in text.split_inclusive('\n') {
        let spaces = line.len() - line.trim_start_matches(' ').len();
        if line.trim().is_empty() && !mended || block.is_some_and(|key| spaces > key) {
            plain.push_str(line);
            continue;
        }
        let content = line.trim_start_matches([' ', '-', NO_BREAK_SPACE]);
        let rest = content
            .trim_start_matches(|c: char| !c.is_whitespace() && !":\"'".contains(c))
            .strip_prefix(':')
            .map_or(content, |value| value.trim_start_matches([' ', NO_BREAK_SPACE]));
        let layout = &line[..line.len() - rest.len()];
        mended |= layout.contains(NO_BREAK_SPACE);
        plain.push_str(&layout.replace(NO_BREAK_SPACE, " "));
        plain.push_str(rest);
        let opens_block = rest.starts_with(['|', '>']) && !mended;
        block = opens_block.then_some(line.len() - content.len());
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::with_plain_layout;

    #[test]
    fn non_breaking_spaces_in_a_writer_s_text_are_kept() {
        let text = "title: Oui\u{a0}!\ntext: |\n  \u{a0}\u{a0}Verse\n\n  Note:\u{a0}this\n";
        assert_eq!(with_plain_layout(text.into()), text);
    }
}
