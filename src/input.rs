//! Reading what people write: text files, stdin, and boards on the command line.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::read::MultiGzDecoder;

use crate::error::{Error, Result};
use crate::grid::Size;
use crate::text::units::MIB;

pub const MAX_FILE_BYTES: usize = MIB;

const BYTE_ORDER_MARK: char = '\u{feff}';

const GZIP_SIGNATURE: [u8; 2] = [0x1f, 0x8b];

const TEXT_ENDINGS: [&str; 6] = ["txt", "text", "dat", "csv", "tsv", "json"];

/// The files that this command is to replace.
static OUTPUT_FILES: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// From now on stdin is refused if it holds what one of these files does. A pipe does not say where
/// it comes from, so `cat mine.txt |` can be told only by its bytes.
pub fn refuse_stdin_from(output_files: Vec<PathBuf>) {
    OUTPUT_FILES.get_or_init(|| output_files);
}

/// The error for an output that would destroy something else that the command uses.
pub fn used_twice(output: &Path, other_use: &str) -> Error {
    let name = output.display();
    Error::input(format!("{name} is used twice: {other_use}; name another file to write"))
}

/// Reads a text file of at most 1 MiB in UTF-8, or UTF-16 with a byte order mark. The result has no mark,
/// and its lines end in `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    read_file(path, MAX_FILE_BYTES)
}

/// As [`read_text`], with another limit, and with `-` for stdin.
pub fn read_text_or_stdin(path: &Path, limit: usize) -> Result<String> {
    decode(read_file_or_stdin(path, limit)?, &source_name(path))
}

/// The bytes of a file, or of stdin for `-`, which may be compressed with gzip. The limit holds for what it unpacks to.
pub fn read_unpacked(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = read_file_or_stdin(path, limit)?;
    if !bytes.starts_with(&GZIP_SIGNATURE) {
        return Ok(bytes);
    }
    let name = format!("{}, unpacked", source_name(path));
    read_bytes(Ok(MultiGzDecoder::new(bytes.as_slice())), &name, limit)
}

/// Takes an ending such as `#2`, which picks one of the things in a file, off a path that is no file's.
pub fn split_number(path: &Path) -> (PathBuf, Option<usize>) {
    if !path.exists()
        && let Some((file, number)) = path.to_str().and_then(|text| text.rsplit_once('#'))
        && let Ok(number) = number.parse()
    {
        return (file.into(), Some(number));
    }
    (path.to_owned(), None)
}

fn read_file_or_stdin(path: &Path, limit: usize) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        read_stdin(limit)
    } else {
        read_bytes(File::open(path), &source_name(path), limit)
    }
}

/// As [`read_text`], with another limit.
pub fn read_file(path: &Path, limit: usize) -> Result<String> {
    let name = path.display().to_string();
    decode(read_bytes(File::open(path), &name, limit)?, &name)
}

fn read_stdin(limit: usize) -> Result<Vec<u8>> {
    static IS_READ: AtomicBool = AtomicBool::new(false);
    if IS_READ.swap(true, Ordering::Relaxed) {
        return Err(Error::input("only one argument can be -, since stdin is read once"));
    }
    let bytes = read_bytes(Ok(io::stdin()), "stdin", limit)?;
    for output in OUTPUT_FILES.get().into_iter().flatten() {
        let has_same_size = fs::metadata(output).is_ok_and(|file| file.len() == bytes.len() as u64);
        if has_same_size && fs::read(output).is_ok_and(|held| held == bytes) {
            return Err(used_twice(output, "it holds what came on stdin"));
        }
    }
    Ok(bytes)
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
    let has_separator = source.contains(|symbol: char| symbol == '/' || symbol.is_whitespace());
    let is_word = source.len() > 1 && !has_separator;
    let is_size = source.parse::<Size>().is_ok();
    if is_word && !is_size && !Path::new(source).exists() {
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
    // A pipe is not a regular file, but is read as one.
    let is_file = path.exists() && !path.is_dir();
    if source == "-" || is_file {
        let text = read_text_or_stdin(path, limit)?;
        return parse(&text)
            .map_err(|fault| Error::input(format!("{}: {fault}", source_name(path))));
    }
    if has_text_ending(path) {
        return Err(Error::input(format!("there is no file {source}")));
    }
    parse(source).map_err(|fault| {
        if looks_like_file_name(source) {
            Error::input(format!("there is no file {source}, and as a board it fails at {fault}"))
        } else {
            Error::input(fault)
        }
    })
}

fn has_text_ending(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    TEXT_ENDINGS.iter().any(|text_ending| ending.eq_ignore_ascii_case(text_ending))
}

/// Drawn boards seldom lack capitals, and file names often do.
fn looks_like_file_name(source: &str) -> bool {
    let suggests_board = |symbol: char| symbol.is_uppercase() || "*?= ".contains(symbol);
    source.contains(char::is_lowercase) && !source.contains(suggests_board)
}

/// What a message calls this file.
pub fn source_name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() }
}

fn read_bytes(source: io::Result<impl Read>, name: &str, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::input(format!("cannot read {name}: {cause}")).with_source(cause))?;
    if bytes.len() > limit {
        return Err(too_large(name, limit));
    }
    Ok(bytes)
}

pub fn too_large(name: &str, limit: usize) -> Error {
    Error::input(format!("cannot read {name}: it is over the limit of {} MiB", limit / MIB))
}

/// Makes text of a file's bytes, as [`read_text`] does.
pub fn decode(bytes: Vec<u8>, name: &str) -> Result<String> {
    let (decoded, encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let mut text = decoded.into_owned();
    drop(bytes);
    // The first is what Windows makes of a CRLF that a program writes as text.
    for line_ending in ["\r\r\n", "\r\n", "\r"] {
        if text.contains(line_ending) {
            text = text.replace(line_ending, "\n");
        }
    }
    // Files that were joined together may have more marks than one.
    text.retain(|symbol| symbol != BYTE_ORDER_MARK);

    // A NUL is valid, but is no part of any text that a person wrote.
    let is_fault =
        |symbol| symbol == '\0' || (is_malformed && symbol == char::REPLACEMENT_CHARACTER);
    if let Some(position) = text.find(is_fault) {
        let line = text[..position].matches('\n').count() + 1;
        return Err(Error::input(format!(
            "cannot read {name}: line {line} is not {} text; save the file as UTF-8",
            encoding.name()
        )));
    }
    Ok(text)
}

/// Whether `text` has a folder or an extension, and so was not meant as a built-in name.
pub fn looks_like_path(text: &Path) -> bool {
    text.extension().is_some() || text.components().count() > 1
}
