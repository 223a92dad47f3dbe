//! Draws the rows of a table as text, from the placements that they name.

use rayon::prelude::*;

use super::rows_by_id::visit_rows;
use crate::engine::Boards;
use crate::error::Result;
use crate::grid::Frame;
use crate::store::{Batch, TableReader};

/// Where a row has its placements.
#[derive(Clone)]
pub enum Parts {
    /// A column of ids for each symbol.
    Columns(Vec<String>),
    /// One column of JSON lists, which take the symbols in turn.
    List(&'static str),
}

pub struct Painter {
    /// The line of the empty board.
    blank: Vec<u8>,
    /// For each placement, the positions of its cells in the line.
    positions: Vec<Vec<u32>>,
    symbols: String,
    parts: Parts,
}

/// Where the cell with this `index` stands in the line of a board.
pub fn position_in_line(frame: Frame, index: usize) -> usize {
    let Frame { width, height, layers, .. } = frame;
    let row = index / width % height;
    let layer = index / width / height;
    (row * layers + layer) * (width + 1) + index % width
}

impl Painter {
    /// `placements` has the cells of each, as indices in the `frame`.
    pub fn new(
        frame: Frame,
        background: &str,
        placements: &[Vec<usize>],
        symbols: &str,
        parts: Parts,
    ) -> Self {
        let positions_of = |cells: &Vec<usize>| {
            cells.iter().map(|&cell| position_in_line(frame, cell) as u32).collect()
        };
        Self {
            blank: frame.line(&Vec::from_iter(background.chars())).into_bytes(),
            positions: placements.iter().map(positions_of).collect(),
            symbols: symbols.to_owned(),
            parts,
        }
    }

    /// Adds the board that has these placements to `text`.
    fn append(&self, ids: impl Iterator<Item = usize>, text: &mut Vec<u8>) {
        let start = text.len();
        text.extend_from_slice(&self.blank);
        let line = &mut text[start..];
        for (symbol, id) in self.symbols.bytes().zip(ids) {
            for &position in self.positions.get(id).into_iter().flatten() {
                line[position as usize] = symbol;
            }
        }
    }

    fn append_rows(&self, batch: &Batch, rows: &[usize], text: &mut Vec<u8>) {
        match &self.parts {
            Parts::Columns(names) => {
                let columns = Vec::from_iter(names.iter().map(|name| batch.int32(name)));
                for &row in rows {
                    self.append(columns.iter().map(|ids| ids[row] as usize), text);
                }
            }
            Parts::List(name) => {
                let lists = Vec::from_iter(batch.text(name));
                for &row in rows {
                    let ids: Vec<usize> = serde_json::from_str(lists[row]).unwrap_or_default();
                    self.append(ids.into_iter(), text);
                }
            }
        }
    }

    /// The board that has these placements.
    pub fn draw(&self, ids: impl Iterator<Item = usize>) -> String {
        let mut text = Vec::new();
        self.append(ids, &mut text);
        String::from_utf8(text).expect("symbols are ASCII")
    }

    pub fn draw_rows(&self, batch: &Batch, rows: &[usize]) -> Vec<String> {
        let mut text = Vec::new();
        self.append_rows(batch, rows, &mut text);
        text.chunks(self.blank.len())
            .map(|line| String::from_utf8_lossy(line).into_owned())
            .collect()
    }

    /// The boards of the rows that have these `ids`, in that order.
    pub fn draw_ids(&self, reader: &TableReader, id_column: &str, ids: &[i64]) -> Result<Boards> {
        let mut order = Vec::from_iter(ids.iter().copied().zip(0_usize..));
        order.par_sort_unstable();
        let rising = Vec::from_iter(order.iter().map(|&(id, _)| id));
        let by_shard =
            visit_rows(reader, id_column, &rising, |text: &mut Vec<u8>, batch, rows| {
                self.append_rows(batch, rows, text);
                Ok(())
            })?;
        let length = self.blank.len();
        let mut text = vec![0; ids.len() * length];
        for (&(_, place), line) in
            order.iter().zip(by_shard.iter().flat_map(|lines| lines.chunks(length)))
        {
            text[place * length..][..length].copy_from_slice(line);
        }
        Ok(Boards { text, length, symbols: self.symbols.clone() })
    }
}
