//! The file beside a story, and a story loaded as it is.

use std::fs;

use storydeck_engine::{Playthrough, Status};
use storydeck_formats::{Load, load, load_as_it_is};
use tempfile::TempDir;

/// `root.cell` has a way out only with the key. `root.fin` never has one, as it is the root.
const STORY: &str = "title: Start

- @cell: Sleep
- @search: Search
- @fin: Give up

@search
on-arrival: key = 1; mood = \"bold\"; luck = \"3\"
go-to: cell

@cell
set-root: true

- @fin: Unlock
- choose-if: key = 1

@fin
set-root: true

The end.
";

fn project(story: &str, files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("source")).unwrap();
    let own = [("source/info.dry", "title: A\nauthor: B\n"), ("source/root.scene.dry", story)];
    for (name, text) in own.iter().chain(files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn play(beside: &str, picks: &[&str]) -> Playthrough {
    let loaded = load(project(STORY, &[("storydeck.yaml", beside)])).unwrap();
    let mut run = Playthrough::new(loaded.deck(), 0).unwrap();
    for pick in picks {
        run.choose(&*format!("root.{pick}")).unwrap();
    }
    run
}

fn stop(beside: &str, picks: &[&str]) -> String {
    let run = play(beside, picks);
    match run.status() {
        Status::Ended(id) => format!("{} {}", run.deck().ending(*id).unwrap().name(), run.turn()),
        other => format!("{other:?}"),
    }
}

#[test]
fn a_scene_with_no_options_ends_the_run_once_it_is_named() {
    assert_eq!(stop("", &["fin"]), "DeadEnd");
    assert_eq!(stop("endings: [root.fin]", &["fin"]), "root.fin 1");
}

#[test]
fn a_named_scene_ends_the_run_only_when_nothing_can_be_picked() {
    assert_eq!(stop("endings: [{id: root.cell}]", &["cell"]), "root.cell 1");
    assert_eq!(stop("endings: [{id: root.cell}]", &["search"]), "Playing");
}

#[test]
fn conditions_read_visits_and_qualities_of_any_kind() {
    for when in [
        "played(root.search)",
        "key == 1",
        "mood == \"bold\"",
        "mood in [\"shy\", \"bold\"]",
        "luck * 2 > 5 and not -luck >= 0",
    ] {
        let beside = format!("endings: [{{id: found, when: '{when}'}}]");
        assert_eq!(stop(&beside, &["search"]), "found 1", "{when}");
        assert_eq!(stop(&beside, &["cell"]), "DeadEnd", "{when}");
    }
}

#[test]
fn objectives_are_met_by_visits_and_by_qualities_of_any_kind() {
    let beside = "objectives: [{id: out, progress: played(root.fin)}, \
                  {id: lucky, progress: luck, target: 3}, {id: charmed, progress: luck, target: 4}]";
    let run = play(beside, &["search", "fin"]);
    assert_eq!(
        ["out", "lucky", "charmed"].map(|id| run.met(id).unwrap()),
        [Some(2), Some(1), None]
    );
}

#[test]
fn the_file_is_found_in_either_folder_or_can_be_named() {
    let text = r#"{"endings": ["root.fin"]}"#;
    for name in ["storydeck.yml", "source/storydeck.json"] {
        let folder = project(STORY, &[(name, text)]);
        for path in ["", "source", "source/info.dry"] {
            assert_eq!(load(folder.path().join(path)).unwrap().deck().endings().len(), 1);
        }
    }
    let folder = project(STORY, &[("other.yaml", text)]);
    let with = Load::new(&folder).with(folder.path().join("other.yaml"));
    assert_eq!(load(&folder).unwrap().deck().endings().len(), 0);
    assert_eq!(with.run().unwrap().deck().endings().len(), 1);
}

#[test]
fn faults_in_the_file_are_shown_in_it() {
    for (beside, words) in [
        ("endings: [root.finn]", "did you mean `root.fin`?"),
        ("endings: [root.search]", "always leads on"),
        ("expect: [{always: kye < 2}]", "did you mean `key`?"),
        ("cards: [{id: a}]", "the file beside a story has no key called `cards`"),
        ("- root.fin", "written as keys"),
    ] {
        let error = load(project(STORY, &[("storydeck.yaml", beside)])).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("storydeck.yaml:1"), "{error}");
    }
}

#[test]
fn a_story_loaded_as_it_is_drops_its_ways_to_missing_scenes() {
    let folder =
        project("title: A\ngo-to: gone\n\n- @lost: Left\n- @here: Right\n\n@here\n\nHi.\n", &[]);
    assert!(load(&folder).is_err());
    let loaded = load_as_it_is(&folder).unwrap();
    let codes: Vec<_> = loaded.warnings().iter().map(|fault| fault.code).collect();
    assert_eq!(codes, ["unknown-name"; 2]);
    assert_eq!(Playthrough::new(loaded.deck(), 0).unwrap().choices().len(), 1);
}
