//! Delivers an exchange's lines, one pause after another.

use super::wings::{Visit, Wings};
use super::{Host, Line, Shown, Signal, has_reached};
use crate::{Error, Step};

pub(super) struct Exchange {
    visit: Visit,
    lines: Vec<Line>,
    said: usize,
    /// How long is left of the last line's pause. Below 0, it is time that the next has already had.
    left: f64,
    is_offered: bool,
}

impl Exchange {
    /// Says the lines that are due, and whether the last pause is over.
    fn speak(&mut self, host: &mut impl Host) -> bool {
        while has_reached(0.0, self.left) {
            let Some(line) = self.lines.get(self.said) else { return true };
            host.signal(Signal::Line(line.clone()));
            (self.said, self.left) = (self.said + 1, self.left + line.pause);
        }
        false
    }
}

fn lines(step: &Step) -> Vec<Line> {
    let is_line = |repeater: &str| step.kind.role("pause", Some(repeater)).is_some();
    step.rows.iter().filter(|row| is_line(&row.repeater)).map(|row| Line::of(step, row)).collect()
}

impl<H: Host> Wings<H> {
    pub(super) fn present_exchange(&mut self, step: &Step, shown: Shown, visit: Visit) {
        if !self.is_current(visit) {
            return;
        }
        if shown != Shown::Again {
            let mut exchange =
                Exchange { visit, lines: lines(step), said: 0, left: 0.0, is_offered: false };
            // With no replies it leaves on a tick, so that a ring of exchanges cannot spin.
            exchange.is_offered = exchange.speak(&mut self.host) && !step.choices.is_empty();
            self.exchange = Some(exchange);
        } else if let Some(exchange) = self.exchange.as_mut().filter(|it| it.visit == visit) {
            exchange.lines = lines(step);
            if let Some(line) = exchange.lines.iter().take(exchange.said).next_back() {
                self.host.signal(Signal::Line(Line { is_redraw: true, ..line.clone() }));
            }
        }
        if self.exchange.as_ref().is_some_and(|it| it.is_offered) {
            self.offer(visit);
        }
    }

    pub(super) fn tick_exchange(&mut self, seconds: f64) -> Result<(), Error> {
        let is_speaking = self.is_speaking();
        let Some(exchange) = self.exchange.as_mut().filter(|_| is_speaking) else { return Ok(()) };
        exchange.left -= seconds;
        exchange.is_offered = exchange.speak(&mut self.host);
        let visit = exchange.visit;
        if exchange.is_offered { self.leave(visit) } else { Ok(()) }
    }

    /// Whether the current step is an exchange with a line or a pause still to come.
    pub(super) fn is_speaking(&self) -> bool {
        self.exchange.as_ref().is_some_and(|it| !it.is_offered && self.is_current(it.visit))
    }
}
