//! Draws any number of pieces on a board, and reads such a drawing.

use super::packings::Packings;
use crate::grid::Shape;
use crate::puzzles::packing::model::reading::{
    Marked, Pieces, SYMBOLS, free_symbol, left_open, read_marks,
};

impl Packings {
    /// The index that users know each cell by, which is its place in the frame.
    pub fn cell_indices(&self) -> Vec<usize> {
        self.puzzle.board.points().iter().map(|&point| self.frame.index(point)).collect()
    }

    /// A character for each of the placements `ids`. Once all are used, each differs only from its neighbours'.
    pub fn symbols(&self, ids: &[u32]) -> Vec<char> {
        let board = &self.puzzle.board;
        let owners = self.owners(ids);
        let mut symbols = Vec::new();
        for &id in ids {
            let placed = &self.placements[id as usize];
            let name = &self.kinds[placed.kind].supply.name;
            if symbols.len() < SYMBOLS.len() {
                symbols.push(free_symbol(name, &symbols));
                continue;
            }
            let mut beside = Vec::new();
            for cell in placed.cells.iter().flat_map(|&cell| board.neighbours(cell as usize)) {
                beside.extend(owners[cell].and_then(|owner| symbols.get(owner)));
            }
            symbols.push(free_symbol(name, &beside));
        }
        symbols
    }

    /// Draws each piece on its cells, `*` on the `windows` and `?` on the rest, as one line.
    pub fn draw(&self, ids: &[u32], windows: &[usize]) -> String {
        let symbols = self.symbols(ids);
        let indices = self.cell_indices();
        let mut grid = vec!['.'; self.frame.area()];
        for (&index, owner) in indices.iter().zip(self.owners(ids)) {
            grid[index] = owner.map_or('?', |position| symbols[position]);
        }
        for &cell in windows {
            grid[indices[cell]] = '*';
        }
        self.frame.line(&grid)
    }

    /// A configuration in the form that commands read.
    pub fn line(&self, ids: &[u32]) -> String {
        self.draw(ids, &self.open_cells(ids))
    }

    /// Reads a board with some pieces on it. A piece is known by its shape, so any letters will do.
    pub fn parse_marked(&self, text: &str) -> Result<Marked, String> {
        read_marks(self, text)
    }

    /// As [`Self::parse_marked`], but what the pieces leave is open, and they must make a configuration.
    pub fn parse_configuration(&self, text: &str) -> Result<Vec<u32>, String> {
        let ids = self.parse_marked(text)?.placed;
        for kind in &self.kinds {
            let used = ids.iter().filter(|id| kind.ids.contains(id)).count();
            if used < kind.supply.copies.least {
                return Err(format!(
                    "piece {} is missing; a configuration has at least {}",
                    kind.supply.name, kind.supply.copies.least
                ));
            }
        }
        let open_cells = self.open_cells(&ids);
        let window_cells = self.puzzle.window_cells();
        if let Some(&cell) =
            open_cells.iter().find(|cell| window_cells.binary_search(cell).is_err())
        {
            return Err(left_open(&self.puzzle.board, cell));
        }
        let open = open_cells.len();
        if !self.puzzle.windows().allows(open) {
            return Err(format!(
                "the pieces leave {open} open, and a configuration has {} windows",
                self.puzzle.windows()
            ));
        }
        Ok(ids)
    }
}

impl Pieces for Packings {
    fn board(&self) -> &Shape {
        &self.puzzle.board
    }

    fn most_windows(&self) -> usize {
        self.puzzle.windows().most_within(self.area())
    }

    fn kind_with_symbol(&self, symbol: char) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.supply.name.starts_with(symbol.to_ascii_uppercase()))
    }

    fn placements_on(&self, cells: &[usize]) -> Vec<(u32, usize)> {
        let cells = Vec::from_iter(cells.iter().map(|&cell| cell as u32));
        (0..self.kinds.len())
            .filter_map(|kind| Some((self.placement_on(kind, &cells)?, kind)))
            .collect()
    }

    fn supply(&self, kind: usize) -> (&str, usize) {
        let supply = &self.kinds[kind].supply;
        (&supply.name, supply.copies.most_within(self.area()))
    }
}
