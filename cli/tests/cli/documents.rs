//! The decks, calls and output that readers are shown must be real.

use std::collections::BTreeSet;

use crate::decks::BROKEN;
use crate::*;

pub(crate) fn listed(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(repository().join(path)).unwrap().replace("\r\n", "\n")
}

/// The path and the text of each page of the manual.
pub(crate) fn pages() -> Vec<(PathBuf, String)> {
    let readmes = ["", "decks", "bindings/vectors", "reports/page"]
        .map(|it| repository().join(it).join("README.md"));
    let all = listed("docs").filter(|path| path.extension().is_some_and(|it| it == "md"));
    all.chain(readmes).map(|path| (path.clone(), read(path))).collect()
}

fn is_deck(yaml: &str) -> bool {
    yaml.lines().any(|line| line.starts_with("cards:"))
}

#[test]
fn every_deck_in_the_documents_loads_without_a_diagnostic() {
    let mut decks = 0;
    for (page, text) in pages() {
        for block in blocks_in(&text, "yaml").filter(|block| is_deck(block)) {
            let drawn = deck(block).draw("");
            assert!(drawn.status == Some(0) && drawn.err.is_empty(), "{page:?}:\n{}", drawn.err);
            decks += 1;
        }
    }
    assert!(decks > 15, "{decks}");
}

#[test]
fn the_examples_of_the_ready_made_types_make_one_deck() {
    let page = read("docs/nodes.md");
    let parts = Vec::from_iter(blocks_in(&page, "yaml").filter(|block| !is_deck(block)));
    let ran = deck(&parts.join("---\n")).sim("--runs 20").exits(0);
    assert_eq!((parts.len(), &*ran.err), (7, ""));
}

#[test]
fn the_example_of_a_file_beside_a_story_loads() {
    let page = read("docs/reading-decks.md");
    let desk = Desk::new()
        .with("story/storydeck.yaml", blocks_in(&page, "yaml").next().unwrap())
        .with("story/story.tw", ":: Start\n<<set $money to 1>>[[tower.top]]\n\n:: tower.top\n[[credits]]\n\n:: credits\nFin.\n");
    assert_eq!(
        item(&desk.run("sim story/story.tw --runs 5 --json").json()["endings"], "credits")["runs"],
        5
    );
}

#[test]
fn a_translation_is_begun_as_the_manual_says() {
    let page = read("docs/languages.md");
    let story =
        format!("{}cards: [{{id: a, title: Hello}}]", blocks_in(&page, "yaml").next().unwrap());
    let desk = Desk::new().with("story.yaml", &story);
    let statuses = Vec::from_iter(calls(&page).map(|call| desk.run(call).status.unwrap()));
    // The second call fails because the line has yet to be translated.
    assert_eq!(statuses, [0, 1, 0]);
    assert_says(&desk.read("fr.po"), "msgid \"Hello\"");
}

#[test]
fn the_readme_quotes_its_deck_and_the_real_summary() {
    let page = read("README.md");
    assert!(read(EXAMPLE).contains(blocks_in(&page, "yaml").next().unwrap()));
    let summary = in_repository(&format!("sim {EXAMPLE}")).exits(0).out;
    assert_eq!(summary, blocks_in(&page, "text").next().unwrap());
}

#[test]
fn the_page_on_playing_shows_a_real_turn() {
    let desk = Desk::new().with("picks", &"1\n".repeat(30));
    let mut play = command(repository(), "play decks/the-lighthouse");
    let played = Ran::of(play.stdin(fs::File::open(desk.path("picks")).unwrap())).exits(0);
    assert_quotes(&played.out, blocks_in(&read("docs/play.md"), "text").next().unwrap());
}

#[test]
fn every_call_on_an_example_deck_succeeds() {
    let pages = pages();
    let all = pages.iter().flat_map(|(_, text)| calls(text)).filter(|it| it.contains(" decks/"));
    // These, and whole reports, are slow or need more. They have tests of their own.
    let quick =
        all.filter(|it| !["serve ", "export ", "seeker:"].iter().any(|slow| it.contains(slow)));
    let quick = BTreeSet::from_iter(quick.map(|it| it.replace(" --out report", "")));
    assert!(quick.len() > 6, "{quick:?}");
    for call in quick {
        let runs = if call.starts_with("sim") { "--runs 10" } else { "" };
        in_repository(&format!("{call} {runs}")).exits(0);
    }
}

/// The arguments of each call of storydeck in a page's shell blocks.
fn calls(page: &str) -> impl Iterator<Item = &str> {
    let lines = blocks_in(page, "sh").flat_map(str::lines);
    lines.filter_map(|line| Some(line.strip_prefix("storydeck ")?.split(['|', '#']).next()?.trim()))
}

fn blocks_in<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    blocks(page).filter(move |block| block.0 == language).map(|block| block.1)
}

/// The fenced blocks of a page, in order: each one's language and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Makes the change that a `diff` block shows, as a reader would: by finding its old lines.
fn apply(diff: &str, deck: &str) -> String {
    let side = |other: char| -> String {
        let lines = diff.lines().filter(|line| !line.starts_with(other));
        lines.map(|line| format!("{}\n", line.get(1..).unwrap_or(""))).collect()
    };
    let (old, new) = (side('+'), side('-'));
    assert_eq!(deck.matches(&old).count(), 1, "this must fit in one place:\n{diff}");
    deck.replace(&old, &new)
}

/// A quotation may leave lines out, but must keep the others in order.
#[track_caller]
fn assert_quotes(output: &str, quotation: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let all = words(output);
    let mut rest = all.as_str();
    for line in quotation.lines().map(words).filter(|line| line != "…") {
        let Some((_, after)) = rest.split_once(&line) else { panic!("no {line:?} in:\n{output}") };
        rest = after;
    }
}

#[test]
fn the_tutorial_shows_real_output_and_repairs_its_deck() {
    let page = read("docs/tutorial.md");
    let mut desk = Desk::new().with("story.yaml", &read(BROKEN));
    desk.run("check story.yaml").exits(1);

    let (mut output, mut repairs, mut quotations) = (String::new(), 0, 0);
    for (language, text) in blocks(&page) {
        match language {
            "sh" => {
                let ran = desk.run(text.strip_prefix("storydeck ").expect(text));
                assert!(matches!(ran.status, Some(0 | 1)), "{text}{}", ran.err);
                output = ran.out + &ran.err;
            }
            "text" => {
                assert_quotes(&output, text);
                quotations += 1;
            }
            "diff" => {
                let repaired = apply(text, &desk.read("story.yaml"));
                desk = desk.with("story.yaml", &repaired);
                output.clear();
                repairs += 1;
            }
            _ => panic!("nothing tests a block of {language:?}"),
        }
    }
    assert!(repairs >= 5 && quotations >= repairs);
    desk.run("check story.yaml --deny=warnings").exits(0);
    assert!(desk.path("report/report.html").exists());

    let undone = desk.read("story.yaml").replace("sunday\n    priority: 1\n", "sunday\n");
    desk.with("story.yaml", &undone).run("check story.yaml --deny=warnings").exits(1);
}

#[test]
fn the_walk_through_of_balancing_shows_real_output() {
    let page = read("docs/balancing.md");
    let (_, story) = blocks(&page).next().unwrap();
    // A file of that name stands for the branch.
    let desk = Desk::new().with("story.yaml", story).with("main", story);
    desk.run("check story.yaml").exits(1);

    let (mut output, mut quotations) = (String::new(), 0);
    for (language, text) in blocks(&page) {
        if language == "sh" {
            output = desk.run(text.split_once("storydeck ").expect(text).1).exits(0).out;
        } else if language == "text" {
            assert_quotes(&output, text);
            quotations += 1;
        }
    }
    assert_eq!(quotations, 7);
}
