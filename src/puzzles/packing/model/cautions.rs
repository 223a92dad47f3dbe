//! What is valid in a puzzle, but was probably not meant.

use super::calendar::near_miss;
use super::puzzle::Freedom;
use super::{Calendar, Placement, Puzzle};
use crate::text::units::counted;

pub(super) fn stranded(name: &str) -> String {
    format!("piece {name} fits nowhere on the board; in a drawing, a space is a missing cell")
}

impl Puzzle {
    /// A sentence of warning for each thing that was probably not meant.
    pub fn cautions(&self, placements: &[Placement]) -> Vec<String> {
        let mut cautions = self.layout_cautions.clone();
        cautions.extend(self.misnamed_pieces());
        cautions.extend(self.stranded_piece(placements));
        match Calendar::of(self) {
            Some(calendar) => cautions.extend(self.windows_unlike_a_date(&calendar)),
            None => {
                cautions.extend(self.near_calendar());
                cautions.extend(self.open_board());
            }
        }
        cautions
    }

    fn misnamed_pieces(&self) -> Vec<String> {
        let mut cautions = Vec::new();
        for piece in &self.pieces {
            let is_named_as_limit =
                matches!(Freedom::named(&piece.name), Some(Freedom::OneSided | Freedom::Fixed));
            if is_named_as_limit && piece.freedom == Freedom::Free {
                cautions.push(format!(
                    "{} is the name of a free piece; to limit a piece, name it first: piece A {}",
                    piece.name,
                    piece.name.to_lowercase()
                ));
            }
        }
        cautions
    }

    fn stranded_piece(&self, placements: &[Placement]) -> Option<String> {
        let fits = |kind: usize| placements.iter().any(|placement| placement.kind == kind);
        let piece = self.pieces.iter().find(|piece| !fits(piece.kind))?;
        Some(stranded(&piece.name))
    }

    /// Why labels that look like a calendar's do not make one.
    pub fn near_calendar(&self) -> Option<String> {
        near_miss(&self.labels)
    }

    fn open_cells_text(&self) -> String {
        let cells = counted(self.board.area() as u64, "cell");
        format!("the pieces leave {} of the board's {cells} open", self.windows())
    }

    /// Many puzzles have one window by design, and it counts just as a forgotten monomino would.
    fn open_board(&self) -> Option<String> {
        if self.windows() <= 1 || self.states_windows || !self.board.variable().is_empty() {
            return None;
        }
        Some(format!(
            "{}; each piece is used once, unless it has a number of copies, as in I2*4",
            self.open_cells_text()
        ))
    }

    fn windows_unlike_a_date(&self, calendar: &Calendar) -> Option<String> {
        let needed = calendar.windows_needed();
        if self.windows() == needed {
            return None;
        }
        let cause = if let Some(unread) = calendar.unread_weekdays(self) {
            unread
        } else if self.windows() > needed {
            "a piece may be missing".to_owned()
        } else {
            "no date can show".to_owned()
        };
        let shown = if calendar.has_weekdays() { "its weekday" } else { "no weekday" };
        Some(format!("{}, and a date with {shown} needs {needed}: {cause}", self.open_cells_text()))
    }
}
