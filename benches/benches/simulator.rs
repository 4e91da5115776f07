//! What the report's details add to a simulated turn, and what a second thread takes off it.

use std::time::Instant;

use storydeck_benches::{Pool, RUN, Shape, is_wanted, print_table, short};
use storydeck_engine::Setup;
use storydeck_sim::Simulation;

/// The cards of each pool, and the runs of its short simulation.
const POOLS: [(usize, u64); 2] = [(10_000, 2000), (100_000, 1000)];

/// The long simulation has so many times the runs.
const LONGER: u64 = 5;

const ROUNDS: usize = 5;

/// The microseconds that one more turn takes, so that setting up and summing up cancel.
fn turn(simulation: &Simulation, runs: u64) -> f64 {
    let [few, many] = [runs, LONGER * runs].map(|runs| {
        let began = Instant::now();
        simulation.clone().runs(runs).run().expect("the limits are in range");
        began.elapsed().as_secs_f64()
    });
    (many - few) * 1e6 / ((LONGER - 1) * runs * u64::from(RUN)) as f64
}

fn row((cards, runs): (usize, u64)) -> Vec<String> {
    let json = Pool::new(cards, Shape::Dense).json();
    let loaded = storydeck_formats::from_json("pool.json", &json).expect("the pool loads");
    let plain = Simulation::new(Setup::new(loaded.deck())).turns(RUN).threads(1);
    let kinds = [plain.clone(), plain.clone().details(true), plain.threads(2)];
    // They take turns, so that a busy spell slows all alike.
    let rounds = [(); ROUNDS].map(|()| kinds.each_ref().map(|kind| turn(kind, runs)));
    let [plain, detailed, shared] = [0, 1, 2].map(|kind| {
        let mut times = rounds.map(|round| round[kind]);
        times.sort_unstable_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    let (time, ratio) = (|it| format!("{} µs", short(it)), |it: f64| format!("{it:.2}"));
    let cells = [time(detailed), ratio(detailed / plain), time(shared), ratio(plain / shared)];
    [cards.to_string(), time(plain)].into_iter().chain(cells).collect()
}

fn main() {
    if is_wanted("simulator") {
        let columns =
            ["cards", "a turn", "with details", "times as long", "two threads", "times as fast"];
        print_table(&columns, &POOLS.map(row));
    }
}
