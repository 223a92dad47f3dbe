//! The URLs of puzz.link and pzv.jp, which are parsed and never opened.
//!
//! After `heyawake/WIDTH/HEIGHT/` come the borders to the right of cells and then those below, each list five to a
//! digit of base 32. Then come the rooms' numbers in hexadecimal, where `g` to `z` skip 1 to 20 rooms.

use super::board::Board;
use super::puzzle::{Puzzle, check_size};
use crate::input::is_comment;
use crate::search::UnionFind;

const PREFIX: &str = "https://puzz.link/p?heyawake/";

pub(super) fn find(text: &str) -> Option<&str> {
    let is_url = |word: &&str| {
        word.contains("://")
            || word.contains('?') && word.contains('/')
            || word.to_lowercase().starts_with("heyawake/")
    };
    text.lines().filter(|line| !is_comment(line)).flat_map(str::split_whitespace).find(is_url)
}

/// The two lists of neighbouring cells.
fn border_lists(width: usize, area: usize) -> [Vec<(usize, usize)>; 2] {
    let across = (0..area).filter(|cell| (cell + 1) % width != 0).map(|cell| (cell, cell + 1));
    [across.collect(), (width..area).map(|cell| (cell - width, cell)).collect()]
}

struct Digits<'a>(std::iter::Zip<std::ops::RangeFrom<usize>, std::str::Chars<'a>>);

impl Digits<'_> {
    fn number(&mut self, radix: u32, digits: usize) -> Result<usize, String> {
        (0..digits).try_fold(0, |number, _| {
            let (place, symbol) = self.0.next().ok_or("the URL is cut short")?;
            let digit = symbol.to_digit(radix).ok_or_else(|| stray(place, symbol))?;
            Ok(number * radix as usize + digit as usize)
        })
    }

    fn clues(mut self, rooms: usize) -> Result<Vec<Option<usize>>, String> {
        let mut clues = Vec::new();
        while let Some((place, symbol)) = self.0.next() {
            if clues.len() >= rooms {
                return Err(format!(
                    "character {place} of the URL's last part: it has more numbers than its {rooms} rooms"
                ));
            }
            match (symbol, symbol.to_digit(36).map(|digit| digit as usize)) {
                ('-', _) => clues.push(Some(self.number(16, 2)?)),
                ('+', _) => clues.push(Some(self.number(16, 3)?)),
                // A question mark, which says nothing.
                ('.', _) => clues.push(None),
                (_, Some(digit @ ..16)) => clues.push(Some(digit)),
                (_, Some(digit)) => clues.resize(clues.len() + digit - 15, None),
                _ => return Err(stray(place, symbol)),
            }
        }
        if clues.len() < rooms {
            return Err(format!(
                "the URL is cut short: it accounts for {} of its {rooms} rooms",
                clues.len()
            ));
        }
        clues.truncate(rooms);
        Ok(clues)
    }
}

fn stray(place: usize, symbol: char) -> String {
    format!("character {place} of the URL's last part: {symbol:?} has no place there")
}

impl Puzzle {
    pub(super) fn from_url(url: &str, is_torus: bool) -> Result<Self, String> {
        let url = url.to_lowercase().replace("%2f", "/").replace("%2b", "+");
        let query = url.split_once('?').map_or(url.as_str(), |parts| parts.1);
        let query = query.split(['&', '#']).next().unwrap_or_default().trim_end_matches(['/', '=']);
        let parts = Vec::from_iter(query.split('/').filter(|part| !part.starts_with("v:")));
        let ["heyawake" | "heyawake_edit" | "heyawake_play", width, height, body] = parts[..]
        else {
            return Err(format!(
                "this is not a Heyawake URL of the form {PREFIX}WIDTH/HEIGHT/DATA"
            ));
        };
        let side = |text: &str| {
            text.parse::<usize>().map_err(|_| format!("the URL has {text:?} for a side"))
        };
        let (width, height) = (side(width)?, side(height)?);
        check_size(width, height)?;
        let board = Board::new(width, vec![false; width * height], is_torus)?;

        let (mut digits, mut sets) =
            (Digits((1..).zip(body.chars())), UnionFind::new(board.area()));
        for pairs in border_lists(width, board.area()).iter().flat_map(|list| list.chunks(5)) {
            let borders = digits.number(32, 1)?;
            let open =
                pairs.iter().enumerate().filter(|(index, _)| borders >> (4 - index) & 1 == 0);
            open.for_each(|(_, &(a, b))| sets.join(a as u32, b as u32));
        }
        let (mut rooms, mut count) = (Vec::new(), 0);
        for cell in 0..board.area() {
            let first = sets.find(cell as u32) as usize;
            rooms.push(rooms.get(first).copied().unwrap_or(count));
            count += usize::from(first == cell);
        }
        Ok(Self { board, rooms, clues: digits.clues(count)? })
    }

    /// `None` for a torus or a board with holes, which a URL cannot say.
    pub fn url(&self) -> Option<String> {
        let Board { width, height, is_torus, ref is_hole } = self.board;
        let digit = |value: usize| char::from_digit(value as u32, 36).expect("it is small");
        let borders = |pairs: &[(usize, usize)]| {
            digit(
                pairs
                    .iter()
                    .enumerate()
                    .map(|(index, &(a, b))| {
                        usize::from(self.rooms[a] != self.rooms[b]) << (4 - index)
                    })
                    .sum(),
            )
        };
        let mut body = String::from_iter(
            border_lists(width, width * height).iter().flat_map(|list| list.chunks(5)).map(borders),
        );
        for group in
            self.clues.chunk_by(|a, b| a.or(*b).is_none()).flat_map(|group| group.chunks(20))
        {
            body += &match group[0] {
                None => digit(15 + group.len()).to_string(),
                Some(number @ ..16) => format!("{number:x}"),
                Some(number @ ..256) => format!("-{number:x}"),
                Some(number) => format!("+{number:x}"),
            };
        }
        (!is_torus && !is_hole.contains(&true)).then(|| format!("{PREFIX}{width}/{height}/{body}"))
    }
}
