//! Text as people write and read it. Nothing here opens a file.

mod date_forms;
pub mod dates;
pub mod local_dates;
pub mod names;
pub mod prose;
pub mod rows;
pub mod units;
