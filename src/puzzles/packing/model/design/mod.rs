//! Which sets of pieces from a pool can show every date. See `docs/methods/designs.md`.

mod counter;
mod diagram;
mod pool;
mod sets;
mod targets;

pub use counter::Counter;
pub use diagram::Diagram;
pub use pool::{Pool, Set};
pub use sets::{Prefix, Sets};
pub use targets::Showing;
