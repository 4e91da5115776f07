//! Saves and routes.

use super::{FERRY, last};
use crate::*;

#[test]
fn a_save_goes_on_where_it_was_made() {
    let desk = deck(FERRY);
    desk.play("", "work;inn;save").exits(0);
    let out = desk.play("--load deck.save.json", "").exits(0).out;
    assert_says(&out, "The inn has 2 candles. - Take a room");
    let [straight, loaded] = ["work;inn;leave", "work;work;load;leave"].map(|it| desk.play("", it));
    assert_eq!(last(&loaded.exits(0).out), last(&straight.exits(0).out));
}

#[test]
fn a_save_from_before_an_edit_says_what_it_dropped_and_a_damaged_one_is_refused() {
    let desk = deck(FERRY);
    desk.play("", "work;save 'my game.json'").exits(0);
    let desk = desk.with("deck.yaml", &FERRY.replace("id: work", "id: toil"));
    assert_says(&desk.play("", "load my game.json").exits(0).out, "`work`");
    let cut = desk.read("my game.json")[..50].to_string();
    let err = desk.with("cut.json", &cut).play("--load cut.json", "").exits(2).err;
    assert_says(&err, "`cut.json` cannot be loaded");
}

#[test]
fn no_other_file_is_written_over() {
    let desk = deck(FERRY);
    desk.play("", "save;save").exits(0);
    for (flags, line) in [("", "save deck.yaml"), ("--record deck.save.json", ""), ("", "record .")]
    {
        assert_says(&desk.play(flags, line).exits(2).err, "so it was left alone");
    }
    assert_eq!(desk.read("deck.yaml"), FERRY);
    desk.play("--load deck.save.json", "").exits(0);
}

#[test]
fn a_record_holds_what_was_not_undone_and_replays() {
    let desk = deck(FERRY);
    desk.play("--set coin=1 --record run.json", "inn;undo;work;set coin 4;ferry").exits(0);
    let out = desk.run("replay deck.yaml --route run.json").exits(0).out;
    assert_says(&out, "plays work changes coin 1 → 3");
    assert_says(&out, "set by hand coin 3 → 4");
    assert_says(&out, "reached the ending `across`");
    assert!(!out.contains("choices"), "{out}");

    let edited = desk.with("deck.yaml", &FERRY.replace("coin >= 4", "coin >= 6"));
    let out = edited.run("replay deck.yaml --route run.json").exits(1).out;
    assert_says(&out, "no longer fits at turn 2: `ferry` is locked: it needs `coin >= 6`");
}

#[test]
fn a_script_that_fails_still_leaves_its_record() {
    let desk = deck(FERRY);
    desk.play("--record run.json", "work;ferry").exits(2);
    let out = desk.run("replay deck.yaml --route run.json").exits(0).out;
    assert_says(&out, "The route fits. It stops here, after 1 turn.");
}

#[test]
fn a_record_that_begins_at_a_save_needs_no_other_file() {
    let desk = deck(FERRY);
    desk.play("", "work;work;save;inn;load;ferry;record").exits(0);
    fs::remove_file(desk.path("deck.save.json")).unwrap();
    let told = desk.run("replay deck.yaml --route deck.route.json --json").json();
    assert_eq!(told["stop"]["ending"], "across");
    assert_eq!(told["turns"][0]["turn"], 3);
}
