//! The `variants` stage: which clue variants of each class are unique. One task per bucket.

use super::{placements, tilings};
use crate::engine::{Figure, Inputs, Output, Plan, Stage, Tally};
use crate::error::Result;
use crate::families::pell::{Board, EndpointGroups, Strips, VariantCensus, variant_words};
use crate::stages::{ROW_GROUP_ROWS, indexed};
use crate::store::Encoding::{ByteSplit, Delta, Dictionary, Plain};
use crate::store::{Column, Table, Values};

pub const VARIANTS: &str = "variants";
const SOLUTION_COUNTS: &str = "solution_counts";

fn table(board: Board) -> Table {
    let counts = [
        Column::int64("tiling_id", Delta),
        Column::int64("class_size", Delta),
        Column::int64("unique_variants", ByteSplit),
        Column::int64("max_solutions", Delta),
        Column::int64("same_endpoints", Delta),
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
        Ok(Plan::new(reader.shards(), move |task, output| {
            census_of(&strips, tilings::read_bucket(strips.board(), &reader, task)?, output)
        }))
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

fn census_of(strips: &Strips, bucket: tilings::Bucket, output: &mut Output) -> Result<Tally> {
    let tilings::Bucket { ids, class_sizes, tilings } = bucket;
    let groups = EndpointGroups::new(strips, &tilings);
    drop(tilings);
    let census = VariantCensus::new(strips, &groups);
    drop(groups);

    let words = variant_words(strips.board());
    let mut by_unique_variants = vec![0; 64 * words + 1];
    for start in (0..ids.len()).step_by(ROW_GROUP_ROWS) {
        let rows = start..ids.len().min(start + ROW_GROUP_ROWS);
        let masks = census.unique[rows.start * words..rows.end * words].chunks_exact(words);
        let unique: Vec<u32> =
            masks.clone().map(|mask| mask.iter().map(|word| word.count_ones()).sum()).collect();
        for (&count, &class_size) in unique.iter().zip(&class_sizes[rows.clone()]) {
            by_unique_variants[count as usize] += class_size as u64;
        }
        let mut columns = vec![
            Values::int64(ids[rows.clone()].iter().copied()),
            Values::int64(class_sizes[rows.clone()].iter().copied()),
            Values::int64(unique),
            Values::int64(census.max_solutions[rows.clone()].iter().copied()),
            Values::int64(census.same_endpoints[rows].iter().copied()),
        ];
        columns.extend((0..words).map(|word| Values::mask(masks.clone().map(|mask| mask[word]))));
        output.write(VARIANTS, columns)?;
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
