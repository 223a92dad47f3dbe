//! Goes from the id of a configuration to its placements, and back.

use super::any::PLACEMENT_LIST;
use super::configurations::CONFIGURATIONS;
use crate::engine::Run;
use crate::error::Result;
use crate::stage_kit::cover_listing::parse_id_list;
use crate::stage_kit::rows_by_id::read_row;
use crate::store::{Batch, Table, TableReader};

const ID: &str = "configuration_id";

fn open(run: &Run) -> Result<(Table, TableReader)> {
    let state = run.finished_up_to(CONFIGURATIONS)?;
    let table = run.job.tables().into_iter().find(|table| table.name == CONFIGURATIONS);
    let table = table.expect("a packing run has it");
    Ok((table.clone(), state.table(&run.folder, table)))
}

/// Gives `visit` each row of the batch, and its placements in rising order.
fn visit_placed(table: &Table, batch: &Batch, mut visit: impl FnMut(usize, &[u32])) {
    if table.column_names().any(|name| name == PLACEMENT_LIST) {
        for (row, list) in batch.text(PLACEMENT_LIST).enumerate() {
            visit(row, &parse_id_list(list).unwrap_or_default());
        }
        return;
    }
    let piece_columns = table.column_names().filter(|name| name.starts_with("piece_"));
    let columns = Vec::from_iter(piece_columns.map(|name| batch.int32(name)));
    let mut placed = Vec::new();
    for row in 0..batch.rows() {
        placed.clear();
        placed.extend(columns.iter().map(|ids| ids[row] as u32));
        placed.sort_unstable();
        visit(row, &placed);
    }
}

/// The placements of the configuration with this id, rising.
pub fn read_placed(run: &Run, id: i64) -> Result<Vec<u32>> {
    let (table, reader) = open(run)?;
    read_row(&reader, ID, id, |batch, wanted| {
        let mut found = Vec::new();
        visit_placed(&table, batch, |row, placed| {
            if row == wanted {
                found = placed.to_vec();
            }
        });
        Ok(found)
    })
}

/// The id of the configuration that has these rising placements. It reads the whole table.
pub fn find_id(run: &Run, wanted: &[u32]) -> Result<Option<i64>> {
    let (table, reader) = open(run)?;
    let search = |found: &mut Option<i64>, batch: &Batch| {
        visit_placed(&table, batch, |row, placed| {
            if placed == wanted {
                *found = Some(batch.int64(ID)[row]);
            }
        });
    };
    Ok(reader.fold(|| None, search)?.into_iter().flatten().next())
}
