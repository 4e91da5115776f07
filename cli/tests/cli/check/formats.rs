//! The forms that scripts and CI services read.

use serde_json::json;

use super::*;

const FORMS: [&str; 6] =
    ["", "--json", "--format junit", "--format sarif", "--format github", "--format markdown"];

/// A card that nothing leads to, with an id that is markup in every format.
const ODD: &str = r#"
cards:
  - {id: walk, end: home}
  - {id: "a\n::error::forged %0A <b>&\"\e[2J\uFFFF", pile: none}
endings: [{id: home}]
"#;

fn result(desk: &Desk, flags: &str) -> Value {
    desk.check(&format!("--format sarif {flags}")).document()["runs"][0]["results"][0].take()
}

#[test]
fn every_form_has_the_same_bytes_at_any_thread_count() {
    let desk = deck(SOLD_KEY);
    for form in FORMS {
        let [one, two, seven] = [1, 2, 7]
            .map(|threads| desk.check(&format!("{form} --threads {threads}")).exits(1).out);
        assert!(one == two && two == seven, "{form}");
    }
}

#[test]
fn the_json_gives_each_verdict_its_evidence() {
    let json = deck(TRUST).check("--json").exits(1).document();
    let (confidence, pardon) = (item(&json["cards"], "confidence"), item(&json["cards"], "pardon"));
    assert_eq!([&confidence["verdict"], &pardon["verdict"]], ["reached", "unreachable"]);
    assert!(confidence["turn"].as_u64().unwrap() >= 4);
    assert_ne!(pardon["proof"].as_str().unwrap(), "");
    assert_eq!(item(&json["endings"], "winter")["route"]["storydeck"], "route");

    let found = finding(&json, "unreachable");
    assert_eq!(
        [&found["severity"], &found["cause"], &found["file"], &found["status"]],
        ["error", "out-of-reach", "deck.yaml", "fails"]
    );
    assert_eq!((&found["line"], &json["passed"]), (&json!(11), &json!(false)));
    assert_eq!(lost(found), ["confession", "pardon"]);
}

#[test]
fn sarif_has_a_rule_with_help_for_each_result() {
    let sarif = deck(TRUST).check("--format sarif").exits(1).document();
    assert_eq!(sarif["version"], "2.1.0");
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!([&rule["id"], &result["ruleId"]], ["unreachable/out-of-reach"; 2]);
    assert_says(rule["help"]["text"].as_str().unwrap(), "findings.md#unreachable-out-of-reach");
    assert_eq!((&result["level"], &result["suppressions"]), (&json!("error"), &json!([])));
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 11);
}

#[test]
fn a_sarif_fingerprint_survives_moved_lines() {
    let [before, after] = [TRUST, &format!("\n\n{TRUST}")].map(|yaml| result(&deck(yaml), ""));
    assert_ne!(before["locations"], after["locations"]);
    assert!(before["partialFingerprints"].is_object());
    assert_eq!(before["partialFingerprints"], after["partialFingerprints"]);
}

#[test]
fn what_is_allowed_or_baselined_is_suppressed_skipped_or_left_out() {
    let (allowed, old) = (deck(&format!("{TRUST}{ALLOWANCE}")), deck(TRUST));
    old.check("--write-baseline old.json").exits(0);
    for (desk, flags, kind) in [(allowed, "", "inSource"), (old, "--baseline old.json", "external")]
    {
        assert_eq!(result(&desk, flags)["suppressions"][0]["kind"], kind);
        let junit = desk.check(&format!("--format junit {flags}")).exits(0).out;
        assert_says(&junit, r#"tests="2" failures="0" errors="0" skipped="1""#);
        assert!(!desk.check(&format!("--format github {flags}")).exits(0).out.contains("::"));
    }
}

#[test]
fn junit_fails_a_case_for_each_finding_that_fails() {
    let out = deck(TRUST).check("--format junit").exits(1).out;
    assert_says(&out, r#"tests="2" failures="1" errors="0" skipped="0""#);
    assert_says(&out, r#"<testcase classname="unreachable/out-of-reach" name="trust"> <failure"#);
    assert_says(&out, "deck.yaml:11:");
}

#[test]
fn markdown_has_the_verdict_the_counts_and_the_findings() {
    let out = deck(TRUST).check("--format markdown").exits(1).out;
    assert_says(&out, "**The check failed: 1 error.**");
    assert_says(&out, "| cards | 5 | 2 | 0 |");
    assert_says(&out, "- **error** `unreachable/out-of-reach` at `deck.yaml:11`");
}

#[test]
fn a_line_break_in_an_id_forges_no_annotation() {
    let out = deck(ODD).check("--format github").exits(1).out;
    let lines: Vec<_> = out.lines().collect();
    assert!(lines[0].starts_with("::error file=deck.yaml,line=4,"), "{out}");
    assert!(lines[0].contains("forged %250A"), "{out}");
    assert_eq!(lines[1..], ["The check failed: 1 error."]);
}

#[test]
fn markup_in_an_id_stays_text() {
    let desk = deck(ODD);
    let junit = desk.check("--format junit").out;
    assert!(junit.contains("&lt;b&gt;&amp;&quot;"), "{junit}");
    assert!(!junit.contains("<b>") && !junit.contains(['\x1b', '\u{ffff}']), "{junit}");
    let markdown = desk.check("--format markdown").out;
    assert!(markdown.split('`').step_by(2).all(|prose| !prose.contains("<b>")), "{markdown}");
    let coloured = Ran::of(desk.command("check deck.yaml").env("CLICOLOR_FORCE", "1")).out;
    assert!(coloured.contains('\x1b') && !coloured.contains("\x1b[2J"), "{coloured:?}");
}
