//! The views of a playthrough that a game drives, with no simulator.

use serde_json::{Value, json};
use storydeck_engine::Playthrough;
use storydeck_views as views;

fn game(yaml: &str) -> Playthrough {
    Playthrough::new(storydeck_formats::from_yaml("deck.yaml", yaml).unwrap().deck(), 0).unwrap()
}

fn shown(game: &Playthrough) -> Value {
    views::step(game, &game.step().unwrap())["show"].take()
}

#[test]
fn an_exchange_keeps_its_pauses_and_a_location_its_spots() {
    let mut game = game(
        "qualities: {coin: 1}
speakers: [{id: ana, name: Ana, side: right, portrait: {source: faces.png, cols: 4, rows: 2, frame: 5}}]
chapters: [{id: one, beats: [{kind: play, card: talk}]}]
nodes:
  - id: talk
    type: exchange
    lines: [{speaker: ana, text: Well?, pause: 0.5, cues: [{cue: shrug}]}, {pause: 2}]
    replies: [{id: pay, label: Pay, needs: coin > 2}, {id: go, label: Go, next: yard}]
  - id: yard
    type: location
    picture: yard.png
    spots: [{name: Well, point: [0.25, 0.5]}, {name: Nowhere}]
    doors: [{id: out, label: Out}]",
    );
    let talk = shown(&game);
    let ana = &talk["lines"][0]["speaker"];
    assert_eq!((&ana["side"], &ana["portrait"]["frame"]), (&json!("right"), &json!(5)));
    assert_eq!(talk["lines"][1], json!({"speaker": null, "text": "", "pause": 2.0, "note": null}));
    assert_eq!(talk["replies"][0]["locks"][0]["values"], json!([{"name": "coin", "value": 1}]));

    let go = views::choice_with_key(&game, talk["replies"][1]["key"].as_str().unwrap());
    game.choose(go.unwrap()).unwrap();
    let yard = shown(&game);
    assert_eq!(yard["spots"], json!([{"name": "Well", "x": 0.25, "y": 0.5}]));
    assert_eq!((&yard["picture"], &yard["doors"][0]["label"]), (&json!("yard.png"), &json!("Out")));
}

#[test]
fn a_hand_has_its_piles_layout_and_a_key_for_each_card() {
    let mut game =
        game("{theme: {hands: {main: column}}, cards: [{id: sing, title: Sing, tags: [art]}]}");
    assert_eq!(views::hands(&game, |_| false), json!([]));
    let card = game.deal("main").unwrap()[0].card;
    let hand = views::hands(&game, |_| false)[0].take();
    assert_eq!((&hand["layout"], &hand["cards"][0]["tags"]), (&json!("column"), &json!(["art"])));
    assert_eq!(views::card_with_key(&game, hand["cards"][0]["key"].as_str().unwrap()), Some(card));
    assert_eq!(views::theme(game.deck())["hands"], json!({"main": "column"}));
}
