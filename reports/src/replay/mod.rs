//! One run, written out as it is played.

mod json;
mod text;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use storydeck_formats::Loaded;
use storydeck_sim::{Beat, Finish, Player};

pub(crate) use json::{step as step_json, value};
pub(crate) use text::{changes, checkpoint, shown};

/// Writes a run beat by beat, and keeps none of it.
pub struct Transcript<'a, W: Write> {
    loaded: &'a Loaded,
    style: TranscriptStyle,
    to: BufWriter<W>,
    /// The first failure to write. Nothing is written after it.
    written: io::Result<()>,
    has_turns: bool,
    has_events: bool,
}

/// How a transcript is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct TranscriptStyle {
    /// As one JSON document.
    pub is_json: bool,
    /// With the story's own text.
    pub with_text: bool,
}

/// Which run a transcript is of.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Replayed<'a> {
    /// A run of the simulator: its seed, its number and its player.
    Run(u64, u64, &'a Player),
    /// The route in this file.
    Route(&'a str),
}

impl<'a, W: Write> Transcript<'a, W> {
    /// Writes the heading.
    pub fn begin(loaded: &'a Loaded, what: Replayed<'_>, style: TranscriptStyle, to: W) -> Self {
        let to = BufWriter::new(to);
        let mut this =
            Self { loaded, style, to, written: Ok(()), has_turns: false, has_events: false };
        this.write(&match style.is_json {
            true => format!("{{{},\"turns\":[", fields(&json::heading(what))),
            false => text::heading(what),
        });
        this
    }

    /// Writes one beat. It breaks once the output has failed.
    pub fn beat(&mut self, beat: &Beat) -> ControlFlow<()> {
        let deck = self.loaded.deck();
        let piece = match beat {
            Beat::Text(_) if !self.style.with_text => String::new(),
            Beat::Title(_) => String::new(),
            _ if !self.style.is_json => text::beat(deck, beat, self.style.with_text),
            Beat::Turn(turn) => {
                let before = if self.has_turns { "]}," } else { "" };
                (self.has_turns, self.has_events) = (true, false);
                format!("{before}{{\"turn\":{turn},\"events\":[")
            }
            _ => {
                let before = if std::mem::replace(&mut self.has_events, true) { "," } else { "" };
                before.to_owned()
                    + &crate::json::text(&json::beat(deck, beat, self.style.with_text))
            }
        };
        self.write(&piece);
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Writes how the run stopped.
    pub fn finish(mut self, finish: &Finish) -> io::Result<()> {
        self.write(&match self.style.is_json {
            true => {
                let before = if self.has_turns { "]}" } else { "" };
                format!("{before}],{}}}\n", fields(&json::finish(self.loaded, finish)))
            }
            false => text::finish(self.loaded, finish),
        });
        self.written.and_then(|()| self.to.flush())
    }

    fn write(&mut self, piece: &str) {
        if self.written.is_ok() {
            self.written = self.to.write_all(piece.as_bytes());
        }
    }
}

/// An object without its braces.
fn fields(object: &serde_json::Value) -> String {
    let text = crate::json::text(object);
    text[1..text.len() - 1].into()
}
