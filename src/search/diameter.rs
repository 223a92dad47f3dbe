//! The exact diameter of a connected graph, from few searches.
//!
//! A few searches bound every vertex's eccentricity and find a central vertex (after Takes and
//! Kosters). The vertices that could still beat the best path are then searched from, farthest from
//! the centre first, until those left are too near it (after Crescenzi, Grossi, Habib, Lanzi and
//! Marino).

use std::cmp::Reverse;

use super::Graph;

/// Rounds of one search from the rim and one from the middle.
const BOUNDING_ROUNDS: usize = 3;

/// The searches that one word carries at once.
const BATCH: usize = 64;

pub fn diameter(graph: &Graph) -> u32 {
    let vertices = graph.vertices();
    if vertices <= BATCH {
        return greatest_eccentricity(graph, &(0..vertices).collect::<Vec<_>>());
    }

    let (mut lower, mut upper) = (vec![0; vertices], vec![u32::MAX; vertices]);
    let mut longest = 0;
    let mut centre = (u32::MAX, Vec::new());
    for search in 0..2 * BOUNDING_ROUNDS {
        let source = if search % 2 == 0 {
            (0..vertices).min_by_key(|&v| {
                (lower[v] == upper[v], lower[v], Reverse(graph.neighbours(v).len()))
            })
        } else {
            (0..vertices).max_by_key(|&v| (lower[v] != upper[v], upper[v]))
        };
        let distances = distances(graph, source.expect("the graph has vertices"));
        let eccentricity = distances.iter().copied().max().unwrap_or(0);
        for (vertex, &distance) in distances.iter().enumerate() {
            lower[vertex] = lower[vertex].max(distance).max(eccentricity - distance);
            upper[vertex] = upper[vertex].min(eccentricity + distance);
        }
        longest = longest.max(eccentricity);
        if eccentricity < centre.0 {
            centre = (eccentricity, distances);
        }
    }

    let depth = centre.1;
    let mut open: Vec<usize> = (0..vertices).collect();
    open.sort_by_key(|&vertex| depth[vertex]);
    loop {
        // A longer path has two open ends, and one of them is more than half its length deep.
        open.retain(|&vertex| upper[vertex] > longest && 2 * depth[vertex] > longest);
        if open.is_empty() {
            return longest;
        }
        let sources = open.split_off(open.len().saturating_sub(BATCH));
        longest = longest.max(greatest_eccentricity(graph, &sources));
    }
}

fn distances(graph: &Graph, source: usize) -> Vec<u32> {
    let mut distances = vec![u32::MAX; graph.vertices()];
    distances[source] = 0;
    let mut queue = vec![source as u32];
    let mut next = 0;
    while let Some(&vertex) = queue.get(next).filter(|_| queue.len() < distances.len()) {
        next += 1;
        let distance = distances[vertex as usize] + 1;
        for &other in graph.neighbours(vertex as usize) {
            if distances[other as usize] == u32::MAX {
                distances[other as usize] = distance;
                queue.push(other);
            }
        }
    }
    distances
}

/// Searches from up to [`BATCH`] sources at once, one bit for each.
fn greatest_eccentricity(graph: &Graph, sources: &[usize]) -> u32 {
    let mut reached = vec![0_u64; graph.vertices()];
    for (bit, &source) in sources.iter().enumerate() {
        reached[source] |= 1 << bit;
    }
    let all = sources.iter().fold(0, |all, &source| all | reached[source]);
    let mut next = reached.clone();
    let mut steps = 0;
    loop {
        for (vertex, bits) in next.iter_mut().enumerate().filter(|(_, bits)| **bits != all) {
            *bits = graph
                .neighbours(vertex)
                .iter()
                .fold(*bits, |bits, &other| bits | reached[other as usize]);
        }
        if next == reached {
            return steps;
        }
        reached.copy_from_slice(&next);
        steps += 1;
    }
}
