//! Connected components.

use std::cmp::Reverse;

use super::Graph;

/// Components are numbered from the largest down; equal sizes go by their least vertex.
pub struct Components {
    members: Vec<Vec<u32>>,
    component_of: Vec<u32>,
    /// Each vertex's place among its component's members.
    position: Vec<u32>,
}

impl Components {
    pub fn of(graph: &Graph) -> Self {
        let mut seen = vec![false; graph.vertices()];
        let mut members = Vec::new();
        for start in 0..graph.vertices() {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let mut reached = vec![start as u32];
            let mut next = 0;
            while let Some(&vertex) = reached.get(next) {
                next += 1;
                let neighbours = graph.neighbours(vertex as usize).iter();
                reached.extend(
                    neighbours
                        .filter(|&&other| !std::mem::replace(&mut seen[other as usize], true)),
                );
            }
            members.push(reached);
        }
        members.sort_by_key(|component| Reverse(component.len()));

        let (mut component_of, mut position) =
            (vec![0; graph.vertices()], vec![0; graph.vertices()]);
        for (component, members) in (0..).zip(&members) {
            for (place, &vertex) in (0..).zip(members) {
                (component_of[vertex as usize], position[vertex as usize]) = (component, place);
            }
        }
        Self { members, component_of, position }
    }

    /// Each component's vertices, the least first.
    pub fn members(&self) -> &[Vec<u32>] {
        &self.members
    }

    pub fn component_of(&self) -> &[u32] {
        &self.component_of
    }

    pub fn subgraph(&self, graph: &Graph, component: usize) -> Graph {
        graph.restricted(&self.members[component], &self.position)
    }
}
