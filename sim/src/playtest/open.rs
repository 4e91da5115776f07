//! Begins a playtest partway: in a simulated run, on a route, or where it stood in an older deck.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::ControlFlow;

use storydeck_engine::internal::{Driver, Pause, Pick, Stepper, tables};
use storydeck_engine::{CardId, Deck, Error, Notice, Playthrough, Setup, Status};

use super::{Person, Playtest, Point, with_host};
use crate::route::{Follower, Origin};
use crate::run::Replay;
use crate::transcript::{Actor, Narrator, Told};
use crate::{Beat, Move, PlayedBy, Route, Simulation};

/// The most picks, steps and idle turns that are played to come to a turn of a run.
const MAX_PAUSES: usize = 50_000;

/// How many turns of a route can be taken back.
const TURNS_KEPT: usize = 30;

/// How far the last turn of a route is played.
#[derive(Clone, Copy, PartialEq)]
enum Until<'a> {
    FirstPick,
    LastPick,
    /// The same, unless this card comes first. The flag says that it has been played, which its
    /// count of plays does not once a retry has taken that back.
    Card(CardId, &'a Cell<bool>),
}

impl Actor for Follower {}

impl Playtest {
    /// One of a simulation's runs, at the first pick of a turn, or else where it stopped. It has that
    /// run's dice, so the same picks go on as the run did.
    pub fn of_run(simulation: &Simulation, run: u64, turn: Option<u32>) -> Self {
        let (mut moves, last) = (VecDeque::new(), turn.unwrap_or(u32::MAX));
        let finish = simulation.tell(run, |beat| {
            match beat {
                Beat::Played(card, PlayedBy::Player) => moves.push_back(Move::Play(card)),
                Beat::Chose(choice) => moves.push_back(Move::Choose(choice)),
                Beat::Discarded(card) => moves.push_back(Move::Discard(card)),
                Beat::Turn(number) if number >= last => return ControlFlow::Break(()),
                _ if moves.len() > MAX_PAUSES => return ControlFlow::Break(()),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        let (_, seed) = Replay::of(simulation, run);
        let mut play = Self::start(&simulation.setup, seed);
        let last = last.min(finish.turns.saturating_add(1));
        for _ in 0..MAX_PAUSES {
            let has_come = play.game().turn().saturating_add(1) >= last;
            let has_moved = match (play.pause(), moves.front()) {
                (Pause::Step, _) => play.go_on(),
                (Pause::Idle, Some(&Move::Discard(card))) if play.may_discard(card) => {
                    moves.pop_front().is_some_and(|made| play.make(made).is_ok())
                }
                (Pause::Idle, _) => !has_come && play.go_on(),
                (Pause::Hand | Pause::Choice, _) => match moves.pop_front() {
                    Some(Move::Play(card)) => play.play(card).is_ok(),
                    Some(Move::Choose(choice)) => play.choose(choice).is_ok(),
                    _ => false,
                },
                (Pause::Over | Pause::Stuck(_), _) => false,
            };
            if !has_moved {
                break;
            }
        }
        play
    }

    /// A route that a check found, at the first pick of a turn, or else just before its last pick.
    /// If it leads to a `card`, it stops sooner where that is to be picked or has come up.
    ///
    /// For the rest of that turn, the dice fall as the route says for as long as its picks are made.
    pub fn of_route(
        setup: &Setup,
        route: &Route,
        turn: Option<u32>,
        card: Option<CardId>,
    ) -> Result<Self, String> {
        let (deck, news) = (setup.deck(), RefCell::new(Vec::new()));
        let at = turn.map_or(usize::MAX, |turn| turn as usize).clamp(1, route.length().max(1));
        let moves = |number: usize| route.turns.get(number).map_or(&[][..], Vec::as_slice);
        let has_come = Cell::new(false);
        let listen = |beat| {
            has_come
                .update(|it| it || matches!(beat, Beat::Played(played, _) if Some(played) == card));
            news.borrow_mut().push(beat);
            ControlFlow::Continue(())
        };
        let mut host = Narrator::new(deck, Follower::new(deck), listen);
        let (mut driver, mut earlier) = (Driver::new(deck), VecDeque::new());
        host.actor.begin(moves(0), route.turns.get(1));
        driver.start(setup, 0, &mut host);
        for number in 1..=at {
            host.actor.begin(moves(number), route.turns.get(number + 1));
            for made in moves(number) {
                let Move::Set(quality, value) = made else { continue };
                host.open_turn(driver.state());
                driver.set(*quality, value.clone()).map_err(|error| error.to_string())?;
                host.game_wrote(driver.state());
            }
            if number == at || !driver.state().is_playing() {
                break;
            }
            if number + TURNS_KEPT >= at && picks(moves(number)) > 0 {
                let (told, follower) = (host.told.clone(), host.actor.clone());
                let mut aside =
                    Narrator::resume(deck, told, follower, |_| ControlFlow::Continue(()));
                let mut then =
                    point(driver.game().clone(), &mut aside, moves(number), Until::FirstPick)?;
                then.hear(&news.borrow());
                earlier.push_back(then);
            }
            driver.turn(&mut host);
            if host.actor.missed() {
                return Err(format!("turn {number} of the route cannot be played in this deck"));
            }
        }
        let until = match (turn, card) {
            (Some(_), _) => Until::FirstPick,
            (None, Some(card)) => Until::Card(card, &has_come),
            (None, None) => Until::LastPick,
        };
        let mut now = point(driver.into_game(), &mut host, moves(at), until)?;
        let news = news.take();
        now.hear(&news);
        let mut play = Self { now, earlier, log: Vec::new(), news };
        if route.length() == 0 && matches!(play.pause(), Pause::Hand | Pause::Idle) {
            // The route says nothing of the first hand, which was steered all the same.
            play.tell(None, |stepper, host| stepper.refresh(host));
        }
        Ok(play)
    }

    /// The picks that a route goes on with in this turn, if the playtest is still on one.
    pub fn lead(&self) -> Vec<Move> {
        let left = self.now.lead.iter().flat_map(|lead| lead.left());
        left.filter(|made| matches!(made, Move::Play(_) | Move::Choose(_))).cloned().collect()
    }

    /// Goes on in an edited deck, through a save, and says what no longer fits it.
    ///
    /// That is no move. An undo goes back to the deck that was played, so carry it over again then.
    pub fn carry_to(&mut self, deck: &Deck) -> Result<Vec<Notice>, Error> {
        let save = self.game().save()?;
        let (game, notices) = Playthrough::restore(deck, &save)?;
        let told = Told::new(deck, &tables(deck).start, 0);
        self.news.clear();
        let (stepper, told, moves) =
            with_host((deck, told), &mut Person::default(), &mut self.news, |host| {
                let mut stepper = host.take_over(game);
                // The edit may have added a choice, or opened one.
                let is_shut = *stepper.driver().game().status() == Status::DeadEnd;
                if is_shut || stepper.pause() == Pause::Choice {
                    stepper.refresh(host);
                }
                stepper
            });
        let (first, turn) = (self.log.len(), stepper.driver().game().turn());
        self.log.extend(moves.into_iter().map(|made| (turn, made)));
        let now = Point::new(stepper, told, Origin::Save(save.into()), first..self.log.len());
        self.now = Point { said: std::mem::take(&mut self.now.said), ..now };
        self.now.hear(&self.news);
        Ok(notices)
    }
}

fn picks(moves: &[Move]) -> usize {
    moves.iter().filter(|made| matches!(made, Move::Play(_) | Move::Choose(_))).count()
}

/// Plays part of a turn that has these moves.
fn point<L: FnMut(Beat) -> ControlFlow<()>>(
    game: Playthrough,
    host: &mut Narrator<Follower, L>,
    moves: &[Move],
    until: Until<'_>,
) -> Result<Point, String> {
    let (mut stepper, mut left) = (Stepper::resume(game, host), picks(moves));
    for _ in 0..MAX_PAUSES {
        let next = host.actor.wanted();
        match (stepper.pause(), until) {
            (_, Until::Card(_, has_come)) if has_come.get() => break,
            (Pause::Hand, Until::Card(card, _)) if next == Some(Pick::Card(card)) => break,
            (Pause::Step, Until::Card(..)) => {}
            (Pause::Step, _) if left > 0 => {}
            (Pause::Hand | Pause::Choice, _) if until != Until::FirstPick && left > 1 => left -= 1,
            _ => break,
        }
        stepper.go(host);
    }
    host.tell_changes(stepper.driver().state());
    let save = stepper.driver().game().save().map_err(|error| error.to_string())?;
    let point = Point::new(stepper, host.told.clone(), Origin::Save(save.into()), 0..0);
    Ok(Point { lead: Some(host.actor.clone()), ..point })
}
