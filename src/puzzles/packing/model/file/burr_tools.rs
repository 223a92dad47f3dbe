//! The `.xmpuzzle` files of Andreas Röver's BurrTools, once they are unpacked.
//!
//! A file has shapes, and problems that each name one as the result and others as the pieces. A shape has a
//! character for each cell of a box: `#` is filled, `+` variable and `_` empty, and digits after it are its colour.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::drawing::{Drawing, DrawnCell, too_many_cells};
use super::foreign::{Foreign, ForeignPiece, choose};
use crate::grid::{Grid, Point};
use crate::puzzles::packing::model::any::Copies;
use crate::puzzles::packing::model::puzzle::Freedom;
use crate::puzzles::packing::model::sides::MOST_CELLS;
use crate::text::units::grouped;

/// Its grids, by their numbers.
const GRID_NAMES: [&str; 5] =
    ["bricks", "triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];

/// BurrTools numbers its shapes in 16 bits.
const MOST_ELEMENTS: usize = 1 << 16;

/// Its own files nest about ten deep.
const MOST_DEPTH: usize = 1_000;

const LONGEST_NAME_SHOWN: usize = 40;

const ONLY_ASSEMBLIES: &str = "this counts assemblies, and does not test whether they come apart";
const NO_COLOURS: &str = "colour constraints are not supported";

pub fn is_its_format(text: &str) -> bool {
    let text = text.trim_start();
    ["<?", "<!", "<puzzle"].iter().any(|start| text.starts_with(start))
}

/// An element that matters here, and the line on which it starts.
struct Element {
    line: usize,
    attributes: Vec<(String, String)>,
    text: String,
}

impl Element {
    fn new(tag: &BytesStart, line: usize) -> Result<Self, String> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false).take(MOST_DEPTH) {
            let attribute = attribute.map_err(|fault| format!("line {line}: {fault}"))?;
            attributes.push((attribute.key.as_ref().to_owned(), attribute.value.into_owned()));
        }
        Ok(Self { line, attributes, text: String::new() })
    }

    fn fault(&self, fault: &str) -> String {
        format!("line {}: {fault}", self.line)
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn number(&self, name: &str) -> Result<Option<usize>, String> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let number: u32 = value
            .trim()
            .parse()
            .map_err(|_| self.fault(&format!("{name}={value:?} is not a whole number")))?;
        Ok(Some(number as usize))
    }

    fn required_number(&self, name: &str) -> Result<usize, String> {
        self.number(name)?.ok_or_else(|| self.fault(&format!("the attribute {name} is missing")))
    }
}

struct Problem {
    element: Element,
    pieces: Vec<Element>,
    result: Option<Element>,
    /// A pair of colours that it allows, if it has any.
    colour_pair: Option<Element>,
}

#[derive(Default)]
struct Document {
    grid: Option<Element>,
    shapes: Vec<Element>,
    problems: Vec<Problem>,
    elements: usize,
}

impl Document {
    /// `path` has the names of the element's ancestors, and then its own.
    fn add(&mut self, path: &[&str], tag: &BytesStart, line: usize) -> Result<(), String> {
        let element = || Element::new(tag, line);
        match (path, self.problems.last_mut()) {
            ([root], _) if *root != "puzzle" => {
                return Err(format!(
                    "line {line}: this XML is not a BurrTools file, which starts with <puzzle>"
                ));
            }
            ([_, "gridType"], _) => self.grid = Some(element()?),
            ([_, "shapes", "voxel"], _) => self.shapes.push(element()?),
            ([_, "problems", "problem"], _) => {
                self.problems.push(Problem {
                    element: element()?,
                    pieces: Vec::new(),
                    result: None,
                    colour_pair: None,
                });
            }
            ([_, "problems", "problem", "shapes", "shape"], Some(problem)) => {
                problem.pieces.push(element()?)
            }
            ([_, "problems", "problem", "result"], Some(problem)) => {
                problem.result = Some(element()?)
            }
            ([_, "problems", "problem", "bitmap", "pair"], Some(problem)) => {
                problem.colour_pair = Some(element()?)
            }
            _ => return Ok(()),
        }
        self.elements += 1;
        if self.elements > MOST_ELEMENTS {
            return Err(format!(
                "line {line}: the file is over the limit of {} shapes, problems and pieces",
                grouped(MOST_ELEMENTS)
            ));
        }
        Ok(())
    }

    /// Keeps only what it needs, since most of a large file is saved solutions.
    fn read(text: &str) -> Result<Self, String> {
        let mut document = Self::default();
        let mut reader = Reader::from_str(text);
        let mut open: Vec<String> = Vec::new();
        let mut line = 1;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader
                .read_event()
                .map_err(|fault| format!("line {line}: the XML is damaged: {fault}"))?;
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    if open.len() == MOST_DEPTH {
                        return Err(format!(
                            "line {line}: the XML is nested over {MOST_DEPTH} deep"
                        ));
                    }
                    open.push(tag.name().as_ref().to_owned());
                    document.add(
                        &Vec::from_iter(open.iter().take(6).map(String::as_str)),
                        tag,
                        line,
                    )?;
                }
                Event::Text(cells)
                    if open.get(1..).is_some_and(|path| path == ["shapes", "voxel"]) =>
                {
                    document.shapes.last_mut().expect("it is open").text += cells;
                }
                Event::Eof if open.is_empty() => return Ok(document),
                Event::Eof => {
                    return Err(format!(
                        "line {line}: the file ends inside <{}>",
                        open[open.len() - 1]
                    ));
                }
                _ => {}
            }
            if matches!(event, Event::End(_) | Event::Empty(_)) {
                open.pop();
            }
            let read = &text.as_bytes()[start..reader.buffer_position() as usize];
            line += read.iter().filter(|&&byte| byte == b'\n').count();
        }
    }

    fn check_grid(&self) -> Result<(), String> {
        let Some(grid) = &self.grid else { return Ok(()) };
        match grid.required_number("type")? {
            0 => Ok(()),
            number => {
                let name = GRID_NAMES
                    .get(number)
                    .map_or(format!("type {number}"), |name| name.to_string());
                Err(grid.fault(&format!("BurrTools' grid of {name} is not supported; only its bricks are, which are cubes")))
            }
        }
    }

    /// The shape that an element names by its `id`, and its name.
    fn shape(&self, naming: &Element) -> Result<(&Element, String), String> {
        let id = naming.required_number("id")?;
        let shape = self
            .shapes
            .get(id)
            .ok_or_else(|| naming.fault(&format!("the file has no shape with the id {id}")))?;
        // BurrTools shows its shapes as S1, S2 and so on.
        Ok((shape, shape.get("name").map_or(format!("S{}", id + 1), str::to_owned)))
    }
}

fn drawing(shape: &Element, name: &str) -> Result<Drawing, String> {
    // A whole file may be one line.
    let short_name = String::from_iter(name.chars().take(LONGEST_NAME_SHOWN));
    let whereabouts = format!("shape {short_name:?}, line {}", shape.line);
    let width = shape.required_number("x")?;
    let height = shape.required_number("y")?;
    let places = width.saturating_mul(height).saturating_mul(shape.required_number("z")?);
    let mut cells = Vec::new();
    let mut index = 0;
    for symbol in shape.text.chars().filter(|symbol| !symbol.is_whitespace()) {
        let place = |index: usize| format!("{whereabouts}, cell {}", index + 1);
        match symbol {
            '0' => continue,
            '1'..='9' => {
                return Err(format!(
                    "{}: this cell has a colour, and {NO_COLOURS}",
                    place(index.max(1) - 1)
                ));
            }
            '_' | '#' | '+' if index == places => {
                return Err(format!("{}: the shape's box has only {places} cells", place(index)));
            }
            '_' => {}
            '#' | '+' if cells.len() == MOST_CELLS => return Err(too_many_cells(&place(index))),
            '#' | '+' => {
                // Its y goes up the page, and our rows go down.
                let row = -((index / width % height) as i32);
                let point = Point {
                    layer: (index / width / height) as i32,
                    row,
                    column: (index % width) as i32,
                };
                cells.push(DrawnCell { point, is_variable: symbol == '+', place: place(index) });
            }
            _ => {
                return Err(format!(
                    "{}: {symbol:?} is not # (filled), + (variable) or _ (empty)",
                    place(index)
                ));
            }
        }
        index += 1;
    }
    if index < places {
        return Err(format!(
            "{whereabouts}: the shape gives {index} of the {places} cells of its box"
        ));
    }
    if cells.is_empty() {
        return Err(format!("{whereabouts}: the shape is empty"));
    }
    Ok(Drawing::new(Grid::Cube, cells))
}

fn copies(piece: &Element) -> Result<Copies, String> {
    let (least, most) = match (piece.number("count")?, piece.number("min")?, piece.number("max")?) {
        (Some(count), _, _) => (count, count),
        (None, Some(least), Some(most)) => (least, most),
        _ => (1, 1),
    };
    if least > most {
        return Err(piece.fault("min is more than max"));
    }
    if most > MOST_CELLS {
        return Err(
            piece.fault(&format!("{most} copies are over the limit of {}", grouped(MOST_CELLS)))
        );
    }
    Ok(Copies { least, most: Some(most) })
}

pub fn parse(text: &str, number: Option<usize>) -> Result<Foreign, String> {
    let document = Document::read(text)?;
    document.check_grid()?;
    let (chosen, caution) = choose(document.problems.len(), number)?;
    let problem = &document.problems[chosen];
    if let Some(pair) = &problem.colour_pair {
        return Err(pair.fault(&format!("this problem pairs colours, and {NO_COLOURS}")));
    }
    let result = problem
        .result
        .as_ref()
        .ok_or_else(|| problem.element.fault("the problem has no result shape"))?;
    let (result, result_name) = document.shape(result)?;
    let board = drawing(result, &result_name)?;

    let mut pieces = Vec::new();
    let mut piece_cells = 0;
    for piece in &problem.pieces {
        let copies = copies(piece)?;
        if copies.most == Some(0) {
            continue;
        }
        let (shape, name) = document.shape(piece)?;
        // One shape may be named many times, so the file's length is no bound on this.
        piece_cells += shape.text.len();
        if piece_cells > 16 * MOST_CELLS {
            return Err(piece.fault(&format!(
                "the boxes of the pieces are over the limit of {} cells",
                grouped(16 * MOST_CELLS)
            )));
        }
        let drawing = drawing(shape, &name)?;
        if let Some(&cell) = drawing.variable.first() {
            return Err(format!("{}: a piece cannot have a variable cell", drawing.place(cell)));
        }
        pieces.push(ForeignPiece { name, drawing, copies });
    }

    // As in BurrTools, a limit on holes counts only where the pieces leave a choice.
    let has_ranges = pieces.iter().any(|piece| piece.copies.most != Some(piece.copies.least));
    let most_holes = problem.element.number("maxHoles")?.filter(|_| has_ranges);
    let windows = match most_holes {
        _ if board.variable.is_empty() => Some(Copies::exactly(0)),
        Some(most) => Some(Copies { least: 0, most: Some(most.min(board.variable.len())) }),
        None => None,
    };
    let cautions = caution.into_iter().chain([ONLY_ASSEMBLIES.to_owned()]).collect();
    Ok(Foreign { board, pieces, freedom: Freedom::Free, windows, cautions })
}
