//! The `components` stage: the components of the move graph for each k, and a catalogue of them.

mod diameters;
mod figures;
mod kept_blocks;
mod labels;
mod measurer;
mod stage;
mod tables;

pub use measurer::Bounds;
pub use stage::{ComponentsStage, needs};
pub use tables::{
    CATALOGUE, COMPONENTS, Measures, UNKNOWN_DIAMETER, catalogue_table, catalogue_table_with,
    measure_columns, members_table, shard_of,
};
