//! The outline of some cells of one layer, as true polygons.

use std::collections::BTreeMap;

use super::kind::Grid;
use super::point::Point;

/// A corner of a cell, in the whole units of [`corners`].
type Corner = (i32, i32);

/// A place in the plane, to the right and down. A cell is 1 wide.
pub type Position = (f64, f64);

/// The corners of a cell, clockwise. A cube is taken as its square.
fn corners(grid: Grid, point: Point) -> Vec<Corner> {
    let Point { row, column, .. } = point;
    match grid.lattice().outline(point) {
        [] => vec![(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)],
        slanted => slanted.iter().map(|(right, down)| (column + right, 3 * row + down)).collect(),
    }
}

fn position(grid: Grid, (x, y): Corner) -> Position {
    if grid.lattice().outline(Point::ORIGIN).is_empty() {
        return (x.into(), y.into());
    }
    (f64::from(x) / 2.0, f64::from(y) / 12_f64.sqrt())
}

/// The polygon of one cell, clockwise.
pub fn cell_polygon(grid: Grid, point: Point) -> Vec<Position> {
    corners(grid, point).into_iter().map(|corner| position(grid, corner)).collect()
}

/// The loops that bound `points`, with a corner only where they turn. Each has the cells on its right, so
/// that of a hole runs anticlockwise. Cells that meet only at a corner are kept apart there.
pub fn outlines(grid: Grid, points: &[Point]) -> Vec<Vec<Position>> {
    // For each side of a cell, the corner that follows it in that cell.
    let mut following = BTreeMap::new();
    for &point in points {
        let corners = corners(grid, point);
        let at = |number: usize| corners[number % corners.len()];
        for number in 0..corners.len() {
            following.insert((at(number), at(number + 1)), at(number + 2));
        }
    }
    let is_shared = |from: Corner, to: Corner| following.contains_key(&(to, from));
    let mut unused = following.clone();
    unused.retain(|&(from, to), _| !is_shared(from, to));

    let mut loops = Vec::new();
    while let Some((&(mut from, mut to), _)) = unused.first_key_value() {
        let mut turns = Vec::new();
        while let Some(mut next) = unused.remove(&(from, to)) {
            // Goes round the corner from cell to cell, as far as the next open side.
            while is_shared(to, next) {
                next = following[&(next, to)];
            }
            let is_straight =
                (to.0 - from.0) * (next.1 - to.1) == (to.1 - from.1) * (next.0 - to.0);
            if !is_straight {
                turns.push(position(grid, to));
            }
            (from, to) = (to, next);
        }
        loops.push(turns);
    }
    loops
}

/// The loop with each side moved to its left by `distance`, which is away from its cells.
pub fn widened(corners: &[Position], distance: f64) -> Vec<Position> {
    let left_of = |from: Position, to: Position| {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        ((to.1 - from.1) / length, (from.0 - to.0) / length)
    };
    let mut moved = Vec::new();
    for (number, &corner) in corners.iter().enumerate() {
        let before = left_of(corners[(number + corners.len() - 1) % corners.len()], corner);
        let after = left_of(corner, corners[(number + 1) % corners.len()]);
        // The two moved sides meet on the line halfway between their directions.
        let reach = distance / (1.0 + before.0 * after.0 + before.1 * after.1);
        moved.push((
            corner.0 + reach * (before.0 + after.0),
            corner.1 + reach * (before.1 + after.1),
        ));
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(corners: &[Position]) -> f64 {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.map(|(from, to)| from.0 * to.1 - to.0 * from.1).sum::<f64>() / 2.0
    }

    #[test]
    fn the_loops_of_any_cells_enclose_just_their_area() {
        let root = 3_f64.sqrt();
        for (grid, cell_area) in
            [(Grid::Square, 1.0), (Grid::Hex, root / 2.0), (Grid::Triangle, root / 4.0)]
        {
            let places = (0..12).map(|place| Point::new(place / 4, place % 4));
            let cells =
                Vec::from_iter(places.filter(|&point| grid.lattice().symbol(point).is_some()));
            for chosen in 0..1_u32 << cells.len() {
                let is_chosen = |&(bit, _): &(usize, &Point)| chosen >> bit & 1 == 1;
                let points = Vec::from_iter(
                    cells.iter().enumerate().filter(is_chosen).map(|(_, &point)| point),
                );
                let enclosed: f64 =
                    outlines(grid, &points).iter().map(|corners| area(corners)).sum();
                assert!(
                    (enclosed - cell_area * points.len() as f64).abs() < 1e-9,
                    "{grid} {points:?}"
                );
            }
        }
    }

    #[test]
    fn widening_grows_a_ring_and_shrinks_its_hole() {
        let ring = Vec::from_iter(
            (0..9).filter(|&place| place != 4).map(|place| Point::new(place / 3, place % 3)),
        );
        let loops = outlines(Grid::Square, &ring);
        assert_eq!(Vec::from_iter(loops.iter().map(Vec::len)), [4, 4]);
        let areas = Vec::from_iter(loops.iter().map(|corners| area(&widened(corners, 0.25))));
        assert_eq!(areas, [3.5 * 3.5, -0.5 * 0.5]);
    }
}
