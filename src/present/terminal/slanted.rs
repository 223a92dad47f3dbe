//! Hexagons and triangles as lines of characters.

use super::brush::{Brush, centred};
use crate::grid::Grid;
use crate::present::picture::{Picture, Side};

/// What is at each column of each line. A text is at its first column, and leaves the others empty.
struct Screen {
    lines: Vec<Vec<String>>,
}

impl Screen {
    fn put(&mut self, (x, y): (i32, i32), text: String, columns: i32) {
        let covered = &mut self.lines[y as usize][x as usize..][..columns as usize];
        covered.fill(String::new());
        covered[0] = text;
    }

    fn put_wall(&mut self, place: (i32, i32), side: &Side) {
        let slope = ((side.to.0 - side.from.0).signum(), (side.to.1 - side.from.1).signum());
        let glyph = match slope {
            (0, _) => "│",
            (_, 0) => "─",
            (right, down) if right == down => "╲",
            _ => "╱",
        };
        self.put(place, glyph.to_owned(), 1);
    }

    /// A hexagon has a line for its text, and shares one for its slanted sides with each row beside it.
    fn put_hexagon(&mut self, sides: &[Side], step: i32, text: &str, brush: Brush) {
        for side in sides {
            let middle = (step * (side.from.0 + side.to.0) / 2, (side.from.1 + side.to.1) / 3);
            if side.is_wall {
                self.put_wall(middle, side);
            } else {
                self.put(middle, brush.paint(" "), 1);
            }
        }
        let (x, top) = sides[0].from;
        let columns = 2 * step - 1;
        let place = (step * x - columns / 2, 2 * top / 3 + 1);
        self.put(place, brush.paint(&centred(text, columns as usize)), columns);
    }

    /// A triangle's sides go one column across for each line, and its text is on the line next to its base.
    fn put_triangle(&mut self, sides: &[Side], step: i32, text: &str, brush: Brush) {
        for side in sides {
            let [from, to] = [side.from, side.to].map(|(x, y)| (step * x, step * y / 3));
            let length = (to.0 - from.0).abs();
            let along = |distance: i32| {
                (
                    from.0 + distance * (to.0 - from.0).signum(),
                    from.1 + distance * (to.1 - from.1).signum(),
                )
            };
            for distance in 1..length {
                if side.is_wall {
                    self.put_wall(along(distance), side);
                } else {
                    self.put(along(distance), brush.paint(" "), 1);
                }
            }
            if side.is_wall {
                self.put(from, "·".to_owned(), 1);
                self.put(to, "·".to_owned(), 1);
            }
            if from.1 != to.1 {
                continue;
            }
            // Going clockwise, the inside is below a base that runs to the right.
            let inward = (to.0 - from.0).signum();
            for depth in 1..step {
                let columns = length - 2 * depth - 1;
                let shown = if depth == 1 { text } else { "" };
                let place = (from.0.min(to.0) + depth + 1, from.1 + inward * depth);
                self.put(place, brush.paint(&centred(shown, columns as usize)), columns);
            }
        }
    }
}

/// Each cell has room for a text of at least so many `columns`.
pub fn draw(picture: &Picture, columns: usize, has_colour: bool) -> String {
    let (width, height) = picture.size();
    let is_hex = picture.frame.grid == Grid::Hex;
    // The columns of the screen for each of the frame. A hexagon's must be even, so that its sides have a middle.
    let step = if is_hex { 2 * (columns as i32 / 4 + 1) } else { columns as i32 / 2 + 2 };
    let lines_in_row = if is_hex { 2 } else { step };
    let blank_line = vec![" ".to_owned(); (step * (width + 1) + 1) as usize];
    let mut screen = Screen { lines: vec![blank_line; (lines_in_row * height + 1) as usize] };
    for (point, cell) in picture.placed_cells() {
        let sides = Vec::from_iter(picture.sides(point));
        let brush = Brush::new(Some(cell), has_colour);
        if is_hex {
            screen.put_hexagon(&sides, step, &cell.text, brush);
        } else {
            screen.put_triangle(&sides, step, &cell.text, brush);
        }
    }
    let mut text = String::new();
    for line in screen.lines {
        text += line.concat().trim_end();
        text.push('\n');
    }
    text
}
