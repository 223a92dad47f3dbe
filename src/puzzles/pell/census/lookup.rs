//! Finds one row of a run by its id, or by its tiling.

use std::path::Path;

use super::family::FAMILY;
use super::finished::{board_of_whole, not_a_pell_run};
use super::{placements, puzzles, tables, tilings};
use crate::engine::Run;
use crate::error::{Error, Result};
use crate::pipeline::existing_run_among;
use crate::puzzles::pell::model::play::{Board, Clues, Tiling};
use crate::puzzles::pell::model::{Root, Strips, leading_roots};
use crate::stage_kit::rows_by_id::read_row;
use crate::store::TableReader;

pub enum Row {
    Tiling(Tiling),
    Puzzle(Clues, Tiling),
}

/// `id` is a `tiling_id` of a `pell` run, or a `puzzle_id` of a `pell-puzzles` run.
pub fn find_row(path: &Path, id: i64) -> Result<Row> {
    let Some(run) = existing_run_among(&[&FAMILY, &puzzles::FAMILY], path)? else {
        return Err(not_a_pell_run(path));
    };
    if run.folder.manifest().family == puzzles::FAMILY.name {
        find_puzzle(&run, id)
    } else {
        StoredTilings::of(&run)?.tiling(id).map(Row::Tiling)
    }
}

fn find_puzzle(run: &Run, id: i64) -> Result<Row> {
    let reader = run.finished_up_to(puzzles::PUZZLES)?.table(&run.folder, puzzles::table());
    read_row(&reader, "puzzle_id", id, |batch, row| {
        let text = |column| batch.text(column).nth(row).unwrap_or_default();
        let damage = |fault: Error| Error::damage(run.folder.path(), fault);
        let clues = text("board").parse().map_err(damage)?;
        let solution = text("solution").parse().map_err(damage)?;
        Ok(Row::Puzzle(clues, solution))
    })
}

/// Where a run has the class of some tiling.
pub struct Located {
    pub tiling_id: i64,
    pub class_size: u64,
    pub stored: Tiling,
}

/// A finished `tilings` table, in which classes can be looked up.
pub struct StoredTilings {
    strips: Strips,
    reader: TableReader,
}

impl StoredTilings {
    pub fn open(path: &Path) -> Result<Self> {
        let run = existing_run_among(&[&FAMILY], path)?.ok_or_else(|| not_a_pell_run(path))?;
        Self::of(&run)
    }

    fn of(run: &Run) -> Result<Self> {
        let board = board_of_whole(&run.folder)?;
        let state = run.finished_up_to(tables::TILINGS)?;
        let strips = placements::decode(board, &state.table(&run.folder, tables::placements()))?;
        Ok(Self { strips, reader: state.table(&run.folder, tables::tilings(board)) })
    }

    pub fn board(&self) -> Board {
        Board::of_census(self.strips.board())
    }

    fn tiling(&self, id: i64) -> Result<Tiling> {
        read_row(&self.reader, "tiling_id", id, |batch, row| {
            Ok(Tiling::unpack(&self.strips, &tilings::decode_row(self.strips.board(), batch, row)))
        })
    }

    /// `tiling` must be of the run's board. Its root says which one shard to read.
    pub fn locate(&self, tiling: &Tiling) -> Result<Located> {
        let strips = &self.strips;
        let packed = tiling.pack(strips);
        let mut images =
            (0..strips.symmetries()).map(|symmetry| strips.tiling_image(symmetry, &packed));
        let stored = images.find(|image| strips.is_stored(image)).expect("some image is the least");
        let longest = strips.board().strips() - 1;
        let root = Root { longest: stored[longest], second: stored[longest.saturating_sub(1)] };
        let position =
            leading_roots(strips).binary_search(&root).expect("a stored tiling has a leading root");

        let shard = position % self.reader.shards();
        let mut found = None;
        let mut in_batch = Vec::new();
        self.reader.read_shard(shard, |batch| {
            tilings::decode(strips.board(), batch, &mut in_batch);
            if let Some(row) = in_batch.iter().position(|other| *other == stored) {
                found = Some(batch.int64("tiling_id")[row]);
            }
            Ok(())
        })?;
        let missing = || {
            Error::damage(
                self.reader.shard_path(shard),
                format_args!("it lacks the class of {tiling}"),
            )
        };
        Ok(Located {
            tiling_id: found.ok_or_else(missing)?,
            class_size: strips.class_size(&stored).into(),
            stored: Tiling::unpack(strips, &stored),
        })
    }
}
