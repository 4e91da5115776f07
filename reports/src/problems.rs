//! What a simulation found wrong, worst first, in a designer's words.

use std::collections::BTreeSet;

use storydeck_engine::internal::tables;
use storydeck_engine::{CardRef, Diagnostic, Fault, Span};
use storydeck_sim::{CardCounts, DeadEnd, Failure, Player, Stuck, Target};

use crate::Report;
use crate::doubts::NotUnderstood;
use crate::figures::{bound, count, rate, whole};
use crate::layout::shortened;
use crate::story::Story;

/// The most causes of one kind that are spelt out.
const MOST: usize = 3;

pub(crate) struct Problem {
    /// Players are certainly hurt, as against perhaps.
    pub(crate) is_grave: bool,
    pub(crate) headline: String,
    /// The most telling first.
    pub(crate) details: Vec<String>,
}

pub(crate) fn problems(report: Report<'_>) -> Vec<Problem> {
    let unseen = [missed_goals(report), unseen_cards(report), unseen_choices(report)];
    stops(report).into_iter().chain(unseen.into_iter().flatten()).collect()
}

/// What is wrong with how runs stopped, or with the figures themselves.
pub(crate) fn stops(report: Report<'_>) -> Vec<Problem> {
    let doubts = NotUnderstood::of(report).map(|it| it.problem(report));
    let all = [errors(report), dead_ends(report), doubts, cut_off(report)];
    all.into_iter().flatten().collect()
}

/// The stable name of a kind of dead end.
pub(crate) fn cause(stuck: Stuck) -> &'static str {
    match stuck {
        Stuck::NothingOpen(_) => "nothing-open",
        Stuck::Locked(_) => "locked-hand",
        _ => "no-cards",
    }
}

/// The card to look at: the one that is shut, or else the last that the shortest case played.
pub(crate) fn stuck_card<'a>(report: Report<'a>, dead_end: &DeadEnd) -> Option<CardRef<'a>> {
    let card =
        if let Stuck::Locked(card) = dead_end.stuck { Some(card) } else { dead_end.last_card };
    report.results.deck.card(card?).ok()
}

/// A dead end in one sentence.
pub(crate) fn describe(report: Report<'_>, dead_end: &DeadEnd) -> String {
    let card = stuck_card(report, dead_end)
        .map(|card| format!("{}{}", called(card), at(report, card.span())));
    let evidence = dead_end
        .evidence
        .iter()
        .enumerate()
        .map(|(nth, it)| format!("{} {it}", if nth == 0 { ':' } else { ';' }));
    let what = match (dead_end.stuck, card) {
        (Stuck::NothingOpen(_), Some(card)) => format!("{card} has nothing open to choose"),
        (Stuck::Locked(_), Some(card)) => {
            format!("the hand holds only locked cards, such as {card}")
        }
        (_, Some(card)) => format!(
            "there was no card to deal; in the shortest case that was after turn {} and {card}",
            whole(dead_end.turns)
        ),
        (_, None) => {
            "there was no card to deal; in the shortest case that was from the start".into()
        }
    };
    what + &evidence.collect::<String>()
}

pub(crate) fn failures(report: Report<'_>) -> String {
    const SHOWN: usize = 10;
    let render = |(player, failure): (&Player, &Failure)| {
        let hint = match failure.error.fault {
            Fault::DivisionByZero => {
                "test the divisor first, as in `crew > 0 and loot / crew > 2`, or divide by `max(1, crew)`"
            }
            Fault::Overflow => "give the quality a `max`",
            Fault::BadRange => "keep the first end at or below the second",
            Fault::BadDistribution => {
                "keep what it reads within bounds, as in `poisson(max(0, rain))`"
            }
            Fault::EndlessChain => {
                "give the chain a way out: a condition, an `end`, or a card with no `next`"
            }
            Fault::EndlessRetry => "lower the checkpoint's `fails`, or give it a `skip`",
            _ => "check the values that can reach this line",
        };
        let (runs, run) = (count(failure.runs, "run"), failure.run);
        let whose = match player.is_random() && report.others.is_empty() {
            true => String::new(),
            false => format!(" of `--player {}`", player.name()),
        };
        let message = format!(
            "{}; it stopped {runs}{whose}, and the shortest was run {run}, after {}",
            failure.error,
            count(failure.turns, "turn")
        );
        report
            .loaded
            .sources()
            .render(&Diagnostic::error("run-error", failure.error.span, message, hint), true)
            + "\n\n"
    };
    let all = report.each_player().map(|it| it.results);
    let all = all.flat_map(|it| it.failures.iter().map(|failure| (&it.player, failure)));
    all.take(SHOWN).map(render).collect()
}

fn errors(report: Report<'_>) -> Option<Problem> {
    let results = report.results;
    let details = results
        .failures
        .iter()
        .map(|it| (it.runs, format!("{}{}", it.error, at(report, it.error.span))));
    let headline =
        format!("{} of runs stopped on an error", share(report, results.outcomes.error)?);
    Some(Problem { is_grave: true, headline, details: causes(report, details) })
}

fn dead_ends(report: Report<'_>) -> Option<Problem> {
    let results = report.results;
    let details = results.dead_ends.iter().map(|it| (it.runs, describe(report, it)));
    let headline =
        format!("{} of runs came to a dead end", share(report, results.outcomes.dead_end)?);
    // With no ending to reach, running out of cards is how a story finishes.
    let is_grave = !results.endings.is_empty()
        || results.dead_ends.iter().any(|it| it.stuck != Stuck::NoCards);
    Some(Problem { is_grave, headline, details: causes(report, details) })
}

fn cut_off(report: Report<'_>) -> Option<Problem> {
    let results = report.results;
    let share =
        share(report, results.outcomes.turn_limit).filter(|_| !results.endings.is_empty())?;
    let headline =
        format!("{share} of runs were cut off after {}", count(results.turn_limit, "turn"));
    Some(Problem {
        is_grave: false,
        headline,
        details: vec!["they may be long, or unable to end; a higher `--turns` may tell".into()],
    })
}

fn missed_goals(report: Report<'_>) -> Option<Problem> {
    let (results, deck) = (report.results, &report.results.deck);
    let endings = deck.endings().zip(&results.endings);
    let endings = endings
        .filter(|(it, _)| !Target::Ending(it.id()).is_implied(deck))
        .map(|(it, turns)| (("ending", it.name(), it.span()), turns));
    let chapters = Story::of(results).into_iter().flat_map(Story::chapters);
    let is_whole = results.story.as_ref().is_some_and(|story| story.runs == results.runs);
    let chapters = chapters.filter(|it| is_whole && it.counts.reached == 0);
    let objectives =
        deck.objectives().map(|it| ("objective", it.name(), it.span())).zip(&results.objectives);
    let missed: Vec<_> = endings
        .chain(objectives)
        .filter(|(_, turns)| turns.runs() == 0)
        .map(|(goal, _)| goal)
        .chain(chapters.map(|it| ("chapter", it.id, it.span)))
        .collect();
    let noun = if missed.first()?.0 == missed.last()?.0 { missed[0].0 } else { "goal" };
    let details = missed
        .iter()
        .map(|&(kind, name, span)| format!("{kind} {}{}", quoted(name), at(report, span)));
    Some(unseen(report, format!("{} not reached", were(missed.len(), noun)), details))
}

fn unseen_cards(report: Report<'_>) -> Option<Problem> {
    let results = report.results;
    let mut cards: Vec<_> = results
        .deck
        .cards()
        .zip(&results.cards)
        .filter(|(_, counts)| counts.played.runs == 0)
        .collect();
    let offered: BTreeSet<_> =
        results.deck.choices().filter_map(|it| Some(it.leads_to()?.id())).collect();
    // A Dendry deck, like a scene that is only called, does its work without being played.
    let is_used = |card: CardRef<'_>| tables(&results.deck).card(card.id()).is_called;
    cards.retain(|&(card, _)| !is_used(card) || offered.contains(&card.id()));
    let stage =
        |card: CardRef<'_>, counts: &CardCounts| match (counts.dealt.runs, counts.eligible.runs) {
            (1.., _) => (0, "was dealt, but locked or passed over"),
            (0, 1..) => (1, "was eligible, but always crowded out"),
            _ if card.pile().is_some() => (2, "was eligible in no run"),
            _ if offered.contains(&card.id()) => (3, "was on offer in no run"),
            _ if tables(&results.deck).has_passages => (4, "was neither linked to nor dealt"),
            _ => (4, "is in no pile, and nothing led to it"),
        };
    // Those that came nearest are the likeliest causes of the rest.
    cards.sort_by_key(|&(card, counts)| stage(card, counts).0);
    let details = cards.iter().map(|&(card, counts)| {
        format!("{} {}{}", quoted(card.name()), stage(card, counts).1, at(report, card.span()))
    });
    cards
        .first()
        .map(|_| unseen(report, format!("{} not played", were(cards.len(), "card")), details))
}

/// Choices that stayed shut although their card was played.
fn unseen_choices(report: Report<'_>) -> Option<Problem> {
    let (results, deck) = (report.results, &report.results.deck);
    // An imported story has no piles. Its choices are cards, and are reported as such.
    storydeck_engine::internal::tables(deck).piles.first()?;
    let choices = || {
        let all = deck.choices().zip(&results.choices);
        all.filter_map(|(choice, counts)| Some((choice.card()?, choice, counts)))
    };
    let untaken: BTreeSet<_> = choices()
        .filter(|(.., counts)| counts.taken.runs == 0)
        .map(|(card, choice, _)| (card.id(), choice.path()))
        .collect();
    let details: Vec<_> = choices()
        .filter(|(card, choice, counts)| {
            // A choice within one that was never taken had no chance, and is not the cause.
            let outer =
                choice.path().strip_suffix(choice.name()).and_then(|it| it.strip_suffix('/'));
            counts.offered.runs == 0
                && results.card(card.id()).played.runs > 0
                && !outer.is_some_and(|outer| untaken.contains(&(card.id(), outer)))
        })
        .map(|(card, choice, counts)| {
            let how = if counts.locked.runs > 0 { "shown, but locked" } else { "shown in no run" };
            let (name, card) = (quoted(choice.path()), called(card));
            format!("{name} on {card} was {how}{}", at(report, choice.span()))
        })
        .collect();
    let what = format!("{} not offered", were(details.len(), "choice"));
    (!details.is_empty()).then(|| unseen(report, what, details.into_iter()))
}

/// Not seeing something puts a bound on it, and proves nothing.
fn unseen(report: Report<'_>, what: String, all: impl ExactSizeIterator<Item = String>) -> Problem {
    let each = if all.len() == 1 { "" } else { "each " };
    let headline =
        format!("{what}: {each}below {} of runs, or impossible", bound(report.results.runs));
    Problem { is_grave: false, headline, details: all.take(MOST).collect() }
}

/// The commonest causes, each with its own share if there are several.
fn causes(report: Report<'_>, all: impl ExactSizeIterator<Item = (u64, String)>) -> Vec<String> {
    let several = all.len() > 1;
    let with_share = |(runs, cause)| {
        if several {
            format!("{}: {cause}", rate(runs, report.results.runs).join(" "))
        } else {
            cause
        }
    };
    all.take(MOST).map(with_share).collect()
}

fn share(report: Report<'_>, hits: u64) -> Option<String> {
    (hits > 0).then(|| rate(hits, report.results.runs).join(" "))
}

pub(crate) fn were(number: usize, noun: &str) -> String {
    if number == 1 {
        format!("1 {noun} was")
    } else {
        format!("{} {noun}s were", whole(number as u64))
    }
}

fn called(card: CardRef<'_>) -> String {
    card.chapter().map_or_else(|| quoted(card.name()), |it| format!("chapter {}", quoted(it)))
}

pub(crate) fn quoted(name: &str) -> String {
    format!("`{}`", shortened(name, 50))
}

pub(crate) fn at(report: Report<'_>, span: Span) -> String {
    report.loaded.sources().locate(span).map(|place| format!(" ({place})")).unwrap_or_default()
}
