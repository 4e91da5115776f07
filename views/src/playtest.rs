//! A playtest, for the pages that play one: the workbench's, and an exported story.

use serde_json::Value as Json;
use storydeck_engine::internal::{Pause, Pick, tables};
use storydeck_engine::{Deck, Playthrough, QualityId, Value};
use storydeck_sim::{Beat, ChangedBy, Finish, Halt, PlayedBy, Playtest, in_reading_order};

use crate::object;

/// A run that is opened at its end may have a great deal to tell.
const MOST_NEWS: usize = 500;

/// How it stands.
pub fn standing(play: &Playtest) -> Json {
    let (game, pause) = (play.game(), play.pause());
    let step = game.step().filter(|_| matches!(pause, Pause::Step | Pause::Choice));
    let has_hands = matches!(pause, Pause::Hand | Pause::Idle | Pause::Stuck(_));
    let is_asked = pause == Pause::Choice || pause == Pause::Over && !game.choices().is_empty();
    let chapters = tables(game.deck()).story.chapters.iter().enumerate().map(|(index, it)| {
        let title = it.title.map_or(it.name.to_string(), |title| play.words(title, None));
        object! {"index": index, "id": &*it.name, "title": title}
    });
    let finish = play.finish();
    object! {
        "theme": crate::theme(game.deck()),
        "format": format(game.deck()),
        "language": game.language(),
        "turn": finish.as_ref().map_or(game.turn().saturating_add(1), |it| it.turns.max(1)),
        "chapter": game.chapter().as_ref().map(crate::chapter),
        "chapters": Json::from_iter(chapters),
        "pause": match pause {
            Pause::Step => "step",
            Pause::Choice => "choice",
            Pause::Hand => "hand",
            Pause::Idle => "idle",
            Pause::Stuck(_) | Pause::Over => "over",
        },
        "step": step.as_ref().map(|step| crate::step(game, step)),
        "card": (is_asked && step.is_none()).then(|| card(play)),
        "choices": if is_asked { crate::choices(game) } else { Json::Array(Vec::new()) },
        "hands": if has_hands { crate::hands(game, |card| play.may_discard(card)) } else { Json::Array(Vec::new()) },
        "tracker": game.tracker().as_ref().map(crate::tracker),
        "objectives": crate::objectives(game),
        "finish": finish.as_ref().map(|it| stopped(game, it)),
        "qualities": crate::qualities(game),
        "can": object! {
            "undo": play.can_undo(),
            "skip": step.and_then(|step| step.beat()).is_some_and(|beat| beat.is_skippable()),
            "retry": game.checkpoint().is_some(),
        },
    }
}

/// What an imported story came from, whose marks its text may have.
fn format(deck: &Deck) -> Option<&'static str> {
    match tables(deck) {
        deck if deck.has_passages => Some("twine"),
        deck => deck.piles.is_empty().then_some("dendry"),
    }
}

fn card(play: &Playtest) -> Json {
    let (game, deck) = (play.game(), tables(play.game().deck()));
    let card = game.current().filter(|&card| !deck.story.is_stretch(card));
    // In an imported story a title is the label of the choice that led here.
    let title = card.and_then(|it| deck.card(it).title).filter(|_| !deck.piles.is_empty());
    let own = play.asking_text().filter(|_| !deck.piles.is_empty());
    object! {
        "id": card.map_or("", |card| &*deck.card(card).name),
        "title": title.map(|title| play.words(title, card)),
        "text": own.or_else(|| play.said()),
    }
}

fn stopped(game: &Playthrough, finish: &Finish) -> Json {
    let (kind, ending, reason) = match &finish.halt {
        Halt::Ended(id) => ("ending", Some(&tables(game.deck()).endings[id.index()]), None),
        Halt::DeadEnd(reason) => ("dead_end", None, Some(reason.clone())),
        Halt::Error(error) => ("error", None, Some(error.to_string())),
        _ => ("error", None, None),
    };
    object! {
        "kind": kind,
        "ending": ending.map(|it| &*it.name),
        "bad": ending.is_some_and(|it| it.is_bad),
        "turns": finish.turns,
        "reason": reason,
    }
}

/// What has happened in it, in the order of reading.
pub fn news(play: &Playtest, beats: &[Beat]) -> Vec<Json> {
    let (game, deck) = (play.game(), tables(play.game().deck()));
    let (mut news, mut shows_title, mut labels) = (Vec::new(), false, &[][..]);
    // Far fewer beats are news than not.
    for beat in in_reading_order(&beats[beats.len().saturating_sub(4 * MOST_NEWS)..]) {
        news.push(match beat {
            Beat::Turn(turn) if *turn > 0 => object! {"kind": "turn", "turn": turn},
            Beat::Chapter(id, title) => {
                object! {"kind": "chapter", "id": id, "title": title.as_ref().unwrap_or(id)}
            }
            Beat::Played(card, by) => {
                shows_title = *by != PlayedBy::Choice && !deck.piles.is_empty();
                if *by != PlayedBy::Player {
                    continue;
                }
                object! {"kind": "picked", "label": game.title(*card).unwrap_or_default()}
            }
            Beat::Choices(offered) => {
                labels = offered;
                continue;
            }
            Beat::Chose(choice) => {
                let label = labels.iter().find(|it| it.0 == *choice).map(|it| &*it.1);
                object! {"kind": "picked", "label": label.unwrap_or(&deck.choices[choice.index()].name)}
            }
            Beat::Title(text) if shows_title => object! {"kind": "title", "text": text},
            Beat::Text(text) => object! {"kind": "text", "text": text},
            Beat::Step(step) => {
                // The choices of the step that is up were not known as it was told.
                let up = (game.step_id() == Some(step.id) && play.pause() == Pause::Choice)
                    .then(|| game.step());
                object! {"kind": "step", "step": crate::step(game, up.flatten().as_ref().unwrap_or(step))}
            }
            Beat::Discarded(card) => {
                object! {"kind": "discarded", "label": game.title(*card).unwrap_or_default()}
            }
            Beat::Check(odds, passed) => object! {"kind": "check", "odds": odds, "passed": passed},
            Beat::Command(name, args) => {
                object! {"kind": "command", "name": name, "args": crate::fields(args)}
            }
            Beat::Received(items) => object! {"kind": "received", "items": crate::items(items)},
            Beat::Retried(_) => object! {"kind": "retried"},
            Beat::Changed(by, changes) => changed(game, *by, changes),
            Beat::Met(id) => {
                object! {"kind": "met", "text": game.objective_text(*id).unwrap_or_default()}
            }
            Beat::Idle => object! {"kind": "idle"},
            _ => continue,
        });
    }
    news.split_off(news.len().saturating_sub(MOST_NEWS))
}

fn changed(game: &Playthrough, by: ChangedBy, changes: &[(QualityId, Value, Value)]) -> Json {
    let by = match by {
        ChangedBy::TurnEnd => "turn_end",
        ChangedBy::Start => "start",
        ChangedBy::Retry => "retry",
        ChangedBy::Game => "game",
        ChangedBy::Writer => "writer",
        _ => "story",
    };
    let changes = changes.iter().map(|(quality, from, to)| {
        let name = &*tables(game.deck()).qualities[quality.index()].name;
        object! {"name": name, "from": crate::value(from), "to": crate::value(to)}
    });
    object! {"kind": "changed", "by": by, "changes": Json::from_iter(changes)}
}

/// The card or the choice that has this key.
pub fn pick(game: &Playthrough, key: &str) -> Option<Pick> {
    let choice = crate::choice_with_key(game, key).map(Pick::Choice);
    choice.or_else(|| crate::card_with_key(game, key).map(Pick::Card))
}

/// Plays the card or takes the choice that has this key, or says why not.
pub fn take(play: &mut Playtest, key: &str) -> Result<(), String> {
    match pick(play.game(), key).ok_or_else(|| absent(key))? {
        Pick::Choice(choice) => play.choose(choice),
        Pick::Card(card) | Pick::Discard(card) => play.play(card),
    }
}

/// Throws back the card that has this key, or says why not.
pub fn discard(play: &mut Playtest, key: &str) -> Result<(), String> {
    play.discard(crate::card_with_key(play.game(), key).ok_or_else(|| absent(key))?)
}

fn absent(key: &str) -> String {
    format!("`{}` is not on offer", key.split_once(':').map_or(key, |it| it.1))
}
