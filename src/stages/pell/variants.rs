//! The `variants` stage: which clue variants of each class are unique. One task per bucket.

use super::{placements, tilings};
use crate::engine::{Figure, Inputs, Output, Plan, Stage, Tally};
use crate::error::Result;
use crate::families::pell::{Board, Bucket, EndpointTables, Outcome, Strips, variant_words};
use crate::stages::{ROW_GROUP_ROWS, indexed};
use crate::store::Encoding::{Delta, Dictionary, Noise, Plain};
use crate::store::{Column, Table, TableReader, Values};

pub const VARIANTS: &str = "variants";
const SOLUTION_COUNTS: &str = "solution_counts";

fn table(board: Board) -> Table {
    let counts = [
        Column::int64("tiling_id", Delta),
        Column::int64("class_size", Delta),
        Column::int64("unique_variants", Noise),
        Column::int64("max_solutions", Noise),
        Column::int64("same_endpoints", Noise),
    ];
    let masks = (0..variant_words(board))
        .map(|word| Column::mask(format!("unique_mask_{word}"), Dictionary));
    Table::new(VARIANTS, counts.into_iter().chain(masks))
}

fn solution_counts_table() -> Table {
    Table::new(SOLUTION_COUNTS, [Column::int64("solutions", Plain), Column::int64("boards", Plain)])
}

pub struct Variants(pub Board);

impl Stage for Variants {
    fn tables(&self) -> Vec<Table> {
        vec![table(self.0), solution_counts_table()]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let strips = placements::read(self.0, inputs)?;
        let reader = inputs.table(tilings::table(self.0))?;
        let work = Work { tables: EndpointTables::new(&strips), strips, reader };
        Ok(Plan::new(work.reader.shards(), move |task, output| work.run(task, output)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let boards = tally.histogram("boards_by_solutions");
        let sets = tally.histogram("endpoint_sets_by_tilings");
        vec![
            Figure::new("endpoint_sets", "Distinct endpoint sets", sets.values().sum::<u64>()),
            Figure::new(
                "max_same_endpoints",
                "Most tilings on an endpoint set",
                sets.keys().last().unwrap_or(&0),
            ),
            Figure::new(
                "solvable_boards",
                "Clue boards with a solution",
                boards.values().sum::<u64>(),
            ),
            Figure::new(
                "unique_boards",
                "Clue boards with exactly one",
                boards.get(&1).unwrap_or(&0),
            ),
            Figure::new(
                "max_solutions",
                "Most solutions of a clue board",
                boards.keys().last().unwrap_or(&0),
            ),
            Figure::new("boards_by_solutions", "Clue boards by solutions", &boards),
            Figure::new(
                "tilings_by_unique_variants",
                "Tilings by unique variants",
                tally.histogram("tilings_by_unique_variants"),
            ),
        ]
    }
}

struct Work {
    strips: Strips,
    tables: EndpointTables,
    reader: TableReader,
}

impl Work {
    fn run(&self, task: usize, output: &mut Output) -> Result<Tally> {
        let board = self.strips.board();
        let expected = self.reader.rows() as usize / self.reader.shards();
        let mut bucket = Bucket::new(&self.strips, &self.tables, expected);
        let (mut ids, mut class_sizes) = (Vec::with_capacity(expected * 9 / 8), Vec::new());
        let mut tilings = Vec::new();
        self.reader.read_bucket(task, |batch| {
            ids.extend(batch.int64("tiling_id"));
            class_sizes.extend(batch.int64("class_size").iter().map(|&size| size as u8));
            tilings::decode(board, batch, &mut tilings);
            bucket.extend(&tilings);
        })?;
        let census = bucket.census();

        let mut outcomes = census.outcomes();
        let mut by_unique_variants = vec![0; 64 * variant_words(board) + 1];
        for (ids, class_sizes) in ids.chunks(ROW_GROUP_ROWS).zip(class_sizes.chunks(ROW_GROUP_ROWS))
        {
            let mut columns = Columns::with_capacity(board, ids.len());
            for (&class_size, outcome) in class_sizes.iter().zip(&mut outcomes) {
                by_unique_variants[columns.push(&outcome)] += u64::from(class_size);
            }
            output.write(VARIANTS, columns.into_values(ids, class_sizes))?;
        }

        let boards = indexed(&census.boards_by_solutions);
        output.write(
            SOLUTION_COUNTS,
            vec![
                Values::int64(boards.clone().map(|(solutions, _)| solutions as i64)),
                Values::int64(boards.clone().map(|(_, count)| count as i64)),
            ],
        )?;
        let mut tally = Tally::default();
        tally.count("boards_by_solutions", boards);
        tally.count("endpoint_sets_by_tilings", indexed(&census.endpoint_sets_by_tilings));
        tally.count("tilings_by_unique_variants", indexed(&by_unique_variants));
        Ok(tally)
    }
}

/// Outcomes on their way to a row group.
struct Columns {
    unique_variants: Vec<i64>,
    max_solutions: Vec<i64>,
    same_endpoints: Vec<i64>,
    masks: Vec<Vec<u64>>,
}

impl Columns {
    fn with_capacity(board: Board, rows: usize) -> Self {
        Self {
            unique_variants: Vec::with_capacity(rows),
            max_solutions: Vec::with_capacity(rows),
            same_endpoints: Vec::with_capacity(rows),
            masks: (0..variant_words(board)).map(|_| Vec::with_capacity(rows)).collect(),
        }
    }

    /// Returns its number of unique variants.
    #[inline]
    fn push(&mut self, outcome: &Outcome) -> usize {
        let mut unique = 0;
        for (column, &word) in self.masks.iter_mut().zip(outcome.unique) {
            column.push(word);
            unique += word.count_ones();
        }
        self.unique_variants.push(unique.into());
        self.max_solutions.push(outcome.max_solutions.into());
        self.same_endpoints.push(outcome.same_endpoints.into());
        unique as usize
    }

    fn into_values(self, ids: &[i64], class_sizes: &[u8]) -> Vec<Values> {
        let mut values =
            vec![Values::int64(ids.iter().copied()), Values::int64(class_sizes.iter().copied())];
        values.extend(
            [self.unique_variants, self.max_solutions, self.same_endpoints].map(Values::int64),
        );
        values.extend(self.masks.into_iter().map(Values::mask));
        values
    }
}
