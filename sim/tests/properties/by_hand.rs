//! Runs played by hand, over random decks and the examples.

use std::ops::ControlFlow;
use std::path::Path;

use storydeck_engine::internal::{Driver, Host, Pause, Pick};
use storydeck_engine::{CardId, Deck, Setup, Value};
use storydeck_sim::{Beat, Halt, Playtest, SavedRoute};

use crate::decks::{Maker, makers};

pub fn decks() -> Vec<(u64, Maker, Deck)> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let examples = std::fs::read_dir(repository.join("decks")).unwrap();
    let mut paths: Vec<_> = examples.map(|entry| entry.unwrap().path()).collect();
    // The tutorial's deck is broken on purpose.
    paths.retain(|path| !path.ends_with("README.md") && !path.ends_with("lost-property.yaml"));
    paths.sort();
    let others = ["engine/tests/story/landfall.json", "formats/tests/dendry/corners"];
    paths.extend(others.map(|path| repository.join(path)));
    let written = paths.into_iter().flat_map(|path| {
        let deck = storydeck_formats::load(path).unwrap().into_deck();
        (0..4).map(move |seed| (seed, Maker::new(seed, 0), deck.clone()))
    });
    let random = makers(40).map(|(seed, mut maker)| {
        let deck = maker.deck();
        (seed, maker, deck)
    });
    written.chain(random).collect()
}

/// The cards in the player's hands, and whether each is unlocked.
fn held(play: &Playtest) -> Vec<(CardId, bool)> {
    let piles = play.game().deck().piles().filter(|pile| !pile.is_auto());
    let hands = piles.flat_map(|pile| play.game().hand(pile.id()).unwrap());
    hands.map(|dealt| (dealt.card, dealt.playable)).collect()
}

/// Takes the `nth` of what is open, counting round. With nothing it throws back what it may.
fn pick(play: &mut Playtest, nth: usize) {
    match play.pause() {
        Pause::Choice => {
            let open: Vec<_> = play.game().choices().iter().filter(|it| it.open).collect();
            play.choose(open[nth % open.len()].choice).unwrap();
        }
        Pause::Hand => {
            let open: Vec<_> = held(play).into_iter().filter(|it| it.1).collect();
            play.play(open[nth % open.len()].0).unwrap();
        }
        _ => match held(play).into_iter().find(|it| play.may_discard(it.0)) {
            Some((card, _)) => play.discard(card).unwrap(),
            None => drop(play.go_on()),
        },
    }
}

struct ByTurn;

impl Host for ByTurn {
    const LISTENS: bool = true;
    const RUNS_WORLD: bool = true;

    fn pick(&mut self, game: &Driver, among: &[Pick]) -> usize {
        game.game().turn() as usize % among.len()
    }
}

#[test]
fn the_same_picks_by_hand_give_the_simulators_run() {
    let mut compared = 0;
    for (seed, _, deck) in decks() {
        let setup = Setup::new(&deck);
        let (mut play, mut driver) = (Playtest::start(&setup, seed), Driver::new(&deck));
        for _ in 0..300 {
            let turn = play.game().turn();
            pick(&mut play, turn as usize);
        }
        driver.start(&setup, seed, &mut ByTurn);
        if matches!(play.pause(), Pause::Over) {
            for _ in 0..=play.game().turn() {
                if driver.state().is_playing() {
                    driver.turn(&mut ByTurn);
                }
            }
            assert_eq!(play.game().save(), driver.game().save(), "{:?}, {seed}", deck.title());
            compared += 1;
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn a_write_while_a_choice_waits_shifts_no_roll() {
    let yaml = "qualities: {n: 0, other: 0}
cards: [{id: dice, choices: [{id: roll, do: 'n = random(1, 1000000)'}]}]";
    let deck = storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck();
    let [plain, written] = [0, 2].map(|writes| {
        let mut play = Playtest::start(&Setup::new(&deck), 1);
        pick(&mut play, 0);
        (0..writes)
            .for_each(|it| play.set(deck.quality("other").unwrap().id(), it.into()).unwrap());
        pick(&mut play, 0);
        play.game().get("n").unwrap()
    });
    assert!(plain == written && plain != 0.into());
}

/// What a player has seen, less the listings that a replay makes afresh.
fn is_story(beat: &Beat) -> bool {
    !matches!(beat, Beat::Turn(_) | Beat::Choices(_))
}

#[test]
fn whatever_is_played_set_and_undone_replays_beat_for_beat() {
    for (seed, mut maker, deck) in decks() {
        let setup = Setup::new(&deck);
        let numbers: Vec<_> = deck.qualities().filter(|it| it.parse("3").is_ok()).collect();
        let mut play = Playtest::start(&setup, seed);
        let mut seen = play.news();
        for _ in 0..60 {
            let before = play.game().save();
            match maker.below(12) {
                0 if !numbers.is_empty() => {
                    let quality = numbers[maker.below(numbers.len())];
                    play.set(quality.id(), quality.parse("3").unwrap()).unwrap();
                }
                1 => drop(play.retry()),
                2 if matches!(play.pause(), Pause::Hand | Pause::Choice) => {
                    pick(&mut play, maker.below(9));
                    assert!(play.undo());
                    assert_eq!(play.game().save(), before);
                }
                3 if maker.chance(0.2) => {
                    assert_eq!(play.load(&before.unwrap(), None).unwrap(), []);
                    seen.clear();
                }
                _ => pick(&mut play, maker.below(9)),
            }
            seen.extend(play.news());
        }
        let (route, mut told) = (play.route().to_string(), Vec::new());
        let finish = SavedRoute::from_json(&route, &deck).unwrap().tell(&setup, |beat| {
            told.push(beat);
            ControlFlow::Continue(())
        });
        assert_eq!(finish.halt, play.finish().map_or(Halt::RouteEnds, |it| it.halt), "{route}");
        let [told, seen] =
            [told, seen].map(|beats| beats.into_iter().filter(is_story).collect::<Vec<_>>());
        assert_eq!(told, seen, "{route}");
    }
}

#[test]
fn a_route_with_other_dice_is_steered_to_the_same_end() {
    let mut ended = 0;
    for (seed, mut maker, deck) in decks().into_iter().filter(|(.., deck)| deck.title().is_some()) {
        let setup = Setup::new(&deck);
        let mut play = Playtest::start(&setup, seed);
        for nth in 0..400 {
            let quality = deck.qualities().find(|it| it.parse("2") == Ok(Value::Number(2.0)));
            if let Some(quality) = quality.filter(|_| nth == 7) {
                play.set(quality.id(), 2.into()).unwrap();
            }
            pick(&mut play, maker.below(9));
        }
        let Some(Halt::Ended(ending)) = play.finish().map(|it| it.halt) else { continue };
        let mut route = play.route();
        route["seed"] = "999".into();
        let route = SavedRoute::from_json(&route.to_string(), &deck).unwrap();
        let finish = route.tell(&setup, |_| ControlFlow::Continue(()));
        assert_eq!(finish.halt, Halt::Ended(ending), "{:?}, {seed}", deck.title());
        ended += 1;
    }
    assert!(ended > 10, "{ended}");
}
