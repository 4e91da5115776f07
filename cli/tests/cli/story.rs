//! The simulator as the host of a story, and what it reports.

use crate::tables::column;
use crate::*;

pub(crate) const TABLES: [&str; 4] = ["chapters", "loot", "items", "checkpoints"];

const LANDFALL: &str = "cli/tests/decks/landfall.json";

/// The ledge is retried 1/3 of a time on average, and the chest's odds are 3 to 1.
const CLIMB: &str = "
qualities: {rope: 0, tries: 0, can_jump: false}
entities: {coin: {type: item}, gem: {type: item}, jump: {type: action}}
chapters:
  - id: one
    beats:
      - {kind: play, card: lesson}
      - {kind: choice, id: way, minutes: 0, options: [{id: cliff}, {id: marsh}]}
      - {kind: objective, id: haul, text: Haul, target: 2, minutes: 0}
      - {kind: reward, minutes: 0, items: [{resource: Rope, amount: 3}]}
  - id: two
    beats:
      - {kind: play, card: lesson}
      - {kind: scene, scene: storm, do: {await: fade}}
      - {kind: play, card: ledge}
      - {kind: objective, id: top, text: Climb, minutes: 0}
nodes:
  - {id: lesson, type: teach, actions: [jump], remember: can_jump, minutes: 5}
  - {id: ledge, type: checkpoint, tries: tries, fails: 0.25, minutes: 3, on: {next: chest}}
  - id: chest
    type: loot_roll
    outcomes:
      - {id: coins, weight: 3, items: [{item: coin, count: 2}]}
      - {id: jewel, weight: 1, items: [{item: gem}]}
cards:
  - {id: pull, when: chapter == one, sticky: true, minutes: 1, do: progress(haul) += 1}
  - {id: scale, when: chapter == two and picked(way) == cliff, minutes: 0, do: progress(top) += 1}
  - {id: wade, when: chapter == two and rope == 3, minutes: 0, end: sunk}
endings: [{id: sunk, bad: true}]
";

/// The exact value lies within the interval, made half as wide again.
#[track_caller]
fn assert_covers(interval: &Value, exact: f64) {
    let [low, high] = [0, 1].map(|end| interval[end].as_f64().unwrap());
    let slack = (high - low) / 4.0;
    assert!(low < high && high - low < 0.2, "{interval}");
    assert!(low - slack <= exact && exact <= high + slack, "{exact} is not in {interval}");
}

fn simulated(yaml: &str, flags: &str) -> Value {
    deck(yaml).sim(&format!("--runs 4000 --json {flags}")).json()
}

#[test]
fn a_file_of_chapters_alone_passes_check_and_every_run_ends() {
    assert_says(&in_repository(&format!("check {LANDFALL}")).exits(0).out, "assumed-objective");
    let sim = in_repository(&format!("sim {LANDFALL} --runs 500 --json")).json();
    let rope = item(&sim["objectives"], "rope");
    assert_eq!([&sim["outcomes"]["ended"], &rope["met_runs"]], [500, 500]);
    assert_eq!((&rope["assumed"], &rope["mean_turn"]), (&true.into(), &3.0.into()));
    assert!(ids(&sim["cards"]).is_empty());
    let summary = in_repository(&format!("sim {LANDFALL} --runs 500")).exits(0).out;
    assert_says(&summary, "Assumed: objective `rope` gains 1 a turn");
}

#[test]
fn an_objective_that_the_world_advances_is_not_assumed() {
    let yaml = "{world: [progress(rope) += 2],
      chapters: [{id: one, beats: [{kind: objective, id: rope, text: Rope, target: 8}]}]}";
    let rope = &simulated(yaml, "")["objectives"][0];
    assert_eq!((&rope["assumed"], &rope["mean_turn"]), (&false.into(), &4.0.into()));
}

/// Rules 74, 75.
#[test]
fn loot_comes_at_the_odds_of_its_weights() {
    let story = &simulated(CLIMB, "")["story"];
    for (outcome, odds) in [("coins", 0.75), ("jewel", 0.25)] {
        let outcome = item(&story["loot"], outcome);
        assert_eq!((&outcome["roll"], &outcome["rolls"]), (&"chest".into(), &4000.into()));
        assert_covers(&outcome["odds_interval"], odds);
    }
    assert_covers(&item(&story["items"], "coin")["per_run"]["mean_interval"], 1.5);
    assert_covers(&item(&story["items"], "gem")["received"]["interval"], 0.25);
}

#[test]
fn retries_follow_the_odds_of_failing_and_stop_at_a_skip() {
    let ledge = &simulated(CLIMB, "")["story"]["checkpoints"][0];
    assert_covers(&ledge["retried"]["interval"], 0.25);
    assert_covers(&ledge["retries"]["mean_interval"], 1.0 / 3.0);

    let merciful = CLIMB.replace("fails: 0.25", "fails: 0.5, skip: {when: tries >= 3}");
    let story = &simulated(&merciful, "")["story"];
    assert_covers(&story["checkpoints"][0]["retries"]["mean_interval"], 0.5 + 0.25);
    assert_eq!(story["checkpoints"][0]["most_retries"], 2);
    assert_covers(&item(&story["loot"], "jewel")["drawn"]["interval"], 0.75 * 0.25);
}

/// Rules 129, 130, 136.
#[test]
fn a_retry_rolls_afresh_and_takes_back_what_was_won_since_the_checkpoint() {
    let yaml = "
entities: {coin: {type: item}, key: {type: item}}
chapters: [{id: one, beats: [{kind: play, card: purse}]}]
nodes:
  - {id: purse, type: loot_roll, outcomes: [{items: [{item: key}], next: gate}]}
  - {id: gate, type: checkpoint, on: {next: chest}}
  - {id: chest, type: loot_roll, outcomes: [{id: full, items: [{item: coin}], next: pit}]}
cards: [{id: pit, pile: none, do: {if: chance(0.5), do: {await: retry}}}]";
    let story = &simulated(yaml, "")["story"];
    assert_covers(&story["checkpoints"][0]["retries"]["mean_interval"], 1.0);
    assert_near(&item(&story["loot"], "full")["rolls"], 8000.0, 300.0);
    for id in ["coin", "key"] {
        assert_eq!(item(&story["items"], id)["per_run"]["mean"], 1.0, "{id}");
    }
}

#[test]
fn chapters_are_paced_in_turns_and_minutes() {
    let chapters = &simulated(CLIMB, "")["story"]["chapters"];
    let (one, two) = (item(chapters, "one"), item(chapters, "two"));
    assert_eq!([&one["finished"]["runs"], &two["reached"]["runs"]], [4000, 4000]);
    assert_eq!(one["turns"]["mean"], 2.0);
    assert_near(&one["minutes"]["mean"], 5.0 + 2.0, 0.03);
    // The lesson is known by now, and each of 4/3 tries takes 3 minutes.
    assert_near(&two["minutes"]["mean"], 4.0, 0.2);
    // `wade` needs the reward to have been granted exactly once.
    assert_covers(&two["finished"]["interval"], 0.25);
    assert_covers(&two["ended"]["interval"], 0.75);
}

#[test]
fn the_story_is_in_the_summary_and_the_tables_whatever_the_threads() {
    let desk = deck(CLIMB);
    let summary = desk.sim("--runs 300 --out report --threads 1").exits(0).out;
    for words in ["2 chapters", "Chapters reached in", "chest/jewel", "Checkpoints reached in"] {
        assert_says(&summary, words);
    }
    assert!(summary.lines().all(|line| line.chars().count() <= 100), "{summary}");
    let rows = TABLES.map(|table| column(&desk, table, "id").join(" "));
    assert_eq!(rows, ["one two", "coins jewel", "coin gem", "ledge"]);
    assert_eq!(column(&desk, "chapters", "mean_turns")[0], "2.0");
    assert_eq!(
        desk.sim("--runs 300 --details --json --threads 3").out,
        desk.read("report/sim.json")
    );
}

#[test]
fn players_with_a_purpose_do_better_in_a_story() {
    let sim = simulated(CLIMB, "--player seeker:top,cautious,seeker:sunk,explorer");
    let sunk = |sim: &Value| item(&sim["endings"], "sunk")["runs"].as_u64().unwrap();
    assert!(sunk(&sim) < 40 && sunk(&sim["others"][0]) < 40, "{}", sim["endings"]);
    assert_eq!(sunk(&sim["others"][1]), 4000);
    assert_eq!(sim["others"][2]["outcomes"]["ended"], 4000);
    assert_says(&deck(CLIMB).sim("--runs 1 --player seeker:twa").exits(2).err, "`seeker:two`");
}

#[test]
fn a_pile_that_retries_for_ever_is_an_error_and_no_hang() {
    let yaml = "
piles: {main: {}, fate: {auto: true}}
chapters: [{id: one, beats: [{kind: play, card: gate}, {kind: objective, id: top, text: Climb}]}]
nodes: [{id: gate, type: checkpoint}]
cards: [{id: drown, pile: fate, do: {await: retry}}]";
    let sim = deck(yaml).sim("--runs 1").exits(1).out;
    assert_says(&sim, "`drown`");
}

#[test]
fn no_output_names_what_the_chapters_are_compiled_to() {
    let desk = deck(&CLIMB.replace("rope == 3", "rope == 4"));
    let calls = [
        "check deck.yaml --verbose --route two",
        "check deck.yaml --json",
        "sim deck.yaml --runs 50 --player random,explorer",
        "sim deck.yaml --runs 50 --out report",
        "why deck.yaml wade --runs 50",
        "why deck.yaml chest --runs 50",
        "why deck.yaml ledge --runs 50 --json",
        "why deck.yaml chapter:on",
        "graph deck.yaml",
        "graph deck.yaml --json",
    ];
    let ran = calls.map(|line| desk.run(line));
    let mut texts = Vec::from_iter(ran.into_iter().map(|ran| ran.out + &ran.err));
    let files = fs::read_dir(desk.path("report")).unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|it| it == "csv" || it == "json"));
    texts.extend(files.map(|path| fs::read_to_string(path).unwrap()));
    for text in texts {
        for hidden in ["(story)", "chapter:one", "chapter:two", "at beat"] {
            assert!(!text.contains(hidden), "{hidden} in:\n{text}");
        }
    }
}
