//! A Heyawake puzzle, and its text.

use std::collections::HashMap;
use std::fmt;

use super::board::{Board, HOLE, rectangle};
use crate::grid::parse_sides;
use crate::input::board_rows;

const MOST_CELLS: usize = 2_500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub board: Board,
    /// Each cell's room, numbered in reading order. A hole has 0.
    pub rooms: Vec<usize>,
    /// Each room's number of blocks, if it is given.
    pub clues: Vec<Option<usize>>,
}

pub(super) fn check_size(width: usize, height: usize) -> Result<(), String> {
    match width.checked_mul(height) {
        Some(1..=MOST_CELLS) => Ok(()),
        _ => {
            Err(format!("the board is {width}x{height}, and may have from 1 to {MOST_CELLS} cells"))
        }
    }
}

impl Puzzle {
    /// From a URL, a drawing of rooms with their numbers, or a size such as `9x9` for one room with no number.
    pub fn parse(text: &str, is_torus: bool) -> Result<Self, String> {
        if let Some(url) = super::url::find(text) {
            return Self::from_url(url, is_torus);
        }
        if let Ok((width, height)) = parse_sides(text) {
            check_size(width, height)?;
            let board = Board::new(width, vec![false; width * height], is_torus)?;
            return Ok(Self { rooms: vec![0; board.area()], board, clues: vec![None] });
        }
        let is_keyword = |row: &&str| row.trim().eq_ignore_ascii_case("torus");
        let is_torus = is_torus || board_rows(text).any(|row| is_keyword(&row));
        let (numbers, drawn): (Vec<_>, Vec<_>) =
            board_rows(text).filter(|row| !is_keyword(row)).partition(|row| row.contains('='));
        // One column has no spaces, though it may need names of two letters.
        let is_column = drawn.len() > 26 && drawn[0].trim().chars().count() == 1;
        let has_spaces =
            is_column || drawn.iter().any(|row| row.trim().contains(char::is_whitespace));
        let names = |row: &'_ str| -> Vec<String> {
            if has_spaces {
                row.split_whitespace().map(String::from).collect()
            } else {
                row.trim().chars().map(String::from).collect()
            }
        };
        let (width, names) = rectangle(drawn.into_iter().map(|row| Ok(names(row))))?;
        check_size(width, names.len() / width)?;
        let board =
            Board::new(width, names.iter().map(|name| name.starts_with(HOLE)).collect(), is_torus)?;

        let (mut rooms, mut numbered) = (vec![usize::MAX; board.area()], HashMap::new());
        for cell in board.cells() {
            if rooms[cell] == usize::MAX {
                let room = numbered.len();
                if numbered.insert(names[cell].as_str(), room).is_some() {
                    return Err(format!(
                        "{}: room {:?} is in two parts; give each its own name",
                        board.place(cell),
                        names[cell]
                    ));
                }
                let reached = board.flood(cell, |other| names[other] == names[cell]);
                rooms.iter_mut().zip(reached).filter(|own| own.1).for_each(|own| *own.0 = room);
            }
        }
        rooms.iter_mut().filter(|room| **room == usize::MAX).for_each(|room| *room = 0);
        Ok(Self { board, rooms, clues: read_clues(&numbers.join(" "), &numbered)? })
    }

    pub(super) fn clue_at(&self, cell: usize) -> Option<usize> {
        self.clues[self.rooms[cell]]
    }

    pub(super) fn room_cells(&self) -> Vec<Vec<usize>> {
        let mut rooms = vec![Vec::new(); self.clues.len()];
        self.board.cells().for_each(|cell| rooms[self.rooms[cell]].push(cell));
        rooms
    }

    /// The shortest straight runs that cross two borders. Each needs a block.
    pub(super) fn runs(&self) -> Vec<Vec<usize>> {
        let run = |start: usize, side: usize| {
            let second = self
                .board
                .beyond(start, side)
                .filter(|&next| self.rooms[next] != self.rooms[start])?;
            let mut cells = vec![start, second];
            while self.rooms[cells[cells.len() - 1]] == self.rooms[second] {
                cells.push(self.board.beyond(cells[cells.len() - 1], side)?);
            }
            Some(cells)
        };
        self.board.cells().flat_map(|cell| [run(cell, 2), run(cell, 3)]).flatten().collect()
    }
}

/// From words such as `A=2`.
fn read_clues(text: &str, rooms: &HashMap<&str, usize>) -> Result<Vec<Option<usize>>, String> {
    let (mut clues, text) =
        (vec![None; rooms.len()], Vec::from_iter(text.split('=').map(str::trim)).join("="));
    for word in text
        .split(|symbol: char| symbol.is_whitespace() || symbol == ',')
        .filter(|word| !word.is_empty())
    {
        let clue = word
            .split_once('=')
            .and_then(|(name, number)| Some((name, number.parse::<u16>().ok()?)));
        let (name, number) =
            clue.ok_or_else(|| format!("{word:?} is not a room and its number, such as A=2"))?;
        let mut spellings = [name.to_owned(), name.to_uppercase(), name.to_lowercase()].into_iter();
        let &room = spellings
            .find_map(|own| rooms.get(own.as_str()))
            .ok_or_else(|| format!("{word:?}: no room has that name"))?;
        if usize::from(number) > MOST_CELLS {
            return Err(format!("{word:?}: no board has so many cells"));
        }
        if clues[room].replace(number.into()).is_some() {
            return Err(format!("{word:?}: that room has a number already"));
        }
    }
    Ok(clues)
}

/// A, B, ... Z, AA, AB, ...
fn room_name(room: usize) -> String {
    let letter = char::from(b'A' + (room % 26) as u8);
    (room / 26).checked_sub(1).map(room_name).unwrap_or_default() + &letter.to_string()
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell: usize| {
            if self.board.is_hole[cell] { HOLE.to_string() } else { room_name(self.rooms[cell]) }
        };
        let names = Vec::from_iter((0..self.board.area()).map(name));
        let mut rows = Vec::from_iter(names.chunks(self.board.width).map(|row| row.join(" ")));
        let clues = self
            .clues
            .iter()
            .enumerate()
            .filter_map(|(room, &clue)| Some(format!("{}={}", room_name(room), clue?)));
        rows.extend(Some(Vec::from_iter(clues).join(" ")).filter(|row| !row.is_empty()));
        rows.extend(self.board.is_torus.then(|| "torus".to_owned()));
        f.write_str(&rows.join("/"))
    }
}
