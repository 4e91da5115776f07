//! Presents checkpoints, and keeps a wish to retry until the next tick.

use super::wings::{Visit, Wings};
use super::{Host, Line, Shown, Signal};
use crate::{Command, Error, Playthrough, Step, Token};

#[derive(Default)]
pub(super) struct Retries {
    /// The last request, with the wait that it carries.
    request: Option<Option<Token>>,
    /// The wait of the story's own `retry`. It is kept apart, since nothing else would ever end it.
    held: Option<Token>,
    /// The checkpoint that the story leaves on the next tick.
    leaving: Option<Visit>,
}

impl Retries {
    pub(super) fn is_asked_by(command: &Command) -> bool {
        command.name == "retry"
    }
}

impl<H: Host> Wings<H> {
    pub(super) fn present_checkpoint(
        &mut self,
        step: &Step,
        shown: Shown,
        visit: Visit,
    ) -> Result<(), Error> {
        match shown {
            Shown::Again if self.retries.leaving != Some(visit) => self.offer(visit),
            Shown::Again => {}
            Shown::Retried => {
                let variable = step.fields.variable("spawn_variable").map(|it| &*it.name);
                let spawn = variable.or(step.fields.text("spawn")).map(String::from);
                self.host.signal(Signal::Restart { spawn });
                self.say_line(step);
                self.leave(visit)?;
            }
            Shown::Arrival | Shown::Restored => {
                self.say_line(step);
                self.retries.leaving = Some(visit);
            }
        }
        Ok(())
    }

    fn say_line(&mut self, step: &Step) {
        let row = step.rows("lines").find(|row| row.fields.flag("when").unwrap_or(true));
        if let Some(line) = row.map(|row| Line::of(step, row)).filter(|it| !it.text.is_empty()) {
            self.host.signal(Signal::Line(line));
        }
    }

    pub(super) fn tick_checkpoint(&mut self) -> Result<(), Error> {
        let Retries { request, held, leaving } = std::mem::take(&mut self.retries);
        let is_live = |wait: Token| !self.game.is_stale(wait);
        if request.is_some_and(|wait| wait.is_none_or(is_live)) || held.is_some_and(is_live) {
            return self.act(Playthrough::retry).map(drop);
        }
        leaving.map_or(Ok(()), |visit| self.leave(visit))
    }

    pub(super) fn request_retry(&mut self, wait: Option<Token>) -> bool {
        let can = !self.is_stopped && self.game.checkpoint().is_some();
        self.retries.request = can.then_some(wait);
        can
    }

    /// Keeps the story at its own `retry` until the next tick, and says whether it has a checkpoint.
    pub(super) fn hold_for_retry(&mut self, wait: Token) -> bool {
        self.retries.held = self.game.checkpoint().map(|_| wait);
        self.retries.held.is_some()
    }

    pub(super) fn is_held_for_retry(&self, wait: Token) -> bool {
        self.retries.held == Some(wait)
    }
}
