//! A full disk or a kill in mid-write leaves the last good files, and no half of a new one.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;

use crate::limits::after;
use crate::*;

/// Each writes something of more than 512 bytes into `out`.
const WRITERS: [&str; 10] = [
    "sim deck.yaml --runs 20 --out out",
    "sim deck.yaml --runs 20 --shard 1/1 --out out",
    "sweep deck.yaml coin.start=1,2,3 --runs 20 --out out",
    "compare deck.yaml deck.yaml --runs 100 --out out",
    "check deck.yaml --write-baseline out/old.json",
    "compile deck.yaml -o out/deck.bin",
    "convert deck.yaml out/deck.xlsx --force",
    "convert deck.yaml out/copy.json --force",
    "codegen deck.yaml -o out/story.rs",
    "strings deck.yaml --out out/lines.pot",
];

fn story(edition: usize) -> String {
    let card = |at| {
        format!(
            "  - {{id: card_{edition}_{at}, when: coin * {edition} > {at}, text: Line {at} of {edition}.}}\n"
        )
    };
    format!("qualities: {{coin: 3}}\ncards:\n{}", String::from_iter((0..20 + edition).map(card)))
}

fn shown(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(desk.path("out")).unwrap().map(Result::unwrap);
    entries
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
        .collect()
}

#[test]
fn the_last_good_files_outlast_a_full_disk_and_a_kill() {
    for line in WRITERS {
        let desk = deck(&story(1)).with("out/notes.txt", "mine");
        assert!(matches!(desk.run(line).status, Some(0 | 1)), "{line}");
        let (good, desk) = (shown(&desk), desk.with("deck.yaml", &story(2)));

        // Past the limit on a file's size a write fails as on a full disk, or else the signal kills.
        let full = after(&desk, "trap '' XFSZ; ulimit -f 1", line);
        assert!(
            full.status == Some(2) && full.err.contains("could not be written"),
            "{line}: {full:?}"
        );
        assert!(shown(&desk) == good, "{line}");

        assert_eq!(after(&desk, "ulimit -c 0; ulimit -f 1", line).status, None, "{line}");
        let mut left = shown(&desk);
        left.retain(|name, _| good.contains_key(name) || !name.starts_with(".storydeck-"));
        assert!(left == good, "{line}");

        assert!(matches!(desk.run(line).status, Some(0 | 1)), "{line}");
        assert!(good.iter().any(|(name, bytes)| shown(&desk)[name] != *bytes), "{line}");
    }
}

/// Each writes the one file that is named after it.
const FILE_WRITERS: [(&str, &str); 6] = [
    ("compile deck.yaml --force -o", "made.bin"),
    ("codegen deck.yaml --force -o", "made.rs"),
    ("convert deck.yaml --force -o", "made.yaml"),
    ("strings deck.yaml --out", "made.po"),
    ("check deck.yaml --write-baseline", "made.json"),
    ("play deck.yaml --record", "made.json"),
];

#[test]
fn no_file_takes_the_place_of_a_pipe_or_of_a_broken_link() {
    for (line, name) in FILE_WRITERS {
        for made in ["mkfifo", "ln -s nowhere/gone"] {
            let desk = deck(&story(1));
            after(&desk, &format!("{made} {name}"), &format!("{line} {name}")).exits(2);
            assert!(!desk.path(name).symlink_metadata().unwrap().is_file(), "{line}");
        }
    }
}

#[test]
fn a_file_keeps_its_permissions_and_one_that_is_read_only_is_left_alone() {
    for (line, name) in FILE_WRITERS {
        let (desk, line) = (deck(&story(1)), format!("{line} {name}"));
        desk.run(&line).exits(0);
        let desk = desk.with("deck.yaml", &story(2));
        after(&desk, &format!("chmod 600 {name}"), &line).exits(0);
        assert_eq!(desk.path(name).metadata().unwrap().mode() & 0o777, 0o600, "{line}");

        let desk = desk.with("deck.yaml", &story(3));
        assert_says(&after(&desk, &format!("chmod 400 {name}"), &line).exits(2).err, "read-only");
    }
}

#[test]
fn what_has_taken_the_place_of_a_reports_file_is_left_alone() {
    let desk = deck(&story(1));
    desk.sim("--runs 5 --out out").exits(0);
    desk.run("convert deck.yaml out/cards.csv --force").exits(0);
    let sheet = desk.read("out/cards.csv");
    let ran = after(&desk, "ln -s out/cards.csv linked.csv", "sim linked.csv --runs 5 --out out");
    assert_says(&ran.exits(2).err, "in the way");
    assert_eq!(desk.read("out/cards.csv"), sheet);

    for name in ["cards.csv", ".storydeck-out"] {
        let desk = deck(&story(1)).with("notes.txt", "mine");
        desk.sim("--runs 5 --out out").exits(0);
        let linked = format!("mv out/{name} kept; cat notes.txt >>kept; ln -s ../kept out/{name}");
        assert_says(&after(&desk, &linked, "sim deck.yaml --out out").exits(2).err, "in the way");
        assert!(desk.read("kept").ends_with("mine"));
    }
}

#[test]
fn a_new_deck_that_meets_a_full_disk_or_a_kill_can_be_begun_again() {
    for (mishap, status) in [("trap '' XFSZ", Some(2)), ("ulimit -c 0", None)] {
        let desk = Desk::new();
        assert_eq!(after(&desk, &format!("{mishap}; ulimit -f 1"), "new out").status, status);
        assert!(shown(&desk).keys().all(|name| name.starts_with(".storydeck-")));
        desk.run("new out").exits(0);
    }
}

#[test]
fn constants_are_not_written_where_a_folder_deck_would_read_them() {
    let desk = Desk::new().with("story/a.yaml", &story(1));
    let refusal = desk.run("codegen story --format c -o story/names.json").exits(2).err;
    assert_says(&refusal, "would be taken for a deck's source");
}

#[test]
fn a_route_with_no_end_is_refused() {
    let ran = after(&deck(&story(1)), "ulimit -d 2000000", "replay deck.yaml --route /dev/zero");
    assert_says(&ran.exits(2).err, "cannot be replayed");
}

#[test]
fn a_folder_that_cannot_be_written_is_refused() {
    let desk = deck(&story(1));
    for line in WRITERS {
        // Not even root can make a file there.
        let ran = desk.run(&line.replace(" out", " /proc/self/out"));
        assert!(ran.status == Some(2) && ran.err.contains("/proc/self/out"), "{line}: {ran:?}");
    }
}

#[test]
fn output_that_cannot_be_written_is_never_green_and_a_closed_pipe_is_quiet() {
    let desk = deck("cards: [{id: a, end: done}]\nendings: [{id: done}]");
    let others = [
        "schema",
        "man",
        "completions zsh",
        "codegen deck.yaml --format c",
        "graph deck.yaml",
        "why deck.yaml a",
        "replay deck.yaml --run 0",
        "replay deck.yaml --run 0 --json",
        "draw deck.yaml",
        "play deck.yaml",
        "strings deck.yaml",
        "compare deck.yaml deck.yaml --runs 10 --format html",
        "sweep deck.yaml a.weight=1,2 --runs 10",
    ];
    for line in [
        "sim deck.yaml",
        "sim deck.yaml --json",
        "check deck.yaml",
        "check deck.yaml --format sarif",
    ]
    .iter()
    .chain(&others)
    {
        assert_says(&after(&desk, "exec >/dev/full", line).exits(2).err, "could not be written");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::of(desk.command(line).stdout(writer)).exits(0).err, "");
    }
}
