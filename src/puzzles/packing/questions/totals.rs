//! Counts any puzzle's configurations and their classes, by the counter or by the fixed puzzle's own search.

use num_bigint::BigUint;

use super::count::{ClassCount, Totals as Searched};
use super::loaded::Loaded;
use super::solver::Solver;
use crate::engine::Workspace;
use crate::error::{ErrorKind, Result};
use crate::exact_cover::{Automorphism, Counter, Hints, Method, Problem};
use crate::puzzles::packing::model::{Marked, Packings};
use crate::rounds::Runner;
use crate::text::units::duration;

/// A fixed puzzle's search is taken at once if it is quicker than this.
const QUICK_SECONDS: f64 = 0.5;

/// The classes may take this many times as long as the count, and these seconds more.
const CLASS_RATIO: f64 = 3.0;
const CLASS_SECONDS: f64 = 2.0;

/// When to count the classes too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WithClasses {
    Never,
    IfCheap,
    Always,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub configurations: BigUint,
    /// Their number up to the symmetries, or why that was not found.
    pub classes: std::result::Result<BigUint, String>,
    pub symmetries: usize,
    /// Why there is no configuration, if the areas show it.
    pub obstacle: Option<String>,
}

impl From<Searched> for Totals {
    fn from(Searched { configurations, classes, symmetries }: Searched) -> Self {
        Self {
            configurations: configurations.into(),
            classes: Ok(classes.into()),
            symmetries,
            obstacle: None,
        }
    }
}

pub fn totals(
    puzzle: &Loaded,
    method: Method,
    with_classes: WithClasses,
    workspace: &Workspace,
) -> Result<Totals> {
    if let Loaded::Fixed(solver) = puzzle
        && method != Method::Sweep
    {
        return fixed_totals(puzzle, solver, method, with_classes, workspace);
    }
    let packings = puzzle.packings();
    let posed = packings.pose_to_solve(&Marked::default());
    let counter = workspace.plan(&posed.problem, &packings.hints(method), false)?;
    counted_totals(&packings, &counter, with_classes, workspace)
}

/// A sweep for the fixed puzzle's configurations that agree with the marks, if one beats a search of so many `seconds`.
pub fn quicker_sweep(
    puzzle: &Loaded,
    marked: &Marked,
    seconds: f64,
    workspace: &Workspace,
) -> Result<Option<Counter>> {
    if seconds < QUICK_SECONDS {
        return Ok(None);
    }
    let packings = puzzle.packings();
    let problem = packings.pose(marked).problem;
    let sweep =
        Counter::sweep_within(&problem, &packings.hints(Method::Sweep), seconds, workspace.stop())?;
    Ok(sweep.filter(|sweep| workspace.check_count(sweep.forecast()).is_ok()))
}

fn fixed_totals(
    puzzle: &Loaded,
    solver: &Solver,
    method: Method,
    with_classes: WithClasses,
    workspace: &Workspace,
) -> Result<Totals> {
    let by_search = ClassCount::new(solver);
    if method == Method::Auto {
        // The search finds the classes on its way, and a sweep does not.
        let seconds =
            by_search.seconds() / if with_classes == WithClasses::Never { 1.0 } else { 2.0 };
        if let Some(sweep) = quicker_sweep(puzzle, &Marked::default(), seconds, workspace)? {
            return counted_totals(&puzzle.packings(), &sweep, with_classes, workspace);
        }
    }
    Ok(by_search.totals(workspace.stop())?.into())
}

fn counted_totals(
    packings: &Packings,
    counter: &Counter,
    with_classes: WithClasses,
    workspace: &Workspace,
) -> Result<Totals> {
    let configurations = counter.count(workspace)?;
    let symmetries = packings.motions().len();
    let most_seconds = match with_classes {
        WithClasses::Always => f64::INFINITY,
        _ => CLASS_RATIO * counter.forecast().seconds + CLASS_SECONDS,
    };
    let classes = if configurations == BigUint::ZERO {
        Ok(BigUint::ZERO)
    } else if with_classes == WithClasses::Never {
        Err("they were not asked for".to_owned())
    } else {
        // By Burnside's lemma, the classes are the mean of the configurations that each symmetry leaves unchanged.
        unchanged_by_others(packings, &configurations, most_seconds, workspace)?
            .map(|unchanged| (unchanged + &configurations) / symmetries)
    };
    Ok(Totals { configurations, classes, symmetries, obstacle: packings.puzzle.area_obstacle() })
}

/// Whether `first` is `second` as some symmetry sees it. Then they leave equally many configurations unchanged.
fn are_conjugate(first: &Automorphism, second: &Automorphism, all: &[Automorphism]) -> bool {
    all.iter().any(|through| {
        let mut pairs = through.options.iter().zip(&first.options);
        pairs.all(|(&moved, &image)| {
            second.options[moved as usize] == through.options[image as usize]
        })
    })
}

/// The sum, over all symmetries but the identity, of the configurations that each leaves unchanged; or why
/// that would cost too much.
fn unchanged_by_others(
    packings: &Packings,
    configurations: &BigUint,
    most_seconds: f64,
    workspace: &Workspace,
) -> Result<std::result::Result<BigUint, String>> {
    let posed = packings.pose(&Marked::default());
    let all = Vec::from_iter(
        packings.motions().iter().map(|motion| packings.automorphism(&posed, motion)),
    );
    let mut sum = BigUint::ZERO;
    let mut planned: Vec<(&Automorphism, Counter, usize)> = Vec::new();
    for symmetry in &all[1..] {
        if *symmetry == all[0] {
            sum += configurations;
        } else if let Some((.., times)) =
            planned.iter_mut().find(|(known, ..)| are_conjugate(known, symmetry, &all))
        {
            *times += 1;
        } else {
            match plan_unchanged(symmetry, &posed.problem, packings, workspace) {
                Err(refusal) if refusal.kind() == ErrorKind::Input => {
                    return Ok(Err(format!("for a symmetry, {refusal}")));
                }
                counter => planned.push((symmetry, counter?, 1)),
            }
        }
    }
    let seconds: f64 = planned.iter().map(|(_, counter, _)| counter.forecast().seconds).sum();
    if seconds > most_seconds {
        return Ok(Err(format!(
            "they would take about {}, which is far more than the count",
            duration(seconds)
        )));
    }
    for (_, counter, times) in planned {
        sum += counter.count(workspace)? * times;
    }
    Ok(Ok(sum))
}

fn plan_unchanged(
    symmetry: &Automorphism,
    problem: &Problem,
    packings: &Packings,
    workspace: &Workspace,
) -> Result<Counter> {
    let (unchanged, orders) = symmetry.fixed_problem(problem, &packings.hints(Method::Auto).orders);
    let counter =
        Counter::new(&unchanged, &Hints { orders, ..Hints::default() }, workspace.stop())?;
    workspace.check_count(counter.forecast())?;
    Ok(counter)
}
