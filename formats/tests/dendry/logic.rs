//! What conditions, commands and script mean.

use crate::game::Game;

fn after(actions: &str, qualities: &str) -> String {
    Game::new(&format!("on-arrival: {actions}")).values(qualities)
}

fn holds(actions: &str, test: &str) -> bool {
    after(&format!("{actions}; result = 1 if {test}"), "result") == "1"
}

#[test]
fn or_binds_tighter_than_and() {
    assert!(!holds("a = 0; b = 0; c = 1", "a and b or c"));
    assert!(!holds("a = 1; b = 0; c = 0", "a OR b AND c"));
    assert!(holds("a = 0; b = 0; c = 1", "(a and b) or c"));
}

#[test]
fn not_covers_a_whole_comparison() {
    assert!(holds("a = 2", "not a = 1"));
    assert!(holds("a = 2", "NOT (a + 1) * 2 < 6"));
}

#[test]
fn a_name_may_begin_with_a_keyword_or_hold_a_hyphen() {
    assert_eq!(after("order = 1; notes = 2; iffy = order + notes", "iffy"), "3");
    assert_eq!(after("a = 5; a-1 = 7; b = a-1; c = a - 1; d = 3-a", "b c d"), "7 4 -2");
    assert_eq!(after("a = 5; a-=1", "a a-"), "5 1");
}

#[test]
fn a_name_that_storydeck_uses_is_free_in_dendry() {
    assert_eq!(after("turn = 4; in = turn + 1; min = in", "turn in min"), "4 5 5");
}

#[test]
fn arithmetic_is_real_and_groups_from_the_left() {
    assert_eq!(after("a = 7 / 2; b = -7 % 3; c = 9 - 3 - 2 * .5; d = 3.", "a b c d"), "3.5 -1 5 3");
    assert_eq!(after("a = 9; a -= 3 - 2; a *= 1 + 1; a /= 32;;", "a"), "0.5");
}

#[test]
fn dividing_by_zero_does_not_stop_the_run() {
    assert!(holds("a = 1 / zero", "a > 1000000"));
    assert_eq!(after("a = 0 / zero; b = a + 1", "b"), "1");
    assert!(holds("a = 0", "0 / a"));
}

#[test]
fn an_if_governs_one_command() {
    assert_eq!(
        after("a = 1 if no; b = 1; if b then c = 1; d = 1 if b if no", "a b c d"),
        "0 1 1 0"
    );
    assert_eq!(after("a = 1 if no else a = 2; if a then b = 1 else b = 2", "a b"), "2 1");
    assert_eq!(after("a = 1 if true; b = 1 if FALSE", "a b"), "1 0");
}

#[test]
fn a_lone_name_is_copied_and_a_condition_stores_a_flag() {
    assert_eq!(after("a = 5; b = a; c = (a); d = a > 9; e = a and a", "b c d e"), "5 5 false true");
}

#[test]
fn one_equals_sign_between_sums_demands_the_same_type() {
    assert!(!holds("a = true", "a = 1"));
    assert!(holds("a = true", "a == 1 and a and a >= 1"));
    assert!(!holds("a = '2'", "a = 2"));
    assert!(holds("a = '2'", "a == 2 and not a != 2"));
}

#[test]
fn false_and_empty_text_read_as_zero_in_a_sum() {
    assert!(holds("a = false; b = ''", "a = 0 and b = 0 and unset = 0 and not a and not b"));
}

#[test]
fn tests_against_text_and_flags_see_that_a_quality_is_unset() {
    assert!(!holds("a = 0", "unset = false or unset = '' or unset = true"));
    assert!(holds("a = 0", "unset != '' and a = false and a = ''"));
    assert!(holds("a = 1; s = \"b\"", "a = true and s > 'a' and s == 'b'"));
}

#[test]
fn plus_joins_text() {
    assert_eq!(after("s = 'No. '; s += 4; t = 1 + s", "s t"), "No. 4 1No. 4");
}

fn declared(actions: &str, properties: &str, qualities: &str) -> String {
    after(&format!("{actions}\n=== a.quality.dry\nname: A\n{properties}"), qualities)
}

#[test]
fn initial_is_a_number_a_flag_or_text() {
    let start = |value| declared("", &format!("initial: {value}"), "a");
    assert_eq!(["2.5", "true", "old mill"].map(start), ["2.5", "true", "old mill"]);
}

#[test]
fn every_write_is_clamped_at_once() {
    assert_eq!(declared("b = a; a -= 9; c = a", "initial: 7\nmin: 1\nmax: 4", "b c"), "4 1");
    assert_eq!(declared("b = a; a += 0", "min: 2", "b a"), "0 2");
    assert_eq!(declared("{! Q.a = 9 !}", "max: 4", "a"), "4");
}

#[test]
fn a_value_that_is_not_valid_is_taken_back() {
    assert_eq!(declared("a += 1; a += 1", "initial: 1\nis-valid: a != 3", "a"), "2");
    assert_eq!(declared("a = 9", "initial: 1\nmax: 3\nis-valid: a != 3", "a"), "1");
    assert_eq!(declared("", "initial: 3\nis-valid: a != 3", "a"), "0");
}

#[test]
fn a_block_that_cannot_be_parsed_is_skipped_whole() {
    assert_eq!(after("a = 1; {! Q.a = 2; alert( !}; b = a {! Q.c = 3 !}", "a b c"), "1 1 3");
}

#[test]
fn a_call_takes_the_rest_of_its_run_of_logic_with_it() {
    assert_eq!(after("a = 1; b = random(); c = 1 {! !} d = 1", "a b c d"), "1 0 0 1");
    assert_eq!(after("a = f() if no; b = 1; c = f() if b; d = 1", "b d"), "1 0");
    assert_eq!(after("a = 1 if 1 else a = f(); b = 1 if no else b = f(); c = 1", "a c"), "1 0");
}

#[test]
fn a_condition_that_is_not_understood_counts_as_a_failing_one_does() {
    let game = Game::new(
        "on-arrival: a = 1\ngo-to: b if {! return f(); !}\n\n[? if f() : no ?][+ f() +]\n\n- @b: B\n\
         @b\nview-if: {! return !f() !}\nchoose-if: f()\nmax-visits-var: f()\n\
         === a.quality.dry\nname: A\nis-valid: f()",
    );
    assert_eq!([game.choices(), game.values("a"), game.text()], ["root.b", "1", "?"]);
}
