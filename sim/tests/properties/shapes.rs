//! A deck for each of the ways in which a hand can be dealt: against the scan, and against what
//! every processor must deal.

use serde_json::{Value, json};
use storydeck_engine::{Deck, Playthrough, Setup};
use storydeck_sim::Simulation;

/// Numbers that depend on nothing but their place.
fn noise(card: usize, part: u64, below: u64) -> u64 {
    let seed = (card as u64 * 16 + part + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((seed ^ seed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 33) % below
}

fn pool(cards: usize, priorities: u64, pile: Value, edit: impl Fn(usize, &mut Value)) -> Deck {
    let card = |at: usize| {
        let roll = |part, below| noise(at, part, below);
        let place = ["", "place == inn and ", "place == road and "][roll(0, 3) as usize];
        let mut card = json!({
            "id": format!("c{at}"),
            "when": format!("{place}q{} {} {}", roll(1, 6), [">=", "<="][at % 2], roll(2, 10)),
            "priority": roll(3, priorities), "weight": 1 + roll(4, 9), "cooldown": roll(5, 3),
            "do": [format!("q{} = random(0, 9)", roll(6, 6)), format!("place = {}", ["inn", "road"][at / 2 % 2])],
        });
        card["sticky"] = json!(roll(7, 4) > 0);
        edit(at, &mut card);
        card
    };
    let mut qualities = json!({"place": {"values": ["inn", "road"]}});
    (0..6).for_each(|at| qualities[format!("q{at}")] = json!({"start": at, "min": 0, "max": 9}));
    let cards = Vec::from_iter((0..cards).map(card));
    let deck = json!({"qualities": qualities, "piles": {"main": pile}, "cards": cards});
    storydeck_formats::from_json("pool.json", &deck.to_string()).unwrap().into_deck()
}

/// Two menus that offer the same scenes, more of them than there is room for.
fn menus() -> Deck {
    let mut story = String::from(
        "title: Hall\n\n@hall\nmin-choices: 3\nmax-choices: 6\n\n- #room\n\n@porch\n\n- #room\n",
    );
    for at in 0..90 {
        let roll = |part, below| noise(at, part, below);
        story += &format!(
            "\n@r{at}\ntitle: Room\ntags: room\nview-if: q{} <= {}\nchoose-if: q{} < 8\npriority: {}\n\
             frequency: {}\nmax-visits: {}\non-arrival: q{} = {}\n\n- @hall: In\n- @porch: Out\n",
            roll(0, 4),
            roll(1, 9),
            roll(2, 4),
            roll(3, 12),
            1 + roll(4, 9),
            1 + roll(5, 9),
            roll(6, 4),
            roll(7, 9),
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("info.dry", "title: Rooms\nauthor: Us\n");
    write("root.scene.dry", &story.replacen("title: Hall\n", "title: Hall\ngo-to: hall\n", 1));
    storydeck_formats::Load::new(folder.path()).run().unwrap().into_deck()
}

fn shapes() -> Vec<(&'static str, Deck)> {
    let (hand, plain) = (|size: Value| json!({"hand": size}), |_, _: &mut Value| {});
    let weighed = |at: usize, card: &mut Value| {
        let weights = ["2 + q1", "1 + q2 * q3", "max(1, q4 - 2) / 3", "q5 - 2", "3"];
        card["weight"] = json!(weights[at % 5]);
    };
    let starved = |at: usize, card: &mut Value| {
        let test = |part: u64| format!("q{} == {}", (at as u64 + part) % 6, noise(at, part, 10));
        let tests = [test(8), test(9), test(10), "q0 != q1".into()].join(" and ");
        card["when"] = if at.is_multiple_of(4000) { json!("q0 >= 0") } else { json!(tests) };
    };
    let lucky = |at: usize, card: &mut Value| {
        if at.is_multiple_of(3) {
            card["when"] = json!("q0 * 0.1 < q1 / 3 and chance(0.4)");
        }
    };
    vec![
        ("one word", pool(40, 3, hand(json!(4)), plain)),
        ("several words", pool(200, 9, hand(json!(30)), plain)),
        ("ranks wider than a word", pool(250, 2, hand(json!(60)), plain)),
        ("all of a short pile", pool(150, 2, hand(json!("all")), plain)),
        ("all of a long pile", pool(700, 3, hand(json!("all")), lucky)),
        ("urns", pool(900, 2, hand(json!(5)), lucky)),
        ("weights that vary", pool(900, 2, hand(json!(5)), weighed)),
        ("freshness", pool(400, 1, json!({"hand": 5, "salience": "freshness"}), plain)),
        ("starved", pool(13_000, 1, hand(json!(8)), starved)),
    ]
}

#[test]
fn every_way_of_dealing_gives_the_tallies_of_the_scan() {
    for (name, deck) in shapes().into_iter().chain([("menus", menus())]) {
        let simulation = Simulation::new(Setup::new(&deck)).runs(4).turns(50).threads(1);
        let (ours, theirs) = (simulation.run().unwrap(), simulation.run_by_scan().unwrap());
        assert!(ours.cards == theirs.cards && ours.choices == theirs.choices, "{name}");
        let plays: u64 = ours.cards.iter().map(|card| card.played.times).sum();
        assert!(plays > 100, "{name}: {plays}");
    }
}

#[test]
fn a_seed_deals_the_same_hands_on_every_processor() {
    let fingerprint = |deck: &Deck| {
        let (mut game, mut hash) = (Playthrough::new(deck, 7).unwrap(), 0_u32);
        for turn in 0..100 {
            let hand = game.deal("main").unwrap().to_vec();
            hand.iter()
                .for_each(|it| hash = (hash ^ it.card.index() as u32).wrapping_mul(16_777_619));
            if !hand.is_empty() {
                game.play(hand[turn % hand.len()].card).unwrap();
            }
            game.end_turn().unwrap();
        }
        hash
    };
    let found = Vec::from_iter(shapes().iter().map(|(_, deck)| fingerprint(deck)));
    let dealt = [
        2674932548, 4280378712, 1564418760, 1288360286, 3775831115, 3124658922, 321874352,
        2205220403, 1832440271,
    ];
    assert_eq!(found, dealt);
}
