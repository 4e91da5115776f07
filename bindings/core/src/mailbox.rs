//! A host that keeps what it is told, and answers from what the game has said beforehand.

use std::collections::{BTreeMap, BTreeSet};

use storydeck_engine::stage::{Answer, Host, Input, Shown, Signal};
use storydeck_engine::{ChoiceId, Command, Diagnostic, Event, Step, StepChoice, StepId};

#[derive(Default)]
pub(crate) struct Mailbox {
    pub(crate) letters: Vec<Letter>,
    pub(crate) hooks: BTreeSet<String>,
    pub(crate) actions: BTreeMap<String, Action>,
    pub(crate) glyphs: BTreeMap<String, String>,
    pub(crate) waits_at_ends: bool,
    /// A step's id comes round again after a restore or a retry, so its visit is the id plus this.
    first_visit: u32,
    last_visit: u32,
}

pub(crate) enum Letter {
    /// With the name of its handler, or none for the global event.
    Step(Box<Step>, Shown, u32, Option<String>),
    Problem(Diagnostic),
    Signal(Signal),
    Event(Event),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Action {
    /// It has gone down since the last tick, even if it has come up again.
    pub(crate) is_fresh: bool,
    pub(crate) is_down: bool,
    pub(crate) push: f64,
}

impl Mailbox {
    pub(crate) fn visit(&self, step: StepId) -> u32 {
        // C takes it as a signed number.
        self.first_visit.wrapping_add(step.number() as u32) & i32::MAX as u32
    }

    /// No visit so far is current from now on.
    pub(crate) fn leave_all(&mut self) {
        self.first_visit = self.last_visit;
    }

    pub(crate) fn present(&mut self, step: &Step, shown: Shown, handler: Option<String>) {
        let visit = self.visit(step.id);
        self.last_visit = self.last_visit.max(visit);
        self.letters.push(Letter::Step(Box::new(step.clone()), shown, visit, handler));
    }
}

impl Host for Mailbox {
    fn step(&mut self, step: &Step, shown: Shown) {
        self.present(step, shown, None);
    }

    fn problem(&mut self, mut problem: Diagnostic) {
        // The engine's hints name its Rust calls.
        problem.hint = match problem.code {
            "command-hook-missing" => "give the stage a hook for it, or remove the `await`".into(),
            _ if problem.hint.contains("Handler::") => "install a ready-made handler for it".into(),
            _ => problem.hint,
        };
        self.letters.push(Letter::Problem(problem));
    }

    fn signal(&mut self, signal: Signal) {
        self.letters.push(Letter::Signal(signal));
    }

    fn event(&mut self, event: &Event) {
        if matches!(event, Event::Retried) {
            self.leave_all();
        }
        self.letters.push(Letter::Event(event.clone()));
    }

    fn command(&mut self, command: &Command) -> Answer {
        if !self.hooks.contains(&command.name) {
            return Answer::Missing;
        }
        self.letters.push(Letter::Event(Event::Command(Box::new(command.clone()))));
        Answer::Later
    }

    fn input(&self, action: &str) -> Input {
        match self.actions.get(action).copied().unwrap_or_default() {
            Action { is_fresh: true, .. } => Input::Pressed,
            Action { is_down: true, .. } => Input::Held,
            Action { push, .. } if push != 0.0 => Input::Pushed(push),
            _ => Input::Up,
        }
    }

    fn glyph(&self, action: &str) -> Option<String> {
        self.glyphs.get(action).cloned()
    }

    fn sequence_end(&mut self, ends: &[StepChoice]) -> Option<ChoiceId> {
        ends.iter().rfind(|end| end.open && !self.waits_at_ends).map(|end| end.choice)
    }
}
