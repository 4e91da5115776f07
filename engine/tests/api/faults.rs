//! What a writer is told about a faulty deck.

use storydeck_engine::Diagnostic;
use storydeck_formats::from_yaml;

use crate::{Player, start};

const QUALITIES: &str = "qualities:
  coin: 0
  met: false
  name: Ishbel
  true name: Mara
  place: {values: [harbour, old-mill]}
  trust: {levels: {wary: 0, trusted: 7}}
  wealth: {is: coin * 2}
";

fn card_with(key: &str, value: &str) -> String {
    format!("{QUALITIES}cards:\n  - id: ferry\n    tags: boat\n    {key}: |-\n      {value}")
}

fn errors(yaml: &str) -> Vec<Diagnostic> {
    from_yaml("deck.yaml", yaml).unwrap_err().diagnostics().to_vec()
}

fn marked<'a>(yaml: &'a str, fault: &Diagnostic) -> &'a str {
    &yaml[fault.span.start as usize..fault.span.end as usize]
}

/// Each case is a key, its value, the source that the one error marks, and a part of its hint.
#[track_caller]
fn assert_errors(code: &str, cases: &[(&str, &str, &str, &str)]) {
    for &(key, value, source, hint) in cases {
        let yaml = card_with(key, value);
        let faults = errors(&yaml);
        let [fault] = &faults[..] else { panic!("{value}: {faults:#?}") };
        assert_eq!((fault.code, marked(&yaml, fault)), (code, source), "{value}");
        assert!(fault.hint.contains(hint), "{value}: {}", fault.hint);
    }
}

#[test]
fn a_misspelt_name_suggests_the_nearest() {
    assert_errors(
        "unknown-name",
        &[
            ("when", "coim > 1", "coim", "`coin`"),
            ("when", "place == harbor", "harbor", "`harbour`"),
            ("when", "trust > trustd", "trustd", "`trust"),
            ("when", "level(trust) == 'wery'", "'wery'", "`wary`"),
            ("when", "played(fery)", "fery", "`ferry`"),
            ("when", "played(#boot)", "#boot", "`boat`"),
            ("when", "played(boat)", "boat", "`#boat`"),
            ("when", "flor(coin)", "flor", "`floor`"),
            ("when", "name == Mara", "Mara", "quotes"),
            ("text", "You have {coim}.", "coim", "`coin`"),
            ("next", "fery", "fery", "`ferry`"),
            ("pile", "mainn", "mainn", "`main`"),
        ],
    );
}

#[test]
fn a_misspelt_quality_does_not_put_its_values_in_the_wrong() {
    assert_errors(
        "unknown-name",
        &[
            ("when", "plce == harbour", "plce", "`place`"),
            ("when", "harbour == plce", "plce", "`place`"),
            ("when", "plce == old-mill", "plce", "`place`"),
            ("when", "plce in [harbour]", "plce", "`place`"),
            ("do", "plce = old-mill", "plce", "`place`"),
        ],
    );
}

#[test]
fn a_faulty_derived_quality_does_not_put_its_readers_in_the_wrong() {
    for is in ["plce", "here", "name", "place +"] {
        let yaml =
            format!("{QUALITIES}  here: {{is: {is}}}\ncards: [{{id: a, when: here == harbour}}]");
        assert_eq!(errors(&yaml).len(), 1, "{is}");
    }
}

#[test]
fn a_cycle_is_named_once_and_hides_no_other_fault() {
    let faults = errors("{qualities: {a: {is: b}, b: {is: a + nope}}, cards: [{id: x}]}");
    assert_eq!(
        faults.iter().map(|it| it.code).collect::<Vec<_>>(),
        ["derived-cycle", "unknown-name"]
    );
    assert!(faults[0].message.contains("`a` needs `b` needs `a`"));
}

#[test]
fn slips_of_syntax_say_what_to_write() {
    assert_errors(
        "syntax",
        &[
            ("when", "coin = 1", "=", "`==`"),
            ("when", "met && met", "&", "`and`"),
            ("when", "coin => 1", "=>", "`>=`"),
            ("when", "1 < coin < 5", "<", "and"),
            ("when", "(coin > 1", "(", "`)`"),
            ("when", "min(coin)", "min(coin)", "min(a, b)"),
            ("do", "coin == 1", "==", "`+=`"),
            ("do", "coin =+ 1", "=+", "`+=`"),
            ("do", "coin =- 1", "=-", "`-=`"),
            ("do", "met", "met", "met = true"),
            ("text", "A {coin", "{", "`}`"),
        ],
    );
}

#[test]
fn kinds_must_fit() {
    assert_errors(
        "wrong-kind",
        &[
            ("when", "place", "place", "place == harbour"),
            ("when", "name > 1", "name", "number"),
            ("do", "place += 1", "place", "`=`"),
            ("do", "name = 3", "3", "quotes"),
        ],
    );
}

#[test]
fn turn_and_derived_qualities_cannot_be_written() {
    assert_errors(
        "read-only",
        &[("do", "turn = 1", "turn", "own"), ("do", "wealth = 1", "wealth", "`is`")],
    );
}

#[test]
fn dice_stand_only_where_they_are_rolled_once() {
    assert_errors(
        "misplaced-dice",
        &[
            ("when", "random(1, 6) > 3", "random(1, 6)", "effect"),
            ("needs", "chance(0.5)", "chance(0.5)", "effect"),
            ("weight", "chance(0.5)", "chance(0.5)", "effect"),
            ("text", "{random(1, 6)}", "random(1, 6)", "effect"),
        ],
    );
}

#[test]
fn likely_slips_are_warnings() {
    for (key, value, code) in [
        ("do", "coin += 0.5", "fraction-lost"),
        ("do", "met += 1", "flag-as-number"),
        ("do", "coin += 1-3", "bad-value"),
        ("when", "coin == 1–3", "bad-value"),
        ("when", "chance(25)", "odds-out-of-range"),
        ("when", "coin == 1 or 2", "lone-number"),
        ("when", "name == 'true name'", "quoted-quality"),
    ] {
        let loaded = from_yaml("deck.yaml", &card_with(key, value)).unwrap();
        assert_eq!(loaded.warnings().iter().map(|it| it.code).collect::<Vec<_>>(), [code]);
    }
}

#[test]
fn all_errors_come_in_one_go_with_their_lines() {
    let yaml = "qualities: {road: 0, place: {values: [road]}}
cards:
  - {id: a, when: nope}
  - {id: a}
  - {id: b, do: road +}
  - {id: c, end: fin}
  - {id: d, when: 'chose(a, pay)'}";
    let line = |fault: &Diagnostic| yaml[..fault.span.start as usize].matches('\n').count() + 1;
    assert_eq!(
        errors(yaml).iter().map(|it| (line(it), it.code)).collect::<Vec<_>>(),
        [
            (1, "name-clash"),
            (3, "unknown-name"),
            (4, "repeated-id"),
            (5, "syntax"),
            (6, "unknown-name"),
            (7, "unknown-name")
        ]
    );
}

#[test]
fn a_hint_to_add_quotes_is_never_cut_short() {
    let hint =
        |text: &str| errors(&format!("cards:\n  - id: a\n    text: {text}\n")).remove(0).hint;
    assert!(hint("She says: go").ends_with("\"She says: go\""));
    let long = hint(&format!("She says: {}now", "go ".repeat(40)));
    assert!(long.contains("as in") && !long.contains('…'), "{long}");
}

#[test]
fn what_is_past_a_limit_is_refused_and_does_not_overflow_the_stack() {
    for count in [501, 50_000] {
        for (key, value) in [
            ("when", format!("{}1{}", "(".repeat(count), ")".repeat(count))),
            ("when", format!("{}met", "not ".repeat(count))),
            ("when", format!("{}coin", "-".repeat(count))),
            ("when", format!("{}1", "abs(".repeat(count))),
            ("when", format!("{}1", "coin + ".repeat(count))),
            ("text", "{if met: ".repeat(count)),
        ] {
            assert_eq!(errors(&card_with(key, &value))[0].code, "limit");
        }
    }
    assert_eq!(errors(&card_with("when", &["chance(0.5)"; 11].join(" or ")))[0].code, "limit");
}

#[test]
fn what_is_just_within_the_limits_plays_and_is_explained() {
    let sum = format!("coin{}", " + coin".repeat(500));
    let when = format!("{}{sum}{}", "met or wealth and 0 < abs(".repeat(100), ")".repeat(100));
    let mut game = start(&card_with("when", &when));
    assert!(!game.explain("ferry").unwrap().can_be_dealt());
    game.set("coin", 1).unwrap();
    assert_eq!(game.dealt(), ["ferry"]);
}

#[test]
fn a_long_chain_of_derived_qualities_needs_no_stack() {
    let chain: String = (1..=10_000).map(|n| format!("  q{n}: {{is: q{} + 1}}\n", n - 1)).collect();
    let mut game =
        start(&format!("qualities:\n  q0: 0\n{chain}cards: [{{id: a, when: q10000 > 10000}}]"));
    game.set("q0", 1).unwrap();
    assert_eq!(game.dealt(), ["a"]);
}

#[test]
fn a_flood_of_open_quotations_is_refused_without_a_hang() {
    let faults = errors(&card_with("text", &format!("{{{}}}", "“".repeat(500_000))));
    assert_eq!(faults[0].message, "this quotation is never closed");
}

#[test]
fn a_beginners_guess_is_led_to_what_was_meant() {
    assert_errors(
        "unknown-name",
        &[
            ("do", "coin += 2d6", "2d6", "`random(1, 6) + random(1, 6)`"),
            ("do", "coin += d20", "d20", "`random(1, 20)`"),
            ("when", "ferry", "ferry", "`played(ferry)`"),
            ("end", "true", "true", "`end: won`"),
            ("when", "always", "always", "`true`"),
            ("when", "30% chance", "chance", "`chance(0.25)`"),
            ("when", "“coin > 1”", "“coin > 1”", "quotation marks"),
            ("when", "true_name", "true_name", "\"true name\""),
            ("do", "end = won", "end", "beside `do`"),
        ],
    );
    assert_errors("syntax", &[("text", "You have {{coin}}.", "{", "one pair of braces")]);
}

#[test]
fn what_is_written_in_words_is_spelt_out() {
    for (key, written, spelt) in [
        ("when", "coin is at least 3", "`coin >= 3`"),
        ("when", "if coin is more than 3 and no met", "`coin > 3 and not met`"),
        ("when", "place is not harbour", "`place != harbour`"),
        ("when", "coin between 1 and 5", "`coin >= 1 and coin <= 5`"),
        ("when", "coin > 1 and < 5", "`coin > 1 and coin < 5`"),
        ("when", "after ferry", "`played(ferry)`"),
        ("when", "33.3%", "`chance(0.333)`"),
        ("when", "met and chance(30%)", "`met and chance(0.3)`"),
        ("when", "coin > 1,000", "`1000`"),
        ("when", "-", "leave it empty"),
        ("weight", "75%", "`75`"),
        ("do", "coin +3", "`coin += 3`"),
        ("do", "-1 coin, trust++", "`coin -= 1; trust += 1`"),
        ("do", "add 3 to coin and set met to true", "`coin += 3; met = true`"),
        ("do", "met = true; decrease coin by 2", "`met = true; coin -= 2`"),
        ("do", "not met", "`met = false`"),
        ("do", "coin += 10%", "`coin += coin * 0.1`"),
        ("do", "goto ferry", "`next: CARD`"),
    ] {
        let faults = errors(&card_with(key, written));
        assert!(faults.len() == 1 && faults[0].hint.contains(spelt), "{written}: {faults:#?}");
    }
}

#[test]
fn a_check_that_tests_a_comparison_is_a_warning() {
    let yaml = format!("{QUALITIES}cards: [{{id: a, check: {{test: coin >= 4, broad: 4}}}}]");
    let loaded = from_yaml("deck.yaml", &yaml).unwrap();
    assert_eq!(Vec::from_iter(loaded.warnings().iter().map(|it| marked(&yaml, it))), ["coin >= 4"]);
}

#[test]
fn a_quality_that_is_text_by_a_slip_is_shown_where_it_is_declared() {
    for card in ["when: q > 1", "do: q += 1", "do: q = true"] {
        let yaml = format!("qualities: {{q: five}}\ncards: [{{id: a, {card}}}]");
        assert_eq!(errors(&yaml)[0].related.as_ref().unwrap().0.start, 12, "{card}");
    }
}
