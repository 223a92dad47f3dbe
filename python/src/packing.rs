//! Packing puzzles.

use std::ops::ControlFlow;
use std::path::PathBuf;

use polycensus::Draw;
use polycensus::packing::{self, Move, Partial, RouteOptions};
use pyo3::prelude::*;

use crate::calls::{ask, integer};
use crate::errors::OrRaise;
use crate::stream::Stream;

#[pyclass(frozen, eq, module = "polycensus._native")]
#[derive(PartialEq)]
pub struct Puzzle(packing::Puzzle);

/// What a search starts from.
#[pyclass(frozen, module = "polycensus._native")]
pub struct Start(Partial);

#[pyclass(frozen, eq, hash, module = "polycensus._native")]
#[derive(PartialEq, Hash)]
pub struct Configuration(packing::Configuration);

/// The lifts of a move in words, and the configuration to which it leads.
type Step = (Vec<String>, Configuration);

fn step(made: &Move) -> Step {
    (
        made.lifts().iter().map(ToString::to_string).collect(),
        Configuration(made.configuration().clone()),
    )
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(py: Python<'_>, source: String, board: Option<String>) -> PyResult<Self> {
        ask(py, None, move |_| packing::Puzzle::load(&source, board.as_deref())).map(Self)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn cells(&self) -> usize {
        self.0.cells()
    }

    fn cautions(&self) -> Vec<String> {
        self.0.cautions()
    }

    fn start(&self) -> Start {
        Start(Partial::from(&self.0))
    }

    fn partial(&self, drawing: &str) -> PyResult<Start> {
        self.0.partial(drawing).map(Start).or_raise()
    }

    fn for_date(&self, date: &str) -> PyResult<Start> {
        self.0.for_date(date).map(Start).or_raise()
    }

    fn configuration(&self, drawing: &str) -> PyResult<Configuration> {
        self.0.configuration(drawing).map(Configuration).or_raise()
    }

    fn classes<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Bound<'py, PyAny>> {
        let puzzle = self.0.clone();
        integer(py, &ask(py, timeout, move |stop| packing::classes(&puzzle, stop))?.count())
    }

    fn window_counts<'py>(
        &self,
        py: Python<'py>,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let puzzle = self.0.clone();
        let completeness = ask(py, timeout, move |stop| packing::complete(&puzzle, stop))?;
        completeness.by_window().map(|count| integer(py, &count)).collect()
    }
}

#[pymethods]
impl Start {
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }

    fn count<'py>(&self, py: Python<'py>, timeout: Option<f64>) -> PyResult<Bound<'py, PyAny>> {
        let start = self.0.clone();
        integer(py, &ask(py, timeout, move |stop| packing::count(start, stop))?)
    }

    fn solve(
        &self,
        py: Python<'_>,
        limit: usize,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Configuration>> {
        let start = self.0.clone();
        ask(py, timeout, move |stop| {
            let mut found = Vec::new();
            let keep = |configuration| {
                found.push(Configuration(configuration));
                if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            if limit > 0 {
                packing::solve(start, keep, stop)?;
            }
            Ok(found)
        })
    }

    fn solutions(&self) -> PyResult<Stream> {
        let start = self.0.clone();
        Stream::new(move |send, stop| {
            packing::solve(start, |found| send(Configuration(found)), stop)
        })
    }

    fn sample(
        &self,
        py: Python<'_>,
        draws: usize,
        seed: u64,
        timeout: Option<f64>,
    ) -> PyResult<Vec<Configuration>> {
        let start = self.0.clone();
        let drawn = ask(py, timeout, move |stop| packing::sample(start, draws, seed, stop))?;
        Ok(drawn.into_iter().map(Configuration).collect())
    }

    /// The first configuration, the moves, and a picture of them all.
    fn route(
        &self,
        py: Python<'_>,
        to: &Self,
        max_swap: usize,
        sparing: bool,
        timeout: Option<f64>,
    ) -> PyResult<Option<(Configuration, Vec<Step>, String)>> {
        let ends = [self.0.clone(), to.0.clone()];
        let mut options = RouteOptions::new(max_swap);
        options.sparing = sparing;
        let route =
            ask(py, timeout, move |stop| packing::route(&ends[0], &ends[1], &options, stop))?;
        Ok(route.map(|route| {
            (
                Configuration(route.start().clone()),
                route.moves().iter().map(step).collect(),
                route.to_svg(),
            )
        }))
    }
}

#[pymethods]
impl Configuration {
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }

    fn start(&self) -> Start {
        Start(Partial::from(&self.0))
    }

    /// The text of its puzzle.
    fn puzzle(&self) -> String {
        packing::Puzzle::from(&self.0).to_string()
    }

    fn piece_at(&self, cell: usize) -> Option<&str> {
        self.0.piece_at(cell)
    }

    fn windows(&self) -> Vec<usize> {
        self.0.windows().collect()
    }

    fn moves(&self, py: Python<'_>, max_swap: usize, timeout: Option<f64>) -> PyResult<Vec<Step>> {
        let from = self.0.clone();
        ask(py, timeout, move |stop| {
            Ok(packing::moves(&from, max_swap, stop)?.map(|made| step(&made)).collect())
        })
    }

    fn find(&self, py: Python<'_>, run: PathBuf) -> PyResult<i64> {
        let wanted = self.0.clone();
        ask(py, None, move |_| packing::find(run, &wanted))
    }
}

#[pyfunction]
pub fn packing_stored(py: Python<'_>, run: PathBuf, id: i64) -> PyResult<Configuration> {
    ask(py, None, move |_| packing::stored(run, id)).map(Configuration)
}
