//! Puts a playthrough on a stage, whose messages the game polls.

use serde_json::Value as Json;
use storydeck_engine::Error;
use storydeck_engine::stage::{Context, Handler, Shown, Stage};
use storydeck_views as views;
use storydeck_views::object;

use crate::deck::fault;
use crate::game::Seat;
use crate::mailbox::{Action, Letter, Mailbox};
use crate::{Code, Failure, Game, Outcome};

/// Polling pauses after so many messages, or handlers that answer at once could go round for ever.
const MAX_POLLED: u32 = 10_000;

/// A handler's claim on a type of node.
#[derive(Clone, Debug)]
pub struct Claim {
    /// What errors and messages call the handler.
    pub name: String,
    /// The id of the type.
    pub kind: String,
    /// The ready-made handler that does the work. With none, the game is sent `handle` messages.
    pub ready_made: Option<String>,
}

impl Claim {
    fn into_handler(self) -> Outcome<Handler<Mailbox>> {
        let Self { name, kind, ready_made } = self;
        let handler = match ready_made.as_deref() {
            Some("exchange") => Handler::exchange(),
            Some("location") => Handler::location(),
            Some("loot_roll") => Handler::loot_roll(),
            Some("sequence") => Handler::sequence(),
            Some("teach") => Handler::teach(),
            Some("checkpoint") => Handler::checkpoint(),
            Some(other) => {
                let all = "exchange, location, loot_roll, sequence, teach or checkpoint";
                let message = format!("no ready-made handler is called `{other}`; use {all}");
                return Err(Failure::new(Code::BadHandlers, message));
            }
            None => {
                Handler::new(&name.clone(), "", move |step, shown, on: &mut Context<Mailbox>| {
                    on.host().present(step, shown, Some(name.clone()));
                    Ok(())
                })
            }
        };
        Ok(handler.claiming(&kind))
    }
}

#[expect(missing_docs, reason = "each is the stage's call of the same name")]
impl Game {
    /// Gives the playthrough a stage for good. From now on, what each call does is told in messages.
    pub fn open_stage(&mut self) -> Outcome<()> {
        let Seat::Alone(game) = &self.seat else {
            return Err(Failure::new(Code::BadArgument, "this playthrough already has a stage"));
        };
        self.seat = Seat::Staged(Box::new(Stage::new((**game).clone(), Mailbox::default())));
        Ok(())
    }

    pub fn install(&mut self, claims: Vec<Option<Claim>>) -> Outcome<()> {
        let handlers = claims.into_iter().map(|it| it.map(Claim::into_handler).transpose());
        let handlers: Vec<_> = handlers.collect::<Outcome<_>>()?;
        Ok(self.stage_mut()?.install(handlers)?)
    }

    /// Has the command of this name sent as a message. The story then waits until it is completed.
    pub fn hook(&mut self, command: &str) -> Outcome<()> {
        self.stage_mut()?.host_mut().hooks.insert(command.into());
        Ok(())
    }

    /// The oldest message that has not been polled.
    pub fn poll(&mut self) -> Option<Json> {
        self.polled += 1;
        while self.polled <= MAX_POLLED
            && let Some(message) = self.untold.pop_front()
        {
            // What the game did about an earlier message may have ended this wait.
            if message["token"].as_u64().is_none_or(|token| !self.is_stale(token as u32)) {
                return Some(message);
            }
        }
        self.polled = 0;
        None
    }

    pub fn start(&mut self) -> Outcome<()> {
        self.on_stage(Stage::start)
    }

    pub fn tick(&mut self, seconds: f64) -> Outcome<()> {
        let done = self.on_stage(|stage| stage.tick(seconds));
        let actions = &mut self.stage_mut()?.host_mut().actions;
        actions.values_mut().for_each(|action| action.is_fresh = false);
        done
    }

    pub fn redraw(&mut self) -> Outcome<()> {
        self.on_stage(Stage::redraw)
    }

    pub fn dismiss(&mut self) -> Outcome<bool> {
        self.on_stage(|stage| Ok(stage.dismiss()))
    }

    /// With a token other than 0, the request is dropped if that is stale by the next tick.
    pub fn request_retry(&mut self, token: u32) -> Outcome<bool> {
        let wait = self.token(token);
        let stage = self.stage_mut()?;
        Ok((token == 0 || wait.is_some()) && stage.request_retry(wait))
    }

    /// Begins again from a copy of `other`, which must be of the same deck.
    pub fn restart(&mut self, other: &Self) -> Outcome<()> {
        let tables =
            |game: &Self| storydeck_engine::internal::tables(game.game().deck()) as *const _;
        if !std::ptr::eq(tables(self), tables(other)) {
            return Err(Error::OtherDeck("playthrough").into());
        }
        self.stage_mut()?.host_mut().leave_all();
        self.on_stage(|stage| stage.restart(other.game().clone()))
    }

    pub fn stop(&mut self) -> Outcome<()> {
        self.on_stage(|stage| {
            stage.stop();
            stage.host_mut().leave_all();
            Ok(())
        })
    }

    /// Whether the story still stands where it did for the message with this `visit`.
    pub fn is_current(&self, visit: u32) -> Outcome<bool> {
        let stage = self.stage()?;
        Ok(stage.game().step_id().is_some_and(|step| stage.host().visit(step) == visit))
    }

    /// An action has gone down. It counts as pressed on the next tick, and then as held.
    pub fn press(&mut self, action: &str) -> Outcome<()> {
        let action = self.action(action)?;
        action.is_fresh |= !std::mem::replace(&mut action.is_down, true);
        Ok(())
    }

    /// An action has come up.
    pub fn release(&mut self, action: &str) -> Outcome<()> {
        self.action(action)?.is_down = false;
        Ok(())
    }

    /// A stick is pushed this far, until it is pushed another way.
    pub fn push(&mut self, action: &str, amount: f64) -> Outcome<()> {
        self.action(action)?.push = amount;
        Ok(())
    }

    /// What prompts show for an action. With empty text they show its name.
    pub fn set_glyph(&mut self, action: &str, glyph: &str) -> Outcome<()> {
        let glyphs = &mut self.stage_mut()?.host_mut().glyphs;
        match glyph {
            "" => glyphs.remove(action),
            _ => glyphs.insert(action.into(), glyph.into()),
        };
        Ok(())
    }

    /// Whether a sequence whose time has run out offers its ends, and does not take the last.
    pub fn wait_at_ends(&mut self, waits: bool) -> Outcome<()> {
        self.stage_mut()?.host_mut().waits_at_ends = waits;
        Ok(())
    }
}

impl Game {
    pub(crate) fn stage(&self) -> Outcome<&Stage<Mailbox>> {
        match &self.seat {
            Seat::Staged(stage) => Ok(stage),
            Seat::Alone(_) => Err(no_stage()),
        }
    }

    fn stage_mut(&mut self) -> Outcome<&mut Stage<Mailbox>> {
        match &mut self.seat {
            Seat::Staged(stage) => Ok(stage),
            Seat::Alone(_) => Err(no_stage()),
        }
    }

    fn action(&mut self, action: &str) -> Outcome<&mut Action> {
        Ok(self.stage_mut()?.host_mut().actions.entry(action.into()).or_default())
    }

    /// Messages are written at once, so that they read the same whenever they are polled.
    pub(crate) fn on_stage<T>(
        &mut self,
        work: impl FnOnce(&mut Stage<Mailbox>) -> Result<T, Error>,
    ) -> Outcome<T> {
        let stage = self.stage_mut()?;
        let done = work(stage);
        for letter in std::mem::take(&mut stage.host_mut().letters) {
            if !matches!(&letter, Letter::Event(event) if !self.is_told(event)) {
                self.untold.push_back(self.message(letter));
            }
        }
        Ok(done?)
    }

    fn message(&self, letter: Letter) -> Json {
        match letter {
            Letter::Step(step, shown, visit, handler) => object! {
                "kind": if handler.is_some() { "handle" } else { "step" },
                "handler": handler,
                "shown": match shown {
                    Shown::Arrival => "arrival",
                    Shown::Restored => "restored",
                    Shown::Retried => "retried",
                    _ => "again",
                },
                "visit": visit,
                "step": views::step(self.game(), &step),
            },
            Letter::Problem(problem) => object! {"kind": "problem", "problem": fault(&problem)},
            Letter::Signal(signal) => views::signal(self.game(), &signal),
            Letter::Event(event) => self.event(&event),
        }
    }
}

fn no_stage() -> Failure {
    Failure::new(Code::NoStage, "this playthrough has no stage; open one first")
}
