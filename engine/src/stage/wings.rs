//! All of a stage but its handlers: moves the story, and tells the host what came of it.

use std::collections::VecDeque;

use super::checkpoint::Retries;
use super::exchange::Exchange;
use super::sequence::Sequence;
use super::teach::Teacher;
use super::{Answer, Host, Shown, Signal};
use crate::{Command, Diagnostic, Error, Event, Offered, Playthrough, Step, StepChoice, StepId};

/// How many events one call tells. A ring of nodes or commands that never waits goes on at the next.
const MAX_EVENTS: usize = 10_000;

pub(super) struct Wings<H> {
    pub(super) game: Playthrough,
    pub(super) host: H,
    pub(super) is_stopped: bool,
    /// Counts restores and retries, after which an id may be met again.
    era: u64,
    untold: VecDeque<Event>,
    allowance: usize,
    /// Why the next step is shown.
    next: Shown,
    /// The step that the host was last given.
    drawn: Option<Drawn>,
    /// The story has been touched since that was compared with how it stands.
    is_touched: bool,
    /// Steps whose global event has come, and whose handler has not.
    pub(super) unhandled: VecDeque<(Step, Shown, Visit)>,
    pub(super) exchange: Option<Exchange>,
    pub(super) sequence: Option<Sequence>,
    pub(super) teacher: Teacher,
    pub(super) retries: Retries,
}

/// One stay at a step. Unlike the step's id, it does not outlast a restore or a retry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Visit(u64, StepId);

/// What must change for a step to be drawn again unasked. Its fields are left out, or a handler
/// that writes a quality which its step shows would be called for ever.
#[derive(PartialEq)]
struct Drawn {
    step: StepId,
    offer: Vec<Offered>,
    language: String,
}

impl Drawn {
    fn of(step: StepId, game: &Playthrough) -> Self {
        Self { step, offer: game.choices().to_vec(), language: game.language().into() }
    }
}

impl<H: Host> Wings<H> {
    pub(super) fn new(game: Playthrough, host: H) -> Self {
        let mut wings = Self {
            game,
            host,
            is_stopped: false,
            era: 0,
            untold: VecDeque::new(),
            allowance: 0,
            next: Shown::Arrival,
            drawn: None,
            is_touched: false,
            unhandled: VecDeque::new(),
            exchange: None,
            sequence: None,
            teacher: Teacher::default(),
            retries: Retries::default(),
        };
        wings.open();
        wings
    }

    /// Takes up a playthrough, with whatever its last call did.
    pub(super) fn open(&mut self) {
        let events = self.game.events().to_vec();
        self.rejoin(events);
    }

    /// Takes up a playthrough that is not the one that was being played.
    pub(super) fn rejoin(&mut self, events: Vec<Event>) {
        self.forget();
        self.is_stopped = false;
        let is_told = events.iter().any(|it| matches!(it, Event::Step(_) | Event::Command(_)));
        self.untold.extend(events);
        if is_told {
            return;
        }
        if let Some(step) = self.game.step() {
            self.next = Shown::Restored;
            self.untold.push_back(Event::Step(Box::new(step)));
        }
        self.untold.extend(self.game.command().map(|it| Event::Command(Box::new(it))));
    }

    /// Leaves every step, and drops what was still to be told of them.
    pub(super) fn forget(&mut self) {
        self.era += 1;
        self.untold.clear();
        self.unhandled.clear();
        (self.next, self.drawn, self.retries) = (Shown::Arrival, None, Retries::default());
    }

    pub(super) fn is_current(&self, Visit(era, step): Visit) -> bool {
        !self.is_stopped && era == self.era && self.game.step_id() == Some(step)
    }

    /// Works on the playthrough, and tells the host all that happened, even if the work then failed.
    pub(super) fn act<T>(
        &mut self,
        work: impl FnOnce(&mut Playthrough) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let done = self.record(work);
        self.tell()?;
        done
    }

    fn record<T>(&mut self, work: impl FnOnce(&mut Playthrough) -> T) -> T {
        let (done, events) = self.game.recording(work);
        self.is_touched = true;
        let Some(mut events) = events else {
            self.rejoin(Vec::new());
            return done;
        };
        // Later calls of the same work may have changed its language, or locked a choice.
        if let Some(Event::Step(step)) = events.iter_mut().rfind(|it| matches!(it, Event::Step(_)))
            && let Some(fresh) = self.game.live_step().filter(|it| it.id == step.id)
        {
            **step = fresh;
        }
        self.untold.extend(events);
        done
    }

    /// Begins one of the game's calls.
    pub(super) fn renew_allowance(&mut self) {
        self.allowance = MAX_EVENTS;
    }

    pub(super) fn tell(&mut self) -> Result<(), Error> {
        loop {
            self.release_sequence();
            let Some(event) = self.untold.pop_front_if(|_| self.allowance > 0) else {
                return Ok(());
            };
            self.allowance -= 1;
            match event {
                Event::Step(step) => {
                    let shown = std::mem::replace(&mut self.next, Shown::Arrival);
                    self.show(*step, shown);
                }
                Event::Command(command) if self.game.is_stale(command.token) => {}
                Event::Command(command) => self.hook(&command)?,
                Event::Retried => {
                    (self.era, self.next) = (self.era + 1, Shown::Retried);
                    self.release_sequence();
                    self.host.event(&event);
                }
                _ => self.host.event(&event),
            }
        }
    }

    fn show(&mut self, step: Step, shown: Shown) {
        self.drawn = Some(Drawn::of(step.id, &self.game));
        self.host.step(&step, shown);
        let visit = Visit(self.era, step.id);
        self.unhandled.push_back((step, shown, visit));
    }

    fn hook(&mut self, command: &Command) -> Result<(), Error> {
        let is_retry = Retries::is_asked_by(command);
        let answer = match is_retry && self.game.checkpoint().is_none() {
            true => Answer::Done,
            false => self.host.command(command),
        };
        match answer {
            Answer::Later => return Ok(()),
            _ if is_retry && self.hold_for_retry(command.token) => return Ok(()),
            Answer::Done => {}
            Answer::Missing => self.host.problem(Diagnostic::error(
                "command-hook-missing",
                self.game.waiting_at(),
                format!("the game has no hook for the command `{}`", command.name),
                "answer it in `Host::command`, or remove the `await`",
            )),
        }
        self.record(|game| game.complete(command.token)).map(drop)
    }

    /// Presents the step that is being looked at again, if there is one.
    pub(super) fn redraw(&mut self) -> bool {
        self.drawn = None;
        self.game.step().map(|step| self.show(step, Shown::Again)).is_some()
    }

    /// Redraws if what the host was last given no longer stands, and says whether it did.
    pub(super) fn catch_up(&mut self) -> bool {
        if !(self.untold.is_empty() && std::mem::take(&mut self.is_touched)) {
            return false;
        }
        self.translate_tip();
        let now = self.game.viewed().map(|id| Drawn::of(id, &self.game));
        if now == self.drawn || self.allowance == 0 {
            return false;
        }
        self.allowance -= 1;
        self.redraw()
    }

    /// Leaves a step that is still current. If it has choices, they are offered instead.
    pub(super) fn leave(&mut self, visit: Visit) -> Result<(), Error> {
        if self.is_current(visit) {
            self.act(Playthrough::advance)?;
            self.offer(visit);
        }
        Ok(())
    }

    /// Offers the choices of a step that is still current, if it has any.
    pub(super) fn offer(&mut self, visit: Visit) {
        let choices = self.choices(visit);
        if choices.is_empty() {
            return;
        }
        // They may have come up only on the advance, and this spares the redraw that would repeat them.
        self.drawn.iter_mut().for_each(|drawn| drawn.offer = self.game.choices().to_vec());
        self.host.signal(Signal::Choices(choices));
    }

    pub(super) fn choices(&self, visit: Visit) -> Vec<StepChoice> {
        let step = self.game.live_step().filter(|_| self.is_current(visit));
        step.map(|step| step.choices).unwrap_or_default()
    }
}
