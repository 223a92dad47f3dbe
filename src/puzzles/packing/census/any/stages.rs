//! The stages around the configurations of a puzzle with choices.

use std::sync::Arc;

use crate::engine::{Figure, Findings, Inputs, Needs, Plan, Resources, Stage, Tally};
use crate::error::{Error, Result};
use crate::puzzles::packing::census::masks;
use crate::puzzles::packing::census::placements::{self, PLACEMENTS};
use crate::puzzles::packing::model::Packings;
use crate::stage_kit::canvas::stored_cells;
use crate::stage_kit::{Checked, ROW_GROUP_ROWS};
use crate::stop::Stop;
use crate::store::{Table, Values};

pub struct PlacementsStage {
    pub packings: Arc<Packings>,
}

impl Stage for PlacementsStage {
    fn tables(&self) -> Vec<Table> {
        vec![placements::table_for(self.packings.frame.area())]
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(1)
    }

    fn plan(&self, _: &Inputs) -> Result<Plan> {
        let packings = Arc::clone(&self.packings);
        Ok(Plan::new(1, Needs::default(), move |task| {
            let indices = &packings.cell_indices();
            for (first, group) in
                (0..).step_by(ROW_GROUP_ROWS).zip(packings.placements.chunks(ROW_GROUP_ROWS))
            {
                let names =
                    group.iter().map(|placed| packings.kinds[placed.kind].supply.name.as_str());
                let cells = group
                    .iter()
                    .map(|placed| placed.cells.iter().map(|&cell| indices[cell as usize]));
                let columns = vec![
                    Values::int32(first..first + group.len() as i32),
                    Values::text(names),
                    masks::index_values(packings.frame.area(), cells),
                ];
                task.output.write(PLACEMENTS, columns)?;
            }
            Ok(placements::tally(packings.placements.len()))
        }))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        placements::figures(tally)
    }
}

pub fn check_placements(
    packings: &Packings,
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<()> {
    let reader = inputs.table(placements::table_for(packings.frame.area()));
    let checked = Checked::shard(&reader, 0);
    let count = packings.placements.len();
    checked.require(
        reader.rows() == count as u64,
        format_args!("the puzzle has {count} placements"),
    )?;
    let indices = packings.cell_indices();
    let mut expected = (0..).zip(&packings.placements);
    reader.read(|batch| {
        let rows = batch
            .int32("placement_id")
            .iter()
            .zip(batch.text("piece"))
            .zip(stored_cells(batch, "cells"));
        for (((&id, name), cells), (expected_id, placed)) in rows.zip(&mut expected) {
            let has_cells = placed.cells.iter().map(|&cell| indices[cell as usize]).eq(cells);
            let is_right =
                id == expected_id && name == packings.kinds[placed.kind].supply.name && has_cells;
            checked.require(
                is_right,
                format_args!("row {expected_id} is not that placement of the puzzle"),
            )?;
        }
        Ok(())
    })?;
    findings.passed("the placements are those that the puzzle's text gives");
    findings.figure(PLACEMENTS, count);
    Ok(())
}

/// Stands for a stage of the move graph, and leaves its tables empty.
pub struct NoGraph {
    pub tables: Vec<Table>,
    pub max_swap: u8,
}

impl Stage for NoGraph {
    fn tables(&self) -> Vec<Table> {
        self.tables.clone()
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(1)
    }

    fn check_feasible(&self, _: Resources, _: Option<u64>, _: &Stop) -> Result<()> {
        if self.max_swap == 0 {
            return Ok(());
        }
        Err(Error::input(
            "a puzzle with ranges of copies has no move graph, since its configurations have different pieces; \
             --set max_swap=0 lists them without one",
        ))
    }

    fn plan(&self, _: &Inputs) -> Result<Plan> {
        Ok(Plan::no_rows())
    }

    fn figures(&self, _: &Tally) -> Vec<Figure> {
        Vec::new()
    }
}
