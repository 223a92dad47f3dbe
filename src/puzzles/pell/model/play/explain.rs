//! A solution in steps, each by the easiest rule that applies.

use super::board::Cell;
use super::clues::Clues;
use super::deduction::{Deduction, Detail};
use super::rules::Rule;
use super::sketch::{Fault, Sketch, Stroke};
use super::solver::Cases;
use super::tiling::Tiling;
use super::what_if;
use crate::error::Result;
use crate::stop::Stop;

#[derive(Clone)]
pub struct Step {
    pub deduction: Deduction,
    /// All that is new, with the walls round cells that take no more links.
    pub drawn: Vec<Stroke>,
    pub after: Sketch,
}

/// Why there are no more steps.
pub enum Ending {
    Solved(Tiling),
    /// There is no solution.
    Fault(Fault),
    /// The steps hold for all of several solutions.
    Ambiguous,
}

pub fn explain(clues: &Clues, stop: &Stop) -> Result<(Vec<Step>, Ending)> {
    let mut sketch = Sketch::new(clues);
    let mut steps = Vec::new();
    let mut latest_cells = Vec::new();
    let ending = loop {
        stop.check()?;
        if let Some(fault) = sketch.first_fault {
            break Ending::Fault(fault);
        }
        if sketch.is_solved() {
            break Ending::Solved(sketch.tiling());
        }
        let deduction = match easiest(&sketch, &latest_cells) {
            Ok(Some(deduction)) => deduction,
            Ok(None) if has_several_solutions(&sketch, stop)? => break Ending::Ambiguous,
            Ok(None) => what_if::fewest_cases(&sketch, stop)?,
            Err(fault) => break Ending::Fault(fault),
        };
        let before = sketch.clone();
        let outcome = sketch.draw_all(&deduction.strokes);
        let drawn = sketch.drawn_since(&before);

        latest_cells.clear();
        for stroke in deduction.strokes.iter().rev().chain(&drawn) {
            latest_cells.extend([sketch.beyond(stroke.cell, stroke.side), stroke.cell]);
        }
        record(&mut steps, Step { deduction, drawn, after: sketch.clone() });
        if let Err(fault) = outcome {
            break Ending::Fault(fault);
        }
    };
    Ok((steps, ending))
}

fn has_several_solutions(sketch: &Sketch, stop: &Stop) -> Result<bool> {
    let mut cases = Cases::new(sketch.clone());
    Ok(cases.next_solution(stop)?.is_some() && cases.next_solution(stop)?.is_some())
}

/// Adds a step, or lengthens the last if both follow one piece along a corridor.
fn record(steps: &mut Vec<Step>, step: Step) {
    match steps.last_mut() {
        Some(last) if continues_corridor(last, &step) => {
            last.deduction.strokes.extend(step.deduction.strokes);
            last.drawn.extend(step.drawn);
            last.after = step.after;
        }
        _ => steps.push(step),
    }
}

fn continues_corridor(last: &Step, next: &Step) -> bool {
    if last.deduction.rule != Rule::DeadEnd || next.deduction.rule != Rule::DeadEnd {
        return false;
    }
    let end = last.deduction.strokes.last().expect("a deduction has a stroke");
    next.after.beyond(end.cell, end.side) == next.deduction.strokes[0].cell
}

/// The deduction by the easiest rule that applies, short of going through cases.
fn easiest(sketch: &Sketch, near: &[Cell]) -> std::result::Result<Option<Deduction>, Fault> {
    let local = easiest_local(sketch, near);
    if local.as_ref().is_some_and(|deduction| deduction.rule < Rule::Reach) {
        return Ok(local);
    }
    if let Some(claim) = first_claim(sketch)? {
        return Ok(Some(claim));
    }
    if local.is_some() {
        return Ok(local);
    }
    if let Some((length, strokes)) = sketch.only_place()? {
        let detail = Detail::PlaceOf { length };
        return Ok(Some(Deduction { rule: Rule::OnlyPlace, strokes, detail }));
    }
    Ok(what_if::shortest(sketch))
}

/// Of equally easy deductions this takes one on the cells `near`, as a person goes on from the last.
fn easiest_local(sketch: &Sketch, near: &[Cell]) -> Option<Deduction> {
    let mut easiest = near
        .iter()
        .copied()
        .chain(sketch.unsettled_cells())
        .flat_map(|cell| sketch.strokes_around(cell, true))
        .flat_map(Stroke::both_ways)
        .filter_map(|stroke| Deduction::local(sketch, stroke))
        .min_by_key(|deduction| deduction.rule)?;
    easiest.strokes = strokes_alike(sketch, easiest.rule, easiest.strokes[0]);
    Some(easiest)
}

/// All the strokes that a person would draw together with `first`, for the same reason.
fn strokes_alike(sketch: &Sketch, rule: Rule, first: Stroke) -> Vec<Stroke> {
    if first.is_link {
        return sketch.strokes_around(first.cell, true).collect();
    }
    let walls = sketch
        .open_links()
        .map(Stroke::opposite)
        .filter(|wall| sketch.barring(wall.cell, wall.side) == Some(rule));
    if rule == Rule::LikeSymbols {
        return walls.collect();
    }
    let parted =
        |wall: Stroke| sketch.piece(wall.cell) | sketch.piece(sketch.beyond(wall.cell, wall.side));
    walls.filter(|&wall| parted(wall) == parted(first)).collect()
}

/// The links that the rule of reach gives to the first X that it gives any.
fn first_claim(sketch: &Sketch) -> std::result::Result<Option<Deduction>, Fault> {
    let mut first_x = None;
    let mut strokes = Vec::new();
    sketch.claims(|x, link| {
        if *first_x.get_or_insert(x) == x {
            strokes.push(link);
        }
    })?;
    let Some(x) = first_x else { return Ok(None) };
    Ok(Some(Deduction { rule: Rule::Reach, strokes, detail: Detail::ReachedOnlyBy(x) }))
}
