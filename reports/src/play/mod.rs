//! What `storydeck play` shows: the story as it happens, and what the player may do next.

mod availability;
mod menu;
mod standing;

use std::io::{self, Read};
use std::path::Path;

use storydeck_engine::internal::tables;
use storydeck_engine::{Playthrough, Step};
use storydeck_sim::{Beat, ChangedBy, PlayedBy, in_reading_order};

pub use availability::Availability;
pub use menu::{Menu, MenuItem};

use crate::ReportError;
use crate::figures::percent;
use crate::layout::{BAD, BAR, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen, width};
use crate::replay::{changes, checkpoint};
use crate::steps;

/// Lays a run out for a terminal. Each part begins with its own blank line.
#[derive(Clone, Copy, Debug)]
pub struct PlayView {
    columns: usize,
}

impl PlayView {
    /// For a terminal this wide. Lines are kept between 30 and 100 columns.
    pub fn new(columns: usize) -> Self {
        Self { columns: columns.clamp(30, 100) }
    }

    /// The story's title, and how to begin.
    pub fn heading(self, title: &str, seed: Option<u64>) -> String {
        let mut screen = self.screen();
        let seed = seed.map_or(String::new(), |seed| format!("Seed {seed}. "));
        let how = format!("{seed}A number picks, Enter goes on, and `help` lists the rest.");
        screen.flow(0, 0, &[(BOLD, title)]).flow(0, 0, &[(DIM, &how)]);
        screen.finish()
    }

    /// A word from storydeck, and not from the story.
    pub fn note(self, words: &str) -> String {
        let mut screen = self.screen();
        screen.flow(2, 2, &[(DIM, words)]);
        screen.finish()
    }

    /// The answer to a question.
    pub fn answer(self, words: &str) -> String {
        let mut screen = self.screen();
        screen.flow(2, 2, &[(PLAIN, words)]);
        screen.finish()
    }

    /// Why a line could not be used.
    pub fn complaint(self, words: &str) -> String {
        let mut screen = self.screen();
        screen.flow(0, 2, &[(DOUBTFUL, "!"), (PLAIN, words)]);
        screen.finish()
    }

    /// Names, each with what is said of it.
    pub fn table<S: AsRef<str>>(self, rows: &[(S, S)]) -> String {
        let mut screen = self.screen();
        let names = rows.iter().map(|(name, _)| width(name.as_ref())).max().unwrap_or(0);
        let column = names.min(self.columns / 3) + 4;
        for (name, words) in rows.iter().map(|(name, words)| (name.as_ref(), words.as_ref())) {
            if width(name) + 4 > column || words.trim().is_empty() {
                screen.flow(2, 2, &[(BOLD, name)]).flow(column, column, &[(PLAIN, words)]);
            } else {
                screen.gap(2).left(BOLD, name, column - 2).flow_on(
                    column,
                    column,
                    &[(PLAIN, words)],
                );
            }
        }
        screen.finish()
    }

    /// Whether a step has anything to stop and read.
    pub fn is_worth_a_pause(step: &Step) -> bool {
        steps::is_worth_a_pause(step)
    }

    /// What has happened.
    pub fn news(self, game: &Playthrough, beats: &[Beat]) -> String {
        let (deck, mut screen) = (tables(game.deck()), self.screen());
        // Notes on the rules stand together, under whatever they follow.
        let (mut was_aside, mut shows_title, mut is_under_title) = (true, false, false);
        for beat in in_reading_order(beats) {
            let mut aside = |label: &str, style, words: &str| {
                if !std::mem::replace(&mut was_aside, true) {
                    screen.end();
                }
                screen.flow(2, 4, &[(DIM, label), (style, words)]);
                is_under_title = false;
            };
            let mut part = self.screen();
            match beat {
                // In an imported story a title is the label of the choice that was just read.
                Beat::Played(_, by) => {
                    shows_title = *by != PlayedBy::Choice && !deck.piles.is_empty()
                }
                Beat::Title(title) if shows_title => _ = part.flow(0, 0, &[(BOLD, title)]),
                Beat::Chapter(id, title) => {
                    let title = title.as_ref().unwrap_or(id);
                    let number = deck.story.chapters.iter().position(|it| *it.name == **id);
                    let lead = format!("── Chapter {}:", number.unwrap_or(0) + 1);
                    let room = self.columns.saturating_sub(width(&lead) + width(title) + 2);
                    part.flow(0, 3, &[(BAR, &lead), (BOLD, title), (BAR, &"─".repeat(room))]);
                }
                Beat::Text(text) if deck.piles.is_empty() => with_headings(&mut part, text),
                Beat::Text(text) => _ = part.prose(text, 0),
                // The tracker stands over the hand.
                Beat::Step(step) if step.kind.id == "objective" && step.beat().is_some() => {}
                Beat::Step(step) => steps::show(&mut part, step, 0),
                Beat::Command(name, args) => {
                    let words = format!("[A command for the game: {}]", steps::call(name, args));
                    part.flow(0, 1, &[(DIM, &words)]);
                }
                Beat::Received(items) => aside("Received", GOOD, &steps::items(items)),
                Beat::Retried(card) => {
                    let words =
                        format!("The try fails. Back to {}.", checkpoint(game.deck(), *card));
                    aside("", DOUBTFUL, &words);
                }
                Beat::Discarded(card) => aside("Thrown back:", PLAIN, &deck.card(*card).name),
                Beat::Check(odds, passed) => {
                    let (style, result) = if *passed { (GOOD, "passed") } else { (BAD, "failed") };
                    aside(&format!("The check, at {}, is", percent(*odds)), style, result);
                }
                Beat::Changed(by, changed) => {
                    let label = match by {
                        ChangedBy::TurnEnd => "As the turn ends:",
                        ChangedBy::Start => "At the start:",
                        ChangedBy::Retry => "Now:",
                        _ => "",
                    };
                    aside(label, DIM, &changes(game.deck(), changed));
                }
                Beat::Met(id) => {
                    aside("Objective met:", GOOD, &game.objective_text(*id).unwrap_or_default());
                }
                _ => {}
            }
            if part.lines() > 0 {
                if !std::mem::replace(&mut is_under_title, matches!(beat, Beat::Title(_))) {
                    screen.end();
                }
                screen.append(part);
                was_aside = false;
            }
        }
        screen.finish()
    }

    fn screen(self) -> Screen {
        Screen::within(self.columns)
    }
}

/// An imported story's text, in which `= ` begins a heading.
fn with_headings(to: &mut Screen, text: &str) {
    for line in text.trim().lines() {
        match line.strip_prefix("= ") {
            Some(heading) => to.flow(0, 0, &[(BOLD, heading)]),
            None if line.trim().is_empty() => to.end(),
            None => to.prose(line, 0),
        };
    }
}

/// Writes a save or a route, whole or not at all. It replaces only a file of the same kind.
pub fn write_played(path: &Path, json: &str) -> Result<(), ReportError> {
    // Each begins `{"storydeck":"save"` or the like.
    let kind = |bytes: &[u8]| -> Vec<u8> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).iter().copied();
        bytes.filter(|it| !it.is_ascii_whitespace()).take_while(|&it| it != b',').take(40).collect()
    };
    if let Ok(found) = path.metadata() {
        let mut head = Vec::new();
        if found.is_file() {
            let read = std::fs::File::open(path).and_then(|it| it.take(200).read_to_end(&mut head));
            read.map_err(|error: io::Error| ReportError::Write(path.into(), error))?;
        }
        if !found.is_file() || !head.is_empty() && kind(&head) != kind(json.as_bytes()) {
            return Err(ReportError::InTheWay(path.into()));
        }
    }
    crate::write_whole(path, format!("{json}\n").as_bytes())
}
