//! Calls and decks that cannot be used, and the shape of a check that passes.

use super::*;

const BROKEN: &str = "cards:\n  - {id: a}\n  - {id: b, stiky: true}\n";

#[test]
fn a_sound_deck_passes_and_says_so_last() {
    let ran = deck(SOUND).check("").exits(0);
    assert_eq!(ran.out.lines().last(), Some("✓ The check passed: no findings."));
    assert_eq!(ran.err, "");
}

#[test]
fn the_json_names_itself_first_and_lists_everything() {
    let ran = deck(SOUND).check("--json");
    assert!(ran.out.starts_with(r#"{"storydeck":"check","version":1,"#), "{}", ran.out);
    let json = ran.json();
    assert_eq!((ids(&json["cards"]), ids(&json["endings"])), (vec!["walk"], vec!["home"]));
    for list in ["choices", "objectives", "expectations", "findings", "stale_baseline"] {
        assert_eq!(json[list], serde_json::json!([]), "{list}");
    }
}

#[test]
fn a_bare_deny_does_not_swallow_the_deck() {
    deck(SOUND).run("check --deny deck.yaml").exits(0);
}

#[test]
fn a_misspelt_name_to_deny_is_refused() {
    let ran = deck(SOUND).check("--deny=unknown,drougt").exits(2);
    assert_says(&ran.err, "no finding is called `drougt` help: did you mean `drought`?");
    assert_eq!(ran.out, "");
    deck(SOUND).check("--deny=").exits(2);
}

#[test]
fn a_misspelt_id_for_a_route_is_refused() {
    assert_says(&deck(SOUND).check("--route hom").exits(2).err, "did you mean `home`?");
}

#[test]
fn two_forms_of_output_or_no_effort_are_refused() {
    for flags in ["--json --format sarif", "--format html", "--effort 0", "--effort 1001"] {
        assert_eq!(deck(SOUND).check(flags).exits(2).out, "", "{flags}");
    }
}

#[test]
fn a_deck_that_cannot_be_loaded_is_refused_on_standard_error() {
    for flags in ["", "--json"] {
        let ran = deck(BROKEN).check(flags).exits(2);
        assert!(ran.out.is_empty() && ran.err.contains("deck.yaml:3"), "{ran:?}");
    }
}

#[test]
fn a_deck_that_cannot_be_loaded_still_gives_each_format_its_errors() {
    let desk = deck(BROKEN);
    let out = |format| desk.check(&format!("--format {format}")).exits(2).out;
    assert_says(&out("junit"), r#"tests="1" failures="0" errors="1""#);
    assert_says(&out("junit"), "<error type=");
    assert!(out("github").starts_with("::error file=deck.yaml,line=3,col=13,"));
    assert_says(&out("markdown"), "at `deck.yaml:3`");
    assert_says(&out("markdown"), "did you mean `sticky`?");

    let run = &desk.check("--format sarif").exits(2).document()["runs"][0];
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert_eq!(run["results"][0]["level"], "error");
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"], 3);
}

#[test]
fn a_deck_that_is_not_there_is_an_error_at_its_path() {
    let out = Desk::new().check("--format github").exits(2).out;
    assert!(out.starts_with("::error file=deck.yaml,line=1,col=1,title=unreadable::"), "{out}");
}

#[test]
fn a_sarif_path_is_relative_and_encoded() {
    let desk = Desk::new().with("my story/é #1.yaml", BROKEN);
    let whole = desk.path("my story").canonicalize().unwrap();
    for path in [Path::new("./my story"), &whole] {
        let sarif = Ran::of(desk.command("check --format sarif").arg(path)).document();
        let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(place["artifactLocation"]["uri"], "my%20story/%C3%A9%20%231.yaml");
    }
}

#[test]
fn junit_has_a_case_even_with_no_findings() {
    let out = deck(SOUND).check("--format junit").exits(0).out;
    assert_says(&out, r#"tests="1" failures="0" errors="0""#);
    assert_eq!(out.matches("<testcase ").count(), 1);
}

#[test]
fn a_baseline_is_never_written_over_another_file() {
    let desk = deck(SOUND).with("notes.json", "{}").with("sim.json", r#"{"storydeck": "sim"}"#);
    for file in ["deck.yaml", "notes.json", "sim.json"] {
        let before = desk.read(file);
        assert_says(&desk.check(&format!("--write-baseline {file}")).exits(2).err, "in the way");
        assert_eq!(desk.read(file), before);
    }
    desk.check("--write-baseline no/such/folder.json").exits(2);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn a_baseline_that_cannot_be_used_is_refused() {
    let desk = deck(SOUND)
        .with("cut.json", r#"{"storydeck": "baseline", "version": 1, "findings": [{"#)
        .with("later.json", r#"{"storydeck": "baseline", "version": 2}"#);
    for (file, why) in [
        ("missing.json", "cannot be used"),
        ("deck.yaml", "not one that storydeck wrote"),
        ("cut.json", "damaged"),
        ("later.json", "needs a newer storydeck"),
    ] {
        assert_says(&desk.check(&format!("--baseline {file}")).exits(2).err, why);
    }
    desk.check("--write-baseline cut.json").exits(0);
    desk.check("--baseline cut.json").exits(0);
}

#[test]
fn a_baseline_and_routes_may_lie_inside_a_folder_deck() {
    let desk = Desk::new().with("story/a.yaml", SOUND);
    desk.run("check story --write-baseline story/old.json --routes story/routes").exits(0);
    desk.run("check story --baseline story/old.json --routes story/routes --deny").exits(0);
}

#[test]
fn one_more_file_is_read_with_the_deck() {
    let desk = deck(SOUND).with("more.yaml", "cards: [{id: ride, end: home}]");
    for command in ["check", "sim"] {
        let json = desk.run(&format!("{command} deck.yaml --with more.yaml --json")).json();
        assert_eq!(ids(&json["cards"]), ["walk", "ride"]);
    }
}

#[test]
fn the_example_deck_passes() {
    in_repository(&format!("check {EXAMPLE}")).exits(0);
}
