//! Pieces that need no drawing: whole sets such as `tetrominoes` or `pentahexes`, and their members.

use std::collections::BTreeSet;

use super::standard::standard_pieces;
use crate::grid::{Grid, Point, Shape};
use crate::puzzles::packing::model::puzzle::Freedom;

/// The pieces of one grid, by size.
struct Family {
    grid: Grid,
    /// The name of the set of each size, from 1.
    sets: &'static [&'static str],
    /// A member's name is this, its size, and its number, as in `H4_2`.
    initial: char,
}

const FAMILIES: [Family; 4] = [
    Family {
        grid: Grid::Square,
        sets: &[
            "monominoes",
            "dominoes",
            "trominoes",
            "tetrominoes",
            "pentominoes",
            "hexominoes",
            "heptominoes",
            "octominoes",
        ],
        initial: 'P',
    },
    Family {
        grid: Grid::Cube,
        sets: &[
            "monocubes",
            "dicubes",
            "tricubes",
            "tetracubes",
            "pentacubes",
            "hexacubes",
            "heptacubes",
        ],
        initial: 'C',
    },
    Family {
        grid: Grid::Hex,
        sets: &[
            "monohexes",
            "dihexes",
            "trihexes",
            "tetrahexes",
            "pentahexes",
            "hexahexes",
            "heptahexes",
            "octahexes",
        ],
        initial: 'H',
    },
    Family {
        grid: Grid::Triangle,
        sets: &[
            "moniamonds",
            "diamonds",
            "triamonds",
            "tetriamonds",
            "pentiamonds",
            "hexiamonds",
            "heptiamonds",
            "octiamonds",
        ],
        initial: 'T',
    },
];

type Members = Vec<(String, Shape)>;

/// The least orientation of each free piece of this size.
fn free_shapes(grid: Grid, size: usize) -> BTreeSet<Shape> {
    let mut shapes = BTreeSet::from([Shape::new(grid, [Point::ORIGIN])]);
    for _ in 1..size {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            let around = shape.points().iter().flat_map(|&point| grid.neighbours(point));
            for added in around.filter(|&point| shape.index_of(point).is_none()) {
                let grown = Shape::new(grid, shape.points().iter().copied().chain([added]));
                larger.extend(grown.orientations().pop_first());
            }
        }
        shapes = larger;
    }
    shapes
}

impl Family {
    /// Square pieces serve on cubes too, one cell thick.
    fn serves_on(&self, grid: Grid) -> bool {
        self.grid == grid || (self.grid, grid) == (Grid::Square, Grid::Cube)
    }

    fn free_members(&self, size: usize) -> Members {
        if self.grid == Grid::Square {
            let standard = standard_pieces().filter(|(_, shape)| shape.area() == size);
            let members = Vec::from_iter(standard.map(|(name, shape)| (name.to_owned(), shape)));
            if !members.is_empty() {
                return members;
            }
        }
        let names = (1..).map(|number| format!("{}{size}_{number}", self.initial));
        names.zip(free_shapes(self.grid, size)).collect()
    }

    fn size_of_set(&self, name: &str) -> Option<usize> {
        Some(self.sets.iter().position(|set| set.eq_ignore_ascii_case(name))? + 1)
    }

    fn member(&self, name: &str) -> Option<(String, Shape)> {
        let mut standard = standard_pieces().filter(|_| self.grid == Grid::Square);
        if let Some((name, shape)) = standard.find(|&(known, _)| known == name) {
            return Some((name.to_owned(), shape));
        }
        let (size, _) = name.strip_prefix(self.initial)?.split_once('_')?;
        let size = size.parse().ok().filter(|size| (1..=self.sets.len()).contains(size))?;
        self.free_members(size).into_iter().find(|(known, _)| known == name)
    }

    /// Says what names it has.
    fn choices(&self) -> String {
        let sets = format!("a set from {} to {}", self.sets[0], self.sets[self.sets.len() - 1]);
        if self.grid == Grid::Square {
            let names = Vec::from_iter(standard_pieces().map(|(name, _)| name));
            return format!("(choices: {}), nor {sets}", names.join(" "));
        }
        format!("such as {}4_1, nor {sets}", self.initial)
    }
}

/// The forms of each free piece that differ from each other under their own motions.
fn distinct_forms(free: Members, freedom: Freedom) -> Members {
    let mut members = Vec::new();
    for (name, shape) in free {
        let mut forms = BTreeSet::new();
        for image in shape.grid().rigid_turns().map(|turn| shape.image(turn)) {
            if forms.contains(&image) {
                continue;
            }
            let is_first = forms.is_empty();
            forms.extend(freedom.orientations(&image));
            let ending = match freedom {
                _ if is_first => String::new(),
                Freedom::OneSided => "M".to_owned(),
                _ => format!("R{}", forms.len()),
            };
            members.push((format!("{name}{ending}"), image));
        }
    }
    members
}

/// The name and the shape of the piece that has this `name`, or of each piece of the set that has. The
/// name must be in upper case.
pub fn named_pieces(name: &str, freedom: Freedom, grid: Grid) -> Result<Members, String> {
    let on_grid =
        |(name, shape): (String, Shape)| (name, Shape::new(grid, shape.points().iter().copied()));
    for family in &FAMILIES {
        let size = family.size_of_set(name);
        let member = family.member(name);
        if (size.is_some() || member.is_some()) && !family.serves_on(grid) {
            return Err(format!(
                "{name:?} belongs to grid {}, and this puzzle has grid {grid}",
                family.grid
            ));
        }
        if let Some(member) = member {
            return Ok(vec![on_grid(member)]);
        }
        if let Some(size) = size {
            let free = family.free_members(size).into_iter().map(on_grid).collect();
            return Ok(distinct_forms(free, freedom));
        }
    }
    let serving = FAMILIES.iter().filter(|family| family.serves_on(grid));
    let choices = Vec::from_iter(serving.map(Family::choices));
    Err(format!("{name:?} is not a standard piece {}", choices.join(", nor a piece ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sets_have_their_published_sizes() {
        let [squares, cubes, hexagons, triangles] = &FAMILIES;
        // The OEIS has each: A000105, A000988, A001168; A000162, A001931; A000228, A006535, A001207; A000577, A006534, A001420.
        for (family, freedom, expected) in [
            (squares, Freedom::Free, &[1, 1, 2, 5, 12, 35, 108, 369][..]),
            (squares, Freedom::OneSided, &[1, 1, 2, 7, 18, 60, 196, 704]),
            (squares, Freedom::Fixed, &[1, 2, 6, 19, 63, 216, 760, 2_725]),
            (cubes, Freedom::Free, &[1, 1, 2, 8, 29, 166, 1_023]),
            (cubes, Freedom::Fixed, &[1, 3, 15, 86, 534, 3_481, 23_502]),
            (hexagons, Freedom::Free, &[1, 1, 3, 7, 22, 82, 333, 1_448]),
            (hexagons, Freedom::OneSided, &[1, 1, 3, 10, 33, 147, 620, 2_821]),
            (hexagons, Freedom::Fixed, &[1, 3, 11, 44, 186, 814, 3_652, 16_689]),
            (triangles, Freedom::Free, &[1, 1, 1, 3, 4, 12, 24, 66]),
            (triangles, Freedom::OneSided, &[1, 1, 1, 4, 6, 19, 43, 120]),
            (triangles, Freedom::Fixed, &[2, 3, 6, 14, 36, 94, 250, 675]),
        ] {
            let size = |name: &&str| named_pieces(name, freedom, family.grid).unwrap().len();
            assert_eq!(Vec::from_iter(family.sets.iter().map(size)), expected, "{}", family.grid);
        }
        assert_eq!(named_pieces("PENTOMINOES", Freedom::Free, Grid::Cube).unwrap().len(), 12);
    }
}
