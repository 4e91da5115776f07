//! `storydeck new` and `storydeck schema`.

use crate::{Desk, assert_says, repository};

const JOB: &str = ".github/workflows/storydeck.yml";

#[test]
fn a_new_deck_passes_check_with_no_finding() {
    let desk = Desk::new();
    assert_says(&desk.run("new kite").exits(0).out, "storydeck check kite");
    for deck in ["kite/story.yaml", "kite"] {
        let checked = desk.run(&format!("check {deck} --deny --json")).json();
        assert_eq!(checked["findings"].as_array().unwrap().len(), 0);
        let expectations = checked["expectations"].as_array().unwrap();
        assert!(expectations.len() > 2 && expectations.iter().all(|it| it["standing"] == "passed"));
    }
}

#[test]
fn a_new_deck_points_editors_at_the_schema_beside_it() {
    let desk = Desk::new();
    desk.run("new").exits(0);
    let deck = desk.read("story.yaml");
    let named = deck.lines().next().unwrap().strip_prefix("# yaml-language-server: $schema=");
    let printed = desk.run("schema").exits(0);
    assert_eq!(desk.read(named.unwrap()), printed.out);
    assert!(
        printed.json()["definitions"]["card"]["properties"]["sticky"]["description"].is_string()
    );
}

#[test]
fn each_job_is_the_manual_s_and_its_command_passes() {
    let manual = std::fs::read_to_string(repository().join("docs/check.md")).unwrap();
    for (ci, file) in [("github", JOB), ("gitlab", ".gitlab-ci.yml")] {
        let desk = Desk::new();
        desk.run(&format!("new quests.yaml --ci {ci}")).exits(0);
        let job = desk.read(file);
        let steps: Vec<_> = job.lines().filter(|line| !line.starts_with('#')).collect();
        let steps = steps.join("\n").replace("./quests.yaml", "story/");
        assert!(manual.replace("\r\n", "\n").contains(&steps), "{job}");
        let (_, call) =
            job.split_once("bin/storydeck check").or(job.split_once(" deck: ")).unwrap();
        let command = call.split(['\n', '>']).next();
        desk.run(&format!("check {}", command.unwrap())).exits(0);
    }
}

#[test]
fn nothing_is_written_if_any_file_is_in_the_way() {
    for (file, hint) in [("story.yaml", "another deck"), (JOB, "--ci none")] {
        let desk = Desk::new().with(file, "mine");
        assert_says(&desk.run("new").exits(2).err, hint);
        assert_eq!(desk.read(file), "mine");
        assert_eq!(std::fs::read_dir(desk.path(".")).unwrap().count(), 1);
    }
}

#[test]
fn a_write_that_fails_takes_back_those_before_it() {
    let desk = Desk::new().with(".github", "a file, where a folder is needed");
    assert_says(&desk.run("new").exits(2).err, "could not be written");
    assert!(!desk.path("story.yaml").exists());
}

#[test]
fn a_second_deck_shares_the_schema_of_the_first() {
    let desk = Desk::new();
    desk.run("new").exits(0);
    desk.run("new").exits(2);
    desk.run("new second.yaml --ci none").exits(0);
    assert_eq!(desk.read("second.yaml"), desk.read("story.yaml"));
}
