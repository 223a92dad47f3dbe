//! The cheapest walk that visits one vertex of each of several sets, in order.

use super::arrivals::{Arrival, ArrivalSearch, Weighted};
use super::cheapest_path::{Path, cheapest_path};
use crate::error::Result;
use crate::stop::Stop;

/// The memory that a walk takes beside its graphs.
pub const WALK_BYTES_PER_VERTEX: usize = ArrivalSearch::BYTES_PER_VERTEX;

/// Returns a leg for each set: the vertices after the one visited in the set before, up to the one
/// visited in this set. The first leg has only the start.
///
/// If no walk reaches some set, it gives the index of the first such.
pub fn shortest_walk(
    graphs: &Weighted,
    sets: &[Vec<u32>],
    stop: &Stop,
) -> Result<std::result::Result<Vec<Vec<u32>>, usize>> {
    let mut search = ArrivalSearch::new(graphs);
    let mut arrivals_by_set: Vec<Vec<Arrival>> = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        stop.check()?;
        let mut arrivals = match arrivals_by_set.last() {
            None => set.iter().map(|&vertex| Arrival { vertex, cost: 0, origin: 0 }).collect(),
            Some(sources) => search.run(sources, set),
        };
        if arrivals.is_empty() {
            return Ok(Err(index));
        }
        arrivals.sort_by_key(|arrival| (arrival.cost, arrival.vertex));
        arrivals_by_set.push(arrivals);
    }
    drop(search);

    // Trace back from the cheapest arrival in the last set.
    let mut legs = Vec::new();
    let mut chosen = 0;
    while let Some(arrivals) = arrivals_by_set.pop() {
        stop.check()?;
        let end = arrivals[chosen];
        chosen = end.origin as usize;
        legs.push(match arrivals_by_set.last() {
            None => vec![end.vertex],
            Some(earlier) => leg(graphs, earlier[chosen].vertex, end.vertex)?,
        });
    }
    legs.reverse();
    Ok(Ok(legs))
}

/// Returns the vertices of a cheapest path, without its start. It searches afresh, since the parents
/// of every vertex for every set would take too much memory.
fn leg(graphs: &Weighted, start: u32, end: u32) -> Result<Vec<u32>> {
    let neighbours = |&vertex: &u32| {
        let mut list = Vec::new();
        for (graph, cost) in graphs {
            list.extend(graph.neighbours(vertex as usize).iter().map(|&next| (next, *cost)));
        }
        Ok(Some(list))
    };
    let Path::Found(path) = cheapest_path(&[start], &[end], usize::MAX, neighbours)? else {
        unreachable!("a walk has come this way");
    };
    Ok(path[1..].to_vec())
}
