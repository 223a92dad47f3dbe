//! `polycensus pack`.

use clap::Subcommand;
use serde_json::json;

use super::Answer;
use super::args::Timeout;
use crate::error::Result;
use crate::questions::export::as_exact_cover;
use crate::questions::packing::{Count, Solver};
use crate::units::counted;

#[derive(Subcommand)]
pub enum PackCommand {
    /// Count the configurations, and their classes up to the board's symmetry
    Count {
        /// A built-in name, a puzzle file, or - for stdin
        puzzle: String,

        #[command(flatten)]
        timeout: Timeout,
    },

    /// Print the puzzle in Knuth's DLX format, with one solution for each configuration
    Export {
        /// A built-in name, a puzzle file, or - for stdin
        puzzle: String,
    },
}

pub fn execute(command: &PackCommand) -> Result<Answer> {
    Ok(match command {
        PackCommand::Count { puzzle, timeout } => {
            match Solver::load(puzzle)?.count(&timeout.stop()) {
                None => Answer::unknown(),
                Some(Count { configurations, classes, symmetries }) => {
                    let up_to = match symmetries {
                        1 => "The board has no symmetry, so each is a class of its own".to_owned(),
                        _ => format!(
                            "{classes} up to the board's {symmetries} turns and flips",
                            classes = counted(classes, "class")
                        ),
                    };
                    let text = format!("{}\n{up_to}\n", counted(configurations, "configuration"));
                    Answer::new(
                        text,
                        json!({ "configurations": configurations, "classes": classes, "symmetries": symmetries }),
                    )
                }
            }
        }
        PackCommand::Export { puzzle } => {
            let text = as_exact_cover(&Solver::load(puzzle)?.puzzle).to_string();
            Answer::new(text.clone(), json!({ "dlx": text }))
        }
    })
}
