//! Placements and configurations in their text forms.

use super::class_macro::class_macro;
use super::{components, configurations, placements};
use crate::engine::{DrawnRows, Inputs, View, ViewSql};
use crate::error::Result;
use crate::puzzles::packing::model::{AnyPuzzle, Packings, Puzzle};
use crate::stage_kit::canvas::{Canvas, Layer};

pub fn views(puzzle: &Puzzle) -> Vec<View> {
    vec![
        canvas(puzzle).placements_view(&class_macro(&Packings::new(AnyPuzzle::from(puzzle)))),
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
        sql: ViewSql {
            joins: "\nJOIN configurations ON configuration_id = t.representative".to_owned(),
            ..canvas(&puzzle).sql(layers(&puzzle))
        },
        sources: vec![placements::PLACEMENTS, configurations::CONFIGURATIONS],
        read: Box::new(move |inputs, visit| read_catalogue(&puzzle, inputs, visit)),
        by_id: None,
    }
}

fn read_catalogue(puzzle: &Puzzle, inputs: &Inputs, visit: DrawnRows) -> Result<()> {
    let catalogue = inputs.table(components::catalogue_table(puzzle));
    let mut ids = Vec::new();
    catalogue.read(|batch| {
        ids.extend_from_slice(batch.int64("representative"));
        Ok(())
    })?;
    let painter = canvas(puzzle).layered_painter(inputs, &layers(puzzle))?;
    let boards =
        painter.draw_ids(&inputs.table(configurations::table(puzzle)), "configuration_id", &ids)?;
    let mut boards = boards.iter();
    catalogue.read(|batch| {
        let in_batch = Vec::from_iter(boards.by_ref().take(batch.rows()));
        visit(batch, &|rows| rows.iter().map(|&row| in_batch[row].to_owned()).collect())
    })
}
