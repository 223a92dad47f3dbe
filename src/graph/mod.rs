//! Components, distances, diameters and walks of any graph.

mod adjacency;
mod arrivals;
mod cheapest_path;
mod components;
mod diameter;
mod diameter_bounds;
mod level;
mod set_distances;
mod swept;
mod swept_path;
mod traversable;
mod walks;

pub use adjacency::{Graph, Sweep};
pub use cheapest_path::{Path, cheapest_path};
pub use components::{Components, UnionFind};
pub use diameter::{DiameterSearch, diameter};
pub use diameter_bounds::{BoundsState, DiameterBounds};
pub use set_distances::{distances_from, set_distances};
pub use swept::{Blocks, SweptGraph};
pub use swept_path::{Relaxation, swept_path};
pub use traversable::Traversable;
pub use walks::{WALK_BYTES_PER_VERTEX, shortest_walk};
