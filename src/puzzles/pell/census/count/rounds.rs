//! The sweep as rounds of tasks: a round for each cell, and a task for each bucket of frontiers.

use num_bigint::BigUint;

use super::sweep::Sweep;
use crate::error::Result;
use crate::puzzles::pell::model::count::{self, Place, START};
use crate::rounds::{Forecast, Parcel, Round, Rounds, tasks_for};
use crate::stop::Stop;

// Each cell of the board takes this long for a frontier at the peak, and for a byte of the largest layer.
// Both are fitted to 9x5, 11x5 and 11x6.
const FRONTIER_SECONDS: f64 = 500e-9;
const BYTE_SECONDS: f64 = 1e-9;

/// A task holds its parcels, their records and an index of them, and the parcels that it makes.
const SHARES_IN_A_TASK: f64 = 5.0;

/// The records of all the parcels, which hold each of their words as two.
fn records_of(parcels: &[Parcel]) -> Vec<u128> {
    let mut records = Vec::with_capacity(parcels.iter().map(Vec::len).sum::<usize>() / 2);
    for parcel in parcels {
        let (pairs, _) = parcel.as_chunks::<2>();
        records.extend(pairs.iter().map(|&pair| bytemuck::cast::<_, u128>(pair)));
    }
    records
}

impl Sweep {
    /// A place of the bounding box has a round even if it has no cell.
    fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The first column has few frontiers, and needs only one.
    fn buckets(self, cell: usize) -> usize {
        if (self.rows..self.cells()).contains(&cell) { tasks_for(self.layer_bytes()) } else { 1 }
    }
}

impl Rounds for Sweep {
    fn tasks(&self) -> Vec<usize> {
        (0..self.cells()).map(|cell| self.buckets(cell)).collect()
    }

    fn begin(&self, cell: usize) -> Box<dyn Round + '_> {
        Box::new(CellRound { sweep: *self, cell })
    }

    /// No link leaves the board, so every record at the end has the empty frontier.
    fn total(&self, parcels: &[Parcel]) -> BigUint {
        count::total(&records_of(parcels)).into()
    }

    fn forecast(&self) -> Forecast {
        let layer_bytes = self.layer_bytes();
        let cells = self.cells() as f64;
        Forecast {
            seconds: cells * (self.frontiers() * FRONTIER_SECONDS + layer_bytes * BYTE_SECONDS),
            layer_bytes,
            all_bytes: cells * layer_bytes,
            task_bytes: SHARES_IN_A_TASK * layer_bytes / tasks_for(layer_bytes) as f64,
        }
    }
}

struct CellRound {
    sweep: Sweep,
    /// It counts down each column in turn.
    cell: usize,
}

impl Round for CellRound {
    fn work(&self, _: usize, parcels: &[Parcel], stop: &Stop) -> Result<Vec<Parcel>> {
        stop.check()?;
        let Self { sweep, cell } = *self;
        let place = Place::new(&sweep.board, cell);
        let records = if cell == 0 { START.to_vec() } else { records_of(parcels) };
        let buckets = sweep.buckets(cell + 1);
        // Most parcels get about an equal share, and so seldom have to move as they grow.
        let share = 3 * records.len() / buckets;
        let mut made = Vec::from_iter((0..buckets).map(|_| Parcel::with_capacity(share)));
        let mut room = Vec::new();
        count::merge(&records, sweep.strips, |record| {
            count::advance(record, place, &mut room, |next| {
                made[count::bucket(next, buckets)].extend_from_slice(bytemuck::cast_slice(next));
            });
        });
        for parcel in &mut made {
            parcel.shrink_to_fit();
        }
        Ok(made)
    }
}
