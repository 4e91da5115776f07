//! What the reports say of script that was not understood.

use serde_json::{Value, json};

use crate::{Desk, assert_near, assert_says, item};

/// A story whose one run in four goes by `cave`, which has these properties.
fn story(cave: &str) -> Desk {
    let scenes = format!(
        "go-to: road; road; road; cave\n@road\ngo-to: home\n@cave\n{cave}\n@home\ngame-over: yes\n\
         @vault\ntitle: Vault\ngame-over: yes\n"
    );
    Desk::new().with("info.dry", "title: T\nauthor: A\n").with("root.scene.dry", &scenes)
}

const SPELL: &str = "on-arrival: {! Q.torch = 1; cast(Q) !}\ngo-to: home";

#[test]
fn the_json_places_each_script_and_bounds_each_rate() {
    let report = story(SPELL).run("sim . --runs 4000 --json").json();
    let doubts = &report["not_understood"];
    let met = &item(&report["cards"], "root.cave")["played_runs"];
    assert_near(met, 1000.0, 120.0);
    assert_eq!((&doubts["runs"], &doubts["met_runs"]), (&4000.into(), met));
    let script = &doubts["scripts"][0];
    assert_eq!(
        [&script["line"], &script["column"], &script["met_runs"]],
        [&json!(5), &json!(29), met]
    );

    let bounds = |kind: &str, id: &str| {
        let mut all = doubts["affected"].as_array().unwrap().iter();
        let found = all.find(|it| it["kind"] == kind && it["id"] == id)?;
        found["least_runs"].as_u64().zip(found["most_runs"].as_u64())
    };
    let met = met.as_u64().unwrap();
    assert_eq!(bounds("ending", "root.home"), Some((4000 - met, 4000)));
    assert_eq!(bounds("card", "root.vault"), Some((0, met)));
    // Both are played before the script is.
    assert_eq!([bounds("card", "root"), bounds("card", "root.cave")], [None, None]);
}

#[test]
fn the_summary_and_the_page_name_the_figures_in_doubt() {
    let desk = story(SPELL);
    let out = desk.run("sim . --runs 500 --out report").exits(0).out;
    for text in [out, desk.read("report/report.html")] {
        assert_says(&text, "1 script was not understood, and");
        assert_says(&text, "rates of dead ends, every ending and 3 cards");
        assert_says(&text, "root.scene.dry:5");
    }
}

#[test]
fn a_condition_counts_only_in_the_runs_that_test_it() {
    let desk = story("\n- @vault\n- view-if: {! return cast(Q) !}");
    let report = desk.run("sim . --runs 500 --json").json();
    let met = &item(&report["cards"], "root.cave")["played_runs"];
    assert_eq!(&report["not_understood"]["scripts"][0]["met_runs"], met);
}

#[test]
fn script_that_no_run_comes_to_affects_no_figure() {
    let desk = story("on-arrival: {! if (Q.never) cast(Q) !}\ngo-to: home");
    let doubts = &desk.run("sim . --runs 500 --json").json()["not_understood"];
    assert_eq!((&doubts["met_runs"], &doubts["affected"]), (&json!(0), &json!([])));
    assert_says(&desk.run("sim . --runs 500").exits(0).out, "no figure here is affected");
    let plain = story("go-to: home").run("sim . --runs 10 --json").json();
    assert_eq!(plain.get("not_understood"), Some(&Value::Null));
}

#[test]
fn a_check_proves_nothing_and_doubts_its_expectations() {
    let desk = story(SPELL).with("storydeck.yaml", "expect: [{ending: root.home, at_least: 90%}]");
    let checked = desk.run("check . --json").json();
    assert_eq!(item(&checked["cards"], "root.vault")["verdict"], "unknown");
    let findings = checked["findings"].as_array().unwrap();
    let listed = findings.iter().find(|it| it["code"] == "not-understood").unwrap();
    let share = listed["rate"]["runs"].as_f64().unwrap() / listed["rate"]["of"].as_f64().unwrap();
    assert_near(&share.into(), 0.25, 0.03);
    assert_says(
        checked["expectations"][0]["evidence"].as_str().unwrap(),
        "the real game may differ",
    );
}
