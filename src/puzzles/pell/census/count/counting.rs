//! The board of a count, and the method that suits it.

use std::sync::{Arc, OnceLock};

use super::sweep::Sweep;
use crate::error::Result;
use crate::exact_cover::Counter;
use crate::puzzles::pell::model::Outline;
use crate::puzzles::pell::model::count::{Cover, MOST_PLACEMENTS, MOST_ROWS, MOST_STRIPS};
use crate::puzzles::pell::model::play::Board;
use crate::rounds::Factors;
use crate::stop::Stop;
use crate::text::units::grouped;

const EXAMPLES: &str = "some that can be counted are 6x6, 9x5, 11x5, 11x6 and 22x3";

pub struct Counting {
    pub board: Outline,
    /// Only a drawing that is too wide for the sweep has this. The general counter counts it.
    cover: Option<Cover>,
    /// The general counter's plan takes a while, and so is kept.
    plan: OnceLock<Factors>,
}

impl Counting {
    /// Reads a size or a drawing, and refuses a board that neither method takes.
    pub fn read(text: &str) -> std::result::Result<Self, String> {
        let board = Board::read(text, EXAMPLES)?.outline();
        let is_wide = board.size().short_side() > MOST_ROWS;
        if board.is_rectangle() && (is_wide || board.strips() > MOST_STRIPS) {
            return Err(format!(
                "{board} is over the limit of {MOST_STRIPS} strips, and {MOST_ROWS} cells on the shorter side; {EXAMPLES}"
            ));
        }
        if board.strips() > MOST_STRIPS {
            return Err(format!(
                "this board has {} strips, over the limit of {MOST_STRIPS} for a count",
                board.strips()
            ));
        }
        let cover = if is_wide { Cover::new(&board) } else { None };
        if is_wide && cover.is_none() {
            return Err(format!(
                "this board is over the limit of {} placements, which holds when both sides are over {MOST_ROWS}",
                grouped(MOST_PLACEMENTS)
            ));
        }
        Ok(Self { board, cover, plan: OnceLock::new() })
    }

    /// The counts whose product is the number of tilings.
    pub fn plan(&self, stop: &Stop) -> Result<Factors> {
        let Some(Cover { problem, hints }) = &self.cover else {
            return Ok(vec![Arc::new(Sweep::new(self.board))]);
        };
        if let Some(factors) = self.plan.get() {
            return Ok(factors.clone());
        }
        let factors = Counter::new(problem, hints, stop)?.factors();
        Ok(self.plan.get_or_init(|| factors).clone())
    }
}
