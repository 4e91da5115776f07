//! Playtests that begin partway, and the odds from a point in one.

use std::ops::ControlFlow;

use storydeck_engine::internal::{Pause, Pick};
use storydeck_engine::{Deck, Setup, Status};
use storydeck_sim::{Beat, Check, Fates, Halt, Move, Playtest, Progress, Simulation, Target};

use crate::by_hand::decks;

const RUNS: u64 = 3000;

fn deck(yaml: &str) -> Deck {
    storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().into_deck()
}

fn odds(play: &Playtest, firsts: &[Option<Pick>], runs: u64, turns: u32) -> Vec<Fates> {
    let simulation = Simulation::new(Setup::new(play.game().deck())).runs(runs).turns(turns);
    play.outlook().play(&simulation, firsts, &Progress::default()).unwrap()
}

#[track_caller]
fn assert_near(hits: u64, runs: u64, wanted: f64) {
    let (seen, slack) =
        (hits as f64 / runs as f64, 4.0 * (wanted * (1.0 - wanted) / runs as f64).sqrt());
    assert!((seen - wanted).abs() <= slack, "{seen}, not {wanted} ± {slack}");
}

#[test]
fn the_odds_of_each_option_are_those_of_the_gamblers_ruin() {
    let deck = deck(
        "qualities: {coin: 5}
cards:
  - {id: stake, when: turn == 0, choices: [{id: gift, do: coin += 2}, {id: toll, do: coin -= 1}]}
  - {id: bet, when: turn > 0, sticky: true, outcomes: [{weight: 2, do: coin += 1}, {weight: 3, do: coin -= 1}]}
endings: [{id: rich, when: coin == 10}, {id: ruined, when: coin == 0}]",
    );
    let mut play = Playtest::start(&Setup::new(&deck), 1);
    play.play(deck.card("stake").unwrap().id()).unwrap();
    play.set(deck.quality("coin").unwrap().id(), 6.into()).unwrap();
    let mut firsts =
        Vec::from_iter(play.game().choices().iter().map(|it| Some(Pick::Choice(it.choice))));
    firsts.push(None);
    let before = play.game().save();

    let rich_from = |coin: i32| (1.5_f64.powi(coin) - 1.0) / (1.5_f64.powi(10) - 1.0);
    let wanted = [rich_from(8), rich_from(5), (rich_from(8) + rich_from(5)) / 2.0];
    for (fates, wanted) in odds(&play, &firsts, RUNS, 1000).iter().zip(wanted) {
        assert_eq!((fates.runs, fates.outcomes.ended), (RUNS, RUNS));
        assert_near(fates.endings[0], RUNS, wanted);
    }
    assert_eq!(play.game().save(), before);
}

#[test]
fn the_roll_that_a_pick_leads_to_is_fresh_and_every_way_of_stopping_is_counted() {
    let deck = deck(
        "qualities: {lost: false, zero: 0}
cards:
  - id: leap
    outcomes:
      - {weight: 4, end: across}
      - {weight: 3, do: lost = true}
      - {weight: 2}
      - {weight: 1, do: zero = 1 / zero}
  - {id: wander, when: lost, sticky: true}
endings: [{id: across}]",
    );
    let [fates] = &odds(&Playtest::start(&Setup::new(&deck), 0), &[None], RUNS, 5)[..] else {
        panic!()
    };
    let all = fates.outcomes;
    for (count, share) in
        [(all.ended, 0.4), (all.turn_limit, 0.3), (all.dead_end, 0.2), (all.error, 0.1)]
    {
        assert_near(count, RUNS, share);
    }
}

#[test]
fn a_ring_of_retries_is_an_error_and_no_hang() {
    let deck = deck(
        "chapters: [{id: one, beats: [{kind: play, card: ledge}]}]
nodes: [{id: ledge, type: checkpoint, fails: 100%}]",
    );
    let fates = odds(&Playtest::start(&Setup::new(&deck), 0), &[None], 2, 5);
    assert_eq!(fates[0].outcomes.ended + fates[0].outcomes.dead_end, 0);
}

#[test]
fn a_run_opens_where_the_simulator_had_it() {
    for (seed, _, deck) in decks() {
        let simulation = Simulation::new(Setup::new(&deck)).turns(40);
        let play = Playtest::of_run(&simulation, seed, None);
        let finish = simulation.tell(seed, |_| ControlFlow::Break(()));
        if let Halt::Ended(_) = finish.halt {
            assert_eq!(play.finish(), Some(finish.clone()), "{:?}, {seed}", deck.title());
        }
        if finish.turns < 4 {
            continue;
        }
        let (mut turn, mut hands) = (0, Vec::new());
        simulation.tell(seed, |beat| {
            match beat {
                Beat::Turn(number) => turn = number,
                Beat::Hand(pile, cards) if turn == 3 => hands.push((pile, cards)),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        let play = Playtest::of_run(&simulation, seed, Some(3));
        assert_eq!(play.game().turn(), 2, "{:?}, {seed}", deck.title());
        for pile in deck.piles().filter(|pile| !pile.is_auto() && play.pause() == Pause::Hand) {
            let told = hands.iter().find(|it| it.0 == pile.id()).into_iter().flat_map(|it| &it.1);
            let held = play.game().hand(pile.id()).unwrap().iter().map(|it| it.card);
            assert!(held.eq(told.map(|it| it.0)), "{:?}, {seed}", deck.title());
        }
    }
}

#[test]
fn a_route_opens_before_its_last_pick_and_its_dice_still_fall_its_way() {
    let deck = deck(
        "qualities: {dug: 0}
piles: {main: {hand: 1}}
cards:
  - {id: idle, sticky: true, weight: 50}
  - {id: dig, sticky: true, do: dug += 1}
  - id: chest
    when: dug >= 3
    choices:
      - {id: leave}
      - {id: open, outcomes: [{weight: 999}, {end: gold}]}
endings: [{id: gold}]",
    );
    let (setup, gold) = (Setup::new(&deck), deck.ending("gold").unwrap().id());
    let route = Check::new(setup.clone()).run().unwrap().route(Target::Ending(gold)).unwrap();
    let mut play = Playtest::of_route(&setup, &route, None, None).unwrap();
    let [Move::Choose(open)] = play.lead()[..] else { panic!("{:?}", play.lead()) };
    play.choose(open).unwrap();
    assert_eq!(play.game().status(), &Status::Ended(gold));
    assert!(play.undo() && play.undo());
    assert_eq!(play.game().turn() as usize, route.length() - 2);

    let play = Playtest::of_route(&setup, &route, Some(2), None).unwrap();
    assert_eq!((play.game().turn(), play.pause()), (1, Pause::Hand));
}

#[test]
fn the_route_to_each_card_of_a_story_opens_at_it_or_one_pick_before() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../decks/the-lighthouse");
    let deck = storydeck_formats::load(path).unwrap().into_deck();
    let (setup, checked) = (Setup::new(&deck), Check::new(Setup::new(&deck)).run().unwrap());
    for card in deck.cards().filter(|card| card.chapter().is_none()) {
        let route = checked.route(Target::Card(card.id())).unwrap();
        let mut play = Playtest::of_route(&setup, &route, None, Some(card.id())).unwrap();
        // Says whether it has been played since the last pick.
        let has_come = |play: &mut Playtest| {
            let is_pick = |beat: &Beat| matches!(beat, Beat::Chose(_));
            let mut news = play.news().into_iter().rev().take_while(|beat| !is_pick(beat));
            news.any(|beat| matches!(beat, Beat::Played(played, _) if played == card.id()))
        };
        if has_come(&mut play) {
            continue;
        }
        match play.lead().first() {
            Some(&Move::Play(next)) => play.play(next).unwrap(),
            Some(&Move::Choose(next)) => play.choose(next).unwrap(),
            _ => panic!("the route to `{}` opens past it", card.name()),
        }
        while !has_come(&mut play) {
            assert!(play.pause() == Pause::Step && play.go_on(), "{}", card.name());
        }
    }
}

#[test]
fn an_edit_keeps_the_playtest_and_what_can_be_undone() {
    let old = deck(
        "{qualities: {coin: 0, wet: 0}, cards: [{id: inn, do: coin += 2, choices: [{id: sit}]}]}",
    );
    let new = deck(
        "{qualities: {coin: 0}, cards: [{id: inn, choices: [{id: sit}, {id: eat, needs: coin >= 2}]}]}",
    );
    let mut play = Playtest::start(&Setup::new(&old), 0);
    play.play(old.card("inn").unwrap().id()).unwrap();
    let notices = play.carry_to(&new).unwrap();
    assert_eq!(Vec::from_iter(notices.iter().map(|it| &*it.name)), ["wet"]);
    assert_eq!(Vec::from_iter(play.game().choices().iter().map(|it| it.open)), [true, true]);

    assert!(play.undo());
    play.carry_to(&new).unwrap();
    assert_eq!((play.pause(), play.game().get("coin")), (Pause::Hand, Ok(0.into())));
}
