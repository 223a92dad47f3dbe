//! A search as a Python iterator. It runs on a thread of its own, a little ahead of its reader.

use std::ops::ControlFlow;
use std::thread;

use crossbeam_channel::Receiver;
use polycensus::{Error, Stop};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::calls::{attempt, conclude, new_pool, receive};

const MOST_AHEAD: usize = 1_024;

/// Makes an item of the stream, or raises its error, once the GIL is held.
type Item = Box<dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send>;

#[pyclass(frozen, module = "polycensus._native")]
pub struct Stream {
    items: Receiver<Item>,
    stop: Stop,
}

impl Stream {
    pub fn new<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        search: impl FnOnce(&mut dyn FnMut(T) -> ControlFlow<()>, &Stop) -> Result<(), Error>
        + Send
        + 'static,
    ) -> PyResult<Self> {
        let stop = Stop::new();
        let watched = stop.clone();
        let (sender, items) = crossbeam_channel::bounded::<Item>(MOST_AHEAD);
        // A search that waits for its reader must not hold the threads of other calls.
        let pool = new_pool(None)?;
        let work = move || {
            let mut send = |found: T| match sender.send(Box::new(|py| found.into_py_any(py))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            let outcome = attempt(|| search(&mut send, &watched));
            if !matches!(outcome, Ok(Ok(()))) {
                let _ = sender.send(Box::new(|py| conclude(outcome).map(|()| py.None())));
            }
        };
        thread::Builder::new().spawn(move || pool.install(work))?;
        Ok(Self { items, stop })
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        py.check_signals()?;
        receive(py, &self.items)?.map(|item| item(py)).transpose()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.stop.request();
    }
}
