//! `pack show` and `pack find`.

use std::io::{self, Write};
use std::iter;
use std::path::Path;

use serde::Serialize;
use serde_json::json;

use crate::command::answer::Answer;
use crate::command::flags::{Drawing, write_pictures};
use crate::error::Result;
use crate::input;
use crate::present::Picture;
use crate::puzzles::packing::questions::public::{self, Configuration, Puzzle};
use crate::puzzles::packing::text::picture_of;

pub struct StoredRow {
    id: i64,
    configuration: Configuration,
}

/// `row` is an id or a drawing.
pub fn show(run: &str, puzzle: &Puzzle, row: &str, drawing: &Drawing) -> Result<StoredRow> {
    let Ok(id) = row.parse() else { return find(run, puzzle, row, drawing) };
    StoredRow::drawn(id, public::stored(Path::new(run), id)?, drawing)
}

/// `board` is a drawing, a file, or `-` for stdin.
pub fn find(run: &str, puzzle: &Puzzle, board: &str, drawing: &Drawing) -> Result<StoredRow> {
    let configuration = input::parse_board(board, |text| {
        puzzle.configuration(text).map_err(|error| error.to_string())
    })?;
    StoredRow::drawn(public::find(Path::new(run), &configuration)?, configuration, drawing)
}

impl StoredRow {
    fn drawn(id: i64, configuration: Configuration, drawing: &Drawing) -> Result<Self> {
        let row = Self { id, configuration };
        drawing.write_svg(row.pictures())?;
        Ok(row)
    }

    fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        iter::once(picture_of(&self.configuration, format!("configuration_id {}", self.id)))
    }
}

impl Answer for StoredRow {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.pictures())
    }

    fn json(&self) -> impl Serialize {
        json!({ "configuration_id": self.id, "configuration": self.configuration.to_string() })
    }
}
