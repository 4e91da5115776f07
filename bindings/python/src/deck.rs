//! A deck.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;
use storydeck_bindings::{self as bindings, Kind};

use crate::plain::{Given, Plain};

#[pyclass(frozen, module = "storydeck")]
pub struct Deck {
    pub deck: bindings::Deck,
    /// Its name, and its text or its bytes unless that is a path. A simulation loads it again.
    #[pyo3(get, name = "_origin")]
    origin: (PathBuf, Option<Py<PyString>>, Option<Vec<u8>>),
}

#[pymethods]
impl Deck {
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Given<Self> {
        let deck = py.detach(|| bindings::Deck::load(&path))?;
        Ok(Self { deck, origin: (std::path::absolute(&path).unwrap_or(path), None, None) })
    }

    #[staticmethod]
    #[pyo3(signature = (text, name = "deck.yaml"))]
    fn from_text(text: Bound<'_, PyString>, name: &str) -> Given<Self> {
        let source = text.to_str()?;
        let deck = text.py().detach(|| bindings::Deck::from_text(name, source))?;
        Ok(Self { deck, origin: (name.into(), Some(text.unbind()), None) })
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: PyBackedBytes) -> Given<Self> {
        let deck = py.detach(|| bindings::Deck::from_bytes(&data))?;
        Ok(Self { deck, origin: ("deck.storydeck".into(), None, Some(data.to_vec())) })
    }

    fn outline(&self) -> Plain {
        Plain(self.deck.outline())
    }

    fn cards(&self) -> Plain {
        Plain(self.deck.cards())
    }

    fn card(&self, card: &str) -> Given<Plain> {
        Ok(Plain(self.deck.card(self.deck.find(Kind::Card, card)?)?))
    }

    fn __repr__(&self) -> String {
        format!("<storydeck.Deck {:?}>", self.origin.0)
    }
}
