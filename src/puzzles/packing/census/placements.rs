//! The `placements` stage: every way to put one piece on the board.

use super::masks;
use crate::engine::{Figure, Inputs, Needs, Plan, Stage, Tally, Task};
use crate::error::Result;
use crate::puzzles::packing::model::{Placement, Puzzle};
use crate::store::Encoding::{Delta, Plain};
use crate::store::{Column, Table, Values};

pub const PLACEMENTS: &str = "placements";

pub fn table(puzzle: &Puzzle) -> Table {
    table_for(puzzle.board().frame().area())
}

pub fn table_for(box_area: usize) -> Table {
    Table::new(
        PLACEMENTS,
        "One row per placement, ordered by piece and then by mask.",
        [
            Column::int32("placement_id", Delta, "Its id."),
            Column::text(
                "piece",
                "The piece's name. Pieces of one shape share the first one's placements.",
            ),
            masks::column(
                box_area,
                "cells",
                Plain,
                "Its cells, as a mask, or as a JSON list if the bounding box has over 64 cells.",
            ),
        ],
    )
}

/// Reads the finished table.
pub fn read(puzzle: &Puzzle, inputs: &Inputs) -> Result<Vec<Placement>> {
    let mut placements = Vec::new();
    inputs.table(table(puzzle)).read(|batch| {
        let sets = masks::read(puzzle.board(), batch, "cells");
        for (name, cells) in batch.text("piece").zip(sets) {
            let kind = puzzle.pieces().iter().position(|piece| piece.name == name);
            placements.push(Placement {
                kind: kind.expect("the shard is this puzzle's"),
                cells: cells.expect("the shard is this puzzle's"),
            });
        }
        Ok(())
    })?;
    Ok(placements)
}

pub struct PlacementsStage {
    pub puzzle: Puzzle,
}

impl Stage for PlacementsStage {
    fn tables(&self) -> Vec<Table> {
        vec![table(&self.puzzle)]
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(1)
    }

    fn plan(&self, _: &Inputs) -> Result<Plan> {
        let puzzle = self.puzzle.clone();
        Ok(Plan::new(1, Needs::default(), move |task| write(&puzzle, task)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        figures(tally)
    }
}

pub fn tally(placements: usize) -> Tally {
    let mut tally = Tally::default();
    tally.add(PLACEMENTS, placements as u64);
    tally
}

pub fn figures(tally: &Tally) -> Vec<Figure> {
    vec![Figure::new(PLACEMENTS, "Placements", tally.sum(PLACEMENTS))]
}

fn write(puzzle: &Puzzle, task: &mut Task) -> Result<Tally> {
    let placements = puzzle.placements();
    let names = placements.iter().map(|placement| puzzle.pieces()[placement.kind].name.as_str());
    let columns = vec![
        Values::int32(0..placements.len() as i32),
        Values::text(names),
        masks::values(puzzle.board(), placements.iter().map(|placement| placement.cells)),
    ];
    task.output.write(PLACEMENTS, columns)?;
    Ok(tally(placements.len()))
}
