//! The board of a census: its area is 1 + 2 + ... + N, and its bounding box fits in one word.

use std::fmt;
use std::str::FromStr;

use super::drawing::{is_drawing, read_drawing, read_size};
use super::outline::{NOT_TRIANGULAR, Outline, triangular};
use crate::grid::{Bitboard, Rect, Size, Symmetry};

/// The most strips that a board of at most 64 cells holds.
pub const MAX_STRIPS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CensusBoard {
    outline: Outline,
    rect: Rect,
    /// Only the first `symmetry_count` of these are in use.
    symmetries: [Symmetry; Symmetry::COUNT],
    symmetry_count: usize,
}

impl CensusBoard {
    /// Gives `None` if the bounding box does not fit in a word.
    fn new(outline: Outline) -> Option<Self> {
        let rect = Rect::new(outline.size().width, outline.size().height)?;
        let found = outline.symmetries();
        let mut symmetries = Symmetry::ALL;
        symmetries[..found.len()].copy_from_slice(&found);
        Some(Self { outline, rect, symmetries, symmetry_count: found.len() })
    }

    fn rectangle(size: Size) -> Option<Self> {
        Self::new(Outline::rectangle(size)?)
    }

    /// Every supported rectangle, by area and then by width.
    pub(super) fn all() -> Vec<Self> {
        let mut boards = Vec::new();
        for area in (1..=MAX_STRIPS).map(triangular) {
            for width in (1..=area).filter(|width| area % width == 0) {
                boards.extend(Self::rectangle(Size::new(width, area / width)));
            }
        }
        boards
    }

    pub fn outline(&self) -> Outline {
        self.outline
    }

    /// The bounding box, which may have more than the board's [`Self::cells`].
    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn cells(&self) -> Bitboard {
        Bitboard(self.outline.cells().word_from(0))
    }

    /// The symmetries that map the board onto itself, the identity first. There are 1, 2, 4 or 8.
    #[inline]
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries[..self.symmetry_count]
    }

    /// The number of strips, N. It is also the length of the longest.
    #[inline]
    pub fn strips(&self) -> usize {
        self.outline.strips()
    }

    /// The number of clue variants of each tiling.
    pub fn variants(&self) -> usize {
        1 << (self.strips() - 1)
    }

    /// Its name and area, as a board to try instead of another.
    fn suggestion(&self) -> String {
        let is_huge = self.strips() == MAX_STRIPS && self.rect.size().short_side() > 1;
        let caution = if is_huge { "; its census takes terabytes" } else { "" };
        format!("{self} ({} cells{caution})", self.rect.area())
    }
}

/// Names the boards of the next smaller and next larger area whose sides are closest to `wanted`.
fn nearest_boards(wanted: Size, wanted_area: u128) -> String {
    let boards = CensusBoard::all();
    let areas = || boards.iter().map(|board| board.rect.area());
    let smaller = areas().filter(|&area| (area as u128) < wanted_area).max();
    let larger = areas().filter(|&area| area as u128 > wanted_area).min();
    let distance = |board: &CensusBoard| {
        let Size { width, height } = board.rect.size();
        wanted.width.abs_diff(width) as u128 + wanted.height.abs_diff(height) as u128
    };
    let mut names = Vec::new();
    for area in [smaller, larger].into_iter().flatten() {
        let nearest = boards
            .iter()
            .filter(|board| board.rect.area() == area)
            .min_by_key(|board| (distance(board), board.rect.height()));
        names.extend(nearest.map(CensusBoard::suggestion));
    }
    names.join(" or ")
}

impl FromStr for CensusBoard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if is_drawing(text) {
            let outline = read_drawing(text, Bitboard::CAPACITY)?;
            return Ok(Self::new(outline).expect("its bounding box is within the limit"));
        }
        let size = read_size(text)?;
        if let Some(board) = Self::rectangle(size) {
            return Ok(board);
        }
        let area = size.width as u128 * size.height as u128;
        let fault = if area > Bitboard::CAPACITY as u128 {
            format!("over the limit of {}", Bitboard::CAPACITY)
        } else {
            NOT_TRIANGULAR.to_owned()
        };
        let nearest = nearest_boards(size, area);
        Err(format!("{size} has {area} cells, {fault}; the nearest that works is {nearest}"))
    }
}

impl fmt::Display for CensusBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outline.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_parses_the_text_it_prints() {
        for board in CensusBoard::all() {
            assert_eq!(board.to_string().parse(), Ok(board));
        }
        assert_eq!(" 7 X 3 ".parse::<CensusBoard>().unwrap().strips(), 6);
    }

    #[test]
    fn errors_name_the_nearest_boards() {
        let error = |text: &str| text.parse::<CensusBoard>().unwrap_err();
        assert!(error("5x5").ends_with("7x3 (21 cells) or 7x4 (28 cells)"), "{}", error("5x5"));
        assert!(error("8x8").ends_with("is 11x5 (55 cells; its census takes terabytes)"));
        assert!(error("11x6").contains("over the limit of 64"));
        assert!(error(&format!("{0}x{0}", usize::MAX)).contains("over the limit"));
        for text in ["", "6", "0x6", "-6x6", "6x6x1", "sixxsix"] {
            assert!(error(text).contains("WIDTHxHEIGHT"));
        }
    }
}
