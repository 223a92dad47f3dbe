//! The report of a graded sample of Pell puzzles.

use super::title::board_name;
use crate::error::{Error, Result};
use crate::grade::Grade;
use crate::present::Picture;
use crate::present::report::account::{Account, Exhibit, Section, Subject};
use crate::present::report::charts::{Bar, bar_chart};
use crate::puzzles::pell::model::play::Clues;
use crate::puzzles::pell::text::board_picture;

fn grade_chart(counts: &serde_json::Value) -> Exhibit {
    let bar = |grade: Grade| Bar {
        name: grade.to_string(),
        tick: Some(grade.to_string()),
        is_range: false,
        count: counts[grade.name()].as_u64().unwrap_or(0).into(),
    };
    bar_chart("Puzzles by grade", ["Grade", "Puzzles"], &Grade::ALL.map(bar))
}

fn one_of_each_grade(subject: &Subject) -> Result<Vec<Picture>> {
    let mut pictures = Vec::new();
    for grade in Grade::ALL {
        let boards = subject.texts("puzzles", "board", 1, |batch| {
            batch.text("grade").map(|stored| stored == grade.name()).collect()
        })?;
        for board in boards {
            let clues: Clues =
                board.parse().map_err(|fault| Error::damage(subject.run.folder.path(), fault))?;
            pictures.push(board_picture(&clues, format!("Graded {grade}")));
        }
    }
    Ok(pictures)
}

pub fn account(subject: &Subject) -> Result<Account> {
    let mut sections = Vec::new();
    if let Some(counts) = subject.summary.figure("puzzles_by_grade") {
        let caution = "Grades are computed, and have not been tested on players.";
        sections.extend(Section::charts("Grades", caution, [grade_chart(counts)]));
        let examples = one_of_each_grade(subject)?;
        sections.extend(Section::gallery(
            "One of each",
            "Each has exactly one solution.",
            examples,
        ));
    }
    Ok(Account {
        title: format!("Graded Pell puzzles on {}", board_name(subject)),
        subject: "A sample of the clue boards that have exactly one solution, each with a grade."
            .to_owned(),
        method: "The unique boards of the census are cut into equal runs, and the seed picks one from each. A board’s grade is \
                 that of the hardest rule that its solution needs.",
        headlines: &["puzzles"],
        sections,
    })
}
