//! Exchanges and locations.

use storydeck_engine::Error;
use storydeck_engine::stage::{Location, Signal};

use super::{NOTHING, Tested, staged};

const TALK: &str = "
  - id: first
    type: exchange
    lines:
      - {speaker: mara, text: 'Well?', pause: 1, note: wary, cues: [{cue: shrug}, {cue: sigh}]}
      - {text: She waits., cues: [{cue: tap}]}
      - {speaker: mara, pause: 2}
      - {speaker: mara, text: 'So?', pause: 0.5}
    replies: [{id: aye, label: Aye., next: rest}, {id: nay, label: Nay., next: rest}]";
const MARA: &str = "entities: {mara: {type: character}}";

/// Rules 60, 61, 62, 65.
#[test]
fn each_pause_follows_its_line_and_the_replies_follow_the_last() {
    let mut stage = staged(MARA, TALK);
    assert_eq!(stage.heard(), ["arrival first", "mara: Well?"]);
    assert_eq!(stage.after(0.75), NOTHING);
    assert_eq!(stage.after(0.25), ["narrator: She waits.", "mara: "]);
    assert_eq!(stage.after(2.0), ["mara: So?"]);
    assert_eq!(stage.choose("aye"), Err(Error::NotOffered("aye".into())));
    assert_eq!(stage.after(0.5), ["choices aye nay"]);
    assert_eq!(stage.after(9.0), NOTHING);
    stage.choose("aye").unwrap();
    assert_eq!(stage.at(), "rest");
}

/// Rule 65.
#[test]
fn the_time_to_the_replies_is_the_sum_of_the_pauses_whatever_the_tick() {
    for (seconds, ticks) in [(0.1, 35), (0.7, 5), (3.5, 1), (f64::INFINITY, 1)] {
        let mut stage = staged(MARA, TALK);
        let offered = (1..99).find(|_| stage.after(seconds).contains(&"choices aye nay".into()));
        assert_eq!(offered, Some(ticks));
    }
}

/// Rule 66.
#[test]
fn a_line_carries_its_note_and_its_own_inner_rows() {
    let stage = staged(MARA, TALK);
    let Signal::Line(line) = &stage.host().signals[0] else { panic!("no line") };
    assert_eq!((line.fields.text("note"), line.pause), (Some("wary"), 1.0));
    let cues = Vec::from_iter(line.inner.iter().filter_map(|row| row.fields.text("cue")));
    assert_eq!(cues, ["shrug", "sigh"]);
}

#[test]
fn an_exchange_with_no_replies_leaves_after_its_last_pause_and_never_before_a_tick() {
    let mut stage = staged("", "  - {id: first, type: exchange, lines: [{text: A}], next: rest}");
    assert_eq!(stage.heard(), ["arrival first", "narrator: A"]);
    assert_eq!(stage.after(0.0), ["arrival rest"]);
}

#[test]
fn a_redraw_repeats_the_line_that_is_up_and_keeps_the_time() {
    let mut stage = staged(MARA, TALK);
    stage.after(0.5);
    stage.redraw().unwrap();
    assert_eq!(stage.heard(), ["again first", "mara: Well?"]);
    assert!(matches!(stage.host().signals.last(), Some(Signal::Line(line)) if line.is_redraw));
    assert_eq!(stage.after(0.5).len(), 2);
}

#[test]
fn time_that_is_negative_or_no_number_counts_as_none() {
    let mut stage = staged(MARA, TALK);
    assert_eq!([stage.after(-5.0), stage.after(f64::NAN)], [NOTHING; 2]);
    assert_eq!(stage.after(1.0).len(), 2);
}

const YARD: &str = "
  - id: first
    type: location
    picture: yard.png
    spots: [{name: Well, point: [0.2, 0.5]}, {name: Nowhere}, {point: [1, 0]}]
    zones: [{name: Nowhere}, {name: Shed, rectangle: [0.5, 0.1, 0.3, 0.4]}]
    doors: [{id: out, label: Leave, next: rest}]";

/// Rules 67, 70, 72.
#[test]
fn a_location_lays_out_what_is_placed_and_its_doors_are_choices() {
    let mut stage = staged("", YARD);
    assert_eq!(stage.heard(), ["arrival first", "location", "choices out"]);
    let Signal::Location(yard) = stage.host().signals[0].clone() else { panic!("no location") };
    assert_eq!(yard.picture.as_deref(), Some("yard.png"));
    let spots = Vec::from_iter(yard.spots.iter().map(|it| (it.name.as_deref(), it.point.x)));
    assert_eq!(spots, [(Some("Well"), 0.2), (None, 1.0)]);
    let zones = yard.zones.iter().map(|it| (it.name.as_deref(), it.rectangle.width));
    assert_eq!(Vec::from_iter(zones), [(Some("Shed"), 0.3)]);
    stage.choose(yard.doors[0].choice).unwrap();
    assert_eq!(stage.at(), "rest");
}

/// Rule 71.
#[test]
fn a_location_with_no_picture_has_only_its_doors() {
    let mut stage = staged("", &YARD.replace("    picture: yard.png\n", ""));
    let yard = Location::of(&stage.game().step().unwrap());
    assert_eq!((yard.picture, yard.spots, yard.zones), (None, vec![], vec![]));
    stage.choose("out").unwrap();
    assert_eq!(stage.at(), "rest");
}

#[test]
fn choices_that_come_up_only_on_the_advance_are_offered_once() {
    let talk =
        "  - {id: first, type: exchange, lines: [{text: A}], choices: [{id: aye, label: Aye.}]}";
    let mut stage = staged("", talk);
    stage.tick(0.0).unwrap();
    assert_eq!(stage.heard(), ["arrival first", "narrator: A", "choices aye"]);
}
