//! Simulations, checks and sweeps, which run with the interpreter lock released.

use std::ffi::OsString;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use storydeck_bindings::{Code, Failure};
use storydeck_cli::job::{self, Progress, Refusal, Unready};

use crate::plain::{Given, Raised};

/// How soon Ctrl-C is noticed.
const GLANCE: Duration = Duration::from_millis(50);

/// That of a main thread, which the command's limits on nesting assume. Python's own may have far less.
const STACK: usize = 8 << 20;

#[pyclass(frozen, module = "storydeck._native")]
pub struct Job(job::Job);

#[derive(IntoPyObject)]
struct Answer {
    json: Vec<u8>,
    text: String,
    tables: Vec<(&'static str, Vec<u8>)>,
    warnings: Vec<String>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(py: Python<'_>, words: Vec<String>, text: Option<&str>) -> Given<Self> {
        match aside(py, |_| job::Job::new(&words, text))? {
            Ok(job) => Ok(Self(job)),
            Err(Unready::Call(refusal)) => Err(refusal.into()),
            Err(Unready::Deck(error)) => Err(Failure::from(error).into()),
        }
    }

    fn run(&self, py: Python<'_>) -> Given<Answer> {
        Ok(aside(py, |progress| self.0.run(progress))??.into())
    }

    fn decks(&self, py: Python<'_>) -> Given<Vec<Option<Vec<u8>>>> {
        Ok(aside(py, |_| self.0.decks())??)
    }

    fn join(&self, py: Python<'_>, parts: Vec<Vec<PyBackedBytes>>) -> Given<Answer> {
        let parts = Vec::from_iter(
            parts.iter().map(|part| Vec::from_iter(part.iter().map(|it| it.to_vec()))),
        );
        Ok(aside(py, |_| self.0.join(&parts))??.into())
    }
}

#[pyfunction]
pub fn play_part(
    py: Python<'_>,
    words: Vec<String>,
    deck: &[u8],
    number: u64,
    of: u64,
) -> Given<Vec<Vec<u8>>> {
    Ok(aside(py, |progress| job::play_part(&words, deck, (number, of), progress))??)
}

/// The `storydeck` command, which takes the process for its own.
#[pyfunction]
pub fn command(py: Python<'_>, line: Vec<OsString>) -> PyResult<u8> {
    aside(py, |_| storydeck_cli::run(line))
}

/// Does work on a thread of its own. A signal stops it, and is raised once it has wound down.
fn aside<T: Send>(py: Python<'_>, work: impl FnOnce(&Progress) -> T + Send) -> PyResult<T> {
    let progress = &Progress::default();
    py.detach(|| {
        thread::scope(|scope| {
            let (running, finished) = mpsc::channel::<()>();
            let thread =
                thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                    let _running = running;
                    work(progress)
                })?;
            let mut signals = Ok(());
            while signals.is_ok() && finished.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout)
            {
                signals =
                    Python::attach(|py| py.check_signals()).inspect_err(|_| _ = progress.stop());
            }
            let done = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signals.map(|()| done)
        })
    })
}

impl From<job::Answer> for Answer {
    fn from(job::Answer { json, text, tables, warnings }: job::Answer) -> Self {
        Self { json, text, tables, warnings }
    }
}

impl From<Refusal> for Raised {
    fn from(refusal: Refusal) -> Self {
        Failure::new(Code::BadArgument, refusal.message()).into()
    }
}
