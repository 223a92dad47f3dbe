//! How this process was started. Another program, such as Python, may be running the command.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

/// The words of the command line, if they are not those of the process.
static HOSTED: OnceLock<Vec<OsString>> = OnceLock::new();

/// The first of `words` is the path of a program that starts the command again.
pub fn host(words: Vec<OsString>) {
    HOSTED.get_or_init(|| words);
}

/// The whole command line, with the program first.
pub fn words() -> Vec<OsString> {
    HOSTED.get().cloned().unwrap_or_else(|| std::env::args_os().collect())
}

/// What to start, to run the command again.
pub fn program() -> io::Result<PathBuf> {
    match HOSTED.get().and_then(|words| words.first()) {
        Some(program) => std::path::absolute(program),
        None => std::env::current_exe(),
    }
}
