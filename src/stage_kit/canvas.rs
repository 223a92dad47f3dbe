//! Draws placements on a board as text, in Rust and in SQL, for the families that have a `placements` table.

use std::rc::Rc;

use super::painter::{Painter, Parts};
use crate::engine::{Inputs, View, ViewSql};
use crate::error::Result;
use crate::grid::{Frame, set_bits};
use crate::store::{Batch, Field, Table};

/// A symbol, and the column with the id of the placement that gets it.
pub type Layer = (char, String);

/// A DuckDB variable has the cells of every placement, so that no drawing needs a join to get them.
const PLACEMENT_CELLS: &str = "getvariable('placement_cells')";
const SET_PLACEMENT_CELLS: &str =
    "SET VARIABLE placement_cells = (SELECT list(cells ORDER BY placement_id) FROM placements);\n";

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

    /// The same drawing in SQL. Each layer has a symbol, and an expression for the id of its placement.
    pub fn sql(&self, layers: impl IntoIterator<Item = (char, String)>) -> ViewSql {
        let mut cases = String::new();
        let mut helpers = Vec::new();
        for (number, (symbol, id)) in layers.into_iter().enumerate() {
            let helper = format!("layer_{number}");
            cases += &format!("\n    WHEN {} THEN '{symbol}'", self.covers_sql(&helper));
            helpers.push((helper, format!("{PLACEMENT_CELLS}[{id} + 1]")));
        }
        ViewSql { expression: self.sql_of_cases(&cases), helpers, ..ViewSql::default() }
    }

    fn painter(&self, inputs: &Inputs, symbols: &str, parts: Parts) -> Result<Painter> {
        let mut placements = Vec::new();
        inputs.table(self.placements.clone()).read(|batch| {
            placements.extend(stored_cells(batch, "cells"));
            Ok(())
        })?;
        Ok(Painter::new(self.frame, &self.background, &placements, symbols, parts))
    }

    /// What draws rows that have these `layers`.
    pub fn layered_painter(&self, inputs: &Inputs, layers: &[Layer]) -> Result<Painter> {
        let (symbols, columns): (String, Vec<String>) = layers.iter().cloned().unzip();
        self.painter(inputs, &symbols, Parts::Columns(columns))
    }

    /// The view of a table whose rows have their own placements.
    fn view(
        self,
        table: Table,
        column: &'static str,
        sql: ViewSql,
        symbols: String,
        parts: Parts,
    ) -> View {
        let name = table.name;
        let sources = vec![self.placements.name];
        let first_column = table.columns()[0].clone();
        let has_row_ids =
            first_column.name().ends_with("_id") && first_column.type_name() == "int64";
        let open = Rc::new(move |inputs: &Inputs| -> Result<_> {
            Ok((inputs.table(table.clone()), self.painter(inputs, &symbols, parts.clone())?))
        });
        let open_again = Rc::clone(&open);
        let by_id = move |inputs: &Inputs, ids: &[i64]| {
            let (reader, painter) = open_again(inputs)?;
            painter.draw_ids(&reader, first_column.name(), ids)
        };
        View {
            table: name,
            column,
            sql,
            sources,
            read: Box::new(move |inputs, visit| {
                let (reader, painter) = open(inputs)?;
                reader.read(|batch| visit(batch, &|rows| painter.draw_rows(batch, rows)))
            }),
            by_id: if has_row_ids { Some(Box::new(by_id)) } else { None },
        }
    }

    /// The view that draws each placement alone. It must come before the others, and `macros` follow it.
    pub fn placements_view(self, macros: &str) -> View {
        let sql = ViewSql {
            expression: self
                .sql_of_cases(&format!("\n    WHEN {} THEN '#'", self.covers_sql("layer"))),
            helpers: vec![("layer".to_owned(), "t.cells".to_owned())],
            joins: String::new(),
            statements: format!("{SET_PLACEMENT_CELLS}{macros}"),
        };
        let table = self.placements.clone();
        self.view(
            table,
            "drawing",
            sql,
            "#".to_owned(),
            Parts::Columns(vec!["placement_id".to_owned()]),
        )
    }

    /// The view of `table` whose `column` draws all the `layers` of a row together.
    pub fn layered_view(self, table: Table, column: &'static str, layers: Vec<Layer>) -> View {
        let sql = self.sql(layers.iter().map(|(symbol, name)| (*symbol, format!("t.{name}"))));
        let (symbols, columns) = layers.into_iter().unzip();
        self.view(table, column, sql, symbols, Parts::Columns(columns))
    }

    /// The view of `table` whose `column` draws the placements in a row's JSON `list`, with the `symbols` in turn.
    pub fn listed_view(
        self,
        table: Table,
        column: &'static str,
        list: &'static str,
        symbols: &str,
    ) -> View {
        let position =
            format!("list_position([{} FOR layer IN layers], true)", self.covers_sql("layer"));
        let sql = ViewSql {
            expression: self.sql_of_cases(&format!(
                "\n    WHEN {position} > 0\n    THEN substr('{symbols}', {position}, 1)"
            )),
            helpers: vec![(
                "layers".to_owned(),
                format!("list_select({PLACEMENT_CELLS}, [id + 1 FOR id IN t.{list}::INT[]])"),
            )],
            ..ViewSql::default()
        };
        self.view(table, column, sql, symbols.to_owned(), Parts::List(list))
    }
}
