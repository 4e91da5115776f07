//! No input makes loading panic, overflow the stack or run away.

use storydeck_formats::{LoadError, Loaded, from_json, from_yaml, load};

#[track_caller]
fn past_limit(result: Result<Loaded, LoadError>) {
    let error = result.unwrap_err();
    let codes: Vec<_> = error.diagnostics().iter().map(|fault| fault.code).collect();
    assert_eq!(codes, ["limit"], "{error}");
}

fn nested_choices(depth: usize) -> String {
    format!("cards: [{{id: a{}}}]", ", choices: [{id: c".repeat(depth) + &"}]".repeat(depth))
}

#[test]
fn choices_nest_a_hundred_deep_and_no_further() {
    from_yaml("deck.yaml", &nested_choices(100)).unwrap();
    past_limit(from_yaml("deck.yaml", &nested_choices(101)));
}

#[test]
fn endless_nesting_is_refused() {
    past_limit(from_json("deck.json", &"[".repeat(1_000_000)));
    past_limit(from_yaml("deck.yaml", &"[".repeat(1_000_000)));
    past_limit(from_yaml("deck.yaml", &"- ".repeat(1_000_000)));
}

#[test]
fn aliases_that_multiply_each_other_are_refused() {
    let mut text = String::from("cards:\n- id: a\n  data:\n  - &a0 [x, x]\n");
    for n in 1..60 {
        text += &format!("  - &a{n} [*a{0}, *a{0}]\n", n - 1);
    }
    past_limit(from_yaml("deck.yaml", &text));
}

#[test]
fn aliases_cannot_nest_past_the_limit() {
    let mut text = String::from("cards:\n- id: a\n  data:\n  - &a0 x\n");
    for n in 1..1000 {
        text += &format!("  - &a{n} [*a{}]\n", n - 1);
    }
    past_limit(from_yaml("deck.yaml", &text));
}

#[test]
fn more_than_four_million_cards_are_refused() {
    past_limit(from_json("deck.json", &format!("{{\"cards\": [{}]}}", "{},".repeat(4_000_001))));
}

#[test]
fn more_than_a_gigabyte_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1_000_000_001).unwrap();
    past_limit(load(file.path()));
}

const YAML: &str = "title: É
qualities:
  coin: {start: 1, max: 5, levels: {low: 0, high: 3}} # é
  place: {values: [dock, 'inn']}
piles: {side: {keep: true, salience: [order]}}
cards:
  - &a
    id: a
    when: [coin > 0, \"place in [dock, \\u0069nn]\"]
    text: >
      Ünï {if coin: a | b}
      {coin}
    check: {test: coin, narrow: 2, success: {do: [{if: coin, do: coin -= 1}]}}
  - {<<: *a, id: b, tags: [t], data: {k: [1, é]}}
";
const JSON: &str = r#"{"qualities": {"é": 1.5}, // é
"cards": [{"id": "a", "text": "\ud83c\udccf {\u00e9}", "outcomes": [{"do": ["é += 1"]}]}]}"#;

#[test]
fn a_deck_with_any_one_slip_loads_or_is_explained() {
    let slips =
        ["", "é", "\n", "\t", "\"", "'", "\\", "{", "}", "[", "]", ",", ": ", " #", "!", "*", "- "];
    for (sound, read) in [(YAML, from_yaml as fn(&str, &str) -> _), (JSON, from_json)] {
        read("deck", sound).unwrap();
        for (at, c) in sound.char_indices() {
            let (before, after) = (&sound[..at], &sound[at + c.len_utf8()..]);
            let slipped = slips.iter().map(|slip| format!("{before}{slip}{after}"));
            for text in slipped.chain([before.to_owned()]) {
                if let Err(error) = read("deck", &text) {
                    assert!(error.to_string().contains("--> deck:"), "{text}\n{error}");
                }
            }
        }
    }
}

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(", ")
}

#[test]
fn entities_and_nodes_past_their_limits_are_refused() {
    let rats = |count| many(count, |at| format!("r{at}: {{type: item, instances: 1000}}"));
    let options = many(2001, |at| format!("o{at}"));
    let variables = many(5, |at| format!("v{at}: item"));
    let exits = many(200, |at| format!("{{id: e{at}, label: E}}"));
    for (deck, words) in [
        (format!("entities: {{{}}}", rats(101)), "100,000 entities"),
        (
            format!(
                "types: {{rat: {{fields: {{mood: {{type: select, options: [{options}]}}}}}}}}\n\
                 entities: {{r: {{type: rat, instances: 1000}}}}"
            ),
            "2,000,000",
        ),
        (format!("entities: {{{}}}\nnodes: [{{id: b, for: {{{variables}}}}}]", rats(1)), "4"),
        (
            format!("types: {{t: {{fields: {{{}}}}}}}", many(201, |at| format!("f{at}: text"))),
            "200 fields",
        ),
        (
            format!("types: {{t: {{}}}}\nnodes: [{{id: b, type: t, exits: [{exits}, {{id: z}}]}}]"),
            "200 exits",
        ),
    ] {
        let error = from_yaml("deck.yaml", &format!("cards: [{{id: a}}]\n{deck}")).unwrap_err();
        let first = &error.diagnostics()[0];
        assert!(first.code == "limit" && first.message.contains(words), "{words}: {error}");
    }
}
