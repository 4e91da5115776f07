//! Replays the conformance vectors. `bindings/vectors/README.md` gives their form.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};
use storydeck_bindings::{Claim, Dealt, Deck, Failure, Game, Kind, Outcome, Setup, Value};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../vectors")
}

fn files() -> Vec<PathBuf> {
    let all = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    all.filter(|path| path.extension().is_some_and(|it| it == "calls")).collect()
}

#[derive(Default)]
struct Replay {
    deck: Option<Deck>,
    setup: Option<Setup>,
    game: Option<Game>,
    saved: String,
    failure: Option<Failure>,
}

fn value(call: &str, text: &str) -> Value {
    match call.rsplit('_').next() {
        Some("number") => text.parse::<f64>().unwrap().into(),
        Some("flag") => (text == "true").into(),
        _ => text.into(),
    }
}

fn claim(word: &&str) -> Option<Claim> {
    let (name, kind) = word.split_once('=')?;
    let ready_made = (name != "own").then(|| name.into());
    Some(Claim { name: name.into(), kind: kind.into(), ready_made })
}

fn hand(deck: &Deck, hand: &[Dealt]) -> Json {
    let name = |it: &Dealt| deck.name(Kind::Card, it.card.index() as u32).unwrap();
    hand.iter().map(|it| json!([name(it), it.playable])).collect()
}

fn turns(deck: &Deck, game: &mut Game, pile: u32, count: u32) -> Outcome<Json> {
    let mut hands = Vec::new();
    for _ in 0..count {
        let dealt = game.deal(pile)?.to_vec();
        let names = dealt.iter().map(|it| deck.name(Kind::Card, it.card.index() as u32).unwrap());
        hands.push(Vec::from_iter(names).join(" "));
        if let Some(first) = dealt.iter().find(|it| it.playable) {
            game.play(first.card.index() as u32)?;
        }
        game.end_turn()?;
    }
    Ok(json!(hands))
}

impl Replay {
    fn call(&mut self, call: &str, args: &[&str]) -> Outcome<Json> {
        let path = || folder().join(args[0]);
        let deck = match call {
            "deck_load" => Deck::load(&path())?,
            "deck_from_text" => Deck::from_text(args[0], &fs::read_to_string(path()).unwrap())?,
            "deck_from_bytes" => Deck::from_bytes(&fs::read(path()).unwrap())?,
            "error" => return Ok(self.failure.as_ref().unwrap().to_json()),
            _ => return self.on_deck(call, args),
        };
        self.deck = Some(deck);
        Ok(Json::Null)
    }

    fn on_deck(&mut self, call: &str, args: &[&str]) -> Outcome<Json> {
        let deck = self.deck.as_ref().unwrap();
        let save = || if args[0] == "saved" { &self.saved } else { args[0] };
        let (setup, seed) = (self.setup.as_mut(), || args[0].parse().unwrap());
        match call {
            "deck_outline" => return Ok(deck.outline()),
            "deck_cards" => return Ok(deck.cards()),
            "deck_card" => return deck.card(deck.find(Kind::Card, args[0])?),
            "setup_new" => self.setup = Some(Setup::new(deck)),
            "setup_number" | "setup_flag" | "setup_text" => {
                setup.unwrap().set(deck.find(Kind::Quality, args[0])?, value(call, args[1]))?;
            }
            "setup_language" => setup.unwrap().set_language(args[0])?,
            "setup_start" => self.game = Some(setup.unwrap().start(seed())?),
            "game_new" => self.game = Some(Setup::new(deck).start(seed())?),
            "game_restore" => self.game = Some(Game::restore(deck, save())?),
            "game_copy" => self.game = self.game.as_ref().map(Game::copy),
            "load" => self.game.as_mut().unwrap().load(save())?,
            "save" => {
                self.saved = self.game.as_ref().unwrap().save()?;
                return Ok(serde_json::from_str(&self.saved).unwrap());
            }
            _ => return on_game(deck, self.game.as_mut().unwrap(), call, args),
        }
        Ok(Json::Null)
    }
}

fn on_game(deck: &Deck, game: &mut Game, call: &str, args: &[&str]) -> Outcome<Json> {
    let [card, pile, quality] = [Kind::Card, Kind::Pile, Kind::Quality]
        .map(|kind| move || -> Outcome<u32> { deck.find(kind, args[0]) });
    let number = |at: usize| args[at].parse::<f64>().unwrap();
    let played = |card: Option<u32>| json!(card.map(|it| deck.name(Kind::Card, it).unwrap()));
    Ok(match call {
        "notices" => game.notices(),
        "is_playing" => game.is_playing().into(),
        "status" => game.status(),
        "turn" => game.turn().into(),
        "current" => game.current(),
        "events" => game.events(),
        "get" | "get_number" => storydeck_views::value(&game.get(quality()?)?),
        "set_number" | "set_flag" | "set_text" => {
            game.set(quality()?, value(call, args[1]))?.into()
        }
        "level" => game.level(quality()?)?,
        "qualities" => game.qualities(),
        "plays" => game.plays(card()?)?.into(),
        "objectives" => game.objectives(),
        "peek" => game.peek(pile()?)?,
        "deal" => hand(deck, game.deal(pile()?)?),
        "hand" => hand(deck, game.hand(pile()?)?),
        "hands" => game.hands(),
        "play" => game.play(card()?)?.into(),
        "can_discard" => game.can_discard(card()?)?.into(),
        "discard" => game.discard(card()?)?.into(),
        "auto_play" => played(game.auto_play()?),
        "play_top" => played(game.play_top(pile()?)?),
        "has_choices" => game.has_choices().into(),
        "choices" => game.choices(),
        "choose" => game.choose(game.find_choice(args[0])?)?.into(),
        "end_turn" => game.end_turn()?.into(),
        "preview" => game.preview(card()?)?,
        "explain" => game.explain(card()?)?,
        "explain_choice" => game.explain_choice(game.find_choice(args[0])?)?,
        "turns" => turns(deck, game, pile()?, number(1) as u32)?,
        "step" => game.step(),
        "advance" => game.advance()?.into(),
        "skip" => game.skip()?.into(),
        "back" => game.back()?.into(),
        "forward" => game.forward()?.into(),
        "unclaimed" => game.unclaimed(),
        "chapter" => game.chapter(),
        "tracker" => game.tracker(),
        "report" => game.report(args[0], number(1))?.into(),
        "report_total" => game.report_total(args[0], number(1))?.into(),
        "story_state" => game.story_state(),
        "set_story_state" => game.set_story_state(args[0])?.into(),
        "command" => game.command(),
        "is_stale" => game.is_stale(number(0) as u32).into(),
        "complete" => game.complete(number(0) as u32)?.into(),
        "checkpoint" => game.checkpoint(),
        "retry" => game.retry()?.into(),
        "entity" => game.entity(args[0])?,
        "speaker" => game.speaker(args[0]),
        "language" => game.language().into(),
        "set_language" => game.set_language(args[0])?.into(),
        "story_title" => game.story_title(),
        "stage_open" => game.open_stage()?.into(),
        "stage_install" => game.install(args.iter().map(claim).collect())?.into(),
        "stage_hook" => game.hook(args[0])?.into(),
        "stage_start" => game.start()?.into(),
        "stage_poll" => std::iter::from_fn(|| game.poll()).collect(),
        "stage_tick" => game.tick(number(0))?.into(),
        "stage_redraw" => game.redraw()?.into(),
        "stage_dismiss" => game.dismiss()?.into(),
        "stage_request_retry" => game.request_retry(number(0) as u32)?.into(),
        "stage_stop" => game.stop()?.into(),
        "stage_restart" => game.restart(&Setup::new(deck).start(number(0) as u64)?)?.into(),
        "stage_is_current" => game.is_current(number(0) as u32)?.into(),
        "stage_press" => game.press(args[0])?.into(),
        "stage_release" => game.release(args[0])?.into(),
        "stage_push" => game.push(args[0], number(1))?.into(),
        "stage_set_glyph" => game.set_glyph(args[0], args[1])?.into(),
        "stage_wait_at_ends" => game.wait_at_ends(args[0] == "true")?.into(),
        _ => panic!("no call is named {call}"),
    })
}

#[test]
fn every_call_gives_what_the_vectors_expect() {
    for path in files() {
        let (mut replay, mut filled) = (Replay::default(), String::new());
        let text = fs::read_to_string(&path).unwrap();
        for (at, line) in text.lines().enumerate() {
            let Some((given, expected)) = line.rsplit_once('\t') else {
                assert!(line.is_empty() || line.starts_with('#'), "{line}");
                filled += &format!("{line}\n");
                continue;
            };
            let words = Vec::from_iter(given.split('\t'));
            let found = replay.call(words[0], &words[1..]).unwrap_or_else(
                |failure| json!({"error": replay.failure.insert(failure).code.name()}),
            );
            if expected != "?" || std::env::var_os("STORYDECK_FILL_VECTORS").is_none() {
                assert_eq!(found.to_string(), expected, "{}:{}: {given}", path.display(), at + 1);
            }
            filled += &format!("{given}\t{found}\n");
        }
        if !filled.lines().eq(text.lines()) {
            fs::write(path, filled).unwrap();
        }
    }
}

#[test]
fn the_vectors_make_every_call_of_the_header() {
    let text: String = files().iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let made = BTreeSet::from_iter(text.lines().filter_map(|line| line.split('\t').next()));
    let header = fs::read_to_string(folder().join("../c/include/storydeck.h")).unwrap();
    let code = header.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    let calls = code.filter_map(|line| Some(line.split_once("sd_")?.1.split_once('(')?.0));
    // A replay cannot do without these.
    let is_plumbing = |call: &str| {
        ["value_", "error_", "find", "name", "version"].iter().any(|it| call.starts_with(it))
            || call.ends_with("_free")
    };
    let calls = Vec::from_iter(calls.filter(|call| !is_plumbing(call)));
    assert!(calls.len() > 80, "{calls:?}");
    assert_eq!(Vec::from_iter(calls.into_iter().filter(|it| !made.contains(it))), [""; 0]);
}

#[test]
fn a_ring_of_handlers_that_never_wait_lets_the_game_go_on() {
    let yaml = "types: {bell: {}}
chapters: [{id: one, beats: [{kind: play, card: ding}]}]
nodes: [{id: ding, type: bell, next: ding}]";
    let mut game = Setup::new(&Deck::from_text("ring.yaml", yaml).unwrap()).start(0).unwrap();
    game.open_stage().unwrap();
    game.install(vec![claim(&"own=bell")]).unwrap();
    game.start().unwrap();
    let mut rung = 0;
    while let Some(message) = game.poll() {
        rung += u32::from(message["kind"] == "handle" && game.advance().unwrap());
    }
    assert!((1_000..=10_000).contains(&rung), "{rung}");
    assert!(game.poll().is_some());
}
