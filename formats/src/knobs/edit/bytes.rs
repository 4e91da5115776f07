//! Carries an edit of a file's text over to its bytes, whatever their encoding and line ends.
//!
//! Decoding drops a byte-order mark and may change white space, but nothing else. So the other
//! characters of the text and of the file answer to each other in order.

use std::ops::Range;

use encoding_rs::UTF_16LE;

use crate::decode::utf_16;

/// Some bytes of a text, and the ASCII that takes their place. Its line breaks are `\n`.
pub(super) struct Splice {
    pub(super) bytes: Range<usize>,
    pub(super) new: String,
}

/// `file`, which was decoded as `text`, with these splices. They are in order.
pub(super) fn spliced(file: &[u8], text: &str, splices: &[Splice]) -> Option<Vec<u8>> {
    let is_little = utf_16(file).map(|encoding| encoding == UTF_16LE);
    let letters = letters(file, is_little);
    let first_break = letters.iter().position(|it| matches!(it.1, '\r' | '\n'));
    let line_end = match first_break.map(|at| (letters[at].1, letters.get(at + 1).map(|it| it.1))) {
        Some(('\r', Some('\n'))) => "\r\n",
        Some(('\r', _)) => "\r",
        _ => "\n",
    };
    let is_mark = |c: char| !c.is_whitespace() && c != '\u{feff}';
    let marks = Vec::from_iter((0..letters.len()).filter(|&at| is_mark(letters[at].1)));
    let in_text = Vec::from_iter(text.char_indices().filter(|it| is_mark(it.1)));
    // In a file that was read as Windows-1252, a few bytes can pass for UTF-8 by chance.
    if !marks.iter().zip(&in_text).all(|(&at, &(_, c))| letters[at].1 == c || !c.is_ascii()) {
        return None;
    }
    let place = |at: usize| {
        let before = in_text.partition_point(|it| it.0 < at);
        let letter = match (in_text.get(before), before.checked_sub(1)) {
            (Some(&(start, _)), _) if start == at => *marks.get(before)?,
            (_, None) => return None,
            // The white space since the last mark is passed over letter by letter.
            (_, Some(last)) => marks.get(last)? + text[in_text[last].0..at].chars().count(),
        };
        Some(letters.get(letter).map_or(file.len(), |it| it.0))
    };
    let (mut edited, mut behind) = (Vec::with_capacity(file.len() + 32), 0);
    for Splice { bytes, new } in splices {
        edited.extend(file.get(behind..place(bytes.start)?)?);
        for byte in new.replace('\n', line_end).bytes() {
            match is_little {
                None => edited.push(byte),
                Some(true) => edited.extend([byte, 0]),
                Some(false) => edited.extend([0, byte]),
            }
        }
        behind = place(bytes.end)?;
    }
    edited.extend(file.get(behind..)?);
    Some(edited)
}

/// Each character, after its first byte. A byte that is no UTF-8 is one character.
fn letters(file: &[u8], is_little: Option<bool>) -> Vec<(usize, char)> {
    let (mut letters, mut at) = (Vec::new(), 0);
    let mut push = |c: char, bytes: usize| {
        letters.push((at, c));
        at += bytes;
    };
    match is_little {
        Some(is_little) => {
            let read = if is_little { u16::from_le_bytes } else { u16::from_be_bytes };
            let units = file.as_chunks().0.iter().map(|&pair| read(pair));
            let chars =
                char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
            chars.for_each(|c| push(c, 2 * c.len_utf16()));
        }
        None => file.utf8_chunks().for_each(|chunk| {
            chunk.valid().chars().for_each(|c| push(c, c.len_utf8()));
            let stray =
                |byte: u8| if byte == 0xa0 { '\u{a0}' } else { char::REPLACEMENT_CHARACTER };
            chunk.invalid().iter().for_each(|&byte| push(stray(byte), 1));
        }),
    }
    letters
}
