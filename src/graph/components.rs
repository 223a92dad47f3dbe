//! Connected components, from edges that are seen once and need not be kept.

use std::cmp::Reverse;
use std::ops::Range;

use crate::simd::prefetch;

/// The parent of an edge's far end is asked for so many edges before it is needed.
const PREFETCH_DISTANCE: usize = 24;

/// Disjoint sets of vertices. The root of each is its least vertex.
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices as u32).collect() }
    }

    /// Returns the root of the set that has `vertex`.
    #[inline]
    pub fn find(&mut self, mut vertex: u32) -> u32 {
        while self.parents[vertex as usize] != vertex {
            let grandparent = self.parents[self.parents[vertex as usize] as usize];
            self.parents[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        let root_a = self.find(a);
        let root_b = self.find(b);
        self.parents[root_a.max(root_b) as usize] = root_a.min(root_b);
    }

    pub fn join_all(&mut self, edges: &[[u32; 2]]) {
        for (index, &[a, b]) in edges.iter().enumerate() {
            let [_, ahead] = *edges.get(index + PREFETCH_DISTANCE).unwrap_or(&[a, b]);
            prefetch(&self.parents, ahead as usize);
            if self.parents[a as usize] != self.parents[b as usize] {
                self.join(a, b);
            }
        }
    }

    pub fn into_components(self) -> Components {
        let mut roots = self.parents;
        let mut sizes = vec![0_u32; roots.len()];
        // A parent is never greater than its child, so it is settled first.
        for vertex in 0..roots.len() {
            roots[vertex] = roots[roots[vertex] as usize];
            sizes[roots[vertex] as usize] += 1;
        }
        let mut by_size =
            Vec::from_iter((0..roots.len() as u32).filter(|&root| sizes[root as usize] > 0));
        by_size.sort_by_key(|&root| Reverse(sizes[root as usize]));

        // To save memory, each list is written over once it has served its purpose.
        let mut starts = Vec::with_capacity(by_size.len() + 1);
        let mut total = 0;
        for (component, &root) in (0..).zip(&by_size) {
            starts.push(total);
            total += std::mem::replace(&mut sizes[root as usize], component);
        }
        let mut component_of = roots;
        for root in &mut component_of {
            *root = sizes[*root as usize];
        }
        let mut next_places = by_size;
        next_places.copy_from_slice(&starts);
        starts.push(total);
        let mut places = sizes;
        let mut members = vec![0; places.len()];
        for (vertex, &component) in component_of.iter().enumerate() {
            let place = &mut next_places[component as usize];
            places[vertex] = *place;
            members[*place as usize] = vertex as u32;
            *place += 1;
        }
        Components { component_of, members, starts, places }
    }
}

/// The components of a graph, numbered from the largest down. Equal sizes go by their least vertex.
pub struct Components {
    component_of: Vec<u32>,
    /// The vertices, component by component, and rising within each.
    members: Vec<u32>,
    /// Where each component starts in `members`, and then where the last one ends.
    starts: Vec<u32>,
    /// Where each vertex is in `members`.
    places: Vec<u32>,
}

impl Components {
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Returns the component of each vertex.
    pub fn component_of(&self) -> &[u32] {
        &self.component_of
    }

    /// Returns the vertices of a component, in rising order.
    pub fn members(&self, component: usize) -> &[u32] {
        &self.members[self.places_of(component..component + 1)]
    }

    /// Returns the vertex's number in another numbering, in which every component is a range.
    #[inline]
    pub fn place(&self, vertex: u32) -> u32 {
        self.places[vertex as usize]
    }

    /// Returns the places of the vertices of some consecutive components.
    pub fn places_of(&self, components: Range<usize>) -> Range<usize> {
        self.starts[components.start] as usize..self.starts[components.end] as usize
    }
}
