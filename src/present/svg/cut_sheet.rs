//! A sheet from which a maker cuts a puzzle. All lengths are in millimetres.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::marks::escaped;
use crate::grid::{Grid, Point, Position, Shape, cell_polygon, outlines, widened};

// These are in cells.
const RIM: f64 = 0.5;
const GAP: f64 = 0.5;
const LEAST_WIDTH: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct CutSizes {
    pub cell: f64,
    /// The width of the cut.
    pub kerf: f64,
}

/// A thing to cut out, in cells. Each loop has the material on its right.
#[derive(Default)]
struct Part {
    id: String,
    cuts: Vec<Vec<Position>>,
    engraved: Vec<Vec<Position>>,
    /// The text that is engraved on each of some cells.
    texts: Vec<(Point, String)>,
}

/// Parts are laid in rows, and the first two set the width.
pub struct CutSheet {
    sizes: CutSizes,
    cut_layer: String,
    engraving_layer: String,
    /// The top left corner of the next part, and the far corner of all so far, in cells.
    next: Position,
    extent: Position,
    parts: usize,
}

/// The top left and the bottom right corner of the box around some loops.
fn bounds(loops: &[Vec<Position>]) -> (Position, Position) {
    let mut least = (f64::MAX, f64::MAX);
    let mut most = (f64::MIN, f64::MIN);
    for &(x, y) in loops.iter().flatten() {
        least = (least.0.min(x), least.1.min(y));
        most = (most.0.max(x), most.1.max(y));
    }
    (least, most)
}

fn layers(shape: &Shape) -> impl Iterator<Item = &[Point]> {
    shape.points().chunk_by(|first, second| first.layer == second.layer)
}

impl CutSheet {
    pub fn new(sizes: CutSizes) -> Self {
        Self {
            sizes,
            cut_layer: String::new(),
            engraving_layer: String::new(),
            next: (GAP, GAP),
            extent: (0.0, 0.0),
            parts: 0,
        }
    }

    /// Adds the plate that has the cells and their `labels`, and the rim that is glued on it. A solid
    /// has a rim for each layer.
    pub fn add_board(&mut self, board: &Shape, labels: &[String]) {
        let grid = board.grid();
        let cells = Vec::from_iter(board.points().iter().map(|&point| cell_polygon(grid, point)));
        let (least, most) = bounds(&cells);
        let (left, top, right, bottom) = (least.0 - RIM, least.1 - RIM, most.0 + RIM, most.1 + RIM);
        let plate = vec![(left, top), (right, top), (right, bottom), (left, bottom)];

        let in_bottom = layers(board).next().map_or(0, <[Point]>::len);
        let texts =
            board.points().iter().copied().zip(labels.iter().cloned()).take(in_bottom).collect();
        let engraved = cells[..in_bottom].to_vec();
        self.add(grid, Part { id: "board".to_owned(), cuts: vec![plate.clone()], engraved, texts });
        for (number, points) in (1..).zip(layers(board)) {
            let mut cuts = vec![plate.clone()];
            for mut opening in outlines(grid, points) {
                opening.reverse();
                cuts.push(opening);
            }
            self.add(grid, Part { id: format!("rim-{number}"), cuts, ..Part::default() });
        }
    }

    /// Adds a piece. A solid one is a slice for each layer, which has its name and number, and a sign
    /// on each cell that is glued to the slice below or above.
    pub fn add_piece(&mut self, shape: &Shape, name: &str) {
        let grid = shape.grid();
        let thinnest = shape.orientations().into_iter().min_by_key(|turned| turned.frame().layers);
        let shape = thinnest
            .filter(|turned| turned.frame().layers < shape.frame().layers)
            .unwrap_or(shape.clone());
        let is_flat = shape.frame().layers == 1;
        for (number, points) in (1..).zip(layers(&shape)) {
            let mut part = Part {
                id: format!("piece-{name}"),
                cuts: outlines(grid, points),
                ..Part::default()
            };
            if !is_flat {
                part.id += &format!("-{number}");
                for &point in points {
                    let meets = |layer| shape.index_of(Point { layer, ..point }).is_some();
                    let below = if meets(point.layer - 1) { "-" } else { "" };
                    let above = if meets(point.layer + 1) { "+" } else { "" };
                    part.texts.push((point, format!("{name}.{number}{below}{above}")));
                }
            }
            self.add(grid, part);
        }
    }

    /// Finds room for a part of this size, and returns its top left corner.
    fn place(&mut self, width: f64, height: f64) -> Position {
        let is_row_full = self.next.0 + width + GAP > self.extent.0.max(LEAST_WIDTH);
        if self.parts >= 2 && is_row_full {
            self.next = (GAP, self.extent.1);
        }
        let corner = self.next;
        self.next.0 += width + GAP;
        self.extent = (self.extent.0.max(self.next.0), self.extent.1.max(corner.1 + height + GAP));
        self.parts += 1;
        corner
    }

    fn add(&mut self, grid: Grid, part: Part) {
        let CutSizes { cell, kerf } = self.sizes;
        let (least, most) = bounds(&part.cuts);
        let corner = self.place(most.0 - least.0, most.1 - least.1);
        let on_sheet =
            |(x, y): Position| ((x - least.0 + corner.0) * cell, (y - least.1 + corner.1) * cell);
        let path = |loops: &[Vec<Position>], widening: f64| {
            let mut closed_loops = Vec::new();
            for corners in loops {
                let placed = widened(corners, widening).into_iter().map(on_sheet);
                let corners = Vec::from_iter(placed.map(|(x, y)| format!("{x:.3} {y:.3}")));
                closed_loops.push(format!("M{}Z", corners.join("L")));
            }
            closed_loops.join(" ")
        };

        let id = escaped(&part.id);
        self.cut_layer +=
            &format!("<path id=\"{id}\" d=\"{}\"/>\n", path(&part.cuts, kerf / cell / 2.0));
        if !part.engraved.is_empty() {
            self.engraving_layer +=
                &format!("<path id=\"{id}-cells\" d=\"{}\"/>\n", path(&part.engraved, 0.0));
        }
        for (point, text) in part.texts.iter().filter(|(_, text)| !text.is_empty()) {
            let corners = cell_polygon(grid, *point);
            let mean = |part: fn(&Position) -> f64| {
                corners.iter().map(part).sum::<f64>() / corners.len() as f64
            };
            let (x, y) = on_sheet((mean(|corner| corner.0), mean(|corner| corner.1)));
            let room = if grid == Grid::Triangle { 0.6 * cell } else { cell };
            let size = room * (1.3 / text.width() as f64).min(0.36);
            self.engraving_layer += &format!(
                "<text x=\"{x:.3}\" y=\"{:.3}\" font-size=\"{size:.2}\" fill=\"#0000ff\" stroke=\"none\">{}</text>\n",
                y + 0.35 * size,
                escaped(&text.replace(char::is_control, ""))
            );
        }
    }

    /// The width and the height, in whole millimetres.
    pub fn size(&self) -> (f64, f64) {
        ((self.extent.0 * self.sizes.cell).ceil(), (self.extent.1 * self.sizes.cell).ceil())
    }

    /// Cutters tell the layers by colour: red to cut, and blue to engrave. The engraving comes first,
    /// since a part that has been cut out may shift.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.size();
        writeln!(
            out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" \
             width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" text-anchor=\"middle\">"
        )?;
        for (name, colour, markup) in
            [("engrave", "#0000ff", &self.engraving_layer), ("cut", "#ff0000", &self.cut_layer)]
        {
            writeln!(
                out,
                "<g id=\"{name}\" inkscape:groupmode=\"layer\" inkscape:label=\"{name}\" fill=\"none\" \
                 stroke=\"{colour}\" stroke-width=\"0.1\">\n{markup}</g>"
            )?;
        }
        writeln!(out, "</svg>")
    }
}
