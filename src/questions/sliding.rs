//! Solves sliding positions, with pattern databases from the cache.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::engine::Stop;
use crate::error::{Error, Result};
use crate::families::sliding::{
    Frame, LONGEST_QUICK_SIDE, Patterns, Position, Problem, Verdict, quick_solution,
};
use crate::store::CacheFile;

/// Tables for fewer cells are built in a moment.
const LEAST_CACHED_CELLS: usize = 16;

pub struct Solution {
    /// The numbers of the tiles to slide.
    pub moves: Vec<u32>,
    pub is_shortest: bool,
}

fn patterns((frame, blank): (Frame, usize), log: &(dyn Fn(&str) + Sync)) -> Patterns {
    if frame.area() < LEAST_CACHED_CELLS {
        return Patterns::build(frame, blank);
    }
    let file = CacheFile { name: format!("sliding-{frame}-blank-{blank}.v1") };
    file.read().and_then(|bytes| Patterns::from_bytes(frame, blank, bytes)).unwrap_or_else(|| {
        log("Building the pattern databases, which takes a few seconds.");
        let patterns = Patterns::build(frame, blank);
        log(&match file.write(patterns.bytes()) {
            Ok(path) => format!("They are kept in {}.", path.display()),
            Err(error) => {
                format!("warning: {error}; POLYCENSUS_CACHE names another folder for them")
            }
        });
        patterns
    })
}

/// For each position and its goal, a solution if there is one.
pub fn solve(
    cases: &[(Position, Position)],
    is_quick: bool,
    stop: &Stop,
    log: &(dyn Fn(&str) + Sync),
) -> Result<Vec<Option<Solution>>> {
    let is_too_large =
        |frame: &Frame| !frame.is_line() && frame.width.max(frame.height) > LONGEST_QUICK_SIDE;
    if let Some(frame) = cases.iter().map(|case| case.0.frame).find(is_too_large) {
        return Err(Error::input(format!(
            "{frame} is too large to solve: a side may have {LONGEST_QUICK_SIDE} cells; slide check takes it"
        )));
    }
    let is_solvable =
        |(position, goal): &(Position, Position)| Verdict::new(position, goal).is_solvable();
    let problem = |(position, goal): &(Position, Position)| {
        Problem::new(position, goal).filter(|_| !is_quick)
    };
    let mut tables = BTreeMap::new();
    for key in
        cases.iter().filter(|case| is_solvable(case)).filter_map(problem).map(|own| own.tables())
    {
        tables.entry(key).or_insert_with(|| patterns(key, log));
    }
    let solve = |case @ (position, goal): &(Position, Position)| {
        let solution = match problem(case) {
            _ if !is_solvable(case) => None,
            Some(problem) => {
                let moves = problem.solve(&tables[&problem.tables()], &|| stop.check().is_err());
                moves.map(|moves| Solution { moves, is_shortest: true })
            }
            None => Some(Solution {
                moves: quick_solution(position, goal),
                is_shortest: position.frame.is_line(),
            }),
        };
        stop.check().map(|()| solution)
    };
    cases.par_iter().with_max_len(1).map(solve).collect()
}
