//! The pieces of a puzzle file: those that are drawn, and the standard ones that are only named.

use super::blocks::{after_keyword, is_heading, starts_with_keyword};
use super::draft::{Draft, parse_copies};
use super::drawing::parse_drawing;
use super::layout::{caution_of_comment, hexagon_hint};
use super::sets::named_pieces;
use crate::grid::{Grid, Shape};
use crate::puzzles::packing::model::any::{Copies, Supply};
use crate::puzzles::packing::model::puzzle::Freedom;
use crate::puzzles::packing::model::sides::check_places;
use crate::text::rows::Row;

const LONGEST_NAME: usize = 32;

pub fn is_valid_name(name: &str) -> bool {
    let is_plain = name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_');
    is_plain && (1..=LONGEST_NAME).contains(&name.len())
}

/// A word such as `L`, `I2*4` or `L3*0..2`, which names a piece and says how many of it there are.
struct Named {
    /// In upper case.
    name: String,
    copies: Copies,
    is_range: bool,
}

impl Named {
    fn parse(word: &str) -> Result<Self, String> {
        let (name, count) = word.split_once('*').unwrap_or((word, "1"));
        if name.is_empty() && word.starts_with('*') {
            return Err(format!("put {word} right after the piece's name, with no space"));
        }
        let name = name.to_ascii_uppercase();
        let (copies, is_range) = parse_copies(count, &format!("pieces like {name}*"))?;
        if copies.least == 0 && !is_range {
            return Err(format!(
                "write a number of pieces like {name}*3; for none, leave the piece out"
            ));
        }
        Ok(Self { name, copies, is_range })
    }

    fn supply(&self, name: String, shape: Shape, freedom: Freedom) -> Supply {
        Supply { name, shape, freedom, copies: self.copies, is_range: self.is_range }
    }

    /// A name becomes part of a column's name, which SQL reads without quotes and in any case.
    fn check_name(&self) -> Result<(), String> {
        let name = &self.name;
        let is_numbered = self.copies.least > 1 && !self.is_range;
        let ending = if is_numbered { format!("_{}", self.copies.least) } else { String::new() };
        if !is_valid_name(name) || name.len() + ending.len() > LONGEST_NAME {
            return Err(format!(
                "a piece's name is 1 to {LONGEST_NAME} ASCII letters, digits or _, not {name:?}"
            ));
        }
        Ok(())
    }
}

/// Reads what follows `piece`, such as `A*2 one-sided`.
fn parse_heading(heading: &str, default_name: &str) -> Result<(Named, Freedom), String> {
    let (word, freedom) = match heading.rsplit_once(char::is_whitespace) {
        Some((name, last_word)) => {
            let freedom = Freedom::named(last_word)
                .ok_or("a piece's name is one word, and only one-sided or fixed may follow it")?;
            (name.trim_end(), freedom)
        }
        // Unlike `fixed`, this cannot be a name.
        None if heading.eq_ignore_ascii_case("one-sided") => (default_name, Freedom::OneSided),
        None => (heading, Freedom::Free),
    };
    let named = Named::parse(word)?;
    named.check_name()?;
    Ok((named, freedom))
}

/// Adds a drawn piece, or several copies of it. With no heading, it is named by its position.
pub fn add_drawn_pieces(draft: &mut Draft, block: &[Row]) -> Result<(), String> {
    let first_line = &block[0];
    let default_name = (draft.piece_count() + 1).to_string();
    let (heading, rows) = match after_keyword(first_line, "piece") {
        Some(heading) => (heading, &block[1..]),
        None => (default_name.as_str(), block),
    };
    let (named, freedom) = parse_heading(heading, &default_name)
        .map_err(|fault| format!("{}: {fault}", first_line.place()))?;

    let drawing = parse_drawing(first_line, rows, draft.grid())?;
    let shape = drawing.shape.clone();
    if let Some(&cell) = drawing.variable.first() {
        return Err(format!(
            "{}: only a board has + cells, which may stay open",
            drawing.place(cell)
        ));
    }
    if let Some(cell) = shape.first_detached() {
        return Err(format!(
            "{}: this cell is not joined to the rest of piece {}; a space is a missing cell, and pieces have blank lines between them{}",
            drawing.place(cell),
            named.name,
            hexagon_hint(&shape)
        ));
    }
    if draft.grid() != Grid::Square {
        check_places(&shape).map_err(|fault| format!("{}: {fault}", first_line.place()))?;
    }
    draft.puzzle.layout_cautions.extend(caution_of_comment(rows));
    // A fault is put on the first cell for which the board has no room, if there is one.
    let place = |free_cells: usize| {
        if free_cells < drawing.shape.area() {
            drawing.place(free_cells).to_owned()
        } else {
            first_line.place()
        }
    };
    draft.add(named.supply(named.name.clone(), shape, freedom), place)
}

/// In `L4 fixed, S4`, or with a line break for the comma, `fixed` looks as if it were for `L4`.
fn caution_of_trailing_freedom(line: &Row) -> Option<String> {
    let names = after_keyword(line, "pieces").unwrap_or(&line.text);
    for phrase in names.split(',') {
        if let Some((_, last_word)) = phrase.trim().rsplit_once(char::is_whitespace)
            && Freedom::named(last_word).is_some()
        {
            return Some(format!(
                "{}: {last_word} is for the pieces after it, and not for the one before it",
                line.place()
            ));
        }
    }
    None
}

/// Adds standard pieces, from words such as `L`, `I2*4`, `trominoes*any`, and `fixed` for those that follow it.
pub fn add_standard_pieces(draft: &mut Draft, block: &[Row]) -> Result<(), String> {
    let mut freedom = Freedom::Free;
    // This is an error from a word such as `fixed` until a piece follows it.
    let mut freedom_is_used = Ok(());
    for line in block {
        let is_separator = |symbol: char| symbol.is_whitespace() || symbol == ',';
        let words = Vec::from_iter(line.text.split(is_separator).filter(|word| !word.is_empty()));
        let has_heading = starts_with_keyword(line, "pieces");
        if is_heading(line) && !has_heading {
            return Err(format!("{}: put a blank line before this heading", line.place()));
        }
        let restates_freedom = words.get(1).is_some_and(|word| Freedom::named(word).is_some());
        if has_heading && freedom != Freedom::Free && !restates_freedom {
            draft.puzzle.layout_cautions.push(format!(
                "{}: these pieces are limited as those above are; if they are free, put a blank line before them",
                line.place()
            ));
        }
        draft.puzzle.layout_cautions.extend(caution_of_trailing_freedom(line));

        for (position, word) in (1..).zip(words).skip(usize::from(has_heading)) {
            let place = format!("{}, word {position}", line.place());
            let at_word = |fault: String| format!("{place}: {fault}");
            if let Some(named) = Freedom::named(word) {
                freedom_is_used?;
                freedom = named;
                freedom_is_used =
                    Err(at_word(format!("put {word} before the pieces that it is for")));
            } else {
                for supply in standard_supplies(word, freedom, draft.grid()).map_err(at_word)? {
                    draft.add(supply, |_| place.clone())?;
                }
                freedom_is_used = Ok(());
            }
        }
    }
    freedom_is_used
}

/// The supply of one standard piece, or of each of a set.
fn standard_supplies(word: &str, freedom: Freedom, grid: Grid) -> Result<Vec<Supply>, String> {
    let named = Named::parse(word)?;
    let members = named_pieces(&named.name, freedom, grid)?;
    Ok(members.into_iter().map(|(name, shape)| named.supply(name, shape, freedom)).collect())
}
