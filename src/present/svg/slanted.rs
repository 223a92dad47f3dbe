//! A board of hexagons or of triangles in SVG.

use super::marks::{centred_text, fill, polygon, smoothed, stroke, walls};
use crate::grid::Grid;
use crate::present::picture::{Picture, Window};

/// The pixels for a column, and for a third of a row. Their ratio is near the square root of 3.
pub fn scale(picture: &Picture) -> (i32, i32) {
    if picture.frame.grid == Grid::Hex { (21, 12) } else { (26, 15) }
}

pub fn size(picture: &Picture) -> (i32, i32) {
    let (width, height) = picture.size();
    let (across, down) = scale(picture);
    // A hexagon's tip reaches into the next row.
    let overhang = i32::from(picture.frame.grid == Grid::Hex);
    ((width + 1) * across, (3 * height + overhang) * down)
}

pub fn draw(picture: &Picture, window: &Window) -> String {
    let (across, down) = scale(picture);
    let in_pixels = |(x, y): (i32, i32)| (x * across, y * down);
    let mut cells = String::new();
    let mut strokes = String::new();
    let mut texts = String::new();
    for (point, cell) in picture.cells_within(window) {
        let mut corners = Vec::new();
        for side in picture.sides(point) {
            corners.push(in_pixels(side.from));
            if side.is_wall {
                strokes += &stroke(in_pixels(side.from), in_pixels(side.to));
            }
        }
        cells += &polygon(&corners, &fill(cell, 100));
        let mean = |part: fn(&(i32, i32)) -> i32| {
            corners.iter().map(part).sum::<i32>() / corners.len() as i32
        };
        texts += &centred_text(&cell.text, (mean(|corner| corner.0), mean(|corner| corner.1)));
    }
    smoothed(&(cells + &walls(&strokes) + &texts))
}
