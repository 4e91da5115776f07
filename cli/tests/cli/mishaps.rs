//! A full disk or a kill in mid-write leaves the last good files, and no half of a new one.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;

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
    "strings deck.yaml --export out/lines.pot",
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
        "codegen deck.yaml --to c",
        "graph deck.yaml",
        "why deck.yaml a",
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
