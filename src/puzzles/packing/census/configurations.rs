//! The `configurations` stage: every way to put all the pieces on the board.

use super::{masks, placements};
use crate::engine::{Figure, Inputs, Needs, Plan, Stage, Tally, Task, first_row_id};
use crate::error::{Error, Result};
use crate::puzzles::packing::model::{
    Calendar, CellSet, Configurations, Cut, NodeCosts, Placement, PlacementId, Puzzle, Search,
    Share,
};
use crate::stage_kit::{ROW_GROUP_ROWS, encoding_bytes};
use crate::store::Encoding::{Delta, Dictionary};
use crate::store::{Batch, Column, Table, TableReader, Values};
use crate::text::dates::Date;

pub const CONFIGURATIONS: &str = "configurations";

// These decide which task has which rows, and so are part of the format. Work is counted in nodes of
// the search, of which a core visits some tens of millions in a second.
const SAMPLE_WIDTH: usize = 1_000;
const WORK_PER_ROW: f64 = 10.0;
const SHORT_TASK_WORK: f64 = 5e6;
const LONG_TASK_WORK: f64 = 1e8;
const ENOUGH_TASKS: f64 = 64.0;
const MOST_TASKS: f64 = 65_536.0;
const NODES_PER_TASK: f64 = 256.0;

/// Returns the name of each piece's column.
pub fn piece_columns(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    puzzle.pieces().iter().map(|piece| format!("piece_{}", piece.name))
}

pub fn table(puzzle: &Puzzle) -> Table {
    let mut columns = Vec::new();
    for name in piece_columns(puzzle) {
        columns.push(Column::int32(
            name,
            Dictionary,
            "For each piece, its placement id. Ids rise among pieces of one shape.",
        ));
    }
    table_with(columns, puzzle.board().frame().area(), Calendar::of(puzzle).is_some())
}

/// The table in which `placed` say where the pieces are.
pub fn table_with(placed: Vec<Column>, box_area: usize, has_dates: bool) -> Table {
    let mut columns = vec![Column::int64("configuration_id", Delta, "Its id.")];
    columns.extend(placed);
    columns.push(masks::column(
        box_area,
        "windows",
        Dictionary,
        "The open cells, as a mask, or as a JSON list if the bounding box has over 64 cells.",
    ));
    if has_dates {
        columns.push(Column::int32(
            "month",
            Dictionary,
            "1 to 12, or 0 unless it shows a real date. February 29 is real.",
        ));
        columns.push(Column::int32("day", Dictionary, "1 to 31, or 0 likewise."));
    }
    Table::new(
        CONFIGURATIONS,
        "One row per configuration, whether or not it shows a date.",
        columns,
    )
}

fn append(puzzle: &Puzzle, batch: &Batch, list: &mut Configurations) {
    let columns: Vec<&[i32]> = piece_columns(puzzle).map(|name| batch.int32(&name)).collect();
    for row in 0..batch.rows() {
        // An id that does not fit becomes one that no placement has, which `verify` then refuses.
        list.push(columns.iter().map(|column| column[row].try_into().unwrap_or(PlacementId::MAX)));
    }
}

/// Returns the configurations in some rows of the table.
pub fn decode(puzzle: &Puzzle, batch: &Batch) -> Configurations {
    let mut list = Configurations::new(puzzle.pieces().len());
    append(puzzle, batch, &mut list);
    list
}

/// Reads all the configurations of the table.
pub fn read(puzzle: &Puzzle, reader: &TableReader) -> Result<Configurations> {
    let mut list = Configurations::new(puzzle.pieces().len());
    reader.read(|batch| {
        append(puzzle, batch, &mut list);
        Ok(())
    })?;
    Ok(list)
}

/// Returns the date that each row shows. The list is empty unless the puzzle is a calendar.
pub fn dates(puzzle: &Puzzle, batch: &Batch) -> Vec<Option<Date>> {
    if Calendar::of(puzzle).is_none() {
        return Vec::new();
    }
    let date = |(&month, &day): (&i32, &i32)| match (month, day) {
        (0, 0) => None,
        _ => Some(Date { month: month as u8, day: day as u8 }),
    };
    batch.int32("month").iter().zip(batch.int32("day")).map(date).collect()
}

/// Reads the [`dates`] of the whole table.
pub fn read_dates(puzzle: &Puzzle, reader: &TableReader) -> Result<Vec<Option<Date>>> {
    if Calendar::of(puzzle).is_none() {
        return Ok(Vec::new());
    }
    let add_batch = |all: &mut Vec<_>, batch: &Batch| all.extend(dates(puzzle, batch));
    Ok(reader.fold(Vec::new, add_batch)?.concat())
}

/// Returns the number of tasks, and where the search is cut into them.
///
/// A small search goes by its number of pieces. A large one has enough tasks that each is a small
/// share of it, and takes only seconds.
pub fn layout(search: &Search, begun_with: Option<usize>) -> (usize, Cut) {
    let sample = search.sample(SAMPLE_WIDTH);
    let pieces = sample.nodes.len() - 1;
    // This is one task for up to five pieces, and doubles with each piece up to eleven.
    let by_pieces = 1 << (pieces.clamp(5, 11) - 5);

    let NodeCosts { below_cut, above_cut } = search.node_costs();
    let work = below_cut * sample.nodes.iter().sum::<f64>() + WORK_PER_ROW * sample.configurations;
    let short_tasks = (work / SHORT_TASK_WORK).min(ENOUGH_TASKS);
    let wanted = short_tasks.max(work / LONG_TASK_WORK).min(MOST_TASKS);
    let tasks = (wanted as usize).next_power_of_two();
    // Some runs of format 1 went by the pieces whatever their size.
    if tasks <= by_pieces || begun_with == Some(by_pieces) {
        return (by_pieces, Cut::Steps(3));
    }

    // Deeper cuts deal more evenly, but every task walks all that lies above the cut.
    let is_deep_enough = |depth: usize| {
        let walked_if_deeper =
            above_cut * sample.nodes.iter().take(depth + 2).sum::<f64>() * tasks as f64;
        sample.nodes[depth] >= NODES_PER_TASK * tasks as f64 || walked_if_deeper > work / 10.0
    };
    let depth = (1..=pieces).find(|&depth| is_deep_enough(depth));
    (tasks, Cut::Pieces(depth.unwrap_or(1)))
}

/// Returns the needs of a task that writes so many `rows`.
pub fn needs(puzzle: &Puzzle, rows: usize) -> Needs {
    // A piece's column is narrow, and counts for two thirds of a number.
    let piece_words = puzzle.pieces().len() * 2 / 3;
    let id_and_date_words = 3;
    let words = piece_words + id_and_date_words + masks::words(puzzle.board(), puzzle.windows());
    Needs { fixed: encoding_bytes(rows, words), ..Needs::default() }
}

pub struct ConfigurationsStage {
    pub puzzle: Puzzle,
}

impl Stage for ConfigurationsStage {
    fn tables(&self) -> Vec<Table> {
        vec![table(&self.puzzle)]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let work = Work::new(&self.puzzle, placements::read(&self.puzzle, inputs)?);
        let (tasks, cut) = layout(&work.search, inputs.begun_with);
        let needs = needs(&self.puzzle, ROW_GROUP_ROWS);
        Ok(Plan::new(tasks, needs, move |task| work.run(cut, tasks, task)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let sum = |key, label| Figure::new(key, label, tally.sum(key));
        let mut figures = vec![sum("configurations", "Configurations")];
        if Calendar::of(&self.puzzle).is_some() {
            figures.push(sum("date_configurations", "Configurations that show a date"));
        }
        figures
    }
}

/// What the stage's tasks share.
pub struct Work {
    puzzle: Puzzle,
    placements: Vec<Placement>,
    calendar: Option<Calendar>,
    pub search: Search,
}

/// Some rows of the table, ready to be written.
pub struct Rows {
    pub columns: Vec<Values>,
    /// For a calendar, the number of rows that show a date.
    dated: Option<u64>,
}

impl Work {
    pub fn new(puzzle: &Puzzle, placements: Vec<Placement>) -> Self {
        let search = Search::new(puzzle, &placements);
        Self { puzzle: puzzle.clone(), placements, calendar: Calendar::of(puzzle), search }
    }

    fn run(&self, cut: Cut, tasks: usize, task: &mut Task) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut unwritten = Configurations::new(self.puzzle.pieces().len());
        let mut outcome = Ok(());
        let share = Share { index: task.index, of: tasks };
        let stop = task.stop;
        self.search.run_while(cut, share, &|| stop.check().is_ok(), &mut |configuration| {
            unwritten.push(configuration.iter().copied());
            if unwritten.len() == ROW_GROUP_ROWS {
                outcome = self.write(&unwritten, &mut tally, task);
                unwritten.clear();
            }
            outcome.is_ok()
        });
        outcome?;
        // A search that was cut short must not be committed.
        stop.check()?;
        self.write(&unwritten, &mut tally, task)?;
        Ok(tally)
    }

    fn write(&self, list: &Configurations, tally: &mut Tally, task: &mut Task) -> Result<()> {
        let first_id = first_row_id(task.index) + tally.sum("configurations") as i64;
        if first_id + list.len() as i64 > first_row_id(task.index + 1) {
            return Err(Error::input("the puzzle has too many configurations to give each an id"));
        }
        let rows = self.rows(first_id, list);
        tally.add("configurations", list.len() as u64);
        if let Some(dated) = rows.dated {
            tally.add("date_configurations", dated);
        }
        task.output.write(CONFIGURATIONS, rows.columns)
    }

    /// Returns the rows for `list`, with ids that count up from `first_id`.
    pub fn rows(&self, first_id: i64, list: &Configurations) -> Rows {
        let windows: Vec<CellSet> =
            list.iter().map(|ids| self.puzzle.open_cells(&self.placements, ids)).collect();
        let mut columns = vec![Values::int64(first_id..first_id + list.len() as i64)];
        for piece in 0..self.puzzle.pieces().len() {
            columns.push(Values::int32(list.iter().map(|ids| ids[piece])));
        }
        columns.push(masks::values(self.puzzle.board(), windows.iter().copied()));
        let Some(calendar) = &self.calendar else {
            return Rows { columns, dated: None };
        };

        let dates: Vec<Option<Date>> = windows.iter().map(|&cells| calendar.date(cells)).collect();
        columns.push(Values::int32(dates.iter().map(|date| date.map_or(0, |date| date.month))));
        columns.push(Values::int32(dates.iter().map(|date| date.map_or(0, |date| date.day))));
        Rows { columns, dated: Some(dates.iter().flatten().count() as u64) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_was_cut_by_its_pieces_keeps_that_cut() {
        let puzzle: Puzzle = ("######\n".repeat(6) + "\npieces L P T4 S4").parse().unwrap();
        let search = Search::new(&puzzle, &puzzle.placements());
        assert!(matches!(layout(&search, None), (8, Cut::Pieces(_))));
        assert!(matches!(layout(&search, Some(8)), (8, Cut::Pieces(_))));
        assert!(matches!(layout(&search, Some(1)), (1, Cut::Steps(3))));
    }
}
