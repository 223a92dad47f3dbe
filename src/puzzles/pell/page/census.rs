//! The report of a Pell census.

use super::title::board_name;
use crate::error::Result;
use crate::present::Picture;
use crate::present::report::account::{Account, Exhibit, Section, Subject, histogram};
use crate::present::report::charts::{HeatMap, histogram_chart};
use crate::puzzles::pell::census::{Example, Highlights, Roots};
use crate::puzzles::pell::model::play::{Board, Tiling};
use crate::puzzles::pell::questions::{solve, variants};
use crate::puzzles::pell::text::{board_picture, solution_picture, strips_picture, tiling_picture};
use crate::stop::Stop;
use crate::text::units::{counted, grouped};

const SOLUTIONS_SHOWN: usize = 3;

/// The pixels for a column of a map of percentages.
const MAP_COLUMN_WIDTH: usize = 32;

pub fn account(subject: &Subject) -> Result<Account> {
    Ok(Account {
        title: format!("Pell puzzles on {}", board_name(subject)),
        subject: "Every way to tile the board with one strip of each length, and every clue board that marks the ends of \
                  its strips X and O. Which clue boards have just one solution?".to_owned(),
        method: "A search lays the strips from the longest down; a root is a place for the first two. It keeps one tiling of each class under turns and flips. \
                 Only tilings on the same ends can share a clue board, so solutions are counted within each such group. \
                 Counts are exact, and are of the whole space unless they say otherwise.",
        headlines: &["tilings", "solvable_boards", "unique_boards", "max_solutions"],
        sections: sections(subject)?,
    })
}

fn sections(subject: &Subject) -> Result<Vec<Section>> {
    let mut charts = distributions(subject);
    let mut sections = Vec::new();
    // The other tables hold ids of placements.
    if subject.has(&["placements"])
        && let Some(highlights) = Highlights::new(subject.run, subject.inputs)?
    {
        if subject.has(&["tilings"]) {
            sections.extend(coverage(&highlights)?);
        }
        let has_examples = subject.has(&["witnesses"]) || subject.has(&["tilings", "variants"]);
        if has_examples && let Some(max_solutions) = subject.number("max_solutions") {
            sections.extend(extremes(subject, &highlights, max_solutions)?);
        }
        if subject.has(&["roots"]) {
            let roots = highlights.roots()?;
            charts.extend(roots_chart(&roots));
            sections.extend(richest_root(Board::of_census(highlights.board), &roots));
        }
    }
    let first =
        Section::charts("Distributions", "A root is a place for the two longest strips.", charts);
    Ok(first.into_iter().chain(sections).collect())
}

fn distributions(subject: &Subject) -> Vec<Exhibit> {
    let chart = |key, caption, axes| {
        histogram_chart(caption, axes, &histogram(subject.summary.figure(key)?))
    };
    let boards = chart(
        "boards_by_solutions",
        "Clue boards by their solutions",
        ["Solutions", "Clue boards"],
    );
    let tilings = chart(
        "tilings_by_unique_variants",
        "Tilings by their unique variants",
        ["Unique variants", "Tilings"],
    );
    boards.into_iter().chain(tilings).collect()
}

fn roots_chart(roots: &Roots) -> Option<Exhibit> {
    let counts = roots.histogram.iter().map(|(&tilings, &roots)| (tilings, roots.into())).collect();
    histogram_chart("Roots by their tilings", ["Tilings", "Roots"], &counts)
}

fn richest_root(board: Board, roots: &Roots) -> Option<Section> {
    let most = roots.histogram.keys().last().copied().unwrap_or(0);
    Section::gallery(
        "The richest root",
        "No other place for the two longest strips leaves more ways to finish.",
        roots.richest.map(|strips| strips_picture(board, &strips, counted(most, "tiling"))),
    )
}

fn coverage(highlights: &Highlights) -> Result<Option<Section>> {
    let width = highlights.board.rect().width();
    let mut maps = Vec::new();
    for (length, shares) in (1..).zip(highlights.coverage()?) {
        let mut percents = vec![None; shares.len()];
        for cell in highlights.board.cells().cells() {
            percents[cell] = Some(100.0 * shares[cell]);
        }
        maps.push(HeatMap::of_board(format!("Length {length}"), "Percent", width, &percents, 1));
    }
    Ok(Section::side_by_side(
        "Where each strip lies",
        "The percentage of all tilings in which the strip covers each cell.",
        MAP_COLUMN_WIDTH * (width + 1),
        maps,
    ))
}

fn extremes(
    subject: &Subject,
    highlights: &Highlights,
    max_solutions: u64,
) -> Result<Vec<Section>> {
    let variants = highlights.board.variants() as u64;
    let [ambiguous, never_unique, always_unique] = highlights.examples([
        ("max_solutions", max_solutions),
        ("unique_variants", 0),
        ("unique_variants", variants),
    ])?;
    let mut sections = Vec::new();
    if let Some(example) = ambiguous.first() {
        let note = format!(
            "Clue boards with {}, turned and flipped ones included: {}.",
            counted(max_solutions, "solution"),
            count_in(subject, "boards_by_solutions", max_solutions)
        );
        let pictures = most_ambiguous(&example.tiling, subject.inputs.stop)?;
        sections.extend(Section::gallery("The most ambiguous boards", &note, pictures));
    }
    for (title, unique_variants, examples) in [
        ("Tilings with no unique variant", 0, never_unique),
        ("Tilings whose variants are all unique", variants, always_unique),
    ] {
        let count = count_in(subject, "tilings_by_unique_variants", unique_variants);
        let note = format!("Tilings of this kind: {count}. Each cell shows its strip’s length.");
        sections.extend(Section::gallery(title, &note, examples.iter().map(example_picture)));
    }
    Ok(sections)
}

/// The count that the histogram `figure` has for `value`, as text.
fn count_in(subject: &Subject, figure: &str, value: u64) -> String {
    let counts = subject.summary.figure(figure).map(histogram).unwrap_or_default();
    counts.get(&value).map(grouped).unwrap_or_default()
}

fn example_picture(example: &Example) -> Picture {
    let caption = match example.id {
        Some(id) => format!("Tiling {id}"),
        None => "A witness".to_owned(),
    };
    tiling_picture(&example.tiling, caption)
}

/// Draws the variant of `tiling` that has the most solutions, and some of them.
fn most_ambiguous(tiling: &Tiling, stop: &Stop) -> Result<Vec<Picture>> {
    let variants = variants(tiling, stop)?;
    let counts = variants.solution_counts();
    let variant = (0..counts.len()).max_by_key(|&variant| counts[variant]).unwrap_or(0);
    let clues = tiling.clues(variant);
    let mut solutions: Vec<Tiling> =
        solve(&clues, stop).take(SOLUTIONS_SHOWN).collect::<Result<_>>()?;
    solutions.sort_by_cached_key(Tiling::to_string);

    let mut pictures = vec![board_picture(&clues, "The clues".to_owned())];
    for (number, solution) in (1..).zip(&solutions) {
        let caption = format!("Solution {number} of {}", counts[variant]);
        pictures.push(solution_picture(solution, &clues, None, caption));
    }
    Ok(pictures)
}
