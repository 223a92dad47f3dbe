//! Draws placements on a board as text, in Rust and in SQL, for the families that have a `placements` table.

use crate::engine::{Inputs, View};
use crate::error::Result;
use crate::grid::{Frame, set_bits};
use crate::store::{Batch, Field, Table};

/// A symbol, and the column with the id of the placement that gets it.
pub type Layer = (char, String);

/// A board on which placements are drawn.
#[derive(Clone)]
pub struct Canvas {
    pub frame: Frame,
    /// The symbol of each cell of the bounding box that nothing covers.
    pub background: String,
    /// The table that has the `cells` of each placement, in the order of their ids.
    pub placements: Table,
}

/// The cells of a placement, which are stored as a mask, or as a list in text.
fn cells(field: Field) -> Vec<usize> {
    match field {
        Field::Integer(mask) => set_bits(mask as u64).collect(),
        Field::Text(list) => serde_json::from_str(list).unwrap_or_default(),
        Field::Flag(_) => Vec::new(),
    }
}

/// The cells in `column` of each row.
pub fn stored_cells(batch: &Batch, column: &str) -> impl Iterator<Item = Vec<usize>> {
    let column = batch.position(column);
    (0..batch.rows()).map(move |row| cells(batch.field(column, row)))
}

impl Canvas {
    /// The board as one line. Each layer has a symbol, and the cells that get it.
    fn draw<'a>(&self, layers: impl IntoIterator<Item = (char, &'a Vec<usize>)>) -> String {
        let mut symbols = Vec::from_iter(self.background.chars());
        for (symbol, cells) in layers {
            for &cell in cells {
                symbols[cell] = symbol;
            }
        }
        self.frame.line(&symbols)
    }

    /// Whether the stored `cells` have cell `i`, in SQL.
    fn covers_sql(&self, cells: &str) -> String {
        if self.background.len() <= 64 {
            format!("({cells} >> i::UBIGINT) & 1 = 1")
        } else {
            format!("list_contains({cells}::INT[], i)")
        }
    }

    /// A drawing in SQL. `cases` are the arms of a `CASE` that give cell `i` a symbol.
    fn sql_of_cases(&self, cases: &str) -> String {
        let Frame { width, height, layers, .. } = self.frame;
        let background = &self.background;
        let mut separator = "'/'".to_owned();
        let mut indices = format!("range({})", self.frame.area());
        // The layers of a row stand side by side, so the text is not in the order of the indices.
        if layers > 1 {
            separator = format!("if(i < {}, '/', '|')", width * height);
            let line =
                format!("(place // {width} % {layers}) * {height} + place // {}", width * layers);
            indices = format!("[({line}) * {width} + place % {width} FOR place IN {indices}]");
        }
        format!(
            "array_to_string([if(i > 0 AND i % {width} = 0, {separator}, '') || CASE{cases}\n    \
             ELSE substr('{background}', i + 1, 1) END FOR i IN {indices}], '')"
        )
    }

    /// The same drawing in SQL. Each layer has a symbol, and the name of a table with `cells`.
    fn sql(&self, layers: impl IntoIterator<Item = (char, String)>) -> String {
        let mut cases = String::new();
        for (symbol, source) in layers {
            cases += &format!(
                "\n    WHEN {} THEN '{symbol}'",
                self.covers_sql(&format!("{source}.cells"))
            );
        }
        self.sql_of_cases(&cases)
    }

    fn read_placements(&self, inputs: &Inputs) -> Result<Vec<Vec<usize>>> {
        let mut placements = Vec::new();
        inputs.table(self.placements.clone()).read(|batch| {
            placements.extend(stored_cells(batch, "cells"));
            Ok(())
        })?;
        Ok(placements)
    }

    /// Returns what draws a batch of rows that have these `layers`.
    pub fn painter(
        &self,
        inputs: &Inputs,
        layers: &[Layer],
    ) -> Result<impl Fn(&Batch) -> Vec<String>> {
        let placements = self.read_placements(inputs)?;
        Ok(move |batch: &Batch| {
            let columns: Vec<(char, &[i32])> =
                layers.iter().map(|(symbol, name)| (*symbol, batch.int32(name))).collect();
            let mut drawings = Vec::with_capacity(batch.rows());
            for row in 0..batch.rows() {
                let placed =
                    |&(symbol, ids): &(char, &[i32])| (symbol, &placements[ids[row] as usize]);
                drawings.push(self.draw(columns.iter().map(placed)));
            }
            drawings
        })
    }

    /// The view that draws each placement alone.
    pub fn placements_view(self) -> View {
        View {
            table: self.placements.name,
            column: "drawing",
            sql: self.sql([('#', "t".to_owned())]),
            joins: String::new(),
            sources: Vec::new(),
            read: Box::new(move |inputs, visit| {
                inputs.table(self.placements.clone()).read(|batch| {
                    let drawings =
                        stored_cells(batch, "cells").map(|cells| self.draw([('#', &cells)]));
                    visit(batch, drawings.collect())
                })
            }),
        }
    }

    /// The view of `table` whose `column` draws all the `layers` of a row together.
    pub fn layered_view(self, table: Table, column: &'static str, layers: Vec<Layer>) -> View {
        let join = |(_, name): &Layer| {
            format!("\nJOIN placements of_{name} ON of_{name}.placement_id = t.{name}")
        };
        View {
            table: table.name,
            column,
            sql: self.sql(layers.iter().map(|(symbol, name)| (*symbol, format!("of_{name}")))),
            joins: layers.iter().map(join).collect(),
            sources: vec![self.placements.name],
            read: Box::new(move |inputs, visit| {
                let paint = self.painter(inputs, &layers)?;
                inputs.table(table.clone()).read(|batch| visit(batch, paint(batch)))
            }),
        }
    }

    /// The view of `table` whose `column` draws the placements in a row's JSON `list`, with the `symbols` in turn.
    pub fn listed_view(
        self,
        table: Table,
        column: &'static str,
        list: &'static str,
        symbols: &'static str,
    ) -> View {
        let covers = self.covers_sql("placed.cells[id + 1]");
        let position = format!("list_position([{covers} FOR id IN t.{list}::INT[]], true)");
        View {
            table: table.name,
            column,
            sql: self.sql_of_cases(&format!("\n    WHEN {position} > 0\n    THEN substr('{symbols}', {position}, 1)")),
            joins: "\nCROSS JOIN (SELECT list(cells ORDER BY placement_id) AS cells FROM placements) placed".to_owned(),
            sources: vec![self.placements.name],
            read: Box::new(move |inputs, visit| {
                let placements = self.read_placements(inputs)?;
                let draw = |ids: &str| {
                    let placed = cells(Field::Text(ids)).into_iter().filter_map(|id| placements.get(id));
                    self.draw(symbols.chars().zip(placed))
                };
                inputs.table(table.clone()).read(|batch| visit(batch, batch.text(list).map(draw).collect()))
            }),
        }
    }
}
