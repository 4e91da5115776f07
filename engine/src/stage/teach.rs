//! Runs lessons: one prompt, its nudges, and the rule that says when the player has it.

use super::wings::{Visit, Wings};
use super::{Host, Input, Line, Shown, Signal, has_reached};
use crate::{Entity, Error, Fields, Row, Step, compact};

/// How far a stick must be pushed to count as moving.
const HALF_WAY: f64 = 0.5;

#[derive(Default)]
pub(super) struct Teacher {
    prompt: Option<Prompt>,
    /// That in which the prompt was last drawn.
    language: String,
    /// The lesson that the story leaves on the next tick, and the variable to set after that.
    leaving: Option<(Visit, Option<String>)>,
}

/// The lesson that is on the screen.
struct Prompt {
    visit: Visit,
    step: Step,
    standing: Standing,
}

enum Standing {
    Waiting(Progress),
    /// The story does not wait for it. It has this long left, or stays until it is replaced.
    Tip(Option<f64>),
}

#[derive(Default)]
struct Progress {
    waited: f64,
    /// The ids of the nudges that have fired.
    fired: Vec<String>,
    /// Time held or moved.
    time: f64,
    /// Presses made, or actions of the list matched.
    count: usize,
}

impl Progress {
    fn nudge(&mut self, step: &Step, host: &mut impl Host) {
        let delay = |row: &Row| row.fields.number("delay").unwrap_or(0.0);
        let is_due = |row: &&Row| has_reached(self.waited, delay(row));
        let mut due: Vec<_> =
            step.rows("nudges").filter(is_due).filter(|it| !self.fired.contains(&it.id)).collect();
        compact::sort(&mut due, |a, b| delay(a).total_cmp(&delay(b)));
        for row in due {
            self.fired.push(row.id.clone());
            match (row.fields.text("kind"), drawn(&row.fields, "text", step, host)) {
                (Some("pulse"), _) => host.signal(Signal::Pulse),
                (Some("line"), text) if !text.is_empty() => {
                    host.signal(Signal::Line(Line { text, ..Line::of(step, row) }));
                }
                _ => {}
            }
        }
    }

    /// Takes one tick's input, and says whether that completes the lesson.
    fn watch(&mut self, step: &Step, seconds: f64, host: &impl Host) -> bool {
        let inputs: Vec<_> = actions(step).iter().map(|action| host.input(&action.id)).collect();
        if inputs.is_empty() {
            return false;
        }
        let is_down = |input: &Input| matches!(input, Input::Pressed | Input::Held);
        let (are_down, any_pressed) =
            (inputs.iter().all(is_down), inputs.contains(&Input::Pressed));
        let time = step.fields.number("time").unwrap_or(0.0);
        match rule(step) {
            "dismissed" => false,
            "held" => {
                self.time = if are_down { self.time + seconds } else { 0.0 };
                are_down && has_reached(self.time, time)
            }
            "repeated" => {
                self.count += usize::from(are_down && any_pressed);
                self.count as f64 >= step.fields.number("count").unwrap_or(1.0)
            }
            "moved" => {
                let is_moving = inputs.iter().any(|input| match input {
                    Input::Pushed(far) => far.abs() >= HALF_WAY,
                    _ => is_down(input),
                });
                self.time += if is_moving { seconds } else { 0.0 };
                is_moving && has_reached(self.time, time)
            }
            "in_sequence" => {
                if inputs.get(self.count) == Some(&Input::Pressed) {
                    self.count += 1;
                } else if any_pressed {
                    self.count = usize::from(inputs[0] == Input::Pressed);
                }
                self.count >= inputs.len()
            }
            _ => are_down && any_pressed,
        }
    }
}

fn rule(step: &Step) -> &str {
    step.fields.text("rule").unwrap_or("pressed")
}

fn actions(step: &Step) -> &[Entity] {
    step.fields.entities("actions").unwrap_or_default()
}

/// By name, since it may be set in a playthrough that has been restored since.
fn remembered_in(step: &Step) -> Option<String> {
    step.fields.variable("remember").map(|variable| variable.name.clone())
}

/// A text, with the host's glyph for each action that it mentions.
fn drawn(fields: &Fields, code: &str, step: &Step, host: &impl Host) -> String {
    let Some(rich) = fields.rich_text(code) else { return String::new() };
    let mut text = rich.text.clone();
    for mention in rich.mentions.iter().rev() {
        if (mention.kind == "action" || actions(step).iter().any(|it| it.id == mention.id))
            && let Some(glyph) = host.glyph(&mention.id)
        {
            text.replace_range(mention.bytes.clone(), &glyph);
        }
    }
    text
}

impl<H: Host> Wings<H> {
    pub(super) fn present_lesson(&mut self, step: Step, shown: Shown, visit: Visit) {
        if shown == Shown::Again {
            if let Some(prompt) = self.teacher.prompt.as_mut().filter(|it| it.visit == visit) {
                prompt.step = step;
                self.draw_prompt();
            }
            return;
        }
        self.hide_prompt();
        let earlier = self.teacher.leaving.take();
        self.remember(earlier.and_then(|(_, variable)| variable));

        let variable = remembered_in(&step);
        if variable.as_ref().is_some_and(|it| self.game.get(it).is_ok_and(|it| it.is_true())) {
            self.teacher.leaving = Some((visit, None));
            return;
        }
        let standing = if rule(&step) == "dont_wait" {
            self.teacher.leaving = Some((visit, variable));
            Standing::Tip(step.fields.number("time").filter(|&time| time > 0.0))
        } else {
            Standing::Waiting(Progress::default())
        };
        self.teacher.prompt = Some(Prompt { visit, step, standing });
        self.draw_prompt();
    }

    pub(super) fn tick_lesson(&mut self, seconds: f64) -> Result<(), Error> {
        if let Some(Prompt { standing: Standing::Tip(Some(left)), .. }) = &mut self.teacher.prompt {
            *left -= seconds;
            if has_reached(0.0, *left) {
                self.hide_prompt();
            }
        }
        if let Some((visit, variable)) = self.teacher.leaving.take() {
            let moved = self.leave(visit);
            self.remember(variable);
            return moved;
        }
        let is_current = self.teacher.prompt.as_ref().is_some_and(|it| self.is_current(it.visit));
        let Some(Prompt { step, standing: Standing::Waiting(progress), .. }) =
            &mut self.teacher.prompt
        else {
            return Ok(());
        };
        if !is_current {
            self.hide_prompt();
            return Ok(());
        }
        progress.waited += seconds;
        progress.nudge(step, &mut self.host);
        if progress.watch(step, seconds, &self.host) {
            self.complete_lesson();
        }
        Ok(())
    }

    pub(super) fn dismiss(&mut self) -> bool {
        let is_waiting = |it: &Prompt| rule(&it.step) == "dismissed" && self.is_current(it.visit);
        let can = self.teacher.prompt.as_ref().is_some_and(is_waiting);
        if can {
            self.complete_lesson();
        }
        can
    }

    /// Draws a prompt that has outlasted the step on view, and so is not redrawn with that.
    pub(super) fn redraw_tip(&mut self) {
        let viewed = self.game.viewed();
        let Some(tip) = self.teacher.prompt.as_mut().filter(|it| Some(it.step.id) != viewed) else {
            return;
        };
        // After a restore its id may be another step's, or nobody's.
        if let Some(fresh) = self.game.past_step(tip.step.id).filter(|it| it.key == tip.step.key) {
            tip.step = fresh;
        }
        self.draw_prompt();
    }

    /// Draws such a prompt if the language has changed since it was drawn.
    pub(super) fn translate_tip(&mut self) {
        if self.teacher.language != self.game.language() {
            self.redraw_tip();
        }
    }

    /// Forgets all, for a playthrough that is over.
    pub(super) fn close_lessons(&mut self) {
        self.hide_prompt();
        self.teacher.leaving = None;
    }

    fn complete_lesson(&mut self) {
        let prompt = self.teacher.prompt.as_ref();
        self.teacher.leaving = prompt.map(|it| (it.visit, remembered_in(&it.step)));
        self.hide_prompt();
    }

    fn remember(&mut self, variable: Option<String>) {
        // The reader has seen to it that the variable is a flag, so only a failed run refuses.
        variable.into_iter().for_each(|name| _ = self.act(|game| game.set(&name, true)));
    }

    fn draw_prompt(&mut self) {
        let Some(Prompt { step, .. }) = &self.teacher.prompt else { return };
        let [title, text] =
            ["title", "prompt"].map(|code| drawn(&step.fields, code, step, &self.host));
        self.teacher.language = self.game.language().into();
        self.host.signal(Signal::Prompt { title, text });
    }

    fn hide_prompt(&mut self) {
        if self.teacher.prompt.take().is_some() {
            self.host.signal(Signal::HidePrompt);
        }
    }
}
