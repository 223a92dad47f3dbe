//! Shortest solutions by IDA* (Korf, 1985).

use super::{Frame, Patterns, Position};

const NODES_BETWEEN_CHECKS: u32 = 1 << 16;

/// A position and its goal, flipped so that few goals need tables of their own.
pub struct Problem {
    frame: Frame,
    /// The goal's blank, in the top left quarter.
    home: usize,
    /// Each tile is named by its home cell.
    tiles: [u8; 16],
    /// The number of each of those tiles.
    numbers: [u32; 16],
}

/// The board as the tables see it: as it is, or across its diagonal.
#[derive(Clone, Copy, Default)]
struct View {
    cells: [u8; 16],
    /// For each tile, its group and the shift of its four bits.
    slots: [(u8, u8); 16],
    /// For each group, into all the distances.
    indices: [u32; 4],
}

struct Search<'a> {
    distances: &'a [u8],
    /// Ended by 16.
    neighbours: [[u8; 5]; 16],
    tiles: [u8; 16],
    views: [View; 2],
    /// The tiles moved, the last first.
    moves: Vec<u8>,
    until_check: u32,
    is_stopped: &'a dyn Fn() -> bool,
}

impl View {
    fn new(problem: &Problem, patterns: &Patterns, image: impl Fn(usize) -> usize) -> Self {
        let (mut view, mut start) = (Self::default(), 0);
        (0..problem.frame.area()).for_each(|cell| view.cells[cell] = image(cell) as u8);
        for (group, homes) in patterns.groups.iter().enumerate() {
            view.indices[group] = start;
            start += 1 << (4 * homes.len());
            for (shift, tile) in (0..).step_by(4).zip(homes.iter().map(|&home| image(home))) {
                let cell = problem
                    .tiles
                    .iter()
                    .position(|&own| usize::from(own) == tile)
                    .expect("it has every tile");
                view.slots[tile] = (group as u8, shift);
                view.indices[group] += (image(cell) as u32) << shift;
            }
        }
        view
    }

    /// The group of `tile`, and its index once that has moved.
    #[inline(always)]
    fn moved(&self, tile: usize, from: usize, to: usize) -> (usize, u32) {
        let (group, shift) = self.slots[tile];
        let change = u32::from(self.cells[to]).wrapping_sub(self.cells[from].into()) << shift;
        (usize::from(group & 3), self.indices[usize::from(group & 3)].wrapping_add(change))
    }
}

impl Search<'_> {
    /// Whether to unwind, since the goal is within `left` moves or time is up.
    fn descend(&mut self, blank: usize, last: usize, left: u8, bounds: [u8; 2]) -> bool {
        if bounds[0] == 0 {
            return true;
        }
        self.until_check -= 1;
        if self.until_check == 0 {
            self.until_check = NODES_BETWEEN_CHECKS;
            if (self.is_stopped)() {
                return true;
            }
        }
        for from in
            self.neighbours[blank].into_iter().take_while(|&cell| cell < 16).map(usize::from)
        {
            if from == last {
                continue;
            }
            let tile = self.tiles[from] & 15;
            let after = self.views.each_ref().map(|view| view.moved(tile.into(), from, blank));
            let before = [0, 1].map(|view| self.views[view].indices[after[view].0]);
            let bounds = [0, 1].map(|view| {
                bounds[view] + self.distances[after[view].1 as usize]
                    - self.distances[before[view] as usize]
            });
            if bounds[0].max(bounds[1]) >= left {
                continue;
            }
            (0..2).for_each(|view| self.views[view].indices[after[view].0] = after[view].1);
            self.tiles[blank] = tile;
            if self.descend(from, blank, left - 1, bounds) {
                self.moves.push(tile);
                return true;
            }
            self.tiles[from] = tile;
            (0..2).for_each(|view| self.views[view].indices[after[view].0] = before[view]);
        }
        false
    }
}

impl Problem {
    /// `None` if the board is too large for a shortest solution, or is a line and needs no search.
    pub fn new(position: &Position, goal: &Position) -> Option<Self> {
        let frame @ Frame { width, height } = position.frame;
        if frame.is_line() || frame.area() > 12 && (width, height) != (4, 4) {
            return None;
        }
        let (blank, homes) = (goal.blank(), goal.cells());
        let fold = |own: usize, blank: usize, side: usize| {
            if 2 * blank < side { own } else { side - 1 - own }
        };
        let flipped = |cell: usize| {
            fold(cell / width, blank / width, height) * width
                + fold(cell % width, blank % width, width)
        };
        let (mut tiles, mut numbers) = ([u8::MAX; 16], [0; 16]);
        for (cell, &number) in position.tiles.iter().enumerate() {
            let tile = flipped(homes[number as usize] as usize);
            (tiles[flipped(cell)], numbers[tile]) = (tile as u8, number);
        }
        Some(Self { frame, home: flipped(blank), tiles, numbers })
    }

    /// What [`Patterns::build`] needs.
    pub fn tables(&self) -> (Frame, usize) {
        (self.frame, self.home)
    }

    /// The numbers of the tiles to slide. The position must be solvable. `None` once `is_stopped`, which must then
    /// stay true.
    pub fn solve(&self, patterns: &Patterns, is_stopped: &dyn Fn() -> bool) -> Option<Vec<u32>> {
        let (frame, side) = (patterns.frame, patterns.frame.width);
        let transposed = |cell: usize| cell % side * side + cell / side;
        let is_symmetric = side == frame.height && transposed(self.home) == self.home;
        let views = [
            View::new(self, patterns, |cell| cell),
            View::new(self, patterns, |cell| if is_symmetric { transposed(cell) } else { cell }),
        ];
        let mut neighbours = [[16; 5]; 16];
        for (cell, own) in neighbours.iter_mut().enumerate().take(frame.area()) {
            own.iter_mut()
                .zip(frame.neighbours(cell))
                .for_each(|(slot, other)| *slot = other as u8);
        }
        let distances = patterns.bytes();
        let bounds = views.map(|view| {
            view.indices[..patterns.groups.len()]
                .iter()
                .map(|&index| distances[index as usize])
                .sum::<u8>()
        });
        let blank = self.tiles.iter().position(|&tile| usize::from(tile) == self.home)?;
        let mut search = Search {
            distances,
            neighbours,
            tiles: self.tiles,
            views,
            moves: Vec::new(),
            until_check: 1,
            is_stopped,
        };
        // A bound has the parity of every solution's length.
        (bounds[0].max(bounds[1])..u8::MAX)
            .step_by(2)
            .find(|&length| search.descend(blank, blank, length, bounds))?;
        (!is_stopped()).then(|| {
            search.moves.iter().rev().map(|&tile| self.numbers[usize::from(tile)]).collect()
        })
    }
}
