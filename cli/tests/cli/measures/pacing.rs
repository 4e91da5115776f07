//! When goals fall, in turns and in minutes.

use super::*;

const CLUE: &str = "objectives: [{id: clue, progress: played(c1), window: [10, 50]}]
endings: [{id: solved, when: played(c1)}]";

#[test]
fn the_unlucky_player_waits_45_turns_for_one_clue_in_twenty() {
    let sim = equal_cards(20, CLUE).sim("--json --runs 40000").json();
    assert_near(&sim["turns"]["mean"], 20.0, 0.4);
    for goal in [&sim["objectives"][0], &sim["endings"][0], &sim["turns"]] {
        for (key, turn, margin) in
            [("p10", 3., 0.), ("p50", 14., 0.), ("p90", 45., 1.), ("p99", 90., 4.)]
        {
            assert_near(&goal[key], turn, margin);
            assert_within(&goal[format!("{key}_interval")], turn);
        }
    }
}

#[test]
fn unfinished_runs_stay_in_the_denominator() {
    let sim = equal_cards(20, CLUE).sim("--json --turns 40").json();
    assert_near(&sim["outcomes"]["turn_limit"], 1285.0, 135.0);
    for goal in [&sim["objectives"][0], &sim["endings"][0], &sim["turns"]] {
        assert_eq!([&goal["p50"], &goal["p90"]], [&json!(14), &Value::Null]);
        assert_eq!(goal["p90_interval"], json!([null, null]));
    }
    let curve = &sim["objectives"][0]["curve"];
    assert_eq!(curve["at"], json!(Vec::from_iter(1..=40)));
    assert_all_near(
        &curve["share"],
        &Vec::from_iter((1..=40).map(|n| 1.0 - 0.95_f64.powi(n))),
        0.02,
    );
}

/// The first turn by which `wanted` different coupons of six are held with these odds.
fn coupon_turn(wanted: usize, odds: f64) -> f64 {
    let mut held = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    let mut turn = 0.0;
    while held[wanted..].iter().sum::<f64>() < odds {
        for count in (0..6).rev() {
            let moving = held[count] * (6 - count) as f64 / 6.0;
            (held[count], held[count + 1]) = (held[count] - moving, held[count + 1] + moving);
        }
        turn += 1.0;
    }
    turn
}

#[test]
fn the_coupon_collectors_intervals_hold_the_exact_percentiles() {
    assert_eq!(coupon_turn(6, 0.5), 13.0);
    for runs in [300, 10_000] {
        let line = format!("sim cli/tests/decks/coupon_collector.yaml --json --runs {runs}");
        let sim = in_repository(&line).json();
        for (goal, coupons) in [(&sim["objectives"][0], 3), (&sim["endings"][0], 6)] {
            for percent in [10, 50, 90, 99] {
                let truth = coupon_turn(coupons, f64::from(percent) / 100.0);
                assert_within(&goal[format!("p{percent}_interval")], truth);
            }
        }
    }
}

#[test]
fn a_run_cut_off_before_the_window_shuts_is_neither_late_nor_never() {
    let left = |turns| 0.95_f64.powi(turns);
    let shares = |limit: u32| {
        let sim = equal_cards(20, CLUE).sim(&format!("--json --turns {limit}")).json();
        let share = |key| sim["objectives"][0]["window"][key]["share"].clone();
        json!(["early", "on_time", "late", "never", "cut_off"].map(share))
    };
    let (early, on_time) = (1.0 - left(9), left(9) - left(50));
    assert_all_near(&shares(60), &[early, on_time, left(50) - left(60), left(60), 0.0], 0.015);
    assert_all_near(&shares(50), &[early, on_time, 0.0, left(50), 0.0], 0.015);
    assert_all_near(&shares(40), &[early, left(9) - left(40), 0.0, 0.0, left(40)], 0.015);
}

#[test]
fn gaps_and_orders_follow_each_run() {
    let desk = deck(
        "{cards: [{id: a, weight: 3}, {id: b}], piles: {main: {hand: 1}},
          endings: [{id: over, when: turn == 9, bad: true}],
          objectives: [{id: a, progress: played(a)}, {id: b, progress: played(b)},
                       {id: c, progress: turn, target: 6}, {id: d, progress: turn, target: 6}]}",
    );
    let sim = desk.sim("--json").json();
    let gap = |id| &item(&sim["objectives"], id)["gap"];
    assert_near(&gap("b")["runs"], 7_500.0, 175.0);
    assert_eq!([&gap("b")["mean"], &gap("c")["p50"], &gap("d")["p50"]], [1, 4, 4]);
    assert_eq!(sim["endings"][0]["gap"]["p50"], 3);
    assert_eq!(sim["endings"][0]["bad"], true);

    let order = &sim["order"];
    assert_eq!(order["commonest"][0]["order"], json!([["a"], ["b"], ["c", "d"]]));
    assert_eq!(order["commonest"][0]["runs"], gap("b")["runs"]);
    assert_eq!(order["pairs"][0]["before"]["runs"], gap("b")["runs"]);
    assert_eq!(order["pairs"][0]["after"]["runs"], gap("a")["runs"]);
    assert_eq!(order["pairs"][5]["together"]["share"], 1);
}

#[test]
fn play_time_is_the_minutes_stated_or_else_the_words_shown() {
    // 2 words of title, 2 + 2 of text, 3 of labels and 1 of ending make 5 minutes.
    let desk = deck(
        "{words_per_minute: 2, objectives: [{id: fought, progress: played(duel)}],
          endings: [{id: home, when: played(inn), text: Fin.}],
          cards: [
            {id: duel, minutes: 15, title: Not counted, text: Nor this, choices: [{id: a, label: Nor this}]},
            {id: inn, when: played(duel), title: The inn, text: 'You eat: {one of: soup | a whole goose}.',
             choices: [{id: pay, label: Pay up}, {id: run, label: Run, needs: turn > 5}]}]}",
    );
    let sim = desk.sim("--json --details --runs 20").json();
    assert_eq!(sim["objectives"][0]["minutes"]["p50"], 15);
    assert_eq!(sim["endings"][0]["minutes"]["curve"]["at"], json!([20]));
    assert_eq!(sim["turns"]["minutes"]["mean"], 20);
    assert_eq!(sim["details"]["play_time"]["estimated_share"], 0.25);
}
