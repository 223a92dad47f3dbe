//! The only list of puzzles. Each public module here is a public module of the crate.

pub mod cover;
pub mod dynasty;
pub mod latin;
pub mod packing;
pub mod pell;
pub mod sliding;

/// Lists of pipelines and families have this order.
pub(crate) const PUZZLES: &[&crate::descriptor::Descriptor] = &[
    &pell::DESCRIPTOR,
    &packing::DESCRIPTOR,
    &cover::DESCRIPTOR,
    &sliding::DESCRIPTOR,
    &latin::DESCRIPTOR,
    &dynasty::DESCRIPTOR,
];
