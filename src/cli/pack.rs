//! `polycensus pack`.

use clap::Subcommand;
use serde_json::json;

use super::Answer;
use crate::engine::Setting;
use crate::error::{Error, Result};
use crate::input;
use crate::questions::export::as_exact_cover;
use crate::stages::load_puzzle;

#[derive(Subcommand)]
pub enum PackCommand {
    /// Print the puzzle in Knuth's DLX format, with one solution for each configuration
    Export {
        /// A built-in name, a puzzle file, or - for stdin
        puzzle: String,
    },
}

pub fn execute(PackCommand::Export { puzzle }: &PackCommand) -> Result<Answer> {
    let puzzle = match puzzle.as_str() {
        "-" => input::read_text_or_stdin("-".as_ref(), input::MAX_FILE_BYTES)?
            .parse()
            .map_err(|fault| format!("stdin: {fault}")),
        name => load_puzzle(&Setting::new(name)),
    };
    let text = as_exact_cover(&puzzle.map_err(Error::input)?).to_string();
    Ok(Answer::new(text.clone(), json!({ "dlx": text })))
}
