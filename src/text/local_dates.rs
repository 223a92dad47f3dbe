//! Reads dates that are typed with the labels of a calendar in any language.

use std::collections::BTreeSet;

use jiff::civil;
use unicode_normalization::UnicodeNormalization;

use super::date_forms::{is_english, not_a_date, written_day_and_year};
use super::dates::Day;

/// In Chinese, Japanese and Korean these follow the number of a day or of a year.
const NUMBER_ENDINGS: [char; 6] = ['日', '号', '號', '일', '年', '년'];

/// These follow the number of a month. The first is Monday too.
const MONTH_ENDINGS: [char; 2] = ['月', '월'];

/// They go with the name of a weekday, or stand between the parts of a date.
const FILLERS: [&str; 6] = ["曜日", "曜", "요일", "(", ")", "、"];

/// Words that join the day to the month, in Spanish, Portuguese, French and German.
const JOINING_WORDS: [&str; 6] = ["de", "del", "le", "er", "der", "den"];

/// These German words start as the label of another day does, and mean this.
const FALSE_FRIENDS: [(&str, &str); 2] = [("sonnabend", "saturday"), ("morgen", "morgen")];

/// No date has so many words that can be read in two ways.
const MOST_READINGS: usize = 64;

/// A label of a calendar.
pub struct LocalName<'a> {
    printed: String,
    meaning: &'a str,
}

impl<'a> LocalName<'a> {
    /// Its `meaning` is an English month or weekday in lower case, or the number of a day.
    pub fn new(printed: &str, meaning: &'a str) -> Self {
        Self { printed: folded(printed.strip_suffix('.').unwrap_or(printed)), meaning }
    }
}

/// One spelling for all that look alike: wide and narrow, upper and lower case, and either form of an accent.
fn folded(text: &str) -> String {
    String::from_iter(text.nfkc()).to_lowercase()
}

/// Whether it is a letter of a script that has spaces between its words, and two cases.
fn is_cased(symbol: char) -> bool {
    symbol.is_lowercase() || symbol.is_uppercase()
}

/// The start of `text`, as far as all its characters are alike.
fn leading(text: &str, is_alike: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|symbol| !is_alike(symbol)).unwrap_or(text.len())]
}

/// The bytes that the first word of `text` takes, and each thing that it may mean in English.
fn first_word<'a>(text: &'a str, names: &[LocalName<'a>]) -> (usize, Vec<&'a str>) {
    let digits = leading(text, |symbol| symbol.is_ascii_digit());
    let word = leading(text, is_cased);
    let starts_text =
        |name: &&LocalName| text.starts_with(&name.printed) && name.printed.len() > digits.len();
    let longest =
        names.iter().filter(starts_text).map(|name| name.printed.len()).max().unwrap_or(0);
    let meanings_of = |is_meant: &dyn Fn(&str) -> bool| {
        Vec::from_iter(names.iter().filter(|name| is_meant(&name.printed)).map(|name| name.meaning))
    };
    let of_longest = meanings_of(&|printed| printed == &text[..longest]);

    if longest > 0 && longest >= word.len() {
        return (longest, of_longest);
    }
    if !digits.is_empty() && text[digits.len()..].starts_with(MONTH_ENDINGS) {
        // It is no label, and must not be read as a day and a weekday.
        return (text.len(), vec![text]);
    }
    if !digits.is_empty() {
        let ending =
            text[digits.len()..].chars().next().filter(|next| NUMBER_ENDINGS.contains(next));
        return (digits.len() + ending.map_or(0, char::len_utf8), vec![digits]);
    }
    if let Some(filler) = FILLERS.iter().find(|filler| text.starts_with(**filler)) {
        return (filler.len(), vec![""]);
    }
    if word.is_empty() {
        let length = text.chars().next().map_or(0, char::len_utf8);
        return (length, vec![&text[..length]]);
    }
    if is_english(word) {
        return (word.len(), vec![word]);
    }
    if JOINING_WORDS.contains(&word) {
        return (word.len(), vec![""]);
    }
    if let Some((_, meaning)) = FALSE_FRIENDS.iter().find(|(friend, _)| *friend == word) {
        return (word.len(), vec![meaning]);
    }
    // The word may be the start of a label, or a label the start of the word.
    let of_longer = meanings_of(&|printed| word.chars().count() >= 3 && printed.starts_with(word));
    let meanings = [of_longer, of_longest].into_iter().find(|meanings| !meanings.is_empty());
    (word.len(), meanings.unwrap_or(vec![word]))
}

/// Each way to put `text` into English.
fn translations(text: &str, names: &[LocalName]) -> Vec<String> {
    let text = folded(text);
    let mut rest = text.as_str();
    let mut translations = vec![String::new()];
    while !rest.is_empty() {
        let (length, meanings) = first_word(rest, names);
        let mut longer = Vec::new();
        for start in &translations {
            longer.extend(meanings.iter().map(|meaning| format!("{start} {meaning}")));
        }
        longer.truncate(MOST_READINGS);
        translations = longer;
        rest = &rest[length..];
    }
    translations
}

impl Day {
    /// As [`Self::parse`], and its words may be these `names`. A word that is one of them is not English.
    pub fn parse_with_names(
        text: &str,
        names: &[LocalName],
        today: civil::Date,
    ) -> Result<Self, String> {
        let is_relative = ["today", "tomorrow", "yesterday"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text.trim()));
        if names.is_empty() || is_relative {
            return Self::parse(text, today);
        }
        let readings = Vec::from_iter(
            translations(text, names).iter().map(|english| written_day_and_year(english)),
        );
        let days = BTreeSet::from_iter(readings.iter().flatten().map(|&(day, _)| day));
        match Vec::from_iter(days)[..] {
            [day] => Ok(day),
            [one, other, ..] => Err(not_a_date(text, &format!("it could be {one} or {other}"))),
            [] => Err(not_a_date(text, readings[0].as_ref().expect_err("it gave no day"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(labels: &str, text: &str) -> String {
        let mut names = Vec::new();
        for label in labels.split(' ') {
            let (printed, meaning) = label.split_once('=').unwrap_or((label, label));
            names.push(LocalName::new(printed, meaning));
        }
        let day = Day::parse_with_names(text, &names, civil::date(2028, 2, 28));
        day.map_or_else(|fault| fault, |day| day.to_string())
    }

    #[test]
    fn dates_read_in_the_language_of_the_labels() {
        let german = "jan mär=mar mai=may so=sun mo=mon di=tue do=thu 1 4";
        let japanese = "1月=jan 11月=nov 月=mon 日=sun 1 4";
        let spanish = "ene=jan mar dic=dec mar=tue 4";
        let french = "janv.=jan juin=jun juil=jul février=feb";
        for (labels, text, expected) in [
            (german, "4. Mär", "Mar 4"),
            (german, "Montag, 14. MÄRZ", "Mon Mar 14"),
            (german, "Mon 4 March", "Mon Mar 4"),
            (german, "2027-01-04", "Mon Jan 4"),
            (german, "tomorrow", "Tue Feb 29"),
            (german, "4 Mrz", "\"mrz\" is not a month"),
            (german, "4 Ma\u{308}r", "Mar 4"),
            (german, "Sonnabend 6 März", "Sat Mar 6"),
            (german, "morgen 4 März", "\"morgen\""),
            (french, "4 janvier", "Jan 4"),
            (french, "4 janv.", "Jan 4"),
            (japanese, "１月４日（月）", "Mon Jan 4"),
            (japanese, "1月4日", "Jan 4"),
            (japanese, "11月 14", "Nov 14"),
            (japanese, "1月4日(日)", "Sun Jan 4"),
            (japanese, "2027年1月4日 月曜日", "Mon Jan 4"),
            (japanese, "2027年1月4日 日", "in 2027 it is Mon Jan 4"),
            (japanese, "13月4日", "is not a date"),
            (spanish, "4 de mar", "Mar 4"),
            (spanish, "mar 4 mar", "Tue Mar 4"),
            (spanish, "martes, 4 de enero", "Tue Jan 4"),
            (french, "1er juillet", "Jul 1"),
            (french, "4 fév", "Feb 4"),
            (french, "4 jui", "could be Jun 4 or Jul 4"),
        ] {
            let answer = read(labels, text);
            let is_refusal = answer.contains("is not a date");
            assert!(
                answer == expected || (is_refusal && answer.contains(expected)),
                "{text}: {answer}"
            );
        }
    }
}
