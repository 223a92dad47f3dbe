//! The shortest walk that visits one vertex of each of several sets, in order.

use super::Graph;

/// The end of a best walk so far.
#[derive(Clone, Copy)]
struct Arrival {
    vertex: u32,
    length: u32,
    /// Its position among the arrivals in the set before.
    before: usize,
}

/// For each set, the vertices from the one visited in the set before, exclusive, to the one visited
/// in it. The first has only the start. It is an error, with that set's position, if none can be reached.
pub fn shortest_walk(graph: &Graph, sets: &[Vec<u32>]) -> Result<Vec<Vec<u32>>, usize> {
    let mut layers: Vec<Vec<Arrival>> = Vec::new();
    for (index, set) in sets.iter().enumerate() {
        let mut arrivals = match layers.last() {
            None => set.iter().map(|&vertex| Arrival { vertex, length: 0, before: 0 }).collect(),
            Some(sources) => spread(graph, sources, set).0,
        };
        if arrivals.is_empty() {
            return Err(index);
        }
        arrivals.sort_by_key(|arrival| (arrival.length, arrival.vertex));
        layers.push(arrivals);
    }

    let (mut legs, mut position) = (Vec::new(), 0);
    for (index, layer) in layers.iter().enumerate().rev() {
        let end = layer[position];
        let mut leg = vec![end.vertex];
        if let Some(earlier) = index.checked_sub(1) {
            let start = layers[earlier][end.before];
            let parents = spread(graph, &[start], &[end.vertex]).1;
            let back =
                std::iter::successors(Some(end.vertex), |&vertex| Some(parents[vertex as usize]));
            leg = back.take_while(|&vertex| vertex != start.vertex).collect();
            leg.reverse();
        }
        legs.push(leg);
        position = end.before;
    }
    legs.reverse();
    Ok(legs)
}

/// A breadth-first search that each of `sources`, which are in order of length, joins at its own
/// length. Returns the `targets` that it reaches, and the vertex from which each vertex was reached.
fn spread(graph: &Graph, sources: &[Arrival], targets: &[u32]) -> (Vec<Arrival>, Vec<u32>) {
    const UNSEEN: u32 = u32::MAX;
    let (mut parents, mut is_target) =
        (vec![UNSEEN; graph.vertices()], vec![false; graph.vertices()]);
    targets.iter().for_each(|&target| is_target[target as usize] = true);
    let (mut waiting, mut length) = (sources.iter().enumerate().peekable(), sources[0].length);
    let (mut arrivals, mut frontier) = (Vec::new(), Vec::new());
    while !frontier.is_empty() || waiting.peek().is_some() {
        while let Some((before, source)) = waiting.next_if(|(_, source)| source.length == length) {
            if parents[source.vertex as usize] == UNSEEN {
                parents[source.vertex as usize] = source.vertex;
                frontier.push((source.vertex, before));
            }
        }
        let reached = frontier.iter().filter(|&&(vertex, _)| is_target[vertex as usize]);
        arrivals.extend(reached.map(|&(vertex, before)| Arrival { vertex, length, before }));
        if arrivals.len() == targets.len() {
            break;
        }
        for (vertex, before) in std::mem::take(&mut frontier) {
            for &next in graph.neighbours(vertex as usize) {
                if parents[next as usize] == UNSEEN {
                    parents[next as usize] = vertex;
                    frontier.push((next, before));
                }
            }
        }
        length += 1;
    }
    (arrivals, parents)
}
