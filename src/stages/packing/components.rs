//! The `components` stage: the move graph's components for each k, and a catalogue of them.
//! One task per k.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::configurations::{self, Vertices};
use super::edges;
use crate::engine::{Figure, Inputs, Output, Plan, Stage, Tally};
use crate::error::Result;
use crate::families::packing::{Calendar, Edge, Puzzle};
use crate::search::{Components, Graph, diameter};
use crate::stages::ROW_GROUP_ROWS;
use crate::store::Encoding::{ByteSplit, Delta};
use crate::store::{Column, Table, Values};

pub const COMPONENTS: &str = "components";
const CATALOGUE: &str = "catalogue";

/// What the catalogue counts for each component, and the name of that count in the figures of the
/// largest one. The last two are for calendars only.
const MEASURES: [(&str, &str); 5] = [
    ("size", "largest"),
    ("edges", "largest_edges"),
    ("diameter", "diameter"),
    ("dates", "largest_dates"),
    ("date_configurations", "largest_date_configurations"),
];

type Measures = [u64; MEASURES.len()];

pub struct GraphComponents {
    pub puzzle: Puzzle,
    pub max_swap: u8,
}

impl GraphComponents {
    fn measures(&self) -> &'static [(&'static str, &'static str)] {
        if Calendar::of(&self.puzzle).is_some() { &MEASURES } else { &MEASURES[..3] }
    }
}

/// A tally's name for one k.
fn for_k(name: &str, k: u8) -> String {
    format!("{name}/{k}")
}

impl Stage for GraphComponents {
    fn tables(&self) -> Vec<Table> {
        let keys = [Column::int32("k", Delta), Column::int64("component_id", ByteSplit)];
        let membership = [Column::int64("configuration_id", Delta)].into_iter().chain(keys.clone());
        let measures = self.measures().iter().map(|&(name, _)| Column::int64(name, ByteSplit));
        let catalogue =
            keys.into_iter().chain([Column::int64("representative", ByteSplit)]).chain(measures);
        vec![Table::new(COMPONENTS, membership), Table::new(CATALOGUE, catalogue)]
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        if self.max_swap == 0 {
            return Ok(Plan::no_rows());
        }
        let vertices = configurations::read(&self.puzzle, inputs)?;
        let work = Work {
            edges: edges::read(&vertices.ids, inputs)?,
            vertices,
            measures: self.measures(),
        };
        // The greatest k takes longest, so it goes first.
        let max_swap = self.max_swap;
        Ok(Plan::new(max_swap.into(), move |task, output| work.run(max_swap - task as u8, output)))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let graph = |k| {
            let sizes = tally.histogram(&for_k("components_by_size", k));
            let mut graph = json!({ "k": k, "edges": tally.sum(&for_k("edges", k)), "components": sizes.values().sum::<u64>() });
            for &(_, name) in self.measures() {
                graph[name] = tally.sum(&for_k(name, k)).into();
            }
            graph["components_by_size"] = json!(sizes);
            graph
        };
        let graphs: Vec<Value> = (1..=self.max_swap).map(graph).collect();
        vec![Figure::new(
            "graphs",
            "Move graphs for swaps of up to k composites, and their largest components",
            graphs,
        )]
    }
}

struct Work {
    vertices: Vertices,
    edges: Vec<Edge>,
    measures: &'static [(&'static str, &'static str)],
}

impl Work {
    fn run(&self, k: u8, output: &mut Output) -> Result<Tally> {
        let ids = &self.vertices.ids;
        let edges =
            self.edges.iter().filter(|edge| edge.swap <= k).map(|edge| (edge.source, edge.target));
        let graph = Graph::new(ids.len(), edges);
        let components = Components::of(&graph);
        let repeat_k = |rows| Values::int32(std::iter::repeat_n(k, rows));
        for (ids, owners) in
            ids.chunks(ROW_GROUP_ROWS).zip(components.component_of().chunks(ROW_GROUP_ROWS))
        {
            let columns = vec![
                Values::int64(ids.iter().copied()),
                repeat_k(ids.len()),
                Values::int64(owners.iter().copied()),
            ];
            output.write(COMPONENTS, columns)?;
        }

        let members = components.members();
        let catalogue: Vec<Measures> = (0..members.len())
            .map(|index| self.measure(&members[index], &components.subgraph(&graph, index)))
            .collect();
        let mut columns = vec![
            repeat_k(members.len()),
            Values::int64(0..members.len() as i64),
            Values::int64(members.iter().map(|members| ids[members[0] as usize])),
        ];
        columns.extend(
            (0..self.measures.len())
                .map(|index| Values::int64(catalogue.iter().map(|row| row[index] as i64))),
        );
        output.write(CATALOGUE, columns)?;

        let mut tally = Tally::default();
        tally.add(&for_k("edges", k), graph.edges() as u64);
        tally.count(&for_k("components_by_size", k), catalogue.iter().map(|&[size, ..]| (size, 1)));
        for (&(_, name), &value) in
            self.measures.iter().zip(catalogue.first().into_iter().flatten())
        {
            tally.add(&for_k(name, k), value);
        }
        Ok(tally)
    }

    fn measure(&self, members: &[u32], component: &Graph) -> Measures {
        let dates =
            members.iter().filter_map(|&vertex| *self.vertices.dates.get(vertex as usize)?);
        let distinct_dates = dates.clone().collect::<BTreeSet<_>>().len();
        [
            members.len(),
            component.edges(),
            diameter(component) as usize,
            distinct_dates,
            dates.count(),
        ]
        .map(|count| count as u64)
    }
}
