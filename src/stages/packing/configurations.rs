//! The `configurations` stage: every way to put all the pieces on the board.

use super::placements;
use crate::engine::{Figure, Inputs, Output, Plan, Stage, Tally, first_row_id};
use crate::error::{Error, Result};
use crate::families::packing::{
    Calendar, Configurations, Date, Placement, PlacementId, Puzzle, Search, Share,
};
use crate::grid::Bitboard;
use crate::stages::ROW_GROUP_ROWS;
use crate::store::Encoding::{ByteSplit, Delta, Dictionary};
use crate::store::{Column, Table, Values};

pub const CONFIGURATIONS: &str = "configurations";

/// The graph stages hold every configuration in memory, at about 300 bytes each.
const MAX_GRAPH_CONFIGURATIONS: u64 = 10_000_000;

fn piece_columns(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    puzzle.pieces().iter().map(|piece| format!("piece_{}", piece.name))
}

fn table(puzzle: &Puzzle) -> Table {
    let mut columns = vec![Column::int64("configuration_id", Delta)];
    columns.extend(piece_columns(puzzle).map(|name| Column::int32(name, ByteSplit)));
    columns.push(Column::mask("windows", Dictionary));
    if Calendar::of(puzzle).is_some() {
        columns.extend(["month", "day"].map(|name| Column::int32(name, Dictionary)));
    }
    Table::new(CONFIGURATIONS, columns)
}

/// The vertices of the move graph, in the order of their ids.
pub struct Vertices {
    pub ids: Vec<i64>,
    pub configurations: Configurations,
    /// Empty unless the puzzle is a calendar.
    pub dates: Vec<Option<Date>>,
}

pub fn read(puzzle: &Puzzle, inputs: &Inputs) -> Result<Vertices> {
    let reader = inputs.table(table(puzzle))?;
    if reader.rows() > MAX_GRAPH_CONFIGURATIONS {
        return Err(Error::input(format!(
            "the puzzle has {} configurations, over the limit of {MAX_GRAPH_CONFIGURATIONS} for a move graph; \
             its configurations table is finished, and max_swap=0 asks for no graph",
            reader.rows()
        )));
    }
    let is_calendar = Calendar::of(puzzle).is_some();
    let (mut ids, mut dates) = (Vec::new(), Vec::new());
    let mut configurations = Configurations::new(puzzle.pieces().len());
    reader.read(|batch| {
        ids.extend(batch.int64("configuration_id"));
        let pieces: Vec<&[i32]> = piece_columns(puzzle).map(|name| batch.int32(&name)).collect();
        for row in 0..batch.rows() {
            configurations.push(pieces.iter().map(|column| column[row] as PlacementId));
        }
        if is_calendar {
            let date = |(&month, &day): (&i32, &i32)| {
                (month > 0).then_some(Date { month: month as u8, day: day as u8 })
            };
            dates.extend(batch.int32("month").iter().zip(batch.int32("day")).map(date));
        }
    })?;
    Ok(Vertices { ids, configurations, dates })
}

pub struct AllConfigurations(pub Puzzle);

impl Stage for AllConfigurations {
    fn tables(&self) -> Vec<Table> {
        vec![table(&self.0)]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let puzzle = self.0.clone();
        let placements = placements::read(&puzzle, inputs)?;
        // The search grows by a factor with each piece.
        let tasks = 1 << (puzzle.pieces().len().clamp(5, 11) - 5);
        let work = Work {
            search: Search::new(&puzzle, &placements),
            calendar: Calendar::of(&puzzle),
            puzzle,
            placements,
        };
        Ok(Plan::new(tasks, move |index, output| work.run(Share { index, of: tasks }, output)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let sum = |key, label| Figure::new(key, label, tally.sum(key));
        let mut figures = vec![sum("configurations", "Configurations")];
        figures.extend(
            Calendar::of(&self.0)
                .map(|_| sum("date_configurations", "Configurations that show a date")),
        );
        figures
    }
}

struct Work {
    puzzle: Puzzle,
    placements: Vec<Placement>,
    calendar: Option<Calendar>,
    search: Search,
}

impl Work {
    fn run(&self, share: Share, output: &mut Output) -> Result<Tally> {
        let mut tally = Tally::default();
        let mut batch = Configurations::new(self.puzzle.pieces().len());
        let mut outcome = Ok(());
        self.search.run(share, &mut |configuration| {
            batch.push(configuration.iter().copied());
            if batch.len() == ROW_GROUP_ROWS {
                outcome = self.write(share.index, &batch, &mut tally, output);
                batch.clear();
            }
            outcome.is_ok()
        });
        outcome?;
        self.write(share.index, &batch, &mut tally, output)?;
        Ok(tally)
    }

    fn write(
        &self,
        task: usize,
        batch: &Configurations,
        tally: &mut Tally,
        output: &mut Output,
    ) -> Result<()> {
        let first_id = first_row_id(task) + tally.sum("configurations") as i64;
        let last_id = first_id + batch.len() as i64;
        if last_id > first_row_id(task + 1) {
            return Err(Error::input("the puzzle has too many configurations to give each an id"));
        }
        tally.add("configurations", batch.len() as u64);

        let uncovered = |open, &id: &PlacementId| open - self.placements[usize::from(id)].cells;
        let windows: Vec<Bitboard> =
            batch.iter().map(|ids| ids.iter().fold(self.puzzle.board(), uncovered)).collect();
        let mut columns = vec![Values::int64(first_id..last_id)];
        columns.extend(
            (0..self.puzzle.pieces().len())
                .map(|piece| Values::int32(batch.iter().map(|ids| ids[piece]))),
        );
        columns.push(Values::mask(windows.iter().map(|cells| cells.0)));
        if let Some(calendar) = &self.calendar {
            let dates: Vec<Option<Date>> =
                windows.iter().map(|&cells| calendar.date(cells)).collect();
            columns.push(Values::int32(dates.iter().map(|date| date.map_or(0, |date| date.month))));
            columns.push(Values::int32(dates.iter().map(|date| date.map_or(0, |date| date.day))));
            tally.add("date_configurations", dates.iter().flatten().count() as u64);
        }
        output.write(CONFIGURATIONS, columns)
    }
}
