//! Commands that a report gives to be pasted into a shell.

use std::borrow::Cow;

/// `storydeck NAME DECK`, and then these words.
pub fn command_line(
    name: &str,
    deck: &str,
    words: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    // A leading dash would make the path a flag.
    let deck = if deck.starts_with('-') { format!("./{deck}") } else { deck.into() };
    let words = words.into_iter().map(|word| format!(" {}", for_shell(word.as_ref())));
    format!("storydeck {name} {}{}", for_shell(&deck), String::from_iter(words))
}

/// A word as the platform's usual shell must be given it.
pub(crate) fn for_shell(word: &str) -> Cow<'_, str> {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-./=:+".contains(c) || c == std::path::MAIN_SEPARATOR;
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\"")).into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}
