//! The ways in which a Pell sketch breaks the rules, in words.

use super::names::Names;
use crate::present::walkthrough::Remark;
use crate::puzzles::pell::model::play::{Cell, CellSet, Fault, Sketch, Strip, Stroke};
use crate::text::prose::listed;

pub fn cell_set(cells: impl IntoIterator<Item = Cell>) -> CellSet {
    cells.into_iter().map(usize::from).collect()
}

/// Says which whole strips leave no length of `least` or more, and gives their cells.
fn lack_of_length(names: Names, least: usize) -> (String, CellSet) {
    let mut longer = names.finished();
    longer.retain(|strip| strip.length() >= least);
    longer.sort_by_key(Strip::length);
    let text = match longer.as_slice() {
        [] => format!("no strip has more than {}", names.clues.board.strips()),
        [only] => format!("the {}-strip already runs {}", only.length(), names.span(only)),
        several => {
            let lengths = listed(several.iter().map(|strip| strip.length().to_string()), "and");
            format!("the strips of {lengths} are finished")
        }
    };
    (text, longer.iter().flat_map(|strip| strip.cells.cells()).collect())
}

/// The fewest cells of a strip that has these. It goes on at each tip that has no letter.
fn least_length(names: Names, cells: CellSet) -> usize {
    let letters = (cells & (names.clues.xs | names.clues.os)).len();
    cells.len() + 2 - letters
}

/// What the piece on these `cells` would do wrong, to follow "would", and the other cells that show it.
pub fn offence(names: Names, cells: CellSet, fault: Fault) -> (String, CellSet) {
    match fault {
        Fault::LikeSymbols(_) => {
            let letter = if (cells & names.clues.xs).is_empty() { 'O' } else { 'X' };
            (format!("have two {letter}'s"), CellSet::EMPTY)
        }
        Fault::LengthUsed(_, length) => {
            let first =
                names.finished().into_iter().find(|strip| strip.length() == usize::from(length));
            let first = first.expect("a length is used by a whole strip");
            (format!("be a second {length}-strip, after that {}", names.span(&first)), first.cells)
        }
        Fault::TooLong(_) => {
            let least = least_length(names, cells);
            let (lack, cited) = lack_of_length(names, least);
            (format!("need {least} cells or more, and {lack}"), cited)
        }
        _ => ("lie beside itself".to_owned(), CellSet::EMPTY),
    }
}

/// The rule that is broken, as a clause, with the cells that fail. `refused` is a link that could not be drawn.
pub fn fault_remark(names: Names, fault: Fault, refused: Option<Stroke>) -> Remark {
    let mut cited = CellSet::EMPTY;
    let (text, failing) = match fault {
        Fault::NoPlace { length } => {
            let spare_xs =
                names.finished().iter().fold(names.clues.xs, |xs, strip| xs - strip.cells);
            (format!("no X is left that could make a strip of length {length}"), spare_xs)
        }
        Fault::CutOff(cell) if names.sketch.has_open_side(cell) => {
            (format!("no X can reach {}", names.cell(cell)), cell_set([cell]))
        }
        Fault::CutOff(cell) => {
            let mut text = format!("{} is walled in", names.cell(cell));
            let is_other_lone_x =
                |strip: &Strip| strip.length() == 1 && !strip.cells.contains(cell.into());
            if names.letter(cell) == Some('X')
                && let Some(other) = names.finished().into_iter().find(is_other_lone_x)
            {
                text += &format!(" like the X {}, and only one X stands alone", names.span(&other));
                cited = other.cells;
            }
            (text, cell_set([cell]))
        }
        Fault::DeadEnd(cell) => (format!("{} is a dead end", names.cell(cell)), cell_set([cell])),
        Fault::LikeSymbols(cell)
        | Fault::BesideItself(cell)
        | Fault::LengthUsed(cell, _)
        | Fault::TooLong(cell) => {
            let tips = refused.map_or([cell; 2], |link| names.sketch.joined(link));
            let cells = names.sketch.piece(tips[0]) | names.sketch.piece(tips[1]);
            let (offence, others) = offence(names, cells, fault);
            cited = cells | others;
            (format!("the strip through {} would {offence}", names.place(cell)), cell_set(tips))
        }
    };
    Remark {
        text,
        cited: cited.cells().collect(),
        failing: failing.cells().collect(),
        ..Remark::default()
    }
}

/// The link among `strokes` that caused `fault`, if it could not be drawn at all.
pub fn refused_link(sketch: &Sketch, strokes: &[Stroke], fault: Fault) -> Option<Stroke> {
    let link =
        strokes.iter().find(|link| link.is_link && sketch.drawn(link.cell, link.side).is_none())?;
    (sketch.check_link(link.cell, link.side) == Err(fault)).then_some(*link)
}
