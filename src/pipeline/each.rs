//! The values that a study gives to one setting: lists, ranges, and folders of files.

use std::path::{Component, Path, PathBuf};

use crate::engine::Setting;
use crate::store::{RunFolder, list};
use crate::text::units::grouped;

pub const MOST_RUNS: usize = 100_000;

/// A folder of puzzles may have notes and pictures beside them.
const OTHER_ENDINGS: [&str; 10] =
    ["md", "toml", "svg", "png", "jpg", "pdf", "html", "csv", "json", "bak"];

type Outcome<T> = std::result::Result<T, String>;

pub fn too_many_runs(runs: u128) -> String {
    format!("this makes {} runs, and a study has at most {}", grouped(runs), grouped(MOST_RUNS))
}

pub fn check_length(values: &[Setting]) -> Outcome<()> {
    if values.len() > MOST_RUNS {
        return Err(too_many_runs(values.len() as u128));
    }
    Ok(())
}

/// The sides of a box such as `4x30`, or the one number that a value is.
pub fn numbers_of(value: &str) -> Option<Vec<u64>> {
    value.split(['x', 'X', '×']).map(|side| side.trim().parse().ok()).collect()
}

/// The sides that differ advance together, so `2x2..8x8` is seven boards.
fn range_values(range: &str, first: &str, last: &str) -> Outcome<Vec<String>> {
    let ends =
        numbers_of(first).zip(numbers_of(last)).filter(|(first, last)| first.len() == last.len());
    let Some((first_sides, last_sides)) = ends else {
        return Err(format!(
            "{range} is not a range; write both its ends alike, as in 1..8 or 4x1..4x30"
        ));
    };
    let mut steps = 0;
    for (&from, &to) in first_sides.iter().zip(&last_sides) {
        let Some(rise) = to.checked_sub(from) else {
            return Err(format!(
                "the range {range} runs backward, and so is empty; put its lower end first"
            ));
        };
        if rise > 0 && steps > 0 && rise != steps {
            return Err(format!(
                "in {range} the sides that differ advance together, so they must rise equally"
            ));
        }
        steps = steps.max(rise);
    }
    if steps >= MOST_RUNS as u64 {
        return Err(too_many_runs(u128::from(steps) + 1));
    }
    let mut values = Vec::new();
    for step in 0..=steps {
        let sides = first_sides
            .iter()
            .zip(&last_sides)
            .map(|(&from, &to)| (from + step.min(to - from)).to_string());
        values.push(Vec::from_iter(sides).join("x"));
    }
    Ok(values)
}

fn is_puzzle_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_aside = name.starts_with('.') || name.ends_with('~') || name.starts_with("readme");
    path.is_file() && !is_aside && !OTHER_ENDINGS.contains(&ending)
}

/// `./a/b` and `a//b` are one value, and so one run.
fn plain_path(path: &Path) -> String {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    PathBuf::from_iter(parts).display().to_string()
}

/// The files of the folder at `path`, which the user has called `folder`.
fn folder_values(folder: &str, path: &Path) -> Outcome<Vec<String>> {
    let mut values = Vec::new();
    for file in
        list(path).map_err(|error| error.to_string())?.iter().filter(|file| is_puzzle_file(file))
    {
        let name = file.file_name().unwrap_or_default();
        values.push(plain_path(&Path::new(folder).join(name)));
    }
    if values.is_empty() {
        return Err(format!("the folder {folder} has no puzzle file"));
    }
    Ok(values)
}

/// The values that one item of a list stands for.
pub fn item_values(item: &Setting) -> Outcome<Vec<Setting>> {
    let text = item.value.as_str();
    let path = item.base.join(text);
    let is_numeric = |end: &str| end.trim().starts_with(|symbol: char| symbol.is_ascii_digit());
    let values = match text.split_once("..") {
        _ if text.is_empty() => {
            return Err("a value is missing; write a list such as 5x3,7x3, or a range".to_owned());
        }
        _ if path.is_dir() && !RunFolder::is_run(&path) && text != ".." => {
            folder_values(text, &path)?
        }
        Some((first, last))
            if !path.is_file() && (is_numeric(first) || is_numeric(last) || text == "..") =>
        {
            range_values(text, first, last)?
        }
        _ if path.is_file() && !item.is_drawing() => vec![plain_path(Path::new(text))],
        _ if numbers_of(text).is_some() => range_values(text, text, text)?,
        _ => vec![text.to_owned()],
    };
    Ok(values.into_iter().map(|value| Setting { value, ..item.clone() }).collect())
}

/// The values of a list that has commas between its items.
pub fn list_values(list: &Setting) -> Outcome<Vec<Setting>> {
    if list.is_drawing() || list.base.join(&list.value).exists() {
        return item_values(list);
    }
    let mut values = Vec::new();
    for item in list.value.split(',') {
        values.extend(item_values(&Setting { value: item.trim().to_owned(), ..list.clone() })?);
        check_length(&values)?;
    }
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(list: &str) -> Outcome<String> {
        let values = list_values(&Setting::new(list))?;
        Ok(Vec::from_iter(values.into_iter().map(|setting| setting.value)).join(" "))
    }

    #[test]
    fn lists_and_ranges_mix() {
        for (list, expected) in [
            ("5x3, 7x3", "5x3 7x3"),
            ("4x1..4x3,9", "4x1 4x2 4x3 9"),
            ("2X3 .. 4X5", "2x3 3x4 4x5"),
            ("2x2x1..2x2x2", "2x2x1 2x2x2"),
            ("7..7", "7"),
            ("4X1, 04 x 2", "4x1 4x2"),
            ("##../####", "##../####"),
        ] {
            assert_eq!(values(list).unwrap(), expected);
        }
    }

    #[test]
    fn a_range_that_makes_no_sense_says_why() {
        for (list, cause) in [
            ("4x9..4x1", "runs backward"),
            ("2x2..3x9", "rise equally"),
            ("4x1..", "is not a range"),
            ("..9", "is not a range"),
            ("4x1..30", "is not a range"),
            ("", "a value is missing"),
            ("1,,2", "a value is missing"),
            ("0..100000", "100,001 runs"),
        ] {
            assert!(values(list).unwrap_err().contains(cause), "{list}");
        }
    }
}
