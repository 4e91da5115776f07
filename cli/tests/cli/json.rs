//! What scripts depend on.

use serde_json::json;

use crate::*;

const WORK: &str = "
qualities: {coin: 0}
cards:
  - {id: work, sticky: true, do: coin += 1}
  - {id: spend, needs: coin >= 9}
endings: [{id: paid, when: coin == 3}, {id: rich, when: coin == 9}]
objectives: [{id: two, progress: coin, target: 2}, {id: nine, progress: coin, target: 9}]
";

/// Fields may be added, so only those that are wanted are compared.
#[track_caller]
fn assert_holds(found: &Value, wanted: &Value) {
    match wanted {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| assert_holds(found.get(key).expect(key), field));
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().unwrap().len(), items.len());
            items.iter().enumerate().for_each(|(at, item)| assert_holds(&found[at], item));
        }
        _ => assert_eq!(found, wanted),
    }
}

#[test]
fn sim_gives_its_fixed_fields_with_zeros_included() {
    let wanted = json!({
        "runs": 10000, "seed": 0, "turn_limit": 1000, "interrupted": false,
        "outcomes": {"ended": 10000, "dead_end": 0, "turn_limit": 0, "error": 0},
        "turns": {"total": 30000, "mean": 3.0},
        "endings": [{"id": "paid", "runs": 10000}, {"id": "rich", "runs": 0}],
        "cards": [
            {"id": "work", "played_runs": 10000, "plays": 30000},
            {"id": "spend", "played_runs": 0, "plays": 0},
        ],
        "objectives": [
            {"id": "two", "met_runs": 10000, "mean_turn": 2.0},
            {"id": "nine", "met_runs": 0, "mean_turn": null},
        ],
    });
    assert_holds(&deck(WORK).sim("--json").json(), &wanted);
}

#[test]
fn draw_gives_its_fixed_fields() {
    let hand = json!([{"id": "work", "playable": true}, {"id": "spend", "playable": false}]);
    assert_holds(&deck(WORK).draw("--all --json").json()["hand"], &hand);
}

#[test]
fn the_bytes_depend_on_the_seed_and_not_on_the_threads() {
    for story in [EXAMPLE, CORNERS] {
        let sim =
            |flags| in_repository(&format!("sim {story} --runs 3001 --json {flags}")).exits(0).out;
        let alone = sim("--threads 1");
        assert!(alone == sim("--threads 2") && alone == sim("--threads 7"), "{story}");
        assert!(alone != sim("--seed 1").replace(r#""seed":1"#, r#""seed":0"#), "{story}");
    }
}

#[test]
fn warnings_stay_out_of_the_document() {
    let sim = deck("{qualities: {n: 0}, cards: [{id: a, do: n += 0.5}]}").sim("--runs 1 --json");
    assert_says(&sim.err, "warning");
    assert_eq!(sim.json()["warnings"][0]["line"], 1);
}

#[test]
fn control_characters_in_a_title_survive_in_json() {
    let desk =
        deck(r#"{title: "a\x7f\e[31m\x9b渡", cards: [{id: a, title: "a\x7f\e[31m\x9b渡"}]}"#);
    let title = "a\x7f\x1b[31m\u{9b}渡";
    assert_eq!(desk.sim("--runs 1 --json").json()["title"], title);
    assert_eq!(desk.draw("--json").json()["hand"][0]["title"], title);
}
