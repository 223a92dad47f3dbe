//! Checks the `puzzles` table. The checks do not need the source.

use std::collections::HashMap;

use rayon::prelude::*;

use super::rows::{self, Class, MEASURES, Row};
use super::stage;
use crate::engine::{Findings, Inputs, Tally, first_row_id};
use crate::error::Result;
use crate::puzzles::pell::model::play::{Board, CellSet, Clues, Strip, Tiling};
use crate::puzzles::pell::model::{CensusBoard, PlacementId, PlainRules};
use crate::puzzles::pell::questions::{Verdict, explain};
use crate::stage_kit::{Checked, scramble};
use crate::stop::Stop;
use crate::store::TableReader;
use crate::text::units::grouped;

/// About this many puzzles are solved again.
const SOLVED_AGAIN: u64 = 500;

pub fn check(board: CensusBoard, inputs: &Inputs, findings: &mut Findings) -> Result<()> {
    let reader = inputs.table(rows::table());
    let rules = PlainRules::new(board);
    let placed_cells = rules.placements().iter().map(|&placement| Strip::from(placement).cells);
    let checker = Checker {
        board: Board::of_census(board),
        placement_ids: placed_cells.zip(0..).collect(),
        rules: &rules,
        sample_interval: reader.rows().div_ceil(SOLVED_AGAIN),
        reader: &reader,
        stop: inputs.stop,
    };
    let shards = (0..reader.shards()).into_par_iter().map(|shard| checker.check_shard(shard));
    let mut tally = Tally::default();
    for shard in shards.collect::<Result<Vec<_>>>()? {
        tally.merge(shard);
    }
    findings.passed(
        "every puzzle's solution is a tiling that fits its board, and its measures recompute",
    );
    findings.passed(format!(
        "{} sampled puzzles are unique by a plain search, and have the grade of their explanations",
        grouped(tally.sum("solved_again"))
    ));
    findings
        .unchecked("the source is not read, so not which boards were picked, nor their tiling_id");
    findings.figure("puzzles", reader.rows());
    findings.figure("puzzles_by_grade", stage::by_grade(|grade| tally.sum(grade.name())));
    Ok(())
}

struct Checker<'a> {
    board: Board,
    reader: &'a TableReader,
    rules: &'a PlainRules,
    placement_ids: HashMap<CellSet, PlacementId>,
    /// One row in so many is solved again.
    sample_interval: u64,
    stop: &'a Stop,
}

/// A row as it was read.
struct Stored<'a> {
    id: i64,
    board: &'a str,
    solution: &'a str,
    grade: &'a str,
    measures: [i64; MEASURES.len()],
}

impl Checker<'_> {
    fn check_shard(&self, shard: usize) -> Result<Tally> {
        let checked = Checked::shard(self.reader, shard);
        let mut tally = Tally::default();
        let mut next_id = first_row_id(shard);
        self.reader.read_shard(shard, |batch| {
            let texts = batch.text("board").zip(batch.text("solution")).zip(batch.text("grade"));
            let ids = batch.int64("puzzle_id");
            let measure_columns = MEASURES.map(|name| batch.int64(name));
            for (row, ((board, solution), grade)) in texts.enumerate() {
                let id = next_id;
                next_id += 1;
                checked.require(
                    ids[row] == id,
                    format_args!("the row of puzzle {id} is wrong: it has another id"),
                )?;
                let measures = measure_columns.map(|column| column[row]);
                let is_sampled = scramble(id).is_multiple_of(self.sample_interval);
                self.check_row(
                    &Stored { id, board, solution, grade, measures },
                    is_sampled,
                    checked,
                )?;
                tally.add(grade, 1);
                tally.add("solved_again", is_sampled.into());
            }
            Ok(())
        })?;
        Ok(tally)
    }

    fn check_row(&self, stored: &Stored, is_sampled: bool, checked: Checked) -> Result<()> {
        let wrong = |fault: &str| {
            checked.fault(format!("the row of puzzle {} is wrong: {fault}", stored.id))
        };
        let require = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(wrong(fault)) };

        let clues: Clues =
            stored.board.parse().map_err(|_| wrong("its board is not a clue board"))?;
        let solution: Tiling =
            stored.solution.parse().map_err(|_| wrong("its solution is not a tiling"))?;
        require(clues.board() == self.board, "its board has another size or shape")?;
        let variant = solution
            .variant_of(&clues)
            .ok_or_else(|| wrong("its solution does not fit its board"))?;

        // Only a search can find what the census says of the class, so other rows are taken at their word.
        let [unique_variants, same_endpoints, ..] = stored.measures;
        let mut class = Class { tiling_id: 0, unique_variants, same_endpoints };
        if is_sampled {
            let longest_first = solution.strips.iter().rev();
            let ids: Vec<PlacementId> =
                longest_first.map(|strip| self.placement_ids[&strip.cells]).collect();
            let solved = self.rules.solve_variants(&ids);
            require(solved.solutions[variant] == 1, "its board has several solutions")?;
            class.unique_variants = solved.unique_variants() as i64;
            class.same_endpoints = solved.same_endpoints as i64;
        }

        let found = Row::new(class, &clues, &solution)
            .ok_or_else(|| wrong("the rules find no solution"))?;
        if let Some(index) =
            (0..MEASURES.len()).find(|&index| found.measures[index] != stored.measures[index])
        {
            return Err(wrong(&format!("{} should be {}", MEASURES[index], found.measures[index])));
        }
        require(found.grade.name() == stored.grade, "it has another grade")?;
        if is_sampled {
            let expected = Verdict::Unique { solution, grade: found.grade };
            require(
                *explain(&clues, self.stop)?.verdict() == expected,
                "its explanation has another verdict",
            )?;
        }
        Ok(())
    }
}
