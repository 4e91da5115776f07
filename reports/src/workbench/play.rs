//! A playtest, for the page that plays it.

use serde_json::{Value as Json, json};
use storydeck_engine::internal::{Pause, tables};
use storydeck_engine::{Deck, Error, Playthrough, QualityId, Value};
use storydeck_sim::{Beat, ChangedBy, Finish, Halt, Move, PlayedBy, Playtest};
use storydeck_views as views;

use crate::Menu;
use crate::play::in_reading_order;

/// A run that is opened at its end may have a great deal to tell.
const MOST_NEWS: usize = 500;

/// How it stands.
pub fn playtest(play: &Playtest) -> Json {
    let (game, pause) = (play.game(), play.pause());
    let step = game.step().filter(|_| matches!(pause, Pause::Step | Pause::Choice));
    let has_hands = matches!(pause, Pause::Hand | Pause::Idle | Pause::Stuck(_));
    let is_asked = pause == Pause::Choice || pause == Pause::Over && !game.choices().is_empty();
    let chapters = tables(game.deck()).story.chapters.iter().enumerate().map(|(index, it)| {
        let title = it.title.map_or(it.name.to_string(), |title| play.words(title, None));
        json!({"index": index, "id": &*it.name, "title": title})
    });
    let finish = play.finish();
    json!({
        "theme": views::theme(game.deck()),
        "format": format(game.deck()),
        "language": game.language(),
        "turn": finish.as_ref().map_or(game.turn().saturating_add(1), |it| it.turns.max(1)),
        "chapter": game.chapter().as_ref().map(views::chapter),
        "chapters": Json::from_iter(chapters),
        "pause": match pause {
            Pause::Step => "step",
            Pause::Choice => "choice",
            Pause::Hand => "hand",
            Pause::Idle => "idle",
            Pause::Stuck(_) | Pause::Over => "over",
        },
        "step": step.as_ref().map(|step| views::step(game, step)),
        "card": (is_asked && step.is_none()).then(|| card(play)),
        "choices": if is_asked { views::choices(game) } else { json!([]) },
        "hands": if has_hands { views::hands(game, |card| play.may_discard(card)) } else { json!([]) },
        "tracker": game.tracker().as_ref().map(views::tracker),
        "objectives": views::objectives(game),
        "finish": finish.as_ref().map(|it| stopped(game, it)),
        "qualities": views::qualities(game),
        "can": {
            "undo": play.can_undo(),
            "skip": step.and_then(|step| step.beat()).is_some_and(|beat| beat.is_skippable()),
            "retry": game.checkpoint().is_some(),
        },
    })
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
    json!({
        "id": card.map_or("", |card| &*deck.card(card).name),
        "title": title.map(|title| play.words(title, card)),
        "text": own.or_else(|| play.said()),
    })
}

fn stopped(game: &Playthrough, finish: &Finish) -> Json {
    let (kind, ending, reason) = match &finish.halt {
        Halt::Ended(id) => ("ending", Some(&tables(game.deck()).endings[id.index()]), None),
        Halt::DeadEnd(reason) => ("dead_end", None, Some(reason.clone())),
        Halt::Error(error) => ("error", None, Some(error.to_string())),
        _ => ("error", None, None),
    };
    json!({
        "kind": kind,
        "ending": ending.map(|it| &*it.name),
        "bad": ending.is_some_and(|it| it.is_bad),
        "turns": finish.turns,
        "reason": reason,
    })
}

/// What has happened in it, in the order of reading.
pub fn news(play: &Playtest, beats: &[Beat]) -> Vec<Json> {
    let (game, deck) = (play.game(), tables(play.game().deck()));
    let (mut news, mut shows_title, mut labels) = (Vec::new(), false, &[][..]);
    // Far fewer beats are news than not.
    for beat in in_reading_order(&beats[beats.len().saturating_sub(4 * MOST_NEWS)..]) {
        news.push(match beat {
            Beat::Turn(turn) if *turn > 0 => json!({"kind": "turn", "turn": turn}),
            Beat::Chapter(id, title) => {
                json!({"kind": "chapter", "id": id, "title": title.as_ref().unwrap_or(id)})
            }
            Beat::Played(card, by) => {
                shows_title = *by != PlayedBy::Choice && !deck.piles.is_empty();
                if *by != PlayedBy::Player {
                    continue;
                }
                json!({"kind": "picked", "label": game.title(*card).unwrap_or_default()})
            }
            Beat::Choices(offered) => {
                labels = offered;
                continue;
            }
            Beat::Chose(choice) => {
                let label = labels.iter().find(|it| it.0 == *choice).map(|it| &*it.1);
                json!({"kind": "picked", "label": label.unwrap_or(&deck.choices[choice.index()].name)})
            }
            Beat::Title(text) if shows_title => json!({"kind": "title", "text": text}),
            Beat::Text(text) => json!({"kind": "text", "text": text}),
            Beat::Step(step) => {
                // The choices of the step that is up were not known as it was told.
                let up = (game.step_id() == Some(step.id) && play.pause() == Pause::Choice)
                    .then(|| game.step());
                json!({"kind": "step", "step": views::step(game, up.flatten().as_ref().unwrap_or(step))})
            }
            Beat::Discarded(card) => {
                json!({"kind": "discarded", "label": game.title(*card).unwrap_or_default()})
            }
            Beat::Check(odds, passed) => json!({"kind": "check", "odds": odds, "passed": passed}),
            Beat::Command(name, args) => {
                json!({"kind": "command", "name": name, "args": views::fields(args)})
            }
            Beat::Received(items) => json!({"kind": "received", "items": views::items(items)}),
            Beat::Retried(_) => json!({"kind": "retried"}),
            Beat::Changed(by, changes) => changed(game, *by, changes),
            Beat::Met(id) => {
                json!({"kind": "met", "text": game.objective_text(*id).unwrap_or_default()})
            }
            Beat::Idle => json!({"kind": "idle"}),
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
        json!({"name": name, "from": views::value(from), "to": views::value(to)})
    });
    json!({"kind": "changed", "by": by, "changes": Json::from_iter(changes)})
}

/// How the route that it was opened on goes on, if it does.
pub fn lead(play: &Playtest) -> Option<String> {
    let game = play.game();
    let picks = play.lead().into_iter().filter_map(|made| match made {
        Move::Play(card) => Some(format!("play “{}”", game.title(card).ok()?)),
        Move::Choose(choice) => Some(format!("choose “{}”", game.label(choice).ok()?)),
        _ => None,
    });
    let picks = Some(picks.collect::<Vec<_>>().join(", then ")).filter(|it| !it.is_empty())?;
    Some(format!("To keep to the route, {picks}. This turn’s dice then fall as they did on it."))
}

/// Why a card, or a choice of the current card, is on offer or is not.
pub fn why(play: &Playtest, id: &str) -> Result<Json, Error> {
    let (game, menu) = (play.game(), Menu::of(play));
    let offered = menu.items().iter().find(|item| item.id == id);
    let mut own = game.deck().choices().filter(|choice| {
        choice.name() == id && choice.card().map(|card| card.id()) == game.current()
    });
    let tests = own.next().map(|it| game.explain_choice(it.id())).transpose()?.unwrap_or_default();
    let (words, reasons, locks) = match offered {
        Some(item) => {
            let words = item.lock().map_or(format!("`{id}` is on offer, and open."), |lock| {
                format!("`{id}` is on offer, but is locked until {lock}.")
            });
            (words, Vec::new(), item.locks.clone())
        }
        None if !tests.is_empty() => {
            let all = Vec::from_iter(tests.iter().map(ToString::to_string)).join(" and ");
            let reason = format!("it waits for {all}");
            (format!("The choice `{id}` waits for {all}."), vec![reason], Vec::new())
        }
        None => {
            let found = game.explain(id)?;
            let luck = match play.pause() {
                _ if !found.can_be_dealt() => "",
                Pause::Hand | Pause::Idle => " It did not come up in this deal.",
                _ => " No hand is up now.",
            };
            let reasons = found.reasons.iter().map(ToString::to_string).collect();
            (format!("`{id}` {found}.{luck}"), reasons, found.locks)
        }
    };
    Ok(json!({
        "card": id,
        "in_hand": offered.is_some(),
        "can_be_dealt": reasons.is_empty(),
        "words": words,
        "reasons": reasons,
        "locks": views::locks(&locks),
    }))
}
