//! What goes to the two streams, and the exit status that follows.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use storydeck_engine::{Diagnostic, Error};
use storydeck_formats::internal::printable;
use storydeck_formats::{LoadError, Loaded};
use storydeck_reports::ReportError;
use storydeck_sim::SimError;

/// The exit status.
#[derive(Clone, Copy, Debug)]
pub enum Exit {
    Fine = 0,
    /// The deck fails a check, or a run stopped on an error.
    Failed = 1,
    /// The input or the call could not be used.
    Unusable = 2,
    /// Stopped by Ctrl-C. It is what a shell reports for that signal.
    Interrupted = 130,
}

/// Why a command gave no answer, ready for the terminal.
#[derive(Debug)]
pub struct Refusal(Exit, String);

impl Refusal {
    /// A call that cannot be used. The hint may be empty.
    pub fn new(message: impl Display, hint: &str) -> Self {
        let mut text = line(AnsiColor::Red, "error", &message.to_string());
        if !hint.is_empty() {
            text += &line(AnsiColor::Cyan, "help", hint);
        }
        Self(Exit::Unusable, text)
    }

    /// A deck's faults, as they were rendered.
    pub fn rendered(faults: String) -> Self {
        Self(Exit::Unusable, faults + "\n")
    }

    /// Points into the deck, if it is the deck that failed.
    pub fn in_deck(error: Error, loaded: &Loaded) -> Self {
        let Error::Run(error) = error else { return error.into() };
        let hint = "check the values that reach this line, those from `--set` included";
        let fault = Diagnostic::error("run-error", error.span, error.to_string(), hint);
        Self(Exit::Failed, loaded.sources().render(&fault, true) + "\n")
    }

    /// All of it, with no colour.
    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(self.1.trim_end()).to_string()
    }

    /// The first error and its hint, in one line.
    pub fn message(&self) -> String {
        let plain = self.plain();
        let first = plain.lines().next().unwrap_or_default();
        let hint = plain
            .lines()
            .find_map(|line| line.trim_start_matches([' ', '=']).strip_prefix("help: "));
        let parts =
            [first.split_once(": ").map_or(first, |(_, message)| message)].into_iter().chain(hint);
        parts.collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn report(self) -> Exit {
        tell(&self.1);
        self.0
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self::rendered(error.render(true))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::new(error, "")
    }
}

impl From<SimError> for Refusal {
    fn from(error: SimError) -> Self {
        match error {
            SimError::NoRuns | SimError::Stopped => Self(Exit::Interrupted, Self::new(error, "").1),
            SimError::Threads(_) => Self::new(error, "ask for fewer, with `--threads`"),
            _ => Self::new(error, ""),
        }
    }
}

impl From<ReportError> for Refusal {
    fn from(error: ReportError) -> Self {
        let hint = match error {
            ReportError::InTheWay(_) => "move it, or give `--out` another folder",
            ReportError::Write(..) => {
                "give `--out` a folder that you may write to, on a disk with room"
            }
            _ => "",
        };
        Self::new(error, hint)
    }
}

/// Writes to standard output, with colour only where it is wanted.
pub fn print(text: &str) -> Result<(), Refusal> {
    let mut stdout = anstream::stdout().lock();
    delivered(stdout.write_all(for_the_log(text).as_bytes()).and_then(|()| stdout.flush()))
}

/// Writes to standard output byte for byte. Stripping colour would also drop a DEL from an id.
pub fn print_data(
    write: impl FnOnce(io::StdoutLock<'static>) -> io::Result<()>,
) -> Result<(), Refusal> {
    delivered(write(io::stdout().lock()))
}

/// GitHub Actions takes a line that begins with `::`, or holds `##[`, for an order. A story may have either.
fn for_the_log(text: &str) -> Cow<'_, str> {
    if std::env::var_os("GITHUB_ACTIONS").is_none() {
        return text.into();
    }
    let defused = |line: &str| {
        let is_order =
            anstream::adapter::strip_str(line).to_string().trim_start().starts_with("::");
        line.replacen(':', ": ", is_order.into()).replace("##[", "## [")
    };
    text.split_inclusive(['\n', '\r']).map(defused).collect()
}

/// Takes text for a person in pieces of whole lines, and writes it as [`print`] does.
pub struct Prose(pub io::StdoutLock<'static>);

impl Write for Prose {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        anstream::AutoStream::auto(&mut self.0).write_all(for_the_log(&text).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A reader that has gone, as `head` does, is no failure.
fn delivered(written: io::Result<()>) -> Result<(), Refusal> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Refusal::new(format!("the output could not be written: {error}"), ""))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn tell(text: &str) {
    KEPT.with_borrow_mut(|kept| match kept {
        Some(kept) => kept.push(anstream::adapter::strip_str(text.trim()).to_string()),
        None => drop(anstream::stderr().write_all(for_the_log(text).as_bytes())),
    });
}

thread_local! {
    static KEPT: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Does some work, and gives what it would have told on standard error.
pub fn keeping_told<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    KEPT.set(Some(Vec::new()));
    let done = work();
    (done, KEPT.take().into_iter().flatten().filter(|it| !it.is_empty()).collect())
}

pub fn warn(message: &str) {
    tell(&line(AnsiColor::Yellow, "warning", message));
}

pub fn note(message: &str) {
    tell(&line(AnsiColor::Green, "note", message));
}

fn line(colour: AnsiColor, label: &str, message: &str) -> String {
    let style: Style = colour.on_default().bold();
    format!("{style}{label}{style:#}: {}\n", printable(message))
}
