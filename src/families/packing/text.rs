//! The puzzle file: drawings separated by blank lines, the board first. See `docs/puzzles.md`.

use std::fmt;
use std::str::FromStr;

use super::puzzle::Piece;
use super::standard::standard_shape;
use super::{Calendar, Puzzle};
use crate::grid::{Bitboard, Point, Rect, Shape};

/// A row of text, and its line number from 1.
type Line<'a> = (usize, &'a str);

/// The runs of lines between blank ones, without comments.
fn blocks(text: &str) -> Vec<Vec<Line<'_>>> {
    let lines: Vec<Line> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim_start().starts_with("//"))
        .map(|(number, line)| (number, line.split("//").next().unwrap_or(line).trim_end()))
        .collect();
    lines
        .split(|(_, line)| line.is_empty())
        .filter(|block| !block.is_empty())
        .map(<[_]>::to_vec)
        .collect()
}

/// What follows `keyword`, if that is the first word of `line`.
fn after_keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let line = line.trim_start();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    first.eq_ignore_ascii_case(keyword).then_some(rest.trim())
}

fn is_heading(line: &str) -> bool {
    ["piece", "pieces", "labels"].iter().any(|keyword| after_keyword(line, keyword).is_some())
}

/// A shape, and where each of its points stands in the file.
struct Drawing {
    shape: Shape,
    places: Vec<String>,
}

/// `first_line` is where the block starts, which is before `rows` if it has a heading.
fn parse_drawing(first_line: usize, rows: &[Line]) -> Result<Drawing, String> {
    let (mut points, mut places) = (Vec::new(), Vec::new());
    for (row, (number, line)) in (0..).zip(rows) {
        if is_heading(line) {
            return Err(format!("line {number}: put a blank line before this heading"));
        }
        for (column, symbol) in (0..).zip(line.chars()) {
            let place = || format!("line {number}, cell {}", column + 1);
            match symbol {
                '#' if points.len() == Bitboard::CAPACITY => {
                    return Err(format!("{}: the drawing is over the limit of 64 cells", place()));
                }
                '#' => {
                    points.push(Point::new(row, column));
                    places.push(place());
                }
                '.' | ' ' | '\u{a0}' => {}
                '\t' => {
                    return Err(format!("{}: a tab has no set width; use . or spaces", place()));
                }
                _ => {
                    return Err(format!(
                        "{}: {symbol:?} is not # (a cell), . or a space; a title or comment starts with //",
                        place()
                    ));
                }
            }
        }
    }
    if points.is_empty() {
        return Err(format!("line {first_line}: the drawing has no # cell"));
    }
    Ok(Drawing { shape: Shape::new(points), places })
}

fn parse_board(block: &[Line]) -> Result<(Rect, Bitboard), String> {
    let (number, first) = block[0];
    if is_heading(first) {
        return Err(format!("line {number}: the board's drawing must come first"));
    }
    let shape = parse_drawing(number, block)?.shape;
    let (width, height) = (shape.width(), shape.height());
    let rect = Rect::new(width, height).ok_or_else(|| {
        format!("line {number}: the board's bounding box, {width}x{height}, is over the limit of 64 cells")
    })?;
    Ok((rect, shape.points().iter().map(|&point| rect.index(point)).collect()))
}

fn parse_labels(block: &[Line], cells: usize) -> Result<Vec<String>, String> {
    let words = block.iter().flat_map(|&(number, line)| {
        (1..).zip(line.split_whitespace()).map(move |word| (number, word))
    });
    let words: Vec<_> = words.skip(1).collect();
    if words.len() != cells {
        return Err(format!(
            "line {}: there are {} labels for the board's {cells} cells",
            block[0].0,
            words.len()
        ));
    }
    let mut labels: Vec<String> = Vec::new();
    for (number, (position, word)) in words {
        let label = word.to_lowercase();
        if labels.contains(&label) {
            return Err(format!("line {number}, word {position}: the label {word:?} is repeated"));
        }
        labels.push(label);
    }
    Ok(labels)
}

fn parse_piece(block: &[Line], earlier: &[Piece]) -> Result<(String, Shape), String> {
    let (number, first) = block[0];
    let (name, rows) = match after_keyword(first, "piece") {
        Some(name) => (name.to_ascii_uppercase(), &block[1..]),
        None => ((earlier.len() + 1).to_string(), block),
    };
    // A name becomes part of a column's name, which SQL reads without quotes and in any case.
    if !(1..=32).contains(&name.len())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    {
        return Err(format!(
            "line {number}: a piece's name is 1 to 32 ASCII letters, digits or _, not {name:?}"
        ));
    }
    let Drawing { shape, places } = parse_drawing(number, rows)?;
    if let Some(point) = shape.first_detached() {
        return Err(format!(
            "{}: this cell is not joined to the rest of piece {name}",
            places[point]
        ));
    }
    Ok((name, shape))
}

/// Adds standard pieces, from words such as `L` and `I2*4`.
fn add_standard_pieces(puzzle: &mut Puzzle, block: &[Line]) -> Result<(), String> {
    for &(number, line) in block {
        let words = (1..).zip(
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()),
        );
        for (position, word) in words.skip(usize::from(after_keyword(line, "pieces").is_some())) {
            let (place, word) =
                (format!("line {number}, word {position}"), word.to_ascii_uppercase());
            let (name, count) = word.split_once('*').unwrap_or((&word, "1"));
            let shape = standard_shape(name).map_err(|fault| format!("{place}: {fault}"))?;
            let count = count.parse::<u8>().ok().filter(|&count| count > 0);
            let count =
                count.ok_or_else(|| format!("{place}: write a number of pieces like {name}*3"))?;
            for copy in 1..=count {
                let name = if count == 1 { name.to_owned() } else { format!("{name}_{copy}") };
                add_piece(puzzle, &place, name, shape.clone())?;
            }
        }
    }
    Ok(())
}

fn add_piece(puzzle: &mut Puzzle, place: &str, name: String, shape: Shape) -> Result<(), String> {
    if puzzle.pieces.iter().any(|piece| piece.name == name) {
        return Err(format!("{place}: another piece is already named {name}"));
    }
    if shape.area() > puzzle.windows() {
        let cells = puzzle.board.len();
        return Err(format!(
            "{place}: with piece {name} the pieces need more than the board's {cells} cells"
        ));
    }
    let orientations = shape.orientations();
    let kind = puzzle.pieces.iter().position(|piece| orientations.contains(&piece.shape));
    puzzle.pieces.push(Piece { name, shape, kind: kind.unwrap_or(puzzle.pieces.len()) });
    Ok(())
}

impl FromStr for Puzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let blocks = blocks(text);
        let (first, rest) = blocks.split_first().ok_or("there is no drawing of a board")?;
        let (rect, board) = parse_board(first)?;
        let mut puzzle = Self { rect, board, labels: Vec::new(), pieces: Vec::new() };
        for block in rest {
            let (number, heading) = block[0];
            if after_keyword(heading, "pieces").is_some() {
                add_standard_pieces(&mut puzzle, block)?;
            } else if after_keyword(heading, "labels").is_none() {
                let (name, shape) = parse_piece(block, &puzzle.pieces)?;
                add_piece(&mut puzzle, &format!("line {number}"), name, shape)?;
            } else if puzzle.labels.is_empty() {
                puzzle.labels = parse_labels(block, board.len())?;
                Calendar::from_labels(&puzzle)
                    .map_err(|fault| format!("line {number}: {fault}"))?;
            } else {
                return Err(format!("line {number}: the board already has labels"));
            }
        }
        if puzzle.pieces.is_empty() {
            return Err(
                "there are no pieces: draw each after the board, with a blank line before it"
                    .to_owned(),
            );
        }
        Ok(puzzle)
    }
}

fn draw(f: &mut fmt::Formatter<'_>, shape: &Shape) -> fmt::Result {
    for row in 0..shape.height() as i32 {
        for column in 0..shape.width() as i32 {
            f.write_str(if shape.points().contains(&Point::new(row, column)) { "#" } else { "." })?;
        }
        writeln!(f)?;
    }
    Ok(())
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        draw(f, &Shape::new(self.rect.points(self.board)))?;
        if !self.labels.is_empty() {
            writeln!(f, "\nlabels {}", self.labels.join(" "))?;
        }
        for piece in &self.pieces {
            writeln!(f, "\npiece {}", piece.name)?;
            draw(f, &piece.shape)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMED: &str = "##\n##\n\nlabels\nA B\nC D\n\npiece d\n##\n\n#\n";

    #[test]
    fn a_puzzle_parses_the_text_it_prints() {
        let puzzle: Puzzle = NAMED.parse().unwrap();
        assert_eq!(puzzle.to_string(), "##\n##\n\nlabels a b c d\n\npiece D\n##\n\npiece 2\n#\n");
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }

    #[test]
    fn standard_pieces_are_as_if_they_were_drawn() {
        let parse = |pieces: &str| format!("####\n####\n\n{pieces}").parse::<Puzzle>();
        let drawn = parse("piece L3\n##\n#\n\npiece I2_1\n##\n\npiece I2_2\n##").unwrap();
        assert_eq!(parse("Pieces l3,\n i2*2"), Ok(drawn));
        for (pieces, expected) in [
            ("pieces L Q", "line 4, word 3: \"Q\" is not a standard piece"),
            ("pieces I2*0", "line 4, word 2: write a number of pieces like I2*3"),
            ("pieces I2 I2", "line 4, word 3: another piece is already named I2"),
            ("pieces I2*5", "line 4, word 2: with piece I2_5 the pieces need more"),
        ] {
            assert!(parse(pieces).unwrap_err().starts_with(expected), "{pieces}");
        }
    }

    #[test]
    fn layout_case_and_comments_change_nothing() {
        let loose = "// Title\n\n\n  ## \n// note\n  ##\t\n \n\nLABELS a\tb c d\n\n Piece\tD // domino\n.##.\n\n #";
        assert_eq!(loose.parse::<Puzzle>(), NAMED.parse());
    }

    #[test]
    fn a_calendar_is_recognised_or_told_what_it_lacks() {
        let apad = include_str!("../../../data/puzzles/apad.txt");
        let respelt =
            apad.replace("Sep", "Sept").replace("Jan", "JANUARY").replace(" 7\n", " 07\n");
        assert!(Calendar::of(&respelt.parse().unwrap()).is_some());
        for (label, typo, missing) in [("Oct", "Okt", "october"), ("31", "32", "day 31")] {
            let error = apad.replace(label, typo).parse::<Puzzle>().unwrap_err();
            assert_eq!(error, format!("line 11: a calendar needs exactly one label for {missing}"));
        }
    }

    #[test]
    fn errors_name_the_line_and_cell() {
        let too_wide = format!("#{}#\n\n#", ".".repeat(63));
        let too_many = format!("{}\n\n#", "#".repeat(65));
        for (text, expected) in [
            ("", "no drawing of a board"),
            ("##", "there are no pieces"),
            ("My puzzle\n##\n\n#", "line 1, cell 1: 'M' is not #"),
            ("##\n\t#\n\n#", "line 2, cell 1: a tab"),
            ("###\n\n#.#", "line 3, cell 3: this cell is not joined"),
            (
                "###\n\n##\n\n##",
                "line 5: with piece 2 the pieces need more than the board's 3 cells",
            ),
            ("###\n\n...", "line 3: the drawing has no # cell"),
            ("###\n\npiece a\n#\n\npiece A\n#", "line 6: another piece is already named A"),
            ("###\n\npiece a;b\n#", "line 3: a piece's name"),
            ("piece a\n#\n\n###", "line 1: the board's drawing must come first"),
            ("###\n\nlabels\na b\n\n#", "line 3: there are 2 labels for the board's 3 cells"),
            ("###\n\nlabels\na b A\n\n#", "line 4, word 3: the label \"A\" is repeated"),
            ("#\n\nlabels a\n\nlabels b\n\n#", "line 5: the board already has labels"),
            ("###\n\n#\npiece b\n#", "line 4: put a blank line before this heading"),
            (&too_wide, "line 1: the board's bounding box, 65x1, is over the limit"),
            (&too_many, "line 1, cell 65: the drawing is over the limit"),
        ] {
            let error = text.parse::<Puzzle>().unwrap_err();
            assert!(error.contains(expected), "{text:?} gave {error:?}");
        }
    }
}
