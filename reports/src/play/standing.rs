//! Where a run stands: what it waits for, how it stopped, and its qualities.

use storydeck_engine::internal::{Pause, Pick, tables};
use storydeck_engine::{Playthrough, Value};
use storydeck_sim::{Finish, Halt, Playtest};

use super::{Menu, MenuItem, PlayView};
use crate::figures::{count, percent, whole};
use crate::layout::{BAD, BAR, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen};
use crate::replay::shown;
use crate::steps;

impl PlayView {
    /// The hand or the choices, or how the run has stopped. Empty while a step waits to be left.
    pub fn standing(self, play: &Playtest) -> String {
        let (game, menu, mut screen) = (play.game(), Menu::of(play), self.screen());
        let is_turn = matches!(play.pause(), Pause::Hand | Pause::Idle);
        if is_turn {
            let turn = format!("Turn {}", whole(game.turn().saturating_add(1)));
            screen.end().flow(0, 0, &[(BAR.bold(), &turn)]);
            if let Some(tracker) = game.tracker() {
                steps::tracker(&mut screen, &tracker, 0);
                screen.end();
            }
        } else if !menu.items().is_empty() {
            screen.end();
        }
        let piles: Vec<_> = menu.items().chunk_by(|a, b| a.pile == b.pile).collect();
        let digits = menu.items().iter().filter_map(|it| it.number).count().to_string().len();
        for items in &piles {
            if piles.len() > 1 {
                screen.flow(2, 2, &[(DIM, &items[0].pile)]);
            }
            items.iter().for_each(|it| item(&mut screen, it, digits));
        }
        let may_go = |it: &MenuItem| matches!(it.pick, Pick::Card(card) if play.may_discard(card));
        if menu.items().iter().any(may_go) {
            screen.flow(2, 2, &[(DIM, "`discard CARD` throws one back.")]);
        }
        if play.pause() == Pause::Idle {
            screen.flow(2, 2, &[(DIM, "There is nothing to play. Enter lets the turn pass.")]);
        }
        let goal = game.tracker().filter(|_| is_turn).and_then(|it| {
            tables(game.deck()).story.goals.get(&*it.id).filter(|goal| goal.assumed).map(|_| it.id)
        });
        if let Some(id) = goal {
            let words =
                format!("Nothing advances `{id}`, so it gains 1 a turn. `report` adds more.");
            screen.flow(2, 2, &[(DIM, &words)]);
        }
        play.finish().into_iter().for_each(|finish| stopped(&mut screen, game, &finish));
        screen.finish()
    }

    /// The chapter, picks, objectives and qualities whose names hold `part`.
    pub fn qualities(self, game: &Playthrough, part: &str) -> String {
        let (deck, mut rows) = (game.deck(), Vec::new());
        if let Some(chapter) = game.chapter() {
            rows.push(("chapter".to_string(), chapter.id));
        }
        let state = game.story_state();
        for id in tables(deck).story.picks.keys() {
            rows.extend(state.pick(id).map(|pick| (format!("choice {id}"), pick.to_string())));
        }
        for objective in deck.objectives() {
            let Ok((progress, target)) = game.progress(objective.id()) else { continue };
            let [progress, target] = [progress, target].map(|it| shown(&it.into()));
            let met = if let Ok(Some(_)) = game.met(objective.id()) { ", met" } else { "" };
            let name = format!("objective {}", objective.name());
            rows.push((name, format!("{progress} of {target}{met}")));
        }
        for quality in deck.qualities() {
            // An imported story has many that nothing has written yet.
            let Some(value) = game.get(quality.id()).ok().filter(|it| *it != Value::Unset) else {
                continue;
            };
            let level = game.level(quality.id()).unwrap_or_default();
            let level = level.map_or(String::new(), |level| format!(" ({level})"));
            rows.push((quality.name().into(), shown(&value) + &level));
        }
        rows.retain(|(name, _)| name.to_lowercase().contains(&part.to_lowercase()));
        match (rows.is_empty(), part) {
            (true, "") => self.note("No quality has a value."),
            (true, _) => self.note(&format!("No quality with `{part}` in its name has a value.")),
            _ => self.table(&rows),
        }
    }
}

fn item(screen: &mut Screen, item: &MenuItem, digits: usize) {
    let column = digits + 4;
    let (mark, style) = match item.number {
        Some(number) => (number.to_string(), PLAIN),
        None => ("-".into(), DIM),
    };
    let label = if item.label.trim().is_empty() { &item.id } else { &item.label };
    // An id that is a number would be read as the number of a pick.
    let shows_id = *label != item.id && item.id.parse::<usize>().is_err();
    let mut notes = Vec::from_iter(shows_id.then(|| item.id.clone()));
    notes.extend(item.odds.map(|odds| format!("passes {} of the time", percent(odds))));
    notes.extend(item.was_taken.then(|| "taken before".into()));
    let notes = if notes.is_empty() { String::new() } else { format!("({})", notes.join(", ")) };
    screen.gap(2).right(if item.number.is_some() { BOLD } else { DIM }, &mark, digits).gap(2);
    screen.flow_on(column, column, &[(style, label), (DIM, &notes)]);
    screen.flow(column + 2, column + 2, &[(DIM, &item.detail)]);
    if let Some(lock) = item.lock() {
        screen.flow(
            column + 2,
            column + 2,
            &[(DOUBTFUL, "locked"), (DIM, &format!("until {lock}"))],
        );
    }
}

fn stopped(screen: &mut Screen, game: &Playthrough, finish: &Finish) {
    let after = format!("after {}", count(finish.turns, "turn"));
    let (style, mark, words) = match &finish.halt {
        Halt::Ended(id) => {
            let ending = &tables(game.deck()).endings[id.index()];
            let (style, kind) = if ending.is_bad { (DOUBTFUL, "bad ") } else { (GOOD, "") };
            (style, "■", format!("The {kind}ending `{}`, {after}.", ending.name))
        }
        Halt::DeadEnd(reason) => (BAD, "✗", format!("A dead end {after}: {reason}.")),
        Halt::Error(error) => (BAD, "✗", format!("An error stopped the run {after}, {error}.")),
        _ => return,
    };
    screen.end().flow(0, 2, &[(style, mark), (BOLD, &words)]);
}
