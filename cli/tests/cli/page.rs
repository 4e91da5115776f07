//! `report.html`, as far as it reads without scripts. `reports/page/tests` opens it in a browser.

use crate::*;

const SOUND: &str = "{cards: [{id: a, end: done}], endings: [{id: done}]}";
const HOSTILE: &str = "</script><img src=x onerror=alert(1)>";

fn page(desk: &Desk, flags: &str) -> String {
    desk.sim(&format!("--runs 50 --out out {flags}")).exits(0);
    desk.read("out/report.html")
}

/// The markup between the styles and the scripts.
fn body(page: &str) -> &str {
    &page[page.find("<main>").unwrap()..page.find("</footer>").unwrap()]
}

fn words(page: &str) -> String {
    body(page).split('<').filter_map(|part| Some(part.split_once('>')?.1)).collect()
}

#[test]
fn a_sound_deck_is_called_so_and_the_note_names_the_page() {
    let desk = deck(SOUND);
    assert_says(&desk.sim("--runs 50 --out out").exits(0).err, "report.html");
    assert_says(
        &words(&desk.read("out/report.html")),
        "This deck passes its check: every card can be reached, and no way to get stuck was found.",
    );
}

#[test]
fn a_finding_has_its_line_route_and_next_step_and_does_not_change_the_status() {
    let page = page(&deck(include_str!("../faults/sold_key.yaml")), "--seed 7 --turns 30");
    for phrase in [
        "This deck needs mending: players can get stuck.",
        "deck.yaml:10",
        "Turn 1: play pedlar, choose sell",
        "Give the player a way back",
        "storydeck replay deck.yaml --seed 7 --run",
        "--turns 30",
    ] {
        assert_says(&words(&page), phrase);
    }
    assert!(page.contains("{id: <mark>sell</mark>, label"));
}

#[test]
fn the_check_starts_from_the_values_that_are_set() {
    let desk = deck(
        "{qualities: {coin: 0}, endings: [{id: done}],
          cards: [{id: a, end: done}, {id: b, when: coin > 5, end: done}]}",
    );
    assert_says(&words(&page(&desk, "")), "needs mending: no run can reach 1 card.");
    assert_says(&words(&page(&desk, "--set coin=9")), "every card can be reached");
}

#[test]
fn trouble_that_the_deck_allows_is_neither_a_fault_nor_denied() {
    let allow = "\nallow: [{finding: soft-lock, reason: a cruel joke}]\n";
    let desk = deck(&(include_str!("../faults/sold_key.yaml").to_owned() + allow));
    let words = words(&page(&desk, "--turns 30"));
    assert_says(&words, "This deck passes its check: every card can be reached.");
    assert_says(&words, "a cruel joke");
}

#[test]
fn a_common_fault_hides_no_other_and_is_cut_short() {
    let cards: String =
        (0..70).map(|n| format!("  - {{id: c{n}, when: x > {n} and x < {n}}}\n")).collect();
    let yaml = format!(
        "qualities: {{x: 0}}\nendings: [{{id: done, when: x > 99}}]\ncards:\n{cards}  - {{id: a, do: x += 1}}"
    );
    let page = page(&deck(&yaml), "");
    assert_says(&words(&page), "--verbose lists 20 more of these");
    assert!(page.find("findings.md#dead-end").unwrap() < page.find("class=\"fold\"").unwrap());
}

#[test]
fn a_writers_markup_stays_text() {
    let deck = serde_json::json!({
        "title": HOSTILE,
        "cards": [{"id": "a"}, {"id": HOSTILE, "title": HOSTILE, "when": "false"}],
        "endings": [{"id": HOSTILE}],
    });
    let page = page(&crate::deck(&deck.to_string()), "");
    assert!(page.contains("<h1>&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;</h1>"));
    assert!(!page.contains("<img"));
}

#[test]
fn the_page_is_the_same_at_any_thread_count() {
    let desk = deck(&fs::read_to_string(repository().join(EXAMPLE)).unwrap());
    assert!(page(&desk, "--threads 1") == page(&desk, "--threads 3"));
}

#[test]
fn a_page_that_storydeck_did_not_write_is_left_alone() {
    let desk = deck(SOUND).with("out/report.html", "mine");
    assert_says(&desk.sim("--out out").exits(2).err, "is in the way");
    assert_eq!(desk.read("out/report.html"), "mine");
}
