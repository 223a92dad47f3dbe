//! The diameter of every component of one move graph, within a task's memory.
//!
//! Components are dealt into bins whose edges fit in memory. One that is too large for that has a bin
//! to itself, and its edges are swept from disk at every step.

use std::ops::Range;

use crate::engine::{Journal, Task};
use crate::error::Result;
use crate::grid::set_bits;
use crate::search::{Components, DiameterSearch, Graph, Sweep, SweptGraph, Traversable};
use crate::store::Spill;

/// A bin's edges as they are read, as a graph, and as one component's graph.
const BYTES_PER_EDGE: usize = 24;

/// `edge_counts` has an entry for each component.
pub fn diameters(
    components: &Components,
    edge_counts: &[u64],
    edges: Sweep,
    task: &mut Task,
) -> Result<Vec<u32>> {
    let most_edges = (task.memory / 2 / BYTES_PER_EDGE) as u64;
    let (mut bins, mut bin_of) = (Vec::<Range<usize>>::new(), Vec::new());
    let mut filled = 0;
    for (component, &count) in edge_counts.iter().enumerate() {
        match bins.last_mut().filter(|_| filled + count <= most_edges) {
            Some(bin) => (bin.end, filled) = (component + 1, filled + count),
            None => {
                bins.push(component..component + 1);
                filled = count;
            }
        }
        bin_of.push(bins.len() as u32 - 1);
    }

    let firsts: Vec<u32> =
        bins.iter().map(|bin| components.places_of(bin.clone()).start as u32).collect();
    let mut lists = Spill::<[u32; 2]>::new(&task.scratch, bins.len(), task.memory / 4);
    let mut outcome = Ok(());
    edges(&mut |edges| {
        let deal = |ends: &[u32; 2]| {
            let bin = bin_of[components.component_of()[ends[0] as usize] as usize] as usize;
            lists.push(bin, ends.map(|end| components.place(end) - firsts[bin]))
        };
        outcome =
            std::mem::replace(&mut outcome, Ok(())).and_then(|()| edges.iter().try_for_each(deal));
    })?;
    outcome?;

    let spare_landmarks = task.memory / 4 / size_of_val(components.component_of()).max(1);
    let mut measurer = Measurer::resume(
        components,
        &mut task.journal,
        DiameterSearch::LANDMARKS.start() + spare_landmarks,
    )?;
    for (number, bin) in bins.into_iter().enumerate() {
        let (left, places) = (measurer.diameters.len()..bin.end, components.places_of(bin.clone()));
        if left.is_empty() {
            continue;
        }
        if lists.len(number) as u64 > most_edges {
            let sweep = |visit: &mut dyn FnMut(&[[u32; 2]])| lists.visit_all(number, visit);
            measurer.measure_next(&SweptGraph::new(places.len(), &sweep)?)?;
            continue;
        }
        let graph = Graph::new(places.len(), lists.read_all(number)?.iter().map(|&[a, b]| (a, b)));
        for component in left {
            match components.places_of(component..component + 1) {
                own if own == places => measurer.measure_next(&graph)?,
                own => measurer.measure_next(
                    &graph.restricted(own.start - places.start..own.end - places.start),
                )?,
            }
        }
    }
    Ok(measurer.diameters)
}

/// Measures the components in order. Its position is the number of vertices ruled out as ends.
///
/// A record has the longest path so far, a count, that many new diameters, and a bit for each end
/// that is left in the component in hand.
struct Measurer<'a, 'j> {
    components: &'a Components,
    journal: &'a mut Journal<'j>,
    landmarks: usize,
    diameters: Vec<u32>,
    saved_diameters: usize,
    resumed: Option<DiameterSearch>,
}

impl<'a, 'j> Measurer<'a, 'j> {
    fn resume(
        components: &'a Components,
        journal: &'a mut Journal<'j>,
        landmarks: usize,
    ) -> Result<Self> {
        let (mut diameters, mut resumed) = (Vec::new(), None);
        journal.replay(|words| {
            let (&[longest, count], rest) =
                words.split_first_chunk().expect("a record has a header");
            let (new, bits) = rest.split_at(count as usize);
            diameters.extend(new.iter().map(|&diameter| diameter as u32));
            let ends = (0..)
                .zip(bits)
                .flat_map(|(word, &bits)| set_bits(bits).map(move |bit| 64 * word + bit as u32));
            resumed = Some(DiameterSearch::new(ends.collect(), longest as u32, landmarks));
            Ok(())
        })?;
        Ok(Self {
            components,
            journal,
            landmarks,
            saved_diameters: diameters.len(),
            diameters,
            resumed,
        })
    }

    fn measure_next(&mut self, graph: &dyn Traversable) -> Result<()> {
        let fresh =
            || DiameterSearch::new((0..graph.vertices() as u32).collect(), 0, self.landmarks);
        let mut search = self.resumed.take().unwrap_or_else(fresh);
        while !search.ends.is_empty() {
            search.step(graph)?;
            if self.journal.is_due() {
                self.save(&search)?;
            }
        }
        self.diameters.push(search.longest);
        Ok(())
    }

    fn save(&mut self, search: &DiameterSearch) -> Result<()> {
        let component = self.diameters.len();
        let places = self.components.places_of(component..component + 1);
        let new = &self.diameters[std::mem::replace(&mut self.saved_diameters, component)..];
        let mut words = vec![search.longest.into(), new.len() as u64];
        words.extend(new.iter().map(|&diameter| u64::from(diameter)));
        let mut bits = vec![0_u64; places.len().div_ceil(64)];
        search.ends.iter().for_each(|&end| bits[end as usize / 64] |= 1 << (end % 64));
        words.extend(bits);
        self.journal.save((places.end - search.ends.len()) as u128, words)
    }
}
