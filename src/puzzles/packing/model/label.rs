//! The word on a cell of the board.

use std::fmt;

use crate::text::dates::{MONTHS, WEEKDAYS, abbreviates};

/// Stands for a cell with no label. Any number of cells may have it.
pub const BLANK_LABEL: &str = "-";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// It is printed on the board. It is in lower case.
    pub printed: String,
    /// The English month or weekday, or the day, that it stands for, as in `Mär=Mar`. It is in lower case.
    pub meaning: Option<String>,
}

impl Label {
    /// Takes the whole of `text` for what is printed, even if it has an `=`.
    pub fn plain(text: &str) -> Self {
        Self { printed: text.to_lowercase(), meaning: None }
    }

    /// Takes what follows an `=` for its meaning, if that is part of a date.
    pub fn with_meaning(&self) -> Self {
        let is_date_word = |word: &str| {
            let is_day = word.parse().is_ok_and(|day: u8| (1..=31).contains(&day));
            is_day || MONTHS.iter().chain(&WEEKDAYS).any(|name| abbreviates(word, name))
        };
        match self.printed.rsplit_once('=') {
            Some((printed, meaning)) if !printed.is_empty() && is_date_word(meaning) => {
                Self { printed: printed.to_owned(), meaning: Some(meaning.to_owned()) }
            }
            _ => self.clone(),
        }
    }

    /// What it stands for, or else what is printed.
    pub fn word(&self) -> &str {
        self.meaning.as_deref().unwrap_or(&self.printed)
    }

    /// What is printed, with a capital first.
    pub fn capitalised(&self) -> String {
        let mut symbols = self.printed.chars();
        symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.printed == BLANK_LABEL && self.meaning.is_none()
    }
}

/// A meaning has a capital, so that it differs from a plain label that has an `=`.
impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.printed)?;
        let Some(meaning) = &self.meaning else { return Ok(()) };
        let (initial, rest) = meaning.split_at(1);
        write!(f, "={}{rest}", initial.to_ascii_uppercase())
    }
}
