//! Pell puzzles. Boards cross to Python as their text.

use std::path::PathBuf;

use polycensus::Draw;
use polycensus::pell::{self, Clues, Tiling, Verdict};
use pyo3::prelude::*;

use crate::calls::{ask, integer};
use crate::errors::{InputError, OrRaise};
use crate::stream::Stream;

/// The clues, the solution and the grade.
type Set = (String, String, String);

/// The rule, the words, the links, the walls and the picture.
type Step = (&'static str, String, Vec<[usize; 2]>, Vec<[usize; 2]>, String);

/// The words, the positions of the steps, the links of a what-if, and the picture.
type Passage = (String, Vec<usize>, Vec<String>, String);

/// The verdict, the solution, the grade or else the fault, the steps and the passages.
type Explained = (&'static str, Option<String>, Option<String>, Vec<Step>, Vec<Passage>);

fn texts(puzzle: pell::Puzzle) -> Set {
    (puzzle.clues.to_string(), puzzle.solution.to_string(), puzzle.grade.to_string())
}

#[pyfunction]
pub fn pell_solve(
    py: Python<'_>,
    clues: &str,
    limit: usize,
    timeout: Option<f64>,
) -> PyResult<Vec<String>> {
    let clues: Clues = clues.parse().or_raise()?;
    ask(py, timeout, move |stop| {
        pell::solve(&clues, stop).take(limit).map(|tiling| Ok(tiling?.to_string())).collect()
    })
}

#[pyfunction]
pub fn pell_solutions(clues: &str) -> PyResult<Stream> {
    let clues: Clues = clues.parse().or_raise()?;
    Stream::new(move |send, stop| {
        for tiling in pell::solve(&clues, stop) {
            if send(tiling?.to_string()).is_break() {
                break;
            }
        }
        Ok(())
    })
}

#[pyfunction]
pub fn pell_count<'py>(
    py: Python<'py>,
    clues: &str,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let clues: Clues = clues.parse().or_raise()?;
    integer(py, &ask(py, timeout, move |stop| pell::count(&clues, stop))?)
}

#[pyfunction]
pub fn pell_explain(py: Python<'_>, clues: &str, timeout: Option<f64>) -> PyResult<Explained> {
    let clues: Clues = clues.parse().or_raise()?;
    let explanation = ask(py, timeout, move |stop| pell::explain(&clues, stop))?;
    let described = |step: &pell::Step| {
        (
            step.rule(),
            step.to_string(),
            step.links().collect(),
            step.walls().collect(),
            step.to_svg(),
        )
    };
    let steps = explanation.steps().iter().map(described).collect();
    let told = |passage: &pell::Passage| {
        let what_if = passage.what_if().map(String::from).collect();
        (passage.to_string(), passage.steps().collect(), what_if, passage.to_svg())
    };
    let passages = explanation.passages().iter().map(told).collect();
    let (verdict, solution, remark) = match explanation.verdict() {
        Verdict::Unique { solution, grade, .. } => {
            ("unique", Some(solution.to_string()), Some(grade.to_string()))
        }
        Verdict::NoSolution { reason, .. } => ("none", None, Some(reason.clone())),
        _ => ("multiple", None, None),
    };
    Ok((verdict, solution, remark, steps, passages))
}

#[pyfunction]
pub fn pell_generate(
    py: Python<'_>,
    board: &str,
    grade: Option<&str>,
    seed: u64,
    timeout: Option<f64>,
) -> PyResult<Set> {
    let board = board.parse().or_raise()?;
    let grade = grade.map(str::parse).transpose().or_raise()?;
    ask(py, timeout, move |stop| pell::generate(board, grade, seed, stop)).map(texts)
}

#[pyfunction]
pub fn pell_daily(py: Python<'_>, board: &str, year: i16, month: i8, day: i8) -> PyResult<Set> {
    let board = board.parse().or_raise()?;
    ask(py, None, move |stop| pell::daily(board, year, month, day, stop)).map(texts)
}

#[pyfunction]
pub fn pell_variant(tiling: &str, number: i64) -> PyResult<String> {
    let tiling: Tiling = tiling.parse().or_raise()?;
    let clues = usize::try_from(number).ok().and_then(|number| tiling.variant(number));
    let refusal = || {
        InputError::new_err(format!(
            "this tiling has the variants 0 to {}",
            tiling.variant_count() - 1
        ))
    };
    Ok(clues.ok_or_else(refusal)?.to_string())
}

/// The solutions of each variant, and the rivals.
#[pyfunction]
pub fn pell_variants(
    py: Python<'_>,
    tiling: &str,
    timeout: Option<f64>,
) -> PyResult<(Vec<u64>, Vec<String>)> {
    let tiling: Tiling = tiling.parse().or_raise()?;
    let variants = ask(py, timeout, move |stop| pell::variants(&tiling, stop))?;
    let rivals = variants.rivals().iter().map(|rival| rival.tiling().to_string());
    Ok((variants.solution_counts().to_vec(), rivals.collect()))
}

#[pyfunction]
pub fn pell_find(
    py: Python<'_>,
    run: PathBuf,
    drawing: String,
) -> PyResult<(i64, String, u64, Option<usize>)> {
    let found = ask(py, None, move |stop| pell::find(run, &drawing, stop))?;
    Ok((found.tiling_id, found.stored.to_string(), found.class_size, found.variant))
}
