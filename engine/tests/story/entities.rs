//! Entities: their fields, their mentions and their instances.

use storydeck_engine::{Event, Playthrough, Value};

use crate::nodes::{arrive, play, step};
use crate::start;

/// The text that the last call showed.
pub(crate) fn shown(game: &Playthrough) -> String {
    let texts = game.events().iter().filter_map(|event| match event {
        Event::Text(text) => Some(&**text),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_field_is_tested_written_and_shown_as_a_quality_is() {
    let mut game = start(
        "entities:
  mara: {type: character, name: Mara, trust: {start: 0, max: 2}, likes: tea, met: false}
cards:
  - id: tea
    when: mara.likes == 'tea' and not mara.met
    do: mara.trust += 5; mara.met = true
    text: '{mara} likes {mara.likes}: {mara.trust}. Ask {mara.name}.'",
    );
    play(&mut game, "tea");
    assert_eq!(shown(&game), "Mara likes tea: 2. Ask Mara.");
    let mara = game.entity("mara").unwrap();
    assert_eq!((mara.fields.number("trust"), mara.fields.flag("met")), (Some(2.0), Some(true)));
    assert_eq!((&*mara.kind, mara.fields.text("likes")), ("character", Some("tea")));
}

#[test]
fn an_undeclared_field_may_name_an_entity() {
    let mut game = start(
        "entities:
  mara: {type: character, home: bay}
  bay: {type: place, name: Cold Bay}
  cape: {type: place, name: the Cape}
cards:
  - {id: move, when: 'mara.home in [bay]', do: mara.home = cape, text: 'At {mara.home}.'}
  - {id: sail, when: mara.home == cape, do: mara.home = 'sea', text: 'At {mara.home}.'}",
    );
    for (card, text) in [("move", "At the Cape."), ("sail", "At sea.")] {
        play(&mut game, card);
        assert_eq!(shown(&game), text);
        game.end_turn().unwrap();
    }
}

const CREW: &str = "
types:
  sailor:
    fields:
      pay: {default: 2, min: 0, levels: {poor: 0, rich: 5}}
      worth: number
      mood: {options: [calm, wild]}
      home: {kind: entity, of: place}
      motto: text
      bag: {capacity: 6, columns: 3}
      spares: items
entities:
  bay: {type: place, name: Cold Bay}
  cape: {type: place, name: the Cape}
  rope: {type: item}
  tom:
    type: sailor
    name: Tom
    worth: tom.pay * 10
    home: bay
    motto: 'Never leave {tom.home}'
    bag: [{item: rope, count: 2, cell: [2, 1]}, {item: rope, cell: [0, 0]}]
    spares: [rope]
  ned: {type: sailor, mood: wild}
cards:
  - {id: move, when: tom.home == bay and ned.home == none, do: tom.home = cape; tom.pay += 3, text: '{tom.motto}, {level(tom.pay)} {tom}.'}";

#[test]
fn a_declared_type_gives_defaults_bounds_links_and_formulas() {
    let mut game = start(CREW);
    let [tom, ned] = ["tom", "ned"].map(|id| game.entity(id).unwrap().fields);
    assert_eq!(
        [tom.number("pay"), tom.number("worth"), ned.number("worth")],
        [2.0, 20.0, 0.0].map(Some)
    );
    assert_eq!([tom.text("mood"), ned.text("mood")], [Some("calm"), Some("wild")]);
    assert_eq!((&*tom.entity("home").unwrap().name, ned.entity("home")), ("Cold Bay", None));
    play(&mut game, "move");
    assert_eq!(shown(&game), "Never leave the Cape, rich Tom.");
    assert_eq!(game.get("tom.worth").unwrap(), Value::from(50));
    assert_eq!(game.entity("tom").unwrap().fields.entity("home").unwrap().id, "cape");
}

/// Rule 82.
#[test]
fn an_entitys_item_list_with_a_capacity_is_a_grid() {
    let fields = start(CREW).entity("tom").unwrap().fields;
    let (bag, spares) = (fields.items("bag").unwrap(), fields.items("spares").unwrap());
    assert_eq!(bag.grid.map(|grid| (grid.capacity, grid.columns)), Some((6, 3)));
    let entries: Vec<_> = bag.entries.iter().map(|it| (&*it.item.id, it.count, it.cell)).collect();
    assert_eq!(entries, [("rope", 2, Some((2, 1))), ("rope", 1, Some((0, 0)))]);
    assert_eq!((spares.grid, spares.entries.len()), (None, 1));
}

/// Rule 82.
#[test]
fn a_grid_that_holds_nothing_still_has_its_shape() {
    let fields = start(CREW).entity("ned").unwrap().fields;
    let bag = fields.items("bag").unwrap();
    assert_eq!((bag.grid.map(|grid| grid.capacity), bag.entries.len()), (Some(6), 0));
    assert_eq!(fields.items("spares"), None);
}

const RATS: &str = "
entities:
  rat: {type: character, name: a rat, health: 3, instances: 2}
  mara: {type: character, trust: 0}
nodes:
  - {id: a, type: checkpoint, keep_records: [rat_2], next: b}
  - {id: b, type: exchange, do: rat_1.health -= 1; rat_2.health -= 2; mara.trust = 4}";

fn healths(game: &Playthrough) -> [Value; 3] {
    ["rat_1.health", "rat_2.health", "mara.trust"].map(|name| game.get(name).unwrap())
}

/// Rule 57.
#[test]
fn a_save_holds_changed_fields_and_each_instance_apart() {
    let mut game = arrive(RATS);
    game.advance().unwrap();
    let (restored, _) = Playthrough::restore(game.deck(), &game.save().unwrap()).unwrap();
    assert_eq!(healths(&restored), [2, 1, 4].map(Value::from));
    assert_eq!(restored.entity("rat_2").unwrap().name, "a rat");
    assert_eq!(step(&restored).key, "b");
}

/// Rule 129.
#[test]
fn a_retry_rolls_back_the_instances_that_are_not_kept() {
    let mut game = arrive(RATS);
    game.advance().unwrap();
    game.retry().unwrap();
    assert_eq!(healths(&game), [3, 1, 0].map(Value::from));
}

#[test]
fn a_command_is_handed_the_entity_that_it_names() {
    let game = arrive(
        "entities: {mara: {type: character, name: Mara}}
nodes: [{id: a, do: {await: wave, with: {at: '{mara}'}}}]",
    );
    assert_eq!(game.command().unwrap().args.entity("at").unwrap().name, "Mara");
}
