//! `draw` and its flags.

use crate::*;

const INN: &str = r#"
qualities: {coin: 2, wit: 1}
piles: {weather: {auto: true}, main: {hand: 1}}
cards:
  - {id: rain, pile: weather, sticky: true}
  - {id: arrive, title: The inn, priority: 2, text: "You have {coin} coins.\nIt is late."}
  - {id: room, priority: 1, when: played(arrive), needs: coin >= 5}
  - {id: riddle, check: {test: wit, broad: 1000, success: {text: Right}, failure: {text: Wrong}}}
"#;

#[test]
fn every_pile_is_dealt_and_one_that_plays_itself_is_marked() {
    let list = deck(INN).draw("").exits(0).out;
    assert_says(&list, "weather (auto: plays itself) rain");
    assert_says(&list, "main arrive The inn");
    let hand = &deck(INN).draw("--json").json()["hand"];
    assert_eq!([&item(hand, "rain")["auto"], &item(hand, "arrive")["auto"]], [true, false]);
}

#[test]
fn played_spends_a_card_and_opens_what_follows_it() {
    let hand = &deck(INN).draw("--played arrive --json").json()["hand"];
    assert!(ids(hand).contains(&"room") && !ids(hand).contains(&"arrive"));
    assert_eq!(item(hand, "room")["playable"], false);
    assert_says(&deck(INN).draw("--played arrive").out, "locked until `coin >= 5` (coin is 2)");
}

#[test]
fn all_lists_what_the_hand_has_no_room_for() {
    let has_riddle = |flags| ids(&deck(INN).draw(flags).json()["hand"]).contains(&"riddle");
    assert!(!has_riddle("--json") && has_riddle("--json --all"));
}

#[test]
fn long_odds_do_not_read_as_none() {
    assert_says(&deck(INN).draw("--all").out, "passes its check under 1% of the time");
}

#[test]
fn why_names_the_failing_test_or_what_outranks_the_card() {
    let why = &deck(INN).draw("--why room --why riddle --why arrive --json").json()["why"];
    assert_says(item(why, "room")["message"].as_str().unwrap(), "played(arrive)");
    assert_says(item(why, "riddle")["message"].as_str().unwrap(), "`arrive`");
    assert_eq!(item(why, "riddle")["can_be_dealt"], false);
    assert_eq!(item(why, "arrive")["can_be_dealt"], true);
}

#[test]
fn a_misspelt_card_gets_a_suggestion() {
    for flags in ["--why arive", "--played arive"] {
        assert_says(&deck(INN).draw(flags).exits(2).err, "did you mean `arrive`?");
    }
}

#[test]
fn text_is_shown_as_it_would_now_read() {
    let desk = deck(INN);
    assert!(!desk.draw("").out.contains("coins"));
    assert!(
        desk.draw("--text --set coin=7").out.contains("    You have 7 coins.\n    It is late.\n")
    );
    let hand = &desk.draw("--text --json").json()["hand"];
    assert_eq!(item(hand, "arrive")["text"], "You have 2 coins.\nIt is late.");
    assert!(item(hand, "rain")["text"].is_null());
}

#[test]
fn text_without_spaces_is_wrapped_and_none_is_lost() {
    let list = deck(&format!("cards: [{{id: a, text: {}}}]", "渡".repeat(200))).draw("--text").out;
    assert_eq!(list.matches('渡').count(), 200);
    assert!(list.lines().all(|line| line.matches('渡').count() <= 38));
}

#[test]
fn the_seed_decides_the_hand() {
    let hand =
        |seed| in_repository(&format!("draw {EXAMPLE} --played setting_out --seed {seed}")).out;
    assert_eq!(hand(1), hand(1));
    assert!((2..8).any(|seed| hand(seed) != hand(1)));
}

#[test]
fn a_dendry_project_offers_the_choices_of_the_current_scene() {
    let hand =
        |flags| in_repository(&format!("draw {CORNERS} --json {flags}")).json()["hand"].take();
    assert_eq!(ids(&hand("")), ["tower"]);
    assert_eq!(ids(&hand("--played tower")).len(), 2);
    assert!(ids(&hand("--played tower --all")).contains(&"ledger"));
}
