//! What one playthrough costs a game: its slowest turns, starting, cloning and saving it, and its
//! memory. Then many of them share one deck.

use std::hint::black_box;
use std::time::Instant;

use storydeck_benches::{Dice, Pool, RUN, Shape, is_wanted, print_table, short};
use storydeck_engine::{Deck, Error, Playthrough};

const POOLS: [(&str, Shape, usize); 4] = [
    ("dense", Shape::Dense, 10_000),
    ("dense", Shape::Dense, 100_000),
    ("dense", Shape::Dense, 1_000_000),
    ("hot", Shape::Hot, 1_000_000),
];

const RUNS: u64 = 500;

const CROWD: u64 = 10_000;

fn load(shape: Shape, cards: usize) -> Deck {
    let json = Pool::new(cards, shape).json();
    storydeck_formats::from_json("pool.json", &json).expect("the pool loads").into_deck()
}

fn turn(game: &mut Playthrough, dice: &mut Dice) -> Result<(), Error> {
    let hand = game.deal("main")?;
    if let Some(dealt) = hand.get(dice.below(hand.len())).copied() {
        game.play(dealt.card)?;
    }
    game.end_turn().map(drop)
}

/// Adds the microseconds that some work takes to `times`.
fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let done = black_box(work());
    times.push(began.elapsed().as_secs_f64() * 1e6);
    done
}

fn percentile(times: &mut [f64], percent: f64) -> String {
    times.sort_unstable_by(f64::total_cmp);
    format!("{} µs", short(times[(times.len() as f64 * percent / 100.0) as usize]))
}

fn costs(deck: &Deck) -> Result<Vec<String>, Error> {
    let [mut turns, mut starts, mut clones, mut saves, mut restores] = Default::default();
    let mut dice = Dice::default();
    for seed in 0..RUNS {
        let mut game = timed(&mut starts, || Playthrough::new(deck, seed))?;
        for _ in 0..RUN {
            timed(&mut turns, || turn(&mut game, &mut dice))?;
        }
        timed(&mut clones, || game.clone());
        let save = timed(&mut saves, || game.save())?;
        timed(&mut restores, || Playthrough::restore(deck, &save))?;
    }
    let mut kept = None;
    let held = allocation_counter::measure(|| kept = played(deck, &mut dice).ok()).bytes_current;
    let mut cells = vec![percentile(&mut turns, 50.0), percentile(&mut turns, 99.9)];
    cells.extend([starts, clones, saves, restores].map(|mut times| percentile(&mut times, 50.0)));
    cells.push(short(held as f64 / deck.cards().len() as f64));
    Ok(cells)
}

fn played(deck: &Deck, dice: &mut Dice) -> Result<Playthrough, Error> {
    let mut game = Playthrough::new(deck, 0)?;
    (0..RUN).try_for_each(|_| turn(&mut game, dice))?;
    Ok(game)
}

/// All are alive at once and take their turns in rotation, as on a server.
fn crowd(deck: &Deck) -> Result<(), Error> {
    let (mut games, mut times, mut dice) = (Ok(Vec::new()), Vec::new(), Dice::default());
    let mut play = || {
        let games = (0..CROWD).map(|seed| Playthrough::new(deck, seed));
        let mut games = games.collect::<Result<Vec<_>, Error>>()?;
        for _ in 0..RUN {
            timed(&mut times, || games.iter_mut().try_for_each(|game| turn(game, &mut dice)))?;
        }
        Ok::<_, Error>(games)
    };
    let held = allocation_counter::measure(|| games = play()).bytes_current;
    println!(
        "\n{} playthroughs of one deck of {} cards hold {} MB after {RUN} turns each, at {} µs a turn.",
        games?.len(),
        deck.cards().len(),
        held / 1_000_000,
        short(times.iter().sum::<f64>() / (CROWD * u64::from(RUN)) as f64)
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    if !is_wanted("playthrough") {
        return Ok(());
    }
    let mut rows = Vec::new();
    for (name, shape, cards) in POOLS {
        rows.push([vec![name.into(), cards.to_string()], costs(&load(shape, cards))?].concat());
    }
    let columns =
        ["pool", "cards", "turn", "99.9%", "start", "clone", "save", "restore", "bytes a card"];
    print_table(&columns, &rows);
    crowd(&load(Shape::Dense, 10_000))
}
