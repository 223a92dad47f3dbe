//! Sets of cells on an unbounded grid, up to translation.

use std::collections::BTreeSet;

use super::frame::Frame;
use super::kind::{Grid, Turn};
use super::point::Point;

/// Points in reading order, moved as near to the origin as their grid allows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    grid: Grid,
    points: Vec<Point>,
}

impl Shape {
    pub fn new(grid: Grid, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<Point> = points.into_iter().collect();
        let corner = grid.corner_of(&points);
        for point in &mut points {
            *point = *point - corner;
        }
        points.sort_unstable();
        Self { grid, points }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn area(&self) -> usize {
        self.points.len()
    }

    pub fn frame(&self) -> Frame {
        Frame::around(self.grid, &self.points)
    }

    /// The position of `point` among [`Self::points`].
    pub fn index_of(&self, point: Point) -> Option<usize> {
        self.points.binary_search(&point).ok()
    }

    /// The positions of the points that touch the one at `index`.
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.grid.neighbours(self.points[index]).filter_map(|point| self.index_of(point))
    }

    /// Where each point lands, if `turn` maps the shape onto itself.
    pub fn permutation(&self, turn: Turn) -> Option<Vec<usize>> {
        let turned: Vec<Point> = self.points.iter().map(|&point| turn.apply(point)).collect();
        let corner = self.grid.corner_of(&turned);
        turned.iter().map(|&point| self.index_of(point - corner)).collect()
    }

    /// Every translate of `piece` that lies within this shape, as a set of what `member` makes of each index.
    pub fn translates<Member, Set: FromIterator<Member>>(
        &self,
        piece: &Self,
        member: fn(usize) -> Member,
    ) -> impl Iterator<Item = Set> {
        let is_staggered = self.grid.lattice().is_staggered();
        let shifts = self.points.iter().map(|&anchor| anchor - piece.points[0]);
        shifts.filter(move |shift| !is_staggered || shift.is_even()).filter_map(move |shift| {
            piece.points.iter().map(|&point| self.index_of(point + shift).map(member)).collect()
        })
    }

    pub fn image(&self, turn: Turn) -> Self {
        Self::new(self.grid, self.points.iter().map(|&point| turn.apply(point)))
    }

    /// Returns the distinct shapes that rigid turns give. Those that a hand can make alike give equal sets.
    pub fn orientations(&self) -> BTreeSet<Self> {
        self.grid.rigid_turns().map(|turn| self.image(turn)).collect()
    }

    /// Turns that each make other lines of cells the rows, or other planes the layers. Those with the
    /// most come first, since reading order then crosses the shape where it is narrowest.
    pub fn scan_turns(&self) -> Vec<Turn> {
        let mut directions = BTreeSet::new();
        let mut turns = Vec::new();
        for turn in self.grid.turns() {
            let mut direction = Vec::new();
            for neighbour in self.grid.neighbours(Point::ORIGIN) {
                let step = turn.apply(neighbour) - turn.apply(Point::ORIGIN);
                direction.push((step.layer.abs(), step.row.abs()));
            }
            if directions.insert(direction) {
                turns.push(turn);
            }
        }
        turns.sort_by_cached_key(|&turn| {
            let turned: Vec<Point> = self.points.iter().map(|&point| turn.apply(point)).collect();
            let frame = Frame::around(self.grid, &turned);
            std::cmp::Reverse((frame.layers, frame.height))
        });
        turns
    }

    /// Returns the index in [`Self::points`] of a point that is not connected to the first.
    pub fn first_detached(&self) -> Option<usize> {
        let mut is_reached = vec![false; self.area()];
        let mut waiting = Vec::from_iter(0..self.area().min(1));
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[index], true) {
                waiting.extend(self.neighbours(index));
            }
        }
        is_reached.iter().position(|&is_reached| !is_reached)
    }
}
