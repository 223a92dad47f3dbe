//! Finds rows by their ids, which say their shard and their place in it.

use std::path::Path;

use rayon::prelude::*;

use crate::engine::{first_row_id, task_of_row};
use crate::error::{Error, Result};
use crate::store::{Batch, TableReader};

fn check_id(reader: &TableReader, id_column: &str, id: i64) -> Result<()> {
    let shard = task_of_row(id);
    if id >= 0
        && shard < reader.shards()
        && ((id - first_row_id(shard)) as u64) < reader.shard_rows(shard)
    {
        return Ok(());
    }
    let run = reader.shard_path(0).ancestors().nth(2).unwrap_or(Path::new(""));
    Err(Error::input(format!(
        "{} has no {id_column} {id}; ids have gaps, as each shard starts at a multiple of {}",
        run.display(),
        first_row_id(1)
    )))
}

/// Gives `visit` the rows with these rising `ids`, a batch at a time. It has a state for each shard that they are in.
pub fn visit_rows<State: Default + Send>(
    reader: &TableReader,
    id_column: &str,
    ids: &[i64],
    visit: impl Fn(&mut State, &Batch, &[usize]) -> Result<()> + Sync,
) -> Result<Vec<State>> {
    let by_shard =
        Vec::from_iter(ids.chunk_by(|&first, &second| task_of_row(first) == task_of_row(second)));
    let read_shard = |mut wanted: &[i64]| {
        check_id(reader, id_column, wanted[0])?;
        check_id(reader, id_column, wanted[wanted.len() - 1])?;
        let shard = task_of_row(wanted[0]);
        let mut first_id = first_row_id(shard);
        let mut state = State::default();
        reader.read_shard(shard, |batch| {
            let end = first_id + batch.rows() as i64;
            let (here, later) = wanted.split_at(wanted.partition_point(|&id| id < end));
            if !here.is_empty() {
                visit(
                    &mut state,
                    batch,
                    &Vec::from_iter(here.iter().map(|id| (id - first_id) as usize)),
                )?;
            }
            wanted = later;
            first_id = end;
            Ok(())
        })?;
        Ok(state)
    };
    by_shard.into_par_iter().map(read_shard).collect()
}

/// What `read` makes of the row with this id, given its batch and its position there.
pub fn read_row<Row: Send>(
    reader: &TableReader,
    id_column: &str,
    id: i64,
    read: impl Fn(&Batch, usize) -> Result<Row> + Sync,
) -> Result<Row> {
    let keep = |found: &mut Option<Row>, batch: &Batch, rows: &[usize]| {
        *found = Some(read(batch, rows[0])?);
        Ok(())
    };
    Ok(visit_rows(reader, id_column, &[id], keep)?.remove(0).expect("the id was checked"))
}
