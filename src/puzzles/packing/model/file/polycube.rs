//! The puzzle definitions of Matthew Busche's polycube.
//!
//! `D:xDim=3:yDim=3:zDim=3` opens a box, and `~D` closes it. `C:name=A:layout=0 0 0, 1 0 0` gives a piece by its
//! cells. Between `L` and `~L`, pieces are drawn by their names, with a comma between layers. A *stationary*
//! piece is taken out of the box.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{Drawing, DrawnCell, too_many_cells};
use super::foreign::{Foreign, ForeignPiece, choose};
use crate::grid::{Grid, Point, Size};
use crate::puzzles::packing::model::any::Copies;
use crate::puzzles::packing::model::puzzle::Freedom;
use crate::puzzles::packing::model::sides::{MOST_CELLS, Sides};
use crate::text::rows::{self, Row};

/// The lines that say something, without their comments.
fn lines(text: &str) -> Vec<Row> {
    let mut lines = rows::lines(text);
    for line in &mut lines {
        line.text.truncate(line.text.find('#').unwrap_or(line.text.len()));
    }
    lines.retain(|line| !line.is_blank());
    lines
}

fn directive(line: &Row) -> String {
    line.text.split(':').next().unwrap_or_default().trim().to_ascii_uppercase()
}

pub fn is_its_format(text: &str) -> bool {
    // A title may stand above the first definition, and then the message for that should be polycube's.
    text.lines().any(|line| {
        line.split_once(':').is_some_and(|(first, rest)| {
            first.trim().eq_ignore_ascii_case("d") && rest.to_ascii_lowercase().contains("xdim")
        })
    })
}

/// The settings of a directive, such as `name=A`, by their names in lower case.
struct Settings<'a> {
    line: &'a Row,
    values: BTreeMap<String, &'a str>,
}

impl<'a> Settings<'a> {
    fn parse(line: &'a Row, known: &[&str]) -> Result<Self, String> {
        let mut values = BTreeMap::new();
        for field in line.text.split(':').skip(1).filter(|field| !field.trim().is_empty()) {
            let (name, value) = field.split_once('=').unwrap_or((field, "1"));
            let name = name.trim();
            if !known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                return Err(format!(
                    "{}: {name:?} is not a setting here (choices: {})",
                    line.place(),
                    known.join(", ")
                ));
            }
            if values.insert(name.to_ascii_lowercase(), value.trim()).is_some() {
                return Err(format!("{}: {name} is set twice", line.place()));
            }
        }
        Ok(Self { line, values })
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.values.get(&name.to_ascii_lowercase()).copied()
    }

    fn require(&self, name: &str) -> Result<&'a str, String> {
        self.get(name)
            .ok_or_else(|| format!("{}: the setting {name} is missing", self.line.place()))
    }

    fn side(&self, name: &str) -> Result<usize, String> {
        let side = self.require(name)?.parse().ok().filter(|&side| side > 0);
        side.ok_or_else(|| format!("{}: {name} is not a whole number from 1", self.line.place()))
    }
}

struct Piece {
    name: String,
    is_stationary: bool,
    cells: Vec<DrawnCell>,
}

/// One definition, as far as it has been read.
struct Definition {
    place: String,
    sides: Sides,
    is_one_sided: bool,
    pieces: Vec<Piece>,
    names: BTreeSet<String>,
}

impl Definition {
    fn open(line: &Row) -> Result<Self, String> {
        let place = line.place();
        let settings = Settings::parse(line, &["xDim", "yDim", "zDim", "oneSide"])?;
        let face = Size::new(settings.side("xDim")?, settings.side("yDim")?);
        let sides = Sides { face, layers: Some(settings.side("zDim")?) };
        let sides = sides.checked().map_err(|fault| format!("{place}: {fault}"))?;
        let is_one_sided = match settings.get("oneSide") {
            None | Some("0") => false,
            Some("1") => true,
            Some(_) => return Err(format!("{place}: oneSide stands alone, or is 0 or 1")),
        };
        Ok(Self { place, sides, is_one_sided, pieces: Vec::new(), names: BTreeSet::new() })
    }

    fn add(&mut self, piece: Piece) -> Result<(), String> {
        let mut points = BTreeSet::new();
        if let Some(repeated) = piece.cells.iter().find(|cell| !points.insert(cell.point)) {
            return Err(format!("{}: piece {} already has this cell", repeated.place, piece.name));
        }
        if let Some(excess) = piece.cells.get(MOST_CELLS) {
            return Err(too_many_cells(&excess.place));
        }
        if !self.names.insert(piece.name.clone()) {
            return Err(format!(
                "{}: another piece is already named {}",
                piece.cells[0].place, piece.name
            ));
        }
        self.pieces.push(piece);
        Ok(())
    }

    fn add_by_coordinates(&mut self, line: &Row) -> Result<(), String> {
        let settings = Settings::parse(line, &["name", "type", "layout"])?;
        let is_stationary = match settings.get("type").unwrap_or("M") {
            "M" | "m" => false,
            "S" | "s" => true,
            _ => return Err(format!("{}: the type is M (mobile) or S (stationary)", line.place())),
        };
        let mut cells = Vec::new();
        for (number, triple) in (1..).zip(settings.require("layout")?.split(',')) {
            let place = format!("{}, cell {number}", line.place());
            let coordinate = |word: &str| {
                word.parse().ok().filter(|part: &i32| part.unsigned_abs() as usize <= MOST_CELLS)
            };
            let parts: Option<Vec<i32>> = triple.split_whitespace().map(coordinate).collect();
            let Some(&[x, y, z]) = parts.as_deref() else {
                return Err(format!("{place}: a cell is three small whole numbers, such as 0 1 2"));
            };
            // Its y goes up the page, and our rows go down.
            let point = Point { layer: z, row: self.sides.face.height as i32 - 1 - y, column: x };
            cells.push(DrawnCell { point, is_variable: false, place });
        }
        self.add(Piece { name: settings.require("name")?.to_owned(), is_stationary, cells })
    }

    fn add_by_layout(&mut self, heading: &Row, rows: &[Row]) -> Result<(), String> {
        let settings = Settings::parse(heading, &["stationary"])?;
        let stationary =
            BTreeSet::from_iter(settings.get("stationary").unwrap_or("").split_whitespace());
        let mut cells_by_name: BTreeMap<&str, Vec<DrawnCell>> = BTreeMap::new();
        for (row, line) in (0..).zip(rows) {
            let mut number = 0;
            for (layer, names) in (0..).zip(line.text.split(',')) {
                for (column, name) in (0..).zip(names.split_whitespace()) {
                    number += 1;
                    if name != "." {
                        let place = format!("{}, cell {number}", line.place());
                        let point = Point { layer, row, column };
                        cells_by_name.entry(name).or_default().push(DrawnCell {
                            point,
                            is_variable: false,
                            place,
                        });
                    }
                }
            }
        }
        if let Some(missing) = stationary.iter().find(|name| !cells_by_name.contains_key(*name)) {
            return Err(format!(
                "{}: the stationary piece {missing} is not drawn",
                heading.place()
            ));
        }
        for (name, cells) in cells_by_name {
            self.add(Piece {
                name: name.to_owned(),
                is_stationary: stationary.contains(name),
                cells,
            })?;
        }
        Ok(())
    }

    /// `lines` are all between its `D` and its `~D`.
    fn add_pieces(&mut self, mut lines: &[Row]) -> Result<(), String> {
        while let Some((line, rest)) = lines.split_first() {
            lines = rest;
            match directive(line).as_str() {
                "C" => self.add_by_coordinates(line)?,
                "L" => {
                    let end = rest.iter().position(|line| directive(line) == "~L");
                    let end =
                        end.ok_or_else(|| format!("{}: no ~L closes this layout", line.place()))?;
                    self.add_by_layout(line, &rest[..end])?;
                    lines = &rest[end + 1..];
                }
                _ => {
                    return Err(format!(
                        "{}: a line of a definition starts with C or L, or is ~D",
                        line.place()
                    ));
                }
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Foreign, String> {
        let is_flat = |piece: &Piece| {
            piece.cells.iter().all(|cell| cell.point.layer == piece.cells[0].point.layer)
        };
        let grid = if self.sides.layers == Some(1) && self.pieces.iter().all(is_flat) {
            Grid::Square
        } else {
            Grid::Cube
        };
        if self.is_one_sided && grid == Grid::Cube {
            return Err(format!(
                "{}: with oneSide, the box and each piece have one layer",
                self.place
            ));
        }
        let mut open = BTreeSet::from_iter(self.sides.board(Grid::Cube)?.points().iter().copied());
        let mut pieces = Vec::new();
        for Piece { name, is_stationary, cells } in self.pieces {
            if !is_stationary {
                pieces.push(ForeignPiece {
                    name,
                    drawing: Drawing::new(grid, cells),
                    copies: Copies::exactly(1),
                });
            } else if let Some(cell) = cells.iter().find(|cell| !open.remove(&cell.point)) {
                return Err(format!(
                    "{}: the stationary piece {name} is outside the box here, or on another",
                    cell.place
                ));
            }
        }
        if open.is_empty() {
            return Err(format!("{}: the stationary pieces fill the whole box", self.place));
        }
        let board_cell = |point| DrawnCell { point, is_variable: false, place: self.place.clone() };
        Ok(Foreign {
            board: Drawing::new(grid, open.into_iter().map(board_cell).collect()),
            pieces,
            freedom: if self.is_one_sided { Freedom::OneSided } else { Freedom::Free },
            // polycube's pieces must fill its box.
            windows: Some(Copies::exactly(0)),
            cautions: Vec::new(),
        })
    }
}

pub fn parse(text: &str, number: Option<usize>) -> Result<Foreign, String> {
    let lines = lines(text);
    let definitions = Vec::from_iter(lines.split_inclusive(|line| directive(line) == "~D"));
    for definition in &definitions {
        let place = definition[0].place();
        if directive(&definition[0]) != "D" {
            return Err(format!(
                "{place}: a definition for polycube starts with D:, and a comment with #"
            ));
        }
        if directive(&definition[definition.len() - 1]) != "~D" {
            return Err(format!("{place}: no ~D closes this definition"));
        }
    }
    let (chosen, caution) = choose(definitions.len(), number)?;
    let lines = definitions[chosen];
    let mut definition = Definition::open(&lines[0])?;
    definition.add_pieces(&lines[1..lines.len() - 1])?;
    Ok(Foreign { cautions: Vec::from_iter(caution), ..definition.finish()? })
}
