//! What a puzzle is given to write the report of a run, and what it gives back.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use serde_json::Value;

use super::breaks::least_columns;
use crate::engine::{Inputs, Run, Summary, digits_of};
use crate::error::Result;
use crate::present::Picture;
use crate::store::{Batch, Table, TableReader};

/// The run that a report is about.
pub struct Subject<'a> {
    pub run: &'a Run,
    pub inputs: &'a Inputs<'a>,
    pub summary: &'a Summary,
    /// The finished tables of which the folder has every shard.
    pub tables: &'a [Table],
}

impl Subject<'_> {
    pub fn setting(&self, key: &str) -> &str {
        &self.summary.manifest.settings[key]
    }

    /// The figure with this key, if its stage is finished and it fits in 64 bits.
    pub fn number(&self, key: &str) -> Option<u64> {
        self.summary.figure(key).and_then(Value::as_u64)
    }

    /// Whether all these tables can be read.
    pub fn has(&self, names: &[&str]) -> bool {
        names.iter().all(|&name| self.tables.iter().any(|table| table.name == name))
    }

    /// A reader of the table, unless it is unfinished or missing.
    pub fn table(&self, name: &str) -> Option<TableReader> {
        let table = self.tables.iter().find(|table| table.name == name)?;
        Some(self.inputs.table(table.clone()))
    }

    /// The text in `column` of the first `most` rows that `pick` marks. A missing table has none.
    pub fn texts(
        &self,
        table: &str,
        column: &str,
        most: usize,
        pick: impl Fn(&Batch) -> Vec<bool> + Sync,
    ) -> Result<Vec<String>> {
        let Some(reader) = self.table(table) else { return Ok(Vec::new()) };
        let add_picked = |found: &mut Vec<String>, batch: &Batch| {
            for (text, is_picked) in batch.text(column).zip(pick(batch)) {
                if found.len() == most {
                    break;
                }
                if is_picked {
                    found.push(text.to_owned());
                }
            }
        };
        let found_by_shard = reader.fold(Vec::new, add_picked)?;
        Ok(found_by_shard.into_iter().flatten().take(most).collect())
    }
}

/// Picks every row, for [`Subject::texts`].
pub fn every_row(batch: &Batch) -> Vec<bool> {
    vec![true; batch.rows()]
}

/// Reads a figure that is a histogram, or a list of the counts of 0, 1, 2 and so on.
pub fn histogram(figure: &Value) -> BTreeMap<u64, BigUint> {
    let whole_number = |count: &Value| digits_of(count)?.parse::<BigUint>().ok();
    let mut counts = BTreeMap::new();
    match figure {
        Value::Array(list) => {
            for (value, count) in (0..).zip(list) {
                if let Some(count) = whole_number(count) {
                    counts.insert(value, count);
                }
            }
        }
        Value::Object(entries) => {
            for (key, count) in entries {
                if let (Ok(value), Some(count)) = (key.parse(), whole_number(count)) {
                    counts.insert(value, count);
                }
            }
        }
        _ => {}
    }
    counts
}

/// The part of a report that depends on the puzzle.
pub struct Account {
    pub title: String,
    /// What was counted.
    pub subject: String,
    /// How it was counted.
    pub method: &'static str,
    /// The keys of the figures to put first.
    pub headlines: &'static [&'static str],
    pub sections: Vec<Section>,
}

pub struct Section {
    pub title: &'static str,
    pub text: String,
    /// The class in `web/report.css` that lays out its exhibits.
    pub layout: &'static str,
    pub exhibits: Vec<Exhibit>,
    /// The pixels that the pictures of a gallery need, to be legible in one piece.
    pub picture_width: usize,
}

impl Section {
    /// There is no section without an exhibit.
    fn new(
        layout: &'static str,
        title: &'static str,
        text: &str,
        exhibits: impl IntoIterator<Item = Exhibit>,
    ) -> Option<Self> {
        let exhibits: Vec<Exhibit> = exhibits.into_iter().collect();
        if exhibits.is_empty() {
            return None;
        }
        Some(Self { title, text: text.to_owned(), layout, exhibits, picture_width: 0 })
    }

    /// A section of wide exhibits.
    pub fn charts(
        title: &'static str,
        text: &str,
        exhibits: impl IntoIterator<Item = Exhibit>,
    ) -> Option<Self> {
        Self::new("exhibits", title, text, exhibits)
    }

    /// A section of exhibits that each take the whole width.
    pub fn tables(
        title: &'static str,
        text: &str,
        exhibits: impl IntoIterator<Item = Exhibit>,
    ) -> Option<Self> {
        Self::new("tables", title, text, exhibits)
    }

    /// A section of exhibits that need so many pixels each, and stand as many in a row as fit.
    pub fn side_by_side(
        title: &'static str,
        text: &str,
        picture_width: usize,
        exhibits: impl IntoIterator<Item = Exhibit>,
    ) -> Option<Self> {
        Some(Self { picture_width, ..Self::new("gallery", title, text, exhibits)? })
    }

    /// A section of small boards, each over its text form.
    pub fn gallery(
        title: &'static str,
        text: &str,
        pictures: impl IntoIterator<Item = Picture>,
    ) -> Option<Self> {
        let exhibit = |picture: Picture| Exhibit {
            markup: picture.inline_svg(),
            note: picture.line(),
            caption: picture.caption,
            table: None,
        };
        let pictures = Vec::from_iter(pictures);
        let width = pictures.iter().map(Picture::least_width).max()?;
        Self::side_by_side(title, text, width, pictures.into_iter().map(exhibit))
    }
}

/// One chart or picture of a section.
pub struct Exhibit {
    pub caption: String,
    /// Its HTML. This is the only field that is not escaped.
    pub markup: String,
    pub note: String,
    /// The numbers behind it, which a reader can unfold. With no markup, they are shown at once.
    pub table: Option<DataTable>,
}

impl Exhibit {
    /// There is no exhibit without a row.
    pub fn of_table(caption: &str, table: DataTable) -> Option<Self> {
        if table.rows.is_empty() {
            return None;
        }
        Some(Self {
            caption: caption.to_owned(),
            markup: String::new(),
            note: String::new(),
            table: Some(table),
        })
    }
}

pub struct DataTable {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl DataTable {
    /// The width in rems below which its rows do not fit, and each stands as a list.
    pub(super) fn least_rems(&self) -> f64 {
        const REMS_PER_CHARACTER: f64 = 0.5;
        const REMS_BETWEEN: f64 = 0.5;
        let mut rems = 0.0;
        for (column, heading) in self.headings.iter().enumerate() {
            let cells = self.rows.iter().map(|row| &row[column]).chain([heading]);
            let characters = cells.map(|cell| least_columns(cell)).max().unwrap_or(0);
            rems += characters as f64 * REMS_PER_CHARACTER + REMS_BETWEEN;
        }
        rems
    }

    pub fn new<const N: usize>(
        headings: [&str; N],
        rows: impl Iterator<Item = [String; N]>,
    ) -> Self {
        Self { headings: headings.map(String::from).into(), rows: rows.map(Vec::from).collect() }
    }
}
