//! Placements and configurations in their text forms.

use rustc_hash::FxHashMap;

use super::{components, configurations, placements};
use crate::engine::{DrawnRows, Inputs, View};
use crate::error::Result;
use crate::puzzles::packing::model::Puzzle;
use crate::stage_kit::canvas::{Canvas, Layer};

pub fn views(puzzle: &Puzzle) -> Vec<View> {
    vec![
        canvas(puzzle).placements_view(),
        canvas(puzzle).layered_view(configurations::table(puzzle), "board", layers(puzzle)),
        catalogue_view(puzzle.clone()),
    ]
}

fn canvas(puzzle: &Puzzle) -> Canvas {
    let board = puzzle.board();
    let symbol = |index| if board.cell_with_index(index).is_some() { '*' } else { '.' };
    let background = (0..board.frame().area()).map(symbol).collect();
    Canvas { frame: board.frame(), background, placements: placements::table(puzzle) }
}

fn layers(puzzle: &Puzzle) -> Vec<Layer> {
    puzzle.symbols().into_iter().zip(configurations::piece_columns(puzzle)).collect()
}

/// Adds a drawing of each component's representative.
fn catalogue_view(puzzle: Puzzle) -> View {
    View {
        table: components::CATALOGUE,
        column: "board",
        sql: "configurations.board".to_owned(),
        joins: "\nJOIN configurations ON configuration_id = t.representative".to_owned(),
        sources: vec![placements::PLACEMENTS, configurations::CONFIGURATIONS],
        read: Box::new(move |inputs, visit| read_catalogue(&puzzle, inputs, visit)),
    }
}

fn read_catalogue(puzzle: &Puzzle, inputs: &Inputs, visit: DrawnRows) -> Result<()> {
    let catalogue = inputs.table(components::catalogue_table(puzzle));
    let mut drawing_of: FxHashMap<i64, String> = FxHashMap::default();
    catalogue.read(|batch| {
        for &id in batch.int64("representative") {
            drawing_of.insert(id, String::new());
        }
        Ok(())
    })?;

    let canvas = canvas(puzzle);
    let layers = layers(puzzle);
    let paint = canvas.painter(inputs, &layers)?;
    inputs.table(configurations::table(puzzle)).read(|batch| {
        for (id, drawing) in batch.int64("configuration_id").iter().zip(paint(batch)) {
            if let Some(wanted) = drawing_of.get_mut(id) {
                *wanted = drawing;
            }
        }
        Ok(())
    })?;

    catalogue.read(|batch| {
        let representatives = batch.int64("representative");
        visit(batch, representatives.iter().map(|id| drawing_of[id].clone()).collect())
    })
}
