//! The exact diameter of a connected graph, from few searches.
//!
//! A path longer than the best so far needs two ends that are far from every landmark: for each,
//! their distances from it must add up to more than that best. Landmarks and searches from the
//! remaining ends alternate until no end remains. The bounds follow Takes and Kosters; working
//! inwards from the farthest vertices follows Crescenzi, Grossi, Habib, Lanzi and Marino.

use std::cmp::Reverse;

use super::Graph;

/// The searches that one word carries at once.
const BATCH: usize = 64;

/// Each landmark keeps a distance for every vertex.
const MAX_LANDMARKS: usize = 24;

/// The distance from some vertex to every other.
type Landmark = Vec<u32>;

pub fn diameter(graph: &Graph) -> u32 {
    let mut ends: Vec<usize> = (0..graph.vertices()).collect();
    let mut landmarks: Vec<Landmark> = Vec::new();
    let mut longest = 0;
    while ends.len() > BATCH {
        let before = ends.len();
        if landmarks.len() < MAX_LANDMARKS {
            let centre = distances(graph, likely_centre(graph, &landmarks));
            ends.sort_by_key(|&end| centre[end]);
            let rim = distances(graph, ends.pop().expect("there are ends"));
            longest = rim.iter().copied().fold(longest, u32::max);
            landmarks.extend([centre, rim]);
            drop_near_ends(&mut ends, &landmarks, longest);
        }
        // Once landmarks stop paying, settle the ends that are farthest from the last centre.
        if landmarks.len() > 4 && before - ends.len() < BATCH {
            let farthest = ends.split_off(ends.len().saturating_sub(BATCH));
            longest = longest.max(greatest_eccentricity(graph, &farthest));
            drop_near_ends(&mut ends, &landmarks, longest);
        }
    }
    longest.max(greatest_eccentricity(graph, &ends))
}

/// A vertex that is not a landmark, is near them all, and has many neighbours.
fn likely_centre(graph: &Graph, landmarks: &[Landmark]) -> usize {
    (0..graph.vertices())
        .filter(|&vertex| landmarks.iter().all(|landmark| landmark[vertex] > 0))
        .min_by_key(|&vertex| {
            let reach = landmarks.iter().map(|landmark| landmark[vertex]).max();
            (reach, Reverse(graph.neighbours(vertex).len()))
        })
        .expect("there are more vertices than landmarks")
}

fn drop_near_ends(ends: &mut Vec<usize>, landmarks: &[Landmark], longest: u32) {
    loop {
        let before = ends.len();
        for landmark in landmarks {
            let farthest = ends.iter().map(|&end| landmark[end]).max().unwrap_or(0);
            ends.retain(|&end| landmark[end] + farthest > longest);
        }
        if ends.len() == before {
            return;
        }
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
