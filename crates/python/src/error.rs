//! Exceptions that say what the command line would.

use pyo3::exceptions::PyException;
use pyo3::{PyErr, create_exception};

create_exception!(boardwright, Error, PyException, "Bad input or failed work, in the command line's words.");
create_exception!(
    boardwright,
    RulesError,
    Error,
    "Faults in a rules or knowledge file, each with its line and a caret."
);

pub fn raised(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    match error.downcast_ref() {
        Some(faults @ boardwright_rules::Error::Invalid(_)) => RulesError::new_err(faults.to_string()),
        _ => Error::new_err(format!("{error:#}")),
    }
}
