//! Finds, measures and writes the components of each move graph. There is one task for each k.

use std::collections::BTreeSet;

use super::diameters::diameters;
use super::figures::{graphs_figure, tally_graph, tally_largest};
use super::measurer::Bounds;
use super::tables::{
    CATALOGUE, COMPONENTS, MeasureColumn, Measures, UNKNOWN_DIAMETER, catalogue_table,
    measure_columns, members_table,
};
use crate::engine::{Figure, Inputs, Needs, Output, Plan, Resources, Stage, Tally, Task};
use crate::error::Result;
use crate::graph::{Components, Sweep, UnionFind};
use crate::puzzles::packing::census::edges::DealtEdges;
use crate::puzzles::packing::census::graph::{Vertices, check_edge_limit};
use crate::puzzles::packing::census::parameters::Parameters;
use crate::puzzles::packing::census::{configurations, edges};
use crate::stage_kit::{ROW_GROUP_ROWS, encoding_bytes};
use crate::store::{Table, Values};
use crate::text::dates::Date;
use crate::text::units::MIB;

/// The tasks share the date of each vertex.
const DATE_BYTES: usize = 3;

/// The catalogue has more columns than other tables, so its row groups are shorter.
const CATALOGUE_GROUP_ROWS: usize = ROW_GROUP_ROWS / 4;

/// Returns the memory that the stage needs for a graph of this size.
pub fn needs(vertices: usize, edges: usize, allows_bounds: bool, resources: Resources) -> Needs {
    let bytes_per_vertex = if allows_bounds { 40 } else { 100 };
    let fixed = bytes_per_vertex * vertices + encoding_bytes(vertices, 4);
    // The edges spill beyond this. A task's own needs come first.
    let room = resources.usable().saturating_sub(fixed + DATE_BYTES * vertices);
    let kept_edge_bytes = if 8 * edges <= room / 8 { 8 * edges } else { (room / 8).min(64 * MIB) };
    let spillable = 12 * edges + 36 * vertices;
    Needs {
        shared: DATE_BYTES * vertices + kept_edge_bytes,
        fixed,
        spillable,
        // The threads can share one task's searches, so a second task is not worth the memory of the first.
        least_spillable: spillable.min(room / 2),
    }
}

pub struct ComponentsStage {
    pub parameters: Parameters,
}

impl Stage for ComponentsStage {
    fn tables(&self) -> Vec<Table> {
        vec![members_table(), catalogue_table(&self.parameters.puzzle)]
    }

    fn known_tasks(&self) -> Option<usize> {
        Some(self.parameters.max_swap.max(1).into())
    }

    fn plan(&self, inputs: &Inputs) -> Result<Plan> {
        let Parameters { ref puzzle, max_swap, diameters, .. } = self.parameters;
        if max_swap == 0 {
            return Ok(Plan::no_rows());
        }
        let configuration_reader = inputs.table(configurations::table(puzzle));
        let vertices = Vertices::of(&configuration_reader)?;
        let edge_reader = inputs.table(edges::table());
        let edge_count = edge_reader.rows();
        check_edge_limit(edge_count)?;
        let allows_bounds = diameters.allows_bounds(vertices.count(), edge_count);
        let needs = needs(vertices.count(), edge_count as usize, allows_bounds, inputs.resources);

        let kept_edge_bytes = needs.shared - DATE_BYTES * vertices.count();
        let edges = DealtEdges::read(
            &edge_reader,
            &vertices,
            max_swap,
            kept_edge_bytes,
            inputs,
            |_, _| Ok(()),
        )?;
        let dates = configurations::read_dates(puzzle, &configuration_reader)?;
        let work = Work { vertices, dates, edges, allows_bounds, columns: measure_columns(puzzle) };
        Ok(Plan::new(max_swap.into(), needs, move |task| {
            let k = max_swap - task.index as u8;
            work.run(k, task)
        }))
    }

    fn figures(&self, tally: &Tally) -> Vec<Figure> {
        let columns = measure_columns(&self.parameters.puzzle);
        vec![graphs_figure(tally, self.parameters.max_swap, &columns)]
    }
}

/// What the stage's tasks share.
struct Work {
    vertices: Vertices,
    /// The date of each vertex. It is empty unless the puzzle is a calendar.
    dates: Vec<Option<Date>>,
    edges: DealtEdges,
    allows_bounds: bool,
    columns: Vec<&'static MeasureColumn>,
}

impl Work {
    fn run(&self, k: u8, task: &mut Task) -> Result<Tally> {
        let stop = task.stop;
        let sweep = |visit: &mut dyn FnMut(&[[u32; 2]])| -> Result<()> {
            self.edges.visit(k, |edges| {
                visit(edges);
                stop.check()
            })
        };
        let (components, edge_counts) = find_components(self.vertices.count(), &sweep)?;
        let diameters = diameters(&components, &edge_counts, &sweep, self.allows_bounds, task)?;
        let measure = |component: usize| {
            let members = components.members(component);
            self.measure(members, edge_counts[component], diameters[component])
        };

        self.write_members(k, &components, &mut task.output)?;
        self.write_catalogue(k, &components, measure, &mut task.output)?;
        let mut tally = tally_graph(k, &components, &edge_counts, &diameters);
        if components.count() > 0 {
            tally_largest(&mut tally, k, &self.columns, &measure(0));
        }
        Ok(tally)
    }

    fn measure(&self, members: &[u32], edges: u64, [least, most]: Bounds) -> Measures {
        let mut dates = BTreeSet::new();
        let mut date_configurations = 0;
        for &vertex in members {
            if let Some(&Some(date)) = self.dates.get(vertex as usize) {
                dates.insert(date);
                date_configurations += 1;
            }
        }
        Measures {
            size: members.len() as i64,
            edges: edges as i64,
            diameter: if least == most { least.into() } else { UNKNOWN_DIAMETER },
            dates: dates.len() as i64,
            date_configurations,
        }
    }

    fn write_members(&self, k: u8, components: &Components, output: &mut Output) -> Result<()> {
        let mut first_vertex = 0;
        for owners in components.component_of().chunks(ROW_GROUP_ROWS) {
            let vertices = first_vertex..first_vertex + owners.len() as u32;
            first_vertex = vertices.end;
            let columns = vec![
                Values::int64(vertices.map(|vertex| self.vertices.id(vertex))),
                k_column(k, owners.len()),
                Values::int64(owners.iter().copied()),
            ];
            output.write(COMPONENTS, columns)?;
        }
        Ok(())
    }

    fn write_catalogue(
        &self,
        k: u8,
        components: &Components,
        measure: impl Fn(usize) -> Measures,
        output: &mut Output,
    ) -> Result<()> {
        let representative = |component| self.vertices.id(components.members(component)[0]);
        for first in (0..components.count()).step_by(CATALOGUE_GROUP_ROWS) {
            let group = first..components.count().min(first + CATALOGUE_GROUP_ROWS);
            let mut columns = vec![
                k_column(k, group.len()),
                Values::int64(group.clone().map(|component| component as i64)),
                Values::int64(group.clone().map(representative)),
            ];
            let rows: Vec<Measures> = group.map(&measure).collect();
            for column in &self.columns {
                columns.push(Values::int64(rows.iter().map(column.value)));
            }
            output.write(CATALOGUE, columns)?;
        }
        Ok(())
    }
}

fn k_column(k: u8, rows: usize) -> Values {
    Values::int32(std::iter::repeat_n(k, rows))
}

/// Returns the components, and the number of edges in each.
fn find_components(vertices: usize, sweep: Sweep) -> Result<(Components, Vec<u64>)> {
    let mut sets = UnionFind::new(vertices);
    let mut edges_from = vec![0_u32; vertices];
    sweep(&mut |edges| {
        sets.join_all(edges);
        for &[source, _] in edges {
            edges_from[source as usize] += 1;
        }
    })?;
    let components = sets.into_components();
    let mut counts = vec![0; components.count()];
    for (&component, edges) in components.component_of().iter().zip(edges_from) {
        counts[component as usize] += u64::from(edges);
    }
    Ok((components, counts))
}
