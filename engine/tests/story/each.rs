//! Cards that are written once `for` each entity that fits.

use storydeck_engine::{Playthrough, Value};

use crate::entities::shown;
use crate::nodes::{choices, play, step};
use crate::{deck, start};

const CAST: &str = "
piles: {main: {hand: all}}
entities:
  mara: {type: character, name: Mara, tags: companion, trust: -1}
  tom: {type: character, name: Tom, tags: companion, trust: 2}
  old-ned: {type: character, name: Ned, trust: -3}
  crow: {type: character}
  rope: {type: item, name: the rope}
";

fn cards(cards: &str) -> Vec<String> {
    deck(&format!("{CAST}cards: [{cards}]")).cards().map(|card| card.name().into()).collect()
}

pub(crate) fn hand(game: &mut Playthrough) -> Vec<String> {
    let deck = game.deck().clone();
    game.deal("main").unwrap().iter().map(|it| deck.card(it.card).unwrap().name().into()).collect()
}

#[test]
fn a_card_is_dealt_for_each_entity_whose_condition_holds() {
    let mut game = start(&format!(
        "{CAST}cards:
  - {{id: gossip, for: {{who: character}}, when: who.trust < 0, do: who.trust += 1, text: '{{who}} is at {{who.trust}}.'}}"
    ));
    assert_eq!(hand(&mut game), ["gossip.mara", "gossip.old-ned"]);
    game.play("gossip.old-ned").unwrap();
    assert_eq!(shown(&game), "Ned is at -2.");
    game.end_turn().unwrap();
    game.set("tom.trust", -1).unwrap();
    assert_eq!(hand(&mut game), ["gossip.mara", "gossip.tom"]);
}

#[test]
fn a_variable_ranges_over_a_type_a_tag_or_a_list() {
    assert_eq!(cards("{id: a, for: {x: item}}"), ["a.rope"]);
    assert_eq!(cards("{id: a, for: {x: companion}}, {id: b}"), ["a.mara", "a.tom", "b"]);
    assert_eq!(cards("{id: a, for: {x: [rope, tom, companion]}}"), ["a.mara", "a.tom", "a.rope"]);
}

#[test]
fn an_entity_that_lacks_a_field_or_is_ruled_out_gets_no_card() {
    assert_eq!(cards("{id: a, for: {x: character}}").len(), 4);
    assert_eq!(cards("{id: a, for: {x: character}, text: '{x.trust}'}").len(), 3);
    assert_eq!(
        cards("{id: a, for: {x: character}, when: x != tom and x.trust < 9}"),
        ["a.mara", "a.old-ned"]
    );
    assert_eq!(
        cards("{id: a, for: {x: character}, when: 'x in [crow, tom]'}"),
        ["a.tom", "a.crow"]
    );
}

#[test]
fn two_variables_never_stand_for_one_entity() {
    let pairs = cards("{id: a, for: {x: companion, y: companion, z: item}}");
    assert_eq!(pairs, ["a.mara.tom.rope", "a.tom.mara.rope"]);
}

#[test]
fn a_copy_leads_to_and_asks_about_the_copy_for_the_same_entity() {
    let mut game = start(&format!(
        "{CAST}cards:
  - {{id: meet, for: {{who: companion}}, next: talk}}
  - {{id: confide, for: {{who: companion}}, when: 'played(meet) and chose(talk, nod)'}}
  - {{id: wave, for: {{friend: companion}}, when: played(meet.friend)}}
  - {{id: envy, for: {{who: companion}}, when: played(meet.*) and not played(meet)}}
  - {{id: anyone, when: played(meet)}}
  - {{id: only, when: played(meet.mara)}}
nodes:
  - id: talk
    type: exchange
    for: {{who: companion}}
    lines: [{{speaker: who, text: '{{if who == tom: Aye | Yes}}'}}]
    replies: [{{id: nod, label: 'Nod to {{who}}'}}, {{id: kiss, label: Kiss, when: who == mara}}]"
    ));
    play(&mut game, "meet.tom");
    let said = step(&game);
    assert_eq!((&*said.key, &*said.choices[0].label), ("talk.tom", "Nod to Tom"));
    assert_eq!(said.rows[0].fields.speaker("speaker").unwrap().name, "Tom");
    assert_eq!(
        (said.rows[0].fields.text("text"), choices(&game)),
        (Some("Aye"), vec!["nod".into()])
    );
    game.choose("nod").unwrap();
    game.end_turn().unwrap();
    assert_eq!(hand(&mut game), ["meet.mara", "confide.tom", "wave.tom", "envy.mara", "anyone"]);
}

#[test]
fn a_variable_can_be_stored_in_and_compared_with_a_listed_quality() {
    let mut game = start(&format!(
        "{CAST}qualities: {{partner: {{values: [nobody, mara, tom]}}}}
cards:
  - {{id: ask, for: {{who: companion}}, when: partner == nobody, do: partner = who}}
  - {{id: dance, for: {{who: companion}}, when: who == partner}}"
    ));
    play(&mut game, "ask.tom");
    game.end_turn().unwrap();
    assert_eq!(game.get("partner").unwrap(), Value::from("tom"));
    assert_eq!(hand(&mut game), ["dance.tom"]);
}

#[test]
fn asking_for_the_card_by_its_bare_id_names_a_copy() {
    let deck = deck(&format!("{CAST}cards: [{{id: gossip, for: {{who: companion}}}}]"));
    let error = deck.card("gossip").err().unwrap().to_string();
    assert!(error.contains("gossip.mara"), "{error}");
}
