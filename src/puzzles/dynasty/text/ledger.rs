//! Ledgers, bounds and what counting deduces, in words.

use std::fmt;

use crate::present::summary::table;
use crate::puzzles::dynasty::model::{Board, Bound, Cause, Deduction, Ledger};
use crate::text::units::counted;

/// One side of a ledger: what is earned, or what is spent.
#[derive(Default)]
struct Items {
    rows: Vec<[String; 2]>,
}

impl Items {
    fn add(&mut self, points: i64, label: &str) {
        self.rows.push([points.to_string(), label.to_owned()]);
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, heading: &str, total: i64) -> fmt::Result {
        write!(f, "{heading}: {total}\n{}", table(&self.rows, 1))
    }
}

fn earnings(initial_cycles: i64, loan: i64, outside_components: i64) -> Items {
    let mut items = Items::default();
    items.add(initial_cycles, "I, cycles before shading");
    items.add(loan, "B, the loan for blocks on closed sides");
    if outside_components > 0 {
        items.add(outside_components - 1, "components of the outside, past the first");
    }
    items
}

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let earned = earnings(self.initial_cycles, self.loan, self.outside_components);
        earned.write(f, "Earned", self.earned)?;

        let mut spent = Items::default();
        let blocks = counted(self.blocks as u64, "block");
        spent.add(3 * self.blocks, &format!("3n, for n = {blocks}"));
        spent.add(
            self.loan - self.closed_sides,
            &format!("B - b, for b = {} closed sides of blocks", self.closed_sides),
        );
        if self.outside_components > 0 {
            spent.add(self.cycles, "cycles within the region");
            spent.add(self.half_loops, "half-loops");
            spent.add(self.outside_cycles, "cycles of the outside");
        } else {
            spent.add(self.cycles, "F, cycles that are left");
        }
        spent.write(f, "Spent", self.spent)?;

        if self.earned == self.spent {
            writeln!(f, "The ledger balances.")
        } else {
            writeln!(f, "A board of one shaded cell is exempt: it has no unshaded graph.")
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let earned = earnings(self.initial_cycles, self.loan, self.outside_components);
        earned.write(f, "Earned", self.earned)?;

        let mut spent = Items::default();
        let blocks = counted(self.blocks as u64, "block");
        spent.add(3 * self.blocks, &format!("3n, for the {blocks} that the numbers ask for"));
        if self.outside_components > 0 {
            spent.add(self.outside_cycles, "cycles of the outside");
        }
        spent.write(f, "Spent", self.spent)?;

        if self.spare < 0 {
            writeln!(f, "Spare: {}, so there is no solution.", self.spare)?;
        } else {
            let most = counted(self.most_blocks as u64, "block");
            writeln!(f, "Spare: {}, and there is room for {most} at most.", self.spare)?;
        }
        if self.loan < self.plain_loan {
            writeln!(f, "Rooms and runs lower B from {}.", self.plain_loan)?;
        }
        Ok(())
    }
}

pub fn deduction_text(board: &Board, deduction: Deduction) -> String {
    let conclusion = match deduction.cause {
        Cause::Cycle => "a block, or it would close a cycle or half-loop",
        Cause::Edge => "a block, or its edge would fall short of the loan",
        Cause::Block => "unshaded, as one more block would cost 3",
    };
    format!(
        "{} is {conclusion}; region {} has {} left.",
        board.cell_name(deduction.cell),
        deduction.region + 1,
        counted(deduction.slack as u64, "point")
    )
}
