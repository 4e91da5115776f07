//! A turn through the index beside the same turn by a plain scan: deal five, play one, apply its
//! effects. Each iteration is a whole run, its start included, so that starting over is paid for.
//! The ratios are printed as a table at the end.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use storydeck_benches::{Dice, Pool, RUN, Scan, Shape, Twist, print_table, short};
use storydeck_engine::{Deck, Error, Playthrough, Setup};
use storydeck_sim::Simulation;

const SIZES: [(Shape, &[usize]); 3] = [
    (Shape::Dense, &[100, 1_000, 10_000, 100_000, 1_000_000]),
    (Shape::Starved, &[100_000, 1_000_000]),
    (Shape::Hot, &[100_000, 1_000_000]),
];

const TWISTED_SIZE: usize = 10_000;

/// On more cards, setting a simulation up would outweigh its turns.
const MOST_SIMULATED: usize = 100_000;

/// The runs of one simulation.
const SIMULATED: u32 = 1000;

const SAMPLES: usize = 10;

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

/// The median of the microseconds that a turn takes, or `None` if a filter left this out.
/// `play` gives the turns that it played. Its first call may load a deck, and is not timed.
fn measure(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    mut play: impl FnMut() -> u64,
) -> Option<f64> {
    let (mut group, mut samples) = (criterion.benchmark_group(group), Vec::new());
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        if samples.is_empty() {
            play();
        }
        bencher.iter_custom(|iterations| {
            let began = Instant::now();
            let turns: u64 = (0..iterations).map(|_| play()).sum();
            let took = began.elapsed();
            samples.push(took.as_secs_f64() * 1e6 / turns as f64);
            took
        });
    });
    // Those before were for warming up.
    let mut samples = samples.split_off(samples.len().checked_sub(SAMPLES)?);
    samples.sort_unstable_by(f64::total_cmp);
    Some(samples[SAMPLES / 2])
}

fn load(pool: &Pool) -> Deck {
    storydeck_formats::from_json("pool.json", &pool.json()).expect("the pool loads").into_deck()
}

fn measure_engine(
    criterion: &mut Criterion,
    group: &str,
    deck: &LazyCell<Deck, impl FnOnce() -> Deck>,
) -> Option<f64> {
    let (mut seed, mut dice) = (0, Dice::default());
    measure(criterion, group, "engine", || {
        seed += 1;
        run(deck, seed, &mut dice).expect("the pool has no faults").turn().into()
    })
}

/// A row of the table, if the scan was measured.
fn compare(
    criterion: &mut Criterion,
    name: &str,
    cards: usize,
    pool: impl FnOnce() -> Pool,
) -> Option<Vec<String>> {
    let (group, pool) = (&format!("{name}/{cards}"), LazyCell::new(pool));
    let deck = LazyCell::new(|| load(&pool));
    let mut scanner = None;
    let scan = measure(criterion, group, "scan", || {
        let scan = scanner.get_or_insert_with(|| Scan::new(&pool));
        scan.restart();
        black_box((0..RUN).map(|_| scan.turn()).sum::<usize>());
        RUN.into()
    });
    let engine = measure_engine(criterion, group, &deck);
    let simulate = || {
        let simulation = Simulation::new(Setup::new(&deck)).runs(SIMULATED.into()).turns(RUN);
        let results = simulation.threads(1).run().expect("the limits are in range");
        results.lengths.iter().map(|(turns, runs)| u64::from(turns) * runs).sum()
    };
    let simulator =
        (cards <= MOST_SIMULATED).then(|| measure(criterion, group, "simulator", simulate));

    let scan = scan?;
    let cells = |time: Option<f64>| {
        time.map_or_else(Default::default, |it| [format!("{} µs", short(it)), short(scan / it)])
    };
    let first = [name.into(), cards.to_string(), format!("{} µs", short(scan))];
    Some([&first[..], &cells(engine), &cells(simulator.flatten())].concat())
}

/// The same pool's conditions, matched by `a-tree`.
#[cfg(feature = "a-tree")]
fn compare_with_a_tree(criterion: &mut Criterion) -> Option<Vec<String>> {
    let (group, pool) = ("a-tree/10000", LazyCell::new(|| Pool::new(10_000, Shape::Dense)));
    let matcher = LazyCell::new(|| storydeck_benches::Matcher::new(&pool));
    let peer = measure(criterion, group, "peer", || {
        black_box(matcher.run());
        RUN.into()
    })?;
    let engine = measure_engine(criterion, group, &LazyCell::new(|| load(&pool)))?;
    let times = [peer, engine].map(|it| format!("{} µs", short(it)));
    Some([&["dense".into(), "10000".into()], &times[..], &[short(peer / engine)]].concat())
}

fn main() {
    let defaults =
        Criterion::default().sample_size(SAMPLES).warm_up_time(Duration::from_millis(200));
    let criterion = &mut defaults
        .measurement_time(Duration::from_secs(1))
        .nresamples(1001)
        .configure_from_args();
    let mut rows = Vec::new();
    for ((name, _), (shape, sizes)) in Shape::ALL.into_iter().zip(SIZES) {
        for &cards in sizes {
            rows.extend(compare(criterion, name, cards, || Pool::new(cards, shape)));
        }
    }
    for (name, twist) in Twist::ALL {
        let pool = || Pool::new(TWISTED_SIZE, Shape::Dense).twisted(twist);
        rows.extend(compare(criterion, name, TWISTED_SIZE, pool));
    }
    #[cfg(feature = "a-tree")]
    let peer = compare_with_a_tree(criterion);
    print_table(&["pool", "cards", "scan", "engine", "ratio", "simulator", "ratio"], &rows);
    #[cfg(feature = "a-tree")]
    print_table(&["pool", "cards", "a-tree", "engine", "ratio"], peer.as_slice());
}
