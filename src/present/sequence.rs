//! One figure of several runs as a sequence, in the b-file format of the OEIS.

use std::io::{self, Write};

use crate::engine::digits_of;
use crate::error::{Error, Result};
use crate::pipeline::{Results, Row, Standing, numbers_of};
use crate::text::names;

pub struct Sequence {
    /// The index and the digits of each term.
    terms: Vec<(u64, String)>,
    /// Where it has gaps, or ends early.
    pub warnings: Vec<String>,
}

/// The key of the one figure among `columns`. If they name none, the runs must have just one.
fn chosen_figure(results: &Results, columns: &[String]) -> Result<&'static str> {
    let keys = Vec::from_iter(results.figures().into_iter().map(|figure| figure.key));
    let mut named = Vec::from_iter(columns);
    named.retain(|name| !results.keys.contains(name) || keys.contains(&name.as_str()));
    match (named.as_slice(), keys.as_slice()) {
        (_, []) => Err(Error::input("no run is complete yet, so the sequence has no term")),
        ([], [only]) => Ok(only),
        ([name], _) => Ok(keys[names::choose("figure", name, &keys).map_err(Error::input)?]),
        _ => Err(Error::input(format!(
            "a b-file has one figure; name it with --columns (choices: {})",
            keys.join(", ")
        ))),
    }
}

/// The index of each run: the number, or the side of a box, that varies.
fn indices(results: &Results) -> Result<Vec<u64>> {
    let rows = &results.rows;
    let mut keys = results.varied_keys();
    if keys.len() > 1 {
        keys.retain(|&key| {
            rows.iter().any(|row| row.settings.get(key) != rows[0].settings.get(key))
        });
    }
    let [key] = keys[..] else {
        return Err(Error::input(format!(
            "a b-file needs just one setting that varies, and these runs have {}",
            keys.len()
        )));
    };
    let not_a_sequence = || {
        Error::input(format!(
            "a b-file's index is a number, or a side of a box, that differs in every run; {key} has none. To \
             choose some runs, name their folders in place of the study's"
        ))
    };
    let sides_of = |row: &Row| numbers_of(row.settings.get(key)?);
    let sides: Vec<Vec<u64>> =
        rows.iter().map(sides_of).collect::<Option<_>>().ok_or_else(not_a_sequence)?;
    let first = &sides[0];
    let varies = |&side: &usize| sides.iter().any(|other| other.get(side) != first.get(side));
    let side = (0..first.len()).find(varies).unwrap_or(first.len() - 1);
    let indices: Vec<u64> = sides
        .iter()
        .map(|sides| sides.get(side).copied())
        .collect::<Option<_>>()
        .ok_or_else(not_a_sequence)?;
    let mut distinct = indices.clone();
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.len() < indices.len() {
        return Err(not_a_sequence());
    }
    Ok(indices)
}

impl Sequence {
    /// It ends before the first run that is not complete, so that no term is missing unnoticed.
    pub fn new(results: &Results, columns: &[String], limit: u64) -> Result<Self> {
        let figure = chosen_figure(results, columns)?;
        let mut rows = Vec::from_iter(indices(results)?.into_iter().zip(&results.rows));
        rows.sort_by_key(|&(index, _)| index);
        let mut terms = Vec::new();
        let mut warnings = Vec::new();
        for (index, row) in rows {
            if terms.len() as u64 == limit {
                break;
            }
            match (&row.standing, row.figure(figure).and_then(digits_of)) {
                (Standing::Skipped(_), _) => {}
                (_, Some(digits)) => terms.push((index, digits.to_string())),
                (standing, None) => {
                    let name = standing.name();
                    warnings.push(format!(
                        "the sequence ends before {index}, whose run is {name} and has no {figure}"
                    ));
                    break;
                }
            }
        }
        if let Some(gap) = terms.windows(2).find(|pair| pair[0].0 + 1 != pair[1].0) {
            warnings.push(format!(
                "the index jumps from {} to {}, and the OEIS allows no gap",
                gap[0].0, gap[1].0
            ));
        }
        Ok(Self { terms, warnings })
    }

    /// Returns the number of terms.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<u64> {
        for (index, digits) in &self.terms {
            writeln!(out, "{index} {digits}")?;
        }
        Ok(self.terms.len() as u64)
    }
}
