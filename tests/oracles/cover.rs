//! Exact covers of a set of cells, by the `dancing-links` crate.

use dancing_links::ExactCover;

#[derive(Debug)]
enum Item {
    Piece(usize),
    Cell(u32),
}

struct Problem {
    options: Vec<(usize, u64)>,
    items: Vec<Item>,
}

impl ExactCover for Problem {
    type Possibility = (usize, u64);
    type Constraint = Item;

    fn satisfies(&self, &(piece, cells): &(usize, u64), item: &Item) -> bool {
        match *item {
            Item::Piece(wanted) => piece == wanted,
            Item::Cell(cell) => cells >> cell & 1 == 1,
        }
    }

    fn is_optional(&self, _: &Item) -> bool {
        false
    }

    fn possibilities(&self) -> &[(usize, u64)] {
        &self.options
    }

    fn constraints(&self) -> &[Item] {
        &self.items
    }
}

/// Every way to take one mask from each list of `choices` so that they fill `region`.
pub fn exact_covers(region: u64, choices: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let options = choices
        .iter()
        .enumerate()
        .flat_map(|(piece, masks)| masks.iter().map(move |&mask| (piece, mask)))
        .filter(|(_, mask)| mask & !region == 0)
        .collect();
    let cells = (0..64).filter(|cell| region >> cell & 1 == 1).map(Item::Cell);
    let problem =
        Problem { options, items: (0..choices.len()).map(Item::Piece).chain(cells).collect() };
    problem
        .solver()
        .map(|mut solution| {
            solution.sort();
            solution.into_iter().map(|&(_, mask)| mask).collect()
        })
        .collect()
}
