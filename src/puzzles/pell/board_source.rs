//! Reads an empty board from where it is given: as a size, as a drawing, or as a drawing's file.

use std::path::Path;

use crate::engine::Setting;
use crate::grid::Size;
use crate::input::{looks_like_path, read_text};

/// Whether `value` is a board whatever files there are. A run's manifest has only such values.
fn is_inline(value: &str) -> bool {
    let is_drawn = |symbol: char| "#./".contains(symbol) || symbol.is_whitespace();
    value.parse::<Size>().is_ok() || value.contains('\n') || value.chars().all(is_drawn)
}

/// Gives `parse` the value of `setting`, or the text of the file that it names.
pub fn read_board<T>(
    setting: &Setting,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, String> {
    let value = setting.value.as_str();
    if is_inline(value) {
        return parse(value);
    }
    let path = setting.base.join(value);
    if path.exists() {
        let text = read_text(&path).map_err(|error| error.to_string())?;
        return parse(&text).map_err(|fault| format!("{}: {fault}", path.display()));
    }
    if looks_like_path(Path::new(value)) && !value.contains('#') {
        return Err(format!(
            "there is no file {}; a drawing has # for a cell, and . for none",
            path.display()
        ));
    }
    parse(value)
}
