//! A page of Pell puzzles to print, with their solutions at the back.

use super::{Picture, svg};

pub fn booklet_html(strips: usize, puzzles: &[Picture], solutions: &[Picture]) -> String {
    let drawn = |pictures: &[Picture]| String::from_iter(pictures.chunks(1).map(|one| svg(&[one])));
    include_str!("booklet.html")
        .replace("{strips}", &strips.to_string())
        .replace("{solutions}", &drawn(solutions))
        .replace("{puzzles}", &drawn(puzzles))
}
