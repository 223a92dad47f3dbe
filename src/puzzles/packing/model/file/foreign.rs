//! A puzzle from the file of another program.

use std::collections::HashSet;

use super::board::draft_on;
use super::drawing::Drawing;
use super::pieces::is_valid_name;
use crate::grid::Shape;
use crate::puzzles::packing::model::any::{AnyPuzzle, Copies, Supply};
use crate::puzzles::packing::model::puzzle::Freedom;
use crate::puzzles::packing::model::sides::{Sides, check_places};
use crate::text::units::counted;

/// The number of a copy, such as `_65536`, has to fit in a name too.
const LONGEST_KEPT_NAME: usize = 26;

pub struct ForeignPiece {
    /// It may be any text.
    pub name: String,
    pub drawing: Drawing,
    pub copies: Copies,
}

pub struct Foreign {
    pub board: Drawing,
    pub pieces: Vec<ForeignPiece>,
    pub freedom: Freedom,
    pub windows: Option<Copies>,
    pub cautions: Vec<String>,
}

/// The position of the puzzle with this `number` in a file that has so many, and a caution if none was named.
pub fn choose(puzzles: usize, number: Option<usize>) -> Result<(usize, Option<String>), String> {
    match number {
        _ if puzzles == 0 => Err("the file has no puzzle to solve".to_owned()),
        None if puzzles > 1 => Ok((
            0,
            Some(format!(
                "the file has {puzzles} puzzles, and this is the first; put #2 after its name for the second"
            )),
        )),
        None => Ok((0, None)),
        Some(number) if (1..=puzzles).contains(&number) => Ok((number - 1, None)),
        Some(number) => Err(format!(
            "there is no puzzle #{number}; the file has {}",
            counted(puzzles as u64, "puzzle")
        )),
    }
}

impl Foreign {
    /// The pieces keep their names if ours allow them all, and otherwise are numbered from 1.
    fn names(&self) -> Vec<String> {
        let names =
            Vec::from_iter(self.pieces.iter().map(|piece| piece.name.trim().to_ascii_uppercase()));
        let are_valid =
            names.iter().all(|name| is_valid_name(name) && name.len() <= LONGEST_KEPT_NAME);
        // The copies of A are A_1 and A_2, so no other piece may be called that.
        let stems = HashSet::<_>::from_iter(names.iter().map(String::as_str));
        let is_like_a_copy =
            |name: &String| name.rsplit_once('_').is_some_and(|(stem, _)| stems.contains(stem));
        if are_valid && stems.len() == names.len() && !names.iter().any(is_like_a_copy) {
            return names;
        }
        (1..=names.len()).map(|number| number.to_string()).collect()
    }

    pub fn into_puzzle(self, new_board: Option<Sides>) -> Result<AnyPuzzle, String> {
        let names = self.names();
        let first_place = self.board.place(0).to_owned();
        if self.pieces.is_empty() {
            return Err(format!("{first_place}: there is no piece to put on this board"));
        }
        let mut draft = draft_on(self.board, new_board)?;
        draft.puzzle.stated_windows = self.windows;
        draft.puzzle.layout_cautions = self.cautions;
        for (name, ForeignPiece { drawing, copies, .. }) in names.into_iter().zip(self.pieces) {
            if let Some(cell) = drawing.shape.first_detached() {
                return Err(format!(
                    "{}: this cell is not joined to the rest of its piece; a piece must be connected",
                    drawing.place(cell)
                ));
            }
            check_places(&drawing.shape)
                .map_err(|fault| format!("{}: {fault}", drawing.place(0)))?;
            let shape = Shape::new(draft.grid(), drawing.shape.points().iter().copied());
            let is_range = copies.most != Some(copies.least);
            let supply = Supply { name, shape, freedom: self.freedom, copies, is_range };
            draft.add(supply, |_| drawing.place(0).to_owned())?;
        }
        check_places(&draft.puzzle.board).map_err(|fault| format!("{first_place}: {fault}"))?;
        draft.finish(new_board.is_some())
    }
}
