//! The settings of a census of designs, parsed and checked.

use std::collections::BTreeMap;

use crate::engine::{Setting, Settings};
use crate::error::{Error, Result};
use crate::puzzles::packing::census::parameters::load_any_puzzle;
use crate::puzzles::packing::model::{AnyPuzzle, Pool, Puzzle, Sets};
use crate::text::names;
use crate::text::units::grouped;

/// The value of `pieces` that allows sets of any number.
pub const ANY_NUMBER: &str = "any";

const KEEP: [&str; 2] = ["all", "complete"];

/// Even this many would take weeks.
const MOST_SETS: u64 = 10_000_000_000;

pub struct Design {
    pub pool: Pool,
    pub sets: u64,
    pub keeps_all: bool,
}

fn parse_pieces(setting: &Setting) -> std::result::Result<Option<usize>, String> {
    if setting.value.eq_ignore_ascii_case(ANY_NUMBER) {
        return Ok(None);
    }
    let pieces = setting.number(1..=Puzzle::MOST_PIECES as u64);
    Ok(Some(pieces.map_err(|fault| format!("{fault}, nor {ANY_NUMBER}"))? as usize))
}

fn count_sets(pool: &Pool) -> std::result::Result<u64, String> {
    let sets = Sets::new(pool).count();
    if sets == 0 {
        let how_many = pool.pieces.map(|pieces| format!("{pieces} of ")).unwrap_or_default();
        return Err(format!(
            "no choice of {how_many}the pool's pieces covers just {} cells; the setting pieces counts \
             all those of a set, even one that every set has",
            pool.area
        ));
    }
    if sets > MOST_SETS {
        return Err(format!(
            "the pool has too many sets, {}{}, and the limit is {}; narrow its ranges, or say how many \
             pieces a set has",
            if sets == u64::MAX { "over " } else { "" },
            grouped(sets),
            grouped(MOST_SETS)
        ));
    }
    Ok(sets)
}

impl Design {
    pub fn parse(settings: &Settings) -> Result<Self> {
        let pieces = settings.parse("pieces", parse_pieces)?;
        let keep =
            settings.parse("keep", |setting| names::choose("value", &setting.value, &KEEP))?;
        let pool = settings
            .parse("puzzle", |setting| Pool::new(load_any_puzzle(setting, None)?, pieces))?;
        let at_fault = if pieces.is_some() { "pieces" } else { "puzzle" };
        let sets = settings.parse(at_fault, |_| count_sets(&pool))?;
        Ok(Self { pool, sets, keeps_all: KEEP[keep] == "all" })
    }

    /// The settings as a run's manifest holds them.
    pub fn canonical(&self) -> BTreeMap<String, String> {
        let pieces = self.pool.pieces.map_or(ANY_NUMBER.to_owned(), |pieces| pieces.to_string());
        BTreeMap::from([
            ("puzzle".to_owned(), self.pool.packings.puzzle.to_string()),
            ("pieces".to_owned(), pieces),
            ("keep".to_owned(), KEEP[usize::from(!self.keeps_all)].to_owned()),
        ])
    }

    /// The pool of a run that has these canonical `settings`.
    pub fn pool_of(settings: &BTreeMap<String, String>) -> Result<Pool> {
        let pool = || {
            Pool::new(AnyPuzzle::parse(&settings["puzzle"], None)?, settings["pieces"].parse().ok())
        };
        pool().map_err(Error::input)
    }
}
