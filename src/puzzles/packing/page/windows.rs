//! The sections on the configurations of a puzzle that is not a calendar.

use crate::error::Result;
use crate::present::report::account::Section;
use crate::present::report::charts::HeatMap;
use crate::puzzles::packing::model::PlacementId;
use crate::puzzles::packing::questions::solver::Solver;
use crate::puzzles::packing::text::configuration_picture;
use crate::stop::Stop;

const MOST_EXAMPLES: usize = 4;

/// Maps how often each cell is a window, if the pieces leave any.
pub fn open_cells(solver: &Solver, stop: &Stop) -> Result<Option<Section>> {
    if solver.puzzle.windows() == 0 {
        return Ok(None);
    }
    let board = solver.puzzle.board();
    let counts = solver.window_counts(stop)?;
    let count_at = |index| board.cell_with_index(index).map(|cell| counts[cell] as f64);
    let cells: Vec<Option<f64>> = (0..board.frame().area()).map(count_at).collect();
    let frame = board.frame();
    let mut maps = Vec::new();
    for (layer, cells) in (1..).zip(cells.chunks(frame.width * frame.height)) {
        let place = if frame.layers > 1 { format!(", in layer {layer}") } else { String::new() };
        let caption = format!("Configurations that leave each cell open{place}");
        maps.push(HeatMap::of_board(caption, "Configurations", frame.width, cells, 0));
    }
    Ok(Section::charts("Windows", "A window is a cell that the pieces leave open.", maps))
}

/// Draws the first configuration of each of a few shards.
pub fn examples(solver: &Solver, stop: &Stop) -> Result<Option<Section>> {
    let keep_first = |first: &mut Option<Vec<PlacementId>>, ids: &[PlacementId]| {
        if first.is_none() {
            *first = Some(ids.to_vec());
        }
    };
    let first_by_shard = solver.fold_all(stop, |_| None, keep_first)?;
    let mut pictures = Vec::new();
    for (number, ids) in (1..=MOST_EXAMPLES).zip(first_by_shard.iter().flatten()) {
        pictures.push(configuration_picture(solver, ids, format!("Example {number}")));
    }
    Ok(Section::gallery("Some configurations", "Each piece has its letter.", pictures))
}
