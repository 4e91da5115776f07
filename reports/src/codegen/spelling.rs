//! Turns any name into an identifier, and any text into a literal.

use std::collections::BTreeMap;
use std::fmt::Write;

use unicode_ident::{is_xid_continue, is_xid_start};

/// The words of a name: `mara.trustLevel` has three. C# takes no letter beyond the basic plane.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), None::<char>);
    for c in name.chars() {
        let is_kept = c.is_alphanumeric() && is_xid_continue(c) && c.len_utf16() == 1;
        match (last, words.last_mut()) {
            _ if !is_kept => {}
            (Some(last), Some(word)) if !(last.is_lowercase() && c.is_uppercase()) => word.push(c),
            _ => words.push(c.into()),
        }
        last = is_kept.then_some(c);
    }
    words
}

pub(super) fn upper(name: &str) -> String {
    words(name).join("_").to_uppercase()
}

pub(super) fn lower(name: &str) -> String {
    words(name).join("_").to_lowercase()
}

pub(super) fn pascal(name: &str) -> String {
    let capital = |word: &String| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + &rest.to_lowercase()
    };
    words(name).iter().map(capital).collect()
}

/// Makes identifiers of spellings, each of which comes with the name that it spells.
///
/// Names that are spelt alike all get a checksum. If one kept the plain spelling, removing it would
/// hand its constant to another, and the game would still build.
pub(super) fn identifiers(spelt: Vec<(String, String)>, reserved: &[&str]) -> Vec<String> {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    spelt.iter().for_each(|(spelling, _)| *uses.entry(spelling).or_default() += 1);
    let one = |(spelling, name): &(String, String)| {
        let lead = if spelling.starts_with(is_xid_start) { "" } else { "_" };
        match uses[&**spelling] > 1 || spelling.is_empty() {
            true => format!("{lead}{spelling}_{:010}", crc32fast::hash(name.as_bytes())),
            false if reserved.contains(&&**spelling) => format!("{spelling}_"),
            false => format!("{lead}{spelling}"),
        }
    };
    spelt.iter().map(one).collect()
}

/// In ASCII, since a compiler may take the file for another encoding. `??` would begin a trigraph.
pub(super) fn c_literal(text: &str) -> String {
    let mut literal = String::new();
    for byte in text.bytes() {
        match byte {
            b'"' | b'\\' | b'?' => literal.extend(['\\', byte.into()]),
            b' '..=b'~' => literal.push(byte.into()),
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    format!("\"{literal}\"")
}

/// For C# and TypeScript.
pub(super) fn utf16_literal(text: &str) -> String {
    let mut literal = String::new();
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            _ if matches!(c, ' '..='~') || c.is_alphanumeric() => literal.push(c),
            _ => {
                c.encode_utf16(&mut [0; 2]).iter().for_each(|it| _ = write!(literal, "\\u{it:04x}"))
            }
        }
    }
    format!("\"{literal}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_split_at_marks_and_at_capitals() {
        assert_eq!(upper("mara.trustLevel"), "MARA_TRUST_LEVEL");
        assert_eq!(pascal("the END, 2"), "TheEnd2");
        assert_eq!(lower("Монета 🦉"), "монета");
    }

    #[test]
    fn no_name_inherits_the_identifier_of_one_that_was_spelt_alike() {
        let of = |names: &[&str]| {
            identifiers(names.iter().map(|it| (upper(it), (*it).into())).collect(), &[])
        };
        let (both, alone) = (of(&["a-b", "a_b"]), of(&["a_b"]));
        assert_ne!(both[0], both[1]);
        assert!(!both.contains(&alone[0]));
        assert_eq!(of(&["1st"]), ["_1ST"]);
    }
}
