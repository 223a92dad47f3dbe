//! The library's errors as Python's exceptions.

use polycensus::{Error, ErrorKind};
use pyo3::create_exception;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

create_exception!(
    polycensus,
    InputError,
    PyValueError,
    "A name, setting, board or folder that does not fit the request."
);
create_exception!(
    polycensus,
    DamageError,
    PyRuntimeError,
    "A run folder does not hold what its receipts say."
);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            ErrorKind::Input => InputError::new_err(error.to_string()),
            ErrorKind::Damage => DamageError::new_err(error.to_string()),
            ErrorKind::Interrupted => PyTimeoutError::new_err(error.to_string()),
            _ => PyOSError::new_err(error.to_string()),
        })
    }
}
