//! Reads the drawing of an empty board, which has `#` for a cell and `.` for none.

use super::outline::Outline;
use crate::grid::{Point, Size};
use crate::text::rows::{self, Row, TITLE_HINT, board_rows};

/// Whether `text` is meant as a drawing, and not as `WIDTHxHEIGHT`.
pub fn is_drawing(text: &str) -> bool {
    text.contains('#') || board_rows(text).count() > 1
}

/// Reads `WIDTHxHEIGHT`. Its error tells of drawings too.
pub fn read_size(text: &str) -> Result<Size, String> {
    text.parse().map_err(|fault| format!("{fault}, or a drawing, such as #../##./###"))
}

/// Reads a drawing whose bounding box has at most so many places. A row may stop at its last cell.
pub fn read_drawing(text: &str, most_places: usize) -> Result<Outline, String> {
    let rows = rows_of(text);
    let mut points = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let symbols = row.text.chars().filter(|symbol| !symbol.is_whitespace());
        for (column, symbol) in symbols.enumerate() {
            match symbol {
                '#' => points.push(Point::new(index as i32, column as i32)),
                '.' => {}
                _ => {
                    let place = name_cell(row, column);
                    return Err(format!(
                        "{place}: {symbol:?} is not # (a cell) or . (none); {TITLE_HINT}"
                    ));
                }
            }
        }
    }
    require_aligned(&rows)?;
    Outline::around(&points, most_places, |index| {
        let Point { row, column, .. } = points[index];
        name_cell(&rows[row as usize], column as usize)
    })
}

/// The rows, which are lines or have `/` between them.
fn rows_of(text: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for line in rows::lines(text) {
        for mut row in line.split('/') {
            // Rows that share a line have no indent to compare.
            if line.text.contains('/') {
                row.text = row.text.trim().to_owned();
            }
            rows.push(row);
        }
    }
    rows
}

fn name_cell(row: &Row, column: usize) -> String {
    format!("{}, cell {}", row.place(), column + 1)
}

/// Spaces are skipped, so one that was meant as a gap would move the cells after it. This finds such
/// a space by the cell that it puts out of line.
fn require_aligned(rows: &[Row]) -> Result<(), String> {
    // For each column, how far along its line the first row to reach it has it.
    let mut offsets = Vec::new();
    for row in rows {
        let symbols = row.text.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace());
        for (column, (offset, _)) in symbols.enumerate() {
            if column == offsets.len() {
                offsets.push(offset);
            }
            if offsets[column] != offset {
                return Err(format!(
                    "{}: this is out of line with the rows above; a space is skipped, so write . \
                     where there is no cell",
                    name_cell(row, column)
                ));
            }
        }
    }
    Ok(())
}
