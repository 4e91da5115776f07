//! Bodies, the end of a turn, and the ways in which a run stops.

use storydeck_engine::{Error, Event, Fault, Playthrough, Status};

use crate::{Player, assert_rate, start};

fn ending(game: &Playthrough) -> Option<&str> {
    let Status::Ended(id) = *game.status() else { return None };
    Some(game.deck().ending(id).unwrap().name())
}

#[test]
fn plays_and_cooldowns_set_the_turns_on_which_a_card_is_dealt() {
    for (keys, expected) in [
        ("title: Once", &[0][..]),
        ("plays: 2", &[0, 1]),
        ("sticky: true, cooldown: 2", &[0, 3, 6]),
        ("plays: 2, cooldown: 1", &[0, 2]),
    ] {
        let (mut game, mut turns) = (start(&format!("cards: [{{id: a, {keys}}}]")), Vec::new());
        for turn in 0..8 {
            if !game.dealt().is_empty() {
                game.take("a");
                turns.push(turn);
            }
            game.pass();
        }
        assert_eq!(turns, expected, "{keys}");
    }
}

#[test]
fn each_turn_sees_the_new_turn_and_temporaries_before_they_reset() {
    let mut game = start(
        "qualities: {noise: {start: 1, temporary: true}, heard: 0}
each_turn: heard = noise * 10 + turn
cards: [{id: shout, do: noise = 5}]
endings: [{id: caught, when: noise == 5}]",
    );
    game.spend_turn("shout");
    assert_eq!((game.number("heard"), game.number("noise"), ending(&game)), (51.0, 1.0, None));
}

#[test]
fn world_does_not_run_for_a_game() {
    let mut game = start("{qualities: {n: 0}, world: n += 1, cards: [{id: a}]}");
    game.spend_turn("a");
    assert_eq!(game.number("n"), 0.0);
}

#[test]
fn the_first_ending_that_holds_ends_the_run_as_the_turn_ends() {
    let mut game = start(
        "{cards: [{id: a}], endings: [{id: x}, {id: y, when: played(a)}, {id: z, when: played(a)}]}",
    );
    game.take("a");
    assert_eq!(ending(&game), None);
    game.pass();
    assert_eq!(ending(&game), Some("y"));
}

#[test]
fn endings_and_objectives_are_tested_before_turn_one() {
    let game = start(
        "{cards: [{id: a}], endings: [{id: x, when: true}], objectives: [{id: o, progress: 1}]}",
    );
    assert_eq!((ending(&game), game.turn(), game.met("o")), (Some("x"), 0, Ok(Some(0))));
}

#[test]
fn an_objective_stays_met() {
    let mut game = start(
        "{qualities: {n: 0}, cards: [{id: a}], objectives: [{id: o, progress: n, target: 2}]}",
    );
    for (n, met) in [(1, None), (2, Some(2)), (0, Some(2)), (5, Some(2))] {
        game.set("n", n).unwrap();
        game.pass();
        assert_eq!((game.met("o"), game.progress("o")), (Ok(met), Ok((n.into(), 2.0))));
    }
}

#[test]
fn end_counts_the_turn_and_meets_objectives_but_skips_each_turn() {
    let mut game = start(
        "qualities: {n: 0}
each_turn: n += 10
cards: [{id: a, text: Go., do: n += 1, end: x}]
endings: [{id: x, text: Gone.}]
objectives: [{id: o, progress: n}]",
    );
    game.take("a");
    assert_eq!((game.turn(), game.number("n")), (1, 1.0));
    let (deck, text) = (game.deck(), |text: &str| Event::Text(text.into()));
    let expected = [
        Event::Played(deck.card("a").unwrap().id()),
        text("Go."),
        Event::Met(deck.objective("o").unwrap().id()),
        text("Gone."),
        Event::Ended(deck.ending("x").unwrap().id()),
    ];
    assert_eq!(game.events(), expected);
}

#[test]
fn next_plays_a_card_in_the_same_turn_whatever_its_conditions() {
    let mut game = start(
        "{qualities: {n: 0}, cards: [{id: a, next: b}, {id: b, when: false, do: n = played(b)}]}",
    );
    game.take("a");
    assert_eq!((game.turn(), game.plays("b"), game.number("n")), (0, Ok(1), 1.0));
}

#[test]
fn the_innermost_next_or_end_wins() {
    let yaml = "{cards: [{id: a, end: x, choices: [{id: stay}, {id: go, next: b}]}, {id: b}], endings: [{id: x}]}";
    for (choice, expected) in [("stay", Some("x")), ("go", None)] {
        let mut game = start(yaml);
        game.take("a");
        game.choose(choice).unwrap();
        assert_eq!(ending(&game), expected);
    }
}

#[test]
fn one_open_outcome_is_drawn_by_weight() {
    let yaml = "cards: [{id: a, outcomes: [{weight: 3}, {weight: 1}, {weight: 9, when: false}, {weight: 0}]}]";
    assert_rate(yaml, 0.25, |game| {
        game.take("a");
        matches!(game.events()[1], Event::Outcome(id) if game.deck().outcome(id).unwrap().name() == "2")
    });
}

#[test]
fn a_card_with_nothing_open_is_a_dead_end() {
    for menu in
        ["choices: [{id: x, needs: false}, {id: y, when: false}]", "outcomes: [{weight: 0}]"]
    {
        let mut game = start(&format!("cards: [{{id: a, {menu}}}]"));
        game.take("a");
        assert_eq!((game.status(), game.turn()), (&Status::DeadEnd, 0));
    }
}

#[test]
fn a_run_error_stops_the_run_and_names_the_card() {
    for (keys, fault) in [
        ("do: n = 1 / n", Fault::DivisionByZero),
        ("do: n = 1 % n", Fault::DivisionByZero),
        ("when: 1 / n > 0", Fault::DivisionByZero),
        ("weight: 1 / n", Fault::DivisionByZero),
        ("choices: [{id: x, needs: 1 / n}]", Fault::DivisionByZero),
        ("do: n = 1e308; n *= 10", Fault::Overflow),
        ("do: n = 1e308; n += 1e308", Fault::Overflow),
        ("do: 'n = random(1, n)'", Fault::BadRange),
        ("do: 'n = random(n, 9007199254740992)'", Fault::BadRange),
        ("next: toll", Fault::EndlessChain),
    ] {
        let mut game = start(&format!("{{qualities: {{n: 0}}, cards: [{{id: toll, {keys}}}]}}"));
        let played = game.deal("main").map(drop).and_then(|()| game.play("toll").map(drop));
        let Err(Error::Run(error)) = played else { panic!("{keys}: {played:?}") };
        assert!(error.fault == fault && error.site.contains("`toll`"), "{keys}: {error}");
        assert_eq!(game.status(), &Status::Failed(error));
    }
}
