//! Tells a designer what to change, or what stood in the way.

use anstyle::AnsiColor;
use storydeck_engine::internal::compiled::Claim;
use storydeck_engine::internal::tables;
use storydeck_formats::internal::knob_place;
use storydeck_sim::balance::{Closest, Conflict};

use super::{TuneReport, diff};
use crate::figures::{count, rate};
use crate::layout::{BAD, BOLD, DIM, DOUBTFUL, GOOD, PLAIN, Screen, shortened, width};
use crate::sweep::wanted;
use crate::words::and;

pub(super) fn text(report: TuneReport<'_>) -> String {
    let TuneReport { tuned, loaded, call, edits } = report;
    let mut screen = Screen::default();
    let searched = format!(
        "{}, {}, {} tried in {}",
        count(tuned.after.len() as u64, "expectation"),
        count(call.knobs.len() as u64, "knob"),
        count(tuned.points as u64, "setting"),
        count(tuned.runs, "run"),
    );
    let title = format!("{}:", loaded.deck().title().unwrap_or(&call.deck));
    screen.flow(0, 0, &[(BOLD, &title), (PLAIN, &searched)]).end();
    let (style, mark, verdict) = match (tuned.is_met, call.changes.len()) {
        (true, 0) => (GOOD, "✓", "The deck meets its expectations as it is.".into()),
        (true, knobs) => (GOOD, "✓", format!("Turning {} meets every expectation.", count(knobs as u64, "knob"))),
        (false, 0) => (BAD, "✗", "No setting that was tried passes the check, and none came nearer than the deck as it is.".into()),
        (false, _) => (BAD, "✗", "No setting that was tried passes the check. This came nearest:".into()),
    };
    screen.flow(0, 2, &[(style, mark), (BOLD, &verdict)]).end();
    changes(report, &mut screen);
    expectations(report, &mut screen);
    for (error, is_new) in tuned.errors.iter().take(5) {
        let lead = if *is_new {
            "This setting brings an error:"
        } else {
            "The check also fails on an error that the deck has now:"
        };
        screen
            .flow(0, 2, &[(if *is_new { BAD } else { DOUBTFUL }, lead), (PLAIN, &error.message)])
            .end();
    }
    for it in &tuned.conflicts {
        conflict(report, it, &mut screen);
    }
    for file in &edits.files {
        for (nth, line) in diff(file, 1).lines().enumerate() {
            let style = match line.chars().next() {
                _ if nth < 2 => BOLD,
                Some('-') => AnsiColor::Red.on_default(),
                Some('+') => AnsiColor::Green.on_default(),
                _ => DIM,
            };
            screen.put(style, line.trim_end_matches('\t')).end();
        }
        screen.end();
    }
    for it in &edits.by_hand {
        let value = call
            .changes
            .iter()
            .find(|(knob, _)| *knob.name.text == *it.name)
            .map_or(0.0, |it| it.1);
        let place = it.place.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
        let words = format!("make `{}` {value}{place}, since {}.", it.name, it.why);
        screen.flow(0, 2, &[(DOUBTFUL, "By hand:"), (PLAIN, &words)]).end();
    }
    screen.flow(0, 0, &[(DIM, &closing(report))]);
    screen.finish()
}

fn closing(report: TuneReport<'_>) -> String {
    let TuneReport { tuned, call, edits, .. } = report;
    let next = match (tuned.is_met, call.is_written) {
        (true, _) if call.changes.is_empty() => "",
        (true, true) => "The change is written.",
        (true, false) if call.may_write && edits.by_hand.is_empty() => {
            "Nothing was written: `--write` makes the change."
        }
        (true, false) => "Nothing was written.",
        (false, _) => {
            "A search is no proof that it cannot be done. Widen a range or an expectation, add a knob, or raise `--effort`."
        }
    };
    format!(
        "Brackets hold 95% intervals. The verdicts are those of `storydeck check` on seed {}, whose runs the search never saw.\n{next}",
        call.seed
    )
}

fn changes(report: TuneReport<'_>, screen: &mut Screen) {
    let changes = &report.call.changes;
    let turn = |(knob, value): &(_, f64)| format!("{} → {value}", report.was(knob));
    let names = changes.iter().map(|it| width(&it.0.name.text)).max().unwrap_or(0);
    let turns = changes.iter().map(|it| width(&turn(it))).max().unwrap_or(0);
    for change in changes {
        let place = knob_place(report.loaded, &change.0).map(|it| it.to_string());
        screen.gap(2).left(BOLD, &change.0.name.text, names + 3).left(
            PLAIN,
            &turn(change),
            turns + 3,
        );
        screen.put(DIM, &place.unwrap_or_default()).end();
    }
    if !changes.is_empty() {
        screen.end();
    }
}

fn expectations(report: TuneReport<'_>, screen: &mut Screen) {
    let TuneReport { tuned, call, loaded, .. } = report;
    let is_turned = call.knobs.iter().zip(&tuned.point).any(|(knob, value)| knob.value != *value);
    let shown = |(hits, runs)| rate(hits, runs).join(" ");
    for (at, expected) in tables(loaded.deck()).expectations.iter().enumerate() {
        let (after, standing) = (&tuned.after[at], report.standing(at));
        let (hits, runs) = tuned.before[at];
        let (asked, held) = match expected.claim {
            Claim::Rate(_, it) => (
                wanted([it.at_least, it.at_most]),
                (it.at_least..=it.at_most).contains(&(hits as f64 / runs as f64)),
            ),
            _ => ("broken in no run".into(), hits == 0),
        };
        let style = match standing {
            "passed" => GOOD,
            "failed" => BAD,
            _ => DOUBTFUL,
        };
        screen.gap(2).left(style, standing, 12);
        // What held all along needs only a line.
        if held && standing == "passed" {
            screen.left(PLAIN, &shortened(&after.name, 44), 45).put(DIM, &shown(after.rate)).end();
            continue;
        }
        screen.flow_on(14, 14, &[(BOLD, &after.name)]);
        let before =
            if is_turned { format!("{} →", shown(tuned.before[at])) } else { String::new() };
        let figures = format!("{before} {}; wanted: {asked}", shown(after.rate));
        screen.flow(14, 14, &[(PLAIN, &figures)]);
    }
    screen.end();
}

fn conflict(report: TuneReport<'_>, Conflict { closest }: &Conflict, screen: &mut Screen) {
    let name = |at: usize| format!("\"{}\"", report.tuned.after[at].name);
    let figure = |it: &Closest, at: usize| rate(it.rates[at].0, it.rates[at].1).join(" ");
    let names = and(&Vec::from_iter(closest.iter().map(|it| name(it.expectation))));
    let lead = match closest.len() {
        1 => format!("No setting that was tried meets {names}, even alone."),
        _ => format!("No setting that was tried meets {names} together."),
    };
    screen.flow(0, 2, &[(BOLD, &lead)]);
    for it in closest {
        let (setting, own) = (setting(report, &it.point), it.expectation);
        let others = closest.iter().map(|other| other.expectation).filter(|&at| at != own);
        let others =
            and(&Vec::from_iter(others.map(|at| format!("{} is {}", name(at), figure(it, at)))));
        let words = match it.is_met {
            _ if others.is_empty() => format!("It came nearest {setting}: {}.", figure(it, own)),
            true => format!(
                "{} is met {setting}, at {}, but there {others}.",
                name(own),
                figure(it, own)
            ),
            false => format!("{} came nearest {setting}: {}.", name(own), figure(it, own)),
        };
        screen.flow(2, 4, &[(PLAIN, &words)]);
    }
    screen.end();
}

fn setting(report: TuneReport<'_>, point: &[f64]) -> String {
    let turned = report.call.knobs.iter().zip(point).filter(|(knob, value)| knob.value != **value);
    let turned = Vec::from_iter(turned.map(|(knob, &value)| {
        let is_end = value == knob.min || value == knob.at(knob.steps());
        format!(
            "`{}` at {value}{}",
            knob.name.text,
            if is_end { " (the end of its range)" } else { "" }
        )
    }));
    match turned.len() {
        0 => "in the deck as it is".into(),
        1..=6 => format!("with {}", and(&turned)),
        more => format!("with {} and {} more", turned[..5].join(", "), more - 5),
    }
}
