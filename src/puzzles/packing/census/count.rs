//! The `packing-count` family: the number of configurations of any puzzle, without listing them.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::configurations::{CONFIGURATIONS, layout};
use super::parameters::{load_any_puzzle, reference_keys};
use crate::engine::{Family, Job, Setting, Settings};
use crate::error::Result;
use crate::puzzles::packing::model::{
    Cut, Marked, Packings, Puzzle, Search, Share, Sides, Symmetries,
};
use crate::rounds::{Forecast, Parcel, Round, Rounds};
use crate::stage_kit::cover_count::{COUNT, Counted, CoverCount, parse_method};
use crate::stop::Stop;

/// The value of `board` that keeps the puzzle's.
const OWN_BOARD: &str = "own";

pub const COUNTED: Counted = Counted { key: CONFIGURATIONS, label: "Configurations" };

pub const COUNT_FAMILY: Family = Family {
    name: "packing-count",
    settings: &[("puzzle", "tetrominoes"), ("board", OWN_BOARD), ("method", "auto")],
    stages: &[COUNT],
    job,
};

fn parse_board(setting: &Setting) -> std::result::Result<Option<Sides>, String> {
    if setting.value.eq_ignore_ascii_case(OWN_BOARD) {
        Ok(None)
    } else {
        setting.value.parse().map(Some)
    }
}

fn job(settings: &Settings) -> Result<Job> {
    let new_board = settings.parse("board", parse_board)?;
    let puzzle = settings.parse("puzzle", |setting| load_any_puzzle(setting, new_board))?;
    let mut canonical = BTreeMap::from([("puzzle".to_owned(), puzzle.to_string())]);
    // With this the text reads again even if its pieces are too many, and a heading can show the size.
    if let Some(size) = puzzle.box_sides().filter(|_| puzzle.labels.is_empty()) {
        canonical.insert("board".to_owned(), size.to_string());
    }

    let fixed = puzzle.fixed().ok();
    let packings = Packings::new(puzzle);
    let mut cautions = fixed
        .as_ref()
        .map_or_else(|| packings.cautions(), |fixed| fixed.cautions(&fixed.placements()));
    cautions.extend(
        packings.puzzle.area_obstacle().map(|obstacle| format!("the count is 0, since {obstacle}")),
    );
    let mut count = CoverCount {
        counted: COUNTED,
        problem: packings.pose_to_solve(&Marked::default()).problem,
        hints: packings.hints(settings.parse("method", parse_method)?),
        own_search: None,
        title: packings.puzzle.title.clone(),
        cautions,
        reference_keys: reference_keys(&packings.puzzle),
    };
    if let Some(fixed) = fixed {
        count.own_search = Some(Box::new(move || Arc::new(SharedSearch::new(&fixed))));
    }
    Ok(count.into_job(canonical))
}

/// The search of a fixed puzzle, as one round.
struct SharedSearch {
    search: Search,
    tasks: usize,
    cut: Cut,
    seconds: f64,
}

impl SharedSearch {
    fn new(puzzle: &Puzzle) -> Self {
        let placements = puzzle.placements();
        let search =
            Search::quickest(puzzle, &placements).folded(&Symmetries::new(puzzle, &placements));
        let (tasks, cut) = layout(&search, None);
        Self { seconds: search.seconds(), search, tasks, cut }
    }
}

impl Rounds for SharedSearch {
    fn tasks(&self) -> Vec<usize> {
        vec![self.tasks]
    }

    fn begin(&self, _: usize) -> Box<dyn Round + '_> {
        Box::new(self)
    }

    fn total(&self, parcels: &[Parcel]) -> BigUint {
        parcels.iter().flatten().copied().map(BigUint::from).sum()
    }

    fn forecast(&self) -> Forecast {
        Forecast { seconds: self.seconds, ..Forecast::default() }
    }
}

impl Round for &SharedSearch {
    fn work(&self, task: usize, _: &[Parcel], stop: &Stop) -> Result<Vec<Parcel>> {
        let mut count = 0;
        let share = Share { index: task, of: self.tasks };
        self.search.run_while(self.cut, share, &|| stop.check().is_ok(), &mut |_| {
            count += 1;
            true
        });
        stop.check()?;
        Ok(vec![vec![count]])
    }
}
