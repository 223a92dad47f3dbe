//! Vector comparisons, selections and formulas, bit-sliced counters and prefetching, for the search kernels.

mod bit_slices;
mod formula;
pub mod lanes;
mod prefetch;
mod select;

pub use bit_slices::Counts;
pub use formula::{Formula, Wide};
pub use prefetch::prefetch;
pub use select::{Selection, Tagged};

// Kernels take the attribute from here, so that one feature leaves out all their vector clones.
#[cfg(not(feature = "portable_kernels"))]
pub use multiversion::multiversion;
#[cfg(feature = "portable_kernels")]
pub use multiversion_no_op::multiversion;
