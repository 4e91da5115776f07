//! Chapters, beats and nodes in `play`, `replay` and `draw`.

use super::last;
use crate::*;

const LANDFALL: &str = include_str!("../../../../engine/tests/story/landfall.json");

const WRECK: &str = "\
qualities: {rope: 0, tries: 0}
entities:
  knife: {type: item, name: Knife}
chapters:
  - id: one
    title: Landfall
    beats:
      - {kind: say, speaker: Ana, text: We need rope.}
      - {kind: say, speaker: Ana, text: And soon.}
      - {kind: play, card: beach}
      - {kind: objective, id: salvage, text: Find rope, target: 2, hint: Try the wreck}
      - {kind: choice, id: way, options: [{id: cliff}, {id: marsh}]}
      - {kind: reward, items: [{resource: Rope, amount: 3}]}
  - id: two
    beats: [{kind: say, text: Night falls.}]
nodes:
  - {id: beach, type: checkpoint, spawn: sand, tries: tries, on: {next: chest}}
  - {id: chest, type: loot_roll, outcomes: [{id: blade, items: [{item: knife}], next: talk}]}
  - id: talk
    type: exchange
    lines: [{speaker: Ana, text: 'Try {tries}.'}]
    replies: [{id: nod, label: Nod}]
cards:
  - id: wreck
    sticky: true
    do: progress(salvage) += 1
    beats: [{kind: say, speaker: Ana, text: Heave!}]
  - {id: feast, when: chapter == two}
";

#[track_caller]
fn assert_hides_nothing_of_its_own(text: &str) {
    for name in ["chapter:one", "chapter:two", "(story)", "picked(", "progress(", "(nothing)"] {
        assert!(!text.contains(name), "{name} in:\n{text}");
    }
}

#[test]
fn every_kind_of_beat_is_shown() {
    let desk = Desk::new().with("deck.json", LANDFALL);
    let out = Ran::of(&mut desk.fed("play deck.json --ending the_end", "cliff")).exits(0).out;
    for phrase in [
        "Chapter 1: Landfall",
        "One Landfall Ana: We need rope. Which way? 1 Cliff (cliff) Short 2 Marsh (marsh) Safe > cliff",
        "Objective Find rope (2 of 3) Try the wreck",
        "Objective met: Find rope",
        "Reward Salvage: Rope × 3",
        "[The game plays the scene storm (wind 7)]",
    ] {
        assert_says(&out, phrase);
    }
    assert_hides_nothing_of_its_own(&out);
}

#[test]
fn a_reward_is_granted_once_however_it_is_come_back_to() {
    let lines = "nod;report 2;cliff;save;look;;load;undo;undo;cliff;;show";
    let out = deck(WRECK).play("", lines).exits(0).out;
    assert_says(last(&out), "choice way cliff objective salvage 2 of 2, met rope 3");
    assert_hides_nothing_of_its_own(&out);
}

#[test]
fn skip_passes_lines_and_stops_at_a_node() {
    let out = deck(WRECK).play("", "skip").exits(0).out;
    assert!(!out.contains("And soon"), "{out}");
    assert_says(&out, "Received Knife × 1");
    assert_says(&out, "Ana: Try 1. 1 Nod (nod)");
}

#[test]
fn a_retry_goes_back_to_the_checkpoint_and_replays() {
    let desk = deck(WRECK);
    let out = desk.play("--record run.json", "nod;wreck;retry").exits(0).out;
    assert_says(last(&out), "The try fails. Back to checkpoint `beach`.");
    assert_says(last(&out), "Ana: Try 2.");
    let told = desk.run("replay deck.yaml --route run.json").exits(0).out;
    assert_says(&told, "retries from checkpoint `beach`");
    assert_says(&told, "tries 1 → 2");
}

#[test]
fn a_chapter_can_be_jumped_to() {
    let desk = deck(WRECK);
    assert_says(&desk.play("--ending the_end", "chapter two").exits(0).out, "Night falls.");
    assert_says(&desk.play("", "chapter six").exits(2).err, "the chapters are one, two");
    assert_says(&desk.play("", "set chapter two").exits(2).err, "`chapter ID` jumps to one");
}

#[test]
fn a_replay_and_its_route_speak_of_chapters() {
    let desk = deck(WRECK);
    desk.play("--record run.json", "nod;wreck;wreck;marsh").exits(0);
    assert_hides_nothing_of_its_own(&desk.read("run.json"));
    for which in ["--route run.json", "--run 0"] {
        let replay = |flags| desk.run(&format!("replay deck.yaml {which} {flags}")).exits(0).out;
        let [plain, text, json] = ["", "--text", "--text --json"].map(replay);
        assert_says(&plain, "chapter one line Ana line Ana goes to beach");
        assert_says(&plain, "objective salvage 0 → 1");
        assert_says(&text, "chapter one: Landfall Ana: We need rope.");
        assert!(json.contains(r#"{"event":"chapter","id":"one","title":"Landfall"}"#), "{json}");
        [plain, text, json].iter().for_each(|it| assert_hides_nothing_of_its_own(it));
    }
}

#[test]
fn a_route_says_in_a_writers_words_which_edit_to_a_chapter_broke_it() {
    for (from, to, phrase) in [
        ("target: 2", "target: 3", "the objective `salvage` is at 2 of 3"),
        ("id: marsh", "id: fen", "chapter `one` has no choice called `way/marsh`"),
        ("id: one", "id: first", "there is no chapter called `one`"),
        ("salvage", "search", "chapter `one` no longer waits for `salvage`"),
    ] {
        let desk = deck(WRECK);
        desk.play("--record run.json", "nod;wreck;wreck;marsh").exits(0);
        let desk = desk.with("deck.yaml", &WRECK.replace(from, to));
        let out = desk.run("replay deck.yaml --route run.json").exits(1).out;
        assert_says(&out, phrase);
        assert_hides_nothing_of_its_own(&out);
    }
}

#[test]
fn a_route_of_the_second_version_is_still_followed() {
    let desk = deck(WRECK).with("run.json", include_str!("../../routes/version-2.json"));
    let out = desk.run("replay deck.yaml --route run.json").exits(0).out;
    assert_says(&out, "set by hand rope 1 → 5");
    assert_says(&out, "retries from checkpoint `beach`");
    assert_says(&out, "reached the ending `the_end`");
}

#[test]
fn draw_names_the_chapter_and_shows_a_cards_beats() {
    let desk = deck(WRECK);
    let out = desk.draw("--text").exits(0).out;
    assert_says(&out, "Chapter one");
    assert_says(&out, "wreck Ana: Heave!");
    assert_hides_nothing_of_its_own(&out);
    let later = desk.draw("--set chapter=two --all --json").json();
    assert_eq!(later["chapter"], "two");
    assert_eq!(ids(&later["hand"]), ["wreck", "feast"]);
    assert_hides_nothing_of_its_own(&desk.draw("--why chapter_one").exits(2).err);
}

#[test]
fn the_language_can_be_chosen_and_switched_and_is_saved() {
    let french = "id,source,translation\n\
        chapter/one/title,Landfall,La côte\n\
        card/talk/nod/label,Nod,Hocher la tête\n\
        resource/Rope,Rope,Corde\n";
    let languages = "languages: {source: en, translations: {fr: fr.csv}}\n";
    let desk = deck(&format!("{languages}{WRECK}")).with("fr.csv", french);
    let out = desk.play("--language fr", "nod;report 2;cliff").exits(0).out;
    ["La côte", "1 Hocher la tête (nod)", "Corde × 3"].iter().for_each(|it| assert_says(&out, it));

    let out = desk.play("", "skip;language fr;save;nod;undo").exits(0).out;
    assert_says(&out, "1 Nod (nod) > language fr Ana: Try 1. 1 Hocher la tête (nod)");
    assert_says(last(&out), "Hocher la tête");
    assert_says(&desk.play("--load deck.save.json", "").exits(0).out, "Hocher la tête");
    assert_says(&desk.play("--load deck.save.json --language en", "").exits(0).out, "1 Nod");
}
