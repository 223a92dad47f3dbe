//! What the title of a report calls its board.

use crate::present::report::account::Subject;
use crate::puzzles::pell::model::play::Board;

/// A drawing is too long for a title, and the report lists it among the settings.
pub fn board_name(subject: &Subject) -> String {
    let setting = subject.setting("board");
    match setting.parse::<Board>() {
        Ok(board) if !board.is_rectangle() => format!("a drawn board of {} cells", board.area()),
        _ => setting.to_owned(),
    }
}
