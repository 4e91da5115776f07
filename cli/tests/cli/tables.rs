//! The files that `--out` writes.

use crate::*;

const TABLES: [&str; 8] =
    ["stops", "endings", "objectives", "cards", "choices", "run_lengths", "dead_ends", "errors"];

const MEASURES: [&str; 12] = [
    "pacing",
    "windows",
    "orders",
    "qualities",
    "quality_bands",
    "quality_values",
    "quality_flows",
    "variety",
    "playthroughs",
    "card_variety",
    "cards_by_turn",
    "effects",
];

/// Every run plays `start`, and then stops in one of three ways.
const FORK: &str = "qualities: {n: 0}
cards:
  - id: start
    choices: [{id: win, end: won}, {id: stall}, {id: fail, do: n = 1 / n}]
endings: [{id: won}]
objectives: [{id: begun, progress: played(start)}]
";

/// One column of a table whose cells hold no commas.
pub(crate) fn column(desk: &Desk, table: &str, name: &str) -> Vec<String> {
    let text = desk.read(&format!("report/{table}.csv"));
    let mut rows = text.lines().map(|line| line.split(','));
    let at = rows.next().unwrap().position(|heading| heading == name).expect(name);
    rows.map(|mut row| row.nth(at).unwrap().into()).collect()
}

#[test]
fn every_table_is_written_in_both_forms_beside_the_json() {
    let desk = deck(FORK);
    let sim = desk.sim("--runs 90 --json --out report").exits(1);
    assert_eq!(desk.read("report/sim.json"), sim.out);
    for table in TABLES {
        assert_eq!(column(&desk, table, "player")[0], "random");
        let parquet = fs::read(desk.path(&format!("report/{table}.parquet"))).unwrap();
        assert!(parquet.starts_with(b"PAR1") && parquet.ends_with(b"PAR1"), "{table}");
    }
    // With the page, the JSON and the list of what was written, and no draft left behind.
    assert_eq!(
        fs::read_dir(desk.path("report")).unwrap().count(),
        2 * (TABLES.len() + MEASURES.len() + story::TABLES.len()) + 3
    );
}

#[test]
fn the_tables_hold_the_figures_of_the_runs() {
    let desk = deck(FORK);
    desk.sim("--runs 90 --out report").exits(1);
    let cells = |table, name| column(&desk, table, name);
    let taken = cells("choices", "taken_runs");
    let [won, stalled, failed] = [0, 1, 2].map(|at| taken[at].as_str());
    assert_eq!(taken.iter().map(|it| it.parse::<u32>().unwrap()).sum::<u32>(), 90);
    assert_eq!(cells("choices", "offered_runs"), ["90"; 3]);
    assert_eq!(cells("stops", "stop"), ["ended", "dead_end", "turn_limit", "error"]);
    assert_eq!(cells("stops", "runs"), [won, stalled, "0", failed]);
    assert_eq!(cells("endings", "runs"), [won]);
    assert_eq!(cells("dead_ends", "runs"), [stalled]);
    assert_eq!(cells("errors", "runs"), [failed]);
    assert_eq!(cells("errors", "line"), ["4"]);
    assert_eq!(cells("objectives", "mean_turn"), ["1.0"]);
    assert_eq!(cells("cards", "plays"), ["90"]);
    assert!(cells("cards", "played_rate_low")[0].starts_with("0.959"));
    assert_eq!(cells("run_lengths", "turns"), ["0", "1"]);
    assert_eq!(cells("run_lengths", "runs")[0], failed);
}

#[test]
fn each_table_of_measures_holds_every_players_rows() {
    let desk = deck(
        "{qualities: {n: 0}, endings: [{id: done, when: turn == 2, window: [2, 3]}],
          objectives: [{id: one, progress: n}, {id: two, progress: n, target: 2}],
          cards: [{id: a, sticky: true, minutes: 4, do: n += 1, choices: [{id: x}, {id: y}]}]}",
    );
    desk.sim("--runs 40 --player random,explorer --out report").exits(0);
    for table in MEASURES {
        let mut players = column(&desk, table, "player");
        players.dedup();
        assert_eq!(players, ["random", "explorer"], "{table}");
    }
    let cells = |table, name| column(&desk, table, name);
    assert_eq!(cells("objectives", "p90"), ["1", "2", "1", "2"]);
    assert_eq!(cells("endings", "minutes_p50"), ["8.0"; 2]);
    assert_eq!(cells("windows", "on_time_runs"), ["40"; 2]);
    assert_eq!(cells("orders", "order"), ["one > two"; 2]);
    assert_eq!(cells("quality_bands", "p50")[..3], ["0.0", "1.0", "2.0"]);
    assert_eq!(cells("quality_flows", "per_run"), ["2.0"; 2]);
    assert_eq!(cells("effects", "basis"), ["trial", "trial", "correlation", "correlation"]);
    let json: Value = serde_json::from_str(&desk.read("report/sim.json")).unwrap();
    assert_eq!([&json["player"], &json["others"][0]["player"]], ["random", "explorer"]);
}

#[test]
fn an_earlier_report_is_replaced() {
    let desk = deck("cards: [{id: a}]");
    desk.sim("--runs 3 --out report").exits(0);
    desk.sim("--runs 4 --out report").exits(0);
    assert_eq!(column(&desk, "cards", "plays"), ["4"]);
}

#[test]
fn a_users_file_is_never_written_over() {
    let desk = deck(FORK).with("report/cards.csv", "mine");
    assert_says(&desk.sim("--out report").exits(2).err, "cards.csv` is in the way");
    assert_eq!(desk.read("report/cards.csv"), "mine");
    assert_eq!(fs::read_dir(desk.path("report")).unwrap().count(), 1);

    desk.sim("--out deck.yaml").exits(2);
    assert_eq!(desk.read("deck.yaml"), FORK);
}

#[test]
fn an_id_that_looks_like_a_formula_is_defused() {
    let desk = deck("cards: [{id: '=1+1'}, {id: '@home'}, {id: plain}]");
    desk.sim("--runs 1 --out report").exits(0);
    assert_eq!(column(&desk, "cards", "id"), ["'=1+1", "'@home", "plain"]);
}
