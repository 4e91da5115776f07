//! A stage's calls. `storydeck/_stage.py` adds its listeners, handlers and hooks.

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use storydeck_bindings::{Claim, Game, Outcome};

use crate::plain::{Given, Plain};
use crate::playthrough::Playthrough;

#[pyclass(frozen, subclass, module = "storydeck._native")]
pub struct StageCalls {
    #[pyo3(get)]
    game: Py<Playthrough>,
}

impl StageCalls {
    fn act<T>(&self, py: Python<'_>, work: impl FnOnce(&mut Game) -> Outcome<T>) -> Given<T> {
        self.game.get().act(py, work)
    }
}

#[pymethods]
impl StageCalls {
    #[new]
    fn new(game: Py<Playthrough>) -> Given<Self> {
        game.get().game().open_stage()?;
        Ok(Self { game })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.game)
    }

    fn _tell_with(&self, teller: Py<PyAny>) {
        self.game.get().tell_with(teller);
    }

    fn _poll(&self) -> Option<Plain> {
        self.game.get().game().poll().map(Plain)
    }

    fn _install(&self, claims: Vec<Option<(String, String, Option<String>)>>) -> Given<()> {
        let claim = |(name, kind, ready_made)| Claim { name, kind, ready_made };
        Ok(self.game.get().game().install(claims.into_iter().map(|it| it.map(claim)).collect())?)
    }

    fn _hook(&self, command: &str) -> Given<()> {
        Ok(self.game.get().game().hook(command)?)
    }

    fn start(&self, py: Python<'_>) -> Given<()> {
        self.act(py, Game::start)
    }

    fn tick(&self, py: Python<'_>, seconds: f64) -> Given<()> {
        self.act(py, |game| game.tick(seconds))
    }

    fn redraw(&self, py: Python<'_>) -> Given<()> {
        self.act(py, Game::redraw)
    }

    fn dismiss(&self, py: Python<'_>) -> Given<bool> {
        self.act(py, Game::dismiss)
    }

    #[pyo3(signature = (token = None))]
    fn request_retry(&self, py: Python<'_>, token: Option<u32>) -> Given<bool> {
        self.act(py, |game| game.request_retry(token.unwrap_or(0)))
    }

    fn stop(&self, py: Python<'_>) -> Given<()> {
        self.act(py, Game::stop)
    }

    fn restart(&self, py: Python<'_>, game: &Playthrough) -> Given<()> {
        // It may be this stage's own, whose lock cannot be taken twice.
        let other = game.game().copy();
        self.act(py, |game| game.restart(&other))
    }

    fn is_current(&self, visit: u32) -> Given<bool> {
        Ok(self.game.get().game().is_current(visit)?)
    }

    fn press(&self, py: Python<'_>, action: &str) -> Given<()> {
        self.act(py, |game| game.press(action))
    }

    fn release(&self, py: Python<'_>, action: &str) -> Given<()> {
        self.act(py, |game| game.release(action))
    }

    fn push(&self, py: Python<'_>, action: &str, amount: f64) -> Given<()> {
        self.act(py, |game| game.push(action, amount))
    }

    fn set_glyph(&self, py: Python<'_>, action: &str, glyph: &str) -> Given<()> {
        self.act(py, |game| game.set_glyph(action, glyph))
    }

    #[pyo3(signature = (waits = true))]
    fn wait_at_ends(&self, py: Python<'_>, waits: bool) -> Given<()> {
        self.act(py, |game| game.wait_at_ends(waits))
    }
}
