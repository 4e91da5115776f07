//! Applies a deck's allowances to the findings of a check.

use storydeck_engine::Deck;
use storydeck_engine::internal::model::Allowance;
use storydeck_engine::internal::{nearest, tables};

use crate::{Finding, Level};

/// Only a check loads a deck with a wrong name, so allowing one would pass a deck that no game can play.
const NEVER_ALLOWED: &str = "unknown-name";

/// Marks the findings that the deck allows, and adds a note for each allowance that matches none.
pub(crate) fn allow(deck: &Deck, findings: &mut Vec<Finding>) {
    let mut notes = Vec::new();
    for allowance in &tables(deck).allowances {
        let mut is_used = false;
        for finding in findings.iter_mut().filter(|finding| covers(deck, allowance, finding)) {
            finding.allowed.get_or_insert_with(|| allowance.reason.clone());
            is_used = true;
        }
        if !is_used {
            notes.push(unused(allowance, findings));
        }
    }
    findings.extend(notes);
}

fn names(finding: &Finding) -> impl Iterator<Item = &str> {
    [finding.code].into_iter().chain(finding.cause)
}

fn is_of_its_kind(allowance: &Allowance, finding: &Finding) -> bool {
    names(finding).any(|name| *name == *allowance.finding.text)
}

fn covers(deck: &Deck, allowance: &Allowance, finding: &Finding) -> bool {
    // A finding about a quality can also be allowed for the card that its message names.
    let first = finding.consequences.first().filter(|_| finding.code == "unreachable");
    let subjects = [finding.subject.clone()].into_iter().chain(first.map(|it| it.name(deck)));
    let is_about = |wanted: &str| match wanted.strip_suffix('*') {
        Some(start) => subjects.clone().any(|subject| subject.starts_with(start)),
        None => subjects.clone().any(|subject| subject == wanted),
    };
    names(finding).all(|name| name != NEVER_ALLOWED)
        && is_of_its_kind(allowance, finding)
        && allowance.subject.as_ref().is_none_or(|subject| is_about(&subject.text))
}

fn unused(allowance: &Allowance, findings: &[Finding]) -> Finding {
    let kind = &*allowance.finding.text;
    let open = || findings.iter().filter(|finding| finding.allowed.is_none());
    let mut alike = open().filter(|finding| is_of_its_kind(allowance, finding)).peekable();
    let guess = match (&allowance.subject, alike.peek()) {
        (Some(subject), Some(_)) => nearest(&subject.text, alike.map(|it| &*it.subject)),
        _ => nearest(kind, open().flat_map(names)),
    };
    let next_step = match guess {
        _ if kind == NEVER_ALLOWED => "mend the name instead: a wrong one cannot be allowed".into(),
        Some(guess) => format!("did you mean `{guess}`?"),
        None => "remove it if the finding has been mended".into(),
    };
    let (subject, about, span) = match &allowance.subject {
        Some(it) => (format!("{kind} {}", it.text), format!(" for `{}`", it.text), it.span),
        None => (kind.to_owned(), String::new(), allowance.finding.span),
    };
    let message = format!("the allowance of `{kind}`{about} allows nothing");
    Finding {
        span: Some(span),
        next_step,
        ..Finding::new("unused-allowance", Level::Note, subject, message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(allowances: &str) -> Vec<Finding> {
        let yaml = format!("{{cards: [{{id: a}}], allow: [{allowances}]}}");
        let finding = |code, subject| Finding::new(code, Level::Error, subject, "");
        let mut findings = vec![
            Finding { cause: Some("never-written"), ..finding("unreachable", "act2.gate") },
            finding("unreachable", "act2.moat"),
            finding("dead-end", "cellar"),
            finding("unknown-name", "coim"),
        ];
        allow(storydeck_formats::from_yaml("deck.yaml", &yaml).unwrap().deck(), &mut findings);
        findings
    }

    fn reasons(allowances: &str) -> String {
        let findings = allowed(allowances);
        findings.iter().map(|finding| finding.allowed.as_deref().unwrap_or("-")).collect()
    }

    #[test]
    fn an_allowance_matches_a_code_or_a_cause() {
        assert_eq!(reasons("{finding: unreachable, reason: A}"), "AA--");
        assert_eq!(reasons("{finding: never-written, reason: A}"), "A---");
    }

    #[test]
    fn a_subject_is_matched_whole_unless_it_ends_in_a_star() {
        assert_eq!(reasons("{finding: unreachable, for: [act2.moat], reason: A}"), "-A--");
        assert_eq!(reasons("{finding: unreachable, for: act2.*, reason: A}"), "AA--");
        assert_eq!(reasons("{finding: unreachable, for: act2, reason: A}"), "-----");
    }

    #[test]
    fn the_first_of_two_allowances_gives_the_reason_and_both_are_used() {
        let both = "{finding: dead-end, for: cellar, reason: A}, {finding: dead-end, reason: B}";
        assert_eq!(reasons(both), "--A-");
    }

    #[test]
    fn a_wrong_name_is_never_allowed() {
        let findings = allowed("{finding: unknown-name, reason: A}");
        assert_eq!(findings[3].allowed, None);
        assert!(findings[4].next_step.contains("cannot be allowed"));
    }

    #[test]
    fn each_subject_that_matches_nothing_gets_a_note_with_a_hint() {
        let findings = allowed("{finding: unreachable, for: [act2.gate, act2.mote], reason: A}");
        let [note] = &findings[4..] else { panic!("{findings:?}") };
        assert_eq!((note.code, note.level), ("unused-allowance", Level::Note));
        assert_eq!(note.subject, "unreachable act2.mote");
        assert_eq!(note.next_step, "did you mean `act2.moat`?");
        let misspelt = allowed("{finding: dead_end, reason: A}");
        assert_eq!(misspelt[4].next_step, "did you mean `dead-end`?");
    }
}
