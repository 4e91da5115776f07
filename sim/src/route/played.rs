//! Routes that were played by hand, in which the player may act between any two steps.

use std::ops::ControlFlow;
use std::sync::Arc;

use serde_json::{Value as Json, json};
use storydeck_engine::internal::{Pause, Stepper};
use storydeck_engine::{Deck, Playthrough, Setup, Status, Value};

use super::file::{PLAYED, value_json};
use super::fit::{Fitting, stopped};
use super::read::value_of;
use super::{Move, Route, SavedRoute};
use crate::transcript::{
    Actor, Beat, ChangedBy, Finish, Halt, Narrator, Told, nothing_open, nothing_to_play,
};

/// The most steps between two moves. Cards of lines can lead to one another for ever.
const MAX_STEPS: u32 = 100_000;

/// Where a run played by hand began.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// At the opening, with this seed and these values by name.
    Start(u64, Vec<(String, Value)>),
    /// At this save.
    Save(Arc<str>),
}

impl Origin {
    /// The document of a route that began here.
    pub(crate) fn to_json(&self, route: &Route, deck: &Deck) -> Json {
        let mut document = json!({"storydeck": "route", "version": PLAYED});
        match self {
            Self::Start(seed, values) => {
                // As text, since JavaScript would round it as a number.
                document["seed"] = seed.to_string().into();
                let values = values.iter().map(|(name, value)| (name, value_json(value)));
                document["start"] = values.collect();
            }
            Self::Save(save) => {
                let save = serde_json::from_str(save.trim_start_matches('\u{feff}'));
                document["from"] = save.unwrap_or_default();
            }
        }
        document["turns"] = route.to_json(deck)["turns"].take();
        document
    }

    pub(super) fn from_json(document: &Json) -> Result<Self, &'static str> {
        if let Some(save) = document.get("from") {
            return Ok(Self::Save(save.to_string().into()));
        }
        let seed = document["seed"].as_str().and_then(|seed| seed.parse().ok());
        let values = document["start"].as_object().and_then(|values| {
            values.iter().map(|(name, value)| Some((name.clone(), value_of(value)?))).collect()
        });
        Ok(Self::Start(
            seed.ok_or("its `seed` is not a whole number in quotes")?,
            values.ok_or("its `start` does not give qualities their values")?,
        ))
    }

    /// Plays up to the first pause. What the setup sets wins over the route's own start.
    fn begin<A: Actor, L: FnMut(Beat) -> ControlFlow<()>>(
        &self,
        setup: &Setup,
        host: &mut Narrator<A, L>,
    ) -> Result<Stepper, storydeck_engine::Error> {
        let deck = setup.deck();
        match self {
            Self::Start(seed, values) => {
                let mut own = setup.clone();
                for (name, value) in values {
                    if !setup.sets(deck.quality(name)?.id().index() as u32) {
                        own = own.set(name, value.clone())?;
                    }
                }
                Ok(Stepper::start(&own, *seed, host))
            }
            Self::Save(save) => {
                let (mut game, _) = Playthrough::restore(deck, save)?;
                for (quality, value) in setup.values() {
                    game.set(*quality, value.clone())?;
                }
                Ok(host.take_over(game))
            }
        }
    }
}

impl<A: Actor, L: FnMut(Beat) -> ControlFlow<()>> Narrator<A, L> {
    /// Tells a restored game from the step that it stands at.
    pub(crate) fn take_over(&mut self, game: Playthrough) -> Stepper {
        let driver = storydeck_engine::internal::Driver::resume(game);
        let (game, state) = (driver.game(), driver.state());
        self.told = Told::new(game.deck(), &state.values, state.turn);
        self.open_turn(state);
        game.step().into_iter().for_each(|step| self.tell(Beat::Step(Box::new(step))));
        Stepper::resume(driver.into_game(), self)
    }
}

impl Move {
    /// Whether the player made it, and not the dice.
    fn is_players(&self) -> bool {
        matches!(self, Self::Play(_) | Self::Choose(_) | Self::Discard(_) | Self::Wait)
            || matches!(self, Self::Force(..) | Self::Retry(_) | Self::Stop(_))
    }

    fn after(&self) -> Option<u32> {
        match *self {
            Self::Force(_, _, after) | Self::Retry(after) | Self::Stop(after) => after,
            _ => None,
        }
    }
}

/// Makes one of the player's moves, if the run stands where it can. The host supplies any pick.
pub(crate) fn perform<A: Actor, L: FnMut(Beat) -> ControlFlow<()>>(
    made: &Move,
    stepper: &mut Stepper,
    host: &mut Narrator<A, L>,
) -> Result<(), String> {
    match (made, stepper.pause()) {
        (Move::Play(_) | Move::Choose(_) | Move::Wait, Pause::Hand | Pause::Choice)
        | (Move::Wait, Pause::Idle) => stepper.go(host),
        (Move::Wait, _) => return Err(stopped(stepper.driver().game())),
        (Move::Discard(card), _) => stepper.discard(*card, host),
        (Move::Force(quality, value, _), _) => {
            stepper.write(*quality, value).map_err(|error| error.to_string())?;
            host.tell_changes_by(ChangedBy::Writer, stepper.driver().state());
            host.told.has_played |= stepper.has_met_objective();
            stepper.refresh(host);
        }
        (Move::Retry(_), _) if !stepper.retry(host) => {
            return Err("no checkpoint has been reached, so there is nothing to retry".into());
        }
        _ => {}
    }
    host.tell_changes(stepper.driver().state());
    Ok(())
}

/// How the run has stopped, if it has.
pub(crate) fn finish_of(stepper: &Stepper) -> Option<Finish> {
    let game = stepper.driver().game();
    let halt = match (game.status(), stepper.pause()) {
        (Status::Failed(error), _) => Halt::Error(error.clone()),
        (Status::Ended(ending), _) => Halt::Ended(*ending),
        (Status::DeadEnd, _) => Halt::DeadEnd(nothing_open(game)),
        (_, Pause::Stuck(locked)) => Halt::DeadEnd(nothing_to_play(game, locked)),
        _ => return None,
    };
    Some(Finish { turns: game.turn(), halt })
}

impl SavedRoute {
    /// The route's own dice give the very hands and words that were seen. Only if an edit has made
    /// them deal otherwise are they steered.
    pub(super) fn tell_played(
        &self,
        origin: &Origin,
        setup: &Setup,
        listen: impl FnMut(Beat) -> ControlFlow<()>,
    ) -> Finish {
        match self.follow::<false>(origin, setup, |_| ControlFlow::Continue(())).halt {
            Halt::Misfit { .. } => self.follow::<true>(origin, setup, listen),
            _ => self.follow::<false>(origin, setup, listen),
        }
    }

    fn follow<const STEERS: bool>(
        &self,
        origin: &Origin,
        setup: &Setup,
        listen: impl FnMut(Beat) -> ControlFlow<()>,
    ) -> Finish {
        // Each is a move of the player's and the rolls that came of it. The first has only rolls.
        let mut parts = vec![Vec::new()];
        for made in self.route.turns.iter().flatten() {
            if made.is_players() {
                parts.push(Vec::new());
            }
            parts.last_mut().into_iter().for_each(|part| part.push(made.clone()));
        }
        let take_up = |fitting: &mut Fitting<STEERS>, at: usize| {
            let is_aside = |made: &Move| matches!(made, Move::Force(..) | Move::Discard(_));
            let next = parts[at + 1..].iter().find(|part| !is_aside(&part[0]));
            let is_ticked =
                |made: &&Move| !matches!(made, Move::Wait | Move::Force(..) | Move::Retry(_));
            fitting.begin(&parts[at].iter().filter(is_ticked).cloned().collect::<Vec<_>>(), next);
        };
        let misfit = |turns: u32, reason| Finish {
            turns,
            halt: Halt::Misfit { turn: turns.saturating_add(1), reason },
        };

        let host = &mut Narrator::new(setup.deck(), Fitting::<STEERS>::new(setup.deck()), listen);
        host.actor.follower.deals_ahead = true;
        take_up(&mut host.actor, 0);
        let mut stepper = match origin.begin(setup, host) {
            Ok(stepper) => stepper,
            Err(error) => {
                let halt = Halt::Misfit { turn: 0, reason: error.to_string() };
                return Finish { turns: 0, halt };
            }
        };
        for at in 1..=parts.len() {
            let made = parts.get(at).map_or(&Move::Stop(None), |part| &part[0]);
            let turn = stepper.driver().game().turn();
            for _ in 0..made.after().unwrap_or(MAX_STEPS).min(MAX_STEPS) {
                if stepper.pause() != Pause::Step {
                    break;
                }
                stepper.go(host);
            }
            let (game, state) = (stepper.driver().game(), stepper.driver().state());
            host.tell_changes(state);
            let goes_on = matches!(made, Move::Retry(_) | Move::Force(..));
            if matches!(game.status(), Status::Failed(_)) && !goes_on {
                break;
            }
            host.actor.finish(game);
            if let Some(reason) = host.actor.misfit.take() {
                return misfit(turn, reason);
            } else if let Move::Stop(_) = made {
                break;
            }
            let turn = game.turn();
            take_up(&mut host.actor, at);
            let done = perform(made, &mut stepper, host);
            if let Some(reason) = done.err().or(host.actor.misfit.take()) {
                return misfit(turn, reason);
            }
        }
        host.close(stepper.driver());
        let turns = stepper.driver().game().turn();
        match (finish_of(&stepper), &self.gone) {
            (Some(failed @ Finish { halt: Halt::Error(_), .. }), _) => failed,
            (_, Some(gone)) => misfit(turns, gone.clone()),
            (finish, None) => finish.unwrap_or(Finish { turns, halt: Halt::RouteEnds }),
        }
    }
}
