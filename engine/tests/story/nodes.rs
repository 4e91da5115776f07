//! Typed nodes: their fields, rows and exits.

use storydeck_engine::{Event, FieldValue, Playthrough, Row, Status, Step, Value};

use crate::{deck, start};

/// A game that has just come to the node `a`.
pub(crate) fn arrive(yaml: &str) -> Playthrough {
    arrive_with(yaml, 0)
}

pub(crate) fn arrive_with(yaml: &str, seed: u64) -> Playthrough {
    let deck = deck(&format!("{yaml}\ncards: [{{id: start, sticky: true, next: a}}]"));
    let mut game = Playthrough::new(&deck, seed).unwrap();
    play(&mut game, "start");
    game
}

pub(crate) fn play(game: &mut Playthrough, card: &str) {
    game.deal("main").unwrap();
    game.play(card).unwrap();
}

pub(crate) fn step(game: &Playthrough) -> Step {
    game.step().expect("no step is up")
}

pub(crate) fn choices(game: &Playthrough) -> Vec<String> {
    step(game).choices.into_iter().map(|choice| choice.id).collect()
}

pub(crate) fn texts<'a>(rows: impl Iterator<Item = &'a Row>, code: &str) -> Vec<&'a str> {
    rows.map(|row| row.fields.text(code).unwrap_or_default()).collect()
}

#[test]
fn a_story_passes_through_a_node_of_every_type() {
    let mut game = start(include_str!("every_type.yaml"));
    play(&mut game, "start");
    let mut types = Vec::new();
    while let Some(step) = game.step() {
        types.push(step.kind.id.clone());
        match step.choices.first() {
            Some(first) => _ = game.choose(first.choice).unwrap(),
            None => assert!(game.advance().unwrap()),
        }
    }
    let all = ["sign", "exchange", "location", "loot_roll", "sequence", "teach", "checkpoint"];
    assert_eq!(types, all);
    assert!(matches!(game.status(), Status::Ended(_)));
}

/// Rule 35.
#[test]
fn a_type_keeps_its_id_when_its_name_changes() {
    for name in ["Road sign", "Signpost"] {
        let game =
            arrive(&format!("types: {{sign: {{name: {name}}}}}\nnodes: [{{id: a, type: sign}}]"));
        let kind = step(&game).kind;
        assert_eq!((&*kind.id, &*kind.name), ("sign", name));
    }
}

/// Rule 46.
#[test]
fn an_absent_or_blank_field_reads_as_nothing_unless_it_has_a_default() {
    let game = arrive(
        "nodes: [{id: a, type: sign, fields: {text: '', arm: ~, miles: 3, mood: ''}}]
types:
  sign:
    fields:
      text: text
      arm: code
      miles: number
      height: number
      paint: {options: [white, red], default: white}
      mood: {kind: code, default: calm}",
    );
    let fields = step(&game).fields;
    for code in ["text", "arm", "height", "mood", "undeclared"] {
        assert_eq!(fields.get(code), None, "{code}");
    }
    assert_eq!((fields.number("miles"), fields.text("paint")), (Some(3.0), Some("white")));
    assert_eq!(fields.text("miles"), None);
}

const MENU: &str = "
types:
  menu: {fields: {title: text, courses: {rows: {name: text, dishes: {rows: {dish: text}}}}}}
nodes:
  - id: a
    type: menu
    title: Supper
    courses:
      - {name: First, dishes: [{dish: Soup}, {dish: Eel}]}
      - {id: rest, name: Pause}
      - {id: sweet, name: Last, dishes: [{dish: Pears}]}
  - {id: b, type: menu, courses: [{id: only, name: Bread}]}";

/// Rule 47.
#[test]
fn codes_belong_to_the_type_and_keys_to_the_node() {
    let step = step(&arrive(MENU));
    let rows = step.rows.iter().flat_map(|row| row.fields.iter());
    let all: Vec<_> = step.fields.iter().chain(rows).map(|it| (&*it.code, &*it.key)).collect();
    let wanted = [
        ("title", "title"),
        ("name", "courses/1/name"),
        ("dish", "courses/1/dishes/1.1/dish"),
        ("dish", "courses/1/dishes/1.2/dish"),
        ("name", "courses/rest/name"),
        ("name", "courses/sweet/name"),
        ("dish", "courses/sweet/dishes/sweet.1/dish"),
    ];
    assert_eq!(all, wanted);
}

/// Rule 48.
#[test]
fn every_kind_of_field_resolves() {
    let game = arrive(
        "qualities: {coin: 4, wet: true}
entities: {mara: {type: character, name: Mara}, tom: {type: character}, rope: {type: item}}
types:
  all:
    fields:
      {plain: text, rich: text, sum: number, rains: flag, mood: {options: [calm, wild]}, cue: code,
       who: entity, crew: {kind: entities, of: character}, voice: speaker, purse: variable,
       both: variables, map: media, here: point, there: rectangle, bag: items, extra: data}
nodes:
  - id: a
    type: all
    fields:
      {plain: Hello, rich: 'Ask {mara}.', sum: coin * 2, rains: wet and coin > 1, mood: Wild,
       cue: '007', who: mara, crew: [tom, mara], voice: mara, purse: coin, both: [coin, wet],
       map: bay.png, here: [0.25, 1], there: [0, 0.5, 1, 0.5], bag: [rope, {item: rope, count: 2}],
       extra: {wind: [7]}}",
    );
    let Step { fields: it, cast, .. } = step(&game);
    assert_eq!(it.text("plain"), Some("Hello"));
    let rich = it.rich_text("rich").unwrap();
    assert_eq!(
        (&rich.text[rich.mentions[0].bytes.clone()], &*rich.mentions[0].id),
        ("Mara", "mara")
    );
    assert_eq!((it.number("sum"), it.flag("rains")), (Some(8.0), Some(true)));
    assert_eq!((it.text("mood"), it.text("cue")), (Some("wild"), Some("007")));
    assert_eq!(it.entity("who").unwrap().name, "Mara");
    let crew: Vec<_> = it.entities("crew").unwrap().iter().map(|it| &*it.id).collect();
    assert_eq!(crew, ["tom", "mara"]);
    assert_eq!(it.speaker("voice").unwrap().name, "Mara");
    assert_eq!(it.variable("purse").unwrap().value, Value::from(4));
    assert_eq!(it.variables("both").unwrap()[1].name, "wet");
    assert_eq!(it.get("map"), Some(&FieldValue::Media("bay.png".into())));
    assert_eq!(it.point("here").map(|it| (it.x, it.y)), Some((0.25, 1.0)));
    assert_eq!(it.rectangle("there").map(|it| (it.y, it.width)), Some((0.5, 1.0)));
    let counts: Vec<_> = it.items("bag").unwrap().entries.iter().map(|it| it.count).collect();
    assert_eq!(counts, [1, 2]);
    assert_eq!(it.data("extra").unwrap()["wind"][0], 7);
    assert_eq!(cast.iter().map(|it| &*it.id).collect::<Vec<_>>(), ["mara", "tom"]);
}

/// Rules 49, 50, 51.
#[test]
fn rows_come_as_written_and_inner_rows_name_their_outer_row() {
    let step = step(&arrive(MENU));
    assert_eq!(texts(step.rows("courses"), "name"), ["First", "Pause", "Last"]);
    assert_eq!(texts(step.rows_in("1", "dishes"), "dish"), ["Soup", "Eel"]);
    assert_eq!(step.rows_in("rest", "dishes").count(), 0);
    assert_eq!(texts(step.rows("dishes"), "dish"), ["Soup", "Eel", "Pears"]);
    let parents: Vec<_> = step.rows("dishes").map(|row| row.parent.as_deref().unwrap()).collect();
    assert_eq!(parents, ["1", "1", "sweet"]);
    assert_eq!(step.choices, []);
}

fn gate(order: &str, coin: u32) -> Playthrough {
    arrive(&format!(
        "qualities: {{coin: {coin}}}
types: {{gate: {{exits: {order}}}, end: }}
nodes:
  - id: a
    type: gate
    exits:
      - {{id: rich, when: coin > 5, next: rich}}
      - {{id: some, when: coin > 0, next: some}}
  - {{id: rich, type: end}}
  - {{id: some, type: end}}"
    ))
}

/// Rule 52.
#[test]
fn the_earliest_exit_that_passes_is_taken_in_the_order_of_the_type() {
    for (order, coin, taken) in [
        ("[]", 9, "rich"),
        ("[]", 1, "some"),
        ("[rich, some]", 9, "rich"),
        ("[some, rich]", 9, "some"),
    ] {
        let mut game = gate(order, coin);
        assert!(game.advance().unwrap());
        assert_eq!(step(&game).key, taken, "{order} with {coin}");
    }
}

/// Rule 52.
#[test]
fn exits_are_tested_on_advance_and_with_none_open_it_is_a_dead_end() {
    let mut game = gate("[]", 9);
    game.set("coin", 0).unwrap();
    game.advance().unwrap();
    assert_eq!(game.status(), &Status::DeadEnd);
}

const DOOR: &str = "
qualities: {key: false, coin: 0}
types: {room: }
nodes:
  - id: a
    type: room
    exits:
      - {id: swept, when: coin > 9, next: b}
      - {id: open, label: Open it, when: key, do: [coin += 1, 'key = false'], next: b}
      - {id: bribe, label: Pay, needs: coin > 0, next: b}
      - {id: leave, next: b}
  - {id: b, type: room, next: a}";

/// Rule 53.
#[test]
fn labelled_exits_are_the_choices_and_advance_is_ignored_meanwhile() {
    let mut game = arrive(&DOOR.replace("key: false", "key: true"));
    let offered: Vec<_> = step(&game).choices.into_iter().map(|it| (it.label, it.open)).collect();
    assert_eq!(offered, [("Open it".into(), true), ("Pay".into(), false)]);
    assert!(!game.advance().unwrap());
    assert_eq!(step(&game).key, "a");
    game.choose("open").unwrap();
    assert_eq!(step(&game).key, "b");
}

/// Rules 52, 53.
#[test]
fn the_first_open_exit_decides_whether_a_node_asks() {
    for yaml in [DOOR.to_string(), DOOR.replace("key: false, coin: 0", "key: true, coin: 10")] {
        let mut game = arrive(&yaml);
        assert_eq!(step(&game).choices, []);
        assert!(game.advance().unwrap());
        assert_eq!(step(&game).key, "b");
    }
    let mut game = arrive(DOOR);
    game.set("key", true).unwrap();
    game.advance().unwrap();
    assert_eq!(
        (step(&game).key, choices(&game)),
        ("a".into(), vec!["open".into(), "bribe".into()])
    );
}

#[test]
fn a_cards_own_choices_are_those_of_its_step() {
    let game = arrive("nodes: [{id: a, type: exchange, choices: [{id: nod}, {id: go}]}]");
    assert_eq!(choices(&game), ["nod", "go"]);
}

/// Rule 54.
#[test]
fn each_arrival_has_its_own_id_and_showing_it_again_is_no_arrival() {
    let mut game = arrive(DOOR);
    let first = step(&game).id;
    assert_eq!(step(&game).id, first);
    game.advance().unwrap();
    let second = step(&game).id;
    assert!(game.back());
    assert_eq!(step(&game).id, first);
    assert!(game.forward());
    assert_eq!(step(&game).id, second);
    let language = game.language().to_owned();
    game.set_language(&language).unwrap();
    assert_eq!(step(&game).id, second);
    game.advance().unwrap();
    assert_eq!(step(&game).key, "a");
    assert!(first < second && second < step(&game).id);
    assert_eq!(game.plays("a").unwrap(), 2);
}

/// Rule 55.
#[test]
fn the_scripts_of_an_exit_are_listed_on_the_next_step() {
    let mut game = arrive(&DOOR.replace("key: false", "key: true"));
    assert!(step(&game).scripts.is_empty());
    game.choose("open").unwrap();
    assert_eq!(step(&game).scripts, ["coin += 1", "key = false"]);
    game.advance().unwrap();
    assert!(step(&game).scripts.is_empty());
}

/// Rule 56.
#[test]
fn a_type_whose_fields_are_silent_is_still_presented() {
    let spoken = |policy: &str| {
        let game = arrive(&format!(
            "types: {{bark: {{silent: {policy}, fields: {{call: text, aside: text, key: {{kind: text, hidden: true}}}}}}}}
nodes: [{{id: a, type: bark, call: Ho, aside: Hm, key: K}}]"
        ));
        assert!(game.events().iter().any(|event| matches!(event, Event::Step(_))));
        let step = step(&game);
        assert_eq!((step.fields.text("aside"), step.fields.text("key")), (Some("Hm"), Some("K")));
        step.spoken().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(["false", "[aside]", "true"].map(spoken), ["Ho Hm", "Ho", ""]);
}

#[test]
fn a_node_may_be_dealt_and_keeps_its_place_among_the_cards() {
    let deck = deck(
        "cards: [{id: one}, {id: two, type: exchange}, {id: three}]
nodes: [{id: four, type: exchange, pile: main, plays: 2}, {id: five}]",
    );
    let cards: Vec<_> = deck.cards().map(|card| (card.name(), card.pile().is_some())).collect();
    let wanted = [("one", true), ("two", true), ("three", true), ("four", true), ("five", false)];
    assert_eq!(cards, wanted);
}
