//! A turn through the index beside the same turn by a plain scan: deal five, play one, apply its
//! effects. Each iteration is a whole run, its start included, so that starting over is paid for.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use storydeck_benches::{Dice, Pool, RUN, Scan, Shape};
use storydeck_engine::{Deck, Error, Playthrough, Setup};
use storydeck_sim::Simulation;

const CASES: [(&str, Shape, usize); 5] = [
    ("dense", Shape::Dense, 1_000),
    ("dense", Shape::Dense, 10_000),
    ("dense", Shape::Dense, 100_000),
    ("starved", Shape::Starved, 100_000),
    ("hot", Shape::Hot, 100_000),
];

/// The runs of one simulation: enough that setting it up does not count.
const SIMULATED: u64 = 500;

/// One run through the API that a game uses.
fn run(deck: &Deck, seed: u64, dice: &mut Dice) -> Result<Playthrough, Error> {
    let (mut game, pile) = (Playthrough::new(deck, seed)?, deck.pile("main")?.id());
    for _ in 0..RUN {
        let hand = game.deal(pile)?;
        if let Some(dealt) = hand.get(dice.below(hand.len())).copied() {
            game.play(dealt.card)?;
        }
        game.end_turn()?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let defaults = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500));
    let mut criterion = defaults.measurement_time(Duration::from_secs(3)).configure_from_args();
    for (name, shape, cards) in CASES {
        let pool = Pool::new(cards, shape);
        let deck = storydeck_formats::from_json("pool.json", &pool.json())?.into_deck();
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(RUN.into()));

        let mut scan = Scan::new(&pool);
        group.bench_function(BenchmarkId::new("scan", cards), |bencher| {
            bencher.iter(|| {
                scan.restart();
                (0..RUN).map(|_| black_box(scan.turn())).sum::<usize>()
            });
        });

        let (mut seeds, mut dice) = (0.., Dice::default());
        group.bench_function(BenchmarkId::new("engine", cards), |bencher| {
            bencher.iter(|| {
                run(&deck, seeds.next().unwrap_or(0), &mut dice).expect("the pool has no faults")
            });
        });

        let simulation = Simulation::new(Setup::new(&deck)).runs(SIMULATED).turns(RUN).threads(1);
        group.throughput(Throughput::Elements(SIMULATED * u64::from(RUN)));
        group.bench_function(BenchmarkId::new("simulator", cards), |bencher| {
            bencher.iter(|| simulation.run().expect("the limits are in range"));
        });
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
