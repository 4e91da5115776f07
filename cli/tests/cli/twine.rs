//! Every command on a Twine story.

use serde_json::Value;

use crate::{Desk, assert_says, item};

const STORY: &str = "\
:: StoryInit
<<set $gold to 0>>
:: Start
[[Work->Start][$gold to Math.min($gold + 1, 3)]] <<if $gold is 3>>[[Home]]<</if>>
<<set _street to true>><<includeall `QBN.cards(1)`>>
:: Home
:: Beggar [card req-street req-gold-gt-1]
Alms?
:: Duke [card req-street req-gold-gt-9]
:: Cat [sticky-card req-street req-random-50]
";

fn story(more: &str) -> Desk {
    Desk::new()
        .with("story.tw", &format!("{STORY}{more}"))
        .with("storydeck.yaml", "endings: [{id: Home}]")
}

#[test]
fn check_names_the_passage_its_requirement_and_its_line() {
    let out = story(":: Attic\n[[Hom]]").run("check story.tw").exits(1).out;
    assert_says(
        &out,
        "passage `Duke` is unreachable: it needs `gold > 9`, but `gold` is at most 3 --> story.tw:9:",
    );
    assert_says(&out, "there is no passage `Hom` --> story.tw:12:");
    assert_says(&out, "passage `Attic` is unreachable: no link or `<<goto>>` leads to it");
}

#[test]
fn nothing_is_unreachable_beside_a_macro_that_is_not_understood() {
    let ran = story(":: PassageFooter\n<<lottery>>").run("check story.tw --json");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(item(&report["cards"], "Duke")["verdict"], "unknown");
    assert_eq!(item(&report["cards"], "Beggar")["verdict"], "reached");
}

#[test]
fn sim_counts_what_a_passage_deals_and_takes_a_start() {
    let report = story("").run("sim story.tw --runs 50 --turns 1 --set gold=10 --json").json();
    assert_eq!(item(&report["cards"], "Duke")["eligible_runs"], 50);
    assert!(item(&report["cards"], "Duke")["played_runs"].as_u64().unwrap() < 50);
}

#[test]
fn why_draw_replay_and_graph_follow_a_deal() {
    let desk = story("");
    assert_says(&desk.run("why story.tw Duke --runs 50").out, "it waits for `gold > 9`");
    assert_says(&desk.run("draw story.tw --why Duke").exits(0).out, "`gold > 9` (gold is 0)");
    assert_says(&desk.run("replay story.tw --run 1 --set gold=2").exits(0).out, "shows");
    assert_says(&desk.run("graph story.tw").exits(0).out, "n0 -> n2");
}

#[test]
fn the_reading_is_a_flag() {
    let desk = story(":: Bare [card urgent gold-gt-99]");
    for (flag, runs) in [("documented", 0), ("shipped", 5)] {
        let report = desk.run(&format!("sim story.tw --runs 5 --reading {flag} --json")).json();
        assert_eq!(item(&report["cards"], "Bare")["played_runs"], runs);
    }
}
