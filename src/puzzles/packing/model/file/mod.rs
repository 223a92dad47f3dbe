//! The puzzle file: drawings separated by blank lines, the board first. See `docs/puzzles.md`.
//! The files of BurrTools and of polycube are told by their first characters, and read too.

mod blocks;
mod board;
mod burr_tools;
mod draft;
mod drawing;
mod foreign;
mod labels;
mod layers;
mod layout;
mod pieces;
mod polycube;
mod printing;
mod sets;
mod standard;

use std::str::FromStr;

use super::any::AnyPuzzle;
use super::puzzle::Puzzle;
use super::sides::Sides;
use crate::text::rows::Row;
use blocks::{after_keyword, blocks, starts_with_keyword};
use board::{start_draft, take_grid};
use draft::parse_copies;
use labels::{add_labels, as_stored};
use layout::caution_of_indent;
use pieces::{add_drawn_pieces, add_standard_pieces};

/// `count` is what follows the block's first word.
fn add_windows(puzzle: &mut AnyPuzzle, block: &[Row], count: &str) -> Result<(), String> {
    let place = block[0].place();
    if let Some(next_line) = block.get(1) {
        return Err(format!(
            "{}: a line such as windows 2 stands alone; put a blank line after it",
            next_line.place()
        ));
    }
    let (copies, _) =
        parse_copies(count, "windows like ").map_err(|fault| format!("{place}: {fault}"))?;
    match puzzle.stated_windows.replace(copies) {
        Some(_) => Err(format!("{place}: the number of windows is already given")),
        None => Ok(()),
    }
}

fn parse_own(text: &str, new_board: Option<Sides>) -> Result<AnyPuzzle, String> {
    let mut blocks = blocks(text);
    let stated_grid = take_grid(&mut blocks)?;
    let (board_block, other_blocks) =
        blocks.split_first().ok_or("there is no drawing of a board")?;
    let mut draft = start_draft(board_block, stated_grid, new_board)?;
    for block in other_blocks {
        let place = block[0].place();
        if starts_with_keyword(&block[0], "pieces") {
            add_standard_pieces(&mut draft, block)?;
        } else if starts_with_keyword(&block[0], "labels") {
            if new_board.is_none() {
                add_labels(&mut draft.puzzle, block)?;
            }
        } else if let Some(count) = after_keyword(&block[0], "windows") {
            add_windows(&mut draft.puzzle, block, count)?;
        } else if starts_with_keyword(&block[0], "board") {
            return Err(format!("{place}: a puzzle has one board, in its first block"));
        } else if starts_with_keyword(&block[0], "grid") {
            return Err(format!("{place}: the grid is named once, before the board"));
        } else {
            add_drawn_pieces(&mut draft, block)?;
            let caution = caution_of_indent(block, draft.grid());
            draft.puzzle.layout_cautions.extend(caution);
        }
    }
    if draft.puzzle.supplies.is_empty() {
        return Err("there are no pieces: draw each after the board, with a blank line before it"
            .to_owned());
    }
    Ok(as_stored(draft.finish(new_board.is_some())?, text))
}

impl AnyPuzzle {
    /// Reads a puzzle file. A `new_board` replaces its board, and drops the labels of that.
    pub fn parse(text: &str, new_board: Option<Sides>) -> Result<Self, String> {
        Self::parse_numbered(text, None, new_board)
    }

    /// As [`Self::parse`], for the puzzle with this `number`, from 1, in a file that may have several.
    pub fn parse_numbered(
        text: &str,
        number: Option<usize>,
        new_board: Option<Sides>,
    ) -> Result<Self, String> {
        if burr_tools::is_its_format(text) {
            return burr_tools::parse(text, number)?.into_puzzle(new_board);
        }
        if polycube::is_its_format(text) {
            return polycube::parse(text, number)?.into_puzzle(new_board);
        }
        foreign::choose(1, number)?;
        parse_own(text, new_board)
    }
}

impl FromStr for Puzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        AnyPuzzle::parse(text, None)?.fixed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::packing::model::Calendar;

    const NAMED: &str = "##\n##\n\nlabels\nA B\nC D\n\npiece d\n##\n\n#\n";

    #[test]
    fn a_puzzle_parses_the_text_it_prints() {
        let puzzle: Puzzle = NAMED.parse().unwrap();
        assert_eq!(puzzle.to_string(), "##\n##\n\nlabels a b c d\n\npiece D\n##\n\npiece 2\n#\n");
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }

    #[test]
    fn standard_pieces_are_as_if_they_were_drawn() {
        let parse = |pieces: &str| format!("####\n####\n\n{pieces}").parse::<Puzzle>();
        let drawn = parse("piece L3\n##\n#\n\npiece I2_1\n##\n\npiece I2_2\n##").unwrap();
        assert_eq!(parse("Pieces l3,\n i2*2"), Ok(drawn));
        for (pieces, expected) in [
            ("pieces L Q", "line 4, word 3: \"Q\" is not a standard piece"),
            ("pieces I2*0", "line 4, word 2: write a number of pieces like I2*3"),
            ("pieces I2 I2", "line 4, word 3: another piece is already named I2"),
            ("pieces I2*5", "line 4, word 2: with piece I2_5 the pieces need more"),
        ] {
            assert!(parse(pieces).unwrap_err().starts_with(expected), "{pieces}");
        }
    }

    #[test]
    fn a_piece_is_interchangeable_with_those_that_turn_as_it_does() {
        let text = "#######\n".repeat(7)
            + "\npieces L4 One-Sided S4*2 fixed I2\n\npiece z onesided\n##\n.##\n\npiece d*2 FIXED\n#\n#\n\n#\n###";
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(
            Vec::from_iter(puzzle.pieces.iter().map(|piece| piece.kind)),
            [0, 1, 1, 3, 4, 5, 5, 0]
        );
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }

    #[test]
    fn layout_case_and_comments_change_nothing() {
        let loose = "// Title\n\n\n  ## \n// note\n  ##\t\n \n\nLABELS a\tb c d\n\n Piece\tD // domino\n.##.\n\n #";
        assert_eq!(loose.parse::<Puzzle>(), NAMED.parse());
    }

    #[test]
    fn a_calendar_is_recognised_or_told_what_it_lacks() {
        let apad = include_str!("../../../../../data/puzzles/apad.txt");
        let respelt =
            apad.replace("Sep", "Sept").replace("Jan", "JANUARY").replace(" 7\n", " 07\n");
        assert!(Calendar::of(&respelt.parse().unwrap()).is_some());
        for (label, typo, missing) in [("Oct", "Okt", "october"), ("31", "32", "day 31")] {
            let error = apad.replace(label, typo).parse::<Puzzle>().unwrap_err();
            let expected =
                format!("line 11: a calendar needs exactly one label for {missing}; a label in");
            assert!(error.starts_with(&expected), "{error}");
        }
    }

    #[test]
    fn errors_name_the_line_and_cell() {
        let too_wide = format!("#{}#\n\n#", ".".repeat(255));
        let too_many = format!("{}\n\n#", "#".repeat(257));
        let crowded = "#".repeat(99) + "\n\npieces I1*65";
        for (text, expected) in [
            ("", "no drawing of a board"),
            ("##", "there are no pieces"),
            ("My puzzle\n##\n\n#", "line 1, cell 1: 'M' is not #"),
            ("##\n\t#\n\n#", "line 2, cell 1: a tab"),
            ("###\n\n#.#", "line 3, cell 3: this cell is not joined"),
            (
                "###\n\n##\n\n##",
                "line 5, cell 2: with piece 2 the pieces need more than the board's 3 cells",
            ),
            ("###\n\n...", "line 3: the drawing has no # cell"),
            ("###\n\npiece a\n#\n\npiece A\n#", "line 6: another piece is already named A"),
            ("###\n\npiece a;b\n#", "line 3: a piece's name"),
            ("piece a\n#\n\n###", "line 1: the board's drawing must come first"),
            ("###\n\nlabels\na b\n\n#", "line 3: there are 2 labels for the board's 3 cells"),
            ("###\n\nlabels\na b A\n\n#", "line 4, word 3: the label \"A\" is repeated"),
            ("#\n\nlabels a\n\nlabels b\n\n#", "line 5: the board already has labels"),
            ("###\n\n#\npiece b\n#", "line 4: put a blank line before this heading"),
            (&too_wide, "line 1, cell 257: the board is over the limit of 256 rows"),
            (&crowded, "line 3, word 2: piece I1_65 is over the limit of 64"),
            ("###\n\npiece a fxed\n#", "line 3: a piece's name is one word"),
            ("###\n\npieces I2 fixed", "line 3, word 3: put fixed before"),
            (&too_many, "line 1, cell 257: the drawing is over the limit"),
        ] {
            let error = text.parse::<Puzzle>().unwrap_err();
            assert!(error.contains(expected), "{text:?} gave {error:?}");
        }
    }
}
