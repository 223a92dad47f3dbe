//! Boards that cross to Python as their text: their pictures, and the sliding, Latin and dynasty questions.

use std::fmt::Display;
use std::str::FromStr;

use polycensus::sliding::{self, Position};
use polycensus::{Draw, Error, dynasty, latin, pell};
use pyo3::prelude::*;

use crate::calls::{ask, integer};
use crate::errors::{InputError, OrRaise};
use crate::stream::Stream;

trait Board: Display + Draw {}

impl<Kind: Display + Draw> Board for Kind {}

fn parse<Kind: FromStr<Err = Error>>(text: &str) -> PyResult<Kind> {
    text.parse().or_raise()
}

fn read(kind: &str, text: &str) -> PyResult<Box<dyn Board>> {
    Ok(match kind {
        "clues" => Box::new(parse::<pell::Clues>(text)?),
        "tiling" => Box::new(parse::<pell::Tiling>(text)?),
        "position" => Box::new(parse::<Position>(text)?),
        "grid" => Box::new(parse::<latin::Grid>(text)?),
        "heyawake" => Box::new(parse::<dynasty::Puzzle>(text)?),
        "shading" => Box::new(parse::<dynasty::Shading>(text)?),
        _ => return Err(InputError::new_err(format!("there is no kind of board {kind:?}"))),
    })
}

#[pyfunction]
pub fn canonical(kind: &str, text: &str) -> PyResult<String> {
    Ok(read(kind, text)?.to_string())
}

#[pyfunction]
pub fn svg(kind: &str, text: &str) -> PyResult<String> {
    Ok(read(kind, text)?.to_svg())
}

fn with_goal(position: &str, goal: Option<&str>) -> PyResult<(Position, Position)> {
    let position: Position = parse(position)?;
    let goal = match goal {
        Some(text) => parse(text)?,
        None => Position::solved(position.width(), position.height()).or_raise()?,
    };
    Ok((position, goal))
}

/// The width, and the tiles.
#[pyfunction]
pub fn sliding_tiles(position: &str) -> PyResult<(usize, Vec<u32>)> {
    let position: Position = parse(position)?;
    Ok((position.width(), position.tiles().to_vec()))
}

#[pyfunction]
pub fn sliding_after(position: &str, moves: Vec<u32>) -> PyResult<String> {
    Ok(parse::<Position>(position)?.after(&moves).or_raise()?.to_string())
}

#[pyfunction]
pub fn sliding_is_solvable(position: &str, goal: Option<&str>) -> PyResult<bool> {
    let (position, goal) = with_goal(position, goal)?;
    sliding::is_solvable(&position, &goal).or_raise()
}

/// The moves, and a lower bound on their number.
#[pyfunction]
pub fn sliding_solve(
    py: Python<'_>,
    position: &str,
    goal: Option<&str>,
    is_quick: bool,
    timeout: Option<f64>,
) -> PyResult<Option<(Vec<u32>, usize)>> {
    let (position, goal) = with_goal(position, goal)?;
    let solve = if is_quick { sliding::quick_solution } else { sliding::shortest };
    let solution = ask(py, timeout, move |stop| solve(&position, &goal, stop))?;
    Ok(solution.map(|solution| (solution.moves().to_vec(), solution.lower_bound())))
}

#[pyfunction]
pub fn sliding_scramble(width: usize, height: usize, seed: u64) -> PyResult<String> {
    Ok(sliding::scramble(&Position::solved(width, height).or_raise()?, seed).to_string())
}

/// Whether it is complete, Latin and orthogonal, and its clashes in words.
#[pyfunction]
pub fn latin_check(grid: &str) -> PyResult<(bool, bool, bool, Vec<String>)> {
    let check = latin::check(&parse(grid)?);
    let clashes = check.clashes.iter().map(ToString::to_string).collect();
    Ok((check.is_complete, check.is_latin, check.is_orthogonal, clashes))
}

#[pyfunction]
pub fn latin_complete(grid: &str) -> PyResult<Stream> {
    let grid: latin::Grid = parse(grid)?;
    Stream::new(move |send, stop| latin::complete(&grid, |full| send(full.to_string()), stop))
}

#[pyfunction]
pub fn latin_count<'py>(
    py: Python<'py>,
    grid: &str,
    timeout: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let grid: latin::Grid = parse(grid)?;
    integer(py, &ask(py, timeout, move |stop| latin::count(&grid, stop))?)
}

/// The verdict, the grade, the steps in words, and the grid after them.
type Explained = (&'static str, Option<String>, Vec<String>, String);

#[pyfunction]
pub fn latin_explain(py: Python<'_>, grid: &str, timeout: Option<f64>) -> PyResult<Explained> {
    let grid: latin::Grid = parse(grid)?;
    let explanation = ask(py, timeout, move |stop| latin::explain(&grid, stop))?;
    let (verdict, grade) = match explanation.verdict() {
        latin::Verdict::Unique(grade) => ("unique", Some(grade.to_string())),
        latin::Verdict::NoSolution => ("none", None),
        _ => ("multiple", None),
    };
    let steps = explanation.steps().map(|step| step.to_string()).collect();
    Ok((verdict, grade, steps, explanation.grid().to_string()))
}

#[pyfunction]
pub fn latin_generate(
    py: Python<'_>,
    order: usize,
    grade: Option<&str>,
    seed: u64,
    timeout: Option<f64>,
) -> PyResult<(String, String, String)> {
    let grade = grade.map(parse).transpose()?;
    let puzzle = ask(py, timeout, move |stop| latin::generate(order, grade, seed, stop))?;
    Ok((puzzle.clues.to_string(), puzzle.solution.to_string(), puzzle.grade.to_string()))
}

#[pyfunction]
pub fn latin_construct(order: usize) -> PyResult<String> {
    Ok(latin::construct(order).or_raise()?.to_string())
}

#[pyfunction]
pub fn dynasty_solve(py: Python<'_>, puzzle: &str, timeout: Option<f64>) -> PyResult<Vec<String>> {
    let puzzle: dynasty::Puzzle = parse(puzzle)?;
    Ok(match ask(py, timeout, move |stop| dynasty::solve(&puzzle, stop))? {
        dynasty::Verdict::Unique(shading) => vec![shading.to_string()],
        dynasty::Verdict::Multiple(two) => two.iter().map(ToString::to_string).collect(),
        _ => Vec::new(),
    })
}

#[pyfunction]
pub fn dynasty_generate(
    py: Python<'_>,
    sides: (usize, usize),
    grade: Option<&str>,
    is_counting: bool,
    seed: u64,
    timeout: Option<f64>,
) -> PyResult<(String, String, String)> {
    let grade = grade.map(parse).transpose()?;
    let generate = if is_counting { dynasty::generate_counting } else { dynasty::generate };
    let set = ask(py, timeout, move |stop| generate(sides.0, sides.1, grade, seed, stop))?;
    Ok((set.puzzle.to_string(), set.solution.to_string(), set.grade.to_string()))
}

/// The points that a shading, or else a puzzle, earns and spends, and the account in words.
#[pyfunction]
pub fn dynasty_ledger(
    board: &str,
    is_shading: bool,
    region: Option<&str>,
) -> PyResult<(i64, i64, String)> {
    if is_shading {
        let shading: dynasty::Shading = parse(board)?;
        let region = region.map(|text| shading.region(text)).transpose().or_raise()?;
        let ledger = dynasty::ledger(&shading, region.as_ref(), None).or_raise()?;
        return Ok((ledger.earned, ledger.spent, ledger.to_string()));
    }
    let puzzle: dynasty::Puzzle = parse(board)?;
    let region = region.map(|text| puzzle.region(text)).transpose().or_raise()?;
    let bound = dynasty::bound(&puzzle, region.as_ref()).or_raise()?;
    Ok((bound.earned, bound.spent, bound.to_string()))
}

#[pyfunction]
pub fn dynasty_maximum(
    py: Python<'_>,
    width: usize,
    height: usize,
    timeout: Option<f64>,
) -> PyResult<String> {
    Ok(ask(py, timeout, move |stop| dynasty::maximum(width, height, stop))?.shading.to_string())
}
