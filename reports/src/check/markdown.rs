//! Markdown, for a job's summary or a comment on a change.

use std::io::{self, Write};

use storydeck_formats::internal::printable;

use super::sheet::{Entry, REPLAY, Sheet};
use super::words::standing;
use crate::figures::{count, whole};

/// The most findings spelt out, since a service limits the size of a comment.
const MOST: usize = 50;

pub(super) fn write(sheet: &Sheet<'_>, to: &mut impl Write) -> io::Result<()> {
    writeln!(to, "## storydeck check of {}\n\n**{}**", code(sheet.deck), sheet.closing)?;
    if !sheet.tallies.is_empty() {
        writeln!(to, "\n| | reached | unreachable | unknown |\n|---|--:|--:|--:|")?;
    }
    for tally in &sheet.tallies {
        writeln!(to, "| {}s | {} |", tally.kind, tally.counts.map(whole).join(" | "))?;
    }
    for note in sheet.reach.iter().chain(&sheet.stale) {
        writeln!(to, "\n{}", prose(note))?;
    }

    let shown = |entry: &&Entry| sheet.is_verbose || entry.status.excuse().is_none();
    let entries: Vec<_> = sheet.entries.iter().filter(shown).collect();
    let most = if sheet.is_verbose { usize::MAX } else { MOST };
    if !entries.is_empty() {
        writeln!(to, "\n### Findings\n")?;
    }
    for entry in entries.iter().take(most) {
        finding(entry, to)?;
    }
    if let more @ 1.. = entries.len().saturating_sub(most) {
        writeln!(to, "\n… and {}.", count(more as u64, "more finding"))?;
    }

    if !sheet.expectations.is_empty() {
        writeln!(to, "\n### Expectations\n")?;
    }
    for it in sheet.expectations {
        writeln!(to, "- **{}**: {}", standing(it.standing), prose(&it.name))?;
        if !it.evidence.is_empty() {
            writeln!(to, "  - evidence: {}", prose(&it.evidence))?;
        }
    }
    Ok(())
}

/// A label begins every line, so that no writer's text can begin a block.
fn finding(entry: &Entry, to: &mut impl Write) -> io::Result<()> {
    let place = code(&format!("{}:{}", entry.place.portable(), entry.place.within()));
    let (level, name) = (entry.level.name(), code(&entry.name));
    writeln!(to, "- **{level}** {name} at {place}: {}", prose(&entry.message))?;
    if let Some(excuse) = entry.status.excuse() {
        return writeln!(to, "  - {}", prose(&excuse));
    }
    for (label, text) in &entry.details {
        writeln!(to, "  - {label}: {}", if *label == REPLAY { code(text) } else { prose(text) })?;
    }
    Ok(())
}

/// Fenced by more backticks than it holds in a row.
pub(crate) fn code(text: &str) -> String {
    // Nothing can be escaped here, and in a log `##[` would be an order.
    let text = printable(text).replace("##[", "## [");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// Names in backticks stay code, and all else is escaped. If an id has a backtick of its own, so
/// that they do not pair off, everything is.
pub(crate) fn prose(text: &str) -> String {
    let text = printable(text);
    let parts: Vec<_> = text.split('`').collect();
    if parts.len() % 2 == 0 || text.contains("``") {
        return escaped(&text);
    }
    let part = |(at, part): (usize, &&str)| if at % 2 == 0 { escaped(part) } else { code(part) };
    parts.iter().enumerate().map(part).collect()
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        if r"\`*_[]<>|~&$".contains(c) {
            safe.push('\\');
        }
        safe.push(c);
    }
    // No escape stops a mention or a bare address, but a space of no width does.
    safe.replace('@', "@&#8203;").replace("://", ":&#8203;//").replace("www.", "www&#8203;.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_code_and_markup_stays_text() {
        assert_eq!(
            prose("`a_b` is <b>*so*</b>\n# [x](y)"),
            r"`a_b` is \<b\>\*so\*\</b\> # \[x\](y)"
        );
    }

    #[test]
    fn a_backtick_in_an_id_opens_nothing() {
        assert_eq!(prose("`a`<i>` b"), r"\`a\`\<i\>\` b");
        assert_eq!(prose("`a`<i>`b`"), r"`a`\<i\>`b`");
        assert_eq!(code("a``b`"), "``` a``b` ```");
    }

    #[test]
    fn nobody_is_mentioned_and_nothing_is_linked() {
        assert_eq!(prose("@all http://a"), "@&#8203;all http:&#8203;//a");
    }
}
