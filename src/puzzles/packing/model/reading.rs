//! Reads a board with pieces on it, as people draw it: a character for each cell. See `docs/puzzles.md`.

use std::collections::{BTreeMap, BTreeSet};

use super::spacing::{DrawnRow, DrawnRows, Spacing};
use crate::grid::{Grid, Point, Shape};

/// There is one symbol for each piece that a fixed puzzle may have.
pub const SYMBOLS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@%";

/// Follows every fault in a drawing.
const FORM_HINT: &str = "A board has one character a cell: a letter for each piece, * for a window, . for neither. Rows \
                    are lines, or have / between them. A title or comment starts with //.";

/// The first character of a piece's `name` if that is not `taken`, or else that in lower case, or else the
/// first free one of all.
pub(super) fn free_symbol(name: &str, taken: &[char]) -> char {
    let initial = name.chars().next().expect("a piece has a name");
    let mut choices = [initial, initial.to_ascii_lowercase()].into_iter().chain(SYMBOLS.chars());
    choices.find(|symbol| !taken.contains(symbol)).unwrap_or(initial)
}

/// Some placements, and some cells that are to stay open. Both rise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marked {
    pub placed: Vec<u32>,
    pub windows: Vec<usize>,
}

/// What a drawing is read against.
pub(super) trait Pieces {
    fn board(&self) -> &Shape;

    fn most_windows(&self) -> usize;

    /// The kind of the piece that is usually drawn with `symbol`.
    fn kind_with_symbol(&self, symbol: char) -> Option<usize>;

    /// The id and the kind of each placement on just these rising cells.
    fn placements_on(&self, cells: &[usize]) -> Vec<(u32, usize)>;

    /// A kind's name, and the most pieces that it has.
    fn supply(&self, kind: usize) -> (&str, usize);
}

/// A piece is known by its shape, so any letters will do.
pub(super) fn read_marks(pieces: &dyn Pieces, text: &str) -> Result<Marked, String> {
    let grid_hint = match pieces.board().grid() {
        Grid::Cube => " Layers stand side by side, with | between them.",
        Grid::Hex => " Hexagons are two columns apart, as in the puzzle's drawing.",
        Grid::Square | Grid::Triangle => "",
    };
    Reader { pieces }.read(text).map_err(|fault| format!("{fault}\n{FORM_HINT}{grid_hint}"))
}

/// The fault of a configuration that has a window on a cell which is not variable.
pub(super) fn left_open(board: &Shape, cell: usize) -> String {
    let name = board.frame().name(board.points()[cell]);
    format!(
        "no piece covers the cell {name}, and only those that the board draws as + may stay open"
    )
}

/// A character on a cell of the board, and where it stands in the text.
struct Mark {
    symbol: char,
    place: String,
}

/// The marks of a drawing, by their cells.
type Marks = BTreeMap<usize, Mark>;

struct Reader<'a> {
    pieces: &'a dyn Pieces,
}

impl Reader<'_> {
    /// Spaces can mean several things, so a drawing is taken only if its valid readings agree.
    fn read(&self, text: &str) -> Result<Marked, String> {
        let rows = DrawnRows::parse(text, self.pieces.board().frame())?;
        let read_with = |spacing| self.find_pieces(&self.find_marks(&rows.rows, spacing)?);
        let readings = Vec::from_iter(rows.likely_spacings().into_iter().map(read_with));
        let mut valid_readings = readings.iter().flatten();
        let Some(drawn) = valid_readings.next() else {
            // Spaces that seem to stand between cells may yet be the board's holes.
            return read_with(Spacing::Cells).or(readings[0].clone());
        };
        if valid_readings.any(|other| other != drawn) {
            return Err("the spaces may or may not be empty cells, and that moves a piece; write . for each empty cell, and start no row with a space".to_owned());
        }
        Ok(drawn.clone())
    }

    /// Whether `symbol` stands for a piece or a window.
    fn is_mark(&self, symbol: char) -> bool {
        match symbol {
            '*' | '@' | '%' => true,
            // People also write _ for an empty cell, so it is a piece only where it is one's symbol.
            '_' => self.pieces.kind_with_symbol(symbol).is_some(),
            _ => symbol.is_alphanumeric(),
        }
    }

    fn find_marks(&self, rows: &[DrawnRow], spacing: Spacing) -> Result<Marks, String> {
        let board = self.pieces.board();
        let corner = board.frame().corner;
        // Where ^ draws an empty triangle, so does v.
        let has_bare_triangles =
            board.grid() == Grid::Triangle && rows.iter().any(|row| row.text.contains('^'));
        let mut marks = Marks::new();
        for (row, drawn_row) in (0..).zip(rows) {
            for (layer, (name, text)) in (0..).zip(drawn_row.layers(board.grid())) {
                for (column, symbol) in (0..).zip(spacing.cells(text)) {
                    if matches!(symbol, '.' | ' ' | '\u{a0}') {
                        continue;
                    }
                    let place = format!("{name}, cell {}", column + 1);
                    if symbol == '\t' {
                        return Err(format!("{place}: a tab has no set width; use . or spaces"));
                    }
                    let Some(cell) = board.index_of(corner + Point { layer, row, column }) else {
                        return Err(format!("{place}: {symbol:?} is off the board"));
                    };
                    if matches!(symbol, '?' | '#' | '+')
                        || (has_bare_triangles && matches!(symbol, '^' | 'v'))
                    {
                        continue;
                    }
                    if !self.is_mark(symbol) {
                        return Err(format!(
                            "{place}: {symbol:?} is not a piece's letter or digit, * (a window) or . (empty)"
                        ));
                    }
                    marks.insert(cell, Mark { symbol, place });
                }
            }
        }
        Ok(marks)
    }

    /// The cells that are joined to `start` through its symbol, rising.
    fn region(&self, marks: &Marks, start: usize) -> Vec<usize> {
        let board = self.pieces.board();
        let mut region = BTreeSet::new();
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            let is_alike = marks.get(&cell).is_some_and(|mark| mark.symbol == marks[&start].symbol);
            if is_alike && region.insert(cell) {
                waiting.extend(board.neighbours(cell));
            }
        }
        region.into_iter().collect()
    }

    fn find_pieces(&self, marks: &Marks) -> Result<Marked, String> {
        let windows =
            Vec::from_iter(marks.keys().copied().filter(|cell| marks[cell].symbol == '*'));
        let most_windows = self.pieces.most_windows();
        if let Some(excess) = windows.get(most_windows) {
            return Err(format!(
                "{}: one * too many, since the pieces leave {most_windows} open",
                marks[excess].place
            ));
        }
        let mut placed = Vec::new();
        let mut used = BTreeMap::new();
        let mut accounted_for = BTreeSet::from_iter(windows.iter().copied());
        for (&cell, Mark { symbol, place }) in marks {
            if accounted_for.contains(&cell) {
                continue;
            }
            let cells = self.region(marks, cell);
            let id = self
                .spare_placement(&cells, *symbol, &mut used)
                .map_err(|fault| format!("{place}: {fault}"))?;
            placed.push(id);
            accounted_for.extend(cells);
        }
        placed.sort_unstable();
        Ok(Marked { placed, windows })
    }

    /// A placement on just these `cells`, of a kind that still has a piece. `used` counts those of each kind.
    fn spare_placement(
        &self,
        cells: &[usize],
        symbol: char,
        used: &mut BTreeMap<usize, usize>,
    ) -> Result<u32, String> {
        let mut candidates = self.pieces.placements_on(cells);
        // Pieces of one shape may differ in how they turn, and then the letter tells them apart.
        let lettered_kind = self.pieces.kind_with_symbol(symbol);
        candidates.sort_by_key(|&(_, kind)| Some(kind) != lettered_kind);
        for &(id, kind) in &candidates {
            let (_, most) = self.pieces.supply(kind);
            let count = used.entry(kind).or_default();
            if *count < most {
                *count += 1;
                return Ok(id);
            }
        }
        Err(match candidates.first() {
            Some(&(_, kind)) => {
                let (name, _) = self.pieces.supply(kind);
                format!("this has the shape of piece {name}, and none of those is left")
            }
            None => format!(
                "no piece can lie as the {symbol} here does, on {} of the cells",
                cells.len()
            ),
        })
    }
}
