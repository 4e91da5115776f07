//! Dead ends, droughts and errors: the ways in which a run stops without an ending.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use storydeck_engine::internal::compiled::{Node, Op, State};
use storydeck_engine::internal::{Driver, shut_branches};
use storydeck_engine::{
    CardId, FailedTest, Fault, ObjectiveId, Playthrough, Reason, RunError, Status,
};

use super::fate::Oracle;
use super::search::{Goal, Sample};
use super::witness::{Step, Witness};
use super::words::{count, list};
use super::{Finding, Level, Target, Work};
use crate::route::follow;
use crate::run::Stop;
use crate::uses::Uses;
use crate::{Route, Stuck};

/// The most findings of one kind that get a route of their own.
pub(super) const ROUTED: usize = 12;

/// A stop that the engine itself declares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Halt {
    Failed(Box<RunError>),
    NothingOpen(Option<CardId>),
}

impl Halt {
    pub(super) fn of(status: &Status, current: Option<CardId>) -> Option<Self> {
        match status {
            Status::Failed(error) => Some(Self::Failed(error.clone())),
            Status::DeadEnd => Some(Self::NothingOpen(current)),
            _ => None,
        }
    }
}

/// The runs that came to grief in one way.
#[derive(Clone, Copy, Default)]
pub(super) struct Cases {
    pub(super) runs: u64,
    /// The turns and number of the shortest random run.
    pub(super) shortest: Option<(u32, u64)>,
    pub(super) searched: Option<Step>,
}

impl Cases {
    pub(super) fn add(&mut self, run: u64, turns: u32) {
        self.runs += 1;
        self.shortest = self.shortest.into_iter().chain([(turns, run)]).min();
    }

    pub(super) fn witness(&self, work: &Work<'_>) -> Option<Witness> {
        let random = self.shortest.map(|(turn, run)| Witness::Random { run, turn });
        self.searched
            .map(Witness::Searched)
            .into_iter()
            .chain(random)
            .min_by_key(|&it| work.witnesses.turn(it))
    }

    pub(super) fn finding(&self, of: u64, finding: Finding) -> Finding {
        Finding {
            rate: Some((self.runs, of)).filter(|_| of > 0),
            run: self.shortest.map(|(_, run)| run),
            ..finding
        }
    }
}

impl Work<'_> {
    /// Makes a finding a warning if its route passes script that was not understood, since the real
    /// game may then go otherwise.
    fn doubted(&self, mut finding: Finding) -> Finding {
        let (uses, tables) = (self.uses, self.uses.tables);
        if !uses.has_unknown {
            return finding;
        }
        let mut played = BTreeSet::new();
        let route = finding.route.clone().unwrap_or_default();
        follow(&mut self.new_driver(), self.setup, &route, |step| {
            played.extend(step.reached.iter().copied());
            ControlFlow::<()>::Continue(())
        });
        let scripts = (0..).zip(&tables.ops).filter(|(_, op)| matches!(op, Op::Unknown));
        let may_have_run = |at| {
            played.is_empty()
                || uses.card_at(at).is_none_or(|card| played.contains(&Target::Card(card)))
        };
        if scripts.map(|(at, _)| at).any(may_have_run)
            || tables.arena.ids().any(|id| matches!(tables.arena.node(id), Node::Unknown(_)))
        {
            finding.level = Level::Warning;
            finding.evidence.push("script that was not understood may prevent this: see the `not-understood` warnings".into());
        }
        finding
    }

    /// The playthrough as a route leaves it.
    pub(super) fn end_of(&mut self, route: &Route) -> Option<Playthrough> {
        let mut driver: Driver = self.new_driver();
        let is_last = |step: crate::route::Step<'_>| {
            if step.number == route.length() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        follow(&mut driver, self.setup, route, is_last).map(|()| driver.into_game())
    }
}

/// Cards with nothing open, and errors.
pub(super) fn halts(work: &mut Work<'_>, sample: &Sample) -> Vec<Finding> {
    let mut all: BTreeMap<Halt, Cases> = work
        .stops
        .iter()
        .map(|(halt, &step)| (halt.clone(), Cases { searched: Some(step), ..Cases::default() }))
        .collect();
    for (run, (stop, length, _)) in (0..).zip(&sample.runs) {
        let halt = match stop {
            Stop::Error(error) => Halt::Failed(error.clone()),
            Stop::DeadEnd(Stuck::NothingOpen(card)) => Halt::NothingOpen(*card),
            _ => continue,
        };
        // The turn that could not be finished is not in its length.
        all.entry(halt).or_default().add(run, length + 1);
    }
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|(_, cases)| std::cmp::Reverse(cases.runs));
    let uses = work.uses;
    let finding = |(nth, (halt, cases)): (usize, (Halt, Cases))| {
        let is_it = |step: &crate::route::Step<'_>, _| {
            Halt::of(&step.driver.state().status, step.driver.state().current).as_ref()
                == Some(&halt)
        };
        let whole = cases
            .witness(work)
            .filter(|_| nth < 20 * ROUTED)
            .map(|witness| work.witnesses.whole(witness));
        let route = if nth < ROUTED {
            whole.as_ref().and_then(|whole| work.witnesses.shortened(whole, is_it)).or(whole)
        } else {
            whole
        };
        let is_loop = matches!(&halt, Halt::Failed(error) if error.fault == Fault::EndlessChain);
        let walled_in = route.as_ref().filter(|_| is_loop && !uses.tables.story.steps.is_empty());
        let walled_in = walled_in.and_then(|route| uses.walled_in(work.end_of(route)?.current()?));
        if let Some(finding) = walled_in {
            // Its last turn goes round for thousands of choices, and would tell a reader nothing.
            return cases.finding(sample.runs.len() as u64, finding);
        }
        let finding = match &halt {
            Halt::Failed(error) => Finding {
                span: Some(error.span),
                next_step: match error.fault {
                    Fault::EndlessRetry => "lower the checkpoint's `fails`, or give it a `skip`",
                    _ => "guard it with a condition, or bound the qualities that it reads",
                }
                .into(),
                ..Finding::new(
                    "run-error",
                    Level::Error,
                    &error.site,
                    format!("a run stops on an error {error}"),
                )
            },
            Halt::NothingOpen(card) => {
                let game = route.as_ref().and_then(|route| work.end_of(route));
                let shut = game.as_ref().map(shut_branches).unwrap_or_default();
                let name =
                    card.map_or("the opening".into(), |card| uses.called(Target::Card(card)));
                let is_import = uses.tables.piles.is_empty();
                let retry = game.and_then(|game| only_by_retry(uses, Driver::resume(game).state()));
                let finding = Finding {
                    cause: Some("nothing-open"),
                    span: card.map(|card| Target::Card(card).span(uses.deck)),
                    evidence: shut.into_iter().take(5).chain(retry).collect(),
                    next_step: match is_import {
                        _ if uses.tables.has_passages => "give it a link that is always shown or, if the story is meant to end here, name it under `endings` in storydeck.yaml",
                        true => "give it an option that is always open or, if the story is meant to end here, name it under `endings` in storydeck.yaml",
                        false => "add a choice or outcome that is always open, or put what they need into the card's `when`",
                    }
                    .into(),
                    ..Finding::new("dead-end", Level::Error, card.map(|card| Target::Card(card).name(uses.deck)).unwrap_or_default(), format!("{name} can be played with nothing open to choose"))
                };
                uses.as_node(*card, finding)
            }
        };
        work.doubted(cases.finding(sample.runs.len() as u64, Finding { route, ..finding }))
    };
    all.into_iter().enumerate().map(finding).collect()
}

fn failed(tests: &[FailedTest]) -> String {
    list(tests.iter().map(FailedTest::to_string))
}

/// Runs that have nothing to play: for ever, or for longer than the deck's patience.
#[derive(Default)]
pub(super) struct Waits {
    dead: BTreeMap<Stall, Cases>,
    droughts: Cases,
    /// Some drought was neither shown to end nor proven not to.
    is_unsure: bool,
}

/// What a run that can never go on is left with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stall {
    NoCards,
    /// This card, among others, lies locked in the hand.
    Locked(CardId),
    /// The chapters wait at this objective.
    Awaiting(ObjectiveId),
}

impl Stall {
    fn of(uses: &Uses<'_>, driver: &Driver) -> Self {
        match uses.awaited(driver.state()) {
            Some(goal) => Self::Awaiting(goal.objective),
            None => locked_card(driver.game().clone()).map_or(Self::NoCards, Self::Locked),
        }
    }
}

/// Says so if a game could take a stuck player back to a checkpoint.
pub(super) fn only_by_retry(uses: &Uses<'_>, state: &State) -> Option<String> {
    let card = uses.tables.story.checkpoints[state.checkpoint.as_ref()?.point as usize].card?;
    let name = uses.quoted(Target::Card(card));
    Some(format!("the only way out is for the game to retry from the checkpoint {name}"))
}

/// The first locked card that can be dealt, in a state where nothing else can.
fn locked_card(mut game: Playthrough) -> Option<CardId> {
    let deck = game.deck().clone();
    let piles = deck.piles().filter(|pile| !pile.is_auto());
    piles.filter_map(|pile| game.deal(pile.id()).ok()?.iter().map(|dealt| dealt.card).min()).min()
}

impl Waits {
    /// Notes a random run that stopped with nothing to play.
    pub(super) fn add(
        &mut self,
        uses: &Uses<'_>,
        run: u64,
        length: u32,
        driver: &Driver,
        can_go_on: Option<bool>,
    ) {
        match can_go_on {
            // Only its last state is proven dead: the first idle turns may have been bad luck.
            Some(false) => {
                self.dead.entry(Stall::of(uses, driver)).or_default().add(run, driver.game().turn())
            }
            _ => self.droughts.add(run, length),
        }
        self.is_unsure |= can_go_on.is_none();
    }

    pub(super) fn findings(
        mut self,
        work: &mut Work<'_>,
        oracle: &mut Oracle<'_>,
        traps: &[Step],
        examined: u64,
    ) -> Vec<Finding> {
        for &step in traps.iter().take(20 * ROUTED) {
            if let Some(game) = work.end_of(&work.witnesses.whole(Witness::Searched(step))) {
                self.dead
                    .entry(Stall::of(work.uses, &Driver::resume(game)))
                    .or_default()
                    .searched
                    .get_or_insert(step);
            }
        }
        let mut findings: Vec<_> = self
            .dead
            .iter()
            .map(|(&stall, cases)| cases.finding(examined, dead_end(work, oracle, stall, cases)))
            .collect();
        if let Some((turn, run)) = self.droughts.shortest {
            let patience = count(work.uses.tables.patience.into(), "turn");
            let level =
                if work.uses.tables.endings.is_empty() { Level::Note } else { Level::Warning };
            let finding = Finding {
                evidence: vec![match self.is_unsure {
                    true => {
                        "it was not proven that waiting can never bring a card or an ending".into()
                    }
                    false => {
                        "waiting longer can still bring a card or an ending, so this is no dead end"
                            .into()
                    }
                }],
                next_step:
                    "add a card that fills the wait, or raise `patience` if such a wait is meant"
                        .into(),
                route: Some(work.witnesses.whole(Witness::Random { run, turn })),
                ..Finding::new(
                    "drought",
                    level,
                    "",
                    format!("a player can have nothing to play for {patience} in a row"),
                )
            };
            findings.push(self.droughts.finding(examined, finding));
        }
        findings
    }
}

fn dead_end(work: &mut Work<'_>, oracle: &mut Oracle<'_>, stall: Stall, cases: &Cases) -> Finding {
    let uses = work.uses;
    let whole = cases.witness(work).map(|witness| work.witnesses.whole(witness));
    oracle.steps += 20_000;
    // Shortening asks the oracle, which needs the rest of the work meanwhile.
    let witnesses = work.witnesses.without_steps();
    let is_it = |step: &crate::route::Step<'_>, is_last: bool| {
        let state = step.driver.state();
        is_last
            && state.is_playing()
            && oracle.can_reach(work, state, Goal::Anything) == Some(false)
            && Stall::of(uses, step.driver) == stall
    };
    let route = whole.as_ref().and_then(|whole| witnesses.shortened(whole, is_it)).or(whole);
    let game = route.as_ref().and_then(|route| work.end_of(route));
    let locked = game.clone().and_then(locked_card).or(if let Stall::Locked(card) = stall {
        Some(card)
    } else {
        None
    });
    let mut evidence = Vec::from_iter(game.as_ref().zip(locked).and_then(|(game, card)| {
        Some(format!(
            "{} needs {}",
            uses.called(Target::Card(card)),
            failed(&game.locks(card).ok().filter(|locks| !locks.is_empty())?)
        ))
    }));
    evidence.extend(game.as_ref().map(|game| waiting_cards(work, game)).unwrap_or_default());
    evidence.push("no wait, and no roll of `world`, can bring a card or an ending".into());

    let last = game.as_ref().and_then(|game| game.current()).map(Target::Card);
    let driver = game.map(Driver::resume);
    evidence.extend(driver.as_ref().and_then(|it| only_by_retry(uses, it.state())));
    if let Stall::Awaiting(id) = stall {
        let finding = uses.unmet(id, driver.as_ref().map(Driver::state), evidence);
        return Finding { route, ..finding };
    }
    let finding = match locked.map(Target::Card) {
        None if let Some(Target::Card(card)) = last
            && let Some(finding) =
                uses.doorless(card).filter(|_| !uses.tables.endings.is_empty()) =>
        {
            finding
        }
        _ if uses.tables.endings.is_empty() && locked.is_none() => Finding {
            next_step: "add an ending, if the story is meant to have one".into(),
            ..Finding::new(
                "runs-out",
                Level::Note,
                "",
                "the deck has no endings, and a player can run out of cards",
            )
        },
        Some(card) => {
            let level = if uses.tables.endings.is_empty() { Level::Note } else { Level::Error };
            let message = format!(
                "a player can be left for ever with only locked cards in hand, such as {}",
                uses.quoted(card)
            );
            Finding {
                cause: Some("locked-hand"),
                next_step: "move its `needs` into `when`, or add a card that can always be played"
                    .into(),
                ..Finding::new(
                    if level == Level::Note { "runs-out" } else { "dead-end" },
                    level,
                    card.name(uses.deck),
                    message,
                )
            }
        }
        None => {
            let after =
                last.map_or("from the start".into(), |card| format!("after {}", uses.called(card)));
            Finding {
                cause: Some("no-cards"),
                next_step: "add a sticky card that leads onwards, or an ending for this state"
                    .into(),
                ..Finding::new(
                    "dead-end",
                    Level::Error,
                    "",
                    format!(
                        "a player can be left with no card to play and no ending, as happens {after}"
                    ),
                )
            }
        }
    };
    Finding {
        span: locked.map(Target::Card).or(last).map(|card| card.span(uses.deck)),
        evidence,
        route,
        ..finding
    }
}

/// What the cards that are nearest to being dealt are waiting for.
fn waiting_cards(work: &Work<'_>, game: &Playthrough) -> Vec<String> {
    let cards = work
        .uses
        .deck
        .cards()
        .filter(|card| card.pile().is_some_and(|pile| !pile.is_auto()))
        .take(2000);
    let waiting = cards.filter_map(|card| match &game.explain(card.id()).ok()?.reasons[..] {
        [Reason::Fails(tests) | Reason::PileShut(tests)] => {
            Some((tests.len(), format!("card `{}` waits for {}", card.name(), failed(tests))))
        }
        _ => None,
    });
    let mut waiting: Vec<_> = waiting.collect();
    waiting.sort_by_key(|(tests, _)| *tests);
    waiting.into_iter().take(3).map(|(_, words)| words).collect()
}
