//! Reads dates as people type them.

use jiff::civil;

use super::dates::{Date, Day, MONTHS, WEEKDAYS, abbreviates};

const EXAMPLES: &str = "write it like Jan 4, 4 January, Fri Jul 25 or 2027-01-04";

const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

impl Day {
    /// Reads a date in any common form, or `today`, `tomorrow` or `yesterday`.
    pub fn parse(text: &str, today: civil::Date) -> Result<Self, String> {
        let (day, _year) = day_and_year(text, today)?;
        Ok(day)
    }

    /// As [`Self::parse`], in the year of `today` unless it names another.
    pub fn parse_with_year(text: &str, today: civil::Date) -> Result<civil::Date, String> {
        let (day, year) = day_and_year(text, today)?;
        in_year(day, year.unwrap_or(today.year())).map_err(|fault| not_a_date(text, &fault))
    }
}

pub(super) fn not_a_date(text: &str, fault: &str) -> String {
    format!("{text:?} is not a date: {fault}")
}

/// The day that `text` names, and its year if that is known.
fn day_and_year(text: &str, today: civil::Date) -> Result<(Day, Option<i16>), String> {
    let relative = match text.trim().to_ascii_lowercase().as_str() {
        "today" => Ok(today),
        "tomorrow" => today.tomorrow(),
        "yesterday" => today.yesterday(),
        _ => return written_day_and_year(text).map_err(|fault| not_a_date(text, &fault)),
    };
    let full = relative.map_err(|error| error.to_string())?;
    Ok((full.into(), Some(full.year())))
}

pub(super) fn written_day_and_year(text: &str) -> Result<(Day, Option<i16>), String> {
    let words = words(text)?;
    if counts_weekdays(&words) {
        return Err(format!("it counts weekdays, and not days of the month; {EXAMPLES}"));
    }
    let parts = Parts::of(&words)?;
    if parts.years.len() > 1 || parts.weekdays.len() > 1 {
        return Err(EXAMPLES.to_owned());
    }
    let day = Day { date: parts.date()?, weekday: parts.weekdays.first().copied() };
    match parts.years.first() {
        Some(&year) => Ok((in_year(day, year)?.into(), Some(year))),
        None => Ok((day, None)),
    }
}

/// Fails if the year lacks the date, or has it on another day of the week.
fn in_year(day: Day, year: i16) -> Result<civil::Date, String> {
    let Ok(full) = civil::Date::new(year, day.date.month as i8, day.date.day as i8) else {
        return Err(format!("{year} has no {}", day.date));
    };
    let actual = Day::from(full);
    if day.weekday.is_some() && actual != day {
        return Err(format!("in {year} it is {actual}"));
    }
    Ok(full)
}

/// The runs of letters and the runs of digits, in lower case.
fn words(text: &str) -> Result<Vec<String>, String> {
    let is_allowed = |symbol: char| {
        symbol.is_ascii_alphanumeric() || symbol.is_whitespace() || ",./-".contains(symbol)
    };
    if let Some(odd) = text.chars().find(|&symbol| !is_allowed(symbol)) {
        return Err(format!("{odd:?} has no place in one; {EXAMPLES}"));
    }
    let are_in_one_word = |first: &u8, second: &u8| {
        let are_digits = first.is_ascii_digit() && second.is_ascii_digit();
        let are_letters = first.is_ascii_alphabetic() && second.is_ascii_alphabetic();
        are_digits || are_letters
    };
    let mut words = Vec::new();
    for run in text.as_bytes().chunk_by(are_in_one_word) {
        if run[0].is_ascii_alphanumeric() {
            words.push(String::from_utf8_lossy(run).to_ascii_lowercase());
        }
    }
    Ok(words)
}

/// Whether the words count weekdays, as in "2nd Monday of May", whose 2 is no day of the month.
fn counts_weekdays(words: &[String]) -> bool {
    words.windows(3).any(|run| {
        let is_ordinal = ORDINAL_ENDINGS.contains(&run[0].as_str());
        let is_weekday = position_among(&WEEKDAYS, &run[1]).is_some();
        // In "May 2nd, Monday" nothing but a year follows the weekday.
        let is_year = run[2].parse::<u32>().is_ok();
        is_ordinal && is_weekday && !is_year
    })
}

fn is_filler(word: &str) -> bool {
    ORDINAL_ENDINGS.contains(&word) || word == "of" || word == "the"
}

/// Whether `word`, in lower case, can be part of a date in English.
pub(super) fn is_english(word: &str) -> bool {
    is_filler(word) || MONTHS.iter().chain(&WEEKDAYS).any(|name| abbreviates(word, name))
}

fn position_among(names: &[&str], word: &str) -> Option<usize> {
    names.iter().position(|name| abbreviates(word, name))
}

/// The words of a date, sorted by what they can be.
#[derive(Default)]
struct Parts {
    named_months: Vec<u32>,
    weekdays: Vec<u8>,
    years: Vec<i16>,
    /// Each of these is a day or a month.
    numbers: Vec<u32>,
    is_year_first: bool,
}

impl Parts {
    fn of(words: &[String]) -> Result<Self, String> {
        let mut parts = Self::default();
        for word in words {
            parts.add(word)?;
        }
        Ok(parts)
    }

    fn add(&mut self, word: &str) -> Result<(), String> {
        if let Ok(number) = word.parse::<u32>() {
            if word.len() == 4 {
                self.is_year_first = self.numbers.is_empty();
                self.years.push(number as i16);
            } else {
                self.numbers.push(number);
            }
        } else if let Some(month) = position_among(&MONTHS, word) {
            self.named_months.push(month as u32 + 1);
        } else if let Some(weekday) = position_among(&WEEKDAYS, word) {
            self.weekdays.push(weekday as u8);
        } else if !is_filler(word) {
            return Err(format!("{word:?} is not a month or a weekday; {EXAMPLES}"));
        }
        Ok(())
    }

    /// The one date that they can mean.
    fn date(&self) -> Result<Date, String> {
        let date = match (self.named_months.as_slice(), self.numbers.as_slice()) {
            (&[month], &[day]) => Date::new(month, day),
            ([], &[month, day]) if self.is_year_first => Date::new(month, day),
            ([], &[first, second]) => match (Date::new(first, second), Date::new(second, first)) {
                (Some(one), Some(other)) if one != other => {
                    return Err(format!(
                        "it could be {one} or {other}; write the one that you mean"
                    ));
                }
                (one, other) => one.or(other),
            },
            ([_], [_, _]) | ([], [_, _, _]) => {
                return Err(format!("a year has four digits; {EXAMPLES}"));
            }
            _ => return Err(EXAMPLES.to_owned()),
        };
        date.ok_or_else(|| "no month has that day".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        Day::parse(text, civil::date(2028, 2, 28)).map_or_else(|fault| fault, |day| day.to_string())
    }

    #[test]
    fn dates_read_as_people_type_them() {
        for (expected, texts) in [
            ("Jan 4", &["Jan 4", "4 january", " JAN. 04 ", "jan4", "the 4th of January"][..]),
            (
                "Mon Jan 4",
                &["2027-01-04", "2027/1/4", "Monday, January 4, 2027", "4 Jan 2027", "mon 4 jan"],
            ),
            ("Dec 25", &["25/12", "12/25", "25.12."]),
            ("Mon Jan 4", &["Jan 4th, Monday", "January 4th Monday 2027", "Monday 4th of January"]),
            ("Mar 3", &["3/3"]),
            ("Sep 1", &["Sept 1st"]),
            ("Feb 29", &["Feb 29"]),
            ("Tue Feb 29", &["Tomorrow"]),
        ] {
            for text in texts {
                assert_eq!(read(text), expected, "{text}");
            }
        }
        assert_eq!(Date::all().count(), 366);
        for date in Date::all() {
            assert_eq!(read(&date.to_string()), date.to_string());
        }
    }

    #[test]
    fn what_is_not_one_date_is_refused_with_the_reason() {
        for (text, expected) in [
            ("3/4", "could be Mar 4 or Apr 3"),
            ("3/4/2027", "could be Mar 4 or Apr 3"),
            ("Feb 30", "\"Feb 30\" is not a date"),
            ("Jan 257", "is not a date"),
            ("2027-13-01", "is not a date"),
            ("2027-02-29", "2027 has no Feb 29"),
            ("Fri 2027-01-04", "it is Mon Jan 4"),
            ("Jnu 4", "\"jnu\" is not a month"),
            ("Jan 4 5", "write it like"),
            ("25/12/27", "a year has four digits"),
            ("2nd Monday of May", "it counts weekdays"),
            ("the 4th Thu, Nov 2027", "it counts weekdays"),
            ("Jan Feb 4", "write it like"),
            ("", "write it like"),
            ("März 4", "'ä'"),
        ] {
            assert!(read(text).contains(expected), "{text}: {}", read(text));
        }
    }
}
