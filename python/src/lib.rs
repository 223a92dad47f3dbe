//! The native half of the Python package. It calls only the public API of `polycensus`, and the modules in
//! `python/polycensus` give it types and documentation.

mod boards;
mod calls;
mod cover;
mod errors;
mod packing;
mod pell;
mod runs;
mod stream;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::boards::{
        canonical, dynasty_generate, dynasty_ledger, dynasty_maximum, dynasty_solve, latin_check,
        latin_complete, latin_construct, latin_count, latin_explain, latin_generate, sliding_after,
        sliding_is_solvable, sliding_scramble, sliding_solve, sliding_tiles, svg,
    };
    #[pymodule_export]
    use super::cover::Problem;
    #[pymodule_export]
    use super::errors::{DamageError, InputError};
    #[pymodule_export]
    use super::packing::{Configuration, Puzzle, Start, packing_stored};
    #[pymodule_export]
    use super::pell::{
        pell_count, pell_daily, pell_explain, pell_find, pell_generate, pell_solutions, pell_solve,
        pell_variant, pell_variants,
    };
    #[pymodule_export]
    use super::runs::{Dataset, Job, is_study, report, status, verify};
    #[pymodule_export]
    use super::stream::Stream;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command_line(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| polycensus::command_line(words))
    }
}
