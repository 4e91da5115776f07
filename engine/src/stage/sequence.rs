//! Plays a sequence's rows along its ruler.

use std::collections::VecDeque;

use super::wings::{Visit, Wings};
use super::{Host, Shown, Signal, has_reached};
use crate::{Error, Playthrough, Row, Step, compact};

/// The rows of a sequence on their shared ruler.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// The declared length if that is above 0, and otherwise the latest end of any row.
    pub length: f64,
    /// Of all its lanes, by start. Equal starts go by the type's order of lanes, then as written.
    pub rows: Vec<Timed>,
}

/// One row of a lane.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timed {
    /// The row. Its `repeater` is the lane.
    pub row: Row,
    /// When it fires. Never below 0.
    pub start: f64,
    /// How long it is held: 0 for an instant.
    pub duration: f64,
}

impl Timeline {
    /// Reads a step of any type by its roles. Each repeater with a `start` is a lane.
    pub fn of(step: &Step) -> Self {
        let lanes = step.kind.roles.iter().filter(|role| role.name == "start");
        let rows = lanes.filter_map(|role| role.repeater.as_deref()).flat_map(|it| step.rows(it));
        let timed = |row: &Row| {
            let code = |role| step.kind.role(role, Some(&row.repeater));
            let number = |role| code(role).and_then(|it| row.fields.number(it)).unwrap_or(0.0);
            let [start, duration] = ["start", "duration"].map(|role| number(role).max(0.0));
            Timed { row: row.clone(), start, duration }
        };
        let mut rows: Vec<_> = rows.map(timed).collect();
        compact::sort(&mut rows, |a, b| a.start.total_cmp(&b.start));
        let declared = step.kind.role("length", None).and_then(|code| step.fields.number(code));
        let latest = || rows.iter().map(Timed::end).fold(0.0, f64::max);
        Self { length: declared.filter(|&length| length > 0.0).unwrap_or_else(latest), rows }
    }
}

impl Timed {
    fn end(&self) -> f64 {
        self.start + self.duration
    }
}

pub(super) struct Sequence {
    visit: Visit,
    length: f64,
    time: f64,
    coming: VecDeque<Timed>,
    /// By their ends.
    held: VecDeque<Timed>,
}

impl Sequence {
    /// Starts and ends the rows that are due, in the order of their times. An end comes before a
    /// start at the same time, so that one caption makes way for the next.
    fn run(&mut self, host: &mut impl Host) {
        let now = self.time.min(self.length);
        loop {
            let until = self.coming.front().map_or(now, |next| next.start.min(now));
            while let Some(row) = self.held.pop_front_if(|row| has_reached(until, row.end())) {
                host.signal(Signal::RowEnded(row));
            }
            let Some(row) = self.coming.pop_front_if(|row| has_reached(now, row.start)) else {
                return;
            };
            if row.duration > 0.0 {
                let at = self.held.partition_point(|held| held.end() <= row.end());
                self.held.insert(at, row.clone());
            }
            host.signal(Signal::RowStarted(row));
        }
    }

    fn release(self, host: &mut impl Host) {
        self.held.into_iter().for_each(|row| host.signal(Signal::RowEnded(row)));
    }
}

impl<H: Host> Wings<H> {
    pub(super) fn present_sequence(&mut self, step: &Step, shown: Shown, visit: Visit) {
        if !self.is_current(visit) {
            return;
        }
        if shown != Shown::Again {
            let Timeline { length, rows } = Timeline::of(step);
            let (coming, held) = (rows.into(), VecDeque::new());
            let sequence = Sequence { visit, length, time: 0.0, coming, held };
            self.sequence.insert(sequence).run(&mut self.host);
            return;
        }
        // The times are final, but the words may now be in another language.
        for Timed { row, .. } in self.sequence.iter_mut().flat_map(|it| &mut it.coming) {
            let fresh = step.rows(&row.repeater).find(|it| it.id == row.id).cloned();
            fresh.into_iter().for_each(|fresh| *row = fresh);
        }
    }

    pub(super) fn tick_sequence(&mut self, seconds: f64) -> Result<(), Error> {
        let Some(sequence) = &mut self.sequence else { return Ok(()) };
        sequence.time += seconds;
        sequence.run(&mut self.host);
        let Some(over) = self.sequence.take_if(|it| has_reached(it.time, it.length)) else {
            return Ok(());
        };
        let visit = over.visit;
        over.release(&mut self.host);
        self.act(Playthrough::advance)?;
        let ends = self.choices(visit);
        if !ends.is_empty() {
            match self.host.sequence_end(&ends) {
                Some(end) => self.act(|game| game.choose(end).map(drop))?,
                None => self.host.signal(Signal::Choices(ends)),
            }
        }
        Ok(())
    }

    /// Drops a sequence that the story has left, and ends the rows that it held.
    pub(super) fn release_sequence(&mut self) {
        let is_left = self.sequence.as_ref().is_some_and(|it| !self.is_current(it.visit));
        if let Some(left) = self.sequence.take_if(|_| is_left) {
            left.release(&mut self.host);
        }
    }
}
