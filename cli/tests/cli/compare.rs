//! `storydeck compare`, on two files.

mod formats;
mod git;

use serde_json::{Value, json};

use crate::{Desk, Ran, assert_near, assert_says, ids, item};

/// One toss, which is won at these odds in a hundred.
fn toss(odds: u32) -> String {
    let outcomes = format!("[{{weight: {odds}, end: won}}, {{weight: {}, end: lost}}]", 100 - odds);
    format!("endings: [{{id: won}}, {{id: lost}}]\ncards: [{{id: toss, outcomes: {outcomes}}}]\n")
}

fn both(old: &str, new: &str) -> Desk {
    Desk::new().with("old.yaml", old).with("new.yaml", new)
}

impl Desk {
    fn compare(&self, flags: &str) -> Ran {
        let runs = if flags.contains("--runs") { "" } else { "--runs 2000" };
        self.run(&format!("compare old.yaml new.yaml {runs} {flags}"))
    }
}

/// Each change as `code id`, in order.
fn listed(document: &Value) -> Vec<String> {
    let word = |it: &Value, key: &str| it[key].as_str().unwrap().to_owned();
    let changes = document["changes"].as_array().unwrap().iter();
    changes.map(|it| word(it, "code") + " " + &word(it, "id")).collect()
}

#[test]
fn three_points_are_found_with_the_default_runs() {
    let found = both(&toss(50), &toss(53)).run("compare old.yaml new.yaml --json").json();
    assert_eq!((&found["storydeck"], &found["version"]), (&json!("compare"), &json!(1)));
    assert_eq!((ids(&found["changes"]), &found["runs"]), (vec!["lost", "won"], &json!(50_000)));
    let won = item(&found["changes"], "won");
    assert_near(&won["difference"], 0.03, 0.003);
    assert_near(&won["interval"][0], 0.0285, 0.003);
    assert_eq!(
        (&won["kind"], &won["file"], &won["line"]),
        (&json!("ending"), &json!("new.yaml"), &json!(1))
    );
}

#[test]
fn the_figures_are_those_of_sim_at_any_number_of_threads() {
    let old = "
qualities: {n: 0}
endings: [{id: rich, when: n >= 3}, {id: poor, when: n <= -3}]
cards:
  - {id: bet, sticky: true, outcomes: [{do: n += 1, weight: 2}, {do: n -= 1}]}
  - {id: spend, sticky: true, choices: [{id: some, do: n -= 1}, {id: none}]}
";
    let desk = both(old, &old.replace("weight: 2", "weight: 9"));
    let flags = "--runs 300 --seed 4 --turns 30 --player explorer --json";
    let [one, three] = [1, 3].map(|it| desk.compare(&format!("{flags} --threads {it}")));
    assert_eq!(one.out, three.out);
    let goals = &one.json()["players"][0]["goals"];
    for (side, file) in ["old.yaml", "new.yaml"].iter().enumerate() {
        for ending in desk.run(&format!("sim {file} {flags}")).json()["endings"].as_array().unwrap()
        {
            assert_eq!(item(goals, ending["id"].as_str().unwrap())["counts"][side], ending["runs"]);
        }
    }
}

#[test]
fn with_no_change_it_says_what_could_have_been_missed() {
    let same = both(&toss(50), &toss(50)).compare("--deny").exits(0);
    assert_says(
        &same.out,
        "every run went the same way in both decks. One that touches fewer than 0.2% of runs",
    );
    assert_says(&same.out, "It passes");
    let swapped = toss(50).replace("end: won", "end: x").replace("end: lost", "end: won");
    let desk = both(&toss(50), &swapped.replace("end: x", "end: lost"));
    assert_says(
        &desk.compare("").exits(0).out,
        "No change was found. A rate could have moved by up to",
    );
    // Every pair disagrees, so the interval is about 2 / sqrt(2000) each way.
    assert_near(&desk.compare("--json").json()["missed"], 0.07, 0.027);
}

#[test]
fn the_least_effect_leaves_out_what_is_real_but_small() {
    let desk = both(&toss(50), &toss(53));
    let found = desk.compare("--least 5 --json").json();
    assert!(listed(&found).is_empty());
    assert_near(&found["missed"], 0.038, 0.01);
    assert_eq!(listed(&desk.compare("--least 1.5 --json").json()).len(), 2);
    assert_says(&desk.compare("--least -1").exits(2).err, "from 0 to 100");
}

const VAULT: &str = "
qualities: {coin: 0}
cards:
  - {id: work, plays: 3, do: coin += 1}
  - {id: vault, when: coin >= 3}
";

#[test]
fn a_card_is_dead_by_proof_and_alive_by_a_run() {
    let shut = VAULT.replace("plays: 3", "plays: 2");
    let found = both(VAULT, &shut).compare("--json").json();
    assert_eq!(listed(&found), ["dead vault", "pacing turns", "plays work"]);
    assert!(found["changes"][0]["proof"].as_str().unwrap().contains("coin"));
    assert_eq!(listed(&both(&shut, VAULT).compare("--json").json())[0], "alive vault");
    // What was dead all along is no news.
    assert!(listed(&both(&shut, &shut).compare("--json").json()).is_empty());
}

#[test]
fn a_card_that_is_only_rare_is_not_called_dead() {
    let deck = |weight| {
        format!(
            "piles: {{main: {{hand: 1}}}}\ncards: [{{id: a, sticky: true}}, {{id: b, weight: {weight}}}]"
        )
    };
    let desk = both(&deck("1"), &deck("0.0000001"));
    assert_eq!(listed(&desk.compare("--turns 1 --json").json()), ["rate a", "rate b"]);
    assert_says(
        &desk.compare("--turns 1 --deny=dead").exits(0).out,
        "no longer seen in 2,000 runs",
    );
}

#[test]
fn cards_are_added_removed_and_followed_through_a_rename() {
    let old = "cards: [{id: busk}, {id: beg}]";
    let new = "qualities: {n: 0}\ncards: [{id: sing, formerly: busk}, {id: steal}, {id: fly, when: n > 0}]";
    let found = both(old, new).compare("--json").json();
    assert_eq!(listed(&found), ["removed beg", "added steal", "added fly"]);
    assert_eq!(found["renamed"], json!([{"id": "sing", "kind": "card", "was": "busk"}]));
    assert_eq!(item(&found["changes"], "fly")["worse"], true);
    assert_eq!(item(&found["changes"], "beg")["new"], Value::Null);
    assert_eq!(both(new, old).compare("--json").json()["renamed"][0]["was"], "sing");
}

#[test]
fn new_dead_ends_and_errors_are_placed_and_can_be_replayed() {
    let deck = |body| {
        format!(
            "{{qualities: {{n: 0}}, endings: [{{id: home}}], cards: [{{id: a, end: home}}, {{id: gate, {body}}}]}}"
        )
    };
    let (fine, stuck) = (deck("end: home"), deck("choices: [{id: go, when: n > 0}]"));
    let desk = both(&fine, &stuck);
    let found = desk.compare("--json").json();
    assert_eq!(listed(&found), ["rate home", "dead-end gate", "pacing turns"]);
    let replay = format!("replay new.yaml --run {}", found["changes"][1]["run"]);
    assert_says(&desk.compare("--deny=dead-ends").exits(1).out, &replay);
    assert_says(&desk.run(&replay).out, "dead end");
    desk.compare("--deny=worse").exits(1);
    desk.compare("--deny=pacing,cards").exits(1);
    desk.compare("--deny=added,objectives").exits(0);
    both(&stuck, &fine).compare("--deny=dead-end,worse").exits(0);

    let failing = deck("do: n = 1 / n");
    let out = both(&fine, &failing).compare("").exits(1).out;
    assert_says(&out, "errors in gate");
    assert_says(&out, "It fails: a run of the new deck stopped on an error in card `gate`");
    both(&failing, &fine).compare("").exits(0);
    assert_says(&desk.compare("--deny=ded").exits(2).err, "did you mean `dead`?");
}

#[test]
fn a_setting_reaches_both_decks_under_either_name() {
    let deck = |name: &str, more| {
        format!(
            "qualities: {{{name}: {{start: 0{more}}}}}\ncards: [{{id: a}}, {{id: b, when: {name} > 0}}]"
        )
    };
    let desk = both(&deck("coin", ""), &deck("gold", ", formerly: coin"));
    for name in ["coin", "gold"] {
        let ran = desk.compare(&format!("--set {name}=1 --json"));
        assert_eq!(ran.err, "");
        assert!(listed(&ran.json()).is_empty());
    }
    assert_says(&desk.compare("--set gol=1").exits(2).err, "did you mean `gold`?");
    let ran = both(&deck("coin", ""), &deck("gold", "")).compare("--set gold=1").exits(0);
    assert_says(&ran.err, "only the new deck has `gold`");
}

#[test]
fn a_knob_is_turned_in_the_new_deck_alone() {
    let deck = "piles: {main: {hand: 1}}\ncards: [{id: a}, {id: b}]";
    let found = both(deck, deck).compare("--knob a.weight=3 --turns 1 --json").json();
    assert_near(&item(&found["changes"], "a")["difference"], 0.25, 0.04);
}

#[test]
fn each_player_has_changes_of_its_own() {
    let deck = |more| {
        format!(
            "endings: [{{id: won}}, {{id: lost}}]\ncards: [{{id: a, choices: [{{id: x, end: won}}, {{id: y, end: lost}}{more}]}}]"
        )
    };
    let desk = both(&deck(""), &deck(", {id: z, end: lost}"));
    let found = desk.compare("--player seeker:won,random --json").json();
    assert_eq!(listed(&found), ["rate lost", "rate won"]);
    assert_eq!(found["changes"][0]["player"], "random");
    assert_eq!(found["players"][0]["differing_runs"], 0);
    let other = both("cards: [{id: a}]", &deck("")).compare("--player seeker:won").exits(2);
    assert_says(&other.err, "in the old deck, no ending, objective or card has the id `won`");
}

#[test]
fn imported_stories_and_chapters_are_compared() {
    let scenes = |view| {
        format!(
            "title: R\n\nHi.\n\n- @inn\n- @moor\n\n@inn\ntitle: Inn\ngame-over: true\n\nWarm.\n\n@moor\ntitle: Moor\nview-if: {view}\ngame-over: true\n\nCold.\n"
        )
    };
    let project = |desk: Desk, (name, view)| {
        let desk = desk.with(&format!("{name}/info.dry"), "title: T\nauthor: A\n");
        desk.with(&format!("{name}/root.scene.dry"), &scenes(view))
    };
    let desk = [("a", "1 = 1"), ("b", "1 = 2")].into_iter().fold(Desk::new(), project);
    let found = listed(&desk.run("compare a b --runs 500 --json").json());
    assert_eq!(found, ["rate root.inn", "dead root.moor", "rate root.inn", "dead root.moor"]);

    let book = |more| format!("chapters: [{{id: one, beats: [{{kind: title, text: One}}]}}{more}]");
    let found = both(&book(""), &book(", {id: two, beats: [{kind: title, text: Two}]}"))
        .compare("--json")
        .json();
    assert_eq!(
        item(&found["changes"], "two")["message"],
        "chapter `two` is new, and reached in 100% of runs: +100.0 points (+99.8 to +100.0)"
    );

    let story = |links| format!(":: Start\n{links}\n\n:: Inn\nWarm.\n\n:: Moor\nCold.\n");
    let desk = Desk::new().with("a.tw", &story("[[Inn]] [[Moor]]")).with("b.tw", &story("[[Inn]]"));
    assert_says(&desk.run("compare a.tw b.tw --runs 500").exits(0).out, "passage Moor is dead");
}
