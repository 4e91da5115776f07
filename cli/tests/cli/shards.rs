//! `sim --shard` and `merge`.

use std::collections::BTreeMap;

use crate::*;

const FORD: &str = include_str!("../shards/ford.yaml");
const SAMPLES: &str = "engine/tests/compiled/samples";
const COIN: &str = "qualities: {n: 0}
cards: [{id: a, do: 'n = random(0, 2000)', end: done}, {id: b, end: done}]
endings: [{id: done}]
";

/// Plays every shard of `sim LINE` in `folder`, each into a folder of its own on a new desk.
fn shards(folder: &Path, line: &str, of: u32) -> Desk {
    let desk = Desk::new();
    for shard in 1..=of {
        let line = format!("sim {line} --shard {shard}/{of} --threads {} --out", shard % 3 + 1);
        Ran::of(command(folder, &line).arg(desk.path(&format!("s{shard}")))).exits(0);
    }
    desk
}

/// The folders of [`shards`], the last first.
fn folders(of: u32) -> String {
    Vec::from_iter((1..=of).rev().map(|shard| format!("s{shard}"))).join(" ")
}

#[track_caller]
fn assert_alike(merged: &Ran, whole: &Ran) {
    assert!(matches!(whole.status, Some(0 | 1)), "{}", whole.err);
    assert_eq!((merged.status, &merged.err), (whole.status, &whole.err));
    let at = merged.out.bytes().zip(whole.out.bytes()).take_while(|(a, b)| a == b).count();
    let near = |text: &str| {
        String::from_iter(text[text.floor_char_boundary(at.saturating_sub(80))..].chars().take(160))
    };
    assert!(merged.out == whole.out, "{}\nis not\n{}", near(&merged.out), near(&whole.out));
}

/// Gives the document that both print.
#[track_caller]
fn assert_merges(folder: &Path, line: &str, of: u32) -> Value {
    let merged = shards(folder, line, of).run(&format!("merge {} --json", folders(of)));
    assert_alike(&merged, &Ran::of(&mut command(folder, &format!("sim {line} --json"))));
    serde_json::from_str(&merged.out).unwrap()
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|it| (it.file_name().unwrap().display().to_string(), fs::read(it).unwrap())).collect()
}

#[test]
fn three_shards_merge_to_the_json_of_one_run_for_every_kind_of_deck() {
    let native = ["indisposed", "the-lighthouse", "salt.yaml", "driving-test.yaml"];
    let others = ["fair", "street.tw", "fair.v1.storydeck"].map(|it| format!("{SAMPLES}/{it}"));
    let decks = native.map(|it| format!("decks/{it}")).into_iter().chain(others);
    for deck in decks.chain([CORNERS.into(), "formats/tests/sheets/samples/ferry.xlsx".into()]) {
        let line = format!("{deck} --runs 73 --turns 60 --seed 5 --details");
        assert_eq!(assert_merges(repository(), &line, 3)["details"]["runs"], 73, "{deck}");
    }
}

#[test]
fn players_knobs_settings_and_added_files_merge_with_their_dead_ends_and_errors() {
    let desk = deck(FORD).with("more.yaml", "cards: [{id: rest}]");
    let line = "deck.yaml --runs 300 --turns 12 --set coin=1 --knob toll=6 --knob row.weight=2 \
                --with more.yaml --player random,explorer,seeker:across,RANDOM";
    let report = assert_merges(&desk.path(""), line, 3);
    assert!(report["outcomes"].as_object().unwrap().values().all(|runs| runs != 0), "{report}");
    assert_eq!(report["others"].as_array().unwrap().len(), 2);
    assert_eq!(report["details"], Value::Null);
}

#[test]
fn the_summary_the_page_and_the_tables_are_those_of_one_run() {
    let decks = [
        "cli/tests/shards/ford.yaml --player explorer,random --set coin=2 --knob toll=5",
        "engine/tests/compiled/samples/fair",
        "engine/tests/compiled/samples/street.tw",
        "formats/tests/sheets/samples/ferry.ods",
        CORNERS,
    ];
    for deck in decks {
        let line = format!("{deck} --runs 60 --turns 20");
        let desk = shards(repository(), &line, 3);
        let out = desk.path("report");
        let whole = Ran::of(command(repository(), &format!("sim {line} --out")).arg(&out));
        let wanted = files(&out);
        fs::remove_dir_all(&out).unwrap();
        assert_alike(&Ran::of(desk.command("merge s2 s3 s1 --out").arg(&out)), &whole);
        let found = files(&out);
        assert!(found.keys().eq(wanted.keys()) && found.contains_key("report.html"));
        for (name, bytes) in wanted {
            assert!(found[&name] == bytes, "{name} differs for {deck}");
        }
    }
}

#[test]
fn what_only_the_first_runs_record_is_cut_off_at_the_same_run() {
    // One shard straddles each limit, and one lies beyond it.
    let report = assert_merges(&deck(COIN).path(""), "deck.yaml --runs 130000 --details", 5);
    assert_eq!(report["details"]["runs"], 100_000);
    let report = assert_merges(&deck(FORD).path(""), "deck.yaml --runs 12000 --turns 5", 7);
    assert_eq!(report["order"]["runs"], 10_000);
    let line = format!("{SAMPLES}/street.tw --runs 12000 --turns 2");
    assert_eq!(assert_merges(repository(), &line, 7)["not_understood"]["runs"], 10_000);
}

#[test]
fn there_may_be_one_shard_or_more_shards_than_runs() {
    let desk = deck(FORD);
    for (runs, of) in [(1, 1), (2, 5), (11, 13)] {
        let line = format!("deck.yaml --runs {runs} --details");
        assert_eq!(assert_merges(&desk.path(""), &line, of)["runs"], runs);
    }
}

#[test]
fn checkouts_may_lie_anywhere_and_the_report_has_the_paths_of_the_first_shard() {
    let desk = Desk::new().with("a/story/deck.yaml", FORD).with("far/b/deck.yaml", FORD);
    desk.run("sim a/story --runs 50 --shard 1/3 --out all").exits(0);
    Ran::of(desk.command("sim --runs 50 --shard 2/3 --out all").arg(desk.path("far/b"))).exits(0);
    Ran::of(&mut command(&desk.path("far/b"), "sim . --runs 50 --shard 3/3 --out here")).exits(0);
    let whole = desk.run("sim a/story --runs 50");
    fs::remove_dir_all(desk.path("a")).unwrap();
    assert_alike(&desk.run("merge far/b/here/shard-3-of-3.shard all"), &whole);
}

#[test]
fn a_shard_is_one_file_whose_bytes_do_not_depend_on_the_threads() {
    let desk = deck(FORD);
    let ran = desk.sim("--runs 995 --shard 2/2 --out a --threads 1").exits(0);
    assert_says(&ran.out, "shard-2-of-2.shard, with 495 runs of 995.");
    assert_says(&ran.err, "some runs stopped on an error");
    let said = desk.sim("--runs 995 --shard 2/2 --out b --threads 5 --json").json();
    assert_eq!([&said["first_run"], &said["runs"], &said["shard"]], [500, 495, 2]);
    let written = files(&desk.path("a"));
    assert_eq!(Vec::from_iter(written.keys()), ["shard-2-of-2.shard"]);
    assert!(written == files(&desk.path("b")));
}

#[test]
fn shards_inside_a_folder_deck_are_no_part_of_it() {
    let desk = deck(FORD);
    let whole = desk.run("sim . --runs 40 --json");
    for shard in ["1/2", "2/2", "1/2"] {
        desk.run(&format!("sim . --runs 40 --shard {shard} --out shards")).exits(0);
    }
    assert_alike(&desk.run("merge shards --json"), &whole);
    assert_alike(&desk.run("sim . --runs 40 --json"), &whole);
}

#[test]
fn a_shard_needs_a_number_a_count_and_a_folder_and_replaces_only_a_shard() {
    let desk = deck(COIN).with("out/shard-1-of-2.shard", "my notes");
    for (flags, words) in [
        ("--shard 0/3 --out out", "shards count from 1"),
        ("--shard 4/3 --out out", "from 1 to 3"),
        ("--shard 1/0 --out out", "as for N"),
        ("--shard 2 --out out", "write it as `I/N`"),
        ("--shard 1/2", "--out <DIR>"),
        ("--shard 1/2 --out out", "is in the way"),
        ("--shard 1/2 --out deck.yaml", "could not be written"),
    ] {
        assert_says(&desk.sim(flags).exits(2).err, words);
    }
    assert_eq!(desk.read("out/shard-1-of-2.shard"), "my notes");
}

/// A desk with three shards of [`FORD`], in `a`, `b` and `c`.
fn three() -> Desk {
    let desk = deck(FORD);
    for (shard, folder) in [(1, "a"), (2, "b"), (3, "c")] {
        desk.sim(&format!("--runs 30 --shard {shard}/3 --out {folder}")).exits(0);
    }
    desk
}

#[track_caller]
fn assert_refused(desk: &Desk, named: &str, words: &str) {
    let ran = desk.run(&format!("merge {named} --json --out report")).exits(2);
    assert_says(&ran.err.replace('\\', "/"), words);
    assert_says(&ran.err, "help: ");
    assert!(ran.out.is_empty() && !desk.path("report").exists());
}

#[test]
fn a_shard_with_other_flags_is_named_with_the_flag() {
    let desk = three();
    for (flags, ours, theirs) in [
        ("--runs 40", "with `--runs 40`", "with `--runs 30`"),
        ("--runs 30 --seed 1", "with `--seed 1`", "with `--seed 0`"),
        ("--runs 30 --turns 9", "with `--turns 9`", "with `--turns 1000`"),
        ("--runs 30 --player explorer", "with `--player explorer`", "with `--player random`"),
        ("--runs 30 --details", "with `--details`", "without `--details`"),
        ("--runs 30 --set coin=1", "with `--set coin=1`", "without `--set`"),
        ("--runs 30 --knob toll=2", "with `--knob toll=2`", "without `--knob`"),
    ] {
        desk.sim(&format!("{flags} --shard 1/3 --out odd")).exits(0);
        let words = format!(
            "`odd/shard-1-of-3.shard` was played {ours}, but `b/shard-2-of-3.shard` {theirs}"
        );
        assert_refused(&desk, "odd b c", &words);
    }
    desk.sim("--runs 30 --shard 4/4 --out c").exits(0);
    assert_refused(&desk, "a b c", "`c/shard-4-of-4.shard` was played as one of 4, but");
}

#[test]
fn a_shard_of_another_deck_or_reading_is_named_with_what_differs() {
    let desk = three()
        .with("edited.yaml", &FORD.replace("weight: 6", "weight: 7"))
        .with("more.yaml", "cards: [{id: rest}]")
        .with("story.tw", ":: Start\nHello.");
    desk.run("sim edited.yaml --runs 30 --shard 2/3 --out odd").exits(0);
    let words = "`odd/shard-2-of-3.shard` is of another deck than `a/shard-1-of-3.shard`";
    assert_refused(&desk, "a odd c", &format!("{words}: its `edited.yaml` differs"));
    desk.sim("--with more.yaml --runs 30 --shard 2/3 --out odd").exits(0);
    assert_refused(&desk, "a odd c", &format!("{words}: it also has `more.yaml`"));

    desk.run("sim story.tw --runs 5 --shard 1/2 --out twine").exits(0);
    desk.run("sim story.tw --runs 5 --shard 2/2 --out twine --reading shipped").exits(0);
    assert_refused(&desk, "twine", "was played with `--reading shipped`, but");
}

#[test]
fn missing_and_repeated_shards_and_what_is_no_shard_are_refused() {
    let desk = three().with("empty/notes.txt", "").with("empty/._shard-1-of-3.shard", "x");
    assert_refused(&desk, "a c", "shard 2 of 3 is missing");
    assert_refused(&desk, "c", "2 of the 3 shards are missing: 1 to 2");
    assert_refused(&desk, "a b c b", "shard 2 of 3 is repeated: `b/shard-2-of-3.shard` and");
    fs::copy(desk.path("a/shard-1-of-3.shard"), desk.path("c/copy.shard")).unwrap();
    assert_refused(&desk, "a c", "repeated: `a/shard-1-of-3.shard` and `c/copy.shard`");
    assert_refused(&desk, "a empty", "the folder `empty` holds no shard");
    assert_refused(&desk, "a nowhere", "there is no file or folder called `nowhere`");
    assert_refused(&desk, "deck.yaml a", "`deck.yaml` is no shard");

    desk.sim("--runs 30 --shard 7/4000000000 --out many").exits(0);
    assert_refused(&desk, "many", "missing: 1 to 6, 8 to 4000000000");
}

#[test]
fn a_shard_that_is_damaged_or_cut_off_is_refused_and_can_be_played_again() {
    let desk = three();
    let path = desk.path("b/shard-2-of-3.shard");
    let whole = fs::read(&path).unwrap();
    for at in [12, 15, 19, 21, 40, whole.len() / 2, whole.len() - 1] {
        let mut bytes = whole.clone();
        bytes[at] ^= 4;
        fs::write(&path, bytes).unwrap();
        assert_refused(&desk, "a b c", "`b/shard-2-of-3.shard` is damaged");
    }
    for length in [whole.len() - 1, 33, 20, 5, 0] {
        fs::write(&path, &whole[..length]).unwrap();
        assert_refused(&desk, "a b c", "`b/shard-2-of-3.shard` has been cut off");
    }
    desk.sim("--runs 30 --shard 2/3 --out b").exits(0);
    assert!(fs::read(path).unwrap() == whole);
}

/// Changes a shard, and mends its checksum.
fn rewrite(path: &Path, change: impl FnOnce(&mut [u8])) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    let checksum = crc32fast::hash(&bytes[19..]);
    bytes[15..19].copy_from_slice(&checksum.to_le_bytes());
    fs::write(path, bytes).unwrap();
}

#[test]
fn another_release_format_or_version_of_dealing_is_refused() {
    let desk = three();
    let [a, b, c] = ["a/shard-1", "b/shard-2", "c/shard-3"].map(|it| format!("{it}-of-3.shard"));
    let release = env!("CARGO_PKG_VERSION").as_bytes();
    let at = fs::read(desk.path(&b)).unwrap().windows(release.len()).position(|it| it == release);
    rewrite(&desk.path(&b), |bytes| bytes[at.unwrap()] = b'9');
    assert_refused(&desk, "a b c", &format!("`{b}` was played by storydeck 9."));
    rewrite(&desk.path(&b), |bytes| bytes[at.unwrap()] = release[0]);

    rewrite(&desk.path(&b), |bytes| bytes[21] = 99);
    assert_refused(&desk, "a b c", &format!("`{b}` was played with version 99 of dealing, but"));
    [&a, &c].iter().for_each(|it| rewrite(&desk.path(it), |bytes| bytes[21] = 99));
    assert_refused(&desk, "a b c", "needs a newer storydeck: it has version 99 of dealing");

    rewrite(&desk.path(&c), |bytes| bytes[19] = 99);
    assert_refused(
        &desk,
        "a b c",
        &format!("`{c}` needs a newer storydeck: it has version 99 of the"),
    );
}

/// `STORYDECK_REWRITE_SAMPLES=1` writes those of `VERSION` afresh. Once a release has shipped a
/// version, its samples never change: the next version gets samples of its own beside them.
#[test]
fn the_samples_of_every_version_merge_to_the_report_of_their_decks() {
    const VERSION: u16 = 1;
    let desk = three();
    let written = fs::read(desk.path("a/shard-1-of-3.shard")).unwrap();
    assert_eq!(written[19..21], VERSION.to_le_bytes(), "a version lacks its samples");
    for (name, deck) in [
        ("ford", "cli/tests/shards/ford.yaml --set coin=2 --knob toll=5".into()),
        ("fair", format!("{SAMPLES}/fair")),
        ("street", format!("{SAMPLES}/street.tw")),
    ] {
        let line = format!("sim {deck} --runs 60 --turns 12 --seed 3 --details");
        let kept = |version| format!("cli/tests/shards/{name}.v{version}");
        if std::env::var_os("STORYDECK_REWRITE_SAMPLES").is_some() {
            for shard in ["1/2", "2/2"] {
                in_repository(&format!("{line} --shard {shard} --out {}", kept(VERSION))).exits(0);
            }
        }
        let whole = in_repository(&format!("{line} --json"));
        for folder in (1..=VERSION).map(kept) {
            let merged = in_repository(&format!("merge {folder} --json"));
            assert_eq!(merged.status, whole.status, "{folder}: {}", merged.err);
            // The samples' paths have `/`, on any system.
            assert!(merged.out == whole.out.replace("\\\\", "/"), "{folder}");
        }
    }
}

#[test]
fn the_commands_of_the_manual_give_the_report_that_it_says() {
    let page = fs::read_to_string(repository().join("docs/shards.md")).unwrap();
    let desk = Desk::new().with("story.yaml", COIN);
    let lines = page.lines().filter_map(|line| line.strip_prefix("storydeck "));
    assert_eq!(Vec::from_iter(lines.map(|line| desk.run(line).exits(0))).len(), 4);
    let merged = files(&desk.path("report"));
    let whole = page.lines().find_map(|line| line.strip_prefix("`storydeck ")?.strip_suffix("`."));
    desk.run(whole.unwrap()).exits(0);
    assert!(merged == files(&desk.path("report")));
}
