//! `pell show`.

use std::io::{self, Write};
use std::path::Path;

use clap::{Args, value_parser};
use serde::Serialize;

use crate::command::answer::Answer;
use crate::command::flags::{Drawing, write_pictures};
use crate::error::{Error, Result};
use crate::input::parse_board;
use crate::present::Picture;
use crate::puzzles::pell::census::{Row, find_row};
use crate::puzzles::pell::model::play::{Clues, Mark, NO_CELL, Tiling};
use crate::puzzles::pell::text::{board_picture, solution_picture, tiling_picture};
use crate::text::rows::board_rows;

#[derive(Args)]
pub struct ShowArguments {
    /// A clue board or a tiling, inline or as a file or - for stdin; or a run folder
    #[arg(allow_hyphen_values = true)]
    what: String,

    /// With a run folder: a tiling_id of a pell run, or a puzzle_id of a pell-puzzles run
    #[arg(value_parser = value_parser!(i64).range(0..))]
    id: Option<i64>,

    /// Put the clues of this variant on the tiling
    #[arg(long, value_name = "N")]
    variant: Option<usize>,

    #[command(flatten)]
    drawing: Drawing,
}

pub enum Shown {
    Clues(Clues),
    Tiling(Tiling),
    Both(Clues, Tiling),
}

pub fn show(ShowArguments { what, id, variant, drawing }: &ShowArguments) -> Result<Shown> {
    let mut shown = match id {
        Some(id) => match find_row(Path::new(what), *id)? {
            Row::Tiling(tiling) => Shown::Tiling(tiling),
            Row::Puzzle(clues, solution) => Shown::Both(clues, solution),
        },
        None if Path::new(what).join("checkpoints").is_dir() => {
            return Err(Error::input(format!(
                "{what} is a run folder, so name a row too: polycensus pell show {what} 0"
            )));
        }
        None => parse_board(what, |text| Shown::read(text).map_err(|fault| fault.to_string()))?,
    };
    if let Some(number) = *variant {
        shown = shown.with_variant(number)?;
    }
    drawing.write_svg(shown.pictures())?;
    Ok(shown)
}

impl Shown {
    /// Reads whichever form has more of the characters, so that an error is about the right one.
    fn read(text: &str) -> Result<Self> {
        let is_cell = |&symbol: &char| !symbol.is_whitespace() && symbol != NO_CELL;
        let symbols = || board_rows(text).flat_map(str::chars).filter(is_cell);
        let marks = symbols().filter_map(Mark::read).count();
        if 2 * marks >= symbols().count() {
            text.parse().map(Self::Clues)
        } else {
            text.parse().map(Self::Tiling)
        }
    }

    fn with_variant(self, number: usize) -> Result<Self> {
        let Self::Tiling(tiling) = self else {
            return Err(Error::input("--variant is for a tiling, and this has its clues already"));
        };
        let Some(clues) = tiling.variant(number) else {
            let last = tiling.variant_count() - 1;
            return Err(Error::input(format!("this tiling has the variants 0 to {last}")));
        };
        Ok(Self::Both(clues, tiling))
    }

    fn pictures(&self) -> impl Iterator<Item = Picture> + Clone {
        let board = |clues| board_picture(clues, "Clue board".to_owned());
        let caption = "Tiling".to_owned();
        let pictures = match self {
            Self::Clues(clues) => vec![board(clues)],
            Self::Tiling(tiling) => vec![tiling_picture(tiling, caption)],
            Self::Both(clues, tiling) => {
                vec![board(clues), solution_picture(tiling, clues, None, caption)]
            }
        };
        pictures.into_iter()
    }
}

impl Answer for Shown {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        write_pictures(out, self.pictures())
    }

    fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json {
            board: Option<String>,
            tiling: Option<String>,
        }
        match self {
            Self::Clues(clues) => Json { board: Some(clues.to_string()), tiling: None },
            Self::Tiling(tiling) => Json { board: None, tiling: Some(tiling.to_string()) },
            Self::Both(clues, tiling) => {
                Json { board: Some(clues.to_string()), tiling: Some(tiling.to_string()) }
            }
        }
    }
}
