//! Plays a deck in each way that must agree with another.

use storydeck_engine::{Deck, Error, Playthrough, Setup, Status};
use storydeck_sim::Simulation;

pub const TURNS: u32 = 12;
const MOVES: usize = 40;

pub fn simulation(deck: &Deck) -> Simulation {
    Simulation::new(Setup::new(deck)).runs(3).turns(TURNS).threads(1)
}

pub fn all_ways(deck: &Deck) {
    let shipped = Deck::from_bytes(&deck.to_bytes()).expect("a compiled deck loads");
    let [first, second] =
        [deck, &shipped].map(|it| Playthrough::new(it, 7).ok().map(|game| as_a_game(game, true)));
    assert_eq!(first, second, "a compiled deck plays as its source does");

    let (indexed, scanned) =
        (simulation(deck).run().unwrap(), simulation(deck).run_by_scan().unwrap());
    assert_eq!((indexed.outcomes, indexed.cards), (scanned.outcomes, scanned.cards));
}

/// Gives its last save. A save that was forged may lead to one that no run could have made.
pub fn as_a_game(mut game: Playthrough, is_honest: bool) -> Option<String> {
    for nth in 0..MOVES {
        if *game.status() != Status::Playing || make_a_move(&mut game, nth).is_err() {
            break;
        }
    }
    let deck = game.deck().clone();
    deck.cards().take(5).for_each(|card| drop(game.explain(card.id()).map(|it| it.to_string())));
    let save = game.save().ok()?;
    let restored = Playthrough::restore(&deck, &save);
    assert!(!is_honest || restored.is_ok(), "{:?}", restored.err());
    Some(save)
}

fn make_a_move(game: &mut Playthrough, nth: usize) -> Result<(), Error> {
    let open = Vec::from_iter(game.choices().iter().filter(|it| it.open).map(|it| it.choice));
    if let Some(command) = game.command() {
        return game.complete(command.token).map(drop);
    } else if !open.is_empty() {
        game.label(open[nth % open.len()])?;
        return game.choose(open[nth % open.len()]).map(drop);
    } else if game.step().is_some() && game.advance()? || game.auto_play()?.is_some() {
        return Ok(());
    }
    let piles = Vec::from_iter(game.deck().piles().filter(|it| !it.is_auto()).map(|it| it.id()));
    match piles.get(nth % (piles.len() + 1)) {
        Some(&pile) => game.play_top(pile).map(drop),
        None => game.end_turn().map(drop),
    }
}
