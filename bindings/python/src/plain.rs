//! Plain data and errors, as they pass to and from Python.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::Value as Json;
use storydeck_bindings::{Failure, Value};

/// Becomes dicts, lists, text and numbers.
pub struct Plain(pub Json);

/// Becomes a `storydeck.Error`, unless it is Python's already.
pub enum Raised {
    Own(Box<Failure>),
    Python(PyErr),
}

pub type Given<T> = Result<T, Raised>;

impl<'py> IntoPyObject<'py> for Plain {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0 {
            Json::Null => py.None().into_bound_py_any(py),
            Json::Bool(flag) => flag.into_bound_py_any(py),
            Json::Number(number) => match number.as_i128() {
                Some(whole) => whole.into_bound_py_any(py),
                None => number.as_f64().into_bound_py_any(py),
            },
            Json::String(text) => text.into_bound_py_any(py),
            Json::Array(all) => Ok(PyList::new(py, all.into_iter().map(Self))?.into_any()),
            Json::Object(all) => {
                let dict = PyDict::new(py);
                all.into_iter().try_for_each(|(key, it)| dict.set_item(key, Self(it)))?;
                Ok(dict.into_any())
            }
        }
    }
}

/// What a quality is given.
pub fn value(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    let flag = given.extract::<bool>().map(Value::from);
    let found = flag.or_else(|_| given.extract::<&str>().map(Value::from));
    found.or_else(|_| given.extract::<f64>().map(Value::from)).map_err(|_| {
        PyTypeError::new_err(format!("a quality holds a number, a bool or a str, not {given:?}"))
    })
}

impl From<Failure> for Raised {
    fn from(failure: Failure) -> Self {
        Self::Own(Box::new(failure))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        let Failure { code, message, faults } = match raised {
            Raised::Own(failure) => *failure,
            Raised::Python(error) => return error,
        };
        Python::attach(|py| {
            let parts = (message, code.name(), Plain(faults.into()));
            let made = py.import("storydeck._error").and_then(|it| it.call_method1("Error", parts));
            made.map_or_else(|error| error, Self::from_value)
        })
    }
}
