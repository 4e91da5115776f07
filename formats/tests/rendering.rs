//! How faults are placed and shown.

use storydeck_engine::Span;
use storydeck_formats::internal::printable;
use storydeck_formats::{from_json, from_yaml};

#[test]
fn a_fault_shows_its_place_source_hint_and_related_place() {
    let error = from_yaml("inn.yaml", "cards:\n- id: é\n  sticky: true\n  plays: 2\n").unwrap_err();
    let expected = "\
error[conflict]: `plays` does not go with `sticky`
 --> inn.yaml:4:3
  |
4 |   plays: 2
  |   ^^^^^
  |
  = help: a sticky card can be played any number of times; remove one of the two
note: `sticky` is given here
 --> inn.yaml:3:3
  |
3 |   sticky: true
  |   ------";
    assert_eq!(error.to_string(), expected);
    assert_eq!(format!("{error:?}"), expected);
    assert!(error.render(true).contains('\u{1b}'));
}

#[test]
fn lines_and_columns_count_characters_from_one() {
    let text = format!("cards:\r\n- {{id: {}, text: here}}\r\n", "é".repeat(300));
    let loaded = from_yaml("inn.yaml", &text).unwrap();
    let at = text.find("here").unwrap();
    let location = loaded.sources().locate(Span::new(0, at..at + 4)).unwrap();
    assert_eq!((location.line, location.column), (2, 316));
    assert_eq!(location.to_string(), "inn.yaml:2");
    assert_eq!(loaded.sources().locate(Span::new(1, 0..0)), None);
    assert_eq!(loaded.sources().locate(Span::new(0, 9999..9999)), None);
}

#[test]
fn a_huge_line_is_shown_briefly_with_its_true_column() {
    let long = "x".repeat(10_000_000);
    let text =
        format!(r#"{{"cards": [{{"id": "a", "text": "{long}", "stiky": 1, "{long}": 1}}]}}"#);
    let error = from_json("big.json", &text).unwrap_err();
    let column = text.find("\"stiky").unwrap() + 1;
    for shown in [error.render(false), error.render(true)] {
        assert!(shown.len() < 2000 && shown.contains(&format!("big.json:1:{column}\n")), "{shown}");
    }
    for at in (0..100_000).map(|step| step * 200) {
        assert_eq!(error.sources().locate(Span::new(0, at..at)).unwrap().column, at + 1);
    }
}

#[test]
fn only_the_first_hundred_faults_are_shown_and_errors_come_before_warnings() {
    let warnings = (0..120).map(|n| format!("- id: w{n}\n  text: Room #4\n"));
    let errors = (0..30).map(|n| format!("- {{id: e{n}, stiky: true}}\n"));
    let text = format!("cards:\n{}", warnings.chain(errors).collect::<String>());
    let error = from_yaml("deck.yaml", &text).unwrap_err();
    let shown = error.to_string();
    assert_eq!(error.diagnostics().len(), 150);
    assert_eq!((shown.matches("error[").count(), shown.matches("warning[").count()), (30, 70));
    assert!(shown.ends_with("and 50 more"));
}

#[test]
fn a_writer_s_text_never_reaches_the_terminal_as_a_command() {
    let text = "{\"cards\": [{\"id\": \"\u{1b}[2J\u{9b}\", \"\\u001b[31m\\n\u{202e}\": 1}]}";
    let shown = from_json("a\u{1b}]0;\n.json", text).unwrap_err().to_string();
    assert!(shown.lines().all(|line| printable(line) == line), "{shown:?}");
    assert!(shown.contains("a\u{fffd}]0; .json:1:"), "{shown:?}");
    assert_eq!(printable("a\tb\r\n\u{7}\u{2066}é"), "a b  \u{fffd}\u{fffd}é");
}
