//! A deck that is a folder.

use crate::*;

fn story() -> Desk {
    Desk::new()
        .with("story/b.json", r#"{"cards": [{"id": "second", "do": "coin += 1"}]}"#)
        .with("story/a.yaml", "{qualities: {coin: 0}, cards: [{id: first}]}")
        .with("story/c/more.yaml", "cards: [{id: third}]")
        .with("story/.drafts/old.yaml", "cards: [{id: first}]")
}

#[test]
fn files_are_merged_in_name_order_and_hidden_ones_skipped() {
    let sim = story().run("sim story --runs 5 --json").json();
    assert_eq!(ids(&sim["cards"]), ["first", "second", "third"]);
}

#[test]
fn an_id_used_twice_names_both_files() {
    let refusal =
        story().with("story/d.yaml", "cards: [{id: first}]").run("sim story").exits(2).err;
    assert!(refusal.contains("a.yaml") && refusal.contains("d.yaml"), "{refusal}");
}

#[test]
fn a_report_written_inside_the_folder_does_not_join_the_deck() {
    for out in ["story", "story/report"] {
        let desk = story();
        let run = || desk.run(&format!("sim story --runs 5 --json --out {out}")).json();
        let page = || desk.read(&format!("{out}/report.html"));
        assert!((run(), page()) == (run(), page()));
    }
}

#[test]
fn json_saved_inside_the_folder_does_not_join_the_deck() {
    let desk = story();
    let sim = desk.run("sim story --runs 5 --json").exits(0).out;
    let draw = desk.run("draw story --json").exits(0).out;
    let desk = desk.with("story/last.json", &sim).with("story/hand.json", &draw);
    assert_eq!(desk.run("sim story --runs 5 --json").exits(0).out, sim);
}
