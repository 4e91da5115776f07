//! What is worked out for all cards at once, held against each card alone.

use std::ops::ControlFlow;

use storydeck_engine::{CardId, Deck, Setup};
use storydeck_sim::{Beat, Check, Halt, Progress, SavedRoute, Simulation, Target, Verdict};

use crate::decks::Maker;

fn decks() -> impl Iterator<Item = Deck> {
    let written = ["../decks/moving-house.yaml", "../formats/tests/dendry/corners"];
    let written = written.into_iter().map(|it| storydeck_formats::load(it).unwrap().into_deck());
    written.chain((0..3).map(|seed| Maker::new(seed, 30).deck()))
}

fn cards(deck: &Deck) -> Vec<CardId> {
    deck.cards().map(|card| card.id()).collect()
}

#[test]
fn watching_all_cards_at_once_gives_the_why_of_each() {
    let mut misses = 0;
    for deck in decks() {
        let simulation = Simulation::new(Setup::new(&deck)).runs(40).turns(30).threads(3);
        let all = simulation
            .why_each(&cards(&deck), &simulation.run().unwrap(), &Progress::default())
            .unwrap();
        assert_eq!(all.len(), deck.cards().len());
        for why in all {
            let alone = simulation.clone().threads(1).why(why.card, &Progress::default());
            assert_eq!(why, alone.unwrap());
            misses += why.near_misses.len();
        }
    }
    assert!(misses > 50, "{misses}");
}

#[test]
fn a_large_deck_is_watched_through_its_first_runs_and_from_the_top_of_the_list() {
    let card = |at| format!("{{id: c{at}, when: coin > {at}}}");
    let cards_written = (0..1500).map(card).collect::<Vec<_>>().join(", ");
    let yaml =
        format!("qualities: {{coin: 0}}\ncards: [{{id: wait, sticky: true}}, {cards_written}]");
    let deck = storydeck_formats::from_yaml("deck.yaml", &yaml).unwrap().into_deck();
    let simulation = Simulation::new(Setup::new(&deck)).runs(150).turns(1000);
    let wanted: Vec<_> = cards(&deck).into_iter().rev().collect();
    let some =
        simulation.why_each(&wanted, &simulation.run().unwrap(), &Progress::default()).unwrap();
    assert!((20..wanted.len()).contains(&some.len()), "{}", some.len());
    assert_eq!((some[0].card, some[0].runs), (wanted[0], 100));
    assert_eq!(some[0], simulation.runs(100).why(wanted[0], &Progress::default()).unwrap());
}

#[test]
fn every_reached_card_gets_a_route_that_plays_it() {
    let mut turns = 0;
    for deck in decks().take(2) {
        let (setup, targets) = (Setup::new(&deck), cards(&deck).into_iter().map(Target::Card));
        let targets: Vec<_> = targets.collect();
        let checked = Check::new(setup.clone()).turns(30).run().unwrap();
        let routes = checked.routes(&targets).unwrap();
        for (&target, found) in targets.iter().zip(routes) {
            let is_reached = matches!(checked.verdict(target), Verdict::Reached { .. });
            assert_eq!(found.is_some(), is_reached, "{}", target.name(&deck));
            let Some((route, _)) = found else { continue };
            let saved = SavedRoute::from_json(&route.to_json(&deck).to_string(), &deck).unwrap();
            let mut was_played = false;
            let finish = saved.tell(&setup, |beat| {
                was_played |= matches!(beat, Beat::Played(card, _) if Target::Card(card) == target);
                ControlFlow::Continue(())
            });
            let fits = !matches!(finish.halt, Halt::Misfit { .. });
            assert!(was_played && fits, "{}: {finish:?}", target.name(&deck));
            turns += route.length();
        }
    }
    assert!(turns > 100, "{turns}");
}
