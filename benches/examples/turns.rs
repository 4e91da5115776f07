//! Times a turn in nanoseconds, as each binding's own benchmark does. Give it a deck.

use std::time::Instant;

use storydeck_engine::Playthrough;

const RUNS: u64 = 2000;
const TURNS: u64 = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let deck = storydeck_formats::load(std::env::args().nth(1).ok_or("name a deck")?)?.into_deck();
    let (pile, start) = (deck.pile("main")?.id(), Instant::now());
    for seed in 0..RUNS {
        let mut game = Playthrough::new(&deck, seed)?;
        for _ in 0..TURNS {
            if let Some(card) = game.deal(pile)?.first().map(|it| it.card) {
                game.play(card)?;
            }
            game.end_turn()?;
        }
    }
    println!("{}", start.elapsed().as_nanos() / u128::from(RUNS * TURNS));
    Ok(())
}
