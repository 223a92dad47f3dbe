//! A board's size, a position on it, and their text.

use std::fmt;
use std::str::FromStr;

use crate::grid::parse_sides;
use crate::input::board_rows;

const MOST_CELLS: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
}

impl Frame {
    fn new(width: usize, height: usize) -> Result<Self, String> {
        match width.checked_mul(height) {
            Some(..=MOST_CELLS) => Ok(Self { width, height }),
            _ => Err(format!("{width}x{height} is over the limit of {MOST_CELLS} cells")),
        }
    }

    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// In one row or column, tiles cannot pass each other.
    pub fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        let (width, column) = (self.width, cell % self.width);
        let up = cell.checked_sub(width);
        let down = Some(cell + width).filter(|&below| below < self.area());
        [up, (column > 0).then(|| cell - 1), (column + 1 < width).then_some(cell + 1), down]
            .into_iter()
            .flatten()
    }
}

impl FromStr for Frame {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse_sides(text).and_then(|(width, height)| Self::new(width, height))
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub frame: Frame,
    /// Row by row, each of 0 (the blank) to the area less one.
    pub tiles: Vec<u32>,
}

/// The words of each row. Brackets round rows end them, as in `[[1,2],[3,0]]`.
fn words(text: &str) -> Vec<Vec<&str>> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;[(".contains(symbol);
    let rows = board_rows(text).flat_map(|row| row.split([']', ')']));
    let rows = rows.map(|row| Vec::from_iter(row.split(is_gap).filter(|word| !word.is_empty())));
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
    // A column of more than ten cells has numbers of two digits.
    if rows.len() > 10 || rows.iter().any(|row| row.len() > 1) {
        return rows;
    }
    rows.iter().map(|row| row[0].split_inclusive(|_| true).collect()).collect()
}

impl Position {
    /// The tiles in order, and the blank last.
    pub fn usual_goal(frame: Frame) -> Self {
        Self { frame, tiles: (1..frame.area() as u32).chain([0]).collect() }
    }

    /// A single row is laid out as `frame`, or else as a square if it can be.
    pub fn parse(text: &str, frame: Option<Frame>) -> Result<Self, String> {
        let rows = words(text);
        let width = rows.first().ok_or("the position is empty")?.len();
        let mut tiles = Vec::new();
        for (row, words) in (1..).zip(&rows) {
            for (cell, &word) in (1..).zip(words) {
                let tile = if word == "_" { Some(0) } else { word.parse().ok() };
                tiles.push(tile.ok_or_else(|| {
                    let word = String::from_iter(word.chars().take(20));
                    format!("row {row}, cell {cell}: {word:?} is not a tile's number, nor 0 or _ for the blank; a title or comment starts with //")
                })?);
            }
            if words.len() != width {
                let (cell, length) = (words.len().min(width) + 1, words.len());
                return Err(format!(
                    "row {row}, cell {cell}: this row has {length} cells, and the first has {width}"
                ));
            }
        }
        let written = Frame::new(width, rows.len())?;
        let frame = match (frame, width.isqrt()) {
            (Some(frame), _) if frame == written || rows.len() == 1 && frame.area() == width => {
                frame
            }
            (Some(frame), _) => return Err(format!("it is {written}, and the board is {frame}")),
            (None, side) if rows.len() == 1 && side * side == width => Frame::new(side, side)?,
            (None, _) => written,
        };
        check_tiles(&tiles, width)?;
        Ok(Self { frame, tiles })
    }

    pub fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("there is a blank")
    }

    /// The cell of each tile.
    pub fn cells(&self) -> Vec<u32> {
        let mut cells = vec![0; self.tiles.len()];
        (0..).zip(&self.tiles).for_each(|(cell, &tile)| cells[tile as usize] = cell);
        cells
    }
}

fn check_tiles(tiles: &[u32], width: usize) -> Result<(), String> {
    let name =
        |tile: usize| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
    let mut is_seen = vec![false; tiles.len()];
    let mut first_fault = None;
    for (cell, &tile) in tiles.iter().enumerate() {
        match is_seen.get_mut(tile as usize) {
            Some(seen) if !*seen => *seen = true,
            _ => first_fault = first_fault.or(Some((cell, tile as usize))),
        }
    }
    let Some((cell, tile)) = first_fault else { return Ok(()) };
    let fault = if tile < tiles.len() {
        "is repeated".to_owned()
    } else {
        format!("is beyond the last, {}", tiles.len() - 1)
    };
    let missing = name(is_seen.iter().position(|seen| !seen).expect("one was not used"));
    Err(format!(
        "row {}, cell {}: {} {fault}, and {missing} is missing",
        cell / width + 1,
        cell % width + 1,
        name(tile)
    ))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles.iter().enumerate().try_for_each(|(cell, tile)| {
            match (cell, cell % self.frame.width) {
                (0, _) => write!(f, "{tile}"),
                (_, 0) => write!(f, "/{tile}"),
                _ => write!(f, " {tile}"),
            }
        })
    }
}
