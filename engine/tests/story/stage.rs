//! A stage, under a game that writes down all that it is told.

mod checkpoint;
mod commands;
mod exchange;
mod handlers;
mod language;
mod sequence;
mod teach;

use storydeck_engine::stage::{Answer, Handler, Host, Input, Shown, Signal, Stage};
use storydeck_engine::{Command, Diagnostic, Event, Step, Token, Value};

const NOTHING: [&str; 0] = [];

#[derive(Default)]
struct Game {
    heard: Vec<String>,
    steps: Vec<(Step, Shown)>,
    signals: Vec<Signal>,
    problems: Vec<Diagnostic>,
    tokens: Vec<Token>,
    /// For commands other than `now`, which is done at once, and `later`, which is not.
    answer: Option<Answer>,
    inputs: Vec<(&'static str, Input)>,
    glyphs: Vec<(&'static str, &'static str)>,
}

impl Host for Game {
    fn step(&mut self, step: &Step, shown: Shown) {
        self.heard.push(format!("{shown:?} {}", step.key).to_lowercase());
        self.steps.push((step.clone(), shown));
    }

    fn problem(&mut self, problem: Diagnostic) {
        self.problems.push(problem);
    }

    fn signal(&mut self, signal: Signal) {
        self.heard.push(match &signal {
            Signal::Line(line) => {
                let speaker = line.speaker.as_ref().map_or("narrator", |it| &it.id);
                format!("{speaker}: {}", line.text)
            }
            Signal::Choices(choices) => {
                format!("choices {}", Vec::from_iter(choices.iter().map(|it| &*it.id)).join(" "))
            }
            Signal::RowStarted(it) => format!("start {}", word(&it.row.fields)),
            Signal::RowEnded(it) => format!("end {}", word(&it.row.fields)),
            Signal::Prompt { text, .. } => format!("prompt {text}"),
            Signal::HidePrompt => "hide".into(),
            Signal::Pulse => "pulse".into(),
            Signal::Restart { spawn, .. } => format!("restart {}", spawn.as_deref().unwrap_or("-")),
            _ => "location".into(),
        });
        self.signals.push(signal);
    }

    fn event(&mut self, event: &Event) {
        match event {
            Event::Ended(_) => self.heard.push("ended".into()),
            Event::Text(text) => self.heard.push(format!("text {text}")),
            _ => {}
        }
    }

    fn command(&mut self, command: &Command) -> Answer {
        self.heard.push(format!("command {}", command.name));
        self.tokens.push(command.token);
        match &*command.name {
            "now" => Answer::Done,
            "later" => Answer::Later,
            _ => self.answer.unwrap_or(Answer::Missing),
        }
    }

    fn input(&self, action: &str) -> Input {
        self.inputs.iter().find(|it| it.0 == action).map_or(Input::Up, |it| it.1)
    }

    fn glyph(&self, action: &str) -> Option<String> {
        self.glyphs.iter().find(|it| it.0 == action).map(|it| it.1.into())
    }
}

/// What tells a row of a sequence from the others.
fn word(fields: &storydeck_engine::Fields) -> &str {
    ["shot", "text", "cue"].iter().find_map(|code| fields.text(code)).unwrap()
}

/// A deck of these nodes, whose card `go` leads to the one called `first`. `top` holds its other
/// keys. The node `rest` is a sign, which no ready-made handler leaves.
fn story(top: &str, nodes: &str) -> String {
    let types = "types:\n  sign: {fields: {text: text}}";
    let top = if top.contains("types:") {
        top.replace("types:", types)
    } else {
        format!("{top}\n{types}")
    };
    format!(
        "{top}\ncards: [{{id: go, sticky: true, next: first}}]\nnodes:\n  - {{id: rest, type: sign}}\n{}",
        nodes.trim_start_matches('\n')
    )
}

/// A stage with no handlers, on which nothing has been played.
fn bare(top: &str, nodes: &str) -> Stage<Game> {
    Stage::new(crate::start(&story(top, nodes)), Game::default())
}

/// A stage with the ready-made handlers, at the node `first`.
fn staged(top: &str, nodes: &str) -> Stage<Game> {
    let mut stage = bare(top, nodes);
    stage.install(Handler::ready_made()).unwrap();
    stage.go();
    stage
}

trait Tested {
    fn go(&mut self);
    /// What the game has been told since this was last asked.
    fn heard(&mut self) -> Vec<String>;
    /// What it is told in one tick.
    fn after(&mut self, seconds: f64) -> Vec<String>;
    /// The key of the step on view.
    fn at(&self) -> String;
    fn value(&self, quality: &str) -> Value;
    fn set(&mut self, quality: &str, value: impl Into<Value>);
    fn token(&self) -> Token;
}

impl Tested for Stage<Game> {
    fn go(&mut self) {
        self.act(|game| game.play_top("main")).unwrap().unwrap();
    }

    fn heard(&mut self) -> Vec<String> {
        std::mem::take(&mut self.host_mut().heard)
    }

    fn after(&mut self, seconds: f64) -> Vec<String> {
        self.heard();
        self.tick(seconds).unwrap();
        self.heard()
    }

    fn at(&self) -> String {
        self.game().step().map(|step| step.key).unwrap_or_default()
    }

    fn value(&self, quality: &str) -> Value {
        self.game().get(quality).unwrap()
    }

    fn set(&mut self, quality: &str, value: impl Into<Value>) {
        self.act(|game| game.set(quality, value)).unwrap();
    }

    fn token(&self) -> Token {
        *self.host().tokens.last().unwrap()
    }
}
