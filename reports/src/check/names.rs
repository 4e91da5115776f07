//! The stable names of findings, and where the manual explains each.

/// The page of the manual that has a section for each name.
pub(super) const MANUAL: &str = "docs/findings.md";

/// Each `code` or `code/cause`, with what it means.
pub(super) const NAMES: &[(&str, &str)] = &[
    ("unreachable", "No run can reach a card, choice, ending, objective, chapter or beat."),
    ("unreachable/unknown-name", "A name that is not declared puts content out of reach."),
    ("unreachable/contradiction", "Content waits for a condition that can never hold."),
    ("unreachable/never-written", "Content waits for a quality that nothing writes."),
    ("unreachable/out-of-reach", "A threshold is beyond what can be earned."),
    ("unreachable/never-together", "Tests that can each hold never hold at once."),
    ("unreachable/outranked", "A card is outranked whenever it could be dealt."),
    ("unreachable/undealt-tag", "Content has only tags that nothing deals."),
    ("unreachable/orphan", "Nothing leads to a card."),
    ("unreachable/circular", "Cards wait for each other."),
    ("unreachable/never-returns", "No run comes back from the card of a `play` beat."),
    ("unreachable/no-way", "A search of every way to some content found none."),
    ("dead-end", "A run stops before any ending, with nothing to pick."),
    ("dead-end/nothing-open", "A card is played, and none of its choices is open."),
    ("dead-end/locked-hand", "The hand holds only locked cards."),
    ("dead-end/no-cards", "There is no card to deal."),
    (
        "dead-end/unmet-objective",
        "The chapters wait at an objective, and no card is left to advance it.",
    ),
    ("dead-end/no-way-out", "A location has no way out."),
    ("dead-end/empty-roll", "A loot roll has nothing to draw."),
    ("dead-end/endless-lesson", "A run comes to a lesson that cannot be completed."),
    ("soft-lock", "Play goes on, but no ending can be reached any more."),
    ("run-error", "A run stops on an error, such as a division by zero."),
    ("unknown-name", "A name is used that is not declared."),
    ("expectation-failed", "An expectation does not hold."),
    ("unknown", "Content was neither reached nor proved to be out of reach."),
    ("drought", "A run stops after an unlucky wait, although a card could still have come."),
    ("unfinished", "Runs are cut off where an ending was neither found nor ruled out."),
    ("assumed-objective", "Nothing in the deck advances an objective."),
    ("never-written", "A quality is read, but nothing writes it."),
    ("never-read", "A quality is written, but nothing reads it."),
    ("always-true", "A condition always holds."),
    ("contradiction", "A condition can never hold."),
    ("undealt-tag", "Nothing deals a tag."),
    ("expectation-undecided", "The most runs allowed could not tell whether an expectation holds."),
    ("lost-objective", "A run can come to where an objective can no longer be met."),
    ("runs-out", "A deck with no endings runs out of cards."),
    ("endless", "A deck with no endings plays on for ever."),
    ("unused-allowance", "The deck allows a finding that does not occur."),
    ("bad-value", "A value is read, but cannot do what it seems to."),
    ("comment", "A `#` began a comment where it may have been meant as text."),
    ("duplicate", "Two passages of a Twine story have one title."),
    ("emoji", "A line of dialogue holds an emoji."),
    ("empty-roll", "A loot roll has no outcome with a weight above 0."),
    ("encoding", "A file is not in UTF-8."),
    ("endless-lesson", "A lesson waits for input, and lists no action."),
    ("flag-as-number", "A flag is written as if it were a number."),
    ("fraction-lost", "A fraction is written to a whole number."),
    ("hyphen", "A hyphen in an imported story may not be read as it was meant."),
    ("left-out", "A card leaves out an entity whose field seems misspelt."),
    ("library-build", "A Twine story is read as the build of TinyQBN in it plays."),
    ("library-quirk", "TinyQBN does not do what its writer would expect."),
    ("lone-number", "A number stands alone after `or`."),
    ("misspelt-knob", "A quality starts as text that is spelt like a knob."),
    ("no-effect", "Something that is written does nothing."),
    ("no-picture", "A node has no picture to lay its spots and zones on."),
    ("not-understood", "A script in an imported story was not understood."),
    ("odds-out-of-range", "A `chance` is not between 0 and 1."),
    ("off-picture", "A point or a rectangle lies outside its picture."),
    ("option-count", "A choice beat has one option, or more than three."),
    ("quoted-quality", "A quality's name in quotes is compared as text."),
    ("remembered-late", "A lesson's flag is tested before a game has set it."),
    ("repeated-choice", "Two choice beats share an id, and so one pick."),
    ("syntax", "Part of a Twine story is passed over."),
    ("unknown-speaker", "A line's speaker is not declared, and is spelt like one that is."),
    ("unused-knob", "Nothing uses a knob."),
    ("odd-row", "A row of a spreadsheet may not be read as it was meant."),
    ("unknown-column", "A column of a spreadsheet is not read as a key."),
    ("unread-sheet", "A sheet that may be part of the deck is not read."),
];

/// `code`, or `code/cause`.
pub(super) fn full(code: &str, cause: Option<&str>) -> String {
    cause.map_or(code.into(), |cause| format!("{code}/{cause}"))
}

/// The row for a name, or else the row for its code.
fn row(name: &str) -> Option<&'static (&'static str, &'static str)> {
    let find = |name: &str| NAMES.iter().find(|row| row.0 == name);
    find(name).or_else(|| find(name.split_once('/')?.0))
}

pub(super) fn meaning(name: &str) -> Option<&'static str> {
    row(name).map(|row| row.1)
}

/// The manual's section on a name.
pub(super) fn page(name: &str) -> Option<String> {
    row(name).map(|row| format!("{MANUAL}#{}", row.0.replace('/', "-")))
}

/// FNV-1a. The standard library's hash may change between releases, and this one must not.
pub(super) fn hash(parts: &[&str]) -> u64 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0xff]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_a_section_for_every_name_and_no_other() {
        let path = format!("{}/../{MANUAL}", env!("CARGO_MANIFEST_DIR"));
        let manual = std::fs::read_to_string(path).unwrap();
        let headings = manual.lines().filter_map(|line| line.strip_prefix("### "));
        let sections: Vec<_> = headings.map(|heading| heading.replace(": ", "/")).collect();
        assert_eq!(sections, NAMES.iter().map(|row| row.0).collect::<Vec<_>>());
    }

    #[test]
    fn a_cause_with_no_section_leads_to_that_of_its_code() {
        assert_eq!(page("dead-end/no-cards").unwrap(), "docs/findings.md#dead-end-no-cards");
        assert_eq!(page("dead-end/other").unwrap(), "docs/findings.md#dead-end");
    }
}
