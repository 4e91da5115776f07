//! `convert`, and spreadsheets on the command line.

use crate::*;

const SMALL: &str = "# Draft\ncards: [{id: wait, text: Hm.}]\n";

/// Runs `convert` from a path of the repository to a file on the desk.
fn convert_to(desk: &Desk, from: &str, to: &str) -> Ran {
    Ran::of(desk.command("convert").arg(repository().join(from)).arg(to))
}

#[test]
fn the_flagship_simulates_to_the_same_bytes_as_a_workbook_and_back() {
    let (desk, flags) = (Desk::new(), "--runs 100 --json --details");
    convert_to(&desk, "decks/indisposed", "deck.xlsx").exits(0);
    desk.run("convert deck.xlsx deck.yaml").exits(0);
    let before = in_repository(&format!("sim decks/indisposed {flags}")).exits(0).out;
    for name in ["deck.xlsx", "deck.yaml"] {
        let after = desk.run(&format!("sim {name} {flags}")).exits(0);
        assert!(after.out == before && after.err.is_empty(), "{name}: {}", after.err);
    }
    let story = "--run 3 --text --player astronomer";
    let told = |ran: Ran| ran.exits(0).out.replace("decks/indisposed", "deck.yaml");
    assert_eq!(
        told(desk.run(&format!("replay deck.yaml {story}"))),
        told(in_repository(&format!("replay decks/indisposed {story}")))
    );
}

#[test]
fn a_story_keeps_its_odds_and_says_what_it_lost() {
    let desk = Desk::new()
        .with("game/info.dry", "title: Tower\nauthor: Nobody\n")
        .with("game/root.scene.dry", "title: Foot\non-arrival: tries += 1\n\nTry [+ tries +].\n\n- @climb\n- @rest\n- @never\n\n@climb\ntitle: Climb\ngo-to: top if tries > 1; fall\n\n@rest\ntitle: Rest\nmax-visits: 1\n\nZzz.\n\n@never\ntitle: Never\npriority: -1\ngame-over: true\n\n@fall\ngame-over: true\n\n@top\non-arrival: {! window.fanfare() !}\ngame-over: true\n");
    let ran = desk.run("convert game game.yaml").exits(0);
    assert_says(&ran.err, "warning[not-converted]");
    assert_says(&ran.out, "1 part could not be carried over");
    let sim = desk.run("sim game.yaml --runs 4000 --json").json();
    // Climb at once and fall, in one turn; or rest, go back and climb, which goes either way.
    for (ending, share) in [("root.fall", 0.75), ("root.top", 0.25), ("root.never", 0.0)] {
        assert_near(&item(&sim["endings"], ending)["runs"], share * 4000.0, 120.0);
    }
    assert_eq!(item(&sim["endings"], "root.top")["mean_turn"], 3.0);
}

#[test]
fn the_corners_of_dendry_convert_to_a_deck_that_plays_alike() {
    let mut desk = Desk::new();
    for path in documents::listed(&format!("{CORNERS}/source")) {
        let text = fs::read_to_string(&path).unwrap();
        // The two things here that the deck format cannot say.
        let is_kept = |line: &&str| !line.starts_with("is-valid") && !line.contains("frequency");
        let kept = Vec::from_iter(text.lines().filter(is_kept)).join("\n");
        desk = desk.with(&format!("game/{}", path.file_name().unwrap().display()), &kept);
    }
    assert_eq!(desk.run("convert game deck.xlsx").exits(0).out, "Wrote deck.xlsx.\n");
    let [before, after] =
        ["game", "deck.xlsx"].map(|it| desk.run(&format!("sim {it} --runs 2000 --json")).json());
    for card in before["cards"].as_array().unwrap() {
        let played = &item(&after["cards"], card["id"].as_str().unwrap())["played_runs"];
        assert_near(played, card["played_runs"].as_f64().unwrap(), 130.0);
    }
    assert_near(&after["turns"]["mean"], before["turns"]["mean"].as_f64().unwrap(), 0.5);
}

#[test]
fn nothing_is_overwritten_unasked_and_the_deck_never() {
    let desk = deck(SMALL).with("old.csv", "mine").with("story/a.yaml", SMALL);
    assert_says(
        &desk.run("convert deck.yaml ./deck.yaml --force").exits(2).err,
        "is part of the deck",
    );
    assert_says(
        &desk.run("convert story story/a.yaml --force").exits(2).err,
        "is part of the deck",
    );
    assert_says(&desk.run("convert story story/all.xlsx").exits(2).err, "the deck's own folder");
    assert_says(&desk.run("convert deck.yaml old.csv").exits(2).err, "add `--force`");
    assert_says(&desk.run("convert deck.yaml new.doc").exits(2).err, "does not say what to write");
    assert_eq!(
        [desk.read("deck.yaml"), desk.read("story/a.yaml"), desk.read("old.csv")],
        [SMALL, SMALL, "mine"]
    );

    assert_says(
        &desk.run("convert deck.yaml --out old.csv --force").exits(0).err,
        "1 comment is not carried over",
    );
    assert_eq!(desk.read("old.csv"), "\u{feff}id,text\r\nwait,Hm.\r\n");
}

#[test]
fn a_deck_that_does_not_fit_leaves_no_file() {
    let desk = deck(&format!("cards: [{{id: a, text: {}}}]", "a".repeat(40_000)));
    assert_says(&desk.run("convert deck.yaml deck.xlsx").exits(2).err, "cannot hold this deck");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
fn translations_are_still_found_from_the_new_file() {
    let desk = Desk::new()
        .with(
            "story/a.yaml",
            &format!("languages: {{source: en, translations: {{fr: fr.csv}}}}\n{SMALL}"),
        )
        .with("story/fr.csv", "id,source,translation\n")
        .with("out/.keep", "");
    desk.run("convert story out/deck.csv").exits(0);
    assert_says(&desk.read("out/deck.csv"), "../story/fr.csv");
    desk.run("draw out/deck.csv").exits(0);
}

#[test]
fn a_finding_names_its_cell_once() {
    let desk = Desk::new().with("deck.csv", "id,do,text\nwork,coin += 1,{coin} of {goal}\n");
    let findings = desk.run("check deck.csv --json").json()["findings"].take();
    let is_it = |finding: &&Value| finding["code"] == "never-written";
    let found = Vec::from_iter(findings.as_array().unwrap().iter().filter(is_it));
    assert_eq!(Vec::from_iter(found.iter().map(|it| &it["cell"])), ["C2"]);
}

#[test]
fn a_misspelt_write_in_a_spreadsheet_is_one_finding() {
    let desk = Desk::new().with("deck.csv", "id,do,text\nwork,coin += 1; cion += 1,{coin}\n");
    let findings = desk.run("check deck.csv --json").json()["findings"].take();
    let found = findings.as_array().unwrap().iter().filter(|it| it["code"] == "never-read");
    assert_eq!(Vec::from_iter(found.map(|it| &it["next_step"])), ["did you mean `coin`?"]);
}

#[test]
fn the_tables_of_a_report_are_never_taken_for_cards() {
    let desk =
        Desk::new().with("story/cards.csv", "id,title,choice,do\nwait,Wait,,\n,go,go,x += 1\n");
    desk.run("sim story --runs 20 --out story/report").exits(0);
    fs::remove_file(desk.path("story/report/.storydeck-out")).unwrap();
    let drawn = desk.run("draw story --json");
    assert_eq!(drawn.err, "");
    assert_eq!(ids(&drawn.json()["hand"]), ["wait"]);
}

#[test]
fn a_twine_card_that_is_shown_within_a_passage_still_counts_as_played() {
    let story = "\
:: Start
<<set $coin to 0>>
[[Square]]

:: Square
<<includeall `QBN.cards()`>>
[[Square]]

:: Busker [sticky-card req-coin-lt-2]
<<set $coin to $coin + 1>>

:: Thief [card req-coin-gte-2]
Gone.
";
    let desk = Desk::new().with("story.tw", story);
    assert_eq!(desk.run("convert story.tw story.yaml").exits(0).out, "Wrote story.yaml.\n");
    for name in ["story.tw", "story.yaml"] {
        let sim = desk.run(&format!("sim {name} --runs 10 --turns 6 --json")).json();
        let plays = ["Square", "Busker", "Thief"].map(|id| &item(&sim["cards"], id)["plays"]);
        assert_eq!(plays, [60, 20, 10], "{name}");
    }
}
