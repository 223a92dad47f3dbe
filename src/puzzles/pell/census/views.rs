//! Placements, roots and tilings in their text forms.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{tables, variants};
use crate::engine::{DrawnRows, Inputs, View};
use crate::error::Result;
use crate::grid::Frame;
use crate::puzzles::pell::model::CensusBoard;
use crate::puzzles::pell::model::play::{NO_CELL, length_symbol};
use crate::stage_kit::canvas::{Canvas, Layer};
use crate::store::BucketReader;

fn canvas(board: CensusBoard) -> Canvas {
    let empty = |place| if board.cells().contains(place) { '.' } else { NO_CELL };
    Canvas {
        frame: Frame::of_squares(board.rect().width(), board.rect().height()),
        background: (0..board.rect().area()).map(empty).collect(),
        placements: tables::placements(),
    }
}

fn layers(lengths: RangeInclusive<usize>) -> Vec<Layer> {
    lengths.map(|length| (length_symbol(length), tables::strip_column(length))).collect()
}

/// A shard of `variants` has the classes of one bucket of `tilings`.
fn read_variants(board: CensusBoard, inputs: &Inputs, visit: DrawnRows) -> Result<()> {
    let reader = inputs.table(tables::variants(board));
    let canvas = canvas(board);
    let layers = layers(1..=board.strips());
    let paint = canvas.painter(inputs, &layers)?;
    let buckets = BucketReader::new(
        inputs.table(tables::tilings(board)),
        reader.shards(),
        &inputs.scratch,
        variants::LEAST_INDEX_BYTES,
    )?;
    for shard in 0..reader.shards() {
        let mut drawn = FxHashMap::default();
        buckets.read(shard, |batch| {
            drawn.extend(batch.int64("tiling_id").iter().copied().zip(paint(batch)));
            Ok(())
        })?;
        reader.read_shard(shard, |batch| {
            let ids = batch.int64("tiling_id").iter();
            visit(batch, ids.map(|id| drawn.remove(id).unwrap_or_default()).collect())
        })?;
    }
    Ok(())
}

pub fn views(board: CensusBoard) -> Vec<View> {
    let longest = board.strips();
    vec![
        canvas(board).placements_view(),
        canvas(board).layered_view(tables::tilings(board), "tiling", layers(1..=longest)),
        canvas(board).layered_view(tables::roots(board), "drawing", layers(longest - 1..=longest)),
        canvas(board).layered_view(tables::witnesses(board), "tiling", layers(1..=longest)),
        View {
            table: tables::VARIANTS,
            column: "tiling",
            sql: "tilings.tiling".to_owned(),
            joins: "\nJOIN tilings USING (tiling_id)".to_owned(),
            sources: vec![tables::PLACEMENTS, tables::TILINGS],
            read: Box::new(move |inputs, visit| read_variants(board, inputs, visit)),
        },
    ]
}
