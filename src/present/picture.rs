//! A grid of coloured regions, which `svg` and `terminal` draw.

use std::collections::BTreeMap;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::grid::{Frame, Point, Size};

/// These are light, so that black text reads on each. The first seven are after Okabe and Ito.
const COLOURS: [[u8; 3]; 13] = [
    [240, 190, 80],
    [135, 200, 240],
    [110, 205, 175],
    [245, 235, 120],
    [120, 165, 215],
    [235, 150, 100],
    [220, 165, 200],
    [190, 190, 190],
    [180, 220, 130],
    [190, 175, 235],
    [245, 200, 190],
    [170, 225, 225],
    [205, 185, 145],
];

pub fn css_colours() -> [String; COLOURS.len()] {
    COLOURS.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// The red, green and blue of the colour with this number. The colours repeat.
pub(super) fn colour(number: usize) -> [u8; 3] {
    COLOURS[number % COLOURS.len()]
}

/// When a line was drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Old,
    /// The step that the picture shows has just drawn it.
    New,
    /// It holds only under a supposition.
    Supposed,
}

/// What lies between two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Open,
    Wall(Ink),
    Link(Ink),
}

/// Why an explanation points at a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    /// It is a part of the reason.
    Cited,
    New,
    Supposed,
    Failing,
}

impl Highlight {
    pub(super) fn colour(self) -> [u8; 3] {
        match self {
            Self::Cited => [215, 235, 250],
            Self::New => [255, 215, 150],
            Self::Supposed => [225, 195, 250],
            Self::Failing => [255, 140, 120],
        }
    }
}

/// A rectangle of a picture's places.
pub(super) struct Window {
    pub rows: Range<i32>,
    pub columns: Range<i32>,
}

#[derive(Clone)]
pub struct Cell {
    /// A border is drawn between cells of different regions.
    pub region: usize,
    pub colour: Option<usize>,
    /// It has a few characters, none of which a terminal would act on.
    pub text: String,
}

/// A side of a hexagon or of a triangle. Its ends are so many columns from the left edge of the picture,
/// and so many thirds of a row from the top.
pub(super) struct Side {
    pub from: (i32, i32),
    pub to: (i32, i32),
    pub is_wall: bool,
}

#[derive(Clone)]
pub struct Picture {
    pub frame: Frame,
    /// The cells in the order of the frame, with `None` where the board has no cell.
    pub cells: Vec<Option<Cell>>,
    /// The lines above and to the left of each square, if the board is only part solved.
    /// If this is empty, the only lines are the walls between regions.
    pub lines: Vec<[Line; 2]>,
    /// By the position in `cells`.
    pub highlights: BTreeMap<usize, Highlight>,
    /// If its rows and columns are numbered, the width and height in squares of what they count.
    pub numbered: Option<Size>,
    /// The text form that commands read, with `/` between rows. A step of a solution has none.
    pub line: String,
    pub caption: String,
}

impl Picture {
    /// The number of the grey among the colours.
    pub const GREY: usize = 7;

    pub fn new(frame: Frame, cells: Vec<Option<Cell>>, line: String, caption: String) -> Self {
        Self {
            frame,
            cells,
            lines: Vec::new(),
            highlights: BTreeMap::new(),
            numbered: None,
            line,
            caption,
        }
    }

    /// A picture of squares, from its cells row by row.
    pub fn of_squares(
        width: usize,
        cells: Vec<Option<Cell>>,
        line: String,
        caption: String,
    ) -> Self {
        Self::new(Frame::of_squares(width, cells.len() / width), cells, line, caption)
    }

    /// A picture in which each cell is a region of its own, from the text and colour of each.
    pub fn of_tiles(
        width: usize,
        tiles: impl Iterator<Item = (String, Option<usize>)>,
        line: String,
        caption: String,
    ) -> Self {
        let cells =
            tiles.enumerate().map(|(region, (text, colour))| Some(Cell { region, colour, text }));
        Self::of_squares(width, cells.collect(), line, caption)
    }

    /// Drops the marks that stand in for colour in a terminal.
    pub fn with_digits_only(mut self) -> Self {
        for cell in self.cells.iter_mut().flatten() {
            cell.text.retain(|symbol| symbol.is_ascii_digit());
        }
        self
    }

    pub fn without_text(mut self) -> Self {
        for cell in self.cells.iter_mut().flatten() {
            cell.text.clear();
        }
        self
    }

    /// The same with a faint line between every two squares, for a person to fill in.
    pub fn ruled(mut self) -> Self {
        self.lines.resize(self.cells.len(), [Line::Open; 2]);
        self
    }

    /// The form that commands read, with `/` between rows.
    pub fn line(&self) -> String {
        self.line.clone()
    }

    /// The width and the height, in cells.
    pub(super) fn size(&self) -> (i32, i32) {
        (self.frame.width as i32, self.frame.height as i32)
    }

    /// The columns that its widest text takes in a terminal.
    pub(super) fn widest_text(&self) -> usize {
        self.cells.iter().flatten().map(|cell| cell.text.width()).max().unwrap_or(0)
    }

    /// Some layers of a solid as a picture of squares, side by side with an empty column between them.
    pub(super) fn plan(&self, layers: Range<usize>) -> Self {
        let in_layer = self.frame.width * self.frame.height;
        let cells = &self.cells[layers.start * in_layer..layers.end * in_layer];
        let rows = Frame { layers: layers.len(), ..self.frame }.rows(cells, None);
        Self::of_squares(rows[0].len(), rows.concat(), String::new(), String::new())
    }

    /// Each cell of the board, with its point.
    pub(super) fn placed_cells(&self) -> impl Iterator<Item = (Point, &Cell)> {
        self.frame
            .points()
            .zip(&self.cells)
            .filter_map(|(point, cell)| Some((point, cell.as_ref()?)))
    }

    pub(super) fn whole(&self) -> Window {
        let (width, height) = self.size();
        Window { rows: 0..height, columns: 0..width }
    }

    pub(super) fn cells_within(&self, window: &Window) -> impl Iterator<Item = (Point, &Cell)> {
        self.placed_cells().filter(|&(point, _)| {
            let Point { row, column, .. } = point - self.frame.corner;
            window.rows.contains(&row) && window.columns.contains(&column)
        })
    }

    pub(super) fn highlight(&self, point: Point) -> Option<Highlight> {
        self.cell(point)?;
        self.highlights.get(&self.frame.index(point)).copied()
    }

    /// The cell at this point, which may be outside the frame.
    pub(super) fn cell(&self, point: Point) -> Option<&Cell> {
        if !self.frame.contains(point) {
            return None;
        }
        self.cells[self.frame.index(point)].as_ref()
    }

    /// The sides of the hexagon or triangle at `point`, clockwise.
    pub(super) fn sides(&self, point: Point) -> impl Iterator<Item = Side> {
        let grid = self.frame.grid;
        let Point { row, column, .. } = point - self.frame.corner;
        let outline = grid.lattice().outline(point);
        let corner = move |number: usize| {
            let (right, down) = outline[number % outline.len()];
            (column + 1 + right, 3 * row + down)
        };
        let region = |point| self.cell(point).map(|cell| cell.region);
        grid.neighbours(point).enumerate().map(move |(number, beyond)| Side {
            from: corner(number),
            to: corner(number + 1),
            is_wall: region(beyond) != region(point),
        })
    }

    /// Whether it has lines of its own, as a board that is part solved does.
    pub(super) fn is_sketch(&self) -> bool {
        !self.lines.is_empty()
    }

    /// The square at this place, which may be outside the picture.
    pub(super) fn at(&self, row: i32, column: i32) -> Option<&Cell> {
        self.cell(Point::new(row, column))
    }

    pub(super) fn line_above(&self, row: i32, column: i32) -> Line {
        if self.region(row, column) != self.region(row - 1, column) {
            return Line::Wall(Ink::Old);
        }
        let [above, _] = self.sketched_lines(row, column);
        above
    }

    pub(super) fn line_left_of(&self, row: i32, column: i32) -> Line {
        if self.region(row, column) != self.region(row, column - 1) {
            return Line::Wall(Ink::Old);
        }
        let [_, left] = self.sketched_lines(row, column);
        left
    }

    fn region(&self, row: i32, column: i32) -> Option<usize> {
        self.at(row, column).map(|cell| cell.region)
    }

    fn sketched_lines(&self, row: i32, column: i32) -> [Line; 2] {
        if self.at(row, column).is_none() {
            return [Line::Open; 2];
        }
        let index = row as usize * self.frame.width + column as usize;
        self.lines.get(index).copied().unwrap_or([Line::Open; 2])
    }
}
