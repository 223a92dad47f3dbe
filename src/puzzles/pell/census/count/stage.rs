//! The `count` stage, and its one row.

use num_bigint::BigUint;

use super::counting::Counting;
use crate::engine::{Countable, Figure, exact_integer};
use crate::error::Result;
use crate::rounds::Factors;
use crate::stop::Stop;
use crate::store::Encoding::Plain;
use crate::store::{Column, Table, Values};

pub const COUNT: &str = "count";

pub fn table() -> Table {
    let columns = [
        Column::int64("strips", Plain, "N, the number of strips."),
        Column::drawing(
            "tilings",
            "The number of tilings of the whole space, in decimal, since it may pass 64 bits.",
        ),
    ];
    Table::new(COUNT, "The one row of a count. Its one figure is `tilings`.", columns)
}

impl Countable for Counting {
    fn table(&self) -> Table {
        table()
    }

    fn factors(&self, stop: &Stop) -> Result<Factors> {
        self.plan(stop)
    }

    fn row(&self, digits: &str) -> Vec<Values> {
        vec![Values::int64([self.board.strips() as i64]), Values::text([digits])]
    }

    fn figure(&self, count: &BigUint) -> Figure {
        Figure::new("tilings", "Tilings", exact_integer(count))
    }
}
