//! `replay`: one run of `sim`, or a saved route.

use std::collections::BTreeMap;

use serde_json::json;

use crate::*;

const ROUTE: &str = include_str!("../routes/version-1.json");

/// The deck that the sample route was saved for.
const FERRY: &str = "\
qualities: {coin: 0, night: {start: false, external: true}}
cards:
  - {id: work, sticky: true, do: 'coin += random(1, 3)'}
  - id: inn
    when: night
    text: The inn has {coin} candles.
    choices:
      - {id: room, needs: coin >= 9}
      - id: dice
        needs: coin >= 1
        outcomes:
          - {id: lose, weight: 99, do: coin = 0}
          - {id: win, do: coin += 4, next: toast}
  - {id: toast, pile: none}
  - id: ferry
    needs: coin >= 7
    check: {test: coin, broad: 70, success: {end: across}, failure: {do: coin = 0}}
endings: [{id: across}]
objectives: [{id: fare, progress: coin, target: 7}]
";

fn follow(yaml: &str, flags: &str) -> Ran {
    deck(yaml).with("route.txt", ROUTE).run(&format!("replay deck.yaml --route route.txt {flags}"))
}

#[track_caller]
fn assert_misfit(from: &str, to: &str, phrase: &str) {
    assert!(FERRY.contains(from));
    let ran = follow(&FERRY.replace(from, to), "").exits(1);
    assert_says(&ran.out, &format!("no longer fits at {phrase}"));
}

fn events(replay: &Value) -> impl Iterator<Item = &Value> {
    replay["turns"].as_array().unwrap().iter().flat_map(|turn| turn["events"].as_array().unwrap())
}

#[test]
fn the_replays_add_up_to_what_sim_counted() {
    for story in [EXAMPLE, CORNERS] {
        let sim = in_repository(&format!("sim {story} --seed 5 --runs 8 --turns 60 --json")).json();
        let (mut plays, mut turns) = (BTreeMap::<String, u64>::new(), 0);
        for run in 0..8 {
            let call = format!("replay {story} --seed 5 --run {run} --turns 60 --json");
            let replay = in_repository(&call).json();
            turns += replay["length"].as_u64().unwrap();
            for event in events(&replay).filter(|event| event["event"] == "play") {
                *plays.entry(event["id"].as_str().unwrap().into()).or_default() += 1;
            }
        }
        assert_eq!(sim["turns"]["total"], turns);
        for id in ids(&sim["cards"]) {
            assert_eq!(item(&sim["cards"], id)["plays"], *plays.get(id).unwrap_or(&0), "{id}");
        }
    }
}

#[test]
fn run_7312_replays_alone() {
    let desk = deck(
        "{qualities: {gold: 0}, cards: [{id: flip, plays: 3, do: 'gold += random(0, 1)'}],
          endings: [{id: g0, when: turn == 3 and gold == 0}, {id: g1, when: turn == 3 and gold == 1},
                    {id: g2, when: turn == 3 and gold == 2}, {id: g3, when: turn == 3}]}",
    );
    let [before, after] =
        [7312, 7313].map(|runs| desk.sim(&format!("--runs {runs} --json")).json());
    let replay = desk.run("replay deck.yaml --run 7,312 --json").json();
    let ending = replay["stop"]["ending"].as_str().unwrap();
    let runs = |sim: &Value| item(&sim["endings"], ending)["runs"].as_u64().unwrap();
    assert_eq!(runs(&after), runs(&before) + 1);
    let gains = events(&replay).filter(|event| event["event"] == "changes").count();
    assert_eq!(ending, format!("g{gains}"));
}

#[test]
fn a_version_1_route_is_told_in_order_and_in_full() {
    let out = follow(FERRY, "--text").exits(0).out;
    for phrase in [
        "Turn 1 hand work, ferry (locked) ferry needs `coin >= 7` (coin is 0) plays work \
         changes coin 0 → 3 Turn 2 game sets night false → true",
        "plays inn The inn has 3 candles. choices room (locked), dice room needs `coin >= 9` \
         (coin is 3) chooses dice outcome win changes coin 3 → 7 goes to toast \
         objective fare is met Turn 3",
        "plays ferry check passed (it passes 6% of the time)",
        "reached the ending `across` after 3 turns",
    ] {
        assert_says(&out, phrase);
    }
    assert!(!follow(FERRY, "").out.contains("candles"));
}

#[test]
fn a_replay_tells_the_start_and_each_draw() {
    let desk = deck(
        "{qualities: {coin: 0, rain: 0.5}, cards: [{id: wait}], endings: [{id: over, when: turn > 0}],
          world_start: coin = 1 + poisson(90), world: rain = exponential(coin)}",
    );
    let replay = desk.run("replay deck.yaml --run 0 --json").json();
    let draws: Vec<_> = events(&replay).filter(|it| it["event"] == "sample").collect();
    let drawn = draws[0]["value"].as_u64().unwrap();
    assert_eq!(
        (draws.len(), &draws[1]["from"]),
        (2, &json!(format!("exponential({})", drawn + 1)))
    );
    let start = format!("world poisson(90) gives {drawn} starts with coin 0 → {}", drawn + 1);
    assert_says(&desk.run("replay deck.yaml --run 0").out, &start);
}

#[test]
fn a_start_that_is_a_draw_is_refused_with_a_pointer_to_world_start() {
    let ran =
        deck("qualities:\n  coin: poisson(5)\ncards: [{id: a}]").run("replay deck.yaml --run 0");
    assert_says(&ran.exits(2).err, "`world_start: coin = poisson(5)`");
}

#[test]
fn a_route_outlives_edits_that_do_not_touch_it() {
    let edited = FERRY
        .replace("cards:\n", "cards:\n  - {id: new, outcomes: [{id: win}, {id: lose}]}\n")
        .replace("weight: 99", "weight: 0")
        .replace("broad: 70", "broad: 1");
    assert_eq!(follow(&edited, "--json").json()["stop"]["ending"], "across");
}

#[test]
fn a_route_says_which_name_is_gone() {
    assert_misfit("id: ferry", "id: fery", "turn 3: there is no card called `ferry`; did you mean");
    assert_misfit("id: dice", "id: cards", "turn 2: `inn` has no choice called `dice`");
    assert_misfit(", external: true", "", "turn 2: `night` is no longer `external`");
}

#[test]
fn a_route_says_what_is_shut_or_locked() {
    assert_misfit("when: night", "when: coin > 5", "turn 2: `inn` cannot be dealt: it waits for");
    assert_misfit("coin >= 7", "coin >= 8", "turn 3: `ferry` is locked: it needs `coin >= 8`");
    assert_misfit("coin >= 1", "coin >= 4", "turn 2: the choice `dice` is locked: it needs");
    assert_misfit("needs: coin >= 1", "when: coin > 4", "turn 2: the choice `dice` is hidden");
    assert_misfit(
        "toast, pile: none",
        "toast, pile: none, choices: [{id: a}]",
        "turn 2: `toast` now asks",
    );
    assert_misfit(
        "{id: across}",
        "{id: across, when: night}",
        "turn 3: the run has already reached",
    );
}

#[test]
fn a_route_says_which_roll_cannot_fall_so() {
    assert_misfit("(1, 3)", "(1, 2)", "turn 1: a roll can no longer give 3, only 1 to 2");
    assert_misfit(
        "id: win,",
        "id: win, when: coin > 3,",
        "turn 2: outcome `win` of `inn` can no longer be drawn: it waits for `coin > 3` (coin is 3)",
    );
    assert_misfit("test: coin", "test: coin - 7", "turn 3: on the route a roll succeeds, but no");
}

#[test]
fn a_route_plays_a_dendry_story_until_it_is_edited() {
    let root = |option: &str| {
        format!(
            "title: Root\n\nHi.\n\n- @hall\n\n@hall\ntitle: Hall\n\nA hall.\n\n- @door\n- @root\n\n@door\ntitle: Door\n{option}game-over: yes\n\nOut.\n"
        )
    };
    let turns = json!([[], [{"choose": "root.hall", "card": "root"}], [{"choose": "root.door", "card": "root.hall"}]]);
    let route = json!({"storydeck": "route", "version": 1, "turns": turns}).to_string();
    let replay = |option: &str| {
        let desk = Desk::new().with("game/info.dry", "title: T\nauthor: A\n");
        let desk = desk.with("game/root.scene.dry", &root(option)).with("route.json", &route);
        desk.run("replay game --route route.json")
    };
    assert_says(&replay("").exits(0).out, "reached the ending `root.door` after 2 turns");
    assert_says(
        &replay("view-if: key > 0\n").exits(1).out,
        "turn 2: the choice `root.door` is hidden",
    );
}

#[test]
fn a_file_that_is_no_route_is_refused() {
    for (text, phrase) in [
        (&ROUTE[..60], "it is damaged"),
        (&ROUTE.replace("\"version\": 1", "\"version\": 3"), "a route of version 3"),
        (&ROUTE.replace("\"chance\": true", "\"chance\": 4"), "turn 3 is not a list of moves"),
        ("[]", "it is not a route"),
    ] {
        let ran = deck(FERRY).with("r.txt", text).run("replay deck.yaml --route r.txt").exits(2);
        assert_says(&ran.err, phrase);
        assert_eq!(ran.out, "");
    }
    deck(FERRY).run("replay deck.yaml --route missing.json").exits(2);
    deck(FERRY).run("replay deck.yaml").exits(2);
}

#[test]
fn a_dead_end_gives_its_reason_after_the_idle_turn() {
    let desk = deck("{qualities: {coin: 1}, cards: [{id: toll, needs: coin > 2}]}");
    let out = desk.run("replay deck.yaml --run 0 --set coin=2").exits(0).out;
    assert_says(&out, "waits there is nothing to play");
    assert_says(&out, "only locked cards, such as `toll`, which needs `coin > 2` (coin is 2)");
}

#[test]
fn changes_at_a_turns_end_are_told_apart_and_a_long_run_is_cut_off() {
    let desk = deck("{qualities: {day: 0}, each_turn: day += 1, cards: [{id: a, sticky: true}]}");
    let replay = desk.run("replay deck.yaml --run 0 --turns 2 --json").json();
    let changes = json!([{"quality": "day", "from": 1, "to": 2}]);
    let last = json!({"event": "changes", "by": "turn_end", "changes": changes});
    assert_eq!(replay["turns"][1]["events"][2], last);
    assert_eq!((&replay["stop"]["kind"], &replay["length"]), (&json!("turn_limit"), &json!(2)));
}

#[test]
fn a_run_that_stops_on_an_error_exits_1_and_shows_the_line() {
    let desk = deck("{qualities: {n: 0}, cards: [{id: a, do: n = 1 / n}]}");
    let ran = desk.run("replay deck.yaml --run 0 --json").exits(1);
    assert_eq!(serde_json::from_str::<Value>(&ran.out).unwrap()["stop"]["kind"], "error");
    assert_says(&ran.err, "deck.yaml:1");
}

#[test]
fn text_brings_titles_and_decimals_are_rounded_unless_that_hides_a_change() {
    let desk = deck(
        "{qualities: {tide: 0.5, drift: 0.25},
          cards: [{id: wade, title: The ford, do: 'tide = 2 / 3; drift += 0.00001'}]}",
    );
    let out = desk.run("replay deck.yaml --run 0 --text").out;
    assert_says(&out, "plays wade: The ford changes tide 0.5 → 0.667, drift 0.25 → 0.25001");
    assert!(!desk.run("replay deck.yaml --run 0").out.contains("ford"));
}
