//! Distributions in `world` and `world_start`.

use serde_json::json;

use crate::*;

const RIVER: &str = "\
qualities: {coin: 0, river: 0.5}
world_start: coin = poisson(2)
world: river = normal(2, 1)
cards:
  - {id: wait, sticky: true}
endings:
  - {id: penniless, when: coin == 0}
  - {id: flood, when: river > 4}
  - {id: dry, when: turn == 1}
";

#[test]
fn endings_come_at_the_rates_that_the_distributions_give() {
    let sim = deck(RIVER).sim("--runs 40000 --json").json();
    let penniless = (-2f64).exp();
    assert_near(&item(&sim["endings"], "penniless")["runs"], 40_000.0 * penniless, 280.0);
    let flood = (1.0 - penniless) * 0.022_750;
    assert_near(&item(&sim["endings"], "flood")["runs"], 40_000.0 * flood, 115.0);
}

#[test]
fn set_wins_over_world_start() {
    let sim = deck(RIVER).sim("--runs 100 --set coin=0 --json").json();
    assert_eq!(item(&sim["endings"], "penniless")["runs"], 100);
}

#[test]
fn draws_give_the_same_bytes_at_any_thread_count() {
    let desk = deck(RIVER);
    for command in ["sim deck.yaml --runs 3001 --json", "check deck.yaml --json"] {
        let out = |threads| desk.run(&format!("{command} --threads {threads}")).exits(0).out;
        assert_eq!(out(1), out(3));
    }
}

#[test]
fn a_bad_argument_names_its_line() {
    let ran = deck(&RIVER.replace("normal(2, 1)", "normal(2, coin - 2)")).sim("").exits(1);
    assert_says(&format!("{}{}", ran.out, ran.err), "deck.yaml:3");
}

fn follow(start: Value, river: Value) -> Ran {
    let turns = json!([[start], [{"play": "wait"}, river]]);
    let route = json!({"storydeck": "route", "version": 1, "turns": turns});
    deck(RIVER).with("route.json", &route.to_string()).run("replay deck.yaml --route route.json")
}

#[test]
fn a_saved_route_repeats_its_draws_unless_one_is_impossible() {
    let coin = |sample: f64| json!({"sample": sample, "from": "poisson"});
    let river = |from: &str| json!({"sample": 40.25, "from": from});
    let told = follow(coin(70.0), river("normal")).exits(0).out;
    for phrase in ["coin 0 → 70", "river 0.5 → 40.25", "reached the ending `flood`"] {
        assert_says(&told, phrase);
    }
    for impossible in [-1.0, 2.5] {
        let told = follow(coin(impossible), river("normal")).exits(1).out;
        assert_says(&told, &format!("at the opening: `poisson(2)` cannot give {impossible}"));
    }
    let told = follow(coin(1.0), river("uniform")).exits(1).out;
    assert_says(&told, "at turn 1: on the route `uniform` gives 40.25, but no roll");
    follow(coin(1.0), river("zipf")).exits(2);
}

#[test]
fn the_route_that_check_saves_for_a_tail_replays() {
    let desk = deck(&RIVER.replace("river > 4", "river > 44"));
    desk.run("check deck.yaml --routes routes").exits(0);
    let mut routes = fs::read_dir(desk.path("routes")).unwrap().map(|it| it.unwrap().path());
    let flood = routes.find(|path| path.to_string_lossy().contains("flood.")).unwrap();
    let told = Ran::of(desk.command("replay deck.yaml --route").arg(flood)).exits(0).out;
    assert_says(&told, "river 0.5 → 44.1");
}
