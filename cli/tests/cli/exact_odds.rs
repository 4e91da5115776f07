//! Decks whose odds are known exactly.

use crate::*;

const RUNS: f64 = 20_000.0;

/// Every figure must lie within four standard errors of the true one.
fn agrees(name: &str) {
    let base = format!("cli/tests/decks/{name}");
    let exact = fs::read_to_string(repository().join(format!("{base}.expected.json"))).unwrap();
    let exact: Value = serde_json::from_str(&exact).unwrap();
    let flags = format!("--json --runs {RUNS} --turns {}", exact["turn_limit"]);
    let sim = in_repository(&format!("sim {base}.yaml {flags}")).json();

    let share = |runs: &Value, odds: &Value| {
        let odds = odds.as_f64().unwrap();
        assert_near(runs, odds * RUNS, 4.0 * (RUNS * odds * (1.0 - odds)).sqrt());
    };
    let each = |key: &str| exact[key].as_object().unwrap();
    for (stop, odds) in each("outcomes") {
        share(&sim["outcomes"][stop], odds);
    }
    for (id, odds) in each("endings") {
        share(&item(&sim["endings"], id)["runs"], odds);
    }
    for (id, odds) in each("cards_played") {
        share(&item(&sim["cards"], id)["played_runs"], odds);
    }
    for (id, objective) in each("objectives") {
        let found = item(&sim["objectives"], id);
        share(&found["met_runs"], &objective["met"]);
        assert_near(&found["mean_turn"], objective["mean_turn"].as_f64().unwrap(), 0.1);
    }
    let [mean, deviation] = ["mean", "sd"].map(|key| exact["turns"][key].as_f64().unwrap());
    assert_near(&sim["turns"]["mean"], mean, 4.0 * deviation / RUNS.sqrt());
}

#[test]
fn craps_is_won_244_times_in_495() {
    agrees("craps");
}

#[test]
fn six_coupons_take_14_point_7_draws() {
    agrees("coupon_collector");
}

#[test]
fn temporary_qualities_and_idle_turns_give_the_exact_odds() {
    agrees("low_tide");
}
