//! Finds tilings by annealing. A region is always covered by strips, but their lengths may be wrong; a
//! move cuts a strip, or lets the end of one take cells from a neighbour.

use super::board::{Board, Cell, CellSet, MOST_STRIPS, sides};
use super::tiling::Strip;
use crate::rng::Rng;

/// The owner of a cell outside the region.
const NOBODY: u8 = u8::MAX;

// How many times a move's chance is halved for each cell by which it makes the lengths worse.
const FILL_COLD: u32 = 4;
const RECUT_COLD: u32 = 1;

/// A strip, as its cells from one end to the other.
#[derive(Clone, Copy, Default)]
struct Path {
    cells: [Cell; MOST_STRIPS],
    length: usize,
}

impl Path {
    fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut path = Self::default();
        for cell in cells {
            path.push(cell);
        }
        path
    }

    fn push(&mut self, cell: Cell) {
        self.cells[self.length] = cell;
        self.length += 1;
    }

    fn cells(&self) -> &[Cell] {
        &self.cells[..self.length]
    }

    fn reversed(&self) -> Self {
        Self::of(self.cells().iter().rev().copied())
    }

    fn strip(&self) -> Strip {
        let ends = [self.cells[0], self.cells[self.length - 1]].map(usize::from);
        Strip::between(ends, self.cells().iter().map(|&cell| usize::from(cell)).collect())
    }
}

/// For each length, how many more strips reach it than should. It is padded to whole vectors.
#[derive(Clone, Copy, Default)]
struct Surplus([i16; 24]);

impl Surplus {
    #[inline(always)]
    fn add(&mut self, length: usize, amount: i16) {
        for (index, surplus) in (0..).zip(&mut self.0) {
            *surplus += if index < length as i16 { amount } else { 0 };
        }
    }

    /// The number of cells by which the lengths are wrong.
    #[inline(always)]
    fn error(&self) -> u32 {
        self.0.iter().map(|surplus| surplus.unsigned_abs()).sum::<u16>().into()
    }
}

pub(super) struct Annealer {
    steps: [Cell; 4],
    /// For each cell, the mask of the sides that have a cell beyond them.
    inner: Vec<u8>,
    /// For each cell, the index of its path.
    owners: [u8; 256],
    paths: Vec<Path>,
    longest: usize,
    surplus: Surplus,
}

impl Annealer {
    pub fn new(board: Board) -> Self {
        Self {
            steps: board.steps(),
            inner: board.inner_sides(),
            owners: [NOBODY; 256],
            paths: Vec::new(),
            longest: board.strips(),
            surplus: Surplus::default(),
        }
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let steps = self.steps;
        sides(self.inner[usize::from(cell)])
            .map(move |side| cell.wrapping_add(steps[usize::from(side)]))
    }

    #[inline(always)]
    fn owner(&self, cell: Cell) -> usize {
        usize::from(self.owners[usize::from(cell)])
    }

    /// Clears the board, and sets the lengths that are wanted.
    fn begin(&mut self, lengths: impl Iterator<Item = usize>) {
        self.owners = [NOBODY; 256];
        self.surplus = Surplus::default();
        self.paths.clear();
        for length in lengths {
            self.surplus.add(length, -1);
        }
    }

    fn lay(&mut self, path: Path) {
        if path.length == 0 {
            return;
        }
        for &cell in path.cells() {
            self.owners[usize::from(cell)] = self.paths.len() as u8;
        }
        self.surplus.add(path.length, 1);
        self.paths.push(path);
    }

    /// Takes a path away. The last path gets its index.
    fn lift(&mut self, index: usize) {
        let lifted = self.paths.swap_remove(index);
        self.surplus.add(lifted.length, -1);
        if let Some(moved) = self.paths.get(index) {
            for &cell in moved.cells() {
                self.owners[usize::from(cell)] = index as u8;
            }
        }
    }

    fn path_of(&self, strip: &Strip) -> Path {
        let mut path = Path::default();
        let mut left = strip.cells;
        let mut next = Some(strip.ends[0] as Cell);
        while let Some(cell) = next {
            path.push(cell);
            left.remove(cell.into());
            next = self.around(cell).find(|&neighbour| left.contains(neighbour.into()));
        }
        path
    }

    /// Strips of the lengths 1 to `longest` that fill `region`, if so many `moves` find them.
    pub fn fill(
        &mut self,
        region: CellSet,
        longest: usize,
        moves: usize,
        rng: &mut Rng,
    ) -> Option<Vec<Strip>> {
        self.begin(1..=longest);
        for cell in region.cells() {
            self.lay(Path::of([cell as Cell]));
        }
        self.anneal(moves, FILL_COLD, rng, |_| true)
    }

    /// Other strips of the same lengths on the same cells.
    pub fn recut(&mut self, strips: &[Strip], moves: usize, rng: &mut Rng) -> Option<Vec<Strip>> {
        self.begin(strips.iter().map(Strip::length));
        for strip in strips {
            self.lay(self.path_of(strip));
        }
        self.anneal(moves, RECUT_COLD, rng, |found| {
            found.iter().any(|strip| !strips.contains(strip))
        })
    }

    fn anneal(
        &mut self,
        moves: usize,
        cold: u32,
        rng: &mut Rng,
        is_wanted: impl Fn(&[Strip]) -> bool,
    ) -> Option<Vec<Strip>> {
        for _ in 0..moves {
            if self.try_move(cold, rng) && self.surplus.error() == 0 {
                let found: Vec<Strip> = self.paths.iter().map(Path::strip).collect();
                if is_wanted(&found) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// Whether to put strips of the lengths `new` in place of `old`.
    #[inline(always)]
    fn accepts(&self, old: &[usize], new: &[usize], cold: u32, rng: &mut Rng) -> bool {
        let mut surplus = self.surplus;
        for &length in old {
            surplus.add(length, -1);
        }
        for &length in new {
            surplus.add(length, 1);
        }
        let worsening = surplus.error().saturating_sub(self.surplus.error());
        rng.halves(worsening * cold)
    }

    /// Picks a side at the end of a path, and tries the move that crosses it. Says whether it was made.
    fn try_move(&mut self, cold: u32, rng: &mut Rng) -> bool {
        let index = rng.below(self.paths.len());
        let choice = Choice::new(rng);
        let path = &self.paths[index];
        let tip = path.cells[if choice.is_at_start { 0 } else { path.length - 1 }];
        let next = tip.wrapping_add(self.steps[choice.side]);
        let is_on_board = self.inner[usize::from(tip)] >> choice.side & 1 == 1;
        if !is_on_board || self.owner(next) == usize::from(NOBODY) {
            false
        } else if self.owner(next) == index {
            self.try_cut(index, cold, rng)
        } else {
            self.try_take(index, next, choice, cold, rng)
        }
    }

    /// Cuts a path in two, at a random place.
    #[inline(always)]
    fn try_cut(&mut self, index: usize, cold: u32, rng: &mut Rng) -> bool {
        let path = self.paths[index];
        let (head, tail) = path.cells().split_at(1 + rng.below(path.length - 1));
        if !self.accepts(&[path.length], &[head.len(), tail.len()], cold, rng) {
            return false;
        }
        self.lift(index);
        self.lay(Path::of(head.iter().copied()));
        self.lay(Path::of(tail.iter().copied()));
        true
    }

    /// Lets a path take cells of its neighbour, from `next` on. That may leave the neighbour in two parts.
    #[inline(always)]
    fn try_take(
        &mut self,
        index: usize,
        next: Cell,
        choice: Choice,
        cold: u32,
        rng: &mut Rng,
    ) -> bool {
        let mut taker = self.paths[index];
        let giver_index = self.owner(next);
        let mut giver = self.paths[giver_index];
        if choice.is_backward {
            giver = giver.reversed();
        }
        let position = giver.cells().iter().position(|&cell| cell == next);
        let (before, rest) = giver.cells().split_at(position.expect("a cell is in its owner"));

        // The taker must not come to lie beside itself: only `next` may touch it, and only once.
        let contacts =
            |cell: Cell| self.around(cell).filter(|&other| self.owner(other) == index).count();
        let most = rest
            .iter()
            .take(self.longest - taker.length)
            .take_while(|&&cell| contacts(cell) == usize::from(cell == next))
            .count();
        if most == 0 {
            return false;
        }
        let (taken, after) =
            rest.split_at(if choice.is_greedy { most } else { 1 + rng.below(most) });
        let new_lengths = [taker.length + taken.len(), before.len(), after.len()];
        if !self.accepts(&[taker.length, giver.length], &new_lengths, cold, rng) {
            return false;
        }

        if choice.is_at_start {
            taker = taker.reversed();
        }
        for &cell in taken {
            taker.push(cell);
        }
        // The later goes first, so that the earlier keeps its index.
        self.lift(index.max(giver_index));
        self.lift(index.min(giver_index));
        self.lay(taker);
        self.lay(Path::of(before.iter().copied()));
        self.lay(Path::of(after.iter().copied()));
        true
    }
}

/// The random choices of one move, which come from one draw.
#[derive(Clone, Copy)]
struct Choice {
    /// Whether the path grows from its first cell, and not its last.
    is_at_start: bool,
    side: usize,
    /// Whether it takes cells towards the neighbour's first cell.
    is_backward: bool,
    /// Whether it takes as many cells as it can.
    is_greedy: bool,
}

impl Choice {
    #[inline(always)]
    fn new(rng: &mut Rng) -> Self {
        let bits = rng.below(64);
        Self {
            is_at_start: bits & 1 != 0,
            side: bits >> 1 & 3,
            is_backward: bits & 8 != 0,
            is_greedy: bits & 16 != 0,
        }
    }
}
