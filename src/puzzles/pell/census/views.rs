//! Placements, roots and tilings in their text forms.

use std::ops::RangeInclusive;

use super::{tables, tilings, variants};
use crate::engine::{DrawnRows, Inputs, View, ViewSql};
use crate::error::Result;
use crate::grid::Frame;
use crate::puzzles::pell::model::play::{NO_CELL, length_symbol};
use crate::puzzles::pell::model::{CensusBoard, placements};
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
    let painter = canvas(board).layered_painter(inputs, &layers(1..=board.strips()))?;
    let buckets = BucketReader::new(
        inputs.table(tables::tilings(board)),
        reader.shards(),
        &inputs.scratch,
        variants::LEAST_INDEX_BYTES,
    )?;
    let mut in_batch = Vec::new();
    for shard in 0..reader.shards() {
        let mut in_bucket = Vec::new();
        buckets.read(shard, |batch| {
            tilings::decode(board, batch, &mut in_batch);
            in_bucket
                .extend(batch.int64("tiling_id").iter().copied().zip(in_batch.iter().copied()));
            Ok(())
        })?;
        // A bucket is read shard by shard, so its ids rise.
        let draw = |id: i64| match in_bucket.binary_search_by_key(&id, |&(stored, _)| stored) {
            Ok(position) => painter.draw(in_bucket[position].1.into_iter().map(usize::from)),
            Err(_) => String::new(),
        };
        reader.read_shard(shard, |batch| {
            let ids = batch.int64("tiling_id");
            visit(batch, &|rows| rows.iter().map(|&row| draw(ids[row])).collect())
        })?;
    }
    Ok(())
}

/// DuckDB keeps a join whose columns nobody reads. So this one has only a row for each 256 tilings, with a list of
/// their strips packed in numbers. That list is never made for a query that needs no drawing.
fn variants_sql(board: CensusBoard) -> ViewSql {
    let all = placements(board);
    let mut fields = Vec::new();
    let mut layers = Vec::new();
    let mut shift = 0;
    for length in 1..=board.strips() {
        let ids =
            all.partition_point(|placement| placement.cells.len() <= length).next_power_of_two();
        fields.push(format!("({}::UHUGEINT << {shift})", tables::strip_column(length)));
        let id =
            format!("((packed[t.tiling_id % 256 + 1] >> {shift}) & {}::UHUGEINT)::INT", ids - 1);
        layers.push((length_symbol(length), id));
        shift += ids.ilog2();
    }
    let joins = format!(
        "\nJOIN (SELECT tiling_id // 256 AS block, list_sort(list(((tiling_id % 256)::UHUGEINT << {shift})\n    | {})) AS packed\n  \
         FROM tilings GROUP BY block) ON block = t.tiling_id // 256",
        fields.join("\n    | ")
    );
    ViewSql {
        joins,
        statements: include_str!("variants.sql").to_owned(),
        ..canvas(board).sql(layers)
    }
}

pub fn views(board: CensusBoard) -> Vec<View> {
    let longest = board.strips();
    let macros = include_str!("strips.sql")
        .replace("WIDTH", &board.rect().width().to_string())
        .replace("STRIPS", &longest.to_string());
    vec![
        canvas(board).placements_view(&macros),
        canvas(board).layered_view(tables::tilings(board), "tiling", layers(1..=longest)),
        canvas(board).layered_view(tables::roots(board), "drawing", layers(longest - 1..=longest)),
        canvas(board).layered_view(tables::witnesses(board), "tiling", layers(1..=longest)),
        View {
            table: tables::VARIANTS,
            column: "tiling",
            sql: variants_sql(board),
            sources: vec![tables::PLACEMENTS, tables::TILINGS],
            read: Box::new(move |inputs, visit| read_variants(board, inputs, visit)),
            by_id: None,
        },
    ]
}
