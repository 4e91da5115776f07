//! Soft locks and lost objectives, each blamed on its point of no return.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use storydeck_engine::internal::Driver;
use storydeck_engine::internal::compiled::State;

use super::fate::{Loss, Oracle};
use super::search::{Goal, Sample, wanders_to};
use super::stuck::{Cases, ROUTED, Waits};
use super::witness::{Step, Witness};
use super::words::list;
use super::{Finding, Level, Target, Work};
use crate::route::{Logged, follow};
use crate::run::{Replay, Stop};
use crate::uses::{Test, Uses};
use crate::{Move, Route, Stuck};

/// What a goal was lost on. `None` if it was lost from the start; else the pick, if there was one.
type Blame = Option<Option<Target>>;

/// Looks into the random runs that did not end, in order, for as long as the budget lasts.
pub(super) fn unended(
    work: &mut Work<'_>,
    oracle: &mut Oracle<'_>,
    sample: &Sample,
    budget: u64,
) -> Vec<Finding> {
    let has_endings = !work.uses.tables.endings.is_empty();
    let (mut waits, mut locks, mut endless) =
        (Waits::default(), BTreeMap::<Blame, Cases>::new(), Cases::default());
    let (mut unsure, mut examined) = (Cases::default(), 0);
    oracle.steps = budget;
    for (run, (stop, length, turns)) in (0..).zip(&sample.runs) {
        if oracle.steps == 0 || work.progress.is_stopped() {
            break;
        }
        let is_idle = matches!(stop, Stop::DeadEnd(Stuck::Locked(_) | Stuck::NoCards));
        if is_idle || *stop == Stop::TurnLimit && has_endings {
            let driver = Driver::resume(work.simulation.replay(run));
            oracle.spend(u64::from(*turns) * work.turn_cost() + driver.toil() + 8);
            let can_go_on = oracle.can_reach(work, driver.state(), Goal::Anything);
            let is_dead = can_go_on == Some(false);
            let can_end = (has_endings && !is_dead)
                .then(|| oracle.can_reach(work, driver.state(), Goal::Ending));
            // A wait that can end only in a dead end is told of as that.
            if can_end == Some(Some(false)) && !(is_idle && oracle.graph.is_complete()) {
                let (turn, loss) =
                    lose(work, oracle, Witness::Random { run, turn: *turns }, Goal::Ending);
                locks.entry(loss.map(|loss| loss.pick)).or_default().add(run, turn);
            } else if is_idle || is_dead {
                waits.add(work.uses, run, *length, &driver, can_go_on);
            } else if can_end == Some(None) {
                unsure.add(run, *length);
            }
        }
        examined += 1;
    }

    let [dead, locked] = oracle.graph.traps();
    let mut findings = waits.findings(work, oracle, &dead, examined);
    if !has_endings {
        (0..)
            .zip(&sample.runs)
            .filter(|(_, it)| it.0 == Stop::TurnLimit)
            .for_each(|(run, it)| endless.add(run, it.1));
        if let Some((turn, run)) = endless.shortest {
            let route = work.witnesses.whole(Witness::Random { run, turn: turn.min(2000) });
            let cards = names(work, route.turns.iter().rev().take(100));
            let finding = Finding {
                evidence: Vec::from_iter(cards.map(|cards| format!("play goes on with {cards}"))),
                next_step: "add an ending, if the story is meant to have one".into(),
                ..Finding::new(
                    "endless",
                    Level::Note,
                    "",
                    "the deck has no endings, so runs play on until they are cut off",
                )
            };
            findings.push(endless.finding(sample.runs.len() as u64, finding));
        }
        return findings;
    }
    findings.extend(unfinished(work, &unsure).map(|finding| unsure.finding(examined, finding)));
    oracle.steps = budget / 4;
    for &step in locked.iter().take(10 * ROUTED) {
        add_searched(work, oracle, &mut locks, step);
    }
    // A wrong name can put every ending out of reach, and is reported already.
    if work.has_wrong_names {
        locks.remove(&None);
    }
    let mut locks: Vec<_> = locks.into_values().collect();
    locks.sort_by_key(|cases| std::cmp::Reverse(cases.runs));
    let locks = locks.iter().enumerate().filter_map(|(nth, cases)| {
        Some(cases.finding(examined, lock(work, oracle, cases, Goal::Ending, nth < 3)?))
    });
    findings.extend(locks);
    findings
}

/// Drops a soft lock at the very start where other errors already say why no ending can be reached.
pub(super) fn drop_foregone(uses: &Uses<'_>, findings: &mut Vec<Finding>) {
    let errors = findings.iter().filter(|it| it.level == Level::Error && it.allowed.is_none());
    let dead: BTreeSet<_> = errors.flat_map(|it| it.consequences.iter().copied()).collect();
    if uses.deck.endings().all(|it| dead.contains(&Target::Ending(it.id()))) {
        let is_at_start = |it: &Finding| it.route.as_ref().is_some_and(|it| it.length() == 0);
        findings.retain(|it| it.code != "soft-lock" || it.allowed.is_some() || !is_at_start(it));
    }
}

/// Runs that were cut off where an ending was neither found nor ruled out.
fn unfinished(work: &mut Work<'_>, cases: &Cases) -> Option<Finding> {
    let (turns, run) = cases.shortest?;
    let driver = Driver::resume(work.simulation.replay(run));
    if wanders_to(work, driver.state(), Goal::Ending, 50_000) {
        return None;
    }
    let cards = playing_on(work, driver.state()).map(|cards| format!("play goes on with {cards}"));
    let message = format!(
        "runs are cut off after {turns} turns with no ending in sight: they may be long, or locked"
    );
    Some(Finding {
        evidence: ["playing on from there found no ending, and no proof that there is none".into()].into_iter().chain(cards).collect(),
        next_step: "replay the run to see what it lacks; if runs are meant to be this long, raise `--turns`".into(),
        ..Finding::new("unfinished", Level::Warning, "", message)
    })
}

fn add_searched(
    work: &mut Work<'_>,
    oracle: &mut Oracle<'_>,
    locks: &mut BTreeMap<Blame, Cases>,
    step: Step,
) {
    let (_, loss) = lose(work, oracle, Witness::Searched(step), Goal::Ending);
    locks.entry(loss.map(|loss| loss.pick)).or_default().searched.get_or_insert(step);
}

/// Objectives that a pick can put out of reach while the run goes on.
pub(super) fn lost_objectives(
    work: &mut Work<'_>,
    oracle: &mut Oracle<'_>,
    sample: &Sample,
    budget: u64,
) -> Vec<Finding> {
    let deck = work.uses.deck;
    let reached: Vec<_> = deck
        .objectives()
        .map(|it| it.id())
        .filter(|&id| !work.is_open(Target::Objective(id)))
        .collect();
    let mut findings = Vec::new();
    for &id in &reached {
        let (goal, mut losses, mut examined) =
            (Goal::Objective(id), BTreeMap::<Blame, Cases>::new(), 0);
        oracle.steps = budget / reached.len() as u64;
        for (run, &(_, length, _)) in (0..).zip(&sample.runs) {
            if oracle.steps == 0 || work.progress.is_stopped() {
                break;
            }
            examined += 1;
            // A run's last turn loses all that it has not met, which is no news.
            let (witness, mut last) =
                (Witness::Random { run, turn: length.saturating_sub(1) }, None);
            let mut toil = 0;
            work.witnesses.replay(run, |driver, _| {
                let state = driver.state();
                toil = driver.toil();
                last = (state.turn + 1 >= length).then(|| state.clone());
                last.is_none() && state.met[id.index()].is_none()
            });
            oracle.spend(u64::from(length) * work.turn_cost() + toil + 8);
            if last.is_some_and(|last| {
                last.is_playing() && oracle.can_reach(work, &last, goal) == Some(false)
            }) && let (turn, Some(Loss { pick: Some(pick), was_avoidable: true, .. })) =
                lose(work, oracle, witness, goal)
            {
                losses.entry(Some(Some(pick))).or_default().add(run, turn);
            }
        }
        let mut losses: Vec<_> = losses.into_values().collect();
        losses.sort_by_key(|cases| std::cmp::Reverse(cases.runs));
        findings.extend(losses.iter().take(2).filter_map(|cases| {
            Some(cases.finding(examined, lock(work, oracle, cases, goal, false)?))
        }));
    }
    findings
}

/// The states of a run, and its moves, up to the first at which the goal is known to be lost.
fn trace(
    work: &mut Work<'_>,
    oracle: &mut Oracle<'_>,
    witness: Witness,
    goal: Goal,
) -> (Vec<State>, Route) {
    let (mut states, mut route) = (Vec::new(), Route::default());
    let (witnesses, last) = (work.witnesses.without_steps(), work.witnesses.turn(witness) as usize);
    let whole = matches!(witness, Witness::Searched(_)).then(|| work.witnesses.whole(witness));
    let (mut driver, setup) = (work.new_driver(), work.setup);
    let mut note = |state: &State, moves: Vec<Move>| {
        states.push(state.clone());
        route.turns.push(moves);
        oracle.spend(2 * work.turn_cost());
        // The states after a loss are not needed, and a long run has many.
        states.len() <= last
            && !(states.len().is_power_of_two()
                && oracle.can_reach(work, state, goal) == Some(false))
    };
    match (witness, whole) {
        (Witness::Random { run, .. }, _) => {
            witnesses.replay(run, |driver, moves| note(driver.state(), moves))
        }
        (_, whole) => {
            let watch = |step: crate::route::Step<'_>| {
                if note(step.driver.state(), step.moves) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            follow(&mut driver, setup, &whole.unwrap_or_default(), watch);
        }
    }
    if !states.is_empty() {
        let first = oracle.first_lost(work, &states, goal);
        states.truncate(first + 1);
        route.turns.truncate(first + 1);
    }
    (states, route)
}

/// The turn in which a run lost a goal, and how. There is no loss to blame if that is the opening.
fn lose(
    work: &mut Work<'_>,
    oracle: &mut Oracle<'_>,
    witness: Witness,
    goal: Goal,
) -> (u32, Option<Loss>) {
    // One run is seen through, whatever is left of the budget.
    const SPARE: u64 = 1 << 40;
    oracle.steps += SPARE;
    let (states, route) = trace(work, oracle, witness, goal);
    let turn = route.length();
    let loss = turn.checked_sub(1).map(|before| {
        let mut loss = oracle.blame(work, &states[before], &route.turns[turn], goal);
        // A card that only took up the last spare turn is no more to blame than any other.
        if let (Goal::Objective(_), Some(Target::Card(_))) = (goal, loss.pick) {
            loss.was_avoidable =
                loss.was_avoidable && !oracle.is_lost_by_waiting(work, &states[before], goal);
        }
        loss
    });
    oracle.spend(SPARE);
    (turn as u32, loss)
}

fn lock(
    work: &mut Work<'_>,
    oracle: &mut Oracle<'_>,
    cases: &Cases,
    goal: Goal,
    is_shortened: bool,
) -> Option<Finding> {
    let (uses, witness) = (work.uses, cases.witness(work)?);
    oracle.steps = 10_000;
    let (_, loss) = lose(work, oracle, witness, goal);
    let (states, whole) = trace(work, oracle, witness, goal);
    let (lost, before) = (states.last()?, states.len().checked_sub(2).map(|at| &states[at]));
    let could = before.is_some_and(|before| {
        oracle
            .can_reach(work, before, goal)
            .unwrap_or_else(|| wanders_to(work, before, goal, 10_000))
    });
    let is_pick = |made: &&Move| matches!(made, Move::Play(_) | Move::Choose(_));
    let picks: Vec<_> = whole.turns.last()?.iter().filter(is_pick).cloned().collect();
    let witnesses = work.witnesses.without_steps();
    oracle.steps = 10_000;
    let is_it = |step: &crate::route::Step<'_>, is_last: bool| {
        let state = step.driver.state();
        is_last
            && state.is_playing()
            && step.moves.iter().filter(is_pick).eq(&picks)
            && oracle.can_reach(work, state, goal) == Some(false)
    };
    let route = Some(&whole)
        .filter(|_| is_shortened)
        .and_then(|whole| witnesses.shortened(whole, is_it))
        .unwrap_or(whole);

    let (what, still) = match goal {
        Goal::Objective(id) => (
            format!("{} can no longer be met", uses.called(Target::Objective(id))),
            "it could still be met",
        ),
        _ => (
            "no ending can be reached, though play goes on".into(),
            "an ending could still be reached",
        ),
    };
    let pick = loss.as_ref().and_then(|loss| loss.pick);
    let luck =
        if loss.as_ref().is_some_and(|loss| loss.roll.is_some()) { "an unlucky roll" } else { "" };
    let is_drawn_start = !uses.tables.world_start.range().is_empty()
        && route.turns.iter().flatten().next().is_some();
    let message = match (&loss, pick) {
        (None, _) if is_drawn_start => format!("from a start that `world_start` can give, {what}"),
        (None, _) => format!("from the very start, {what}"),
        (Some(Loss { roll: Some(Move::Sample(from, _)), .. }), _) => {
            format!("after an unlucky draw from `{from}` in `world`, {what}")
        }
        (_, Some(pick)) if luck.is_empty() => format!("after {}, {what}", uses.called(pick)),
        (_, Some(pick)) => format!("after {luck} in {}, {what}", uses.called(pick)),
        (_, None) => format!("after a turn with no pick in it, {what}"),
    };
    let mut evidence = Vec::from_iter(before.map(|_| match could {
        true => format!("this is the point of no return: on the turn before, {still}"),
        false => "the point of no return is here or earlier: it was proven from here on, and left open before".into(),
    }));
    evidence.extend(out_of_reach(work, lost, goal));
    evidence.extend(super::stuck::only_by_retry(uses, lost));
    let (code, level, subject, next_step) = match goal {
        Goal::Objective(id) => {
            let subject =
                format!("{}:{}", Target::Objective(id).name(uses.deck), pick?.name(uses.deck));
            (
                "lost-objective",
                Level::Note,
                subject,
                "if players should be able to recover, give them another way to it",
            )
        }
        _ => {
            evidence
                .extend(playing_on(work, lost).map(|cards| format!("play goes on with {cards}")));
            let subject = pick.map(|pick| pick.name(uses.deck)).unwrap_or_default();
            (
                "soft-lock",
                Level::Error,
                subject,
                "give the player a way back, or add an ending for this state",
            )
        }
    };
    let span = pick
        .or(uses.awaited(lost).map(|goal| Target::Objective(goal.objective)))
        .or(uses.deck.endings().next().map(|it| Target::Ending(it.id())))
        .map(|it| it.span(uses.deck));
    Some(Finding {
        span,
        evidence,
        next_step: next_step.into(),
        route: Some(route),
        ..Finding::new(code, level, subject, message)
    })
}

/// For each way to the goal that play has not used up, a test that can never pass again.
fn out_of_reach(work: &Work<'_>, lost: &State, goal: Goal) -> Vec<String> {
    let uses = work.uses;
    let place = uses.tables.story.spine.as_ref().map(|spine| spine.place);
    let none = vec![false; uses.targets.len()];
    let Some(mut bounds) = work.prover.bounds(Some(lost), &none, 1_000_000, &mut 0) else {
        return Vec::new();
    };
    let mut queue: Vec<_> = match goal {
        Goal::Objective(id) => {
            let inputs = uses.inputs([uses.tables.objectives[id.index()].progress]);
            inputs
                .iter()
                .flat_map(|&slot| &uses.writers[slot as usize])
                .filter_map(|&at| uses.owner(at))
                .take(8)
                .collect()
        }
        _ => uses.deck.endings().map(|it| Target::Ending(it.id())).take(8).collect(),
    };
    if let Some(words) = uses.falls_short(lost, &bounds).filter(|_| goal == Goal::Ending) {
        return vec![words];
    }
    let (mut said, mut next) = (Vec::new(), 0);
    while let Some(&target) = queue.get(next).filter(|_| said.len() < 3 && next < 64) {
        next += 1;
        for way in
            uses.ways(target).into_iter().filter(|_| !bounds.live[uses.place(target)]).take(4)
        {
            let is_told =
                |test: &&Test| uses.threshold(**test).is_none_or(|it| Some(it.0) != place);
            match way.tests.iter().filter(is_told).find(|&&test| !bounds.ranges.allows(&[test])) {
                Some(&test) => said.push(format!(
                    "{} needs {}, which can never hold again",
                    uses.called(target),
                    uses.test(test)
                )),
                None => queue.extend(way.via.filter(|via| !queue.contains(via))),
            }
        }
    }
    said.dedup();
    said
}

/// The cards that a locked player is left playing.
fn playing_on(work: &Work<'_>, lost: &State) -> Option<String> {
    let (mut driver, mut host) =
        (work.new_driver(), Logged::new(work.uses.deck, Replay::of(work.simulation, 0).0));
    driver.load(lost);
    let mut turns = Vec::new();
    while turns.len() < 300 && driver.state().is_playing() {
        driver.turn(&mut host);
        turns.push(std::mem::take(&mut host.moves));
    }
    names(work, turns.iter().rev().take(100))
}

fn names<'m>(work: &Work<'_>, turns: impl Iterator<Item = &'m Vec<Move>>) -> Option<String> {
    let cards = turns.flatten().filter_map(|made| match *made {
        Move::Play(card) => Some(card),
        Move::Choose(choice) => work.uses.tables.choices[choice.index()].leads_to,
        _ => None,
    });
    let cards: BTreeSet<_> = cards.collect();
    (!cards.is_empty())
        .then(|| list(cards.into_iter().map(|card| work.uses.quoted(Target::Card(card)))))
}
