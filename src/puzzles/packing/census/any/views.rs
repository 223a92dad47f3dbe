//! The placements and configurations of a puzzle with choices, in their text forms.

use super::rows::PLACEMENT_LIST;
use crate::engine::View;
use crate::puzzles::packing::census::class_macro::class_macro;
use crate::puzzles::packing::census::placements;
use crate::puzzles::packing::model::{Packings, SYMBOLS};
use crate::stage_kit::canvas::Canvas;
use crate::store::Table;

/// Configurations are drawn only if each piece is sure of a symbol of its own.
pub fn views(packings: &Packings, configurations: Table) -> Vec<View> {
    let mut background = vec!['.'; packings.frame.area()];
    for index in packings.cell_indices() {
        background[index] = '*';
    }
    let canvas = Canvas {
        frame: packings.frame,
        background: background.into_iter().collect(),
        placements: placements::table_for(packings.frame.area()),
    };
    let mut views = vec![canvas.clone().placements_view(&class_macro(packings))];
    let supplies = packings.kinds.iter().map(|kind| &kind.supply);
    let smallest = supplies.clone().map(|supply| supply.shape.area()).min().unwrap_or(1);
    let supplied: usize = supplies.map(|supply| supply.copies.most_within(packings.area())).sum();
    if supplied.min(packings.area() / smallest) <= SYMBOLS.len() {
        views.push(canvas.listed_view(configurations, "board", PLACEMENT_LIST, SYMBOLS));
    }
    views
}
