//! Checks the `placements` table.

use crate::engine::{Findings, Inputs};
use crate::error::Result;
use crate::puzzles::pell::census::tables;
use crate::puzzles::pell::model::{CensusBoard, Placement, PlacementId, PlainRules};
use crate::stage_kit::Checked;
use crate::text::units::grouped;

/// Narrows an id from a table. One that is out of range stays so.
pub fn placement_id(stored: i32) -> PlacementId {
    stored.try_into().unwrap_or(PlacementId::MAX)
}

pub fn check(
    board: CensusBoard,
    rules: &PlainRules,
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<()> {
    let reader = inputs.table(tables::placements());
    let mut stored = Vec::new();
    reader.read(|batch| {
        let columns = ["placement_id", "length", "end_a", "end_b"].map(|name| batch.int32(name));
        for (row, &cells) in batch.mask("cells").iter().enumerate() {
            stored.push((columns.map(|column| column[row]), cells));
        }
        Ok(())
    })?;
    let mut expected = Vec::new();
    for (id, &Placement { cells, ends: [low, high] }) in (0..).zip(rules.placements()) {
        expected.push(([id, cells.len() as i32, low.into(), high.into()], cells.0));
    }
    let checked = Checked::shard(&reader, 0);
    checked.require(stored == expected, format_args!("these are not the board's strips"))?;

    findings.passed(format!(
        "the {} placements are exactly the board's strips",
        grouped(reader.rows())
    ));
    let mut by_length = vec![0_usize; board.strips()];
    for placement in rules.placements() {
        by_length[placement.cells.len() - 1] += 1;
    }
    findings.figure("placements", by_length);
    Ok(())
}
