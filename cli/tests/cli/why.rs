//! `why`: what holds one card back.

use serde_json::json;

use crate::*;

/// In five turns there can be 4 wood at a deal, and in 1 run of 16 there is.
const BRIDGE: &str = "\
qualities: {wood: 0, axe: true}
cards:
  - {id: chop, sticky: true, do: wood += 1}
  - {id: rest, sticky: true}
  - {id: bridge, when: axe and wood >= 5}
endings: [{id: spring, when: turn >= 5}]
";

fn why(yaml: &str, card: &str) -> Value {
    deck(yaml).run(&format!("why deck.yaml {card} --runs 2000 --json")).json()
}

fn share(count: &Value) -> Value {
    (count["runs"].as_f64().unwrap() / 2000.0).into()
}

#[test]
fn it_names_the_bottleneck_and_what_writes_it() {
    let why = why(BRIDGE, "bridge");
    assert_eq!(why["bottleneck"], "wood >= 5");
    assert_eq!(why["tests"][0]["held"]["times"], 10_000);
    assert_eq!(why["tests"][1]["failed_alone"]["times"], 10_000);
    assert_eq!(ids(&why["qualities"]), ["wood", "axe"]);
    let writer = &why["qualities"][0]["writers"][0];
    assert_eq!([&writer["id"], &writer["effect"]], ["chop", "wood += 1"]);
    assert_eq!(writer["line"], 3);
    assert_near(&share(&writer["played"]), 31.0 / 32.0, 0.02);
}

#[test]
fn it_leads_with_the_answer_and_names_the_player() {
    let out = deck(BRIDGE).run("why deck.yaml bridge --runs 100").exits(0).out;
    assert!(
        out.starts_with("`bridge` was not played in 100 runs: it waits for `wood >= 5`"),
        "{out}"
    );
    assert_says(&out, "by the random player");
}

#[test]
fn the_nearest_miss_replays_with_the_command_given() {
    let desk = deck(BRIDGE);
    let why = desk.run("why deck.yaml bridge --runs 500 --seed 2 --set wood=-1 --json").json();
    let miss = &why["nearest_miss"];
    assert_eq!((&miss["turn"], &miss["failed"][0]["values"]), (&json!(5), &json!({"wood": 3})));
    let call = miss["replay"].as_str().unwrap().strip_prefix("storydeck ").unwrap();
    assert_says(&desk.run(call).exits(0).out, "wood 2 → 3 Turn 5");
}

#[test]
fn tests_that_never_hold_together_each_show_their_miss() {
    let why = why(&BRIDGE.replace("axe and wood >= 5", "turn < 2 and wood >= 3"), "bridge");
    assert_says(why["answer"].as_str().unwrap(), "never along with its other tests");
    assert_eq!(why["nearest_miss"]["failed"][0]["values"], json!({"wood": 1}));
    assert_eq!(why["other_misses"][0]["failed"][0]["values"], json!({"turn": 3}));
}

#[test]
fn the_pile_the_lock_and_a_roll_are_tested_too() {
    let why = why(
        "{qualities: {key: false}, piles: {late: {when: turn >= 1}},
          cards: [{id: a, sticky: true}, {id: door, pile: late, when: chance(0.25), needs: key}],
          endings: [{id: over, when: turn >= 2}]}",
        "door",
    );
    let [pile, roll, lock] = [0, 1, 2].map(|at| &why["tests"][at]);
    assert_eq!([&pile["part"], &roll["part"], &lock["part"]], ["pile", "when", "needs"]);
    assert_eq!(pile["share_of_deals"], 0.5);
    assert_near(&roll["share_of_deals"], 0.25, 0.04);
    assert_eq!(roll["held"], why["dealt"]);
    assert_says(why["answer"].as_str().unwrap(), "it is locked until `key`, which never held");
}

#[test]
fn it_says_what_crowded_the_card_out() {
    let why = why(
        "{piles: {main: {hand: 1}}, cards: [{id: king, sticky: true, priority: 2}, {id: page}],
          endings: [{id: over, when: turn >= 3}]}",
        "page",
    );
    assert_says(why["answer"].as_str().unwrap(), "crowd it out, most often `king`");
    assert_eq!(item(&why["rivals"], "king")["times_ranked_higher"], 6000);
}

#[test]
fn a_card_in_no_pile_is_tested_where_something_leads_to_it() {
    let yaml = "\
qualities: {coin: 0}
cards:
  - id: gate
    choices:
      - {id: beg, do: coin += 1}
      - {id: bribe, needs: coin >= 2, outcomes: [{next: vault}, {do: coin = 0}]}
  - {id: vault, pile: none}
  - {id: attic, pile: none}
";
    let vault = why(yaml, "vault");
    assert_eq!((&vault["bottleneck"], &vault["dealt"]), (&json!("coin >= 2"), &Value::Null));
    assert_eq!(item(&vault["ways"], "gate/bribe")["card_played"]["runs"], 2000);
    let writers = &vault["qualities"][0]["writers"];
    assert_eq!(ids(writers), ["gate/beg", "gate/bribe"]);
    assert_eq!(writers[1]["effect"], "coin = 0");
    assert_says(why(yaml, "attic")["answer"].as_str().unwrap(), "no other card leads to it");
}

#[test]
fn its_counts_are_those_of_sim() {
    for story in [EXAMPLE, CORNERS] {
        let flags = "--runs 60 --turns 60 --seed 3 --json";
        let sim = in_repository(&format!("sim {story} {flags}")).json();
        for id in ids(&sim["cards"]).into_iter().step_by(2) {
            let why = in_repository(&format!("why {story} {id} {flags}")).json();
            for (ours, runs, times) in [
                ("played", "played_runs", "plays"),
                ("dealt", "dealt_runs", "times_dealt"),
                ("eligible", "eligible_runs", "times_eligible"),
            ] {
                let (ours, card) = (&why[ours], item(&sim["cards"], id));
                let counts = ["runs", "times"].map(|key| ours[key].as_u64().unwrap_or(0));
                assert_eq!(
                    counts.map(Value::from),
                    [runs, times].map(|key| card[key].clone()),
                    "{id} {runs}"
                );
            }
        }
    }
}

#[test]
fn deals_at_which_nothing_has_changed_are_all_counted() {
    let why = why(
        "{qualities: {day: 0}, each_turn: day += 1, endings: [{id: over, when: turn >= 10}],
          cards: [{id: a, sticky: true}, {id: fair, urgent: true, when: day >= 0 and floor(day / 4) == 1}]}",
        "fair",
    );
    let test = &why["tests"][1];
    let counts = [&why["deals"], &why["resting"], &test["held"], &test["failed_alone"]];
    assert_eq!(counts.map(|it| it["times"].as_u64().unwrap() / 2000), [10, 5, 4, 4]);
}

#[test]
fn what_world_start_draws_is_named_as_a_writer_and_not_warned_of() {
    let yaml = "{qualities: {coin: {external: true}}, world_start: coin = poisson(2),
                 cards: [{id: a, when: coin > 1}], endings: [{id: over, when: turn >= 1}]}";
    assert_eq!(why(yaml, "a")["qualities"][0]["writers"][0]["kind"], "world_start");
    assert_eq!(deck(yaml).sim("--runs 5").exits(0).err, "");
}

#[test]
fn threads_change_no_byte() {
    let with = |threads: u32| {
        in_repository(&format!("why {EXAMPLE} brigade --runs 400 --threads {threads} --json"))
    };
    assert_eq!(with(1).exits(0).out, with(5).exits(0).out);
}

#[test]
fn a_misspelt_card_is_refused_with_the_nearest() {
    assert_says(&deck(BRIDGE).run("why deck.yaml brige").exits(2).err, "did you mean `bridge`?");
}

#[test]
fn sim_warns_of_an_external_quality_that_world_never_writes() {
    let yaml = "cards: [{id: a}]\nqualities:\n  night: {start: false, external: true}\n";
    let err = deck(yaml).sim("--runs 5").exits(0).err;
    assert_says(&err, "`world` never writes it: the figures assume that it keeps its start");
    assert_says(&err, "deck.yaml:3");
    assert_eq!(deck(&format!("{yaml}world: night = not night")).sim("--runs 5").exits(0).err, "");
}

#[test]
fn an_ending_is_refused_with_what_does_tell_of_it() {
    let err = deck(BRIDGE).run("why deck.yaml spring").exits(2).err;
    assert_says(&err, "`spring` is an ending");
    assert_says(&err, "seeker:spring");
}

#[test]
fn a_card_that_every_run_plays_has_no_bottleneck_and_no_miss() {
    let desk = deck("cards: [{id: first}, {id: second, when: played(first)}]");
    let out = desk.run("why deck.yaml second --runs 20").exits(0).out;
    assert_says(&out, "played in every one of 20 runs");
    assert!(!out.contains("bottleneck") && !out.contains("miss"), "{out}");
}

#[test]
fn the_time_since_a_card_that_was_never_played_is_no_number() {
    let desk = deck("cards: [{id: a}, {id: b, pile: none}, {id: echo, when: since(b) < 3}]");
    assert_says(&desk.run("why deck.yaml echo --runs 20").out, "failed: b had not been played");
}

#[test]
fn what_world_start_writes_is_its_own_and_needs_no_warning() {
    let desk = deck(
        "{qualities: {rank: {start: 0, external: true}}, world_start: rank = poisson(1),
          cards: [{id: wait}, {id: salute, when: rank > 2}]}",
    );
    assert_says(&desk.run("why deck.yaml salute --runs 50").out, "in the deck's `world_start`");
    assert_eq!(desk.sim("--runs 50").err, "");
}

#[test]
fn the_replay_of_a_miss_names_all_that_the_deck_was_read_with() {
    let desk = Desk::new()
        .with("-odd.yaml", "{qualities: {n: 0}, cards: [{id: a}, {id: b, when: n > 0}]}");
    let why = desk.run("why --runs 5 --reading shipped --turns 9 --json -- -odd.yaml b").json();
    let wanted = "storydeck replay ./-odd.yaml --turns 9 --reading shipped --seed 0 --run 0";
    assert_eq!(why["nearest_miss"]["replay"], wanted);
}
