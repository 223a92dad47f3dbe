//! The answers of `pack design` and `pack sheet`.

use std::io::{self, Write};
use std::path::Path;

use clap::{Args, ValueHint};
use serde::Serialize;

use crate::command::answer::Answer;
use crate::command::output::OutputFile;
use crate::error::{Error, Result};
use crate::present::{CutSheet, CutSizes};
use crate::puzzles::packing::model::{AnyPuzzle, Pool, Puzzle};

#[derive(Args)]
pub struct DesignOptions {
    /// A set, as the column pieces has it, such as 'R F P T U V Y Z'
    #[arg(required = true, value_hint = ValueHint::Other)]
    pieces: Vec<String>,

    /// Write this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<OutputFile>,
}

#[derive(Args)]
pub struct SheetOptions {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    svg: OutputFile,

    /// The width of a cell in millimetres: of a hexagon between opposite sides, of a triangle along its side
    #[arg(long, value_name = "MM", default_value = "20", value_parser = millimetres, alias = "cell-size")]
    cell: f64,

    /// The width that the cutter takes away, in millimetres; each cut moves half of it into the waste
    #[arg(long, value_name = "MM", default_value = "0", value_parser = millimetres, allow_negative_numbers = true)]
    kerf: f64,
}

const LARGEST_CELL: f64 = 1_000.0;

/// A wider cut would eat through a narrow gap.
const MOST_KERF_PER_CELL: f64 = 0.25;

fn millimetres(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.trim().trim_end_matches("mm").trim_end().parse::<f64>();
    number
        .ok()
        .filter(|number| number.is_finite())
        .ok_or("write a number of millimetres, such as 12.5")
}

#[derive(Serialize)]
pub struct WrittenDesign {
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

pub fn design(pool: AnyPuzzle, options: &DesignOptions) -> Result<WrittenDesign> {
    let pool = Pool::new(pool, None).map_err(Error::input)?;
    let set = pool.parse_set(&options.pieces.join(" ")).map_err(Error::input)?;
    let puzzle = format!("// The set {}.\n\n{}", pool.words(&set), pool.puzzle_of(&set));
    let file = options.out.as_ref().filter(|file| &***file != Path::new("-"));
    if let Some(file) = file {
        file.write(|out| out.write_all(puzzle.as_bytes()))?;
    }
    Ok(WrittenDesign { puzzle, file: file.map(|file| file.display().to_string()) })
}

impl Answer for WrittenDesign {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.file {
            Some(file) => writeln!(out, "{file}"),
            None => write!(out, "{}", self.puzzle),
        }
    }

    fn json(&self) -> impl Serialize {
        self
    }
}

#[derive(Serialize)]
pub struct WrittenSheet {
    file: String,
    width_mm: f64,
    height_mm: f64,
}

pub fn sheet(puzzle: &Puzzle, options: &SheetOptions) -> Result<WrittenSheet> {
    let &SheetOptions { cell, kerf, ref svg } = options;
    if !(1.0..=LARGEST_CELL).contains(&cell) {
        return Err(Error::input(format!(
            "--cell is from 1 to {LARGEST_CELL} millimetres, and not {cell}"
        )));
    }
    let widest_kerf = MOST_KERF_PER_CELL * cell;
    if kerf.abs() > widest_kerf {
        return Err(Error::input(format!(
            "--kerf is at most a quarter of a cell, {widest_kerf} mm, and not {kerf}"
        )));
    }
    let board = puzzle.board();
    let label =
        |cell: usize| puzzle.label(cell).map(|label| label.capitalised()).unwrap_or_default();
    let mut sheet = CutSheet::new(CutSizes { cell, kerf });
    sheet.add_board(board.shape(), &Vec::from_iter((0..board.area()).map(label)));
    for piece in puzzle.pieces() {
        sheet.add_piece(&piece.shape, &piece.name);
    }
    svg.write(|out| sheet.write(out))?;
    let (width_mm, height_mm) = sheet.size();
    Ok(WrittenSheet { file: svg.display().to_string(), width_mm, height_mm })
}

impl Answer for WrittenSheet {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}: {} by {} mm", self.file, self.width_mm, self.height_mm)
    }

    fn json(&self) -> impl Serialize {
        self
    }
}
