//! The decks that readers are shown must work.

use crate::decks::BROKEN;
use crate::*;

pub(crate) fn listed(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn every_deck_in_the_documents_loads_without_a_diagnostic() {
    let pages = listed(".").filter(|path| path.ends_with("README.md")).chain(listed("docs"));
    let mut decks = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let blocks = text.split("```yaml\n").skip(1).filter_map(|rest| rest.split("```").next());
        for block in blocks.filter(|block| block.lines().any(|line| line.starts_with("cards:"))) {
            let drawn = deck(block).draw("");
            assert!(drawn.status == Some(0) && drawn.err.is_empty(), "{page:?}:\n{}", drawn.err);
            decks += 1;
        }
    }
    assert!(decks > 0);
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
    let read = |path| fs::read_to_string(repository().join(path)).unwrap().replace("\r\n", "\n");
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
}

#[test]
fn the_walk_through_of_balancing_shows_real_output() {
    let page =
        fs::read_to_string(repository().join("docs/balancing.md")).unwrap().replace("\r\n", "\n");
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
