//! The `labels` block of a puzzle file: a word for each cell of the board.

use std::collections::HashMap;

use super::blocks::is_heading;
use crate::grid::{Grid, Point, Shape};
use crate::puzzles::packing::model::any::AnyPuzzle;
use crate::puzzles::packing::model::label::BLANK_LABEL;
use crate::puzzles::packing::model::{Calendar, Label};
use crate::text::rows::Row;

/// A word of the block, and where it stands.
struct Word<'a> {
    text: &'a str,
    line: usize,
    position: usize,
}

pub fn add_labels(puzzle: &mut AnyPuzzle, block: &[Row]) -> Result<(), String> {
    let heading = block[0].place();
    if !puzzle.labels.is_empty() {
        return Err(format!("{heading}: the board already has labels"));
    }
    let plain = if puzzle.board.grid() == Grid::Cube {
        parse_labels_of_cubes(block, &puzzle.board)?
    } else {
        puzzle.layout_cautions.extend(caution_of_misalignment(block, &puzzle.board));
        parse_labels(block, &puzzle.board)?
    };
    puzzle.labels = with_meanings(plain).map_err(|fault| format!("{heading}: {fault}"))?;
    Ok(())
}

/// An `=` gives a label a meaning only where that makes a calendar, or adds its weekdays.
fn with_meanings(plain: Vec<Label>) -> Result<Vec<Label>, String> {
    let meant = Vec::from_iter(plain.iter().map(Label::with_meaning));
    match (Calendar::from_labels(&plain), Calendar::from_labels(&meant)) {
        (Err(_), Err(fault)) | (Err(fault), Ok(None)) => Err(fault),
        (as_plain, Ok(Some(calendar))) if as_plain != Ok(Some(calendar.clone())) => Ok(meant),
        _ => Ok(plain),
    }
}

/// Runs of format 1 took an `=` for any other character, and hold their labels in lower case. If `text`
/// is just what such a run holds, its labels stay plain, so that the run keeps its columns.
pub fn as_stored(puzzle: AnyPuzzle, text: &str) -> AnyPuzzle {
    if puzzle.labels.iter().all(|label| label.meaning.is_none()) {
        return puzzle;
    }
    let labels = Vec::from_iter(puzzle.labels.iter().map(|label| Label::plain(&label.to_string())));
    let plain = AnyPuzzle { labels, ..puzzle.clone() };
    let was_valid = Calendar::from_labels(&plain.labels).is_ok();
    if was_valid && plain.fixed().is_ok_and(|fixed| fixed.to_string() == text) {
        plain
    } else {
        puzzle
    }
}

/// The number of words in each line that has some, without the heading.
fn line_lengths(block: &[Row]) -> Vec<usize> {
    let mut lengths = Vec::from_iter(block.iter().map(|line| line.text.split_whitespace().count()));
    lengths[0] -= 1;
    lengths.retain(|&length| length > 0);
    lengths
}

/// The number of cells in each row, or in each layer, that has some.
fn cells_by(board: &Shape, part: fn(&Point) -> i32) -> Vec<usize> {
    let mut parts = Vec::from_iter(board.points().iter().map(part));
    parts.sort_unstable();
    parts.chunk_by(|first, second| first == second).map(<[i32]>::len).collect()
}

/// Labels that are laid out as the drawing is go row by row across the layers. Any others go layer by layer.
fn parse_labels_of_cubes(block: &[Row], board: &Shape) -> Result<Vec<Label>, String> {
    let has_bars = block.iter().any(|line| line.text.contains('|'));
    let mut block = block.to_vec();
    for line in &mut block {
        line.text = line.text.replace('|', " ");
    }
    let labels = parse_labels(&block, board)?;
    let lengths = line_lengths(&block);
    let follows_rows = lengths == cells_by(board, |point| point.row);
    let follows_layers = lengths.len() > 1 && lengths == cells_by(board, |point| point.layer);
    if has_bars && !follows_rows {
        return Err(format!(
            "{}: labels with | between their layers need a line for each row of the drawing, with a word for each cell",
            block[0].place()
        ));
    }
    if !has_bars && follows_rows && follows_layers {
        return Err(format!(
            "{}: a line may be a row or a layer; lay the labels out as the drawing is, with | between the layers",
            block[0].place()
        ));
    }
    if !follows_rows {
        return Ok(labels);
    }
    let mut as_drawn = board.points().to_vec();
    as_drawn.sort_by_key(|point| point.row);
    let mut labelled = Vec::from_iter(as_drawn.into_iter().zip(labels));
    labelled.sort_by_key(|&(point, _)| point);
    Ok(labelled.into_iter().map(|(_, label)| label).collect())
}

/// The labels in the order of the text.
fn parse_labels(block: &[Row], board: &Shape) -> Result<Vec<Label>, String> {
    let mut all_words = Vec::new();
    for row in block {
        for (position, text) in (1..).zip(row.text.split_whitespace()) {
            all_words.push(Word { text, line: row.line, position });
        }
    }
    // The first word is the heading.
    let words = &all_words[1..];
    if words.len() != board.area() {
        return Err(format!(
            "{}: there are {} labels for the board's {} cells; {}",
            block[0].place(),
            words.len(),
            board.area(),
            likely_cause(block)
        ));
    }

    let mut labels: Vec<Label> = Vec::new();
    let mut cell_of_label = HashMap::new();
    for Word { text, line, position } in words {
        let label = Label::plain(text);
        if !label.is_blank()
            && let Some(first) = cell_of_label.insert(label.printed.clone(), labels.len())
        {
            return Err(format!(
                "line {line}, word {position}: the label {text:?} is repeated, on cells {} and {} of the board; write {BLANK_LABEL} for a cell with no label",
                first + 1,
                labels.len() + 1
            ));
        }
        labels.push(label);
    }
    Ok(labels)
}

/// Why `block` may have more or fewer labels than it was meant to.
fn likely_cause(block: &[Row]) -> String {
    for line in &block[1..] {
        if is_heading(line) || line.text.trim_start().starts_with("##") {
            return format!("put a blank line before {}", line.place());
        }
    }
    if block.iter().any(|line| line.text.contains([',', ';'])) {
        return "labels have only spaces or tabs between them".to_owned();
    }
    format!("each # needs one word, which is {BLANK_LABEL} for no label, and a gap needs none")
}

/// If the labels have a line for each row of the board, names the first that is not as long as its row.
fn caution_of_misalignment(block: &[Row], board: &Shape) -> Option<String> {
    let (heading, lines) = block.split_first()?;
    let is_heading_alone = heading.text.split_whitespace().count() == 1;
    if !is_heading_alone || lines.len() != board.frame().height {
        return None;
    }
    for (row, line) in (0..).zip(lines) {
        let labels = line.text.split_whitespace().count();
        let cells = board.points().iter().filter(|point| point.row == row).count();
        if labels != cells {
            return Some(format!(
                "{}: row {} of the board has {cells} cells, and this line labels {labels}; labels fill the cells in reading order, whatever their lines",
                line.place(),
                row + 1
            ));
        }
    }
    None
}
