//! Saves made before entities were added, deleted or renamed.

use storydeck_engine::{Playthrough, Value};

use crate::each::hand;
use crate::nodes::{choices, play, step};
use crate::{deck, start};

const INN: &str = "
piles: {main: {hand: all}}
qualities: {partner: {values: [nobody, mara, tom]}, latest: '', coin: 0}
types:
  character: {fields: {trust: {kind: number}, wage: {default: 2, min: 0}, friend: entity}}
entities:
  mara: {type: character}
  tom: {type: character}
  rat: {type: item, health: 3, instances: 2}
cards:
  - id: meet
    for: {who: character}
    do: who.trust += 4; partner = who; latest = who; tom.friend = who; rat_2.health -= 1
    next: rest
  - {id: recall, for: {who: character}, when: 'chose(talk, nod)'}
nodes:
  - {id: rest, for: {who: character}, type: checkpoint, next: talk}
  - id: talk
    for: {who: character}
    type: exchange
    do: coin += 1; who.trust += 1
    replies: [{id: nod, label: Nod}, {id: go, label: Go}]";

/// A save that waits for a reply to Mara, opened in another deck.
fn reopened(edited: &str) -> (Playthrough, Vec<String>) {
    let mut game = start(INN);
    play(&mut game, "meet.mara");
    game.advance().unwrap();
    let (game, notices) = Playthrough::restore(&deck(edited), &game.save().unwrap()).unwrap();
    (game, notices.iter().map(ToString::to_string).collect())
}

fn values<const N: usize>(game: &Playthrough, names: [&str; N]) -> [Value; N] {
    names.map(|name| game.get(name).unwrap())
}

fn with_marta() -> String {
    INN.replace("mara", "marta").replace("marta: {", "marta: {formerly: mara, ")
}

#[test]
fn a_renamed_entity_keeps_its_fields_its_cards_and_all_that_names_it() {
    let (mut game, notices) = reopened(&with_marta());
    assert_eq!(notices, ["entity `mara` has a new name, and keeps what was saved"]);
    assert_eq!(values(&game, ["marta.trust", "coin"]), [5, 1].map(Value::from));
    assert_eq!(values(&game, ["partner", "latest", "tom.friend"]), ["marta"; 3].map(Value::from));
    assert_eq!((step(&game).key, choices(&game).len()), ("talk.marta".into(), 2));
    game.choose("nod").unwrap();
    game.end_turn().unwrap();
    assert_eq!(hand(&mut game), ["meet.tom", "recall.marta"]);
}

#[test]
fn a_checkpoint_follows_a_renamed_entity() {
    let (mut game, _) = reopened(&with_marta());
    game.retry().unwrap();
    assert_eq!(step(&game).key, "rest.marta");
    assert_eq!(values(&game, ["marta.trust", "partner"]), [4.into(), "marta".into()]);
}

#[test]
fn an_entity_its_field_and_its_card_may_all_be_renamed_at_once() {
    let edited = with_marta()
        .replace("trust", "faith")
        .replace("{kind: number}", "{kind: number, formerly: trust}")
        .replace("id: meet", "id: greet\n    formerly: meet");
    let (game, _) = reopened(&edited);
    assert_eq!(
        (game.get("marta.faith").unwrap(), game.plays("greet.marta").unwrap()),
        (5.into(), 1)
    );
}

#[test]
fn instances_are_renamed_together_and_may_grow_in_number() {
    let edited = INN.replace("rat", "mouse").replace("instances: 2", "instances: 3, formerly: rat");
    let (game, notices) = reopened(&edited);
    let healths = values(&game, ["mouse_1.health", "mouse_2.health", "mouse_3.health"]);
    assert_eq!(healths, [3, 2, 3].map(Value::from));
    assert_eq!(notices.len(), 3, "{notices:?}");
}

#[test]
fn an_added_entity_has_its_start_and_its_own_cards() {
    let edited = INN
        .replace("  mara: {", "  ned: {type: character, trust: 7}\n  mara: {")
        .replace("nobody, ", "nobody, ned, ");
    let (mut game, notices) = reopened(&edited);
    assert_eq!(notices, ["entity `ned` is new, and has its starting value"]);
    assert_eq!(values(&game, ["ned.trust", "tom.friend"]), [7.into(), "mara".into()]);
    game.choose("go").unwrap();
    game.end_turn().unwrap();
    assert_eq!(hand(&mut game), ["meet.ned", "meet.tom"]);
}

#[test]
fn a_deleted_entity_is_dropped_and_play_goes_on() {
    let (mut game, notices) =
        reopened(&INN.replace("  mara: {type: character}\n", "").replace("mara, ", ""));
    assert!(notices.contains(&"entity `mara` is no longer in the deck, and was dropped".into()));
    assert!(!notices.iter().any(|notice| notice.contains("mara.trust")), "{notices:?}");
    assert_eq!(values(&game, ["partner", "tom.friend"]), ["nobody", "none"].map(Value::from));
    assert_eq!(game.step(), None);
    game.end_turn().unwrap();
    assert_eq!(hand(&mut game), ["meet.tom"]);
}

/// Rule 57.
#[test]
fn a_field_that_was_never_changed_follows_the_deck() {
    let (game, notices) =
        reopened(&INN.replace("default: 2", "default: 9").replace("health: 3", "health: 8"));
    assert!(notices.is_empty(), "{notices:?}");
    let fields = values(&game, ["mara.wage", "rat_1.health", "rat_2.health"]);
    assert_eq!(fields, [9, 8, 2].map(Value::from));
}
