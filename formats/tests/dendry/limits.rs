//! Huge, deep and broken input ends in a deck or in a message.

use crate::project::Project;

fn codes(text: &str) -> Vec<&'static str> {
    Project::new(text).diagnostics().iter().map(|fault| fault.code).collect()
}

#[test]
fn logic_holds_499_tokens_and_spaces_count() {
    let sum = |more: usize| format!("view-if: 1{}", "+a".repeat(more));
    assert!(codes(&sum(249)).is_empty());
    assert_eq!(codes(&sum(249).replacen('+', "   +", 1)), ["limit"]);
}

#[test]
fn the_deepest_logic_that_fits_is_loaded() {
    assert!(codes(&format!("view-if: {}a{}", "(".repeat(249), ")".repeat(249))).is_empty());
    assert!(codes(&format!("view-if: {}a{}", "not(".repeat(166), ")".repeat(166))).is_empty());
    assert_eq!(codes(&format!("view-if: {}", "(".repeat(499))), ["syntax"]);
    assert!(Project::new(&format!("on-arrival: {}", "a=f()if(b);".repeat(49))).loaded.is_ok());
}

#[test]
fn deep_text_is_refused_and_deep_script_is_not_understood() {
    let nested = |depth| format!("\n{}x{}", "[? if a : ".repeat(depth), "?]".repeat(depth));
    assert!(codes(&nested(40)).is_empty());
    assert_eq!(codes(&nested(100_000)), ["limit"]);
    for unit in ["(", "- ", "1 + "] {
        let script = format!("on-arrival: {{! Q.a = {}1 !}}", unit.repeat(100_000));
        assert_eq!(codes(&script), ["not-understood"]);
    }
}

#[test]
fn tags_that_multiply_past_the_limit_are_refused_once() {
    let scenes: String =
        (0..800).map(|at| format!("@s{at}\ntitle: S\ntags: t\n\n- #t\n")).collect();
    assert_eq!(codes(&scenes), ["limit"]);
}

#[test]
fn thousands_of_unknown_ids_are_all_reported() {
    let scenes: String = (0..20_000).map(|at| format!("@scene{at}\ngo-to: scen{at}\n")).collect();
    assert_eq!(codes(&scenes).len(), 20_000);
}

#[test]
fn a_project_cut_off_or_with_any_one_letter_missing_never_panics() {
    let whole = "title: É [+ a : d +]\nmax-visits: 2\ngo-to: b if a = 'é;' or @root; ..\n\
                 on-arrival: a = (1 - b) * 2 if c else a = f(1); {!\nQ['é'] += -1.5e1 // é\n!}\n\n\
                 \\[+ [? if {! é !} : é {! é !} ?]\n\n- #t: é\n- view-if: a\n  and b\n@b\ntags: #t, u\n\
                 === d.qdisplay.dry\n\n(-1..2.5) é";
    let (scene, table) = whole.split_at(whole.find("\n===").unwrap());
    for (at, letter) in scene.char_indices() {
        Project::new(&format!("{}{table}", &scene[..at])).faults();
        Project::new(&format!("{}{}", &whole[..at], &whole[at + letter.len_utf8()..])).faults();
    }
}

#[test]
fn tables_that_multiply_past_the_limit_are_refused_once() {
    let table = format!("=== d.qdisplay.dry\n\n(0..1) {}", "word ".repeat(20_000));
    assert_eq!(codes(&format!("\n{}\n{table}", "[+ a : d +] ".repeat(4000))), ["limit"]);
}

#[test]
fn an_id_has_up_to_250_letters() {
    assert!(codes(&format!("@{}", "a".repeat(250))).is_empty());
    assert_eq!(codes(&format!("@{}", "a".repeat(251))), ["syntax"]);
}
