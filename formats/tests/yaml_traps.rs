//! What YAML would misread either works as it was meant, or gets a message that shows the fix.

use storydeck_engine::{Diagnostic, Playthrough, Severity, Value};
use storydeck_formats::from_yaml;

/// The value of `quality` once the card `card` has been played.
#[track_caller]
fn after(text: &str, card: &str, quality: &str) -> Value {
    let loaded = from_yaml("deck.yaml", text).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(loaded.warnings(), []);
    let mut game = Playthrough::new(loaded.deck(), 0).unwrap();
    game.deal("main").unwrap();
    game.play(card).unwrap();
    game.get(quality).unwrap()
}

/// Checks for one fault, which marks `marked` and has `fix` in its hint.
#[track_caller]
fn told(text: &str, severity: Severity, marked: &str, fix: &str) {
    let faults: Vec<Diagnostic> = match from_yaml("deck.yaml", text) {
        Ok(loaded) => loaded.warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    };
    let [fault] = &faults[..] else { panic!("not one fault in {text}: {faults:#?}") };
    let found = &text[fault.span.start as usize..fault.span.end as usize];
    assert_eq!((fault.severity, found), (severity, marked), "{fault:#?}");
    assert!(fault.hint.contains(fix), "{fault:#?}");
}

fn card(lines: &str) -> String {
    let lines = lines.replace('\n', "\n    ");
    format!("qualities: {{coin: 1, met: false}}\ncards:\n  - id: a\n    {lines}\n")
}

#[track_caller]
fn refused(lines: &str, marked: &str, fix: &str) {
    told(&card(lines), Severity::Error, marked, fix);
}

#[track_caller]
fn warned(lines: &str, marked: &str, fix: &str) {
    told(&card(lines), Severity::Warning, marked, fix);
}

#[test]
fn a_place_may_be_named_no() {
    for word in ["no", "NO", "yes", "on", "off", "y", "n", "null", "nan"] {
        let text = format!(
            "qualities: {{place: {{values: [se, {word}]}}}}
cards:
  - id: sail
    when: place != {word}
    do: place = {word}"
        );
        assert_eq!(after(&text, "sail", "place"), word.into());
    }
}

#[test]
fn an_id_keeps_its_zeros_and_its_digits() {
    for id in ["007", "7", "1.10", "1e3", "0x1F", "12:30", "2024-01-01", "1_000", "no", "true"] {
        let text = format!(
            "qualities: {{seen: 0}}
cards:
  - id: a
    next: {id}
  - id: {id}
    do: seen = played(\"{id}\")"
        );
        assert_eq!(after(&text, "a", "seen"), 1.into(), "{id}");
    }
    let both = "qualities: {seen: 0}
cards: [{id: 7, next: 007}, {id: 007, do: seen = 10 * played(007) + played(7)}]";
    assert_eq!(after(both, "7", "seen"), 11.into());
}

#[test]
fn a_start_that_would_lose_its_zeros_is_refused() {
    told("qualities: {agent: 007}\ncards: [{id: a}]", Severity::Error, "007", "\"007\"");
    assert_eq!(after("qualities: {agent: '007'}\ncards: [{id: a}]", "a", "agent"), "007".into());
}

#[test]
fn yes_and_no_in_an_expression_show_true_and_false() {
    refused("do: met = yes", "yes", "`true`");
    refused("when: no", "no", "`false`");
}

#[test]
fn a_word_that_means_nothing_to_yaml_is_shown_in_quotes() {
    told("cards: [{id: null}]", Severity::Error, "null", "`id: \"null\"`");
    told("cards: [{id: ~}]", Severity::Error, "~", "`id: \"~\"`");
    warned("title: Null", "Null", "\"Null\"");
    assert_eq!(after(&card("title: null"), "a", "coin"), 1.into());
}

#[test]
fn a_repeated_key_is_refused_at_any_depth() {
    refused("when: met\nwhen: coin > 1", "when", "join");
    refused("choices:\n  - id: x\n    id: y", "id", "`- `");
}

#[test]
fn a_tab_works_between_words_and_is_refused_as_indentation() {
    assert_eq!(after(&card("do:\tcoin\t+= 1\t# more"), "a", "coin"), 2.into());
    refused("do:\n\t- coin += 1", "\t", "spaces");
}

#[test]
fn text_that_begins_with_a_brace_is_shown_in_quotes() {
    refused("text: {coin}", "{coin}", "\"{coin}\"");
    refused("text: {one of: a | b}", "{one of: a | b}", "\"{one of: a | b}\"");
    refused("text: {if met: Hi}, you", "{if met: Hi}, you", "\"{if met: Hi}, you\"");
    refused("title: [Draft]", "[Draft]", "\"[Draft]\"");
    refused("text: She asks:", "She asks:", "\"She asks:\"");
}

#[test]
fn a_first_word_that_yaml_takes_for_an_anchor_is_pointed_out() {
    warned("text: &c. and so on", "&c.", "\"&c. and so on\"");
    warned("text: &ldquo;Go on", "&ldquo;Go", "\"&ldquo;Go on\"");
    assert_eq!(after(&card("text: &line Hello\ntitle: *line"), "a", "coin"), 1.into());
}

#[test]
fn a_dash_that_begins_no_item_is_refused() {
    refused("when:\n  - coin\n    - met", "-", "line it up");
    refused("tags:\n  - day\n   - night", "-", "line it up");
    refused("tags:\n  -day\n  -night", "-", "add the space");
    refused("do:\n  -coin += 1", "-", "add the space");
    assert_eq!(after(&card("do:\n  - coin = 5 -\n    2"), "a", "coin"), 3.into());
    assert_eq!(after(&card("do: coin = 5\n  - 2"), "a", "coin"), 3.into());
}

#[test]
fn a_key_that_is_indented_into_a_block_of_text_is_pointed_out() {
    warned("text: |\n  It rains.\n  sticky: true", "sticky: true", "line `sticky` up");
    assert_eq!(after(&card("text: >\n  At the far\n  end: a door."), "a", "coin"), 1.into());
}

#[test]
fn a_spreadsheet_has_none_of_these_traps() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deck.csv");
    std::fs::write(&path, "id,when,do\nnull,-debt < 3,debt += 1\n").unwrap();
    let loaded = storydeck_formats::load(&path).unwrap();
    assert_eq!(loaded.deck().card("null").unwrap().name(), "null");
}

#[test]
fn a_key_that_is_not_indented_under_its_quality_is_pointed_out() {
    let text = "qualities:\n  coin:\n  start: 5\ncards: [{id: a}]";
    told(text, Severity::Warning, "start", "under `coin`");
    assert_eq!(after(&text.replace("coin:", "coin: 0"), "a", "start"), 5.into());
}
