//! Rows as CSV or JSON, with their boards in text forms.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::engine::{Drawer, Inputs, Run, View};
use crate::error::{Error, ErrorKind, Result};
use crate::rng::Rng;
use crate::store::{Batch, Field, ResultColumn, Table};
use crate::text::names;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    JsonLines,
    /// One object, with a list of `rows`.
    Json,
}

/// A value of a run's table, or one of a study's results.
#[derive(Clone, Copy)]
enum Cell<'a> {
    Stored(Field<'a>),
    Result(&'a Value),
}

/// A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
fn csv_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

fn csv_cell(cell: Cell) -> String {
    match cell {
        Cell::Stored(Field::Text(text)) => csv_text(text),
        Cell::Stored(Field::Integer(number)) => number.to_string(),
        Cell::Stored(Field::Flag(flag)) => flag.to_string(),
        Cell::Result(Value::Null) => String::new(),
        Cell::Result(Value::String(text)) => csv_text(text),
        Cell::Result(number) => number.to_string(),
    }
}

fn json_cell(cell: Cell) -> Value {
    match cell {
        Cell::Stored(Field::Text(text)) => text.into(),
        Cell::Stored(Field::Integer(number)) => serde_json::json!(number),
        Cell::Stored(Field::Flag(flag)) => flag.into(),
        Cell::Result(value) => value.clone(),
    }
}

/// Writes the rows of one table in one format.
struct RowWriter<'a> {
    format: Format,
    column_names: &'a [String],
    out: &'a mut dyn Write,
    rows_offered: u64,
    rows_written: u64,
}

impl<'a> RowWriter<'a> {
    /// Writes what comes before the first row.
    fn start(
        format: Format,
        column_names: &'a [String],
        out: &'a mut dyn Write,
    ) -> io::Result<Self> {
        match format {
            Format::Csv => {
                let mut csv = csv::Writer::from_writer(Vec::new());
                csv.write_record(column_names.iter().map(|name| csv_text(name)))?;
                out.write_all(&csv_bytes(csv)?)?;
            }
            Format::JsonLines => {}
            Format::Json => out.write_all(b"{\"rows\":[\n")?,
        }
        Ok(Self { format, column_names, out, rows_offered: 0, rows_written: 0 })
    }

    fn write<'row>(&mut self, rows: impl Iterator<Item = Vec<Cell<'row>>>) -> io::Result<()> {
        let bytes = match self.format {
            Format::Csv => self.encode_csv(rows)?,
            Format::JsonLines | Format::Json => self.encode_json(rows)?,
        };
        self.out.write_all(&bytes)
    }

    fn encode_csv<'row>(
        &mut self,
        rows: impl Iterator<Item = Vec<Cell<'row>>>,
    ) -> io::Result<Vec<u8>> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        for fields in rows {
            csv.write_record(fields.into_iter().map(csv_cell))?;
            self.rows_written += 1;
        }
        csv_bytes(csv)
    }

    fn encode_json<'row>(
        &mut self,
        rows: impl Iterator<Item = Vec<Cell<'row>>>,
    ) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for fields in rows {
            if self.format == Format::Json && self.rows_written > 0 {
                bytes.push(b',');
            }
            let mut record = Map::with_capacity(fields.len());
            for (name, field) in self.column_names.iter().zip(fields) {
                record.insert(name.to_owned(), json_cell(field));
            }
            serde_json::to_writer(&mut bytes, &record)?;
            bytes.push(b'\n');
            self.rows_written += 1;
        }
        Ok(bytes)
    }

    /// Writes what comes after the last row, and returns the number of rows.
    fn finish(self) -> io::Result<u64> {
        if self.format == Format::Json {
            self.out.write_all(b"]}\n")?;
        }
        Ok(self.rows_written)
    }
}

fn csv_bytes(csv: csv::Writer<Vec<u8>>) -> io::Result<Vec<u8>> {
    csv.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Which rows and columns to write, and how.
pub struct Selection {
    format: Format,
    names: Vec<String>,
    /// Where each of `names` is, among all the columns.
    positions: Vec<usize>,
    limit: u64,
    /// The numbers of the rows of a sample, rising.
    sample: Option<Vec<u64>>,
}

impl Selection {
    /// It has the `wanted` columns in that order, or with none wanted, `all` of them.
    pub fn new(format: Format, all: &[&str], wanted: &[String], limit: u64) -> Result<Self> {
        let mut positions = Vec::new();
        for name in wanted {
            let position = names::choose("column", name, all).map_err(Error::input)?;
            if positions.contains(&position) {
                return Err(Error::input(format!("the column {name} is named twice")));
            }
            positions.push(position);
        }
        if wanted.is_empty() {
            positions.extend(0..all.len());
        }
        let names = positions.iter().map(|&position| all[position].to_owned()).collect();
        Ok(Self { format, names, positions, limit, sample: None })
    }

    /// Keeps so many `draws` of all the `rows`. Every such choice is equally likely, by Robert Floyd's method.
    pub fn sampled(self, draws: u64, rows: u64, seed: u64) -> Self {
        let mut rng = Rng::new([seed, 0, 0, 0]);
        let mut chosen = BTreeSet::new();
        for last in rows.saturating_sub(draws)..rows {
            if !chosen.insert(rng.below(last as usize + 1) as u64) {
                chosen.insert(last);
            }
        }
        Self { limit: self.limit.min(draws), sample: Some(Vec::from_iter(chosen)), ..self }
    }

    /// The positions of those to write, among the next so many `rows` that `writer` is offered.
    fn among_next(&self, rows: usize, writer: &mut RowWriter) -> Vec<usize> {
        let first = writer.rows_offered;
        writer.rows_offered += rows as u64;
        let room = (self.limit - writer.rows_written).min(rows as u64) as usize;
        let Some(sample) = &self.sample else { return (0..room).collect() };
        let here = sample[writer.rows_written as usize..]
            .iter()
            .take_while(|&&row| row < writer.rows_offered);
        here.take(room).map(|row| (row - first) as usize).collect()
    }
}

/// A table of one run.
pub struct Source<'a> {
    pub run: &'a Run,
    pub inputs: Inputs<'a>,
    pub table: Table,
    /// The values that come first in each of its rows, to tell them from those of other runs.
    pub leading: Vec<Value>,
}

impl Source<'_> {
    fn view(&self) -> Option<View> {
        self.run.job.audit.views().into_iter().find(|view| view.table == self.table.name)
    }

    /// Its own columns, and that of its drawings.
    pub fn column_names(&self) -> Vec<&str> {
        self.table.column_names().chain(self.view().map(|view| view.column)).collect()
    }

    fn write(&self, selection: &Selection, writer: &mut RowWriter) -> io::Result<()> {
        let first_stored = self.leading.len();
        let drawn_position = first_stored + self.table.width();
        let mut last_write = Ok(());
        let mut visit = |batch: &Batch, draw: Drawer| {
            let rows = selection.among_next(batch.rows(), writer);
            let drawings = draw(&rows);
            let cell = |index: usize, position: usize| match position.checked_sub(first_stored) {
                None => Cell::Result(&self.leading[position]),
                Some(_) if position == drawn_position => {
                    Cell::Stored(Field::Text(&drawings[index]))
                }
                Some(column) => Cell::Stored(batch.field(column, rows[index])),
            };
            let cells =
                |index| selection.positions.iter().map(|&position| cell(index, position)).collect();
            last_write = writer.write((0..rows.len()).map(cells));
            // Only an error stops the reader.
            if last_write.is_err() || writer.rows_written == selection.limit {
                return Err(Error::interrupted("no more rows are wanted"));
            }
            Ok(())
        };
        let read = match self.view().filter(|_| selection.positions.contains(&drawn_position)) {
            Some(view) => (view.read)(&self.inputs, &mut visit),
            None => {
                self.inputs.table(self.table.clone()).read(|batch| visit(batch, &|_| Vec::new()))
            }
        };
        last_write?;
        match read {
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(io::Error::other(error)),
            _ => Ok(()),
        }
    }
}

/// Returns the number of rows written. A fault of a run comes as an `io::Error` that holds ours.
pub fn write_tables(
    sources: &[Source],
    selection: &Selection,
    out: &mut dyn Write,
) -> io::Result<u64> {
    let mut writer = RowWriter::start(selection.format, &selection.names, out)?;
    for source in sources {
        source.write(selection, &mut writer)?;
    }
    writer.finish()
}

/// Returns the number of rows written.
pub fn write_results(
    columns: &[ResultColumn],
    selection: &Selection,
    out: &mut dyn Write,
) -> io::Result<u64> {
    let mut writer = RowWriter::start(selection.format, &selection.names, out)?;
    let cells = |row: usize| {
        selection
            .positions
            .iter()
            .map(|&position| Cell::Result(&columns[position].values[row]))
            .collect()
    };
    let rows = selection.among_next(columns[0].values.len(), &mut writer);
    writer.write(rows.into_iter().map(cells))?;
    writer.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: Format) -> String {
        let row = [Field::Text("=1+1"), Field::Text("<script>\"a\",b"), Field::Integer(-1)];
        let row = row.map(Cell::Stored).to_vec();
        let names = ["a", "b", "c"].map(String::from);
        let mut bytes = Vec::new();
        let mut writer = RowWriter::start(format, &names, &mut bytes).unwrap();
        writer.write([row].into_iter()).unwrap();
        assert_eq!(writer.finish().unwrap(), 1);
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(written(Format::Csv), "a,b,c\n'=1+1,\"<script>\"\"a\"\",b\",-1\n");
        assert_eq!(
            written(Format::JsonLines),
            "{\"a\":\"=1+1\",\"b\":\"<script>\\\"a\\\",b\",\"c\":-1}\n"
        );
    }
}
