//! The names of properties, and their simple values.

use storydeck_engine::Span;
use storydeck_engine::internal::model::Name;

use super::faults::{Faults, brief};
use super::passage::{Passage, Stretch};

/// The properties that one kind of block may have, in groups.
pub(super) type Known = &'static [&'static [&'static str]];

pub(super) const INFO: Known = &[
    &["title", "author", "first-scene", "root-scene", "ifid", "animate"],
    &["scene-signal", "quality-signal"],
    &["display-sidebar", "display-stats", "display-options", "sidebar-stats"],
];
pub(super) const QUALITY: Known =
    &[&["name", "initial", "min", "max", "is-valid", "signal", "default-display"]];
pub(super) const DISPLAY: Known = &[];
pub(super) const OPTION: Known = &[OFFERED, SUBTITLES];
pub(super) const SCENE: Known = &[
    OFFERED,
    SUBTITLES,
    &["tags", "min-choices", "max-choices", "max-visits", "count-visits-max", "max-visits-var"],
    &["on-arrival", "on-display", "on-departure", "go-to", "go-to-ref", "game-over"],
    &["set-root", "is-special", "new-page", "is-top", "set-jump", "call", "achievement"],
    &["go-sub", "go-sub-start", "go-sub-end", "max-cards"],
    &HAND_ROLES,
    CHECK,
    PRESENTATION,
];

const OFFERED: &[&str] =
    &["title", "view-if", "choose-if", "order", "priority", "frequency", "frequency-var"];
pub(super) const SUBTITLES: &[&str] = &["subtitle", "unavailable-subtitle"];
pub(super) const HAND_ROLES: [&str; 4] = ["is-hand", "is-deck", "is-card", "is-pinned-card"];
pub(super) const CHECK: &[&str] = &[
    "check-quality",
    "broad-difficulty",
    "narrow-difficulty",
    "difficulty-scaler",
    "difficulty-increment",
    "check-success-go-to",
    "check-failure-go-to",
];
pub(super) const PRESENTATION: &[&str] = &[
    "signal",
    "style",
    "set-bg",
    "set-music",
    "audio",
    "set-sprites",
    "set-sprite-styles",
    "set-top-left-style",
    "set-top-right-style",
    "set-bottom-left-style",
    "set-bottom-right-style",
    "card-image",
    "face-image",
];

/// The properties of a block or of an option.
#[derive(Default)]
pub(super) struct Properties {
    lines: Vec<(&'static str, Passage)>,
    /// Lines already reported. What they were meant to say must not be reported as missing.
    pub(super) rejected: Vec<Passage>,
    /// Text has strayed in, so a further line with a colon may be text too.
    pub(super) has_prose: bool,
}

/// The name and the value, if `line` has the form of a property.
pub(super) fn split(line: Stretch<'_>) -> Option<(Stretch<'_>, Stretch<'_>)> {
    let (name, value) = line.split_once(':')?;
    let letters = name.text().as_bytes();
    let [first, .., last] = letters else { return None };
    let fits = |letter: &u8| letter.is_ascii_alphabetic() || b" _-".contains(letter);
    (first.is_ascii_alphabetic() && last.is_ascii_alphabetic() && letters.iter().all(fits))
        .then_some((name, value))
}

/// `View If`, `view_if` and `viewIf` as `view-if`.
fn hyphenated(name: &str) -> String {
    let mut plain = String::new();
    let mut before = ' ';
    for letter in name.chars() {
        if letter.is_ascii_alphabetic() {
            let is_hump = before.is_ascii_lowercase() && letter.is_ascii_uppercase();
            if !plain.is_empty() && (is_hump || !before.is_ascii_alphabetic()) {
                plain.push('-');
            }
            plain.push(letter.to_ascii_lowercase());
        }
        before = letter;
    }
    plain
}

impl Properties {
    /// Adds a line that [`split`] accepts.
    pub(super) fn add(&mut self, line: Passage, known: Known, faults: &mut Faults) {
        let Some((written, _)) = split(line.all()) else { return };
        let name = hyphenated(written.text());
        let mut names = known.iter().copied().flatten().copied();
        let Some(name) = names.clone().find(|known| *known == name) else {
            if !self.has_prose {
                let otherwise = "remove it; if it is text, put a blank line above it";
                let hint = faults.guess(&name, &mut names, otherwise);
                let message = format!("there is no property `{}` here", brief(written.text()));
                faults.error("unknown-key", written.span(), message, hint);
            }
            return self.reject(line);
        };
        match self.place(name) {
            Some(first) => {
                let message = format!("`{name}` is given twice");
                faults.repeated(written.span(), first, message, "join the two, or remove one");
            }
            None => self.lines.push((name, line)),
        }
    }

    pub(super) fn reject(&mut self, line: Passage) {
        self.rejected.push(line);
    }

    pub(super) fn is_damaged(&self) -> bool {
        !self.rejected.is_empty()
    }

    fn find(&self, name: &str) -> Option<(Stretch<'_>, Stretch<'_>)> {
        self.lines.iter().find(|(known, _)| *known == name).and_then(|(_, line)| split(line.all()))
    }

    /// Where the property's name is written.
    pub(super) fn place(&self, name: &str) -> Option<Span> {
        self.find(name).map(|(name, _)| name.span())
    }

    /// The value, even an empty one.
    pub(super) fn get(&self, name: &str) -> Option<Stretch<'_>> {
        self.find(name).map(|(_, value)| value)
    }

    /// The value, unless it is empty.
    pub(super) fn filled(&self, name: &str) -> Option<Stretch<'_>> {
        self.get(name).filter(|value| !value.is_empty())
    }

    /// The value as `read` gives it. A value that it turns down is reported.
    fn parsed<T>(
        &self,
        name: &str,
        wanted: &str,
        faults: &mut Faults,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let (key, value) = self.find(name)?;
        let parsed = read(value.text());
        if parsed.is_none() {
            let span = if value.is_empty() { key.span() } else { value.span() };
            let message = match brief(value.text()).as_str() {
                "" => format!("`{name}` has no value"),
                written => format!("`{name}` cannot be `{written}`"),
            };
            faults.error("bad-value", span, message, format!("write {wanted}"));
        }
        parsed
    }

    /// Whether the property is there and says yes.
    pub(super) fn yes(&self, name: &str, faults: &mut Faults) -> bool {
        let read = |value: &str| match value.to_ascii_lowercase().as_str() {
            "yes" | "true" | "t" | "y" | "ok" => Some(true),
            "no" | "false" | "f" | "n" => Some(false),
            _ => leading_integer(value).map(|number| number != 0.0),
        };
        self.parsed(name, "`yes` or `no`", faults, read).unwrap_or(false)
    }

    /// A whole number. Dendry takes 0 for none at all.
    pub(super) fn nonzero(&self, name: &str, faults: &mut Faults) -> Option<f64> {
        self.parsed(name, "a whole number", faults, leading_integer).filter(|&number| number != 0.0)
    }

    /// A whole number of at least `least`.
    pub(super) fn count(&self, name: &str, least: u32, faults: &mut Faults) -> Option<u32> {
        let read = |value: &str| leading_integer(value).filter(|&number| number >= least.into());
        let wanted = format!("a whole number, {least} or more");
        // The cast saturates, and no run counts that far.
        self.parsed(name, &wanted, faults, read).map(|number| number as u32)
    }

    pub(super) fn decimal(&self, name: &str, faults: &mut Faults) -> Option<f64> {
        self.parsed(name, "a number, such as 50 or 2.5", faults, leading_decimal)
    }

    /// The tags, each once.
    pub(super) fn tags(&self) -> Vec<Name> {
        let Some(list) = self.get("tags") else { return Vec::new() };
        let mut seen = rustc_hash::FxHashSet::default();
        let mut tags = Vec::new();
        let mut at = 0;
        for piece in list.text().split_inclusive(parts_tags) {
            let word = list.part(at..at + piece.trim_end_matches(parts_tags).len());
            let tag = word.strip_prefix("#").unwrap_or(word);
            if !tag.is_empty() && seen.insert(tag.text()) {
                tags.push(tag.name());
            }
            at += piece.len();
        }
        tags
    }
}

/// Whether this stands between two tags.
pub(super) fn parts_tags(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == ';'
}

/// How many digits `text` begins with.
pub(super) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the sign and digits that `text` begins with.
fn signed_digits(text: &str) -> usize {
    let sign = usize::from(text.starts_with(['+', '-']));
    sign + digits(&text[sign..])
}

/// The length of what may be a number at the front of `text`, with its fraction and exponent.
pub(super) fn decimal_length(text: &str) -> usize {
    let mut end = signed_digits(text);
    if let Some(fraction) = text[end..].strip_prefix('.') {
        end += 1 + digits(fraction);
    }
    if let Some(exponent) = text[end..].strip_prefix(['e', 'E']) {
        let exponent = &exponent[..signed_digits(exponent)];
        if exponent.ends_with(|letter: char| letter.is_ascii_digit()) {
            end += 1 + exponent.len();
        }
    }
    end
}

pub(super) fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

fn leading_integer(text: &str) -> Option<f64> {
    finite(&text[..signed_digits(text)])
}

pub(super) fn leading_decimal(text: &str) -> Option<f64> {
    finite(&text[..decimal_length(text)])
}
