//! The `pell-puzzles` family: a graded sample of the unique boards of a finished `pell` run.

mod audit;
mod check;
mod order;
mod rows;
mod sample;
mod stage;

pub use rows::{PUZZLES, table};

use self::order::Order;
use super::family;
use super::finished::{census_in_study, open_census};
use crate::engine::{Family, Job, Settings};
use crate::error::Result;
use crate::puzzles::pell::board_source::read_board;

pub const FAMILY: Family = Family {
    name: "pell-puzzles",
    settings: &[("source", ""), ("board", ""), ("count", "1000000"), ("seed", "0")],
    stages: &[PUZZLES],
    job,
};

const MOST_PUZZLES: u64 = 100_000_000;

fn job(settings: &Settings) -> Result<Job> {
    let source = settings.parse("source", |setting| {
        Ok(if setting.value.is_empty() {
            settings.runs.join(family::FAMILY.name)
        } else {
            setting.base.join(&setting.value)
        })
    })?;
    let board = settings.parse("board", |setting| {
        if !setting.value.is_empty() {
            return read_board(setting, family::parse_board);
        }
        match open_census(&source) {
            Ok((_, board)) => Ok(board),
            // The same command may be about to make the source, with its default board.
            Err(_) => family::DEFAULT_BOARD.parse(),
        }
    })?;
    let count = settings.parse("count", |setting| setting.number(1..=MOST_PUZZLES))?;
    let seed = settings.parse("seed", |setting| setting.number(0..=u64::MAX))?;
    let source = census_in_study(&source, board).unwrap_or(source);
    let order = Order { source, board, count, seed };
    let canonical =
        [("board", board.to_string()), ("count", count.to_string()), ("seed", seed.to_string())];
    Ok(Job {
        settings: canonical.map(|(key, value)| (key.to_owned(), value)).into(),
        stages: vec![Box::new(order.clone())],
        audit: Box::new(order),
    })
}
