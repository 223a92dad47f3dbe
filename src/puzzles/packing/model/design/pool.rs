//! A board, and the pieces from which a designer chooses.

use std::fmt::Write;

use super::targets::Targets;
use crate::puzzles::packing::model::any::{AnyPuzzle, Copies, Packings, Supply};
use crate::puzzles::packing::model::calendar::near_miss;
use crate::puzzles::packing::model::puzzle::Freedom;
use crate::puzzles::packing::model::{Board, Calendar, Puzzle};
use crate::text::units::counted;

/// The kind of each piece, rising.
pub type Set = Vec<u16>;

/// The kinds and the one stand-in for a window are numbered in 16 bits.
const MOST_KINDS: usize = u16::MAX as usize;

pub struct Pool {
    pub packings: Packings,
    /// How many pieces a set has, if that is given.
    pub pieces: Option<usize>,
    pub targets: Targets,
    /// The cells that a set covers.
    pub area: usize,
}

impl Pool {
    pub fn new(puzzle: AnyPuzzle, pieces: Option<usize>) -> Result<Self, String> {
        if puzzle.board.area() > Board::MOST_CELLS {
            return Err(format!("the board of a design has at most {} cells", Board::MOST_CELLS));
        }
        let targets = Targets::new(&puzzle)?;
        let area = puzzle.board.area() - targets.sorts;
        let pool = Self { packings: Packings::new(puzzle), pieces, targets, area };
        if pool.kinds() > MOST_KINDS {
            return Err(format!("a pool has at most {MOST_KINDS} shapes"));
        }
        if pool.most_pieces() > Puzzle::MOST_PIECES {
            let limit = Puzzle::MOST_PIECES;
            return Err(format!(
                "a set has at most {limit} pieces; say how many with the setting pieces"
            ));
        }
        Ok(pool)
    }

    /// A sentence of warning for each thing that was probably not meant.
    pub fn cautions(&self) -> Vec<String> {
        let puzzle = &self.packings.puzzle;
        let mut cautions = self.packings.cautions();
        if !matches!(Calendar::from_labels(&puzzle.labels), Ok(Some(_))) {
            cautions.extend(near_miss(&puzzle.labels));
        }
        if !puzzle.has_ranges() {
            cautions.push(
                "the puzzle has no range such as pentominoes*0..1, so there is just one set"
                    .to_owned(),
            );
        }
        cautions
    }

    pub fn kinds(&self) -> usize {
        self.packings.kinds.len()
    }

    pub fn supply(&self, kind: usize) -> &Supply {
        &self.packings.kinds[kind].supply
    }

    pub fn size(&self, kind: usize) -> usize {
        self.supply(kind).shape.area()
    }

    /// The fewest and the most copies of a kind that fit in the area.
    pub fn copies(&self, kind: usize) -> (usize, usize) {
        let copies = self.supply(kind).copies;
        (copies.least, copies.most_within(self.area / self.size(kind)))
    }

    /// No set has more pieces than this.
    fn most_pieces(&self) -> usize {
        if let Some(pieces) = self.pieces {
            return pieces;
        }
        let mut smallest_first = Vec::from_iter(0..self.kinds());
        smallest_first.sort_by_key(|&kind| self.size(kind));
        let mut room = self.area;
        let mut pieces = 0;
        for kind in smallest_first {
            let taken = self.supply(kind).copies.most_within(room / self.size(kind));
            room -= taken * self.size(kind);
            pieces += taken;
        }
        pieces
    }

    /// What a `pieces` block would say for the set, such as `L P I2*3 one-sided S4`.
    pub fn words(&self, set: &Set) -> String {
        let mut words = String::new();
        // A word such as `fixed` holds for all the pieces after it.
        for freedom in [Freedom::Free, Freedom::OneSided, Freedom::Fixed] {
            let mut needs_heading = freedom != Freedom::Free;
            for copies in set.chunk_by(u16::eq) {
                let supply = self.supply(copies[0].into());
                if supply.freedom != freedom {
                    continue;
                }
                if std::mem::take(&mut needs_heading) {
                    words += freedom.name();
                    words.push(' ');
                }
                words += &supply.name;
                if copies.len() > 1 {
                    write!(words, "*{}", copies.len()).expect("text takes any write");
                }
                words.push(' ');
            }
        }
        words.pop();
        words
    }

    /// Reads what [`Self::words`] writes, in any order and letter case. It must be one of the pool's sets.
    pub fn parse_set(&self, words: &str) -> Result<Set, String> {
        let mut set = Set::new();
        let is_separator = |symbol: char| symbol.is_whitespace() || symbol == ',';
        for word in words.split(is_separator).filter(|word| !word.is_empty()) {
            let (name, copies) = word.split_once('*').unwrap_or((word, "1"));
            let is_named = |&kind: &usize| self.supply(kind).name.eq_ignore_ascii_case(name);
            let Some(kind) = (0..self.kinds()).find(is_named) else {
                if Freedom::named(word).is_some() || word.eq_ignore_ascii_case("pieces") {
                    continue;
                }
                return Err(format!("the pool has no piece {name:?}"));
            };
            let copies: u8 = copies
                .parse()
                .map_err(|_| format!("write copies like {name}*2, and not {word}"))?;
            set.extend(std::iter::repeat_n(kind as u16, copies.into()));
        }
        set.sort_unstable();
        self.check_set(&set)?;
        Ok(set)
    }

    fn check_set(&self, set: &Set) -> Result<(), String> {
        for kind in 0..self.kinds() {
            let Supply { name, copies, .. } = self.supply(kind);
            let count = set.iter().filter(|&&chosen| usize::from(chosen) == kind).count();
            if !copies.allows(count) {
                return Err(format!("the set has {count} of {name}, and the pool allows {copies}"));
            }
        }
        let area: usize = set.iter().map(|&kind| self.size(kind.into())).sum();
        if area != self.area {
            return Err(format!(
                "the set covers {}, and not {}",
                counted(area as u64, "cell"),
                self.area
            ));
        }
        match self.pieces {
            Some(pieces) if pieces != set.len() => {
                Err(format!("the set has {}, and not {pieces}", counted(set.len() as u64, "piece")))
            }
            _ => Ok(()),
        }
    }

    /// The puzzle that has just these pieces.
    pub fn puzzle_of(&self, set: &Set) -> AnyPuzzle {
        let mut supplies = Vec::new();
        for copies in set.chunk_by(u16::eq) {
            let supply = self.supply(copies[0].into()).clone();
            supplies.push(Supply {
                copies: Copies::exactly(copies.len()),
                is_range: false,
                ..supply
            });
        }
        AnyPuzzle {
            supplies,
            stated_windows: None,
            layout_cautions: Vec::new(),
            beyond_fixed: None,
            title: None,
            ..self.packings.puzzle.clone()
        }
    }
}
