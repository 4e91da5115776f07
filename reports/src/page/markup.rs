//! Puts a writer's text into HTML, where it stays text.

use storydeck_formats::internal::printable;

use crate::layout::shortened;

/// The most characters of one sentence, which may quote a name of any length.
const LONGEST: usize = 1000;

/// Safe between tags, and in an attribute.
pub(crate) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in printable(text).chars() {
        match c {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            // A page that is printed may end up in a log, where `##[` is an order.
            '[' if safe.ends_with("##") => safe.push_str("&#91;"),
            _ => safe.push(c),
        }
    }
    safe
}

pub(crate) fn code(text: &str) -> String {
    format!("<code>{}</code>", escaped(text))
}

/// Names in backticks become code. If an id has a backtick of its own, so that they do not pair
/// off, none does.
pub(crate) fn prose(text: &str) -> String {
    let text = shortened(text, LONGEST);
    let parts: Vec<_> = text.split('`').collect();
    if parts.len() % 2 == 0 || text.contains("``") {
        return escaped(&text);
    }
    let part = |(at, part): (usize, &&str)| if at % 2 == 0 { escaped(part) } else { code(part) };
    parts.iter().enumerate().map(part).collect()
}

/// Prose that begins with a capital.
pub(crate) fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    prose(&(first.to_ascii_uppercase() + rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_code_and_markup_stays_text() {
        assert_eq!(
            sentence("card `<i>` & \"b\""),
            "Card <code>&lt;i&gt;</code> &amp; &quot;b&quot;"
        );
        assert_eq!(prose("`a`<i>` b"), "`a`&lt;i&gt;` b");
        assert_eq!(sentence(""), "");
    }
}
