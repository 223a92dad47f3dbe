//! Boards in their text forms, beside the ids that a table holds.

use super::Inputs;
use crate::error::Result;
use crate::store::Batch;

/// Draws these rows of a batch.
pub type Drawer<'a> = &'a dyn Fn(&[usize]) -> Vec<String>;

/// A visitor that is given some rows, and the means to draw those that it wants.
pub type DrawnRows<'a> = &'a mut dyn FnMut(&Batch, Drawer) -> Result<()>;

type Reader = dyn Fn(&Inputs, DrawnRows) -> Result<()>;
type Finder = dyn Fn(&Inputs, &[i64]) -> Result<Boards>;

/// A text column that `export` and `views.sql` add to a table.
pub struct View {
    pub table: &'static str,
    pub column: &'static str,
    pub sql: ViewSql,
    /// The other tables that it needs.
    pub sources: Vec<&'static str>,
    /// Visits the whole table, with the same drawings as `sql` gives.
    pub read: Box<Reader>,
    /// Draws the rows that have these ids, if the table's rows are the boards of its census.
    pub by_id: Option<Box<Finder>>,
}

/// A view's column in DuckDB's SQL, in which the table is `t`.
#[derive(Default)]
pub struct ViewSql {
    pub expression: String,
    /// The name and the expression of each value that it uses for every cell.
    pub helpers: Vec<(String, String)>,
    /// The `JOIN` clauses that the helpers need, each starting a new line.
    pub joins: String,
    /// The statements that follow the view, such as macros.
    pub statements: String,
}

/// Many boards of one run in their text form. All have the same length, and are ASCII.
#[derive(Clone, Debug)]
pub struct Boards {
    pub(crate) text: Vec<u8>,
    pub(crate) length: usize,
    pub(crate) symbols: String,
}

impl Boards {
    /// The boards, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.text.chunks(self.length).map(|board| str::from_utf8(board).expect("it is ASCII"))
    }

    /// All the boards, one after another with nothing between them.
    pub fn as_bytes(&self) -> &[u8] {
        &self.text
    }

    /// The number of characters in each.
    pub fn length_of_each(&self) -> usize {
        self.length
    }

    /// The character of each strip from the shortest, or of each piece in the order of the columns.
    pub fn symbols(&self) -> &str {
        &self.symbols
    }
}
