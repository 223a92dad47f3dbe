//! The rows of a drawn board, and the ways to read the spaces in them.

use crate::grid::{Frame, Grid};
use crate::text::rows::{self, Row};

/// A row of a drawing. Unlike a [`Row`] that is split from a line, it may be empty.
pub(super) struct DrawnRow {
    /// What a message calls it, such as `line 3`.
    pub place: String,
    pub text: String,
}

impl DrawnRow {
    /// The text of each of its layers, after what a message calls that.
    pub fn layers(&self, grid: Grid) -> Vec<(String, &str)> {
        if grid != Grid::Cube {
            return vec![(self.place.clone(), &self.text)];
        }
        let numbered = (1..).zip(self.text.split('|'));
        numbered.map(|(layer, text)| (format!("{}, layer {layer}", self.place), text)).collect()
    }
}

/// What the spaces and tabs of a drawing stand for.
#[derive(Clone, Copy)]
pub(super) enum Spacing {
    /// A space is an empty cell.
    Cells,
    /// A space is an empty cell, but those at the start of a row are a margin.
    Margin,
    /// A space is an empty cell, but so many at the start of a row are a margin.
    After(usize),
    /// Spaces only stand between cells.
    Between,
    /// Each cell is two characters wide, so two more spaces are an empty cell.
    Wide,
    /// A tab ends each cell, which may be empty, as in a spreadsheet.
    Tabs,
}

impl Spacing {
    /// A character for each cell of `row`.
    pub fn cells(self, row: &str) -> Vec<char> {
        match self {
            Self::Cells => row.chars().collect(),
            Self::Margin => row.trim_start().chars().collect(),
            Self::After(margin) => row.chars().skip(margin).collect(),
            Self::Between => row.chars().filter(|symbol| !symbol.is_whitespace()).collect(),
            Self::Wide => row.chars().step_by(2).collect(),
            Self::Tabs => {
                row.split('\t').map(|cell| cell.trim().chars().next().unwrap_or('.')).collect()
            }
        }
    }
}

pub(super) struct DrawnRows {
    pub rows: Vec<DrawnRow>,
    /// Whether they were one line, with `/` between them.
    is_inline: bool,
    grid: Grid,
}

fn indent(row: &str) -> usize {
    row.chars().take_while(|symbol| symbol.is_whitespace()).count()
}

/// Whether `text` shows empty cells by a character, and so needs no spaces for them.
fn has_dots(text: &str) -> bool {
    text.contains(['.', '?', '#'])
}

/// Whether a piece or a window is drawn on this line.
fn has_marks(line: &Row) -> bool {
    line.text.contains(|symbol: char| symbol.is_alphanumeric() || "*_@%".contains(symbol))
}

/// Every line of a drawing for the terminal has one of these.
const FRAME_LINES: [char; 4] = ['│', '─', '╱', '╲'];

/// Drops the spaces or tabs that stand on both sides of every bar.
fn without_padding(text: &str) -> String {
    let mut text = text.to_owned();
    for padded_bar in [" | ", "\t|\t"] {
        while text.contains('|') && text.matches(padded_bar).count() == text.matches('|').count() {
            text = text.replace(padded_bar, "|");
        }
    }
    text
}

/// A drawing for the terminal has the board on the line under its frame.
fn line_under_frame(lines: &[Row]) -> Result<&str, String> {
    // Where the tips of triangles stick out, a line has only their corners.
    let is_framed = |line: &Row| line.text.contains(FRAME_LINES) || line.text.contains('·');
    let mut under_frames = Vec::new();
    for (above, line) in lines.iter().zip(lines.iter().skip(1)) {
        let is_drawn = is_framed(line) || line.text.starts_with("Layer ");
        if is_framed(above) && !is_drawn {
            under_frames.push(line);
        }
    }
    match under_frames[..] {
        [line] => Ok(line.text.trim()),
        _ => Err("this is not one whole drawing; give the line under it, which has / between rows"
            .to_owned()),
    }
}

/// A blank line above a piece may be an empty row, which would move that piece.
fn check_blank_lines(blank_lines: &[Row], rows: &[Row]) -> Result<(), String> {
    let Some(last_marked) = rows.iter().rfind(|row| has_marks(row)) else { return Ok(()) };
    for blank in blank_lines {
        // Above the first row, only a spreadsheet's empty row is in doubt.
        let may_be_row = blank.line > rows[0].line || blank.text.contains('\t');
        if may_be_row && blank.line < last_marked.line {
            return Err(format!(
                "{}: this blank line may or may not be a row; remove it, or write . for an empty row",
                blank.place()
            ));
        }
    }
    Ok(())
}

impl DrawnRows {
    pub fn parse(text: &str, board: Frame) -> Result<Self, String> {
        let text = &without_padding(text);
        let (blank_lines, lines): (Vec<Row>, Vec<Row>) =
            rows::lines(text).into_iter().partition(Row::is_blank);
        if text.contains(FRAME_LINES) {
            return Ok(Self::inline(line_under_frame(&lines)?, board.grid));
        }
        let has_rows_to_spare = lines.len() < board.height;
        if has_rows_to_spare {
            check_blank_lines(&blank_lines, &lines)?;
        }
        match &lines[..] {
            [] => Err("the board is empty".to_owned()),
            [line] => Ok(Self::inline(&line.text, board.grid)),
            _ => Ok(Self::one_to_a_line(&lines, board.grid)),
        }
    }

    fn one_to_a_line(lines: &[Row], grid: Grid) -> Self {
        let mut rows = Vec::new();
        for line in lines {
            let text = line.text.trim_end().trim_end_matches('/');
            rows.push(DrawnRow { place: line.place(), text: text.to_owned() });
        }
        Self { rows, is_inline: false, grid }
    }

    fn inline(line: &str, grid: Grid) -> Self {
        let line = if has_dots(line) { line.trim() } else { line.trim_end() };
        let mut rows = Vec::new();
        for (number, text) in (1..).zip(line.split('/')) {
            rows.push(DrawnRow { place: format!("row {number}"), text: text.to_owned() });
        }
        Self { rows, is_inline: true, grid }
    }

    fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(|row| row.text.as_str())
    }

    /// The part of each row that is in each layer.
    fn layers(&self) -> impl Iterator<Item = &str> {
        self.texts().flat_map(|row| row.split('|'))
    }

    /// The readings that the writer may have meant, the likeliest first.
    pub fn likely_spacings(&self) -> Vec<Spacing> {
        if self.is_tab_separated() {
            if self.has_even_margin() || self.texts().any(has_dots) {
                return vec![Spacing::Tabs, Spacing::Between];
            }
            return vec![Spacing::Tabs];
        }
        // Hexagons always have spaces between them, and those are places in the bounding box.
        if self.grid == Grid::Hex && !self.may_have_margin() {
            let margin = self.texts().map(indent).min().unwrap_or(0);
            return vec![Spacing::Cells, Spacing::After(margin)];
        }
        let mut words = self.layers().flat_map(str::split_whitespace);
        let has_gaps = self.texts().any(|row| row.trim().contains(char::is_whitespace));
        if self.grid != Grid::Hex && has_gaps && words.all(|word| word.chars().count() == 1) {
            if self.may_be_wide() {
                return vec![Spacing::Between, Spacing::Wide];
            }
            return vec![Spacing::Between];
        }
        if self.may_have_margin() {
            return vec![Spacing::Cells, Spacing::Margin];
        }
        vec![Spacing::Cells]
    }

    /// Whether tabs stand between the cells, and not only around them.
    fn is_tab_separated(&self) -> bool {
        let mut cells = self.layers().flat_map(|layer| layer.split('\t'));
        let are_single = cells.all(|cell| cell.trim().chars().count() <= 1);
        are_single && self.texts().any(|row| row.trim().contains('\t'))
    }

    fn has_even_margin(&self) -> bool {
        let margin = indent(&self.rows[0].text);
        self.texts().all(|row| indent(row) == margin)
    }

    /// Whether each cell may be two characters wide.
    fn may_be_wide(&self) -> bool {
        let is_aligned = |row: &str| row.chars().skip(1).step_by(2).all(char::is_whitespace);
        let needs_no_spaces = self.has_even_margin() && self.texts().any(has_dots);
        self.layers().all(is_aligned) && !needs_no_spaces
    }

    /// Whether the spaces that start the rows may be a margin, and not empty cells.
    fn may_have_margin(&self) -> bool {
        // The first row of a line has no / before it, so its margin may differ.
        let mut indents = self.texts().skip(usize::from(self.is_inline)).map(indent);
        let margin = indents.next().unwrap_or(0);
        if indents.any(|other| other != margin) {
            return false;
        }
        if self.texts().any(has_dots) {
            return true;
        }
        let has_spaced_slashes = self.rows[0].text.ends_with(' ');
        self.is_inline && (margin == 0 || has_spaced_slashes)
    }
}
