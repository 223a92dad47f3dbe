//! Answers about an exact cover problem as plain text.

use crate::families::cover::Problem;
use crate::questions::cover::{Ending, Found};
use crate::units::{counted, grouped};

pub fn cover_text(problem: &Problem, found: &Found) -> String {
    let mut text = String::new();
    for (number, options) in (1..).zip(&found.listed) {
        text += &format!("Solution {number}\n");
        let width = problem.options().to_string().len();
        text.extend(options.iter().map(|&option| {
            format!("  option {:width$}: {}\n", option + 1, problem.option_text(option))
        }));
    }
    let answer = match found.ending {
        Ending::Finished => counted(found.count, "solution"),
        Ending::Enough => {
            "There are more solutions; --limit lists more, and `cover count` counts them".to_owned()
        }
        Ending::TimedOut => {
            format!("Unknown: time ran out after {}", counted(found.count, "solution"))
        }
    };
    format!(
        "{text}{answer} ({}, {} secondary, {})\n",
        counted(problem.primaries() as u64, "primary item"),
        grouped(problem.secondaries() as u64),
        counted(problem.options() as u64, "option")
    )
}
