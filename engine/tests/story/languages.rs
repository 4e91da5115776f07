//! Reading a story in another language.

use storydeck_engine::{Beat, Deck, Event, Playthrough, Runner, Setup, Step};
use storydeck_formats::Load;
use storydeck_formats::internal::script;

use crate::LANDFALL;

/// The deck with a French translation that `french` makes from each line.
fn translated(text: &str, french: impl Fn(&str) -> String) -> Deck {
    let load = Load::text("deck.yaml", text);
    let mut file = String::from("id,source,translation\n");
    for line in script(&load, &[]).unwrap().1.lines {
        let cells = [&line.id, &line.source, &french(&line.source)];
        file += &(cells.map(|it| format!("\"{}\"", it.replace('"', "\"\""))).join(",") + "\n");
    }
    load.language_text("fr", "fr.csv", &file).run().unwrap().into_deck()
}

/// Its French is each line in guillemets.
fn quoted(text: &str) -> Deck {
    translated(text, |source| format!("«{source}»"))
}

fn in_french(deck: &Deck) -> Playthrough {
    Setup::new(deck).language("fr").unwrap().start().unwrap()
}

fn play(game: &mut Playthrough, card: &str) -> Vec<String> {
    game.deal("main").unwrap();
    let text =
        |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
    game.play(card).unwrap().iter().filter_map(text).collect()
}

fn switch(game: &mut Playthrough, code: &str) -> Step {
    let [Event::Step(step)] = game.set_language(code).unwrap() else { panic!("no one step") };
    (**step).clone()
}

const LEDGE: &str = "
qualities: {tries: 0, coins: 0}
entities: {rope: {type: item, name: Rope}}
cards: [{id: go, next: chest}]
nodes:
  - id: chest
    type: loot_roll
    outcomes: [{id: rope, items: [{item: rope, count: 2}], next: ledge}]
  - {id: ledge, type: checkpoint, tries: tries, lines: [{text: Careful.}], next: top}
  - {id: top, type: exchange, do: coins += 1, lines: [{text: Made it.}]}
";

fn at_the_ledge() -> Playthrough {
    let mut game = Playthrough::new(&quoted(LEDGE), 0).unwrap();
    play(&mut game, "go");
    game.advance().unwrap();
    game
}

/// Rule 54.
#[test]
fn a_change_of_language_shows_the_step_again_under_its_id() {
    let mut game = Playthrough::new(&quoted(LANDFALL), 0).unwrap();
    game.advance().unwrap();
    let (before, saved) = (game.step().unwrap(), game.save().unwrap());
    let after = switch(&mut game, "fr");
    assert_eq!((after.id, after.was_said), (before.id, false));
    let Some(Beat::Say { speaker: Some(ana), text, .. }) = after.beat() else { panic!() };
    assert_eq!([ana.name, ana.role.unwrap(), text], ["«Ana»", "«Pilot»", "«We need rope.»"]);
    assert_eq!(switch(&mut game, "source"), before);
    assert_eq!(game.save().unwrap(), saved);
}

/// Rule 54.
#[test]
fn a_player_who_is_looking_back_stays_where_they_were() {
    let mut game = Playthrough::new(&quoted(LANDFALL), 0).unwrap();
    game.advance().unwrap();
    game.back();
    assert_eq!(switch(&mut game, "fr").fields.text("sub"), Some("«Landfall»"));
    assert!(game.forward());
}

/// Rule 57.
#[test]
fn a_save_holds_the_language() {
    let deck = quoted(LANDFALL);
    let (game, notices) = Playthrough::restore(&deck, &in_french(&deck).save().unwrap()).unwrap();
    assert_eq!((game.language(), notices), ("fr", vec![]));
    assert_eq!(game.step().unwrap().fields.text("text"), Some("«One»"));
}

#[test]
fn a_save_in_a_language_that_has_gone_opens_in_the_deck_s_own_and_says_so() {
    let save = in_french(&quoted(LANDFALL)).save().unwrap();
    let (game, notices) = Playthrough::restore(&crate::deck(LANDFALL), &save).unwrap();
    assert_eq!(game.language(), "source");
    assert_eq!(Vec::from_iter(notices.iter().map(|it| (it.kind, &*it.name))), [("language", "fr")]);
}

/// Rule 83.
#[test]
fn a_redrawn_step_lists_the_same_items() {
    let mut game = at_the_ledge();
    let (before, after) = (game.step().unwrap(), switch(&mut game, "fr"));
    let items = |step: &Step| {
        Vec::from_iter(step.received.iter().map(|it| format!("{} {}", it.count, it.item.name)))
    };
    assert_eq!((items(&before), items(&after)), (vec!["2 Rope".into()], vec!["2 «Rope»".into()]));
    assert_eq!(before.id, after.id);
}

/// Rule 124.
#[test]
fn a_change_of_language_is_no_arrival_at_a_checkpoint() {
    let mut game = at_the_ledge();
    game.retry().unwrap();
    game.set("coins", 5).unwrap();
    switch(&mut game, "fr");
    assert_eq!(game.get("tries").unwrap(), 2.into());
    game.retry().unwrap();
    assert_eq!([game.get("tries").unwrap(), game.get("coins").unwrap()], [3.into(), 0.into()]);
}

/// Rule 130.
#[test]
fn a_retry_keeps_the_language_even_after_a_restore() {
    let mut game = at_the_ledge();
    game.advance().unwrap();
    switch(&mut game, "fr");
    let (restored, _) = Playthrough::restore(game.deck(), &game.save().unwrap()).unwrap();
    for mut game in [game, restored] {
        game.retry().unwrap();
        assert_eq!(game.language(), "fr");
        assert_eq!(game.step().unwrap().rows[0].fields.text("text"), Some("«Careful.»"));
    }
}

#[test]
fn the_language_can_change_while_a_command_is_awaited() {
    let deck = quoted("cards: [{id: a, do: [{await: fade}], text: Dark.}]");
    let mut game = Playthrough::new(&deck, 0).unwrap();
    play(&mut game, "a");
    assert_eq!(game.set_language("FR").unwrap(), []);
    game.complete(game.command().unwrap().token).unwrap();
    assert!(game.events().contains(&Event::Text("«Dark.»".into())));
}

#[test]
fn an_unknown_language_is_refused_and_changes_nothing() {
    let mut game = in_french(&quoted(LANDFALL));
    let error = game.set_language("fr-CA").unwrap_err().to_string();
    assert_eq!(error, "there is no language called `fr-CA`; did you mean `fr`?");
    assert_eq!(game.language(), "fr");
    assert_eq!(Vec::from_iter(game.deck().languages()), ["source", "fr"]);
}

#[test]
fn every_kind_of_beat_is_translated_and_a_resource_keeps_its_code() {
    let mut game = in_french(&quoted(LANDFALL));
    assert_eq!(game.chapter().unwrap().title, "«Landfall»");
    game.skip().unwrap();
    let Some(Beat::Choice { title, confirm, options, .. }) = game.step().unwrap().beat() else {
        panic!()
    };
    assert_eq!([title.unwrap(), confirm.unwrap()], ["«Which way?»", "«Go»"]);
    assert_eq!((&*options[0].label, options[0].detail.as_deref()), ("«Cliff»", Some("«Short»")));
    assert_eq!(game.label(game.choices()[1].choice).unwrap(), "«Marsh»");
    game.choose("cliff").unwrap();
    assert_eq!(game.tracker().unwrap().hint.unwrap(), "«Try the wreck»");
    assert_eq!(game.objective_text("rope").unwrap(), "«Find rope»");
    game.report_by("rope", 3.0).unwrap();
    game.advance().unwrap();
    let Some(Beat::Reward { items, .. }) = game.step().unwrap().beat() else { panic!() };
    assert_eq!([&items[0].resource, &items[0].name], ["Rope", "«Rope»"]);
}

#[test]
fn a_runner_reads_in_any_language() {
    let runner = Runner::new(&quoted(LANDFALL)).unwrap().in_language("fr").unwrap();
    assert_eq!(runner.chapter(&Default::default()).unwrap().title, "«Landfall»");
    assert_eq!(runner.speaker("ana").name, "«Ana»");
}

#[test]
fn what_is_shown_by_its_bare_name_is_translated_too() {
    let mut game = in_french(&quoted(
        "
title: Bare
entities: {oar: {type: item}}
cards: [{id: row, text: '{oar}', choices: [{id: wait}]}]
objectives: [{id: cross, progress: turn}]
chapters:
  - id: one
    beats:
      - {kind: choice, id: way, options: [{id: left}, {id: right}]}
      - {kind: say, speaker: gull, text: Caw}
      - {kind: objective, id: rest, external: true}",
    ));
    let Some(Beat::Choice { options, .. }) = game.step().unwrap().beat() else { panic!() };
    game.choose("left").unwrap();
    game.advance().unwrap();
    let shown = [
        game.story_title().unwrap(),
        game.chapter().unwrap().title,
        options[0].label.clone(),
        game.speaker("gull").name,
        game.tracker().unwrap().text,
        game.objective_text("cross").unwrap(),
        game.title("row").unwrap(),
        play(&mut game, "row").concat(),
        game.label(game.choices()[0].choice).unwrap(),
    ];
    assert_eq!(shown.join(" "), "«Bare» «one» «left» «gull» «rest» «cross» «row» ««oar»» «wait»");
}

#[test]
fn values_and_levels_are_translated_where_shown_and_never_where_tested() {
    let mut game = in_french(&quoted(
        r#"
languages: {source: en, qualities: [mood]}
qualities:
  bank: {values: [near, far]}
  side: {is: bank}
  drink: tea
  trust: {levels: {wary: 0, warm: 3}}
  mood: {levels: {low: 0, high: 3}}
cards:
  - id: a
    do: drink = "ale"
    text: "{bank} {side} {drink} {level(trust)} {trust} {if bank == near: yes | no}""#,
    ));
    assert_eq!(play(&mut game, "a"), ["««near» «near» «ale» «wary» 0 yes»"]);
    assert_eq!(
        [game.quality_name("mood").unwrap(), game.quality_text("mood").unwrap()],
        ["«mood»", "«low»"]
    );
    assert_eq!(game.quality_name("bank").unwrap(), "bank");
    assert_eq!(game.get("bank").unwrap(), "near".into());
}

#[test]
fn no_translation_changes_a_run_and_each_language_falls_on_the_same_variant() {
    let yaml = "
qualities: {coin: 0}
cards:
  - {id: a, sticky: true, do: 'coin += random(1, 6)', text: '{one of: 1 | 2 | 3 | 4}'}
  - {id: b, sticky: true, when: chance(0.5), text: '{one of: 5 | 6 | 7}', outcomes: [{do: coin += 1}, {}]}
  - {id: c, sticky: true, text: '{one of: 8 | 9}'}
piles: {main: {hand: 1}}";
    let asides = "{if since(a) > 900 and played(b) > 2 and turn > 5000: {one of: x | y}}";
    let french = translated(yaml, |source| format!("fr{source}{asides}"));
    let english = crate::deck(yaml);
    let patience = |deck| storydeck_engine::internal::tables(deck).patience;
    assert_eq!(patience(&french), patience(&english));
    let (mut one, mut other) = (Playthrough::new(&english, 0).unwrap(), in_french(&french));
    for _ in 0..60 {
        let card = one.deal("main").unwrap()[0].card;
        let card = english.card(card).unwrap().name();
        assert_eq!(format!("fr{}", play(&mut one, card)[0]), play(&mut other, card)[0]);
        assert_eq!(one.end_turn(), other.end_turn());
    }
    other.set_language("source").unwrap();
    assert_eq!(one.save(), other.save());
}

#[test]
fn a_missing_line_is_read_as_the_deck_has_it() {
    let only_title = |source: &str| if source == "Hello" { "Salut".into() } else { String::new() };
    let mut game = in_french(&translated("cards: [{id: a, title: Hello, text: Bye}]", only_title));
    assert_eq!([game.title("a").unwrap(), play(&mut game, "a").concat()], ["Salut", "Bye"]);
}

const GOSSIP: &str = "
entities:
  mara: {type: character, name: Mara, trust: 1}
  joss: {type: character, name: Joss, trust: 2}
piles: {main: {hand: all}}
cards:
  - {id: greet, for: {who: character}, title: 'Greet {who}', text: '{who} is pleased.'}
";

#[test]
fn the_copies_of_a_for_card_share_one_translation_that_can_tell_them_apart() {
    let lines = script(&Load::text("deck.yaml", GOSSIP), &[]).unwrap().1.lines;
    let ids = lines.iter().map(|line| &*line.id).filter(|id| id.starts_with("card/"));
    assert_eq!(Vec::from_iter(ids), ["card/greet/title", "card/greet/text"]);

    let deck = translated(GOSSIP, |source| match source {
        "Greet {who}" => "Saluer {who} ({who.trust})".into(),
        "{who} is pleased." => "{who} est {if who == mara: ravie | ravi}.".into(),
        _ => String::new(),
    });
    for (card, title, text) in [
        ("greet.mara", "Saluer Mara (1)", "Mara est ravie."),
        ("greet.joss", "Saluer Joss (2)", "Joss est ravi."),
    ] {
        let mut game = in_french(&deck);
        assert_eq!([game.title(card).unwrap(), play(&mut game, card).concat()], [title, text]);
    }
}
