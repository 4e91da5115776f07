use std::ops::ControlFlow;

use storydeck_engine::internal::Driver;
use storydeck_engine::{Deck, Setup};

use super::{Logged, Move, Route, SavedRoute};
use crate::run::Replay;
use crate::{Beat, Halt, Simulation};

const TURNS: u32 = 40;

/// It has a move of every kind but the game's, and outcomes that share an id.
const HELD: &str = "
qualities: {coin: 0}
world_start: ['coin = round(normal(0, 0.4))']
world: [{if: chance(0.3), do: 'coin += random(-1, 2)', else: 'coin += binomial(1, 0.1)'}]
piles:
  main: {hand: 2, keep: true}
  sky: {auto: true}
cards:
  - {id: rain, pile: sky, sticky: true, when: chance(0.5)}
  - {id: safe, sticky: true, needs: coin > 3, do: coin = 0}
  - {id: vault, sticky: true, needs: coin > 5}
  - id: bet
    sticky: true
    choices:
      - {id: low, outcomes: [{do: coin += 1}, {do: coin -= 1}]}
      - id: high
        check:
          test: coin
          broad: 3
          success: {outcomes: [{do: coin += 3}, {do: coin += 2}]}
          failure: {outcomes: [{do: coin -= 2}, {do: coin = 0}]}
";

fn deck(yaml: &str) -> Deck {
    storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck()
}

fn route_of(setup: &Setup, run: u64, turns: u32) -> Route {
    let (replay, seed) = Replay::of(&crate::Simulation::new(setup.clone()), run);
    let host = &mut Logged::new(setup.deck(), replay);
    let mut driver = Driver::new(setup.deck());
    driver.start(setup, seed, host);
    let mut route = Route { turns: vec![std::mem::take(&mut host.moves)] };
    while driver.state().is_playing() && driver.state().turn < turns {
        driver.turn(host);
        route.turns.push(std::mem::take(&mut host.moves));
    }
    route
}

/// Keeps what a route settles. It leaves the rest of each hand open, and the wording of texts.
fn keep(beats: &mut Vec<Beat>) -> impl FnMut(Beat) -> ControlFlow<()> {
    |beat| {
        let is_open =
            matches!(beat, Beat::Hand(..) | Beat::Choices(_) | Beat::Text(_) | Beat::Title(_));
        beats.extend((!is_open).then_some(beat));
        ControlFlow::Continue(())
    }
}

#[test]
fn a_run_saved_as_a_route_is_told_as_that_run_was() {
    let load = |path| {
        let repository = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        storydeck_formats::load(repository.join(path)).unwrap().into_deck()
    };
    for deck in [deck(HELD), load("decks/moving-house.yaml"), load("formats/tests/dendry/corners")]
    {
        let setup = Setup::new(&deck);
        for run in 0..100 {
            let (mut played, mut followed) = (Vec::new(), Vec::new());
            let finish = Simulation::new(setup.clone()).turns(TURNS).tell(run, keep(&mut played));
            let text = route_of(&setup, run, TURNS).to_json(&deck).to_string();
            let saved = SavedRoute::from_json(&text, &deck).unwrap();
            let halt = saved.tell(&setup, keep(&mut followed)).halt;
            assert!(!matches!(halt, Halt::Misfit { .. }), "run {run}: {halt:?}\n{text}");
            // Only the run gives up on waiting.
            if matches!(finish.halt, Halt::DeadEnd(_)) {
                followed.truncate(played.len());
            }
            assert_eq!(followed, played, "run {run}");
        }
    }
}

#[test]
fn turns_that_are_alike_share_a_line() {
    let deck = deck("{qualities: {night: {start: false, external: true}}, cards: [{id: walk}]}");
    let walk = Move::Play(deck.card("walk").unwrap().id());
    let dusk = Move::Set(deck.quality("night").unwrap().id(), true.into());
    let turns = vec![
        vec![],
        vec![walk.clone(), Move::Random(1.0)],
        vec![walk.clone(), Move::Random(2.0)],
        vec![dusk, walk, Move::Chance(false)],
        vec![],
        vec![],
    ];
    let lines = [
        "turns 1–2: play `walk` (the rolls vary)",
        "turn 3: the game sets `night` to true, play `walk`, a roll fails",
        "turns 4–5: wait, with nothing to play",
    ];
    assert_eq!(Route { turns }.describe(&deck), lines);
}
