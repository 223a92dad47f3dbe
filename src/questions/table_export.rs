//! A table of a run as CSV or JSON, with its boards in their text forms.

use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::engine::{Inputs, Run};
use crate::error::{Error, ErrorKind, Result};
use crate::store::{Batch, Field, Table};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    JsonLines,
    /// One object, with a list of `rows`.
    Json,
}

/// A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
fn csv_cell(field: Field) -> String {
    match field {
        Field::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
            format!("'{text}")
        }
        Field::Text(text) => text.to_owned(),
        Field::Integer(number) => number.to_string(),
        Field::Flag(flag) => flag.to_string(),
    }
}

fn json_cell(field: Field) -> Value {
    match field {
        Field::Text(text) => text.into(),
        Field::Integer(number) => serde_json::json!(number),
        Field::Flag(flag) => flag.into(),
    }
}

fn encode<'a>(
    format: Format,
    names: &[&str],
    rows: impl Iterator<Item = (u64, Vec<Field<'a>>)>,
) -> io::Result<Vec<u8>> {
    let (mut csv, mut json) = (csv::Writer::from_writer(Vec::new()), Vec::new());
    for (number, fields) in rows {
        if format == Format::Csv {
            csv.write_record(fields.into_iter().map(csv_cell))?;
            continue;
        }
        json.extend((format == Format::Json && number > 0).then_some(b','));
        let record = Map::from_iter(
            names.iter().map(|&name| name.to_owned()).zip(fields.into_iter().map(json_cell)),
        );
        serde_json::to_writer(&mut json, &record)?;
        json.push(b'\n');
    }
    if format == Format::Csv {
        csv.into_inner().map_err(|error| error.into_error())
    } else {
        Ok(json)
    }
}

/// Returns the number of rows written. A reader that hangs up has had all that it wants.
pub fn export(
    run: &Run,
    inputs: &Inputs,
    table: Table,
    format: Format,
    limit: u64,
    out: &mut dyn Write,
) -> Result<u64> {
    let view = run.job.audit.views().into_iter().find(|view| view.table == table.name);
    let names = Vec::from_iter(table.column_names().chain(view.as_ref().map(|view| view.column)));
    let enough = || Error::interrupted("no more rows are wanted");
    let mut write = |bytes: io::Result<Vec<u8>>| {
        bytes.and_then(|bytes| out.write_all(&bytes)).map_err(|cause| match cause.kind() {
            io::ErrorKind::BrokenPipe => enough(),
            _ => Error::system(format!("cannot write the rows: {cause}")),
        })
    };
    let unless_enough = |outcome: Result<()>| {
        outcome.or_else(
            |error| if error.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(error) },
        )
    };
    let heading = (0, names.iter().copied().map(Field::Text).collect());
    unless_enough(write(match format {
        Format::Csv => encode(format, &names, [heading].into_iter()),
        Format::JsonLines => Ok(Vec::new()),
        Format::Json => Ok(b"{\"rows\":[\n".to_vec()),
    }))?;

    let mut written = 0;
    let mut visit = |batch: &Batch, drawings: Vec<String>| {
        let fields = |row: usize| {
            let stored = (0..table.width()).map(|column| batch.field(column, row));
            stored.chain(drawings.get(row).map(|own| Field::Text(own))).collect()
        };
        write(encode(format, &names, (written..limit).zip((0..batch.rows()).map(fields))))?;
        written = limit.min(written + batch.rows() as u64);
        if written < limit { Ok(()) } else { Err(enough()) }
    };
    unless_enough(match &view {
        Some(view) => (view.read)(inputs, &mut visit),
        None => inputs.table(table.clone()).read(|batch| visit(batch, Vec::new())),
    })?;
    unless_enough(write(Ok(if format == Format::Json { b"]}\n".to_vec() } else { Vec::new() })))?;
    Ok(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let row = || {
            [(0, vec![Field::Text("=1+1"), Field::Text("<script>\"a\",b"), Field::Integer(-1)])]
                .into_iter()
        };
        let encoded =
            |format| String::from_utf8(encode(format, &["a", "b", "c"], row()).unwrap()).unwrap();
        assert_eq!(encoded(Format::Csv), "'=1+1,\"<script>\"\"a\"\",b\",-1\n");
        assert_eq!(
            encoded(Format::JsonLines),
            "{\"a\":\"=1+1\",\"b\":\"<script>\\\"a\\\",b\",\"c\":-1}\n"
        );
    }
}
