//! The puzzle of a date.

use std::sync::LazyLock;

use jiff::civil::{Date, date};

use super::board::Board;
use super::generate::{Puzzle, Setter, most_walks};
use super::tiling::Strip;
use crate::error::{Error, Result};
use crate::grade::Grade::{self, Easy, Expert, Hard, Medium};
use crate::grid::Size;
use crate::puzzles::pell::model::roots::{Root, leading_roots};
use crate::puzzles::pell::model::strips::{Strips, placements};
use crate::rng::Rng;
use crate::stop::Stop;

const GRADES_FROM_MONDAY: [Grade; 7] = [Easy, Easy, Medium, Medium, Hard, Hard, Expert];
const LEAST_SIDE: usize = 5;

/// The cycle is a whole number of weeks, and longer than any ten years.
const CYCLE_DAYS: usize = 3_654;
/// This is prime to the cycle. It keeps one day's roots from resembling the next day's.
const STRIDE: usize = 1_361;

/// 6x6 has so few puzzles that chance would repeat one. So each day of the cycle owns some of its
/// roots, no two of which are alike.
struct SixBySix {
    strips: Strips,
    roots: Vec<Root>,
}

static SIX_BY_SIX: LazyLock<SixBySix> = LazyLock::new(|| {
    let board = "6x6".parse().expect("6x6 has a census");
    let strips = Strips::new(board, placements(board));
    SixBySix { roots: leading_roots(&strips), strips }
});

impl SixBySix {
    /// Picks the two longest strips from the roots that this day owns.
    fn pick_root(&self, day_number: usize, rng: &mut Rng) -> Vec<Strip> {
        let first = day_number % CYCLE_DAYS * STRIDE % CYCLE_DAYS;
        let root = self.roots[first + CYCLE_DAYS * rng.below(self.roots.len() / CYCLE_DAYS)];
        let symmetry = rng.below(self.strips.symmetries());
        let turned = |id| Strip::from(self.strips.placement(self.strips.image(symmetry, id)));
        vec![turned(root.longest), turned(root.second)]
    }
}

pub fn daily(board: Board, day: Date, stop: &Stop) -> Result<Puzzle> {
    if board.size().short_side() < LEAST_SIDE {
        return Err(Error::input(format!(
            "{board} is too small for a daily puzzle: each side needs {LEAST_SIDE} cells or more, \
             as 6x6 has"
        )));
    }
    let day_number = day.duration_since(date(-9_999, 1, 1)).as_hours() as usize / 24;
    let grade = GRADES_FROM_MONDAY[day.weekday().to_monday_zero_offset() as usize];
    let key = [day_number as u64, board.width() as u64, board.height() as u64, u64::MAX];
    let mut setter = Setter::new(board, grade, Rng::new(key));
    for _ in 0..most_walks(board) {
        let fixed = if board.is_rectangle() && board.size() == Size::new(6, 6) {
            SIX_BY_SIX.pick_root(day_number, &mut setter.rng)
        } else {
            Vec::new()
        };
        if let Some(puzzle) = setter.walk(&fixed, stop)? {
            return Ok(puzzle);
        }
    }
    Err(Error::input(format!(
        "{day} needs a puzzle that is {grade}, and none was found on {board}"
    )))
}
