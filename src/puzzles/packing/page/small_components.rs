//! The section that draws some small components whole, each as a ring of moves over its boards.

use std::f64::consts::TAU;

use crate::error::Result;
use crate::present::report::account::{DataTable, Exhibit, Section};
use crate::puzzles::packing::model::{PlacementId, PlainRules};
use crate::puzzles::packing::questions::move_graph::MoveGraph;
use crate::puzzles::packing::questions::solver::Solver;
use crate::puzzles::packing::text::configuration_picture;
use crate::text::units::counted;

const LARGEST_DRAWN: usize = 6;
const MOST_DRAWN: usize = 4;

/// In pixels.
const RING_RADIUS: f64 = 52.0;
const NODE_RADIUS: f64 = 13.0;

/// Draws a component of each small size, for Torrence's k = 2 unless that leaves none.
pub fn section(graph: &MoveGraph) -> Result<Option<Section>> {
    for k in (1..=graph.max_swap.min(2)).rev() {
        let owners = graph.owners(k)?;
        let drawn = one_of_each_size(&owners);
        let members = graph.select(|vertex, ids| {
            let component = owners[vertex as usize];
            drawn.contains(&component).then(|| (component, ids.to_vec()))
        })?;
        let mut exhibits = Vec::new();
        for &component in &drawn {
            let of_component = members.iter().filter(|(owner, _)| *owner == component);
            let boards = of_component.map(|(_, ids)| ids.as_slice()).collect();
            exhibits.push(draw_component(graph.solver, k, component, boards));
        }
        if !exhibits.is_empty() {
            let text = format!(
                "With k = {k}, no move leaves these. In each ring a letter is one of the boards, a solid line \
                 lifts one composite, and a dashed line lifts two."
            );
            return Ok(Section::tables("Small components", &text, exhibits));
        }
    }
    Ok(None)
}

/// Returns the first component of each size that is drawn, the largest first. `owners` has the
/// component of each vertex.
fn one_of_each_size(owners: &[u32]) -> Vec<u32> {
    let count = owners.iter().max().map_or(0, |&last| last as usize + 1);
    let mut sizes = vec![0; count];
    for &owner in owners {
        sizes[owner as usize] += 1;
    }
    let first_of_size = |wanted| sizes.iter().position(|&size| size == wanted);
    let components = (2..=LARGEST_DRAWN).rev().filter_map(first_of_size);
    components.take(MOST_DRAWN).map(|component| component as u32).collect()
}

/// Orders the boards so that a move joins each to the next, as far as a greedy walk can.
fn in_walking_order(
    mut unvisited: Vec<&[PlacementId]>,
    is_move: impl Fn(&[PlacementId], &[PlacementId]) -> bool,
) -> Vec<&[PlacementId]> {
    let mut walk = vec![unvisited.remove(0)];
    while !unvisited.is_empty() {
        let last = walk[walk.len() - 1];
        let next = unvisited.iter().position(|board| is_move(last, board));
        walk.push(unvisited.remove(next.unwrap_or(0)));
    }
    walk
}

/// Where the board at `index` stands in a ring round the origin. The first two are side by side at the top.
fn place_in_ring(index: usize, count: usize) -> (i32, i32) {
    let angle = TAU * (index as f64 - 0.5) / count as f64;
    ((RING_RADIUS * angle.sin()) as i32, (-RING_RADIUS * angle.cos()) as i32)
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

fn draw_component(solver: &Solver, k: u8, component: u32, boards: Vec<&[PlacementId]>) -> Exhibit {
    let rules = PlainRules::new(&solver.puzzle);
    let least_swap = |from: &[PlacementId], to: &[PlacementId]| {
        (1..=k).find(|&swap| rules.is_swap(from, to, swap))
    };
    let boards = in_walking_order(boards, |from, to| least_swap(from, to).is_some());
    let pictures: Vec<_> =
        boards.iter().map(|ids| configuration_picture(solver, ids, String::new())).collect();
    let name = |index: usize| format!("{}: {}", letter(index), pictures[index].line());

    let mut lines = String::new();
    let mut nodes = String::new();
    let mut drawn_boards = String::new();
    let mut moves = Vec::new();
    for to in 0..boards.len() {
        let (x, y) = place_in_ring(to, boards.len());
        for from in 0..to {
            let Some(swap) = least_swap(boards[from], boards[to]) else { continue };
            let class = if swap > 1 { "move larger" } else { "move" };
            let (from_x, from_y) = place_in_ring(from, boards.len());
            lines += &format!(r#"<path class="{class}" d="M{from_x} {from_y}L{x} {y}"/>"#);
            moves.push([name(from), name(to), swap.to_string()]);
        }
        nodes += &format!(
            r#"<circle cx="{x}" cy="{y}" r="{NODE_RADIUS}"/><text x="{x}" y="{y}">{}</text>"#,
            letter(to)
        );
        drawn_boards += &format!("<div><b>{}</b>{}</div>", letter(to), pictures[to].inline_svg());
    }

    let move_count = counted(moves.len() as u64, "move");
    let caption = format!("Component {component}: {} configurations, {move_count}", boards.len());
    let side = 2.0 * (RING_RADIUS + NODE_RADIUS + 1.0);
    let corner = -side / 2.0;
    let ring = format!(
        r#"<svg class="ring" role="img" aria-label="{caption}" width="{side}" viewBox="{corner} {corner} {side} {side}">{lines}{nodes}</svg>"#
    );
    let width = pictures.iter().map(|picture| picture.least_width()).max().unwrap_or(0);
    Exhibit {
        markup: format!(
            r#"<div class="component" style="--picture:{width}px">{ring}{drawn_boards}</div>"#
        ),
        caption,
        note: String::new(),
        table: Some(DataTable::new(["From", "To", "Composites"], moves.into_iter())),
    }
}
