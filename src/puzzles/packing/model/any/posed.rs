//! A puzzle as an exact cover problem, with one solution for each configuration.
//!
//! The items are the cells, and then a tally for each kind whose copies are limited, and for the windows.
//! The options are the placements, and then a window on each cell that may have one.

use super::geometry::sweep_orders;
use super::packings::{Motion, Packings};
use super::puzzle::Copies;
use crate::exact_cover::{Automorphism, Bounds, Hints, Method, Problem};
use crate::puzzles::packing::model::reading::Marked;

/// Knuth's programs refuse longer names.
const LONGEST_NAME: usize = 8;

/// Piece names are in upper case, so this differs from them.
const WINDOWS_ITEM: &str = "windows";

/// A long name is cut, and ends in a dot and the piece's number. No name that a user gives has a dot.
pub fn item_name(name: &str, number: usize) -> String {
    if name.len() <= LONGEST_NAME {
        return name.to_owned();
    }
    let ending = format!(".{number}");
    format!("{}{ending}", &name[..LONGEST_NAME - ending.len()])
}

/// The configurations that agree with some marks.
pub struct Posed {
    pub problem: Problem,
    /// For each option, the id of its placement. The windows have none, and come last.
    placement_ids: Vec<u32>,
    /// The item of each kind, and then of the windows, if it has one.
    tallies: Vec<Option<usize>>,
}

impl Posed {
    /// The placements of a solution whose options rise.
    pub fn placements(&self, options: &[u32]) -> Vec<u32> {
        options
            .iter()
            .map_while(|&option| self.placement_ids.get(option as usize).copied())
            .collect()
    }
}

impl Packings {
    pub fn hints(&self, method: Method) -> Hints {
        Hints { orders: sweep_orders(&self.puzzle.board), ..Hints::of(method) }
    }

    fn has_windows(&self) -> bool {
        self.puzzle.windows().most != Some(0)
    }

    /// A problem with its items, and the item of each kind and of the windows.
    fn items(&self) -> (Problem, Vec<Option<usize>>) {
        let mut names = Vec::new();
        for &point in self.puzzle.board.points() {
            names.push(self.frame.name(point));
        }
        let mut limits = Vec::new();
        for (number, kind) in (1..).zip(&self.kinds) {
            limits.push((
                item_name(&kind.supply.name, number),
                kind.supply.shape.area(),
                kind.supply.copies,
            ));
        }
        limits.push((
            WINDOWS_ITEM.to_owned(),
            1,
            if self.has_windows() { self.puzzle.windows() } else { Copies::ANY },
        ));

        let mut tallies = Vec::new();
        let mut all_bounds = Vec::new();
        for (name, size, copies) in limits {
            let room = self.area() / size;
            let most = copies.most_within(room).max(copies.least);
            let can_bind = copies.least > 0 || most < room;
            tallies.push(can_bind.then_some(names.len()));
            if can_bind {
                names.push(name);
                all_bounds.push(Bounds { least: copies.least as u32, most: most as u32 });
            }
        }
        let mut problem = Problem::with_items(names, Vec::new());
        for (item, bounds) in (self.area()..).zip(all_bounds) {
            problem.set_bounds(item, bounds);
        }
        (problem, tallies)
    }

    /// With no marks, each option has the id of its placement.
    pub fn pose(&self, marked: &Marked) -> Posed {
        let (mut problem, tallies) = self.items();
        let owners = self.owners(&marked.placed);
        let is_free =
            |cell: usize| owners[cell].is_none() && marked.windows.binary_search(&cell).is_err();
        let mut placement_ids = Vec::new();
        for (id, placed) in (0..).zip(&self.placements) {
            let cells = placed.cells.iter().map(|&cell| cell as usize);
            if cells.clone().all(is_free) || marked.placed.binary_search(&id).is_ok() {
                problem.push_option(tallies[placed.kind].into_iter().chain(cells));
                placement_ids.push(id);
            }
        }
        if self.has_windows() {
            for cell in
                self.puzzle.window_cells().into_iter().filter(|&cell| owners[cell].is_none())
            {
                problem.push_option(tallies[self.kinds.len()].into_iter().chain([cell]));
            }
        }
        Posed { problem, placement_ids, tallies }
    }

    /// As [`Self::pose`], but a puzzle whose areas allow nothing gets a problem that says so at once.
    pub fn pose_to_solve(&self, marked: &Marked) -> Posed {
        if self.puzzle.area_obstacle().is_none() {
            return self.pose(marked);
        }
        Posed { problem: Problem::impossible(), placement_ids: Vec::new(), tallies: Vec::new() }
    }

    /// How a symmetry acts on the problem, which must be `posed` with no marks.
    pub fn automorphism(&self, posed: &Posed, motion: &Motion) -> Automorphism {
        let mut items = Vec::from_iter(motion.cells.iter().map(|&cell| cell as u32));
        for (kind, _) in posed.tallies.iter().enumerate().filter(|(_, tally)| tally.is_some()) {
            let image = motion.kinds.get(kind).copied().unwrap_or(kind);
            items.push(posed.tallies[image].expect("a kind has the copies of its image") as u32);
        }
        let mut options = Vec::new();
        for placed in &self.placements {
            let mut cells = Vec::from_iter(placed.cells.iter().map(|&cell| items[cell as usize]));
            cells.sort_unstable();
            options.push(
                self.placement_on(motion.kinds[placed.kind], &cells).expect("it is a symmetry"),
            );
        }
        if self.has_windows() {
            let window_cells = self.puzzle.window_cells();
            for &cell in &window_cells {
                let image =
                    window_cells.binary_search(&motion.cells[cell]).expect("it is a symmetry");
                options.push((self.placements.len() + image) as u32);
            }
        }
        Automorphism { items, options }
    }
}
