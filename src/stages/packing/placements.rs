//! The `placements` stage: every way to put one piece on the board.

use crate::engine::{Figure, Inputs, Needs, Plan, Stage, Tally};
use crate::error::Result;
use crate::families::packing::{Placement, Puzzle};
use crate::grid::Bitboard;
use crate::store::Encoding::{ByteSplit, Delta};
use crate::store::{Column, Table, Values};

pub const PLACEMENTS: &str = "placements";

pub fn table() -> Table {
    Table::new(
        PLACEMENTS,
        [
            Column::int32("placement_id", Delta),
            Column::text("piece"),
            Column::mask("cells", ByteSplit),
        ],
    )
}

pub fn read(puzzle: &Puzzle, inputs: &Inputs) -> Result<Vec<Placement>> {
    let mut placements = Vec::new();
    inputs.table(table()).read(|batch| {
        for (name, &cells) in batch.text("piece").zip(batch.mask("cells")) {
            let kind = puzzle.pieces().iter().position(|piece| piece.name == name);
            placements.push(Placement {
                kind: kind.expect("the shard is this puzzle's"),
                cells: Bitboard(cells),
            });
        }
        Ok(())
    })?;
    Ok(placements)
}

pub struct Placements(pub Puzzle);

impl Stage for Placements {
    fn tables(&self) -> Vec<Table> {
        vec![table()]
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(1)
    }

    fn plan(&self, _: &Inputs) -> Result<Plan> {
        let puzzle = self.0.clone();
        Ok(Plan::new(1, Needs::default(), move |task| {
            let all = puzzle.placements();
            task.output.write(
                PLACEMENTS,
                vec![
                    Values::int32(0..all.len() as i32),
                    Values::text(
                        all.iter().map(|placement| puzzle.pieces()[placement.kind].name.as_str()),
                    ),
                    Values::mask(all.iter().map(|placement| placement.cells.0)),
                ],
            )?;
            let mut tally = Tally::default();
            tally.add("placements", all.len() as u64);
            Ok(tally)
        }))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        vec![Figure::new("placements", "Placements", tally.sum("placements"))]
    }
}
