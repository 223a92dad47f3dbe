//! The `variants` stage of a census that keeps only witnesses. It reads no tilings, but lists them again. Each task
//! judges those on its own endpoint sets, and keeps a count and one example of each kind.

use super::witnessed::{Found, record};
use super::{placements, tables, variants};
use crate::engine::{Figure, Inputs, Needs, Plan, Resources, Stage, Tally, Task};
use crate::error::Result;
use crate::puzzles::pell::model::{
    CensusBoard, Cut, EndpointTables, Half, Kind, KindSorter, LISTS, Lister, MAX_STRIPS, Probes,
    Witnessed,
};
use crate::stage_kit::{ROW_GROUP_ROWS, encoding_bytes};
use crate::store::{Spill, Table, Values};
use crate::text::units::MIB;

const MOST_KINDS: usize = 400_000;
const MOST_LIST_BYTES: usize = 64 * MIB;
const MOST_FILLING_BYTES: usize = 256 * MIB;

/// A class has a share of a half, and of the fillings.
const SPILLABLE_BYTES_PER_CLASS: usize = 16;

pub struct Witnesses {
    pub board: CensusBoard,
}

impl Stage for Witnesses {
    fn tables(&self) -> Vec<Table> {
        vec![tables::witnesses(self.board), tables::solution_counts()]
    }

    fn name(&self) -> &'static str {
        tables::VARIANTS
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(Probes::new(self.board).orbits.len())
    }

    fn stages_read(&self) -> Option<usize> {
        Some(1)
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let strips = placements::read(self.board, inputs)?;
        let work = Work {
            probes: Probes::new(self.board),
            tables: EndpointTables::new(&strips),
            cut: Cut::new(strips),
        };
        Ok(Plan::new(
            work.probes.orbits.len(),
            needs(self.board, 0, inputs.resources),
            move |task| work.run(task),
        ))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        variants::Variants { board: self.board }.figures(tally)
    }
}

/// Roughly how many kinds there are among so many classes.
pub fn kinds_among(classes: usize) -> usize {
    classes.min(10 * classes.isqrt())
}

/// The needs of a task. Its number of `classes` decides only what it could spill.
pub fn needs(board: CensusBoard, classes: usize, resources: Resources) -> Needs {
    // These are for the largest task of a rectangle, and fall steeply with each strip fewer.
    let fewer_strips = MAX_STRIPS - board.strips();
    let kinds = MOST_KINDS >> (2 * fewer_strips);
    let longest_list = MOST_LIST_BYTES >> (3 * fewer_strips);
    let fillings = MOST_FILLING_BYTES >> (2 * fewer_strips);
    let row_group = encoding_bytes(kinds, tables::witnesses(board).width());
    let shared = 4 * MIB;
    let fixed = 2 * MIB + 128 * kinds + longest_list.max(row_group);
    let spare = resources.usable().saturating_sub(shared + fixed);
    Needs {
        shared,
        fixed,
        spillable: classes * SPILLABLE_BYTES_PER_CLASS,
        // With too few fillings a task is several times as slow, so a second thread is not worth their memory.
        // But one thread makes do with what there is.
        least_spillable: (fillings / 2 * 3).min(spare / 2),
    }
}

/// What the stage's tasks share.
struct Work {
    probes: Probes,
    tables: EndpointTables,
    cut: Cut,
}

impl Work {
    fn run(&self, task: &mut Task) -> Result<Tally> {
        let (rows, tally) = self.judge(task)?.into_rows();
        for group in rows.chunks(ROW_GROUP_ROWS) {
            task.output.write(tables::WITNESSES, columns(self.cut.strips().board(), group))?;
        }
        variants::write_solution_counts(&tally, task)?;
        Ok(tally)
    }

    fn judge(&self, task: &mut Task) -> Result<Found> {
        let strips = self.cut.strips();
        let pattern = self.probes.pattern(task.index);
        let mut found = Found::default();
        let first_list = task.journal.replay(|words| {
            found.add(words);
            Ok(())
        })? as usize;

        let mut lister = Lister::new(&self.cut, pattern);
        let halves = deal(&mut lister, first_list, task)?;
        let mut sorter = KindSorter::new(strips, &self.tables, pattern.ends);
        for list in first_list..LISTS {
            sorter.sort_list(&lister, &halves.read_all(list)?);
            if task.journal.is_due() {
                let words = record(&sorter.take());
                found.add(&words);
                task.journal.save(list as u128 + 1, words)?;
            }
        }
        found.add(&record(&sorter.take()));
        Ok(found)
    }
}

/// Returns the halves of the lists from `first_list` on. Two thirds of the memory are for the lister's fillings.
fn deal(lister: &mut Lister, first_list: usize, task: &Task) -> Result<Spill<Half>> {
    loop {
        let mut halves = Spill::new(&task.scratch, LISTS, task.memory / 3);
        let keep = |list, half| if list < first_list { Ok(()) } else { halves.push(list, half) };
        if lister.deal(task.memory / 3 * 2, task.stop, keep)? {
            return Ok(halves);
        }
    }
}

fn columns(board: CensusBoard, rows: &[(Kind, Witnessed)]) -> Vec<Values> {
    let mut columns = vec![
        Values::int64(rows.iter().map(|(kind, _)| kind.unique_variants)),
        Values::int64(rows.iter().map(|(kind, _)| kind.max_solutions)),
        Values::int64(rows.iter().map(|(kind, _)| kind.same_endpoints)),
        Values::int64(rows.iter().map(|(_, witnessed)| witnessed.tilings as i64)),
        Values::int64(rows.iter().map(|(_, witnessed)| witnessed.classes as i64)),
    ];
    for strip in 0..board.strips() {
        columns.push(Values::int32(rows.iter().map(|(_, witnessed)| witnessed.least[strip])));
    }
    columns
}
