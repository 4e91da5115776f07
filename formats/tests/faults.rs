//! Each mistake in a deck gives one error, at the mistake, with its fix.

use storydeck_engine::Severity;
use storydeck_formats::{LoadError, from_json, from_yaml};

/// Checks for exactly one fault, which marks `marked` and says `said` in its message or hint.
#[track_caller]
fn check_error(text: &str, error: &LoadError, code: &str, marked: &str, said: &str) {
    let [fault] = error.diagnostics() else { panic!("not one fault:\n{error}") };
    let found = &text[fault.span.start as usize..fault.span.end as usize];
    assert_eq!((fault.code, found), (code, marked), "\n{error}");
    assert!(fault.message.contains(said) || fault.hint.contains(said), "\n{error}");
}

#[track_caller]
fn deck(text: &str, code: &str, marked: &str, said: &str) {
    check_error(text, &from_yaml("deck.yaml", text).unwrap_err(), code, marked, said);
}

#[track_caller]
fn card(lines: &str, code: &str, marked: &str, said: &str) {
    let lines = lines.replace('\n', "\n    ");
    let text = format!(
        "qualities: {{coin: 0}}\nendings: [{{id: e, when: coin > 9}}]\ncards:\n  - id: a\n    {lines}\n"
    );
    deck(&text, code, marked, said);
}

/// The quality is used as well, to show that its fault does not spread.
#[track_caller]
fn quality(description: &str, code: &str, marked: &str, said: &str) {
    let text = format!("qualities:\n  q: {description}\ncards: [{{id: a, text: '{{q}}'}}]");
    deck(&text, code, marked, said);
}

#[track_caller]
fn pile(description: &str, code: &str, marked: &str, said: &str) {
    deck(&format!("piles:\n  p: {description}\ncards: [{{id: a, pile: p}}]"), code, marked, said);
}

#[track_caller]
fn json(text: &str, marked: &str, said: &str) {
    check_error(text, &from_json("deck.json", text).unwrap_err(), "syntax", marked, said);
}

#[test]
fn an_unknown_key_suggests_what_was_meant() {
    card("stiky: true", "unknown-key", "stiky", "`sticky`");
    card("requires: coin > 1", "unknown-key", "requires", "`when`");
    card("effects: coin += 1", "unknown-key", "effects", "`do`");
    card("goto: a", "unknown-key", "goto", "`next`");
    card("hand: 3", "unknown-key", "hand", "belongs to a pile");
    card("portrait: mara.png", "unknown-key", "portrait", "under `data`");
    card("choices: [{id: c, title: Go}]", "unknown-key", "title", "`label`");
    deck("cards: [{id:a}]", "unknown-key", "id:a", "`id: a`");
}

#[test]
fn what_stands_under_a_misspelt_key_is_still_declared() {
    deck("qualites: {q: 1}\ncards: [{id: a, when: q}]", "unknown-key", "qualites", "`qualities`");
    deck("cards: [{name: a}, {id: b, next: a}]", "unknown-key", "name", "`id`");
    deck("storylets: [{id: a}]", "unknown-key", "storylets", "`cards`");
}

#[test]
fn a_start_that_could_be_two_things_is_refused() {
    quality("yes", "ambiguous", "yes", "write `true` for a flag");
    quality("{start: Off}", "ambiguous", "Off", "write `false` for a flag");
    quality("1,5", "ambiguous", "1,5", "`1.5`");
    quality("1,000", "ambiguous", "1,000", "`1000` or `1.000`");
    quality("50%", "ambiguous", "50%", "\"50%\"");
    quality("{start: 1,5}", "syntax", "1,5", "`1.5`");
}

#[test]
fn a_quality_must_make_sense() {
    quality("{start: 11, max: 10}", "bad-value", "11", "above `max`");
    quality("{start: 1, min: 5, max: 2}", "bad-value", "5", "swap");
    quality("{min: 0.5, max: 1.5}", "bad-value", "0.5", "`decimal: true`");
    quality("{start: 0.5, decimal: false}", "bad-value", "0.5", "whole number");
    quality("{start: many, min: 0.5}", "bad-value", "many", "takes a number");
    quality("{levels: {high: 5, low: 1, top: 9}}", "bad-value", "1", "lowest up");
    quality("{values: []}", "bad-value", "[]", "empty");
    quality("{values: [x, y, x]}", "duplicate-key", "x", "twice");
    quality("[x, y]", "wrong-shape", "[x, y]", "values");
    quality("\n    values: x, y", "wrong-shape", "x, y", "[x, y]");
    quality("{is: 1 +}", "syntax", "", "");
    deck("qualities: {Not: 1}\ncards: [{id: a}]", "reserved-name", "Not", "something else");
    deck("qualities: {turn: 1}\ncards: [{id: a}]", "reserved-name", "turn", "itself");
}

#[test]
fn numbers_must_be_finite_and_in_range() {
    quality(".inf", "bad-value", ".inf", "finite");
    quality("{max: 1e999}", "bad-value", "1e999", "finite");
    card("weight: .nan", "bad-value", ".nan", "finite");
    card("data: [-.inf]", "bad-value", "-.inf", "finite");
    card("cooldown: -1", "bad-value", "-1", "0 or more");
    card("cooldown: 1e12", "bad-value", "1e12", "the most is");
    card("plays: 1.5", "bad-value", "1.5", "whole number");
    card("check: {test: coin, broad: 0}", "bad-value", "0", "above 0");
    pile("{hand: 0}", "bad-value", "0", "`all`");
}

#[test]
fn keys_that_do_not_go_together_are_refused() {
    card("sticky: true\nplays: 2", "conflict", "plays", "`sticky`");
    card("next: a\nend: e", "conflict", "end", "`next`");
    card("choices: [{id: c}]\noutcomes: [{}]", "conflict", "outcomes", "`choices`");
    card("check: {test: coin, broad: 1, narrow: 1}", "conflict", "narrow", "`broad`");
    card("check: {test: coin, broad: 1, step: 5}", "conflict", "step", "`narrow`");
    quality("{is: 1, start: 2}", "conflict", "start", "`is`");
    quality("{values: [x], max: 2}", "conflict", "max", "`values`");
    pile("{refill: 1}", "conflict", "refill", "`keep: true`");
    pile("{auto: true, keep: true}", "conflict", "keep", "`auto`");
    from_yaml("deck.yaml", "cards: [{id: a, sticky: false, plays: 2}]").unwrap();
}

#[test]
fn a_missing_part_is_named() {
    card("choices: [{label: Go}]", "missing-key", "{label: Go}", "an `id`");
    card("check: {test: coin}", "missing-key", "{test: coin}", "`broad` or `narrow`");
    card("do: [{if: coin}]", "missing-key", "{if: coin}", "`do`");
    deck("cards: [{id: a, sticky}]", "wrong-shape", "sticky", "no value");
    deck("cards: []", "no-cards", "cards", "at least one");
    deck("# Nothing yet.\n", "no-cards", "", "at least one");
}

#[test]
fn a_value_of_the_wrong_shape_shows_the_right_one() {
    card("do: {coin: 5}", "wrong-shape", "{coin: 5}", "`coin += 5`");
    card("tags: x, y", "wrong-shape", "x, y", "`tags: [x, y]`");
    card("urgent: very", "bad-value", "very", "true or false");
    pile("{salience: [priorty]}", "bad-value", "priorty", "`priority`");
    deck("cards:\n  id: a\n", "wrong-shape", "id: a", "dash");
    deck("- id: a\n", "wrong-shape", "- id: a", "`cards:`");
    deck("qualities: [q]\ncards: [{id: a, when: q}]", "wrong-shape", "[q]", "coin: 5");
    deck("endings: [e]\ncards: [{id: a, end: e}]", "wrong-shape", "e", "id: rich");
    deck("piles: {none: {}}\ncards: [{id: a}]", "reserved-name", "none", "never dealt");
}

#[test]
fn a_key_given_twice_names_both_places() {
    card("text: One\nText: Two", "duplicate-key", "Text", "twice");
    card("data: {k: 1, k: 2}", "duplicate-key", "k", "twice");
    deck("qualities: {q: 1, q: 2}\ncards: [{id: a}]", "duplicate-key", "q", "twice");
    let error = from_yaml("deck.yaml", "cards: [{id: a, next: b}]\ncards: [{id: b}]").unwrap_err();
    let [fault] = error.diagnostics() else { panic!("{error}") };
    let line = |span| error.sources().locate(span).unwrap().line;
    assert_eq!((line(fault.span), line(fault.related.as_ref().unwrap().0)), (2, 1));
}

#[test]
fn what_is_not_read_yet_is_refused() {
    deck("format: 2\nnew_thing: 1\n", "unsupported", "2", "format 1");
    deck("chapters: [one]\n", "wrong-shape", "one", "beats");
}

#[test]
fn text_that_yaml_misreads_is_shown_in_quotes() {
    card("text: {coin}", "wrong-shape", "{coin}", "\"{coin}\"");
    card("text: {coin} left", "syntax", "{coin} left", "\"{coin} left\"");
    card("text: She said: go", "syntax", "She said: go", "\"She said: go\"");
    card("text: \"Go,\" she said.", "syntax", "\"Go,\" she said.", "'\"Go,\" she said.'");
    card("text: *sigh* Fine.", "syntax", "*", "in quotes");
    card("text: \"a \\{ b\"", "syntax", "\"", "single quotes");
    card("when: !coin\ntext: Hi!", "syntax", "!", "`not`");
    card("when: ! coin", "syntax", "!", "`not`");
}

#[test]
fn a_value_cut_by_the_brackets_around_it_is_shown_in_quotes() {
    card("do: [coin = random(1, 6), coin += 1]", "syntax", "coin = random(1, 6)", "\"coin = r");
    card("choices: [{id: c, do: coin = min(1, 2, 3)}]", "syntax", "coin = min(1, 2, 3)", "quotes");
    card("choices: [{label: Yes, please, id: c}]", "syntax", "Yes, please", "\"Yes, please\"");
    card(
        "choices: [{when: coin in [1, 2], id: c}]",
        "syntax",
        "coin in [1, 2]",
        "\"coin in [1, 2]\"",
    );
    card("choices: [{id: c, label: Pay {coin}}]", "syntax", "Pay {coin}", "\"Pay {coin}\"");
}

#[test]
fn a_hash_that_starts_a_comment_is_pointed_out() {
    card("tags: [#night]\ntext: Hi", "syntax", "#", "without it");
    card("tags: [day, #night]\ntext: Hi", "syntax", "#", "without it");
    card("tags: #night", "comment", "#night", "without it");
    let loaded =
        from_yaml("deck.yaml", "cards:\n- id: a\n  text: Room #4\n  title: Hi # sic").unwrap();
    let [warning] = loaded.warnings() else { panic!("{:?}", loaded.warnings()) };
    assert_eq!((warning.code, warning.severity), ("comment", Severity::Warning));
}

#[test]
fn broken_layout_is_explained() {
    deck("cards:\n\t- id: a\n", "syntax", "\t", "tabs");
    deck("cards:\n  - id: a\n\ttext: Hi\n", "syntax", "\t", "tabs");
    deck("cards:\n  - id: a\n   text: Hi\n", "syntax", "text: Hi", "line up");
    deck("cards:\n  - {id: a, text: Hi\n  - {id: b}\n", "syntax", "{", "never closed");
    deck("cards:\n<<<<<<< HEAD\n- id: a\n=======\n", "syntax", "<<<<<<<", "merge conflict");
    deck("```yaml\ncards:\n- id: a\n```\n", "syntax", "```", "code fence");
    card("sticky true\ntext: Hi", "syntax", "sticky true", "no key");
    card("text:Hi\nsticky: true", "syntax", ":", "space");
    card("text: \"Hi\nsticky: true", "syntax", "\"", "never closed");
}

#[test]
fn broken_json_is_explained() {
    json(r#"{"cards": [{"id": "a" "text": "b"}]}"#, "", "comma is missing");
    json(r#"{"cards": [{"id": "a"}}"#, "}", "`]` is missing");
    json(r#"{"cards": ["#, "[", "never closed");
    json(r#"{"cards": [{"sticky": True}]}"#, "True", "small letters");
    json(r#"{"cards": [{"weight": NaN}]}"#, "NaN", "finite");
    json(r#"{“cards”: []}"#, "“", "straight double quotes");
    json("{\"title\": \"a,\n\"cards\": []}", "\"a,\n\"", "not closed");
    json("{} {}", "{", "after the end");
}

#[test]
fn an_anchor_s_fault_is_reported_once() {
    deck("cards:\n- &a {id: a, stiky: true}\n- {<<: *a, id: b}", "unknown-key", "stiky", "");
    deck("cards:\n- &a {id: a, choices: [*a]}", "syntax", "*a", "`next`");
}

#[test]
fn all_errors_come_at_once_in_file_order() {
    let text = "cards:\n- {id: a, stiky: true}\n- {id: b, when: 1 +}\nqualities: {q: yes}";
    let error = from_yaml("deck.yaml", text).unwrap_err();
    let codes: Vec<_> = error.diagnostics().iter().map(|fault| fault.code).collect();
    assert_eq!(codes, ["unknown-key", "syntax", "ambiguous"]);
}

#[test]
fn a_line_that_breaks_the_layout_is_the_one_that_is_marked() {
    deck("qualities:\n  coin = 5\n  met: false\n", "syntax", "coin = 5", "`key: value`");
    deck("title: A\nqualities\n  coin: 5\n", "syntax", "qualities", "a `:` after it");
    deck("// Mine\ntitle: A\n", "syntax", "// Mine", "with `#`");
    deck("cards:\n  - bake\n    title: Bake\n", "syntax", "- bake", "`- id: bake`");
    deck("cards:\n  - id: a\n  id: b\n", "syntax", "id: b", "put `- ` before it");
    deck("cards:\n  - id: a\n  – id: b\n", "syntax", "–", "a plain `-`");
    deck("cards:\n  - id: a\n  * id: b\n", "syntax", "*", "a plain `-`");
    card("- title: Bake", "syntax", "- title: Bake", "take out its dash");
    card("text: Hi\n  - id: feed", "syntax", "- id: feed", "`choices:`");
    card("text:\n  Hello\n  she says: go", "syntax", "she says: go", "in quotes");
}

#[test]
fn a_line_that_is_indented_too_little_is_shown_beside_the_one_that_follows_it() {
    let text = "cards:\n  - id: a\ntitle: Bake\n    text: Hi\n";
    let error = from_yaml("deck.yaml", text).unwrap_err();
    let (span, _) = error.diagnostics()[0].related.as_ref().unwrap();
    assert_eq!(&text[span.start as usize..span.end as usize], "title: Bake");
}

#[test]
fn a_key_that_a_beginner_guesses_leads_to_the_right_form() {
    card("name: Bake", "unknown-key", "name", "`title`");
    card("once: true", "unknown-key", "once", "played once");
    card("coin: +3", "unknown-key", "coin", "`do: coin += 1`");
    card("label: Go", "unknown-key", "label", "under `choices`");
    card("bad: true", "unknown-key", "bad", "an ending");
    card("when: {coin} > 1", "syntax", "{coin} > 1", "`coin >= 3`");
    card("when: coin: 1", "syntax", "coin: 1", "`coin >= 3`");
    card("when: {coin: 1}", "wrong-shape", "{coin: 1}", "`coin >= 3`");
    deck("cards:\n  - bake:\n      text: Hi\n", "unknown-key", "bake", "`id: bake`");
    deck("each_turn:\n  - id: a\n    text: Hi\n", "wrong-shape", "id", "`cards:`");
    quality("{values: x, y}", "syntax", "x, y", "`values: [x, y]`");
}
