//! A playthrough, with parts named and never numbered.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyMapping;
use pyo3::{PyTraverseError, PyVisit};
use storydeck_bindings::{self as bindings, Game, Kind, Outcome, Setup};

use crate::deck::Deck;
use crate::plain::{Given, Plain, value};

/// No Python runs while either lock is held, so a listener may make any call.
#[pyclass(frozen, weakref, module = "storydeck")]
pub struct Playthrough {
    #[pyo3(get)]
    deck: Py<Deck>,
    game: Mutex<Game>,
    /// Hands a stage's messages to its listeners.
    teller: Mutex<Option<Py<PyAny>>>,
}

#[pyclass(frozen, eq, hash, get_all, module = "storydeck")]
#[derive(PartialEq, Eq, Hash)]
pub struct Dealt {
    card: String,
    playable: bool,
}

#[pymethods]
impl Dealt {
    fn __repr__(&self) -> String {
        format!(
            "Dealt(card={:?}, playable={})",
            self.card,
            if self.playable { "True" } else { "False" }
        )
    }
}

/// A choice by its id, or as `choices` gave it, which tells apart two that share an id.
#[derive(FromPyObject)]
enum Chosen {
    #[pyo3(transparent, annotation = "str")]
    Id(String),
    #[pyo3(annotation = "Offer")]
    Offer {
        #[pyo3(item)]
        handle: u32,
    },
}

impl Chosen {
    fn number(&self, game: &Game) -> Outcome<u32> {
        match self {
            Self::Id(id) => game.find_choice(id),
            Self::Offer { handle } => Ok(*handle),
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Playthrough {
    fn of(deck: Py<Deck>, game: Game) -> Self {
        Self { deck, game: game.into(), teller: None.into() }
    }

    pub fn game(&self) -> MutexGuard<'_, Game> {
        locked(&self.game)
    }

    pub fn tell_with(&self, teller: Py<PyAny>) {
        *locked(&self.teller) = Some(teller);
    }

    /// Makes a call that may give a stage something to tell, even if it fails.
    pub fn act<T>(&self, py: Python<'_>, work: impl FnOnce(&mut Game) -> Outcome<T>) -> Given<T> {
        let done = work(&mut self.game());
        let teller = locked(&self.teller).as_ref().map(|it| it.clone_ref(py));
        teller.map(|teller| teller.call0(py)).transpose()?;
        Ok(done?)
    }

    fn find(&self, kind: Kind, name: &str) -> Outcome<u32> {
        self.deck.get().deck.find(kind, name)
    }

    fn card_name(&self, card: u32) -> Outcome<String> {
        self.deck.get().deck.name(Kind::Card, card).map(String::from)
    }

    fn named(&self, hand: &[bindings::Dealt]) -> Outcome<Vec<Dealt>> {
        let one = |it: &bindings::Dealt| {
            Ok(Dealt { card: self.card_name(it.card.index() as u32)?, playable: it.playable })
        };
        hand.iter().map(one).collect()
    }
}

#[pymethods]
impl Playthrough {
    #[new]
    #[pyo3(signature = (deck, seed = 0, *, qualities = None, language = None))]
    fn new(
        deck: Py<Deck>,
        seed: u64,
        qualities: Option<Bound<'_, PyMapping>>,
        language: Option<&str>,
    ) -> Given<Self> {
        let own = &deck.get().deck;
        let mut setup = Setup::new(own);
        for pair in qualities.map(|it| it.items()).transpose()?.into_iter().flatten() {
            let (name, given): (String, Bound<'_, PyAny>) = pair.extract()?;
            setup.set(own.find(Kind::Quality, &name)?, value(&given)?)?;
        }
        language.map(|code| setup.set_language(code)).transpose()?;
        Ok(Self::of(deck, setup.start(seed)?))
    }

    #[staticmethod]
    fn restore(deck: Py<Deck>, save: &str) -> Given<Self> {
        let game = Game::restore(&deck.get().deck, save)?;
        Ok(Self::of(deck, game))
    }

    fn copy(&self, py: Python<'_>) -> Self {
        Self::of(self.deck.clone_ref(py), self.game().copy())
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.teller.try_lock().map_or(Ok(()), |teller| visit.call(&*teller))
    }

    fn __clear__(&self) {
        let teller = locked(&self.teller).take();
        drop(teller);
    }

    fn save(&self) -> Given<String> {
        Ok(self.game().save()?)
    }

    fn load(&self, py: Python<'_>, save: &str) -> Given<()> {
        self.act(py, |game| game.load(save))
    }

    #[getter]
    fn notices(&self) -> Plain {
        Plain(self.game().notices())
    }

    #[getter]
    fn is_playing(&self) -> bool {
        self.game().is_playing()
    }

    #[getter]
    fn status(&self) -> Plain {
        Plain(self.game().status())
    }

    #[getter]
    fn turn(&self) -> u32 {
        self.game().turn()
    }

    #[getter]
    fn current(&self) -> Plain {
        Plain(self.game().current())
    }

    #[getter]
    fn events(&self) -> Plain {
        Plain(self.game().events())
    }

    fn __getitem__(&self, quality: &str) -> Given<Plain> {
        Ok(Plain(storydeck_views::value(&self.game().get(self.find(Kind::Quality, quality)?)?)))
    }

    fn __setitem__(&self, quality: &str, given: &Bound<'_, PyAny>) -> Given<()> {
        let held = value(given)?;
        self.act(given.py(), |game| game.set(self.find(Kind::Quality, quality)?, held))
    }

    fn level(&self, quality: &str) -> Given<Plain> {
        Ok(Plain(self.game().level(self.find(Kind::Quality, quality)?)?))
    }

    fn qualities(&self) -> Plain {
        Plain(self.game().qualities())
    }

    fn plays(&self, card: &str) -> Given<u32> {
        Ok(self.game().plays(self.find(Kind::Card, card)?)?)
    }

    fn objectives(&self) -> Plain {
        Plain(self.game().objectives())
    }

    fn peek(&self, py: Python<'_>, pile: &str) -> Given<Plain> {
        self.act(py, |game| game.peek(self.find(Kind::Pile, pile)?).map(Plain))
    }

    fn deal(&self, py: Python<'_>, pile: &str) -> Given<Vec<Dealt>> {
        self.act(py, |game| self.named(game.deal(self.find(Kind::Pile, pile)?)?))
    }

    fn hand(&self, pile: &str) -> Given<Vec<Dealt>> {
        Ok(self.named(self.game().hand(self.find(Kind::Pile, pile)?)?)?)
    }

    fn hands(&self) -> Plain {
        Plain(self.game().hands())
    }

    fn play(&self, py: Python<'_>, card: &str) -> Given<()> {
        self.act(py, |game| game.play(self.find(Kind::Card, card)?))
    }

    fn can_discard(&self, card: &str) -> Given<bool> {
        Ok(self.game().can_discard(self.find(Kind::Card, card)?)?)
    }

    fn discard(&self, py: Python<'_>, card: &str) -> Given<()> {
        self.act(py, |game| game.discard(self.find(Kind::Card, card)?))
    }

    fn auto_play(&self, py: Python<'_>) -> Given<Option<String>> {
        self.act(py, |game| game.auto_play()?.map(|it| self.card_name(it)).transpose())
    }

    fn play_top(&self, py: Python<'_>, pile: &str) -> Given<Option<String>> {
        self.act(py, |game| {
            game.play_top(self.find(Kind::Pile, pile)?)?.map(|it| self.card_name(it)).transpose()
        })
    }

    #[getter]
    fn choices(&self) -> Plain {
        Plain(self.game().choices())
    }

    fn choose(&self, py: Python<'_>, choice: Chosen) -> Given<()> {
        self.act(py, |game| game.choose(choice.number(game)?))
    }

    fn end_turn(&self, py: Python<'_>) -> Given<()> {
        self.act(py, Game::end_turn)
    }

    fn preview(&self, card: &str) -> Given<Plain> {
        Ok(Plain(self.game().preview(self.find(Kind::Card, card)?)?))
    }

    fn explain(&self, card: &str) -> Given<Plain> {
        Ok(Plain(self.game().explain(self.find(Kind::Card, card)?)?))
    }

    fn explain_choice(&self, choice: Chosen) -> Given<Plain> {
        let game = self.game();
        Ok(Plain(game.explain_choice(choice.number(&game)?)?))
    }

    #[getter]
    fn step(&self) -> Plain {
        Plain(self.game().step())
    }

    fn advance(&self, py: Python<'_>) -> Given<bool> {
        self.act(py, Game::advance)
    }

    fn skip(&self, py: Python<'_>) -> Given<bool> {
        self.act(py, Game::skip)
    }

    fn back(&self, py: Python<'_>) -> Given<bool> {
        self.act(py, Game::back)
    }

    fn forward(&self, py: Python<'_>) -> Given<bool> {
        self.act(py, Game::forward)
    }

    #[getter]
    fn unclaimed(&self) -> Plain {
        Plain(self.game().unclaimed())
    }

    #[getter]
    fn chapter(&self) -> Plain {
        Plain(self.game().chapter())
    }

    #[getter]
    fn tracker(&self) -> Plain {
        Plain(self.game().tracker())
    }

    #[pyo3(signature = (objective, amount = 1.0))]
    fn report(&self, py: Python<'_>, objective: &str, amount: f64) -> Given<bool> {
        self.act(py, |game| game.report(objective, amount))
    }

    fn report_total(&self, py: Python<'_>, objective: &str, total: f64) -> Given<bool> {
        self.act(py, |game| game.report_total(objective, total))
    }

    fn story_state(&self) -> Plain {
        Plain(self.game().story_state())
    }

    fn set_story_state(&self, state: &Bound<'_, PyAny>) -> Given<()> {
        let json: String = state.py().import("json")?.call_method1("dumps", (state,))?.extract()?;
        self.act(state.py(), |game| game.set_story_state(&json))
    }

    #[getter]
    fn command(&self) -> Plain {
        Plain(self.game().command())
    }

    fn is_stale(&self, token: u32) -> bool {
        self.game().is_stale(token)
    }

    fn complete(&self, py: Python<'_>, token: u32) -> Given<bool> {
        self.act(py, |game| game.complete(token))
    }

    #[getter]
    fn checkpoint(&self) -> Plain {
        Plain(self.game().checkpoint())
    }

    fn retry(&self, py: Python<'_>) -> Given<bool> {
        self.act(py, Game::retry)
    }

    fn entity(&self, id: &str) -> Given<Plain> {
        Ok(Plain(self.game().entity(id)?))
    }

    fn speaker(&self, id: &str) -> Plain {
        Plain(self.game().speaker(id))
    }

    #[getter]
    fn language(&self) -> String {
        self.game().language().into()
    }

    #[setter]
    fn set_language(&self, py: Python<'_>, code: &str) -> PyResult<()> {
        Ok(self.act(py, |game| game.set_language(code))?)
    }

    #[getter]
    fn story_title(&self) -> Plain {
        Plain(self.game().story_title())
    }
}
