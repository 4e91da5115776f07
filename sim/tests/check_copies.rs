//! What a check says of cards that are written once `for` several entities.

use storydeck_engine::Setup;
use storydeck_sim::{Check, Level};

const CAST: &str = "
entities:
  mara: {type: character, trade: smith, trust: 0}
  tom: {type: character, trade: sailor, trust: -9}
  ned: {type: character, trade: cook, trust: 0}
endings: [{id: night, when: turn > 5}]
cards:
  - {id: wait, sticky: true}";

/// The level, the code and the lost cards and choices of each finding.
fn findings(cards: &str) -> Vec<(Level, &'static str, String)> {
    let deck = storydeck_formats::from_yaml("deck.yaml", &format!("{CAST}{cards}")).unwrap();
    let checked = Check::new(Setup::new(deck.deck())).turns(20).run().unwrap();
    let told = checked.findings.iter().map(|finding| {
        let lost: Vec<_> = finding.consequences.iter().map(|it| it.name(&checked.deck)).collect();
        (finding.level, finding.code, lost.join(" "))
    });
    told.collect()
}

const KNOTS: &str = "\n  - {id: knots, for: {who: character}, when: who.trade == 'sailor'}";

#[test]
fn a_card_that_only_some_entities_can_have_is_one_note() {
    assert_eq!(findings(KNOTS), [(Level::Note, "unreachable", "knots.mara knots.ned".into())]);
}

#[test]
fn a_card_that_no_entity_can_have_is_one_error() {
    let lost = "knots.mara knots.tom knots.ned".into();
    assert_eq!(findings(&KNOTS.replace("sailor", "salior")), [(Level::Error, "unreachable", lost)]);
}

#[test]
fn what_waits_for_a_lost_copy_is_still_an_error() {
    let found = findings(&format!("{KNOTS}\n  - {{id: after, when: played(knots.ned)}}"));
    assert_eq!(found[0], (Level::Error, "unreachable", "knots.ned after".into()));
}

#[test]
fn a_test_always_holds_only_if_it_does_for_every_entity() {
    let card = "\n  - {id: row, for: {who: character}, when: who.trust < 1, do: who.trust += 1}";
    assert_eq!(findings(card), []);
    assert_eq!(findings(&card.replace("+=", "-=")), [(Level::Warning, "always-true", "".into())]);
}
