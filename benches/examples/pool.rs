//! Prints a synthetic deck: `cargo run -p storydeck-benches --example pool -- CARDS [SHAPE]`.

use std::process::ExitCode;

use storydeck_benches::{Pool, Shape};

fn main() -> ExitCode {
    let mut args = std::env::args().skip(1);
    let cards = args.next().and_then(|cards| cards.parse().ok());
    let wanted = args.next().unwrap_or("dense".into());
    let Some((cards, (_, shape))) =
        cards.zip(Shape::ALL.into_iter().find(|(name, _)| *name == wanted))
    else {
        eprintln!("usage: pool CARDS [dense|starved|hot]");
        return ExitCode::from(2);
    };
    println!("{}", Pool::new(cards, shape).json());
    ExitCode::SUCCESS
}
