//! The library's errors and warnings, as Python has them.

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;
use sudoku_sat::Error;

pyo3::create_exception!(
    sudoku_sat,
    InDoubt,
    PyValueError,
    "Some of the puzzle was not read, and its typed rules do not settle the answer."
);

/// The error's message, with the argument that would help.
pub fn advised(error: &Error) -> String {
    match error {
        Error::InDoubt(_) => {
            format!("{error}; ignore_unread=True asks about the typed rules alone")
        }
        _ => error.to_string(),
    }
}

pub fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::GaveUp(_) => PyTimeoutError::new_err(error.to_string()),
        Error::Solver(_) | Error::Encoder(_) => PyRuntimeError::new_err(error.to_string()),
        Error::InDoubt(_) => InDoubt::new_err(advised(&error)),
        Error::Io(error) => error.into(),
        _ => bad_input(error),
    }
}

/// The choice that has this name, or an error that lists the names.
pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|(known, _)| *known == name);
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|&(name, _)| name)).join(", ");
        bad_input(format!("the {what} is {name:?}, expected one of {names}"))
    })
}
