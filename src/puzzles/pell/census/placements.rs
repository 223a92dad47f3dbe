//! The `placements` stage: every strip placement.

use super::tables;
use crate::engine::{Figure, Inputs, Needs, Plan, Stage, Tally};
use crate::error::Result;
use crate::grid::Bitboard;
use crate::puzzles::pell::model::{CensusBoard, Placement, Strips, placements};
use crate::store::{Table, TableReader, Values};

pub fn read(board: CensusBoard, inputs: &Inputs) -> Result<Strips> {
    decode(board, &inputs.table(tables::placements()))
}

pub fn decode(board: CensusBoard, reader: &TableReader) -> Result<Strips> {
    let mut placements = Vec::new();
    reader.read(|batch| {
        let ends = batch.int32("end_a").iter().zip(batch.int32("end_b"));
        for (&cells, (&low, &high)) in batch.mask("cells").iter().zip(ends) {
            placements.push(Placement { cells: Bitboard(cells), ends: [low as u8, high as u8] });
        }
        Ok(())
    })?;
    Ok(Strips::new(board, placements))
}

pub struct Placements {
    pub board: CensusBoard,
}

impl Stage for Placements {
    fn tables(&self) -> Vec<Table> {
        vec![tables::placements()]
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(1)
    }

    fn plan(&self, _: &Inputs) -> Result<Plan> {
        let board = self.board;
        Ok(Plan::new(1, Needs::default(), move |task| {
            let all = placements(board);
            task.output.write(
                tables::PLACEMENTS,
                vec![
                    Values::int32(0..all.len() as i32),
                    Values::int32(all.iter().map(|placement| placement.cells.len() as i32)),
                    Values::mask(all.iter().map(|placement| placement.cells.0)),
                    Values::int32(all.iter().map(|placement| placement.ends[0])),
                    Values::int32(all.iter().map(|placement| placement.ends[1])),
                ],
            )?;
            let mut tally = Tally::default();
            tally.count("by_length", all.iter().map(|placement| (placement.cells.len() as u64, 1)));
            Ok(tally)
        }))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        // A drawn board may have no room for its longest strips.
        let mut by_length: Vec<u64> = tally.histogram("by_length").into_values().collect();
        by_length.resize(self.board.strips(), 0);
        vec![Figure::new("placements", "Placements, by length from 1", by_length)]
    }
}
