//! Reading what people write: text files, and names that may be misspelt.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};
use crate::grid::parse_sides;
use crate::units::MIB;

pub const MAX_FILE_BYTES: usize = MIB;

const TEXT_ENDINGS: [&str; 6] = ["txt", "text", "dat", "csv", "tsv", "json"];

static USED_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Refuses to write over a file that this command has read or written as something else.
pub fn claim_output(path: &Path) -> Result<()> {
    let mut used = USED_FILES.lock().expect("nothing panics while it holds this");
    let resolved = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    if path.is_file() && used.iter().any(|other| resolved(other) == resolved(path)) {
        return Err(Error::input(format!(
            "{} is used twice; name another file to write",
            path.display()
        )));
    }
    used.push(path.to_owned());
    Ok(())
}

/// A text file of at most 1 MiB in UTF-8, or UTF-16 with a byte order mark. The result has no mark,
/// and its lines end in `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    read_limited(File::open(path), &path.display().to_string(), MAX_FILE_BYTES)
}

/// As [`read_text`], with another limit, and with `-` for stdin.
pub fn read_text_or_stdin(path: &Path, limit: usize) -> Result<String> {
    if path == Path::new("-") {
        static IS_READ: AtomicBool = AtomicBool::new(false);
        if IS_READ.swap(true, Ordering::Relaxed) {
            return Err(Error::input("only one argument can be -, since stdin is read once"));
        }
        read_limited(Ok(io::stdin()), &source_name(path), limit)
    } else {
        USED_FILES.lock().expect("nothing panics while it holds this").push(path.to_owned());
        read_limited(File::open(path), &source_name(path), limit)
    }
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

/// The rows of a board, which are lines or have `/` between them. Comments and blank rows are left out.
pub fn board_rows(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| !is_comment(line));
    lines.flat_map(|line| line.split('/')).filter(|row| !row.trim().is_empty())
}

/// Parses a board that is given as a file, as `-` for stdin, or as inline text with `/` between rows.
pub fn parse_board<T>(
    source: &str,
    parse: impl FnOnce(&str) -> std::result::Result<T, String>,
) -> Result<T> {
    parse_board_within(source, MAX_FILE_BYTES, parse)
}

/// As [`parse_board`], for a board that may have any characters, so that a misspelt file name would read as one row.
pub fn parse_lettered_board<T>(
    source: &str,
    parse: impl FnOnce(&str) -> std::result::Result<T, String>,
) -> Result<T> {
    let is_word =
        source.len() > 1 && !source.contains(|own: char| own == '/' || own.is_whitespace());
    if is_word && !Path::new(source).exists() && parse_sides(source).is_err() {
        return Err(Error::input(format!(
            "there is no file {source}; a board has / between its rows, or after its only one"
        )));
    }
    parse_board(source, parse)
}

/// As [`parse_board`], with another limit on the size of a file.
pub fn parse_board_within<T>(
    source: &str,
    limit: usize,
    parse: impl FnOnce(&str) -> std::result::Result<T, String>,
) -> Result<T> {
    let path = Path::new(source);
    if source == "-" || path.exists() && !path.is_dir() {
        let text = read_text_or_stdin(path, limit)?;
        return parse(&text)
            .map_err(|fault| Error::input(format!("{}: {fault}", source_name(path))));
    }

    let is_text_file =
        |ending: &OsStr| TEXT_ENDINGS.iter().any(|own| ending.eq_ignore_ascii_case(own));
    if path.extension().is_some_and(is_text_file) {
        return Err(Error::input(format!("there is no file {source}")));
    }
    // Drawn boards seldom lack capitals, and file names often do.
    let is_name = !source.contains(|c: char| c.is_uppercase() || "*?= ".contains(c))
        && source.contains(char::is_lowercase);
    let hint = if is_name {
        format!("there is no file {source}, and as a board it fails at ")
    } else {
        String::new()
    };
    parse(source).map_err(|fault| Error::input(hint + &fault))
}

pub fn source_name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() }
}

fn read_limited(source: io::Result<impl Read>, name: &str, limit: usize) -> Result<String> {
    let refuse = |fault: &str| Error::input(format!("cannot read {name}: {fault}"));
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| refuse(&cause.to_string()))?;
    if bytes.len() > limit {
        return Err(refuse(&format!("it is over the limit of {} MiB", limit / MIB)));
    }
    let text = decode(&bytes).map_err(|fault| refuse(&fault))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: &[u8]) -> std::result::Result<String, String> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes.to_vec()).map_err(|error| {
                let valid = &bytes[..error.utf8_error().valid_up_to()];
                let line = valid.split(|&byte| byte == b'\n').count();
                format!("line {line} is not UTF-8; save the file as UTF-8")
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|_| odd_byte.is_empty())
        .ok_or_else(|| "it is not valid UTF-16; save the file as UTF-8".to_owned())
}

/// The position of `name` among `choices`, in any letter case.
pub fn choose(what: &str, name: &str, choices: &[&str]) -> std::result::Result<usize, String> {
    choices
        .iter()
        .position(|choice| choice.eq_ignore_ascii_case(name.trim()))
        .ok_or_else(|| unknown(what, name, choices))
}

/// Says that `name` is not among `choices`, and suggests the nearest.
pub fn unknown(what: &str, name: &str, choices: &[&str]) -> String {
    let lower = name.to_lowercase();
    let likeness = |choice: &str| strsim::jaro_winkler(&lower, choice);
    let nearest = choices.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let suggestion = nearest
        .filter(|choice| likeness(choice) > 0.6)
        .map_or(String::new(), |choice| format!("; did you mean {choice:?}?"));
    format!("unknown {what} {name:?}{suggestion} (choices: {})", choices.join(", "))
}

/// Whether `text` has a folder or an extension, and so was not meant as a built-in name.
pub fn looks_like_path(text: &Path) -> bool {
    text.extension().is_some() || text.components().count() > 1
}
