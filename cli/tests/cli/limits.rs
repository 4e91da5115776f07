//! Past each limit the answer is a refusal, with exit status 2, under a cap of 2 GB on memory.

#![cfg(target_os = "linux")]

use std::io::Write;

use crate::*;

/// Runs the binary from a shell, after some words of the shell's own.
pub(crate) fn after(desk: &Desk, words: &str, line: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.current_dir(desk.path("")).args(["-c", &format!("{words}; exec \"$0\" {line}")]);
    Ran::of(shell.arg(env!("CARGO_BIN_EXE_storydeck")))
}

fn capped(desk: &Desk, line: &str) -> Ran {
    after(desk, "ulimit -d 2000000", line)
}

#[track_caller]
fn assert_refused(desk: &Desk, name: &str, words: &str) {
    for command in ["sim", "check"] {
        let err = capped(desk, &format!("{command} {name}")).exits(2).err;
        assert_says(&err, words);
        assert!(
            err.contains("help:") && err.len() < 100_000,
            "{}",
            &err[..err.floor_char_boundary(2000)]
        );
    }
}

#[track_caller]
fn assert_file_refused(name: &str, text: &str, words: &str) {
    assert_refused(&Desk::new().with(name, text), name, words);
}

fn nested(open: &str, middle: &str, close: &str) -> String {
    format!("{}{middle}{}", open.repeat(100_000), close.repeat(100_000))
}

#[test]
fn nesting() {
    let card = |key: &str, value: String| {
        format!("{{qualities: {{a: 0}}, cards: [{{id: x, {key}: {value}}}]}}")
    };
    for deck in [
        card("when", format!("'{}'", nested("(", "a > 0", ")"))),
        card("when", nested("not ", "a > 0", "")),
        card("do", format!("'a = {}'", nested("abs(", "a", ")"))),
        card("do", format!("'a = {}'", nested("a + ", "a", ""))),
        card("text", format!("'{}'", nested("{a > 0: ", "x", "}"))),
        card("data", nested("[", "", "]")),
        card("choices", nested("[{id: c, choices: ", "[]", "}]")),
    ] {
        assert_file_refused("deck.yaml", &deck, "deck.yaml:1:");
    }
    assert_file_refused("deck.json", &nested("[", "", "]"), "deck.json:1:");
}

#[test]
fn nesting_in_an_imported_story_is_refused_or_not_understood() {
    let dendry = |scene: String| {
        Desk::new()
            .with("story/info.dry", "title: A\nauthor: B\n")
            .with("story/root.scene.dry", &format!("title: A\n{scene}\n"))
    };
    let twee = |text: String| Desk::new().with("story/story.twee", &format!(":: Start\n{text}\n"));
    for desk in [
        dendry(format!("view-if: {}", nested("(", "a", ")"))),
        dendry(format!("on-arrival: {{! Q.a = {} !}}", nested("(", "1", ")"))),
        dendry(format!("\n{}", nested("[? if a: ", "x", " ?]"))),
        twee(format!("<<set $a to {}>>", nested("(", "1", ")"))),
        twee(nested("<<if $a>>", "x", "<</if>>")),
    ] {
        let ran = capped(&desk, "sim story --runs 10");
        assert!(
            ran.status == Some(2) || ran.status == Some(0) && ran.err.contains("not-understood"),
            "{:?} {}",
            ran.status,
            ran.err
        );
    }
}

#[test]
fn an_alias_bomb() {
    let levels = (1..40)
        .map(|at| format!("      l{at}: &l{at} [{}]\n", format!("*l{}, ", at - 1).repeat(9)));
    let deck =
        format!("cards:\n  - id: x\n    data:\n      l0: &l0 [lol]\n{}", String::from_iter(levels));
    assert_file_refused("deck.yaml", &deck, "error[limit]");
}

#[test]
fn derived_qualities_in_a_cycle() {
    let ring = (0..20_000).map(|at| format!("  q{at}: {{is: q{} + 1}}\n", (at + 1) % 20_000));
    assert_file_refused(
        "deck.yaml",
        &format!("cards: [{{id: x}}]\nqualities:\n{}", String::from_iter(ring)),
        "itself",
    );
}

#[test]
fn a_passage_that_includes_itself_or_multiplies() {
    let ring = |back: &str| format!(":: Start\n<<include 'Hall'>>\n\n:: Hall\n{back}\n");
    assert_file_refused("story.twee", &ring("<<include 'Start'>>"), "includes itself");
    assert_file_refused("story.twee", &ring("<<include \"Hall\">>"), "story.twee:5:1");
    let stopped = ring("<<if not $seen>><<set $seen to true>><<include 'Start'>><</if>>");
    Desk::new().with("story.twee", &stopped).run("sim story.twee --runs 1").exits(0);

    let twice = (0..60).map(|at| {
        format!(":: P{at}\n{}\n\n", format!("<<set $a += 1>><<include \"P{}\">>", at + 1).repeat(2))
    });
    let story = format!(":: Start\n<<include \"P0\">>\n\n{}:: P60\nx\n", String::from_iter(twice));
    assert_file_refused("story.twee", &story, "error[limit]");
}

#[test]
fn a_story_in_which_every_card_keeps_a_deal_is_refused_in_little_memory() {
    let deal = "[[Start]]<<includeall `QBN.cards(3)` 'linkto'>>";
    let cards = String::from_iter((0..400).map(|at| format!(":: C{at} [card]\n{deal}\n")));
    let desk = Desk::new().with("story.twee", &format!(":: Start\n{deal}\n{cards}"));
    assert_says(&after(&desk, "ulimit -d 600000", "sim story.twee").exits(2).err, "2000000 steps");
}

#[test]
fn a_dendry_tag_that_multiplies() {
    let scenes =
        String::from_iter((0..800).map(|at| format!("@s{at}\ntitle: S\ntags: t\n\n- #t\n")));
    let desk = Desk::new()
        .with("story/info.dry", "title: A\nauthor: B\n")
        .with("story/root.scene.dry", &scenes);
    assert_refused(&desk, "story", "500,000 choices");
}

#[test]
fn a_template_that_multiplies() {
    let cast = String::from_iter((0..500).map(|at| format!("  e{at}: {{type: character}}\n")));
    let card = "cards: [{id: meet, for: {a: character, b: character, c: character, d: character}}]";
    assert_file_refused("deck.yaml", &format!("entities:\n{cast}{card}"), "error[limit]");
}

#[test]
fn a_folder_that_links_to_itself_is_read_once() {
    let desk = Desk::new().with("story/deck.yaml", "cards: [{id: x}]");
    for name in ["story/again", "story/and_again"] {
        std::os::unix::fs::symlink(".", desk.path(name)).unwrap();
    }
    assert_eq!(ids(&capped(&desk, "sim story --runs 1 --json").json()["cards"]), ["x"]);
}

#[test]
fn a_file_that_is_too_large_or_endless() {
    let desk = Desk::new();
    fs::File::create(desk.path("deck.yaml")).unwrap().set_len(3 << 30).unwrap();
    assert_refused(&desk, "deck.yaml", "past 1 GB");
    // Under the second cap there is no room even for what the limit allows.
    for cap in ["ulimit -d 2000000", "ulimit -d 600000"] {
        assert_says(&after(&desk, cap, "sim /dev/zero").exits(2).err, "past 1 GB");
    }
}

#[test]
fn too_many_cards() {
    let deck = format!("{{\"cards\": [{}{{}}]}}", "{},".repeat(4_000_000));
    assert_says(
        &capped(&Desk::new().with("deck.json", &deck), "sim deck.json").exits(2).err,
        "4,000,000",
    );
}

#[test]
fn a_spreadsheet_with_too_many_rows_cells_or_columns() {
    let columns = |count| String::from_iter((1..count).map(|at| format!(",data.a{at}")));
    let row = format!("a{}\n", ",b".repeat(999));
    for (sheet, words) in [
        (format!("id\n{}", "a\n".repeat(4_000_000)), "4,000,000 rows"),
        (format!("id{}\n{}", columns(1000), row.repeat(5001)), "5,000,000 cells"),
        (format!("id{}\na\n", columns(2001)), "2,000 columns"),
    ] {
        let desk = Desk::new().with("deck.csv", &sheet);
        assert_says(&capped(&desk, "sim deck.csv").exits(2).err, words);
    }
}

#[test]
fn a_workbook_that_unpacks_to_too_much() {
    let desk = deck("cards: [{id: x}]");
    desk.run("convert deck.yaml deck.xlsx").exits(0);
    let file = fs::File::options().read(true).write(true).open(desk.path("deck.xlsx")).unwrap();
    let mut book = zip::ZipWriter::new_append(file).unwrap();
    let quickly = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    book.start_file("xl/worksheets/sheet9.xml", quickly).unwrap();
    (0..260).for_each(|_| book.write_all(&[b' '; 1_000_000]).unwrap());
    book.finish().unwrap();
    assert_refused(&desk, "deck.xlsx", "250 MB");
}

#[test]
fn a_turn_that_never_ends_fails_its_run() {
    for cards in ["{id: a, next: a}", "{id: a, choices: [{id: again, next: a}]}"] {
        let err =
            capped(&deck(&format!("cards: [{cards}]")), "sim deck.yaml --runs 10").exits(1).err;
        assert_says(&err, "deck.yaml:1:");
    }
}
