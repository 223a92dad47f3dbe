//! `pell show` and `pell find`.

use std::io::{self, Write};
use std::path::Path;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use crate::command::answer::Answer;
use crate::command::flags::{Drawing, write_pictures};
use crate::error::{Error, Result};
use crate::input::parse_board;
use crate::present::Picture;
use crate::puzzles::pell::census::{Row, find_row};
use crate::puzzles::pell::model::play::{Clues, Tiling};
use crate::puzzles::pell::questions::{self, Found, looks_like_clues};
use crate::puzzles::pell::text::{board_picture, solution_picture, tiling_picture};
use crate::stop::Stop;

#[derive(Args)]
pub struct ShowArguments {
    /// A clue board or a tiling, inline or as a file or - for stdin; or a run folder
    #[arg(allow_hyphen_values = true)]
    what: String,

    /// With a run folder: a tiling_id or a drawing, for a pell run; a puzzle_id, for a pell-puzzles run
    id: Option<String>,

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
        Some(row) => match row.parse() {
            Ok(id) => match find_row(Path::new(what), id)? {
                Row::Tiling(tiling) => Shown::Tiling(tiling),
                Row::Puzzle(clues, solution) => Shown::Both(clues, solution),
            },
            Err(_) => Shown::of_row(&find(Path::new(what), row, &Stop::new())?),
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

/// `source` is a drawing, a file, or `-` for stdin.
pub fn find(run: &Path, source: &str, stop: &Stop) -> Result<Found> {
    let drawing = parse_board(source, |text| match Shown::read(text) {
        Ok(_) => Ok(text.to_owned()),
        Err(fault) => Err(fault.to_string()),
    })?;
    questions::find(run, &drawing, stop)
}

impl Answer for Found {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        Shown::of_row(self).write_text(out)?;
        write!(
            out,
            "The run stores this image, as tiling_id {}, for a class of {}.",
            self.tiling_id, self.class_size
        )?;
        if let Some(variant) = self.variant {
            write!(out, " The clue board is its variant {variant}.")?;
        }
        writeln!(out)
    }

    fn json(&self) -> impl Serialize {
        let Self { tiling_id, class_size, stored, variant } = self;
        json!({ "tiling_id": tiling_id, "stored": stored.to_string(), "class_size": class_size, "variant": variant })
    }
}

impl Shown {
    fn of_row(Found { stored, variant, .. }: &Found) -> Self {
        match *variant {
            Some(number) => Self::Both(stored.clues(number), stored.clone()),
            None => Self::Tiling(stored.clone()),
        }
    }

    fn read(text: &str) -> Result<Self> {
        if looks_like_clues(text) {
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
