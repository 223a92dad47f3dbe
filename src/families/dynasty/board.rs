//! A rectangle that may have holes or wrap into a torus, and regions of it.

use crate::input::board_rows;

pub const HOLE: char = '*';

/// With a shorter side, two cells would be neighbours twice.
const LEAST_TORUS_SIDE: usize = 3;

/// Up, left, right and down. The opposite of a side is 3 less it.
pub(super) const SIDES: std::ops::Range<usize> = 0..4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    pub is_torus: bool,
    pub(super) is_hole: Vec<bool>,
}

/// For each cell, whether it is inside. No hole is, and some cell is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(pub Vec<bool>);

/// A straight run of cells whose `side` is on the outline or on a hole.
#[derive(Clone)]
pub(super) struct Edge {
    pub cells: Vec<usize>,
    pub side: usize,
}

/// The width of equal `rows`, and their cells.
pub(super) fn rectangle<T>(
    rows: impl Iterator<Item = Result<Vec<T>, String>>,
) -> Result<(usize, Vec<T>), String> {
    let (mut width, mut cells) = (None, Vec::new());
    for (number, row) in (1..).zip(rows) {
        let row = row?;
        let (length, first) = (row.len(), *width.get_or_insert(row.len()));
        if length != first {
            let cell = length.min(first) + 1;
            return Err(format!(
                "row {number}, cell {cell}: this row has {length} cells, and the first has {first}; a title or comment starts with //"
            ));
        }
        cells.extend(row);
    }
    Ok((width.ok_or("the board is empty")?, cells))
}

/// Reads rows of `#`, `.` and `*`.
pub(super) fn marks(text: &str) -> Result<(usize, Vec<char>), String> {
    rectangle((1..).zip(board_rows(text)).map(|(row, text)| {
        let mark = |(cell, symbol)| match symbol {
            '#' | '.' | HOLE => Ok(symbol),
            _ => Err(format!("row {row}, cell {cell}: {symbol:?} is not #, . or {HOLE} (a hole); a title or comment starts with //")),
        };
        (1..).zip(text.chars().filter(|symbol| !symbol.is_whitespace())).map(mark).collect()
    }))
}

impl Board {
    pub(super) fn new(width: usize, is_hole: Vec<bool>, is_torus: bool) -> Result<Self, String> {
        let board = Self { width, height: is_hole.len() / width, is_torus, is_hole };
        if is_torus && width.min(board.height) < LEAST_TORUS_SIDE {
            return Err(format!("a torus needs {LEAST_TORUS_SIDE} cells or more each way"));
        }
        let first = board.cells().next().ok_or("the board has only holes")?;
        let reached = board.flood(first, |_| true);
        let apart = board.cells().find(|&cell| !reached[cell]);
        apart.map_or(Ok(()), |cell| {
            Err(format!("{}: holes cut this cell off from the first", board.place(cell)))
        })?;
        Ok(board)
    }

    pub fn area(&self) -> usize {
        self.is_hole.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.area()).filter(|&cell| !self.is_hole[cell])
    }

    pub fn place(&self, cell: usize) -> String {
        format!("row {}, cell {}", cell / self.width + 1, cell % self.width + 1)
    }

    /// `None` if that side is closed.
    pub(super) fn beyond(&self, cell: usize, side: usize) -> Option<usize> {
        let (row, column, width) = (cell / self.width, cell % self.width, self.width);
        let (wraps, next) = match side {
            0 => (row == 0, (cell + self.area() - width) % self.area()),
            1 => (column == 0, row * width + (column + width - 1) % width),
            2 => (column + 1 == width, row * width + (column + 1) % width),
            _ => (row + 1 == self.height, (cell + width) % self.area()),
        };
        Some(next).filter(|&next| (self.is_torus || !wraps) && !self.is_hole[next])
    }

    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        SIDES.filter_map(move |side| self.beyond(cell, side))
    }

    /// The two points of the grid at which a side ends.
    pub(super) fn corners(&self, cell: usize, side: usize) -> [(usize, usize); 2] {
        let (rows, columns) =
            (self.height + usize::from(!self.is_torus), self.width + usize::from(!self.is_torus));
        let offsets =
            [[(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 1), (1, 1)], [(1, 0), (1, 1)]][side];
        offsets.map(|(down, across)| {
            ((cell / self.width + down) % rows, (cell % self.width + across) % columns)
        })
    }

    /// The cells that `start` reaches through those that are open.
    pub(super) fn flood(&self, start: usize, is_open: impl Fn(usize) -> bool) -> Vec<bool> {
        let (mut reached, mut stack) = (vec![false; self.area()], vec![start]);
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut reached[cell], true) {
                stack.extend(self.neighbours(cell).filter(|&next| !reached[next] && is_open(next)));
            }
        }
        reached
    }

    /// Between them they hold each closed side of the region once.
    pub(super) fn edges(&self, region: &Region) -> Vec<Edge> {
        let mut edges = Vec::new();
        for side in SIDES {
            let mut left = Vec::from_iter(
                (0..self.area()).map(|cell| region.0[cell] && self.beyond(cell, side).is_none()),
            );
            for start in 0..self.area() {
                let (mut cells, mut next) = (Vec::new(), Some(start));
                while let Some(cell) = next.filter(|&cell| std::mem::take(&mut left[cell])) {
                    cells.push(cell);
                    next = self.beyond(cell, Edge::along(side));
                }
                edges.extend((!cells.is_empty()).then_some(Edge { cells, side }));
            }
        }
        edges
    }

    /// A character for each cell, with `/` between rows.
    pub fn line(&self, symbol: impl Fn(usize) -> char) -> String {
        let row = |row: usize| {
            String::from_iter(
                (row * self.width..)
                    .take(self.width)
                    .map(|cell| if self.is_hole[cell] { HOLE } else { symbol(cell) }),
            )
        };
        Vec::from_iter((0..self.height).map(row)).join("/")
    }
}

impl Edge {
    /// The way that an edge on this side runs.
    pub fn along(side: usize) -> usize {
        if side.is_multiple_of(3) { 2 } else { 3 }
    }
}

impl Region {
    pub fn whole(board: &Board) -> Self {
        Self(board.is_hole.iter().map(|hole| !hole).collect())
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.0.len()).filter(|&cell| self.0[cell])
    }

    /// A drawing with `#` for inside, or rectangles such as `R1C1-R3C4` with commas between them.
    pub fn parse(text: &str, board: &Board) -> Result<Self, String> {
        let size = format!("{}x{}", board.width, board.height);
        let mut inside = vec![false; board.area()];
        if text.trim_start().starts_with(['R', 'r']) {
            for part in text.split([',', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
                let corner = |text: &str| {
                    let (row, column) =
                        text.trim().strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
                    let number = |text: &str, most| {
                        text.parse::<usize>().ok().filter(|own| (1..=most).contains(own))
                    };
                    number(row, board.height).zip(number(column, board.width))
                };
                let (from, to) = part.split_once(['-', ':']).unwrap_or((part, part));
                let (from, to) = corner(from).zip(corner(to)).ok_or_else(|| {
                    format!("{part:?} is not a rectangle within {size}, such as R1C1-R2C3")
                })?;
                for row in from.0.min(to.0) - 1..from.0.max(to.0) {
                    inside[row * board.width..][from.1.min(to.1) - 1..from.1.max(to.1)].fill(true);
                }
            }
        } else {
            let (width, marks) = marks(text)?;
            if (width, marks.len()) != (board.width, board.area()) {
                return Err(format!(
                    "it is {width}x{}, and the board is {size}",
                    marks.len() / width
                ));
            }
            inside = marks.into_iter().map(|mark| mark == '#').collect();
        }
        inside.iter_mut().zip(&board.is_hole).for_each(|(own, hole)| *own &= !hole);
        if inside.contains(&true) { Ok(Self(inside)) } else { Err("it has no cell".to_owned()) }
    }
}
