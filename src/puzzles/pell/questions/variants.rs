//! The clue variants of a tiling, and the rivals that make some of them ambiguous.

use super::solutions::Solutions;
use crate::error::{Error, Result};
use crate::puzzles::pell::model::play::{Clues, Sketch, Spoiled, Tiling};
use crate::stop::Stop;
use crate::text::units::grouped;

const MOST_RIVALS: usize = 100_000;

/// Counts the solutions of every [variant](Tiling::variant) of `tiling`.
///
/// Only tilings on the same ends can share a clue board, so one search serves all the variants.
///
/// # Errors
/// If the tiling has over 100,000 rivals, or `stop` ends the search.
///
/// ```
/// use polycensus::{Stop, pell};
///
/// let tiling: pell::Tiling = "
///     3 3 3
///     2 2 1
/// ".parse()?;
/// let variants = pell::variants(&tiling, &Stop::new())?;
/// assert_eq!(variants.solution_counts(), [3, 2, 3, 1]);
/// assert!(variants.unique_boards().eq(["O.X/OXX".parse()?]));
///
/// let rival = &variants.rivals()[0];
/// assert_eq!(rival.tiling().to_string(), "233/231");
/// assert!(rival.spoils().eq([1, 2]));
/// # Ok::<(), polycensus::Error>(())
/// ```
pub fn variants(tiling: &Tiling, stop: &Stop) -> Result<Variants> {
    let mut solution_counts = vec![1; tiling.variant_count()];
    let mut rivals = Vec::new();
    for rival in others_on_same_ends(tiling, stop)? {
        stop.check()?;
        let spoiled = Spoiled::new(tiling, &rival);
        for variant in spoiled.variants() {
            solution_counts[variant] += 1;
        }
        rivals.push(Rival { tiling: rival, spoiled });
    }
    Ok(Variants { tiling: tiling.clone(), solution_counts, rivals })
}

fn others_on_same_ends(tiling: &Tiling, stop: &Stop) -> Result<Vec<Tiling>> {
    let mut others = Vec::new();
    for found in Solutions::of(Sketch::with_ends(tiling.board, tiling.ends()), stop) {
        let found = found?;
        if found != *tiling {
            others.push(found);
        }
        if others.len() > MOST_RIVALS {
            let limit = grouped(MOST_RIVALS as u64);
            return Err(Error::input(format!(
                "the tiling has over {limit} rivals, which is the limit"
            )));
        }
    }
    others.sort_by_cached_key(Tiling::to_string);
    Ok(others)
}

/// What [`variants`] finds for one tiling.
#[derive(Clone, Debug)]
pub struct Variants {
    tiling: Tiling,
    solution_counts: Vec<u64>,
    rivals: Vec<Rival>,
}

impl Variants {
    /// The number of solutions of each variant, by its number. The tiling itself is one of them.
    pub fn solution_counts(&self) -> &[u64] {
        &self.solution_counts
    }

    /// The clue boards of the variants that have no other solution, in the order of their numbers.
    pub fn unique_boards(&self) -> impl Iterator<Item = Clues> {
        (0..self.solution_counts.len())
            .filter(|&variant| self.solution_counts[variant] == 1)
            .map(|variant| self.tiling.clues(variant))
    }

    /// The other tilings on the same ends, in the order of their text.
    pub fn rivals(&self) -> &[Rival] {
        &self.rivals
    }
}

/// Another tiling whose strips end on the same cells.
#[derive(Clone, Debug)]
pub struct Rival {
    tiling: Tiling,
    spoiled: Spoiled,
}

impl Rival {
    /// The other tiling.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// The numbers of the variants that it solves too, in rising order. There is at least one.
    pub fn spoils(&self) -> impl ExactSizeIterator<Item = usize> {
        self.spoiled.variants()
    }
}
