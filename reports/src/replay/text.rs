//! The parts of a transcript for a terminal.

use anstyle::Style;
use storydeck_engine::internal::tables;
use storydeck_engine::{CardId, Deck, FailedTest, QualityId, Value};
use storydeck_formats::Loaded;
use storydeck_sim::{Beat, ChangedBy, Finish, Halt, PlayedBy};

use super::Replayed;
use crate::figures::{count, percent, whole};
use crate::layout::{BAD, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen};
use crate::steps;
use crate::words::wording;

/// The column at which what follows a label begins.
const INDENT: usize = 14;

pub(super) fn heading(what: Replayed<'_>) -> String {
    let mut screen = Screen::default();
    let words = match what {
        Replayed::Run(seed, run, player) => {
            format!("Run {run} of seed {seed}, by the {} player", player.name())
        }
        Replayed::Route(file) => format!("The route in {file}"),
    };
    screen.put(BOLD, &words).end();
    screen.finish()
}

pub(super) fn beat(deck: &Deck, beat: &Beat, with_text: bool) -> String {
    let (all, mut screen) = (tables(deck), Screen::default());
    let to = &mut screen;
    match beat {
        Beat::Turn(0) => _ = to.end().put(BOLD, "Opening").end(),
        Beat::Turn(turn) => _ = to.end().put(BOLD, &format!("Turn {}", whole(*turn))).end(),
        // The line that follows says as much.
        Beat::Hand(pile, cards)
            if all.piles[pile.index()].auto && matches!(cards[..], [(_, None)]) => {}
        Beat::Hand(pile, cards) => {
            let pile = &*all.piles[pile.index()].name;
            let pile = if pile == "main" { String::new() } else { format!("({pile}) ") };
            let cards = cards.iter().map(|(id, locks)| (&*all.card(*id).name, "", locks));
            listing(to, "hand", &pile, cards);
        }
        Beat::Choices(choices) => {
            let choices = choices.iter().map(|(id, label, locks)| {
                let name = &*all.choices[id.index()].name;
                (name, if with_text && label != name { label.as_str() } else { "" }, locks)
            });
            listing(to, "choices", "", choices);
        }
        Beat::Discarded(card) => row(to, "throws back", PLAIN, &all.card(*card).name),
        Beat::Played(_, PlayedBy::Choice) => {}
        Beat::Played(card, by) => {
            let label = match by {
                PlayedBy::Player => "plays",
                PlayedBy::Pile => "pile plays",
                PlayedBy::Shown => "shows",
                _ => "goes to",
            };
            let card = all.card(*card);
            let title = wording(all, card.title.filter(|_| with_text));
            match title.is_empty() || *title == *card.name {
                true => row(to, label, BOLD, &card.name),
                false => row(to, label, BOLD, &format!("{}: {title}", card.name)),
            }
        }
        Beat::Chose(choice) => row(to, "chooses", BOLD, &all.choices[choice.index()].name),
        // In an imported story it is a `go-to`, and the scene is named next.
        Beat::Outcome(_) if all.piles.is_empty() => {}
        Beat::Outcome(outcome) => row(to, "outcome", PLAIN, &all.outcomes[outcome.index()].name),
        Beat::Check(odds, passed) => {
            let result = if *passed { "passed" } else { "failed" };
            let odds = percent(*odds);
            row(to, "check", PLAIN, &format!("{result} (it passes {odds} of the time)"));
        }
        Beat::Sample(call, number) => {
            row(to, "world", PLAIN, &format!("{call} gives {}", shown(&Value::Number(*number))));
        }
        Beat::Text(text) => _ = to.prose(text, 6),
        Beat::Changed(by, changed) => {
            let label = match by {
                ChangedBy::TurnEnd => "turn ends",
                ChangedBy::Start => "starts with",
                ChangedBy::Game => "game sets",
                ChangedBy::Retry => "retry puts",
                ChangedBy::Writer => "set by hand",
                _ => "changes",
            };
            row(to, label, PLAIN, &changes(deck, changed));
        }
        Beat::Met(id) => {
            row(to, "objective", GOOD, &format!("{} is met", all.objectives[id.index()].name));
        }
        Beat::Chapter(id, title) => match title.as_ref().filter(|_| with_text) {
            Some(title) => row(to, "chapter", BOLD, &format!("{id}: {title}")),
            None => row(to, "chapter", BOLD, id),
        },
        Beat::Step(step) if with_text => steps::show(to, step, 6),
        Beat::Step(step) => {
            let (kind, what) = steps::summary(step);
            row(to, kind, PLAIN, &what);
        }
        Beat::Command(name, args) => row(to, "game does", PLAIN, &steps::call(name, args)),
        Beat::Received(items) => row(to, "receives", GOOD, &steps::items(items)),
        Beat::Retried(card) => {
            row(to, "retries", DOUBTFUL, &format!("from {}", checkpoint(deck, *card)));
        }
        Beat::Idle => row(to, "waits", DOUBTFUL, "there is nothing to play"),
        _ => {}
    }
    screen.finish()
}

/// How qualities have changed, on one line.
pub(crate) fn changes(deck: &Deck, changes: &[(QualityId, Value, Value)]) -> String {
    let all = tables(deck);
    let changes = changes.iter().map(|(id, from, to)| {
        let name = &*all.qualities[id.index()].name;
        let name = counted(name).map_or(name.into(), |id| format!("objective {id}"));
        match from {
            Value::Unset => format!("{name} → {}", shown(to)),
            // Rounding must not hide a change.
            _ if from != to && shown(from) == shown(to) && to.as_number().is_some() => {
                format!("{name} {from} → {to}")
            }
            _ => format!("{name} {} → {}", shown(from), shown(to)),
        }
    });
    changes.collect::<Vec<_>>().join(", ")
}

/// The objective whose count a quality is.
pub(super) fn counted(quality: &str) -> Option<&str> {
    quality.strip_prefix("progress(")?.strip_suffix(')')
}

/// The checkpoint on this card.
pub(crate) fn checkpoint(deck: &Deck, card: Option<CardId>) -> String {
    card.map_or("the checkpoint".into(), |it| {
        format!("checkpoint `{}`", tables(deck).card(it).name)
    })
}

fn row(screen: &mut Screen, label: &str, style: Style, text: &str) {
    let text = if text.trim().is_empty() { "\"\"" } else { text };
    screen.gap(2).left(DIM, label, INDENT - 2).wrapped(style, text, INDENT, usize::MAX);
}

/// A hand or an offer on one line, or with labels on a line each, and then what locks each part.
fn listing<'a>(
    screen: &mut Screen,
    label: &str,
    prefix: &str,
    items: impl Iterator<Item = (&'a str, &'a str, &'a Option<Vec<FailedTest>>)> + Clone,
) {
    let names = items.clone().map(|(name, words, locks)| {
        let words = if words.is_empty() { String::new() } else { format!(": {words}") };
        format!("{name}{}{words}", if locks.is_some() { " (locked)" } else { "" })
    });
    if items.clone().any(|(_, words, _)| !words.is_empty()) {
        for (nth, line) in names.enumerate() {
            row(screen, if nth == 0 { label } else { "" }, PLAIN, &line);
        }
    } else {
        row(screen, label, PLAIN, &format!("{prefix}{}", names.collect::<Vec<_>>().join(", ")));
    }
    for (name, _, locks) in items {
        let tests: Vec<_> = locks.iter().flatten().map(FailedTest::to_string).collect();
        if !tests.is_empty() {
            row(screen, "", DIM, &format!("{name} needs {}", tests.join(" and ")));
        }
    }
}

pub(crate) fn shown(value: &Value) -> String {
    if let Some(number) = value.as_number().filter(|it| it.is_finite() && it.fract() != 0.0) {
        // Three decimals, or as many as give three digits.
        let decimals = (2.0 - number.abs().log10().floor()).max(3.0) as usize;
        let digits = format!("{number:.decimals$}");
        // One that only rounds to a whole number keeps its zeros, since it may fail a test for it.
        let short = digits.trim_end_matches('0');
        return if short.ends_with('.') { digits } else { short.into() };
    }
    match value.as_text() {
        Some(text) if text.is_empty() || text.contains([' ', ',']) => format!("\"{text}\""),
        _ => value.to_string(),
    }
}

pub(super) fn finish(loaded: &Loaded, finish: &Finish) -> String {
    let after = format!("after {}", count(finish.turns, "turn"));
    let (style, mark, words) = match &finish.halt {
        Halt::Ended(id) => {
            let name = &tables(loaded.deck()).endings[id.index()].name;
            (GOOD, "✓", format!("The run reached the ending `{name}` {after}."))
        }
        Halt::DeadEnd(reason) => (BAD, "✗", format!("A dead end {after}: {reason}.")),
        Halt::Error(error) => (BAD, "✗", format!("An error stopped the run {after}, {error}.")),
        Halt::Misfit { turn, reason } => {
            let at = if *turn == 0 { "the opening".into() } else { format!("turn {turn}") };
            let stop = if reason.ends_with('?') { "" } else { "." };
            (BAD, "✗", format!("The route no longer fits at {at}: {reason}{stop}"))
        }
        Halt::RouteEnds => (GOOD, "✓", format!("The route fits. It stops here, {after}.")),
        _ => (DOUBTFUL, "!", format!("The run was cut off {after}; a higher `--turns` plays on.")),
    };
    let mut screen = Screen::default();
    screen.end().put(style, mark).gap(1).wrapped(PLAIN, &words, 2, usize::MAX);
    screen.finish()
}
