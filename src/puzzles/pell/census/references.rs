//! Where `data/figures.toml` has the figures of a board.

use crate::engine::Reference;
use crate::grid::Symmetry;
use crate::puzzles::pell::model::Outline;

/// The keys of the entries of these `pipelines` for `board`. No figure changes when a board is turned
/// or flipped, so the entry of any image will do.
pub fn reference_keys(board: Outline, pipelines: &[&str]) -> Vec<String> {
    let mut keys = Vec::new();
    if board.is_rectangle() {
        for pipeline in pipelines {
            keys.push(format!("/{pipeline}/{}", board.size()));
            keys.push(format!("/{pipeline}/{}", board.size().transposed()));
        }
        return keys;
    }
    // The entry of a drawing has a name of its own, and the drawing as a manifest has it.
    let images = Symmetry::ALL.map(|symmetry| board.image(symmetry).to_string());
    for (name, entry) in Reference::all().as_object().into_iter().flatten() {
        let has_pipeline = pipelines.iter().any(|&pipeline| entry["pipeline"] == pipeline);
        let has_board = images.iter().any(|image| entry["settings"]["board"] == *image);
        if has_pipeline && has_board {
            keys.push(format!("/{name}"));
        }
    }
    keys
}
