//! The cheapest path between two sets of vertices, by a search from both ends that asks only for their neighbours.

use std::collections::BTreeMap;
use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::Result;

/// The threads look for the neighbours of so many vertices together.
const BATCH: usize = 32;

#[derive(Debug, PartialEq)]
pub enum Path<V> {
    /// Its vertices, from one end to the other.
    Found(Vec<V>),
    None,
    /// The search gave up.
    Unknown,
}

/// Dijkstra's search from one end.
struct Side<V> {
    /// The least cost that is known for each vertex, and the vertex before it.
    labels: FxHashMap<V, (u64, Option<V>)>,
    waiting_by_cost: BTreeMap<u64, Vec<V>>,
}

impl<V: Clone + Eq + Hash> Side<V> {
    fn new(starts: &[V]) -> Self {
        let mut side = Self { labels: FxHashMap::default(), waiting_by_cost: BTreeMap::new() };
        for start in starts {
            side.offer(start, 0, None);
        }
        side
    }

    fn cost(&self, vertex: &V) -> Option<u64> {
        self.labels.get(vertex).map(|&(cost, _)| cost)
    }

    fn offer(&mut self, vertex: &V, cost: u64, before: Option<&V>) {
        if self.cost(vertex).is_none_or(|known| cost < known) {
            self.labels.insert(vertex.clone(), (cost, before.cloned()));
            self.waiting_by_cost.entry(cost).or_default().push(vertex.clone());
        }
    }

    /// The least cost of a waiting vertex, and how many have it.
    fn front(&self) -> Option<(u64, usize)> {
        self.waiting_by_cost.first_key_value().map(|(&cost, waiting)| (cost, waiting.len()))
    }

    /// Takes some of the cheapest waiting vertices. There must be one.
    fn take_batch(&mut self) -> (u64, Vec<V>) {
        let (cost, mut waiting) = self.waiting_by_cost.pop_first().expect("one is waiting");
        let mut batch = waiting.split_off(waiting.len().saturating_sub(BATCH));
        if !waiting.is_empty() {
            self.waiting_by_cost.insert(cost, waiting);
        }
        // Some have since been reached more cheaply.
        batch.retain(|vertex| self.cost(vertex) == Some(cost));
        (cost, batch)
    }

    /// The vertices after `vertex` on the way back to a start.
    fn way_back<'a>(&'a self, vertex: &V) -> impl Iterator<Item = &'a V> {
        let before = |vertex: &V| self.labels[vertex].1.as_ref();
        std::iter::successors(before(vertex), move |vertex| before(vertex))
    }
}

/// Finds a cheapest path from one of `from` to one of `to`. The threads do not change which.
///
/// `neighbours` gives each with the cost of its edge, which is at least 1. The search gives up if that gives `None`,
/// or once it has been asked about `most_asked` times.
pub fn cheapest_path<V: Clone + Eq + Hash + Send + Sync>(
    from: &[V],
    to: &[V],
    most_asked: usize,
    neighbours: impl Fn(&V) -> Result<Option<Vec<(V, u64)>>> + Sync,
) -> Result<Path<V>> {
    let mut sides = [Side::new(from), Side::new(to)];
    // The cost of the best path so far, and where its two halves meet.
    let mut best =
        from.iter().find(|start| sides[1].cost(start).is_some()).map(|start| (0, start.clone()));
    let mut asked = 0;
    while let [Some((forward_cost, forward_size)), Some((backward_cost, backward_size))] =
        sides.each_ref().map(Side::front)
    {
        // Any other path has an edge between the two fronts.
        if best.as_ref().is_some_and(|(cost, _)| *cost <= forward_cost + backward_cost + 1) {
            break;
        }
        if asked >= most_asked {
            return Ok(Path::Unknown);
        }
        let side = usize::from(backward_size < forward_size);
        let (cost, batch) = sides[side].take_batch();
        asked += batch.len();
        let lists: Option<Vec<_>> = batch.par_iter().map(&neighbours).collect::<Result<_>>()?;
        let Some(lists) = lists else { return Ok(Path::Unknown) };
        for (vertex, list) in batch.iter().zip(lists) {
            for (next, edge_cost) in list {
                sides[side].offer(&next, cost + edge_cost, Some(vertex));
                let Some(rest) = sides[1 - side].cost(&next) else { continue };
                let total = cost + edge_cost + rest;
                if best.as_ref().is_none_or(|(least, _)| total < *least) {
                    best = Some((total, next));
                }
            }
        }
    }

    let Some((_, meeting)) = best else { return Ok(Path::None) };
    let mut path = Vec::from_iter(sides[0].way_back(&meeting).cloned());
    path.reverse();
    path.push(meeting.clone());
    path.extend(sides[1].way_back(&meeting).cloned());
    Ok(Path::Found(path))
}
