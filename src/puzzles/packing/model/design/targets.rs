//! What a design must be able to show: the dates of a calendar, or each cell as the one window.

use crate::puzzles::packing::model::any::{AnyPuzzle, Copies};
use crate::puzzles::packing::model::{Calendar, CellSet};

/// One way for the windows to lie. It is called a date on any board.
pub struct Target {
    pub name: String,
    pub windows: CellSet,
    /// Where its count is, among those of a set.
    pub slot: usize,
}

/// The part that a cell plays as a window.
#[derive(Clone, Copy)]
pub struct Window {
    /// A configuration has one window of each sort, such as a month and a day.
    pub sort: usize,
    /// The slot of a configuration is the sum of these over its windows.
    pub offset: usize,
}

pub struct Targets {
    pub dates: Vec<Target>,
    /// For each cell, its part if it may stay open.
    pub windows: Vec<Option<Window>>,
    pub sorts: usize,
    /// Some slots, such as that of February 30, are no date's.
    pub slots: usize,
}

/// How well one set shows the dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Showing {
    /// The dates that have a configuration.
    pub dates: u64,
    pub date_configurations: u64,
    pub fewest: u64,
    pub most: u64,
}

impl Showing {
    /// `counts` has the configurations of each date.
    pub fn of(counts: impl Iterator<Item = u64>) -> Self {
        let mut showing = Self { dates: 0, date_configurations: 0, fewest: u64::MAX, most: 0 };
        for count in counts {
            showing.dates += u64::from(count > 0);
            showing.date_configurations += count;
            showing.fewest = showing.fewest.min(count);
            showing.most = showing.most.max(count);
        }
        showing
    }

    pub fn is_complete(self) -> bool {
        self.fewest > 0
    }
}

impl Targets {
    pub fn new(puzzle: &AnyPuzzle) -> Result<Self, String> {
        let windows = puzzle.windows();
        if let Ok(Some(calendar)) = Calendar::from_labels(&puzzle.labels) {
            let needed = calendar.windows_needed();
            if windows != Copies::exactly(needed) {
                return Err(format!(
                    "a date of this calendar takes {needed} windows, and a design leaves no other cell open"
                ));
            }
            let dates =
                calendar.days().into_iter().map(|day| (day.to_string(), calendar.cells(day)));
            return Ok(Self::with_dates(puzzle, &calendar.cells_by_sort(), dates));
        }
        if windows == Copies::exactly(0) {
            let whole = ("the whole board".to_owned(), CellSet::EMPTY);
            return Ok(Self::with_dates(puzzle, &[], std::iter::once(whole)));
        }
        if windows != Copies::exactly(1) {
            return Err(
                "a design that is no calendar has one window, or none; write windows 1".to_owned()
            );
        }
        let cells = puzzle.window_cells();
        let frame = puzzle.board.frame();
        let name = |cell: usize| match puzzle.labels.get(cell) {
            Some(label) if !label.is_blank() => label.capitalised(),
            _ => frame.name(puzzle.board.points()[cell]),
        };
        let dates = cells.iter().map(|&cell| (name(cell), CellSet::cell(cell)));
        Ok(Self::with_dates(puzzle, &[&cells], dates))
    }

    fn with_dates(
        puzzle: &AnyPuzzle,
        cells_by_sort: &[&[usize]],
        dates: impl Iterator<Item = (String, CellSet)>,
    ) -> Self {
        let mut parts = vec![None; puzzle.board.area()];
        let mut slots = 1;
        for (sort, cells) in cells_by_sort.iter().enumerate() {
            for (position, &cell) in cells.iter().enumerate() {
                parts[cell] = Some(Window { sort, offset: position * slots });
            }
            slots *= cells.len();
        }
        let target = |(name, windows): (String, CellSet)| {
            let offsets = windows.cells().filter_map(|cell| parts[cell]).map(|part| part.offset);
            Target { name, windows, slot: offsets.sum() }
        };
        let dates = dates.map(target).collect();
        let mut windows = vec![None; parts.len()];
        for cell in puzzle.window_cells() {
            windows[cell] = parts[cell];
        }
        Self { dates, windows, sorts: cells_by_sort.len(), slots }
    }

    /// `counts` has a count for each slot.
    pub fn showing(&self, counts: &[u64]) -> Showing {
        Showing::of(self.dates.iter().map(|date| counts[date.slot]))
    }

    /// The names of the dates that have no configuration.
    pub fn missed(&self, counts: &[u64]) -> Vec<&str> {
        let missed = self.dates.iter().filter(|date| counts[date.slot] == 0);
        missed.map(|date| date.name.as_str()).collect()
    }
}
