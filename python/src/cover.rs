//! Exact cover.

use std::sync::Arc;

use polycensus::cover;
use pyo3::prelude::*;

use crate::calls::{ask, integer};
use crate::errors::OrRaise;
use crate::stream::Stream;

#[pyclass(frozen, module = "polycensus._native")]
pub struct Problem(Arc<cover::Problem>);

#[pymethods]
impl Problem {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        Ok(Self(Arc::new(text.parse().or_raise()?)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn count<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Bound<'py, PyAny>> {
        let problem = Arc::clone(&self.0);
        integer(py, &ask(py, timeout, move |stop| cover::count(&problem, stop))?)
    }

    fn solutions(&self) -> PyResult<Stream> {
        let problem = Arc::clone(&self.0);
        Stream::new(move |send, stop| {
            cover::solve(&problem, |options| send(options.to_vec()), stop)
        })
    }

    fn sample(
        &self,
        py: Python<'_>,
        draws: usize,
        seed: u64,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Vec<usize>>> {
        let problem = Arc::clone(&self.0);
        ask(py, timeout, move |stop| cover::sample(&problem, draws, seed, stop))
    }
}
