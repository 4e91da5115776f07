//! `compile`, and the other commands on what it writes.

use std::fs;

use serde_json::Value;

use crate::{CORNERS, Desk, Ran, assert_says, command, deck, in_repository, repository};

const DECK: &str = "\
qualities: {coin: 0}
cards:
  - {id: work, sticky: true, do: coin += 1.5}
  - id: palace
    when: coin < 0
endings: [{id: rich, when: coin >= 3}]
";

fn compiled() -> Desk {
    let desk = deck(DECK);
    assert_says(&desk.run("compile deck.yaml").exits(0).out, "Wrote deck.storydeck");
    desk
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.path(name)).unwrap()
}

#[test]
fn a_compiled_deck_gives_the_figures_of_its_source() {
    let desk = Desk::new();
    let twine = "engine/tests/compiled/samples/street.tw";
    for source in ["decks/indisposed", "decks/the-lighthouse", CORNERS, twine] {
        let mut compile = command(repository(), &format!("compile {source} -o"));
        Ran::of(compile.arg(desk.path("deck.bin"))).exits(0);
        let flags = "--runs 40 --turns 60 --details --json";
        let wanted = in_repository(&format!("sim {source} {flags}")).exits(0).out;
        // A compiled deck names its files from the deck's own folder.
        let folder = format!("{}/", source.trim_end_matches("/street.tw"));
        let found = desk.run(&format!("sim deck.bin {flags}")).exits(0).out;
        assert_eq!(found, wanted.replace(&folder, ""), "{source}");
    }
}

#[test]
fn the_same_source_gives_the_same_bytes_wherever_it_lies() {
    let desk = Desk::new().with("a/part/deck.yaml", DECK).with("far/b.2/part/deck.yaml", DECK);
    desk.run("compile a/").exits(0);
    Ran::of(desk.command("compile").arg(desk.path("far/b.2"))).exits(0);
    Ran::of(&mut command(&desk.path("a"), "compile .")).exits(0);
    desk.run("compile a.storydeck -o again.storydeck").exits(0);
    for other in ["far/b.2.storydeck", "a/a.storydeck", "again.storydeck"] {
        assert!(bytes(&desk, other) == bytes(&desk, "a.storydeck"), "{other}");
    }
    assert_says(&desk.run("draw a.storydeck").exits(0).err, "--> part/deck.yaml:3");
    // One in the deck's own folder is no part of the deck.
    desk.run("draw a").exits(0);
}

#[test]
fn findings_and_warnings_keep_their_lines_without_the_source() {
    let desk = compiled();
    let findings = |deck: &str| {
        let out = desk.run(&format!("check {deck} --json")).exits(1).out;
        let document: Value =
            serde_json::from_str(&out.replace("deck.storydeck", "deck.yaml")).unwrap();
        document["findings"].clone()
    };
    let wanted = findings("deck.yaml");
    fs::remove_file(desk.path("deck.yaml")).unwrap();
    assert_eq!(findings("deck.storydeck"), wanted);
    assert_says(&desk.run("check deck.storydeck").out, "deck.yaml:5");
    assert_says(&desk.run("draw deck.storydeck").exits(0).err, "rounded away --> deck.yaml:3");
    assert_says(&desk.run("why deck.storydeck palace --runs 20").exits(0).out, "coin < 0");
    for call in ["graph", "replay --run 1", "sim --runs 20 --out report"] {
        desk.run(&format!("{call} deck.storydeck")).exits(0);
    }
}

#[test]
fn a_spreadsheet_keeps_its_cells() {
    let desk = Desk::new().with("cards.csv", "id,when,do\nwork,,coin += 1\npalace,coin < 0,\n");
    desk.run("compile cards.csv").exits(0);
    assert_says(&desk.run("check cards.storydeck").out, "cards.csv:B3");
}

#[test]
fn what_needs_the_source_says_so() {
    let desk = compiled().with("more.yaml", "title: More");
    for (call, says) in [
        ("convert deck.storydeck new.yaml", "keeps no source"),
        ("strings deck.storydeck", "name the deck that it was compiled from"),
        ("sim deck.storydeck --with more.yaml", "no file can be added"),
        ("sim deck.storydeck --reading shipped", "story and reading are settled"),
        ("sim deck.storydeck --knob coin.start=2", "knobs are settled"),
        ("sim more.yaml --with deck.storydeck", "name it on its own"),
    ] {
        assert_says(&desk.run(call).exits(2).err, says);
    }
}

#[test]
fn a_spoilt_file_is_refused_with_a_next_step() {
    let desk = compiled();
    let file = bytes(&desk, "deck.storydeck");
    let flipped = |at: usize| [&file[..at], &[!file[at]], &file[at + 1..]].concat();
    for (name, bytes, says) in [
        ("x.bin", flipped(0), "it is damaged"),
        ("x.bin", flipped(99), "compile it again"),
        ("x.bin", file[..99].to_vec(), "cut off after 99 bytes"),
        ("x.storydeck", DECK.into(), "it is not a compiled deck"),
        ("x.storydeck", Vec::new(), "with `storydeck compile`"),
    ] {
        fs::write(desk.path(name), bytes).unwrap();
        assert_says(&desk.run(&format!("sim {name}")).exits(2).err, says);
    }
}

#[test]
fn only_a_compiled_deck_is_replaced_unasked_and_only_by_a_sound_one() {
    let desk = compiled().with("notes.txt", "Mine.").with("story", DECK);
    desk.run("compile deck.yaml").exits(0);
    for (call, says) in [
        ("deck.yaml -o notes.txt", "add `--force`"),
        ("story -o story --force", "is part of the deck"),
        ("deck.yaml -o new.json", "taken for a deck's source"),
        ("deck.yaml -o .", "is a folder"),
        ("deck.yaml -o absent/deck.bin", "a folder that exists"),
    ] {
        assert_says(&desk.run(&format!("compile {call}")).exits(2).err, says);
    }
    assert_eq!(desk.read("notes.txt"), "Mine.");
    desk.run("compile deck.yaml -o notes.txt --force").exits(0);

    let desk = desk.with("deck.yaml", "cards: [{id: a, when: con > 1}]");
    desk.run("compile deck.yaml").exits(2);
    assert_eq!(bytes(&desk, "deck.storydeck"), bytes(&desk, "notes.txt"));
}
