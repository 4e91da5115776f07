//! A deck for each of the ways in which a hand can be dealt: against the scan, and against what
//! every processor and every release must deal.

use serde_json::{Value, json};
use storydeck_engine::{Deck, Playthrough, Setup};
use storydeck_sim::Simulation;

use crate::decks::makers;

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

/// Two menus of rooms, more of them than the first has room for. The second offers those of `tag`.
fn menus(rooms: usize, priorities: u64, tag: &str) -> Deck {
    let mut story = format!(
        "title: Hall\n\n@hall\nmin-choices: 3\nmax-choices: 6\n\n- #room0\n\n@porch\n\n- #{tag}\n"
    );
    for at in 0..rooms {
        let roll = |part, below| noise(at, part, below);
        story += &format!(
            "\n@r{at}\ntitle: Room\ntags: room{}\nview-if: q{} {} {}\nchoose-if: q{} < 8\npriority: {}\n\
             frequency: {}\nmax-visits: {}\non-arrival: q{} = {}\n\n- @hall: In\n- @porch: Out\n",
            if tag == "room0" { 0 } else { at % 2 },
            roll(0, 4),
            if at % 3 == 0 { "=" } else { "<=" },
            roll(1, 9),
            roll(2, 4),
            1 + roll(3, priorities),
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

fn hand(size: impl Into<Value>) -> Value {
    json!({"hand": size.into()})
}

fn plain(_: usize, _: &mut Value) {}

fn lucky(at: usize, card: &mut Value) {
    if at.is_multiple_of(3) {
        card["when"] = json!("q0 * 0.1 < q1 / 3 and chance(0.4)");
    }
}

/// All but a few cards wait for so many qualities to stand at one value each.
fn starved(tests: u64) -> impl Fn(usize, &mut Value) {
    move |at, card| {
        let test = |part: u64| format!("q{} == {}", (at as u64 + part) % 6, noise(at, part, 10));
        let tests = Vec::from_iter((8..8 + tests).map(test)).join(" and ") + " and q0 != q1";
        card["when"] = if at.is_multiple_of(4000) { json!("q0 >= 0") } else { json!(tests) };
    }
}

fn stir(hash: u32, number: usize) -> u32 {
    (hash ^ number as u32).wrapping_mul(16_777_619)
}

/// A hash of the hands and menus of one run.
fn hands(deck: &Deck, turns: usize) -> u32 {
    let (mut game, mut hash) = (Playthrough::new(deck, 7).unwrap(), 0);
    let mut turn = |turn: usize| {
        let mut cards = Vec::new();
        for pile in deck.piles() {
            cards.extend(game.deal(pile.id()).ok()?.iter().copied());
        }
        hash = cards.iter().fold(hash, |hash, it| stir(hash, it.card.index()));
        cards.retain(|it| it.playable);
        if !cards.is_empty() {
            game.play(cards[turn % cards.len()].card).ok()?;
        }
        while !game.choices().is_empty() {
            hash = game.choices().iter().fold(hash, |hash, it| stir(hash, it.choice.index()));
            let open = Vec::from_iter(game.choices().iter().filter(|it| it.open));
            game.choose(open.get(turn / 2 % open.len().max(1))?.choice).ok()?;
            if deck.piles().len() == 0 {
                return Some(());
            }
        }
        game.end_turn().ok().map(drop)
    };
    (0..turns).try_for_each(&mut turn);
    hash
}

/// A hash of the index, as a compiled deck holds it.
fn index(deck: &Deck) -> u32 {
    let file = deck.to_bytes();
    let section = &file[file.windows(4).position(|tag| tag == b"indx").unwrap() + 4..];
    let (length, bytes) = section.split_first_chunk().unwrap();
    bytes[..u64::from_le_bytes(*length) as usize].iter().fold(0, |hash, &it| stir(hash, it.into()))
}

/// The first hash is [promised](../../../docs/promises.md#versions-of-dealing). With a change to
/// the second, raise `LAYOUT` in `engine/src/index/stored.rs`.
#[track_caller]
fn hold(deck: &Deck, hashes: [u32; 2]) {
    assert_eq!([hands(deck, 100), index(deck)], hashes);
    assert_eq!(hands(&Deck::from_bytes(&deck.to_bytes()).unwrap(), 100), hashes[0]);

    let simulation = Simulation::new(Setup::new(deck)).runs(4).turns(50).threads(1);
    let (ours, theirs) = (simulation.run().unwrap(), simulation.run_by_scan().unwrap());
    assert!(ours.cards == theirs.cards && ours.choices == theirs.choices);
    let plays: u64 = ours.cards.iter().map(|card| card.played.times).sum();
    assert!(plays > 100, "{plays}");
}

#[test]
fn one_word() {
    hold(&pool(40, 3, hand(4), plain), [2674932548, 684485551]);
}

#[test]
fn several_words() {
    hold(&pool(200, 9, hand(30), plain), [4280378712, 2726180769]);
}

#[test]
fn ranks_wider_than_a_word() {
    hold(&pool(250, 2, hand(60), plain), [1564418760, 3973368656]);
}

#[test]
fn all_of_a_short_pile() {
    hold(&pool(150, 2, hand("all"), plain), [1288360286, 662962918]);
}

#[test]
fn all_of_a_long_pile() {
    hold(&pool(700, 3, hand("all"), lucky), [3775831115, 3869202089]);
}

#[test]
fn all_of_a_long_pile_or_only_what_is_urgent() {
    let urgent = |at: usize, card: &mut Value| {
        if at.is_multiple_of(7) {
            (card["urgent"], card["when"]) = (json!(true), json!(format!("q1 == {}", at % 4)));
        }
    };
    hold(&pool(700, 2, hand("all"), urgent), [888655724, 4246577624]);
}

#[test]
fn urns() {
    hold(&pool(900, 2, hand(5), lucky), [3124658922, 4265569055]);
}

#[test]
fn urns_of_urgent_cards_that_do_not_fill_the_hand() {
    let urgent = |at: usize, card: &mut Value| {
        if at.is_multiple_of(2) {
            let when = format!("q1 == {} and q2 >= {}", at / 2 % 7, at % 9);
            (card["urgent"], card["when"]) = (json!(true), json!(when));
        }
        lucky(at + 1, card);
    };
    hold(&pool(1200, 1, hand(90), urgent), [3722231696, 2325321772]);
}

#[test]
fn an_urn_that_gives_up_every_urgent_card_that_is_open() {
    let urgent = |at: usize, card: &mut Value| {
        if at.is_multiple_of(10) {
            let value = at / 10 * 2;
            (card["urgent"], card["when"]) = (json!(true), json!(format!("q1 == {value}")));
            (card["weight"], card["sticky"]) =
                (json!(if value < 9 { 900 } else { 1 }), json!(true));
        }
    };
    hold(&pool(900, 1, hand(5), urgent), [63053983, 3828447988]);
}

#[test]
fn weights_whose_sum_would_overflow() {
    let heavy = |at: usize, card: &mut Value| {
        card["weight"] = json!(1e308);
        lucky(at, card);
    };
    hold(&pool(100, 1, hand(3), heavy), [947145647, 2175417710]);
}

#[test]
fn weights_that_vary() {
    let weighed = |at: usize, card: &mut Value| {
        let weights = ["2 + q1", "1 + q2 * q3", "max(1, q4 - 2) / 3", "q5 - 2", "3"];
        card["weight"] = json!(weights[at % 5]);
    };
    hold(&pool(900, 2, hand(5), weighed), [321874352, 2802476480]);
}

#[test]
fn weights_that_vary_too_much_for_an_urn() {
    let weighed = |at: usize, card: &mut Value| {
        card["weight"] = json!(["2 + 56 * q1", "2 + 57 * q1", "q2", "0", "1e300"][at % 5]);
        card["priority"] = json!(at % 5 / 4 * (at % 3));
    };
    hold(&pool(900, 1, hand(5), weighed), [2436456226, 4233822178]);
}

#[test]
fn freshness() {
    let pile = json!({"hand": 5, "salience": "freshness"});
    hold(&pool(400, 1, pile, plain), [2205220403, 3989935176]);
}

#[test]
fn freshness_among_cards_that_roll() {
    let pile = json!({"hand": 40, "salience": ["priority", "freshness"]});
    hold(&pool(400, 2, pile, lucky), [2174591388, 2878318369]);
}

#[test]
fn many_ranks_of_many_sizes() {
    let ranked = |at: usize, card: &mut Value| {
        let large = [(0..100, 50), (100..400, 20)].into_iter().find(|it| it.0.contains(&at));
        card["priority"] = json!(large.map_or(at / 20, |it| it.1));
    };
    hold(&pool(800, 1, hand(70), ranked), [3049640801, 3012048235]);
}

#[test]
fn shelves_for_a_few_values_of_a_number() {
    let keyed = |at: usize, card: &mut Value| {
        let when = ["q3 == 1", "not q3 != 4", "q3 == 7 and q3 == 4", "q3 == 8", "q2 < 9"];
        card["when"] = json!(when[at % 5]);
    };
    hold(&pool(600, 2, hand(5), keyed), [2167932716, 3698293606]);
}

#[test]
fn a_starved_pile() {
    hold(&pool(13_000, 1, hand(8), starved(3)), [1832440271, 795479564]);
}

#[test]
fn a_pile_so_starved_that_its_shut_blocks_are_followed() {
    hold(&pool(13_000, 1, hand(8), starved(4)), [1478934181, 2057778672]);
}

#[test]
fn a_pile_whose_one_open_card_is_the_first_of_its_block() {
    let card = |at: usize| {
        let (when, effect) = (format!("n >= {at} and n <= {at}"), "n = 64 * random(0, 189)");
        json!({"id": format!("c{at}"), "when": when, "do": effect, "sticky": true})
    };
    let deck = json!({"qualities": {"n": 0}, "cards": Vec::from_iter((0..12_160).map(card))});
    hold(
        storydeck_formats::from_json("pool.json", &deck.to_string()).unwrap().deck(),
        [1712990592, 2171600128],
    );
}

#[test]
fn a_large_pile_that_reads_forty_qualities_which_all_change() {
    let qualities = serde_json::Map::from_iter((0..40).map(|at| (format!("q{at}"), json!(0))));
    let each_turn = Vec::from_iter((0..40).map(|at| format!("q{at} = random(0, 9)")));
    let card =
        |at: usize| json!({"id": format!("c{at}"), "when": format!("q{} > {}", at % 40, at % 9)});
    let cards = Vec::from_iter((0..12_000).map(card));
    let deck = json!({"qualities": qualities, "each_turn": each_turn, "cards": cards}).to_string();
    hold(
        storydeck_formats::from_json("pool.json", &deck).unwrap().deck(),
        [4073879441, 2280274059],
    );
}

#[test]
fn menus_whose_last_rank_does_not_fit() {
    hold(&menus(300, 40, "room0"), [2360833621, 4254196676]);
}

#[test]
fn menus_that_share_their_scenes() {
    hold(&menus(90, 12, "room0"), [3900213359, 3882268694]);
}

#[test]
fn short_menus_with_scenes_of_their_own() {
    hold(&menus(120, 3, "room1"), [578798091, 3559818879]);
}

#[test]
fn long_menus_with_scenes_of_their_own() {
    hold(&menus(600, 2, "room1"), [235559582, 2048385486]);
}

#[test]
fn a_hand_that_a_passage_picks_is_tallied() {
    let story = ":: Start\n<<includeall `QBN.cards(1)` 'linkto'>>
:: Duke [sticky-card important]\n[[Start]]\n:: Page [sticky-card]\n:: Ghost [card req-night]";
    let deck = storydeck_formats::Load::text("story.twee", story).run().unwrap().into_deck();
    let results = Simulation::new(Setup::new(&deck)).runs(1).turns(1).run().unwrap();
    let tallies = ["Duke", "Page", "Ghost"].map(|name| {
        let card = &results.cards[deck.card(name).unwrap().id().index()];
        (card.eligible.times, card.dealt.times)
    });
    assert_eq!(tallies, [(1, 1), (1, 0), (0, 0)]);
}

/// These decks are made with `rand`'s samplers, so a new major version of it may make others.
#[test]
fn random_decks() {
    let decks = makers(44).map(|(_, mut maker)| maker.deck());
    let hash = |[dealt, built]: [u32; 2], deck: Deck| {
        [stir(dealt, hands(&deck, 30) as usize), stir(built, index(&deck) as usize)]
    };
    assert_eq!(decks.fold([0; 2], hash), [3027180327, 3473507107]);
}
