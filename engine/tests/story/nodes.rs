//! Typed nodes: their fields, rows and exits.

use crate::start;

#[test]
fn a_story_passes_through_a_node_of_every_type() {
    let mut game = start(include_str!("every_type.yaml"));
    game.deal("main").unwrap();
    game.play("start").unwrap();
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
}
