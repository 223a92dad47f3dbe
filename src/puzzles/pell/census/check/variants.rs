//! Checks the `variants` table against the tilings, and solves some of its classes again.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::sums::{check_solution_counts, give_figures};
use super::tilings::{Classes, row_key};
use crate::engine::{Findings, Inputs, Tally};
use crate::error::Result;
use crate::puzzles::pell::census::tables;
use crate::puzzles::pell::model::{CensusBoard, PlainRules, SolvedVariants, variant_words};
use crate::stage_kit::{Checked, indexed};
use crate::store::TableReader;
use crate::text::units::grouped;

#[derive(Default)]
struct Sums {
    tally: Tally,
    /// The sum of [`row_key`] over the rows.
    key_sum: u64,
}

impl Sums {
    fn merged(mut self, other: Self) -> Self {
        self.tally.merge(other.tally);
        self.key_sum = self.key_sum.wrapping_add(other.key_sum);
        self
    }
}

pub fn check(
    board: CensusBoard,
    rules: &PlainRules,
    classes: &Classes,
    inputs: &Inputs,
    findings: &mut Findings,
) -> Result<()> {
    let rows = inputs.table(tables::variants(board));
    let counts = inputs.table(tables::solution_counts());
    let check_shard = |shard| -> Result<Sums> {
        let mut sums = check_rows(board, rules, classes, &rows, shard)?;
        check_solution_counts(board, &counts, shard, &mut sums.tally)?;
        Ok(sums)
    };
    let shards = (0..rows.shards()).into_par_iter().map(check_shard);
    let sums = shards.try_reduce(Sums::default, |one, other| Ok(one.merged(other)))?;
    Checked::table(&rows).require(
        sums.key_sum == classes.key_sum,
        format_args!("its classes are not those of the tilings table"),
    )?;

    findings.passed("variants has one row for each class, and its sums agree with solution_counts");
    findings.passed(format!(
        "all {} variants of {} sampled classes solve again to the same counts",
        board.variants(),
        grouped(classes.sample.len() as u64)
    ));
    give_figures(&sums.tally, &rows, findings)
}

fn check_rows(
    board: CensusBoard,
    rules: &PlainRules,
    classes: &Classes,
    reader: &TableReader,
    shard: usize,
) -> Result<Sums> {
    let checked = Checked::shard(reader, shard);
    let mut by_unique = vec![0; board.variants() + 1];
    let mut by_same_endpoints = FxHashMap::default();
    let mut key_sum = 0_u64;
    let mut most_solutions = 0;
    reader.read_shard(shard, |batch| {
        let columns =
            ["tiling_id", "class_size", "unique_variants", "max_solutions", "same_endpoints"]
                .map(|name| batch.int64(name));
        let masks: Vec<&[u64]> =
            (0..variant_words(board)).map(|word| batch.mask(&tables::mask_column(word))).collect();
        for index in 0..batch.rows() {
            let [id, class_size, unique_variants, max_solutions, same_endpoints] =
                columns.map(|column| column[index]);
            let row = Row {
                id,
                class_size,
                unique_variants,
                max_solutions,
                same_endpoints,
                masks: &masks,
                index,
            };
            row.check_alone(board, checked)?;
            if let Some(strips) = classes.sample.get(&id) {
                row.check_against(&rules.solve_variants(strips), checked)?;
            }
            key_sum = key_sum.wrapping_add(row_key(id, class_size));
            most_solutions = most_solutions.max(max_solutions as u64);
            by_unique[unique_variants as usize] += class_size as u64;
            *by_same_endpoints.entry(same_endpoints as u64).or_default() += class_size as u64;
        }
        Ok(())
    })?;
    let mut tally = Tally::default();
    tally.add("tilings", by_unique.iter().sum());
    tally.add("unique_boards", indexed(&by_unique).map(|(unique, tilings)| unique * tilings).sum());
    tally.raise("max_solutions", most_solutions);
    tally.count("by_unique_variants", indexed(&by_unique));
    tally.count("by_same_endpoints", by_same_endpoints);
    Ok(Sums { tally, key_sum })
}

struct Row<'a> {
    id: i64,
    class_size: i64,
    unique_variants: i64,
    max_solutions: i64,
    same_endpoints: i64,
    /// The mask columns of the whole batch, in which this row is at `index`.
    masks: &'a [&'a [u64]],
    index: usize,
}

impl Row<'_> {
    #[inline]
    fn check_alone(&self, board: CensusBoard, checked: Checked) -> Result<()> {
        let Self { id, unique_variants, max_solutions, .. } = *self;
        let require = |holds, fault: &str| {
            checked
                .require(holds, format_args!("the row of tiling {id} contradicts itself: {fault}"))
        };
        let variants = board.variants() as i64;
        let marked: u32 = self.masks.iter().map(|mask| mask[self.index].count_ones()).sum();
        require(
            unique_variants == i64::from(marked),
            "unique_variants is not the size of its mask",
        )?;
        require(unique_variants <= variants, "it has more unique variants than variants")?;
        require((1..=8).contains(&self.class_size), "class_size is not from 1 to 8")?;
        require(
            (1..=self.same_endpoints).contains(&max_solutions),
            "max_solutions is not from 1 to same_endpoints",
        )?;
        require(
            (max_solutions == 1) == (unique_variants == variants),
            "max_solutions must be 1 exactly if every variant is unique",
        )
    }

    fn check_against(&self, solved: &SolvedVariants, checked: Checked) -> Result<()> {
        let id = self.id;
        let require = |holds, what: &str| {
            checked.require(
                holds,
                format_args!("the variants of tiling {id} solve to other counts: {what} differs"),
            )
        };
        require(solved.same_endpoints == self.same_endpoints as u64, "same_endpoints")?;
        require(solved.max_solutions() == self.max_solutions as u64, "max_solutions")?;
        for (variant, &solutions) in solved.solutions.iter().enumerate() {
            let is_marked = self.masks[variant / 64][self.index] >> (variant % 64) & 1 == 1;
            require(is_marked == (solutions == 1), "the mask")?;
        }
        Ok(())
    }
}
