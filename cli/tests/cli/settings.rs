//! `--set`, on both commands.

use crate::*;

const SHOP: &str = "
qualities:
  coin: {start: 0, min: 0, max: 10}
  rain: {start: 0.5, max: 1}
  known: false
  place: {values: [road, shop]}
  trust: {start: 0, levels: {wary: 0, warm: 3}}
  wealth: {is: coin * 2}
cards:
  - {id: buy, when: coin >= 5 and known and place == shop and trust == warm}
";

#[test]
fn both_commands_start_from_the_values_given() {
    let desk = deck(SHOP);
    let flags =
        "--json --set coin=99 --set coin=5 --set known=yes --set place=shop --set trust=warm";
    let (sim, draw) = (desk.sim(&format!("{flags} --runs 9")), desk.draw(flags));
    assert_eq!([&sim.err, &draw.err], ["", ""]);
    assert_eq!(sim.json()["cards"][0]["played_runs"], 9);
    assert_eq!(ids(&draw.json()["hand"]), ["buy"]);
}

#[test]
fn a_value_that_cannot_be_kept_gets_a_warning_with_the_cause() {
    for (setting, warning) in [
        ("coin=99", "`coin` starts at 10, not 99: that is its `max`"),
        ("coin=-1", "`coin` starts at 0, not -1: that is its `min`"),
        ("coin=2.5", "`coin` starts at 2, not 2.5: it holds whole numbers"),
        ("coin=0.5", "`coin` starts at 0, not 0.5: it holds whole numbers"),
        ("rain=1.5", "`rain` starts at 1, not 1.5: that is its `max`"),
    ] {
        assert_says(&deck(SHOP).draw(&format!("--set {setting}")).exits(0).err, warning);
        assert_says(&deck(SHOP).sim(&format!("--set {setting} --runs 1")).exits(0).err, warning);
    }
}

#[test]
fn an_opening_scene_overwrites_a_value_in_runs_but_not_in_a_draw() {
    let desk = Desk::new()
        .with("game/info.dry", "title: Game\nauthor: Nobody\n")
        .with("game/root.scene.dry", "title: Start\non-arrival: gold = 1\n\n- @shop\n")
        .with("game/shop.scene.dry", "title: Shop\nview-if: gold > 5\ngame-over: yes\n\nSold.\n");
    let warning = desk.run("sim game --runs 1 --set gold=9").exits(0).err;
    assert_says(&warning, "`gold` was set to 9, but the opening scene changes it to 1");
    let draw = desk.run("draw game --json --set gold=9");
    assert_eq!(draw.err, "");
    assert_eq!(ids(&draw.json()["hand"]), ["shop"]);
}

#[test]
fn a_setting_that_makes_no_sense_is_refused_with_the_reason() {
    for (setting, reason) in [
        ("turn=5", "`turn` cannot be set"),
        ("coim=5", "did you mean `coin`?"),
        ("coin=lots", "it holds a number"),
        ("place=moon", "it is one of"),
        ("wealth=4", "worked out from other qualities"),
        ("coin", "write it as `quality=value`"),
    ] {
        assert_says(&deck(SHOP).draw(&format!("--set {setting}")).exits(2).err, reason);
        assert_says(&deck(SHOP).sim(&format!("--set {setting}")).exits(2).err, reason);
    }
}
